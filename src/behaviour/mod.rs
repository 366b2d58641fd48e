//! Bots that decide: one action space, three deciders over it, and the battle that they share.

mod action;
mod battle;
mod blackboard;
mod bot;
mod condition;
mod cover;
mod decider;
mod doing;
mod goap;
mod machine;
mod mind;
mod player;
mod settings;
mod tree;

pub use battle::Battle;
pub use bot::{Bot, FighterReport};
#[cfg(feature = "internals")]
pub use goap::planner;
pub use mind::{DeciderKind, Decision, DecisionKind, Fact, Mind, MindEdge, MindNode, NodeStatus};
pub use settings::{FighterSettings, Loadout};
