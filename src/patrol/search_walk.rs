//! The game's search on a level, with its timers.

use super::Metric;
use super::game_search::{Outlook, Routine};
use super::patroller::Patroller;
use crate::agent::{EventKind, Walker};
use crate::motion::TICKS_PER_SECOND;
use crate::route::Toll;
use std::sync::Arc;

const CHECK_TICKS: u32 = TICKS_PER_SECOND / 2;
const GIVE_UP_TICKS: u32 = 16 * TICKS_PER_SECOND;
const REST_TICKS: u32 = TICKS_PER_SECOND;

#[derive(Clone, Default)]
pub struct Searcher {
    pub routine: Routine,
    /// The tick on which it set out for its target, and that of its next check.
    set_out: u32,
    due: u32,
    is_resting: bool,
}

impl Searcher {
    /// A check that falls in mid-jump waits for the landing.
    pub fn think(&mut self, run: &mut Patroller, walker: &mut Walker) {
        if !walker.is_footed() {
            return;
        }
        let target = run.laps.now.position(run.laps.now.last_stop());
        let (apart, radius) = (walker.motion.feet.distance(target), walker.body().radius);
        if apart <= radius {
            walker.halt();
        }
        if run.ticks < self.due {
            return;
        }
        if std::mem::take(&mut self.is_resting) {
            run.begin_lap();
        } else if run.stop == run.laps.now.last_stop() || apart <= radius || apart < run.laps.beat.settings.precision()
        {
            walker.news.extend((run.stop != run.laps.now.last_stop()).then_some(EventKind::Arrived));
            run.stop = run.laps.now.last_stop();
        } else if run.ticks >= self.set_out + GIVE_UP_TICKS {
            let was_way_home = run.laps.now.is_closed;
            Arc::make_mut(&mut run.laps.now).give_up();
            walker.news.push(EventKind::Lost);
            if was_way_home {
                return self.end_lap(run, walker);
            }
        } else {
            self.due += ((run.ticks - self.due) / CHECK_TICKS + 1) * CHECK_TICKS;
            return;
        }
        self.set_out(run, walker);
    }

    fn set_out(&mut self, run: &mut Patroller, walker: &mut Walker) {
        let (beat, outlook) = (run.laps.beat.clone(), outlook(run, walker));
        let order = Arc::make_mut(&mut run.laps.now);
        let has_target = self.routine.set_out(&beat, order, &outlook, &mut run.laps.random);
        if !has_target && beat.settings.is_circuit() {
            order.go_home(beat.home());
        }
        if !has_target && order.last_stop() == run.stop {
            return self.end_lap(run, walker);
        }
        (self.set_out, self.due) = (run.ticks, run.ticks + CHECK_TICKS);
        if let Some(spot) = run.site.spots[order.current() as usize] {
            walker.head_for(spot);
        }
    }

    fn end_lap(&mut self, run: &mut Patroller, walker: &mut Walker) {
        walker.halt();
        run.is_over = !run.laps.beat.settings.loops;
        (self.is_resting, self.due) = (true, run.ticks + REST_TICKS);
    }
}

fn outlook(run: &Patroller, walker: &Walker) -> Outlook {
    let (site, feet) = (&run.site, walker.motion.feet);
    let navigator = &walker.navigator;
    let toll = if run.laps.beat.settings.metric == Some(Metric::Time) { Toll::Seconds } else { Toll::Metres };
    let enemy = navigator.spot_at(feet);
    let waiting = site
        .spots
        .iter()
        .zip(0..)
        .map(|(spot, node)| navigator.find_again(spot.filter(|_| run.laps.now.is_waiting(node))?));
    let waiting: Vec<_> = waiting.collect();
    let mut distances = enemy.map_or(vec![f64::INFINITY; waiting.len()], |at| navigator.costs_from(at, &waiting, toll));
    let Some(origin) = site.far_origin.and_then(|origin| navigator.find_again(origin)) else {
        return Outlook { from: feet, distances };
    };
    for (distance, from_origin) in distances.iter_mut().zip(navigator.costs_from(origin, &waiting, toll)) {
        *distance = if distance.is_finite() { from_origin } else { f64::INFINITY };
    }
    Outlook { from: origin.at, distances }
}
