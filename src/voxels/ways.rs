//! A flyer's way through the free voxels, for comparison with the 3D navmesh: A*, pulled tight by line of sight.

use super::lattice::Cube;
use super::leaves::Leaves;
use super::{DenseGrid, Lattice, Octree};
use crate::geometry::{Bounds, DVec3};
use crate::search::{Found, Graph, Placed};
use crate::volume::{Asked, Way};
use glam::IVec3;
use std::cell::RefCell;

/// Rounds of pulling a way tight.
const PULLS: usize = 6;

impl Placed for Leaves<'_> {
    fn place(&self, node: u32) -> (Option<u32>, DVec3) {
        (None, self.point_of(self.octree.node(node)))
    }
}

impl Octree {
    /// Between two points that are in free leaves.
    pub fn way(&self, ends @ [from, to]: [DVec3; 2], asked: Asked) -> Way {
        let graph = Leaves { octree: self, from, to, weight: asked.weight };
        let search = Found::between(&graph, ends.map(|end| self.leaf_at(end).index), asked.is_recorded);
        let doorways = search.nodes.windows(2).map(|pair| graph.doorway(self.node(pair[0]), self.node(pair[1])));
        finished(&self.lattice, (ends, doorways.collect()), search, asked, &|point| self.free_cube(point))
    }

    /// Whether a segment between two points of the lattice passes through free leaves alone.
    pub fn is_free_along(&self, from: DVec3, to: DVec3) -> bool {
        is_free_along(&self.lattice, from, to, &|point| self.free_cube(point))
    }

    fn free_cube(&self, point: DVec3) -> Option<Cube> {
        Some(self.leaf_at(point)).filter(|&leaf| self.is_free(leaf)).map(|leaf| leaf.cube)
    }
}

/// A dense grid's free voxels, each joined to the 26 round it unless that would cut a corner.
struct Neighbours<'a> {
    grid: &'a DenseGrid,
    to: IVec3,
    weight: f64,
    /// By voxel, as the grid keeps them; and by node.
    numbers: RefCell<(&'a mut Vec<u32>, Vec<IVec3>)>,
}

impl Neighbours<'_> {
    fn node(&self, voxel: IVec3) -> u32 {
        let (nodes, voxels) = &mut *self.numbers.borrow_mut();
        let known = &mut nodes[self.grid.index(voxel)];
        if *known == 0 {
            voxels.push(voxel);
            *known = voxels.len() as u32;
        }
        *known - 1
    }

    fn voxel(&self, node: u32) -> IVec3 {
        self.numbers.borrow().1[node as usize]
    }
}

/// The cost of a step along one, two or three axes. They are whole numbers, so that equal ways tie exactly, and the
/// search follows one of them to its end.
const STEPS: [f64; 3] = [1000.0, 1414.0, 1732.0];

impl Graph for Neighbours<'_> {
    fn node_count(&self) -> usize {
        self.numbers.borrow().1.len()
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        const OUTWARD: [i32; 3] = [0, -1, 1];
        let (own, mut open) = (self.voxel(node), [true; 27]);
        for place in 1..27 {
            let digits = [place % 3, place / 3 % 3, place / 9];
            let (step, voxel) = (IVec3::from_array(digits.map(|digit| OUTWARD[digit])), own);
            let is_passed = |(digit, weight): (usize, usize)| open[place - digit * weight];
            open[place] = digits.into_iter().zip([1, 3, 9]).all(is_passed)
                && self.grid.lattice.holds(voxel + step)
                && self.grid.is_free(voxel + step);
            if open[place] {
                visit(self.node(voxel + step), STEPS[step.length_squared() as usize - 1]);
            }
        }
    }

    fn estimate(&self, node: u32) -> f64 {
        let left = (self.to - self.voxel(node)).abs();
        let (least, most) = (left.min_element(), left.max_element());
        let middle = left.element_sum() - least - most;
        self.weight * IVec3::new(most - middle, middle - least, least).as_dvec3().dot(STEPS.into())
    }
}

impl Placed for Neighbours<'_> {
    fn place(&self, node: u32) -> (Option<u32>, DVec3) {
        (None, self.grid.lattice.centre_of(self.voxel(node)))
    }

    fn figures(&self, node: u32, cost: f64) -> [f64; 2] {
        [cost, self.estimate(node)].map(|steps| steps / STEPS[0] * self.grid.lattice.cell)
    }
}

impl DenseGrid {
    /// Between two points that are in free voxels.
    pub fn way(&self, ends: [DVec3; 2], asked: Asked) -> Way {
        let (lattice, mut nodes) = (&self.lattice, self.nodes.lock().expect("no search panics"));
        let [from, to] = ends.map(|end| lattice.voxel_at(end));
        nodes.resize(lattice.voxel_count() as usize, 0);
        let graph = Neighbours { grid: self, to, weight: asked.weight, numbers: (&mut *nodes, Vec::new()).into() };
        let search = Found::between(&graph, [graph.node(from), graph.node(to)], asked.is_recorded);
        let (nodes, voxels) = graph.numbers.into_inner();
        voxels.iter().for_each(|&voxel| nodes[self.index(voxel)] = 0);
        let centres = search.nodes.iter().map(|&node| lattice.centre_of(voxels[node as usize])).collect();
        let free_at =
            |point: DVec3| Some(lattice.voxel_at(point)).filter(|&voxel| self.is_free(voxel)).map(Cube::voxel);
        finished(lattice, (ends, centres), search, asked, &free_at)
    }
}

fn finished(
    lattice: &Lattice,
    ([from, to], between): ([DVec3; 2], Vec<DVec3>),
    search: Found,
    asked: Asked,
    free_at: FreeCube,
) -> Way {
    if search.nodes.is_empty() {
        return Way { search, ..Way::default() };
    }
    let raw = [vec![from], between, vec![to]].concat();
    Way { corners: if asked.is_taut { tightened(lattice, raw.clone(), free_at) } else { raw.clone() }, raw, search }
}

/// The free cube at a point, if any.
type FreeCube<'a> = &'a dyn Fn(DVec3) -> Option<Cube>;

/// Drops the corners that can be seen past, and cuts the others as closely as the free cubes allow.
fn tightened(lattice: &Lattice, mut corners: Vec<DVec3>, free_at: FreeCube) -> Vec<DVec3> {
    for _ in 0..PULLS {
        let pieces = |pair: &[DVec3]| {
            let (from, to) = (pair[0], pair[1]);
            let count = (from.distance(to) / lattice.cell).ceil().clamp(1.0, 64.0);
            (1..=count as u32).map(move |piece| from.lerp(to, f64::from(piece) / count))
        };
        let points: Vec<_> = corners.windows(2).flat_map(pieces).collect();
        corners.truncate(1);
        for pair in points.windows(2) {
            if !is_free_along(lattice, corners[corners.len() - 1], pair[1], free_at) {
                corners.push(pair[0]);
            }
        }
        corners.extend(points.last());
        // From each end in turn, since a corner only moves toward the end that is looked from.
        corners.reverse();
    }
    corners
}

fn is_free_along(lattice: &Lattice, from: DVec3, to: DVec3, free_at: FreeCube) -> bool {
    let ((way, length), mut gone) = ((to - from).normalize_and_length(), 0.0);
    while gone <= length {
        let Some(Bounds { min, max }) = free_at(from + way * gone).map(|cube| lattice.bounds_of(cube)) else {
            return false;
        };
        let to_sides = (DVec3::select(way.cmpgt(DVec3::ZERO), max, min) - from) / way;
        gone = DVec3::select(way.cmpeq(DVec3::ZERO), DVec3::INFINITY, to_sides).min_element().max(gone)
            + 1e-6 * lattice.cell;
    }
    true
}
