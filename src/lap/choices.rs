//! What a racer may do for the next few ticks. It knows a body's moves only by their buttons.

use super::circuit::{Circuit, Lap, Racer};
use super::hands::{FULL, Hands, eighths};
use crate::agent::Keys;
use crate::geometry::{DVec2, DVec3, Random, Vec3Swizzles};
use crate::motion::{Input, Motion, TICK};
use crate::moves::{Button, Buttons};
use smallvec::SmallVec;

/// The chances that a choice made at random turns; presses or lets go of a button that does something now; and presses
/// any button, which may come to do something within the choice's ticks.
const TURNS: f64 = 0.65;
const PRESSES: f64 = 0.35;
const GUESSES: f64 = 0.08;
/// A racer that lands up to so many ticks before the best lap did takes that up from its landing.
const EARLY_LANDING: usize = 12;
/// In strides of one tick: as near as whole numbers are sure to get to a spot.
const ON_THE_SPOT: f64 = 1.0 / 12.0;

#[derive(Clone, Copy)]
pub enum Choice {
    /// After so many ticks as it was, the racer changes to these.
    Change(u8, Hands),
    /// It gives the best lap's inputs from this tick on.
    Echo(u32),
    /// The same, but it first steps onto the very spot that the lap took off from. So a lead that was won early is
    /// kept through the rest of a lap that has no room for error.
    Retrace(u32),
}

pub struct Choices<'a> {
    circuit: &'a Circuit,
    best: &'a Lap,
    /// That lap's controls by tick, rounded if they are a bot's.
    echoes: Vec<Hands>,
    buttons: Vec<Button>,
    climbs: bool,
    pub ticks: usize,
}

/// A racer that is about to choose.
pub struct Outlook {
    /// If it carries on, and if it makes for its mark.
    pub hands: Hands,
    pub toward: Hands,
    /// The buttons whose press or release would change its next tick.
    live: SmallVec<[u8; 8]>,
}

impl<'a> Choices<'a> {
    pub fn new(circuit: &'a Circuit, best: &'a Lap, ticks: usize) -> Self {
        let echo = |(keys, racer): (&Keys, &Racer)| Hands::nearest_to(circuit.input(racer, keys));
        let (echoes, mover) = (best.keys.iter().zip(&best.states).map(echo).collect(), circuit.terrain.mover());
        Self { circuit, best, echoes, buttons: mover.useful_buttons(), climbs: mover.climbs(), ticks }
    }

    /// As they are on the best lap, just before a tick.
    pub fn hands_before(&self, tick: usize) -> Hands {
        tick.checked_sub(1).map_or(Hands::default(), |last| self.echoes[last])
    }

    /// On one tick of a choice, given those of the tick before.
    pub fn hands(&self, choice: &mut Choice, tick: usize, before: Hands, motion: &Motion) -> Hands {
        let changed = match choice {
            Choice::Change(after, hands) => (tick == usize::from(*after)).then_some(*hands),
            Choice::Echo(from) => self.echoes.get(*from as usize + tick).copied(),
            Choice::Retrace(at) => self.retrace(at, motion),
        };
        changed.unwrap_or_else(|| self.let_go(before))
    }

    /// A button that works once for each press is down for one tick.
    fn let_go(&self, hands: Hands) -> Hands {
        if !hands.presses_any() {
            return hands;
        }
        let held = self.buttons.iter().copied().filter(|&button| button.is_held && hands.buttons.has(button));
        Hands { buttons: held.fold(Buttons::NONE, Buttons::with), ..hands }
    }

    /// Moves `at` on along the best lap. Gives nothing while the racer has yet to land where that has.
    fn retrace(&self, at: &mut u32, own: &Motion) -> Option<Hands> {
        let (states, stride) = (&self.best.states[..self.echoes.len()], self.circuit.terrain.body.run_speed * TICK);
        let is_grounded = |tick: usize| states.get(tick).is_some_and(|state| state.motion.grounded);
        let (mut tick, way) = (*at as usize, |tick: usize| (states[tick].motion.feet - own.feet).xz() / stride);
        if tick >= states.len() || own.is_aloft() && own.velocity.y < 0.0 && is_grounded(tick) {
            return None;
        }
        if own.grounded
            && let Some(landing) = (tick..tick + EARLY_LANDING).find(|&tick| is_grounded(tick))
        {
            tick = landing;
            let is_astray = way(tick).length() > ON_THE_SPOT;
            while is_astray && is_grounded(tick + 1) && way(tick + 1).length() <= way(tick).length().max(1.02) {
                tick += 1;
            }
            if way(tick).length() > ON_THE_SPOT {
                *at = tick as u32;
                return Some(Hands::nearest_to(Input::toward(way(tick))));
            }
        }
        *at = tick as u32 + 1;
        Some(self.echoes[tick])
    }

    /// `way` is from its feet to its mark. It tries each button for a tick, and counts those steps.
    pub fn outlook(&self, racer: &Racer, hands: Hands, way: DVec3, steps: &mut u64) -> Outlook {
        let hands = self.let_go(hands);
        let outcome = |buttons: Buttons| {
            let input = self.circuit.input(racer, &Hands { buttons, ..hands }.keys());
            let Motion { feet, acted, crouched, .. } = self.circuit.mover(racer).step(racer.motion, input);
            (feet, acted, crouched)
        };
        let usual = outcome(hands.buttons);
        let is_live = |&index: &u8| {
            let button = self.buttons[usize::from(index)];
            hands.buttons.has(button) || outcome(hands.buttons.with(button)) != usual
        };
        *steps += self.buttons.len() as u64 + 1;
        let toward = Hands { buttons: hands.buttons, ..Hands::nearest_to(self.toward(&racer.motion, way)) };
        Outlook { hands, toward, live: (0..self.buttons.len() as u8).filter(is_live).collect() }
    }

    fn toward(&self, motion: &Motion, way: DVec3) -> Input {
        let (body, velocity) = (&self.circuit.terrain.body, motion.velocity.xz());
        let ahead = way.xz().normalize_or(DVec2::X);
        if motion.is_held || body.fly_speed > 0.0 {
            Input::along(way.normalize_or_zero())
        } else if motion.grounded {
            Input::toward(ahead)
        } else {
            // Steering changes its velocity rather than sets it.
            Input::toward((ahead * (velocity.length() + body.run_speed / 4.0) - velocity).normalize_or(ahead))
        }
    }

    /// As a person plays: mostly small turns, at full tilt.
    pub fn any(&self, Outlook { hands, toward, live }: &Outlook, random: &mut Random) -> Choice {
        let (mut hands, turns) = (if random.unit() < 0.5 { *toward } else { *hands }, random.unit() < TURNS);
        if turns {
            let turn = 2.0 * random.unit() - 1.0;
            hands = hands.turned(turn * turn * turn);
            hands.strength = match random.unit() {
                ..0.85 => FULL,
                ..0.93 => 0,
                _ => random.below(FULL.into()) as u8,
            };
            if self.climbs && random.unit() < 0.3 {
                hands.climb = (random.unit() < 0.7).then(|| eighths(3.0 * random.unit() - 1.5));
            }
        }
        let pressed = match random.unit() {
            chance if !live.is_empty() && (chance < PRESSES || !turns) => usize::from(live[random.below(live.len())]),
            chance if chance > 1.0 - GUESSES => random.below(self.buttons.len()),
            _ => return Choice::Change(0, hands),
        };
        // The very tick of a press matters far more than that of a turn.
        let after = if random.unit() < 0.7 { random.below(self.ticks) } else { 0 };
        Choice::Change(after as u8, Hands { buttons: hands.buttons.toggled(self.buttons[pressed]), ..hands })
    }
}
