//! A finite state machine. It takes at most one transition on a tick, and then does its state's actions.

mod settings;

pub use settings::{Machine, MachineSettings};

use super::action::Action;
use super::doing::{Actor, Doing, Status};
use super::mind::{DecisionKind, MindEdge, MindNode, NodeStatus, Thought};
use settings::{Ending, Transition};
use std::sync::Arc;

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
        let taken = leaving.inspect(|_| thought.work += 1).find(|(_, way)| self.applies(way, actor.board));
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
            *status = doing.step_again(action, actor);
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
