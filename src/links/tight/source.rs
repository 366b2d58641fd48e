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
    [leap::range(terrain.at_its_utmost(), -down).unwrap_or(0.0), down, terrain.at_its_utmost().apex() + body.radius]
}

/// Of places ranked by effort, the easiest few from which the aim is in view, each from another side or height.
pub fn promising(
    terrain: &Terrain,
    mut options: Vec<(f64, Place)>,
    most: usize,
    aim: impl Fn(Place) -> DVec3,
) -> Vec<Place> {
    options.order_by(|a, b| a.0.total_cmp(&b.0));
    let (mut chosen, mut looked) = (Vec::new(), Vec::new());
    for (_, place) in options {
        if chosen.len() == most || looked.len() == LOOKS {
            break;
        }
        let (from, to) = (place.at(), aim(place));
        let way = (to - from).xz().normalize_or_zero();
        // One that was chosen stands for a wide sector, and one from which there was no view for a narrow one.
        let is_alike = |&(other, other_way, cosine): &(DVec3, DVec2, f64)| {
            other_way.dot(way) > cosine && (other.y - from.y).abs() < terrain.body.radius / 2.0
        };
        if !looked.iter().any(is_alike) {
            let is_open = is_in_view(terrain, from, to)
                || is_arc_clear(terrain, from, to)
                || ways_round(terrain, from, to).next().is_some();
            looked.push((from, way, if is_open { 0.85 } else { 0.99 }));
            chosen.extend(is_open.then_some(place));
        }
    }
    chosen
}

/// A jump down may pass over a rail and still come in under an overhang.
pub fn is_arc_clear(Terrain { level, body, .. }: &Terrain, from: DVec3, to: DVec3) -> bool {
    let Some(time) = body.jump_time(to.y - from.y).filter(|_| to.y < from.y) else { return false };
    let waist = |share: f64| {
        let rise = (body.jump_speed - body.gravity * share * time / 2.0) * share * time;
        from.lerp(to, share).with_y(from.y + rise + body.waist().y)
    };
    [1.0, 0.7, 0.35, 0.0].map(waist).windows(2).all(|ends| level.is_clear(ends[0], ends[1]))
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

    /// On uneven ground, higher places than the `nearest` from which to leap at an aim above that.
    pub fn hillsides(self, terrain: &Terrain, nearest: Place, aim: DVec3) -> Vec<Place> {
        let (Terrain { mesh, body, .. }, low) = (terrain, nearest.at().y + terrain.body.radius / 2.0);
        let (Self::Polygon(polygon), true) = (self, aim.y > low) else { return Vec::new() };
        if mesh.is_level(polygon) {
            return Vec::new();
        }
        let range = body.jump_range(0.0).unwrap_or(0.0);
        let rings = plan::compass(12).flat_map(|way| [0.4, 0.7, 1.0].map(|share| aim.xz() + way * share * range));
        let spots = rings.filter(|&point| mesh.contains(polygon, point)).map(|point| mesh.spot(polygon, point));
        let corners = mesh.edges_of(polygon).iter().map(|edge| mesh.spot(polygon, edge.from));
        spots.chain(corners).filter(|spot| spot.at.y > low).map(Place::Floor).collect()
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
    let (level, waist) = (&terrain.level, terrain.body.waist());
    let (from, to) = (from + waist, to + waist);
    let corner = if from.y < to.y { from.with_y(to.y) } else { to.with_y(from.y) };
    (level.is_clear(from, corner) && level.is_clear(corner, to)) || level.is_clear(from, to)
}

/// For a body that steers in the air: the metres to the left at which it might pass what stands between two places.
pub fn ways_round(terrain: &Terrain, from: DVec3, to: DVec3) -> impl Iterator<Item = f64> + '_ {
    let Terrain { level, body, .. } = terrain;
    let (waist, left) = (body.waist(), plan::lift((to - from).xz().normalize_or_zero().perp(), 0.0));
    let (from, to) = (from + waist, to + waist);
    let is_wanted = body.air_control > 0.0 && !level.is_clear(from, to);
    let asides = [2.5, -2.5, 4.0, -4.0].into_iter().filter(move |_| is_wanted).map(|radii| radii * body.radius);
    asides.filter(move |&aside| {
        [from, from + left * aside, to + left * aside, to].windows(2).all(|ends| level.is_clear(ends[0], ends[1]))
    })
}
