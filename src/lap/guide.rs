//! The best lap so far, as a way to follow: a racer makes straight for the farthest point of it that it sees.

use super::circuit::{Circuit, Lap, Racer};
use crate::geometry::DVec3;
use crate::motion::TICK;
use crate::moves::Move;
use std::ops::RangeInclusive;

/// Between two marks, in the body's radii.
const SPACING: f64 = 1.25;
/// A mark within so many spacings is passed without a look.
const AT_HAND: f64 = 4.0;
/// What a metre up or down counts for beside one across, since a jump takes no time from a run.
const RISE: f64 = 0.4;

pub struct Guide<'a> {
    pub circuit: &'a Circuit,
    pub lap: &'a Lap,
    pub marks: Vec<Mark>,
    /// Into those, by leg.
    pub legs: Vec<RangeInclusive<usize>>,
    /// The lap's mean speed, or a run's if that is more.
    pub pace: f64,
    /// In metres.
    spacing: f64,
    sight: f64,
}

/// A point of the lap.
pub struct Mark {
    pub feet: DVec3,
    pub tick: usize,
    to_go: f64,
    /// The switches that the lap throws here. No racer looks past it until it has thrown them too.
    throws: u32,
}

fn span(way: DVec3) -> f64 {
    way.with_y(way.y * RISE).length()
}

impl<'a> Guide<'a> {
    /// `sight` is in seconds.
    pub fn new(circuit: &'a Circuit, lap: &'a Lap, sight: f64) -> Self {
        let (spacing, mut marks) = (SPACING * circuit.terrain.body.radius, Vec::<Mark>::new());
        let is_warp = |tick: usize| lap.states.get(tick).is_some_and(|state| state.motion.acted == Move::Teleport);
        for (tick, state) in lap.states.iter().enumerate() {
            let (feet, before) = (state.motion.feet, &lap.states[tick.saturating_sub(1)]);
            let throws = circuit.thrown(state) & !circuit.thrown(before);
            let is_event = throws != 0 || state.reached > before.reached || is_warp(tick) || is_warp(tick + 1);
            if is_event || marks.last().is_none_or(|last| last.feet.distance(feet) >= spacing) {
                marks.push(Mark { feet, tick, to_go: 0.0, throws });
            }
        }
        for next in (1..marks.len()).rev() {
            let Mark { feet, tick, to_go, .. } = marks[next];
            marks[next - 1].to_go = to_go + if is_warp(tick) { spacing } else { span(feet - marks[next - 1].feet) };
        }
        let mark_at = |reached: usize| marks.partition_point(|mark| mark.tick < lap.split(reached));
        let legs = (0..circuit.checkpoints.len()).map(|leg| mark_at(leg)..=mark_at(leg + 1)).collect();
        let pace = (marks[0].to_go / (lap.ticks() as f64 * TICK)).max(circuit.terrain.body.run_speed);
        Self { circuit, lap, marks, legs, pace, spacing, sight: sight * pace }
    }

    /// In seconds, by way of a mark.
    pub fn to_go(&self, feet: DVec3, mark: usize) -> f64 {
        (span(self.marks[mark].feet - feet) + self.marks[mark].to_go) / self.pace
    }

    /// The mark that the lap itself is coming to on a tick.
    pub fn mark_after(&self, tick: usize) -> usize {
        self.marks.partition_point(|mark| mark.tick <= tick).min(self.marks.len() - 1)
    }

    /// For a racer that has come out of a teleporter.
    pub fn nearest(&self, racer: &Racer) -> usize {
        let distance = |mark: &usize| self.marks[*mark].feet.distance_squared(racer.motion.feet);
        self.legs[racer.reached].clone().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    /// Moves a racer's mark into its leg, and past those that are at hand.
    pub fn keep_up(&self, racer: &Racer, mark: usize) -> usize {
        self.farthest(racer, mark, AT_HAND * self.spacing)
    }

    fn farthest(&self, racer: &Racer, mark: usize, within: f64) -> usize {
        let (leg, feet) = (&self.legs[racer.reached], racer.motion.feet);
        let may_pass = |throws: u32| throws == 0 || throws & !self.circuit.thrown(racer) == 0;
        let mut mark = mark.clamp(*leg.start(), *leg.end());
        while mark < *leg.end() && span(self.marks[mark + 1].feet - feet) <= within && may_pass(self.marks[mark].throws)
        {
            mark += 1;
        }
        mark
    }

    /// The mark to make for, if it sees any. A ray costs about as much as a step, and is counted as one.
    pub fn look(&self, racer: &Racer, mark: usize, steps: &mut u64) -> Option<usize> {
        let (terrain, first) = (&self.circuit.terrain, *self.legs[racer.reached].start());
        let eye = DVec3::Y * (terrain.body.least_height() - terrain.body.radius);
        let far = self.farthest(racer, mark, self.sight);
        let ahead = [16, 6, 2, 0].into_iter().map(|more| mark + more).filter(|&ahead| ahead < far);
        let behind = [2, 5, 10, 20, 40].into_iter().filter_map(|less| mark.checked_sub(less));
        [far].into_iter().chain(ahead).chain(behind.filter(|&behind| behind >= first)).find(|&mark| {
            *steps += 1;
            terrain.level.is_clear(racer.motion.feet + eye, self.marks[mark].feet + eye)
        })
    }
}
