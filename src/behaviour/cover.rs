//! The quickest place to get to that an enemy cannot see.

use super::blackboard::is_hidden;
use crate::combat::Fighter;
use crate::geometry::{Order, Vec3Swizzles, plan};
use crate::navmesh::Spot;

/// Metres within which cover is sought.
const RANGE: f64 = 20.0;
/// The nearest hidden spots in a straight line, of which the quickest is taken.
const SHORTLIST: usize = 12;

/// Tries the middle of each wall of the navmesh, and of each polygon. Both shoulders must be hidden too.
pub fn find_cover(own: &Fighter) -> Option<Spot> {
    let (navigator, (threat, _)) = (&own.navigator, own.senses.memory?);
    let (mesh, here) = (
        &navigator.terrain.mesh,
        navigator.terrain.footing(own.feet()).or_else(|| navigator.terrain.mesh.nearest(own.feet()))?,
    );
    let is_cover = |spot: &Spot| {
        let shoulder = plan::lift((spot.at - threat).xz().perp().normalize_or_zero(), 0.0) * own.body().radius;
        [0.0, -1.0, 1.0].into_iter().all(|side| is_hidden(own, spot.at + shoulder * side, threat))
    };
    if is_cover(&here) {
        return Some(here);
    }
    let reached = navigator.links.islands.reached_from(mesh.island(here.polygon));
    let near = mesh.spots_near(own.feet(), RANGE, RANGE).into_iter().map(|spot| spot.polygon);
    let places = near.filter(|&polygon| reached[mesh.island(polygon) as usize]).flat_map(|polygon| {
        let walls = mesh.edges_of(polygon).iter().filter(|edge| edge.twin.is_none());
        walls
            .map(|wall| wall.from.midpoint(wall.to))
            .chain([mesh.centre(polygon)])
            .map(move |at| mesh.spot(polygon, at))
    });
    let mut places: Vec<_> = places.collect();
    places.order_by(|a, b| a.at.distance_squared(here.at).total_cmp(&b.at.distance_squared(here.at)));
    let shortlist: Vec<_> = places.into_iter().filter(is_cover).take(SHORTLIST).map(Some).collect();
    navigator.quickest_of(here, &shortlist)
}
