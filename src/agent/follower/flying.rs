//! Flies a route through the 3D navmesh. It steers afresh on each tick, since inertia and other bodies take it off the line.

use super::clearance::Clearance;
use super::{Follower, Now, Steering, Walking};
use crate::geometry::DVec3;
use crate::level::SwitchSettings;
use crate::motion::{Input, Mover, TICK, ticks_in};
use crate::navmesh::Terrain;
use crate::volume::{Bearings, Daring, VolumeMesh};

/// Ticks between two looks along its way, unless it is within so many radii of a corner.
const LOOK_EVERY: u32 = 8;
const NEAR: f64 = 4.0;
/// The most corners that it goes past at one look.
const SKIPPED: usize = 3;
/// Seconds without coming nearer, besides those of stopping and setting off: to its next corner, before it plans again;
/// and to its goal, before that counts against it.
const STALLED: f64 = 1.0;
const IDLE: f64 = 5.0;

#[derive(Clone, Copy, Default)]
pub struct Pilot {
    /// The one that the body was last in.
    pub cell: u32,
    ticks: u32,
    /// Ticks for which a prop has kept it waiting.
    waited: u32,
    /// Whether it is going between the strokes of one that never rests.
    pub is_dashing: bool,
}

impl Follower {
    /// For traffic, which plans in turn. None once it wants a new plan.
    pub fn pilot(&mut self, volume: &VolumeMesh, terrain: &Terrain, now: Now) -> Option<Input> {
        if let Walking::Steer(input) = self.fly_on(volume, terrain, now) { Some(input) } else { None }
    }

    pub(super) fn fly_on(
        &mut self,
        volume: &VolumeMesh,
        terrain: &Terrain,
        now @ Now { motion, works }: Now,
    ) -> Walking {
        let (route, mover, body) = (self.route.clone(), terrain.mover().among_any(works), &terrain.body);
        if self.has_thrown_switch(mover, now) {
            (self.stage, self.steering, self.pilot.ticks) = (self.stage + 1, Steering::toward(0), 0);
        }
        let bearings = Bearings::new(volume, mover, motion, self.pilot.cell, Daring::AnyGaps);
        let Some((stage, bearings)) = route.stages.get(self.stage).zip(bearings) else { return Walking::Lost };
        let (corners, feet, is_fresh) = (&stage.walk[..], volume.feet(bearings.here), self.pilot.ticks == 0);
        (self.pilot.cell, self.pilot.ticks) = (bearings.here.cell, self.pilot.ticks + 1);
        let has_sight = self.look_ahead(&bearings, corners, feet, body.radius);
        let (ahead, stride) = (&corners[self.steering.next..], body.fly_speed * TICK);
        let (way, distance) = (ahead[0] - feet).normalize_and_length();
        // A goal may be nearer to a face than the cells reach.
        let rest = ahead[0] - motion.feet;
        let is_leaving =
            ahead.len() == 1 && rest.length() < 1.5 * body.radius && !bearings.sees(ahead[0], Daring::AnyGaps);

        let clearance = Clearance::along(mover, feet, ahead, bearings.room_for(body.fly_speed) + stride);
        let turning =
            body.inertia().map_or(0.0, |[acceleration, braking]| 2.0 * body.fly_speed / acceleration.min(braking));
        self.pilot.is_dashing = clearance == Clearance::Dash;
        let room = match clearance {
            Clearance::Free | Clearance::Dash => f64::INFINITY,
            Clearance::Wait { metres, patience } if self.pilot.waited < ticks_in(patience + turning) => metres,
            _ => return Walking::Lost,
        };
        if room.is_finite() {
            (self.pilot.waited, self.progress.idle_ticks, self.steering.stalled) = (self.pilot.waited + 1, 0, 0);
        } else {
            self.pilot.waited = 0;
            self.steering.note(rest.length(), stride.min(body.radius) / 1000.0);
        }
        self.progress.note(self.way_left(motion.feet), (body.radius / 4.0).min(body.fly_speed * IDLE / 10.0));
        if !is_fresh && (!has_sight && !is_leaving || self.steering.stalled > ticks_in(STALLED + turning)) {
            return if self.progress.is_idle_for(IDLE + 2.0 * turning) { Walking::Lost } else { Walking::Landed };
        }
        if is_leaving {
            let velocity = rest.normalize_or_zero() * bearings.speed_within(rest.length());
            return Walking::Steer(Input::along((velocity / body.fly_speed).clamp_length_max(1.0)));
        }
        let corner_at = |index: usize| corners.get(index).copied();
        let speed = self.steering.pace(corner_at, [feet, motion.velocity, way], body.fly_speed, body);
        Walking::Steer(bearings.input(way * speed.min(distance / TICK).min(bearings.speed_within(room))))
    }

    /// Makes for a later corner if it can see one. Returns whether it has one in sight, as far as it has looked.
    fn look_ahead(&mut self, bearings: &Bearings, corners: &[DVec3], feet: DVec3, radius: f64) -> bool {
        let (next, is_due) = (self.steering.next, self.pilot.ticks % LOOK_EVERY == 1);
        let apart = feet.distance(corners[next]);
        // From afar it takes no short cut that a prop may come to.
        let daring = if apart < NEAR * radius { Daring::AnyGaps } else { Daring::Doors };
        let later = (next + 1..corners.len().min(next + 1 + SKIPPED)).filter(|_| is_due || apart < NEAR * radius);
        let seen = later.rev().find(|&index| bearings.sees(corners[index], daring));
        // The last may be beyond the cells.
        let is_last_near = next + 2 == corners.len() && feet.distance(corners[next + 1]) < 1.5 * radius;
        let is_at_corner = apart < if is_last_near { 1e-3 * radius } else { 1e-6 };
        let passed = seen.or((is_at_corner && next + 1 < corners.len()).then_some(next + 1));
        passed.into_iter().for_each(|index| self.steering = Steering::toward(index));
        passed.is_some() || !is_due || bearings.sees(corners[next], Daring::AnyGaps)
    }

    /// Every stage but the last ends at one.
    fn has_thrown_switch(&self, mover: Mover, Now { motion, .. }: Now) -> bool {
        let Some([stage, _, ..]) = self.route.stages.get(self.stage..) else { return false };
        let end = mover.hovering(stage.walk[stage.walk.len() - 1]);
        let is_thrown = |switch: &SwitchSettings| [motion, &end].iter().all(|at| switch.sphere().is_touched(mover, at));
        mover.level.settings.switches.iter().any(is_thrown)
    }
}
