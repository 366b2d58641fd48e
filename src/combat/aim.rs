//! Where to shoot so as to hit, and how far off that a shot goes.

use crate::geometry::{DVec3, Random};
use crate::input::{Field, Refusal};
use schemars::JsonSchema;
use serde::Deserialize;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "camelCase", expecting = "an object")]
pub struct AimSettings {
    /// Aims where the bullet will meet a target that keeps its velocity.
    pub lead: bool,
    /// At 0 a bot has the whole of `error` and `reaction`, and at 1 it has neither.
    pub difficulty: f64,
    /// The most that a shot goes wide, in degrees.
    pub error: f64,
    /// Seconds from seeing an enemy to the first shot or blow.
    pub reaction: f64,
    /// Degrees a second.
    pub turn_speed: f64,
}

impl Default for AimSettings {
    fn default() -> Self {
        Self { lead: false, difficulty: 1.0, error: 6.0, reaction: 0.8, turn_speed: 540.0 }
    }
}

impl AimSettings {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("difficulty").within(self.difficulty, 0.0..=1.0)?;
        field.child("error").within(self.error, 0.0..=45.0)?;
        field.child("reaction").within(self.reaction, 0.0..=60.0)?;
        field.child("turnSpeed").within(self.turn_speed, 1.0..=100_000.0)
    }

    pub fn own_error(&self) -> f64 {
        self.error * (1.0 - self.difficulty)
    }

    pub fn own_reaction(&self) -> f64 {
        self.reaction * (1.0 - self.difficulty)
    }
}

/// The earliest time at which a bullet can meet a target that is at `offset` now. None if the target outruns it.
pub fn intercept(offset: DVec3, velocity: DVec3, speed: f64) -> Option<f64> {
    // |offset + velocity t| = speed t, in the form that holds when the two speeds are equal as well.
    let (receding, squared) = (offset.dot(velocity), offset.length_squared());
    let divisor = (receding * receding + (speed * speed - velocity.length_squared()) * squared).sqrt() - receding;
    (divisor > 0.0).then(|| squared / divisor)
}

/// A direction up to so many degrees off, each angle as likely as another, so that shots gather toward the middle.
pub fn scatter(direction: DVec3, degrees: f64, random: &mut Random) -> DVec3 {
    let off = libm::tan(degrees.to_radians() * random.unit());
    let ((sin, cos), (across, up)) = (libm::sincos(TAU * random.unit()), direction.any_orthonormal_pair());
    (direction + (across * cos + up * sin) * off).normalize()
}

/// `from`, turned toward `to` by an angle at most. It turns round about the vertical.
pub fn turn(from: DVec3, to: DVec3, radians: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(radians.min(TAU / 2.0));
    if from.dot(to) >= cos {
        return to;
    }
    let is_about_turn = from.dot(to) < -0.9;
    let level = DVec3::Y.cross(from);
    let sideways = if is_about_turn { level * level.dot(to).signum() } else { to - from * from.dot(to) };
    (from * cos + sideways.try_normalize().unwrap_or(DVec3::X) * sin).normalize()
}
