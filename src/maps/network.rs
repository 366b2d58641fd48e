//! A graph that is stored edge by edge: waypoints, a visibility graph or a quadtree's leaves.

use super::Map;
use super::storey::Storey;
use crate::geometry::{Bounds, BoxTree, DVec3, Drawing, Order, Vec3Swizzles, plan};
use crate::navmesh::Spot;

/// A start or a goal tries so many of the nearest nodes, for one that it can walk straight to.
const TRIED: usize = 256;

pub struct Network {
    storey: Storey,
    spots: Vec<Spot>,
    /// Where each node's neighbours begin, and one more for the end.
    firsts: Vec<u32>,
    neighbours: Vec<u32>,
    tree: BoxTree,
    /// Whether a start or a goal is joined to all that it can walk straight to, or only to the nearest such node.
    pub sees_all: bool,
    /// Of a quadtree: each node's half width, and the centre and half width of each square that is blocked.
    pub halves: Vec<f64>,
    pub blocked: Vec<(DVec3, f64)>,
}

pub fn square(centre: DVec3, half: f64) -> plan::Corners {
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
        .iter()
        .map(|&(x, z)| centre + DVec3::new(x, 0.0, z) * half)
        .collect()
}

impl Network {
    pub fn new(storey: &Storey, spots: Vec<Spot>, pairs: &[[u32; 2]]) -> Self {
        let mut firsts = vec![0; spots.len() + 1];
        pairs.as_flattened().iter().for_each(|&node| firsts[node as usize] += 1);
        (1..firsts.len()).for_each(|node| firsts[node] += firsts[node - 1]);
        let mut neighbours = vec![0; 2 * pairs.len()];
        for [from, to] in pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            firsts[from as usize] -= 1;
            neighbours[firsts[from as usize] as usize] = to;
        }
        let tree = BoxTree::new(spots.iter().map(|spot| Bounds::of([spot.at.with_y(0.0)])));
        Self {
            storey: storey.clone(),
            spots,
            firsts,
            neighbours,
            tree,
            sees_all: false,
            halves: Vec::new(),
            blocked: Vec::new(),
        }
    }

    fn nearest_in_sight(&self, spot: Spot) -> Option<u32> {
        let apart = |node: &u32| self.position(*node).xz().distance(spot.at.xz());
        let (across, mut inner) = (self.storey.bounds.size().xz().length(), -1.0);
        let mut tried = 0;
        while inner < across && tried < TRIED {
            let outer = (2.0 * inner).max(across / (self.spots.len() as f64).sqrt().max(1.0) / 4.0);
            let mut ring = self.tree.overlapping(&Bounds::of([spot.at.with_y(0.0)]).grown(DVec3::splat(outer)));
            ring.retain(|node| inner < apart(node) && apart(node) <= outer);
            ring.order_by(|a, b| apart(a).total_cmp(&apart(b)));
            if let Some(&node) = ring.iter().find(|&&node| self.storey.walks(spot, self.spots[node as usize])) {
                return Some(node);
            }
            (inner, tried) = (outer, tried + ring.len());
        }
        None
    }
}

impl Map for Network {
    fn numbers(&self) -> usize {
        self.spots.len()
    }

    fn position(&self, node: u32) -> DVec3 {
        self.spots[node as usize].at
    }

    fn neighbours(&self, node: u32, visit: &mut dyn FnMut(u32, f64)) {
        let (own, at) =
            (self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize, self.position(node).xz());
        self.neighbours[own].iter().for_each(|&other| visit(other, at.distance(self.position(other).xz())));
    }

    fn entries(&self, spot: Spot) -> Vec<u32> {
        match self.sees_all {
            true => self.nodes().filter(|&node| self.storey.walks(spot, self.spots[node as usize])).collect(),
            false => self.nearest_in_sight(spot).into_iter().collect(),
        }
    }

    fn joins(&self, from: Spot, to: Spot) -> bool {
        self.sees_all && self.storey.walks(from, to)
    }

    fn shape(&self, node: u32) -> plan::Corners {
        self.halves.get(node as usize).map(|&half| square(self.position(node), half)).unwrap_or_default()
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.spots[..]) + 4 * (self.firsts.len() + self.neighbours.len()) + size_of_val(&self.halves[..])
    }

    fn draw(&self, drawing: &mut Drawing) {
        self.blocked.iter().for_each(|&(centre, half)| drawing.layer("map.blocked").polygon(&square(centre, half)));
    }
}
