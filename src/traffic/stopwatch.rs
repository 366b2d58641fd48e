//! Where a tick's time goes. The clock is the caller's, and nothing in a run depends on it.

use schemars::JsonSchema;
use serde::Serialize;

/// Sums over some ticks, in the clock's unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TickTimes {
    pub ticks: u32,
    /// Every agent that is not in traffic, and the fighting.
    pub others: f64,
    pub steering: f64,
    pub planning: f64,
    pub queueing: f64,
    pub traces: f64,
    pub avoidance: f64,
    pub moving: f64,
}

#[derive(Default)]
pub struct Stopwatch {
    pub clock: Option<fn() -> f64>,
    pub times: TickTimes,
    last: f64,
}

impl Stopwatch {
    pub fn begin_tick(&mut self) {
        self.times.ticks += 1;
        self.last = self.clock.map_or(0.0, |clock| clock());
    }

    /// Puts the time since the last lap down to a stage.
    pub fn lap(&mut self, stage: impl FnOnce(&mut TickTimes) -> &mut f64) {
        if let Some(now) = self.clock.map(|clock| clock()) {
            *stage(&mut self.times) += now - std::mem::replace(&mut self.last, now);
        }
    }
}
