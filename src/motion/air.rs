//! Flight: an exact parabola, bent by whatever it meets, until there is ground to land on.

use super::{Motion, Mover, TICK};
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::level::{Nearby, Overlap};

/// The longest stride, in radii. A corner that is cut between two strides is cut by 3% of the radius at most.
const STRIDE: f64 = 0.5;
const PUSHES: usize = 8;

/// One tick in the air, as it begins.
pub struct Flight {
    pub start: Motion,
    /// The acceleration in plan, and downward.
    pub steering: DVec2,
    pub gravity: f64,
}

impl Flight {
    pub fn acceleration(&self) -> DVec3 {
        plan::lift(self.steering, -self.gravity)
    }

    pub(super) fn farthest(&self) -> f64 {
        farthest(self.start.velocity, self.steering, self.gravity)
    }
}

/// That a tick can take the body.
#[inline(always)]
pub(super) fn farthest(velocity: DVec3, steering: DVec2, gravity: f64) -> f64 {
    (velocity.length() + (gravity + steering.length()) * TICK) * TICK
}

impl Mover<'_> {
    /// All that one tick of flight can meet, pushes included.
    #[inline]
    pub(super) fn flight_bounds(&self, feet: DVec3, farthest: f64) -> Bounds {
        self.capsule(feet).bounds().grown(DVec3::splat(farthest + self.body.radius / 2.0))
    }

    /// How many a tick of flight is cut into, and the seconds of each.
    #[inline(always)]
    pub(super) fn strides(&self, farthest: f64) -> (usize, f64) {
        let strides = (farthest / (STRIDE * self.body.radius)).ceil();
        (strides as usize, TICK / strides)
    }

    /// `near` must cover `flight_bounds`. Also returns whether the body met anything.
    pub(super) fn fly(&self, near: &Nearby, flight: &Flight) -> (Motion, bool) {
        let (mut motion, mut has_met, acceleration) = (flight.start, false, flight.acceleration());
        let (strides, time) = self.strides(flight.farthest());
        for _ in 0..strides {
            let moved = match motion.rope {
                Some(rope) => self.swing(motion, rope, acceleration, time),
                None => motion.after(acceleration, time),
            };
            let overlap = near.deepest_overlap(&self.capsule(moved.feet));
            if overlap.is_none() && self.slackened(&moved).is_none() {
                motion = moved;
                continue;
            }
            // Wedged between faces that it cannot be pushed clear of, the body stays where it was.
            let wedged = Motion { velocity: DVec3::ZERO, steered: DVec2::ZERO, ..motion };
            motion = self.collide(near, &motion, (moved, overlap), time).unwrap_or(wedged);
            has_met |= motion.feet != moved.feet;
            if motion.grounded {
                return (Motion { rope: None, steered: DVec2::ZERO, ..motion }, true);
            }
        }
        (motion, has_met)
    }

    /// Air control never lifts a body: where a contact leaves it rising, what was steered meets that face as a wall.
    fn collide(
        &self,
        near: &Nearby,
        from: &Motion,
        (moved, overlap): (Motion, Option<Overlap>),
        time: f64,
    ) -> Option<Motion> {
        let pushed = self.push_clear(near, moved, overlap, None)?;
        let is_lifted = pushed.feet.y > moved.feet.y && (pushed.velocity.y > 0.0 || pushed.feet.y > from.feet.y);
        let is_steered = moved.steered != DVec2::ZERO && moved.rope.is_none();
        if is_lifted && is_steered && !pushed.grounded {
            self.push_clear(near, moved, overlap, Some(time))
        } else {
            Some(pushed)
        }
    }

    /// With `unsteer`, the steering of so many seconds is first taken back wherever it points into a slope.
    fn push_clear(
        &self,
        near: &Nearby,
        mut motion: Motion,
        first: Option<Overlap>,
        unsteer: Option<f64>,
    ) -> Option<Motion> {
        for push in 0..PUSHES {
            let Some(overlap) = (if push == 0 { first } else { near.deepest_overlap(&self.capsule(motion.feet)) })
            else {
                let Some(feet) = self.slackened(&motion) else { return Some(motion) };
                motion.feet = feet;
                continue;
            };
            let (away, sideways) = overlap.normal.xz().normalize_and_length();
            let steered_in = (-motion.steered.dot(away)).min(-motion.velocity.xz().dot(away));
            if let Some(time) = unsteer.filter(|_| overlap.normal.y > 0.0 && sideways > 0.0 && steered_in > 1e-9) {
                motion.feet += plan::lift(away, 0.0) * (steered_in * time).min((overlap.depth + 1e-6) / sideways);
                motion.velocity += plan::lift(away, 0.0) * steered_in;
                motion.steered += away * steered_in;
                continue;
            }
            motion.feet += overlap.normal * (overlap.depth + 1e-6);
            let approach = motion.velocity.dot(overlap.normal);
            if approach < 0.0 && self.catches(&overlap, &motion) {
                motion.grounded = true;
            }
            motion.velocity -= overlap.normal * approach.min(0.0);
            if approach < 0.0 && sideways > 0.0 {
                // Of what a wall has stopped, nothing is left to tell apart.
                motion.steered -= away * motion.steered.dot(away) * sideways * sideways;
            }
            if motion.grounded {
                motion.velocity.y = 0.0;
            }
        }
        None
    }

    fn catches(&self, overlap: &Overlap, motion: &Motion) -> bool {
        overlap.normal.y >= self.slope.normal_y
            || (overlap.normal.y > 0.05 && motion.velocity.y <= 0.0 && self.is_step(overlap.point, motion.feet.xz()))
    }
}
