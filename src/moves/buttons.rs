use super::{Medium, Move};
use crate::motion::{Input, Motion, Mover};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a person presses. Several moves may share one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Button {
    /// Its field in a control.
    pub name: &'static str,
    pub label: &'static str,
    /// Its token in a recording, from a to z.
    pub letter: char,
    /// As a keyboard event's `code` has them.
    pub keys: &'static [&'static str],
    /// Whether it works for as long as it is down, and not once for each press.
    pub is_held: bool,
}

/// A set of them, by their letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Buttons(u32);

impl Button {
    pub(crate) const fn new(name: &'static str, label: &'static str, letter: char) -> Self {
        Self { name, label, letter, keys: &[], is_held: false }
    }

    /// Those of every move, each once.
    pub(crate) fn of_moves() -> impl Iterator<Item = Self> {
        let mut seen = Buttons::NONE;
        let is_new = move |&button: &Self| {
            let known = seen;
            seen = seen.with(button);
            seen != known
        };
        Move::ALL.into_iter().flat_map(|made| made.facts().buttons()).filter(is_new)
    }
}

impl Buttons {
    pub const NONE: Self = Self(0);

    pub const fn with(self, button: Button) -> Self {
        Self(self.0 | 1 << (button.letter as u32 - 'a' as u32))
    }

    pub const fn toggled(self, button: Button) -> Self {
        Self(self.0 ^ Self::NONE.with(button).0)
    }

    #[inline(always)]
    pub const fn has(self, button: Button) -> bool {
        self.0 & Self::NONE.with(button).0 != 0
    }
}

impl Mover<'_> {
    /// Those that can do anything for this body on this level.
    pub fn useful_buttons(&self) -> Vec<Button> {
        let is_of_use = |made: &Move| {
            made.rules().is_had_by(self.body)
                && made.facts().medium.as_ref().is_none_or(|medium| medium.is_open_to(self))
        };
        let is_had = |button: &Button| {
            Move::ALL.into_iter().filter(is_of_use).any(|made| made.facts().buttons().any(|own| own == *button))
        };
        Button::of_moves().filter(is_had).collect()
    }

    /// Whether the upward part of an input can.
    pub fn climbs(&self) -> bool {
        Move::Fly.rules().is_had_by(self.body) || Medium::all().any(|medium| medium.is_open_to(self))
    }

    /// What a person's buttons ask of the body.
    pub fn complete(&self, motion: &Motion, input: Input) -> Input {
        let is_pressed = |made: &Move| made.facts().buttons().any(|button| input.buttons.has(button));
        Move::ALL.into_iter().filter(is_pressed).fold(input, |input, made| made.rules().complete(self, motion, input))
    }
}
