//! A sparse voxel octree: space is cut finely only where there is a surface.

use super::lattice::{Cube, Lattice};
use crate::geometry::DVec3;
use crate::input::{Field, Refusal, grouped, limits};
use crate::job::Meter;
use crate::level::{Level, Triangle};
use glam::IVec3;

const FREE: u32 = u32::MAX;
const BLOCKED: u32 = u32::MAX - 1;
/// A cube of so many voxels a side is built between two pauses.
const SLICE_SIDE: i32 = 32;

pub struct Octree {
    pub lattice: Lattice,
    root: Cube,
    /// Each is `FREE`, `BLOCKED`, or the index of the first of its eight children. The root is first.
    nodes: Vec<u32>,
    /// For each eight children.
    parents: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub index: u32,
    pub cube: Cube,
}

impl Octree {
    pub async fn build(level: &Level, lattice: Lattice, field: &Field, meter: &Meter) -> Result<Self, Refusal> {
        let root = Cube { corner: IVec3::ZERO, side: (lattice.counts.max_element() as u32).next_power_of_two() as i32 };
        let mut tree = Self { lattice, root, nodes: vec![FREE], parents: Vec::new() };
        let mut pending = vec![(tree.root(), Lattice::blockers(level).collect::<Vec<_>>())];
        let mut done = 0.0;
        while let Some((node, triangles)) = pending.pop() {
            if node.cube.side > SLICE_SIDE && !triangles.is_empty() {
                tree.split(node);
                pending.extend(tree.children(node).map(|child| (child, tree.meeting(child.cube, &triangles))));
                continue;
            }
            tree.fill(level, node, &triangles);
            if tree.nodes.len() as f64 > 2.0 * limits::OCTREE_NODES {
                return Err(
                    field.refuse(format!("needs more than the limit of {} nodes.", grouped(limits::OCTREE_NODES)))
                );
            }
            done += lattice.bounds_of(node.cube).size().max(DVec3::ZERO).element_product();
            meter.pause((1e3 * done / lattice.bounds().size().element_product()) as usize, 1000).await;
        }
        tree.nodes.shrink_to_fit();
        Ok(tree)
    }

    fn meeting<'a>(&self, cube: Cube, triangles: &[&'a Triangle]) -> Vec<&'a Triangle> {
        let meets =
            |triangle: &&Triangle| self.lattice.holds(cube.corner) && self.lattice.is_blocked_by(cube, triangle);
        triangles.iter().copied().filter(meets).collect()
    }

    fn split(&mut self, node: Node) {
        self.nodes[node.index as usize] = self.nodes.len() as u32;
        self.nodes.extend([FREE; 8]);
        self.parents.push(node.index);
    }

    fn fill(&mut self, level: &Level, node: Node, triangles: &[&Triangle]) {
        let Node { index, cube } = node;
        if triangles.is_empty() || cube.side == 1 {
            let is_empty = triangles.is_empty() && self.lattice.holds(cube.corner);
            let is_free = is_empty && !level.is_inside_solid(self.lattice.centre_of(cube.corner));
            self.nodes[index as usize] = if is_free { FREE } else { BLOCKED };
            return;
        }
        let first = self.nodes.len();
        self.split(node);
        for child in self.children(node) {
            self.fill(level, child, &self.meeting(child.cube, triangles));
        }
        if self.nodes[first..] == [BLOCKED; 8] {
            self.nodes.truncate(first);
            self.parents.pop();
            self.nodes[index as usize] = BLOCKED;
        }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.parents[..])
    }

    pub fn root(&self) -> Node {
        Node { index: 0, cube: self.root }
    }

    pub fn is_free(&self, node: Node) -> bool {
        self.nodes[node.index as usize] == FREE
    }

    pub fn is_leaf(&self, node: Node) -> bool {
        self.nodes[node.index as usize] >= BLOCKED
    }

    /// Of a node that is no leaf, by octant.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        let first = self.nodes[node.index as usize];
        (0..8).map(move |octant| Node { index: first + octant, cube: node.cube.child(octant) })
    }

    pub fn node(&self, index: u32) -> Node {
        let Some(place) = index.checked_sub(1) else { return self.root() };
        Node { index, cube: self.node(self.parents[place as usize / 8]).cube.child(place % 8) }
    }

    /// The smallest node of at least this side that holds a voxel.
    pub fn holding(&self, voxel: IVec3, side: i32) -> Node {
        let mut node = self.root();
        while node.cube.side > side && !self.is_leaf(node) {
            let octant = (voxel - node.cube.corner).cmpge(IVec3::splat(node.cube.side / 2)).bitmask();
            node = Node { index: self.nodes[node.index as usize] + octant, cube: node.cube.child(octant) };
        }
        node
    }

    pub fn leaf_at(&self, point: DVec3) -> Node {
        self.holding(self.lattice.voxel_at(point), 1)
    }

    pub fn is_free_at(&self, point: DVec3) -> bool {
        self.is_free(self.leaf_at(point))
    }
}
