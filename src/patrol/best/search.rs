//! Iterated local search: kick the route in one place, let moves shorten it there, and go back if it ends up longer.

use super::BestRoute;
use super::neighbours::Neighbours;
use super::problem::Problem;
use super::tour::Tour;
use crate::geometry::{Purpose, Random};
use crate::patrol::node_tree::NodeTree;
use std::collections::VecDeque;

/// So many times, work on the long edges is followed by work on all.
const ROUNDS: u64 = 4;

pub struct Search<'a> {
    pub problem: Problem<'a>,
    pub tour: Tour,
    /// Of all nodes, with the stops marked.
    pub tree: NodeTree<'a>,
    pub random: Random,
    pub length: f64,
    /// A smaller gain may be only rounding.
    pub least_gain: f64,
    /// By node.
    pub known_neighbours: Vec<Option<Neighbours>>,
    /// By node: how many stops cover it. Not kept when the precision is 0.
    pub coverage: Vec<u32>,
    /// In an asymmetric table, chains are tried only while this lasts. Those that prove shorter add to it.
    pub chain_credit: u32,
    /// While there are any, they are the only stops that are anyone's neighbours, and the set of stops stays as it is.
    pub gates: Vec<u32>,
    /// The changes since the last kick began.
    pub journal: Vec<Change>,
    /// The stops at which a move may gain.
    awake: VecDeque<u32>,
    is_awake: Vec<bool>,
}

#[derive(Clone, Copy)]
pub enum Change {
    Reverse { first: u32, last: u32 },
    Add { node: u32, after: u32 },
    Drop { node: u32, after: u32 },
}

async fn build_tree<'a>(problem: &mut Problem<'a>) -> NodeTree<'a> {
    let mut tree = NodeTree::unbuilt(problem.distances, (0..problem.count).collect());
    for node_count in tree.build() {
        problem.spend(3 * node_count as u64);
        problem.pace().await;
    }
    tree
}

impl<'a> Search<'a> {
    pub async fn new(mut problem: Problem<'a>, stops: &[u32]) -> Self {
        let size = problem.count as usize + 1;
        let end = (!problem.closed).then_some(problem.count);
        let mut search = Self {
            tree: build_tree(&mut problem).await,
            tour: Tour::new(stops.iter().copied().chain(end).collect(), size),
            problem,
            random: Random::new(0, Purpose::RouteSearch),
            length: 0.0,
            least_gain: 0.0,
            known_neighbours: vec![None; size],
            coverage: vec![0; size],
            chain_credit: size as u32,
            gates: Vec::new(),
            journal: Vec::new(),
            awake: VecDeque::new(),
            is_awake: vec![false; size],
        };
        for &stop in stops {
            search.count_stop(stop, true);
            search.wake(&[stop]);
            search.problem.pace().await;
        }
        search.length = search.measure(true);
        search.least_gain = search.length * 1e-13;
        search
    }

    /// Works until `limit` steps are spent in all.
    pub async fn improve(&mut self, limit: u64, best: &mut BestRoute) {
        self.settle(limit).await;
        for rounds_left in (1..=ROUNDS).rev() {
            let steps = limit.saturating_sub(self.problem.spent()) / rounds_left;
            let end = self.problem.spent() + steps;
            self.work_on_gates(steps).await;
            self.iterate(end).await;
        }
        self.problem.offer(self.tour.stops().filter(|&stop| stop != self.problem.count).collect(), best);
    }

    pub async fn iterate(&mut self, limit: u64) {
        self.settle(limit).await;
        self.journal.clear();
        while self.problem.is_within(limit).await {
            let length = self.length;
            self.kick().await;
            self.settle(limit).await;
            // An equal route is kept, to drift across the ties of a grid.
            if self.length > length + self.least_gain {
                while self.undo() {
                    self.problem.pace().await;
                }
                self.length = length;
            }
            self.journal.clear();
        }
    }

    async fn settle(&mut self, limit: u64) {
        while self.problem.is_within(limit).await
            && let Some(stop) = self.awake.pop_front()
        {
            self.is_awake[stop as usize] = false;
            if self.tour.has(stop) && (self.reorder_at(stop) || self.replace(stop)) {
                self.wake(&[stop]);
            }
        }
    }

    pub fn wake(&mut self, stops: &[u32]) {
        for &stop in stops {
            if !std::mem::replace(&mut self.is_awake[stop as usize], true) {
                self.awake.push_back(stop);
            }
        }
    }

    /// The whole loop, walked one way or the other.
    pub fn measure(&self, forward: bool) -> f64 {
        self.problem.spend(self.tour.len as u64);
        self.tour.stops().map(|stop| self.problem.cost(stop, self.tour.beside(stop, forward))).sum()
    }

    /// Turns round the stops from `first` to `last`, as met in that direction. The caller accounts for the length.
    pub fn reverse(&mut self, first: u32, last: u32, forward: bool) {
        let (first, last) = if forward { (first, last) } else { (last, first) };
        self.record(Change::Reverse { first, last });
    }

    pub fn record(&mut self, change: Change) {
        self.journal.push(change);
        self.apply(change);
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Reverse { first, last } => self.tour.reverse(first, last),
            Change::Add { node, after } => self.tour.insert(node, after),
            Change::Drop { node, .. } => self.tour.remove(node),
        }
        if let Change::Add { node, .. } | Change::Drop { node, .. } = change {
            self.count_stop(node, self.tour.has(node));
            self.forget_neighbours(node);
        }
        self.problem.spend(5 + std::mem::take(&mut self.tour.work) / 6);
    }

    /// Takes back the last change, if there is one. The caller accounts for the length.
    pub fn undo(&mut self) -> bool {
        let inverse = self.journal.pop().map(|change| match change {
            Change::Reverse { first, last } => Change::Reverse { first: last, last: first },
            Change::Add { node, after } => Change::Drop { node, after },
            Change::Drop { node, after } => Change::Add { node, after },
        });
        inverse.map(|change| self.apply(change)).is_some()
    }
}
