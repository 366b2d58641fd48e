//! The world as one agent can get round it, at the present tick. Nothing here affects the run.

use super::pane::Pane;
use super::state::PaneState;
use super::{LinkDetails, LinkExport, NavMeshExport, Probe, ReachReport, export, inspect, probe};
use crate::agent::Agent;
use crate::geometry::{DVec3, Drawing};
use crate::job::{Meter, at_once};
use crate::links::{Candidate, Links, Survey, candidates_at};
use crate::maps::PathRun;
use crate::route::Navigator;
use crate::voxels::VoxelSlice;
use std::sync::Arc;

/// One agent's navmesh, links and reach.
pub struct View<'a> {
    pane: &'a Pane,
    /// None for a level that has no agent of its own.
    agent: Option<&'a Agent>,
    pub(super) navigator: Arc<Navigator>,
}

impl<'a> View<'a> {
    /// With no id: that of the scenario's first agent, or else of its `body`.
    pub(super) fn of(pane: &'a Pane, state: &'a PaneState, id: Option<u32>) -> Option<Self> {
        let first = || state.agent(0).filter(|_| state.tasks + state.crowded > 0);
        let agent = match id {
            Some(id) => Some(state.agent(id)?),
            None => first(),
        };
        let navigator =
            agent.map(|agent| state.world.navigator_for(agent)).or_else(|| state.world.navigators.first().cloned())?;
        Some(Self { pane, agent, navigator })
    }

    /// All that it can reach from its start, or from beside that if a box has been put there.
    pub(super) async fn survey_in_slices(&self, meter: &Meter) -> Option<Arc<Survey>> {
        let (terrain, start) =
            (&self.navigator.terrain, self.agent.filter(|_| self.navigator.voxels.is_none())?.walker.start);
        let is_buried = terrain.level.is_inside_solid(start + DVec3::Y * terrain.body.height / 2.0);
        let start = if is_buried { terrain.mesh.nearest(start)?.at } else { start };
        Some(self.pane.survey(&self.navigator, start, meter).await)
    }

    fn survey(&self) -> Option<Arc<Survey>> {
        at_once(self.survey_in_slices(&Meter::unread()))
    }

    /// With the tight ones that lead from its start and back.
    pub(super) fn links(&self) -> Arc<Links> {
        self.survey().map_or(self.navigator.links.clone(), |survey| survey.links.clone())
    }

    pub(super) fn surveyed(&self) -> Navigator {
        self.navigator.on(self.navigator.terrain.clone(), self.links())
    }

    pub(super) fn ends_of_link(&self, index: usize) -> Option<[DVec3; 2]> {
        let ends = |links: &Links| Some(links.ends_of(links.links.get(index)?));
        ends(&self.navigator.links).or_else(|| ends(&self.links()))
    }

    /// From where it started, unless its method is `voxel`.
    pub fn reach(&self) -> Option<ReachReport> {
        Some(ReachReport::new(&self.navigator.terrain.mesh, &*self.survey()?))
    }

    /// The level, and its navmesh, links and reach, or the map that it searches.
    pub fn draw(&self) -> Drawing {
        let (Navigator { terrain, voxels, .. }, mut drawing) = (&*self.navigator, Drawing::default());
        terrain.level.draw(&mut drawing);
        if let Some(run) = self.agent.and_then(Agent::brain::<PathRun>) {
            run.draw_map(&mut drawing);
        } else if voxels.is_none() {
            terrain.mesh.draw(&mut drawing);
            self.links().draw(terrain, &mut drawing);
            self.survey().into_iter().for_each(|survey| survey.draw(terrain, &mut drawing));
        }
        drawing
    }

    /// A plane through its voxels. None unless its method is `voxel`, or if a dense grid is too large to draw.
    pub fn draw_voxels(&self, slice: VoxelSlice) -> Option<Drawing> {
        self.navigator.voxels.as_ref()?.draw_slice(&self.navigator.terrain.level, slice)
    }

    /// Casts a ray at the level, and finds its route to the floor that it hits.
    pub fn probe(&self, from: [f64; 3], to: [f64; 3]) -> Option<(Probe, Drawing)> {
        let agent = self.agent.filter(|_| !self.pane.settings.agents.is_empty() || self.pane.settings.crowd.is_none());
        probe::probe(&self.navigator, agent.map(|agent| agent.walker.motion), from.into(), to.into())
    }

    /// The index of the first link whose ribbon a ray passes through.
    pub fn link_along(&self, from: [f64; 3], to: [f64; 3]) -> Option<usize> {
        inspect::link_along(&self.surveyed(), from.into(), to.into())
    }

    /// Its links are numbered from 0, and anew after each change to the level.
    pub fn link(&self, index: usize) -> Option<(LinkDetails, Drawing)> {
        inspect::details(&self.surveyed(), index)
    }

    /// Casts a ray at the level, and lists the leaps and drops that were considered at the navmesh's nearest edge.
    pub fn candidates(&self, from: [f64; 3], to: [f64; 3]) -> (Vec<Candidate>, Drawing) {
        let (Navigator { terrain, links, .. }, mut drawing) = (&*self.navigator, Drawing::default());
        let picked = probe::pick(terrain, from.into(), to.into()).filter(|_| links.method.means().own_links);
        (picked.map(|at| candidates_at(terrain, links.margin, at, &mut drawing)).unwrap_or_default(), drawing)
    }

    pub fn export_navmesh(&self) -> NavMeshExport {
        export::navmesh(&self.navigator.terrain.mesh)
    }

    /// In the order of their numbers.
    pub fn export_links(&self) -> Vec<LinkExport> {
        let navigator = self.surveyed();
        navigator.links.links.iter().map(|link| export::link(&navigator, link)).collect()
    }
}
