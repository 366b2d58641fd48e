//! A prop's own patch of navmesh, as convex polygons that move with it.

use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, around, plan};
use crate::job::Meter;
use crate::level::{Prop, Triangle};
use crate::navmesh::{Terrain, bake};

/// Radii between two seats, and the most that a deck has.
const SEAT: f64 = 2.1;
const SEATS: usize = 256;

pub struct Deck {
    pub prop: usize,
    /// At the start of the prop's path, counter-clockwise in plan. On a narrow prop it is a line or a point.
    pub outline: Vec<DVec3>,
    pub centre: DVec3,
    /// Round wherever it goes.
    pub sweep: Bounds,
    /// Its plane, if it has any area.
    face: Option<Triangle>,
}

impl Deck {
    fn new(index: usize, prop: &Prop, outline: Vec<DVec3>) -> Self {
        let centre = outline.iter().sum::<DVec3>() / outline.len() as f64;
        let faces = around(&outline).map(|(from, to)| Triangle::new([outline[0], from, to]));
        let face = faces.filter(|face| face.normal.y.abs() > 0.05).max_by(|a, b| a.area().total_cmp(&b.area()));
        let poses = prop.track.stations().into_iter().map(|share| prop.track.pose_by_share(share));
        let sweep = Bounds::of(poses.flat_map(|pose| outline.iter().map(move |&corner| pose.apply(corner))));
        Self { prop: index, outline, centre, sweep, face }
    }

    /// Its point that is nearest in plan.
    #[inline]
    pub fn nearest(&self, point: DVec2) -> DVec3 {
        let (mut nearest, mut is_inside) = ((f64::INFINITY, self.centre), true);
        for (from, to) in around(&self.outline) {
            is_inside &= plan::side(from.xz(), to.xz(), point) >= 0.0;
            let on_edge = from.lerp(to, plan::nearest_share(from.xz(), to.xz(), point));
            let apart = on_edge.xz().distance_squared(point);
            nearest = if apart < nearest.0 { (apart, on_edge) } else { nearest };
        }
        match &self.face {
            Some(face) if is_inside => plan::lift(point, face.height_at(point)),
            _ => nearest.1,
        }
    }

    /// Metres from a point of it to its edge, in some direction.
    pub fn room(&self, from: DVec2, way: DVec2) -> f64 {
        let to_edge = |(a, b): (DVec3, DVec3)| {
            let closing = -(b - a).xz().perp_dot(way);
            (closing > 1e-12).then(|| plan::side(a.xz(), b.xz(), from) / closing)
        };
        around(&self.outline)
            .filter_map(to_edge)
            .reduce(f64::min)
            .filter(|_| self.face.is_some())
            .unwrap_or(0.0)
            .max(0.0)
    }

    /// From its centre to its farthest corner.
    pub fn width(&self) -> f64 {
        self.outline.iter().map(|corner| corner.distance(self.centre)).fold(0.0, f64::max)
    }

    /// Its centre, its corners, and the middles of its sides.
    pub fn mark(&self, index: usize) -> DVec3 {
        let (count, index) = (self.outline.len(), index % self.marks());
        match index.checked_sub(1) {
            None => self.centre,
            Some(corner) if corner < count => self.outline[corner],
            Some(side) => self.outline[side - count].midpoint(self.outline[(side + 1) % count]),
        }
    }

    pub fn marks(&self) -> usize {
        1 + 2 * self.outline.len()
    }

    /// Places at which bodies stand clear of each other.
    pub fn seats(&self, radius: f64) -> Vec<DVec3> {
        let (first, along) =
            (self.outline[0], (self.outline[1 % self.outline.len()] - self.outline[0]).xz().normalize_or(DVec2::X));
        let extent = |way: DVec2| {
            let offsets = self.outline.iter().map(|&corner| (corner - first).xz().dot(way));
            let [low, high] = [offsets.clone().fold(0.0, f64::min), offsets.fold(0.0, f64::max)];
            let count = ((high - low) / (SEAT * radius)).floor().min(15.0);
            (0..=count as u32).map(move |seat| {
                way * if count > 0.0 { low + (high - low) * f64::from(seat) / count } else { low.midpoint(high) }
            })
        };
        let points = extent(along).flat_map(|x| extent(along.perp()).map(move |z| first.xz() + x + z));
        let on_deck =
            points.filter_map(|point| Some(self.nearest(point)).filter(|seat| seat.xz().distance(point) < 1e-6));
        let seats: Vec<_> = on_deck.take(SEATS).collect();
        if seats.is_empty() { vec![self.centre] } else { seats }
    }
}

/// A box has the one polygon that is a radius inside its top. A part of a mesh is baked as a level is.
pub(super) async fn decks(Terrain { level, mesh, body, .. }: &Terrain, meter: &Meter) -> Vec<Deck> {
    let mut decks = Vec::new();
    for (index, prop) in level.props.all.iter().enumerate().filter(|(_, prop)| !prop.settings.hazard) {
        if !prop.settings.mesh {
            let (mut solid, inset) = (prop.settings.solid(), body.radius);
            for axis in [0, 2] {
                let inset = inset.min((solid.max[axis] - solid.min[axis]) / 2.0);
                (solid.min[axis], solid.max[axis]) = (solid.min[axis] + inset, solid.max[axis] - inset);
            }
            decks.push(Deck::new(index, prop, solid.corners()[4..].to_vec()));
        } else if let Some(grid) = mesh.grid
            && let Ok(patch) = bake(&prop.shape, grid, None, meter).await
        {
            let outline = |polygon| patch.edges_of(polygon).iter().map(|edge| patch.ends(edge)[0]).collect();
            let perches = patch.perches().step_by(8).filter(|_| patch.polygons.is_empty()).map(|at| vec![at]);
            let outlines = (0..patch.polygons.len() as u32).map(outline).chain(perches);
            decks.extend(outlines.map(|outline| Deck::new(index, prop, outline)));
        }
    }
    decks
}
