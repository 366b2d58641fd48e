//! What it takes to reach a checkpoint.

use super::{Motion, Mover};
use crate::geometry::DVec3;
use crate::level::Level;

/// A centre that is no deeper than this behind a face, in metres, belongs to the space in front of it.
const JUST_IN: f64 = 0.1;
const HAIR: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub struct Sphere {
    pub centre: DVec3,
    pub radius: f64,
    /// The feet must be in it, and on the ground. Otherwise any part of the capsule will do, in the air too.
    pub is_stood_in: bool,
}

impl Sphere {
    /// The floor at a point, for a body of some radius to stand on.
    pub fn floor_at(centre: DVec3, body_radius: f64) -> Self {
        Self { centre, radius: body_radius, is_stood_in: true }
    }

    pub fn is_touched(&self, mover: Mover, motion: &Motion) -> bool {
        let (body, capsule) = (mover.body, mover.body.capsule(motion.feet));
        let is_near = match self.is_stood_in {
            true => motion.grounded && motion.feet.distance(self.centre) <= self.radius,
            false => capsule.touches_sphere(self.centre, self.radius),
        };
        if !is_near {
            return false;
        }
        // The part of the axis that is in reach: one end may see over a wall, or under it, where the middle does not.
        let across = (motion.feet - self.centre).with_y(0.0).length_squared();
        let up = ((body.radius + self.radius).powi(2) - across).max(0.0).sqrt();
        let eye = self.eye(mover.level);
        [0.0, up, -up]
            .into_iter()
            .any(|up| sees(mover.level, eye, capsule.nearest_on_axis(self.centre + DVec3::Y * up)))
    }

    /// With a hair to spare, so that a replay from a start that differs by rounding touches too.
    pub fn is_surely_touched(&self, mover: Mover, motion: &Motion) -> bool {
        Self { radius: self.radius - HAIR, ..*self }.is_touched(mover, motion)
    }

    /// The centre, brought up out of the ground that it lies on or in.
    fn eye(&self, level: &Level) -> DVec3 {
        let depth = if level.is_inside_solid(self.centre) { self.radius.max(JUST_IN) } else { JUST_IN };
        let above = level.hits(self.centre - DVec3::Y * HAIR, self.centre + DVec3::Y * depth);
        // What it lies on is ground whichever way that faces, unless it is the underside of a solid.
        let is_top = |point: DVec3| !level.is_inside_solid(point + DVec3::Y * HAIR);
        let ground =
            above.iter().find(|hit| (hit.normal.y > 0.0 || hit.point.y - self.centre.y < HAIR) && is_top(hit.point));
        ground.map_or(self.centre, |hit| hit.point + DVec3::Y * HAIR)
    }
}

/// The only faces that hide nothing are those by which the line leaves whatever the eye is set into.
fn sees(level: &Level, eye: DVec3, point: DVec3) -> bool {
    level.hits(eye, point).iter().all(|hit| {
        let leaves = hit.normal.dot(point - eye);
        leaves > 0.0 && (hit.normal.dot(hit.point - eye) <= JUST_IN || level.is_inside_solid(eye))
    })
}
