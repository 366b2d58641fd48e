//! How a scenario's fighters shoot, over many seeds and a range of difficulties.

use super::obey::Supplies;
use super::pane::Pane;
use super::worlds::Worlds;
use crate::behaviour::{Bot, FighterReport};
use crate::input::{Field, Files, Refusal, limits, parse_json};
use crate::job::{Meter, at_once};
use crate::scenario::{PaneSettings, Scenario, TaskSettings};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a sweep sets in the aim of every fighter. Whatever it leaves out is as the scenario has it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
#[non_exhaustive]
pub struct FightPlan {
    pub difficulties: Vec<f64>,
    pub lead: Option<bool>,
}

/// One fighter at the end of one run.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FightSample {
    pub seed: u32,
    pub pane: usize,
    pub agent: usize,
    pub difficulty: f64,
    pub lead: bool,
    #[serde(flatten)]
    pub report: FighterReport,
}

/// Runs a scenario's fights to their end, a seed at a time.
pub struct FightSweep {
    scenario: Scenario,
    files: Files,
    plan: FightPlan,
    /// Those of the last seed.
    worlds: Worlds,
}

impl FightPlan {
    pub fn from_json(text: &str) -> Result<Self, Refusal> {
        parse_json(text)
    }
}

impl FightSweep {
    pub fn new(scenario: &Scenario, files: &Files, plan: FightPlan) -> Result<Self, Refusal> {
        let field = Field::default().child("difficulties");
        field
            .each(&plan.difficulties, limits::SWEPT_VALUES, |&difficulty, field| field.within(difficulty, 0.0..=1.0))?;
        if !scenario.panes().iter().flat_map(|pane| &pane.agents).any(|agent| agent.fighter().is_some()) {
            return Err(Refusal::new("The scenario has no fighter."));
        }
        Ok(Self { scenario: scenario.clone(), files: files.clone(), plan, worlds: Worlds::default() })
    }

    /// One for each difficulty, pane and fighter, with the fighter changing fastest. They depend on no other seed.
    pub fn samples(&mut self, seed: u32) -> Result<Vec<FightSample>, Refusal> {
        let (scenario, mut samples, mut worlds) = (self.scenario.reseeded(seed)?, Vec::new(), Worlds::default());
        for difficulty in super::sweep::or_as_it_is(&self.plan.difficulties) {
            for (pane, settings) in scenario.panes().iter().enumerate() {
                let settings = self.with_aim(PaneSettings { audit: None, ..settings.clone() }, difficulty);
                let (own, mut state) =
                    at_once(Pane::prepare(&settings, &mut worlds, &self.worlds, &self.files, &Meter::unread()))?;
                while !state.is_out_of_time() {
                    state.catch_up(&own, &mut Supplies { worlds: &mut worlds, files: &self.files });
                    state.step(&mut Default::default());
                }
                samples.extend(state.with_tasks().iter().enumerate().filter_map(|(agent, task)| {
                    let (bot, aim) = (task.brain::<Bot>()?, settings.agents[agent].fighter()?.aim);
                    Some(FightSample {
                        seed,
                        pane,
                        agent,
                        difficulty: aim.difficulty,
                        lead: aim.lead,
                        report: bot.report(),
                    })
                }));
            }
        }
        self.worlds = worlds;
        Ok(samples)
    }

    fn with_aim(&self, mut settings: PaneSettings, difficulty: Option<f64>) -> PaneSettings {
        for agent in &mut settings.agents {
            if let TaskSettings::Fight(loadout) = &mut agent.task {
                let aim = &mut Arc::make_mut(loadout).settings.aim;
                (aim.difficulty, aim.lead) = (difficulty.unwrap_or(aim.difficulty), self.plan.lead.unwrap_or(aim.lead));
            }
        }
        settings
    }
}
