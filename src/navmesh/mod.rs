//! The ground on which one body can stand, as convex polygons joined by portals.
//!
//! The mesh conforms: an edge has one neighbour or none, and both sides of a portal have the same ends.

mod assemble;
mod bake;
mod compare;
mod cone;
mod derive;
mod draw;
mod funnel;
mod heights;
mod locate;
mod paces;
mod scatter;
mod surface;
mod sweep;
mod terrain;
mod walk;

pub use bake::{Grid, Tiles, bake};
pub use compare::Comparison;
pub use cone::distance_via;
pub use funnel::{FunnelStep, pull_taut, watch_funnel};
pub use locate::Spot;
pub use paces::Zone;
pub use surface::Surface;
pub use sweep::{Quest, Sight, Sweep, Window};
pub use terrain::Terrain;

use crate::geometry::{Bounds, BoxTree, DVec2, DVec3, plan};
use heights::Heights;
use std::{ops::Range, sync::Arc};

pub struct NavMesh {
    pub polygons: Vec<Polygon>,
    pub edges: Vec<Edge>,
    pub vertices: Vec<Vertex>,
    pub island_count: usize,
    /// Whether any polygon is other than plain, and the least cost of any, or 1.
    pub has_zones: bool,
    pub least_cost: f64,
    /// The size of the cells that it was baked from, in metres.
    pub cell: f64,
    /// The highest step that it joins, in metres.
    pub step: f64,
    grounds: Vec<Arc<Heights>>,
    tree: BoxTree,
    /// What it was baked on, unless it was made from polygons.
    pub grid: Option<Grid>,
    tiles: Tiles,
}

#[derive(Clone, Debug)]
pub struct Polygon {
    pub edges: Range<u32>,
    /// Polygons between which a body can walk share an island.
    pub island: u32,
    pub zone: Zone,
    ground: u32,
}

/// A side of a polygon, which lies on its left.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: DVec2,
    pub to: DVec2,
    /// The one at `from`.
    pub vertex: u32,
    pub next: u32,
    pub previous: u32,
    /// The same edge in the neighbouring polygon. A wall has none.
    pub twin: Option<u32>,
    pub polygon: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub at: DVec3,
    /// An edge that starts here: the wall, if one does.
    pub edge: u32,
    /// Where an obstacle juts into the floor, so that routes bend round it: unit vectors along the wall that ends here
    /// and the wall that starts here.
    pub walls: Option<[DVec2; 2]>,
}

impl NavMesh {
    #[inline]
    pub fn edge(&self, edge: u32) -> &Edge {
        &self.edges[edge as usize]
    }

    #[inline]
    pub fn edges_of(&self, polygon: u32) -> &[Edge] {
        let Range { start, end } = self.polygons[polygon as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    #[inline(always)]
    pub fn island(&self, polygon: u32) -> u32 {
        self.polygons[polygon as usize].island
    }

    #[inline(always)]
    pub fn zone(&self, polygon: u32) -> Zone {
        self.polygons[polygon as usize].zone
    }

    /// The two ends of an edge, with their heights.
    #[inline(always)]
    pub fn ends(&self, edge: &Edge) -> [DVec3; 2] {
        [self.vertices[edge.vertex as usize].at, self.vertices[self.edge(edge.next).vertex as usize].at]
    }

    /// The edges that start at a vertex, one for each polygon round it.
    pub fn fan(&self, vertex: u32) -> impl Iterator<Item = u32> + '_ {
        let first = self.vertices[vertex as usize].edge;
        std::iter::successors(Some(first), move |&edge| {
            self.edge(self.edge(edge).previous).twin.filter(|&next| next != first)
        })
    }

    /// Round its corners, and the ground at its middle.
    pub fn bounds_of(&self, polygon: u32) -> Bounds {
        let corners = self.edges_of(polygon).iter().map(|edge| self.vertices[edge.vertex as usize].at);
        Bounds::of(corners).with(self.spot(polygon, self.centre(polygon)).at)
    }

    /// In plan.
    pub fn area_of(&self, polygon: u32) -> f64 {
        let edges = self.edges_of(polygon);
        edges.iter().map(|edge| plan::side(edge.from, edge.to, edges[0].from)).sum::<f64>() / 2.0
    }

    /// In plan, of some of the islands.
    pub fn area_within(&self, islands: &[bool]) -> f64 {
        self.island_areas().iter().zip(islands).filter(|(_, is_in)| **is_in).map(|(area, _)| area).sum()
    }

    /// In plan, by island.
    pub fn island_areas(&self) -> Vec<f64> {
        let mut areas = vec![0.0; self.island_count];
        (0..self.polygons.len() as u32)
            .for_each(|polygon| areas[self.island(polygon) as usize] += self.area_of(polygon));
        areas
    }

    /// By island.
    pub fn largest_polygons(&self) -> Vec<u32> {
        let mut largest = vec![(f64::NEG_INFINITY, 0); self.island_count];
        for polygon in 0..self.polygons.len() as u32 {
            let (own, area) = (&mut largest[self.island(polygon) as usize], self.area_of(polygon));
            *own = if area > own.0 { (area, polygon) } else { *own };
        }
        largest.into_iter().map(|(_, polygon)| polygon).collect()
    }

    #[inline(always)]
    fn ground(&self, polygon: u32) -> &Heights {
        &self.grounds[self.polygons[polygon as usize].ground as usize]
    }
}
