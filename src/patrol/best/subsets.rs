//! The exact search for any precision. Held and Karp's recurrence gives the shortest way to cover a few chosen
//! targets, and that bounds a depth-first search for all of them. Each round chooses one target more.
//!
//! By the triangle inequality, only a stop that covers a new target is worth making, so none is made twice.

use super::BestRoute;
use super::problem::{PROVEN_SHARE, Problem};

/// 16 MB of bounds.
const MOST_BOUNDS: usize = 1 << 21;
/// At most 8 MB of states are remembered.
const MOST_STATES: usize = 1 << 18;

/// Sets of nodes are bits of a `u128`; sets of chosen targets are bits of a `usize`, in the order of choice.
struct Subsets {
    count: usize,
    /// A row for each node to start from.
    distances: Vec<f64>,
    /// By node: what it covers of the nodes that matter.
    covers: Vec<u128>,
    /// By node: which chosen targets it covers.
    covers_chosen: Vec<usize>,
    targets: u128,
    /// A row for each set of chosen targets: from each node, the shortest way to cover them and finish.
    bounds: Vec<f64>,
}

#[derive(Clone, Copy, Default)]
struct State {
    left: u128,
    length: f64,
    stop: u8,
    depth: u8,
    chosen_left: u32,
}

/// Shortens `best` where it can, and says whether it is then the shortest.
pub async fn prove(problem: &mut Problem<'_>, limit: u64, best: &mut BestRoute) -> bool {
    let mut subsets = Subsets::new(problem);
    loop {
        let stops = subsets.relaxed_route();
        let Some(target) = subsets.farthest_missed(&stops) else {
            problem.offer(stops, best);
            return true;
        };
        let before = problem.spent();
        if 2 * subsets.bounds.len() > MOST_BOUNDS {
            return subsets.search(problem, limit, best).await;
        }
        if !subsets.choose(target, problem, limit).await {
            return false;
        }
        // As much work for the search as for its bounds: one of the two will do, and neither wastes much.
        if subsets.search(problem, limit.min(2 * problem.spent() - before), best).await {
            return true;
        }
    }
}

fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

impl Subsets {
    fn new(problem: &Problem) -> Self {
        let (count, nodes) = (problem.count as usize, 0..problem.count);
        let set =
            |is_in: &dyn Fn(u32) -> bool| nodes.clone().fold(0, |set, node| set | u128::from(is_in(node)) << node);
        let coverers: Vec<_> = nodes.clone().map(|node| set(&|stop| problem.covers(stop, node))).collect();
        // A node does not matter if whatever covers some other node covers it too.
        let implies = |a: usize, b: usize| coverers[a] & !coverers[b] == 0 && (coverers[a] != coverers[b] || a < b);
        let targets = set(&|node| !problem.covers(0, node) && !(0..count).any(|other| implies(other, node as usize)));
        Self {
            count,
            distances: nodes.clone().flat_map(|from| nodes.clone().map(move |to| problem.distance(from, to))).collect(),
            covers: nodes.clone().map(|stop| targets & set(&|node| problem.covers(stop, node))).collect(),
            covers_chosen: vec![0; count],
            targets,
            bounds: nodes.clone().map(|node| if problem.closed { problem.distance(node, 0) } else { 0.0 }).collect(),
        }
    }

    fn all_chosen(&self) -> usize {
        self.bounds.len() / self.count - 1
    }

    /// The stops that cover any of these chosen targets, each with the shortest way on from there.
    fn ways_on(&self, left: usize) -> impl Iterator<Item = (usize, f64)> {
        let useful = self.covers_chosen.iter().enumerate().filter(move |(_, covered)| left & **covered != 0);
        useful.map(move |(stop, covered)| (stop, self.bounds[(left & !covered) * self.count + stop]))
    }

    /// Doubles the bounds, unless the steps run out.
    async fn choose(&mut self, target: usize, problem: &mut Problem<'_>, limit: u64) -> bool {
        let bit = self.all_chosen() + 1;
        (0..self.count).for_each(|stop| self.covers_chosen[stop] |= bit * (self.covers[stop] >> target & 1) as usize);
        self.bounds.reserve_exact(self.bounds.len());
        let mut ways = Vec::new();
        for left in bit..2 * bit {
            ways.clear();
            ways.extend(self.ways_on(left));
            for row in self.distances.chunks(self.count) {
                let lengths = ways.iter().map(|&(stop, rest)| row[stop] + rest);
                self.bounds
                    .push(lengths.fold(f64::INFINITY, |least, length| if length < least { length } else { least }));
            }
            problem.spend((self.count * (ways.len() + 4) / 6) as u64);
            if !problem.is_within(limit).await {
                return false;
            }
        }
        true
    }

    /// The shortest route that covers the chosen targets.
    fn relaxed_route(&self) -> Vec<u32> {
        let (mut stops, mut from, mut left) = (vec![0], 0, self.all_chosen());
        while let Some((stop, _)) = (self.ways_on(left)).find(|&(stop, rest)| {
            self.distances[from * self.count + stop] + rest == self.bounds[left * self.count + from]
        }) {
            stops.push(stop as u32);
            (from, left) = (stop, left & !self.covers_chosen[stop]);
        }
        stops
    }

    /// Of the targets that a route does not cover, the one whose nearest coverer is farthest from its stops.
    fn farthest_missed(&self, stops: &[u32]) -> Option<usize> {
        let missed = stops.iter().fold(self.targets, |left, &stop| left & !self.covers[stop as usize]);
        let gap = |node: usize| stops.iter().map(move |&stop| self.distances[stop as usize * self.count + node]);
        let coverers = |target: usize| (0..self.count).filter(move |&node| self.covers[node] >> target & 1 == 1);
        let gaps = members(missed).map(|target| (coverers(target).flat_map(gap).fold(f64::INFINITY, f64::min), target));
        gaps.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| target)
    }

    /// Says whether it got to the end.
    async fn search(&self, problem: &mut Problem<'_>, limit: u64, best: &mut BestRoute) -> bool {
        let size = (limit.saturating_sub(problem.spent()) / 32).clamp(1, MOST_STATES as u64).next_power_of_two();
        let (mut seen, mut stops) = (vec![State::default(); size as usize], Vec::new());
        let mut open = vec![State { left: self.targets, chosen_left: self.all_chosen() as u32, ..State::default() }];
        while let Some(state) = open.pop() {
            stops.truncate(state.depth.into());
            stops.push(state.stop.into());
            if state.left == 0 {
                problem.offer(stops.clone(), best);
            } else if state.is_news(&mut seen) {
                self.expand(state, best.length * PROVEN_SHARE, &mut open);
                problem.spend(self.count as u64 / 2);
            }
            problem.spend(3);
            if !problem.is_within(limit).await {
                return false;
            }
        }
        true
    }

    fn expand(&self, state: State, to_beat: f64, open: &mut Vec<State>) {
        for stop in (0..self.count).filter(|&stop| state.left & self.covers[stop] != 0) {
            let length = state.length + self.distances[usize::from(state.stop) * self.count + stop];
            let chosen_left = state.chosen_left & !self.covers_chosen[stop] as u32;
            if length + self.bounds[chosen_left as usize * self.count + stop] < to_beat {
                let left = state.left & !self.covers[stop];
                open.push(State { left, length, stop: stop as u8, depth: state.depth + 1, chosen_left });
            }
        }
    }
}

impl State {
    /// Whether no way here that is as short is remembered. States that share a slot push each other out.
    fn is_news(self, seen: &mut [Self]) -> bool {
        let mix = |hash: u64, word: u64| (hash ^ hash >> 32 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = [self.stop.into(), self.left as u64, (self.left >> 64) as u64].into_iter().fold(0, mix);
        let known = &mut seen[(hash >> 40) as usize & (seen.len() - 1)];
        let is_news = (known.left, known.stop) != (self.left, self.stop) || self.length < known.length;
        if is_news {
            *known = self;
        }
        is_news
    }
}
