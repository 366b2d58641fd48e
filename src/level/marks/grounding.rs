//! Where marked things come to rest, and from where one can be shot.

use super::Marked;
use crate::geometry::{Bounds, BoxTree, DVec3, Order, Vec3Swizzles, plan};
use crate::level::Triangle;
use crate::model::Matter;

/// In metres. These stand for any body, since a level's switches are the same for all.
const EYE: f64 = 1.5;
const RINGS: [f64; 6] = [2.0, 3.5, 6.0, 10.0, 16.0, 28.0];
const MOST_VANTAGES: usize = 3;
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

    /// Floors from which a point can be seen, as near to what it moves as may be, and each in a place of its own.
    pub fn vantages(&self, seen: DVec3, moved: Bounds, spawns: &[DVec3]) -> Vec<DVec3> {
        let (centre, half) = (moved.min.midpoint(moved.max), moved.size().xz() / 2.0);
        let rings =
            RINGS.iter().flat_map(|&apart| plan::compass(16).map(move |way| centre.xz() + way * (half + apart)));
        let starts = rings.flat_map(|at| [centre.y, moved.max.y + EYE, seen.y].map(|height| plan::lift(at, height)));
        let level = self.faces.iter().filter(|(face, _)| face.normal.y > 0.9 && face.area() > 0.5);
        let middles =
            level.step_by(self.faces.len() / MOST_FLOORS + 1).map(|(face, _)| face.corners.iter().sum::<DVec3>() / 3.0);
        let eye = |feet: DVec3| feet + DVec3::Y * EYE;
        let has_room = |feet: DVec3| {
            let mut ways =
                plan::compass(4).map(|way| plan::lift(way * 0.6, 0.0)).chain([DVec3::Y * 0.4, DVec3::Y * (0.1 - EYE)]);
            ways.all(|way| self.hits(eye(feet), eye(feet) + way, true).next().is_none())
        };
        let sees = |from: DVec3, to: DVec3| self.hits(from, to.move_towards(from, 0.05), false).next().is_none();
        let floors = starts
            .filter_map(|at| Some(at.with_y(self.under(at, 0.0, true)?)))
            .chain(spawns.iter().copied())
            .chain(middles);
        let mut floors: Vec<_> = floors.filter(|&feet| sees(eye(feet), seen) && has_room(feet)).collect();
        floors.order_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
        let mut chosen = Vec::<DVec3>::new();
        for feet in floors {
            let is_alike = |&other: &DVec3| (other.y - feet.y).abs() < EYE / 2.0 && sees(eye(feet), eye(other));
            chosen.extend((chosen.len() < MOST_VANTAGES && !chosen.iter().any(is_alike)).then_some(feet));
        }
        chosen
    }
}
