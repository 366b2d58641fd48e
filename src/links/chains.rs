//! Follows flights from anchor to anchor, a round of swings at a time, until each has landed or is lost.

use super::Prover;
use super::boardings::Boarding;
use super::encores::encores;
use super::pads::flights;
use crate::geometry::{DVec2, Order, Vec3Swizzles};
use crate::motion::{TICK, Trial};
use std::collections::{BTreeMap, BTreeSet};

const LONGEST_CHAIN: u32 = 12;
/// The most moves that are tried in the flight from one release.
const ENCORES: usize = 6;
/// The most swings on one anchor that follow another swing: for the flights from one island, and from all.
const FROM_ISLAND: u32 = 24;
const FROM_ALL: u32 = 120;

pub struct Chains<'a> {
    prover: Prover<'a>,
    /// Ticks between two releases that are tried.
    every: u32,
    /// Those that have just taken hold of a further anchor.
    caught: Vec<Boarding<'a>>,
    rounds: u32,
    /// Of two swings with the same key, only the first is followed.
    followed: BTreeSet<(Quota, [i32; 4])>,
    counts: BTreeMap<Quota, u32>,
}

/// An anchor, whether the flight has touched its mark, and the island that it left, or none for any island.
type Quota = (u32, bool, Option<u32>);

impl<'a> Chains<'a> {
    pub fn new(prover: Prover<'a>, every: u32) -> Self {
        Self { prover, every, caught: Vec::new(), rounds: 0, followed: BTreeSet::new(), counts: BTreeMap::new() }
    }

    /// Swings a body that has just taken hold, and gives the flights that then end on the ground. Until it has touched
    /// its mark, only those are flown that the equations take to that, or to an anchor on the way there.
    pub fn swing(&mut self, Boarding { entry, trial }: Boarding<'a>) -> Vec<Trial<'a>> {
        let (mut landed, held) = (Vec::new(), trial.motion.rope.map(|rope| rope.anchor));
        for (index, released) in trial.swing_across(self.every).into_iter().enumerate() {
            if index % 2 == 0 {
                landed.extend(encores(&released, DVec2::ZERO, ENCORES).filter(|flight| flight.is_footed()));
            }
            let mut anchors = released.anchors_in_reach();
            let wanted = released.mark.filter(|_| released.touched.is_none());
            if let Some((mark, held)) = wanted.zip(held) {
                let apart = |anchor: u32| released.mover.anchor(anchor).xz().distance(mark.centre.xz());
                anchors.retain(|&anchor| {
                    anchor != held && apart(anchor) < apart(held).max(released.mover.body.hook_range)
                });
            }
            let may_touch =
                |own: &Trial| own.touched.is_some() || own.mark.is_none_or(|mark| own.may_fall_through(mark));
            let is_hopeful = may_touch(&released) || anchors.iter().any(|&anchor| released.may_fall_past(anchor));
            for steer in released.steer_to_mark().into_iter().chain(is_hopeful.then_some(DVec2::ZERO)) {
                let mut flight = released.clone();
                let caught = flight.fly_past_anchors(steer, &anchors, &may_touch);
                self.caught.extend(caught.into_iter().map(|trial| Boarding { entry, trial }));
                if flight.motion.is_held {
                    landed.extend(flight.touched.is_some().then_some(flight));
                } else if !flight.is_flying() && flight.excess_drop().is_none() {
                    landed.extend(if flight.is_footed() {
                        vec![flight]
                    } else {
                        flights(self.prover, flight, &[], false)
                    });
                }
            }
        }
        landed
    }

    /// The swings that follow from those so far. It is empty when there are no more.
    pub fn next_round(&mut self) -> Vec<Boarding<'a>> {
        let (terrain, mut caught) = (self.prover.terrain, std::mem::take(&mut self.caught));
        self.rounds += 1;
        // Metres of running that it has lost, less the height that its speed is worth.
        let rank = |Boarding { trial, .. }: &Boarding| {
            f64::from(trial.script.ticks()) * TICK * terrain.body.run_speed
                - trial.start.xz().distance(trial.motion.feet.xz())
                - 2.0 * terrain.body.energy_height(&trial.motion)
        };
        caught.order_by(|a, b| rank(a).total_cmp(&rank(b)));
        caught.retain(|swing| self.rounds < LONGEST_CHAIN && self.admits(swing));
        caught
    }

    fn admits(&mut self, Boarding { entry, trial }: &Boarding) -> bool {
        let (terrain, Some(rope)) = (self.prover.terrain, trial.motion.rope) else { return false };
        let (heading, grain) = (trial.motion.velocity.xz().normalize_or_zero(), terrain.body.hook_range / 8.0);
        let state =
            [2.0 * heading.x, 2.0 * heading.y, rope.length / grain, terrain.body.energy_height(&trial.motion) / grain];
        let [own, all] =
            [Some(terrain.island(*entry)), None].map(|island| (rope.anchor, trial.touched.is_some(), island));
        let count = |quota| self.counts.get(&quota).copied().unwrap_or(0);
        // Every island gets its first few, however many others have been.
        let has_room = count(own) < FROM_ISLAND && (count(all) < FROM_ALL || count(own) < 2);
        let is_new = has_room && self.followed.insert((own, state.map(|value| value.round() as i32)));
        [own, all].into_iter().for_each(|quota| *self.counts.entry(quota).or_default() += u32::from(is_new));
        is_new
    }
}
