//! Takes a body along a plan: steering on its walks, replaying its crossings, and planning again when that fails.

mod boarding;
mod clearance;
mod detour;
mod draw;
mod flying;
mod progress;
mod rolling;
mod timing;
mod traced;
mod walking;

use super::aim::Aim;
use super::steering::Steering;
use crate::geometry::{DVec3, StateHasher, Vec3Swizzles};
use crate::job::{Meter, at_once};
use crate::links::Timed;
use crate::motion::{Cast, Input, Motion, TICK, Works};
use crate::navmesh::Terrain;
use crate::planners::{Errand, NoPlan, Plan, Planner, Target};
use crate::route::{Navigator, Route, Stage};
use crate::timetable::Crowding;
pub use boarding::corner;
use flying::Pilot;
pub use progress::Progress;
use std::sync::Arc;
pub use timing::Timing;

/// Plans after the first, before the target is given up.
const REPLANS: u32 = 8;

#[derive(Clone)]
pub struct Follower {
    /// None once it has been stopped, or has given up.
    target: Option<Target>,
    pub setback: Option<Setback>,
    /// Whether its route is no longer to be trusted, or has yet to be made.
    pub wants_plan: bool,
    pub route: Arc<Route>,
    pub stage: usize,
    pub steering: Steering,
    pub pilot: Pilot,
    /// Inputs to give before the route goes on, and how many have been.
    flight: Arc<[Input]>,
    pub flown: usize,
    /// If that goes among props.
    timed: Option<Arc<Timed>>,
    /// The tick of the props on which it was planned.
    planned_on: Option<u32>,
    /// The feet and the speed before the last input.
    last: (DVec3, f64),
    slips: u32,
    pub banned: Vec<u32>,
    pub replans: u32,
    /// The least tolerance of the tight crossings that it has begun, if any. It is the caller's to take.
    pub tolerance: Option<f64>,
    /// Of the jump that the body is making.
    pub aim: Option<Aim>,
    /// Whether its flight is no part of the route, which is then planned again.
    has_strayed: bool,
    /// These three are for the methods that use traces. The last count is the caller's to take.
    pub cast: Option<Box<Cast>>,
    progress: Progress,
    pub traces_cast: u32,
}

/// A body, and the props if there are any, at one tick.
#[derive(Clone, Copy)]
pub struct Now<'a> {
    pub motion: &'a Motion,
    pub works: Option<&'a Works>,
}

/// Why a target was given up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setback {
    NoRoute,
    Stuck,
}

enum Walking {
    Steer(Input),
    TookOff,
    /// After a flight that was no part of the route, or one that has strayed from it.
    Landed,
    Lost,
}

impl Follower {
    pub fn idle(motion: &Motion) -> Self {
        Self::along(None, Plan::default(), motion)
    }

    fn along(target: Option<Target>, Plan { flight, route, timed, tolerance, .. }: Plan, motion: &Motion) -> Self {
        Self {
            target,
            setback: None,
            wants_plan: false,
            route,
            stage: 0,
            steering: Steering::toward(0),
            pilot: Pilot::default(),
            flight,
            flown: 0,
            timed,
            planned_on: None,
            last: (motion.feet, motion.velocity.length()),
            slips: 0,
            banned: Vec::new(),
            replans: 0,
            tolerance,
            aim: None,
            cast: None,
            progress: Progress::FRESH,
            has_strayed: false,
            traces_cast: 0,
        }
    }

    pub fn target(&self) -> Option<Target> {
        self.target
    }

    /// With no plan, it still ends the flight that it is in.
    pub fn set_out(&mut self, target: Target, plan: Result<Plan, NoPlan>, Now { motion, works }: Now) {
        match plan {
            Ok(plan) => {
                *self = Self { planned_on: works.map(|works| works.tick), ..Self::along(Some(target), plan, motion) }
            }
            Err(_) => self.stop(Some(Setback::NoRoute), true),
        }
    }

    pub fn await_plan(&mut self, target: Target) {
        (self.target, self.setback, self.wants_plan, self.replans) = (Some(target), None, true, 0);
    }

    pub fn stop(&mut self, setback: Option<Setback>, keeps_flight: bool) {
        (self.target, self.setback, self.wants_plan, self.cast) = (None, setback, false, None);
        self.flown = if keeps_flight { self.flown } else { self.flight.len() };
    }

    /// The world has changed. The route is kept unless that disturbs a stage that is not yet behind it.
    pub fn doubt(&mut self, disturbs: &dyn Fn(&Stage) -> bool) {
        let first = self.stage.saturating_sub(usize::from(!self.flight().is_empty()));
        let ahead = &self.route.stages[first..];
        self.wants_plan |= self.target.is_some() && (ahead.is_empty() || ahead.iter().any(disturbs));
        // The crossings have been numbered anew.
        self.banned.clear();
    }

    /// The body has been moved from outside.
    pub fn upset(&mut self, motion: &Motion) {
        (self.flown, self.last) = (self.flight.len(), (motion.feet, motion.velocity.length()));
        self.wants_plan = self.target.is_some();
    }

    /// What is left of the crossing or the fall that the body is in.
    pub fn flight(&self) -> &[Input] {
        &self.flight[self.flown..]
    }

    #[inline]
    pub fn fly(&mut self) -> Option<Input> {
        let input = *self.flight.get(self.flown)?;
        self.flown += 1;
        Some(input)
    }

    /// The one that it is on, unless its route is in doubt.
    #[inline]
    pub fn present_stage(&self) -> Option<&Stage> {
        self.route.stages.get(self.stage).filter(|_| self.target.is_some() && !self.wants_plan)
    }

    /// In plan unless it is flown, with each link as a straight line.
    pub fn way_left(&self, feet: DVec3) -> f64 {
        let stages = &self.route.stages[self.stage..];
        let passed = self.steering.next.min(stages.first().map_or(0, |stage| stage.walk.len()));
        let counted = DVec3::ONE.with_y(stages.first().is_some_and(|stage| stage.from.is_aloft()).into());
        let corners = stages.iter().flat_map(|stage| &stage.walk).skip(passed);
        corners.fold((feet, 0.0), |(from, left), &to| (to, left + ((to - from) * counted).length())).1
    }

    /// The input for this tick, or none when the body has nowhere to go, or cannot be brought there.
    pub fn guide(&mut self, navigator: &Navigator, now @ Now { motion, .. }: Now) -> Option<Input> {
        if self.wants_plan {
            self.plan_again(navigator.planner(), navigator, now, None);
        } else if self.target.is_some() && self.is_knocked(&navigator.terrain, motion) {
            self.flown = self.flight.len();
            self.recover(navigator, now);
        }
        self.last = (motion.feet, motion.velocity.length());
        self.progress.idle_ticks += 1;
        loop {
            if let Some(input) = self.fly() {
                return Some(input);
            }
            self.target?;
            let walking = match &navigator.volume {
                Some(volume) => self.fly_on(volume, &navigator.terrain, now),
                None if navigator.links.method.means().traces => self.walk_by_traces(navigator, now),
                None => self.walk_on(navigator, now),
            };
            match walking {
                Walking::Steer(input) => return Some(input),
                Walking::TookOff if self.wants_plan => self.plan_for_time(navigator, now),
                Walking::TookOff => {}
                Walking::Landed => self.plan_again(navigator.planner(), navigator, now, None),
                Walking::Lost => self.recover(navigator, now),
            }
        }
    }

    /// Whether something other than the mover has moved the body.
    fn is_knocked(&self, terrain: &Terrain, motion: &Motion) -> bool {
        let (feet, speed) = (self.last.0, terrain.body.run_speed.max(self.last.1).max(motion.velocity.length()));
        let speed = speed + terrain.level.props.top_speed;
        motion.feet.xz().distance(feet.xz()) > 2.0 * speed * TICK + terrain.body.radius && !motion.acted.facts().outruns
    }

    /// Plans again, unless it has had to too often.
    fn recover(&mut self, navigator: &Navigator, now: Now) {
        if self.replans >= if navigator.links.method.means().traces { navigator.traces.replans } else { REPLANS } {
            return self.stop(Some(Setback::Stuck), false);
        }
        (self.replans, self.progress) = (self.replans + 1, Progress::FRESH);
        self.plan_again(navigator.planner(), navigator, now, None);
    }

    pub fn plan_again(&mut self, planner: &dyn Planner, navigator: &Navigator, now: Now, crowding: Option<Crowding>) {
        let Some(target) = self.target else { return };
        let Self { replans, progress, traces_cast, tolerance, .. } = *self;
        let (banned, Now { motion, works }) = (std::mem::take(&mut self.banned), now);
        let errand = Errand { flight: self.flight(), banned: &banned, crowding, ..Errand::to(target, *motion, works) };
        let plan = at_once(planner.plan(navigator, errand, &Meter::unread()));
        self.set_out(target, plan, now);
        (self.replans, self.progress, self.traces_cast) = (replans, progress, traces_cast);
        (self.tolerance, self.banned) = (tolerance.or(self.tolerance), banned);
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        let counts =
            [self.stage, self.steering.next, self.steering.stalled as usize, self.flown, self.replans as usize];
        counts.into_iter().for_each(|count| hasher.count(count));
        self.target.iter().for_each(|target| hasher.vector(target.at()));
    }
}
