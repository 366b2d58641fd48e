//! A k-d tree of nodes that knows which of them are marked. A search chooses for itself which boxes to enter.

use super::{Distances, Gauge, Norm};
use crate::geometry::{Bounds, DVec3, Order};
use std::ops::Range;

const LEAF_SIZE: usize = 8;
/// Above every node's number.
pub const NO_NODE: u32 = u32::MAX;

/// Cell 1 is the root, and the halves of cell n are 2n and 2n + 1. A table has no geometry to go by, so one leaf.
pub struct NodeTree<'a> {
    pub distances: &'a Distances,
    pub norm: Option<Norm>,
    nodes: Vec<u32>,
    cells: Vec<Cell>,
    /// By node.
    leaves: Vec<u32>,
    /// By node.
    pub is_marked: Vec<bool>,
}

#[derive(Clone)]
pub struct Cell {
    pub bounds: Bounds,
    /// Of its marked nodes, or `NO_NODE`.
    pub lowest: u32,
    range: Range<usize>,
}

impl Cell {
    /// Along each axis, to the nearest point of the box.
    pub fn offset(&self, from: DVec3) -> DVec3 {
        (self.bounds.min - from).max(from - self.bounds.max).max(DVec3::ZERO)
    }
}

pub trait Visitor {
    /// Nothing in the cell is nearer than `gap`.
    fn enters(&self, cell: &Cell, gap: f64) -> bool;
    /// The nodes of a leaf, marked or not, in ascending order.
    fn visit(&mut self, nodes: &[u32]);
}

impl<'a> NodeTree<'a> {
    /// With no marks. It is of no use until `build` has run to its end.
    pub fn unbuilt(distances: &'a Distances, nodes: Vec<u32>) -> Self {
        let (norm, leaf_count) = match distances.gauge {
            Gauge::Straight(norm) => (Some(norm), nodes.len().div_ceil(LEAF_SIZE).next_power_of_two()),
            Gauge::Table(_) => (None, 1),
        };
        let cells = vec![Cell { bounds: Bounds::EMPTY, lowest: NO_NODE, range: 0..nodes.len() }; 2 * leaf_count];
        let (leaves, is_marked) = (vec![0; distances.nodes.len()], vec![false; distances.nodes.len()]);
        Self { distances, norm, nodes, cells, leaves, is_marked }
    }

    /// Builds a cell at each step, so that the caller can pause, and yields how many nodes it has.
    pub fn build(&mut self) -> impl Iterator<Item = usize> {
        (1..self.cells.len()).map(|cell| {
            self.build_cell(cell);
            self.cells[cell].range.len()
        })
    }

    fn build_cell(&mut self, cell: usize) {
        let Range { start, end } = self.cells[cell].range;
        let (points, nodes) = (&self.distances.nodes, &mut self.nodes[start..end]);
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

    pub fn mark(&mut self, node: u32, is_marked: bool) {
        self.is_marked[node as usize] = is_marked;
        let mut cell = self.leaves[node as usize] as usize;
        let mut nodes = self.nodes[self.cells[cell].range.clone()].iter().copied();
        let mut lowest = nodes.find(|&node| self.is_marked[node as usize]).unwrap_or(NO_NODE);
        while cell > 0 && self.cells[cell].lowest != lowest {
            self.cells[cell].lowest = lowest;
            (lowest, cell) = (lowest.min(self.cells[cell ^ 1].lowest), cell / 2);
        }
    }

    /// Of two halves, the nearer comes first. Returns how many cells were entered.
    pub fn explore(&self, from: u32, visitor: &mut impl Visitor) -> u64 {
        self.descend(1, self.distances.at(from), visitor)
    }

    fn descend(&self, cell: usize, from: DVec3, visitor: &mut impl Visitor) -> u64 {
        if 2 * cell >= self.cells.len() {
            visitor.visit(&self.nodes[self.cells[cell].range.clone()]);
            return 1;
        }
        let with_gap = |half: usize| (self.gap(self.cells[half].offset(from)), half);
        let (low, high, mut entered) = (with_gap(2 * cell), with_gap(2 * cell + 1), 1);
        for (gap, half) in if high.0 < low.0 { [high, low] } else { [low, high] } {
            if visitor.enters(&self.cells[half], gap) {
                entered += self.descend(half, from, visitor);
            }
        }
        entered
    }

    /// Nothing at this offset is nearer.
    #[inline]
    pub fn gap(&self, offset: DVec3) -> f64 {
        match self.norm {
            Some(norm @ Norm(1.0 | 2.0)) => norm.length(offset),
            // No norm is less. Powers are slow, and their rounding could hide a node at the edge of the precision.
            Some(_) => offset.abs().max_element(),
            None => 0.0,
        }
    }
}
