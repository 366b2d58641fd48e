//! What a simulation shows of a pane, and of its agent 0. None of it affects the run.

use super::{FoundRoute, LinkDetails, LinkExport, NavMeshExport, Probe, Simulation, View};
use crate::geometry::{DVec3, Drawing};
use crate::links::Candidate;
use crate::route::RouteSearch;
use crate::voxels::VoxelSlice;

impl Simulation {
    /// An agent's navmesh, links and reach. With no id, they are agent 0's, or those of the scenario's `body` if it has
    /// no agent of its own. None if there is no such agent, or no level.
    pub fn view(&self, pane: usize, agent: Option<u32>) -> Option<View<'_>> {
        View::of(&self.panes[pane], &self.now.panes[pane], agent)
    }

    /// What moves, as it is now: routes, trails, nodes, checkpoints, and where the explained ones break.
    pub fn draw_frame(&self, pane: usize) -> Drawing {
        let mut drawing = Drawing::default();
        self.now.panes[pane].draw(&mut drawing);
        self.history.draw_trails(pane, &self.now, &mut drawing);
        self.verdicts.draw(pane, &mut drawing);
        self.panes[pane].audit.iter().for_each(|audit| audit.draw(&mut drawing));
        drawing
    }

    /// The height of the first thing over agent 0, if anything is.
    pub fn ceiling(&self, pane: usize) -> Option<f64> {
        let (level, agent) = (&self.now.panes[pane].agents.first()?.walker.terrain().level, self.agents(pane).next()?);
        let waist = DVec3::from(agent.position) + DVec3::Y * agent.height / 2.0;
        let above = level.hits(waist, waist.with_y(level.bounds().max.y + agent.height));
        above.first().map(|hit| hit.point.y)
    }

    /// Agent 0's [`View::draw`].
    pub fn draw_world(&self, pane: usize) -> Drawing {
        self.view(pane, None).map(|view| view.draw()).unwrap_or_default()
    }

    /// Agent 0's [`View::draw_voxels`].
    pub fn draw_voxels(&self, pane: usize, slice: VoxelSlice) -> Option<Drawing> {
        self.view(pane, None)?.draw_voxels(slice)
    }

    /// Agent 0's [`View::draw_cells`].
    pub fn draw_cells(&self, pane: usize, slice: VoxelSlice) -> Option<Drawing> {
        self.view(pane, None)?.draw_cells(slice)
    }

    /// Agent 0's [`View::probe`].
    pub fn probe(&self, pane: usize, from: [f64; 3], to: [f64; 3]) -> Option<(Probe, Drawing)> {
        self.view(pane, None)?.probe(from, to)
    }

    /// Agent 0's [`View::route`].
    pub fn route(&self, pane: usize, from: [f64; 3], to: [f64; 3], search: Option<RouteSearch>) -> Option<FoundRoute> {
        self.view(pane, None)?.route(from, to, search)
    }

    /// Agent 0's [`View::link_along`].
    pub fn link_along(&self, pane: usize, from: [f64; 3], to: [f64; 3]) -> Option<usize> {
        self.view(pane, None)?.link_along(from, to)
    }

    /// Agent 0's [`View::link`].
    pub fn link(&self, pane: usize, index: usize) -> Option<(LinkDetails, Drawing)> {
        self.view(pane, None)?.link(index)
    }

    /// Agent 0's [`View::candidates`].
    pub fn candidates(&self, pane: usize, from: [f64; 3], to: [f64; 3]) -> (Vec<Candidate>, Drawing) {
        self.view(pane, None).map(|view| view.candidates(from, to)).unwrap_or_default()
    }

    /// Agent 0's [`View::export_navmesh`].
    pub fn export_navmesh(&self, pane: usize) -> Option<NavMeshExport> {
        Some(self.view(pane, None)?.export_navmesh())
    }

    /// Agent 0's [`View::export_links`].
    pub fn export_links(&self, pane: usize) -> Vec<LinkExport> {
        self.view(pane, None).map(|view| view.export_links()).unwrap_or_default()
    }
}
