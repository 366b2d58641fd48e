//! Graphs whose nodes are joined where the body can walk straight: waypoints, and the corners of obstacles.

use super::network::Network;
use super::settings::{PathSettings, Waypoints};
use super::storey::Storey;
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, describe, reported};
use crate::input::{Field, Problem, Refusal, grouped, limits};
use crate::job::Meter;
use crate::motion::GROUND_REACH;
use crate::navmesh::Spot;

/// A corner's node stands this many metres off both its walls, so that a line along a wall is not lost to rounding.
const STAND_OFF: f64 = 4e-5;
/// Scattering gives up after so many tries for each waypoint, as when the storey is a sliver of the floor.
const TRIES: usize = 200;

async fn join(storey: &Storey, spots: Vec<Spot>, may_join: impl Fn(usize, usize) -> bool, meter: &Meter) -> Network {
    let mut pairs = Vec::new();
    for from in 0..spots.len() {
        let joined = (0..from).filter(|&to| may_join(from, to) && storey.walks(spots[from], spots[to]));
        pairs.extend(joined.map(|to| [from as u32, to as u32]));
        meter.pause(from * from, spots.len() * spots.len()).await;
    }
    Network::new(storey, spots, &pairs)
}

/// A waypoint that is off the storey is left out, and is a problem.
pub async fn waypoints(
    storey: &Storey,
    settings: &PathSettings,
    seed: u32,
    field: &Field,
    meter: &Meter,
) -> (Network, Vec<Problem>) {
    let (mut spots, mut problems) = (Vec::new(), Vec::new());
    match &settings.waypoints {
        &Waypoints::Random(count) => {
            spots.extend(
                storey.mesh.scatter(|_| true, seed).take(TRIES * count).filter(|&spot| storey.holds(spot)).take(count),
            );
        }
        Waypoints::Points(points) => {
            for (index, at) in points.iter().copied().map(DVec3::from).enumerate() {
                match storey.locate(at.xz()).filter(|spot| (spot.at.y - at.y).abs() <= GROUND_REACH) {
                    Some(spot) => spots.push(spot),
                    None => problems.push(Problem {
                        nearest: storey.mesh.nearest(at).map(|spot| reported(spot.at)),
                        ..field
                            .child("waypoints.points")
                            .item(index)
                            .problem(format!("The body cannot stand at the waypoint {} on this storey.", describe(at)))
                    }),
                }
            }
        }
    }
    let places: Vec<_> = spots.iter().map(|spot| spot.at.xz()).collect();
    let is_near =
        |from: usize, to: usize| settings.reach.is_none_or(|reach| places[from].distance(places[to]) <= reach);
    (join(storey, spots, is_near, meter).await, problems)
}

/// Only lines that graze both their corners are kept, since no shortest path takes another.
pub async fn visibility(storey: &Storey, field: &Field, meter: &Meter) -> Result<Network, Refusal> {
    let corners = storey.mesh.vertices.iter().filter_map(|vertex| {
        let walls @ [before, after] = vertex.walls?;
        let outward = (-before - after).try_normalize().unwrap_or(after.perp());
        let spot = storey.locate(vertex.at.xz() + outward * STAND_OFF / outward.perp_dot(after).abs().max(0.01))?;
        ((spot.at.y - vertex.at.y).abs() <= GROUND_REACH).then_some((spot, (vertex.at.xz(), walls)))
    });
    let (spots, corners): (Vec<_>, Vec<_>) = corners.unzip();
    if spots.len() > limits::VISIBILITY_CORNERS {
        let message = format!(
            "the visibility graph would have {} corners; the limit is {}.",
            grouped(spots.len()),
            grouped(limits::VISIBILITY_CORNERS)
        );
        return Err(field.child("map").refuse(message));
    }
    let grazes = |way: DVec2, [before, after]: [DVec2; 2]| {
        way.perp_dot(before) * way.perp_dot(after) >= -1e-9 * way.length_squared()
    };
    let grazes_both =
        |from: usize, to: usize| [from, to].iter().all(|&end| grazes(corners[to].0 - corners[from].0, corners[end].1));
    let mut network = join(storey, spots, grazes_both, meter).await;
    network.sees_all = true;
    Ok(network)
}
