//! The stepping simulation: step, seek, report and draw.

mod export;
mod fights;
mod history;
mod inspect;
mod pane;
mod preparation;
mod probe;
mod recorder;
mod report;
mod routes;
mod snapshots;
mod state;
mod studies;
mod sweep;
mod task;
mod timing;
mod verdicts;
mod views;
mod worlds;

pub use export::{LinkExport, NavMeshExport};
pub use fights::{FightPlan, FightSample, FightSweep};
pub use inspect::{LinkDetails, Profile};
pub use preparation::{Preparation, Progress};
pub use probe::{Probe, ProbeRoute};
pub use report::{AgentReport, GraphReport, LinksReport, NavMeshReport, PaneReport, ReachReport, Report};
pub use routes::{FoundRoute, TakenLink};
pub use sweep::{PatrolSweep, Sample, SweepPlan};
pub use task::AgentState;

use crate::behaviour::{Decision, Mind};
use crate::crowd::{Stopwatch, TickTimes};
use crate::input::{Files, Refusal};
use crate::maps::{Frontier, PathStage};
use crate::scenario::Scenario;
use history::History;
use pane::Pane;
use state::State;
use studies::Studies;
use task::Task;
use verdicts::Verdicts;
use worlds::Worlds;

/// A scenario being run. The scenario and its files decide every tick, bit for bit, on every platform.
pub struct Simulation {
    panes: Vec<Pane>,
    worlds: Worlds,
    now: State,
    history: History,
    verdicts: Verdicts,
    studies: Studies,
    /// By pane.
    watches: Vec<Stopwatch>,
}

impl Simulation {
    /// Bakes and plans in one go. To show progress or to cancel, use a [`Preparation`].
    pub fn new(scenario: &Scenario, files: &Files) -> Result<Self, Refusal> {
        Preparation::new(scenario, files, None).finish()
    }

    pub fn tick(&self) -> u32 {
        self.now.tick
    }

    /// Whether every task has ended, or the scenario's `duration` is up.
    pub fn is_finished(&self) -> bool {
        self.now.is_finished()
    }

    /// Advances by this many ticks, or to the end if that comes first.
    pub fn step(&mut self, ticks: u32) {
        self.seek(self.now.tick.saturating_add(ticks));
    }

    /// Goes to a tick, backward or forward, or to the end if that comes first.
    pub fn seek(&mut self, tick: u32) {
        self.go_to(tick, tick);
    }

    /// Snapshots are kept most thickly just before `present`.
    fn go_to(&mut self, tick: u32, present: u32) {
        let snapshot = self.history.latest_by(tick);
        if tick < self.now.tick || snapshot.tick > self.now.tick {
            self.now = snapshot.clone();
        }
        while self.now.tick < tick && !self.now.is_finished() {
            self.now.step(&mut self.watches);
            self.history.record(&self.now, present.min(self.now.tick));
        }
    }

    /// Goes to the end, and explains every unreachable checkpoint.
    pub fn run_to_end(&mut self) {
        self.seek(u32::MAX);
        while !self.explain().done {}
    }

    /// Does one slice of the work of explaining the checkpoints that are unreachable, as far as the run has been
    /// simulated. Reports give each explanation once it is complete.
    pub fn explain(&mut self) -> Progress {
        let farthest = std::cmp::max_by_key(&self.now, self.history.frontier(), |state| state.tick);
        self.verdicts.advance(&self.panes, farthest)
    }

    /// Simulates this many more ticks of the future without leaving the present one. Returns the last tick, once known.
    pub fn look_ahead(&mut self, ticks: u32) -> Option<u32> {
        let present = self.now.clone();
        self.go_to(self.history.horizon().saturating_add(ticks), present.tick);
        let end = self.now.is_finished().then_some(self.now.tick);
        self.history.keep(std::mem::replace(&mut self.now, present));
        end
    }

    /// From now on, ticks are timed by this clock. The run is not affected.
    pub fn time_ticks_by(&mut self, clock: fn() -> f64) {
        self.watches.iter_mut().for_each(|watch| watch.clock = Some(clock));
    }

    /// The ticks that a pane has simulated since this was last asked, and where their time went.
    pub fn take_tick_times(&mut self, pane: usize) -> TickTimes {
        std::mem::take(&mut self.watches[pane].times)
    }

    /// The last tick that has been simulated.
    pub fn horizon(&self) -> u32 {
        self.history.horizon()
    }

    /// At least 1: a scenario with no `panes` is a single pane.
    pub fn pane_count(&self) -> usize {
        self.panes.len()
    }

    /// Each agent of a pane, as it is now. Its crowd's come last.
    ///
    /// # Panics
    /// Here and in every method that takes a pane: if there is no such pane.
    pub fn agents(&self, pane: usize) -> impl Iterator<Item = AgentState> + '_ {
        self.now.panes[pane].agents()
    }

    /// A fighter's decider and blackboard, as they are now.
    pub fn mind(&self, pane: usize, agent: usize) -> Option<Mind> {
        Some(self.now.panes[pane].tasks.get(agent)?.bot()?.mind())
    }

    /// What a pane's fighters decided from one tick to another, both included, as far as the run has been simulated.
    pub fn decisions(&self, pane: usize, from: u32, to: u32) -> impl Iterator<Item = &Decision> {
        self.history.decisions(pane, from, to)
    }

    /// A path's search as it stands: its open set, with the costs.
    pub fn frontier(&self, pane: usize, agent: usize) -> Option<Frontier> {
        Some(self.now.panes[pane].tasks.get(agent)?.path()?.frontier())
    }

    /// Does a part of a path's or a course's work again, for the caller to time. The run is not affected. A course's
    /// query is the planning of every leg that has been simulated.
    pub fn repeat(&self, pane: usize, agent: usize, stage: PathStage) {
        match self.farthest().panes[pane].tasks.get(agent) {
            Some(Task::Path(run)) => run.repeat(stage),
            Some(Task::Course(run)) => timing::repeat(run, stage),
            _ => {}
        }
    }

    fn farthest(&self) -> &State {
        std::cmp::max_by_key(&self.now, self.history.frontier(), |state| state.tick)
    }

    /// The run so far.
    pub fn report(&self) -> Report {
        self.report_on(&self.now)
    }

    /// The run as far as it has been looked ahead.
    pub fn outlook(&self) -> Report {
        self.report_on(self.farthest())
    }

    fn report_on(&self, state: &State) -> Report {
        let panes = self
            .panes
            .iter()
            .zip(&state.panes)
            .enumerate()
            .map(|(index, (pane, state))| pane.report(index, state, &self.verdicts));
        Report::new(panes.collect(), state.tick, state.is_finished(), state.hash())
    }

    pub fn state_hash(&self) -> String {
        self.now.hash()
    }
}
