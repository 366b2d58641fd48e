//! The octree's free leaves as a graph, joined through their faces.

use super::Octree;
use super::octree::Node;
use crate::geometry::{Bounds, DVec3, Order};
use crate::level::Level;
use crate::search::Graph;
use glam::IVec3;

/// A point in a blocked voxel joins a free one that is at most this many voxels away, beyond the margin.
const JOINING: i32 = 2;

pub struct Leaves<'a> {
    pub octree: &'a Octree,
    /// The search's two ends.
    pub from: DVec3,
    pub to: DVec3,
    /// Of the estimate.
    pub weight: f64,
}

impl Leaves<'_> {
    /// The point that stands for a leaf. The middle of a large one may be far out of the way, so it is the point that
    /// is nearest to the straight line.
    pub fn point_of(&self, leaf: Node) -> DVec3 {
        let Bounds { min, max } = self.inner(leaf);
        let along = self.to - self.from;
        let share = (min.midpoint(max) - self.from).dot(along) / along.length_squared().max(1e-12);
        (self.from + along * share.clamp(0.0, 1.0)).max(min).min(max)
    }

    /// The space between the middles of its outermost voxels.
    fn inner(&self, leaf: Node) -> Bounds {
        self.octree.lattice.bounds_of(leaf.cube).grown(DVec3::splat(-self.octree.lattice.cell / 2.0))
    }

    /// The point of the face between two neighbours that is nearest to the smaller one's own.
    pub fn doorway(&self, first: Node, second: Node) -> DVec3 {
        let [small, large] = if first.cube.side <= second.cube.side { [first, second] } else { [second, first] };
        let Bounds { min, max } = self.octree.lattice.bounds_of(large.cube);
        self.point_of(small).clamp(min, max)
    }

    /// Visits the free leaves on the side of a node that faces back along a step.
    fn facing(&self, node: Node, axis: usize, upper: u32, visit: &mut impl FnMut(Node)) {
        if self.octree.is_free(node) {
            visit(node);
        } else if !self.octree.is_leaf(node) {
            for (child, _) in self.octree.children(node).zip(0_u32..).filter(|(_, octant)| octant >> axis & 1 == upper)
            {
                self.facing(child, axis, upper, visit);
            }
        }
    }
}

impl Graph for Leaves<'_> {
    fn node_count(&self) -> usize {
        self.octree.node_count()
    }

    fn neighbours(&self, index: u32, mut visit: impl FnMut(u32, f64)) {
        let leaf = self.octree.node(index);
        let at = self.point_of(leaf);
        for (axis, upper) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
            let beyond = leaf.cube.corner + IVec3::AXES[axis] * if upper == 0 { leaf.cube.side } else { -1 };
            if self.octree.lattice.holds(beyond) {
                self.facing(self.octree.holding(beyond, leaf.cube.side), axis, upper, &mut |other| {
                    let doorway = self.doorway(leaf, other);
                    visit(other.index, at.distance(doorway) + doorway.distance(self.point_of(other)));
                });
            }
        }
    }

    fn estimate(&self, index: u32) -> f64 {
        self.weight * self.point_of(self.octree.node(index)).distance(self.to)
    }
}

impl Octree {
    /// A point itself if it is in free space, or else the middle of the nearest free voxel that it can see.
    pub fn entrance(&self, level: &Level, point: DVec3, reach: f64) -> Option<DVec3> {
        let (lattice, Bounds { min, max }) =
            (&self.lattice, self.lattice.bounds().grown(DVec3::splat(-self.lattice.cell / 2.0)));
        if self.is_free_at(point) {
            return Some(point.clamp(min, max));
        }
        let (own, most) = (
            lattice.voxel_at(point),
            ((lattice.margin.max_element() + reach) / lattice.cell).min(16.0) as i32 + JOINING,
        );
        let is_open = |&voxel: &IVec3| lattice.holds(voxel) && self.is_free(self.holding(voxel, 1));
        (1..=most).find_map(|ring| {
            let cube = (-ring..=ring)
                .flat_map(|x| (-ring..=ring).flat_map(move |y| (-ring..=ring).map(move |z| IVec3::new(x, y, z))));
            let shell = cube.filter(|offset| offset.abs().max_element() == ring).map(|offset| own + offset);
            let mut open: Vec<_> = shell.filter(is_open).map(|voxel| lattice.centre_of(voxel)).collect();
            open.order_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
            // A point on a floor sees nothing, so it is lifted a hair.
            open.into_iter().find(|&centre| level.is_clear(point + DVec3::Y * 1e-3, centre))
        })
    }
}
