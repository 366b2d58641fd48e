//! One fight, and what it earns a learner.

use super::learner::Learner;
use crate::behaviour::{Bot, Rewards};
use crate::input::Refusal;
use crate::motion::TICK;
use crate::scenario::PaneSettings;
use crate::sim::{PaneState, Ring};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Seeds from this one up are for training, and those below it for judging.
pub const FIRST_TRAINING_SEED: u32 = 1 << 31;

/// What a learner has made of a bout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BoutResult {
    pub reward: f64,
    pub kills: u32,
    pub deaths: u32,
}

impl BoutResult {
    /// Its kills, out of its kills and deaths. Not a number if there were neither.
    pub(super) fn share(&self) -> f64 {
        f64::from(self.kills) / f64::from(self.kills + self.deaths)
    }
}

pub struct Bout {
    pub state: PaneState,
    agent: usize,
    rewards: Rewards,
    /// Ticks.
    alive: u32,
    unseen: u32,
}

impl Bout {
    pub fn begin(ring: &mut Ring, learner: &Learner, settings: &PaneSettings) -> Result<Self, Refusal> {
        let (agent, rewards) = (learner.agent, learner.schooling.rewards);
        Ok(Self { state: ring.begin(settings)?, agent, rewards, alive: 0, unseen: 0 })
    }

    /// To its end, with a look at it before each tick.
    pub fn fight(mut self, ring: &mut Ring, mut watch: impl FnMut(&mut Self)) -> BoutResult {
        while !self.state.is_out_of_time() {
            watch(&mut self);
            self.step(ring);
        }
        self.result()
    }

    pub fn bot(&self, agent: usize) -> &Bot {
        self.state.agents[agent].brain().expect("only fighters are asked for")
    }

    pub fn own(&self) -> &Bot {
        self.bot(self.agent)
    }

    /// For the next tick, in place of the policy's choices.
    pub fn order(&mut self, choices: &[usize]) {
        self.state.agents[self.agent].parts::<Bot>().into_iter().for_each(|(bot, _)| bot.order(choices));
    }

    pub fn step(&mut self, ring: &mut Ring) {
        ring.step(&mut self.state);
        let own = self.own().fighter();
        let mut others = self.state.with_tasks().iter().filter_map(|agent| agent.brain::<Bot>()).map(Bot::fighter);
        let is_alive = own.is_alive();
        // Sight is dear, so it is tested only if it counts.
        let is_unseen =
            is_alive && self.rewards.unseen != 0.0 && !others.any(|it| it.is_alive() && it.mark_on(own).is_some());
        self.alive += u32::from(is_alive);
        self.unseen += u32::from(is_unseen);
    }

    /// So far.
    pub fn result(&self) -> BoutResult {
        let (tally, worth) = (self.own().fighter().tally, self.rewards);
        let minutes = |ticks: u32| f64::from(ticks) * TICK / 60.0;
        let reward = worth.kills * f64::from(tally.kills)
            + worth.deaths * f64::from(tally.deaths)
            + worth.damage * tally.damage / 100.0
            + worth.survival * minutes(self.alive)
            + worth.unseen * minutes(self.unseen);
        BoutResult { reward, kills: tally.kills, deaths: tally.deaths }
    }
}
