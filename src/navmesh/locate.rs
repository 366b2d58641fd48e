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
        let mut sum = DVec2::ZERO;
        for edge in edges {
            sum += edge.from;
        }
        sum / edges.len() as f64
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
        if self.contains(polygon, point) { point } else { self.nearest_on_rim(polygon, point) }
    }

    fn nearest_on_rim(&self, polygon: u32, point: DVec2) -> DVec2 {
        let mut nearest = (f64::INFINITY, point);
        for edge in self.edges_of(polygon) {
            let on_edge = plan::nearest_on_segment(edge.from, edge.to, point);
            nearest = if on_edge.distance_squared(point) < nearest.0 {
                (on_edge.distance_squared(point), on_edge)
            } else {
                nearest
            };
        }
        nearest.1
    }

    /// Each polygon's nearest spot, where that is within `across` in plan and `up` in height: the nearest first.
    pub fn spots_near(&self, point: DVec3, across: f64, up: f64) -> Vec<Spot> {
        let mut spots = Vec::new();
        for &polygon in &self.tree.overlapping(&Bounds::of([point]).grown(DVec3::new(across, up, across)))[..] {
            if let Some(spot) = self.spot_near(polygon, point, across, up) {
                spots.push(spot);
            }
        }
        spots.order_by(|a, b| a.at.distance_squared(point).total_cmp(&b.at.distance_squared(point)));
        spots
    }

    /// The first of those that passes a test.
    pub fn first_spot_near(&self, point: DVec3, across: f64, up: f64, passes: &dyn Fn(Spot) -> bool) -> Option<Spot> {
        let mut first = None::<Spot>;
        let rank = |spot: Spot| (spot.at.distance_squared(point), spot.polygon);
        self.tree.any_overlapping(&Bounds::of([point]).grown(DVec3::new(across, up, across)), &mut |polygon| {
            let spot = self.spot_near(polygon, point, across, up).filter(|&spot| passes(spot));
            first = spot.filter(|&spot| first.is_none_or(|first| rank(spot) < rank(first))).or(first);
            false
        });
        first
    }

    #[inline]
    fn spot_near(&self, polygon: u32, point: DVec3, across: f64, up: f64) -> Option<Spot> {
        let near = match self.contains(polygon, point.xz()) {
            true => point.xz(),
            false if across == 0.0 => return None,
            false => Some(self.nearest_on_rim(polygon, point.xz())).filter(|at| at.distance(point.xz()) <= across)?,
        };
        Some(self.spot(polygon, near)).filter(|spot| (spot.at.y - point.y).abs() <= up)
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
