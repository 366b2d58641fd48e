//! The one A* between two spots over any map, with a record of each step for showing.

use super::Map;
use super::settings::PathSettings;
use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::navmesh::Spot;
use crate::search::{Algorithm, Graph, Search, Step};
use std::cell::RefCell;

const START: u32 = 0;
const GOAL: u32 = 1;
/// A map's own nodes follow those two.
const FIRST: u32 = 2;
pub const NEVER: u32 = u32::MAX;

/// A node's time in the open set at one cost. Steps count expansions.
#[derive(Clone, Copy)]
pub struct Offer {
    /// The start and the goal are none of the map's.
    pub node: Option<u32>,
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
    /// The map's nodes on the way, and the cost.
    pub way: Option<(Vec<u32>, f64)>,
    pub expansions: u32,
    /// In the order that they were made.
    pub offers: Vec<Offer>,
}

pub struct Query<'a> {
    map: &'a dyn Map,
    settings: &'a PathSettings,
    ends: [Spot; 2],
    /// The nodes that each end is joined to, in ascending order.
    entries: [Vec<u32>; 2],
    /// When a record is kept: the neighbours of the node that was last expanded.
    visited: Option<RefCell<Vec<u32>>>,
}

impl<'a> Query<'a> {
    pub fn new(map: &'a dyn Map, settings: &'a PathSettings, ends: [Spot; 2]) -> Self {
        let mut entries = ends.map(|end| map.entries(end));
        entries.iter_mut().for_each(|nodes| nodes.order());
        Self { map, settings, ends, entries, visited: None }
    }

    fn position(&self, node: u32) -> DVec3 {
        node.checked_sub(FIRST).map_or_else(|| self.ends[node as usize].at, |own| self.map.position(own))
    }

    /// The end that no node can be walked to from, if that is why there is no way.
    pub fn stranded_end(&self) -> Option<usize> {
        self.entries.iter().position(Vec::is_empty)
    }

    pub fn run(&mut self, is_recorded: bool) -> Found {
        self.visited = is_recorded.then(RefCell::default);
        let (mut search, mut found) = (Search::new(self, Algorithm::AStar, START, GOAL), Found::default());
        // By node: its latest offer.
        let mut latest = Vec::new();
        if is_recorded {
            self.record(&search, NEVER, &[START], &mut latest, &mut found);
        }
        loop {
            let (node, path) = match search.step() {
                Step::Closed(node) => (node, None),
                Step::Found(path) => (GOAL, Some(path)),
                Step::NoPath => return found,
            };
            found.expansions += 1;
            if let Some(visited) = &self.visited {
                let parent = latest[node as usize];
                let expanded = &mut found.offers[parent as usize];
                (expanded.ended, expanded.is_expanded) = (found.expansions, true);
                self.record(&search, parent, &visited.take(), &mut latest, &mut found);
            }
            if let Some(path) = path {
                found.way =
                    Some((path.nodes.into_iter().filter_map(|node| node.checked_sub(FIRST)).collect(), path.cost));
                return found;
            }
        }
    }

    /// Notes each of these nodes whose cost has just fallen.
    fn record(&self, search: &Search<Self>, parent: u32, nodes: &[u32], latest: &mut Vec<u32>, found: &mut Found) {
        latest.resize(self.node_count(), NEVER);
        for &node in nodes {
            let (cost, opened) = (search.visit(node).cost as f32, found.expansions);
            match found.offers.get_mut(latest[node as usize] as usize) {
                Some(held) if held.cost <= cost => continue,
                held => held.into_iter().for_each(|held| held.ended = opened),
            }
            latest[node as usize] = found.offers.len() as u32;
            let (own, at, estimate) = (node.checked_sub(FIRST), self.position(node), self.estimate(node) as f32);
            found.offers.push(Offer {
                node: own,
                at,
                parent,
                cost,
                estimate,
                opened,
                ended: NEVER,
                is_expanded: false,
            });
        }
    }
}

impl Graph for Query<'_> {
    fn node_count(&self) -> usize {
        self.map.numbers() + FIRST as usize
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        let mut visit = |other: u32, cost: f64| {
            self.visited.iter().for_each(|visited| visited.borrow_mut().push(other));
            visit(other, cost);
        };
        let straight = |other: u32| self.position(node).xz().distance(self.position(other).xz());
        let leads_to_goal = match node.checked_sub(FIRST) {
            Some(own) => {
                self.map.neighbours(own, &mut |other, cost| visit(other + FIRST, cost));
                self.entries[1].binary_search(&own).is_ok()
            }
            None if node == START => {
                self.entries[0].iter().for_each(|&other| visit(other + FIRST, straight(other + FIRST)));
                self.map.joins(self.ends[0], self.ends[1])
            }
            None => false,
        };
        if leads_to_goal {
            visit(GOAL, straight(GOAL));
        }
    }

    fn estimate(&self, node: u32) -> f64 {
        self.settings.weight * self.settings.heuristic.of((self.ends[1].at - self.position(node)).xz())
    }
}
