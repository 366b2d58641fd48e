//! A decider as it stands at one tick, and the log of what it decided, for showing.

use super::learned::Preference;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DeciderKind {
    Tree,
    Goap,
    Machine,
    Learned,
    Person,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Mind {
    pub kind: DeciderKind,
    pub blackboard: Vec<Fact>,
    /// A tree's nodes, a machine's states, or GOAP's goals by priority, each with its latest search under it.
    /// A parent comes before its children.
    pub nodes: Vec<MindNode>,
    /// A machine's transitions.
    pub edges: Vec<MindEdge>,
    /// A learner's groups of actions.
    pub preferences: Vec<Vec<Preference>>,
    /// The steps of work that it did on this tick.
    pub work: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Fact {
    pub name: String,
    /// Absent for the distance to an enemy when none is known, and the like.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    /// Whether it is only ever 1 for true or 0 for false.
    pub is_flag: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MindNode {
    /// The key that a tree's node is written with, such as `sequence` or `do`; or `goal`, `step` or `state`.
    pub role: &'static str,
    pub label: String,
    /// Why it failed, what a step costs, or what a state does.
    pub detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    pub status: NodeStatus,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NodeStatus {
    #[default]
    Idle,
    Running,
    Success,
    Failure,
    /// It was running until this tick.
    Interrupted,
    /// A step of the plan that is still to come.
    Planned,
    /// Steps that the search found, and those that it also went on from.
    Open,
    Closed,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MindEdge {
    /// Absent for a transition from any state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<usize>,
    pub to: usize,
    pub label: String,
    /// Whether the present state was entered by it.
    pub taken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DecisionKind {
    /// It took up an action, a plan or a state.
    Begin,
    /// The same, in place of one that was unfinished.
    Interrupt,
    Failure,
    Death,
    Respawn,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Decision {
    pub tick: u32,
    pub agent: usize,
    pub kind: DecisionKind,
    pub what: String,
    pub why: String,
}

/// What a decider leaves behind on one tick.
#[derive(Default)]
pub struct Thought {
    pub work: u32,
    pub decisions: Vec<(DecisionKind, String, String)>,
}

impl Thought {
    pub fn note(&mut self, kind: DecisionKind, what: impl Into<String>, why: impl Into<String>) {
        self.decisions.push((kind, what.into(), why.into()));
    }

    /// Either list of actions may be empty.
    pub fn note_change(&mut self, begun: &str, cut: &str, why: String) {
        match (begun.is_empty(), cut.is_empty()) {
            (_, true) => self.note(DecisionKind::Begin, begun, why),
            (true, _) => self.note(DecisionKind::Interrupt, format!("stops {cut}"), why),
            _ => self.note(DecisionKind::Interrupt, format!("{begun}, in place of {cut}"), why),
        }
    }
}
