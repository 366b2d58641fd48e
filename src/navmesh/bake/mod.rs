//! Turns a level's triangles into the polygons on which a body can stand, a tile at a time.

mod coverage;
mod cracks;
mod erosion;
mod floor;
mod grid;
mod headroom;
mod keep_out;
mod outline;
mod perches;
mod polygons;
mod recent;
mod regions;
mod rows;
mod shrink;
mod simplify;
mod spans;
mod stitch;
mod window;
mod zones;

pub use grid::Grid;

use super::{Heights, NavMesh};
use crate::geometry::DVec3;
use crate::job::Meter;
use crate::level::{Changes, Level};
use crate::stages::Stage;
use coverage::Coverage;
use floor::Floor;
use grid::{BakeError, Tile};
use outline::Outline;
use polygons::Polygons;
use recent::RecentFloors;
use regions::Regions;
use serde::{Deserialize, Serialize};
use shrink::{Findings, Shrunk};
use std::{collections::BTreeMap, sync::Arc};
use window::Window;
use zones::Zoning;

/// A connected piece of one tile's floor that nowhere lies over itself.
#[derive(Deserialize, Serialize)]
struct Patch {
    polygons: Polygons,
    heights: Arc<Heights>,
}

#[derive(Deserialize, Serialize)]
struct BakedTile {
    patches: Vec<Patch>,
    perches: Vec<DVec3>,
}

/// All that a navmesh is stitched from, and so all of it that is saved.
#[derive(Default, Deserialize, Serialize)]
pub struct Tiles {
    baked: BTreeMap<Tile, Arc<BakedTile>>,
    mesh_coverage: Arc<Coverage>,
    #[serde(skip)]
    recent: RecentFloors,
}

/// Each tile depends only on what is in and just around it. So it is taken from an `earlier` navmesh, for the same
/// grid, unless the changes since then touch it.
pub async fn bake(
    level: &Level,
    grid: Grid,
    earlier: Option<(&NavMesh, &Changes)>,
    meter: &Meter,
) -> Result<NavMesh, BakeError> {
    let (mesh_coverage, recent) = match earlier {
        Some((NavMesh { tiles, .. }, _)) => (tiles.mesh_coverage.clone(), tiles.recent.clone()),
        None => (Arc::new(Coverage::of_mesh(level, &grid)?), RecentFloors::default()),
    };
    let (tiles, mut baked) = (mesh_coverage.tiles(level, &grid)?, BTreeMap::new());
    for (done, &tile) in tiles.iter().enumerate() {
        let untouched = earlier.filter(|(_, changes)| !changes.touch(&grid.bounds(tile)));
        if let Some(kept) = untouched.and_then(|(mesh, _)| mesh.tiles.baked.get(&tile)) {
            baked.insert(tile, kept.clone());
            continue;
        }
        meter.pause(done, tiles.len()).await;
        let _stage = Stage::begin("tile");
        let shrunk = match earlier {
            Some(_) => recent.shrunk(level, &grid, tile),
            None => {
                let floor = Floor::standable(level, &grid, tile, Window::WHOLE);
                Shrunk::new(floor, level, &grid, Window::WHOLE, &mut Findings::default())
            }
        };
        baked.insert(tile, Arc::new(bake_tile(shrunk, level, &grid)));
    }
    Ok(Tiles { baked, mesh_coverage, recent }.stitched(grid))
}

impl Tiles {
    /// On the grid that they were baked on.
    pub fn stitched(self, grid: Grid) -> NavMesh {
        let _stage = Stage::begin("stitch");
        let mesh = stitch::stitch(&self.baked.values().flat_map(|tile| &tile.patches).collect::<Vec<_>>(), &grid);
        NavMesh { tiles: self, grid: Some(grid), ..mesh }
    }
}

impl NavMesh {
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// Places too narrow for the navmesh on which a body may be able to stand. Only the mover can tell.
    pub fn perches(&self) -> impl Iterator<Item = DVec3> + '_ {
        self.tiles.baked.values().flat_map(|tile| &tile.perches).copied()
    }

    /// The same bake from nothing, for timing.
    pub async fn bake_again(&self, level: &Level) -> Option<Self> {
        bake(level, self.grid?, None, &Meter::unread()).await.ok()
    }
}

fn bake_tile(Shrunk { mut floor, perches }: Shrunk, level: &Level, grid: &Grid) -> BakedTile {
    let zones = zones::find(&floor, level, grid);
    keep_out::carve(&mut floor, level, grid, zones.as_deref());
    let (regions, mut traced) = (Regions::find(&floor, grid), vec![0; floor.cells.len()]);
    let outside_solids = regions.iter().filter(|region| !region.is_buried(level, grid));
    let patches = outside_solids.filter_map(|region| {
        let zoning = Zoning::new(&region, zones.as_deref().unwrap_or_default());
        let polygons = Polygons::fill(&Outline::trace(&region, &mut traced), &zoning, grid)?;
        Some(Patch { polygons, heights: Arc::new(region.heights(grid)) })
    });
    BakedTile { patches: patches.collect(), perches }
}
