//! A whole search, with a record of each step for showing.

use super::{Algorithm, Graph, Search, Step};
use crate::geometry::DVec3;
use std::cell::RefCell;

pub const NEVER: u32 = u32::MAX;
/// A longer search goes on unrecorded.
const MOST_OFFERS: usize = 8_000_000;

/// A graph whose search can be shown.
pub trait Placed: Graph {
    /// The number of the shape that stands for a node, if one does, and its place.
    fn place(&self, node: u32) -> (Option<u32>, DVec3);

    /// In metres, given the cost that the search has for it: the way there, and the estimate of the rest.
    fn figures(&self, node: u32, cost: f64) -> [f64; 2] {
        [cost, self.estimate(node)]
    }
}

/// A node's time in the open set at one cost. Steps count expansions.
#[derive(Clone, Copy)]
pub struct Offer {
    pub shape: Option<u32>,
    pub at: DVec3,
    /// The offer that was expanded to make this one.
    pub parent: u32,
    pub cost: f32,
    pub estimate: f32,
    pub opened: u32,
    /// When it was expanded, or bettered by another.
    pub ended: u32,
    pub is_expanded: bool,
}

#[derive(Default)]
pub struct Found {
    /// From the start to the goal, or none.
    pub nodes: Vec<u32>,
    pub expansions: u32,
    /// In the order that they were made.
    pub offers: Vec<Offer>,
}

struct Watched<'a, G> {
    graph: &'a G,
    /// When a record is kept: the neighbours of the node that was last expanded.
    visited: Option<RefCell<Vec<u32>>>,
}

impl<G: Graph> Graph for Watched<'_, G> {
    fn node_count(&self) -> usize {
        self.graph.node_count()
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        self.graph.neighbours(node, |other, cost| {
            self.visited.iter().for_each(|visited| visited.borrow_mut().push(other));
            visit(other, cost);
        });
    }

    fn estimate(&self, node: u32) -> f64 {
        self.graph.estimate(node)
    }
}

impl Found {
    /// By A*.
    pub fn between<G: Placed>(graph: &G, [start, goal]: [u32; 2], is_recorded: bool) -> Self {
        let watched = Watched { graph, visited: is_recorded.then(RefCell::default) };
        let (mut search, mut found) = (Search::new(&watched, Algorithm::AStar, start, goal), Self::default());
        // By node: its latest offer.
        let mut latest = Vec::new();
        if is_recorded {
            found.record(graph, &search, (NEVER, &[start]), &mut latest);
        }
        while found.nodes.is_empty() {
            let node;
            (node, found.nodes) = match search.step() {
                Step::Closed(node) => (node, Vec::new()),
                Step::Found(path) => (goal, path.nodes),
                Step::NoPath => break,
            };
            found.expansions += 1;
            let Some(mut visited) = watched.visited.as_ref().map(RefCell::borrow_mut) else { continue };
            visited.retain(|&other| search.visit(other).from == Some(node));
            if found.offers.len() < MOST_OFFERS {
                let parent = latest[node as usize];
                let expanded = &mut found.offers[parent as usize];
                (expanded.ended, expanded.is_expanded) = (found.expansions, true);
                found.record(graph, &search, (parent, &visited), &mut latest);
            }
            visited.clear();
        }
        found
    }

    /// Notes each of these nodes whose cost has just fallen.
    fn record<G: Placed>(
        &mut self,
        graph: &G,
        search: &Search<Watched<G>>,
        (parent, nodes): (u32, &[u32]),
        latest: &mut Vec<u32>,
    ) {
        latest.resize(graph.node_count(), NEVER);
        for &node in nodes {
            let [cost, estimate] = graph.figures(node, search.visit(node).cost).map(|metres| metres as f32);
            let ((shape, at), opened) = (graph.place(node), self.expansions);
            match self.offers.get_mut(latest[node as usize] as usize) {
                Some(held) if held.cost <= cost && held.at == at => continue,
                held => held.into_iter().for_each(|held| held.ended = opened),
            }
            latest[node as usize] = self.offers.len() as u32;
            self.offers.push(Offer { shape, at, parent, cost, estimate, opened, ended: NEVER, is_expanded: false });
        }
    }
}
