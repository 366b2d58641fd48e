//! The stepping simulation: step, seek, report and draw.

mod agents;
mod audits;
mod commands;
mod export;
mod fights;
mod history;
mod inside;
mod inspect;
pub mod laps;
mod machinery;
mod obey;
mod pane;
mod preparation;
mod probe;
mod recent;
mod recorder;
mod replay;
mod report;
mod reporting;
pub mod reviews;
mod ring;
mod routes;
mod saved;
mod snapshots;
mod state;
mod studies;
mod sweep;
mod timing;
mod verdicts;
mod view;
mod views;
mod world;
mod worlds;

pub use agents::AgentState;
pub use export::{Gate, LinkExport, NavMeshExport, Patch, PropPath, TickInput};
pub use fights::{FightPlan, FightSample, FightSweep};
pub use inside::{Findings, Place, PlaceKind};
pub use inspect::{LinkDetails, Profile};
pub use preparation::{Preparation, Progress};
pub use probe::{Probe, ProbeRoute};
pub use report::{
    AgentReport, GraphReport, LinksReport, NavMeshReport, PaneReport, ReachReport, Report, SpawnedReport,
};
pub(crate) use ring::Ring;
pub use routes::{FoundRoute, StraightWalk, TakenLink};
pub use state::Event;
pub(crate) use state::PaneState;
pub use sweep::{PatrolSweep, Sample, SweepPlan};
pub use view::View;

use crate::behaviour::{Bot, Decision, Mind};
use crate::input::{Files, Refusal};
use crate::maps::{Frontier, PathRun};
use crate::scenario::Scenario;
use crate::traffic::Stopwatch;
use history::History;
use obey::Supplies;
use pane::Pane;
use state::State;
use studies::Studies;
use verdicts::Verdicts;
use worlds::Worlds;

/// A scenario being run. The scenario and its files decide every tick, bit for bit, on every platform.
pub struct Simulation {
    scenario: Scenario,
    files: Files,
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

    /// Whether every task has ended and no agent has anywhere to go, or the scenario's `duration` is up.
    pub fn is_finished(&self) -> bool {
        self.has_finished(&self.now)
    }

    fn has_finished(&self, state: &State) -> bool {
        self.panes.iter().zip(&state.panes).all(|(pane, state)| pane.is_finished(state))
    }

    /// Advances by this many ticks, or to the end if that comes first.
    pub fn step(&mut self, ticks: u32) {
        self.seek(self.now.tick.saturating_add(ticks));
    }

    /// Goes to a tick, backward or forward, or to the end if that comes first. A level that has no task, or that has
    /// been given a command, is a game's: its time goes on when it is finished, unless the tick is `u32::MAX`.
    pub fn seek(&mut self, tick: u32) {
        self.go_to(tick, tick, tick < u32::MAX);
    }

    /// Snapshots are kept most thickly just before `present`.
    fn go_to(&mut self, tick: u32, present: u32, may_idle: bool) {
        let snapshot = self.history.latest_by(tick);
        if tick < self.now.tick || snapshot.tick > self.now.tick {
            self.now = snapshot.clone();
        }
        loop {
            self.now.catch_up(&self.panes, &mut Supplies { worlds: &mut self.worlds, files: &self.files });
            self.history.record(&self.now, present.min(self.now.tick));
            let is_driven = || self.panes.iter().zip(&self.now.panes).any(|(pane, state)| pane.is_driven(state));
            if self.now.tick >= tick || !(may_idle && is_driven()) && self.is_finished() {
                return;
            }
            self.now.step(&mut self.watches);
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
        self.verdicts.advance(&self.panes, self.history.farthest(&self.now))
    }

    /// Simulates this many more ticks of the future without leaving the present one. Returns the last tick, once known.
    pub fn look_ahead(&mut self, ticks: u32) -> Option<u32> {
        let present = self.now.clone();
        self.go_to(self.history.horizon().saturating_add(ticks), present.tick, false);
        let end = self.is_finished().then_some(self.now.tick);
        self.history.keep(std::mem::replace(&mut self.now, present));
        end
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
        self.now.panes[pane].states()
    }

    /// A fighter's decider and blackboard, as they are now.
    pub fn mind(&self, pane: usize, agent: usize) -> Option<Mind> {
        Some(self.now.panes[pane].with_tasks().get(agent)?.brain::<Bot>()?.mind())
    }

    /// What a pane's fighters decided from one tick to another, both included, as far as the run has been simulated.
    pub fn decisions(&self, pane: usize, from: u32, to: u32) -> impl Iterator<Item = &Decision> {
        self.history.decisions(pane, from, to)
    }

    /// A path's search as it stands: its open set, with the costs.
    pub fn frontier(&self, pane: usize, agent: usize) -> Option<Frontier> {
        Some(self.now.panes[pane].with_tasks().get(agent)?.brain::<PathRun>()?.frontier())
    }

    pub fn state_hash(&self) -> String {
        self.now.hash()
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        crate::search::free_tables();
    }
}
