//! Notices a bot that has stopped getting nearer, whether it stands still or goes in circles.

use crate::motion::TICKS_PER_SECOND;

#[derive(Clone, Copy)]
pub struct Progress {
    /// The least way left since the last timeout, in metres.
    nearest: f64,
    pub idle_ticks: u32,
}

impl Progress {
    pub const FRESH: Self = Self { nearest: f64::INFINITY, idle_ticks: 0 };

    /// A gain of less than `least_gain` is none.
    pub fn note(&mut self, way_left: f64, least_gain: f64) {
        if way_left <= self.nearest - least_gain {
            *self = Self { nearest: way_left, idle_ticks: 0 };
        }
    }

    /// For a new target. The ticks go on counting until there is a way to it.
    pub fn forget_way(&mut self) {
        self.nearest = f64::INFINITY;
    }

    pub fn is_idle_for(&self, seconds: f64) -> bool {
        f64::from(self.idle_ticks) > seconds * f64::from(TICKS_PER_SECOND)
    }
}
