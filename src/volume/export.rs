//! A 3D navmesh as figures, and as plain data for a game.

use super::VolumeMesh;
use crate::geometry::{DVec3, reported, rounded};
use schemars::JsonSchema;
use serde::Serialize;

/// About what a cell and a portal take besides their corners and faces, the same on every platform.
const CELL_BYTES: usize = 128;
const PORTAL_BYTES: usize = 88;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VolumeReport {
    pub cells: usize,
    pub portals: usize,
    /// Parts between which the body cannot fly, whatever props do.
    pub islands: usize,
    pub bytes: usize,
    /// The corners of the space that is cut up. A few vast cells fill the air beyond.
    pub min: [f64; 3],
    pub max: [f64; 3],
}

/// All the places round the level where the middle of a flying body may be. A straight line within one cell is free.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VolumeExport {
    /// The height of that middle above the feet.
    pub middle: f64,
    pub cells: Vec<VolumeCell>,
    pub portals: Vec<VolumePortal>,
}

/// A convex solid.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VolumeCell {
    pub vertices: Vec<[f64; 3]>,
    /// Indices into its `vertices`, counter-clockwise from outside.
    pub faces: Vec<Vec<u16>>,
    /// Cells that portals join share one.
    pub island: u32,
    /// Into `level.props`: those that may come to it.
    pub props: Vec<usize>,
}

/// The convex polygon that two cells share.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VolumePortal {
    pub cells: [u32; 2],
    /// Counter-clockwise from the second.
    pub corners: Vec<[f64; 3]>,
}

impl VolumeMesh {
    pub fn report(&self) -> VolumeReport {
        let (min, max) = (reported(self.bounds.min), reported(self.bounds.max));
        VolumeReport {
            cells: self.nodes.len(),
            portals: self.portals.len(),
            islands: self.islands,
            bytes: self.bytes,
            min,
            max,
        }
    }

    pub(super) fn count_bytes(&self) -> usize {
        let cells = (0..self.nodes.len() as u32).map(|cell| CELL_BYTES + self.shape(cell).bytes());
        cells.chain(self.portals.iter().map(|portal| size_of_val(&*portal.corners))).sum::<usize>() + self.own_bytes()
    }

    /// What it does not share with the one before an edit.
    pub fn own_bytes(&self) -> usize {
        self.portals.len() * PORTAL_BYTES
    }

    /// Those that are round the level come first.
    pub(super) fn near_cell_count(&self) -> u32 {
        let beyond = self.tiles.iter().find(|(tile, _)| !self.bounds.holds(&tile.plot));
        beyond.map_or(self.nodes.len() as u32, |&(_, first)| first)
    }

    pub fn export(&self) -> VolumeExport {
        let count = self.near_cell_count();
        let plain = |corners: &[DVec3]| corners.iter().map(|at| at.to_array().map(|value| rounded(value, 5))).collect();
        let cell = |index: u32| {
            let shape = self.shape(index);
            VolumeCell {
                vertices: plain(&shape.corners),
                faces: (0..shape.planes().count()).map(|face| shape.loop_of(face).to_vec()).collect(),
                island: self.island(index),
                props: self.cell(index).gates.iter().map(|gate| gate.prop.into()).collect(),
            }
        };
        let portals = self.portals.iter().filter(|portal| portal.cells.iter().all(|&cell| cell < count));
        VolumeExport {
            middle: self.waist.y,
            cells: (0..count).map(cell).collect(),
            portals: portals
                .map(|portal| VolumePortal { cells: portal.cells, corners: plain(&portal.corners) })
                .collect(),
        }
    }
}
