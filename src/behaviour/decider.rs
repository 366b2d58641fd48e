//! The three deciders behind one face.

use super::blackboard::Keys;
use super::doing::Actor;
use super::goap::{Goap, GoapRun, GoapSettings};
use super::machine::{Machine, MachineRun, MachineSettings};
use super::mind::{DeciderKind, MindEdge, MindNode, Thought};
use super::tree::{Tree, TreeNode, TreeRun};
use crate::input::{Field, Problem, Refusal};
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DeciderSettings {
    Tree(TreeNode),
    Goap(GoapSettings),
    Machine(MachineSettings),
}

/// A decider that has been checked.
#[derive(Clone, Debug, PartialEq)]
pub enum Script {
    Tree(Arc<Tree>),
    Goap(Arc<Goap>),
    Machine(Arc<Machine>),
}

#[derive(Clone)]
pub enum Decider {
    Tree(TreeRun),
    Goap(GoapRun),
    Machine(MachineRun),
}

impl Script {
    pub fn new(settings: Option<&DeciderSettings>, keys: &Keys, field: &Field) -> Result<Self, Refusal> {
        Ok(match settings {
            None => Self::Tree(Tree::new(&TreeNode::default(), keys, field)?.into()),
            Some(DeciderSettings::Tree(root)) => Self::Tree(Tree::new(root, keys, &field.child("tree"))?.into()),
            Some(DeciderSettings::Goap(goap)) => Self::Goap(Goap::new(goap, keys, &field.child("goap"))?.into()),
            Some(DeciderSettings::Machine(machine)) => {
                Self::Machine(Machine::new(machine, keys, &field.child("machine"))?.into())
            }
        })
    }

    pub fn start(&self) -> Decider {
        match self.clone() {
            Self::Tree(tree) => Decider::Tree(TreeRun::new(tree)),
            Self::Goap(goap) => Decider::Goap(GoapRun::new(goap)),
            Self::Machine(machine) => Decider::Machine(MachineRun::new(machine)),
        }
    }
}

impl Decider {
    pub fn kind(&self) -> DeciderKind {
        match self {
            Self::Tree(_) => DeciderKind::Tree,
            Self::Goap(_) => DeciderKind::Goap,
            Self::Machine(_) => DeciderKind::Machine,
        }
    }

    pub fn think(&mut self, actor: &mut Actor, thought: &mut Thought) {
        match self {
            Self::Tree(run) => run.think(actor, thought),
            Self::Goap(run) => run.think(actor, thought),
            Self::Machine(run) => run.think(actor, thought),
        }
    }

    pub fn restart(&mut self, script: &Script) {
        if let Self::Goap(run) = self { run.restart() } else { *self = script.start() }
    }

    pub fn show(&self, board: &[f64]) -> (Vec<MindNode>, Vec<MindEdge>) {
        match self {
            Self::Tree(run) => (run.show(), Vec::new()),
            Self::Goap(run) => (run.show(board), Vec::new()),
            Self::Machine(run) => run.show(),
        }
    }

    pub fn problems(&self) -> Vec<Problem> {
        if let Self::Goap(run) = self { run.problems().collect() } else { Vec::new() }
    }
}
