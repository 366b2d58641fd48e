//! States to rewind to. They lie a second apart just before the present tick, and thin out away from it.

use super::State;
use crate::motion::TICKS_PER_SECOND;

/// The most that all the snapshots take, by their own estimate, and the most that there are.
const MOST_BYTES: usize = 88 << 20;
const MOST: usize = 400;
/// So far back from the present, none is dropped.
const RECENT: u32 = 11 * TICKS_PER_SECOND;

/// In order of tick, starting with tick 0. Each has its size.
pub struct Snapshots(Vec<(State, usize)>);

impl Snapshots {
    pub fn new(start: &State) -> Self {
        Self(vec![(start.clone(), start.bytes())])
    }

    fn count_by(&self, tick: u32) -> usize {
        self.0.partition_point(|(snapshot, _)| snapshot.tick <= tick)
    }

    pub fn latest_by(&self, tick: u32) -> &State {
        &self.0[self.count_by(tick) - 1].0
    }

    pub fn forget_after(&mut self, tick: u32) {
        self.0.truncate(self.count_by(tick));
    }

    /// A replay fills in those that were dropped.
    pub fn offer(&mut self, state: &State, present: u32) {
        if !state.tick.is_multiple_of(TICKS_PER_SECOND) || self.latest_by(state.tick).tick == state.tick {
            return;
        }
        self.0.insert(self.count_by(state.tick), (state.clone(), state.bytes()));
        while self.0.len() > MOST || self.0.iter().map(|(_, bytes)| bytes).sum::<usize>() > MOST_BYTES {
            let Some(index) = self.least_needed(present) else { break };
            self.0.remove(index);
        }
    }

    /// The one whose loss leaves the smallest gap for its distance from the present.
    fn least_needed(&self, present: u32) -> Option<usize> {
        let tick = |index: usize| self.0[index].0.tick;
        let need =
            |index: usize| f64::from(tick(index + 1) - tick(index - 1)) / f64::from(tick(index).abs_diff(present));
        let spare =
            (1..self.0.len() - 1).filter(|&index| !(present.saturating_sub(RECENT)..=present).contains(&tick(index)));
        spare.min_by(|&a, &b| need(a).total_cmp(&need(b)))
    }
}
