//! A layer that any agent may have: it dodges the others, and takes its turn at doors and links.
//!
//! A tick is a few stages, each over all the agents, and each reads only what the stages before it wrote. So no agent
//! gains by its place in the list.

mod avoid;
mod flying;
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
    /// The agents that want a plan.
    waiting: Vec<usize>,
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
        // A large crowd waits on memory more than it works. A short pass lets the fetches of its routes overlap.
        let (mut has_links, mut has_traces) = (false, false);
        each(agents, |_, walker, _| {
            has_links |= walker.follower.route.crossings().next().is_some();
            has_traces |= walker.navigator.links.method.means().traces;
        });
        each(agents, |manners, walker, id| manners.steer(walker, id, tick));
        watch.lap(|times| &mut times.steering);
        SCRATCH.with_borrow_mut(|Scratch { presences, queues, turns, waiting }| {
            queues.count(if has_links { agents } else { &[] });
            waiting.clear();
            for (index, agent) in agents.iter_mut().enumerate() {
                let id = agent.id;
                let Some((manners, walker)) = agent.in_traffic_mut() else { continue };
                manners.review(walker, queues, id, tick);
                waiting.extend((manners.stance == Stance::Standing && walker.follower.wants_plan).then_some(index));
            }
            has_links |= self.plan_some(agents, waiting, queues, tick);
            watch.lap(|times| &mut times.planning);
            turns.give(if has_links { agents } else { &mut [] });
            watch.lap(|times| &mut times.queueing);
            each(if has_traces { agents } else { &mut [] }, |manners, walker, _| manners.heed_traces(walker));
            watch.lap(|times| &mut times.traces);
            presences.avoid(agents);
            watch.lap(|times| &mut times.avoidance);
        });
        for agent in agents {
            let Some((manners, walker)) = agent.in_traffic_mut() else { continue };
            let aimed = manners.keep_on_mesh(walker);
            agent.advance();
            agent.in_traffic_mut().into_iter().for_each(|(manners, walker)| manners.follow_body(walker, aimed));
        }
        watch.lap(|times| &mut times.moving);
    }

    /// Those that find no turn on this tick stand until the next. Returns whether any new route begins with a link.
    fn plan_some(&mut self, agents: &mut [Agent], waiting: &[usize], queues: &mut Queues, tick: u32) -> bool {
        let (last, first) = waiting.split_at(waiting.partition_point(|&index| index < self.next_to_plan));
        let mut has_link = false;
        for &index in first.iter().chain(last).take(PLANS + agents.len() / AGENTS_PER_PLAN) {
            if agents[index].walker.works.is_some() {
                queues.count_seats(agents);
            }
            each(&mut agents[index..=index], |manners, walker, id| {
                manners.plan(walker, queues);
                manners.steer(walker, id, tick);
                has_link |= manners.crossing(&walker.follower).is_some();
            });
            self.next_to_plan = index + 1;
        }
        has_link
    }
}
