//! The ways in which a body throws itself off the ground.

use super::Move;
use crate::geometry::DVec2;
use crate::motion::{Body, Input, Motion, TICK, Trial, ticks_in};

#[derive(Clone, Copy)]
pub struct Leap {
    /// What its links are called, and what it leaves the ground by.
    pub made: Move,
    pub opener: Move,
    /// For the equations: the body whose plain jump goes as high, and stays up as long.
    pub body: Body,
    pub sequel: Option<Sequel>,
}

/// A move that is made so many times in mid-flight.
#[derive(Clone, Copy)]
pub struct Sequel {
    pub made: Move,
    pub count: u8,
    pub is_due: fn(&Motion, &Cue) -> bool,
}

/// A sequel that is still to come, in a flight that is aimed to come down at some height.
#[derive(Clone, Copy)]
pub struct Cue {
    pub sequel: Sequel,
    /// The heights of the take-off, of the aim, and of the highest that the leap can go.
    pub from: f64,
    pub aim: f64,
    pub top: f64,
    pub gravity: f64,
    /// The trial's tick on which it should come down.
    lands: u32,
}

impl Leap {
    pub(super) fn by(made: Move, body: Body) -> Self {
        Self { made, opener: made, body, sequel: None }
    }

    /// The first is the plain jump, even if that has no speed. Each is for where those before it will not do.
    pub fn all(body: &Body) -> Vec<Self> {
        let mut leaps = Vec::new();
        let had = Move::ALL.into_iter().rev().map(Move::rules).filter(|rules| rules.is_had_by(body));
        had.for_each(|rules| rules.add_leaps(body, &mut leaps));
        leaps
    }

    /// Its place among them.
    pub fn highest(leaps: &[Self]) -> usize {
        (0..leaps.len()).fold(0, |best, own| if leaps[own].body.apex() > leaps[best].body.apex() { own } else { best })
    }

    pub fn is_ready(&self, motion: &Motion) -> bool {
        motion.cooldown == 0 || !self.opener.facts().cools
    }

    pub fn opening(&self, steer: DVec2) -> Input {
        Input::toward(steer).pressing(self.opener)
    }
}

impl Trial<'_> {
    /// Takes off. Whatever is asked of the trial from here on, it makes the rest of the leap by itself, so as to come
    /// down `rise` higher as late as it can.
    pub fn leap(&mut self, leap: &Leap, steer: DVec2, rise: f64) {
        let (from, body) = (self.motion.feet.y, self.mover.body);
        self.step(leap.opening(steer));
        let Some(sequel) = leap.sequel else { return };
        if self.is_footed() {
            self.run_off(Input::toward(steer), 3.0 * body.radius);
        }
        let rise = rise.min(0.999 * leap.body.apex());
        let lands = self.script.ticks() + ticks_in(leap.body.jump_time(rise).unwrap_or(0.0));
        let (aim, top) = (from + rise, from + leap.body.apex());
        self.cue = (!self.motion.grounded).then_some(Cue { sequel, from, aim, top, gravity: body.gravity, lands });
    }

    /// Whether nothing that it means to do will take it up again.
    pub fn is_sinking(&self) -> bool {
        self.motion.velocity.y < 0.0 && self.cue.is_none()
    }

    /// As `Body::steering` on the way down, but with what is left of the leap counted in.
    pub fn steering(&self, aim: crate::geometry::DVec3) -> Option<DVec2> {
        match self.cue {
            Some(cue) => {
                let time = f64::from(cue.lands.saturating_sub(self.script.ticks())) * TICK;
                self.mover.body.steering_within(&self.motion, aim, time)
            }
            None => self.mover.body.steering(&self.motion, aim, 1),
        }
    }
}

impl Cue {
    /// With the sequel's button down, if its time has come.
    pub fn prompt(&self, motion: &Motion, input: Input) -> Input {
        let pressed = input.pressing(self.sequel.made);
        if pressed.buttons != motion.pressed && (self.sequel.is_due)(motion, self) { pressed } else { input }
    }

    pub fn is_over(&self, motion: &Motion) -> bool {
        motion.grounded || motion.rope.is_some() || motion.uses(self.sequel.made) >= self.sequel.count
    }
}
