//! Where the route that a change opened leaves the real body behind.

use super::Case;
use crate::geometry::DVec3;
use crate::motion::{Motion, Sphere};
use crate::planners::Target;
use crate::route::{Goal, Navigator};

/// A stretch of the opened route that the real body has no way along.
pub struct Break {
    /// The last place that it can stand on, and the first that it cannot get to. There is none if the route ends in the air.
    pub near: DVec3,
    pub far: Option<DVec3>,
    pub states: Vec<Motion>,
}

/// What the real body can get to from one place.
struct Range<'a> {
    navigator: &'a Navigator,
    from: Motion,
    islands: Vec<bool>,
}

impl<'a> Range<'a> {
    fn new(navigator: &'a Navigator, feet: DVec3) -> Self {
        let (terrain, links) = (&navigator.terrain, &navigator.links);
        let (mover, held) = (terrain.mover(), Some(terrain.mover().resting(feet)).filter(|motion| motion.is_held));
        let from = held.unwrap_or_else(|| mover.resting(mover.settle(feet).unwrap_or(feet)));
        Self { navigator, from, islands: links.islands_from(terrain, from.feet) }
    }

    /// None where that is not plain: between two landings off the navmesh, or where this body could not even stand.
    fn holds(&self, feet: DVec3, is_landing: bool) -> Option<bool> {
        let terrain = &self.navigator.terrain;
        let on_navmesh = terrain.spot_underfoot(feet, terrain.body.radius / 2.0);
        let spot = on_navmesh.or_else(|| terrain.sure_footing(feet).filter(|_| is_landing));
        spot.map(|spot| self.islands[terrain.island(spot) as usize]).or_else(|| {
            let sphere = Sphere::floor_at(is_landing.then(|| terrain.mover().settle(feet))??, terrain.body.radius);
            Some(Target::Sphere { sphere, then: None }.route(self.navigator, &self.from, &[]).is_some())
        })
    }
}

/// Follows the opened route, and lists each stretch that takes it out of the real body's reach.
pub fn breaks(case: &Case, stood: DVec3, trace: &[Motion]) -> Vec<Break> {
    let mut range = Range::new(&case.navigator, stood);
    let (mut near, mut since, mut breaks) = (stood, 0, Vec::new());
    for (tick, state) in trace.iter().enumerate().filter(|(_, state)| state.grounded && !state.is_held) {
        let is_landing = tick > 0 && !trace[tick - 1].grounded;
        let Some(is_held) = range.holds(state.feet, is_landing) else { continue };
        if !is_held {
            breaks.push(Break { near, far: Some(state.feet), states: trace[since..=tick].to_vec() });
            range = Range::new(&case.navigator, state.feet);
        }
        (near, since) = (state.feet, tick);
    }
    // The checkpoint may be touched before the last landing, so the floor under it counts as the far side.
    let under = Goal::on_ground(&case.navigator.terrain, case.checkpoint().sphere());
    let under = under.spots().map(|spot| spot.at).min_by(|a, b| a.distance(near).total_cmp(&b.distance(near)));
    let far = under.or(trace.last().filter(|last| last.grounded).map(|last| last.feet));
    let is_beyond = under.map_or(breaks.is_empty(), |under| range.holds(under, false) != Some(true));
    if is_beyond || breaks.is_empty() {
        breaks.push(Break { near, far, states: trace[since..].to_vec() });
    }
    breaks
}
