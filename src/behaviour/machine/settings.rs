//! A state machine as it is written, and with its names looked up.

use crate::behaviour::action::Action;
use crate::behaviour::blackboard::Keys;
use crate::behaviour::condition::Condition;
use crate::input::{Field, Refusal, limits};
use crate::motion::ticks_in;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with states")]
pub struct MachineSettings {
    /// It starts in the first.
    pub states: Vec<StateSettings>,
    /// From any other state. They are tried before the state's own.
    #[serde(default)]
    pub always: Vec<TransitionSettings>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with a name")]
pub struct StateSettings {
    pub name: String,
    /// Actions, all at once. Each starts again when it ends.
    #[serde(default, rename = "do")]
    pub actions: Vec<String>,
    /// The first that applies is taken.
    #[serde(default)]
    pub transitions: Vec<TransitionSettings>,
}

/// Everything that it gives must hold.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with to")]
pub struct TransitionSettings {
    pub to: String,
    #[serde(default, rename = "if")]
    pub condition: String,
    /// How the state's first action has just ended.
    pub on: Option<Ending>,
    /// Seconds in the state.
    pub after: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Success,
    Failure,
    /// Either.
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    pub from: Option<usize>,
    pub to: usize,
    pub condition: Condition,
    pub on: Option<Ending>,
    pub after: u32,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    pub states: Vec<(String, Vec<Action>)>,
    /// Those from any state first.
    pub transitions: Vec<Transition>,
}

impl Machine {
    pub fn new(settings: &MachineSettings, keys: &Keys, field: &Field) -> Result<Self, Refusal> {
        let (list, mut machine) = (field.child("states"), Self { states: Vec::new(), transitions: Vec::new() });
        list.at_most(settings.states.len(), limits::STATES)?;
        if settings.states.is_empty() {
            return Err(list.refuse("needs at least one state."));
        }
        for (index, state) in settings.states.iter().enumerate() {
            if machine.states.iter().any(|(name, _)| *name == state.name) {
                return Err(list
                    .item(index)
                    .child("name")
                    .refuse(format!("another state is named \"{:.40}\".", state.name)));
            }
            let actions = list
                .item(index)
                .child("do")
                .map(&state.actions, limits::CLAUSES, |text, field| Action::parse(text, keys, field))?;
            machine.states.push((state.name.clone(), actions));
        }
        let own = settings
            .states
            .iter()
            .enumerate()
            .map(|(from, state)| (Some(from), &state.transitions, list.item(from).child("transitions")));
        for (from, written, field) in [(None, &settings.always, field.child("always"))].into_iter().chain(own) {
            let parsed =
                field.map(written, limits::STATES, |written, field| machine.transition(from, written, keys, field))?;
            machine.transitions.extend(parsed);
        }
        Ok(machine)
    }

    fn transition(
        &self,
        from: Option<usize>,
        written: &TransitionSettings,
        keys: &Keys,
        field: &Field,
    ) -> Result<Transition, Refusal> {
        let names = || self.states.iter().map(|(name, _)| name.as_str());
        let to = names()
            .position(|name| name == written.to)
            .ok_or_else(|| field.child("to").unknown("state", &written.to, names()))?;
        let (condition, after) =
            (Condition::parse(&written.condition, keys, &field.child("if"))?, written.after.unwrap_or(0.0));
        field.child("after").within(after, 0.0..=limits::DURATION)?;
        let ending = written.on.map(|ending| ["done", "failed", "ended"][ending as usize].to_string());
        let parts = [ending, Some(condition.text.clone()), written.after.map(|seconds| format!("after {seconds} s"))];
        let label = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
        Ok(Transition { from, to, condition, on: written.on, after: ticks_in(after), label })
    }
}
