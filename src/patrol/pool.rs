//! Nodes to choose from, by whichever gauge the patrol uses.

use super::node_tree::{Cell, NO_NODE, NodeTree, Visitor};
use super::{Distances, Norm};

/// The nodes that are not yet taken are the marked ones.
pub struct Pool<'a>(NodeTree<'a>);

impl<'a> Pool<'a> {
    pub fn new(distances: &'a Distances, nodes: impl Iterator<Item = u32>) -> Self {
        let nodes: Vec<_> = nodes.collect();
        let mut tree = NodeTree::unbuilt(distances, nodes.clone());
        tree.build().for_each(drop);
        nodes.into_iter().for_each(|node| tree.mark(node, true));
        Self(tree)
    }

    /// Ties go to the lowest number.
    pub fn nearest_where(&self, from: u32, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let mut nearest = Nearest { tree: &self.0, from, is_wanted, best: (f64::INFINITY, NO_NODE) };
        self.0.explore(from, &mut nearest);
        Some(nearest.best.1).filter(|&node| node != NO_NODE)
    }

    /// Takes out the node nearest to `from`, of those that have a route from `current`.
    pub fn take_nearest(&mut self, from: u32, current: u32) -> Option<u32> {
        self.nearest_where(from, |node| self.0.distances.leads(current, node)).inspect(|&node| self.0.mark(node, false))
    }

    /// Takes out every node that is strictly nearer than `radius`.
    pub fn take_within(&mut self, from: u32, radius: f64, taken: impl FnMut(u32)) {
        let mut within = Within { tree: &self.0, from, radius, found: Vec::new() };
        self.0.explore(from, &mut within);
        let found = within.found;
        found.iter().for_each(|&node| self.0.mark(node, false));
        found.into_iter().for_each(taken);
    }
}

struct Nearest<'a, F> {
    tree: &'a NodeTree<'a>,
    from: u32,
    is_wanted: F,
    best: (f64, u32),
}

/// A gap is quick but may fall short, so what passes by it is measured in full.
impl<F: Fn(u32) -> bool> Visitor for Nearest<'_, F> {
    fn enters(&self, cell: &Cell, gap: f64) -> bool {
        let may_win = |distance| (distance, cell.lowest) < self.best;
        let in_full = |norm: Norm| norm.length(cell.offset(self.tree.distances.at(self.from)));
        cell.lowest != NO_NODE && may_win(gap) && self.tree.norm.map(in_full).is_none_or(may_win)
    }

    fn visit(&mut self, nodes: &[u32]) {
        let (tree, distances) = (self.tree, self.tree.distances);
        for &node in nodes.iter().filter(|&&node| tree.is_marked[node as usize]) {
            if (tree.gap(distances.at(node) - distances.at(self.from)), node) < self.best {
                let rank = (distances.between(self.from, node), node);
                if rank < self.best && (self.is_wanted)(node) {
                    self.best = rank;
                }
            }
        }
    }
}

struct Within<'a> {
    tree: &'a NodeTree<'a>,
    from: u32,
    radius: f64,
    found: Vec<u32>,
}

impl Visitor for Within<'_> {
    fn enters(&self, cell: &Cell, gap: f64) -> bool {
        cell.lowest != NO_NODE && gap < self.radius
    }

    fn visit(&mut self, nodes: &[u32]) {
        let Self { tree, from, radius, .. } = *self;
        let left = nodes.iter().filter(|&&node| tree.is_marked[node as usize]);
        self.found.extend(left.filter(|&&node| tree.distances.between(from, node) < radius));
    }
}
