//! The shortest line through a corridor of portals.

use crate::geometry::{DVec3, Vec3Swizzles, plan};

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

pub fn watch_funnel(start: DVec3, portals: &[[DVec3; 2]], end: DVec3, mut watch: impl FnMut(FunnelStep)) -> Vec<DVec3> {
    let last_portal = [end; 2];
    let portal = |index: usize| portals.get(index).unwrap_or(&last_portal);
    let mut corners = Vec::with_capacity(16);
    corners.push(start);
    let mut apex = start.xz();
    // For the right and the left side of the funnel: the portal whose end bounds it.
    let mut sides: [Option<usize>; 2] = [None; 2];
    let mut index = 0;
    while index <= portals.len() {
        for hand in 0..2 {
            let (point, inward) = (portal(index)[hand].xz(), if hand == 0 { 1.0 } else { -1.0 });
            let turn = |hand: usize, bound: usize| inward * plan::side(apex, portal(bound)[hand].xz(), point);
            if point == apex || sides[hand].is_some_and(|bound| turn(hand, bound) < 0.0) {
                continue;
            }
            if let Some(crossed) = sides[1 - hand].filter(|&bound| turn(1 - hand, bound) > 1e-10) {
                corners.push(portal(crossed)[1 - hand]);
                (apex, sides, index) = (portal(crossed)[1 - hand].xz(), [None; 2], crossed);
                break;
            }
            sides[hand] = Some(index);
        }
        let last = corners[corners.len() - 1];
        let side = |hand: usize| sides[hand].map_or(last, |bound| portal(bound)[hand]);
        watch(FunnelStep { portal: index, apex: last, sides: [side(0), side(1)] });
        index += 1;
    }
    corners.push(end);
    corners
}
