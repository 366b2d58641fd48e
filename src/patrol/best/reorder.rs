//! Moves that change the order of the stops.

use super::neighbours::keep_nearest;
use super::search::Search;

/// How many ways on are tried at the first flips of a chain. After those, one is.
const BREADTHS: [usize; 2] = [5, 3];
const LONGEST_CHAIN: usize = 25;

/// A Lin-Kernighan chain. The loop is cut beside `anchor`, which leaves a path from `head`; each flip joins the head
/// to a stop on the path and turns round the part before that stop. The tour is not touched until the chain gains.
struct Chain {
    anchor: u32,
    head: u32,
    forward: bool,
    flips: Vec<Flip>,
    best_gain: f64,
    best_count: usize,
}

#[derive(Clone, Copy, Default)]
struct Flip {
    joined: u32,
    /// The new head.
    freed: u32,
    /// How far along the path `joined` is.
    reach: u32,
}

impl Search<'_> {
    /// Makes a move that gains, if it finds one.
    pub fn reorder_at(&mut self, stop: u32) -> bool {
        self.problem.spend(5);
        if self.problem.is_symmetric {
            [true, false].into_iter().any(|forward| self.flip_chain(stop, forward) || self.swap_parts(stop, forward))
        } else {
            self.swap_parts(stop, true)
                || self.chain_credit > 0 && (self.flip_chain(stop, true) || self.flip_chain(stop, false))
        }
    }

    /// Whether this is the edge that closes an open route's loop.
    fn is_fixed(&self, a: u32, b: u32) -> bool {
        a.min(b) == 0 && a.max(b) == self.problem.count
    }

    /// A chain cannot know which way an edge will be walked, so in an asymmetric table it only proposes.
    fn either_way(&self, a: u32, b: u32) -> f64 {
        let cost = self.problem.cost(a, b);
        if self.problem.is_symmetric { cost } else { cost.min(self.problem.cost(b, a)) }
    }

    fn flip_chain(&mut self, head: u32, forward: bool) -> bool {
        let anchor = self.tour.beside(head, !forward);
        let mut chain = Chain { anchor, head, forward, flips: Vec::new(), best_gain: self.least_gain, best_count: 0 };
        !self.is_fixed(anchor, head)
            && self.extend(&mut chain, head, self.either_way(anchor, head))
            && self.commit(chain)
    }

    /// `gain` is what the chain has cut, less what it has joined.
    fn extend(&mut self, chain: &mut Chain, head: u32, gain: f64) -> bool {
        let mut choices = [(f64::INFINITY, Flip::default()); BREADTHS[0]];
        let choices = &mut choices[..*BREADTHS.get(chain.flips.len()).unwrap_or(&1)];
        for &(cost, joined) in self.neighbours(head).iter().take_while(|near| near.0 < gain - chain.best_gain) {
            if let Some(flip) = self.flip_to(chain, joined).filter(|flip| flip.freed != head) {
                keep_nearest(choices, (cost - self.either_way(joined, flip.freed), flip));
            }
        }
        for &(loss, flip) in choices.iter().take_while(|choice| choice.0.is_finite()) {
            chain.flips.push(flip);
            let closed_gain = gain - loss - self.either_way(flip.freed, chain.anchor);
            if closed_gain > chain.best_gain {
                (chain.best_gain, chain.best_count) = (closed_gain, chain.flips.len());
            }
            if chain.flips.len() < LONGEST_CHAIN && self.extend(chain, flip.freed, gain - loss) || chain.best_count > 0
            {
                return true;
            }
            chain.flips.pop();
        }
        false
    }

    fn flip_to(&self, chain: &Chain, joined: u32) -> Option<Flip> {
        self.problem.spend(2 + chain.flips.len() as u64 / 3);
        if joined == chain.anchor || !self.tour.has(joined) {
            return None;
        }
        let (mut reach, mut forward) = (self.tour.along(chain.head, joined, chain.forward), chain.forward);
        for flip in &chain.flips {
            if reach < flip.reach {
                (reach, forward) = (flip.reach - 1 - reach, !forward);
            }
        }
        let freed = self.tour.beside(joined, !forward);
        // Where the tour's edge is already cut, the path has one that the chain joined, and that must stay.
        let is_cut = |flip: &Flip| [(joined, freed), (freed, joined)].contains(&(flip.joined, flip.freed));
        let is_taken = freed == chain.anchor || self.is_fixed(joined, freed) || chain.flips.iter().any(is_cut);
        (!is_taken).then_some(Flip { joined, freed, reach })
    }

    fn commit(&mut self, chain: Chain) -> bool {
        let (flips, mark) = (&chain.flips[..chain.best_count], self.journal.len());
        flips
            .iter()
            .for_each(|flip| self.reverse(self.tour.beside(chain.anchor, chain.forward), flip.freed, chain.forward));
        if self.tour.next(0) == self.problem.count {
            self.turn_round();
        }
        if self.problem.is_symmetric {
            self.length -= chain.best_gain;
        } else if !self.proves_shorter() {
            while self.journal.len() > mark && self.undo() {}
            return false;
        }
        self.wake(&[chain.anchor]);
        flips.iter().for_each(|flip| self.wake(&[flip.joined, flip.freed]));
        true
    }

    fn turn_round(&mut self) {
        self.reverse(0, self.tour.previous(0), true);
    }

    /// Measures a changed route in an asymmetric table. A closed one may be walked either way.
    fn proves_shorter(&mut self) -> bool {
        let mut length = self.measure(true);
        let backward = if self.problem.closed { self.measure(false) } else { f64::INFINITY };
        if backward < length {
            self.turn_round();
            length = backward;
        }
        let is_shorter = length < self.length - self.least_gain;
        (self.length, self.chain_credit) = if is_shorter {
            (length, self.chain_credit + 4)
        } else {
            (self.length, self.chain_credit.saturating_sub(4))
        };
        is_shorter
    }

    /// Lets the two parts after a stop change places, with neither turned round. Or-opt is the case of a short part.
    fn swap_parts(&mut self, stop: u32, forward: bool) -> bool {
        let first = self.tour.beside(stop, forward);
        let cut = if self.is_fixed(stop, first) { 0.0 } else { self.problem.cost(stop, first) };
        for &(cost, second) in self.neighbours(stop).iter().take_while(|near| near.0 < cut) {
            let Some((middle, gain)) = self.cut_before(second, forward, cut - cost) else { continue };
            let reach = self.tour.along(first, second, forward);
            for &(cost, rest) in self.neighbours(middle).iter().take_while(|near| near.0 < gain) {
                if let Some((last, gain)) = self.cut_before(rest, forward, gain - cost)
                    && (1..self.tour.along(first, rest, forward)).contains(&reach)
                    && gain - self.problem.cost(last, first) > self.least_gain
                {
                    self.reorder_parts(&[stop, middle, last], forward);
                    return true;
                }
            }
        }
        false
    }

    /// The stop before a node, and `gain` with the edge between them added.
    fn cut_before(&self, node: u32, forward: bool, gain: f64) -> Option<(u32, f64)> {
        self.problem.spend(2);
        let before = self.tour.has(node).then(|| self.tour.beside(node, !forward))?;
        (!self.is_fixed(before, node)).then(|| (before, gain + self.problem.cost(before, node)))
    }

    /// Cuts the loop after each of these stops, and takes the parts between the cuts in the opposite order.
    pub fn reorder_parts(&mut self, cuts: &[u32], forward: bool) {
        let starts: Vec<_> = cuts.iter().map(|&cut| self.tour.beside(cut, forward)).collect();
        for (index, &cut) in cuts.iter().enumerate() {
            let joined = starts[(index + cuts.len() - 2) % cuts.len()];
            self.length += self.problem.cost(cut, joined) - self.problem.cost(cut, starts[index]);
            self.wake(&[cut, starts[index]]);
        }
        cuts[1..].iter().zip(&starts).for_each(|(&last, &first)| self.reverse(first, last, forward));
        self.reverse(cuts[1], starts[cuts.len() - 2], forward);
    }
}
