use super::{Person, Walker};
use crate::geometry::{DVec2, Drawing, StateHasher};
use crate::input::Problem;
use schemars::JsonSchema;
use serde::Serialize;
use std::any::Any;

/// About what a route adds to a snapshot.
pub const ROUTE_BYTES: usize = 6_000;

/// What is to become of a body on one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// It follows its plan, or stands if it has none.
    Follow,
    /// It is given `Walker::input`.
    Give,
    /// The brain has put it somewhere, in place of a step.
    Placed,
    /// Nothing, even in the air.
    Rest,
    /// Its brain has finished, and it only makes way for others.
    Yield,
}

/// How far an agent has got.
#[derive(Clone, Copy)]
pub struct Score {
    pub counts: Counted,
    pub done: usize,
    pub total: usize,
}

/// What an agent's score counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Counted {
    /// Reached, of a course's.
    Checkpoints,
    /// Searched, of a patrol's.
    Nodes,
    /// Made, of those that a path's search takes.
    Expansions,
    /// Left, of a fighter's.
    Health,
    /// Reached by one of a crowd, or by an agent that was spawned. They have no total.
    Goals,
}

/// Decides where an agent goes. It sends the walker there, or gives it inputs.
pub trait Brain: Any + Send + Sync + Copied {
    /// Before the body moves.
    fn think(&mut self, walker: &mut Walker) -> Intent;

    /// After it has.
    fn review(&mut self, _: &mut Walker) {}

    /// The level or its links have changed, and the walker knows it.
    fn resettle(&mut self, _: &mut Walker) {}

    fn is_finished(&self, _: &Walker) -> bool {
        false
    }

    fn score(&self) -> Score;

    /// Unless that is the way that it moves.
    fn facing(&self) -> Option<DVec2> {
        None
    }

    /// The person whose inputs it passes on.
    fn person(&self) -> Option<&Person> {
        None
    }

    fn problems(&self, _: &Walker) -> Vec<Problem> {
        Vec::new()
    }

    /// About what it adds to a snapshot, its route included.
    fn bytes(&self) -> usize {
        ROUTE_BYTES
    }

    fn add_to_hash(&self, hasher: &mut StateHasher);

    fn draw(&self, _agent: usize, _: &mut Drawing) {}

    fn shows_route(&self, _agent: u32) -> bool {
        true
    }
}

/// A snapshot is a copy of every agent.
pub trait Copied {
    fn copied(&self) -> Box<dyn Brain>;
}

impl<B: Brain + Clone> Copied for B {
    fn copied(&self) -> Box<dyn Brain> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Brain> {
    fn clone(&self) -> Self {
        (**self).copied()
    }
}
