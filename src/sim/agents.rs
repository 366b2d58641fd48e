//! A pane's agents: how each is made from its task, and what is told of it.

use super::AgentReport;
use crate::agent::{Agent, Counted, Score};
use crate::behaviour::Bot;
use crate::course::Runner;
use crate::geometry::Vec3Swizzles;
use crate::input::{Files, Refusal};
use crate::job::Meter;
use crate::maps::{Charted, PathRun};
use crate::motion::{Body, Motion};
use crate::patrol::{Laps, Patroller, PlaneRun};
use crate::route::Navigator;
use crate::scenario::{PaneSettings, TaskSettings};
use crate::traffic::Manners;
use std::sync::Arc;

/// An agent at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentState {
    /// For one of the scenario's tasks, its place among them.
    pub id: u32,
    /// Of the feet. A node (x, y) on the open plane is at (x, 0, -y).
    pub position: [f64; 3],
    /// A unit vector (x, z) along which it is moving, or zero. For a fighter, the way that it faces.
    pub heading: [f64; 2],
    pub grounded: bool,
    /// As it stands or crouches. Both are 0 where there is no body: on the open plane, and for a path of radius 0.
    pub radius: f64,
    pub height: f64,
    /// Its height when it stands.
    pub stature: f64,
    /// The distance that it has come.
    pub length: f64,
    /// Its score: so many, out of a total, of whatever it `counts`.
    pub done: usize,
    pub total: usize,
    pub counts: Counted,
}

impl AgentState {
    fn new(id: u32, motion: &Motion, body: Option<&Body>, length: f64, Score { counts, done, total }: Score) -> Self {
        let (position, heading) = (motion.feet.into(), motion.velocity.xz().normalize_or_zero().into());
        let (radius, height) = body.map_or((0.0, 0.0), |body| (body.radius, body.capsule_in(motion).height));
        let stature = body.map_or(0.0, |body| body.height);
        Self { id, position, heading, grounded: motion.grounded, radius, height, stature, length, done, total, counts }
    }

    pub(super) fn of(agent: &Agent) -> Self {
        let (walker, is_point) =
            (&agent.walker, agent.brain::<PathRun>().is_some_and(|run| run.inquiry.settings.is_point()));
        let state =
            Self::new(agent.id, &walker.motion, (!is_point).then(|| walker.body()), walker.walked, agent.brain.score());
        Self { heading: agent.brain.facing().map_or(state.heading, Into::into), ..state }
    }

    pub(super) fn of_marker((id, run): (u32, &PlaneRun)) -> Self {
        let (feet, velocity) = run.marker();
        Self::new(id, &Motion { velocity, ..Motion::standing(feet) }, None, run.length(), run.laps.score(run.stop()))
    }
}

/// `navigators` supply the agent's needs, in their order.
pub async fn prepare(
    pane: &PaneSettings,
    index: usize,
    navigators: &[Arc<Navigator>],
    (files, charts): (&Files, &[Arc<Charted>]),
    meter: &Meter,
) -> Result<Agent, Refusal> {
    let (settings, seed, own, id) = (&pane.agents[index], pane.seed_of(index), navigators[0].clone(), index as u32);
    let field = &settings.field;
    let agent = match &settings.task {
        TaskSettings::Course(course) => Runner::prepare(course, own, field, meter).await?.among_others(id),
        TaskSettings::Patrol(patrol) => {
            let (patroller, walker) = Patroller::new(patrol, own, seed, files, field, meter).await?;
            patroller.start(walker).among_others(id)
        }
        TaskSettings::Fight(loadout) => {
            let side = (settings.name.clone().unwrap_or_else(|| format!("Agent {index}")), pane.team_of(index));
            Bot::new(loadout, side, own, seed, files, field, meter).await?.among_others(id)
        }
        TaskSettings::Path(path) => {
            let floors = (own, &navigators[navigators.len() - 1].terrain);
            PathRun::new(path, settings.body, floors, (seed, charts), field, meter).await?.among_others(id)
        }
    };
    // A point has no body to keep apart.
    let has_body = !matches!(&settings.task, TaskSettings::Path(path) if path.is_point());
    Ok(Agent { manners: (settings.avoids && has_body).then(|| Manners::new(&agent.walker, true)), ..agent })
}

/// Of a patrol, or of a fighter's.
pub fn laps(agent: &Agent) -> Option<&Laps> {
    agent.brain::<Patroller>().map(|patroller| &patroller.laps).or_else(|| agent.brain::<Bot>()?.laps())
}

impl AgentReport {
    pub(super) fn of(agent: &Agent) -> Self {
        Self {
            name: None,
            course: agent.brain::<Runner>().map(|runner| runner.report(&agent.walker)),
            patrol: agent.brain::<Patroller>().map(|patroller| patroller.report(&agent.walker)),
            fighter: agent.brain().map(Bot::report),
            path: agent.brain().map(PathRun::report),
        }
    }

    pub(super) fn of_marker(run: &PlaneRun) -> Self {
        Self { name: None, course: None, patrol: Some(run.report()), fighter: None, path: None }
    }
}
