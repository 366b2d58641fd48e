//! The closed parts of a level, which have an inside.

use super::Triangle;
use crate::geometry::{DVec3, Groups, Order, around};
use smallvec::SmallVec;

/// The normals of a double-sided face's front and back are opposed by at least this, even if its corners are not level.
const BACK_TO_BACK: f64 = -0.7;
/// Of the faces on one edge, so many are tried as another's back.
const MOST_ON_EDGE: usize = 16;

#[derive(Default)]
pub struct Shells {
    of_triangle: Vec<u32>,
    /// Positive for a solid, negative for a room whose faces look inward, zero for what has no inside.
    volumes: Vec<f64>,
    pub skies: Vec<usize>,
    /// Whether most of the mesh's faces have another for their back.
    pub is_double_sided: bool,
}

/// An edge of a triangle, keyed by its ends whichever way it runs.
#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [u32; 2],
    pub triangle: u32,
    pub corner: u8,
    pub reversed: bool,
}

/// For each corner of each triangle, a number that it shares with those at the same place. They count from 0.
fn vertices(triangles: &[Triangle]) -> Vec<u32> {
    let (mut places, mut vertices) = (Vec::new(), Vec::with_capacity(3 * triangles.len()));
    // The standard map's hash would take a third of the time of reading a level.
    let mut slots = vec![u32::MAX; (4 * triangles.len()).next_power_of_two()];
    let mix = |sum: u64, value: f64| {
        (sum.rotate_left(23) ^ value.to_bits() ^ value.to_bits() >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    for triangle in triangles {
        for &corner in &triangle.corners {
            // Adding zero makes -0 and 0 the same bits.
            let (DVec3 { x, y, z }, mask) = (corner + 0.0, slots.len() - 1);
            let mut slot = (mix(mix(mix(0, x), y), z) >> 32) as usize & mask;
            while places.get(slots[slot] as usize).is_some_and(|&known| known != corner) {
                slot = (slot + 1) & mask;
            }
            if slots[slot] == u32::MAX {
                slots[slot] = places.len() as u32;
                places.push(corner);
            }
            vertices.push(slots[slot]);
        }
    }
    vertices
}

/// Every edge, sorted so that those that coincide are adjacent.
pub fn edges(triangles: &[Triangle]) -> Vec<Edge> {
    let vertices = vertices(triangles);
    let mut edges = Vec::with_capacity(vertices.len());
    for (own, triangle) in vertices.as_chunks::<3>().0.iter().zip(0..) {
        for ((from, to), corner) in around(own).zip(0..) {
            if from != to {
                edges.push(Edge { ends: [from.min(to), from.max(to)], triangle, corner, reversed: from > to });
            }
        }
    }
    let (count, mut half_sorted) = (vertices.into_iter().max().map_or(0, |last| last as usize + 1), edges.clone());
    by_end(&edges, &mut half_sorted, 1, count);
    by_end(&half_sorted, &mut edges, 0, count);
    edges
}

/// A stable sort by counting, among so many vertices.
#[inline(always)]
fn by_end(edges: &[Edge], sorted: &mut [Edge], end: usize, count: usize) {
    let (mut places, mut sum) = (vec![0; count], 0);
    edges.iter().for_each(|edge| places[edge.ends[end] as usize] += 1);
    places.iter_mut().for_each(|place| (*place, sum) = (sum, sum + *place));
    for &edge in edges {
        let place = &mut places[edge.ends[end] as usize];
        (sorted[*place], *place) = (edge, *place + 1);
    }
}

impl Shells {
    /// A part is closed when each of its edges is run along equally often in both directions. So is a double-sided
    /// surface, in which every face lies back to back with a neighbour, but that has no inside.
    pub fn find(triangles: &[Triangle]) -> Self {
        let mut parts = Groups::new(triangles.len());
        let mut on_open_edges = Vec::new();
        let normal = |edge: &Edge| triangles[edge.triangle as usize].normal;
        let mut is_backed: Vec<_> = triangles.iter().map(|triangle| triangle.normal == DVec3::ZERO).collect();
        for shared in edges(triangles).chunk_by(|a, b| a.ends == b.ends) {
            if 2 * shared.iter().filter(|edge| edge.reversed).count() != shared.len() {
                on_open_edges.push(shared[0].triangle);
            }
            for edge in shared {
                parts.join(shared[0].triangle, edge.triangle);
                is_backed[edge.triangle as usize] |=
                    shared.iter().take(MOST_ON_EDGE).any(|other| normal(edge).dot(normal(other)) < BACK_TO_BACK);
            }
        }
        let (of_triangle, count) = parts.numbered();
        let (mut volumes, mut is_sheet) = (vec![0.0; count], vec![true; count]);
        for ((triangle, &part), is_backed) in triangles.iter().zip(&of_triangle).zip(is_backed) {
            volumes[part as usize] += cone_volume(triangle, triangles[0].corners[0]);
            is_sheet[part as usize] &= is_backed;
        }
        let in_sheets = of_triangle.iter().filter(|&&part| is_sheet[part as usize]);
        let is_double_sided = 2 * in_sheets.clone().count() > triangles.len();
        let open = on_open_edges.iter().map(|&triangle| &of_triangle[triangle as usize]);
        open.chain(in_sheets).for_each(|&part| volumes[part as usize] = 0.0);
        Self { of_triangle, volumes, skies: Vec::new(), is_double_sided }
    }

    /// The shell that a triangle is part of.
    pub fn of(&self, triangle: usize) -> usize {
        self.of_triangle[triangle] as usize
    }

    pub fn volumes(&self) -> &[f64] {
        &self.volumes
    }

    pub fn open_as_sky(&mut self, shell: usize) {
        self.volumes[shell] = 0.0;
        self.skies.push(shell);
    }

    pub fn is_sky(&self, triangle: usize) -> bool {
        self.skies.contains(&self.of(triangle))
    }

    pub fn add_solid(&mut self, triangles: &[Triangle]) {
        self.of_triangle.extend(triangles.iter().map(|_| self.volumes.len() as u32));
        self.volumes.push(triangles.iter().map(|triangle| cone_volume(triangle, triangles[0].corners[0])).sum());
    }

    /// From the faces straight above a point, and whether each looks up: the shells that it is in.
    pub fn round(&self, above: impl Iterator<Item = (u32, bool)>) -> Vec<usize> {
        let crossing =
            |(triangle, up): (u32, bool)| (self.of_triangle[triangle as usize] as usize, if up { 1 } else { -1 });
        let mut crossings: SmallVec<[(usize, i32); 16]> = above.map(crossing).collect();
        crossings.order();
        let wound = crossings.chunk_by(|a, b| a.0 == b.0).filter(|same| same.iter().map(|one| one.1).sum::<i32>() != 0);
        wound.map(|same| same[0].0).filter(|&shell| self.volumes[shell] != 0.0).collect()
    }

    /// From the same: is the point in solid matter? The smallest shell round it decides, so a crate is solid
    /// inside a room, and a room hollow inside a hill.
    pub fn encloses(&self, above: impl Iterator<Item = (u32, bool)>) -> bool {
        let round = self.round(above);
        let smallest = round.iter().map(|&shell| self.volumes[shell]).min_by(|a, b| a.abs().total_cmp(&b.abs()));
        smallest.is_some_and(|volume| volume > 0.0)
    }

    /// Whether there are several closed parts, and all look inward. One alone may be a room.
    pub fn are_solids_inside_out(&self) -> bool {
        self.volumes.iter().filter(|&&volume| volume < 0.0).count() > 1
            && self.volumes.iter().all(|&volume| volume <= 0.0)
    }

    /// By triangle: whether it bounds something that is solid throughout.
    pub fn solid_triangles(&self) -> impl Iterator<Item = bool> + '_ {
        let has_rooms = self.volumes.iter().any(|&volume| volume < -1e-6);
        let shells = self.of_triangle.iter().map(|&shell| shell as usize);
        shells.map(move |shell| self.volumes[shell] > 0.0 && !has_rooms)
    }
}

fn cone_volume(triangle: &Triangle, apex: DVec3) -> f64 {
    let [a, b, c] = triangle.corners.map(|corner| corner - apex);
    a.dot(b.cross(c)) / 6.0
}
