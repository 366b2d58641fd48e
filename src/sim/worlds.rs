//! The levels, navmeshes and links that a scenario needs, each made once however many panes and agents share it.

use crate::input::{Field, Files, Refusal};
use crate::job::Meter;
use crate::level::{Changes, Level, LevelSettings};
use crate::links::{Detail, Links, Method};
use crate::motion::Body;
use crate::navmesh::{Grid, NavMesh, Terrain, bake};
use crate::scenario::{AgentSettings, PaneSettings, TaskSettings};
use crate::voxels::{VoxelSettings, Voxels};
use std::sync::Arc;

/// The share of the work that is the bake, when there are links to find as well.
const BAKE_SHARE: f64 = 0.4;

#[derive(Clone, Default)]
pub struct Worlds(Vec<World>);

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
}

/// What one agent needs of a level.
#[derive(Clone, Copy, PartialEq)]
pub struct Need {
    pub body: Body,
    pub method: Method,
    pub margin: f64,
    /// Whether the floor is kept a radius from the walls.
    pub is_shrunk: bool,
    pub voxels: Option<VoxelSettings>,
}

impl Need {
    /// The one for the agent's own radius first. Every agent that wants an unshrunk floor shares the pane's body's.
    pub fn of(agent: &AgentSettings, pane: &PaneSettings) -> Vec<Self> {
        let (method, margin) = (agent.method(), pane.margin);
        let own = Self {
            body: agent.body,
            method,
            margin,
            is_shrunk: true,
            voxels: (method == Method::Voxel).then_some(pane.voxels),
        };
        let unshrunk = Self { body: Body { radius: pane.body.radius, ..agent.body }, is_shrunk: false, ..own };
        match &agent.task {
            TaskSettings::Path(path) if path.is_point() => vec![unshrunk],
            TaskSettings::Path(path) if path.narrows_portals() => vec![own, unshrunk],
            _ => vec![own],
        }
    }

    /// That of the pane's own body: for its crowd, or to show a level that has no agents.
    pub fn of_body(pane: &PaneSettings) -> Self {
        let method = pane.crowd.as_ref().map_or(Method::default(), |crowd| crowd.method);
        Self { body: pane.body, method, margin: pane.margin, is_shrunk: true, voxels: None }
    }

    fn grid(&self, level: &Level) -> Grid {
        if self.is_shrunk { Grid::new(&self.method.baked_body(self.body)) } else { Grid::unshrunk(&self.body, level) }
    }
}

impl Worlds {
    /// Takes each part from these worlds or the `earlier` ones, whole or as far as it still holds, and makes the rest.
    pub async fn supply(
        &mut self,
        settings: &LevelSettings,
        need: Need,
        files: &Files,
        earlier: &Worlds,
        meter: &Meter,
    ) -> Result<(Terrain, Arc<Links>, Option<Arc<Voxels>>), Refusal> {
        let field = Field::default().child("level");
        let file = settings.mesh.as_ref().map(|mesh| files.get(&mesh.url, &field.child("mesh.url"))).transpose()?;
        let file_hash = file.map(|file| file.hash.clone());
        let has_same_mesh = |world: &&World| {
            let own = &world.level.settings;
            own.mesh == settings.mesh && own.facility == settings.facility && world.file_hash == file_hash
        };
        let kin: Vec<_> = self.0.iter().chain(&earlier.0).filter(has_same_mesh).collect();
        let mut twins = kin.iter().filter(|world| world.level.settings == *settings);
        let level = match (twins.clone().next(), kin.first()) {
            (Some(twin), _) => twin.level.clone(),
            (_, Some(world)) => Arc::new(world.level.edited(settings.clone()).checked(&field)?),
            _ => Arc::new(Level::build(settings, files, &field)?),
        };

        // Too fine a lattice is refused before the bake, not after it.
        need.voxels.map(|voxels| voxels.lattice(&level, &need.body)).transpose()?;

        let edits: Vec<_> = kin.iter().map(|&world| (world, Changes::between(&world.level, &level))).collect();
        let nearest = |suits: &(dyn Fn(&World) -> bool + Sync)| {
            edits.iter().filter(|(world, _)| suits(world)).min_by_key(|(_, changes)| !changes.is_empty)
        };
        let (grid, baked) = (
            need.grid(&level),
            if matches!(need.method, Method::Generated | Method::Voxel) { BAKE_SHARE } else { 1.0 },
        );
        let mesh = match nearest(&|other| other.mesh.grid == Some(grid)) {
            Some((world, changes)) if changes.is_empty => world.mesh.clone(),
            other => {
                let earlier = other.map(|(world, changes)| (&*world.mesh, changes));
                Arc::new(bake_floor(&level, grid, earlier, &field, &meter.between(0.0, baked)).await?)
            }
        };
        let terrain = Terrain::new(level.clone(), mesh.clone(), need.body);
        let twin = twins.find(|twin| twin.need == need);
        let voxels = match (twin, need.voxels) {
            (None, Some(voxels)) => {
                Some(Arc::new(Voxels::build(&level, &need.body, voxels, &meter.between(baked, 1.0)).await?))
            }
            _ => twin.and_then(|twin| twin.voxels.clone()),
        };
        let links = match twin {
            Some(twin) => twin.links.clone(),
            None => {
                let earlier = nearest(&|other| Need { margin: need.margin, ..other.need } == need);
                let (earlier, meter) =
                    (earlier.map(|(world, changes)| (&*world.links, changes)), meter.between(baked, 1.0));
                Arc::new(Links::find(&terrain, need.method, need.margin, Detail::Full, earlier, &meter).await)
            }
        };
        if !self.0.iter().any(|world| Arc::ptr_eq(&world.links, &links)) {
            self.0.push(World { file_hash, level, need, mesh, links: links.clone(), voxels: voxels.clone() });
        }
        Ok((terrain, links, voxels))
    }
}

/// An empty navmesh is not a bake.
async fn bake_floor(
    level: &Level,
    grid: Grid,
    earlier: Option<(&NavMesh, &Changes)>,
    field: &Field,
    meter: &Meter,
) -> Result<NavMesh, Refusal> {
    level.check_floor(grid.slope.normal_y, field)?;
    let mesh = bake(level, grid, earlier, meter).await.map_err(|error| field.refuse(error.to_string()))?;
    if !mesh.polygons.is_empty() {
        return Ok(mesh);
    }
    let size = level.bounds().size();
    Err(field.refuse(format!(
        "no floor has room for a body of radius {} m and height {} m. The level measures {:.2} by {:.2} by {:.2} m: use a \
         smaller body, or check the mesh's scale, up axis and winding.",
        grid.radius, grid.height, size.x, size.y, size.z
    )))
}
