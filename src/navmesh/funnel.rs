//! The shortest line through a corridor of portals.

use crate::geometry::{DVec2, DVec3, Vec3Swizzles};

/// The funnel once it has taken in a portal.
#[derive(Clone, Copy, Debug)]
pub struct FunnelStep {
    pub portal: usize,
    pub apex: DVec3,
    /// The ends of its right side and its left.
    pub sides: [DVec3; 2],
}

/// Each portal is its right end, then its left, as seen on the way through. The corners include `start` and `end`.
pub fn pull_taut(start: DVec3, portals: &[[DVec3; 2]], end: DVec3) -> Vec<DVec3> {
    watch_funnel(start, portals, end, drop)
}

#[inline(always)]
pub fn watch_funnel(start: DVec3, portals: &[[DVec3; 2]], end: DVec3, mut watch: impl FnMut(FunnelStep)) -> Vec<DVec3> {
    let (mut corners, last_portal) = (Vec::with_capacity(16), [end; 2]);
    corners.push(start);
    // Each side is the portal whose end bounds it, and the way there. While it is open, that is zero.
    let open = (0, DVec2::ZERO);
    let (mut apex, mut right, mut left, mut index) = (start, open, open, 0);
    let portal = |index: usize| portals.get(index).unwrap_or(&last_portal);
    while index <= portals.len() {
        let [to_right, to_left] = [(portal(index)[0] - apex).xz(), (portal(index)[1] - apex).xz()];
        let mut crossed = None;
        if to_right != DVec2::ZERO && right.1.perp_dot(to_right) >= 0.0 {
            (crossed, right) = ((left.1.perp_dot(to_right) > 1e-10).then_some((left.0, 1)), (index, to_right));
        }
        if crossed.is_none() && to_left != DVec2::ZERO && left.1.perp_dot(to_left) <= 0.0 {
            (crossed, left) = ((right.1.perp_dot(to_left) < -1e-10).then_some((right.0, 0)), (index, to_left));
        }
        if let Some((bound, hand)) = crossed {
            (apex, right, left, index) = (portal(bound)[hand], open, open, bound);
            corners.push(apex);
        }
        let end_of = |(bound, way), hand: usize| if way == DVec2::ZERO { apex } else { portal(bound)[hand] };
        watch(FunnelStep { portal: index, apex, sides: [end_of(right, 0), end_of(left, 1)] });
        index += 1;
    }
    corners.push(end);
    corners
}
