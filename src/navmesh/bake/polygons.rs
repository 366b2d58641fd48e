//! Stage 7: fills a region's outlines, holes and all, with convex polygons.

use super::grid::{CELLS_PER_RADIUS, Grid};
use super::outline::Outline;
use super::simplify::{self, Tolerance};
use crate::geometry::{Order, around};
use glam::IVec2;
use serde::{Deserialize, Serialize};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

/// Inward and outward, in cells. Where straightened walls would cross, the next is tried; the last changes nothing.
const TOLERANCES: [(f64, f64); 3] = [(0.9, 0.8), (0.45, 0.8), (0.0, 0.0)];
/// With no radius to spare, a wall may hardly stray toward its obstacle.
const UNSHRUNK_TOLERANCES: [(f64, f64); 3] = [(1.2, 0.4), (0.6, 0.4), (0.0, 0.0)];

/// What lies past the edge that starts at a corner.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Beyond {
    Wall,
    /// The polygon of the same region that has an edge of the same number.
    Inner(u32),
    /// Another region. The height is given for each cell along the edge.
    Seam(Vec<f64>),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Corner {
    /// In cells from the origin.
    pub at: IVec2,
    pub height: f64,
    pub beyond: Beyond,
}

#[derive(Deserialize, Serialize)]
pub struct Polygons(pub Vec<Vec<Corner>>);

struct Vertex(IVec2, f64);

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.0.x.into(), self.0.y.into())
    }
}

/// One direction of an edge inside the region. The other direction has the index with the last bit flipped.
struct HalfEdge {
    corner: Corner,
    next: usize,
    previous: usize,
}

struct Faces(Vec<Option<HalfEdge>>);

impl Polygons {
    pub fn fill(outlines: &[Outline], grid: &Grid) -> Option<Self> {
        let tolerances = match (grid.radius > 0.0, grid.is_exact) {
            (true, _) => TOLERANCES,
            (false, false) => UNSHRUNK_TOLERANCES,
            (false, true) => [TOLERANCES[2]; 3],
        };
        let height = 0.75 * f64::from(CELLS_PER_RADIUS) * grid.cell;
        let tolerances = tolerances.map(|(inward, outward)| Tolerance { inward, outward, height });
        let faces = tolerances.into_iter().find_map(|tolerance| Faces::triangulate(outlines, tolerance));
        debug_assert!(faces.is_some(), "exact outlines never cross");
        Some(faces?.merged().into_polygons())
    }
}

impl Faces {
    fn triangulate(outlines: &[Outline], tolerance: Tolerance) -> Option<Self> {
        let mut mesh = ConstrainedDelaunayTriangulation::<Vertex>::new();
        let mut sides = Vec::new();
        for outline in outlines {
            let insert = |index: usize| {
                Some((index, mesh.insert(Vertex(outline.0[index].start, outline.0[index].height)).ok()?))
            };
            let corners: Vec<_> =
                simplify::corners(outline, tolerance)?.into_iter().map(insert).collect::<Option<_>>()?;
            sides.extend(around(&corners).map(|((from, start), (to, end))| (start, end, beyond(outline, from, to))));
        }
        for &(start, end, _) in &sides {
            // More than one edge means that a corner lies on the wall and pinches the floor shut.
            (mesh.try_add_constraint(start, end).len() == 1).then_some(())?;
        }

        let mut bounds = vec![None; mesh.num_directed_edges()];
        let mut pending = Vec::new();
        for (start, end, beyond) in sides {
            let edge = mesh.get_edge_from_neighbors(start, end)?;
            bounds[edge.index()].replace(beyond).is_none().then_some(())?;
            pending.push(edge);
        }
        let mut edges: Vec<_> = bounds.iter().map(|_| None).collect();
        while let Some(edge) = pending.pop() {
            if edges[edge.index()].is_some() {
                continue;
            }
            if edge.is_outer_edge() || bounds[edge.rev().index()].is_some() {
                return None;
            }
            let beyond = bounds[edge.index()].clone().unwrap_or_else(|| {
                pending.push(edge.rev());
                Beyond::Inner(edge.index() as u32 / 2)
            });
            let &Vertex(at, height) = edge.from().data();
            let (next, previous) = (edge.next().index(), edge.prev().index());
            edges[edge.index()] = Some(HalfEdge { corner: Corner { at, height, beyond }, next, previous });
            pending.push(edge.next());
        }
        Some(Self(edges))
    }

    fn edge(&mut self, index: usize) -> &mut HalfEdge {
        self.0[index].as_mut().expect("the edges of a face are inside the region")
    }

    fn along(&mut self, index: usize) -> IVec2 {
        let next = self.edge(index).next;
        self.edge(next).corner.at - self.edge(index).corner.at
    }

    /// Removes inner edges, the longest first, wherever the two polygons make a convex one.
    fn merged(mut self) -> Self {
        let inner: Vec<_> =
            (0..self.0.len()).step_by(2).filter(|&at| self.0[at].is_some() && self.0[at + 1].is_some()).collect();
        let mut inner: Vec<_> = inner.into_iter().map(|edge| (-self.along(edge).length_squared(), edge)).collect();
        inner.order();
        for (_, edge) in inner {
            let joints = [edge, edge ^ 1].map(|half| (self.edge(half).previous, self.edge(half ^ 1).next));
            if joints.iter().all(|&(before, after)| self.along(before).perp_dot(self.along(after)) >= 0) {
                for (before, after) in joints {
                    self.edge(before).next = after;
                    self.edge(after).previous = before;
                }
                (self.0[edge], self.0[edge ^ 1]) = (None, None);
            }
        }
        self
    }

    fn into_polygons(mut self) -> Polygons {
        let polygons = (0..self.0.len()).map(|mut edge| {
            let take = || self.0[edge].take().inspect(|taken| edge = taken.next).map(|taken| taken.corner);
            std::iter::from_fn(take).collect::<Vec<_>>()
        });
        Polygons(polygons.filter(|corners| !corners.is_empty()).collect())
    }
}

fn beyond(outline: &Outline, from: usize, to: usize) -> Beyond {
    if !outline.side(from).is_seam {
        return Beyond::Wall;
    }
    let end = if to > from { to } else { to + outline.0.len() };
    Beyond::Seam((from..end).map(|index| outline.side(index).height).collect())
}
