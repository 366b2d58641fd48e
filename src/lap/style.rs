//! How one pass goes about it. No one style suits every leg, and gains add up from pass to pass, so each is drawn afresh.

use crate::geometry::Random;

/// The share of the budget after which passes look for small gains rather than for other ways.
const POLISHING: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct Style {
    /// For which a racer keeps to one choice.
    pub ticks: usize,
    /// How far ahead it looks, in seconds at the best lap's pace.
    pub sight: f64,
    /// The metres of the way that a metre of height is worth, or the speed that would rise by it.
    pub energy: f64,
    /// The seconds for which it is expected to keep its speed.
    pub momentum: f64,
    /// The seconds that a landing is expected to cost, of those that `max_drop` calls for.
    pub stop: f64,
    /// How unlike the racers of the beam are kept, as a multiple of the usual.
    pub spread: f64,
}

impl Style {
    /// With a share of the budget `spent`.
    pub fn any(random: &mut Random, spent: f64) -> Self {
        let mut about = |usual: f64, factor: f64| usual * libm::pow(factor, 2.0 * random.unit() - 1.0);
        Self {
            ticks: about(9.0, 1.5).round() as usize,
            sight: about(2.0, 2.5),
            energy: about(0.8, 3.0),
            momentum: about(0.15, 4.0),
            stop: about(0.4, 2.0),
            spread: about(if spent < POLISHING { 0.9 } else { 0.45 }, 1.4),
        }
    }
}
