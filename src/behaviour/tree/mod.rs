//! A behaviour tree at work. It is ticked from its root on every tick, and starts again once the root has ended.

mod settings;

pub use settings::{Tree, TreeNode};

use super::doing::{Actor, Doing, Status};
use super::mind::{DecisionKind, MindNode, NodeStatus, Thought};
use crate::geometry::rounded;
use crate::motion::{TICK, TICKS_PER_SECOND};
use settings::Kind;
use std::sync::Arc;

/// An action that ran within so many ticks is going on, and is not logged as a new decision.
const SAME_SPELL: u32 = TICKS_PER_SECOND;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// How its last tick ended, and when that was.
    last: Option<(Status, u32)>,
    /// The tick on which it was last interrupted, if it has not been ticked since.
    cut: Option<u32>,
    began: u32,
    doing: Doing,
}

#[derive(Clone)]
pub struct TreeRun {
    tree: Arc<Tree>,
    slots: Vec<Slot>,
    /// Its own count of ticks, from 1.
    now: u32,
}

/// What one tick has come upon, for the log.
struct Pass<'a, 'b> {
    actor: &'a mut Actor<'b>,
    work: u32,
    begun: Vec<usize>,
    failed: Vec<(usize, &'static str)>,
    cut: Vec<usize>,
    /// The conditions that were tested, and the nodes that ended or ran out of time.
    causes: Vec<usize>,
}

impl Slot {
    fn is_running(&self) -> bool {
        self.cut.is_none() && matches!(self.last, Some((Status::Running, _)))
    }
}

impl TreeRun {
    pub fn new(tree: Arc<Tree>) -> Self {
        Self { slots: vec![Slot::default(); tree.0.len()], tree, now: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    pub fn think(&mut self, actor: &mut Actor, thought: &mut Thought) {
        self.now += 1;
        let mut pass =
            Pass { actor, work: 0, begun: Vec::new(), failed: Vec::new(), cut: Vec::new(), causes: Vec::new() };
        self.tick(&self.tree.clone(), 0, &mut pass);
        thought.work += pass.work;
        self.log(&pass, thought);
    }

    fn tick(&mut self, tree: &Tree, node: usize, pass: &mut Pass) -> Status {
        pass.work += 1;
        let (before, child) = (self.slots[node], node + 1);
        if !before.is_running() {
            self.slots[node] = Slot { began: self.now, doing: Doing::default(), ..before };
        }
        let status = match &tree.0[node].kind {
            &Kind::InTurn { goes_on_after_success, is_reactive } => {
                self.in_turn(tree, node, goes_on_after_success, is_reactive, pass)
            }
            &Kind::AtOnce { is_race } => self.at_once(tree, node, is_race, pass),
            Kind::If(condition) => {
                pass.causes.push(node);
                if condition.holds(pass.actor.board) { Status::Success } else { Status::Failure("") }
            }
            Kind::Do(action) => {
                let status = self.slots[node].doing.step(action, pass.actor);
                let recent = before.last.filter(|&(_, when)| when + SAME_SPELL >= self.now && before.cut.is_none());
                match (status, recent) {
                    (Status::Failure(_), Some((Status::Failure(_), _))) => {}
                    (Status::Failure(cause), _) => pass.failed.push((node, cause)),
                    (_, None | Some((Status::Failure(_), _))) => pass.begun.push(node),
                    _ => {}
                }
                pass.causes.extend((status != Status::Running && pass.begun.is_empty()).then_some(node));
                status
            }
            Kind::Invert => match self.tick(tree, child, pass) {
                Status::Running => Status::Running,
                Status::Success => Status::Failure(""),
                Status::Failure(_) => Status::Success,
            },
            Kind::Succeed => {
                if self.tick(tree, child, pass) == Status::Running {
                    Status::Running
                } else {
                    Status::Success
                }
            }
            Kind::Repeat => Some(self.tick(tree, child, pass))
                .filter(|&status| status != Status::Success)
                .unwrap_or(Status::Running),
            &Kind::Timeout(ticks) if self.now - self.slots[node].began > ticks => {
                pass.causes.push(node);
                Status::Failure("its time is up")
            }
            &Kind::Cooldown(ticks)
                if !before.is_running() && self.ticks_since_run(child).is_some_and(|since| since <= ticks) =>
            {
                Status::Failure("it is cooling down")
            }
            Kind::Timeout(_) | Kind::Cooldown(_) => self.tick(tree, child, pass),
        };
        (self.slots[node].last, self.slots[node].cut) = (Some((status, self.now)), None);
        // Whatever is still running under it, and is no longer wanted, is interrupted.
        for &child in &tree.0[node].children {
            if status != Status::Running || self.ticks_since_run(child) != Some(0) {
                self.interrupt(tree, child, pass);
            }
        }
        status
    }

    fn ticks_since_run(&self, node: usize) -> Option<u32> {
        self.slots[node].last.map(|(_, when)| self.now - when)
    }

    fn in_turn(
        &mut self,
        tree: &Tree,
        node: usize,
        goes_on_after_success: bool,
        is_reactive: bool,
        pass: &mut Pass,
    ) -> Status {
        let children = &tree.0[node].children;
        let resumed = children.iter().position(|&child| !is_reactive && self.slots[child].is_running());
        let mut status = Status::Running;
        for &child in &children[resumed.unwrap_or(0)..] {
            status = self.tick(tree, child, pass);
            if status == Status::Running || (status == Status::Success) != goes_on_after_success {
                break;
            }
        }
        status
    }

    fn at_once(&mut self, tree: &Tree, node: usize, is_race: bool, pass: &mut Pass) -> Status {
        let (is_fresh, mut whole) = (self.slots[node].began == self.now, Status::Success);
        for &child in &tree.0[node].children {
            match (is_fresh || self.slots[child].is_running()).then(|| self.tick(tree, child, pass)) {
                Some(Status::Running) => whole = Status::Running,
                Some(ended) if is_race || ended != Status::Success => return ended,
                _ => {}
            }
        }
        whole
    }

    fn interrupt(&mut self, tree: &Tree, node: usize, pass: &mut Pass) {
        if self.slots[node].is_running() {
            self.slots[node].cut = Some(self.now);
            pass.cut.extend(matches!(tree.0[node].kind, Kind::Do(_)).then_some(node));
            tree.0[node].children.iter().for_each(|&child| self.interrupt(tree, child, pass));
        }
    }

    fn label(&self, node: usize) -> String {
        match &self.tree.0[node].kind {
            Kind::If(condition) => condition.text.clone(),
            Kind::Do(action) => action.text.clone(),
            &Kind::Timeout(ticks) | &Kind::Cooldown(ticks) => format!("{} s", rounded(f64::from(ticks) * TICK, 2)),
            _ => String::new(),
        }
    }

    fn log(&self, pass: &Pass, thought: &mut Thought) {
        pass.failed.iter().for_each(|&(node, cause)| {
            thought.note(DecisionKind::Failure, format!("{} fails", self.label(node)), cause)
        });
        if pass.begun.is_empty() && pass.cut.is_empty() {
            return;
        }
        let cause = |&node: &usize| match (&self.tree.0[node].kind, self.slots[node].last) {
            (Kind::If(condition), _) => condition.finding(pass.actor.board),

            (Kind::Do(action), Some((Status::Success, _))) => format!("{} is done", action.text),
            (Kind::Do(action), _) => format!("{} failed", action.text),
            _ => format!("{} are up", self.label(node)),
        };
        let mut causes: Vec<_> = pass.causes.iter().map(cause).collect();
        causes.dedup();
        let [begun, cut] = [&pass.begun, &pass.cut]
            .map(|nodes| nodes.iter().map(|&node| self.label(node)).collect::<Vec<_>>().join(", "));
        thought.note_change(&begun, &cut, causes.join("; "));
    }

    pub fn show(&self) -> Vec<MindNode> {
        let shown = |(index, slot): (usize, &Slot)| {
            let (status, detail) = match slot.last.filter(|&(_, when)| when == self.now) {
                _ if slot.cut == Some(self.now) => (NodeStatus::Interrupted, ""),
                None => (NodeStatus::Idle, ""),
                Some((status, _)) => status.shown(),
            };
            let node = &self.tree.0[index];
            MindNode { role: node.role, label: self.label(index), detail: detail.into(), parent: node.parent, status }
        };
        self.slots.iter().enumerate().map(shown).collect()
    }
}
