//! How a jostled agent walks its route. It seldom passes through a corner itself, so it goes by what it can see.

use super::manners::{LOOK_EVERY, Manners, Stance};
use super::queues::QUEUE_LENGTH;
use crate::agent::{Now, Steering, Walker, corner};
use crate::geometry::{DVec3, Vec3Swizzles};
use crate::links::Timed;
use crate::motion::{Input, TICKS_PER_SECOND, Works};
use crate::moves::Move;
use crate::navmesh::Terrain;

/// Radii from a take-off at which an agent asks for its turn.
pub const QUEUE: f64 = 5.0;
/// Ticks without getting nearer, after which it plans again.
const LOST: u32 = 6 * TICKS_PER_SECOND;
/// Ticks without getting nearer, after which it is as near to a corner as it can get.
const ROUNDING: u32 = 3;

impl Manners {
    #[inline]
    fn sees(&self, walker: &Walker, point: DVec3) -> bool {
        walker.terrain().mesh.walk_straight(self.spot, point).is_some()
    }

    /// Whether it may leave out a corner, which may be there to keep it off dear floor.
    #[inline]
    fn may_cut(&self, walker: &Walker, corner: DVec3, after: DVec3) -> bool {
        let terrain = walker.terrain();
        let round =
            || terrain.sum_along(self.spot, &[self.spot.at, corner, after], Terrain::pace) + terrain.body.radius;
        self.sees(walker, after) && (!terrain.mesh.has_zones || terrain.price(self.spot, after) <= round())
    }

    /// The next corner of its walk, or else the last.
    pub(super) fn sees_next(&self, walker: &Walker) -> bool {
        let (follower, is_there) =
            (&walker.follower, |at: DVec3| at.distance(walker.motion.feet) < walker.body().radius);
        let next = follower.present_stage().map(|stage| stage.walk[follower.steering.next.min(stage.walk.len() - 1)]);
        next.is_some_and(|next| self.sees(walker, next) || is_there(next))
    }

    pub(super) fn walk(&mut self, walker: &mut Walker, id: u32, tick: u32) -> Input {
        let (mut steering, body) = (walker.follower.steering, walker.body());
        let Some(stage) = walker.follower.present_stage().filter(|_| steering.stalled < LOST) else {
            self.lose_way(&mut walker.follower);
            return Input::default();
        };
        let (next, is_looking) = (steering.next.min(stage.walk.len() - 1), (tick + id).is_multiple_of(LOOK_EVERY));
        let (waypoint, after) = (stage.walk[next], stage.walk.get(next + 1));
        let left = waypoint.xz().distance(walker.motion.feet.xz());
        if is_looking
            && let Some(crossing) =
                stage.crossing.as_ref().filter(|crossing| !crossing.single_file.is_empty() || crossing.timed.is_some())
        {
            let is_near = crossing.start.feet.distance(walker.motion.feet) < QUEUE_LENGTH * body.radius;
            self.in_line_since = is_near.then(|| self.in_line_since.unwrap_or(tick));
        }
        if after.is_none() && stage.crossing.is_some() && left < QUEUE * body.radius && self.sees_next(walker) {
            self.stance = if self.is_off_mesh(walker) {
                Stance::Stepping
            } else {
                Stance::Queueing(self.in_line_since.unwrap_or(tick))
            };
        }
        let mut has_lost_way = false;
        if (is_looking || left < QUEUE * body.radius)
            && after.is_some_and(|&after| self.may_cut(walker, waypoint, after))
        {
            steering = Steering::toward(next + 1);
        } else {
            has_lost_way =
                is_looking && steering.stalled > 0 && self.stance == Stance::Walking && !self.sees(walker, waypoint);
        }

        // Steering takes a corner for passed a little before it is. One that was planned from just behind its first
        // corner would then head into the navmesh's edge, lose sight of its way, and plan the same again.
        let is_first = walker.follower.stage == 0 && steering.next == 1;
        let is_rounding = is_first && (1e-6..body.radius).contains(&left) && steering.stalled < ROUNDING;
        let corners = &stage.walk[..if is_rounding { 2 } else { stage.walk.len() }];
        let input = steering.input(|index| corners.get(index).copied(), &walker.motion, body);
        let is_free = walker.motion.velocity.xz().dot(input.steer) > 0.8 * body.run_speed;
        self.note_right(steering.stalled, is_free, id, tick);
        walker.follower.steering = steering;
        if has_lost_way {
            self.lose_way(&mut walker.follower);
        }
        input
    }

    /// Makes for the very start of its crossing, where its follower takes over.
    pub(super) fn board(&mut self, walker: &mut Walker) -> Input {
        let sees_take_off = self.stance == Stance::Stepping || self.sees_next(walker);
        let Walker { navigator, motion, works, follower, .. } = walker;
        let (route, terrain, index) = (follower.route.clone(), &navigator.terrain, follower.stage);
        let Some((stage, crossing)) = follower
            .present_stage()
            .and(route.stages.get(index))
            .and_then(|stage| Some((stage, stage.crossing.as_ref()?)))
        else {
            self.lose_way(follower);
            return Input::default();
        };
        if follower.steering.next != stage.walk.len() {
            follower.steering = Steering::toward(stage.walk.len());
        }
        // Its seat is chosen as it sets out, so it then plans afresh.
        let is_stale = |(timed, works): (&Timed, &Works)| {
            crossing.kind == Move::Ride && works.tick >= timed.works.tick && !follower.is_freshly_planned(works)
        };
        if crossing.timed.as_deref().zip(works.as_ref()).is_some_and(is_stale)
            && motion.feet.distance(crossing.start.feet) < 1e-6
        {
            self.lose_way(follower);
            return Input::default();
        }
        if follower.takes_crossing(terrain, stage, Now { motion, works: works.as_ref() }) {
            // Until its cooldown is over, or a prop has come, it only waits.
            if follower.stage > index {
                (self.stance, self.jumps) = (Stance::Crossing, self.jumps + 1);
            } else if follower.wants_plan {
                self.lose_way(follower);
            }
            return follower.fly().unwrap_or_default();
        }
        if follower.steering.stalled > LOST / 3 {
            follower.banned.extend(stage.source);
            self.lose_way(follower);
        } else if motion.feet.xz().distance(crossing.start.feet.xz()) < terrain.body.radius {
            self.stance = Stance::Stepping;
        } else if !sees_take_off {
            self.lose_way(follower);
        }
        follower.steering.input(|index| corner(stage, index), motion, &terrain.body)
    }
}
