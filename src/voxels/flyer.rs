//! A flyer's way: A* over the free leaves, pulled tight by line of sight, and then flown by the mover.

use super::leaves::Leaves;
use super::{Found, Octree, Quest, Voxels};
use crate::geometry::{DVec3, Vec3Swizzles};
use crate::input::limits;
use crate::job::Meter;
use crate::motion::{Input, Mover, TICK, Trial, ticks_in};
use crate::search::{Algorithm, Search, Step};

/// A leaf takes far less work than a runner's move, so this many count as one.
const LEAVES_PER_MOVE: u32 = 10;
const LEAVES_PER_SLICE: u32 = 4096;
/// Rounds of pulling the way tight.
const PULLS: usize = 6;

pub(super) async fn search(voxels: &Voxels, mover: Mover<'_>, quest: &Quest<'_>, meter: &Meter) -> (Found, u32) {
    let (octree, sphere, waist) = (&voxels.octree, quest.sphere, DVec3::Y * mover.body.height / 2.0);
    let mut closest = quest.start.motion.feet;
    let Some(from) = octree.entrance(mover.level, closest + waist, 0.0) else { return (Err(closest), 0) };
    let middle = if sphere.is_stood_in { sphere.centre + waist } else { sphere.centre };
    let to = octree.entrance(mover.level, middle, sphere.radius).unwrap_or(middle);
    let graph = Leaves { octree, from, to, weight: 1.0 };
    let (mut search, mut closed) =
        (Search::new(&graph, Algorithm::AStar, octree.leaf_at(from).index, octree.leaf_at(to).index), 0_u32);
    let path = loop {
        closed += 1;
        match search.step() {
            Step::Found(path) => break path,
            Step::Closed(leaf) if closed / LEAVES_PER_MOVE < voxels.budget => {
                let feet = graph.point_of(octree.node(leaf)) - waist;
                closest = std::cmp::min_by(closest, feet, |a, b| a.distance(to).total_cmp(&b.distance(to)));
            }
            _ => return (Err(closest), closed / LEAVES_PER_MOVE),
        }
        if closed.is_multiple_of(LEAVES_PER_SLICE) {
            meter.pause(0, 1).await;
        }
    };
    let doorways = path.nodes.windows(2).map(|pair| graph.doorway(octree.node(pair[0]), octree.node(pair[1])));
    let corners = tightened(octree, [from].into_iter().chain(doorways).chain([to]).collect());

    let mut flight = quest.start.resume(mover);
    flight.mark = Some(sphere);
    corners.into_iter().chain([middle, sphere.centre]).for_each(|corner| fly_to(&mut flight, corner - waist));
    let found = if is_over(&flight) { Ok(flight.script.inputs().collect()) } else { Err(flight.motion.feet) };
    (found, closed / LEAVES_PER_MOVE)
}

/// Drops the corners that can be seen past, and cuts the others as closely as the free leaves allow.
fn tightened(octree: &Octree, mut corners: Vec<DVec3>) -> Vec<DVec3> {
    for _ in 0..PULLS {
        let pieces = |pair: &[DVec3]| {
            let (from, to) = (pair[0], pair[1]);
            let count = (from.distance(to) / octree.lattice.cell).ceil().clamp(1.0, 64.0);
            (1..=count as u32).map(move |piece| from.lerp(to, f64::from(piece) / count))
        };
        let points: Vec<_> = corners.windows(2).flat_map(pieces).collect();
        corners.truncate(1);
        for pair in points.windows(2) {
            if !octree.is_free_along(corners[corners.len() - 1], pair[1]) {
                corners.push(pair[0]);
            }
        }
        corners.extend(points.last());
        // From each end in turn, since a corner only moves toward the end that is looked from.
        corners.reverse();
    }
    corners
}

/// Whether it has touched its mark, or lasted as long as any run can.
fn is_over(flight: &Trial) -> bool {
    flight.touched.is_some() || flight.script.ticks() >= ticks_in(limits::DURATION)
}

/// Straight there, until the flight is over or something holds the body up.
fn fly_to(flight: &mut Trial, feet: DVec3) {
    let (stride, mut left) = (flight.mover.body.fly_speed * TICK, f64::INFINITY);
    while !is_over(flight) {
        let way = feet - flight.motion.feet;
        if way.length() < 1e-6 || way.length() > left - stride / 10.0 {
            return;
        }
        let steer = (way / stride).clamp_length_max(1.0);
        flight.step(Input { climb: Some(steer.y), ..Input::toward(steer.xz()) });
        left = way.length();
    }
}

pub fn octree_way(octree: &Octree, from: DVec3, to: DVec3) -> Option<(Vec<DVec3>, u32)> {
    let graph = Leaves { octree, from, to, weight: 1.0 };
    let (mut search, mut closed) =
        (Search::new(&graph, Algorithm::AStar, octree.leaf_at(from).index, octree.leaf_at(to).index), 0_u32);
    let path = loop {
        closed += 1;
        match search.step() {
            Step::Found(path) => break path,
            Step::Closed(_) => {}
            _ => return None,
        }
    };
    let doorways = path.nodes.windows(2).map(|pair| graph.doorway(octree.node(pair[0]), octree.node(pair[1])));
    Some((tightened(octree, [from].into_iter().chain(doorways).chain([to]).collect()), closed))
}
