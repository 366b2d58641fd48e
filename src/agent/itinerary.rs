//! A whole course as the voxel search plans it, leg by leg, before the run begins.

use super::{CourseSettings, LegStatus};
use crate::geometry::{DVec3, describe};
use crate::input::{Field, Problem, grouped, limits};
use crate::job::Meter;
use crate::motion::{Input, Motion, Mover, Trial, ticks_in};
use crate::voxels::{Errand, NoPlan, Voxels};

pub struct Itinerary {
    /// By tick, and the feet before each and after the last.
    pub inputs: Vec<Input>,
    pub feet: Vec<DVec3>,
    pub legs: Vec<PlannedLeg>,
    /// The moves that were tried.
    pub work: u32,
}

pub struct PlannedLeg {
    /// The tick on which it is over.
    pub end: usize,
    pub failure: Option<NoPlan>,
}

impl Itinerary {
    pub async fn plan(
        voxels: &Voxels,
        mover: Mover<'_>,
        start: Motion,
        course: &CourseSettings,
        meter: &Meter,
    ) -> Self {
        let (mut inputs, mut legs, mut work) = (Vec::new(), Vec::new(), 0);
        let (mut from, mut way_down) = (Trial::new(mover, start).keep(), Vec::new());
        for (index, checkpoint) in course.checkpoints.iter().enumerate() {
            let (sphere, then) = (checkpoint.sphere(), course.checkpoints.get(index + 1).map(|next| next.at.into()));
            let mut failure = None;
            let is_in_time = inputs.len() < ticks_in(limits::DURATION) as usize;
            if is_in_time && !sphere.is_touched(mover, &from.motion) {
                let errand = Errand { start: from.clone(), way_down: way_down.clone(), sphere, then };
                match voxels.plan(mover, &errand, &meter.piece(index, course.checkpoints.len())).await {
                    Ok(plan) => {
                        inputs.extend(plan.inputs);
                        (from, way_down, work) = (plan.end, plan.way_down, work + plan.work);
                    }
                    Err(none) => (failure, work) = (Some(none), work + none.work),
                }
            }
            legs.push(PlannedLeg { end: inputs.len(), failure });
        }
        let feet = mover.replay(start, inputs.iter().copied()).iter().map(|state| state.feet).collect();
        Self { inputs, feet, legs, work }
    }

    /// How a leg ends if there is no plan for it, once the runner has come to its start.
    pub fn failure(&self, leg: usize, tick: usize) -> Option<(LegStatus, DVec3)> {
        let failure = self.legs[leg].failure.filter(|_| tick >= self.legs[leg].end)?;
        Some((if failure.gave_up { LegStatus::Failed } else { LegStatus::Unreachable }, failure.closest))
    }

    /// The legs for which the budget ran out.
    pub fn problems<'a>(&'a self, course: &'a Field) -> impl Iterator<Item = Problem> + 'a {
        self.legs.iter().enumerate().filter_map(|(index, leg)| {
            let NoPlan { closest, work, .. } = leg.failure.filter(|failure| failure.gave_up)?;
            Some(course.child("checkpoints").item(index).problem(format!(
                "The voxel search gave up after {} moves, having got as near as {}. There may still be a way: raise \
                 voxels.budget, or use the method generated.",
                grouped(work),
                describe(closest)
            )))
        })
    }
}
