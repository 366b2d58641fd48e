//! Where a hop may start, and which starts are worth a try.

use super::hop::{Hop, Place};
use super::leap;
use crate::geometry::{Bounds, DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::navmesh::{Edge, Terrain};

/// The longest walk of one hop, in radii.
pub const STRIDE: f64 = 4.5;
/// An aim is looked at from no more places than this.
const LOOKS: usize = 24;

/// What a hop may start from.
#[derive(Clone, Copy)]
pub enum Source {
    Polygon(u32),
    Perch(u32),
}

/// The most that a walk of some length can go up or down.
pub fn climb(terrain: &Terrain, length: f64) -> f64 {
    terrain.body.step_height + terrain.body.radius / 2.0 + length * terrain.mover().slope.gradient.min(2.0)
}

/// How far a leap is worth trying: in plan, down and up.
pub fn leaping_reach(terrain: &Terrain) -> [f64; 3] {
    let body = &terrain.body;
    let down = body.max_drop.min(terrain.level.bounds().size().y) + body.radius;
    [leap::range(body, -down).unwrap_or(0.0), down, body.at_its_highest().apex() + body.radius]
}

/// Of places ranked by effort, the easiest few from which the aim is in view, each from another side or height.
pub fn promising(
    terrain: &Terrain,
    mut options: Vec<(f64, Place)>,
    most: usize,
    aim: impl Fn(Place) -> DVec3,
) -> Vec<Place> {
    options.order_by(|a, b| a.0.total_cmp(&b.0));
    let (mut chosen, mut looks) = (Vec::<Place>::new(), 0);
    for (_, from) in options {
        let way = |from: Place| (aim(from) - from.at()).xz().normalize_or_zero();
        let is_alike = |&other: &Place| {
            way(other).dot(way(from)) > 0.85 && (other.at().y - from.at().y).abs() < terrain.body.radius / 2.0
        };
        if chosen.len() == most || looks == LOOKS {
            break;
        }
        if !chosen.iter().any(is_alike) {
            looks += 1;
            chosen.extend(is_in_view(terrain, from.at(), aim(from)).then_some(from));
        }
    }
    chosen
}

impl Source {
    pub fn bounds(self, terrain: &Terrain, perches: &[Hop]) -> Bounds {
        match self {
            Self::Polygon(polygon) => terrain.mesh.bounds_of(polygon),
            Self::Perch(hop) => Bounds::of([perches[hop as usize].end.feet]),
        }
    }

    pub fn nearest(self, terrain: &Terrain, perches: &[Hop], point: DVec2) -> Place {
        match self {
            Self::Polygon(polygon) => Place::Floor(terrain.mesh.nearest_in(polygon, point)),
            Self::Perch(hop) => Place::Perch(hop, perches[hop as usize].end),
        }
    }

    /// Places from which a body might step off, each with the way to go.
    pub fn brinks(self, terrain: &Terrain, perches: &[Hop]) -> Vec<(Place, DVec2)> {
        let Self::Polygon(polygon) = self else {
            return plan::compass(8).map(|way| (self.nearest(terrain, perches, DVec2::ZERO), way)).collect();
        };
        let walls = terrain.mesh.edges_of(polygon).iter().filter(|edge| edge.twin.is_none());
        let brink = |wall: &Edge| {
            (
                Place::Floor(terrain.mesh.spot(polygon, wall.from.midpoint(wall.to))),
                -(wall.to - wall.from).normalize().perp(),
            )
        };
        walls.map(brink).collect()
    }
}

/// Whether a line could be drawn that a body might follow: up, across and down, or straight.
pub fn is_in_view(terrain: &Terrain, from: DVec3, to: DVec3) -> bool {
    let (level, waist) = (&terrain.level, DVec3::Y * terrain.body.height / 2.0);
    let (from, to) = (from + waist, to + waist);
    let corner = if from.y < to.y { from.with_y(to.y) } else { to.with_y(from.y) };
    (level.is_clear(from, corner) && level.is_clear(corner, to)) || level.is_clear(from, to)
}
