//! The one A* between two spots over any map.

use super::Map;
use super::settings::PathSettings;
use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::navmesh::Spot;
use crate::search::{Found, Graph, Placed};

const START: u32 = 0;
const GOAL: u32 = 1;
/// A map's own nodes follow those two.
const FIRST: u32 = 2;

pub struct Query<'a> {
    map: &'a dyn Map,
    settings: &'a PathSettings,
    ends: [Spot; 2],
    /// The nodes that each end is joined to, in ascending order.
    entries: [Vec<u32>; 2],
}

impl<'a> Query<'a> {
    pub fn new(map: &'a dyn Map, settings: &'a PathSettings, ends: [Spot; 2]) -> Self {
        let mut entries = ends.map(|end| map.entries(end));
        entries.iter_mut().for_each(|nodes| nodes.order());
        Self { map, settings, ends, entries }
    }

    fn position(&self, node: u32) -> DVec3 {
        node.checked_sub(FIRST).map_or_else(|| self.ends[node as usize].at, |own| self.map.position(own))
    }

    /// The end that no node can be walked to from, if that is why there is no way.
    pub fn stranded_end(&self) -> Option<usize> {
        self.entries.iter().position(Vec::is_empty)
    }

    /// With the map's own nodes on the way, if there is one.
    pub fn run(&self, is_recorded: bool) -> (Found, Option<Vec<u32>>) {
        let found = Found::between(self, [START, GOAL], is_recorded);
        let own = found.nodes.iter().filter_map(|node| node.checked_sub(FIRST)).collect();
        let way = (!found.nodes.is_empty()).then_some(own);
        (found, way)
    }
}

impl Placed for Query<'_> {
    fn place(&self, node: u32) -> (Option<u32>, DVec3) {
        (node.checked_sub(FIRST), self.position(node))
    }
}

impl Graph for Query<'_> {
    fn node_count(&self) -> usize {
        self.map.numbers() + FIRST as usize
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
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
