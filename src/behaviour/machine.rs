//! A finite state machine. It takes at most one transition on a tick, and then does its state's actions.

use super::action::Action;
use super::blackboard::Keys;
use super::condition::Condition;
use super::doing::{Actor, Doing, Status};
use super::mind::{DecisionKind, MindEdge, MindNode, NodeStatus, Thought};
use crate::input::{Field, Refusal, limits};
use crate::motion::ticks_in;
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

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
struct Transition {
    from: Option<usize>,
    to: usize,
    condition: Condition,
    on: Option<Ending>,
    after: u32,
    label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    states: Vec<(String, Vec<Action>)>,
    /// Those from any state first.
    transitions: Vec<Transition>,
}

#[derive(Clone)]
pub struct MachineRun {
    machine: Arc<Machine>,
    state: usize,
    /// The transition that led to it, and the state that that left.
    entry: Option<(usize, usize)>,
    ticks: u32,
    /// For each of its actions.
    doings: Vec<(Doing, Status)>,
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

impl MachineRun {
    pub fn new(machine: Arc<Machine>) -> Self {
        Self { machine, state: 0, entry: None, ticks: 0, doings: Vec::new() }
    }

    fn applies(&self, transition: &Transition, board: &[f64]) -> bool {
        let has_ended_so = match (transition.on, self.doings.first().map(|&(_, status)| status)) {
            (None, _) => true,
            (_, None | Some(Status::Running)) => false,
            (Some(ending), Some(status)) => {
                ending == Ending::End || (ending == Ending::Success) == (status == Status::Success)
            }
        };
        has_ended_so && self.ticks >= transition.after && transition.condition.holds(board)
    }

    pub fn think(&mut self, actor: &mut Actor, thought: &mut Thought) {
        let machine = self.machine.clone();
        let leaving = machine.transitions.iter().enumerate();
        let leaving = leaving.filter(|(_, way)| way.from.map_or(way.to != self.state, |from| from == self.state));
        let taken = leaving.inspect(|_| thought.work += 1).find(|(_, way)| self.applies(way, &actor.board));
        if let Some((index, way)) = taken {
            let kind =
                if way.on.is_some() || self.doings.is_empty() { DecisionKind::Begin } else { DecisionKind::Interrupt };
            let cause = self.doings.first().filter(|_| way.on.is_some()).map_or("", |(_, status)| status.shown().1);
            let why = if cause.is_empty() { way.label.clone() } else { format!("{}: {cause}", way.label) };
            thought.note(kind, format!("{} → {}", machine.states[self.state].0, machine.states[way.to].0), why);
            *self = Self { state: way.to, entry: Some((index, self.state)), ..Self::new(machine.clone()) };
        } else if self.ticks == 0 {
            thought.note(DecisionKind::Begin, &machine.states[self.state].0, "the first state");
        }
        self.ticks += 1;
        let actions = &machine.states[self.state].1;
        self.doings.resize(actions.len(), (Doing::default(), Status::Running));
        for (action, (doing, status)) in actions.iter().zip(&mut self.doings) {
            thought.work += 1;
            *status = doing.step_again(action.verb, actor);
        }
    }

    pub fn show(&self) -> (Vec<MindNode>, Vec<MindEdge>) {
        let state = |(index, (name, actions)): (usize, &(String, Vec<Action>))| MindNode {
            role: "state",
            label: name.clone(),
            detail: actions.iter().map(|action| action.text.as_str()).collect::<Vec<_>>().join(", "),
            parent: None,
            status: match self.entry {
                _ if index == self.state => NodeStatus::Running,
                Some((_, left)) if left == index && self.ticks == 1 => NodeStatus::Interrupted,
                _ => NodeStatus::Idle,
            },
        };
        let edge = |(index, way): (usize, &Transition)| MindEdge {
            from: way.from,
            to: way.to,
            label: way.label.clone(),
            taken: self.entry.is_some_and(|(taken, _)| taken == index),
        };
        let Machine { states, transitions } = &*self.machine;
        (states.iter().enumerate().map(state).collect(), transitions.iter().enumerate().map(edge).collect())
    }
}
