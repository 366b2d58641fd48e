use super::{Motion, TICK};
use crate::geometry::DVec3;
use crate::input::{Field, Refusal};
use crate::level::Capsule;
use crate::moves::{Move, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An upright capsule and what it can do. Metres, seconds and degrees.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "camelCase", expecting = "an object")]
pub struct Body {
    pub radius: f64,
    /// The whole capsule, at least twice the radius.
    pub height: f64,
    pub step_height: f64,
    pub max_slope: f64,
    /// Horizontal, on slopes too.
    pub run_speed: f64,
    /// Upward, at take-off.
    pub jump_speed: f64,
    pub gravity: f64,
    /// Horizontal acceleration in the air.
    pub air_control: f64,
    /// The horizontal speed past which air control turns and brakes the body, but does not speed it up.
    pub max_air_speed: f64,
    /// Take-off height minus landing height.
    pub max_drop: f64,
    /// On the ground, and when it flies. At 0, velocity changes at once.
    pub acceleration: f64,
    /// Likewise, to slow down or to turn. At 0, it is the same as `acceleration`.
    pub braking: f64,
    /// From how far the grappling hook takes hold of an anchor. At 0, there is no hook.
    pub hook_range: f64,
    /// Upward, from striking the ground with the shield. At 0, there is no such bounce.
    pub bounce_speed: f64,
    /// Seconds from one bounce to the next.
    pub bounce_cooldown: f64,
    /// Above 0, the body can fly: under the method `volume`, in an audit, and in the hands of a person.
    pub fly_speed: f64,
    /// Jumps in the air between two landings.
    pub air_jumps: u32,
    /// Upward, from each jump in the air. By default, `jumpSpeed`.
    pub air_jump_speed: Option<f64>,
    /// A jump may leave at any speed from this to `jumpSpeed`. At 0, only at `jumpSpeed`.
    pub min_jump_speed: f64,
    /// Seconds after running off an edge in which a jump still works.
    pub coyote_time: f64,
    /// How far above its feet a ledge may be that it pulls itself onto. At 0, it does not.
    pub mantle_height: f64,
    /// Seconds that this takes.
    pub mantle_time: f64,
    /// The whole capsule when crouched. At 0, it does not crouch.
    pub crouch_height: f64,
    /// On the ground and at take-off, when crouched. By default, half of `runSpeed`.
    pub crouch_speed: Option<f64>,
    /// On a ladder. At 0, it uses none.
    pub climb_speed: f64,
    /// At 0, water is a hazard to it.
    pub swim_speed: f64,
    /// To land more than this below the take-off kills, unless in water. At 0, no fall does.
    pub lethal_drop: f64,
}

/// Frozen: these are what format version 1 means by an omitted field.
impl Default for Body {
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.8,
            step_height: 0.4,
            max_slope: 45.0,
            run_speed: 6.0,
            jump_speed: 8.0,
            gravity: 20.0,
            air_control: 0.0,
            max_air_speed: 1000.0,
            max_drop: 4.0,
            acceleration: 0.0,
            braking: 0.0,
            hook_range: 0.0,
            bounce_speed: 0.0,
            bounce_cooldown: 2.0,
            fly_speed: 0.0,
            air_jumps: 0,
            air_jump_speed: None,
            min_jump_speed: 0.0,
            coyote_time: 0.0,
            mantle_height: 0.0,
            mantle_time: 0.5,
            crouch_height: 0.0,
            crouch_speed: None,
            climb_speed: 3.0,
            swim_speed: 3.0,
            lethal_drop: 0.0,
        }
    }
}

/// Degrees allowed over `max_slope`: without it, rounding decides the fate of every 45° bevel.
const SLOPE_ALLOWANCE: f64 = 0.5;

/// An acceleration that reverses the fastest run within a tick.
const AT_ONCE: f64 = 24_000.0;

impl Body {
    /// No level is as high.
    pub(crate) const DEEPEST_DROP: f64 = 10_000.0;

    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("radius").within(self.radius, 0.01..=20.0)?;
        field.child("height").within(self.height, 0.02..=100.0)?;
        if self.height < 2.0 * self.radius {
            let message = format!("must be at least twice the radius, {}, but is {}.", 2.0 * self.radius, self.height);
            return Err(field.child("height").refuse(message));
        }
        field.child("stepHeight").within(self.step_height, 0.0..=100.0)?;
        field.child("maxSlope").within(self.max_slope, 0.0..=85.0)?;
        field.child("runSpeed").within(self.run_speed, 0.01..=200.0)?;
        field.child("gravity").within(self.gravity, 0.1..=1000.0)?;
        field.child("airControl").within(self.air_control, 0.0..=1000.0)?;
        field.child("maxAirSpeed").within(self.max_air_speed, 0.0..=1000.0)?;
        field.child("maxDrop").within(self.max_drop, 0.0..=Self::DEEPEST_DROP)?;
        field.child("lethalDrop").within(self.lethal_drop, 0.0..=Self::DEEPEST_DROP)?;
        for (name, rate) in [("acceleration", self.acceleration), ("braking", self.braking)] {
            if rate != 0.0 {
                field.child(name).within(rate, 0.5..=AT_ONCE)?;
            }
        }
        Value::all().try_for_each(|value| field.child(value.info.name).within((value.get)(self), 0.0..=value.limit))?;
        Move::ALL.into_iter().try_for_each(|made| made.rules().validate(self, field))
    }

    /// Of the lowest that it can make itself.
    #[inline]
    pub fn least_height(&self) -> f64 {
        if self.crouch_height > 0.0 { self.crouch_height } else { self.height }
    }

    /// From the feet to a point that is in the body however it stands.
    pub fn waist(&self) -> DVec3 {
        DVec3::Y * self.least_height() / 2.0
    }

    /// On the ground, when crouched.
    pub fn creeping_speed(&self) -> f64 {
        self.crouch_speed.unwrap_or(self.run_speed / 2.0)
    }

    /// Its acceleration and its braking on the ground, unless both are at once.
    pub fn inertia(&self) -> Option<[f64; 2]> {
        let acceleration = if self.acceleration > 0.0 { self.acceleration } else { AT_ONCE };
        let braking = if self.braking > 0.0 { self.braking } else { acceleration };
        (self.acceleration + self.braking > 0.0).then_some([acceleration, braking])
    }

    /// The velocity that a tick of flight makes of one, toward another.
    #[inline]
    pub fn accelerated(&self, velocity: DVec3, wanted: DVec3) -> DVec3 {
        let Some([acceleration, braking]) = self.inertia() else { return wanted };
        velocity
            .move_towards(wanted, TICK * if (wanted - velocity).dot(velocity) < 0.0 { braking } else { acceleration })
    }

    pub fn capsule(&self, feet: DVec3) -> Capsule {
        Capsule { feet, radius: self.radius, height: self.height }
    }

    /// As it is in some state.
    pub fn capsule_in(&self, motion: &Motion) -> Capsule {
        Capsule { height: if motion.crouched { self.least_height() } else { self.height }, ..self.capsule(motion.feet) }
    }

    pub fn slope(&self) -> Slope {
        let (sin, cos) = libm::sincos((self.max_slope + SLOPE_ALLOWANCE).to_radians());
        Slope { normal_y: cos, gradient: sin / cos }
    }
}

/// The steepest ground that a body can walk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slope {
    /// The least upward part of the ground's normal.
    pub normal_y: f64,
    /// The most rise over run.
    pub gradient: f64,
}
