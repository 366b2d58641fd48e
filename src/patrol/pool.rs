//! Nodes to choose from, by whichever gauge the patrol uses.

use super::node_tree::NodeTree;
use super::{Distances, Gauge};

pub struct Pool<'a> {
    distances: &'a Distances,
    store: Store,
}

enum Store {
    Tree(NodeTree),
    /// In ascending order, so that a scan settles ties as the tree does.
    List(Vec<u32>),
}

impl<'a> Pool<'a> {
    pub fn new(distances: &'a Distances, nodes: impl Iterator<Item = u32>) -> Self {
        let store = match distances.gauge {
            Gauge::Straight(norm) => Store::Tree(NodeTree::new(nodes.map(|node| (node, distances.at(node))), norm)),
            Gauge::Table(_) => Store::List(nodes.collect()),
        };
        Self { distances, store }
    }

    /// Ties go to the lowest number.
    pub fn nearest_where(&self, from: u32, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        match &self.store {
            Store::Tree(tree) => tree.nearest_where(self.distances.at(from), &is_wanted),
            Store::List(nodes) => {
                let ranked = nodes.iter().filter(|&&node| is_wanted(node));
                let ranked = ranked.map(|&node| (self.distances.between(from, node), node));
                Some(ranked.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
            }
        }
    }

    /// Takes out the node nearest to `from`, of those that have a route from `current`.
    pub fn take_nearest(&mut self, from: u32, current: u32) -> Option<u32> {
        if let Store::Tree(tree) = &mut self.store {
            return tree.take_nearest(self.distances.at(from));
        }
        let nearest = self.nearest_where(from, |node| self.distances.leads(current, node))?;
        if let Store::List(nodes) = &mut self.store {
            nodes.retain(|&node| node != nearest);
        }
        Some(nearest)
    }

    /// Takes out every node that is strictly nearer than `radius`.
    pub fn take_within(&mut self, from: u32, radius: f64, mut taken: impl FnMut(u32)) {
        match &mut self.store {
            Store::Tree(tree) => tree.take_within(self.distances.at(from), radius, &mut taken),
            Store::List(nodes) => {
                nodes.extract_if(.., |node| self.distances.between(from, *node) < radius).for_each(taken);
            }
        }
    }
}
