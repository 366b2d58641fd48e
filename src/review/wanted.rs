//! The few links that would do an engine's bots the most good. Each is judged as if those before it had been added.

use super::candidates::Candidate;
use super::routes::Routes;
use crate::geometry::Order;
use crate::job::Meter;
use crate::motion::Body;
use crate::search::Queue;

/// Of ways in, of ways back, and of short cuts.
const MOST: [usize; 3] = [8, 4, 4];
/// A short cut saves this many seconds, and at least half of the time.
const LEAST_SAVING: f64 = 3.0;
/// Short cuts whose ends are in the same cubes of this many body heights are tried as one.
const ALIKE: f64 = 1.5;

#[derive(Clone, Copy)]
pub enum Gain {
    /// Square metres that can then be got to, or got back from.
    Opens(f64),
    LeadsBack(f64),
    /// Seconds.
    Saves(f64),
}

/// Which of the engine's islands lead to which.
pub struct Network {
    /// By node: how much of the body's reach it covers.
    pub areas: Vec<f64>,
    pub links: Vec<[u32; 2]>,
    pub starts: Vec<u32>,
}

pub struct Wanted<'a> {
    /// Each is of links that are no use without the others.
    pub chains: Vec<(Vec<Candidate<'a>>, Gain)>,
    /// By node: whether the engine's bots get there as it is.
    pub reached: Vec<bool>,
    /// The areas that they do not: what the candidates would open, and the rest.
    pub unreached: [f64; 2],
}

/// Marks all that some nodes lead to, and lists what was not marked before.
fn flood(onward: &[Vec<u32>], seeds: &[u32], marks: &mut [bool]) -> Vec<u32> {
    let (mut pending, mut found) = (seeds.to_vec(), Vec::new());
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut marks[node as usize], true) {
            found.push(node);
            pending.extend(&onward[node as usize]);
        }
    }
    found
}

impl Network {
    /// By node: the next ones, going from the end of each link that is numbered `from`.
    fn onward(&self, from: usize) -> Vec<Vec<u32>> {
        let mut onward = vec![Vec::new(); self.areas.len()];
        self.links.iter().for_each(|ends| onward[ends[from] as usize].push(ends[1 - from]));
        onward
    }

    /// By node: whether the starts lead to it or, from end 1, it leads to a start.
    pub fn reach(&self, from: usize) -> Vec<bool> {
        let mut marks = vec![false; self.areas.len()];
        flood(&self.onward(from), &self.starts, &mut marks);
        marks
    }

    /// The chain of candidates that adds the most floor that `counts` for each link in it, and that floor.
    fn best_chain(&self, candidates: &[Candidate], from: usize, counts: &[bool]) -> (Vec<usize>, f64) {
        let (onward, reached) = (self.onward(from), self.reach(from));
        let mut chains: Vec<_> = reached.iter().map(|&is_reached| is_reached.then(Vec::new)).collect();
        let (mut best, mut marks) = ((Vec::new(), 0.0), reached);
        for length in 1.. {
            let known = chains.iter().flatten().count();
            for (index, candidate) in candidates.iter().enumerate() {
                let [near, far] = [from, 1 - from].map(|end| candidate.ends[end].node as usize);
                let Some(chain) = chains[near].as_ref().filter(|own| own.len() + 1 == length && chains[far].is_none())
                else {
                    continue;
                };
                let (chain, found) = ([chain, &[index][..]].concat(), flood(&onward, &[far as u32], &mut marks));
                let mut area = 0.0;
                for node in found.into_iter().map(|node| node as usize) {
                    (marks[node], area) = (false, area + if counts[node] { self.areas[node] } else { 0.0 });
                    chains[node].get_or_insert_with(|| chain.clone());
                }
                if area / length as f64 > best.1 / best.0.len().max(1) as f64 {
                    best = (chain, area);
                }
            }
            if chains.iter().flatten().count() == known {
                break;
            }
        }
        best
    }
}

/// No link is wanted for less floor than `least_area`.
pub async fn find<'a>(
    mut network: Network,
    mut routes: Routes<'_>,
    mut candidates: Vec<Candidate<'a>>,
    (body, least_area): (&Body, f64),
    meter: &Meter,
) -> Wanted<'a> {
    // Of those that do as much, a walk is taken, and then the quickest.
    candidates.order_by(|a, b| a.crossing.is_some().cmp(&b.crossing.is_some()).then(a.cost.total_cmp(&b.cost)));
    let (reached, own) = (network.reach(0), network.links.len());
    network.links.extend(candidates.iter().map(|candidate| candidate.ends.map(|end| end.node)));
    let mut unreached = [0.0; 2];
    for (node, may_be) in network.reach(0).into_iter().enumerate().filter(|&(node, _)| !reached[node]) {
        unreached[usize::from(!may_be)] += network.areas[node];
    }
    network.links.truncate(own);
    let mut chains = Vec::new();
    for (from, gain) in [Gain::Opens, Gain::LeadsBack].into_iter().enumerate() {
        let counts = if from == 0 { vec![true; network.areas.len()] } else { network.reach(0) };
        for _ in 0..MOST[from] {
            meter.pause(0, 1).await;
            let (mut chain, area) = network.best_chain(&candidates, from, &counts);
            if area < least_area {
                break;
            } else if from == 1 {
                chain.reverse();
            }
            network.links.extend(chain.iter().map(|&index| candidates[index].ends.map(|end| end.node)));
            let chain = with_walks_joined(chain.iter().map(|&index| candidates[index]));
            for link in &chain {
                link.footings().into_iter().for_each(|ends| routes.add(ends, link.cost));
            }
            chains.push((chain, gain(area)));
        }
    }
    let [there, back] = [0, 1].map(|from| network.reach(from));
    candidates.retain(|own| own.ends.iter().all(|end| there[end.node as usize] && back[end.node as usize]));
    chains.extend(short_cuts(routes, candidates, body, meter).await);
    Wanted { chains, reached, unreached }
}

/// A walk into a hole and one out of it are one walk.
fn with_walks_joined<'a>(chain: impl Iterator<Item = Candidate<'a>>) -> Vec<Candidate<'a>> {
    let mut links: Vec<Candidate> = Vec::new();
    for link in chain {
        let goes_on = link.crossing.is_none() && link.ends[0].footing.is_none();
        let before = links.pop_if(|last| goes_on && last.crossing.is_none());
        links.push(before.map_or(link, |before| Candidate::walk([before.ends[0], link.ends[1]])));
    }
    links
}

async fn short_cuts<'a>(
    mut routes: Routes<'_>,
    mut candidates: Vec<Candidate<'a>>,
    body: &Body,
    meter: &Meter,
) -> Vec<(Vec<Candidate<'a>>, Gain)> {
    let cubes = |own: &Candidate| own.ends.map(|end| (end.at / (ALIKE * body.height)).floor().as_ivec3().to_array());
    candidates.order_by_key(cubes);
    candidates.dedup_by_key(|own| cubes(own));
    // Adding a link only lessens what the others save, so one that is still ahead when it is tried again is the best.
    let (mut queue, mut found) = (Queue::default(), Vec::new());
    let mut tried_after = vec![None; candidates.len()];
    (0..candidates.len() as u32).for_each(|index| queue.push(f64::NEG_INFINITY, index));
    let mut tries = 0;
    while let Some(index) = queue.pop().filter(|_| found.len() < MOST[2]) {
        let (candidate, tried) = (candidates[index as usize], &mut tried_after[index as usize]);
        let Some(ends) = candidate.footings() else { continue };
        if let Some((_, saving)) = tried.filter(|&(count, _)| count == found.len()) {
            routes.add(ends, candidate.cost);
            found.push((vec![candidate], Gain::Saves(saving / body.run_speed)));
            continue;
        }
        let saving = routes.cost(ends).map_or(0.0, |cost| cost - candidate.cost);
        if saving >= (LEAST_SAVING * body.run_speed).max(candidate.cost) {
            *tried = Some((found.len(), saving));
            queue.push(-saving, index);
        }
        tries += 1;
        meter.pause(tries, tries.max(candidates.len())).await;
    }
    found
}
