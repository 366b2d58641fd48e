//! The part of a floor that a flat map lies on: whatever is highest under a slice.

use crate::geometry::{Bounds, DVec2, Vec3Swizzles, plan};
use crate::navmesh::{NavMesh, Spot};
use std::sync::Arc;

#[derive(Clone)]
pub struct Storey {
    pub mesh: Arc<NavMesh>,
    pub slice: f64,
    /// Of the whole floor.
    pub bounds: Bounds,
}

impl Storey {
    /// With no `slice`, it is just under whatever floor lies over `from`, or else above all.
    pub fn new(mesh: Arc<NavMesh>, slice: Option<f64>, from: Spot, headroom: f64) -> Self {
        let bounds = Bounds::of(mesh.vertices.iter().map(|vertex| vertex.at));
        let whole = Self { slice: bounds.max.y + headroom, bounds, mesh };
        let is_covered = !whole.holds(from);
        Self { slice: slice.unwrap_or(if is_covered { from.at.y + 0.9 * headroom } else { whole.slice }), ..whole }
    }

    pub fn locate(&self, point: DVec2) -> Option<Spot> {
        let bottom = self.bounds.min.y - (self.bounds.size().y + 1.0);
        let column = self.mesh.spots_near(
            plan::lift(point, bottom.midpoint(self.slice)),
            1e-9,
            (self.slice - bottom) / 2.0 + 1e-9,
        );
        column.into_iter().max_by(|a, b| a.at.y.total_cmp(&b.at.y))
    }

    pub fn holds(&self, spot: Spot) -> bool {
        self.locate(spot.at.xz())
            .is_some_and(|top| (top.at.y - spot.at.y).abs() <= self.mesh.step.max(6.0 * self.mesh.cell).min(1.0))
    }

    pub fn walks(&self, from: Spot, to: Spot) -> bool {
        from.polygon == to.polygon || self.mesh.walk_straight(from, to.at).is_some()
    }

    pub fn walls(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let walls = self.mesh.edges.iter().filter(|edge| edge.twin.is_none());
        let is_on_it = |polygon, at| self.holds(self.mesh.spot(polygon, at));
        walls
            .filter(move |wall| {
                [wall.from, wall.from.midpoint(wall.to), wall.to].into_iter().any(|at| is_on_it(wall.polygon, at))
            })
            .map(|wall| [wall.from, wall.to])
    }
}
