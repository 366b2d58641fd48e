//! The search for a course's record lap, from its planned run. It needs no simulation, and affects none.

use super::{Preparation, Progress, Simulation};
use crate::agent::{Keys, Recording};
use crate::course::{Checkpoint, LegStatus, Runner};
use crate::geometry::Drawing;
use crate::input::{Field, Files, Refusal, limits, parse_json};
use crate::job::{Meter, Task};
use crate::lap::{Circuit, Lap, improve};
use crate::motion::TICKS_PER_SECOND;
use crate::scenario::Scenario;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, MutexGuard};

/// Steps of the mover at an effort of 1. A level with a mesh or props gets half, since a step there takes twice as long.
const STEPS: f64 = 80e6;
/// The share of the work that goes on the planned run.
const PLANNING: f64 = 0.02;

/// Whose lap to improve, and how hard to try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
#[non_exhaustive]
pub struct LapPlan {
    /// Its first course is taken, with that runner's body and method. By default, `view.focus`, or else 0.
    pub pane: Option<usize>,
    /// By default, the scenario's.
    pub seed: Option<u32>,
    /// The work, as a multiple of the usual. By default, 1.
    pub effort: Option<f64>,
}

/// The best lap so far. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LapReport {
    /// The pane whose runner it is, and the one that the lap is written to.
    pub pane: usize,
    pub lap_pane: usize,
    pub planned_time: f64,
    pub time: f64,
    /// The time of each leg.
    pub planned_legs: Vec<f64>,
    pub legs: Vec<f64>,
    /// Of the mover: so far, and about the most that it will make.
    pub steps: f64,
    pub budget: f64,
    /// The planned run, and each lap that was quicker than all before it.
    pub history: Vec<LapStep>,
    pub recording: Recording,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LapStep {
    /// Of the mover, by the time that it was found.
    pub steps: f64,
    pub time: f64,
}

struct Standing {
    planned: Arc<Lap>,
    best: Arc<Lap>,
    steps: u64,
    budget: u64,
    history: Vec<LapStep>,
}

/// A search that is under way. It may be left at any slice, with the best lap so far.
pub struct LapSearch {
    scenario: Scenario,
    panes: [usize; 2],
    task: Task<Result<(), Refusal>>,
    standing: Arc<Mutex<Option<Standing>>>,
}

fn seconds(ticks: usize) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

fn locked(standing: &Mutex<Option<Standing>>) -> MutexGuard<'_, Option<Standing>> {
    standing.lock().expect("nothing panics while it holds the laps")
}

impl LapPlan {
    pub fn from_json(text: &str) -> Result<Self, Refusal> {
        parse_json(text)
    }
}

impl LapSearch {
    pub fn new(scenario: &Scenario, files: &Files, plan: LapPlan) -> Result<Self, Refusal> {
        let (pane, effort, field) =
            (plan.pane.unwrap_or(scenario.pane_in_focus()), plan.effort.unwrap_or(1.0), Field::default());
        field.child("pane").within(pane as f64, 0.0..=(scenario.panes().len() - 1) as f64)?;
        field.child("effort").within(effort, 0.0..=limits::LAP_EFFORT)?;
        let (preparation, panes) =
            (Preparation::new(&scenario.solo(pane)?, files, None), [pane, scenario.pane_for_lap()?]);
        let seed = plan.seed.unwrap_or(scenario.panes()[pane].seed);
        let standing = Arc::<Mutex<Option<Standing>>>::default();
        let shared = standing.clone();
        let task = Task::new(|meter| async move {
            let (circuit, planned) = planned_run(preparation, &meter.between(0.0, PLANNING)).await?;
            let (planned, level) = (Arc::new(planned), &circuit.terrain.level);
            let is_plain = level.settings.mesh.is_none() && level.props.is_empty();
            let budget = (effort * if is_plain { STEPS } else { STEPS / 2.0 }) as u64;
            let history = vec![LapStep { steps: 0.0, time: seconds(planned.ticks()) }];
            *locked(&shared) =
                Some(Standing { planned: planned.clone(), best: planned.clone(), steps: 0, budget, history });
            let note =
                |lap: &Arc<Lap>, steps| locked(&shared).iter_mut().for_each(|standing| standing.note(lap, steps));
            improve(&circuit, planned, (seed, budget), &meter.between(PLANNING, 1.0), note).await;
            Ok(())
        });
        Ok(Self { scenario: scenario.clone(), panes, task, standing })
    }

    /// Does one slice of work. A course that its runner does not finish is refused.
    pub fn advance(&mut self) -> Result<Progress, Refusal> {
        self.task.try_advance().map(Progress::of)
    }

    /// This and the next two give None until the planned run has been made.
    pub fn report(&self) -> Option<LapReport> {
        let standing = locked(&self.standing);
        let Standing { planned, best, steps, budget, history } = standing.as_ref()?;
        let count = best.last().reached;
        let legs = |lap: &Lap| (0..count).map(|leg| seconds(lap.split(leg + 1) - lap.split(leg))).collect();
        Some(LapReport {
            pane: self.panes[0],
            lap_pane: self.panes[1],
            planned_time: seconds(planned.ticks()),
            time: seconds(best.ticks()),
            planned_legs: legs(planned),
            legs: legs(best),
            steps: *steps as f64,
            budget: *budget as f64,
            history: history.clone(),
            recording: best.recording(),
        })
    }

    /// The way that the planned run takes, under `lap.planned`, and the best lap's, under `lap.best`.
    pub fn draw(&self) -> Option<Drawing> {
        let (standing, mut drawing) = (locked(&self.standing), Drawing::default());
        standing.as_ref()?.planned.draw(drawing.layer("lap.planned"));
        standing.as_ref()?.best.draw(drawing.layer("lap.best"));
        Some(drawing)
    }

    /// The scenario with the best lap so far as a pane, in the place of any earlier one.
    pub fn scenario(&self) -> Result<Option<Scenario>, Refusal> {
        self.report().map(|report| self.scenario.with_lap(report.pane, &report.recording)).transpose()
    }
}

impl Standing {
    fn note(&mut self, lap: &Arc<Lap>, steps: u64) {
        if lap.ticks() < self.best.ticks() {
            self.history.push(LapStep { steps: steps as f64, time: seconds(lap.ticks()) });
        }
        (self.best, self.steps) = (lap.clone(), steps);
    }
}

async fn planned_run(mut preparation: Preparation, meter: &Meter) -> Result<(Circuit, Lap), Refusal> {
    while let Progress { share, done: false } = preparation.advance()? {
        meter.between(share, 1.0).pause(0, 1).await;
    }
    let mut simulation: Simulation = preparation.finish()?;
    let (first, mut keys) = (simulation.now.panes[0].agents[0].walker.clone(), Vec::new());
    while !simulation.is_finished() {
        simulation.step(1);
        keys.push(Keys::giving(simulation.now.panes[0].agents[0].walker.input));
        meter.pause(1, 1).await;
    }
    let runner = simulation.now.panes[0].agents[0].brain::<Runner>().expect("a solo scenario has its runner alone");
    let (checkpoints, field) = (runner.checkpoints(), Field::default().child("course.checkpoints"));
    if checkpoints.is_empty() {
        return Err(field.refuse("is empty: there is no lap to improve."));
    }
    let reached = runner.legs().take_while(|leg| leg.status == LegStatus::Reached).count();
    if reached < checkpoints.len() {
        let why = "is not reached by this runner, so there is no whole lap to improve. Open a way to it, or take another runner.";
        return Err(field.item(reached).refuse(why));
    }
    let spheres = checkpoints.iter().map(Checkpoint::sphere).collect();
    let circuit = Circuit::new(first.terrain().clone(), spheres, first.motion, first.works);
    let lap =
        circuit.lap(keys).ok_or_else(|| Refusal::new("The planned run cannot be made again from its inputs alone."))?;
    Ok((circuit, lap))
}
