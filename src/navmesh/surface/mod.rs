//! The navmesh cut into flat faces that follow the ground, for engines that keep no heights within a polygon.

mod faces;
mod ground;
mod triangles;

use super::{Edge, Spot, Terrain};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, around, plan};
use faces::Corners;
use ground::Ground;

/// It conforms, as the navmesh does. Cracks aside, no point of it is over half a step from the ground.
pub struct Surface {
    pub vertices: Vec<DVec3>,
    /// Convex, and each on the left of its sides.
    pub faces: Vec<Corners>,
    /// By polygon of the navmesh, and one more: its first face.
    firsts: Vec<u32>,
}

impl Surface {
    pub fn of(terrain: &Terrain) -> Self {
        let mesh = &terrain.mesh;
        let ground_at = |edge: &Edge| Ground::under(terrain, edge.polygon);
        let corners = mesh.vertices.iter().map(|vertex| ground_at(mesh.edge(vertex.edge)).corner(vertex.at.xz()));
        let mut surface = Self { vertices: corners.collect(), faces: Vec::new(), firsts: vec![0] };
        // By edge: the vertices that have been put along it, which its twin shares.
        let mut bends = vec![Vec::new(); mesh.edges.len()];
        for (polygon, own) in (0..).zip(&mesh.polygons) {
            let (ground, mut outline) = (Ground::under(terrain, polygon), Vec::new());
            for index in own.edges.clone() {
                let edge = mesh.edge(index);
                bends[index as usize] = match edge.twin.filter(|&twin| twin < index) {
                    Some(twin) => bends[twin as usize].iter().rev().copied().collect(),
                    None => {
                        let ends = [edge, mesh.edge(edge.next)].map(|own| surface.vertices[own.vertex as usize]);
                        ground.bends(ends).into_iter().map(|at| surface.add(at)).collect()
                    }
                };
                outline.push(edge.vertex);
                outline.extend(&bends[index as usize]);
            }
            let triangles = triangles::fill(&mut surface, outline, &ground);
            surface.faces.extend(faces::merged(triangles, &surface.vertices, ground.flatness()));
            surface.firsts.push(surface.faces.len() as u32);
        }
        surface
    }

    fn add(&mut self, vertex: DVec3) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }

    /// Into `faces`.
    pub fn faces_of(&self, polygon: u32) -> std::ops::Range<u32> {
        self.firsts[polygon as usize]..self.firsts[polygon as usize + 1]
    }

    /// The face that a spot of the navmesh is in, and the same place on that face.
    pub fn locate(&self, spot: Spot) -> Option<(u32, DVec3)> {
        let point = spot.at.xz();
        let corners = |face: u32| self.faces[face as usize].iter().map(|&at| self.vertices[at as usize]).collect();
        let depth = |corners: &plan::Corners| depth_in(corners, point);
        let faces = self.faces_of(spot.polygon).map(|face| (face, corners(face)));
        let (face, corners) = faces.max_by(|a, b| depth(&a.1).total_cmp(&depth(&b.1)))?;
        Some((face, plan::lift(point, faces::height_at(&corners, point))))
    }
}

/// How far a point is inside a convex polygon, in plan.
fn depth_in(corners: &[DVec3], point: DVec2) -> f64 {
    let inside = |(from, to): (DVec3, DVec3)| plan::side(from.xz(), to.xz(), point) / from.xz().distance(to.xz());
    around(corners).map(inside).fold(f64::INFINITY, f64::min)
}
