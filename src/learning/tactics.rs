//! What a learner found: its strength on seeds that it never trained on, its habits, and a tree that copies it.

use super::bout::BoutResult;
use super::distil::TreeRule;
use super::habits::Habits;
use crate::study::{Summary, summarise};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

/// A learner against the scenario's own enemies.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Tactics {
    pub pane: usize,
    pub agent: usize,
    pub generation: u32,
    pub contenders: Vec<Contender>,
    /// The learner's, and then its first enemy's. The layers `places.0` and `places.1` show where each was.
    pub habits: Vec<Habits>,
    /// A behaviour tree that copies it, as a decider's `tree` is written.
    pub tree: Value,
    /// The same, as the rules of each of its branches.
    pub rules: Vec<Vec<TreeRule>>,
    /// How much of the learner's gain in reward over the untrained policy the tree keeps. Absent if it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept: Option<f64>,
}

/// One decider in the learner's place.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Contender {
    pub kind: ContenderKind,
    /// Over all the seeds.
    pub kills: u32,
    pub deaths: u32,
    /// Its kills, out of its kills and deaths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
    /// For a bout.
    pub reward: Summary,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ContenderKind {
    Learned,
    Tree,
    /// It draws an action from each group once a second.
    Random,
    Untrained,
}

impl Contender {
    pub(super) fn new(kind: ContenderKind, results: &[BoutResult]) -> Self {
        let [kills, deaths] =
            [|it: &BoutResult| it.kills, |it: &BoutResult| it.deaths].map(|of| results.iter().map(of).sum());
        let share = Some(BoutResult { kills, deaths, reward: 0.0 }.share()).filter(|share| share.is_finite());
        let reward = summarise(&results.iter().map(|result| result.reward).collect::<Vec<_>>());
        Self { kind, kills, deaths, share, reward: reward.expect("there is at least one seed") }
    }
}
