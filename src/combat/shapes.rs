//! Where a segment first meets a body or a shield, as a share of its length.

use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::level::Capsule;

/// A shield leaves this share of the body's height bare, from the feet up.
const BARE_LEGS: f64 = 0.25;

pub fn meets_body(from: DVec3, to: DVec3, body: Capsule) -> Option<f64> {
    if body.touches_sphere(from, 0.0) {
        return Some(0.0);
    }
    let [low, high] = [body.radius, body.height - body.radius].map(|up| body.feet + DVec3::Y * up);
    let side = plan::circle_crossings(from.xz(), to.xz(), body.feet.xz(), body.radius).map(|[enters, _]| enters);
    let side = side.filter(|&share| (low.y..=high.y).contains(&from.lerp(to, share).y));
    let cap = |centre: DVec3| {
        let (along, offset) = (to - from, centre - from);
        let middle = offset.dot(along) / along.length_squared();
        let slack = body.radius * body.radius - offset.distance_squared(along * middle);
        (slack >= 0.0).then(|| middle - (slack / along.length_squared()).sqrt())
    };
    [side, cap(low), cap(high)].into_iter().flatten().filter(|share| (0.0..=1.0).contains(share)).reduce(f64::min)
}

/// An upright plate as wide as the body, held against its front.
#[derive(Clone, Copy)]
pub struct Shield {
    pub body: Capsule,
    pub facing: DVec2,
}

impl Shield {
    pub fn corners(&self) -> [DVec3; 4] {
        let Capsule { feet, radius, height } = self.body;
        [(-1.0, BARE_LEGS), (1.0, BARE_LEGS), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(side, up)| feet + plan::lift((self.facing + self.facing.perp() * side) * radius, up * height))
    }

    /// Only from the front.
    pub fn meets(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let Capsule { feet, radius, height } = self.body;
        let [before, after] = [from, to].map(|end| (end - feet).xz().dot(self.facing) - radius);
        let share = (before >= 0.0 && after < 0.0).then(|| before / (before - after))?;
        let point = from.lerp(to, share) - feet;
        (point.xz().perp_dot(self.facing).abs() <= radius && (BARE_LEGS * height..=height).contains(&point.y))
            .then_some(share)
    }
}
