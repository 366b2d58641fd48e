//! What a body's middle must keep from: a flat, convex part of a face, grown by the capsule.

use super::polytope::span;
use crate::geometry::{Bounds, DVec3, around, lowest_of, nearest_to_origin};
use crate::level::Triangle;
use smallvec::SmallVec;

/// In metres: two triangles that are this near to one plane are one obstacle.
const FLAT: f64 = 1e-5;
const MOST_CORNERS: usize = 8;

/// An upright capsule about its middle: a ball that is drawn out up and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Girth {
    pub radius: f64,
    /// From the middle to the centre of a cap.
    pub stretch: f64,
}

pub struct Obstacle {
    pub corners: SmallVec<[DVec3; 4]>,
    pub normal: DVec3,
    pub bounds: Bounds,
    pub area: f64,
}

impl Girth {
    /// Along a unit vector.
    #[inline(always)]
    pub fn reach(self, direction: DVec3) -> f64 {
        self.radius + self.stretch * direction.y.abs()
    }

    pub fn half_size(self) -> DVec3 {
        DVec3::splat(self.radius) + DVec3::Y * self.stretch
    }

    pub fn grown(self, by: f64) -> Self {
        Self { radius: self.radius + by, ..self }
    }

    /// The shortest way from the hull of some points to the axis of a body whose middle is in the hull of others. Only
    /// between `bounds` is its length exact.
    #[inline]
    pub fn way(self, from: &[DVec3], middles: &[DVec3], bounds: [f64; 2]) -> DVec3 {
        let lowest =
            |way: DVec3| lowest_of(middles, way) - lowest_of(from, -way) - DVec3::Y * self.stretch.copysign(way.y);
        nearest_to_origin(lowest, middles[0] - from[0], bounds)
    }
}

impl Obstacle {
    /// Most files give a polygon's triangles one after another, and those are joined again.
    pub fn all<'a>(triangles: impl Iterator<Item = &'a Triangle>) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for triangle in triangles {
            if !all.last_mut().is_some_and(|last| last.take_in(triangle)) {
                all.push(Self::of(triangle));
            }
        }
        all
    }

    pub fn of(triangle: &Triangle) -> Self {
        let (corners, normal) = (SmallVec::from_slice(&triangle.corners), triangle.normal.normalize_or(DVec3::Y));
        Self { corners, normal, bounds: triangle.bounds(), area: triangle.area() }
    }

    fn take_in(&mut self, triangle: &Triangle) -> bool {
        let shared = around(&self.corners).enumerate().find_map(|(edge, (from, to))| {
            let first = (0..3).find(|&at| triangle.corners[at] == to && triangle.corners[(at + 1) % 3] == from)?;
            Some((edge, triangle.corners[(first + 2) % 3]))
        });
        let Some((edge, apex)) = shared.filter(|_| self.corners.len() < MOST_CORNERS) else { return false };
        let is_inside = |(other, (from, to)): (usize, (DVec3, DVec3))| {
            ((to - from).cross(apex - from).dot(self.normal) >= 0.0) != (other == edge)
        };
        let fits =
            (apex - self.corners[0]).dot(self.normal).abs() < FLAT && around(&self.corners).enumerate().all(is_inside);
        if fits {
            self.corners.insert(edge + 1, apex);
            (self.bounds, self.area) = (self.bounds.with(apex), self.area + triangle.area());
        }
        fits
    }

    /// The least and the most along a unit vector at which a body's middle can touch it.
    #[inline(always)]
    pub fn span(&self, girth: Girth, direction: DVec3) -> [f64; 2] {
        let ([least, most], reach) = (span(&self.corners, direction), girth.reach(direction));
        [least - reach, most + reach]
    }

    /// Whether a body touches it with its middle anywhere in the hull of some points.
    #[inline]
    pub fn touches(&self, girth: Girth, middles: &[DVec3]) -> bool {
        let ([low, high], [least, most]) = (self.span(girth, self.normal), span(middles, self.normal));
        least < high && most > low && girth.way(&self.corners, middles, [girth.radius; 2]).length() < girth.radius
    }

    /// Whether it does at all of them. `bounds` are theirs.
    pub fn covers(&self, girth: Girth, middles: &[DVec3], bounds: &Bounds) -> bool {
        self.bounds.grown(girth.half_size()).holds(bounds) && {
            let ([low, high], [least, most]) = (self.span(girth, self.normal), span(middles, self.normal));
            let is_near =
                |middle: &[DVec3]| girth.way(&self.corners, middle, [girth.radius; 2]).length() <= girth.radius;
            least >= low && most <= high && middles.chunks(1).all(is_near)
        }
    }

    /// In its plane, outward from each edge.
    pub fn edge_normals(&self) -> impl Iterator<Item = DVec3> + '_ {
        around(&self.corners).filter_map(|(from, to)| (to - from).cross(self.normal).try_normalize())
    }
}
