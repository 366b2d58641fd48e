//! The crossing of a link that another engine's character is likeliest to make.

use super::{Crossing, Link, Links};
use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::level::Capsule;
use crate::motion::{Motion, TICK};
use crate::moves::Move;
use crate::navmesh::Terrain;

/// In radii: the room that a sure flight has all round it, and the errors that its take-off tolerates.
const CLEARANCE: f64 = 0.25;
const ERRORS: [f64; 4] = [0.06, 0.125, 0.25, 0.5];
/// The least change of velocity that counts as a touch, as a share of the run speed.
const NOTICEABLE: f64 = 0.01;
/// A body whose contact with an edge has a normal with less of an upward part hangs over it.
const FLAT_ENOUGH: f64 = 0.95;
/// The share of the normals that a body can stand on which count as nearly too steep.
const STEEP_SHARE: f64 = 0.2;

/// What may go wrong with a crossing, the worst first. The least is the surest.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Risk {
    /// Whether it fails with a take-off that is out by an eighth of a radius.
    is_brittle: bool,
    touches: bool,
    /// Whether anything turns or slows it on the ground.
    scrapes: bool,
    /// Whether it jumps from or lands on an edge, or a slope that is nearly too steep.
    stands_badly: bool,
    /// How many of the errors are too much for it.
    intolerance: usize,
    near_misses: usize,
}

struct Best<'a> {
    terrain: &'a Terrain,
    risk: Risk,
    crossing: Crossing,
}

impl Best<'_> {
    fn consider(&mut self, crossing: Crossing) {
        if let Some(risk) = crossing.risk(self.terrain, Some(self.risk)) {
            (self.risk, self.crossing) = (risk, crossing);
        }
    }

    fn is_sure(&self) -> bool {
        self.risk == Risk { near_misses: self.risk.near_misses, ..Risk::default() }
    }
}

impl Links {
    /// Of two that are as sure, the nearer to its middle. With `may_widen`, others are flown too, unless one of its own is sure.
    pub fn surest(&self, terrain: &Terrain, link: &Link, may_widen: bool) -> Crossing {
        let (middle, mut own) = (link.spine as usize / 2, Vec::from_iter(self.crossings_of(link).iter().enumerate()));
        own.order_by_key(|(at, _)| (*at >= link.spine as usize, at.abs_diff(middle)));
        let crossing = own[0].1.clone();
        let mut best = Best { terrain, risk: crossing.risk(terrain, None).unwrap_or_default(), crossing };
        for (_, crossing) in &own[1..] {
            if best.risk != Risk::default() {
                best.consider((*crossing).clone());
            }
        }
        if may_widen && link.placed.is_none() && !best.is_sure() {
            for crossing in best.crossing.clone().wider(self.prover(terrain)) {
                best.consider(crossing);
                if best.is_sure() {
                    break;
                }
            }
        }
        best.crossing
    }
}

impl Crossing {
    /// None unless it is less than the one to beat. The dear parts are left out where the cheap ones settle that.
    fn risk(&self, terrain: &Terrain, to_beat: Option<Risk>) -> Option<Risk> {
        let (states, body, mover) = (self.states(terrain), &terrain.body, terrain.mover());
        let if_better = |risk: Risk| Some(risk).filter(|risk| to_beat.is_none_or(|to_beat| *risk < to_beat));
        let footfall = |pair: &[Motion]| match [pair[0].grounded, pair[1].grounded] {
            [true, false] if pair[1].acted != Move::Walk => mover.support(pair[0].feet),
            [false, true] => mover.support(pair[1].feet),
            _ => None,
        };
        let stands_badly = states.windows(2).filter_map(footfall).any(|rest| {
            rest.normal.y
                < if rest.on_edge { FLAT_ENOUGH } else { mover.slope.normal_y * (1.0 - STEEP_SHARE) + STEEP_SHARE }
        });
        let scrapes = states.windows(2).zip(self.script.inputs()).any(|(pair, input)| {
            let wanted = || mover.posed(&pair[0], &input).run(&pair[0], &input);
            pair[1].acted == Move::Walk && wanted().distance(pair[1].velocity.xz()) > NOTICEABLE * body.run_speed
        });
        let risk =
            if_better(Risk { touches: self.touches(terrain, &states), scrapes, stands_badly, ..Risk::default() })?;

        let tolerated = ERRORS.iter().take_while(|&error| self.tolerates(terrain, error * body.radius)).count();
        let risk = if_better(Risk { is_brittle: tolerated < 2, intolerance: ERRORS.len() - tolerated, ..risk })?;

        let brink = self.brink(&states);
        let is_near_miss = |state: &&Motion| {
            let own = body.capsule_in(state);
            let room = CLEARANCE * own.radius;
            let fat = Capsule { radius: own.radius + room, height: own.height + 2.0 * room, ..own };
            let overlap = || terrain.level.near(&fat.bounds()).deepest_overlap(&fat);
            state.is_aloft()
                && !is_leaving(terrain, brink, state)
                && overlap().is_some_and(|overlap| overlap.normal.y < mover.slope.normal_y)
        };
        if_better(Risk { near_misses: states.iter().filter(is_near_miss).count(), ..risk })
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
                Move::Teleport => None,
                _ => mover.launch(pair[0], input).map(|launch| launch - DVec3::Y * terrain.body.gravity * TICK),
            };
            let is_free = pair[1].is_aloft()
                && pair[1].rope.is_none()
                && (pair[1].acted == Move::Drop || pair[0].ground.is_none());
            is_free
                && !is_leaving(terrain, brink, &pair[0])
                && free.is_some_and(|free| free.distance(pair[1].velocity) > NOTICEABLE * terrain.body.run_speed)
        })
    }
}

/// Whether a body is still rolling off a brink.
fn is_leaving(terrain: &Terrain, brink: Option<DVec3>, state: &Motion) -> bool {
    let radius = terrain.body.radius;
    brink.is_some_and(|brink| brink.y - state.feet.y < radius && brink.xz().distance(state.feet.xz()) < radius)
}
