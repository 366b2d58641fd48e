//! How a learner is to be trained, checked, and how far it has got.

use super::policy::Policy;
use super::settings::{LearnedSettings, Opponent, Rewards, StoredPolicy};
use crate::behaviour::decider::Script;
use crate::behaviour::settings::Means;
use crate::input::{Field, Refusal, limits};
use std::sync::Arc;

const LARGEST_REWARD: f64 = 1e6;

#[derive(Clone, Debug, PartialEq)]
pub struct Schooling {
    pub rewards: Rewards,
    pub rivals: Vec<Rival>,
    pub generations: u32,
    /// Seconds.
    pub bout: f64,
    pub policy: Policy,
    pub generation: u32,
    /// The weights of its earlier selves, oldest first.
    pub earlier: Vec<Arc<[i32]>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rival {
    AsWritten,
    Earlier,
    Scripted(Script),
}

impl Schooling {
    pub fn new(settings: &LearnedSettings, policy: Policy, means: Means, field: &Field) -> Result<Self, Refusal> {
        let &LearnedSettings { rewards, generations, bout, .. } = settings;
        let Rewards { kills, deaths, damage, survival, unseen } = rewards;
        let named =
            [("kills", kills), ("deaths", deaths), ("damage", damage), ("survival", survival), ("unseen", unseen)];
        for (name, worth) in named {
            field.child("rewards").child(name).within(worth, -LARGEST_REWARD..=LARGEST_REWARD)?;
        }
        field.child("generations").within(generations, 1..=limits::GENERATIONS)?;
        field.child("bout").within(bout, 1.0..=limits::BOUT)?;
        let rivals = field.child("opponents").map(&settings.opponents, limits::OPPONENTS, |opponent, field| {
            Ok(match opponent {
                Opponent::Scenario => Rival::AsWritten,
                Opponent::Earlier => Rival::Earlier,
                Opponent::Decider(own) => Rival::Scripted(Script::new(Some(own), means, &field.child("decider"))?),
            })
        })?;
        if rivals.is_empty() {
            return Err(field.child("opponents").refuse("needs at least one, such as \"scenario\"."));
        }
        let (generation, earlier) = settings.policy.as_ref().map_or((0, &[][..]), |it| (it.generation, &it.earlier));
        field.child("policy.generation").within(generation, 0..=limits::GENERATIONS)?;
        let earlier = field
            .child("policy.earlier")
            .map(earlier, limits::EARLIER_SELVES, |weights, field| policy.repertoire.read(weights, field))?;
        Ok(Self { rewards, rivals, generations, bout, policy, generation, earlier })
    }

    pub fn stored(&self) -> StoredPolicy {
        let repertoire = &self.policy.repertoire;
        StoredPolicy {
            generation: self.generation,
            conditions: repertoire.conditions.iter().map(|condition| condition.text.clone()).collect(),
            weights: repertoire.write(&self.policy.weights),
            earlier: self.earlier.iter().map(|weights| repertoire.write(weights)).collect(),
        }
    }
}
