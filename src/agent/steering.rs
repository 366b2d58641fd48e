//! Steers a body along the corners of one walk, and notices when it does not get on.

use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::motion::{Body, Input, Motion, TICK, stopping_speed, ticks_in};
use smallvec::SmallVec;

/// Ticks on the ground without coming nearer to the next corner, after which the body is stuck.
const PATIENCE: u32 = 15;
/// The share of its braking that a body counts on. The rest is for keeping to the line.
const CAUTION: f64 = 0.85;

#[derive(Clone, Copy, Debug)]
pub struct Steering {
    /// The corner that the body is making for.
    pub next: usize,
    /// The nearest that it has come to that corner.
    nearest: f64,
    pub stalled: u32,
    patience: u32,
}

impl Steering {
    pub const fn toward(next: usize) -> Self {
        Self { next, nearest: f64::INFINITY, stalled: 0, patience: PATIENCE }
    }

    pub fn is_stuck(&self) -> bool {
        self.stalled > self.patience
    }

    pub fn input(&mut self, corner_at: impl Fn(usize) -> Option<DVec3>, motion: &Motion, body: &Body) -> Input {
        let stride = body.run_speed * TICK;
        let corner_at = |index| corner_at(index).map(|corner| corner.xz());
        let (stalled, nearest) = (self.stalled, self.nearest);
        let usual_gain = if motion.crouched { body.creeping_speed() * TICK } else { stride };
        let target = self.target(corner_at, motion, usual_gain, body.radius);
        let steer = ((target - motion.feet.xz()) / stride).clamp_length_max(1.0);
        let Some([acceleration, braking]) = body.inertia() else { return Input::toward(steer) };
        // It is slow to set off and slow to arrive, and may first have to stop and turn back.
        self.patience = PATIENCE + ticks_in(2.0 * body.run_speed / acceleration.min(braking));
        if self.stalled > stalled && self.nearest < nearest - 1e-3 * stride {
            self.stalled = 0;
        }
        let flat = |vector: DVec2| plan::lift(vector, 0.0);
        let state = [motion.feet.xz(), motion.velocity.xz(), steer.normalize_or_zero()].map(flat);
        let speed = self.pace(|index| corner_at(index).map(flat), state, body.run_speed, body);
        Input::toward(steer.clamp_length_max(speed / body.run_speed))
    }

    /// A flyer's distance to its next corner. A gain of less than `least_gain` is none.
    pub fn note(&mut self, distance: f64, least_gain: f64) {
        let has_gained = distance < self.nearest - least_gain;
        (self.nearest, self.stalled) = if has_gained { (distance, 0) } else { (self.nearest, self.stalled + 1) };
    }

    /// The speed to ask for, up to `fastest`, given its feet, its velocity and the way that it is to go.
    pub fn pace(
        &self,
        corner_at: impl Fn(usize) -> Option<DVec3>,
        [feet, velocity, way]: [DVec3; 3],
        fastest: f64,
        body: &Body,
    ) -> f64 {
        let Some([acceleration, braking]) = body.inertia() else { return fastest };
        let speed = self.safe_speed(corner_at, feet, [fastest, body.radius, CAUTION * braking]);
        // It gathers no speed while it drifts off its line, or too little of its grip would be left to turn with.
        let is_drifting = velocity.cross(way).length_squared() > acceleration.min(braking) * body.radius / 16.0;
        if is_drifting { speed.min(velocity.dot(way).max(0.0)) } else { speed }
    }

    /// The fastest from which the body can stop at the end, and take each corner within half a radius of the line.
    fn safe_speed(
        &self,
        corner_at: impl Fn(usize) -> Option<DVec3>,
        feet: DVec3,
        [fastest, radius, braking]: [f64; 3],
    ) -> f64 {
        let (mut speed, mut from, mut distance) = (fastest, feet, 0.0);
        // The ways that it will have been heading, and where it turned from each. A bend is made of many small corners.
        let mut headings = SmallVec::<[(DVec3, f64); 8]>::new();
        for (index, corner) in (self.next..).map_while(|index| Some((index, corner_at(index)?))) {
            distance += from.distance(corner);
            if 2.0 * braking * distance > 2.0 * speed * speed {
                break;
            }
            let Some(after) = corner_at(index + 1) else { return speed.min(stopping_speed(distance, braking)) };
            headings.push(((corner - from).normalize_or_zero(), distance));
            for &(before, turned_at) in &headings {
                let room = radius + (distance - turned_at) / 2.0;
                speed = speed.min((braking * (room / squared_sine(before, after - corner) + 2.0 * turned_at)).sqrt());
            }
            from = corner;
        }
        speed
    }

    /// The next corner, or the point a stride away on the way past it.
    fn target(
        &mut self,
        corner_at: impl Fn(usize) -> Option<DVec2>,
        motion: &Motion,
        stride: f64,
        radius: f64,
    ) -> DVec2 {
        let feet = motion.feet.xz();
        let mut corner = corner_at(self.next).unwrap_or(feet);
        let gained = self.nearest - feet.distance(corner);
        self.stalled = if gained > stride / 10.0 { 0 } else { self.stalled.saturating_add(motion.grounded.into()) };
        self.nearest = self.nearest.min(feet.distance(corner));

        // A straightened wall may put a corner a little nearer to the obstacle than the body can get.
        let mut near_enough = if gained < stride / 2.0 { 0.6 * radius } else { stride.min(radius) };
        while let Some(after) = corner_at(self.next + 1).filter(|_| feet.distance(corner) <= near_enough) {
            *self = Self::toward(self.next + 1);
            if let Some([_, leaves]) =
                plan::circle_crossings(corner, after, feet, stride).filter(|[_, leaves]| *leaves < 1.0)
            {
                return if leaves > 0.0 { corner.lerp(after, leaves) } else { after };
            }
            (corner, near_enough) = (after, stride.min(radius));
        }
        corner
    }
}

/// Of the turn from a unit vector to another way. Past a right angle, it is 1.
fn squared_sine(before: DVec3, onward: DVec3) -> f64 {
    if before.dot(onward) < 0.0 { 1.0 } else { before.cross(onward.normalize_or_zero()).length_squared() }
}
