//! Steers a body along the corners of one walk, and notices when it does not get on.

use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::motion::{Body, Input, Motion, TICK};

/// Ticks on the ground without coming nearer to the next corner, after which the body is stuck.
const PATIENCE: u32 = 15;

#[derive(Clone, Copy, Debug)]
pub struct Steering {
    /// The corner that the body is making for.
    pub next: usize,
    /// The nearest that it has come to that corner.
    nearest: f64,
    pub stalled: u32,
}

impl Steering {
    pub const fn toward(next: usize) -> Self {
        Self { next, nearest: f64::INFINITY, stalled: 0 }
    }

    pub fn is_stuck(&self) -> bool {
        self.stalled > PATIENCE
    }

    pub fn input(&mut self, corner_at: impl Fn(usize) -> Option<DVec3>, motion: &Motion, body: &Body) -> Input {
        let stride = body.run_speed * TICK;
        let target = self.target(|index| corner_at(index).map(|corner| corner.xz()), motion, stride, body.radius);
        Input::toward(((target - motion.feet.xz()) / stride).clamp_length_max(1.0))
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
