//! An engine's navmesh laid over the body's own: which points of the one are which of the other.

use super::sheet::{Footing, Sheet};
use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::navmesh::{Spot, Terrain};

/// The rim by which two bakers differ, in radii. Recast rounds the radius up to cells, and then simplifies by 1.3 more.
const RIM: f64 = 1.5;
/// A polygon with no heights inside it may pass this many body heights over or under the ground between its corners.
const SAG: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Overlay<'a> {
    pub terrain: &'a Terrain,
    pub sheet: &'a Sheet,
}

impl Overlay<'_> {
    pub fn rim(&self) -> f64 {
        RIM * self.terrain.body.radius
    }

    /// How far a navmesh may be over or under the ground that it stands for.
    pub fn play(&self) -> f64 {
        self.terrain.body.step_height + self.terrain.body.radius / 4.0
    }

    fn sag(&self) -> f64 {
        SAG * self.terrain.body.height
    }

    /// Whether two points that are near in plan are on one floor: at one height, or else the ground runs there from a
    /// corner of the triangle, as it does over a hill but not onto a crate.
    fn is_same_floor(&self, theirs: Footing, own: DVec3) -> bool {
        let Terrain { mesh, body, .. } = self.terrain;
        let is_walked_from = |corner: &DVec3| {
            let start = mesh.spots_near(*corner, self.rim(), self.play() + body.radius).first().copied();
            start.is_some_and(|start| mesh.walk_toward(start, own.xz()).at.distance(own) <= self.play())
        };
        (theirs.at.y - own.y).abs() <= self.play() + theirs.at.xz().distance(own.xz()) / 2.0
            || self.sheet.triangles[theirs.triangle as usize].corners.iter().any(is_walked_from)
    }

    /// The engine's floor within `across` of a point on the ground, the nearest first.
    pub fn theirs_near(&self, own: DVec3, across: f64) -> impl Iterator<Item = Footing> + '_ {
        let mut near = self.sheet.near(own, across, self.sag());
        near.order_by(|a, b| a.at.distance_squared(own).total_cmp(&b.at.distance_squared(own)));
        near.into_iter().filter(move |&theirs| self.is_same_floor(theirs, own))
    }

    /// The body's own floor within `across` of a point of the engine's.
    pub fn own_near(&self, theirs: Footing, across: f64) -> Option<Spot> {
        let near = self.terrain.mesh.spots_near(theirs.at, across, self.sag());
        near.into_iter().find(|own| self.is_same_floor(theirs, own.at))
    }
}
