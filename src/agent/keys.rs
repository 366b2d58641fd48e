//! What a person asks for on one tick, and the same in whole numbers.

use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::input::{Field, Refusal, limits};
use crate::motion::{Input, Motion, Mover};
use crate::moves::{Button, Buttons, Move};
use std::f64::consts::TAU;
use std::sync::Arc;

pub const HEADINGS: i64 = 128;
pub const STRENGTHS: i64 = 8;
/// Steps of the aim in a whole turn.
pub const AIMS: i64 = 4096;
/// Steps of a place in a metre.
pub const PLACES: f64 = 10.0;

pub const RESET: Button = Button::new("reset", "Reset", 'r');
pub const FIRE: Button = Button::new("fire", "Fire", 'f');
pub const SHIELD: Button = Button::new("shield", "Shield", 'b');
pub const STRIKE: Button = Button::new("strike", "Strike", 'm');
pub const RELOAD: Button = Button::new("reload", "Reload", 'l');
const AIM: Button = Button::new("aim", "Aim", 'a');
const GO_TO: Button = Button::new("goTo", "Go to", 'g');
/// Those that are no move's.
const OWN: [Button; 7] = [RESET, FIRE, SHIELD, STRIKE, RELOAD, AIM, GO_TO];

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
    /// From -1 to 1, the upward part of `steer`: in water, on a ladder, or for a body that flies. It is rounded to eighths.
    pub climb: Option<f64>,
    pressed: Buttons,
}

/// A `Control` in whole numbers, so that what is played is exactly what is written down; or a bot's very input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    pub(super) held: Held,
    pub buttons: Buttons,
    pub(super) exact: Option<Arc<Exact>>,
}

/// What whole numbers are too coarse for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exact {
    pub steer: Option<DVec2>,
    pub climb: Option<f64>,
    pub ease: f32,
    pub anchor: Option<u32>,
    /// In place of a step, as when a blow has thrown the body: its feet, its velocity and whether it is on the ground.
    pub placing: Option<(DVec3, DVec3, bool)>,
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

pub fn heading_of(way: DVec2) -> u8 {
    steps(libm::atan2(way.y, way.x), HEADINGS) as u8
}

fn unit(steps: impl Into<f64>, in_turn: i64) -> DVec2 {
    let (sin, cos) = libm::sincos(steps.into() * TAU / in_turn as f64);
    DVec2::new(cos, sin)
}

impl Control {
    /// Presses a button by its name, as a move gives it.
    pub fn press(&mut self, name: &str) -> Result<(), Refusal> {
        let button = all_buttons().find(|button| button.name == name && ![AIM, GO_TO].contains(button));
        let names = || all_buttons().map(|button| button.name).collect::<Vec<_>>().join(", ");
        let unknown = || Refusal::new(format!("A control has no {name}: use steer, climb, {}.", names()));
        self.pressed = self.pressed.with(button.ok_or_else(unknown)?);
        Ok(())
    }

    fn buttons(&self) -> Buttons {
        let Self { jump, teleport, bounce, hook, reset, fire, shield, strike, reload, .. } = *self;
        let of_moves = [(jump, Move::Jump), (teleport, Move::Teleport), (bounce, Move::Bounce), (hook, Move::Swing)];
        let of_moves = of_moves.into_iter().filter_map(|(is_down, made)| Some((is_down, made.facts().button?)));
        let own = [reset, fire, shield, strike, reload, self.aim.is_some(), self.go_to.is_some()].into_iter().zip(OWN);
        of_moves.chain(own).filter(|(is_down, _)| *is_down).fold(self.pressed, |buttons, (_, one)| buttons.with(one))
    }

    /// Refuses whatever would do nothing for this body, as a fighter or as a course's runner.
    pub(crate) fn check(&self, mover: Mover, is_fighter: bool) -> Result<(), Refusal> {
        let body = mover.body;
        let mut numbers =
            self.steer.iter().chain(&self.climb).chain([&self.aim, &self.go_to].into_iter().flatten().flatten());
        if !numbers.all(|number| number.is_finite()) {
            return Err(Refusal::new("A control's numbers must be finite."));
        }
        let (buttons, refuse) = (self.buttons(), |name, why: &str| Err(Field::default().child(name).refuse(why)));
        if let Some(button) = OWN.into_iter().find(|&one| buttons.has(one) && (one == RESET) == is_fighter) {
            let why = if is_fighter {
                "is for a course's runner, not a fighter."
            } else {
                "is for a fighter, not a course's runner."
            };
            return refuse(button.name, why);
        }
        let is_had = |button| {
            Move::ALL.iter().any(|made| made.facts().buttons().any(|own| own == button) && made.rules().is_had_by(body))
        };
        let lacking =
            Button::of_moves().find(|&button| buttons.has(button) && !is_had(button)).map(|button| button.name);
        let lacking = lacking.or((self.climb.is_some() && !mover.climbs()).then_some("climb"));
        lacking.map_or(Ok(()), |name| refuse(name, "is for a move that this body does not have."))
    }
}

pub(super) fn all_buttons() -> impl Iterator<Item = Button> {
    Button::of_moves().chain(OWN)
}

impl Keys {
    /// What is not in use stays as it was `held`, which keeps the text short.
    pub(super) fn new(control: Control, mut held: Held) -> Self {
        let Control { steer, aim, go_to, climb, .. } = control;
        held.strength = (DVec2::from(steer).length().min(1.0) * STRENGTHS as f64).round() as u8;
        if held.strength > 0 {
            held.heading = heading_of(steer.into());
        }
        if let Some(aim) = aim.map(DVec3::from) {
            let angles = [libm::atan2(aim.z, aim.x), libm::atan2(aim.y, aim.xz().length())];
            [held.yaw, held.pitch] = angles.map(|angle| steps(angle, AIMS) as u16);
        }
        let rounded = |metres: f64| (metres.clamp(-limits::COORDINATE, limits::COORDINATE) * PLACES).round() as i32;
        held.place = go_to.map_or(held.place, |at| at.map(rounded));
        let climb = climb.map(|climb| (climb.clamp(-1.0, 1.0) * STRENGTHS as f64).round() / STRENGTHS as f64);
        Self { held, buttons: control.buttons(), exact: Exact { climb, ..Exact::default() }.unless_empty() }
    }

    /// The strength and the climb are in eighths.
    pub fn whole(heading: u8, strength: u8, climb: Option<i8>, buttons: Buttons) -> Self {
        let exact = Exact { climb: climb.map(|climb| f64::from(climb) / STRENGTHS as f64), ..Exact::default() };
        Self { held: Held { heading, strength, ..Held::default() }, buttons, exact: exact.unless_empty() }
    }

    pub fn giving(Input { steer, buttons, hook, climb, ease }: Input) -> Self {
        let exact = Exact { steer: (steer != DVec2::ZERO).then_some(steer), climb, ease, anchor: hook, placing: None };
        Self { buttons, exact: exact.unless_empty(), ..Self::default() }
    }

    /// Whether a person's controls could give them.
    pub fn are_whole(&self) -> bool {
        self.exact.as_ref().is_none_or(|exact| exact.steer.is_none())
    }

    pub fn placing_at(motion: &Motion) -> Self {
        let exact = Exact { placing: Some((motion.feet, motion.velocity, motion.grounded)), ..Exact::default() };
        Self { exact: exact.unless_empty(), ..Self::default() }
    }

    pub fn placing(&self) -> Option<Motion> {
        let (feet, velocity, grounded) = self.exact.as_ref()?.placing?;
        Some(Motion { grounded, ..Motion::standing(feet).thrown(velocity) })
    }

    pub fn input(&self, mover: Mover, motion: &Motion) -> Input {
        let Exact { steer, climb, ease, anchor, .. } = self.exact.as_deref().copied().unwrap_or_default();
        let steer =
            steer.unwrap_or(unit(self.held.heading, HEADINGS) * f64::from(self.held.strength) / STRENGTHS as f64);
        let input = mover.complete(motion, Input { steer, buttons: self.buttons, hook: None, climb, ease });
        Input { hook: anchor.filter(|anchor| mover.anchors().contains(anchor)).or(input.hook), ..input }
    }

    pub fn aim(&self) -> Option<DVec3> {
        let (way, rise) = (unit(self.held.yaw, AIMS), unit(self.held.pitch, AIMS));
        self.buttons.has(AIM).then(|| DVec3::new(way.x * rise.x, rise.y, way.y * rise.x))
    }

    pub fn go_to(&self) -> Option<DVec3> {
        self.buttons.has(GO_TO).then(|| self.held.place.map(|steps| f64::from(steps) / PLACES).into())
    }
}

impl Exact {
    pub(super) fn unless_empty(self) -> Option<Arc<Self>> {
        (self != Self::default()).then(|| Arc::new(self))
    }
}
