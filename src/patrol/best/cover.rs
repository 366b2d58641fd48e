//! Moves that change which nodes are stops.

use super::search::{Change, Search};

/// So many of a node's neighbours are near enough to be affected when it becomes a stop.
const CLOSE_NEIGHBOURS: usize = 6;

/// Where a new stop could go.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    cost: f64,
}

impl Search<'_> {
    /// Accounts for a stop that comes or goes.
    pub fn count_stop(&mut self, node: u32, is_stop: bool) {
        self.tree.mark(node, is_stop);
        if self.problem.precision > 0.0 {
            for covered in self.covered_by(node) {
                let count = &mut self.coverage[covered as usize];
                *count = if is_stop { *count + 1 } else { *count - 1 };
            }
        }
    }

    /// The lists that a node belongs in, or no longer does, are made again when they are next needed.
    pub fn forget_neighbours(&mut self, node: u32) {
        self.neighbours(node).iter().for_each(|near| self.known_neighbours[near.1 as usize] = None);
        if !self.tour.has(node) {
            self.known_neighbours[node as usize] = None;
        }
    }

    /// Drops a stop that nothing needs, or puts in its place one that does its job on a shorter route.
    pub fn replace(&mut self, stop: u32) -> bool {
        if self.problem.precision <= 0.0 || !self.gates.is_empty() || stop == 0 || stop == self.problem.count {
            return false;
        }
        let shortcut = self.edge(self.tour.previous(stop), self.tour.next(stop));
        let saving = self.detour(shortcut, stop);
        let mut needy = self.covered_by(stop);
        needy.retain(|&node| self.coverage[node as usize] == 1);
        let substitute = self.best_substitute(stop, shortcut, saving - self.least_gain, &mut needy);
        let gains = substitute.is_some() || needy.is_empty() && saving >= 0.0;
        if gains {
            self.drop_stop(stop);
            substitute.into_iter().for_each(|(node, after)| self.add_stop(node, after));
        }
        gains
    }

    /// The node that covers all the needy by the least detour below `to_beat`, and the stop that it follows.
    fn best_substitute(
        &mut self,
        stop: u32,
        shortcut: Edge,
        mut to_beat: f64,
        needy: &mut [u32],
    ) -> Option<(u32, u32)> {
        let candidates = self.coverers_of(*needy.first()?);
        let limit = self.problem.spent() + (1000 + 10 * (candidates.len() + needy.len()) as u64) * self.problem.price;
        let (mut edges, mut best, glance) = (Vec::new(), None, needy.len().min(8));
        for node in candidates {
            // Thousands of candidates times thousands of needy would never end: hence the glance, and the limit.
            if node == stop || self.problem.spent() > limit || !self.covers_all(node, &mut needy[..glance]) {
                continue;
            }
            if edges.is_empty() {
                edges = self.edges_near(stop);
                edges.retain(|edge| edge.from != stop && edge.to != stop);
                edges.push(shortcut);
            }
            let (detour, _, after) = self.cheapest(&[node], &edges)?;
            if detour < to_beat && self.covers_all(node, needy) {
                (to_beat, best) = (detour, Some((node, after)));
            }
        }
        best
    }

    /// A node that is missed moves to the front, since it is likely to rule out the next candidate as well.
    fn covers_all(&self, stop: u32, nodes: &mut [u32]) -> bool {
        let missed = nodes.iter().position(|&node| !self.problem.covers(stop, node));
        missed.inspect(|&index| nodes[..=index].rotate_right(1)).is_none()
    }

    /// Adds the candidate that makes the least detour from an edge near a node.
    pub fn add_cheapest(&mut self, candidates: &[u32], near: u32) {
        let edges = self.edges_near(near);
        let (_, node, after) = self.cheapest(candidates, &edges).unwrap_or((0.0, candidates[0], 0));
        self.add_stop(node, after);
    }

    /// The least detour, the node that makes it, and the stop that it follows.
    fn cheapest(&self, candidates: &[u32], edges: &[Edge]) -> Option<(f64, u32, u32)> {
        let pairs = candidates.iter().flat_map(|&node| edges.iter().map(move |&edge| (node, edge)));
        let detours = pairs.map(|(node, edge)| (self.detour(edge, node), node, edge.from));
        detours.reduce(|best, other| if other.0 < best.0 { other } else { best })
    }

    fn edges_near(&mut self, node: u32) -> Vec<Edge> {
        let neighbours = if self.tour.has(node) { self.neighbours(node) } else { self.find_neighbours(node) };
        let mut edges: Vec<Edge> = Vec::with_capacity(16);
        for stop in neighbours.iter().map(|near| near.1).filter(|&stop| self.tour.has(stop)).take(CLOSE_NEIGHBOURS) {
            for from in [self.tour.previous(stop), stop] {
                if from != self.problem.count && edges.iter().all(|edge| edge.from != from) {
                    edges.push(self.edge(from, self.tour.next(from)));
                }
            }
        }
        edges
    }

    fn edge(&self, from: u32, to: u32) -> Edge {
        Edge { from, to, cost: self.problem.cost(from, to) }
    }

    fn detour(&self, edge: Edge, node: u32) -> f64 {
        self.problem.cost(edge.from, node) + self.problem.cost(node, edge.to) - edge.cost
    }

    /// The new stop is woken last, so that others may make use of it before it is judged.
    fn add_stop(&mut self, node: u32, after: u32) {
        let edge = self.edge(after, self.tour.next(after));
        self.length += self.detour(edge, node);
        self.record(Change::Add { node, after });
        let reach = 2.0 * self.problem.precision;
        self.neighbours(node)
            .iter()
            .take(CLOSE_NEIGHBOURS)
            .filter(|near| near.0 < reach)
            .for_each(|near| self.wake(&[near.1]));
        self.wake(&[edge.from, edge.to, node]);
    }

    pub fn drop_stop(&mut self, node: u32) {
        let edge = self.edge(self.tour.previous(node), self.tour.next(node));
        self.length -= self.detour(edge, node);
        self.record(Change::Drop { node, after: edge.from });
        self.wake(&[edge.from, edge.to]);
    }
}
