//! A scenario's learners, and the settings of a bout with chosen deciders.

use crate::behaviour::{Loadout, Rival, Schooling, Script};
use crate::input::{Field, Refusal};
use crate::scenario::{AgentSettings, PaneSettings, Scenario, TaskSettings};
use std::sync::Arc;

#[derive(Clone)]
pub struct Learner {
    pub pane: usize,
    pub agent: usize,
    /// Of its decider.
    pub field: Field,
    /// As the scenario has it.
    pub loadout: Arc<Loadout>,
    /// As it is now.
    pub schooling: Schooling,
}

impl Learner {
    /// Pane by pane. There is at least one.
    pub fn all(scenario: &Scenario) -> Result<Vec<Self>, Refusal> {
        let mut learners = Vec::new();
        for (pane, settings) in scenario.panes().iter().enumerate() {
            for (agent, AgentSettings { task, field, .. }) in settings.agents.iter().enumerate() {
                let TaskSettings::Fight(loadout) = task else { continue };
                let schooling = loadout.schooling.clone().filter(|_| loadout.settings.recording.is_none());
                learners.extend(schooling.map(|schooling| Self {
                    pane,
                    agent,
                    field: field.child("decider"),
                    loadout: loadout.clone(),
                    schooling,
                }));
            }
        }
        if learners.is_empty() {
            return Err(Refusal::new("The scenario has no learner: give a fighter \"decider\": { \"learned\": {} }."));
        }
        Ok(learners)
    }

    /// The first, in that pane or at that place if either is given.
    pub fn find(scenario: &Scenario, pane: Option<usize>, agent: Option<usize>) -> Result<Self, Refusal> {
        let all = Self::all(scenario)?;
        let is_meant = |one: &&Self| pane.is_none_or(|it| it == one.pane) && agent.is_none_or(|it| it == one.agent);
        all.iter().find(is_meant).cloned().ok_or_else(|| {
            let known: Vec<_> =
                all.iter().take(8).map(|it| format!("agent {} of pane {}", it.agent, it.pane)).collect();
            Refusal::new(format!("There is no learner there. There is {}.", known.join(", ")))
        })
    }

    pub fn enemies<'a>(&self, settings: &'a PaneSettings) -> impl Iterator<Item = usize> + use<'a> {
        let team = settings.team_of(self.agent);
        let is_enemy =
            move |&agent: &usize| settings.agents[agent].fighter().is_some() && settings.team_of(agent) != team;
        (0..settings.agents.len()).filter(is_enemy)
    }

    /// The decider of its enemies in one of a series of bouts, unless they keep their own.
    pub fn rival(&self, turn: usize) -> Option<Script> {
        let Schooling { rivals, earlier, policy, .. } = &self.schooling;
        match &rivals[turn % rivals.len()] {
            Rival::AsWritten => None,
            Rival::Scripted(script) => Some(script.clone()),
            // The present self is the latest of them, and at first the only one.
            Rival::Earlier => {
                let weights = earlier.get(turn / rivals.len() % (earlier.len() + 1)).unwrap_or(&policy.weights);
                Some(Script::Learned(policy.with(weights.clone())))
            }
        }
    }

    /// A bout in which it decides by `own`, and its enemies by `rival`.
    pub fn matched(&self, settings: &PaneSettings, seed: u32, own: Script, rival: Option<Script>) -> PaneSettings {
        let mut bout = PaneSettings { seed, duration: Some(self.schooling.bout), ..settings.clone() };
        self.cast(&mut bout, [self.agent].into_iter(), &own);
        rival.iter().for_each(|rival| self.cast(&mut bout, self.enemies(settings), rival));
        bout
    }

    /// Has some fighters decide by a script that was checked against its blackboard.
    pub fn cast(&self, settings: &mut PaneSettings, agents: impl Iterator<Item = usize>, script: &Script) {
        for agent in agents {
            let loadout = settings.agents[agent].loadout_mut().expect("only fighters are cast");
            loadout.decide_by(script.clone(), &self.loadout.keys);
        }
    }
}
