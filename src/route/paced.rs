//! Routes where some floor is slower or dearer than the rest. The exact search knows only distance, so its route stands
//! if it keeps to the cheapest floor. Otherwise the way is chosen through points on the portals, and then bent until no
//! small change makes it cheaper.

use super::corridor::{Portals, route_through};
use super::{Query, Route, Stage, exact, smooth};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::navmesh::{Spot, Terrain};
use crate::search::Algorithm;

/// On each portal.
pub const POINTS: u32 = 5;
/// The moves that a corner is tried with, in radii, and the most rounds of each.
const STEPS: [f64; 5] = [4.0, 1.5, 0.5, 0.15, 0.04];
const ROUNDS: usize = 12;
/// In metres of running: a smaller gain is none.
const GAIN: f64 = 1e-4;

pub(super) fn quickest(query: &Query, from: Spot) -> Option<Route> {
    let terrain = query.terrain;
    let mut shortest = exact::quickest(query, from)?;
    shortest.cost = smooth::cost_of(query, &shortest);
    let is_cheapest =
        |stage: &Stage| stage.price(terrain) <= terrain.mesh.least_cost * plan::length(&stage.walk) + 0.02;
    if shortest.stages.iter().all(is_cheapest) {
        return Some(shortest);
    }
    let bend = |from: Spot, portals: &[(u32, DVec2)], end: Spot| {
        let through = portals.iter().map(|&(edge, at)| terrain.mesh.spot(terrain.mesh.edge(edge).polygon, at));
        bent(terrain, [from].into_iter().chain(through).chain([end]).collect())
    };
    let weighed =
        route_through(&Portals::new(query, from, POINTS, &|_| 0.0), Algorithm::AStar, &bend).map(|mut route| {
            route.stages.last_mut().into_iter().for_each(|last| stop_at_touch(query, last));
            smooth::fit(query, route, &mut Default::default())
        });
    let best = weighed.filter(|weighed| weighed.cost < shortest.cost).unwrap_or(shortest);
    Some(Route { is_approximate: true, ..best })
}

/// A walk ends where it comes within reach of the goal.
fn stop_at_touch(Query { terrain, goal, .. }: &Query, stage: &mut Stage) {
    let ([.., before, end], None) = (&mut stage.walk[..], &stage.crossing) else { return };
    let Some(area) = goal.areas.iter().find(|area| area.deepest.at == *end) else { return };
    let share = plan::circle_crossings(before.xz(), end.xz(), goal.centre, area.reach)
        .map_or(1.0, |[enters, _]| enters.clamp(0.0, 1.0));
    let touch = before.lerp(*end, share).xz();
    if terrain.mesh.contains(area.deepest.polygon, touch) {
        *end = terrain.mesh.spot(area.deepest.polygon, touch).at;
    }
}

fn bent(terrain: &Terrain, mut corners: Vec<Spot>) -> Vec<DVec3> {
    let via = |from: Spot, corner: Spot, to: Spot| terrain.price(from, corner.at) + terrain.price(corner, to.at);
    let straighten = |corners: &mut Vec<Spot>| {
        let mut index = 1;
        while let Some(&[from, corner, to]) = corners.get(index - 1..index + 2) {
            let direct = terrain.price(from, to.at);
            if direct.is_finite() && direct <= via(from, corner, to) + GAIN {
                corners.remove(index);
                index = (index - 1).max(1);
            } else {
                index += 1;
            }
        }
    };
    for step in STEPS.map(|radii| radii * terrain.body.radius) {
        for _ in 0..ROUNDS {
            straighten(&mut corners);
            let mut has_moved = false;
            for index in 1..corners.len() - 1 {
                let (from, own, to) = (corners[index - 1], corners[index], corners[index + 1]);
                // A corner on a border must slide along it.
                let sides = terrain.mesh.edges_of(own.polygon).iter().filter(|edge| {
                    plan::nearest_on_segment(edge.from, edge.to, own.at.xz()).distance(own.at.xz()) < step
                });
                let along = sides.flat_map(|edge| [edge.to - edge.from, edge.from - edge.to]).map(DVec2::normalize);
                let mut least = via(from, own, to) - GAIN;
                for target in along.chain(plan::compass(8)).map(|way| own.at.xz() + way * step) {
                    let moved = terrain.mesh.walk_toward(own, target);
                    let cost = if moved.at.xz().distance(target) < 1e-6 { via(from, moved, to) } else { f64::INFINITY };
                    if cost < least {
                        (corners[index], least, has_moved) = (moved, cost, true);
                    }
                }
            }
            if !has_moved {
                break;
            }
        }
    }
    straighten(&mut corners);
    corners.iter().map(|corner| corner.at).collect()
}
