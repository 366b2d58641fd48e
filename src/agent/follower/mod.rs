//! Takes a body along a route: steering on its walks, replaying its crossings, and planning again when that fails.

mod detour;
mod progress;
mod rolling;
mod traced;

use super::Target;
use super::aim::Aim;
use super::steering::Steering;
use crate::geometry::{DVec3, Drawing, StateHasher, Vec3Swizzles, plan};
use crate::links::{Crossing, Method};
use crate::motion::{Cast, Input, Motion, TICK, Trial};
use crate::navmesh::Terrain;
use crate::route::{Navigator, Route, Stage};
pub use progress::Progress;
use std::sync::Arc;

/// Plans after the first, before the target is given up.
const REPLANS: u32 = 8;
/// Times off the ground on the way to one corner, after which the body is stuck.
const SLIPS: u32 = 20;
/// A body this near to a take-off, in metres, is on it: the proof holds as it is.
const ON_THE_SPOT: f64 = 1e-6;

#[derive(Clone)]
pub struct Follower {
    target: Target,
    route: Arc<Route>,
    stage: usize,
    steering: Steering,
    /// Inputs to give before the route goes on, and how many have been.
    flight: Arc<[Input]>,
    flown: usize,
    /// The state that the last input should have led to is within a tick's travel of this one.
    last: Motion,
    slips: u32,
    banned: Vec<u32>,
    pub replans: u32,
    /// The least tolerance of the tight crossings that it has begun, if any. It is the caller's to take.
    pub tolerance: Option<f64>,
    /// Of the jump that the body is making.
    pub aim: Option<Aim>,
    /// Whether its flight is no part of the route, which is then planned again.
    has_strayed: bool,
    /// These three are for the methods that use traces. The last count is the caller's to take.
    pub cast: Option<Cast>,
    progress: Progress,
    pub traces_cast: u32,
}

impl Follower {
    /// A body that is in the air first gives the rest of its `flight`, and the route starts where it settles.
    pub fn toward(
        target: Target,
        navigator: &Navigator,
        motion: Motion,
        flight: &[Input],
        banned: Vec<u32>,
    ) -> Option<Self> {
        let terrain = &navigator.terrain;
        let mut trial = Trial::new(terrain.mover(), motion);
        trial.finish(flight);
        let mut stopped = trial.clone();
        let has_settled = stopped.coast();
        // A body that is merely running need not stop before it turns.
        if !(trial.is_footed()
            && navigator.links.footing(terrain, trial.motion.feet).is_some()
            && stopped.is_settled()
            && stopped.extent.min.y >= trial.extent.min.y - terrain.body.step_height)
        {
            trial = stopped;
        }
        let is_touched_on_the_way = matches!(target, Target::Sphere { sphere, .. }
            if terrain.mover().replay(motion, trial.script.inputs()).iter().any(|state| sphere.is_touched(terrain.mover(), state)));
        let route = match is_touched_on_the_way {
            true => Route { stages: Vec::new(), cost: 0.0 },
            false => has_settled.then(|| target.route(navigator, &trial.motion, &banned))??,
        };
        let (route, flight, steering) = (Arc::new(route), trial.script.inputs().collect(), Steering::toward(0));
        Some(Self {
            target,
            route,
            stage: 0,
            steering,
            flight,
            flown: 0,
            last: motion,
            slips: 0,
            banned,
            replans: 0,
            tolerance: None,
            aim: None,
            cast: None,
            progress: Progress::FRESH,
            has_strayed: false,
            traces_cast: 0,
        })
    }

    /// What is left of the crossing or the fall that the body is in.
    pub fn flight(&self) -> &[Input] {
        &self.flight[self.flown..]
    }

    /// The input for this tick, or none when the body cannot be brought to the target.
    pub fn guide(&mut self, navigator: &Navigator, motion: Motion) -> Option<Input> {
        if self.is_knocked(&navigator.terrain, &motion) {
            self.replan(navigator, motion)?;
        }
        self.last = motion;
        self.progress.idle_ticks += 1;
        loop {
            if let Some(input) = self.flight.get(self.flown).copied() {
                self.flown += 1;
                return Some(input);
            }
            let walking = match navigator.links.method.uses_traces() {
                true => self.walk_by_traces(navigator, &motion),
                false => self.walk_on(navigator, &motion),
            };
            match walking {
                Walking::Steer(input) => return Some(input),
                Walking::TookOff => {}
                Walking::Landed => self.plan_from(navigator, motion)?,
                Walking::Lost => self.replan(navigator, motion)?,
            }
        }
    }

    /// Whether something other than the mover has moved the body.
    fn is_knocked(&self, terrain: &Terrain, motion: &Motion) -> bool {
        let speed = terrain.body.run_speed.max(self.last.velocity.length()).max(motion.velocity.length());
        !motion.acted.facts().outruns
            && motion.feet.xz().distance(self.last.feet.xz()) > 2.0 * speed * TICK + terrain.body.radius
    }

    fn replan(&mut self, navigator: &Navigator, motion: Motion) -> Option<()> {
        let most = if navigator.links.method.uses_traces() { navigator.traces.replans } else { REPLANS };
        self.replans = Some(self.replans + 1).filter(|&replans| replans <= most)?;
        self.progress = Progress::FRESH;
        self.plan_from(navigator, motion)
    }

    fn plan_from(&mut self, navigator: &Navigator, motion: Motion) -> Option<()> {
        let planned = Self::toward(self.target, navigator, motion, &[], std::mem::take(&mut self.banned))?;
        *self = Self { replans: self.replans, progress: self.progress, traces_cast: self.traces_cast, ..planned };
        Some(())
    }

    fn walk_on(&mut self, navigator: &Navigator, motion: &Motion) -> Walking {
        let (route, terrain) = (self.route.clone(), &navigator.terrain);
        if self.has_strayed {
            return Walking::Lost;
        }
        let Some(stage) = route.stages.get(self.stage) else { return Walking::Lost };
        if !motion.grounded || terrain.mover().pad_under(motion).is_some() {
            return self.ride_out(terrain, stage, motion);
        }
        if self.takes_crossing(terrain, stage, motion) {
            return Walking::TookOff;
        }
        if self.steering.is_stuck() || self.slips > SLIPS {
            return self.go_round(navigator, stage, motion);
        }
        let heading_for = self.steering.next;
        let input = self.steering.input(|index| corner(stage, index), motion, &terrain.body);
        self.slips = if self.steering.next == heading_for { self.slips } else { 0 };
        Walking::Steer(input)
    }

    /// Begins the stage's crossing, if the body is at its take-off or can run straight into it.
    fn takes_crossing(&mut self, terrain: &Terrain, stage: &Stage, motion: &Motion) -> bool {
        let Some(crossing) = &stage.crossing else { return false };
        let (body, off) = (&terrain.body, motion.feet.xz().distance(crossing.start.feet.xz()));
        let is_last_corner = corner(stage, self.steering.next + 1).is_none();
        let is_as_near_as_it_gets = self.steering.stalled > 0 && off < body.radius / 2.0;
        let is_still = body.inertia().is_none() || motion.velocity.length() < ON_THE_SPOT;
        let is_there = is_last_corner && is_still && (off < ON_THE_SPOT || is_as_near_as_it_gets);
        if is_there && crossing.cooled_tick.is_some_and(|tick| motion.cooldown > tick) {
            (self.flight, self.flown) = (Arc::new([Input::default()]), 0);
            return true;
        }
        let script = match is_there {
            true => lands(terrain, crossing, motion).then(|| crossing.script.clone()),
            false => stage.source.and_then(|_| rolling::start(terrain, crossing, motion)),
        };
        let Some(script) = script else { return false };
        let onward = self.route.stages.get(self.stage + 1).and_then(|next| next.walk.get(1).copied());
        (self.flight, self.flown) = (rolling::finish(terrain, crossing, &script, motion, onward).into(), 0);
        (self.stage, self.steering) = (self.stage + 1, Steering::toward(0));
        if self.flight.len() < script.ticks() as usize {
            self.steering.next = 1;
        }
        (self.aim, self.cast) = (Some(Aim::Landing(crossing.landing)).filter(|_| !crossing.is_tight()), None);
        self.tolerance = crossing.is_tight().then(|| crossing.tolerance(terrain));
        true
    }

    /// A bump or a steep way down may take the body off the ground. The walk goes on if it lands in sight of it.
    fn ride_out(&mut self, terrain: &Terrain, stage: &Stage, motion: &Motion) -> Walking {
        let mut trial = Trial::new(terrain.mover(), *motion);
        let Some(landing) = trial.coast().then(|| terrain.footing(trial.motion.feet)).flatten() else {
            return Walking::Lost;
        };
        let next = self.steering.next;
        let is_in_sight =
            |&index: &usize| stage.walk.get(index).is_some_and(|&at| terrain.mesh.walk_straight(landing, at).is_some());
        let is_bump = trial.motion.feet.distance(motion.feet) < 2.0 * terrain.body.radius + terrain.body.step_height;
        let Some(next) = [next + 1, next].into_iter().find(is_in_sight).or(is_bump.then_some(next)) else {
            return Walking::Lost;
        };
        // A body that keeps slipping back on its way to the same corner is stuck too.
        self.slips = if next == self.steering.next { self.slips + 1 } else { 0 };
        (self.flight, self.flown, self.steering) = (trial.script.inputs().collect(), 0, Steering::toward(next));
        Walking::TookOff
    }

    /// Where there is no way round to the rest of the walk, the route is planned again without this stage's crossing.
    fn go_round(&mut self, navigator: &Navigator, stage: &Stage, motion: &Motion) -> Walking {
        let ahead = stage.walk.iter().skip(self.steering.next).copied();
        let walk: Vec<_> = std::iter::once(motion.feet).chain(ahead).collect();
        let is_at_take_off = stage.crossing.is_some() && plan::length(&walk) < 2.5 * navigator.terrain.body.radius;
        let mark = self.target.sphere().filter(|_| stage.crossing.is_none());
        let may_jump = navigator.links.method == Method::Generated;
        let Some(script) =
            (!is_at_take_off).then(|| detour::find(&navigator.terrain, *motion, &walk, mark, may_jump)).flatten()
        else {
            self.banned.extend(stage.source);
            return Walking::Lost;
        };
        (self.flight, self.flown, self.has_strayed) = (script.inputs().collect(), 0, true);
        Walking::TookOff
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        let counts =
            [self.stage, self.steering.next, self.steering.stalled as usize, self.flown, self.replans as usize];
        counts.into_iter().for_each(|count| hasher.count(count));
        self.route.stages.iter().flat_map(|stage| &stage.walk).for_each(|&corner| hasher.vector(corner));
    }

    pub fn draw(&self, terrain: &Terrain, motion: Motion, drawing: &mut Drawing) {
        self.cast.iter().for_each(|cast| cast.draw(drawing));
        let layer = drawing.layer("route");
        let flight: Vec<_> =
            terrain.mover().replay(motion, self.flight().iter().copied()).iter().map(|state| state.feet).collect();
        layer.path(&flight);
        let mut stages = self.route.stages.iter().skip(self.stage);
        if let Some(stage) = stages.next() {
            let ahead = flight.last().into_iter().chain(stage.walk.iter().skip(self.steering.next));
            stage.draw(terrain, &ahead.copied().collect::<Vec<_>>(), layer);
        }
        stages.for_each(|stage| stage.draw(terrain, &stage.walk, layer));
    }
}

enum Walking {
    Steer(Input),
    TookOff,
    /// After a flight that was no part of the route.
    Landed,
    Lost,
}

/// The corners of a stage's walk, and then its take-off, which may lie a little off the navmesh.
fn corner(stage: &Stage, index: usize) -> Option<DVec3> {
    stage
        .walk
        .get(index)
        .copied()
        .or_else(|| Some(stage.crossing.as_ref().filter(|_| index == stage.walk.len())?.start.feet))
}

/// Whether a crossing's inputs end where they should from where the body really stands.
fn lands(terrain: &Terrain, crossing: &Crossing, motion: &Motion) -> bool {
    motion.feet.distance(crossing.start.feet) < ON_THE_SPOT
        || terrain
            .mover()
            .replay(*motion, crossing.script.inputs())
            .last()
            .is_some_and(|end| end.feet.distance(crossing.end.feet) < terrain.body.radius)
}
