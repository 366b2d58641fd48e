//! Why a checkpoint cannot be reached, and the least change that would let it be.
//!
//! It works backward: first find the least change to the body that opens a route, by running the course with it. The
//! place on that route which the real body cannot pass is the obstacle.

mod additions;
mod afloat;
mod at_once;
mod body_fix;
mod breaks;
mod doors;
mod edits;
mod faces;
mod flight;
mod level_fix;
mod measure;
mod obstacle;
mod opening;
mod pad;
mod perils;
mod prop_fix;
mod rides;
mod rope;
mod shortcut;
mod underfoot;
mod variant;

pub use at_once::Divide;
pub use faces::{Face, box_at, way_in_words};
pub use measure::{Span, narrowest_break};
pub use obstacle::Obstacle;
pub use opening::Flyer;

use crate::course::{Checkpoint, CourseSettings, Fix, LegStatus, LevelFix, Reason, ReasonKind, Runner};
use crate::geometry::DVec3;
use crate::input::Field;
use crate::job::Meter;
use crate::level::LevelSettings;
use crate::links::Method;
use crate::motion::{Motion, Trial};
use crate::navmesh::Terrain;
use crate::route::Navigator;
use crate::timetable::Flood;
use shortcut::Shortcut;
use std::sync::Arc;

/// One unreachable leg.
pub struct Case {
    navigator: Arc<Navigator>,
    /// The checkpoints that were reached before it, then its own.
    course: CourseSettings,
    /// Where the start and each of those are written, if they are; and what the last is called.
    fields: Vec<Option<Field>>,
    noun: &'static str,
    /// Other points of the scenario, which go with a floor that is moved.
    bystanders: Vec<(Field, [f64; 3])>,
    /// Where the runner came to rest before the leg, and the nearest to the checkpoint that it can get.
    stood: Option<DVec3>,
    closest: DVec3,
    shortcut: Option<Shortcut>,
    /// If the leg would be open but for a locked door, or for a hazard.
    barrier: Option<Obstacle>,
    /// Among props: all that it can get to from where it stood.
    flood: Option<Flood>,
    body_field: Field,
    /// Whether a changed level's links are only repaired. A course must run exactly as its changed scenario would.
    repairs: bool,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub reason: Reason,
    pub fix: Option<Fix>,
    pub level_fix: Option<LevelFix>,
}

impl Case {
    pub fn new(run: &Runner, leg: usize, body_field: Field) -> Self {
        let settings = &run.course.settings;
        let numbers: Vec<_> =
            (0..=leg).filter(|&number| number == leg || run.ended[number].0.status == LegStatus::Reached).collect();
        let course = CourseSettings {
            checkpoints: numbers.iter().map(|&number| settings.checkpoints[number]).collect(),
            ..settings.clone()
        };
        let (field, closest) = (&run.course.field, run.ended[leg].0.closest.unwrap_or(settings.start).into());
        let checkpoints = numbers.iter().map(|&number| field.child("checkpoints").item(number).child("at"));
        let fields = [field.child("start")].into_iter().chain(checkpoints).map(Some).collect();
        Self {
            course,
            fields,
            noun: "checkpoint",
            closest,
            body_field,
            ..Self::bare(run.ended[leg].1.clone(), settings.start)
        }
    }

    /// For one way of an audit's. `field` is that of the goal, if it is one of the scenario's.
    pub fn of_way(
        navigator: Arc<Navigator>,
        (start, goal, field): ([f64; 3], Checkpoint, Option<Field>),
        bystanders: Vec<(Field, [f64; 3])>,
    ) -> Self {
        let mut case = Self { fields: vec![None, field], bystanders, repairs: true, ..Self::bare(navigator, start) };
        case.course.checkpoints.push(goal);
        case
    }

    fn bare(navigator: Arc<Navigator>, start: [f64; 3]) -> Self {
        Self {
            navigator,
            course: CourseSettings { start, checkpoints: Vec::new(), method: Method::Generated, recording: None },
            fields: Vec::new(),
            noun: "target",
            bystanders: Vec::new(),
            stood: None,
            closest: start.into(),
            shortcut: None,
            barrier: None,
            flood: None,
            body_field: Field::default().child("body"),
            repairs: false,
        }
    }

    fn level(&self) -> &LevelSettings {
        &self.navigator.terrain.level.settings
    }

    fn checkpoint(&self) -> Checkpoint {
        self.course.checkpoints[self.course.checkpoints.len() - 1]
    }

    /// Where the last leg starts, on a changed terrain. That may be afloat.
    fn at_rest(&self, terrain: &Terrain, feet: DVec3) -> Option<Motion> {
        let mover = terrain.mover();
        Some(mover.resting(feet)).filter(|motion| motion.is_held && mover.has_room(feet)).or_else(|| mover.stand(feet))
    }

    /// Given the obstacle: a change to the level, or failing that to the body. `reached` are the islands that the start
    /// leads to.
    pub async fn mend(mut self, obstacle: Obstacle, reached: &[bool], meter: Meter) -> (Option<Fix>, Option<LevelFix>) {
        self.stood = self.navigator.terrain.mover().put_at(self.course.start.into()).map(|motion| motion.feet);
        if self.navigator.timetable.is_some() {
            self.run(&meter).await;
        }
        self.shortcut = Shortcut::by(&self, reached, &obstacle);
        let (first, second) = (meter.between(0.0, 0.5), meter.between(0.5, 1.0));
        let removal = match obstacle.reason.kind {
            ReasonKind::Locked => doors::locked(&self, &first).await,
            ReasonKind::Hazard => perils::hazard(&self, &first).await,
            _ => None,
        };
        let level_fix = match removal {
            Some((_, fix)) => Some(fix),
            None => level_fix::measured(&self, &obstacle, &first).await,
        };
        if level_fix.is_some() {
            return (None, level_fix);
        }
        (body_fix::measured(&self, &obstacle, &second).await, None)
    }

    /// Up to the last leg.
    async fn run(&mut self, meter: &Meter) {
        let meter = meter.between(0.0, 0.0);
        let Ok(mut agent) = Runner::prepare(&self.course, self.navigator.clone(), &Field::default(), &meter).await
        else {
            return;
        };
        while !agent.brain.is_past_last_checkpoint() {
            agent.step();
        }
        let mut rest = Trial::new(agent.walker.mover(), agent.walker.motion);
        rest.finish(agent.walker.follower.flight());
        self.stood = (rest.coast() || rest.motion.is_held).then_some(rest.motion.feet);
        let among_props = self.navigator.timetable.as_ref().zip(rest.works.as_ref());
        self.flood = among_props
            .map(|(timetable, works)| timetable.journey(&self.navigator, rest.motion, works).flood_tightly().0);
    }

    pub async fn explain(mut self, meter: Meter) -> Explanation {
        if let Some(volume) = &self.navigator.volume {
            let (mut flyer, sphere) =
                (Flyer::new(&self.navigator.terrain, volume, &self.body_field), self.checkpoint().sphere());
            let barrier = flyer.barrier(self.course.start.into(), sphere, self.noun, &meter).await;
            return Explanation { reason: barrier.obstacle.reason, fix: barrier.fix, level_fix: None };
        }
        if let Some(buried) = Obstacle::buried(&self.navigator.terrain, self.checkpoint().sphere(), self.noun) {
            return Explanation { reason: buried.reason, fix: None, level_fix: None };
        }
        self.run(&meter).await;
        self.shortcut = Shortcut::new(&self);
        let removal;
        (self.barrier, removal) = match doors::locked(&self, &meter.between(0.0, 0.05)).await {
            None => perils::hazard(&self, &meter.between(0.05, 0.1)).await.unzip(),
            locked => locked.unzip(),
        };
        let (change, mut obstacle) = body_fix::least(&self, &meter.between(0.1, 0.75)).await.unzip();
        if let Some(barrier) = self.barrier.clone() {
            let is_deadly = barrier.reason.kind == ReasonKind::Hazard;
            let timing =
                if is_deadly { prop_fix::least(&self, &barrier, &meter.between(0.75, 1.0)).await } else { None };
            let fix = change.map(|change| change.report(&self));
            return Explanation { reason: barrier.reason, fix, level_fix: timing.or(removal) };
        }
        if obstacle.is_none() {
            obstacle = rides::blocker(&self, &meter.between(0.75, 0.75)).await;
        }
        if obstacle.is_none() {
            obstacle = perils::lethal_drop(&self, &meter.between(0.75, 0.75)).await;
        }
        let obstacle = obstacle.unwrap_or_else(|| Obstacle::blocked(&self)).with_overshoot(&self, change.as_ref());
        let level_fix = level_fix::least(&self, &obstacle, &meter.between(0.75, 1.0)).await;
        Explanation { reason: obstacle.reason, fix: change.map(|change| change.report(&self)), level_fix }
    }
}
