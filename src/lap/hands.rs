//! The controls on one tick, in the whole numbers that a person's are rounded to.

use crate::agent::{HEADINGS, Keys, STRENGTHS, heading_of};
use crate::motion::Input;
use crate::moves::{Buttons, Move};

pub const FULL: u8 = STRENGTHS as u8;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Hands {
    pub heading: u8,
    pub strength: u8,
    pub climb: Option<i8>,
    pub buttons: Buttons,
}

pub fn eighths(share: f64) -> i8 {
    (share.clamp(-1.0, 1.0) * f64::from(FULL)).round() as i8
}

impl Hands {
    /// What a bot's input says outright, a person says with a button.
    pub fn nearest_to(mut input: Input) -> Self {
        input = if input.hook.is_some() { input.pressing(Move::Swing) } else { input };
        input = if input.ease > 0.5 { input.pressing(Move::ShortHop) } else { input };
        let (heading, strength) = (heading_of(input.steer), eighths(input.steer.length()) as u8);
        Self { heading, strength, climb: input.climb.map(eighths), buttons: input.buttons }
    }

    /// By a share of a half turn.
    pub fn turned(self, by: f64) -> Self {
        let steps = (by * (HEADINGS / 2) as f64).round() as i64;
        Self { heading: (i64::from(self.heading) + steps).rem_euclid(HEADINGS) as u8, ..self }
    }

    pub fn keys(self) -> Keys {
        Keys::whole(self.heading, self.strength, self.climb, self.buttons)
    }

    pub fn presses_any(self) -> bool {
        self.buttons != Buttons::NONE
    }
}
