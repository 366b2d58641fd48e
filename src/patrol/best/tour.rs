//! A loop of stops in which a reversal, an insertion or a removal takes about the square root of its length in work.

const NONE: u32 = u32::MAX;

/// The loop is a ring of runs, each a range of `slots` that is read one way or the other. Changes cut runs and
/// rearrange the ring; when there are too many runs, all is laid out afresh.
#[derive(Default)]
pub struct Tour {
    slots: Vec<u32>,
    runs: Vec<Run>,
    ring: Vec<u32>,
    /// By node.
    places: Vec<Place>,
    most_runs: usize,
    pub len: usize,
    /// Entries written since this was last reset.
    pub work: u64,
}

#[derive(Clone, Copy)]
struct Run {
    /// Its lowest and its highest slot.
    ends: [u32; 2],
    is_reversed: bool,
    /// Where it is in the ring.
    rank: u32,
}

#[derive(Clone, Copy)]
struct Place {
    run: u32,
    slot: u32,
}

impl Tour {
    /// Nodes are below `count`.
    pub fn new(stops: Vec<u32>, count: usize) -> Self {
        let mut tour = Self { places: vec![Place { run: NONE, slot: 0 }; count], len: stops.len(), ..Self::default() };
        tour.lay_out(stops);
        tour
    }

    fn lay_out(&mut self, stops: Vec<u32>) {
        let size = 2 * stops.len().isqrt();
        (self.slots, self.most_runs) = (stops, 2 * size + 16);
        self.runs.clear();
        self.ring.clear();
        for low in (0..self.len).step_by(size) {
            self.add_run([low as u32, (low + size).min(self.len) as u32 - 1], false, self.ring.len());
        }
    }

    fn tidy(&mut self) {
        if self.runs.len() > self.most_runs {
            self.work += 3 * self.len as u64;
            self.lay_out(self.stops().collect());
        }
    }

    fn add_run(&mut self, ends: [u32; 2], is_reversed: bool, rank: usize) {
        let run = self.runs.len() as u32;
        (ends[0]..=ends[1]).for_each(|slot| self.places[self.slots[slot as usize] as usize] = Place { run, slot });
        self.work += u64::from(ends[1] - ends[0]);
        self.runs.push(Run { ends, is_reversed, rank: 0 });
        self.ring.insert(rank, run);
        self.renumber(rank);
    }

    fn renumber(&mut self, from: usize) {
        (from..self.ring.len()).for_each(|rank| self.runs[self.ring[rank] as usize].rank = rank as u32);
        self.work += (self.ring.len() - from) as u64;
    }

    fn locate(&self, stop: u32) -> (Run, u32) {
        let place = self.places[stop as usize];
        (self.runs[place.run as usize], place.slot)
    }

    pub fn has(&self, node: u32) -> bool {
        self.places[node as usize].run != NONE
    }

    /// From node 0.
    pub fn stops(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(0), |&stop| Some(self.next(stop))).take(self.len)
    }

    pub fn next(&self, stop: u32) -> u32 {
        self.beside(stop, true)
    }

    pub fn previous(&self, stop: u32) -> u32 {
        self.beside(stop, false)
    }

    pub fn beside(&self, stop: u32, forward: bool) -> u32 {
        let (run, slot) = self.locate(stop);
        let upward = forward != run.is_reversed;
        if slot != run.ends[usize::from(upward)] {
            return self.slots[if upward { slot + 1 } else { slot - 1 } as usize];
        }
        let rank = run.rank as usize + if forward { 1 } else { self.ring.len() - 1 };
        let run = self.runs[self.ring[self.wrapped(rank)] as usize];
        self.slots[run.ends[usize::from(forward == run.is_reversed)] as usize]
    }

    fn wrapped(&self, rank: usize) -> usize {
        if rank < self.ring.len() { rank } else { rank - self.ring.len() }
    }

    fn key(&self, stop: u32) -> u32 {
        let (run, slot) = self.locate(stop);
        run.rank << 16 | slot.abs_diff(run.ends[usize::from(run.is_reversed)])
    }

    /// A number that grows along the loop from 0 at `from`, though not one by one.
    pub fn along(&self, from: u32, to: u32, forward: bool) -> u32 {
        let ahead = self.key(to).wrapping_sub(self.key(from));
        if forward { ahead } else { ahead.wrapping_neg() }
    }

    /// Makes a stop the last of its run.
    fn cut_after(&mut self, stop: u32) {
        let (Run { ends: [low, high], is_reversed, rank }, slot) = self.locate(stop);
        if slot != if is_reversed { low } else { high } {
            let upper = slot + u32::from(!is_reversed);
            let parts = [[low, upper - 1], [upper, high]];
            let moves_upper = high - upper < upper - low;
            self.runs[self.ring[rank as usize] as usize].ends = parts[usize::from(!moves_upper)];
            let rank = rank as usize + usize::from(moves_upper != is_reversed);
            self.add_run(parts[usize::from(moves_upper)], is_reversed, rank);
        }
    }

    /// Turns round the stops from `first` forward to `last`.
    pub fn reverse(&mut self, first: u32, last: u32) {
        let [start, end] = [first, last].map(|stop| self.places[stop as usize]);
        if start.run == end.run && self.key(first) <= self.key(last) {
            let (low, high) = (start.slot.min(end.slot), start.slot.max(end.slot));
            self.slots[low as usize..=high as usize].reverse();
            (low..=high).for_each(|slot| self.places[self.slots[slot as usize] as usize].slot = slot);
            self.work += u64::from(high - low);
            return;
        }
        self.cut_after(self.previous(first));
        self.cut_after(last);
        let [low, high] = [first, last].map(|stop| self.locate(stop).0.rank as usize);
        let count = self.wrapped(high + self.ring.len() - low) + 1;
        self.ring.rotate_left(low);
        self.ring[..count].reverse();
        self.ring[..count].iter().for_each(|&run| self.runs[run as usize].is_reversed ^= true);
        self.work += count as u64;
        self.renumber(0);
        self.tidy();
    }

    pub fn insert(&mut self, node: u32, after: u32) {
        self.cut_after(after);
        self.slots.push(node);
        self.add_run([self.slots.len() as u32 - 1; 2], false, self.locate(after).0.rank as usize + 1);
        self.len += 1;
        self.tidy();
    }

    pub fn remove(&mut self, stop: u32) {
        self.cut_after(self.previous(stop));
        self.cut_after(stop);
        let rank = self.locate(stop).0.rank as usize;
        self.ring.remove(rank);
        self.renumber(rank);
        self.places[stop as usize].run = NONE;
        self.len -= 1;
        self.tidy();
    }
}
