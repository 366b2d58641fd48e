//! The one A* and Dijkstra, over any graph whose nodes are numbered. It advances a node at a time, so it can be shown.

mod costs;
mod queue;
mod record;

pub use costs::Costs;
pub use queue::Queue;
pub use record::{Found, NEVER, Offer, Placed};

use std::cell::RefCell;

pub trait Graph {
    /// So far: a graph may number its nodes as it comes upon them.
    fn node_count(&self) -> usize;

    /// Calls `visit` with each neighbour and the cost of going there, which must not be negative.
    fn neighbours(&self, node: u32, visit: impl FnMut(u32, f64));

    /// A cost that no way from `node` to the goal is below, and that falls along an edge by no more than its cost.
    fn estimate(&self, node: u32) -> f64;

    /// A node that makes this one needless, unless this one costs less.
    fn rival(&self, node: u32) -> u32 {
        node
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Algorithm {
    AStar,
    /// Leaves the estimate unused.
    Dijkstra,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub nodes: Vec<u32>,
    pub cost: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// This node's cost is now final, and its neighbours are open.
    Closed(u32),
    Found(Path),
    NoPath,
}

pub struct Search<'a, G> {
    graph: &'a G,
    algorithm: Algorithm,
    goal: u32,
    open: Queue<u32>,
    /// Kept for the next search and wiped entry by entry, so that one which touches few nodes pays for those alone.
    visits: Vec<Visit>,
    touched: Vec<u32>,
}

thread_local! {
    static SPARE_VISITS: RefCell<Vec<Vec<Visit>>> = const { RefCell::new(Vec::new()) };
}

/// Gives back the tables that searches keep for each other, which are as large as the largest graph so far.
pub fn free_tables() {
    // A simulation may be dropped as its thread ends.
    drop(SPARE_VISITS.try_with(RefCell::take));
    costs::free_tables();
}

impl<G> Drop for Search<'_, G> {
    fn drop(&mut self) {
        self.touched.iter().for_each(|&node| self.visits[node as usize] = UNVISITED);
        SPARE_VISITS.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.visits)));
    }
}

#[derive(Clone, Copy)]
pub struct Visit {
    /// Infinite until the node is open.
    pub cost: f64,
    pub from: Option<u32>,
    pub closed: bool,
}

const UNVISITED: Visit = Visit { cost: f64::INFINITY, from: None, closed: false };

impl<'a, G: Graph> Search<'a, G> {
    pub fn new(graph: &'a G, algorithm: Algorithm, start: u32, goal: u32) -> Self {
        let visits = SPARE_VISITS.with_borrow_mut(Vec::pop).unwrap_or_default();
        let mut search =
            Self { graph, algorithm, goal, open: Queue::default(), visits, touched: Vec::with_capacity(128) };
        search.offer(start, 0.0, None);
        search
    }

    pub fn step(&mut self) -> Step {
        let Some(node) = std::iter::from_fn(|| self.open.pop()).find(|&node| !self.visits[node as usize].closed) else {
            return Step::NoPath;
        };
        let cost = self.visits[node as usize].cost;
        self.visits[node as usize].closed = true;
        if node == self.goal {
            let mut nodes = Vec::with_capacity(64);
            let mut next = Some(node);
            while let Some(node) = next {
                nodes.push(node);
                next = self.visits[node as usize].from;
            }
            nodes.reverse();
            return Step::Found(Path { nodes, cost });
        }
        self.graph.neighbours(node, |neighbour, more| self.offer(neighbour, cost + more, Some(node)));
        Step::Closed(node)
    }

    pub fn finish(mut self) -> Option<Path> {
        loop {
            match self.step() {
                Step::Closed(_) => {}
                Step::Found(path) => return Some(path),
                Step::NoPath => return None,
            }
        }
    }

    #[inline(always)]
    pub fn visit(&self, node: u32) -> Visit {
        self.visits.get(node as usize).copied().unwrap_or(UNVISITED)
    }

    #[inline(always)]
    fn offer(&mut self, node: u32, cost: f64, from: Option<u32>) {
        if node as usize >= self.visits.len() {
            self.visits.resize(self.graph.node_count(), UNVISITED);
        }
        let visit = &self.visits[node as usize];
        if (cost < visit.cost) & !visit.closed {
            self.lower(node, cost, from);
        }
    }

    fn lower(&mut self, node: u32, cost: f64, from: Option<u32>) {
        if self.visit(self.graph.rival(node)).cost <= cost {
            return;
        }
        let visit = &mut self.visits[node as usize];
        if visit.cost == f64::INFINITY {
            self.touched.push(node);
        }
        (visit.cost, visit.from) = (cost, from);
        let estimate = if self.algorithm == Algorithm::AStar { self.graph.estimate(node) } else { 0.0 };
        self.open.push(cost + estimate, node);
    }
}
