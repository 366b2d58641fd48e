//! What is near a node: the stops worth joining it to, and the nodes within the precision.

use super::problem::Problem;
use super::search::Search;
use crate::geometry::DVec3;
use crate::patrol::node_tree::{Cell, NO_NODE, Visitor};
use std::sync::Arc;

/// Stops with the cost of going to them, the nearest first.
pub type Neighbours = Arc<[(f64, u32)]>;

const NOBODY: (f64, u32) = (f64::INFINITY, NO_NODE);
/// The work of entering a cell of the tree.
const CELL_STEPS: u64 = 5;

/// The nearest stops of all, and the nearest in each octant: without those, no edge would lead out of a cluster.
struct Nearest<'a> {
    problem: &'a Problem<'a>,
    is_stop: &'a [bool],
    node: u32,
    at: DVec3,
    overall: [(f64, u32); 6],
    by_octant: [[(f64, u32); 2]; 8],
}

impl Visitor for Nearest<'_> {
    fn enters(&self, cell: &Cell, gap: f64) -> bool {
        let [low, high] = [cell.bounds.min, cell.bounds.max].map(|corner| corner.cmpgt(self.at).bitmask());
        let has_room = |octant: u32| octant & high | low == octant && gap < self.by_octant[octant as usize][1].0;
        cell.lowest != NO_NODE && (gap < self.overall[5].0 || (low..high + 1).any(has_room))
    }

    fn visit(&mut self, nodes: &[u32]) {
        for &stop in nodes.iter().filter(|&&node| node != self.node && self.is_stop[node as usize]) {
            let entry = (self.problem.distance(self.node, stop), stop);
            let octant = self.problem.distances.nodes[stop as usize].cmpgt(self.at).bitmask();
            keep_nearest(&mut self.overall, entry);
            keep_nearest(&mut self.by_octant[octant as usize], entry);
        }
        self.problem.spend(nodes.len() as u64);
    }
}

/// Puts an entry in its place in a list that ascends, and lets the last fall off.
pub fn keep_nearest<T: Copy>(list: &mut [(f64, T)], entry: (f64, T)) {
    for index in (0..list.len()).rev() {
        if entry.0 >= list[index].0 {
            break;
        }
        if index + 1 < list.len() {
            list[index + 1] = list[index];
        }
        list[index] = entry;
    }
}

struct Within<'a> {
    problem: &'a Problem<'a>,
    node: u32,
    is_outward: bool,
    found: Vec<u32>,
}

impl Visitor for Within<'_> {
    fn enters(&self, _: &Cell, gap: f64) -> bool {
        gap < self.problem.precision
    }

    fn visit(&mut self, nodes: &[u32]) {
        let Self { problem, node, is_outward, .. } = *self;
        let is_near = |other| if is_outward { problem.covers(node, other) } else { problem.covers(other, node) };
        self.found.extend(nodes.iter().filter(|&&other| is_near(other)));
    }
}

impl Search<'_> {
    /// They are kept until the stops nearby change, so some may be stops no longer.
    pub fn neighbours(&mut self, stop: u32) -> Neighbours {
        self.problem.spend(3);
        let known = self.known_neighbours[stop as usize].take().unwrap_or_else(|| self.find_neighbours(stop));
        self.known_neighbours[stop as usize].insert(known).clone()
    }

    pub fn find_neighbours(&self, node: u32) -> Neighbours {
        let (problem, is_stop) = (&self.problem, &self.tree.is_marked);
        let Some(&at) = problem.distances.nodes.get(node as usize) else { return Arc::new([]) };
        let mut nearest = Nearest { problem, is_stop, node, at, overall: [NOBODY; 6], by_octant: [[NOBODY; 2]; 8] };
        problem.spend(CELL_STEPS * self.tree.explore(node, &mut nearest));
        let end = (!problem.closed).then_some((0.0, problem.count));
        let (mut list, mut count) = ([NOBODY; 24], 0);
        for &entry in end.iter().chain(&nearest.overall).chain(nearest.by_octant.as_flattened()) {
            if entry != NOBODY && !list[..count].contains(&entry) {
                count += 1;
                keep_nearest(&mut list[..count], entry);
            }
        }
        problem.spend(60);
        list[..count].into()
    }

    /// With the node itself.
    pub fn covered_by(&self, node: u32) -> Vec<u32> {
        self.within(node, true)
    }

    /// With the node itself.
    pub fn coverers_of(&self, node: u32) -> Vec<u32> {
        self.within(node, false)
    }

    fn within(&self, node: u32, is_outward: bool) -> Vec<u32> {
        let mut within = Within { problem: &self.problem, node, is_outward, found: Vec::with_capacity(32) };
        self.problem.spend(CELL_STEPS * self.tree.explore(node, &mut within));
        within.found
    }
}
