//! A body that goes wherever it is sent. Every body is stepped and measured here.

use super::{Follower, Now};
use crate::geometry::{DVec2, DVec3, StateHasher, Vec3Swizzles, describe};
use crate::input::{Field, Refusal};
use crate::job::{Meter, at_once};
use crate::level::Foothold;
use crate::motion::{Body, GROUND_REACH, Input, Motion, Mover, Trial, Works};
use crate::moves::Move;
use crate::navmesh::{Spot, Terrain};
use crate::planners::{Errand, NoPlan, Plan, Target};
use crate::route::{Navigator, Stage};
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone)]
pub struct Walker {
    /// The world as it is now, for this body.
    pub navigator: Arc<Navigator>,
    pub motion: Motion,
    /// If the level has props. It keeps them going by itself, and is told of what others set off.
    pub works: Option<Works>,
    /// For this tick.
    pub input: Input,
    pub follower: Follower,
    pub start: DVec3,
    /// In plan, teleports aside: in all, and on the last tick.
    pub walked: f64,
    pub stride: f64,
    /// The way that it last moved.
    pub heading: DVec2,
    /// Counts the times that it was sent somewhere, stopped or moved from outside.
    pub upsets: u32,
    /// Since the last tick ended.
    pub news: Vec<EventKind>,
    /// It only saves time.
    pub foothold: Foothold,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EventKind {
    /// At a goal, a checkpoint or a patrol's node.
    Arrived,
    /// There is no route there, or no longer one.
    Lost,
}

/// The body at rest at a start that a scenario gives.
pub fn stand_at(terrain: &Terrain, start: DVec3, field: &Field) -> Result<Motion, Refusal> {
    stand_among(terrain, Works::of(&terrain.level).as_ref(), start, field)
}

/// The same on some later tick.
pub fn stand_among(terrain: &Terrain, works: Option<&Works>, start: DVec3, field: &Field) -> Result<Motion, Refusal> {
    let mover = terrain.mover().among_any(works);
    mover.put_at(start).ok_or_else(|| {
        let nearest = terrain.free_spot(start).map(|at| format!(" The nearest free spot is {}.", describe(at)));
        let message = match mover.hazard_at(start) {
            Some(hazard) => {
                format!("{} is in {}, which kills this body.", describe(start), hazard.name(&terrain.level))
            }
            None if terrain.body.fly_speed > 0.0 => format!("there is no room for the body at {}.", describe(start)),
            None => format!(
                "no ground with room for the body lies within {GROUND_REACH} m above or below {}.",
                describe(start)
            ),
        };
        field.refuse(message + &nearest.unwrap_or_default())
    })
}

impl Walker {
    pub fn new(navigator: Arc<Navigator>, motion: Motion) -> Self {
        let (input, follower, news) = (Input::default(), Follower::idle(&motion), Vec::new());
        let (start, heading, mut works) = (motion.feet, DVec2::X, Works::of(&navigator.terrain.level));
        works.iter_mut().for_each(|works| works.notice(navigator.terrain.mover(), &motion));
        Self {
            navigator,
            motion,
            works,
            input,
            follower,
            start,
            walked: 0.0,
            stride: 0.0,
            heading,
            upsets: 0,
            news,
            foothold: Foothold::NONE,
        }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.navigator.terrain
    }

    pub fn body(&self) -> &Body {
        &self.navigator.terrain.body
    }

    pub fn mover(&self) -> Mover<'_> {
        self.navigator.terrain.mover().among_any(self.works.as_ref())
    }

    pub fn now(&self) -> Now<'_> {
        Now { motion: &self.motion, works: self.works.as_ref() }
    }

    pub fn is_on_its_way(&self) -> bool {
        self.follower.target().is_some()
    }

    /// Free to stop or to be sent elsewhere: on the ground, held or flying, and not in a crossing. A voxel search plans
    /// the whole way as inputs, from any state.
    pub fn is_footed(&self) -> bool {
        let is_free = || self.navigator.voxels.is_some() && self.follower.timed_flight().is_none();
        (!self.motion.is_aloft() || self.motion.is_flying()) && (self.follower.flight().is_empty() || is_free())
    }

    /// Where the body stands, or will once its flight is over.
    pub fn resting_place(&self) -> Option<DVec3> {
        let mut trial = Trial::new(self.mover(), self.motion);
        trial.finish(self.follower.flight());
        (trial.coast() || trial.motion.is_held).then_some(trial.motion.feet)
    }

    pub fn errand(&self, target: Target) -> Errand<'_> {
        Errand { flight: self.follower.flight(), ..Errand::to(target, self.motion, self.works.as_ref()) }
    }

    /// Returns whether there is a route.
    pub fn head_for(&mut self, spot: Spot) -> bool {
        self.make_for(Target::Spot(spot))
    }

    pub fn make_for(&mut self, target: Target) -> bool {
        let plan = at_once(self.navigator.planner().plan(&self.navigator, self.errand(target), &Meter::unread()));
        self.follow(target, plan)
    }

    pub fn follow(&mut self, target: Target, plan: Result<Plan, NoPlan>) -> bool {
        self.follower.set_out(target, plan, Now { motion: &self.motion, works: self.works.as_ref() });
        self.upsets += 1;
        self.is_on_its_way()
    }

    /// The same as `make_for`, but the plan may wait for its turn among other agents'.
    pub fn ask_for(&mut self, target: Target) {
        self.follower.await_plan(target);
        self.upsets += 1;
    }

    /// It ends whatever flight it is in, and then stands.
    pub fn halt(&mut self) {
        self.upsets += u32::from(self.is_on_its_way());
        let keeps_flight = !self.is_footed();
        self.follower.stop(None, keeps_flight);
    }

    /// Moves it by something other than the mover. Any flight is forgotten.
    pub fn place(&mut self, motion: Motion) {
        (self.motion, self.stride) = (motion, 0.0);
        self.follower.upset(&motion);
        self.upsets += 1;
    }

    pub fn give(&mut self, input: Input) -> super::Intent {
        self.input = input;
        super::Intent::Give
    }

    pub fn guide(&mut self) -> Input {
        let now = Now { motion: &self.motion, works: self.works.as_ref() };
        self.follower.guide(&self.navigator, now).unwrap_or_else(|| self.idle_input())
    }

    /// A flyer stays where it is. One that has been thrown catches itself as it begins to fall.
    pub fn idle_input(&self) -> Input {
        let is_falling = self.navigator.volume.is_some() && self.motion.is_aloft() && self.motion.velocity.y <= 0.0;
        Input { climb: (self.motion.is_flying() || is_falling).then_some(0.0), ..Input::default() }
    }

    /// A bot's input may yet be bettered by a reflex. A person's is given as it is.
    pub fn advance(&mut self, is_bot: bool) {
        let (mover, motion, input) =
            (self.navigator.terrain.mover().among_any(self.works.as_ref()), self.motion, self.input);
        let (motion, input) = if is_bot {
            mover.step_warily(motion, input, &mut self.foothold)
        } else {
            (mover.step(motion, input), input)
        };
        self.input = input;
        self.stride =
            if motion.acted == Move::Teleport { 0.0 } else { motion.feet.xz().distance(self.motion.feet.xz()) };
        self.walked += self.stride;
        (self.motion, self.heading) = (motion, motion.velocity.xz().try_normalize().unwrap_or(self.heading));
        self.pass_tick();
    }

    /// The props go on, whether or not it has made a step.
    #[inline]
    pub fn pass_tick(&mut self) {
        self.works.iter_mut().for_each(|works| works.pass_tick(self.navigator.terrain.mover(), &self.motion));
    }

    /// Takes up the props as all the bodies have left them.
    pub fn heed(&mut self, real: &Works) {
        if let Some(own) = self.works.replace(real.clone()).filter(|own| own.tick == real.tick) {
            self.upsets += u32::from(self.follower.is_spoiled(&self.navigator.terrain, &self.motion, [&own, real]));
        }
    }

    /// Takes up a changed world.
    pub fn move_to(&mut self, navigator: Arc<Navigator>, disturbs: &dyn Fn(&Stage) -> bool) {
        let has_new_level = !Arc::ptr_eq(&navigator.terrain.level, &self.navigator.terrain.level);
        (self.navigator, self.foothold) = (navigator, Foothold::NONE);
        self.follower.doubt(disturbs);
        self.upsets += u32::from(self.follower.wants_plan);
        if has_new_level {
            self.find_room();
        }
    }

    /// Puts the body out of whatever has come in its way, or lets it fall if its floor has gone.
    pub fn find_room(&mut self) {
        let (terrain, mover, feet) = (self.terrain(), self.mover(), self.motion.feet);
        if !mover.has_room(feet) || mover.works().is_some() && mover.hazard_at(feet).is_some() {
            let on_top = mover.stand(feet).filter(|free| free.feet.y - feet.y <= terrain.body.step_height);
            let nearest = || {
                if self.navigator.volume.is_some() { self.navigator.spot_at(feet) } else { terrain.mesh.nearest(feet) }
            };
            let beside = || self.navigator.rest_at(nearest()?);
            on_top.or_else(beside).into_iter().for_each(|free| self.place(free));
        } else if self.motion.grounded && !mover.is_carried(feet) {
            self.place(self.motion.thrown(self.motion.velocity));
        }
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        let Motion { feet, velocity, grounded, cooldown, rope, .. } = self.motion;
        [feet, velocity].into_iter().for_each(|vector| hasher.vector(vector));
        [grounded.into(), cooldown as usize].into_iter().for_each(|count| hasher.count(count));
        [rope.map_or(0.0, |rope| rope.length), self.walked].into_iter().for_each(|number| hasher.number(number));
        self.follower.add_to_hash(hasher);
    }
}
