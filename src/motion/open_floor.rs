//! Most strides of a bot are on one face, with nothing in the way. What is near is looked at once for many of them. The
//! states are those of `Mover::step`, bit for bit.

use super::Mover;
use crate::geometry::{Bounds, DVec2, DVec3, Extremes, plan};
use crate::level::{Capsule, Foothold};

/// A foothold is found for so many strides ahead, and so many to each side.
const AHEAD: f64 = 10.0;
const ASIDE: f64 = 1.5;
/// It allows for the floor to rise or fall by so many strides.
const UP: f64 = 4.0;

impl Mover<'_> {
    /// The feet after a stride on the open floor. None for any other. A foothold serves one body in one level.
    #[inline(always)]
    pub(super) fn stroll(&self, foothold: &mut Foothold, from: DVec3, stride: DVec2) -> Option<DVec3> {
        let (body, way) = (self.body, plan::lift(stride, 0.0));
        if self.stance.height < body.height {
            return None;
        }
        // Whatever it could step up onto is in the way of this. No stride is longer than half a radius.
        let height = body.height.greater(2.0 * body.radius + body.step_height + body.radius * self.slope.gradient);
        let (tall, length) = (Capsule { feet: from + way, radius: body.radius, height }, stride.length());
        let rise = length * self.slope.gradient;
        let needed = Bounds { min: tall.feet, max: tall.feet }.grown(DVec3::Y * rise);
        if !foothold.room.holds(&needed) {
            let room = needed.with(from + way * AHEAD).grown(DVec3::new(ASIDE, UP, ASIDE) * length);
            *foothold = Foothold::new(self.level, room, body.radius, height);
        }
        foothold.rest(self.level, &tall, (self.slope.normal_y, rise))
    }
}
