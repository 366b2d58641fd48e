//! What can be seen from a point, between two rays.

use crate::geometry::{DVec2, Extremes, plan};

/// A point this far outside a cone, in metres, is still in it: routes run exactly along walls and through corners.
const GRAZE: f64 = 1e-7;
/// A route within this angle of a wall, in radians, runs along it: that is what `GRAZE` comes to on a wall of 1 cm.
const ALONG_WALL: f64 = 1e-5;

#[derive(Clone, Copy, Debug)]
pub struct Cone {
    pub apex: DVec2,
    /// Unit vectors, at most half a turn apart. Both are zero for a cone that sees all round.
    pub right: DVec2,
    pub left: DVec2,
}

impl Cone {
    pub fn all_round(apex: DVec2) -> Self {
        Self { apex, right: DVec2::ZERO, left: DVec2::ZERO }
    }

    /// The shadow behind a corner, for a route that arrives along `heading`. None if the route runs into the obstacle.
    pub fn behind_corner(apex: DVec2, heading: DVec2, [before, after]: [DVec2; 2]) -> Option<Self> {
        let all_on = |hand: f64| [before, after].iter().all(|&wall| hand * heading.perp_dot(wall) >= -ALONG_WALL);
        match (all_on(1.0), all_on(-1.0)) {
            // Along a wall of no thickness, the route may be on either side.
            (true, true) => Some(Self::all_round(apex)),
            (true, false) => Some(Self { apex, right: heading, left: before }),
            (false, true) => Some(Self { apex, right: after, left: heading }),
            (false, false) => None,
        }
    }

    /// How far a point is inside the right ray and inside the left.
    #[inline]
    fn depths(&self, point: DVec2) -> [f64; 2] {
        [self.right.perp_dot(point - self.apex), (point - self.apex).perp_dot(self.left)]
    }

    #[inline]
    pub fn holds(&self, point: DVec2) -> bool {
        let [right, left] = self.depths(point);
        (right >= -GRAZE) & (left >= -GRAZE)
    }

    /// The ends of the part of a segment that is in the cone, if it is more than a point.
    #[inline(always)]
    pub fn clip(&self, from: DVec2, to: DVec2) -> Option<[DVec2; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        let mut narrow = |before: f64, after: f64| {
            match (before >= -GRAZE, after >= -GRAZE) {
                (false, false) => return None,
                (false, true) => enters = enters.greater(before / (before - after)),
                (true, false) => leaves = leaves.lesser(before / (before - after)),
                (true, true) => {}
            }
            Some(())
        };
        let (before, after) = (self.depths(from), self.depths(to));
        narrow(before[0], after[0])?;
        narrow(before[1], after[1])?;
        let is_open = enters < leaves && (leaves - enters).powi(2) * from.distance_squared(to) > GRAZE * GRAZE;
        is_open.then(|| [from.lerp(to, enters), from.lerp(to, leaves)])
    }

    /// The part of a polygon's edge through which the cone leaves that polygon: its right end, then its left.
    #[inline(always)]
    pub fn exit(&self, from: DVec2, to: DVec2) -> Option<[DVec2; 2]> {
        if plan::side(from, to, self.apex) > 1e-10 { self.clip(from, to) } else { None }
    }

    #[inline]
    pub fn through(apex: DVec2, [right, left]: [DVec2; 2]) -> Self {
        Self { apex, right: (right - apex).normalize(), left: (left - apex).normalize() }
    }
}

/// The shortest way from `apex` to `target` that touches a window, if there is one, whose right end is given first.
#[inline(always)]
pub fn distance_via(apex: DVec2, window: Option<[DVec2; 2]>, mut target: DVec2) -> f64 {
    let Some([right, left]) = window else { return apex.distance(target) };
    let side = plan::side(right, left, target);
    if side > 0.0 {
        target -= (left - right).perp() * (2.0 * side / right.distance_squared(left));
    }
    if plan::side(apex, right, target) < 0.0 {
        apex.distance(right) + right.distance(target)
    } else if plan::side(apex, left, target) > 0.0 {
        apex.distance(left) + left.distance(target)
    } else {
        apex.distance(target)
    }
}
