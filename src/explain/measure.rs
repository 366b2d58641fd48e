//! Measures an obstacle, and makes the best try at it.

use crate::geometry::{DVec3, Vec3Swizzles, plan};
use crate::links::{Attempt, Fault, Prover};
use crate::motion::{Input, TICK, Trial};
use crate::navmesh::{Edge, Spot, Terrain};

/// So many points of a place's edge are tried for its break.
const MOST_TRIED: usize = 120;
/// A break through a wall or a floor counts as this many times as wide.
const BLIND: f64 = 2.5;

/// What lies between the two ends of a flight.
#[derive(Clone, Copy)]
pub struct Span {
    /// Where a body stands on each side, as near as those places come.
    pub near: DVec3,
    pub far: DVec3,
    /// Where each floor ends, and a radius inside that.
    pub edge: DVec3,
    pub ledge: DVec3,
    pub ends: [DVec3; 2],
    pub rise: f64,
    pub width: f64,
}

impl Span {
    pub fn of(terrain: &Terrain, ends: [DVec3; 2]) -> Self {
        Self::between(terrain, nearest_pair(terrain, ends))
    }

    /// On the very line between two places.
    pub fn between(terrain: &Terrain, [near, far]: [DVec3; 2]) -> Self {
        let radius = terrain.body.radius;
        let (edge, ledge) = (brink(terrain, near, far), brink(terrain, far, near));
        let (rise, width) = (ledge.y - edge.y, (ledge - edge).xz().dot((far - near).xz().normalize_or_zero()).max(0.0));
        Self {
            near,
            far,
            edge,
            ledge,
            ends: [edge.move_towards(near, radius), ledge.move_towards(far, radius)],
            rise,
            width,
        }
    }
}

/// Where the floor really ends, on the way from one place that a body stands at toward another. At a wall it is taken
/// to end a radius on.
pub fn brink(terrain: &Terrain, from: DVec3, toward: DVec3) -> DVec3 {
    let (mover, (direction, distance)) = (terrain.mover(), (toward - from).xz().normalize_and_length());
    let from = mover.settle(from).unwrap_or(from);
    let last = mover.shuffle(from, direction * mover.room_along(from, direction, distance)).feet;
    let edge = mover.support(last).filter(|rest| rest.on_edge);
    edge.map_or(last + plan::lift(direction, 0.0) * terrain.body.radius, |rest| rest.point)
}

/// Where the floors at the two ends of a flight are nearest, as long as that is about as high on each.
pub fn nearest_pair(terrain: &Terrain, ends: [DVec3; 2]) -> [DVec3; 2] {
    let [Some(from), Some(to)] = ends.map(|end| terrain.sure_footing(end)) else { return ends };
    let (near, far) = nearest_spots(terrain, from, to);
    let is_level = |a: Spot, b: Spot| (a.at.y - b.at.y).abs() <= terrain.body.step_height;
    if is_level(near, from) && is_level(far, to) { [near.at, far.at] } else { [from.at, to.at] }
}

fn nearest_spots(terrain: &Terrain, from: Spot, to: Spot) -> (Spot, Spot) {
    let (mut near, mut far) = (from, to);
    for _ in 0..3 {
        near = terrain.mesh.walk_toward(near, far.at.xz());
        far = terrain.mesh.walk_toward(far, near.at.xz());
        far = terrain.mesh.nearest_in(far.polygon, near.at.xz());
        near = terrain.mesh.nearest_in(near.polygon, far.at.xz());
    }
    if near.at.xz().distance(far.at.xz()) >= terrain.body.radius {
        (near, far)
    } else if from.at.y < to.at.y {
        beside_overhang(terrain, from, to)
    } else {
        let (low, high) = beside_overhang(terrain, to, from);
        (high, low)
    }
}

/// Under a shelf is no place to jump from. These are the spots that would be nearest if it had a wall under its rim.
fn beside_overhang(terrain: &Terrain, low: Spot, high: Spot) -> (Spot, Spot) {
    let mesh = &terrain.mesh;
    let rim = mesh.nearest_in(mesh.walk_toward(high, low.at.xz()).polygon, low.at.xz());
    let outward = (low.at - rim.at).xz().normalize_or_zero();
    (mesh.walk_toward(low, rim.at.xz() + outward * 2.0 * terrain.body.radius), rim)
}

/// A jump toward a point, as near to it as the body can manage, flown until it has plainly failed.
pub fn best_jump(terrain: &Terrain, near: DVec3, far: DVec3) -> Attempt {
    let (body, prover) = (terrain.at_its_highest(), Prover::new(terrain, 0.0).by_leap(terrain.highest as u8));
    let (direction, distance) = (far - near).xz().normalize_and_length();
    let (rise, to_apex) = (far.y - near.y, body.jump_speed / body.gravity);
    // To a high ledge, the best is to meet it at the top of the arc.
    let back = if rise >= body.apex() / 2.0 && distance > body.radius {
        (body.run_speed * to_apex - distance + 2.0 * body.radius).max(0.0)
    } else {
        -distance.min(2.0 * body.radius)
    };
    let (mover, way) = (terrain.mover(), -direction * back.signum());
    let standing = mover.settle(near).unwrap_or(near);
    let from = mover.shuffle(standing, way * mover.room_along(standing, way, back.abs())).feet;

    let time = body.jump_time(rise).unwrap_or(to_apex).max(TICK);
    let speed = (from.xz().distance(far.xz()) / time / body.run_speed).min(1.0);
    let run_up = |ready| prover.run_up(ready, prover.room_behind(from, direction), direction * speed);
    let Ok(mut trial) = prover.ready(from).and_then(run_up) else { return Attempt::untried(Fault::NoRoom, from) };
    if rise < -body.max_drop {
        trial.run_off(Input::toward(direction), 4.0 * body.radius);
    } else {
        trial.leap(prover.own_leap(), direction * speed, rise);
    }
    let lowest = near.y.min(far.y) - body.height;
    trial.fly(if speed < 1.0 { direction * 0.0 } else { direction }, |trial: &Trial| trial.motion.feet.y < lowest);
    Attempt::of(&trial, Fault::Missed)
}

/// A spot on a place's edge, and the floor of a goal that is nearest to that, after the width that they count for.
pub fn narrowest_break(
    terrain: &Terrain,
    polygons: &[u32],
    is_goal: &dyn Fn(u32) -> bool,
) -> Option<(f64, Spot, DVec3)> {
    let (mesh, eyes) = (&terrain.mesh, DVec3::Y * 0.9 * terrain.body.height);
    let walls = polygons.iter().flat_map(|&polygon| mesh.edges_of(polygon)).filter(|edge| edge.twin.is_none());
    let along = |wall: &Edge| [0.5, 0.0].map(|share| mesh.spot(wall.polygon, wall.from.lerp(wall.to, share)));
    let spots: Vec<_> = walls.flat_map(along).collect();
    let width = |own: Spot, other: DVec3| {
        own.at.distance(other) * if terrain.level.is_clear(own.at + eyes, other + eyes) { 1.0 } else { BLIND }
    };
    let first = mesh.nearest_where(spots.first()?.at, is_goal)?.at;
    let mut best = (width(spots[0], first), spots[0], first);
    for &own in spots.iter().step_by(spots.len().div_ceil(MOST_TRIED)) {
        let near = mesh.spots_near(own.at, best.0, best.0).into_iter().filter(|spot| is_goal(terrain.island(*spot)));
        for other in near.take(4) {
            let width = width(own, other.at);
            // Of breaks that are as good as equal, the first is in the middle of a side.
            if width < best.0 - 0.01 {
                best = (width, own, other.at);
            }
        }
    }
    Some(best)
}
