//! What is asked of a body for one tick, and the state that it is in.

use super::Rope;
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::moves::{Buttons, Move};
use serde::{Deserialize, Serialize};

/// What a bot or a person asks of a body for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Input {
    /// In plan, of length 1 at most: the share of the run speed on the ground, and of the air control in the air.
    pub steer: DVec2,
    pub buttons: Buttons,
    /// In the air: the anchor to take hold of, or to keep hold of.
    pub hook: Option<u32>,
    /// The upward part of `steer`. With one, a body takes hold of a ladder, or flies if it can.
    pub climb: Option<f64>,
    /// Of a jump: from 0 for the highest to 1 for the shortest hop.
    pub ease: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Motion {
    pub feet: DVec3,
    pub velocity: DVec3,
    pub grounded: bool,
    /// Into `level.props`: the one that it stands on, or pulls itself onto. Its velocity is then relative to that.
    pub ground: Option<u16>,
    pub crouched: bool,
    /// By water or a ladder, so that it stays where it is unless it moves.
    pub is_held: bool,
    pub is_dead: bool,
    /// The move that made the last tick, and the one that the tick was part of: a flight belongs to what began it.
    pub acted: Move,
    pub mode: Move,
    /// On the last tick.
    pub pressed: Buttons,
    /// By move: the ticks that it has made since the body was last on the ground, or held.
    pub used: [u8; Move::ALL.len()],
    /// Ticks until a move that cools can be made again.
    pub cooldown: u32,
    /// In the air: the height from which its drop is measured.
    pub fell_from: f64,
    pub rope: Option<Rope>,
    /// In plan: the part of the velocity that air control has given it in this flight. No contact turns that upward.
    pub steered: DVec2,
}

impl Input {
    pub const fn toward(steer: DVec2) -> Self {
        Self { steer, buttons: Buttons::NONE, hook: None, climb: None, ease: 0.0 }
    }

    pub const fn hooking(anchor: u32) -> Self {
        Self { hook: Some(anchor), ..Self::toward(DVec2::ZERO) }
    }

    /// Off the ground, as a share of the greatest speed.
    pub fn along(way: DVec3) -> Self {
        Self { climb: Some(way.y), ..Self::toward(way.xz()) }
    }

    /// With a move's button down.
    pub fn pressing(self, made: Move) -> Self {
        Self { buttons: made.facts().button.map_or(self.buttons, |button| self.buttons.with(button)), ..self }
    }

    pub fn presses_any(&self) -> bool {
        self.buttons != Buttons::NONE
    }
}

impl Motion {
    pub fn standing(feet: DVec3) -> Self {
        Self {
            feet,
            velocity: DVec3::ZERO,
            grounded: true,
            ground: None,
            crouched: false,
            is_held: false,
            is_dead: false,
            acted: Move::Walk,
            mode: Move::Walk,
            pressed: Buttons::NONE,
            used: [0; Move::ALL.len()],
            cooldown: 0,
            fell_from: 0.0,
            rope: None,
            steered: DVec2::ZERO,
        }
    }

    /// Off the ground, by no move of its own.
    pub fn thrown(&self, velocity: DVec3) -> Self {
        Self {
            velocity,
            grounded: false,
            ground: None,
            is_held: false,
            acted: Move::Drop,
            mode: Move::Walk,
            fell_from: self.feet.y,
            ..*self
        }
    }

    /// Free of the ground and of any rope.
    #[inline(always)]
    pub fn airborne(&self) -> Self {
        Self { grounded: false, rope: None, ..*self }
    }

    pub(super) fn killed(&self) -> Self {
        Self { is_dead: true, is_held: false, ground: None, velocity: DVec3::ZERO, ..self.airborne() }
    }

    /// With nothing to hold it up.
    #[inline(always)]
    pub fn is_aloft(&self) -> bool {
        !self.grounded && !self.is_held
    }

    /// Aloft by its own flight, so that it may stay there.
    #[inline(always)]
    pub fn is_flying(&self) -> bool {
        self.acted == Move::Fly && !self.grounded
    }

    pub fn uses(&self, made: Move) -> u8 {
        self.used[made as usize]
    }

    /// These two are of free flight.
    #[inline(always)]
    pub(super) fn fall(feet: &mut DVec3, velocity: &mut DVec3, steered: &mut DVec2, acceleration: DVec3, time: f64) {
        let gained = acceleration * time;
        *feet += (*velocity + gained / 2.0) * time;
        (*velocity, *steered) = (*velocity + gained, *steered + gained.xz());
    }

    #[inline(always)]
    pub(super) fn after(mut self, acceleration: DVec3, time: f64) -> Self {
        Self::fall(&mut self.feet, &mut self.velocity, &mut self.steered, acceleration, time);
        self
    }

    /// Notes which move has brought the body here, from some mode, and from the ground at some height if it was on that.
    #[inline(always)]
    pub(super) fn note(&mut self, (mode, footing): (Move, Option<f64>), input: &Input, acted: Move) {
        let goes_on = acted == Move::Drop && mode != Move::Walk;
        (self.acted, self.mode) = (acted, if goes_on { mode } else { acted });
        (self.pressed, self.cooldown) = (input.buttons, self.cooldown.saturating_sub(1));
        self.used[acted as usize] = self.uses(acted).saturating_add(1);
        let facts = acted.facts();
        if self.grounded || facts.medium.is_some() {
            self.used = [0; Move::ALL.len()];
        }
        if self.grounded {
            self.fell_from = 0.0;
        } else if facts.ends_fall {
            self.fell_from = self.feet.y;
        } else if let Some(height) = footing {
            self.fell_from = height;
        }
    }
}
