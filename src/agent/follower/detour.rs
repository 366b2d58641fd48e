//! A way round whatever has stopped a body on a walk that the navmesh took for open. The mover feels for it.

use crate::geometry::{DVec3, Vec3Swizzles, plan};
use crate::motion::{Input, Motion, Script, Sphere, Trial};
use crate::moves::Move;
use crate::navmesh::Terrain;
use crate::search::Queue;
use std::collections::BTreeSet;

/// The most places that it goes on from.
const PLACES: usize = 3000;
const HEADINGS: u32 = 12;
/// The walk is joined again between so many radii beyond the body.
const REJOIN: [f64; 2] = [2.5, 40.0];

/// The inputs that take a body to a later part of its `walk`, or to the sphere that it is making for.
pub fn find(terrain: &Terrain, motion: Motion, walk: &[DVec3], mark: Option<Sphere>, may_jump: bool) -> Option<Script> {
    let body = &terrain.body;
    let later = later_points(terrain, walk, mark.is_none());
    let left = |feet: DVec3| {
        later.iter().chain(mark.as_ref().map(|mark| &mark.centre)).map(|at| at.distance(feet)).reduce(f64::min)
    };
    let has_rejoined = |feet: DVec3| {
        let is_at = |at: &DVec3| {
            at.xz().distance(feet.xz()) < body.radius && (at.y - feet.y).abs() <= body.step_height + body.radius / 2.0
        };
        later.iter().any(is_at) && terrain.spot_underfoot(feet, 0.0).is_some()
    };
    let mut start = Trial::new(terrain.mover(), motion);
    start.mark = mark;
    start.coast().then_some(left(motion.feet)?)?;
    let (mut queue, mut seen) = (Queue::default(), BTreeSet::new());
    queue.push(0.0, (start.keep(), 0.0));
    for _ in 0..PLACES {
        let (from, so_far) = queue.pop()?;
        let moves = plan::compass(HEADINGS).flat_map(|way| [(way, false), (way, true)]);
        // A jump is for where a walk is stopped.
        let mut is_stopped = false;
        for (way, jump) in moves {
            let (mut trial, feet) = (from.resume(terrain.mover()), from.motion.feet);
            trial.take_off = feet;
            let is_safe = if !jump {
                let is_safe = trial.walk_to(feet.xz() + way * body.radius);
                is_stopped = trial.motion.feet.distance(feet) < body.radius / 2.0;
                is_safe
            } else if may_jump && is_stopped {
                trial.step(Input::toward(way * 0.5).pressing(Move::Jump));
                trial.fly(way, |trial| trial.motion.feet.y < feet.y - body.step_height) && trial.coast()
            } else {
                false
            };
            let end = trial.motion.feet;
            if !is_safe || !trial.is_settled() || trial.pads_ridden > 0 || trial.mover.trespasses(end) {
                continue;
            }
            if trial.touched.is_some() || has_rejoined(end) {
                return Some(trial.script.clone());
            }
            if seen.insert((end * 2.0 / body.radius).floor().as_ivec3().to_array()) {
                let so_far = so_far + body.radius * if jump { 10.0 } else { 1.0 };
                queue.push(so_far + 2.0 * left(end)?, (trial.keep(), so_far));
            }
        }
    }
    None
}

/// Points a radius apart along a walk, and with `end`, its end however near that is.
fn later_points(terrain: &Terrain, walk: &[DVec3], end: bool) -> Vec<DVec3> {
    let (points, mut along) = (terrain.mesh.drape(walk), 0.0);
    let within = points.windows(2).filter_map(|ends| {
        along += ends[0].xz().distance(ends[1].xz()) / terrain.body.radius;
        (REJOIN[0]..=REJOIN[1]).contains(&along).then_some(ends[1])
    });
    within.chain(walk.last().copied().filter(|_| end)).collect()
}
