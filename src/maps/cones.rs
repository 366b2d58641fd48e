//! The exact any-angle search between two spots, with a record of each cone for showing.

use super::settings::{Heuristic, PathSettings};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::navmesh::{NavMesh, Quest, Sight, Spot, Sweep, Window, distance_via};

struct Watched<'a> {
    settings: &'a PathSettings,
    goal: Spot,
    expansions: u32,
    sights: Option<Vec<Sight>>,
}

impl Quest for Watched<'_> {
    type Find = u32;

    /// Its only estimate is the straight way by the window, so every heuristic but `none` means that.
    fn estimate(&self, from: DVec2, window: Option<Window>) -> f64 {
        let to_window = window.map_or(0.0, |[right, left]| from.distance(plan::nearest_on_segment(right, left, from)));
        let weight = if self.settings.heuristic == Heuristic::None { 0.0 } else { self.settings.weight };
        to_window + weight * (distance_via(from, window, self.goal.at.xz()) - to_window)
    }

    fn look(&mut self, sight: &Sight, mut offer: impl FnMut(f64, u32)) {
        self.expansions += 1;
        self.sights.iter_mut().for_each(|sights| sights.push(*sight));
        if sight.polygon == self.goal.polygon && sight.cone.holds(self.goal.at.xz()) {
            offer(sight.so_far + sight.cone.apex.distance(self.goal.at.xz()), sight.root);
        }
    }
}

/// The path's corners, the number of cones that were expanded, and those cones if they are recorded.
pub fn search(
    mesh: &NavMesh,
    settings: &PathSettings,
    [from, goal]: [Spot; 2],
    is_recorded: bool,
) -> (Option<Vec<DVec3>>, u32, Vec<Sight>) {
    let mut sweep =
        Sweep::new(mesh, Watched { settings, goal, expansions: 0, sights: is_recorded.then(Vec::new) }, f64::INFINITY);
    sweep.depart(from, 0.0);
    let corners = sweep.next_find().map(|last| sweep.corners(last).0.into_iter().chain([goal.at]).collect());
    (corners, sweep.quest.expansions, sweep.quest.sights.unwrap_or_default())
}

/// The part of its polygon that a cone sees, counter-clockwise from above.
pub fn seen(mesh: &NavMesh, Sight { cone, polygon, .. }: &Sight) -> plan::Corners {
    let whole: plan::Corners =
        mesh.edges_of(*polygon).iter().rev().map(|edge| mesh.vertices[edge.vertex as usize].at).collect();
    let inside_right = plan::clip(&whole, |corner| cone.right.perp_dot(corner.xz() - cone.apex));
    plan::clip(&inside_right, |corner| (corner.xz() - cone.apex).perp_dot(cone.left))
}
