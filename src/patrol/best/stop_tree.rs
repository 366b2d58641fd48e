//! A k-d tree of all nodes that knows where the stops are. Unlike in a `NodeTree`, they can come back, and a search
//! chooses for itself which boxes to enter.

use super::problem::Problem;
use crate::geometry::{Bounds, DVec3, Order};
use crate::patrol::{Gauge, Norm};
use std::ops::Range;

const LEAF_SIZE: usize = 8;

/// Cell 1 is the root, and the halves of cell n are 2n and 2n + 1. A table has no geometry to go by, so one leaf.
pub struct StopTree {
    norm: Option<Norm>,
    nodes: Vec<u32>,
    cells: Vec<Cell>,
    /// By node.
    leaves: Vec<u32>,
    /// By node.
    pub is_stop: Vec<bool>,
}

#[derive(Clone)]
pub struct Cell {
    pub bounds: Bounds,
    pub stops: u32,
    range: Range<usize>,
}

pub trait Visitor {
    /// Nothing in the cell is nearer than `gap`.
    fn enters(&self, cell: &Cell, gap: f64) -> bool;
    fn visit(&mut self, nodes: &[u32]);
}

impl StopTree {
    /// With no stops.
    pub async fn new(problem: &mut Problem<'_>) -> Self {
        let points = &problem.distances.nodes;
        let (norm, leaf_count) = match problem.distances.gauge {
            Gauge::Straight(norm) => (Some(norm), points.len().div_ceil(LEAF_SIZE).next_power_of_two()),
            Gauge::Table(_) => (None, 1),
        };
        let cells = vec![Cell { bounds: Bounds::EMPTY, stops: 0, range: 0..points.len() }; 2 * leaf_count];
        let (leaves, is_stop) = (vec![0; points.len()], vec![false; points.len()]);
        let mut tree = Self { norm, nodes: (0..problem.count).collect(), cells, leaves, is_stop };
        for cell in 1..tree.cells.len() {
            tree.build(cell, points);
            problem.spend(3 * tree.cells[cell].range.len() as u64);
            problem.pace().await;
        }
        tree
    }

    fn build(&mut self, cell: usize, points: &[DVec3]) {
        let Range { start, end } = self.cells[cell].range;
        let nodes = &mut self.nodes[start..end];
        self.cells[cell].bounds = Bounds::of(nodes.iter().map(|&node| points[node as usize]));
        if 2 * cell >= self.cells.len() {
            // The order that a selection leaves may differ between platforms.
            nodes.order();
            return nodes.iter().for_each(|&node| self.leaves[node as usize] = cell as u32);
        }
        let (axis, half) = (self.cells[cell].bounds.size().max_position(), nodes.len() / 2);
        let along = |node: &u32| points[*node as usize][axis];
        nodes.select_nth_unstable_by(half, |a, b| along(a).total_cmp(&along(b)).then(a.cmp(b)));
        (self.cells[2 * cell].range, self.cells[2 * cell + 1].range) = (start..start + half, start + half..end);
    }

    pub fn mark(&mut self, node: u32, is_stop: bool) {
        self.is_stop[node as usize] = is_stop;
        let mut cell = self.leaves[node as usize] as usize;
        while cell > 0 {
            self.cells[cell].stops = if is_stop { self.cells[cell].stops + 1 } else { self.cells[cell].stops - 1 };
            cell /= 2;
        }
    }

    /// Of two halves, the nearer comes first.
    pub fn explore(&self, problem: &Problem, from: u32, visitor: &mut dyn Visitor) {
        self.descend(problem, 1, problem.distances.nodes[from as usize], visitor);
    }

    fn descend(&self, problem: &Problem, cell: usize, from: DVec3, visitor: &mut dyn Visitor) {
        problem.spend(5);
        if 2 * cell >= self.cells.len() {
            return visitor.visit(&self.nodes[self.cells[cell].range.clone()]);
        }
        let [low, high] = [2 * cell, 2 * cell + 1].map(|half| (self.gap(half, from), half));
        for (gap, half) in if high.0 < low.0 { [high, low] } else { [low, high] } {
            if visitor.enters(&self.cells[half], gap) {
                self.descend(problem, half, from, visitor);
            }
        }
    }

    fn gap(&self, cell: usize, from: DVec3) -> f64 {
        let Bounds { min, max } = self.cells[cell].bounds;
        let offset = (min - from).max(from - max).max(DVec3::ZERO);
        match self.norm {
            Some(norm @ Norm(1.0 | 2.0)) => norm.length(offset),
            // No norm is less. Powers are slow, and their rounding could hide a node at the edge of the precision.
            _ => offset.max_element(),
        }
    }
}
