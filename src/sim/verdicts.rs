//! The explanations of a run's unreachable legs. They take many bakes, so they are worked out apart from the ticks.

use super::pane::Pane;
use super::{Progress, State};
use crate::agent::Agent;
use crate::course::{CourseReport, LegStatus, Runner};
use crate::explain::{Case, Explanation};
use crate::geometry::Drawing;
use crate::job::Job;
use crate::route::Navigator;
use std::collections::BTreeMap;

/// Pane, agent and leg.
type Key = (usize, usize, usize);

#[derive(Default)]
pub struct Verdicts {
    known: BTreeMap<Key, Explanation>,
    job: Option<(Key, Job<Explanation>)>,
}

impl Verdicts {
    /// Does one slice toward explaining the legs that have been found unreachable by `state`.
    pub fn advance(&mut self, panes: &[Pane], state: &State) -> Progress {
        let runs = state.panes.iter().enumerate().flat_map(|(pane, state)| {
            let has_reasons = |agent: &&Agent| {
                let Navigator { links, volume, .. } = &*agent.walker.navigator;
                links.method.means().own_links || volume.is_some()
            };
            let agents = state.with_tasks().iter().filter(has_reasons);
            agents.filter_map(move |agent| Some((pane, agent.id as usize, agent.brain::<Runner>()?)))
        });
        let legs = runs.flat_map(|(pane, agent, run)| {
            let unreachable = run.legs().enumerate().filter(|(_, leg)| leg.status == LegStatus::Unreachable);
            unreachable.map(move |(leg, _)| ((pane, agent, leg), run))
        });
        let pending: Vec<_> = legs.filter(|(key, _)| !self.known.contains_key(key)).collect();
        let Some(&(next, run)) = pending.first() else { return Progress { share: 1.0, done: true } };
        let (key, job) = self.job.get_or_insert_with(|| {
            let case = Case::new(run, next.2, panes[next.0].settings.agents[next.1].body_field.clone());
            (next, Job::new(|meter| case.explain(meter)))
        });
        let share = (self.known.len() as f64 + job.share()) / (self.known.len() + pending.len()) as f64;
        if let Some(mut explanation) = job.advance() {
            // Its edits would be to a level that only the commands have made.
            explanation.level_fix.take_if(|_| panes[key.0].commands.iter().any(|one| one.command.changes_level()));
            explanation.level_fix.iter_mut().for_each(|fix| panes[key.0].settings.given.restate(fix));
            self.known.insert(*key, explanation);
            self.job = None;
        }
        Progress { share, done: false }
    }

    /// The legs that have yet to end may now end otherwise.
    pub fn forget_after(&mut self, now: &State) {
        let has_ended = |&(pane, agent, leg): &Key| {
            now.panes[pane].agents[agent].brain::<Runner>().is_some_and(|runner| leg < runner.ended.len())
        };
        self.known.retain(|key, _| has_ended(key));
        self.job.take_if(|(key, _)| !has_ended(key));
    }

    pub fn annotate(&self, pane: usize, agent: usize, course: &mut CourseReport) {
        for (index, leg) in course.legs.iter_mut().enumerate().filter(|(_, leg)| leg.status == LegStatus::Unreachable) {
            if let Some(Explanation { reason, fix, level_fix }) = self.known.get(&(pane, agent, index)).cloned() {
                (leg.reason, leg.fix, leg.level_fix) = (Some(reason), fix, level_fix);
            }
        }
    }

    pub fn draw(&self, pane: usize, drawing: &mut Drawing) {
        for (&(.., leg), Explanation { reason, .. }) in self.known.range((pane, 0, 0)..(pane + 1, 0, 0)) {
            reason.draw(leg, drawing);
        }
    }
}
