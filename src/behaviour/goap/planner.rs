//! The cheapest list of actions that meets a goal, by the shared A* over states of true and false facts.

use crate::geometry::Order;
use crate::search::{Algorithm, Graph, Search, Step};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// States that one search may expand.
pub const BUDGET: usize = 2_000;
/// Of the states that a search finds, so many of the first are kept for showing, besides the plan.
const SHOWN: usize = 40;
/// The node that every state which meets the goal leads to, at no cost.
const GOAL: u32 = 0;

/// Facts that are to be true, and facts that are to be false, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wish {
    pub on: u64,
    pub off: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Operator {
    pub needs: Wish,
    pub effects: Wish,
    pub cost: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Plan { steps: Vec<usize>, cost: f64 },
    NoPlan,
    OutOfBudget,
}

/// A state that the search found, by an operator from an earlier entry or from the start.
#[derive(Clone, Debug)]
pub struct Found {
    pub parent: Option<usize>,
    pub operator: usize,
    pub cost: f64,
    pub estimate: f64,
    pub is_closed: bool,
    /// Its place in the plan.
    pub step: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Inquiry {
    pub outcome: Outcome,
    pub found: Vec<Found>,
    /// Operators tried.
    pub work: u32,
}

impl Wish {
    pub fn unmet(self, state: u64) -> Self {
        Self { on: self.on & !state, off: self.off & state }
    }

    pub fn is_met(self, state: u64) -> bool {
        self.unmet(state) == Self::default()
    }

    pub fn applied_to(self, state: u64) -> u64 {
        state & !self.off | self.on
    }

    pub fn shares_with(self, other: Self) -> bool {
        self.on & other.on | self.off & other.off != 0
    }

    /// Each fact alone.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let bits = (0..u64::BITS).map(|bit| 1 << bit).filter(move |bit| (self.on | self.off) & bit != 0);
        bits.map(move |bit| Self { on: self.on & bit, off: self.off & bit })
    }
}

struct Space<'a> {
    operators: &'a [Option<Operator>],
    goal: Wish,
    /// Each fact of the goal, and the cheapest operator that brings it about.
    cheapest: Vec<(Wish, f64)>,
    /// By node, and the other way round.
    states: RefCell<(Vec<u64>, BTreeMap<u64, u32>)>,
}

impl Space<'_> {
    fn state(&self, node: u32) -> u64 {
        self.states.borrow().0[node as usize]
    }

    fn node(&self, state: u64) -> u32 {
        let (states, nodes) = &mut *self.states.borrow_mut();
        *nodes.entry(state).or_insert_with(|| {
            states.push(state);
            states.len() as u32 - 1
        })
    }

    /// Each operator that applies, with its cost and the state that it leads to.
    fn moves(&self, state: u64) -> impl Iterator<Item = (usize, f64, u64)> {
        let usable = self.operators.iter().enumerate().filter_map(|(index, operator)| Some((index, (*operator)?)));
        usable
            .filter(move |(_, one)| one.needs.is_met(state))
            .map(move |(index, one)| (index, one.cost, one.effects.applied_to(state)))
    }

    fn operator_between(&self, from: u32, to: u32) -> usize {
        let ways = self.moves(self.state(from)).filter(|&(.., state)| state == self.state(to));
        ways.min_by(|a, b| a.1.total_cmp(&b.1)).expect("the search came this way").0
    }
}

impl Graph for Space<'_> {
    fn node_count(&self) -> usize {
        self.states.borrow().0.len()
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        if self.goal.is_met(self.state(node)) {
            return visit(GOAL, 0.0);
        }
        self.moves(self.state(node)).for_each(|(_, cost, state)| visit(self.node(state), cost));
    }

    /// The dearest of the facts that are unmet, each at its cheapest.
    fn estimate(&self, node: u32) -> f64 {
        let unmet = self.cheapest.iter().filter(|(fact, _)| node != GOAL && !fact.is_met(self.state(node)));
        unmet.map(|&(_, cost)| cost).fold(0.0, f64::max)
    }
}

/// An operator that is absent may not be used.
pub fn plan(operators: &[Option<Operator>], start: u64, goal: Wish) -> Inquiry {
    let cheapest = |fact: Wish| {
        let makers = operators.iter().flatten().filter(|operator| operator.effects.shares_with(fact));
        (fact, makers.map(|operator| operator.cost).fold(f64::INFINITY, f64::min))
    };
    let states = RefCell::new((vec![0, start], BTreeMap::from([(start, 1)])));
    let space = Space { operators, goal, cheapest: goal.parts().map(cheapest).collect(), states };
    let (mut search, mut expanded) = (Search::new(&space, Algorithm::AStar, 1, GOAL), 0);
    let (outcome, way) = loop {
        match search.step() {
            Step::Closed(_) if expanded < BUDGET => expanded += 1,
            Step::Closed(_) => break (Outcome::OutOfBudget, Vec::new()),
            Step::NoPath => break (Outcome::NoPlan, Vec::new()),
            Step::Found(mut path) => {
                path.nodes.pop();
                let steps = path.nodes.windows(2).map(|ends| space.operator_between(ends[0], ends[1])).collect();
                break (Outcome::Plan { steps, cost: path.cost }, path.nodes.split_off(1));
            }
        }
    };
    Inquiry { outcome, found: shown(&space, &search, &way), work: (expanded * operators.len()) as u32 }
}

/// The search's tree below its start, depth first.
fn shown(space: &Space, search: &Search<Space>, way: &[u32]) -> Vec<Found> {
    let first = (2..space.node_count() as u32).take(SHOWN);
    let mut nodes: Vec<_> = first.chain(way.iter().copied()).collect();
    nodes.order();
    nodes.dedup();
    let below = |parent: u32, place| {
        nodes
            .iter()
            .rev()
            .filter(move |&&node| search.visit(node).from == Some(parent))
            .map(move |&node| (node, parent, place))
    };
    let (mut found, mut pending) = (Vec::new(), below(1, None).collect::<Vec<_>>());
    while let Some((node, from, parent)) = pending.pop() {
        pending.extend(below(node, Some(found.len())));
        let (visit, step) = (search.visit(node), way.iter().position(|&on_way| on_way == node));
        let (operator, estimate) = (space.operator_between(from, node), space.estimate(node));
        found.push(Found { parent, operator, cost: visit.cost, estimate, is_closed: visit.closed, step });
    }
    found
}
