//! The tiles that a level's faces cover, and whether they are too many to bake.

use super::grid::{BakeError, Grid, TILE, Tile, WIDTH};
use crate::input::limits;
use crate::level::{Level, Triangle};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const CELLS_OF_TILE: f64 = (WIDTH * WIDTH) as f64;

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Coverage {
    /// Those that hold a face on which a body could stand, from either side.
    tiles: BTreeSet<Tile>,
    /// The cells of all the faces that are smaller than a tile.
    small_faces: f64,
    /// Those of each of the others, which counts only as far as there are tiles.
    large_faces: Vec<f64>,
}

impl Coverage {
    /// No edit changes it.
    pub fn of_mesh(level: &Level, grid: &Grid) -> Result<Self, BakeError> {
        Self::default().with(level.mesh_triangles(), grid)
    }

    /// A mesh's tiles, and those of the level's solids.
    pub fn tiles(&self, level: &Level, grid: &Grid) -> Result<BTreeSet<Tile>, BakeError> {
        let Self { tiles, small_faces, large_faces } = self.clone().with(level.solid_triangles(), grid)?;
        let most = tiles.len() as f64 * CELLS_OF_TILE;
        if small_faces + large_faces.iter().map(|cells| cells.min(most)).sum::<f64>() > limits::RASTER_CELLS {
            return Err(BakeError::TooManyLayers { radius: grid.radius, cell: grid.cell });
        }
        Ok(tiles)
    }

    fn with(mut self, faces: &[Triangle], grid: &Grid) -> Result<Self, BakeError> {
        let (size, mut last) = (grid.cell * f64::from(TILE), None);
        for face in faces.iter().filter(|face| face.normal.y.abs() >= grid.slope.normal_y) {
            for tile in Tile::under(face.corners.map(|corner| corner / size)) {
                if last.replace(tile) != Some(tile) && self.tiles.insert(tile) && self.tiles.len() > limits::TILES {
                    return Err(BakeError::TooWide { radius: grid.radius, tile: size });
                }
            }
        }
        for face in faces {
            let area = face.area() * face.normal.y.abs() + face.bounds().size().with_y(0.0).length() * grid.cell;
            let cells = area / (grid.cell * grid.cell);
            if cells < CELLS_OF_TILE { self.small_faces += cells } else { self.large_faces.push(cells) }
        }
        Ok(self)
    }
}

impl Grid {
    pub fn tiles(&self, level: &Level) -> Result<BTreeSet<Tile>, BakeError> {
        Coverage::of_mesh(level, self)?.tiles(level, self)
    }
}
