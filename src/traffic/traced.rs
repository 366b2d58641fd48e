//! An agent in traffic that guesses its jumps by traces.
//!
//! One that is alone comes at a ledge in full stride. One among others may set out from right against it, be jostled
//! there, or be bound for a spot just before it or on its edge.

use super::{Manners, Stance};
use crate::agent::Walker;
use crate::geometry::Vec3Swizzles;
use crate::motion::{Cast, Input, Motion, Obstacle, ticks_in};
use crate::moves::Move;

impl Manners {
    /// For a walking agent whose method uses them. They reach as far as a jump would, however slowly it walks now.
    /// A tall wall would veto every ledge before it, so they are then cast again, short of that.
    #[inline]
    pub fn traces(&self, walker: &Walker) -> Option<(Cast, Option<Cast>)> {
        (walker.navigator.links.method.means().traces && self.stance == Stance::Walking).then_some(())?;
        let (mover, facing) = (walker.mover(), walker.input.steer.try_normalize()?);
        let velocity = mover.launch(walker.motion, Input::toward(facing).pressing(Move::Jump))?;
        let cast =
            |velocity| mover.cast_traces(&walker.navigator.traces, &Motion { velocity, ..walker.motion }, facing);
        let full = cast(velocity);
        let (from, to) = (full.high.from, full.high.to);
        let room = full.high.hit.map(|hit| (from.distance(hit.point) - mover.body.radius).max(0.0) / from.distance(to));
        Some((full, room.map(|share| cast(velocity * share))))
    }

    #[inline]
    pub(super) fn heed_traces(&mut self, walker: &mut Walker) {
        let Some((full, short)) = self.traces(walker) else { return };
        self.traces_cast += full.count() + short.map_or(0, |short| short.count());
        if let Some((obstacle, jump)) = short.unwrap_or(full).obstacle().and_then(|at| Some((at, jump_at(at, walker)?)))
        {
            (walker.input, self.stance, self.jumps) = (jump, Stance::Airborne(Some(obstacle)), self.jumps + 1);
        }
    }
}

/// It jumps if the obstacle comes before its next corner, but not past the end of its walk.
fn jump_at(obstacle: Obstacle, walker: &Walker) -> Option<Input> {
    let (feet, ahead) =
        (walker.motion.feet, walker.follower.present_stage()?.walk.get(walker.follower.steering.next..)?);
    let distance = feet.xz().distance(ahead.first()?.xz());
    (distance >= feet.xz().distance(obstacle.point.xz())).then_some(())?;
    let range = walker.body().jump_range(ahead[0].y - feet.y).filter(|_| ahead.len() == 1);
    let share = range.map_or(1.0, |range| (distance / range).min(1.0));
    Some(Input::toward(walker.input.steer.normalize() * share).pressing(Move::Jump))
}

/// A jump from too near meets the face, and would again. So one that has come down before it takes a run-up.
pub fn run_up_after(obstacle: Obstacle, walker: &Walker) -> Option<Stance> {
    let (offset, body) = (walker.motion.feet - obstacle.point, walker.body());
    let speeding_up = body.inertia().map_or(0.0, |[acceleration, _]| body.run_speed / acceleration);
    let ticks = ticks_in(body.jump_speed / body.gravity + speeding_up);
    (offset.y <= 0.0 && offset.xz().dot(obstacle.away) > 0.0).then_some(Stance::Backing(obstacle.away, ticks))
}
