//! For a caller who has a clock: where a tick's time goes, and parts of the work to time. The run is not affected.

use super::Simulation;
use crate::course::Runner;
use crate::job::{Meter, at_once};
use crate::links::{Detail, Links};
use crate::maps::{PathRun, PathStage};
use crate::route::Navigator;
use crate::traffic::TickTimes;
use crate::volume::{Room, VolumeMesh};
use crate::voxels::Octree;
use std::hint::black_box;

impl Simulation {
    /// From now on, ticks are timed by this clock.
    pub fn time_ticks_by(&mut self, clock: fn() -> f64) {
        self.watches.iter_mut().for_each(|watch| watch.clock = Some(clock));
    }

    /// The ticks that a pane has simulated since this was last asked, and where their time went.
    pub fn take_tick_times(&mut self, pane: usize) -> TickTimes {
        std::mem::take(&mut self.watches[pane].times)
    }

    /// Does a part of a path's or a course's work again. A course's query is the planning of every leg that has been
    /// simulated.
    pub fn repeat(&self, pane: usize, agent: usize, stage: PathStage) {
        let Some(agent) = self.now.panes[pane].with_tasks().get(agent) else { return };
        agent.brain::<PathRun>().into_iter().for_each(|run| run.repeat(stage));
        agent.brain().into_iter().for_each(|runner| repeat(runner, &agent.walker.navigator, stage));
    }
}

fn repeat(
    Runner { course, .. }: &Runner,
    Navigator { terrain, links, voxels, volume, .. }: &Navigator,
    stage: PathStage,
) {
    let meter = Meter::unread();
    match (stage, voxels) {
        (PathStage::Floor, _) if voxels.is_some() || volume.is_some() => {}
        (PathStage::Build, _) if volume.is_some() => {
            drop(black_box(at_once(VolumeMesh::build(Room::air(&terrain.level, &terrain.body), None, &meter))))
        }
        (PathStage::Floor, _) => drop(black_box(at_once(terrain.mesh.bake_again(&terrain.level)))),
        (PathStage::Build, Some(voxels)) => {
            drop(black_box(at_once(Octree::build(&terrain.level, voxels.octree.lattice, &course.field, &meter))))
        }
        (PathStage::Build, None) => {
            drop(black_box(at_once(Links::find(terrain, links.method, links.margin, Detail::Full, None, &meter))))
        }
        (PathStage::Query, _) => course.departures.repeat(),
    }
}
