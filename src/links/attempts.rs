//! Which of a body's leaps a lane is tried by, and in what order.

use super::lane::Lane;
use super::repair::LaneMark;
use super::tight::{is_arc_clear, is_in_view};
use super::{Attempt, BRINK, Crossing, Fault, Prover, Source};
use crate::geometry::{DVec3, Vec3Swizzles, plan};
use crate::moves::{Move, Need};
use crate::navmesh::{Spot, Terrain};

/// A fall of more than so many times the body's height, and its jump's, is long to fly and has much floor in range.
const DEEP: f64 = 2.25;

/// By the first of the body's leaps that crosses it. Otherwise, the last try and the leap that it was by. Those after
/// the plain jump cost much more, as do deep falls, and are tried only if `goes_on` says so.
pub fn prove(
    prover: Prover,
    lane: &Lane,
    spacing: f64,
    goes_on: impl FnOnce() -> bool,
) -> Result<Crossing, (Attempt, Move)> {
    let (mut failed, mut is_cramped, goes_on) = (None, false, std::cell::LazyCell::new(goes_on));
    let terrain @ Terrain { body, .. } = prover.terrain;
    let is_deep = -lane.rise() > (DEEP * terrain.at_its_highest().apex()).max(DEEP * body.height);
    let (from, is_open) =
        (lane.from.at, |to| is_in_view(terrain, lane.from.at, to) || is_arc_clear(terrain, lane.from.at, to));
    // Floor that goes on under the ledge is seen only beyond it.
    let beyond = || lane.landing(prover, ((BRINK + 1.0) * body.radius - lane.gap()).max(0.0)).at;
    if is_deep && !(is_open(beyond()) && *goes_on) {
        return Err((Attempt::untried(Fault::OutOfSight, from), Move::Drop));
    }
    for own in prover.by_each_leap().filter(|&own| lane.out_of_range(own).is_none()) {
        let (leap, need) = (own.own_leap(), Need { distance: lane.gap(), rise: lane.rise(), slack: 0.0, is_cramped });
        if own.leap > 0 && !(leap.may_help(&prover.terrain.body, need) && is_plausible(own, lane) && *goes_on) {
            continue;
        }
        let attempt = match prove_by(own, lane, spacing) {
            Ok(crossing) => return Ok(crossing),
            Err(attempt) if attempt.fault == Fault::WalkingIsAsQuick => return Err((attempt, leap.made)),
            Err(attempt) => attempt,
        };
        is_cramped |= attempt.was_cramped();
        failed = Some((attempt, leap.made));
    }
    Err(failed.unwrap_or_else(|| {
        let highest = prover.by_leap(prover.terrain.highest as u8);
        (
            Attempt::untried(lane.out_of_range(highest).unwrap_or(Fault::OutOfSight), lane.from.at),
            highest.own_leap().made,
        )
    }))
}

pub fn is_in_range(prover: Prover, lane: &Lane) -> bool {
    prover.by_each_leap().any(|own| lane.out_of_range(own).is_none())
}

/// Whether lines could be drawn from one end to the other, if need be by way of a point so high over the middle.
pub fn is_in_sight(terrain: &Terrain, lane: &Lane, apex: f64) -> bool {
    let (from, to) = (lane.from.at, lane.to.at);
    let over = from.midpoint(to).with_y(from.y + apex);
    is_in_view(terrain, from, to) || is_in_view(terrain, from, over) && is_in_view(terrain, over, to)
}

/// A few rays cost far less than a flight, and than a run along a wall in search of its end.
fn is_plausible(prover: Prover, lane: &Lane) -> bool {
    let (Terrain { level, body, .. }, leap) = (prover.terrain, prover.own_leap());
    let has_edge = || {
        let knee = lane.from.at + DVec3::Y * (body.step_height + body.radius / 4.0);
        let beyond = knee + plan::lift(lane.direction, 0.0) * (BRINK + 0.5) * body.radius;
        level.is_clear(knee, beyond) && level.is_clear(beyond, beyond.with_y(lane.from.at.y - body.step_height))
    };
    (leap.opener != Move::Drop || leap.body.jump_speed == 0.0 || has_edge())
        && is_in_sight(prover.terrain, lane, leap.body.apex())
}

/// One that clips the side of an opening is tried again a little toward the middle of it.
fn prove_by(prover: Prover, lane: &Lane, spacing: f64) -> Result<Crossing, Attempt> {
    let crossed = lane.cross(prover).or_else(|attempt| {
        let aside = attempt.impact.map_or(0.0, |hit| hit.normal.xz().dot(lane.direction.perp()));
        let is_upright_edge =
            attempt.fault == Fault::Blocked && attempt.impact.is_some_and(|hit| hit.normal.y.abs() < 0.1);
        if !is_upright_edge || aside.abs() < 0.1 {
            return Err(attempt);
        }
        let shift = lane.direction.perp()
            * aside.signum()
            * spacing.min(2.0 * prover.terrain.body.radius)
            * (1.05 - aside.abs()).max(0.3)
            * 0.6;
        let mesh = &prover.terrain.mesh;
        let shifted = |spot: Spot, inward: f64| {
            let inside =
                mesh.walk_toward(spot, spot.at.xz() + lane.direction * inward * prover.terrain.body.radius / 2.0);
            let across = mesh.walk_toward(inside, inside.at.xz() + shift);
            mesh.walk_toward(across, spot.at.xz() + shift)
        };
        let (from, to) = (shifted(lane.from, -1.0), shifted(lane.to, 1.0));
        Lane { from, to, ..*lane }.cross(prover).map_err(|_| attempt)
    });
    crossed.map(|crossing| Crossing { source: Source::Lane(LaneMark::of(lane)), ..crossing })
}
