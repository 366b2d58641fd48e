//! One of a scenario's independent simulations.

use super::report::{GraphReport, LinksReport, ReachReport};
use super::state::PaneState;
use super::task::Task;
use super::verdicts::Verdicts;
use super::worlds::{Need, Worlds};
use super::{AgentReport, NavMeshReport, PaneReport};
use crate::crowd::Crowd;
use crate::geometry::DVec3;
use crate::input::{Field, Files, Problem, Refusal, grouped, limits};
use crate::job::{Meter, at_once};
use crate::links::Survey;
use crate::motion::ticks_in;
use crate::route::Navigator;
use crate::scenario::PaneSettings;
use std::sync::OnceLock;

/// The share of a pane's preparation that goes on placing its agents, unless they plan their courses as well.
const PLACING_SHARE: f64 = 0.03;

pub struct Pane {
    name: Option<String>,
    /// Each agent's name, and the place of its body in the document.
    agents: Vec<(Option<String>, Field)>,
    /// Agent 0's. None on the open plane.
    pub navigator: Option<Navigator>,
    /// Where agent 0 starts.
    start: Option<DVec3>,
    /// Only what is shown and reported needs it, so a run that asks for neither never waits for it.
    survey: OnceLock<Survey>,
    link_problems: Vec<Problem>,
    has_duration: bool,
}

impl Pane {
    pub async fn prepare(
        settings: &PaneSettings,
        worlds: &mut Worlds,
        earlier: &Worlds,
        files: &Files,
        meter: &Meter,
    ) -> Result<(Self, PaneState), Refusal> {
        let (needs, mut navigators) = (needs(settings)?, Vec::new());
        let placing = if needs.iter().any(|need| need.voxels.is_some()) { 0.5 } else { PLACING_SHARE };
        let baking = if settings.level.is_some() { 1.0 - placing } else { 0.0 };
        for (level, (done, &need)) in settings.level.iter().cycle().zip(needs.iter().enumerate()) {
            let meter = meter.between(0.0, baking).piece(done, needs.len());
            let (terrain, links, voxels) = worlds.supply(level, need, files, earlier, &meter).await?;
            navigators.push(Navigator { terrain, links, voxels, search: settings.search, traces: settings.traces });
        }
        let (mut tasks, mut nodes) = (Vec::new(), 0);
        for (index, agent) in settings.agents.iter().enumerate() {
            let meter = meter.between(baking, 1.0).piece(index, settings.agents.len());
            meter.pause(0, 1).await;
            let supplied = |need: Need| navigators.get(needs.iter().position(|&known| known == need)?).cloned();
            let own = Need::of(agent, settings).into_iter().filter_map(supplied).collect();
            let task = Task::new(settings, index, own, files, &meter).await?;
            nodes += task.laps().map_or(0, |laps| laps.beat.distances.nodes.len() as u64);
            PaneSettings::check_nodes(nodes)?;
            tasks.push(task);
        }

        let crowd = match settings.crowd.as_ref().zip(needs.iter().position(|&need| need == Need::of_body(settings))) {
            Some((crowd, own)) => {
                Some(Crowd::new(crowd, navigators[own].clone(), settings.seed, &meter.between(baking, 1.0)).await?)
            }
            None => None,
        };

        let mut link_problems: Vec<_> =
            navigators.iter().flat_map(|navigator| navigator.links.problems.clone()).collect();
        let mut listed = std::collections::BTreeSet::new();
        link_problems.retain(|problem| listed.insert(problem.path.clone()));
        let start = tasks.first().and_then(Task::motion).or(crowd.as_ref().map(|crowd| &crowd.members[0].motion));
        let navigator = navigators.into_iter().next();
        let agents = settings.agents.iter().map(|agent| (agent.name.clone(), agent.body_field.clone())).collect();
        let pane = Self {
            name: settings.name.clone(),
            agents,
            navigator,
            start: start.map(|start| start.feet),
            survey: OnceLock::new(),
            link_problems,
            has_duration: settings.duration.is_some(),
        };
        Ok((pane, PaneState::new(tasks, crowd, ticks_in(settings.duration.unwrap_or(limits::DURATION)))))
    }

    /// All that agent 0 can reach from its start.
    pub fn survey(&self) -> Option<&Survey> {
        at_once(self.survey_in_slices(&Meter::unread()))
    }

    pub async fn survey_in_slices(&self, meter: &Meter) -> Option<&Survey> {
        let (Navigator { terrain, links, .. }, start) =
            self.navigator.as_ref().filter(|own| own.voxels.is_none()).zip(self.start)?;
        if self.survey.get().is_none() {
            let survey = Survey::new(terrain, links, start, meter).await;
            self.survey.get_or_init(|| survey);
        }
        self.survey.get()
    }

    /// Agent 0's, with the tight links that lead from its start and back.
    pub fn surveyed(&self) -> Option<Navigator> {
        let own = self.navigator.clone()?;
        Some(Navigator { links: self.survey().map_or(own.links.clone(), |survey| survey.links.clone()), ..own })
    }

    pub fn body_field(&self, agent: usize) -> &Field {
        &self.agents[agent].1
    }

    pub fn report(&self, index: usize, state: &PaneState, verdicts: &Verdicts) -> PaneReport {
        let report = |(agent, task): (usize, &Task)| {
            let mut report = AgentReport { name: self.agents[agent].0.clone(), ..task.report() };
            report.course.iter_mut().for_each(|course| verdicts.annotate(index, agent, course));
            report
        };
        let mut problems: Vec<_> =
            self.link_problems.iter().cloned().chain(state.tasks.iter().flat_map(Task::problems)).collect();
        problems.extend(state.crowd.iter().flat_map(Crowd::problems));
        if state.ticks_left == 0 && !self.has_duration && !state.tasks.iter().all(Task::is_finished) {
            let message =
                format!("The run was stopped at the limit of {} s, with tasks unfinished.", grouped(limits::DURATION));
            problems.push(Field::default().child("duration").problem(message));
        }
        let navigator = self.navigator.as_ref();
        PaneReport {
            navmesh: navigator.map(|navigator| NavMeshReport::new(&navigator.terrain.mesh)),
            links: self
                .surveyed()
                .filter(|navigator| navigator.links.method.uses_links() || !navigator.links.links.is_empty())
                .map(|navigator| LinksReport::new(&navigator.links)),
            crowd: state.crowd.as_ref().map(Crowd::report),
            graph: navigator.map(GraphReport::new),
            voxels: navigator.and_then(|navigator| Some(navigator.voxels.as_ref()?.report())),
            reach: navigator.zip(self.survey()).map(|(own, survey)| ReachReport::new(&own.terrain.mesh, survey)),
            ..PaneReport::new(self.name.clone(), state.tasks.iter().enumerate().map(report).collect(), problems)
        }
    }
}

/// What the agents need of the level, each once, and agent 0's first. A level with no agents is shown for `body`.
fn needs(pane: &PaneSettings) -> Result<Vec<Need>, Refusal> {
    let agents = pane.agents.iter().flat_map(|agent| Need::of(agent, pane));
    let mut needs = Vec::new();
    for need in agents.chain((pane.agents.is_empty() || pane.crowd.is_some()).then(|| Need::of_body(pane))) {
        if pane.level.is_some() && !needs.contains(&need) {
            needs.push(need);
        }
        if needs.len() > limits::BODIES {
            return Err(Field::default()
                .child("agents")
                .refuse(format!("the limit is {} that differ in body or method.", limits::BODIES)));
        }
    }
    Ok(needs)
}
