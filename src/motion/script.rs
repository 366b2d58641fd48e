use super::Input;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Inputs by tick, as runs of equal ones.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Script {
    runs: SmallVec<[(Input, u32); 2]>,
    ticks: u32,
}

impl Script {
    #[inline(always)]
    pub fn push(&mut self, input: Input) {
        self.hold(input, 1);
    }

    #[inline(always)]
    pub fn hold(&mut self, input: Input, ticks: u32) {
        self.ticks += ticks;
        match self.runs.last_mut() {
            Some((last, held)) if *last == input => *held += ticks,
            _ if ticks > 0 => self.begin_run(input, ticks),
            _ => {}
        }
    }

    #[inline(never)]
    fn begin_run(&mut self, input: Input, ticks: u32) {
        self.runs.push((input, ticks));
    }

    pub fn append(&mut self, other: &Self) {
        other.runs.iter().for_each(|&(input, ticks)| self.hold(input, ticks));
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.runs[..])
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + '_ {
        self.runs.iter().flat_map(|&(input, ticks)| std::iter::repeat_n(input, ticks as usize))
    }

    /// The first tick whose input passes a test.
    pub fn first(&self, passes: impl Fn(Input) -> bool) -> Option<u32> {
        let runs = self.runs.iter().take_while(|run| !passes(run.0));
        Some(runs.map(|run| run.1).sum()).filter(|&tick| tick < self.ticks)
    }

    /// The input with which the body sets out.
    pub fn opening(&self) -> Input {
        self.runs.first().map_or(Input::default(), |run| run.0)
    }

    /// All that follows the opening.
    pub fn sequel(&self) -> impl Iterator<Item = Input> + '_ {
        self.inputs().skip(self.runs.first().map_or(0, |run| run.1 as usize))
    }
}
