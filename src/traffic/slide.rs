//! Keeps a jostled agent on the navmesh.

use super::Manners;
use crate::agent::Walker;
use crate::geometry::{DVec2, Vec3Swizzles};
use crate::motion::TICK;
use crate::navmesh::{NavMesh, Spot};

/// The navmesh's edge has notches of a cell along a wall that lies askew. Anything under so many cells is slid past.
pub const NOTCH: f64 = 1.5;

/// Where a short move ends that slides along any wall it meets: the polygon, and the point in plan.
#[inline(always)]
pub fn slide(mesh: &NavMesh, from: Spot, target: DVec2) -> (u32, DVec2) {
    if mesh.contains(from.polygon, target) { (from.polygon, target) } else { slide_out(mesh, from, target) }
}

fn slide_out(mesh: &NavMesh, from: Spot, target: DVec2) -> (u32, DVec2) {
    let nearest_in = |polygon: u32| (polygon, mesh.nearest_point_in(polygon, target));
    let (polygon, end) = nearest_in(mesh.end_of_walk(from, target).map_or(from.polygon, |(polygon, _)| polygon));
    if end == target {
        return (polygon, end);
    }
    // Routes lead through the very corners, and the wall beyond one belongs to another polygon.
    let corners = mesh.edges_of(polygon).iter().filter(|edge| edge.from.distance(end) < NOTCH * mesh.cell);
    let around = corners.flat_map(|edge| mesh.fan(edge.vertex)).map(|edge| nearest_in(mesh.edge(edge).polygon));
    let miss = |(_, point): (u32, DVec2)| point.distance_squared(target);
    around.fold((polygon, end), |best, other| if miss(other) < miss(best) { other } else { best })
}

impl Manners {
    /// Changes its input so that it slides along the edge, or brakes while it still can. Gives where that leads, if it knows.
    pub(super) fn keep_on_mesh(&self, walker: &mut Walker) -> Option<(u32, DVec2)> {
        (walker.navigator.volume.is_none() && self.can_dodge(walker)).then_some(())?;
        let terrain = &walker.navigator.terrain;
        let (feet, stride) = (walker.motion.feet.xz(), terrain.body.run_speed * TICK);
        let on_mesh = |target: DVec2| slide(&terrain.mesh, self.spot, target);
        let Some([acceleration, braking]) = terrain.body.inertia() else {
            let aimed = on_mesh(feet + walker.input.steer * stride);
            walker.input.steer = (aimed.1 - feet) / stride;
            return Some(aimed);
        };
        let velocity = walker
            .motion
            .velocity
            .xz()
            .move_towards(walker.input.steer * stride / TICK, acceleration.max(braking) * TICK);
        let stop = feet + velocity * (TICK + velocity.length() / (2.0 * braking));
        let leeway = feet.distance(self.spot.at.xz()).max(terrain.body.radius / 2.0);
        if on_mesh(stop).1.distance(stop) > leeway {
            walker.input.steer = DVec2::ZERO;
        }
        None
    }
}
