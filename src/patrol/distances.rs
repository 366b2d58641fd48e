//! How far each node is from each other.

use super::Norm;
use crate::geometry::{DVec3, Order};

#[derive(Clone, Debug, PartialEq)]
pub struct Distances {
    pub nodes: Vec<DVec3>,
    pub gauge: Gauge,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gauge {
    Straight(Norm),
    /// A row for each node to start from. One-way links make it asymmetric, and it is infinite where there is no route.
    Table(Vec<f64>),
}

impl Distances {
    pub fn between(&self, from: u32, to: u32) -> f64 {
        match &self.gauge {
            Gauge::Straight(norm) => norm.length(self.nodes[to as usize] - self.nodes[from as usize]),
            Gauge::Table(rows) => rows[from as usize * self.nodes.len() + to as usize],
        }
    }

    pub fn at(&self, node: u32) -> DVec3 {
        self.nodes[node as usize]
    }

    /// Whether there is a route, as far as this gauge can tell.
    pub fn leads(&self, from: u32, to: u32) -> bool {
        matches!(self.gauge, Gauge::Straight(_)) || self.between(from, to).is_finite()
    }

    /// The same for these nodes alone, numbered afresh.
    pub fn among(&self, nodes: &[u32]) -> Self {
        let gauge = match self.gauge {
            Gauge::Straight(norm) => Gauge::Straight(norm),
            Gauge::Table(_) => Gauge::Table(
                nodes.iter().flat_map(|&from| nodes.iter().map(move |&to| self.between(from, to))).collect(),
            ),
        };
        Self { nodes: nodes.iter().map(|&node| self.at(node)).collect(), gauge }
    }

    /// The most of these nodes that one route from the first can take in, in the order given.
    pub fn on_one_route(&self, nodes: &[u32]) -> Vec<u32> {
        if matches!(self.gauge, Gauge::Straight(_)) {
            return nodes.to_vec();
        }
        // A node leads to more nodes than any that is past a one-way move from it, so this is an order of travel.
        let mut onward: Vec<_> = (0..nodes.len()).filter(|&index| self.leads(nodes[0], nodes[index])).collect();
        onward[1..].sort_by_cached_key(|&from| nodes.iter().filter(|&&to| !self.leads(nodes[from], to)).count());
        // For each: the most nodes on a route that ends there, and the one before it.
        let mut chains: Vec<(usize, Option<usize>)> = Vec::new();
        for &to in &onward {
            let before = (0..chains.len()).filter(|&from| self.leads(nodes[onward[from]], nodes[to]));
            let before = before.max_by_key(|&from| chains[from].0);
            chains.push((before.map_or(0, |from| chains[from].0) + 1, before));
        }
        let last = (0..chains.len()).rev().max_by_key(|&end| chains[end].0);
        let mut kept: Vec<_> = std::iter::successors(last, |&link| chains[link].1).map(|link| onward[link]).collect();
        kept.order();
        kept.into_iter().map(|index| nodes[index]).collect()
    }
}
