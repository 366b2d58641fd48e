//! The brain of an agent that takes checkpoints in order.

use super::departures::{Departures, foresee_tight_ways};
use super::failure::failure;
use super::jumps::JumpLog;
use super::{Checkpoint, CourseReport, CourseSettings, Leg, LegStatus};
use crate::agent::{Agent, Brain, Counted, EventKind, Intent, Person, RESET, Score, Setback, Walker, stand_at};
use crate::geometry::{DVec3, Drawing, StateHasher, reported};
use crate::input::{Field, Problem, Refusal, limits};
use crate::job::{Meter, at_once};
use crate::motion::{Motion, TICKS_PER_SECOND, ticks_in};
use crate::moves::{Fall, Move};
use crate::planners::{NoPlan, Target};
use crate::route::Navigator;
use std::sync::Arc;

/// What stays the same through a run.
pub struct Course {
    pub settings: CourseSettings,
    pub field: Field,
    pub departures: Departures,
}

#[derive(Clone)]
pub struct Runner {
    pub course: Arc<Course>,
    /// The legs that have ended, each with the world that it ended in. Shared between snapshots until the next one does.
    pub ended: Arc<Vec<(Leg, Arc<Navigator>)>>,
    leg: Leg,
    leg_ticks: u32,
    ticks: u32,
    person: Option<Person>,
    /// As the tick began.
    before: Motion,
    fall: Fall,
    log: JumpLog,
    traces_cast: u32,
    /// Whether the world has, during this leg.
    has_changed: bool,
}

impl Runner {
    pub async fn prepare(
        settings: &CourseSettings,
        navigator: Arc<Navigator>,
        field: &Field,
        meter: &Meter,
    ) -> Result<Agent<Self>, Refusal> {
        let start = stand_at(&navigator.terrain, settings.start.into(), &field.child("start"))?;
        let person = settings.recording.as_ref().map(|tape| Person::new(tape, start, &field.child("recording")));
        let departures = Departures::new(settings.checkpoints.len());
        let runner = Self {
            course: Arc::new(Course { settings: settings.clone(), field: field.clone(), departures }),
            ended: Arc::default(),
            leg: Leg::PENDING,
            leg_ticks: 0,
            ticks: 0,
            person: person.transpose()?,
            before: start,
            fall: Fall::new(&start),
            log: JumpLog::default(),
            traces_cast: 0,
            has_changed: false,
        };
        let mut agent = Agent::new(Walker::new(navigator.clone(), start), runner);
        if navigator.keeps_to_navmesh() && navigator.timetable.is_none() && settings.recording.is_none() {
            foresee_tight_ways(&navigator, start.feet, settings, meter).await;
        }
        agent.brain.settle_legs(&mut agent.walker, meter).await;
        if navigator.searches_voxels() {
            Self::rehearse(agent.clone(), meter).await;
        }
        Ok(agent)
    }

    /// Runs the course beforehand, so that its legs are planned in slices.
    async fn rehearse(Agent { mut walker, mut brain, .. }: Agent<Self>, meter: &Meter) {
        while !brain.is_past_last_checkpoint() && brain.ticks < ticks_in(limits::DURATION) {
            brain.think(&mut walker);
            walker.input = walker.guide();
            walker.advance(true);
            brain.note_tick(&mut walker);
            brain.settle_legs(&mut walker, meter).await;
        }
    }

    /// A recording with no checkpoints runs to the end of its inputs.
    pub fn is_past_last_checkpoint(&self) -> bool {
        self.ended.len() == self.checkpoints().len() && (self.person.is_none() || !self.ended.is_empty())
    }

    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.course.settings.checkpoints
    }

    fn note_tick(&mut self, walker: &mut Walker) {
        let follower = &mut walker.follower;
        self.traces_cast += std::mem::take(&mut follower.traces_cast);
        self.leg.replans = follower.replans;
        self.leg.tolerance = self.leg.tolerance.into_iter().chain(follower.tolerance.take()).reduce(f64::min);
        self.leg.tight = self.leg.tolerance.is_some();
        self.leg.approximate |= follower.route.is_approximate && self.person.is_none();
        self.leg.length += walker.stride;

        let Walker { motion, follower, .. } = &*walker;
        self.fall.name(walker.mover(), &self.before, motion).into_iter().for_each(|made| self.leg.record(made));
        if motion.acted.facts().is_jump {
            self.log.take_off(self.ticks, &self.before, follower.cast.as_ref().map(|cast| cast.rule), follower.aim);
        }
        self.log.follow(walker.mover(), motion);
        if self.person.is_none() && !walker.is_on_its_way() {
            // A world that has changed may leave it with no route. Otherwise it had one, and did not get there.
            match walker.follower.setback {
                Some(Setback::NoRoute) if self.has_changed => self.give_up(walker, NoPlan::default()),
                _ => self.end_leg(walker, LegStatus::Failed, Some(walker.motion.feet)),
            }
        }
    }

    /// Ends every leg that is over without a further move, and plans the first that is not.
    async fn settle_legs(&mut self, walker: &mut Walker, meter: &Meter) {
        let course = self.course.clone();
        let checkpoints = &course.settings.checkpoints;
        while let Some(sphere) = checkpoints.get(self.ended.len()).map(Checkpoint::sphere) {
            if sphere.is_touched(walker.mover(), &walker.motion) {
                self.log.touched_checkpoint();
                self.end_leg(walker, LegStatus::Reached, None);
                continue;
            }
            if self.person.is_some() || walker.is_on_its_way() {
                break;
            }
            let leg = self.ended.len();
            let target = Target::Sphere { sphere, then: checkpoints.get(leg + 1).map(|next| next.at.into()) };
            let plan = course.departures.plan(leg, walker, target, &meter.piece(leg, checkpoints.len())).await;
            match plan {
                Ok(plan) => _ = walker.follow(target, Ok(plan)),
                Err(none) => self.give_up(walker, none),
            }
        }
    }

    fn give_up(&mut self, walker: &mut Walker, NoPlan { gave_up, closest, .. }: NoPlan) {
        let closest = closest.or_else(|| {
            let Navigator { terrain, links, volume, .. } = &*walker.navigator;
            let checkpoint = self.checkpoints()[self.ended.len()].at.into();
            if let Some(volume) = volume {
                return volume.closest(walker.mover(), walker.motion.feet, checkpoint);
            }
            let reached = links.islands_from(terrain, walker.resting_place()?);
            Some(terrain.mesh.nearest_where(checkpoint, |island| reached[island as usize])?.at)
        });
        // A guessed jump that has left the navmesh for good is the runner's failure, not the level's.
        let is_lost = closest.is_none() && walker.navigator.links.method.means().traces && !self.log.jumps.is_empty();
        let status = if gave_up || is_lost { LegStatus::Failed } else { LegStatus::Unreachable };
        self.end_leg(walker, status, Some(closest.unwrap_or(walker.motion.feet)));
    }

    fn current_leg(&self) -> Leg {
        Leg { time: f64::from(self.leg_ticks) / f64::from(TICKS_PER_SECOND), ..self.leg.clone() }
    }

    fn end_leg(&mut self, walker: &mut Walker, status: LegStatus, closest: Option<DVec3>) {
        let reason = closest.filter(|_| status == LegStatus::Failed && !walker.navigator.searches_voxels());
        let reason = reason.map(|at| failure(walker, at));
        let leg = Leg { status, closest: closest.map(reported), reason, ..self.current_leg() };
        Arc::make_mut(&mut self.ended).push((leg, walker.navigator.clone()));
        (self.leg, self.leg_ticks, self.has_changed) = (Leg::PENDING, 0, false);
        walker.news.push(if status == LegStatus::Reached { EventKind::Arrived } else { EventKind::Lost });
        walker.follower.stop(None, true);
    }

    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.ended.iter().map(|(leg, _)| leg)
    }

    pub fn reached(&self) -> usize {
        self.legs().filter(|leg| leg.status == LegStatus::Reached).count()
    }

    fn all_legs(&self) -> impl Iterator<Item = Leg> {
        let legs = self.legs().cloned().chain([self.current_leg()]).chain(std::iter::repeat(Leg::PENDING));
        legs.take(self.checkpoints().len())
    }

    pub fn report(&self, walker: &Walker) -> CourseReport {
        let legs: Vec<_> = self.all_legs().collect();
        let (method, level) = (self.course.settings.bot_method(), &walker.terrain().level);
        CourseReport {
            reached: self.reached(),
            time: legs.iter().fold(0.0, |sum, leg| sum + leg.time),
            legs,
            method,
            placed_links: if method.is_some_and(|method| method.means().placed_links) {
                level.settings.links.len()
            } else {
                0
            },
            missed_jumps: self.log.jumps.iter().filter(|jump| jump.missed).count(),
            jumps: self.log.jumps.to_vec(),
            traces_cast: self.traces_cast,
            moves_tried: walker.navigator.voxels.as_ref().map(|_| self.course.departures.work()),
            trace_rule: walker.follower.cast.as_ref().map(|cast| cast.rule),
        }
    }
}

impl Brain for Runner {
    fn think(&mut self, walker: &mut Walker) -> Intent {
        if self.is_finished(walker) {
            return Intent::Rest;
        }
        (self.ticks, self.leg_ticks, self.before) = (self.ticks + 1, self.leg_ticks + 1, walker.motion);
        let Some(person) = &mut self.person else { return Intent::Follow };
        let keys = person.next_keys();
        person.note_ground(walker.terrain(), &walker.motion, self.ended.len());
        let is_reset = keys.buttons.has(RESET) || walker.mover().has_perished(&walker.motion);
        let Some(placed) = keys.placing().or(is_reset.then(|| person.haven())) else {
            return walker.give(keys.input(walker.mover(), &walker.motion));
        };
        walker.place(Motion { acted: Move::Reset, ..placed });
        Intent::Placed
    }

    fn review(&mut self, walker: &mut Walker) {
        if walker.motion.acted == Move::Reset {
            self.fall = Fall::new(&walker.motion);
            self.log.end(false);
            self.leg.record(Move::Reset);
        } else {
            self.note_tick(walker);
        }
        let is_touched = |next: &Checkpoint| next.sphere().is_touched(walker.mover(), &walker.motion);
        let is_between_legs = self.person.is_none() && !walker.is_on_its_way();
        if is_between_legs || self.checkpoints().get(self.ended.len()).is_some_and(is_touched) {
            at_once(self.settle_legs(walker, &Meter::unread()));
        }
    }

    fn resettle(&mut self, _: &mut Walker) {
        self.has_changed = true;
    }

    fn is_finished(&self, _: &Walker) -> bool {
        self.is_past_last_checkpoint() || self.person.as_ref().is_some_and(Person::is_out_of_inputs)
    }

    fn score(&self) -> Score {
        Score { counts: Counted::Checkpoints, done: self.reached(), total: self.checkpoints().len() }
    }

    fn person(&self) -> Option<&Person> {
        self.person.as_ref()
    }

    fn problems(&self, walker: &Walker) -> Vec<Problem> {
        let (person, field) = (self.person.as_ref().filter(|_| self.is_finished(walker)), &self.course.field);
        let discrepancy = person.and_then(|person| person.discrepancy(&walker.motion, self.reached()));
        let discrepancy = discrepancy.map(|message| field.child("recording.hash").problem(message));
        self.course.departures.problems(field).chain(discrepancy).collect()
    }

    fn add_to_hash(&self, hasher: &mut StateHasher) {
        for leg in self.all_legs() {
            hasher.count(leg.status as usize);
            hasher.number(leg.time);
            hasher.number(leg.length);
        }
    }

    fn draw(&self, _: usize, drawing: &mut Drawing) {
        for (index, checkpoint) in self.checkpoints().iter().enumerate() {
            let leg = self.ended.get(index).map(|(leg, _)| leg);
            let tag = match leg.map(|leg| leg.status) {
                Some(LegStatus::Reached) => "checkpoint.reached",
                Some(_) => "checkpoint.missed",
                None => "checkpoint.ahead",
            };
            drawing.layer(tag).point(checkpoint.at.into(), checkpoint.radius, index);
            if let Some(closest) = leg.and_then(|leg| leg.closest) {
                drawing.layer("checkpoint.shortfall").line(closest.into(), checkpoint.at.into());
            }
        }
        for (index, jump) in self.log.jumps.iter().enumerate().filter(|(_, jump)| jump.missed) {
            drawing.layer("jump.missed").point(jump.at.into(), 0.0, index);
        }
    }
}
