//! An engine's navmesh as triangles that know their neighbours. Those are found from where they lie, since tiles and
//! exporters share no vertices and leave T-junctions.

use crate::geometry::{Bounds, BoxTree, DVec2, DVec3, Groups, Vec3Swizzles, around, plan};
use crate::input::Refusal;
use crate::job::Meter;
use crate::level::Triangle;
use crate::motion::Body;

/// Edges that are this many radii apart are one edge, and must share twice as much of their length.
const SEAM: f64 = 0.025;
/// Triangles whose boxes meet an edge's, over the whole navmesh. Only a heap of polygons has more.
const MOST_PAIRS: (usize, usize) = (1_000_000, 300);
const SLICE: usize = 2_000;

pub struct Sheet {
    /// Each has its floor on the left of its edges.
    pub triangles: Vec<Triangle>,
    /// By triangle.
    pub portals: Vec<Vec<Portal>>,
    pub islands: Vec<u32>,
    pub island_count: usize,
    /// The edges that have no neighbour, each with its triangle.
    pub walls: Vec<(u32, [DVec3; 2])>,
    tree: BoxTree,
}

#[derive(Clone, Copy)]
pub struct Portal {
    pub to: u32,
    /// The right end, then the left, on the way through.
    pub ends: [DVec3; 2],
}

/// A point on one of the triangles.
#[derive(Clone, Copy)]
pub struct Footing {
    pub triangle: u32,
    pub at: DVec3,
}

/// Positive if it has its floor on the left of its edges.
pub fn area_in_plan(corners: &[DVec3]) -> f64 {
    around(corners).map(|(from, to)| plan::side(from.xz(), to.xz(), corners[0].xz())).sum::<f64>() / 2.0
}

/// The part of an edge along which another runs the opposite way, on the same storey.
fn shared([from, to]: [DVec3; 2], (start, end): (DVec3, DVec3), seam: f64, step: f64) -> Option<[DVec3; 2]> {
    let (way, length) = (to - from).xz().normalize_and_length();
    let [first, last] = [end, start].map(|point| (point - from).xz().dot(way));
    let ends = [first.max(0.0), last.min(length)];
    let meeting = |along: f64| {
        let (own, other) = (from.lerp(to, along / length), end.lerp(start, (along - first) / (last - first)));
        (own.xz().distance(other.xz()) <= seam && (own.y - other.y).abs() <= step).then_some(own)
    };
    (ends[1] - ends[0] > 2.0 * seam).then_some(())?;
    Some([meeting(ends[0])?, meeting(ends[1])?])
}

impl Sheet {
    pub async fn new(corners: &[[DVec3; 3]], body: &Body, meter: &Meter) -> Result<Self, Refusal> {
        // One that is not in the level's space has no floor to give, and would spoil the tree.
        let is_floor =
            |corners: &&[DVec3; 3]| area_in_plan(*corners).abs() > 1e-9 && area_in_plan(*corners).is_finite();
        let wound = |&[a, b, c]: &[DVec3; 3]| if area_in_plan(&[a, b, c]) > 0.0 { [a, b, c] } else { [a, c, b] };
        let triangles: Vec<_> = corners.iter().filter(is_floor).map(wound).map(Triangle::new).collect();
        let (tree, mut groups) = (BoxTree::new(triangles.iter().map(Triangle::bounds)), Groups::new(triangles.len()));
        let (seam, step) = (SEAM * body.radius, body.least_height() / 2.0);
        let (mut portals, mut walls, mut pairs) = (Vec::new(), Vec::new(), 0);
        for (triangle, index) in triangles.iter().zip(0..) {
            let mut own = Vec::new();
            for (from, to) in around(&triangle.corners) {
                let (near, known) = (Bounds::of([from, to]).grown(DVec3::new(seam, step, seam)), own.len());
                let others = tree.overlapping(&near);
                pairs += others.len();
                for &other in others.iter().filter(|&&other| other != index) {
                    let mut edges = around(&triangles[other as usize].corners);
                    let ends = edges.find_map(|edge| shared([from, to], edge, seam, step));
                    own.extend(ends.map(|ends| Portal { to: other, ends }));
                }
                walls.extend((own.len() == known).then_some((index, [from, to])));
            }
            own.iter().for_each(|portal: &Portal| groups.join(index, portal.to));
            portals.push(own);
            if pairs > MOST_PAIRS.0 + MOST_PAIRS.1 * portals.len() {
                return Err(heaped());
            } else if portals.len().is_multiple_of(SLICE) {
                meter.pause(portals.len(), triangles.len()).await;
            }
        }
        let (islands, island_count) = groups.numbered();
        Ok(Self { triangles, portals, islands, island_count, walls, tree })
    }

    pub fn island(&self, footing: Footing) -> u32 {
        self.islands[footing.triangle as usize]
    }

    pub fn area(&self) -> f64 {
        self.triangles.iter().map(|triangle| area_in_plan(&triangle.corners)).sum()
    }

    /// Each triangle's nearest point in plan, where that is within `across` in plan and `up` in height.
    pub fn near(&self, point: DVec3, across: f64, up: f64) -> Vec<Footing> {
        let mut found = Vec::new();
        for &triangle in &self.tree.overlapping(&Bounds::of([point]).grown(DVec3::new(across, up, across)))[..] {
            let at = nearest_on(&self.triangles[triangle as usize], point.xz());
            if at.xz().distance(point.xz()) <= across && (at.y - point.y).abs() <= up {
                found.push(Footing { triangle, at });
            }
        }
        found
    }
}

pub fn heaped() -> Refusal {
    Refusal::new("The navmesh's polygons lie on top of each other, many deep.")
}

fn nearest_on(triangle: &Triangle, point: DVec2) -> DVec3 {
    if triangle.covers(point) {
        return plan::lift(point, triangle.height_at(point));
    }
    let on_edges =
        around(&triangle.corners).map(|(from, to)| from.lerp(to, plan::nearest_share(from.xz(), to.xz(), point)));
    let apart = |at: DVec3| at.xz().distance_squared(point);
    on_edges.fold(triangle.corners[0], |best, at| if apart(at) < apart(best) { at } else { best })
}
