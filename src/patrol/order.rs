//! One lap: which nodes are walked to, in what order, and what becomes of the rest.

use super::{Distances, PatrolReport};
use crate::geometry::{DVec3, StateHasher};
use std::sync::Arc;

#[derive(Clone)]
pub struct Order {
    pub distances: Arc<Distances>,
    pub stops: Vec<Stop>,
    /// By node.
    pub fates: Vec<Fate>,
    /// Whether the last stop is the way home.
    pub is_closed: bool,
    /// For the rule `best`: whether no route is shorter.
    pub is_exact: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub node: u32,
    /// The place to which this node was the nearest, if that is how it was chosen.
    pub reference: Option<DVec3>,
    /// From the start, by the metric.
    pub length: f64,
    /// The nodes searched by radius, and those searched in either way, up to and at this stop.
    searched: usize,
    covered: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Waiting,
    /// At this stop.
    WalkedTo(usize),
    /// From this stop.
    Searched(usize),
    /// The game's search ran out of time on the way to it, or to the target that struck it off.
    GivenUp,
    /// The game's search does not take it in.
    Dropped,
    /// The body cannot get to it.
    LeftOut,
}

impl Order {
    /// Only the `usable` nodes take part. The first stop is at `start`, which is not yet searched.
    pub fn new(distances: Arc<Distances>, usable: &[u32], start: u32) -> Self {
        let mut fates = vec![Fate::LeftOut; distances.nodes.len()];
        usable.iter().for_each(|&node| fates[node as usize] = Fate::Waiting);
        let stops = vec![Stop { node: start, reference: None, length: 0.0, searched: 0, covered: 0 }];
        Self { distances, stops, fates, is_closed: false, is_exact: None }
    }

    fn add_stop(&mut self, node: u32, reference: Option<DVec3>) {
        let last = self.stops[self.last_stop()];
        self.stops.push(Stop {
            node,
            reference,
            length: last.length + self.distances.between(last.node, node),
            ..last
        });
    }

    pub fn walk_to(&mut self, node: u32, reference: Option<DVec3>) {
        if node != self.current() {
            self.add_stop(node, reference);
        }
        let stop = self.last_stop();
        self.fates[node as usize] = Fate::WalkedTo(stop);
        self.stops[stop].covered += 1;
    }

    /// Counts a node as searched from the last stop, unless its fate is settled.
    pub fn strike_off(&mut self, node: u32) {
        let stop = self.last_stop();
        if self.is_waiting(node) {
            self.fates[node as usize] = Fate::Searched(stop);
            self.stops[stop].searched += 1;
            self.stops[stop].covered += 1;
        }
    }

    /// Takes back the last stop, which must not be the first.
    pub fn give_up(&mut self) {
        let stop = self.last_stop();
        let from_there = self.fates.iter_mut().filter(|fate| fate.stop() == Some(stop));
        from_there.for_each(|fate| *fate = Fate::GivenUp);
        self.stops.pop();
        self.is_closed = false;
    }

    pub fn go_home(&mut self, home: u32) {
        if home != self.current() && self.distances.leads(self.current(), home) {
            self.add_stop(home, None);
            self.is_closed = true;
        }
    }

    pub fn is_waiting(&self, node: u32) -> bool {
        self.fates[node as usize] == Fate::Waiting
    }

    pub fn nodes_where(&self, holds: impl Fn(Fate) -> bool) -> impl DoubleEndedIterator<Item = u32> {
        (0..self.fates.len() as u32).filter(move |&node| holds(self.fates[node as usize]))
    }

    pub fn current(&self) -> u32 {
        self.stops[self.last_stop()].node
    }

    pub fn position(&self, stop: usize) -> DVec3 {
        self.distances.at(self.stops[stop].node)
    }

    pub fn last_stop(&self) -> usize {
        self.stops.len() - 1
    }

    pub fn length(&self) -> f64 {
        self.stops[self.last_stop()].length
    }

    /// How many nodes are searched, in either way, by the time of a stop.
    pub fn covered(&self, stop: usize) -> usize {
        self.stops[stop].covered
    }

    /// As far as a stop.
    pub fn report(&self, stop: usize) -> PatrolReport {
        let Stop { length, searched, .. } = self.stops[stop];
        let walked_to = &self.stops[..stop + usize::from(!self.is_closed || stop < self.last_stop())];
        let count = |wanted: Fate| self.fates.iter().filter(|&&fate| fate == wanted).count();
        PatrolReport {
            order: walked_to.iter().map(|stop| stop.node).collect(),
            length,
            searched,
            dropped: count(Fate::Dropped),
            given_up: count(Fate::GivenUp),
            exact: self.is_exact,
            walked: None,
            time: None,
        }
    }

    pub fn add_to_hash(&self, stop: usize, hasher: &mut StateHasher) {
        self.stops[..=stop].iter().for_each(|stop| hasher.count(stop.node as usize));
        hasher.number(self.stops[stop].length);
    }
}

impl Fate {
    /// The stop at which the node is searched, in either way.
    pub fn stop(self) -> Option<usize> {
        if let Self::WalkedTo(stop) | Self::Searched(stop) = self { Some(stop) } else { None }
    }
}
