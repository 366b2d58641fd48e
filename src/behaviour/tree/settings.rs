//! A behaviour tree as it is written, and as a list of nodes in depth-first order.

use crate::behaviour::action::Action;
use crate::behaviour::blackboard::Keys;
use crate::behaviour::condition::Condition;
use crate::input::{Field, Refusal, limits};
use crate::motion::ticks_in;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum TreeNode {
    /// Runs its children in turn until one fails.
    Sequence(Vec<TreeNode>),
    /// Runs its children in turn until one succeeds.
    Selector(Vec<TreeNode>),
    /// The same two, but starting from the first child on every tick, so that an earlier one can interrupt a later.
    ReactiveSequence(Vec<TreeNode>),
    ReactiveSelector(Vec<TreeNode>),
    /// Runs all its children at once, until one fails or all have succeeded.
    Parallel(Vec<TreeNode>),
    /// Runs all its children at once, and ends as the first to end does.
    Race(Vec<TreeNode>),
    /// A condition, such as `seesEnemy and health < 40`.
    If(String),
    /// An action, such as `chase 8`.
    Do(String),
    /// Swaps success and failure.
    Invert(Box<TreeNode>),
    /// Turns failure into success.
    Succeed(Box<TreeNode>),
    /// Starts its child again after each success, until it fails.
    Repeat(Box<TreeNode>),
    /// Interrupts its child after a time, and fails.
    Timeout(TimedNode),
    /// Fails for a time after its child has ended or been interrupted.
    Cooldown(TimedNode),
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with seconds and child")]
pub struct TimedNode {
    pub seconds: f64,
    pub child: Box<TreeNode>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A sequence goes on after a success, and a selector after a failure.
    InTurn {
        goes_on_after_success: bool,
        is_reactive: bool,
    },
    AtOnce {
        is_race: bool,
    },
    If(Condition),
    Do(Action),
    Invert,
    Succeed,
    Repeat,
    Timeout(u32),
    Cooldown(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub kind: Kind,
    pub role: &'static str,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tree(pub Vec<Node>);

/// Frozen with the format. It shields and patrols while it sees nobody, and otherwise faces, shoots and follows.
const USUAL: &str = r#"{ "reactiveSelector": [
    { "reactiveSequence": [
        { "if": "seesEnemy" },
        { "parallel": [
            { "repeat": { "succeed": { "selector": [
                { "sequence": [{ "do": "aim" }, { "do": "shoot" }] },
                { "do": "reload" }
            ] } } },
            { "repeat": { "succeed": { "do": "chase 8" } } }
        ] }
    ] },
    { "parallel": [{ "succeed": { "do": "shield" } }, { "do": "patrol" }] }
] }"#;

impl Default for TreeNode {
    fn default() -> Self {
        // By the way that a scenario's tree is read, so that the module holds one reader and not two.
        crate::input::parse_json(USUAL).expect("the usual tree is well formed")
    }
}

impl Tree {
    pub fn new(root: &TreeNode, keys: &Keys, field: &Field) -> Result<Self, Refusal> {
        let mut tree = Self::default();
        tree.add(root, None, keys, field, field)?;
        Ok(tree)
    }

    fn add(
        &mut self,
        written: &TreeNode,
        parent: Option<usize>,
        keys: &Keys,
        field: &Field,
        root: &Field,
    ) -> Result<(), Refusal> {
        if std::iter::successors(parent, |&node| self.0[node].parent).count() >= limits::TREE_DEPTH {
            return Err(root.refuse(format!("is nested more deeply than the limit of {} nodes.", limits::TREE_DEPTH)));
        }
        if self.0.len() >= limits::TREE_NODES {
            return Err(root.refuse(format!("has more than the limit of {} nodes.", limits::TREE_NODES)));
        }
        let (index, (role, children)) = (self.0.len(), written.parts());
        let field = field.child(role);
        self.0.push(Node { kind: written.kind(keys, &field)?, role, parent, children: Vec::new() });
        parent.into_iter().for_each(|parent| self.0[parent].children.push(index));
        for (place, child) in children.iter().enumerate() {
            let field = match self.0[index].kind {
                Kind::InTurn { .. } | Kind::AtOnce { .. } => field.item(place),
                Kind::Timeout(_) | Kind::Cooldown(_) => field.child("child"),
                _ => field.clone(),
            };
            self.add(child, Some(index), keys, &field, root)?;
        }
        Ok(())
    }
}

impl TreeNode {
    /// Its key and its children.
    fn parts(&self) -> (&'static str, &[Self]) {
        use std::slice::from_ref;
        match self {
            Self::Sequence(children) => ("sequence", children),
            Self::Selector(children) => ("selector", children),
            Self::ReactiveSequence(children) => ("reactiveSequence", children),
            Self::ReactiveSelector(children) => ("reactiveSelector", children),
            Self::Parallel(children) => ("parallel", children),
            Self::Race(children) => ("race", children),
            Self::If(_) => ("if", &[]),
            Self::Do(_) => ("do", &[]),
            Self::Invert(child) => ("invert", from_ref(child)),
            Self::Succeed(child) => ("succeed", from_ref(child)),
            Self::Repeat(child) => ("repeat", from_ref(child)),
            Self::Timeout(timed) => ("timeout", from_ref(&timed.child)),
            Self::Cooldown(timed) => ("cooldown", from_ref(&timed.child)),
        }
    }

    fn kind(&self, keys: &Keys, field: &Field) -> Result<Kind, Refusal> {
        let ticks = |timed: &TimedNode| {
            field.child("seconds").within(timed.seconds, 0.0..=limits::DURATION).map(|()| ticks_in(timed.seconds))
        };
        let in_turn = |goes_on_after_success, is_reactive| Kind::InTurn { goes_on_after_success, is_reactive };
        Ok(match self {
            Self::If(text) => Kind::If(Condition::parse_some(text, keys, field)?),
            Self::Do(text) => Kind::Do(Action::parse(text, keys, field)?),
            _ if self.parts().1.is_empty() => return Err(field.refuse("needs at least one child.")),
            Self::Sequence(_) => in_turn(true, false),
            Self::Selector(_) => in_turn(false, false),
            Self::ReactiveSequence(_) => in_turn(true, true),
            Self::ReactiveSelector(_) => in_turn(false, true),
            Self::Parallel(_) => Kind::AtOnce { is_race: false },
            Self::Race(_) => Kind::AtOnce { is_race: true },
            Self::Invert(_) => Kind::Invert,
            Self::Succeed(_) => Kind::Succeed,
            Self::Repeat(_) => Kind::Repeat,
            Self::Timeout(timed) => Kind::Timeout(ticks(timed)?),
            Self::Cooldown(timed) => Kind::Cooldown(ticks(timed)?),
        })
    }
}
