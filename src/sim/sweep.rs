//! A patrol's measures under several rules, over many seeds and a range of precisions or node counts.

use super::pane::Pane;
use super::worlds::Worlds;
use crate::input::{Field, Files, Refusal, limits, parse_json};
use crate::job::{Meter, at_once};
use crate::patrol::Rule;
use crate::scenario::{Scenario, Variation};
use crate::study::{Measures, Yardstick, measure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a sweep varies. Whatever it leaves out is as the scenario has it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
#[non_exhaustive]
pub struct SweepPlan {
    /// The pane whose first patrol is swept.
    pub pane: usize,
    /// By default, those of that patrol in the scenario's panes. Only with `best` among them are there ratios.
    pub rules: Vec<Rule>,
    pub precisions: Vec<f64>,
    /// Numbers of random nodes.
    pub nodes: Vec<u64>,
}

/// One run of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Sample {
    pub seed: u32,
    pub rule: Rule,
    pub precision: f64,
    pub nodes: usize,
    #[serde(flatten)]
    pub measures: Measures,
}

/// Runs and measures a scenario's patrol, a seed at a time.
pub struct PatrolSweep {
    scenario: Scenario,
    files: Files,
    plan: SweepPlan,
    /// Those of the last seed, which serve the next unless the level is drawn from the seed.
    worlds: Worlds,
}

impl SweepPlan {
    pub fn from_json(text: &str) -> Result<Self, Refusal> {
        parse_json(text)
    }
}

impl PatrolSweep {
    /// Refuses a plan with a setting that the scenario cannot take.
    pub fn new(scenario: &Scenario, files: &Files, mut plan: SweepPlan) -> Result<Self, Refusal> {
        scenario.first_patrol(plan.pane)?;
        if plan.rules.is_empty() {
            let patrols = (0..scenario.panes().len()).filter_map(|pane| scenario.first_patrol(pane).ok());
            plan.rules = patrols.map(|(_, patrol, _)| patrol.rule).collect();
        }
        let root = Field::default();
        root.child("rules").at_most(plan.rules.len(), limits::PANES)?;
        root.child("precisions").at_most(plan.precisions.len(), limits::SWEPT_VALUES)?;
        root.child("nodes").at_most(plan.nodes.len(), limits::SWEPT_VALUES)?;
        plan = SweepPlan {
            rules: distinct(&plan.rules),
            precisions: distinct(&plan.precisions),
            nodes: distinct(&plan.nodes),
            ..plan
        };
        let sweep = Self { scenario: scenario.clone(), files: files.clone(), plan, worlds: Worlds::default() };
        sweep.plan.precisions.iter().try_for_each(|&precision| sweep.scenario(0, Some(precision), None).map(drop))?;
        sweep.plan.nodes.iter().try_for_each(|&nodes| sweep.scenario(0, None, Some(nodes)).map(drop))?;
        Ok(sweep)
    }

    /// With its rules filled in, and each value once.
    pub fn plan(&self) -> &SweepPlan {
        &self.plan
    }

    /// The scenario of some samples, with a pane for each rule.
    pub fn scenario(&self, seed: u32, precision: Option<f64>, nodes: Option<u64>) -> Result<Scenario, Refusal> {
        self.scenario.varied(self.plan.pane, Variation { rules: &self.plan.rules, seed, precision, nodes })
    }

    /// One for each precision, node count and rule, with the rule changing fastest. They depend on no other seed.
    pub fn samples(&mut self, seed: u32) -> Result<Vec<Sample>, Refusal> {
        let (mut samples, mut worlds) = (Vec::new(), Worlds::default());
        for precision in or_as_it_is(&self.plan.precisions) {
            for nodes in or_as_it_is(&self.plan.nodes) {
                samples.extend(at_once(self.run(&self.scenario(seed, precision, nodes)?, &mut worlds))?);
            }
        }
        self.worlds = worlds;
        Ok(samples)
    }

    async fn run(&self, scenario: &Scenario, worlds: &mut Worlds) -> Result<Vec<Sample>, Refusal> {
        let (meter, mut yardstick, mut runs) = (Meter::unread(), Yardstick::default(), Vec::new());
        for pane in 0..scenario.panes().len() {
            let settings = worlds.furnish(scenario, pane, &self.files, &self.worlds)?;
            let alone = settings.with_only(scenario.first_patrol(pane)?.0);
            let (_, state) = Pane::prepare(&alone, worlds, &self.worlds, &self.files, &meter).await?;
            runs.extend(state.patrols().map(|patrol| (patrol, settings.seed, state.last_tick)));
        }
        runs.iter().for_each(|(patrol, ..)| yardstick.learn(&patrol.laps().beat, &patrol.laps().now));
        let mut samples = Vec::new();
        for (patrol, seed, ticks) in runs {
            let (beat, yardstick) =
                (&patrol.laps().beat, self.plan.rules.contains(&Rule::Best).then_some(&mut yardstick));
            let (rule, precision, nodes) = (beat.settings.rule, beat.settings.precision(), beat.distances.nodes.len());
            samples.push(Sample {
                seed,
                rule,
                precision,
                nodes,
                measures: measure(&patrol, ticks, yardstick, &meter).await,
            });
        }
        Ok(samples)
    }
}

fn distinct<T: Copy + PartialEq>(values: &[T]) -> Vec<T> {
    values
        .iter()
        .enumerate()
        .filter(|(index, value)| !values[..*index].contains(value))
        .map(|(_, &value)| value)
        .collect()
}

pub(super) fn or_as_it_is<T: Copy>(values: &[T]) -> impl Iterator<Item = Option<T>> {
    values.iter().copied().map(Some).chain(values.is_empty().then_some(None))
}
