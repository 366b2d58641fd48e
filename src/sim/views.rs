//! What a simulation shows of a pane: its drawings, what is pointed at, and its exports. None of it affects the run.

use super::task::Task;
use super::{LinkDetails, LinkExport, NavMeshExport, Probe, Simulation, export, inspect, probe};
use crate::geometry::Drawing;
use crate::links::{Candidate, Method, candidates_at};
use crate::route::Navigator;
use crate::voxels::VoxelSlice;

impl Simulation {
    /// What never moves: the level, and agent 0's navmesh, links and reach, or the map that it searches.
    pub fn draw_world(&self, pane: usize) -> Drawing {
        let mut drawing = Drawing::default();
        if let Some(Navigator { terrain, links, voxels, .. }) = &self.panes[pane].surveyed() {
            terrain.level.draw(&mut drawing);
            let tasks = &self.now.panes[pane].tasks;
            if let Some(run) = tasks.first().and_then(Task::path) {
                run.draw_map(&mut drawing);
                return drawing;
            }
            if voxels.is_some() {
                return drawing;
            }
            terrain.mesh.draw(&mut drawing);
            links.draw(terrain, &mut drawing);
            self.panes[pane].survey().into_iter().for_each(|survey| survey.draw(terrain, &mut drawing));
        }
        drawing
    }

    /// A plane through agent 0's voxels. None unless its method is `voxel`, or if a dense grid is too large to draw.
    pub fn draw_voxels(&self, pane: usize, slice: VoxelSlice) -> Option<Drawing> {
        let Navigator { terrain, voxels, .. } = self.panes[pane].navigator.as_ref()?;
        voxels.as_ref()?.draw_slice(&terrain.level, slice)
    }

    /// What moves, as it is now: routes, trails, nodes, checkpoints, and where the explained ones break.
    pub fn draw_frame(&self, pane: usize) -> Drawing {
        let mut drawing = Drawing::default();
        self.now.panes[pane].draw(&mut drawing);
        self.history.draw_trails(pane, &self.now, &mut drawing);
        self.verdicts.draw(pane, &mut drawing);
        drawing
    }

    /// Casts a ray at the level, and finds agent 0's route to the floor that it hits. The run is not affected.
    pub fn probe(&self, pane: usize, from: [f64; 3], to: [f64; 3]) -> Option<(Probe, Drawing)> {
        let agent = self.now.panes[pane].tasks.first().and_then(|task| task.motion().copied());
        probe::probe(self.panes[pane].navigator.as_ref()?, agent, from.into(), to.into())
    }

    /// The index of the first of agent 0's links whose ribbon a ray passes through.
    pub fn link_along(&self, pane: usize, from: [f64; 3], to: [f64; 3]) -> Option<usize> {
        inspect::link_along(&self.panes[pane].surveyed()?, from.into(), to.into())
    }

    /// One of agent 0's links, which are numbered from 0 up to the report's `links.kept`.
    pub fn link(&self, pane: usize, index: usize) -> Option<(LinkDetails, Drawing)> {
        inspect::details(&self.panes[pane].surveyed()?, index)
    }

    /// Casts a ray at the level, and lists the jumps and drops that were considered at the navmesh's nearest edge.
    pub fn candidates(&self, pane: usize, from: [f64; 3], to: [f64; 3]) -> (Vec<Candidate>, Drawing) {
        let mut drawing = Drawing::default();
        let navigator =
            self.panes[pane].navigator.as_ref().filter(|navigator| navigator.links.method == Method::Generated);
        let candidates = navigator.and_then(|Navigator { terrain, links, .. }| {
            Some(candidates_at(terrain, links.margin, probe::pick(terrain, from.into(), to.into())?, &mut drawing))
        });
        (candidates.unwrap_or_default(), drawing)
    }

    /// Agent 0's navmesh, unless the pane has no level.
    pub fn export_navmesh(&self, pane: usize) -> Option<NavMeshExport> {
        Some(export::navmesh(&self.panes[pane].navigator.as_ref()?.terrain.mesh))
    }

    /// Agent 0's links, in the order of their numbers.
    pub fn export_links(&self, pane: usize) -> Vec<LinkExport> {
        let Some(navigator) = self.panes[pane].surveyed() else { return Vec::new() };
        navigator.links.links.iter().map(|link| export::link(&navigator, link)).collect()
    }

    /// The height of the first thing over agent 0, if anything is.
    pub fn ceiling(&self, pane: usize) -> Option<f64> {
        let (level, agent) = (&self.panes[pane].navigator.as_ref()?.terrain.level, self.agents(pane).next()?);
        let waist = glam::DVec3::from(agent.position) + glam::DVec3::Y * agent.height / 2.0;
        let above = level.hits(waist, waist.with_y(level.bounds().max.y + agent.height));
        above.first().map(|hit| hit.point.y)
    }
}
