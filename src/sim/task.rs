//! An agent at work, whatever its task.

use super::AgentReport;
use crate::agent::{CourseRun, Person, Recording};
use crate::behaviour::Bot;
use crate::geometry::{DVec3, Drawing, StateHasher, Vec3Swizzles};
use crate::input::{Files, Problem, Refusal};
use crate::job::Meter;
use crate::maps::PathRun;
use crate::motion::{Body, Motion, Mover};
use crate::patrol::{Laps, PlaneRun, WalkRun};
use crate::route::Navigator;
use crate::scenario::{PaneSettings, TaskSettings};
use crate::study::Patrol;

/// About what any task adds to a snapshot, its route included.
const TASK_BYTES: usize = 6_000;

/// An agent at one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentState {
    /// Of the feet. A node (x, y) on the open plane is at (x, 0, -y).
    pub position: [f64; 3],
    /// A unit vector (x, z) along which it is moving, or zero. For a fighter, the way that it faces.
    pub heading: [f64; 2],
    pub grounded: bool,
    /// Both are 0 where there is no body: on the open plane, and for a path of radius 0.
    pub radius: f64,
    pub height: f64,
    /// The distance that it has come.
    pub length: f64,
    /// Checkpoints reached, nodes searched or expanded, or health left, out of `total`. In a crowd, goals reached, out of 0.
    pub done: usize,
    pub total: usize,
}

impl AgentState {
    pub(super) fn of(motion: Motion, body: Option<&Body>, length: f64, [done, total]: [usize; 2]) -> Self {
        Self {
            position: motion.feet.into(),
            heading: motion.velocity.xz().normalize_or_zero().into(),
            grounded: motion.grounded,
            radius: body.map_or(0.0, |body| body.radius),
            height: body.map_or(0.0, |body| body.height),
            length,
            done,
            total,
        }
    }
}

#[derive(Clone)]
pub enum Task {
    Course(Box<CourseRun>),
    Walk(Box<WalkRun>),
    Plane(PlaneRun),
    /// It is stepped and drawn by its pane's battle.
    Fight(Box<Bot>),
    Path(Box<PathRun>),
}

impl Task {
    /// `navigators` supply the agent's needs, in their order.
    pub async fn new(
        pane: &PaneSettings,
        index: usize,
        navigators: Vec<Navigator>,
        files: &Files,
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        let (agent, seed) = (&pane.agents[index], pane.seed_of(index));
        let field = &agent.field;
        Ok(match (&agent.task, navigators.first().cloned()) {
            (TaskSettings::Path(path), Some(own)) => {
                let floors = [&own.terrain, &navigators[navigators.len() - 1].terrain];
                Self::Path(Box::new(PathRun::new(path, agent.body, floors, seed, field, meter).await?))
            }
            (TaskSettings::Fight(loadout), Some(navigator)) => {
                let side = (agent.name.clone().unwrap_or_else(|| format!("Agent {index}")), pane.team_of(index));
                Self::Fight(Box::new(Bot::new(loadout, side, navigator, seed, files, field, meter).await?))
            }
            (TaskSettings::Course(course), Some(navigator)) => {
                Self::Course(Box::new(CourseRun::prepare(course, navigator, field, meter).await?))
            }
            (TaskSettings::Course(_) | TaskSettings::Fight(_) | TaskSettings::Path(_), None) => {
                unreachable!("validation asks for a level")
            }
            (TaskSettings::Patrol(patrol), Some(navigator)) => {
                Self::Walk(Box::new(WalkRun::new(patrol, navigator, seed, files, field, meter).await?.start()))
            }
            (TaskSettings::Patrol(patrol), None) => {
                Self::Plane(PlaneRun::new(patrol, seed, files, field, meter).await?)
            }
        })
    }

    pub fn patrol(&self) -> Option<Patrol> {
        match self {
            Self::Walk(run) => Some(Patrol::Walk(run.clone())),
            Self::Plane(run) => Some(Patrol::Plane(run.clone())),
            _ => None,
        }
    }

    /// Of a patrol, or of a fighter's.
    pub fn laps(&self) -> Option<&Laps> {
        match self {
            Self::Walk(run) => Some(&run.laps),
            Self::Plane(run) => Some(&run.laps),
            _ => self.bot()?.laps(),
        }
    }

    /// About what it adds to a snapshot.
    pub fn bytes(&self) -> usize {
        TASK_BYTES + self.laps().map_or(0, Laps::bytes) + self.bot().map_or(0, Bot::bytes)
    }

    pub fn bot(&self) -> Option<&Bot> {
        if let Self::Fight(bot) = self { Some(bot) } else { None }
    }

    pub fn path(&self) -> Option<&PathRun> {
        if let Self::Path(run) = self { Some(run) } else { None }
    }

    pub fn person(&self) -> Option<&Person> {
        if let Self::Course(run) = self { run.person.as_ref() } else { self.bot()?.person.as_ref() }
    }

    pub fn recording(&self) -> Option<Recording> {
        let score = if let Self::Course(run) = self { run.reached() } else { self.bot()?.score() };
        Some(self.person()?.recording(self.motion()?, score))
    }

    pub fn step(&mut self) {
        match self {
            Self::Course(run) => run.step(),
            Self::Walk(run) => run.step(),
            Self::Plane(run) => run.step(),
            Self::Path(run) => run.step(),
            Self::Fight(_) => {}
        }
    }

    pub fn is_finished(&self) -> bool {
        match self {
            Self::Course(run) => run.is_finished(),
            Self::Walk(run) => run.is_finished(),
            Self::Plane(run) => run.is_finished(),
            Self::Path(run) => run.is_finished(),
            Self::Fight(_) => false,
        }
    }

    pub fn motion(&self) -> Option<&Motion> {
        match self {
            Self::Course(run) => Some(&run.motion),
            Self::Walk(run) => Some(&run.walker.motion),
            Self::Plane(_) => None,
            Self::Path(run) => Some(&run.walker.motion),
            Self::Fight(bot) => Some(&bot.fighter().walker.motion),
        }
    }

    fn mover(&self) -> Option<Mover<'_>> {
        let navigator = match self {
            Self::Course(run) => &run.course.navigator,
            Self::Walk(run) => &run.site.navigator,
            Self::Fight(bot) => &bot.fighter().kit.navigator,
            Self::Plane(_) | Self::Path(_) => return None,
        };
        Some(navigator.terrain.mover())
    }

    pub fn state(&self) -> AgentState {
        let state = AgentState::of;
        match self {
            Self::Course(run) => state(
                run.motion,
                Some(&run.course.navigator.terrain.body),
                run.length(),
                [run.reached(), run.checkpoint_count()],
            ),
            Self::Walk(run) => {
                let order = &run.laps.now;
                state(
                    run.walker.motion,
                    Some(&run.site.navigator.terrain.body),
                    run.walker.walked,
                    [order.covered(run.stop), order.fates.len()],
                )
            }
            Self::Path(run) => {
                let body = Some(&run.inquiry.terrain.body).filter(|_| !run.inquiry.settings.is_point());
                state(
                    run.walker.motion,
                    body,
                    run.walker.walked,
                    [run.expanded(), run.inquiry.answer.expansions].map(|count| count as usize),
                )
            }
            Self::Fight(bot) => {
                let fighter = bot.fighter();
                let health = [fighter.health, fighter.kit.health].map(|health| health.ceil() as usize);
                AgentState {
                    heading: fighter.facing_in_plan().into(),
                    ..state(fighter.walker.motion, Some(fighter.body()), fighter.walker.walked, health)
                }
            }
            Self::Plane(run) => {
                let (feet, velocity) = run.marker();
                state(
                    Motion { velocity, ..Motion::standing(feet) },
                    None,
                    run.length(),
                    [run.laps.now.covered(run.stop()), run.laps.now.fates.len()],
                )
            }
        }
    }

    pub fn report(&self) -> AgentReport {
        let (course, patrol) = match self {
            Self::Course(run) => (Some(run.report()), None),
            Self::Walk(run) => (None, Some(run.report())),
            Self::Plane(run) => (None, Some(run.report())),
            Self::Fight(_) | Self::Path(_) => (None, None),
        };
        AgentReport {
            name: None,
            course,
            patrol,
            fighter: self.bot().map(Bot::report),
            path: self.path().map(PathRun::report),
        }
    }

    pub fn problems(&self) -> Vec<Problem> {
        match self {
            Self::Course(run) => run.problems(),
            Self::Walk(run) => run.problems().collect(),
            Self::Plane(_) => Vec::new(),
            Self::Fight(bot) => bot.problems(),
            Self::Path(run) => run.problems(),
        }
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        let state = self.state();
        hasher.vector(state.position.into());
        hasher.vector(self.motion().map_or(DVec3::ZERO, |motion| motion.velocity));
        hasher.count(state.grounded.into());
        if let Some(motion) = self.motion() {
            hasher.count(motion.cooldown as usize);
            hasher.number(motion.rope.map_or(0.0, |rope| rope.length));
        }
        match self {
            Self::Course(run) => run.add_to_hash(hasher),
            Self::Walk(run) => run.add_to_hash(hasher),
            Self::Plane(run) => run.add_to_hash(hasher),
            Self::Fight(bot) => bot.add_to_hash(hasher),
            Self::Path(run) => run.add_to_hash(hasher),
        }
    }

    pub fn draw(&self, agent: usize, drawing: &mut Drawing) {
        if let Some((mover, motion)) = self.mover().zip(self.motion()) {
            mover.draw_rope(motion, self.person().is_some(), drawing);
        }
        match self {
            Self::Course(run) => run.draw(drawing),
            Self::Walk(run) => run.draw(drawing),
            Self::Plane(run) => run.draw(drawing),
            Self::Path(run) => run.draw(agent, drawing),
            Self::Fight(_) => {}
        }
    }
}
