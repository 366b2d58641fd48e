//! A learner as it is written: what it is to learn, and what it has learnt.

use crate::behaviour::decider::DeciderSettings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A decider that is trained by fighting. Until then it does the first action of each group.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
pub struct LearnedSettings {
    pub rewards: Rewards,
    /// Who decides for its enemies while it trains. Bouts are shared equally among them.
    pub opponents: Vec<Opponent>,
    /// Groups of actions, of which it does one from each at once. By default, all that the fighter is equipped for.
    pub actions: Option<Vec<Vec<String>>>,
    /// All that it can tell of its situation. By default, each sense, with a few steps for those that are numbers.
    pub conditions: Option<Vec<String>>,
    /// For how many it is trained.
    pub generations: u32,
    /// Seconds of one bout.
    pub bout: f64,
    /// Training writes it.
    pub policy: Option<StoredPolicy>,
}

/// What each is worth. A negative one is a penalty.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
pub struct Rewards {
    /// For each.
    pub kills: f64,
    /// For each, by any cause.
    pub deaths: f64,
    /// For each 100 points of health that it takes from enemies.
    pub damage: f64,
    /// For each minute alive.
    pub survival: f64,
    /// For each minute alive and in no enemy's sight.
    pub unseen: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    /// Each enemy's own decider.
    Scenario,
    /// The learner, as it was at earlier generations.
    Earlier,
    /// This one. It has the learner's blackboard.
    Decider(DeciderSettings),
}

pub type StoredWeights = Vec<BTreeMap<String, Vec<i32>>>;

/// What a learner has learnt.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with generation, conditions and weights")]
pub struct StoredPolicy {
    /// How many it has been trained for.
    pub generation: u32,
    pub conditions: Vec<String>,
    /// For each group, each action's preference with no condition, and then what each condition adds while it holds.
    pub weights: StoredWeights,
    /// The weights of its earlier selves, if they are among its opponents.
    // Always written, or a pane's policy would inherit the scenario's.
    #[serde(default)]
    pub earlier: Vec<StoredWeights>,
}

impl Default for LearnedSettings {
    fn default() -> Self {
        Self {
            rewards: Rewards::default(),
            opponents: vec![Opponent::Scenario],
            actions: None,
            conditions: None,
            generations: 80,
            bout: 60.0,
            policy: None,
        }
    }
}

impl Default for Rewards {
    fn default() -> Self {
        Self { kills: 1.0, deaths: -1.0, damage: 0.25, survival: 0.0, unseen: 0.0 }
    }
}
