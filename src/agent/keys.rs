//! What a person asks for on one tick, and the same in whole numbers.

use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::input::limits;
use crate::motion::{Input, Motion, Mover};
use crate::moves::Move;
use std::f64::consts::TAU;

pub const HEADINGS: i64 = 128;
pub const STRENGTHS: i64 = 8;
/// Steps of the aim in a whole turn.
pub const AIMS: i64 = 4096;
/// Steps of a place in a metre.
pub const PLACES: f64 = 10.0;

/// What a person asks of the body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Control {
    /// In the world's x and z, of length 1 at most. It is rounded to one of 128 headings and to eighths.
    pub steer: [f64; 2],
    pub jump: bool,
    /// Takes a teleporter, if one is within reach.
    pub teleport: bool,
    pub bounce: bool,
    /// Held in the air, it keeps hold of its anchor, or takes the one overhead that lies most nearly ahead.
    pub hook: bool,
    /// On a course: goes back to where the body first stood after its last checkpoint.
    pub reset: bool,
    /// The rest are a fighter's. This is the direction to face. Without one, it faces the enemy that it attacks.
    pub aim: Option<[f64; 3]>,
    pub fire: bool,
    pub shield: bool,
    /// With the melee weapon, or else with the shield.
    pub strike: bool,
    pub reload: bool,
    /// A place to run to by a route, in place of steering. It is rounded to 0.1 m.
    pub go_to: Option<[f64; 3]>,
}

/// A `Control` in whole numbers, so that what is played is exactly what is written down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Keys {
    pub(super) held: Held,
    jump: bool,
    teleport: bool,
    bounce: bool,
    hook: bool,
    pub reset: bool,
    pub fire: bool,
    pub shield: bool,
    pub strike: bool,
    pub reload: bool,
    aims: bool,
    goes: bool,
}

/// What keeps its value until it is changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Held {
    pub heading: u8,
    pub strength: u8,
    pub yaw: u16,
    pub pitch: u16,
    pub place: [i32; 3],
}

fn steps(radians: f64, in_turn: i64) -> i64 {
    ((radians / TAU * in_turn as f64).round() as i64).rem_euclid(in_turn)
}

fn unit(steps: impl Into<f64>, in_turn: i64) -> DVec2 {
    let (sin, cos) = libm::sincos(steps.into() * TAU / in_turn as f64);
    DVec2::new(cos, sin)
}

impl Keys {
    /// What is not in use stays as it was `held`, which keeps the text short.
    pub(super) fn new(control: Control, mut held: Held) -> Self {
        let Control { steer, jump, teleport, bounce, hook, reset, aim, fire, shield, strike, reload, go_to } = control;
        held.strength = (DVec2::from(steer).length().min(1.0) * STRENGTHS as f64).round() as u8;
        if held.strength > 0 {
            held.heading = steps(libm::atan2(steer[1], steer[0]), HEADINGS) as u8;
        }
        if let Some(aim) = aim.map(DVec3::from) {
            let angles = [libm::atan2(aim.z, aim.x), libm::atan2(aim.y, aim.xz().length())];
            [held.yaw, held.pitch] = angles.map(|angle| steps(angle, AIMS) as u16);
        }
        let rounded = |metres: f64| (metres.clamp(-limits::COORDINATE, limits::COORDINATE) * PLACES).round() as i32;
        held.place = go_to.map_or(held.place, |at| at.map(rounded));
        Self {
            held,
            jump,
            teleport,
            bounce,
            hook,
            reset,
            fire,
            shield,
            strike,
            reload,
            aims: aim.is_some(),
            goes: go_to.is_some(),
        }
    }

    pub fn input(self, mover: Mover, motion: &Motion) -> Input {
        let steer = unit(self.held.heading, HEADINGS) * f64::from(self.held.strength) / STRENGTHS as f64;
        let pressed = [
            (self.jump, Move::Jump),
            (self.teleport, Move::Teleport),
            (self.bounce, Move::Bounce),
            (self.hook, Move::Swing),
        ];
        mover.complete(
            motion,
            pressed.into_iter().filter(|one| one.0).fold(Input::toward(steer), |input, one| input.pressing(one.1)),
        )
    }

    pub fn aim(self) -> Option<DVec3> {
        let (way, rise) = (unit(self.held.yaw, AIMS), unit(self.held.pitch, AIMS));
        self.aims.then(|| DVec3::new(way.x * rise.x, rise.y, way.y * rise.x))
    }

    pub fn go_to(self) -> Option<DVec3> {
        self.goes.then(|| self.held.place.map(|steps| f64::from(steps) / PLACES).into())
    }

    /// Each with its letter on a tape.
    pub(super) fn buttons(&mut self) -> [(&mut bool, char); 11] {
        let Self { held: _, jump, teleport, bounce, hook, reset, fire, shield, strike, reload, aims, goes } = self;
        [
            (jump, 'j'),
            (teleport, 'e'),
            (bounce, 'u'),
            (hook, 'k'),
            (reset, 'r'),
            (fire, 'f'),
            (shield, 'b'),
            (strike, 'm'),
            (reload, 'l'),
            (aims, 'a'),
            (goes, 'g'),
        ]
    }

    pub(super) fn released(self) -> Self {
        Self { held: self.held, ..Self::default() }
    }
}
