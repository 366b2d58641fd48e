//! One unshrunk mesh for bodies of every size, after NEOGEN (Oliva and Pelechano, 2013).
//!
//! A node is a stretch of a portal that is a radius clear of every wall. The tightest place need not be at a portal, so
//! two stretches are joined only if no neck narrower than the body lies between them. Nothing is kept of a radius
//! once its search is over.

use super::Map;
use crate::geometry::{Bounds, BoxTree, DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::navmesh::{Edge, NavMesh, Spot};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// A path is bent round a corner that it passes nearer than this share of the radius.
const SNUG: f64 = 0.98;
/// Each round of bending about halves the angle of every turn.
const BENDING_ROUNDS: usize = 12;

pub struct Unshrunk {
    pub mesh: Arc<NavMesh>,
    walls: Vec<u32>,
    tree: BoxTree,
    /// Walls within this height of a place are on its storey.
    band: f64,
}

#[derive(Clone, Copy)]
struct Stretch {
    /// The lower of the portal's two edges, and the ends in that one's direction.
    edge: u32,
    ends: [DVec3; 2],
}

/// The mesh as one radius finds it, worked out as a search comes to each portal.
pub struct Narrowed<'a> {
    floor: &'a Unshrunk,
    radius: f64,
    stretches: RefCell<Vec<Stretch>>,
    by_edge: RefCell<BTreeMap<u32, Range<u32>>>,
}

impl Unshrunk {
    pub fn new(mesh: Arc<NavMesh>, headroom: f64) -> Self {
        let walls: Vec<_> = (0..mesh.edges.len() as u32).filter(|&edge| mesh.edge(edge).twin.is_none()).collect();
        let tree = BoxTree::new(walls.iter().map(|&wall| Bounds::of(mesh.ends(mesh.edge(wall)))));
        Self { mesh, walls, tree, band: headroom / 2.0 }
    }

    pub fn narrowed(&self, radius: f64) -> Narrowed<'_> {
        Narrowed { floor: self, radius, stretches: RefCell::default(), by_edge: RefCell::default() }
    }

    fn walls_near(&self, ends: [DVec3; 2], reach: f64) -> impl Iterator<Item = &Edge> {
        let near = self.tree.overlapping(&Bounds::of(ends).grown(DVec3::new(reach, self.band, reach)));
        near.into_iter().map(|wall| self.mesh.edge(self.walls[wall as usize]))
    }

    /// The corners that jut into the floor, within `reach` of a line.
    fn corners_near(&self, ends: [DVec3; 2], reach: f64) -> impl Iterator<Item = DVec3> {
        let corners = self.walls_near(ends, reach).map(|wall| &self.mesh.vertices[wall.vertex as usize]);
        let [from, to] = ends.map(|end| end.xz());
        let is_near = move |at: &DVec3| plan::nearest_on_segment(from, to, at.xz()).distance(at.xz()) < reach;
        corners.filter(|corner| corner.walls.is_some()).map(|corner| corner.at).filter(is_near)
    }
}

/// The shares of the way from `from` to `to` that are within `radius` of a wall.
fn too_near(from: DVec2, to: DVec2, wall: &Edge, radius: f64) -> Option<[f64; 2]> {
    let (way, length) = (wall.to - wall.from).normalize_and_length();
    let [start, end] = [from, to].map(|point| DVec2::new(way.dot(point - wall.from), way.perp_dot(point - wall.from)));
    let pace = (end - start).recip().clamp(DVec2::splat(-1e30), DVec2::splat(1e30));
    let [near, far] = [DVec2::new(0.0, -radius), DVec2::new(length, radius)].map(|corner| (corner - start) * pace);
    let beside =
        Some([near.min(far).max_element(), near.max(far).min_element()]).filter(|[enters, leaves]| enters < leaves);
    let parts = [
        beside,
        plan::circle_crossings(from, to, wall.from, radius),
        plan::circle_crossings(from, to, wall.to, radius),
    ];
    parts.into_iter().flatten().reduce(|[a, b], [c, d]| [a.min(c), b.max(d)])
}

impl Narrowed<'_> {
    fn stretches_of(&self, edge: u32) -> Range<u32> {
        let mesh = &self.floor.mesh;
        let Some(edge) = mesh.edge(edge).twin.map(|twin| twin.min(edge)) else { return 0..0 };
        self.by_edge.borrow_mut().entry(edge).or_insert_with(|| self.narrow(edge)).clone()
    }

    fn narrow(&self, edge: u32) -> Range<u32> {
        let (mesh, stretches) = (&self.floor.mesh, &mut *self.stretches.borrow_mut());
        let (portal, first) = (mesh.edge(edge), stretches.len() as u32);
        let walls = self.floor.walls_near(mesh.ends(portal), self.radius);
        let mut blocked: Vec<_> =
            walls.filter_map(|wall| too_near(portal.from, portal.to, wall, self.radius)).collect();
        blocked.order_by(|a, b| a[0].total_cmp(&b[0]));
        let mut clear_from = 0.0_f64;
        for [enters, leaves] in blocked.into_iter().chain([[1.0; 2]]) {
            if clear_from < enters.min(1.0) {
                let ends = [clear_from, enters.min(1.0)]
                    .map(|share| mesh.spot(portal.polygon, portal.from.lerp(portal.to, share)).at);
                stretches.push(Stretch { edge, ends });
            }
            clear_from = clear_from.max(leaves);
        }
        first..stretches.len() as u32
    }

    fn stretch(&self, node: u32) -> Stretch {
        self.stretches.borrow()[node as usize]
    }

    fn polygons_at(&self, node: u32) -> [u32; 2] {
        let edge = self.floor.mesh.edge(self.stretch(node).edge);
        [edge.polygon, edge.twin.map_or(edge.polygon, |twin| self.floor.mesh.edge(twin).polygon)]
    }

    /// The stretches of a polygon's portals that the body can get to from a place in it.
    fn reached(&self, polygon: u32, from: DVec3) -> impl Iterator<Item = u32> {
        let all = self.floor.mesh.polygons[polygon as usize].edges.clone().flat_map(|edge| self.stretches_of(edge));
        all.filter(move |&node| self.has_no_neck([from, self.position(node)]))
    }

    /// A neck runs from a corner to the nearest point of a wall.
    fn has_no_neck(&self, ends: [DVec3; 2]) -> bool {
        let (width, [from, to]) = (2.0 * self.radius, ends.map(|end| end.xz()));
        !self.floor.corners_near(ends, width).any(|corner| {
            let across = self
                .floor
                .walls_near([corner; 2], width)
                .map(|wall| plan::nearest_on_segment(wall.from, wall.to, corner.xz()));
            let mut necks =
                across.map(|far| [corner.xz(), far]).filter(|[near, far]| near.distance(*far) < width - 1e-9);
            necks.any(|[near, far]| {
                plan::side(from, to, near) * plan::side(from, to, far) < 0.0
                    && plan::side(near, far, from) * plan::side(near, far, to) <= 0.0
            })
        })
    }

    /// The narrowed portals of a way through these nodes, as the funnel takes them.
    pub fn gates(&self, from: Spot, nodes: &[u32], to: Spot) -> Vec<[DVec3; 2]> {
        let mut here = from.polygon;
        let gate = |(index, &node): (usize, &u32)| {
            let onward = nodes.get(index + 1).map_or([to.polygon; 2], |&next| self.polygons_at(next));
            let ([own, other], [right, left]) = (self.polygons_at(node), self.stretch(node).ends);
            let (gate, beyond) = if own == here { ([right, left], other) } else { ([left, right], own) };
            onward.contains(&beyond).then(|| {
                here = beyond;
                gate
            })
        };
        nodes.iter().enumerate().filter_map(gate).collect()
    }

    /// A line between two narrowed portals can still cut a corner short, so it is bent round each.
    pub fn keep_clear(&self, mut path: Vec<DVec3>) -> Vec<DVec3> {
        let bend = |ends: &[DVec3]| {
            let foot = |corner: DVec3| plan::nearest_on_segment(ends[0].xz(), ends[1].xz(), corner.xz());
            let is_passed = |corner: &DVec3| ends.iter().all(|end| end.xz().distance(foot(*corner)) > 1e-6);
            let corners = self.floor.corners_near([ends[0], ends[1]], SNUG * self.radius).filter(is_passed);
            let corner = corners.min_by(|&a, &b| foot(a).distance(a.xz()).total_cmp(&foot(b).distance(b.xz())))?;
            Some(corner + plan::lift((foot(corner) - corner.xz()).try_normalize()? * self.radius, 0.0))
        };
        for _ in 0..BENDING_ROUNDS {
            let bent: Vec<_> = path
                .windows(2)
                .flat_map(|ends| [Some(ends[0]), bend(ends)])
                .flatten()
                .chain(path.last().copied())
                .collect();
            if bent.len() == std::mem::replace(&mut path, bent).len() {
                break;
            }
        }
        path
    }

    /// Narrows every portal, for showing and counting.
    pub fn whole(self) -> Self {
        for edge in 0..self.floor.mesh.edges.len() as u32 {
            self.stretches_of(edge);
        }
        self
    }

    pub fn ends(&self, node: u32) -> [DVec3; 2] {
        self.stretch(node).ends
    }
}

impl Map for Narrowed<'_> {
    fn numbers(&self) -> usize {
        self.stretches.borrow().len()
    }

    fn position(&self, node: u32) -> DVec3 {
        let [from, to] = self.stretch(node).ends;
        from.midpoint(to)
    }

    fn neighbours(&self, node: u32, visit: &mut dyn FnMut(u32, f64)) {
        let at = self.position(node);
        let others = self.polygons_at(node).into_iter().flat_map(|polygon| self.reached(polygon, at));
        others
            .filter(|&other| other != node)
            .for_each(|other| visit(other, at.xz().distance(self.position(other).xz())));
    }

    fn entries(&self, spot: Spot) -> Vec<u32> {
        self.reached(spot.polygon, spot.at).collect()
    }

    fn joins(&self, from: Spot, to: Spot) -> bool {
        from.polygon == to.polygon && self.has_no_neck([from.at, to.at])
    }

    fn bytes(&self) -> usize {
        self.floor.mesh.bytes() + size_of_val(&self.floor.walls[..])
    }
}
