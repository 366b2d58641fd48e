//! A body that goes wherever it is sent.

use super::{Follower, Target};
use crate::geometry::{DVec2, Drawing, StateHasher, Vec3Swizzles};
use crate::motion::{Input, Motion, Mover};
use crate::moves::Move;
use crate::navmesh::Spot;
use crate::route::Navigator;

#[derive(Clone)]
pub struct Walker {
    pub motion: Motion,
    /// In plan, teleports aside.
    pub walked: f64,
    /// The way that it last moved.
    pub heading: DVec2,
    follower: Option<Follower>,
}

impl Walker {
    pub fn new(motion: Motion) -> Self {
        Self { motion, walked: 0.0, heading: DVec2::X, follower: None }
    }

    pub fn is_on_its_way(&self) -> bool {
        self.follower.is_some()
    }

    /// On the ground, and not in the run-up of a crossing: free to stop or to be sent elsewhere.
    pub fn is_footed(&self) -> bool {
        self.motion.grounded && self.follower.as_ref().is_none_or(|follower| follower.flight().is_empty())
    }

    /// Returns whether there is a route.
    pub fn head_for(&mut self, navigator: &Navigator, spot: Spot) -> bool {
        self.make_for(navigator, Target::Spot(spot))
    }

    pub fn make_for(&mut self, navigator: &Navigator, target: Target) -> bool {
        self.follower = Follower::toward(target, navigator, self.motion, &[], Vec::new());
        self.is_on_its_way()
    }

    pub fn halt(&mut self) {
        self.follower = None;
    }

    /// A body that cannot be brought to its spot halts.
    pub fn step(&mut self, navigator: &Navigator) {
        let input = self.follower.as_mut().and_then(|follower| follower.guide(navigator, self.motion));
        if input.is_none() {
            self.halt();
        }
        self.apply(navigator.terrain.mover(), input.unwrap_or_default());
    }

    pub fn apply(&mut self, mover: Mover, input: Input) {
        let motion = mover.step(self.motion, input);
        if motion.acted != Move::Teleport {
            self.walked += motion.feet.xz().distance(self.motion.feet.xz());
        }
        (self.motion, self.heading) = (motion, motion.velocity.xz().try_normalize().unwrap_or(self.heading));
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        hasher.number(self.walked);
        self.follower.iter().for_each(|follower| follower.add_to_hash(hasher));
    }

    pub fn draw(&self, navigator: &Navigator, drawing: &mut Drawing) {
        self.follower.iter().for_each(|follower| follower.draw(&navigator.terrain, self.motion, drawing));
    }
}
