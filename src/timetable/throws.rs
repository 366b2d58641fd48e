//! Pad flights that come down on a prop.

use super::Deck;
use super::chance::{Chance, Miss};
use super::hop::Scout;
use super::posts::Passage;
use super::stand::Stand;
use crate::geometry::{DVec3, Vec3Swizzles};
use crate::level::Level;
use crate::links::{Boarding, Prover, boardings, pads};
use crate::motion::{Input, Motion, TICK, Trial, ticks_in};
use std::collections::BTreeSet;

/// The share of its air control that a flight may count on.
const STEERING: f64 = 0.8;
/// Times that a flight's end is found again from its duration.
const ROUNDS: usize = 3;
/// In seconds. A pad may keep a body in the air for ever.
const LONGEST_FLIGHT: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Throw {
    pub deck: u32,
    /// The body as the pad lets go of it, or a wall does.
    motion: Motion,
}

/// From each island onto each pad, once for every deck that its flight may pass over.
pub fn passages(prover: Prover, level: &Level, decks: &[Deck]) -> Vec<Passage> {
    let (open, mut passages) = (prover.terrain, Vec::new());
    for pad in open.level.launchers.iter().filter(|pad| pad.launch.is_some()) {
        let (reach, mut islands) = (pads::reach(open, pad)[0], BTreeSet::new());
        let highest = pad.mouth().y + pad.velocity().y.max(0.0).powi(2) / (2.0 * open.body.gravity);
        let is_under = |deck: &Deck| deck.sweep.overlaps(&reach) && deck.sweep.min.y < highest;
        // Only what comes by itself is thrown to, and the largest deck stands for its prop.
        let mut under: Vec<_> = (0..)
            .zip(decks)
            .filter(|(_, deck)| is_under(deck) && level.props.all[deck.prop].period().is_some())
            .collect();
        under.dedup_by(|next, best| {
            *best = if next.1.prop == best.1.prop && next.1.width() > best.1.width() { *next } else { *best };
            next.1.prop == best.1.prop
        });
        let all = if under.is_empty() { Vec::new() } else { boardings(prover, pad, true) };
        for Boarding { entry, mut trial } in all.into_iter().filter(|own| islands.insert(open.island(own.entry))) {
            trial.be_launched();
            let passage = |trial: &Trial, deck: u32| {
                let states = open.mover().replay(open.mover().resting(trial.start), trial.script.inputs());
                Passage {
                    start: trial.start,
                    open: prover.entry_of(entry, trial),
                    script: trial.script.clone(),
                    path: states.iter().map(|state| state.feet).collect(),
                    exit: None,
                    throw: Some(Throw { deck, motion: trial.motion }),
                    switch: None,
                    is_touch: false,
                }
            };
            for &(index, deck) in under.iter().filter(|_| trial.is_flying()) {
                passages.push(passage(&trial, index));
                passages.extend(rebound(&trial, deck.sweep.min.y).map(|trial| passage(&trial, index)));
            }
        }
    }
    passages
}

/// A flight as it leaves the last wall or ceiling that it meets above some height. From there on it is an arc again.
fn rebound<'a>(thrown: &Trial<'a>, height: f64) -> Option<Trial<'a>> {
    let (mut trial, mut last) = (thrown.clone(), None);
    for _ in 0..ticks_in(LONGEST_FLIGHT) {
        let before = trial.motion.velocity;
        trial.step(Input::default());
        let Motion { feet, velocity, .. } = trial.motion;
        if !trial.is_flying() || velocity.y < 0.0 && feet.y < height {
            break;
        }
        if velocity.distance(before) > 2.0 * trial.mover.body.gravity * TICK && feet.y > height {
            last = Some(trial.clone());
        }
    }
    last
}

impl Scout<'_> {
    /// `boarded` takes the body as far as the pad's throw.
    pub(super) fn thrown_onto(
        &self,
        stand: &Stand,
        &Throw { deck, motion }: &Throw,
        boarded: Chance,
    ) -> Result<Chance, Miss> {
        let (body, deck) = (&self.terrain.body, &self.timetable.decks[deck as usize]);
        let speed = self.terrain.level.props.all[deck.prop].track.top_speed;
        let later = |metres: f64| Miss::OutOfRange((metres / speed / 2.0).max(2.0 * TICK));
        let (mut flight, mut end, mut short) = (motion.velocity.y.max(0.0) / body.gravity, deck.centre, 0.0);
        for _ in 0..ROUNDS {
            let pose = self.pose(&stand.outlook, Some(deck.prop), boarded.arrives + flight).ok_or(later(0.0))?;
            [_, flight] =
                body.passing_times(motion.velocity.y, pose.apply(end).y - motion.feet.y).ok_or(later(body.radius))?;
            let unsteered = motion.feet + motion.velocity * flight;
            let nearest: DVec3 = deck.nearest(pose.undo(unsteered).xz());
            end = if body.air_control > 0.0 { nearest.midpoint(deck.centre) } else { nearest };
            short = pose.apply(end).xz().distance(unsteered.xz()) - STEERING * body.air_control * flight * flight / 2.0;
        }
        if short > body.radius / 2.0 {
            return Err(later(short));
        }
        Ok(Chance { end, onto: Some(deck.prop), arrives: boarded.arrives + flight, ..boarded })
    }
}
