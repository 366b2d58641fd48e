//! One of a scenario's independent simulations.

use super::inside::{Floors, Places};
use super::recent::Recent;
use super::state::PaneState;
use super::world::World;
use super::worlds::{Need, Supply, Worlds};
use super::{LinkExport, agents};
use crate::agent::Agent;
use crate::audit::Audit;
use crate::crowd;
use crate::geometry::DVec3;
use crate::input::{Field, Files, Refusal, limits};
use crate::job::Meter;
use crate::links::Survey;
use crate::maps::{Charted, PathRun};
use crate::motion::ticks_in;
use crate::navmesh::Surface;
use crate::patrol::PlaneRun;
use crate::route::Navigator;
use crate::scenario::{LoggedCommand, PaneSettings};
use std::sync::Arc;

/// The share of a pane's preparation that goes on placing its agents, unless they plan their courses as well.
const PLACING_SHARE: f64 = 0.03;

pub struct Pane {
    pub settings: PaneSettings,
    /// The scenario's, and those that have been given since.
    pub commands: Vec<LoggedCommand>,
    pub has_been_played: bool,
    pub audit: Option<Arc<Audit>>,
    /// Only what is shown and reported needs one, so a run that asks for neither never waits for it.
    pub surveys: Recent<DVec3, Arc<Survey>>,
    pub floors: Recent<(), Arc<Floors>>,
    pub start: Recent<(), Option<DVec3>>,
    pub places: Recent<(), Arc<Places>>,
    /// These three are for exports.
    pub bots: Recent<(), Arc<Navigator>>,
    pub surfaces: Recent<(), Arc<Surface>>,
    /// By the starts that they are judged from.
    pub exports: Recent<Vec<[f64; 3]>, Arc<[LinkExport]>>,
}

impl PaneSettings {
    pub fn navigator(&self, Supply { terrain, links, voxels, volume }: Supply) -> Navigator {
        Navigator {
            terrain,
            links,
            voxels,
            volume,
            search: self.search,
            traces: self.traces,
            closures: Arc::default(),
            timetable: None,
            takes_any_way: false,
        }
    }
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
        let auditing = if settings.audit.is_some() { 1.0 / needs.len() as f64 - PLACING_SHARE } else { 0.0 };
        let audit = worlds.audit(settings, files, earlier, &meter.between(0.0, auditing)).await?;
        let meter = &meter.between(auditing, 1.0);
        let placing = if needs.iter().any(|need| need.voxels.is_some() && !need.flies()) { 0.5 } else { PLACING_SHARE };
        let baking = if settings.level.is_some() { 1.0 - placing } else { 0.0 };
        for (level, (done, &need)) in settings.level.iter().cycle().zip(needs.iter().enumerate()) {
            let meter = meter.between(0.0, baking).piece(done, needs.len());
            let supply = worlds.supply(level, need, files, earlier, &meter).await?;
            navigators.push(Arc::new(settings.navigator(supply).charted(&meter).await));
        }
        let state = populate(settings, navigators, (files, &earlier.charts), &meter.between(baking, 1.0)).await?;
        worlds
            .charts
            .extend(state.agents.iter().filter_map(Agent::brain::<PathRun>).map(|run| run.inquiry.charted.clone()));
        let (settings, commands) = (settings.clone(), settings.commands.clone());
        let (surveys, floors, start, places, bots, surfaces, exports) = Default::default();
        Ok((
            Self {
                settings,
                commands,
                has_been_played: false,
                audit,
                surveys,
                floors,
                start,
                places,
                bots,
                surfaces,
                exports,
            },
            state,
        ))
    }

    /// Whether it has nothing left to do, unless it is given another command.
    pub fn is_finished(&self, state: &PaneState) -> bool {
        state.is_out_of_time() || state.obeyed == self.commands.len() && state.is_at_rest()
    }

    /// Whether it is a game's, whose time goes on while nothing happens.
    pub fn is_driven(&self, state: &PaneState) -> bool {
        let has_no_task = self.settings.level.is_some() && self.settings.agents.is_empty();
        (has_no_task || !self.commands.is_empty()) && !state.is_out_of_time()
    }
}

/// Tick 0, with a navigator for each of the pane's needs, the files, and the charts of an earlier run.
pub async fn populate(
    settings: &PaneSettings,
    navigators: Vec<Arc<Navigator>>,
    at_hand: (&Files, &[Arc<Charted>]),
    meter: &Meter,
) -> Result<PaneState, Refusal> {
    let needs = needs(settings)?;
    let supplied = |need: Need| Some(navigators[needs.iter().position(|&known| known == need)?].clone());
    let state = place_agents(settings, supplied, at_hand, meter).await?;
    let last_tick = ticks_in(settings.duration.unwrap_or(limits::DURATION));
    Ok(PaneState { world: World::new(navigators), last_tick, ..state }.begin())
}

async fn place_agents(
    settings: &PaneSettings,
    supplied: impl Fn(Need) -> Option<Arc<Navigator>>,
    at_hand @ (files, _): (&Files, &[Arc<Charted>]),
    meter: &Meter,
) -> Result<PaneState, Refusal> {
    let (mut state, mut nodes) = (PaneState::default(), 0);
    for (index, agent) in settings.agents.iter().enumerate() {
        let meter = meter.piece(index, settings.agents.len());
        meter.pause(0, 1).await;
        let own: Vec<_> = Need::of(agent, settings).into_iter().filter_map(&supplied).collect();
        let laps = match agent.patrol().filter(|_| settings.level.is_none()) {
            Some(patrol) => {
                state.markers.push(PlaneRun::new(patrol, settings.seed_of(index), files, &agent.field, &meter).await?);
                Some(&state.markers[index].laps)
            }
            None => {
                state.agents.push(agents::prepare(settings, index, &own, at_hand, &meter).await?);
                agents::laps(&state.agents[index])
            }
        };
        nodes += laps.map_or(0, |laps| laps.beat.distances.nodes.len() as u64);
        PaneSettings::check_nodes(nodes)?;
    }
    state.tasks = state.agents.len();
    if let Some((crowd, navigator)) = settings.crowd.as_ref().zip(supplied(Need::of_body(settings))) {
        state.agents.extend(crowd::gather(crowd, navigator, (state.tasks as u32, settings.seed), meter).await?);
        state.crowded = crowd.count;
    }
    Ok(state)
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
