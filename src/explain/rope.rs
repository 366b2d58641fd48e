//! An obstacle that the opened route swings over: the real body cannot reach the anchor, or its swing falls short.

use super::Case;
use super::breaks::Break;
use super::measure::best_jump;
use super::obstacle::Obstacle;
use crate::course::ReasonKind;
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, describe};
use crate::links::{Attempt, Fault, Prover};
use crate::motion::Trial;
use crate::navmesh::{Spot, Terrain};

/// Take-offs are tried at so many steps back from the edge, each of two radii.
const SET_BACKS: u32 = 4;

pub fn obstacle(case: &Case, broken: &Break) -> Option<Obstacle> {
    let (terrain, anchor) = (&case.navigator.terrain, broken.states.iter().find_map(|state| state.rope)?.anchor);
    let (mover, far) = (terrain.mover(), broken.far.unwrap_or(case.checkpoint().at.into()));
    let (at, range) = (mover.anchor(anchor), terrain.body.hook_range);
    let near = terrain.mesh.walk_toward(terrain.footing(broken.near)?, at.xz());
    let nearest = |attempt: &Attempt, measure: &dyn Fn(DVec3) -> f64| {
        attempt.arc(terrain).into_iter().map(measure).fold(f64::MAX, f64::min)
    };
    let miss = |attempt: &Attempt| nearest(attempt, &|feet| feet.distance(far));
    let (message, shortfall, attempt) = match swings(terrain, near, anchor).min_by(|a, b| miss(a).total_cmp(&miss(b))) {
        Some(swing) => {
            let message = format!(
                "The best swing from the anchor at {} misses {} by {:.2} m.",
                describe(at),
                describe(far),
                miss(&swing)
            );
            (message, miss(&swing), swing)
        }
        None => {
            let apex = terrain.at_its_highest().apex();
            let jump = best_jump(terrain, near.at, at.with_y(near.at.y + apex / 4.0));
            let apart = nearest(&jump, &|feet| mover.rope_vector(feet, anchor).length());
            (apart > range).then_some(())?;
            let message = format!(
                "The best jump comes within {apart:.2} m of the anchor at {}; this body's hookRange is {range} m.",
                describe(at)
            );
            (message, apart - range, jump)
        }
    };
    let obstacle =
        Obstacle::new(ReasonKind::Gap, message, [near.at, far], near.at).short_by(shortfall).after(terrain, &attempt);
    Some(Obstacle { is_in_air: broken.far.is_none(), ..obstacle })
}

/// Straight at the anchor, with every release.
fn swings(terrain: &Terrain, edge: Spot, anchor: u32) -> impl Iterator<Item = Attempt> {
    let (toward, prover) =
        ((terrain.mover().anchor(anchor) - edge.at).xz().normalize_or(DVec2::X), Prover::new(terrain, 0.0));
    let back = move |steps: u32| {
        terrain.mesh.walk_toward(edge, edge.at.xz() - toward * 2.0 * f64::from(steps) * terrain.body.radius)
    };
    let jumps = (0..SET_BACKS).filter_map(move |steps| prover.spring(back(steps).at, toward, 0.0).ok());
    let released = jumps
        .flat_map(move |mut jump| jump.fly_past_anchors(DVec2::ZERO, &[anchor], &|_| false))
        .flat_map(|caught| caught.swing_across(3));
    released.map(|mut flight: Trial| {
        flight.fly(DVec2::ZERO, |flight| flight.excess_drop().is_some() && flight.motion.velocity.y < 0.0);
        Attempt::of(&flight, Fault::Missed)
    })
}
