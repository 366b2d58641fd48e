//! Lower and slower, for as long as the button is down or there is no room to stand. The feet stay where they are.

use super::{Button, Facts, Lever, Move, Rules, Value, ValueInfo};
use crate::geometry::{DVec3, plan};
use crate::input::{Field, Refusal};
use crate::motion::{Body, Input, Motion, Mover, Stance, TICK};

pub struct Crouch;

const BUTTON: Button = Button { keys: &["KeyC"], is_held: true, ..Button::new("crouch", "Crouch", 'c') };

const HEIGHT: Value = Value {
    info: ValueInfo::new("crouchHeight", "Crouch height", "m", [2.0, 0.05]),
    limit: 100.0,
    get: |body| body.crouch_height,
    set: |body, value| body.crouch_height = value,
    levers: &[Lever::lowering(|mover| mover.body.crouch_height / (2.0 * mover.body.radius), &[])],
    ..Value::PLAIN
};

const SPEED: Value = Value {
    info: ValueInfo {
        follows: Some("runSpeed"),
        share: 0.5,
        ..ValueInfo::new("crouchSpeed", "Crouch speed", "m/s", [10.0, 0.1])
    },
    get: Body::creeping_speed,
    set: |body, value| body.crouch_speed = Some(value),
    ..Value::PLAIN
};

const FACTS: Facts = Facts { button: Some(BUTTON), values: &[HEIGHT, SPEED], ..Facts::of("crouch", None) };

/// Whether the body would be deeper in the level upright than crouched, a tick on. A whole step costs much more to try.
fn meets_head(lowest: &Mover, motion: &Motion, input: &Input) -> bool {
    let (body, upright) = (lowest.body, lowest.upright());
    let velocity = lowest.launch(*motion, *input).unwrap_or(plan::lift(input.steer * body.run_speed, 0.0));
    let ahead = motion.feet + velocity * TICK;
    let places = [ahead, ahead + DVec3::Y * body.step_height / 2.0, ahead + DVec3::Y * body.step_height];
    let near = lowest.near(&upright.capsule(ahead).bounds().with(ahead + DVec3::Y * (body.height + body.step_height)));
    let depth =
        |mover: &Mover, feet: DVec3| near.deepest_overlap(&mover.capsule(feet)).map_or(0.0, |overlap| overlap.depth);
    places[..if motion.grounded { 3 } else { 1 }].iter().any(|&feet| depth(&upright, feet) > depth(lowest, feet) + 1e-6)
}

impl Rules for Crouch {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn is_had_by(&self, body: &Body) -> bool {
        body.crouch_height > 0.0
    }

    fn validate(&self, body: &Body, field: &Field) -> Result<(), Refusal> {
        let (height, speed) = (body.crouch_height, body.creeping_speed());
        let (name, message) = match () {
            _ if !self.is_had_by(body) => return Ok(()),
            _ if height > body.height => {
                ("crouchHeight", format!("must be no more than the height, {}, but is {height}.", body.height))
            }
            _ if height < 2.0 * body.radius => (
                "crouchHeight",
                format!("must be 0, or at least twice the radius, {}, but is {height}.", 2.0 * body.radius),
            ),
            _ if speed > body.run_speed => {
                ("crouchSpeed", format!("must be no more than runSpeed, {}, but is {speed}.", body.run_speed))
            }
            _ => return field.child("crouchSpeed").within(speed, 0.005..=SPEED.limit),
        };
        Err(field.child(name).refuse(message))
    }

    #[inline(always)]
    fn stance(&self, upright: &Mover, motion: &Motion, input: &Input) -> Option<Stance> {
        let body = upright.body;
        let is_crouched = self.is_had_by(body)
            && match motion.acted {
                // It ends a mantle in the stance that it found room for.
                Move::Mantle if !motion.grounded => motion.crouched,
                _ if input.buttons.has(BUTTON) => true,
                // One at rest may have been put there.
                _ => (motion.crouched || motion.velocity == DVec3::ZERO) && !upright.fits(motion.feet),
            };
        is_crouched.then(|| Stance { height: body.crouch_height, speed: body.creeping_speed() })
    }

    /// It ducks wherever its height alone makes a difference.
    #[inline(always)]
    fn reflex(&self, lowest: &Mover, motion: &Motion, input: &Input, hindered: &Motion) -> Option<Input> {
        (self.is_had_by(lowest.body) && !hindered.crouched).then_some(())?;
        (hindered.is_dead || meets_head(lowest, motion, input)).then_some(())?;
        let (ducked, _) = lowest.step_as_it_is(motion, input, None);
        let is_better = !ducked.is_dead && (hindered.is_dead || ducked.feet.distance(hindered.feet) > 1e-4);
        is_better.then(|| input.pressing(Move::Crouch))
    }
}
