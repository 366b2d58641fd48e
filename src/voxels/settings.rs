use super::Lattice;
use crate::input::{Field, Refusal, limits};
use crate::level::Level;
use crate::motion::Body;
use schemars::JsonSchema;
use serde::Deserialize;

/// For the course method `voxel`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
pub struct VoxelSettings {
    /// The side of the smallest voxel. Without one it is 1.25 radii, or more on a large level.
    pub cell: Option<f64>,
    /// The moves that the search may try for one leg before it gives up.
    pub budget: u32,
}

/// Frozen with the format.
impl Default for VoxelSettings {
    fn default() -> Self {
        Self { cell: None, budget: 100_000 }
    }
}

impl VoxelSettings {
    pub fn cell_field() -> Field {
        Field::default().child("voxels.cell")
    }

    pub fn lattice(&self, level: &Level, body: &Body) -> Result<Lattice, Refusal> {
        Lattice::fit(level, body, self.cell, &Self::cell_field())
    }

    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        self.cell.map_or(Ok(()), |cell| field.child("cell").within(cell, 0.01..=100.0))?;
        field.child("budget").within(self.budget, 1..=limits::VOXEL_BUDGET)
    }
}
