//! The one mover: a fixed-step capsule controller. Nothing moves a body but `Mover::step`.
//!
//! A tick is cut into strides shorter than the radius, so nothing is tunnelled through, and each stride ends
//! at a place where the capsule overlaps nothing.

mod air;
mod ballistics;
mod body;
mod footing;
mod ground;
mod traces;
mod trial;

pub use body::{Body, Slope};
pub use traces::{Cast, TraceRule, TraceSettings};
pub use trial::{Impact, KeptTrial, Script, Trial};

use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::level::{Level, Nearby, Pad, PlacedKind, TELEPORT_REACH};

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

pub fn ticks_in(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}

/// What a bot or a person asks of a body for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// In plan, of length 1 at most: the share of the run speed on the ground, and of the air control in the air.
    pub steer: DVec2,
    pub jump: bool,
    /// Takes the nearest teleporter, if one is within reach.
    pub teleport: bool,
}

impl Input {
    pub const fn toward(steer: DVec2) -> Self {
        Self { steer, jump: false, teleport: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub feet: DVec3,
    pub velocity: DVec3,
    pub grounded: bool,
}

impl Motion {
    pub fn standing(feet: DVec3) -> Self {
        Self { feet, velocity: DVec3::ZERO, grounded: true }
    }
}

/// A body in a level.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub level: &'a Level,
    pub body: &'a Body,
    pub slope: Slope,
}

/// How far above or below a given start the ground may lie, in metres.
pub const GROUND_REACH: f64 = 1.0;

impl<'a> Mover<'a> {
    pub fn step(&self, motion: Motion, input: Input) -> Motion {
        if let Some((leaving, steering)) = self.take_off(motion, input) {
            return self.fly(&self.level.near(&self.flight_bounds(&leaving, steering)), leaving, steering);
        }
        let teleported = input.teleport.then(|| self.teleport(motion.feet)).flatten();
        teleported.unwrap_or_else(|| self.walk(motion.feet, input.steer.clamp_length_max(1.0) * self.body.run_speed))
    }

    /// If this tick is flown: the state that it begins in, and the acceleration from steering.
    fn take_off(&self, motion: Motion, input: Input) -> Option<(Motion, DVec2)> {
        let steer = input.steer.clamp_length_max(1.0);
        if !motion.grounded {
            let (velocity, wanted) = (motion.velocity.xz(), steer * self.body.air_control);
            let (steered, fastest) = (velocity + wanted * TICK, self.body.max_air_speed.max(velocity.length()));
            let is_too_fast = steered.length() > fastest;
            return Some((
                motion,
                if is_too_fast { (steered.clamp_length_max(fastest) - velocity) / TICK } else { wanted },
            ));
        }
        let jump = (input.jump && self.body.jump_speed > 0.0)
            .then(|| plan::lift(steer * self.body.run_speed, self.body.jump_speed));
        let velocity = self.pad_under(&motion).map(|pad| pad.launch.into()).or(jump)?;
        Some((Motion { velocity, grounded: false, ..motion }, DVec2::ZERO))
    }

    /// The pad that will launch the body on its next tick.
    pub fn pad_under(&self, motion: &Motion) -> Option<&'a Pad> {
        if motion.grounded { self.level.settings.pads.iter().find(|pad| pad.holds(motion.feet)) } else { None }
    }

    fn teleport(&self, feet: DVec3) -> Option<Motion> {
        let teleporters = self.level.settings.links.iter().filter(|link| link.kind == PlacedKind::Teleport);
        let within_reach = teleporters.flat_map(|link| link.ways()).filter(|[from, _]| {
            (*from - feet).with_y(0.0).length() <= TELEPORT_REACH && (from.y - feet.y).abs() <= GROUND_REACH
        });
        let [_, to] = within_reach.min_by(|a, b| a[0].distance(feet).total_cmp(&b[0].distance(feet)))?;
        self.stand(to)
    }

    pub fn has_left_level(&self, motion: &Motion) -> bool {
        motion.feet.y < self.level.bounds().min.y - self.body.height
    }

    /// The body at rest on the nearest ground within `GROUND_REACH` above or below a point that has room for it.
    pub fn stand(&self, at: DVec3) -> Option<Motion> {
        let reach = DVec3::Y * (GROUND_REACH + 1e-6);
        let mut grounds = self.level.hits(at + reach, at - reach);
        grounds.retain(|hit| hit.normal.y > 0.0);
        grounds.sort_by(|a, b| (a.point.y - at.y).abs().total_cmp(&(b.point.y - at.y).abs()));
        let has_room = |feet: &DVec3| !self.level.is_inside_solid(*feet + DVec3::Y * self.body.height / 2.0);
        grounds.iter().find_map(|ground| self.settle(ground.point).filter(has_room)).map(Motion::standing)
    }

    /// All that a body can meet, or feel for with its feet, while it stays within `travel` of `feet`.
    fn surroundings(&self, feet: DVec3, travel: f64) -> Nearby<'a> {
        let Bounds { min, max } = self.body.capsule(feet).bounds();
        let climb = 2.0 * self.body.step_height + travel * self.slope.gradient.max(1.0);
        self.level.near(&Bounds { min, max }.grown(DVec3::new(travel, climb, travel)))
    }
}
