//! Fills one need: from a world that has the same, from a saved bake, from a world before an edit, or from nothing.

use super::archive::{Archive, key};
use super::{Need, World};
use crate::input::{Field, Refusal};
use crate::job::Meter;
use crate::level::{Changes, Level, LevelSettings};
use crate::links::{Detail, Links, SavedLinks};
use crate::motion::Body;
use crate::navmesh::{Grid, NavMesh, Terrain, Tiles, bake};
use crate::stages::Stage;
use crate::volume::{Room, VolumeMesh};
use crate::voxels::Voxels;
use serde::de::DeserializeOwned;
use std::fmt::Debug;
use std::sync::Arc;

/// One need on one level, and what there is to fill it from.
pub struct Request<'a> {
    pub level: Arc<Level>,
    pub file_hash: Option<String>,
    pub need: Need,
    /// The worlds with the same mesh, each with how this level differs from its own.
    pub(super) kin: Vec<(&'a World, Changes)>,
    pub saved: &'a Archive,
    pub has_unsaved: bool,
}

impl Request<'_> {
    fn twin(&self) -> Option<&World> {
        let mut worlds = self.kin.iter().map(|(world, _)| *world);
        worlds.find(|world| world.need == self.need && world.level.settings == self.level.settings)
    }

    fn nearest(&self, suits: impl Fn(&World) -> bool) -> Option<&(&World, Changes)> {
        self.kin.iter().filter(|(world, _)| suits(world)).min_by_key(|(_, changes)| !changes.is_empty)
    }

    fn saved<T: DeserializeOwned>(&mut self, decided_by: &dyn Debug) -> Option<T> {
        (!self.saved.is_empty()).then_some(())?;
        let _stage = Stage::begin("saved bake");
        let part = self.saved.get(key(&self.level, self.file_hash.as_deref(), decided_by));
        self.has_unsaved |= part.is_none();
        part
    }

    pub async fn mesh(&mut self, field: &Field, meter: &Meter) -> Result<Arc<NavMesh>, Refusal> {
        if let Some(twin) = self.twin() {
            return Ok(twin.mesh.clone());
        }
        let grid = self.need.grid(&self.level);
        // A flyer's may be empty.
        let suits =
            |other: &World| other.mesh.grid == Some(grid) && (!other.need.flies() || !other.mesh.polygons.is_empty());
        if let Some((world, _)) = self.nearest(suits).filter(|(_, changes)| changes.is_empty) {
            return Ok(world.mesh.clone());
        }
        if let Some(tiles) = self.saved::<Tiles>(&grid) {
            return Ok(Arc::new(tiles.stitched(grid)));
        }
        let earlier = self.nearest(suits).map(|(world, changes)| (&*world.mesh, changes));
        Ok(Arc::new(bake_floor((&self.level, self.need.flies()), grid, earlier, field, meter).await?))
    }

    pub async fn voxels(&self, meter: &Meter) -> Result<Option<Arc<Voxels>>, Refusal> {
        Ok(match (self.twin(), self.need.voxels) {
            (None, Some(voxels)) => Some(Arc::new(Voxels::build(&self.level, &self.need.body, voxels, meter).await?)),
            (twin, _) => twin.and_then(|twin| twin.voxels.clone()),
        })
    }

    pub async fn volume(&self, meter: &Meter) -> Result<Option<Arc<VolumeMesh>>, Refusal> {
        let size = |body: &Body| (body.radius, body.height, body.least_height(), body.swim_speed == 0.0);
        let earlier = self.nearest(|other| other.volume.is_some() && size(&other.need.body) == size(&self.need.body));
        let earlier = earlier.and_then(|(world, changes)| Some((world.volume.as_ref()?, changes)));
        Ok(match earlier {
            _ if !self.need.flies() => None,
            Some((same, changes)) if changes.is_empty => Some(same.clone()),
            _ => {
                let earlier = earlier.map(|(volume, changes)| (&**volume, changes));
                Some(Arc::new(VolumeMesh::build(Room::air(&self.level, &self.need.body), earlier, meter).await?))
            }
        })
    }

    pub async fn links(&mut self, terrain: &Terrain, meter: &Meter) -> Arc<Links> {
        let need = self.need;
        if let Some(twin) = self.twin() {
            return twin.links.clone();
        }
        if let Some(links) = self.saved::<SavedLinks>(&need) {
            return Arc::new(links.restored(terrain));
        }
        let earlier = self.nearest(|other| Need { margin: need.margin, ..other.need } == need);
        let earlier = earlier.map(|(world, changes)| (&*world.links, changes));
        Arc::new(Links::find(terrain, need.method, need.margin, Detail::Full, earlier, meter).await)
    }
}

/// Of a level with no navmesh: the volumes without which it would have one.
async fn cover_of_floor(level: &Level, grid: Grid, meter: &Meter) -> Option<String> {
    let (mut settings, mut covers) = (level.settings.clone(), Vec::new());
    let LevelSettings { water, hazards, forbidden, .. } = &mut settings;
    for (volumes, cover) in [(water, "under water"), (hazards, "in a hazard"), (forbidden, "forbidden")] {
        covers.extend((!std::mem::take(volumes).is_empty()).then_some(cover));
    }
    let bare = (!covers.is_empty()).then(|| level.edited(settings))?;
    let mesh = bake(&bare, grid, None, &meter.between(1.0, 1.0)).await.ok()?;
    (!mesh.polygons.is_empty()).then(|| covers.join(", or "))
}

/// An empty navmesh is not a bake, unless the body flies.
async fn bake_floor(
    (level, flies): (&Level, bool),
    grid: Grid,
    earlier: Option<(&NavMesh, &Changes)>,
    field: &Field,
    meter: &Meter,
) -> Result<NavMesh, Refusal> {
    level.check_floor(grid.slope.normal_y, field).or_else(|refusal| if flies { Ok(()) } else { Err(refusal) })?;
    let mesh = bake(level, grid, earlier, meter).await.map_err(|error| field.refuse(error.to_string()))?;
    if !mesh.polygons.is_empty() || !level.props.is_empty() || flies {
        return Ok(mesh);
    }
    if let Some(cover) = cover_of_floor(level, grid, meter).await {
        return Err(field.refuse(format!("all of its floor is {cover}. A body needs some that it can stand on.")));
    }
    let size = level.bounds().size();
    Err(field.refuse(format!(
        "no floor has room for a body of radius {} m and height {} m. The level measures {:.2} by {:.2} by {:.2} m: use a \
         smaller body, or check the mesh's scale, up axis and winding.",
        grid.radius, grid.height, size.x, size.y, size.z
    )))
}
