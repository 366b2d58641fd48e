//! Fills one polygon with Delaunay triangles, adding vertices until they follow the ground.

use super::{Ground, Surface};
use crate::geometry::{DVec3, around};
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use std::collections::BTreeSet;

/// `outline` is of the surface's vertices, round a convex polygon.
pub fn fill(surface: &mut Surface, outline: Vec<u32>, ground: &Ground) -> Vec<[u32; 3]> {
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let (mut ids, mut sound) = (outline, BTreeSet::new());
    let is_added = |mesh: &mut ConstrainedDelaunayTriangulation<_>, at: DVec3| {
        let next = mesh.num_vertices();
        mesh.insert(Point2::new(at.x, at.z)).is_ok_and(|vertex| vertex.index() == next)
    };
    ids.retain(|&id| is_added(&mut mesh, surface.vertices[id as usize]));
    let (sides, handle) = (ids.len(), FixedVertexHandle::from_index);
    for (from, to) in around(&Vec::from_iter(0..sides)) {
        mesh.try_add_constraint(handle(from), handle(to));
    }
    loop {
        // Rounding may leave a vertex a hair inside its side. The sliver outside it runs against the outline.
        let is_inside = |&[a, b, c]: &[usize; 3]| {
            a.max(b).max(c) >= sides || [a < b, b < c, c < a].iter().filter(|&&rises| rises).count() == 2
        };
        let faces = mesh.inner_faces().map(|face| face.vertices().map(|vertex| vertex.index())).filter(is_inside);
        let (triangles, count): (Vec<_>, _) = (faces.map(|face| face.map(|at| ids[at])).collect(), ids.len());
        for &triangle in &triangles {
            let is_new = sound.insert(triangle);
            let lack = is_new.then(|| ground.lack(triangle.map(|id| surface.vertices[id as usize]))).flatten();
            ids.extend(lack.filter(|&at| is_added(&mut mesh, at)).map(|at| surface.add(at)));
        }
        if ids.len() == count {
            return triangles;
        }
    }
}
