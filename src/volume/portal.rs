//! The polygon that two cells share.

use super::polytope::{ON, Polytope};
use crate::geometry::plan::{self, Corners};
use crate::geometry::{DVec3, Plane, around, span_vector};
use std::sync::Arc;

/// In metres: a portal that is narrower on average is only where two cells meet along an edge.
const SLIT: f64 = 1e-5;

#[derive(Clone, Debug, PartialEq)]
pub struct Portal {
    /// The plane looks from the first to the second.
    pub cells: [u32; 2],
    pub plane: Plane,
    /// Counter-clockwise from the second.
    pub corners: Arc<[DVec3]>,
}

impl Portal {
    pub fn between(cells: [u32; 2], first: &Polytope, second: &Polytope) -> Option<Self> {
        let is_opposite = |own: Plane, other: Plane| {
            (own.offset + other.offset).abs() < ON && (own.normal + other.normal).length_squared() < 1e-20
        };
        let (face, plane) =
            first.planes().enumerate().find(|&(_, own)| second.planes().any(|other| is_opposite(own, other)))?;
        let mut corners: Corners = first.face(face).collect();
        for side in second.planes().filter(|&other| !is_opposite(plane, other)) {
            if corners.iter().any(|&corner| side.height(corner) > ON) {
                corners = plan::clip(&corners, |corner| -side.height(corner));
            }
        }
        corners.dedup_by(|a, b| a.distance_squared(*b) < ON * ON);
        let rim: f64 = around(&corners).map(|(from, to)| from.distance(to)).sum();
        let is_open = corners.len() > 2 && span_vector(&corners).length() > SLIT * rim.max(SLIT);
        is_open.then(|| Self { cells, plane, corners: corners[..].into() })
    }

    pub fn beyond(&self, cell: u32) -> u32 {
        self.cells[0] ^ self.cells[1] ^ cell
    }

    /// For a point in its plane.
    #[inline]
    pub fn holds(&self, point: DVec3) -> bool {
        around(&self.corners).all(|(from, to)| {
            let side = (to - from).cross(point - from).dot(self.plane.normal);
            side >= 0.0 || side * side <= ON * ON * from.distance_squared(to)
        })
    }

    /// Its point by which the way between two others is shortest.
    #[inline]
    pub fn best_point(&self, from: DVec3, to: DVec3) -> DVec3 {
        let (normal, before, after) = (self.plane.normal, self.plane.height(from), self.plane.height(to));
        // Where both are on one side, the way is that of a reflection.
        let share = before.abs() / (before.abs() + after.abs()).max(1e-300);
        let straight = (from - normal * before).lerp(to - normal * after, share);
        let (mut best, mut least) = (straight, f64::INFINITY);
        for (start, end) in around(&self.corners) {
            let along = end - start;
            if along.cross(straight - start).dot(normal) >= 0.0 {
                continue;
            }
            // Turned about the edge into one plane, the way is straight.
            let squared = along.length_squared();
            let abreast = |point: DVec3| ((point - start).dot(along) / squared, along.cross(point - start).length());
            let ((first, near), (second, far)) = (abreast(from), abreast(to));
            let point = start + along * (first + (second - first) * near / (near + far).max(1e-300)).clamp(0.0, 1.0);
            let length = from.distance(point) + point.distance(to);
            (best, least) = if length < least { (point, length) } else { (best, least) };
        }
        best
    }
}
