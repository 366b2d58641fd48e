//! How a scenario's fighters shoot, over many seeds and a range of difficulties.

use super::ring::Ring;
use crate::behaviour::{Bot, FighterReport};
use crate::input::{Field, Files, Refusal, limits, parse_json};
use crate::job::{Meter, at_once};
use crate::scenario::{AgentSettings, PaneSettings, Scenario};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    rings: Vec<Ring>,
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
        Ok(Self { scenario: scenario.clone(), files: files.clone(), plan, rings: Vec::new() })
    }

    /// One for each difficulty, pane and fighter, with the fighter changing fastest. They depend on no other seed.
    pub fn samples(&mut self, seed: u32) -> Result<Vec<FightSample>, Refusal> {
        let (scenario, mut samples, mut rings) = (self.scenario.reseeded(seed)?, Vec::new(), Vec::new());
        for pane in 0..scenario.panes().len() {
            let others: Vec<_> = rings.iter().chain(&self.rings).collect();
            rings.push(at_once(Ring::new((&scenario, pane), &self.files, &others, &Meter::unread()))?);
        }
        for difficulty in super::sweep::or_as_it_is(&self.plan.difficulties) {
            for (pane, ring) in rings.iter_mut().enumerate() {
                let settings = self.with_aim(ring.settings().clone(), difficulty);
                let mut state = ring.begin(&settings)?;
                while !state.is_out_of_time() {
                    ring.step(&mut state);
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
        self.rings = rings;
        Ok(samples)
    }

    fn with_aim(&self, mut settings: PaneSettings, difficulty: Option<f64>) -> PaneSettings {
        for loadout in settings.agents.iter_mut().filter_map(AgentSettings::loadout_mut) {
            let aim = &mut loadout.settings.aim;
            (aim.difficulty, aim.lead) = (difficulty.unwrap_or(aim.difficulty), self.plan.lead.unwrap_or(aim.lead));
        }
        settings
    }
}
