//! An agent is a body, a follower that takes it along a plan, and a brain that says where to.

mod aim;
mod brain;
mod follower;
mod keys;
mod person;
mod sent;
mod sight;
mod steering;
mod tape;
mod walker;

pub use aim::Aim;
pub use brain::{Brain, Counted, Intent, ROUTE_BYTES, Score};
pub use follower::{Follower, Now, Progress, Setback, Timing, corner};
pub use keys::{Control, FIRE, HEADINGS, Keys, RELOAD, RESET, SHIELD, STRENGTHS, STRIKE, heading_of};
pub use person::{Person, Recording};
pub use sent::{Sent, SentStatus};
pub use sight::{SightSettings, eye};
pub use steering::Steering;
pub use tape::Tape;
pub use walker::{EventKind, Walker, stand_among, stand_at};

use crate::geometry::{Drawing, StateHasher};
use crate::route::{Navigator, Stage};
use crate::traffic::Manners;
use std::any::Any;
use std::sync::Arc;

pub struct Agent<B: ?Sized = dyn Brain> {
    pub id: u32,
    pub walker: Walker,
    /// With these it keeps out of the others' way, and takes its turn at a link.
    pub manners: Option<Manners>,
    pub brain: Box<B>,
    /// For the tick that is under way.
    pub intent: Intent,
}

impl<B: ?Sized> Clone for Agent<B>
where
    Box<B>: Clone,
{
    fn clone(&self) -> Self {
        let Self { id, walker, manners, brain, intent } = self;
        Self { id: *id, walker: walker.clone(), manners: manners.clone(), brain: brain.clone(), intent: *intent }
    }
}

impl<B: Brain> Agent<B> {
    pub fn new(walker: Walker, brain: B) -> Self {
        Self { id: 0, walker, manners: None, brain: Box::new(brain), intent: Intent::Rest }
    }

    pub fn among_others(self, id: u32) -> Agent {
        Agent { id, walker: self.walker, manners: self.manners, brain: self.brain, intent: self.intent }
    }
}

impl<B: Brain + ?Sized> Agent<B> {
    /// A whole tick, for an agent that is alone. Among others, each stage is taken for all before the next.
    pub fn step(&mut self) {
        self.think();
        self.steer();
        self.advance();
    }

    pub fn think(&mut self) {
        self.intent = self.brain.think(&mut self.walker);
        // A person's recording must end where it did.
        if self.intent == Intent::Rest
            && (self.manners.is_some() || self.walker.works.is_some() && self.is_unsettled())
            && self.brain.is_finished(&self.walker)
            && self.brain.person().is_none()
            && !self.walker.mover().has_perished(&self.walker.motion)
        {
            self.walker.halt();
            self.intent = Intent::Yield;
        }
    }

    /// A prop may yet move it, or it has been pushed off one.
    fn is_unsettled(&self) -> bool {
        self.walker.motion.is_aloft() && !self.walker.motion.is_flying()
            || self.walker.mover().is_exposed(&self.walker.motion)
    }

    /// Settles the input that it would give if it were alone.
    pub fn steer(&mut self) {
        self.walker.input = match self.intent {
            Intent::Follow => self.walker.guide(),
            Intent::Give => self.walker.input,
            Intent::Yield => self.walker.idle_input(),
            Intent::Rest | Intent::Placed => Default::default(),
        };
    }

    pub fn advance(&mut self) {
        if matches!(self.intent, Intent::Follow | Intent::Give | Intent::Yield) {
            self.walker.advance(self.intent != Intent::Give || self.brain.person().is_none());
        } else {
            self.walker.pass_tick();
        }
        if !matches!(self.intent, Intent::Rest | Intent::Yield) {
            self.brain.review(&mut self.walker);
        }
    }

    /// Takes up a changed world.
    pub fn move_to(&mut self, navigator: Arc<Navigator>, disturbs: &dyn Fn(&Stage) -> bool) {
        self.walker.move_to(navigator, disturbs);
        self.brain.resettle(&mut self.walker);
        self.manners.iter_mut().for_each(|manners| manners.find_spot(&self.walker, manners.spot));
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        self.walker.add_to_hash(hasher);
        self.brain.add_to_hash(hasher);
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let Walker { navigator, motion, .. } = &self.walker;
        navigator.terrain.mover().draw_rope(motion, self.brain.person().is_some(), drawing);
        self.brain.draw(self.id as usize, drawing);
        if self.brain.shows_route(self.id) {
            self.walker.follower.draw(&navigator.terrain, self.walker.now(), drawing);
        }
    }
}

impl Agent {
    pub fn brain<B: Brain>(&self) -> Option<&B> {
        (&*self.brain as &dyn Any).downcast_ref()
    }

    pub fn parts<B: Brain>(&mut self) -> Option<(&mut B, &mut Walker)> {
        Some(((&mut *self.brain as &mut dyn Any).downcast_mut()?, &mut self.walker))
    }

    /// A copy to step apart from the others.
    pub fn alone<B: Brain + Clone>(&self) -> Option<Agent<B>> {
        Some(Agent::new(self.walker.clone(), self.brain::<B>()?.clone()))
    }
}
