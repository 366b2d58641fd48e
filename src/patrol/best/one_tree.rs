//! The exact search for when every node has to be walked to: branch and bound on Held and Karp's 1-trees.
//!
//! A 1-tree spans all vertices but the first, and joins that one by two edges. Every loop is one, so the lightest is a
//! lower bound. Tolls on the vertices push it towards two edges at each.

use super::BestRoute;
use super::neighbours::keep_nearest;
use super::problem::{PROVEN_SHARE, Problem};

/// For fewer nodes, the search through subsets is as quick and never fails.
const FEWEST_NODES: u32 = 12;
/// Of the edge states in all the branches that wait, in bytes.
const MOST_MEMORY: usize = 16 << 20;
const BRANCH_PATIENCE: usize = 5;
const LEAST_STRIDE: f64 = 0.1;
/// Steps aim above the best length. Aimed at it, they would shrink as the bound nears it and never get there.
const OVERSHOOT: f64 = 1.01;

/// Vertices are the nodes and, for an open route, the end. In an asymmetric table each has a second vertex, `count`
/// higher and tied to it: a loop arrives at the first and leaves from the second.
struct Graph {
    count: usize,
    size: usize,
    costs: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Free,
    Required,
    Banned,
}

#[derive(Clone)]
struct Branch {
    edges: Vec<Edge>,
    tolls: Vec<f64>,
}

#[derive(Default)]
struct OneTree {
    edges: Vec<[usize; 2]>,
    /// By vertex: its edges, less two.
    surplus: Vec<f64>,
    bound: f64,
}

/// Shortens `best` where it can, and says whether it is then the shortest.
pub async fn prove(problem: &mut Problem<'_>, limit: u64, best: &mut BestRoute) -> bool {
    let covers_another = |stop| (0..problem.count).any(|node| node != stop && problem.covers(stop, node));
    if problem.count < FEWEST_NODES || best.length.is_infinite() || (0..problem.count).any(covers_another) {
        return false;
    }
    let (graph, root) = Graph::new(problem);
    // The root's tolls are inherited by all, so they are worth more care.
    let (mut open, mut patience) = (vec![root], graph.size / 2);
    while let Some(mut branch) = open.pop() {
        if let Some(tree) = graph.ascend(&mut branch, patience, problem, limit, best).await {
            open.extend(branch.split(&tree));
        }
        patience = BRANCH_PATIENCE;
        if !problem.is_within(limit).await || open.len() * graph.costs.len() > MOST_MEMORY {
            return false;
        }
    }
    true
}

impl Graph {
    fn new(problem: &Problem) -> (Self, Branch) {
        let count = problem.count as usize + usize::from(!problem.closed);
        let (size, exits) = if problem.is_symmetric { (count, 0) } else { (2 * count, count) };
        let mut costs = vec![0.0; size * size];
        let mut root = Branch { edges: vec![Edge::Banned; size * size], tolls: vec![0.0; size] };
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            let cost = problem.cost(from as u32, to as u32);
            (costs[(exits + from) * size + to], costs[to * size + exits + from]) = (cost, cost);
            root.set([exits + from, to], if cost < problem.barred { Edge::Free } else { Edge::Banned });
        }
        (0..exits).for_each(|node| root.require([node, exits + node]));
        if !problem.closed {
            root.require([size - 1, 0]);
        }
        (Self { count, size, costs }, root)
    }

    /// Raises a branch's bound by subgradient steps, which halve after `patience` that fail to. Gives the tree to split
    /// it by, unless it can hold no route that is shorter than `best`.
    async fn ascend(
        &self,
        branch: &mut Branch,
        patience: usize,
        problem: &mut Problem<'_>,
        limit: u64,
        best: &mut BestRoute,
    ) -> Option<OneTree> {
        let (mut highest, mut tolls) =
            (OneTree { bound: f64::NEG_INFINITY, ..OneTree::default() }, branch.tolls.clone());
        let (mut stride, mut failures) = (2.0, 0);
        for _ in 0..patience * 30 {
            problem.spend(self.costs.len() as u64 / 4);
            let tree = self.lightest(&branch.edges, &tolls).filter(|tree| tree.bound < best.length * PROVEN_SHARE)?;
            let spread: f64 = tree.surplus.iter().map(|surplus| surplus * surplus).sum();
            if spread == 0.0 {
                problem.offer(self.stops(&tree, problem), best);
                return None;
            }
            let is_higher = tree.bound > highest.bound;
            if is_higher {
                branch.tolls.clone_from(&tolls);
            }
            let step = stride * (best.length * OVERSHOOT - tree.bound) / spread;
            tolls.iter_mut().zip(&tree.surplus).for_each(|(toll, surplus)| *toll += step * surplus);
            (highest, failures) = if is_higher { (tree, 0) } else { (highest, failures + 1) };
            if failures == patience {
                (stride, failures) = (stride / 2.0, 0);
            }
            if !problem.is_within(limit).await || stride < LEAST_STRIDE {
                break;
            }
        }
        Some(highest)
    }

    /// By Prim's method. None if the bans leave no 1-tree.
    fn lightest(&self, edges: &[Edge], tolls: &[f64]) -> Option<OneTree> {
        let weight = |a: usize, b: usize| self.costs[a * self.size + b] + tolls[a] + tolls[b];
        let rank = |a: usize, b: usize| {
            weight(a, b) + [0.0, f64::NEG_INFINITY, f64::INFINITY][edges[a * self.size + b] as usize]
        };
        let mut tree = OneTree { edges: Vec::with_capacity(self.size), surplus: vec![-2.0; self.size], bound: 0.0 };
        let mut outside: Vec<_> = (2..self.size).map(|vertex| (f64::INFINITY, [1, vertex])).collect();
        let mut newest = 1;
        while !outside.is_empty() {
            let mut nearest = (f64::INFINITY, None);
            for (index, link) in outside.iter_mut().enumerate() {
                let through_newest = (rank(newest, link.1[1]), [newest, link.1[1]]);
                *link = if through_newest.0 < link.0 { through_newest } else { *link };
                nearest = if link.0 < nearest.0 { (link.0, Some(index)) } else { nearest };
            }
            let (_, edge) = outside.swap_remove(nearest.1?);
            tree.edges.push(edge);
            newest = edge[1];
        }
        let mut nearest = [(f64::INFINITY, 0); 2];
        (1..self.size).for_each(|vertex| keep_nearest(&mut nearest, (rank(0, vertex), vertex)));
        tree.edges.extend(nearest.map(|(_, vertex)| [0, vertex]));
        tree.edges.as_flattened().iter().for_each(|&vertex| tree.surplus[vertex] += 1.0);
        tree.bound = tree.edges.iter().map(|&[a, b]| weight(a, b)).sum::<f64>() - 2.0 * tolls.iter().sum::<f64>();
        (nearest[1].0 < f64::INFINITY).then_some(tree)
    }

    /// Of a tree that is a loop.
    fn stops(&self, tree: &OneTree, problem: &Problem) -> Vec<u32> {
        let ends =
            |vertex| tree.edges.iter().filter(move |edge| edge.contains(&vertex)).map(move |[a, b]| a + b - vertex);
        let mut path = vec![0];
        while let Some(next) = ends(path[path.len() - 1]).find(|vertex| !path.contains(vertex)) {
            path.push(next);
        }
        let is_backward = if problem.is_symmetric { path[1] == problem.count as usize } else { path[1] != self.count };
        if is_backward {
            path[1..].reverse();
        }
        path.into_iter().map(|vertex| vertex as u32).filter(|&vertex| vertex < problem.count).collect()
    }
}

impl Branch {
    fn set(&mut self, [a, b]: [usize; 2], edge: Edge) {
        let size = self.tolls.len();
        (self.edges[a * size + b], self.edges[b * size + a]) = (edge, edge);
    }

    /// A vertex with two required edges can have no other.
    fn require(&mut self, edge: [usize; 2]) {
        self.set(edge, Edge::Required);
        let size = self.tolls.len();
        for vertex in edge {
            let row = self.edges[vertex * size..][..size].to_vec();
            if row.iter().filter(|&&edge| edge == Edge::Required).count() == 2 {
                (0..size)
                    .filter(|&other| row[other] == Edge::Free)
                    .for_each(|other| self.set([vertex, other], Edge::Banned));
            }
        }
    }

    /// In two, with and without a free edge at the tree's busiest vertex.
    fn split(mut self, tree: &OneTree) -> [Self; 2] {
        let free = tree.edges.iter().filter(|&&[a, b]| self.edges[a * self.tolls.len() + b] == Edge::Free);
        let crowding = |edge: &&[usize; 2]| {
            let [a, b] = edge.map(|vertex| tree.surplus[vertex] as i32);
            (a.max(b), a.min(b))
        };
        let edge = *free.max_by_key(crowding).expect("no vertex has three required edges");
        let mut without = self.clone();
        without.set(edge, Edge::Banned);
        self.require(edge);
        [without, self]
    }
}
