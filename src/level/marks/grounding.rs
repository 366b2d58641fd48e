//! Where marked things come to rest, and from which floors one is touched or shot.

use super::Marked;
use crate::geometry::{Bounds, BoxTree, DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::level::{Capsule, Hull, Triangle};
use crate::model::Matter;

/// In metres. These stand for any body, since a level's switches are the same for all.
const EYE: f64 = 1.5;
const RADIUS: f64 = 0.45;
/// Over its floor: the highest gap that it gets into, and the lowest.
const GAPS: [f64; 2] = [2.0, 0.75];
const RINGS: [f64; 6] = [2.0, 3.5, 6.0, 10.0, 16.0, 28.0];
const MOST_PLACES: usize = 3;
const MOST_STRIDES: f64 = 32.0;
const MOST_FLOORS: usize = 20_000;

/// All that is not air, with each prop where it starts.
pub struct Ground<'a> {
    faces: Vec<(&'a Triangle, Matter)>,
    tree: BoxTree,
    lowest: f64,
}

impl<'a> Ground<'a> {
    pub fn of(marked: &'a Marked) -> Self {
        let mut matters = vec![Matter::Solid; marked.triangles.len()];
        for (index, node) in marked.model.nodes.iter().enumerate() {
            matters[node.faces[0]..node.faces[1]].fill(marked.matter(index));
        }
        let faces: Vec<_> = marked.triangles.iter().zip(matters).filter(|(_, matter)| *matter != Matter::Air).collect();
        let lowest = faces.iter().map(|(face, _)| face.bounds().min.y).fold(f64::INFINITY, f64::min);
        Self { tree: BoxTree::new(faces.iter().map(|(face, _)| face.bounds())), faces, lowest }
    }

    fn hits(&self, from: DVec3, to: DVec3, meets_clip: bool) -> impl Iterator<Item = (DVec3, DVec3)> {
        let faces = self.tree.along(from, to).map(|index| self.faces[index as usize]);
        let met = faces.filter(move |(_, matter)| meets_clip || *matter != Matter::Clip);
        met.filter_map(move |(face, _)| Some((from.lerp(to, face.crossing(from, to)?), face.normal)))
    }

    /// The height at which a square of so many metres' half-side is stopped as it falls.
    pub fn under(&self, at: DVec3, half: f64, meets_clip: bool) -> Option<f64> {
        let offsets = (0..9).map(|step| DVec3::new(f64::from(step / 3 - 1), 0.0, f64::from(step % 3 - 1)) * half);
        let falls = offsets.take(if half > 0.0 { 9 } else { 1 }).filter(|_| at.y >= self.lowest);
        let hits = falls.flat_map(|offset| self.hits(at + offset, (at + offset).with_y(self.lowest - 1.0), meets_clip));
        hits.filter(|(_, normal)| normal.y > 0.0).map(|(point, _)| point.y).reduce(f64::max)
    }

    fn sees(&self, from: DVec3, to: DVec3) -> bool {
        self.hits(from, to.move_towards(from, 0.05), false).next().is_none()
    }

    fn has_room(&self, feet: DVec3) -> bool {
        let eye = feet + DVec3::Y * EYE;
        let mut ways =
            plan::compass(8).map(|way| plan::lift(way * RADIUS, 0.0)).chain([0.2, 0.1 - EYE].map(|up| DVec3::Y * up));
        ways.all(|way| self.hits(eye, eye + way, true).next().is_none())
    }

    /// Whether a straight walk would join two places.
    fn are_joined(&self, [from, to]: [DVec3; 2]) -> bool {
        let strides = from.distance(to).ceil().min(MOST_STRIDES);
        let is_floor = |stride: u32| {
            let at = from.lerp(to, f64::from(stride) / strides);
            self.under(at + DVec3::Y * EYE, 0.0, true).is_some_and(|floor| (floor - at.y).abs() < EYE / 3.0)
        };
        (from.y - to.y).abs() < EYE / 2.0
            && self.sees(from + DVec3::Y * EYE, to + DVec3::Y * EYE)
            && (1..strides as u32).all(is_floor)
    }

    /// Of some floors, the nearest to a point, and the next nearest to which no walk leads from those.
    fn distinct(&self, floors: impl Iterator<Item = DVec3>, near: DVec3) -> Vec<DVec3> {
        let (mut floors, mut chosen): (Vec<_>, Vec<DVec3>) =
            (floors.filter(|&feet| self.has_room(feet)).collect(), Vec::new());
        floors.order_by(|a, b| a.distance(near).total_cmp(&b.distance(near)));
        for feet in floors {
            let is_new = chosen.len() < MOST_PLACES && !chosen.iter().any(|&other| self.are_joined([feet, other]));
            chosen.extend(is_new.then_some(feet));
        }
        chosen
    }

    fn floor_under(&self, at: DVec3) -> Option<DVec3> {
        Some(at.with_y(self.under(at, 0.0, true)?))
    }

    /// Floors from which a point can be seen, as near to what it moves as may be. One is a spawn, if any will do.
    pub fn vantages(&self, seen: DVec3, moved: Bounds, spawns: &[DVec3]) -> Vec<DVec3> {
        let (centre, half) = (moved.min.midpoint(moved.max), moved.size().xz() / 2.0);
        let rings =
            RINGS.iter().flat_map(|&apart| plan::compass(16).map(move |way| centre.xz() + way * (half + apart)));
        let starts = rings.flat_map(|at| [centre.y, moved.max.y + EYE, seen.y].map(|height| plan::lift(at, height)));
        let level = self.faces.iter().filter(|(face, _)| face.normal.y > 0.9 && face.area() > 0.5);
        let middles =
            level.step_by(self.faces.len() / MOST_FLOORS + 1).map(|(face, _)| face.corners.iter().sum::<DVec3>() / 3.0);
        let has_view = |feet: &DVec3| self.sees(feet + DVec3::Y * EYE, seen);
        let mut chosen =
            self.distinct(starts.filter_map(|at| self.floor_under(at)).chain(middles).filter(has_view), centre);
        let spawn = spawns.iter().copied().find(has_view);
        chosen.extend(spawn.filter(|&feet| !chosen.iter().any(|&other| self.are_joined([feet, other]))));
        chosen
    }

    /// Floors on which a body touches some volumes, as near to a point as may be.
    pub fn floors_in(&self, hulls: &[Hull], near: DVec3) -> Vec<DVec3> {
        let floors = hulls.iter().flat_map(|hull| {
            let Bounds { min, max } = hull.bounds;
            // A solid one is touched only from right beside it.
            let beside =
                hull.faces.iter().map(|face| face.corners.iter().sum::<DVec3>() / 3.0 + face.normal * (RADIUS + 0.05));
            let starts = grid(hull.bounds)
                .chain(beside)
                .flat_map(move |at| [min.y + EYE, max.y].map(|height| at.with_y(height)));
            let touches = |&feet: &DVec3| hull.touches(&Capsule { feet, radius: RADIUS, height: EYE }.grown(0.1));
            starts.filter_map(|at| self.floor_under(at)).filter(touches)
        });
        self.distinct(floors, near)
    }

    /// Whether a body falls right through a box.
    pub fn is_clear_under(&self, bounds: Bounds) -> bool {
        grid(bounds).filter_map(|at| self.under(at, 0.0, true)).all(|floor| floor < bounds.min.y - EYE)
    }

    /// Whether a straight run leads from anywhere across the middle of a volume, out of it in some direction.
    pub fn is_open_toward(&self, hull: &Hull, outward: DVec3) -> bool {
        let (middle, across) = (hull.bounds.middle(), outward.cross(DVec3::Y));
        let reach = |way: DVec3| {
            hull.faces.iter().flat_map(|face| face.corners).map(|at| (at - middle).dot(way)).fold(0.0, f64::max)
        };
        // A volume is often sunk a little into what is beside it, or stands out past the end of that.
        let [left, right] = [-across, across].map(|way| middle + way * (reach(way) - 2.0 * RADIUS).max(0.0));
        let (count, run) = ((left.distance(right) / RADIUS).clamp(1.0, 256.0) as u32, reach(outward) + 2.0 * RADIUS);
        (0..=count).map(|step| left.lerp(right, f64::from(step) / f64::from(count))).any(|at| {
            let floor = self.under(at, 0.0, true).unwrap_or(f64::NEG_INFINITY).max(hull.bounds.min.y - EYE);
            let mut starts = GAPS.iter().map(|up| at.with_y(floor + up));
            starts.any(|from| self.hits(from, from + outward * run, true).next().is_none())
        })
    }

    /// From a surface to the lowest ground that lies straight under it.
    pub fn depth_under(&self, surface: Bounds) -> Option<f64> {
        grid(surface).filter_map(|at| self.under(at, 0.0, false)).map(|floor| surface.min.y - floor).reduce(f64::max)
    }
}

/// Points about a radius apart over a box, just under its top.
fn grid(bounds: Bounds) -> impl Iterator<Item = DVec3> {
    let counts = (bounds.size().xz() / RADIUS).ceil().clamp(DVec2::ONE, DVec2::splat(MOST_STRIDES));
    let cells =
        (0..counts.x as u32).flat_map(move |x| (0..counts.y as u32).map(move |z| DVec2::new(x.into(), z.into())));
    cells.map(move |cell| plan::lift(bounds.min.xz() + bounds.size().xz() * (cell + 0.5) / counts, bounds.max.y - 0.01))
}
