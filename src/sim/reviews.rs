//! A review of an engine's navmesh against a pane's level and body. None of it affects the run.

use super::inside::Floors;
use super::worlds::{Need, Worlds};
use super::{Progress, Simulation};
use crate::geometry::{DVec3, Drawing};
use crate::input::Refusal;
use crate::job::Task;
use crate::links::Method;
use crate::review::{ForeignNavMesh, Placement, ReviewReport, review};
use crate::route::Navigator;
use std::sync::Arc;

type Outcome = Result<(ReviewReport, Drawing), Refusal>;

/// A review that is under way. It needs its simulation no longer, and is cancelled by being dropped.
pub struct Review(Task<Outcome>);

impl Review {
    /// Does one slice of work.
    pub fn advance(&mut self) -> Progress {
        Progress::of(self.0.advance())
    }

    /// Does whatever is left.
    pub fn finish(self) -> Outcome {
        self.0.finish()
    }
}

impl Simulation {
    /// For agent 0's body, as a bot with every move that it has, from the pane's spawns or else from its start.
    pub fn review(&self, pane: usize, foreign: ForeignNavMesh, placement: Placement) -> Result<Review, Refusal> {
        let (settings, state) = (self.panes[pane].settings.clone(), &self.now.panes[pane]);
        let first = state.world.navigators.first().cloned();
        let first = first.ok_or_else(|| Refusal::new("The scenario has no level to hold a navmesh against."))?;
        let asked = settings.reach.and_then(|reach| reach.start).map(DVec3::from);
        let mut starts: Vec<_> = settings.spawns().iter().map(|&at| DVec3::from(at)).collect();
        if starts.is_empty() {
            starts.extend(asked.or_else(|| Some(state.agent(0)?.walker.start)));
        }
        let (files, earlier) = (self.files.clone(), self.worlds.clone());
        let task = Task::new(|meter| async move {
            let (need, baking) = (Need::new(first.terrain.body, Method::Generated, &settings), meter.between(0.0, 0.3));
            let supply =
                Worlds::default().supply(&first.terrain.level.settings, need, &files, &earlier, &baking).await?;
            let navigator = match Arc::ptr_eq(&supply.links, &first.links) {
                true => Navigator::clone(&first),
                false => settings.navigator(supply).charted(&meter.between(0.3, 0.35)).await,
            };
            let Navigator { terrain, links, .. } = &navigator;
            if starts.is_empty() {
                starts.extend(Floors::new(terrain).likely_start(terrain, links));
            }
            for start in &mut starts {
                *start = terrain
                    .mover()
                    .put_at(*start)
                    .map(|at| at.feet)
                    .or_else(|| terrain.free_spot(*start))
                    .unwrap_or(*start);
            }
            review(navigator, &starts, (foreign, placement), &meter.between(0.35, 1.0)).await
        });
        Ok(Review(task))
    }
}
