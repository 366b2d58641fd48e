//! A level's free space as voxels, and the searches that plan a leg through it with no navmesh and no links.

mod dense;
mod draw;
mod guide;
mod lattice;
mod leaves;
mod octree;
mod runner;
mod settings;
mod steps;
mod ways;

pub use dense::DenseGrid;
pub use draw::VoxelSlice;
pub use lattice::Lattice;
pub use octree::Octree;
pub use settings::VoxelSettings;

use crate::geometry::DVec3;
use crate::input::Refusal;
use crate::job::Meter;
use crate::level::Level;
use crate::motion::{Body, Input, KeptTrial, Mover, Sphere};
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::OnceLock;

pub struct Voxels {
    pub octree: Octree,
    pub budget: u32,
    /// Made when it is first drawn or searched.
    dense: OnceLock<Option<DenseGrid>>,
}

pub struct Quest<'a> {
    /// With no inputs yet. In the air it knows how far the body may still fall.
    pub start: KeptTrial,
    /// Inputs that are known to end its flight safely.
    pub way_down: &'a [Input],
    pub sphere: Sphere,
    /// Where the body means to go afterwards.
    pub then: Option<DVec3>,
}

/// The inputs that touch the sphere and end that flight safely, or else the nearest place that the search got to.
type Found = Result<Vec<Input>, DVec3>;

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

    /// Also gives the moves that were tried.
    pub async fn search(&self, mover: Mover<'_>, quest: &Quest<'_>, meter: &Meter) -> (Found, u32) {
        runner::search(self, mover, quest, meter).await
    }

    /// None past the limit.
    pub fn dense(&self, level: &Level) -> Option<&DenseGrid> {
        self.dense.get_or_init(|| DenseGrid::build(level, self.octree.lattice)).as_ref()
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
