//! From points in space to places on the navmesh.

use super::NavMesh;
use crate::geometry::{Bounds, DVec2, DVec3, Order, Vec3Swizzles, plan};
use serde::{Deserialize, Serialize};

/// A point on the ground, in a polygon or on its edge.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Spot {
    pub polygon: u32,
    pub at: DVec3,
}

impl Spot {
    /// A flyer's, which is of no polygon.
    pub fn aloft(feet: DVec3) -> Self {
        Self { polygon: u32::MAX - 1, at: feet }
    }

    pub fn is_aloft(&self) -> bool {
        *self == Self::aloft(self.at)
    }
}

impl NavMesh {
    pub fn spot(&self, polygon: u32, point: DVec2) -> Spot {
        Spot { polygon, at: plan::lift(point, self.ground(polygon).at(point)) }
    }

    pub fn contains(&self, polygon: u32, point: DVec2) -> bool {
        self.edges_of(polygon).iter().all(|edge| plan::side(edge.from, edge.to, point) >= -1e-10)
    }

    pub fn centre(&self, polygon: u32) -> DVec2 {
        let edges = self.edges_of(polygon);
        edges.iter().map(|edge| edge.from).sum::<DVec2>() / edges.len() as f64
    }

    pub fn middle(&self, polygon: u32) -> Spot {
        self.spot(polygon, self.centre(polygon))
    }

    /// A spot moved a hair off its polygon's edge, so that every edge has it on one side.
    pub fn just_inside(&self, spot: Spot) -> DVec3 {
        plan::lift(spot.at.xz().move_towards(self.centre(spot.polygon), 1e-5), spot.at.y)
    }

    /// The spot of one polygon that is nearest in plan.
    pub fn nearest_in(&self, polygon: u32, point: DVec2) -> Spot {
        self.spot(polygon, self.nearest_point_in(polygon, point))
    }

    /// The same without its height, which costs more than the rest.
    pub fn nearest_point_in(&self, polygon: u32, point: DVec2) -> DVec2 {
        if self.contains(polygon, point) {
            return point;
        }
        let on_edges = self.edges_of(polygon).iter().map(|edge| plan::nearest_on_segment(edge.from, edge.to, point));
        on_edges.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    /// Each polygon's nearest spot, where that is within `across` in plan and `up` in height: the nearest first.
    pub fn spots_near(&self, point: DVec3, across: f64, up: f64) -> Vec<Spot> {
        let mut spots = Vec::new();
        for &polygon in &self.tree.overlapping(&Bounds::of([point]).grown(DVec3::new(across, up, across)))[..] {
            let near = Some(self.nearest_point_in(polygon, point.xz())).filter(|at| at.distance(point.xz()) <= across);
            spots.extend(near.map(|at| self.spot(polygon, at)).filter(|spot| (spot.at.y - point.y).abs() <= up));
        }
        spots.order_by(|a, b| a.at.distance_squared(point).total_cmp(&b.at.distance_squared(point)));
        spots
    }

    /// The nearest spot, however far away.
    pub fn nearest(&self, point: DVec3) -> Option<Spot> {
        self.nearest_where(point, |_| true)
    }

    pub fn nearest_where(&self, point: DVec3, is_on_island: impl Fn(u32) -> bool) -> Option<Spot> {
        let mut reaches = std::iter::successors(Some(1.0), |reach| Some(reach * 4.0)).take_while(|&reach| reach < 2e6);
        reaches.find_map(|reach| {
            let spots = self.spots_near(point, reach, reach).into_iter();
            spots
                .take_while(|spot| spot.at.distance(point) <= reach)
                .find(|spot| is_on_island(self.island(spot.polygon)))
        })
    }
}
