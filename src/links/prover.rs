//! Aims one jump or drop by the equations, makes it with the mover, and judges where it ends.

use super::flights::{Flight, FlightLog, bits};
use super::media::Media;
use super::repair::Repair;
use super::{Attempt, Crossing, Fault};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::motion::{Body, Input, Trial};
use crate::moves::{Leap, Medium, Move};
use crate::navmesh::{Spot, Terrain};
use std::borrow::Cow;
use std::sync::OnceLock;

/// A landing may be this many radii off the navmesh: a cell.
const LANDING_SLACK: f64 = 0.25;
/// From the navmesh's edge to where a body that runs off it starts to fall, in radii.
pub const BRINK: f64 = 1.7;

#[derive(Clone, Copy)]
pub struct Prover<'a> {
    pub terrain: &'a Terrain,
    pub margin: f64,
    /// Into `Terrain::leaps`: the one that it jumps by.
    pub leap: u8,
    pub(super) log: Option<&'a FlightLog<'a>>,
    /// What need not be found again, after an edit.
    pub repair: Option<&'a Repair<'a>>,
    /// None if it may not swim or climb.
    pub(super) media: Option<&'a OnceLock<Media>>,
    /// Whether any one way between two islands will do.
    pub(super) is_sparing: bool,
}

/// A drop, by the equations.
struct Fall {
    /// Metres to where it begins, and on from there.
    brink: f64,
    beyond: f64,
    /// In the air.
    time: f64,
    /// Of the run speed.
    share: f64,
}

/// The share of air control that carries a flight over `distance` in `time`, from `speed` up to the body's limit.
fn push_for(body: &Body, speed: f64, distance: f64, time: f64) -> f64 {
    let (short, headroom) = (distance - speed * time, body.max_air_speed - speed);
    if body.air_control == 0.0 || short <= 1e-9 || headroom <= 0.0 {
        return 0.0;
    }
    let reaches_limit = 2.0 * short / time > headroom;
    let needed = if reaches_limit {
        headroom * headroom / (2.0 * (headroom * time - short)).max(1e-9)
    } else {
        2.0 * short / (time * time)
    };
    (needed / body.air_control).min(1.0)
}

impl<'a> Prover<'a> {
    pub fn new(terrain: &'a Terrain, margin: f64) -> Self {
        Self { terrain, margin, leap: 0, log: None, repair: None, media: None, is_sparing: false }
    }

    /// The same for each of the body's leaps.
    pub fn by_each_leap(self) -> impl Iterator<Item = Self> + Clone {
        (0..self.terrain.leaps.len() as u8).map(move |leap| self.by_leap(leap))
    }

    pub fn by_leap(self, leap: u8) -> Self {
        Self { leap, ..self }
    }

    pub fn sparing(self, is_sparing: bool) -> Self {
        Self { is_sparing, ..self }
    }

    pub fn with_no_margin(self) -> Self {
        Self { margin: 0.0, ..self }
    }

    pub fn own_leap(&self) -> &'a Leap {
        &self.terrain.leaps[usize::from(self.leap)]
    }

    /// The one for the equations of its leap's reach.
    pub fn leaper(&self) -> &'a Body {
        &self.own_leap().reach
    }

    /// The level's water and ladders, if it has any that the body may use.
    pub fn media(&self) -> Option<&'a Media> {
        let has_any = Medium::all().any(|medium| medium.is_open_to(&self.terrain.mover()));
        Some(self.media.filter(|_| has_any)?.get_or_init(|| Media::chart(self.terrain)))
    }

    pub(super) fn recall_or(
        &self,
        flight: Flight,
        fly: impl FnOnce() -> Result<Trial<'a>, Attempt>,
    ) -> Result<Trial<'a>, Attempt> {
        match self.log {
            Some(log) => log.recall_or(flight, self.terrain.mover(), fly),
            None => fly(),
        }
    }

    /// Jumps so as to come down on `aim`, and flies until the body is on the ground or has no hope of it. With `late`,
    /// air control does as much of the work as it can, which is how to climb a ledge from close under it.
    pub fn leap(&self, from: DVec3, aim: DVec3, late: bool) -> Result<Trial<'a>, Attempt> {
        let back = self.room_behind(from, (aim - from).xz().normalize_or_zero());
        let flight = Flight::Leap { ends: [back, from, aim].map(bits), late, leap: self.leap };
        self.recall_or(flight, || self.leap_from(self.ready(from)?, Some(back), aim, late))
    }

    /// The same from wherever a trial has got to. With a place `back` from there, it must be `ready`, and takes a run-up.
    pub fn leap_from(
        &self,
        mut trial: Trial<'a>,
        back: Option<DVec3>,
        goal: DVec3,
        late: bool,
    ) -> Result<Trial<'a>, Attempt> {
        let from = trial.motion.feet;
        let (leap, aim) = self.own_leap().fitted(&self.terrain.body, from, goal);
        let (body, rise, (direction, distance)) =
            (&leap.body, aim.y - from.y, (aim - from).xz().normalize_and_length());
        let time = body.jump_time(rise.min(body.apex() * 0.999)).ok_or(Attempt::untried(Fault::TooHigh(rise), from))?;
        let by_air = body.air_control * time * time / 2.0;
        let speed = ((distance - if late { by_air } else { 0.0 }) / time).clamp(0.0, body.run_speed);
        let opening = leap.opening(direction * speed / body.run_speed);
        if let Some(back) = back {
            trial = self.run_up(trial, back, opening.steer)?;
        }
        let launch = trial.mover.launch(trial.motion, opening).filter(|_| body.inertia().is_some());
        let push = push_for(body, launch.map_or(speed, |launch| launch.xz().length()), distance, time);
        trial.leap_to(&leap, opening.steer, distance, rise);
        self.fly_on(&mut trial, direction, push, aim);
        // One that was aimed short has pulled itself onto the very edge.
        if aim != goal && trial.is_footed() && (trial.motion.feet.y - goal.y).abs() < body.step_height + body.radius {
            trial.walk_to(goal.xz());
        }
        Ok(trial)
    }

    /// Runs off the edge at the speed that should bring the body down on `aim`.
    pub fn drop(&self, from: Spot, aim: DVec3) -> Result<Crossing, Attempt> {
        let (Terrain { level, mesh, body, .. }, way) = (self.terrain, (aim - from.at).with_y(0.0).normalize_or_zero());
        let edge = mesh.walk_toward(from, aim.xz()).at;
        // To run along a wall in search of its end costs as much as many flights.
        let waist = edge + body.waist();
        if !level.is_clear(waist, waist + way * (BRINK + 0.5) * body.radius) {
            return Err(Attempt::untried(Fault::NoLedge, from.at));
        }
        let ends = [self.room_behind(from.at, way.xz()), from.at, edge, aim];
        self.judge(Move::Drop, from, &self.recall_or(Flight::Drop(ends.map(bits)), || self.fly_drop(ends))?)
    }

    /// The seconds that the equations give such a drop, and any walk on to its aim. None if it falls short of that floor.
    pub fn drop_time(&self, from: Spot, aim: Spot) -> Option<f64> {
        let Terrain { mesh, body, .. } = self.terrain;
        let Fall { brink, beyond, time, share } = self.fall(from.at, mesh.walk_toward(from, aim.at.xz()).at, aim.at);
        let short = (beyond - body.air_range(time)).max(0.0);
        let landing = aim.at.xz().move_towards(from.at.xz(), short);
        let lands = mesh.end_of_walk(aim, landing).is_some_and(|(_, end)| end.distance(landing) <= body.radius / 4.0);
        lands.then_some((brink / share + short) / body.run_speed + time)
    }

    fn fall(&self, from: DVec3, edge: DVec3, aim: DVec3) -> Fall {
        let body = &self.terrain.body;
        let brink = edge.xz().distance(from.xz()) + BRINK * body.radius;
        let (beyond, time) =
            (aim.xz().distance(from.xz()) - brink, (2.0 * (edge.y - aim.y).max(0.01) / body.gravity).sqrt());
        Fall {
            brink,
            beyond,
            time,
            share: (beyond / time / body.run_speed).clamp(0.1_f64.min(1.0 / body.run_speed), 1.0),
        }
    }

    fn fly_drop(&self, [back, from, edge, aim]: [DVec3; 4]) -> Result<Trial<'a>, Attempt> {
        let (body, trial) = (&self.terrain.body, self.ready(from)?);
        let (direction, Fall { brink, beyond, time, share }) =
            ((aim - trial.start).xz().normalize_and_length().0, self.fall(trial.start, edge, aim));
        let mut trial = self.run_up(trial, back, direction * share)?;
        self.run_off(&mut trial, direction * share, brink + 3.0 * body.radius)?;
        self.fly_on(&mut trial, direction, push_for(body, body.run_speed, beyond, time), aim);
        Ok(trial)
    }

    pub fn run_off(&self, trial: &mut Trial, steer: DVec2, distance: f64) -> Result<(), Attempt> {
        let has_left = trial.run_off(Input::toward(steer), distance);
        let brink = trial.motion.feet.with_y(trial.take_off.y);
        let is_trespassing =
            [brink, brink.midpoint(trial.take_off)].iter().any(|&feet| self.terrain.level.is_forbidden(feet));
        match (has_left, is_trespassing || trial.pads_ridden > 0) {
            (_, true) => Err(Attempt::of(trial, Fault::KeepOut)),
            (false, _) => Err(Attempt::of(trial, Fault::NoLedge)),
            _ => Ok(()),
        }
    }

    pub fn jump(&self, from: Spot, aim: DVec3, late: bool) -> Result<Crossing, Attempt> {
        let trial = self.leap(from.at, aim, late)?;
        self.judge(self.own_leap().kind_of(&trial.script), from, &trial)
    }

    fn fly_on(&self, trial: &mut Trial, direction: DVec2, push: f64, aim: DVec3) {
        let body = &self.terrain.body;
        let lowest = aim.y - body.step_height - body.height;
        let crawl = 0.1 * trial.motion.velocity.xz().length();
        // A body that is stopped over its aim may still come down on it.
        let is_stopped = |trial: &Trial| {
            trial.impact.is_some()
                && trial.motion.velocity.xz().dot(direction) <= crawl
                && (aim - trial.motion.feet).xz().dot(direction) > 2.0 * body.radius
        };
        trial.fly(direction * push, |trial| {
            (push == 0.0 && is_stopped(trial)) || (trial.motion.feet.y < lowest && trial.is_sinking())
        });
    }

    /// The crossing that a trial amounts to, if it has ended safely on the navmesh.
    pub fn judge(&self, kind: Move, entry: Spot, trial: &Trial) -> Result<Crossing, Attempt> {
        self.judge_within(kind, entry, trial, LANDING_SLACK * self.terrain.body.radius)
    }

    /// The same for one that has touched its goal, and so may end in water or on a ladder.
    pub fn judge_touch(&self, kind: Move, entry: Spot, trial: &Trial) -> Option<Crossing> {
        if !trial.motion.is_held {
            return self.judge(kind, entry, trial).ok();
        }
        let entry = self.entry_of(entry, trial);
        Some(Crossing::of(kind, entry, self.media()?.way_out(trial).unwrap_or(entry), trial))
    }

    pub fn judge_within(&self, kind: Move, entry: Spot, trial: &Trial, off_mesh: f64) -> Result<Crossing, Attempt> {
        let (terrain, landed, mut trial) = (self.terrain, trial, Cow::Borrowed(trial));
        if trial.is_footed() && !trial.is_settled() {
            trial.to_mut().brake();
        }
        let exit = trial.is_settled().then(|| terrain.spot_underfoot(trial.motion.feet, off_mesh)).flatten();
        let exit = exit.ok_or_else(|| Attempt::of(&trial, Fault::Missed))?;
        if let Some(excess) = landed.excess_drop().filter(|_| kind != Move::Teleport) {
            return Err(Attempt::of(&trial, Fault::TooDeep(excess)));
        }
        let (landing, leap) = (landed.landing.unwrap_or(landed.motion.feet), self.leap);
        let crossing = Crossing { landing, leap, ..Crossing::of(kind, self.entry_of(entry, &trial), exit, &trial) };
        let is_fragile = self.margin > 0.0 && kind != Move::Teleport && !crossing.tolerates(terrain, self.margin);
        if is_fragile { Err(Attempt::of(&trial, Fault::Fragile)) } else { Ok(crossing) }
    }
}
