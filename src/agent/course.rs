//! A runner who takes checkpoints in order.

use super::failure::failure;
use super::itinerary::Itinerary;
use super::jumps::JumpLog;
use super::person::Person;
use super::{Checkpoint, CourseReport, CourseSettings, Follower, Leg, LegStatus, Target};
use crate::geometry::{DVec3, Drawing, StateHasher, Vec3Swizzles, describe, reported};
use crate::input::{Field, Problem, Refusal};
use crate::job::{Meter, at_once};
use crate::motion::{GROUND_REACH, Input, Motion, TICKS_PER_SECOND, Trial};
use crate::moves::{Fall, Move};
use crate::navmesh::{Spot, Terrain};
use crate::route::{Goal, Navigator};
use std::hint::black_box;
use std::sync::{Arc, OnceLock};

/// What stays the same through a run.
pub struct Course {
    pub navigator: Navigator,
    pub settings: CourseSettings,
    pub field: Field,
    /// Under the method `voxel`.
    itinerary: Option<Itinerary>,
    /// Under the others, by leg. A swing takes long to plan, and a rewind would plan it again.
    departures: Vec<OnceLock<Departure>>,
}

/// A leg's first plan, and what it was made from.
struct Departure {
    target: Target,
    motion: Motion,
    flight: Vec<Input>,
    follower: Option<Follower>,
}

#[derive(Clone)]
pub struct CourseRun {
    pub course: Arc<Course>,
    pub motion: Motion,
    /// The legs that have ended. Shared between snapshots until the next one does.
    pub ended: Arc<Vec<Leg>>,
    leg: Leg,
    leg_ticks: u32,
    ticks: u32,
    /// A bot has a follower while a leg is under way. A person never has.
    follower: Option<Follower>,
    pub person: Option<Person>,
    /// What is left of the flight in which the last leg ended.
    flight: Vec<Input>,

    fall: Fall,
    log: JumpLog,
    traces_cast: u32,
}

/// The body on the ground at a start that a scenario gives.
pub fn stand_at(terrain: &Terrain, start: DVec3, field: &Field) -> Result<Motion, Refusal> {
    terrain.mover().stand(start).ok_or_else(|| {
        let nearest = terrain.free_spot(start).map(|at| format!(" The nearest free spot is {}.", describe(at)));
        let message = format!(
            "no ground with room for the body lies within {GROUND_REACH} m above or below {}.",
            describe(start)
        );
        field.refuse(message + &nearest.unwrap_or_default())
    })
}

/// Where a checkpoint lies on floor that the usual links do not lead to, finds the tight ways in slices, and not all at
/// once in the middle of the run.
async fn foresee_tight_ways(
    Navigator { terrain, links, .. }: &Navigator,
    start: Motion,
    course: &CourseSettings,
    meter: &Meter,
) {
    let Some(home) = links.footing(terrain, start.feet).map(|spot| terrain.island(spot)) else { return };
    let reached = links.islands.reached_from(home);
    let is_cut_off = |checkpoint: &Checkpoint| {
        let goal = Goal::on_ground(terrain, checkpoint.sphere());
        !goal.areas.is_empty() && goal.spots().all(|spot| !reached[terrain.island(spot) as usize])
    };
    if reached.contains(&false) && course.checkpoints.iter().any(is_cut_off) {
        links.scramble_in_slices(terrain, home, meter).await;
    }
}

impl CourseRun {
    pub fn new(settings: &CourseSettings, navigator: Navigator, field: &Field) -> Result<Self, Refusal> {
        at_once(Self::prepare(settings, navigator, field, &Meter::unread()))
    }

    pub async fn prepare(
        settings: &CourseSettings,
        navigator: Navigator,
        field: &Field,
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        let motion = stand_at(&navigator.terrain, settings.start.into(), &field.child("start"))?;
        let itinerary = match &navigator.voxels {
            Some(voxels) => Some(Itinerary::plan(voxels, navigator.terrain.mover(), motion, settings, meter).await),
            None => None,
        };
        if itinerary.is_none() && settings.recording.is_none() {
            foresee_tight_ways(&navigator, motion, settings, meter).await;
        }
        let departures = settings.checkpoints.iter().map(|_| OnceLock::new()).collect();
        let course =
            Arc::new(Course { departures, navigator, settings: settings.clone(), field: field.clone(), itinerary });
        let person =
            settings.recording.as_ref().map(|recording| Person::new(recording, motion, &field.child("recording")));
        let mut run = Self {
            course,
            motion,
            ended: Arc::default(),
            leg: Leg::PENDING,
            leg_ticks: 0,
            ticks: 0,
            follower: None,
            person: person.transpose()?,
            flight: Vec::new(),

            fall: Fall::new(&motion),
            log: JumpLog::default(),
            traces_cast: 0,
        };
        run.settle_legs();
        Ok(run)
    }

    pub fn is_finished(&self) -> bool {
        self.is_past_last_checkpoint() || self.person.as_ref().is_some_and(Person::is_out_of_inputs)
    }

    pub fn is_past_last_checkpoint(&self) -> bool {
        self.ended.len() == self.checkpoint_count()
    }

    pub fn step(&mut self) {
        if !self.is_finished() {
            (self.ticks, self.leg_ticks) = (self.ticks + 1, self.leg_ticks + 1);
            self.step_bot();
            self.step_person();
            self.settle_legs();
        }
    }

    fn step_bot(&mut self) {
        if let Some(itinerary) = &self.course.itinerary {
            return self.make(itinerary.inputs.get(self.ticks as usize - 1).copied().unwrap_or_default());
        }
        let Some(follower) = &mut self.follower else { return };
        let input = follower.guide(&self.course.navigator, self.motion);
        self.traces_cast += std::mem::take(&mut follower.traces_cast);
        self.leg.replans = follower.replans;
        self.leg.tolerance = self.leg.tolerance.into_iter().chain(follower.tolerance.take()).reduce(f64::min);
        self.leg.tight = self.leg.tolerance.is_some();
        self.make(input.unwrap_or_default());
        if input.is_none() {
            self.end_leg(LegStatus::Failed, Some(self.motion.feet));
        }
    }

    fn step_person(&mut self) {
        let Some(person) = &mut self.person else { return };
        let (terrain, keys) = (&self.course.navigator.terrain, person.next_keys());
        person.note_ground(terrain, &self.motion, self.ended.len());
        if keys.reset || terrain.mover().has_left_level(&self.motion) {
            self.motion = person.haven();
            self.fall = Fall::new(&self.motion);
            self.log.end(false);
            self.leg.record(Move::Reset);
        } else {
            self.make(keys.input(terrain.mover(), &self.motion));
        }
    }

    fn make(&mut self, input: Input) {
        let (mover, before) = (self.course.navigator.terrain.mover(), self.motion);
        self.motion = mover.step(before, input);
        let made = self.fall.name(mover, &before, &self.motion);
        made.into_iter().for_each(|made| self.leg.record(made));
        if made != Some(Move::Teleport) {
            self.leg.length += self.motion.feet.xz().distance(before.feet.xz());
        }
        if before.grounded && self.motion.acted.facts().is_jump {
            let follower = self.follower.as_ref();
            let rule = follower.and_then(|follower| Some(follower.cast?.rule));
            self.log.take_off(self.ticks, &before, rule, follower.and_then(|follower| follower.aim));
        }
        self.log.follow(mover, &self.motion);
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.course
            .itinerary
            .iter()
            .flat_map(|itinerary| itinerary.problems(&self.course.field))
            .chain(self.discrepancy())
            .collect()
    }

    /// Plans every leg so far again, for the caller to time.
    pub fn plan_again(&self) {
        let Course { navigator, settings, field, itinerary, departures } = &*self.course;
        if itinerary.is_some() {
            drop(black_box(Self::new(settings, navigator.clone(), field)));
        }
        for Departure { target, motion, flight, .. } in departures.iter().filter_map(OnceLock::get) {
            drop(black_box(Follower::toward(*target, navigator, *motion, flight, Vec::new())));
        }
    }

    fn discrepancy(&self) -> Option<Problem> {
        let message = self.person.as_ref().filter(|_| self.is_finished())?.discrepancy(&self.motion, self.reached())?;
        Some(self.course.field.child("recording.hash").problem(message))
    }

    /// Ends every leg that is over without a further move, and plans the first that is not.
    fn settle_legs(&mut self) {
        let course = self.course.clone();
        let (navigator, checkpoints) = (&course.navigator, &course.settings.checkpoints);
        while let Some(sphere) = checkpoints.get(self.ended.len()).map(Checkpoint::sphere) {
            if sphere.is_touched(navigator.terrain.mover(), &self.motion) {
                self.log.touched_checkpoint();
                self.end_leg(LegStatus::Reached, None);
                continue;
            }
            if self.person.is_some() {
                break;
            }
            if let Some(itinerary) = &course.itinerary {
                let Some((status, closest)) = itinerary.failure(self.ended.len(), self.ticks as usize) else { break };
                self.end_leg(status, Some(closest));
                continue;
            }
            if self.follower.is_none() {
                let then = checkpoints.get(self.ended.len() + 1).map(|next| next.at.into());
                let (target, motion) = (Target::Sphere { sphere, then }, self.motion);
                let plan = || Follower::toward(target, navigator, motion, &self.flight, Vec::new());
                let departure = || Departure { target, motion, flight: self.flight.clone(), follower: plan() };
                self.follower = course.departures[self.ended.len()].get_or_init(departure).follower.clone();
            }
            if self.follower.is_some() {
                break;
            }
            // A guessed jump that has left the navmesh for good is the runner's failure, not the level's.
            let closest = self.closest_to(sphere.centre).map(|spot| spot.at);
            let is_lost = closest.is_none() && navigator.links.method.uses_traces() && !self.log.jumps.is_empty();
            let status = if is_lost { LegStatus::Failed } else { LegStatus::Unreachable };
            self.end_leg(status, Some(closest.unwrap_or(self.motion.feet)));
        }
    }

    /// Where the runner stands, or will once its flight is over.
    pub fn resting_place(&self) -> Option<DVec3> {
        let mut trial = Trial::new(self.course.navigator.terrain.mover(), self.motion);
        trial.finish(&self.flight);
        trial.coast().then_some(trial.motion.feet)
    }

    /// The nearest spot to a point that the runner can get to.
    pub fn closest_to(&self, point: DVec3) -> Option<Spot> {
        let Navigator { terrain, links, .. } = &self.course.navigator;
        let reached = links.islands_from(terrain, self.resting_place()?);
        terrain.mesh.nearest_where(point, |island| reached[island as usize])
    }

    fn current_leg(&self) -> Leg {
        Leg { time: f64::from(self.leg_ticks) / f64::from(TICKS_PER_SECOND), ..self.leg.clone() }
    }

    fn end_leg(&mut self, status: LegStatus, closest: Option<DVec3>) {
        let reason = closest.filter(|_| status == LegStatus::Failed && self.course.itinerary.is_none());
        let reason = reason.map(|at| failure(&self.course.navigator, at, self.motion));
        let leg = Leg { status, closest: closest.map(reported), reason, ..self.current_leg() };
        Arc::make_mut(&mut self.ended).push(leg);
        if let Some(follower) = &self.follower {
            self.flight = follower.flight().to_vec();
        }
        (self.leg, self.leg_ticks, self.follower) = (Leg::PENDING, 0, None);
    }

    pub fn reached(&self) -> usize {
        self.ended.iter().filter(|leg| leg.status == LegStatus::Reached).count()
    }

    pub fn checkpoint_count(&self) -> usize {
        self.course.settings.checkpoints.len()
    }

    pub fn length(&self) -> f64 {
        self.ended.iter().fold(self.leg.length, |sum, leg| sum + leg.length)
    }

    pub fn report(&self) -> CourseReport {
        let legs = self.ended.iter().cloned().chain([self.current_leg()]).chain(std::iter::repeat(Leg::PENDING));
        let legs: Vec<_> = legs.take(self.checkpoint_count()).collect();
        let (method, level) = (self.course.settings.bot_method(), &self.course.navigator.terrain.level);
        CourseReport {
            reached: self.reached(),
            time: legs.iter().fold(0.0, |sum, leg| sum + leg.time),
            legs,
            method,
            placed_links: if method.is_some_and(|method| method.uses_links()) { level.settings.links.len() } else { 0 },
            missed_jumps: self.log.jumps.iter().filter(|jump| jump.missed).count(),
            jumps: self.log.jumps.to_vec(),
            traces_cast: self.traces_cast,
            moves_tried: self.course.itinerary.as_ref().map(|itinerary| itinerary.work),
            trace_rule: self.follower.as_ref().and_then(|follower| Some(follower.cast?.rule)),
        }
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        for leg in self.report().legs {
            hasher.count(leg.status as usize);
            hasher.number(leg.time);
            hasher.number(leg.length);
        }
        self.follower.iter().for_each(|follower| follower.add_to_hash(hasher));
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        for (index, checkpoint) in self.course.settings.checkpoints.iter().enumerate() {
            let leg = self.ended.get(index);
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
        if let Some((itinerary, leg)) =
            self.course.itinerary.as_ref().and_then(|whole| Some((whole, whole.legs.get(self.ended.len())?)))
        {
            drawing.layer("route").path(itinerary.feet.get(self.ticks as usize..=leg.end).unwrap_or_default());
        }
        self.follower.iter().for_each(|follower| follower.draw(&self.course.navigator.terrain, self.motion, drawing));
    }
}
