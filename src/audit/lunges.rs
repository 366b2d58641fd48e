//! Flights straight at a sphere from the nearest floors in reach, whatever comes after the touch.

use super::territory::Territory;
use super::witness::Approach;
use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::links::leaping_reach;
use crate::motion::{Sphere, Trial};
use crate::navmesh::{Spot, Terrain};

/// So many of the nearest are tried.
const FLOORS: usize = 6;

pub fn lunges(territory: &Territory, sphere: Sphere) -> impl Iterator<Item = Approach> + '_ {
    let (terrain, [across, down, up]) = (territory.terrain(), leaping_reach(territory.terrain()));
    let (Terrain { mesh, body, .. }, slack) = (terrain, sphere.radius + terrain.body.radius);
    let (below, above) = (up + body.height + slack, down + slack);
    let spots =
        mesh.spots_near(sphere.centre + DVec3::Y * (above - below) / 2.0, across + slack, (above + below) / 2.0);
    let mut spots: Vec<_> =
        spots.into_iter().filter(|&spot| territory.reached[terrain.island(spot) as usize]).collect();
    spots.order_by(|a, b| a.at.distance(sphere.centre).total_cmp(&b.at.distance(sphere.centre)));
    let from = move |entry: Spot| {
        let (way, start) = ((sphere.centre - entry.at).xz().normalize_or_zero(), terrain.stand_on(entry)?);
        let mut ready = Trial::new(terrain.mover(), start);
        ready.walk_to(start.feet.xz() + way * ready.mover.room_along(start.feet, way, 2.0 * body.radius));
        ready.mark = Some(sphere);
        let styles = terrain
            .leaps
            .iter()
            .filter(|leap| !leap.needs_ledge)
            .flat_map(|leap| (1..=8).rev().map(move |eighths| (leap, f64::from(eighths) / 8.0)));
        { styles }.find_map(|(leap, share)| {
            let mut trial = ready.clone();
            trial.leap(leap, way * share, sphere.centre.y - start.feet.y - body.height / 2.0);
            let is_past = |trial: &Trial| trial.is_sinking() && trial.motion.feet.y < sphere.bounds(body).min.y;
            trial.fly(way * f64::from(share == 1.0), |trial| trial.touched.is_some() || is_past(trial));
            (trial.touched.is_some() && !trial.motion.is_dead).then(|| Approach {
                entry,
                start: start.feet,
                script: trial.script.clone(),
            })
        })
    };
    spots.into_iter().take(FLOORS).filter_map(from)
}
