//! The world as one agent can get round it, at the present tick. Nothing here affects the run.

use super::inside::{self, Floors, Places, ornaments};
use super::pane::Pane;
use super::state::PaneState;
use super::{LinkDetails, Probe, ReachReport, inspect, machinery, probe};
use crate::agent::Agent;
use crate::audit::Audit;
use crate::geometry::{DVec3, Drawing, rounded};
use crate::job::{Meter, at_once};
use crate::level::Level;
use crate::links::{Candidate, Links, Reach, Showing, Survey, candidates_at};
use crate::maps::PathRun;
use crate::motion::{Motion, Works};
use crate::route::Navigator;
use crate::scenario::PaneSettings;
use crate::timetable::Windows;
use crate::voxels::VoxelSlice;
use std::sync::Arc;

const TIMED: &str = "link.timed";

/// One agent's navmesh, links and reach.
pub struct View<'a> {
    pub(super) pane: &'a Pane,
    /// None for a level that has no agent of its own.
    pub(super) agent: Option<&'a Agent>,
    pub(super) agents: &'a [Agent],
    pub(super) navigator: Arc<Navigator>,
    /// The same, unless that is the player's of an audit.
    pub(super) bots: Arc<Navigator>,
    pub(super) works: Option<&'a Works>,
    /// Whether it answers the scenario's `reach`, and so is surveyed from that start and not from an agent's.
    is_asked: bool,
    /// If it is the player's of an audit, and the level as it was written.
    audit: Option<(&'a Audit, &'a Level)>,
}

impl<'a> View<'a> {
    /// With no id: that of the scenario's first agent, or else of its `body`.
    pub(super) fn of(pane: &'a Pane, state: &'a PaneState, id: Option<u32>) -> Option<Self> {
        let first = || state.agent(0).filter(|_| state.tasks + state.crowded > 0);
        let agent = match id {
            Some(id) => Some(state.agent(id)?),
            None => first(),
        };
        let audit = pane.audit.as_deref().filter(|_| id.is_none() && state.world.changed_at.is_none());
        let bots =
            agent.map(|agent| state.world.navigator_for(agent)).or_else(|| state.world.navigators.first().cloned())?;
        let navigator = audit.map_or(&bots, Audit::navigator).clone();
        let is_asked = id.is_none() && (pane.settings.reach.is_some() || audit.is_some());
        let audit = audit.map(|audit| (audit, &**state.world.level()));
        Some(Self { pane, agent, agents: &state.agents, navigator, bots, works: state.works.as_ref(), is_asked, audit })
    }

    fn floors(&self) -> Arc<Floors> {
        self.pane.floors.recall_or_else(&self.navigator.links, (), || Arc::new(Floors::new(&self.navigator.terrain)))
    }

    /// The one that the scenario's `audit` or `reach` gives, or else a likely one.
    fn pane_start(&self) -> Option<DVec3> {
        let Navigator { terrain, links, .. } = &*self.navigator;
        let PaneSettings { reach, audit, .. } = &self.pane.settings;
        let given = audit.as_ref().map(|audit| audit.spawns[0]).or(reach.and_then(|reach| reach.start));
        self.pane.start.recall_or_else(links, (), || match given {
            Some(given) => terrain.free_spot(given.into()),
            None => self.floors().likely_start(terrain, links),
        })
    }

    /// An agent's is beside where it was, if a box has been put there.
    fn start(&self) -> Option<DVec3> {
        if self.is_asked {
            return self.pane_start();
        }
        let (terrain, start) = (&self.navigator.terrain, self.agent?.walker.start);
        let is_buried = terrain.level.is_inside_solid(start + terrain.body.waist());
        Some(if is_buried { terrain.mesh.nearest(start)?.at } else { start })
    }

    /// All that it can reach from its start.
    pub(super) async fn survey_in_slices(&self, meter: &Meter) -> Option<Arc<Survey>> {
        if let Some((audit, _)) = self.audit {
            return audit.survey(meter).await;
        }
        let (links, start) = (&self.navigator.links, self.navigator.keeps_to_navmesh().then(|| self.start())??);
        let find = async { Arc::new(self.navigator.survey(start, meter).await) };
        Some(self.pane.surveys.recall_or(links, start, find).await)
    }

    fn places(&self) -> Option<Arc<Places>> {
        let (survey, start) =
            (self.is_asked && self.pane.settings.reach.is_some()).then(|| self.survey().zip(self.start()))??;
        let find = || Arc::new(Places::new(&self.navigator.terrain, &self.floors(), &survey, start));
        Some(self.pane.places.recall_or_else(&self.navigator.links, (), find))
    }

    fn showings(&self) -> Vec<Showing> {
        let everywhere = || vec![Reach::ThereAndBack; self.navigator.terrain.mesh.island_count];
        let reach = self.survey().map_or_else(everywhere, |survey| survey.reach.clone());
        self.links().showings(&self.navigator.terrain, &reach)
    }

    pub(super) fn survey(&self) -> Option<Arc<Survey>> {
        at_once(self.survey_in_slices(&Meter::unread()))
    }

    /// With the tight ones that lead from its start and back.
    pub(super) fn links(&self) -> Arc<Links> {
        self.survey().map_or(self.navigator.links.clone(), |survey| survey.links.clone())
    }

    pub(super) fn surveyed(&self) -> Navigator {
        self.navigator.on(self.navigator.terrain.clone(), self.links())
    }

    /// The links among props, with the number of the first: they come after all the others.
    fn timed(&self) -> Option<(Navigator, usize)> {
        let links = self.navigator.timetable.as_ref()?.links(&self.navigator);
        Some((Navigator { links, ..Navigator::clone(&self.navigator) }, self.links().links.len()))
    }

    fn windows(&self, timed_link: usize) -> Option<Windows> {
        self.navigator.timetable.as_ref()?.windows(&self.navigator, timed_link)
    }

    fn timed_link_along(&self, from: [f64; 3], to: [f64; 3]) -> Option<usize> {
        let (timed, first) = self.timed()?;
        Some(first + inspect::link_along(&timed, from.into(), to.into(), &|_, _| Some(Showing::Ribbon))?)
    }

    pub(super) fn ends_of_link(&self, index: usize) -> Option<[DVec3; 2]> {
        let ends = |links: &Links| Some(links.ends_of(links.links.get(index)?));
        ends(&self.navigator.links).or_else(|| ends(&self.links()))
    }

    /// From where it started, unless its method is `voxel` or `volume`.
    pub fn reach(&self) -> Option<ReachReport> {
        let findings = self.places().map(|places| places.findings.clone());
        Some(ReachReport::new(&self.navigator.terrain.mesh, &*self.survey()?, findings))
    }

    /// The level, and its navmesh, links and reach, or the map that it searches.
    pub fn draw(&self) -> Drawing {
        self.draw_with(&[])
    }

    /// The same for a picture. Links that are out of reach, or too many, are arcs under tags of their own. Layers that
    /// differ without the roofs come again under `roofless.`, and `storey` has a point at each height to slice at.
    pub fn draw_inside(&self) -> Drawing {
        let (Navigator { terrain, links, .. }, showings) = (&*self.navigator, self.showings());
        let (mut drawing, surveyed) = (self.draw_with(&showings), self.links());
        ornaments::draw(terrain, &mut drawing);
        for (link, _) in surveyed.links.iter().zip(showings).filter(|(_, showing)| *showing == Showing::Ribbon) {
            let (spine, tag) = (surveyed.spine_of(link), format!("{}.head", link.kind.link_tag()));
            let middle = &spine[spine.len() / 2];
            ornaments::arrowhead([middle.start.feet, middle.end.feet], terrain.body.radius, drawing.layer(tag));
        }
        let likely = || {
            let home = terrain.mesh.nearest(self.pane_start()?)?;
            Some(links.islands.reach_from(terrain.island(home)))
        };
        let is_on_foot = self.shows_floor() && self.agent.and_then(Agent::brain::<PathRun>).is_none();
        let reach: Option<Vec<Reach>> =
            is_on_foot.then(|| self.survey().map(|survey| survey.reach.clone()).or_else(likely)).flatten();
        let flown = || {
            Some(self.navigator.floors_flown_to(self.start()?)?.into_iter().map(|own| Reach::of(own, true)).collect())
        };
        let reach = reach.or_else(flown);
        reach.into_iter().for_each(|reach| inside::draw(terrain, &self.floors(), &reach, self.is_asked, &mut drawing));
        drawing
    }

    /// True only if `draw_inside` gives what it does for another: both are of a path, on the very same level and map.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn is_drawn_as(&self, other: &View) -> bool {
        let parts = |view: &View| {
            let run = view
                .agent
                .and_then(Agent::brain::<PathRun>)
                .filter(|_| view.audit.is_none() && view.navigator.keeps_to_navmesh())?;
            Some((Arc::as_ptr(&view.navigator.terrain.level), Arc::as_ptr(&run.inquiry.charted)))
        };
        parts(self).is_some() && parts(self) == parts(other)
    }

    #[cfg(target_arch = "wasm32")]
    pub(crate) fn level_settings(&self) -> &crate::level::LevelSettings {
        &self.navigator.terrain.level.settings
    }

    /// One of the places that its reach lists.
    pub fn draw_place(&self, index: usize) -> Option<Drawing> {
        self.places()?.draw(&self.navigator.terrain, index)
    }

    fn shows_floor(&self) -> bool {
        self.navigator.keeps_to_navmesh() || self.audit.is_some()
    }

    fn draw_with(&self, showings: &[Showing]) -> Drawing {
        let (Navigator { terrain, .. }, mut drawing) = (&*self.navigator, Drawing::default());
        self.audit.map_or(&*terrain.level, |(_, level)| level).draw(&mut drawing);
        machinery::draw_world(&terrain.level, &mut drawing);
        if let Some(run) = self.agent.and_then(Agent::brain::<PathRun>) {
            run.draw_map(&mut drawing);
        } else if self.shows_floor() {
            terrain.mesh.draw(&mut drawing);
            self.links().draw(terrain, showings, &mut drawing);
            for (Navigator { links, .. }, first) in self.timed().iter() {
                (*first..)
                    .zip(&links.links)
                    .for_each(|(index, link)| links.draw_link(terrain, link, index, drawing.layer(TIMED)));
            }
            self.survey().into_iter().for_each(|survey| survey.draw(terrain, &mut drawing));
            self.start()
                .into_iter()
                .filter(|_| self.is_asked && self.audit.is_none())
                .for_each(|at| drawing.layer("start").point(at, 0.0, 0));
        }
        drawing
    }

    /// A plane through its voxels. None unless its method is `voxel`, or if a dense grid is too large to draw.
    pub fn draw_voxels(&self, slice: VoxelSlice) -> Option<Drawing> {
        self.navigator.voxels.as_ref()?.draw_slice(&self.navigator.terrain.level, slice)
    }

    /// A plane through its 3D navmesh, if it flies. `dense` is not used.
    pub fn draw_cells(&self, VoxelSlice { axis, at, .. }: VoxelSlice) -> Option<Drawing> {
        let (volume, start) = (self.navigator.volume.as_ref()?, self.start().filter(|_| self.audit.is_none()));
        let home = start.and_then(|start| volume.departure(self.navigator.terrain.mover(), start));
        volume.draw_slice(axis, at, home.map(|berth| berth.cell))
    }

    /// Casts a ray at the level, and finds its route to the floor that it hits.
    pub fn probe(&self, from: [f64; 3], to: [f64; 3]) -> Option<(Probe, Drawing)> {
        let agent = self.agent.filter(|_| !self.pane.settings.agents.is_empty() || self.pane.settings.crowd.is_none());
        let asked = self.is_asked.then(|| self.start()).flatten().map(Motion::standing);
        probe::probe(
            (&self.navigator, self.works),
            asked.or(agent.map(|agent| agent.walker.motion)),
            from.into(),
            to.into(),
        )
    }

    /// The index of the first link whose ribbon a ray passes through.
    pub fn link_along(&self, from: [f64; 3], to: [f64; 3]) -> Option<usize> {
        let fixed = || inspect::link_along(&self.surveyed(), from.into(), to.into(), &|_, _| Some(Showing::Ribbon));
        self.timed_link_along(from, to).or_else(fixed)
    }

    /// The same, of the links as `draw_inside` has them, and only under these tags, which are parted by spaces.
    pub fn shown_link_along(&self, from: [f64; 3], to: [f64; 3], tags: &str) -> Option<usize> {
        let showings = self.showings();
        let shown = |index: usize, link: &_| {
            Some(showings[index]).filter(|own| tags.split(' ').any(|tag| tag == own.tag(link)))
        };
        let timed = tags.split(' ').any(|tag| tag == TIMED).then(|| self.timed_link_along(from, to)).flatten();
        timed.or_else(|| inspect::link_along(&self.surveyed(), from.into(), to.into(), &shown))
    }

    /// Its links are numbered from 0, and anew after each change to the level.
    pub fn link(&self, index: usize) -> Option<(LinkDetails, Drawing)> {
        let Some((timed, first)) = self.timed().filter(|(_, first)| index >= *first) else {
            return inspect::details(&self.surveyed(), (index, index));
        };
        let (details, drawing) = inspect::details(&timed, (index - first, index))?;
        let windows = self.windows(index - first)?;
        let set_off_at = windows.set_off.and_then(|prop| self.works?.set_off_at(prop)).map(|time| rounded(time, 3));
        Some((LinkDetails { timed: Some(windows), set_off_at, ..details }, drawing))
    }

    /// Casts a ray at the level, and lists the leaps and drops that were considered at the navmesh's nearest edge.
    pub fn candidates(&self, from: [f64; 3], to: [f64; 3]) -> (Vec<Candidate>, Drawing) {
        let (Navigator { terrain, links, .. }, mut drawing) = (&*self.navigator, Drawing::default());
        let picked = probe::pick(terrain.mover(), from.into(), to.into()).filter(|_| links.method.means().own_links);
        (picked.map(|at| candidates_at(terrain, links.margin, at, &mut drawing)).unwrap_or_default(), drawing)
    }
}
