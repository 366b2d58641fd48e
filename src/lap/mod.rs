//! Improves a run of a course against the mover, with no navmesh and no links. Each pass is a beam search over short
//! spells of input, guided by the best lap so far, and in a style of its own.

mod beam;
mod choices;
mod circuit;
mod guide;
mod hands;
mod promise;
mod style;
mod variety;

pub use circuit::{Circuit, Lap};

use crate::geometry::{Purpose, Random};
use crate::job::Meter;
use beam::Pass;
use guide::Guide;
use std::sync::Arc;
use style::Style;
use variety::Variety;

/// The beam begins narrow, so that a quicker lap comes soon, and widens by this factor with each pass.
const FIRST_WIDTH: f64 = 16.0;
const WIDENING: f64 = 1.4;
const NARROWEST: f64 = 4.0;
/// The widest passes each take this share of the budget, reckoned for a lap of no fewer than so many ticks.
const WIDEST_SHARE: f64 = 1.0 / 14.0;
const SHORT_LAP: usize = 600;
/// It ends early after so many of the widest passes in a row have gained nothing.
const PATIENCE: u32 = 8;

/// Makes about `budget` steps of the mover. After each pass, it tells of the best lap and of the steps so far.
pub async fn improve(
    circuit: &Circuit,
    mut best: Arc<Lap>,
    (seed, budget): (u32, u64),
    meter: &Meter,
    mut tell: impl FnMut(&Arc<Lap>, u64),
) {
    let (mut random, mut steps, mut wanted, mut idle) = (Random::new(seed, Purpose::Lap), 0, FIRST_WIDTH, 0);
    while best.ticks() > 0 && idle < PATIENCE {
        let (spent, each) = (steps as f64 / budget as f64, beam::steps_of_one(best.ticks()));
        let widest = (WIDEST_SHARE * budget as f64 / beam::steps_of_one(best.ticks().max(SHORT_LAP))).max(FIRST_WIDTH);
        let width = wanted.min(widest).min(budget.saturating_sub(steps) as f64 / each);
        if width < NARROWEST {
            return;
        }
        let meter = meter.between(spent, spent + width * each / budget as f64);
        let style = Style::any(&mut random, spent);
        let guide = Guide::new(circuit, &best, style.sight);
        let mut pass = Pass::new(&guide, style, &mut random);
        let found = pass.run(Variety::new(circuit.terrain.body, width as usize, style.spread), &meter).await;
        (steps, wanted) = (steps + pass.steps, wanted * WIDENING);
        let has_gained = found.as_ref().is_some_and(|lap| lap.ticks() < best.ticks());
        idle = if has_gained || width < widest { 0 } else { idle + 1 };
        best = found.map_or(best, Arc::new);
        tell(&best, steps);
    }
}
