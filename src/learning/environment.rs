//! A learner's bouts for somebody else's trainer, after Gymnasium's conventions.

use super::bout::{Bout, BoutResult};
use super::learner::Learner;
use crate::behaviour::{Policy, Repertoire, Script};
use crate::geometry::{Purpose, Random};
use crate::input::{Field, Files, Refusal};
use crate::job::{Meter, at_once};
use crate::motion::TICKS_PER_SECOND;
use crate::scenario::Scenario;
use crate::sim::Ring;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
#[non_exhaustive]
pub struct EnvironmentOptions {
    /// Which learner. By default, the first.
    pub pane: Option<usize>,
    pub agent: Option<usize>,
    /// In one step.
    pub ticks: u32,
}

/// What the numbers of an observation and of an action stand for.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Spaces {
    /// An observation is the blackboard, with 0 for what is infinite, and then 1 or 0 for each condition.
    pub blackboard: Vec<String>,
    pub conditions: Vec<String>,
    /// An action is a place in each of these groups.
    pub actions: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Transition {
    pub observation: Vec<f64>,
    /// For this step.
    pub reward: f64,
    /// Never: a fighter that dies starts again.
    pub terminated: bool,
    /// Whether the bout's time is up.
    pub truncated: bool,
    /// The bout so far.
    pub info: BoutResult,
}

pub struct Environment {
    learner: Learner,
    ring: Ring,
    ticks: u32,
    /// Draws the seed of a bout that is given none.
    seeds: Random,
    bout: Option<Bout>,
}

impl Default for EnvironmentOptions {
    fn default() -> Self {
        Self { pane: None, agent: None, ticks: 6 }
    }
}

impl Environment {
    /// The learner's `rewards`, `opponents`, `actions`, `conditions` and `bout` are the environment's.
    pub fn new(scenario: &Scenario, files: &Files, options: &EnvironmentOptions) -> Result<Self, Refusal> {
        Field::default().child("ticks").within(options.ticks, 1..=60 * TICKS_PER_SECOND)?;
        let learner = Learner::find(scenario, options.pane, options.agent)?;
        let ring = at_once(Ring::new((scenario, learner.pane), files, &[], &Meter::unread()))?;
        let seeds = Random::new(ring.settings().seed, Purpose::Training);
        Ok(Self { learner, ring, ticks: options.ticks, seeds, bout: None })
    }

    fn repertoire(&self) -> &Repertoire {
        &self.learner.schooling.policy.repertoire
    }

    pub fn spaces(&self) -> Spaces {
        let Repertoire { conditions, groups } = self.repertoire();
        Spaces {
            blackboard: self.learner.loadout.keys.names().map(String::from).collect(),
            conditions: conditions.iter().map(|condition| condition.text.clone()).collect(),
            actions: groups.iter().map(|group| group.iter().map(|action| action.text.clone()).collect()).collect(),
        }
    }

    /// Begins a bout, and gives its first observation. A seed also decides the bouts after it that are given none.
    pub fn reset(&mut self, seed: Option<u32>) -> Result<Vec<f64>, Refusal> {
        seed.into_iter().for_each(|seed| self.seeds = Random::new(seed, Purpose::Training));
        let seed = seed.unwrap_or_else(|| self.seeds.below(u32::MAX as usize) as u32);
        let rival = self.learner.rival(self.seeds.below(1 << 16));
        let own = Script::Learned(Policy::untrained(self.learner.schooling.policy.repertoire.clone()));
        let settings = self.learner.matched(self.ring.settings(), seed, own, rival);
        let bout = self.bout.insert(Bout::begin(&mut self.ring, &self.learner, &settings)?);
        Ok(observe(bout, &self.learner.schooling.policy.repertoire))
    }

    /// Does one action of each group for a step's ticks.
    pub fn step(&mut self, action: &[usize]) -> Result<Transition, Refusal> {
        let (repertoire, field) = (&self.learner.schooling.policy.repertoire, Field::default().child("action"));
        if action.len() != repertoire.groups.len() {
            return Err(field.refuse(format!("needs {} numbers, one for each group.", repertoire.groups.len())));
        }
        for (index, (&choice, group)) in action.iter().zip(&repertoire.groups).enumerate() {
            field.item(index).within(choice, 0..=group.len() - 1)?;
        }
        let bout = self.bout.as_mut().filter(|bout| !bout.state.is_out_of_time());
        let bout = bout.ok_or_else(|| Refusal::new("No bout is under way: call reset."))?;
        let before = bout.result();
        for _ in 0..self.ticks.min(bout.state.last_tick - bout.state.tick) {
            bout.order(action);
            bout.step(&mut self.ring);
        }
        let (info, truncated) = (bout.result(), bout.state.is_out_of_time());
        let observation = observe(bout, repertoire);
        Ok(Transition { observation, reward: info.reward - before.reward, terminated: false, truncated, info })
    }
}

fn observe(bout: &Bout, repertoire: &Repertoire) -> Vec<f64> {
    let board = bout.own().board();
    let numbers = board.iter().map(|&value| if value.is_finite() { value } else { 0.0 });
    numbers.chain(repertoire.conditions.iter().map(|condition| condition.holds(board).into())).collect()
}
