//! In any direction, with no gravity, for as long as the input has an upward part.

use super::{Facts, Rules, Value, ValueInfo};
use crate::geometry::{DVec2, plan};
use crate::motion::{Body, Flight, Input, Motion, Mover, Tick};

pub struct Fly;

const SPEED: Value = Value {
    info: ValueInfo::new("flySpeed", "Fly speed", "m/s", [20.0, 0.5]),
    limit: 200.0,
    get: |body| body.fly_speed,
    set: |body, value| body.fly_speed = value,
    levers: &[],
};

const FACTS: Facts = Facts { values: &[SPEED], ..Facts::of("flight", None) };

impl Rules for Fly {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    #[inline(always)]
    fn step(&self, mover: &Mover, motion: &Motion, input: &Input) -> Option<Tick> {
        let climb = input.climb.filter(|_| self.is_had_by(mover.body))?;
        let velocity =
            plan::lift(input.steer.clamp_length_max(1.0), climb).clamp_length_max(1.0) * mover.body.fly_speed;
        Some(Tick::Flight(Flight {
            start: Motion { velocity, ..motion.airborne() },
            steering: DVec2::ZERO,
            gravity: 0.0,
        }))
    }

    fn is_had_by(&self, body: &Body) -> bool {
        body.fly_speed > 0.0
    }
}
