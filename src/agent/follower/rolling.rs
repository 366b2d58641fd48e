//! A crossing is proven from rest to rest. A body that takes time to gather speed need not stop at either end, where
//! the mover shows that it comes to the same.

use crate::geometry::{DVec3, Vec3Swizzles};
use crate::links::Crossing;
use crate::motion::{Input, Motion, Script, TICK, Trial};
use crate::navmesh::Terrain;

/// The cosine of the sharpest turn that is taken at a run.
const STRAIGHT_ON: f64 = 0.8;

/// The inputs that run into a crossing's take-off and make it, for a body that is about to brake for its start.
pub fn start(terrain: &Terrain, crossing: &Crossing, motion: &Motion) -> Option<Script> {
    let (body, steer) = (&terrain.body, crossing.script.opening().steer);
    let [acceleration, braking] = body.inertia()?;
    let (along, left) = (steer.try_normalize()?, |feet: DVec3| (crossing.take_off - feet).xz());
    let stopping = motion.velocity.length_squared() / braking;
    let is_lined_up = left(motion.feet).normalize_or_zero().dot(along) > STRAIGHT_ON;
    (is_lined_up && motion.feet.distance(crossing.start.feet) < stopping).then_some(())?;

    let leaves = crossing
        .script
        .first(|input| input.presses_any())
        .or_else(|| Some(crossing.last_on_ground(terrain)?.0 as u32))?;
    let brink = crossing.states(terrain)[leaves as usize].feet;
    let mut trial = Trial::new(terrain.mover(), *motion);
    let patience = (2.0 * body.run_speed / acceleration + 1.0) / TICK + f64::from(leaves);
    while (brink - trial.motion.feet).xz().dot(along) > trial.motion.velocity.length() * TICK / 2.0 {
        let off_line = (brink - trial.motion.feet).xz().reject_from_normalized(along);
        // As fast as still lets it slow down to the take-off's speed.
        let room = ((brink - trial.motion.feet).xz().dot(along) - body.radius).max(0.0);
        let share = (steer.length_squared() + braking * room / (body.run_speed * body.run_speed)).sqrt().min(1.0);
        trial.step(Input::toward((along + off_line / (4.0 * body.radius)).normalize() * share));
        let is_safe = trial.is_footed() && !terrain.level.is_forbidden(trial.motion.feet);
        (is_safe && f64::from(trial.script.ticks()) < patience).then_some(())?;
    }
    crossing.script.inputs().skip(leaves as usize).for_each(|input| trial.step(input));
    let is_the_same = trial.is_settled() && trial.motion.feet.distance(crossing.end.feet) < body.radius / 2.0;
    (is_the_same && terrain.spot_underfoot(trial.motion.feet, body.radius / 4.0).is_some())
        .then(|| trial.script.clone())
}

/// A crossing's inputs, less the braking at their end if the walk goes `onward` in about the same direction.
pub fn finish(
    terrain: &Terrain,
    crossing: &Crossing,
    script: &Script,
    motion: &Motion,
    onward: Option<DVec3>,
) -> Vec<Input> {
    let (mut inputs, braking) = (script.inputs().collect::<Vec<_>>(), (crossing.end.feet - crossing.landing).xz());
    let runs_on = |onward: &DVec3| {
        let is_ahead =
            (*onward - crossing.end.feet).xz().normalize_or_zero().dot(braking.normalize_or_zero()) > STRAIGHT_ON;
        // One that lands off the navmesh needs the steps that bring it on.
        let landed = || terrain.spot_underfoot(crossing.landing, terrain.body.radius / 4.0);
        is_ahead && landed().is_some_and(|spot| terrain.mesh.walk_straight(spot, *onward).is_some())
    };
    if onward.as_ref().is_some_and(runs_on) {
        let states = terrain.mover().replay(*motion, script.inputs());
        inputs.truncate(states.iter().rposition(|state| !state.grounded).map_or(inputs.len(), |last| last + 1));
    }
    inputs
}
