//! Bots that decide: one action space, four deciders over it, and the battle that they share.

mod action;
mod battle;
mod blackboard;
mod bot;
mod condition;
mod cover;
mod decider;
mod doing;
mod goap;
mod learned;
mod machine;
mod mind;
mod player;
mod settings;
mod tree;

pub use action::{Action, action_names};
pub use battle::Battle;
pub use bot::{Bot, FighterReport};
pub use decider::Script;
#[cfg(feature = "internals")]
pub use goap::planner;
pub use learned::{Policy, Preference, Repertoire, Rewards, Rival, Schooling, Situation, StoredPolicy};
pub use mind::{DeciderKind, Decision, DecisionKind, Fact, Mind, MindEdge, MindNode, NodeStatus};
pub use settings::{FighterSettings, Loadout};
