//! A learned policy at work. On each tick it does the action that it most prefers in each of its groups.

mod policy;
mod schooling;
mod settings;

pub use policy::{Policy, Preference, Repertoire, Situation};
pub use schooling::{Rival, Schooling};
pub use settings::{LearnedSettings, Rewards, StoredPolicy};

use super::doing::{Actor, Doing, Status};
use super::mind::Thought;

#[derive(Clone)]
pub struct LearnedRun {
    policy: Policy,
    /// What it last chose by.
    situation: Option<Situation>,
    /// For each group.
    chosen: Vec<(usize, Doing, Status)>,
    /// A trainer's choices, which take the place of its own.
    orders: Vec<usize>,
}

impl LearnedRun {
    pub fn new(policy: Policy) -> Self {
        Self { policy, situation: None, chosen: Vec::new(), orders: Vec::new() }
    }

    pub fn order(&mut self, choices: &[usize]) {
        choices.clone_into(&mut self.orders);
    }

    pub fn think(&mut self, actor: &mut Actor, thought: &mut Thought) {
        let situation = self.policy.repertoire.situation(actor.board);
        thought.work += self.policy.repertoire.conditions.len() as u32;
        if !self.orders.is_empty() {
            self.take_up(&self.orders.clone());
        } else if self.situation != Some(situation) {
            thought.work += self.policy.repertoire.action_count() as u32;
            let choices = self.policy.choices(situation);
            self.log(&choices, || self.policy.repertoire.change(self.situation, situation, actor.board), thought);
            self.take_up(&choices);
        }
        self.situation = Some(situation);
        for (group, (choice, doing, status)) in self.policy.repertoire.groups.iter().zip(&mut self.chosen) {
            thought.work += 1;
            *status = doing.step_again(&group[*choice], actor);
        }
    }

    /// An action that is chosen again goes on.
    fn take_up(&mut self, choices: &[usize]) {
        let begun = |choice| (choice, Doing::default(), Status::Running);
        self.chosen.resize(choices.len(), begun(0));
        for (own, &choice) in self.chosen.iter_mut().zip(choices).filter(|(own, choice)| own.0 != **choice) {
            *own = begun(choice);
        }
    }

    fn log(&self, choices: &[usize], why: impl Fn() -> String, thought: &mut Thought) {
        let (groups, mut begun, mut cut) = (&self.policy.repertoire.groups, Vec::new(), Vec::new());
        for (index, (group, &choice)) in groups.iter().zip(choices).enumerate() {
            let before = self.chosen.get(index).map(|&(before, ..)| before);
            let text = |choice: usize| Some(&group[choice]).filter(|it| !it.is_idle()).map(|it| it.text.as_str());
            if before != Some(choice) {
                begun.extend(text(choice));
                cut.extend(before.and_then(text));
            }
        }
        if !begun.is_empty() || !cut.is_empty() {
            thought.note_change(&begun.join(", "), &cut.join(", "), why());
        }
    }

    /// With the cause of each failure, for the debugger.
    pub fn show(&self) -> Vec<Vec<Preference>> {
        let mut groups = self.policy.preferences(self.situation.unwrap_or_default());
        for (group, &(choice, _, status)) in groups.iter_mut().zip(&self.chosen) {
            let (status, detail) = status.shown();
            (group[choice].status, group[choice].detail) = (status, detail.into());
        }
        groups
    }
}
