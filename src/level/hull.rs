//! A convex shape that is not solid, and what touches it.

use super::{Capsule, Triangle};
use crate::geometry::{Bounds, DVec3, Extremes, around};

/// In metres: shapes that are this near to each other touch, and a point this near to a plane is in it.
const TOUCH: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    /// Counter-clockwise from outside.
    pub faces: Vec<Triangle>,
    pub bounds: Bounds,
    /// Whether it fills those.
    is_box: bool,
}

fn height_over(face: &Triangle, point: DVec3) -> f64 {
    (point - face.corners[0]).dot(face.normal)
}

impl Hull {
    pub fn of_faces(faces: Vec<Triangle>) -> Self {
        let is_box = faces.iter().all(|face| face.normal.abs().max_element() > 1.0 - 1e-15);
        Self { bounds: Bounds::of(faces.iter().flat_map(|face| face.corners)), faces, is_box }
    }

    /// The least that holds every point. None if they all lie in one plane.
    pub fn round(points: &[DVec3]) -> Option<Self> {
        let farthest = |distance: &dyn Fn(DVec3) -> f64| {
            let found = points.iter().copied().max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            found.filter(|&point| distance(point) > TOUCH)
        };
        let first = *points.first()?;
        let second = farthest(&|point| point.distance(first))?;
        let third = farthest(&|point| (point - first).reject_from(second - first).length())?;
        let mut faces = vec![Triangle::new([first, second, third]), Triangle::new([first, third, second])];
        farthest(&|point| height_over(&faces[0], point).abs())?;
        // Taking the farthest each time leaves out the points that lie on a face, which would make slivers.
        while let Some(apex) = farthest(&|point| faces.iter().map(|face| height_over(face, point)).fold(0.0, f64::max))
            && faces.len() <= 2 * points.len()
        {
            let seen: Vec<_> = faces.extract_if(.., |face| height_over(face, apex) > TOUCH * TOUCH).collect();
            let edges: Vec<_> = seen.iter().flat_map(|face| around(&face.corners)).collect();
            let horizon = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
            faces.extend(horizon.map(|&(from, to)| Triangle::new([from, to, apex])));
        }
        Some(Self::of_faces(faces))
    }

    /// Metres from a point inside to the nearest face. Outside, it is negative.
    pub fn depth(&self, point: DVec3) -> f64 {
        self.faces.iter().map(|face| -height_over(face, point)).fold(f64::INFINITY, f64::lesser)
    }

    pub fn touches(&self, capsule: &Capsule) -> bool {
        let capsule = capsule.grown(TOUCH);
        if self.is_box {
            return self.bounds.gap_squared(&capsule.axis()) < capsule.radius * capsule.radius;
        }
        self.bounds.overlaps(&capsule.bounds()) && self.faces_touch(&capsule)
    }

    fn faces_touch(&self, capsule: &Capsule) -> bool {
        let (Bounds { min: low, max: high }, mut is_inside) = (capsule.axis(), true);
        for face in &self.faces {
            if height_over(face, low).lesser(height_over(face, high)) > capsule.radius {
                return false;
            }
            is_inside &= height_over(face, low) <= 0.0;
        }
        // What is nearest to the axis is on a face that looks toward some of it.
        let looks_at_it = |face: &&Triangle| height_over(face, low).greater(height_over(face, high)) >= 0.0;
        is_inside || self.faces.iter().filter(looks_at_it).any(|face| capsule.overlap(face).is_some())
    }

    /// The shortest move, if it is `within` so many metres, that makes a capsule touch it from outside.
    pub fn pull(&self, capsule: &Capsule, within: f64) -> Option<DVec3> {
        let grown = capsule.grown(within);
        let nearest =
            self.faces.iter().filter_map(|face| grown.overlap(face)).max_by(|a, b| a.depth.total_cmp(&b.depth))?;
        Some(nearest.normal * (nearest.depth - within))
    }
}
