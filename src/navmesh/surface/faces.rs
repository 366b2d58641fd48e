//! Joins triangles into faces that are convex and flat, so that it does not matter how an engine cuts them up again.

use crate::geometry::{DVec2, DVec3, Order, Vec3Swizzles, around, plan};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Detour's polygons have no more.
const MOST_CORNERS: usize = 6;

pub type Corners = SmallVec<[u32; MOST_CORNERS]>;

/// Across the longest sides first. No corner is farther than `flatness` from its face's plane.
pub fn merged(triangles: Vec<[u32; 3]>, vertices: &[DVec3], flatness: f64) -> Vec<Corners> {
    let mut faces: Vec<_> = triangles.iter().map(|triangle| Corners::from_slice(triangle)).collect();
    let mut owners = BTreeMap::new();
    for (index, face) in faces.iter().enumerate() {
        owners.extend(around(face).map(|side| (side, index)));
    }
    let length = |&(from, to): &(u32, u32)| vertices[from as usize].distance(vertices[to as usize]);
    let mut inner: Vec<_> =
        owners.keys().copied().filter(|&(from, to)| from < to && owners.contains_key(&(to, from))).collect();
    inner.order_by(|a, b| length(b).total_cmp(&length(a)));
    for (from, to) in inner {
        let [one, other] = [(from, to), (to, from)].map(|side| owners[&side]);
        let onward = |face: usize, first: u32| {
            faces[face].iter().copied().cycle().skip_while(move |&at| at != first).take(faces[face].len() - 1)
        };
        let joined: Corners = onward(one, to).chain(onward(other, from)).collect();
        let corners: plan::Corners = joined.iter().map(|&at| vertices[at as usize]).collect();
        let is_flat = || corners.iter().all(|corner| (corner.y - height_at(&corners, corner.xz())).abs() <= flatness);
        if joined.len() <= MOST_CORNERS && is_convex(&corners) && is_flat() {
            owners.extend(around(&joined).map(|side| (side, one)));
            (faces[one], faces[other]) = (joined, Corners::new());
        }
    }
    faces.retain(|face| !face.is_empty());
    faces
}

fn is_convex(corners: &[DVec3]) -> bool {
    around(corners).all(|(from, to)| corners.iter().all(|at| plan::side(from.xz(), to.xz(), at.xz()) > -1e-9))
}

/// On the plane that suits some corners best, by Newell's method.
pub fn height_at(corners: &[DVec3], point: DVec2) -> f64 {
    let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let normal: DVec3 = around(corners).map(|(from, to)| (from - middle).cross(to - middle)).sum();
    middle.y - normal.xz().dot(point - middle.xz()) / normal.y
}
