//! The quickest place to get to that an enemy cannot see.

use super::blackboard::is_hidden;
use crate::combat::Fighter;
use crate::geometry::{Bounds, DVec3, Order, Vec3Swizzles, plan};
use crate::navmesh::Spot;
use crate::route::Navigator;
use crate::volume::{Daring, Passes, VolumeMesh};

/// Metres within which cover is sought.
const RANGE: f64 = 20.0;
/// The nearest hidden spots in a straight line, of which the quickest is taken.
const SHORTLIST: usize = 12;

/// Both shoulders must be hidden too.
pub fn find_cover(own: &Fighter) -> Option<Spot> {
    let (navigator, (threat, _), here) = (&own.navigator, own.senses.memory?, own.navigator.spot_at(own.feet())?);
    let is_cover = |spot: &Spot| {
        let shoulder = plan::lift((spot.at - threat).xz().perp().normalize_or_zero(), 0.0) * own.body().radius;
        [0.0, -1.0, 1.0].into_iter().all(|side| is_hidden(own, spot.at + shoulder * side, threat))
    };
    if is_cover(&here) {
        return Some(here);
    }
    let mut places = match &navigator.volume {
        Some(volume) => in_air(volume, own)?,
        None => on_floor(navigator, here, own.feet()),
    };
    places.order_by(|a, b| a.at.distance_squared(here.at).total_cmp(&b.at.distance_squared(here.at)));
    let shortlist: Vec<_> = places.into_iter().filter(is_cover).take(SHORTLIST).map(Some).collect();
    navigator.quickest_of(here, &shortlist)
}

/// The middle of each wall of the navmesh, and of each polygon.
fn on_floor(Navigator { terrain, links, .. }: &Navigator, here: Spot, feet: DVec3) -> Vec<Spot> {
    let (mesh, reached) = (&terrain.mesh, links.islands.reached_from(terrain.island(here)));
    let near = mesh.spots_near(feet, RANGE, RANGE).into_iter().map(|spot| spot.polygon);
    let places = near.filter(|&polygon| reached[mesh.island(polygon) as usize]).flat_map(|polygon| {
        let walls = mesh.edges_of(polygon).iter().filter(|edge| edge.twin.is_none());
        walls
            .map(|wall| wall.from.midpoint(wall.to))
            .chain([mesh.centre(polygon)])
            .map(move |at| mesh.spot(polygon, at))
    });
    places.collect()
}

/// The middle of each face of each cell.
fn in_air(volume: &VolumeMesh, own: &Fighter) -> Option<Vec<Spot>> {
    let (here, passes) = (volume.departure(own.mover(), own.feet())?, Passes::of(own.mover(), Daring::Nothing));
    let near = volume.cells_in(Bounds::of([here.at]).grown(DVec3::splat(RANGE)));
    let cells = near.filter(|&cell| volume.island(cell) == volume.island(here.cell) && volume.is_open(cell, passes));
    let middles = cells.flat_map(|cell| volume.shape(cell).face_centres()).filter(|at| at.distance(here.at) < RANGE);
    Some(middles.map(|middle| Spot::aloft(middle - volume.waist)).collect())
}
