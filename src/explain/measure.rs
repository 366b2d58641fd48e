//! Measures an obstacle, and makes the best try at it.

use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::links::{Attempt, Fault, Prover};
use crate::motion::{Input, Motion, TICK, Trial};
use crate::navmesh::{Spot, Terrain};

/// Where the floor really ends, going on from a spot on the navmesh's edge. At a wall it is taken to end a radius on.
pub fn brink(terrain: &Terrain, spot: Spot, direction: DVec2) -> DVec3 {
    let (body, along) = (&terrain.body, plan::lift(direction, 0.0));
    let ground = |distance: f64| {
        let (at, reach) =
            (spot.at + along * distance, DVec3::Y * (body.step_height + distance) / 2.0 + DVec3::Y * 1e-3);
        terrain
            .level
            .hits(at + reach, at - reach)
            .into_iter()
            .find(|hit| hit.normal.y >= terrain.mover().slope.normal_y)
    };
    let (mut on, mut off) = (0.0, 3.0 * body.radius);
    if ground(off).is_some() {
        (on, off) = (body.radius, body.radius);
    }
    while off - on > 1e-4 {
        *(if ground(on.midpoint(off)).is_some() { &mut on } else { &mut off }) = on.midpoint(off);
    }
    ground(on).map_or(spot.at + along * on, |hit| hit.point)
}

pub fn is_in_range(terrain: &Terrain, from: DVec3, to: DVec3) -> bool {
    terrain.body.at_its_highest().jump_range(to.y - from.y).is_some_and(|range| from.xz().distance(to.xz()) <= range)
}

/// Where two islands are nearest, starting from the two ends of a crossing.
pub fn nearest_pair(terrain: &Terrain, from: Spot, to: Spot) -> (Spot, Spot) {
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
pub fn best_jump(terrain: &Terrain, near: Spot, far: DVec3) -> Attempt {
    let (body, prover) = (&terrain.body.at_its_highest(), Prover::new(terrain, 0.0));
    let (direction, distance) = (far - near.at).xz().normalize_and_length();
    let (rise, to_apex) = (far.y - near.at.y, body.jump_speed / body.gravity);
    // To a high ledge, the best is to meet it at the top of the arc.
    let back = if rise >= body.apex() / 2.0 && distance > body.radius {
        (body.run_speed * to_apex - distance + 2.0 * body.radius).max(0.0)
    } else {
        0.0
    };
    let from = terrain.mesh.walk_toward(near, near.at.xz() - direction * back);

    let time = body.jump_time(rise).unwrap_or(to_apex).max(TICK);
    let speed = (from.at.xz().distance(far.xz()) / time / body.run_speed).min(1.0);
    let run_up = |ready| prover.run_up(ready, prover.room_behind(from.at, direction), direction * speed);
    let Ok(mut trial) = prover.ready(from.at).and_then(run_up) else { return Attempt::untried(Fault::NoRoom, from.at) };
    if rise < -body.max_drop {
        trial.run_off(Input::toward(direction), 4.0 * body.radius);
    } else {
        trial.step(Input {
            jump: true,
            bounce: body.bounce_speed == body.jump_speed,
            ..Input::toward(direction * speed)
        });
    }
    let lowest = near.at.y.min(far.y) - body.height;
    trial.fly(if speed < 1.0 { direction * 0.0 } else { direction }, |trial: &Trial| trial.motion.feet.y < lowest);
    Attempt::of(&trial, Fault::Missed)
}

/// A pad's flight, unsteered.
pub fn ride(terrain: &Terrain, aboard: Motion) -> Attempt {
    let mut trial = Trial::new(terrain.mover(), aboard);
    trial.step(Input::default());
    trial.fly(DVec2::ZERO, |_| false);
    Attempt::of(&trial, Fault::Missed)
}
