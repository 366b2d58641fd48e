//! The navmesh and the links as plain data, for a game's bots: they obey `maxDrop`, `forbidden` and the margin, even
//! where the pane shows an audit's player.

mod gate;
mod link;
mod mesh;

pub use gate::{Gate, PropPath};
pub use link::{LinkExport, TickInput, width};
pub use mesh::{NavMeshExport, Patch};

use super::View;
use super::worlds::Supply;
use crate::audit::{Audit, AuditSettings};
use crate::input::Refusal;
use crate::job::{Meter, at_once};
use crate::links::{Detail, Links, Method, Reach, Survey};
use crate::navmesh::{Spot, Surface};
use crate::route::Navigator;
use crate::volume::{Room, VolumeExport, VolumeMesh};
use std::collections::BTreeSet;
use std::sync::Arc;

impl View<'_> {
    pub fn export_navmesh(&self) -> NavMeshExport {
        NavMeshExport::new(&self.bots, &self.surface())
    }

    /// The 3D navmesh for its body, whether or not that flies.
    pub fn export_volume(&self) -> Result<VolumeExport, Refusal> {
        let Navigator { terrain, volume, .. } = &*self.bots;
        let build = || at_once(VolumeMesh::build(Room::air(&terrain.level, &terrain.body), None, &Meter::unread()));
        volume.as_ref().map_or_else(|| Ok(build()?.export()), |volume| Ok(volume.export()))
    }

    /// The triangles that a body collides with, of which not all need be drawn: those that never move, or else those of
    /// one prop, at the start of its path. None if there is no such prop.
    pub fn export_solids(&self, prop: Option<usize>) -> Option<Vec<[[f64; 3]; 3]>> {
        let level = &self.bots.terrain.level;
        let solid = prop.map_or(Some(level), |prop| Some(&level.props.all.get(prop)?.shape))?;
        Some(solid.triangles().map(|face| face.corners.map(Into::into)).collect())
    }

    /// All of them, in the order of their numbers.
    pub fn export_links(&self) -> Vec<LinkExport> {
        let starts = self.starts();
        let find = || {
            let navigator = self.exported();
            let is_plain = self.pane.settings.spawns().is_empty() && starts.len() <= 1;
            let survey = if is_plain { self.survey() } else { self.survey_from(starts.clone(), &navigator) };
            links(&navigator, survey.as_deref(), &self.surface()).into()
        };
        self.pane.exports.recall_or_else(&self.bots.links, starts.clone(), find).to_vec()
    }

    /// The spawns, and on each island the first start of the agents that have these links.
    fn starts(&self) -> Vec<[f64; 3]> {
        let (terrain, mut islands) = (&self.bots.terrain, BTreeSet::new());
        let walkers = self.agent.into_iter().chain(self.agents).map(|agent| &agent.walker);
        let starts = walkers.filter(|own| Arc::ptr_eq(&own.navigator.links, &self.bots.links)).map(|own| own.start);
        let firsts = starts.filter(|&start| islands.insert(terrain.footing(start).map(|spot| terrain.island(spot))));
        self.pane.settings.spawns().iter().copied().chain(firsts.map(Into::into)).collect()
    }

    fn surface(&self) -> Arc<Surface> {
        self.pane.surfaces.recall_or_else(&self.bots.links, (), || Arc::new(Surface::of(&self.bots.terrain)))
    }

    /// An audit with no agents has made no links for a bot yet.
    fn exported(&self) -> Arc<Navigator> {
        let (settings, terrain, meter) = (&self.pane.settings, &self.bots.terrain, &Meter::unread());
        let find = || {
            let links = at_once(Links::find(terrain, Method::Generated, settings.margin, Detail::Full, None, meter));
            let supply = Supply { terrain: terrain.clone(), links: Arc::new(links), voxels: None, volume: None };
            Arc::new(at_once(settings.navigator(supply).charted(meter)))
        };
        let has_links = self.agent.is_some() || settings.audit.is_none();
        if has_links { self.bots.clone() } else { self.pane.bots.recall_or_else(&self.bots.links, (), find) }
    }

    fn survey_from(&self, spawns: Vec<[f64; 3]>, navigator: &Navigator) -> Option<Arc<Survey>> {
        let asked = AuditSettings { spawns, targets: Vec::new(), bounds: None, accepted: Vec::new(), effort: 1.0 };
        let navigator = Arc::new(Navigator { takes_any_way: true, ..navigator.clone() });
        at_once(Audit::new(navigator, &asked, self.pane.settings.seed).survey(&Meter::unread()))
    }
}

/// The usual ones, then the tight ones that the survey takes, then the timed ones.
fn links(navigator: &Navigator, survey: Option<&Survey>, surface: &Surface) -> Vec<LinkExport> {
    let (terrain, fixed) = (&navigator.terrain, survey.map_or(&navigator.links, |survey| &survey.links));
    let is_reached = |spot: Spot| survey.is_none_or(|survey| survey.reach[terrain.island(spot) as usize] != Reach::Out);
    let mut all = Vec::new();
    for link in &fixed.links {
        let reachable = is_reached(fixed.spine_of(link)[0].entry);
        all.push(LinkExport { index: all.len(), ..LinkExport::new(terrain, (fixed, link), reachable, surface) });
    }
    let Some(timetable) = &navigator.timetable else { return all };
    let timed = timetable.links(navigator);
    for (index, link) in timed.links.iter().enumerate() {
        let (windows, crossing) = (timetable.windows(navigator, index), &timed.spine_of(link)[0]);
        let reachable = link::floor_under(terrain, &crossing.start).map_or(survey.is_none(), is_reached);
        all.push(LinkExport {
            index: all.len(),
            gate: windows.as_ref().map(|windows| Gate::of(terrain, crossing, windows)),
            timed: windows,
            ..LinkExport::new(terrain, (&timed, link), reachable, surface)
        });
    }
    reach_by_props(&mut all[fixed.links.len()..]);
    all
}

/// A link off a prop is in reach if one onto that prop is.
fn reach_by_props(timed: &mut [LinkExport]) {
    let props = |link: &LinkExport| link.timed.as_ref().map_or([None; 2], |own| [own.from_prop, own.to_prop]);
    let mut boarded: Vec<_> = timed.iter().filter(|link| link.reachable).filter_map(|link| props(link)[1]).collect();
    while let Some(prop) = boarded.pop() {
        for link in timed.iter_mut().filter(|link| !link.reachable && props(link)[0] == Some(prop)) {
            link.reachable = true;
            boarded.extend(props(link)[1]);
        }
    }
}
