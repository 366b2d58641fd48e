//! A level's free space as voxels, and the searches that plan a leg through it with no navmesh and no links.

mod dense;
mod draw;
mod flyer;
mod guide;
mod lattice;
mod leaves;
mod octree;
mod plan;
mod runner;
mod settings;
mod steps;

pub use dense::DenseGrid;
pub use draw::VoxelSlice;
pub use lattice::Lattice;
pub use octree::Octree;
pub use plan::{Errand, NoPlan, Plan};
pub use settings::VoxelSettings;

use crate::input::Refusal;
use crate::job::Meter;
use crate::level::Level;
use crate::motion::{Body, Mover};
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::OnceLock;

pub struct Voxels {
    pub octree: Octree,
    pub budget: u32,
    /// Made when it is first drawn.
    dense: OnceLock<Option<DenseGrid>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct VoxelsReport {
    /// The side of the smallest voxel, in metres.
    pub cell: f64,
    /// The corners of the space that is cut up.
    pub min: [f64; 3],
    pub max: [f64; 3],
    /// Of the octree, its inner ones included.
    pub nodes: usize,
    pub bytes: usize,
    /// Of a dense grid over the same space, at a bit for each voxel.
    pub dense_nodes: f64,
    pub dense_bytes: f64,
}

impl Voxels {
    pub async fn build(level: &Level, body: &Body, settings: VoxelSettings, meter: &Meter) -> Result<Self, Refusal> {
        let octree = Octree::build(level, settings.lattice(level, body)?, &VoxelSettings::cell_field(), meter).await?;
        Ok(Self { octree, budget: settings.budget, dense: OnceLock::new() })
    }

    pub async fn plan(&self, mover: Mover<'_>, errand: &Errand, meter: &Meter) -> Result<Plan, NoPlan> {
        match mover.body.fly_speed > 0.0 {
            true => flyer::plan(self, mover, errand, meter).await,
            false => runner::plan(self, mover, errand, meter).await,
        }
    }

    pub fn report(&self) -> VoxelsReport {
        let lattice = &self.octree.lattice;
        let [min, max] = [lattice.bounds().min, lattice.bounds().max].map(crate::geometry::reported);
        let (nodes, bytes, dense_nodes) = (self.octree.node_count(), self.octree.bytes(), lattice.voxel_count() as f64);
        VoxelsReport {
            cell: lattice.cell,
            min,
            max,
            nodes,
            bytes,
            dense_nodes,
            dense_bytes: (dense_nodes / 8.0).ceil(),
        }
    }
}
