//! A bit for every voxel. It shares only the test of one voxel with the octree, so each checks the other.

use super::lattice::{Cube, Lattice};
use crate::input::limits;
use crate::level::{Level, Triangle};
use glam::IVec3;
use std::sync::Mutex;

pub struct DenseGrid {
    pub lattice: Lattice,
    blocked: Vec<u64>,
    /// By voxel: one more than its node in the search that is under way, or 0. Kept, so that a search pays only for
    /// the voxels that it comes to.
    pub(super) nodes: Mutex<Vec<u32>>,
}

impl DenseGrid {
    /// None past the limit.
    pub fn build(level: &Level, lattice: Lattice) -> Option<Self> {
        let count = Some(lattice.voxel_count()).filter(|&count| count <= limits::DENSE_VOXELS)?;
        let mut grid = Self { lattice, blocked: vec![0; count.div_ceil(64) as usize], nodes: Mutex::default() };
        Lattice::blockers(level).for_each(|triangle| grid.stamp(triangle));
        for (x, z) in (0..lattice.counts.x).flat_map(|x| (0..lattice.counts.z).map(move |z| (x, z))) {
            // Between two surfaces, a column is all inside or all outside.
            let mut is_inside = None;
            for voxel in (0..lattice.counts.y).map(|y| IVec3::new(x, y, z)) {
                if !grid.is_free(voxel) {
                    is_inside = None;
                } else if *is_inside.get_or_insert_with(|| level.is_inside_solid(lattice.centre_of(voxel))) {
                    grid.block(voxel);
                }
            }
        }
        Some(grid)
    }

    fn stamp(&mut self, triangle: &Triangle) {
        let bounds = triangle.bounds().grown(self.lattice.margin + 1e-9);
        let [low, high] = [bounds.min, bounds.max].map(|corner| self.lattice.voxel_at(corner));
        for (x, z) in (low.x..=high.x).flat_map(|x| (low.z..=high.z).map(move |z| (x, z))) {
            for voxel in (low.y..=high.y).map(|y| IVec3::new(x, y, z)) {
                if self.lattice.is_blocked_by(Cube::voxel(voxel), triangle) {
                    self.block(voxel);
                }
            }
        }
    }

    #[inline]
    pub(super) fn index(&self, voxel: IVec3) -> usize {
        let ([x, y, z], [_, high, deep]) =
            (voxel.to_array().map(|at| at as usize), self.lattice.counts.to_array().map(|count| count as usize));
        (x * deep + z) * high + y
    }

    fn block(&mut self, voxel: IVec3) {
        let index = self.index(voxel);
        self.blocked[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub fn is_free(&self, voxel: IVec3) -> bool {
        let index = self.index(voxel);
        self.blocked[index / 64] & 1 << (index % 64) == 0
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocked[..])
    }
}
