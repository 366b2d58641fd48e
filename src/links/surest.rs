//! The crossing of a link that another engine's character is likeliest to make.

use super::{Crossing, Link, Links};
use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::level::Capsule;
use crate::motion::{Motion, TICK};
use crate::moves::Move;
use crate::navmesh::Terrain;

/// In radii: the room that a sure flight has all round it, and the errors that its take-off tolerates.
const CLEARANCE: f64 = 0.25;
const ERRORS: [f64; 3] = [0.125, 0.25, 0.5];

/// What may go wrong with a crossing, the worst first. The least is the surest.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Risk {
    touches: bool,
    lands_on_edge: bool,
    intolerance: usize,
    near_misses: usize,
}

impl Links {
    /// Of two that are as sure, the nearer to its middle.
    pub fn surest(&self, terrain: &Terrain, link: &Link) -> Crossing {
        let (middle, mut all) = (link.spine as usize / 2, Vec::from_iter(self.crossings_of(link).iter().enumerate()));
        let mut best = (all[middle].1.risk(terrain), all[middle].1.clone());
        all.order_by_key(|(at, _)| (*at >= link.spine as usize, at.abs_diff(middle)));
        for (_, crossing) in all.into_iter().skip(1) {
            if best.0 == Risk::default() {
                break;
            }
            let risk = crossing.risk(terrain);
            best = if risk < best.0 { (risk, crossing.clone()) } else { best };
        }
        best.1
    }
}

impl Crossing {
    fn risk(&self, terrain: &Terrain) -> Risk {
        let (states, body, mover) = (self.states(terrain), &terrain.body, terrain.mover());
        let is_near_miss = |state: &&Motion| {
            let own = body.capsule_in(state);
            let fat = Capsule {
                radius: own.radius * (1.0 + CLEARANCE),
                height: own.height + 2.0 * CLEARANCE * own.radius,
                ..own
            };
            terrain
                .level
                .near(&fat.bounds())
                .deepest_overlap(&fat)
                .is_some_and(|overlap| overlap.normal.y < mover.slope.normal_y)
        };
        let brink = self.brink(&states);
        let is_landing = |pair: &&[Motion]| pair[0].is_aloft() && pair[1].grounded;
        let mut landings = states.windows(2).filter(is_landing).filter_map(|pair| mover.support(pair[1].feet));
        Risk {
            touches: self.touches(terrain, &states),
            lands_on_edge: landings.any(|rest| rest.on_edge && rest.normal.y < 0.95),
            intolerance: ERRORS.len()
                - ERRORS.iter().take_while(|&error| self.tolerates(terrain, error * body.radius)).count(),
            near_misses: states
                .iter()
                .filter(|state| state.is_aloft() && !is_leaving(terrain, brink, state))
                .filter(is_near_miss)
                .count(),
        }
    }

    /// Where it runs off a ledge, if that is how it takes off.
    fn brink(&self, states: &[Motion]) -> Option<DVec3> {
        states
            .windows(2)
            .find(|pair| pair[1].is_aloft())
            .filter(|pair| pair[1].acted == Move::Walk)
            .map(|pair| pair[0].feet)
    }

    /// Whether anything but the ledge that it runs off turns it aside in the air. `states` are its own.
    pub fn touches(&self, terrain: &Terrain, states: &[Motion]) -> bool {
        let (mover, brink) = (terrain.mover(), self.brink(states));
        states.windows(2).zip(self.script.inputs()).any(|(pair, input)| {
            let free = match pair[1].acted {
                Move::Drop => Some(pair[0].velocity + mover.steered(pair[0], &input).acceleration() * TICK),
                _ => mover.launch(pair[0], input).map(|launch| launch - DVec3::Y * terrain.body.gravity * TICK),
            };
            let is_free = pair[1].is_aloft()
                && pair[1].rope.is_none()
                && (pair[1].acted == Move::Drop || pair[0].ground.is_none());
            is_free
                && !is_leaving(terrain, brink, &pair[0])
                && free.is_some_and(|free| free.distance(pair[1].velocity) > 0.01 * terrain.body.run_speed)
        })
    }
}

/// Whether a body is still rolling off a brink.
fn is_leaving(terrain: &Terrain, brink: Option<DVec3>, state: &Motion) -> bool {
    let radius = terrain.body.radius;
    brink.is_some_and(|brink| brink.y - state.feet.y < radius && brink.xz().distance(state.feet.xz()) < radius)
}
