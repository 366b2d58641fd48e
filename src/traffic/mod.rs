//! A layer that any agent may have: it dodges the others, and takes its turn at doors and links.
//!
//! A tick is a few stages, each over all the agents, and each reads only what the stages before it wrote. So no agent
//! gains by its place in the list.

mod avoid;
mod grid;
mod manners;
mod queues;
mod slide;
mod stopwatch;
mod traced;
mod turns;
mod velocity;
mod walking;

pub use grid::Grid;
pub use manners::{Manners, Stance};
pub use queues::Queues;
pub use stopwatch::{Stopwatch, TickTimes};

use crate::agent::{Agent, Intent, Walker};
use avoid::Presences;
use std::cell::RefCell;
use turns::Turns;

/// Routes that are sought on one tick: so many, and one more for every so many agents.
const PLANS: usize = 4;
const AGENTS_PER_PLAN: usize = 100;

#[derive(Clone, Default)]
pub struct Traffic {
    /// The agent that is first in line to plan.
    next_to_plan: usize,
}

/// Kept from tick to tick only so that a tick need not allocate.
#[derive(Default)]
struct Scratch {
    presences: Presences,
    queues: Queues,
    turns: Turns,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Agent {
    /// Unless it has none, or its brain has the body in hand.
    #[inline(always)]
    pub fn in_traffic(&self) -> Option<(&Manners, &Walker)> {
        Some((self.manners.as_ref().filter(|_| matches!(self.intent, Intent::Follow | Intent::Yield))?, &self.walker))
    }

    #[inline(always)]
    fn in_traffic_mut(&mut self) -> Option<(&mut Manners, &mut Walker)> {
        Some((
            self.manners.as_mut().filter(|_| matches!(self.intent, Intent::Follow | Intent::Yield))?,
            &mut self.walker,
        ))
    }
}

#[inline(always)]
fn each(agents: &mut [Agent], mut stage: impl FnMut(&mut Manners, &mut Walker, u32)) {
    for agent in agents {
        let id = agent.id;
        if let Some((manners, walker)) = agent.in_traffic_mut() {
            stage(manners, walker, id);
        }
    }
}

impl Traffic {
    /// Moves those that are in traffic. The others have moved already.
    pub fn step(&mut self, agents: &mut [Agent], tick: u32, watch: &mut Stopwatch) {
        each(agents, |manners, walker, id| manners.steer(walker, id, tick));
        watch.lap(|times| &mut times.steering);
        SCRATCH.with_borrow_mut(|Scratch { presences, queues, turns }| {
            queues.count(agents);
            each(agents, |manners, walker, id| manners.review(walker, queues, id, tick));
            self.plan_some(agents, queues, tick);
            watch.lap(|times| &mut times.planning);
            turns.give(agents);
            watch.lap(|times| &mut times.queueing);
            each(agents, |manners, walker, _| manners.heed_traces(walker));
            watch.lap(|times| &mut times.traces);
            presences.avoid(agents);
            watch.lap(|times| &mut times.avoidance);
        });
        for agent in agents {
            let Some((manners, walker)) = agent.in_traffic_mut() else { continue };
            manners.keep_on_mesh(walker);
            agent.advance();
            agent.in_traffic_mut().into_iter().for_each(|(manners, walker)| manners.follow_body(walker));
        }
        watch.lap(|times| &mut times.moving);
    }

    /// Those that find no turn on this tick stand until the next.
    fn plan_some(&mut self, agents: &mut [Agent], queues: &Queues, tick: u32) {
        let (count, first) = (agents.len(), self.next_to_plan.min(agents.len()));
        let mut left = PLANS + count / AGENTS_PER_PLAN;
        for index in (first..count).chain(0..first) {
            let id = agents[index].id;
            let Some((manners, walker)) = agents[index].in_traffic_mut() else { continue };
            if left > 0 && manners.stance == Stance::Standing && walker.follower.wants_plan {
                manners.plan(walker, queues);
                manners.steer(walker, id, tick);
                (left, self.next_to_plan) = (left - 1, index + 1);
            }
        }
    }
}
