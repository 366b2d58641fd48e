//! Fights the bouts that tell a learner's tactics.

use super::bout::{Bout, BoutResult, FIRST_TRAINING_SEED};
use super::distil::{Distillate, tree_of};
use super::habits::Diary;
use super::learner::Learner;
use super::tactics::{Contender, ContenderKind, Tactics};
use crate::behaviour::{Policy, Script};
use crate::geometry::{Drawing, Purpose, Random, Vec3Swizzles, rounded};
use crate::input::{Field, Files, Refusal, limits, parse};
use crate::job::{Meter, Task};
use crate::motion::TICKS_PER_SECOND;
use crate::scenario::Scenario;
use crate::sim::{Progress, Ring};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;

/// Bouts from which a tree is copied, and on which each of its rules must earn its place.
const LESSONS: u32 = 24;
/// Of the reward's size: what dropping rules may cost in all.
const SLACK: f64 = 0.03;
/// Along the level's longer side, for the places.
const CELLS: f64 = 40.0;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
#[non_exhaustive]
pub struct AppraisalOptions {
    /// Which learner. By default, the first.
    pub pane: Option<usize>,
    pub agent: Option<usize>,
    /// It is judged on so many, from 0. Training uses none of them.
    pub seeds: u32,
}

/// [`Tactics`] in the making.
pub struct Appraisal(Task<Result<(Tactics, Drawing), Refusal>>);

impl Default for AppraisalOptions {
    fn default() -> Self {
        Self { pane: None, agent: None, seeds: 200 }
    }
}

impl Appraisal {
    pub fn new(scenario: &Scenario, files: &Files, options: &AppraisalOptions) -> Result<Self, Refusal> {
        Field::default().child("seeds").within(options.seeds, 1..=limits::APPRAISED_SEEDS)?;
        let learner = Learner::find(scenario, options.pane, options.agent)?;
        let (scenario, files, seeds) = (scenario.clone(), files.clone(), options.seeds);
        let task = Task::new(|meter| async move {
            let ring = Ring::new((&scenario, learner.pane), &files, &[], &meter.between(0.0, 0.05)).await?;
            Judge { learner, ring }.appraise(seeds, &meter.between(0.05, 1.0)).await
        });
        Ok(Self(task))
    }

    /// Fights one bout.
    pub fn advance(&mut self) -> Result<Progress, Refusal> {
        self.0.try_advance().map(Progress::of)
    }

    /// Does whatever is left.
    pub fn finish(self) -> Result<(Tactics, Drawing), Refusal> {
        self.0.finish()
    }
}

/// Is shown a bout before each tick, with its seed.
type Watch<'a> = &'a mut (dyn FnMut(&mut Bout, u32) + Send);

struct Judge {
    learner: Learner,
    ring: Ring,
}

impl Judge {
    /// A bout for each seed.
    async fn series(
        &mut self,
        script: &Script,
        seeds: std::ops::Range<u32>,
        watch: Watch<'_>,
        meter: &Meter,
    ) -> Result<Vec<BoutResult>, Refusal> {
        let mut results = Vec::new();
        for seed in seeds.clone() {
            meter.pause(results.len(), seeds.len()).await;
            let settings = self.learner.matched(self.ring.settings(), seed, script.clone(), None);
            results.push(
                Bout::begin(&mut self.ring, &self.learner, &settings)?.fight(&mut self.ring, |it| watch(it, seed)),
            );
        }
        Ok(results)
    }

    fn script_of(&self, distillate: &Distillate) -> Result<Script, Refusal> {
        let decider =
            parse(&json!({ "tree": tree_of(&distillate.branches(&self.learner.schooling.policy.repertoire)) }))?;
        Script::new(Some(&decider), self.learner.loadout.means(), &self.learner.field)
    }

    /// Copies the policy's choices, and then drops each rule that the tree fights as well without.
    async fn distil(&mut self, meter: &Meter) -> Result<Distillate, Refusal> {
        let (policy, mut met) = (self.learner.schooling.policy.clone(), BTreeMap::new());
        let seeds = FIRST_TRAINING_SEED..FIRST_TRAINING_SEED + LESSONS;
        let mut count = |bout: &mut Bout, _| {
            if bout.own().fighter().is_alive() {
                *met.entry(policy.repertoire.situation(bout.own().board())).or_default() += 1;
            }
        };
        self.series(&Script::Learned(policy.clone()), seeds.clone(), &mut count, &meter.between(0.0, 0.1)).await?;
        let (mut kept, mut best) = (Distillate::new(&policy, &met), f64::NEG_INFINITY);
        let trials: Vec<_> = [None].into_iter().chain(kept.removable().into_iter().map(Some)).collect();
        for (done, &rule) in trials.iter().enumerate() {
            let (tried, meter) =
                (rule.map_or(kept.clone(), |it| kept.without(it)), meter.between(0.1, 1.0).piece(done, trials.len()));
            let results = self.series(&self.script_of(&tried)?, seeds.clone(), &mut |_, _| (), &meter).await?;
            let reward: f64 = results.iter().map(|result| result.reward).sum();
            if reward >= best - SLACK * best.abs() {
                (kept, best) = (tried, best.max(reward));
            }
        }
        Ok(kept)
    }

    async fn appraise(mut self, seeds: u32, meter: &Meter) -> Result<(Tactics, Drawing), Refusal> {
        let distilling = f64::from(10 * LESSONS) / f64::from(10 * LESSONS + 4 * seeds);
        self.ring.is_hasty = true;
        let distillate = self.distil(&meter.between(0.0, distilling)).await?;
        self.ring.is_hasty = false;
        let (Learner { pane, agent, schooling, .. }, meter) = (self.learner.clone(), meter.between(distilling, 1.0));
        let watched: Vec<_> = [agent].into_iter().chain(self.learner.enemies(self.ring.settings()).take(1)).collect();
        let (mut diaries, mut dice) = (Vec::new(), Vec::new());
        let mut note = |bout: &mut Bout, _| {
            if diaries.is_empty() {
                let bounds = bout.state.world.level().bounds();
                let cell = (bounds.max - bounds.min).xz().max_element() / CELLS;
                diaries = watched.iter().map(|&agent| Diary::new(agent, bout.bot(agent), cell)).collect();
            }
            diaries.iter_mut().for_each(|diary| diary.note(bout.bot(diary.agent())));
        };
        let mut throw = |bout: &mut Bout, seed| {
            if bout.state.tick.is_multiple_of(TICKS_PER_SECOND) {
                let mut random = Random::new(seed, Purpose::Training).branch(bout.state.tick.into());
                dice = schooling.policy.repertoire.groups.iter().map(|group| random.below(group.len())).collect();
            }
            bout.order(&dice);
        };
        let untrained = Script::Learned(Policy::untrained(schooling.policy.repertoire.clone()));
        let entries: [(_, _, Watch<'_>); 4] = [
            (ContenderKind::Learned, Script::Learned(schooling.policy.clone()), &mut note),
            (ContenderKind::Tree, self.script_of(&distillate)?, &mut |_, _| ()),
            (ContenderKind::Random, untrained.clone(), &mut throw),
            (ContenderKind::Untrained, untrained, &mut |_, _| ()),
        ];
        let mut contenders = Vec::new();
        for (kind, script, watch) in entries {
            let results = self.series(&script, 0..seeds, watch, &meter.piece(contenders.len(), 4)).await?;
            contenders.push(Contender::new(kind, &results));
        }
        let [learned, copied, _, untrained] = [0, 1, 2, 3].map(|index| contenders[index].reward.mean);
        let mut drawing = Drawing::default();
        diaries.iter().zip(["places.0", "places.1"]).for_each(|(diary, tag)| diary.draw(drawing.layer(tag)));
        let rules = distillate.branches(&schooling.policy.repertoire);
        let tactics = Tactics {
            pane,
            agent,
            generation: schooling.generation,
            contenders,
            habits: diaries.iter().map(Diary::habits).collect(),
            tree: tree_of(&rules),
            rules,
            kept: (learned > untrained).then(|| rounded((copied - untrained) / (learned - untrained), 3)),
        };
        Ok((tactics, drawing))
    }
}
