//! In any direction, with no gravity, for as long as the input has an upward part.

use super::medium::{DOWN, UP, climbing, wanted, weightless};
use super::{Facts, Move, Rules, Value, ValueInfo};
use crate::motion::{Body, Input, Motion, Mover, TICK, Tick};

pub struct Fly;

const SPEED: Value = Value {
    info: ValueInfo::new("flySpeed", "Fly speed", "m/s", [20.0, 0.5]),
    get: |body| body.fly_speed,
    set: |body, value| body.fly_speed = value,
    ..Value::PLAIN
};

const FACTS: Facts = Facts {
    button: Some(UP),
    second_button: Some(DOWN),
    ends_fall: true,
    values: &[SPEED],
    ..Facts::of("flight", None)
};

impl Rules for Fly {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    #[inline(always)]
    fn step(&self, mover: &Mover, motion: &Motion, input: &Input) -> Option<Tick> {
        input.climb.filter(|_| self.is_had_by(mover.body))?;
        let wanted = wanted(input) * mover.body.fly_speed;
        // A body that is not yet flying takes to a ladder or to water as any other does, for as far as that goes.
        let is_in_medium =
            || [motion.feet, motion.feet + wanted * TICK].iter().all(|&feet| mover.medium_at(feet).is_some());
        (motion.acted == Move::Fly || !is_in_medium())
            .then(|| weightless(motion, mover.body.accelerated(motion.velocity, wanted)))
    }

    fn complete(&self, _: &Mover, _: &Motion, input: Input) -> Input {
        climbing(input)
    }

    fn is_had_by(&self, body: &Body) -> bool {
        body.fly_speed > 0.0
    }
}
