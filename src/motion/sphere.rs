//! What it takes to reach a checkpoint.

use super::{Body, Motion, Mover};
use crate::geometry::{Bounds, DVec3, Vec3Swizzles};
use crate::level::Capsule;

/// A centre that is no deeper than this behind a face, in metres, belongs to the space in front of it.
const JUST_IN: f64 = 0.1;
const HAIR: f64 = 1e-4;
/// From a face, to be plainly on one side of it.
const CLEAR: f64 = 1e-3;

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

    /// Round the feet of any body that touches it.
    pub fn bounds(&self, body: &Body) -> Bounds {
        let Bounds { min, max } = Bounds::of([self.centre]).grown(DVec3::splat(self.radius + body.radius));
        Bounds { min: min - DVec3::Y * body.height, max }
    }

    pub fn is_touched(&self, mover: Mover, motion: &Motion) -> bool {
        let capsule = mover.body.capsule_in(motion);
        let is_near = match self.is_stood_in {
            true => motion.grounded && motion.feet.distance(self.centre) <= self.radius,
            false => capsule.touches_sphere(self.centre, self.radius),
        };
        is_near && self.is_seen_by(&mover, &capsule)
    }

    pub(super) fn is_seen_by(&self, mover: &Mover, capsule: &Capsule) -> bool {
        // The part of the axis that is in reach: one end may see over a wall, or under it, where the middle does not.
        let across = (capsule.feet - self.centre).with_y(0.0).length_squared();
        let up = ((capsule.radius + self.radius).powi(2) - across).max(0.0).sqrt();
        let eye = self.eye(mover);
        [0.0, up, -up].into_iter().any(|up| sees(mover, eye, capsule.nearest_on_axis(self.centre + DVec3::Y * up)))
    }

    /// With a hair to spare, so that a replay from a start that differs by rounding touches too.
    #[inline(always)]
    pub fn is_surely_touched(&self, mover: Mover, motion: &Motion) -> bool {
        let reach = self.radius + mover.body.radius;
        self.centre.xz().distance_squared(motion.feet.xz()) <= reach * reach
            && Self { radius: self.radius - HAIR, ..*self }.is_touched(mover, motion)
    }

    /// The centre, brought up out of the ground that it lies on or just in, or down off a ceiling.
    fn eye(&self, mover: &Mover) -> DVec3 {
        let above = mover.hits(self.centre - DVec3::Y * HAIR, self.centre + DVec3::Y * JUST_IN);
        let on = above.first().filter(|hit| hit.point.y - self.centre.y < HAIR);
        let is_on_ground = above.iter().any(|hit| hit.normal.y > 0.0 && hit.point.y - self.centre.y < HAIR);
        if on.is_some() && !is_on_ground && mover.is_inside_solid(self.centre + DVec3::Y * CLEAR) {
            return self.centre - DVec3::Y * CLEAR;
        }
        // A face that it lies on is ground whichever way that looks, and a slab that it lies under is not.
        let ground = on.or(above.first().filter(|hit| hit.normal.y > 0.0));
        ground.map_or(self.centre, |hit| hit.point + DVec3::Y * CLEAR)
    }
}

/// The only faces that hide nothing are those by which the line leaves whatever the eye is set into, on its own side.
fn sees(mover: &Mover, eye: DVec3, point: DVec3) -> bool {
    mover.hits(eye, point).iter().all(|hit| {
        let depth = hit.normal.dot(hit.point - eye);
        let is_on_this_side = || mover.is_clear(eye, eye - hit.normal * (depth - JUST_IN).max(0.0) / 2.0);
        let is_just_behind = depth <= JUST_IN && hit.normal.y > -0.5;
        hit.normal.dot(point - eye) > 0.0 && (is_just_behind || mover.is_inside_solid(eye) && is_on_this_side())
    })
}
