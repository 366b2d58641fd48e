//! The work before tick 0, in slices small enough that a caller can show progress and give up between them.

use super::history::History;
use super::pane::Pane;
use super::studies::Studies;
use super::verdicts::Verdicts;
use super::worlds::Worlds;
use super::{Simulation, State, View};
use crate::input::{Files, Refusal};
use crate::job::{Meter, Task};
use crate::scenario::Scenario;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The share of a pane's work that comes before finding its reach.
const BEFORE_SURVEY: f64 = 0.8;

/// A [`Simulation`] in the making. Dropping it cancels the work.
pub struct Preparation {
    task: Task<Result<Simulation, Refusal>>,
    /// Once nobody is waiting on its slices, whatever can be left until it is asked for is left.
    is_hurried: Arc<AtomicBool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Progress {
    /// From 0 to 1.
    pub share: f64,
    pub done: bool,
}

impl Progress {
    /// With no share, the work is done.
    pub(crate) fn of(share: Option<f64>) -> Self {
        Self { share: share.unwrap_or(1.0), done: share.is_none() }
    }
}

impl Preparation {
    /// Levels, navmeshes and links of an `earlier` simulation are reused where they still apply. The result is the same.
    pub fn new(scenario: &Scenario, files: &Files, earlier: Option<&Simulation>) -> Self {
        Self::after(scenario, files, earlier.map(|simulation| simulation.worlds.clone()).unwrap_or_default())
    }

    pub(super) fn after(scenario: &Scenario, files: &Files, earlier: Worlds) -> Self {
        let is_hurried = Arc::<AtomicBool>::default();
        let task = Task::new(|meter| prepare(scenario.clone(), files.clone(), earlier, is_hurried.clone(), meter));
        Self { task, is_hurried }
    }

    /// Does one slice of work, such as reading a level or baking a tile.
    pub fn advance(&mut self) -> Result<Progress, Refusal> {
        self.task.try_advance().map(Progress::of)
    }

    /// Does whatever is left.
    pub fn finish(self) -> Result<Simulation, Refusal> {
        self.is_hurried.store(true, Ordering::Relaxed);
        self.task.finish()
    }
}

async fn prepare(
    scenario: Scenario,
    files: Files,
    earlier: Worlds,
    is_hurried: Arc<AtomicBool>,
    meter: Meter,
) -> Result<Simulation, Refusal> {
    let (mut worlds, mut panes, mut now) = (Worlds::default(), Vec::new(), State { tick: 0, panes: Vec::new() });
    for done in 0..scenario.panes().len() {
        let settings = &worlds.furnish(&scenario, done, &files, &earlier)?;
        let meter = meter.piece(done, scenario.panes().len());
        let (pane, state) =
            Pane::prepare(settings, &mut worlds, &earlier, &files, &meter.between(0.0, BEFORE_SURVEY)).await?;
        if let Some(view) = View::of(&pane, &state, None).filter(|_| !is_hurried.load(Ordering::Relaxed)) {
            view.survey_in_slices(&meter.between(BEFORE_SURVEY, 1.0)).await;
        }
        panes.push(pane);
        now.panes.push(state);
    }
    let mut simulation = Simulation {
        scenario,
        files,
        watches: panes.iter().map(|_| Default::default()).collect(),
        panes,
        worlds,
        history: History::new(&now),
        now,
        verdicts: Verdicts::default(),
        studies: Studies::default(),
    };
    // For the commands of tick 0.
    simulation.seek(0);
    Ok(simulation)
}
