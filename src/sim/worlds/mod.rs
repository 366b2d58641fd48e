//! The levels, navmeshes and links that a scenario needs, each made once however many panes and agents share it.

mod archive;
mod request;

use crate::audit::{Audit, for_player};
use crate::input::{Field, Files, Refusal};
use crate::job::Meter;
use crate::level::{Changes, Furniture, Level, LevelSettings, MeshSettings};
use crate::links::{Links, Method};
use crate::maps::Charted;
use crate::motion::Body;
use crate::navmesh::{Grid, NavMesh, Terrain};
use crate::route::{Navigator, RouteSearch};
use crate::scenario::{AgentSettings, PaneSettings, Scenario, TaskSettings};
use crate::stages::Stage;
use crate::volume::VolumeMesh;
use crate::voxels::{VoxelSettings, Voxels};
use archive::{Archive, key};
use request::Request;
use std::sync::Arc;

/// The share of the work that is the bake, when there are links to find as well.
const BAKE_SHARE: f64 = 0.4;

#[derive(Clone, Default)]
pub struct Worlds {
    supplied: Vec<World>,
    saved: Arc<Archive>,
    /// Whether any navmesh or links did not come from a saved bake.
    has_unsaved: bool,
    audits: Vec<Arc<Audit>>,
    pub charts: Vec<Arc<Charted>>,
    /// Each with the hash of its file.
    furniture: Vec<(MeshSettings, String, Arc<Furniture>)>,
}

/// What one need was supplied with.
#[derive(Clone)]
struct World {
    /// Of the mesh's bytes: the same url may have named another file before.
    file_hash: Option<String>,
    level: Arc<Level>,
    need: Need,
    mesh: Arc<NavMesh>,
    links: Arc<Links>,
    voxels: Option<Arc<Voxels>>,
    volume: Option<Arc<VolumeMesh>>,
}

/// What a navigator is made of.
pub struct Supply {
    pub terrain: Terrain,
    pub links: Arc<Links>,
    pub voxels: Option<Arc<Voxels>>,
    pub volume: Option<Arc<VolumeMesh>>,
}

/// What one agent needs of a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Need {
    pub body: Body,
    pub method: Method,
    pub margin: f64,
    /// Whether the floor is kept a radius from the walls.
    pub is_shrunk: bool,
    pub voxels: Option<VoxelSettings>,
}

impl Need {
    pub fn new(body: Body, method: Method, pane: &PaneSettings) -> Self {
        Self {
            body,
            method,
            margin: pane.margin,
            is_shrunk: true,
            voxels: method.means().voxels.then_some(pane.voxels),
        }
    }

    /// The one for the agent's own radius first. Every agent that wants an unshrunk floor shares the pane's body's.
    pub fn of(agent: &AgentSettings, pane: &PaneSettings) -> Vec<Self> {
        let own = Self::new(agent.body, agent.method(), pane);
        let unshrunk = Self { body: Body { radius: pane.body.radius, ..agent.body }, is_shrunk: false, ..own };
        match &agent.task {
            TaskSettings::Path(path) if path.is_point() => vec![unshrunk],
            TaskSettings::Path(path) if path.narrows_portals() => vec![own, unshrunk],
            _ => vec![own],
        }
    }

    /// That of the pane's own body: for its crowd, or to show a level that has no agents.
    pub fn of_body(pane: &PaneSettings) -> Self {
        // An audit's level is shown with the player's links.
        let alone = if pane.audit.is_some() { Method::Walk } else { Method::default() };
        Self::new(pane.body, pane.crowd.as_ref().map_or(alone, |crowd| crowd.method), pane)
    }

    pub fn flies(&self) -> bool {
        self.method.flies(&self.body)
    }

    fn grid(&self, level: &Level) -> Grid {
        if self.is_shrunk { Grid::new(&self.method.baked_body(self.body)) } else { Grid::unshrunk(&self.body, level) }
    }
}

impl Worlds {
    /// All that any of them has made, to be used again.
    pub fn joined<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let mut joined = Self::default();
        for one in all {
            joined.supplied.extend_from_slice(&one.supplied);
            joined.furniture.extend_from_slice(&one.furniture);
        }
        joined
    }

    /// Those of a saved bake, to be the `earlier` ones of `supply`. There are none if it is damaged or another release's.
    pub fn saved(bytes: &[u8]) -> Self {
        let _stage = Stage::begin("saved bake");
        Self { saved: Arc::new(Archive::from_bytes(bytes)), ..Self::default() }
    }

    /// Levels, voxels and 3D navmeshes are left out.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut archive = Archive::default();
        for World { file_hash, level, need, mesh, links, .. } in &self.supplied {
            archive.put(key(level, file_hash.as_deref(), &need.grid(level)), mesh.tiles());
            archive.put(key(level, file_hash.as_deref(), need), &links.saved());
        }
        archive.to_bytes()
    }

    /// Whether there is a navmesh, and every navmesh and set of links came from a saved bake.
    pub fn are_all_from_saved(&self) -> bool {
        !self.supplied.is_empty() && !self.has_unsaved
    }

    /// A pane's settings, with all that its level's file adds to them.
    pub fn furnish(
        &mut self,
        scenario: &Scenario,
        pane: usize,
        files: &Files,
        earlier: &Worlds,
    ) -> Result<PaneSettings, Refusal> {
        let (written, field) = (&scenario.panes()[pane], Field::default().child("level.mesh"));
        let Some(mesh) = written.level.as_ref().and_then(|level| level.mesh.as_ref()) else {
            return Ok(written.clone());
        };
        let hash = &files.get(&mesh.url, &field.child("url"))?.hash;
        let known = self.furniture.iter().chain(&earlier.furniture).find(|known| (&known.0, &known.1) == (mesh, hash));
        let furniture =
            known.map_or_else(|| Furniture::read(mesh, files, &field).map(Arc::new), |known| Ok(known.2.clone()))?;
        self.furniture.push((mesh.clone(), hash.clone(), furniture.clone()));
        scenario.furnished(pane, &furniture)
    }

    /// A pane's, if it asks for one. One that has been begun for the same question is taken up where it is.
    pub async fn audit(
        &mut self,
        pane: &PaneSettings,
        files: &Files,
        earlier: &Worlds,
        meter: &Meter,
    ) -> Result<Option<Arc<Audit>>, Refusal> {
        let Some((settings, level)) = pane.audit.as_ref().zip(pane.level.as_ref()) else { return Ok(None) };
        let (level, body) = for_player(level, &pane.body);
        let method = if body.fly_speed > 0.0 { Method::Volume } else { Method::Generated };
        let supply =
            self.supply(&level, Need { margin: 0.0, ..Need::new(body, method, pane) }, files, earlier, meter).await?;
        let navigator = Navigator { search: RouteSearch::Exact, takes_any_way: true, ..pane.navigator(supply) };
        let known = self
            .audits
            .iter()
            .chain(&earlier.audits)
            .find(|audit| audit.answers(&navigator, settings, pane.seed))
            .cloned();
        let audit = match known {
            Some(audit) => audit,
            None => Arc::new(Audit::new(Arc::new(navigator.charted(meter).await), settings, pane.seed)),
        };
        self.audits.push(audit.clone());
        Ok(Some(audit))
    }

    /// Takes each part from these worlds or the `earlier` ones, whole or as far as it still holds, and makes the rest.
    pub async fn supply(
        &mut self,
        settings: &LevelSettings,
        need: Need,
        files: &Files,
        earlier: &Worlds,
        meter: &Meter,
    ) -> Result<Supply, Refusal> {
        let field = Field::default().child("level");
        let file = settings.mesh.as_ref().map(|mesh| files.get(&mesh.url, &field.child("mesh.url"))).transpose()?;
        let file_hash = file.map(|file| file.hash.clone());
        let has_same_mesh = |world: &&World| {
            let own = &world.level.settings;
            let is_cut_alike = own.mesh_parts() == settings.mesh_parts();
            own.mesh == settings.mesh
                && own.facility == settings.facility
                && world.file_hash == file_hash
                && is_cut_alike
        };
        let kin: Vec<_> = self.supplied.iter().chain(&earlier.supplied).filter(has_same_mesh).collect();
        let level = match (kin.iter().find(|world| world.level.settings == *settings), kin.first()) {
            (Some(twin), _) => twin.level.clone(),
            (_, Some(world)) => Arc::new(world.level.edited(settings.clone()).checked(&field)?),
            _ => Arc::new(Level::build(settings, files, &field)?),
        };

        // Too fine a lattice is refused before the bake, not after it.
        need.voxels.map(|voxels| voxels.lattice(&level, &need.body)).transpose()?;

        let kin = kin.into_iter().map(|world| (world, Changes::between(&world.level, &level))).collect();
        let has_unsaved = self.has_unsaved || earlier.saved.is_empty();
        let mut request = Request { level, file_hash, need, kin, saved: &earlier.saved, has_unsaved };
        let baked =
            if need.method.means().own_links || need.voxels.is_some() || need.flies() { BAKE_SHARE } else { 1.0 };
        let mesh = request.mesh(&field, &meter.between(0.0, baked)).await?;
        let terrain = Terrain::new(request.level.clone(), mesh.clone(), need.body);
        let voxels = request.voxels(&meter.between(baked, 1.0)).await?;
        let volume = request.volume(&meter.between(baked, 1.0)).await?;
        let links = request.links(&terrain, &meter.between(baked, 1.0)).await;

        let Request { level, file_hash, has_unsaved, .. } = request;
        self.has_unsaved = has_unsaved;
        if !self.supplied.iter().any(|world| Arc::ptr_eq(&world.links, &links)) {
            self.supplied.push(World {
                file_hash,
                level,
                need,
                mesh,
                links: links.clone(),
                voxels: voxels.clone(),
                volume: volume.clone(),
            });
        }
        Ok(Supply { terrain, links, voxels, volume })
    }
}
