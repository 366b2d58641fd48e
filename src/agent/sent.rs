//! The brain of an agent that a game has spawned: it goes where it is told.

use super::{Brain, Counted, EventKind, Intent, Score, Walker};
use crate::geometry::{DVec3, Drawing, StateHasher, Vec3Swizzles};
use crate::motion::{GROUND_REACH, Sphere};
use crate::navmesh::Spot;
use crate::planners::Target;
use crate::route::Goal;
use schemars::JsonSchema;
use serde::Serialize;

/// Of a goal in the air, in metres: a checkpoint's usual radius.
const TOUCH: f64 = 0.5;

#[derive(Clone)]
pub struct Sent {
    pub status: SentStatus,
    /// As it was given, and as the body can make for it.
    goal: Option<(DVec3, Target)>,
    /// Radii from a spot within which it has arrived.
    near: f64,
    arrivals: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SentStatus {
    /// It has been given no goal.
    Idle,
    Going,
    Arrived,
    /// It has no route to its goal. It sets out again if a change opens one.
    Lost,
}

impl Sent {
    /// Those that keep apart cannot all stand on one spot.
    pub fn new(keeps_apart: bool) -> Self {
        Self { status: SentStatus::Idle, goal: None, near: if keeps_apart { 2.0 } else { 0.1 }, arrivals: 0 }
    }

    pub fn send(&mut self, walker: &mut Walker, at: DVec3) {
        let target = target_at(walker, at);
        (self.goal, self.status) = (Some((at, target)), SentStatus::Going);
        walker.make_for(target);
        self.review(walker);
    }

    fn is_there(&self, walker: &Walker, target: Target) -> bool {
        if let Some(sphere) = target.sphere() {
            return sphere.is_touched(walker.mover(), &walker.motion);
        }
        // The navmesh's edge may lie a little nearer to a wall than the body can get, and a voxel search ends sooner.
        let is_stopped = walker.follower.steering.stalled > 0 || walker.navigator.searches_voxels();
        let (offset, body) = (target.at() - walker.motion.feet, walker.body());
        let apart = if walker.navigator.volume.is_some() { offset.length() } else { offset.xz().length() };
        apart <= self.near.max(if is_stopped { 1.0 } else { 0.0 }) * body.radius
            && offset.y.abs() < body.height / 2.0
            && walker.is_footed()
    }
}

/// The floor at a point, or just beside it; or else whatever the body could stand on there; or else the point itself. A
/// flyer puts its feet there if it can.
fn target_at(walker: &Walker, at: DVec3) -> Target {
    let (terrain, radius) = (walker.terrain(), walker.body().radius);
    let on_floor = || terrain.mesh.spots_near(at, 0.0, GROUND_REACH).first().copied();
    let sphere = |sphere| Target::Sphere { sphere, then: None };
    let standing = || {
        let feet = walker.mover().stand(at).filter(|motion| !motion.is_held)?.feet;
        let footing = terrain.sure_footing(feet).filter(|_| !terrain.mover().is_exposed(&walker.mover().resting(feet)));
        Some(footing.map_or(sphere(Sphere::floor_at(feet, radius)), Target::Spot))
    };
    let place = match walker.navigator.volume {
        Some(_) => walker.navigator.find_again(Spot::aloft(at)).map(Target::Spot),
        None => on_floor().map(Target::Spot).or_else(standing),
    };
    place.unwrap_or(sphere(Sphere { centre: at, radius: TOUCH, is_stood_in: false }))
}

impl Brain for Sent {
    fn think(&mut self, walker: &mut Walker) -> Intent {
        if walker.mover().has_perished(&walker.motion) { Intent::Rest } else { Intent::Follow }
    }

    fn review(&mut self, walker: &mut Walker) {
        let Some((_, target)) = self.goal.filter(|_| self.status == SentStatus::Going) else { return };
        let (status, news) = match self.is_there(walker, target) {
            true => (SentStatus::Arrived, EventKind::Arrived),
            false if walker.is_on_its_way() && !walker.mover().has_perished(&walker.motion) => return,
            false => (SentStatus::Lost, EventKind::Lost),
        };
        (self.status, self.arrivals) = (status, self.arrivals + usize::from(status == SentStatus::Arrived));
        walker.news.push(news);
        walker.halt();
    }

    /// One that is lost tries the usual links again. To look for tight ways after every change would take too long.
    fn resettle(&mut self, walker: &mut Walker) {
        let Some((at, before)) = self.goal.filter(|_| self.status != SentStatus::Arrived) else { return };
        let (target, navigator) = (target_at(walker, at), &walker.navigator);
        let is_open = || {
            let goal = match target {
                Target::Spot(spot) => Goal::spot(spot),
                Target::Sphere { sphere, .. } => Goal::on_ground(&navigator.terrain, sphere),
            };
            navigator.route(navigator.terrain.footing(walker.motion.feet)?, &goal, &[])
        };
        let has_moved = target.at().distance(before.at()) > 1e-3;
        let sets_out = if self.status == SentStatus::Going {
            has_moved
        } else {
            !navigator.keeps_to_navmesh() || navigator.timetable.is_some() || is_open().is_some()
        };
        if sets_out {
            (self.goal, self.status) = (Some((at, target)), SentStatus::Going);
            walker.ask_for(target);
        }
    }

    fn is_finished(&self, walker: &Walker) -> bool {
        let is_still = walker.motion.velocity == DVec3::ZERO && walker.follower.flight().is_empty();
        let is_held = !walker.motion.is_aloft() || walker.idle_input().climb.is_some();
        self.status != SentStatus::Going && (is_still && is_held || walker.mover().has_perished(&walker.motion))
    }

    fn score(&self) -> Score {
        Score { counts: Counted::Goals, done: self.arrivals, total: 0 }
    }

    fn add_to_hash(&self, hasher: &mut StateHasher) {
        hasher.count(self.status as usize);
        self.goal.iter().for_each(|&(at, _)| hasher.vector(at));
    }

    fn draw(&self, agent: usize, drawing: &mut Drawing) {
        let tag = match self.status {
            SentStatus::Arrived => "goal.reached",
            SentStatus::Lost => "goal.lost",
            _ => "goal.ahead",
        };
        self.goal.iter().for_each(|&(at, _)| drawing.layer(tag).point(at, TOUCH, agent));
    }
}
