use super::Voxels;
use super::lattice::Cube;
use crate::geometry::{Bounds, DVec3, Drawing, around};
use crate::level::Level;
use glam::IVec3;
use schemars::JsonSchema;
use serde::Deserialize;

/// The most voxels of a dense grid that one slice shows.
const MOST_DRAWN: i64 = 4_000_000;

/// A plane through the voxels.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct VoxelSlice {
    /// The one that the plane is square to: 0, 1 or 2 for x, y or z.
    pub axis: usize,
    pub at: f64,
    /// Shows the dense grid in place of the octree.
    #[serde(default)]
    pub dense: bool,
}

impl VoxelSlice {
    pub fn new(axis: usize, at: f64, dense: bool) -> Self {
        Self { axis, at, dense }
    }

    fn corners(&self, Bounds { min, max }: Bounds) -> [DVec3; 4] {
        let [first, second] = [1, 2].map(|turn| DVec3::AXES[(self.axis + turn) % 3] * (max - min));
        let mut corner = min;
        corner[self.axis] = self.at;
        [corner, corner + first, corner + first + second, corner + second]
    }
}

impl Voxels {
    /// The outline of each leaf or voxel that the plane cuts, with the blocked ones filled. None for a plane that is no
    /// axis's, or a dense grid that is too large.
    pub fn draw_slice(&self, level: &Level, slice: VoxelSlice) -> Option<Drawing> {
        let (octree, mut drawing) = (&self.octree, Drawing::default());
        let layer = octree.lattice.voxel_at(DVec3::splat(slice.at)).to_array().get(slice.axis).copied()?;
        if slice.dense {
            self.draw_dense(level, slice, layer, &mut drawing)?;
            return Some(drawing);
        }
        let is_cut = |cube: Cube| {
            (0..cube.side).contains(&(layer - cube.corner[slice.axis])) && octree.lattice.holds(cube.corner)
        };
        let mut pending = vec![octree.root()];
        while let Some(node) = pending.pop() {
            if !octree.is_leaf(node) {
                pending.extend(octree.children(node).filter(|child| is_cut(child.cube)));
                continue;
            }
            let corners = slice.corners(octree.lattice.bounds_of(node.cube));
            around(&corners).for_each(|(from, to)| drawing.layer("voxel.edge").line(from, to));
            if !octree.is_free(node) {
                drawing.layer("voxel.blocked").polygon(&corners);
            }
        }
        Some(drawing)
    }

    fn draw_dense(&self, level: &Level, slice: VoxelSlice, layer: i32, drawing: &mut Drawing) -> Option<()> {
        let lattice = self.octree.lattice;
        let [first, second] = [1, 2].map(|turn| (slice.axis + turn) % 3);
        let (rows, columns) = (lattice.counts[first], lattice.counts[second]);
        (i64::from(rows) * i64::from(columns) <= MOST_DRAWN).then_some(())?;
        let grid = self.dense(level)?;
        let voxel = |row: i32, column: i32| {
            IVec3::AXES[slice.axis] * layer + IVec3::AXES[first] * row + IVec3::AXES[second] * column
        };
        let span = |from: IVec3, to: IVec3| {
            let [min, max] = [lattice.bounds_of(Cube::voxel(from)).min, lattice.bounds_of(Cube::voxel(to)).max];
            slice.corners(Bounds { min, max })
        };
        let strips = (0..rows).map(|row| span(voxel(row, 0), voxel(row, columns - 1)));
        for corners in strips.chain((0..columns).map(|column| span(voxel(0, column), voxel(rows - 1, column)))) {
            around(&corners).for_each(|(from, to)| drawing.layer("voxel.edge").line(from, to));
        }
        for row in 0..rows {
            let voxels: Vec<_> = (0..columns).map(|column| voxel(row, column)).collect();
            for run in voxels.chunk_by(|a, b| grid.is_free(*a) == grid.is_free(*b)).filter(|run| !grid.is_free(run[0]))
            {
                drawing.layer("voxel.blocked").polygon(&span(run[0], run[run.len() - 1]));
            }
        }
        Some(())
    }
}
