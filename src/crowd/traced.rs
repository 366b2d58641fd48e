//! An agent of a crowd that guesses its jumps by traces.
//!
//! A course's runner comes at a ledge in full stride. One of a crowd may set out from right against it, be jostled
//! there, or be bound for a spot just before it or on its edge.

use super::member::{Member, Stance};
use crate::geometry::Vec3Swizzles;
use crate::motion::{Body, Cast, Input, Motion, Obstacle, ticks_in};
use crate::moves::Move;
use crate::route::Navigator;

impl Member {
    /// For a walking agent whose method uses them. They reach as far as a jump would, however slowly it walks now.
    /// A tall wall would veto every ledge before it, so they are then cast again, short of that.
    pub fn traces(&self, navigator: &Navigator) -> Option<(Cast, Option<Cast>)> {
        (navigator.links.method.uses_traces() && self.stance == Stance::Walking).then_some(())?;
        let (mover, facing) = (navigator.terrain.mover(), self.input.steer.try_normalize()?);
        let velocity = mover.launch(self.motion, Input::toward(facing).pressing(Move::Jump))?;
        let cast = |velocity| mover.cast_traces(&navigator.traces, &Motion { velocity, ..self.motion }, facing);
        let full = cast(velocity);
        let (from, to) = (full.high.from, full.high.to);
        let room = full.high.hit.map(|hit| (from.distance(hit.point) - mover.body.radius).max(0.0) / from.distance(to));
        Some((full, room.map(|share| cast(velocity * share))))
    }

    /// Jumps if the obstacle comes before its next waypoint, but not past the end of its walk. Returns whether it did.
    pub fn jump_at(&mut self, obstacle: Obstacle, body: &Body) -> bool {
        let (feet, next) = (self.motion.feet, self.way[self.steering.next]);
        let distance = feet.xz().distance(next.at.xz());
        if distance < feet.xz().distance(obstacle.point.xz()) {
            return false;
        }
        let is_end = next.crossing.is_some() || self.steering.next + 1 == self.way.len();
        let range = body.jump_range(next.at.y - feet.y).filter(|_| is_end);
        let share = range.map_or(1.0, |range| (distance / range).min(1.0));
        self.input = Input::toward(self.input.steer.normalize() * share).pressing(Move::Jump);
        self.stance = Stance::Airborne(Some(obstacle));
        true
    }

    /// A jump from too near meets the face, and would again. So one that has come down before it takes a run-up.
    pub fn run_up_after(&self, obstacle: Obstacle, body: &Body) -> Option<Stance> {
        let offset = self.motion.feet - obstacle.point;
        let speeding_up = body.inertia().map_or(0.0, |[acceleration, _]| body.run_speed / acceleration);
        let ticks = ticks_in(body.jump_speed / body.gravity + speeding_up);
        (offset.y <= 0.0 && offset.xz().dot(obstacle.away) > 0.0).then_some(Stance::Backing(obstacle.away, ticks))
    }
}
