//! Goal-oriented action planning. It pursues the first goal that applies, is unmet and has a plan, and thinks again
//! only when a fact changes or a plan ends.

pub mod planner;
mod settings;
mod show;

pub use settings::{Goap, GoapSettings};

use super::blackboard::Keys;
use super::doing::{Actor, Doing, Status};
use super::mind::{DecisionKind, Thought};
use crate::input::Problem;
use crate::motion::TICKS_PER_SECOND;
use planner::{Inquiry, Outcome, Wish};
use std::sync::Arc;

/// An action that has failed is left out of plans for so long.
const SHUNNED_TICKS: u32 = TICKS_PER_SECOND / 2;

#[derive(Clone)]
struct Plan {
    goal: usize,
    steps: Arc<[usize]>,
    done: usize,
    doings: Vec<Doing>,
    /// The state after the steps that are done, for its imagined facts.
    imagined: u64,
}

/// What has come of a goal.
#[derive(Clone, Default)]
struct Standing {
    applies: bool,
    inquiry: Option<Arc<Inquiry>>,
    /// Why its latest search found no plan.
    lack: Option<Arc<str>>,
    has_had_plan: bool,
}

#[derive(Clone)]
pub struct GoapRun {
    goap: Arc<Goap>,
    plan: Option<Plan>,
    /// By goal.
    standings: Vec<Standing>,
    /// By action: ticks for which it is still left out.
    shunned: Vec<u32>,
    /// The state in which it last chose, unless it must choose again.
    chosen_in: Option<u64>,
    /// The goal and steps of the last plan, which is not logged again if it is only repeated.
    logged: Option<(usize, Arc<[usize]>)>,
}

impl GoapRun {
    pub fn new(goap: Arc<Goap>) -> Self {
        let (standings, shunned) = (vec![Standing::default(); goap.goals.len()], vec![0; goap.means.len()]);
        Self { goap, plan: None, standings, shunned, chosen_in: None, logged: None }
    }

    /// After a death. What is known of the goals stays.
    pub fn restart(&mut self) {
        *self = Self { standings: std::mem::take(&mut self.standings), ..Self::new(self.goap.clone()) };
    }

    pub fn think(&mut self, actor: &mut Actor, thought: &mut Thought) {
        let goap = self.goap.clone();
        let state = goap.state(actor.board, 0);
        let mut has_news = self.chosen_in.replace(state) != Some(state) || self.shunned.contains(&1);
        self.shunned.iter_mut().for_each(|ticks| *ticks = ticks.saturating_sub(1));
        for (goal, standing) in goap.goals.iter().zip(&mut self.standings) {
            let applies = goal.condition.holds(actor.board) && !goal.wants.is_met(state);
            has_news |= std::mem::replace(&mut standing.applies, applies) != applies;
        }
        thought.work += (goap.facts.len() + goap.goals.len()) as u32;
        if has_news {
            self.choose(state, actor.board, thought);
        }
        self.act(actor, thought);
    }

    /// Why the rest of the plan no longer leads to its goal, or is no longer wanted.
    fn flaw(&self, plan: &Plan, board: &[f64]) -> Option<String> {
        let (goal, mut state) = (&self.goap.goals[plan.goal], self.goap.state(board, plan.imagined));
        if !self.standings[plan.goal].applies {
            return Some(if goal.condition.holds(board) {
                self.goap.words(goal.wants)
            } else {
                goal.condition.finding(board)
            });
        }
        for means in plan.steps[plan.done..].iter().map(|&step| &self.goap.means[step]) {
            if !means.operator.needs.is_met(state) {
                return Some(format!("{} needs {}", means.name, self.goap.words(means.operator.needs.unmet(state))));
            }
            state = means.operator.effects.applied_to(state);
        }
        (!goal.wants.is_met(state))
            .then(|| format!("the plan no longer gives {}", self.goap.words(goal.wants.unmet(state))))
    }

    fn choose(&mut self, state: u64, board: &[f64], thought: &mut Thought) {
        let flaw = self.plan.as_ref().and_then(|plan| self.flaw(plan, board));
        let was_busy = self.plan.is_some();
        self.plan.take_if(|_| flaw.is_some());
        for goal in 0..self.plan.as_ref().map_or(self.standings.len(), |plan| plan.goal) {
            let Some(steps) = self.standings[goal].applies.then(|| self.search(goal, state, thought)).flatten() else {
                continue;
            };
            if self.logged.replace((goal, steps.clone())) != Some((goal, steps.clone())) || was_busy {
                let (names, wanted) =
                    (steps.iter().map(|&step| self.goap.means[step].name.as_str()), &self.goap.goals[goal]);
                let causes = flaw.iter().chain([&wanted.condition.text]).filter(|cause| !cause.is_empty());
                let mut causes: Vec<_> = causes.cloned().collect();
                causes.dedup();
                let kind = if was_busy { DecisionKind::Interrupt } else { DecisionKind::Begin };
                thought.note(
                    kind,
                    format!("{}: {}", wanted.name, names.collect::<Vec<_>>().join(" → ")),
                    causes.join("; "),
                );
            }
            self.plan = Some(Plan { goal, steps, done: 0, doings: Vec::new(), imagined: 0 });
            return;
        }
        if let Some(flaw) = flaw {
            thought.note(DecisionKind::Interrupt, "drops its plan", flaw);
            self.logged = None;
        }
    }

    fn search(&mut self, goal: usize, state: u64, thought: &mut Thought) -> Option<Arc<[usize]>> {
        let (goap, standing) = (&self.goap, &mut self.standings[goal]);
        let usable = goap.means.iter().zip(&self.shunned).map(|(means, &ticks)| (ticks == 0).then_some(means.operator));
        let inquiry = Arc::new(planner::plan(&usable.collect::<Vec<_>>(), state, goap.goals[goal].wants));
        thought.work += inquiry.work;
        standing.inquiry = Some(inquiry.clone());
        let lack = match &inquiry.outcome {
            Outcome::Plan { steps, .. } => {
                (standing.lack, standing.has_had_plan) = (None, true);
                return Some(steps[..].into());
            }
            Outcome::OutOfBudget => format!("the search gave up after {} states", planner::BUDGET),
            Outcome::NoPlan => goap
                .lack(goap.goals[goal].wants, Wish { on: state, off: !state }, |means| self.shunned[means] == 0)
                .unwrap_or_else(|| "every order of actions undoes something that is needed".into()),
        };
        if standing.lack.as_deref() != Some(&lack) {
            thought.note(DecisionKind::Failure, format!("no plan meets {}", goap.goals[goal].name), &lack);
            standing.lack = Some(lack.into());
        }
        None
    }

    fn act(&mut self, actor: &mut Actor, thought: &mut Thought) {
        let Some(plan) = &mut self.plan else { return };
        let step = plan.steps[plan.done];
        let means = &self.goap.means[step];
        plan.doings.resize(means.actions.len(), Doing::default());
        let statuses =
            means.actions.iter().zip(&mut plan.doings).map(|(action, doing)| doing.step_again(action, actor));
        thought.work += means.actions.len() as u32;
        match statuses.reduce(|first, _| first) {
            Some(Status::Failure(cause)) => {
                thought.note(DecisionKind::Failure, format!("{} fails", means.name), cause);
                (self.shunned[step], self.plan, self.logged) = (SHUNNED_TICKS, None, None);
            }
            Some(Status::Success) => {
                (plan.done, plan.imagined) = (plan.done + 1, means.operator.effects.applied_to(plan.imagined));
                plan.doings.clear();
                self.write_effects(means.operator.effects, actor.board);
                self.plan.take_if(|plan| plan.done == plan.steps.len());
            }
            _ => return,
        }
        self.chosen_in = None;
    }

    /// Only a bare key of the scenario's own can be written. The world must bring the other effects about.
    fn write_effects(&self, effects: Wish, board: &mut [f64]) {
        for (bit, (test, key)) in
            self.goap.facts.iter().enumerate().filter(|(bit, _)| (effects.on | effects.off) >> bit & 1 == 1)
        {
            if let Some(key) = key.filter(|&key| test.is_bare() && !Keys::is_sense(key)) {
                board[key] = (effects.on >> bit & 1) as f64;
            }
        }
    }

    /// Goals that were wanted, and never had a plan.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.goap.goals.iter().zip(&self.standings).filter(|(_, standing)| !standing.has_had_plan).filter_map(
            |(goal, standing)| {
                Some(goal.field.problem(format!(
                    "No plan has met the goal \"{}\": {}.",
                    goal.name,
                    standing.lack.as_ref()?
                )))
            },
        )
    }
}
