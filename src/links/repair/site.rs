//! Where an edit makes a difference to links: round what has changed, along the walls that the bake has drawn anew, and
//! between the pieces of an island that has been cut up.

use crate::geometry::{Bounds, DVec2, DVec3, Order, Vec3Swizzles};
use crate::level::Changes;
use crate::links::Prover;
use crate::navmesh::{Comparison, NavMesh};

/// A body's axis is disturbed within so many radii of a change: its own, and the bake's rounding.
const CLEARANCE: f64 = 1.5;
/// A slanting wall is boxed in pieces of so many radii.
const WALL_PIECE: f64 = 4.0;

pub struct Site {
    boxes: Vec<Bounds>,
    /// Round all of those.
    whole: Bounds,
    /// By island, if it is one of the pieces of another: the first of those pieces.
    kin: Vec<Option<u32>>,
    /// Round each such piece but the largest.
    pieces: Vec<Bounds>,
}

/// A straight line in plan, at a range of heights.
pub struct Corridor {
    pub ends: [DVec2; 2],
    pub heights: [f64; 2],
}

impl Site {
    pub fn new(prover: Prover, changes: &Changes, comparison: &Comparison) -> Self {
        let (mesh, radius) = (&prover.terrain.mesh, prover.terrain.body.radius);
        let clearance = DVec3::splat(CLEARANCE * radius + prover.margin).with_y(mesh.cell);
        let places: Vec<_> = changes.places().iter().map(|place| place.grown(clearance)).collect();
        let is_apart = |piece: &Bounds| !places.iter().any(|place| place.union(*piece) == *place);
        let walls = comparison.walls.iter().flat_map(|&ends| pieces_of(ends, WALL_PIECE * radius)).filter(is_apart);
        let boxes: Vec<_> = walls.map(|piece| piece.grown(DVec3::splat(mesh.cell))).chain(places.clone()).collect();

        let (mut kin, mut pieces) = (vec![None; mesh.island_count], Vec::new());
        for islands in comparison.parted() {
            islands.iter().for_each(|&island| kin[island as usize] = Some(islands[0]));
            let mut own: Vec<_> = islands.iter().map(|&island| island_bounds(mesh, island)).collect();
            own.order_by(|a, b| b.size().length_squared().total_cmp(&a.size().length_squared()));
            pieces.extend(&own[1..]);
        }
        Self { whole: boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union), boxes, kin, pieces }
    }

    /// Whether any of it may be in a box.
    pub fn meets(&self, bounds: &Bounds) -> bool {
        let is_met = |own: &Bounds| own.overlaps(bounds);
        is_met(&self.whole) && self.boxes.iter().any(is_met) || self.pieces.iter().any(is_met)
    }

    /// Whether it was a walk from one of two islands to the other.
    pub fn has_parted(&self, islands: [u32; 2]) -> bool {
        let [from, to] = islands.map(|island| self.kin[island as usize]);
        from.is_some() && from == to && islands[0] != islands[1]
    }

    /// Whether a corridor comes within so many metres of it in plan.
    #[inline]
    pub fn is_passed_by(&self, corridor: &Corridor, within: f64) -> bool {
        corridor.passes(&self.whole, within) && self.boxes.iter().any(|own| corridor.passes(own, within))
    }
}

impl Corridor {
    #[inline]
    fn passes(&self, bounds: &Bounds, within: f64) -> bool {
        let ([from, to], [lowest, highest]) = (self.ends, self.heights);
        let (min, max, along) = (bounds.min.xz() - within, bounds.max.xz() + within, to - from);
        lowest <= bounds.max.y
            && highest >= bounds.min.y
            && from.min(to).cmple(max).all()
            && from.max(to).cmpge(min).all()
            && along.perp_dot(min.midpoint(max) - from).abs() <= along.perp().abs().dot(max - min) / 2.0
    }
}

fn pieces_of([from, to]: [DVec3; 2], longest: f64) -> impl Iterator<Item = Bounds> {
    let count = (from.distance(to) / longest).ceil();
    (0..count as u32).map(move |piece| Bounds::of([piece, piece + 1].map(|end| from.lerp(to, f64::from(end) / count))))
}

fn island_bounds(mesh: &NavMesh, island: u32) -> Bounds {
    let polygons = (0..mesh.polygons.len() as u32).filter(|&polygon| mesh.island(polygon) == island);
    polygons.map(|polygon| mesh.bounds_of(polygon)).fold(Bounds::EMPTY, Bounds::union)
}
