//! Gathers a run's report from its state.

use super::pane::Pane;
use super::report::{GraphReport, LinksReport, SpawnedReport};
use super::state::{PaneState, State};
use super::{AgentReport, NavMeshReport, PaneReport, Report, Simulation, View};
use crate::agent::{Agent, Sent};
use crate::geometry::reported;
use crate::input::{Field, Problem, grouped, limits};
use std::collections::BTreeSet;

impl Simulation {
    /// The run so far.
    pub fn report(&self) -> Report {
        self.report_on(&self.now)
    }

    /// The run as far as it has been looked ahead.
    pub fn outlook(&self) -> Report {
        self.report_on(self.history.farthest(&self.now))
    }

    fn report_on(&self, state: &State) -> Report {
        let panes = state.panes.iter().enumerate().map(|(pane, state)| self.report_on_pane(pane, state));
        Report::new(panes.collect(), state.tick, self.has_finished(state), state.hash())
    }

    fn report_on_pane(&self, index: usize, state: &PaneState) -> PaneReport {
        let pane = &self.panes[index];
        let reports =
            state.with_tasks().iter().map(AgentReport::of).chain(state.markers.iter().map(AgentReport::of_marker));
        let reports = reports.enumerate().map(|(agent, mut report)| {
            report.course.iter_mut().for_each(|course| self.verdicts.annotate(index, agent, course));
            AgentReport { name: pane.settings.agents[agent].name.clone(), ..report }
        });
        let spawned = |agent: &Agent| {
            Some(SpawnedReport {
                id: agent.id,
                status: agent.brain::<Sent>()?.status,
                at: reported(agent.walker.motion.feet),
            })
        };
        let view = View::of(pane, state, None);
        let navigator = view.as_ref().map(|view| &*view.navigator);
        let links =
            view.as_ref().map(View::links).filter(|links| links.method.means().placed_links || !links.links.is_empty());
        PaneReport {
            navmesh: navigator.map(|navigator| NavMeshReport::new(&navigator.terrain.mesh)),
            links: links.map(|links| LinksReport::new(&links)),
            crowd: state.crowd().map(|crowd| crowd.report()),
            spawned: state.agents[state.spawned()].iter().filter_map(spawned).collect(),
            graph: navigator.map(GraphReport::new),
            voxels: navigator.and_then(|navigator| Some(navigator.voxels.as_ref()?.report())),
            volume: navigator.and_then(|navigator| Some(navigator.volume.as_ref()?.report())),
            reach: view.as_ref().and_then(View::reach),
            ..PaneReport::new(pane.settings.name.clone(), reports.collect(), problems(pane, state))
        }
    }
}

fn problems(pane: &Pane, state: &PaneState) -> Vec<Problem> {
    let (of_links, mut listed) = (state.world.navigators.iter().flat_map(|own| &own.links.problems), BTreeSet::new());
    let mut problems: Vec<_> = of_links.filter(|problem| listed.insert(&problem.path)).cloned().collect();
    problems.extend(state.with_tasks().iter().flat_map(|agent| agent.brain.problems(&agent.walker)));
    problems.extend(state.crowd().iter().flat_map(|crowd| crowd.problems()));
    problems.extend(pane.settings.given.problems.iter().cloned());
    problems.extend(state.refused.iter().cloned());
    if state.is_out_of_time() && pane.settings.duration.is_none() && !state.is_at_rest() {
        let message =
            format!("The run was stopped at the limit of {} s, with tasks unfinished.", grouped(limits::DURATION));
        problems.push(Field::default().child("duration").problem(message));
    }
    problems
}
