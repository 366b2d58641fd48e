//! The four deciders behind one face.

use super::doing::Actor;
use super::goap::{Goap, GoapRun, GoapSettings};
use super::learned::{LearnedRun, LearnedSettings, Policy};
use super::machine::{Machine, MachineRun, MachineSettings};
use super::mind::{DeciderKind, MindEdge, MindNode, Thought};
use super::settings::Means;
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
    Learned(Box<LearnedSettings>),
}

/// A decider that has been checked.
#[derive(Clone, Debug, PartialEq)]
pub enum Script {
    Tree(Arc<Tree>),
    Goap(Arc<Goap>),
    Machine(Arc<Machine>),
    Learned(Policy),
}

#[derive(Clone)]
pub enum Decider {
    Tree(TreeRun),
    Goap(GoapRun),
    Machine(MachineRun),
    Learned(LearnedRun),
}

impl Script {
    pub fn new(settings: Option<&DeciderSettings>, means: Means, field: &Field) -> Result<Self, Refusal> {
        let keys = means.keys;
        Ok(match settings {
            None => Self::Tree(Tree::new(&TreeNode::default(), keys, field)?.into()),
            Some(DeciderSettings::Tree(root)) => Self::Tree(Tree::new(root, keys, &field.child("tree"))?.into()),
            Some(DeciderSettings::Goap(goap)) => Self::Goap(Goap::new(goap, keys, &field.child("goap"))?.into()),
            Some(DeciderSettings::Machine(machine)) => {
                Self::Machine(Machine::new(machine, keys, &field.child("machine"))?.into())
            }
            Some(DeciderSettings::Learned(own)) => Self::Learned(Policy::new(own, means, &field.child("learned"))?),
        })
    }

    pub fn start(&self) -> Decider {
        match self.clone() {
            Self::Tree(tree) => Decider::Tree(TreeRun::new(tree)),
            Self::Goap(goap) => Decider::Goap(GoapRun::new(goap)),
            Self::Machine(machine) => Decider::Machine(MachineRun::new(machine)),
            Self::Learned(policy) => Decider::Learned(LearnedRun::new(policy)),
        }
    }
}

impl Decider {
    pub fn kind(&self) -> DeciderKind {
        match self {
            Self::Tree(_) => DeciderKind::Tree,
            Self::Goap(_) => DeciderKind::Goap,
            Self::Machine(_) => DeciderKind::Machine,
            Self::Learned(_) => DeciderKind::Learned,
        }
    }

    pub fn think(&mut self, actor: &mut Actor, thought: &mut Thought) {
        match self {
            Self::Tree(run) => run.think(actor, thought),
            Self::Goap(run) => run.think(actor, thought),
            Self::Machine(run) => run.think(actor, thought),
            Self::Learned(run) => run.think(actor, thought),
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
            Self::Learned(_) => Default::default(),
        }
    }

    pub fn problems(&self) -> Vec<Problem> {
        if let Self::Goap(run) = self { run.problems().collect() } else { Vec::new() }
    }
}
