//! Where a crowd's agents start, and the spots that they go to.

use super::CrowdSettings;
use crate::course::Checkpoint;
use crate::geometry::{DVec2, DVec3, Purpose, Random, Vec3Swizzles, describe, plan};
use crate::input::{Field, Refusal, grouped};
use crate::links::Reach;
use crate::motion::Motion;
use crate::navmesh::Spot;
use crate::route::Navigator;
use crate::volume::{Daring, Passes};
use std::collections::BTreeMap;

/// Spots that are drawn for each agent. Its start is the first with room.
const TRIES: usize = 24;
/// Radii between two agents at the start.
const APART: f64 = 2.05;

/// By station. A wandering crowd has one.
pub fn draw_spots(
    navigator: &Navigator,
    settings: &CrowdSettings,
    seed: u32,
    field: &Field,
) -> Result<Vec<Vec<Spot>>, Refusal> {
    let terrain = &navigator.terrain;
    let count = TRIES * (settings.count / settings.stations.len().max(1) + 8);
    if let Some(volume) = navigator.volume.as_ref().filter(|_| settings.stations.is_empty()) {
        let berths = volume.scatter(terrain.mover(), None, seed).take(count);
        let spots: Vec<_> = berths.map(|berth| Spot::aloft(volume.feet(berth))).collect();
        return (!spots.is_empty())
            .then(|| vec![spots])
            .ok_or_else(|| field.refuse("has no air with room for the body."));
    }
    if settings.stations.is_empty() {
        let areas = terrain.mesh.island_areas();
        let largest = (0..areas.len()).max_by(|&a, &b| areas[a].total_cmp(&areas[b]));
        let largest =
            largest.ok_or_else(|| field.refuse("needs floor that no prop ever comes to, and there is none."))?;
        let reach = navigator.reach_from(largest as u32);
        return Ok(vec![
            terrain.mesh.scatter(|island| reach[island as usize] == Reach::ThereAndBack, seed).take(count).collect(),
        ]);
    }
    let mut random = Random::new(seed, Purpose::Crowd);
    field.child("stations").map(&settings.stations, usize::MAX, |&Checkpoint { at, radius, .. }, field| {
        let (centre, up) = (DVec3::from(at), radius.max(terrain.body.height / 2.0));
        let mut either_way = || random.unit() * 2.0 - 1.0;
        let mut on_floor = || {
            let offset = Some(DVec2::new(either_way(), either_way())).filter(|offset| offset.length() <= 1.0)?;
            terrain.mesh.spots_near(centre + plan::lift(offset * radius, 0.0), 0.0, up).first().copied()
        };
        let spots: Vec<_> = match &navigator.volume {
            Some(volume) => {
                let offsets = (0..2 * count).map(|_| DVec3::from([(); 3].map(|()| either_way())));
                let middles = offsets.filter(|offset| offset.length() <= 1.0).map(|offset| centre + offset * radius);
                let passes = Passes::of(terrain.mover(), Daring::Nothing);
                // A station may be set on the floor.
                let berth = |at: DVec3| {
                    let nearest =
                        *volume.berths_near(at, 1.1 * volume.waist.y, &|cell| volume.is_open(cell, passes)).first()?;
                    (terrain.level.is_clear(at, nearest.at) && !terrain.level.is_inside_solid(at)).then_some(nearest)
                };
                middles.filter_map(berth).map(|berth| Spot::aloft(volume.feet(berth))).collect()
            }
            None => (0..count).filter_map(|_| on_floor()).collect(),
        };
        if spots.is_empty() {
            let (place, nearest) = match navigator.volume {
                Some(_) => ("air", navigator.spot_at(centre)),
                None => ("floor", terrain.mesh.nearest(centre)),
            };
            let nearest = nearest.map(|spot| format!(" The nearest free spot is {}.", describe(spot.at)));
            return Err(field.refuse(format!("has no {place} with room for the body.{}", nearest.unwrap_or_default())));
        }
        Ok(spots)
    })
}

/// Each agent's station and start.
pub fn starts(
    navigator @ Navigator { terrain, .. }: &Navigator,
    spots: &[Vec<Spot>],
    count: usize,
    field: &Field,
) -> Result<Vec<(usize, Spot, Motion)>, Refusal> {
    let (apart, mut taken) = (APART * terrain.body.radius, BTreeMap::<_, Vec<DVec3>>::new());
    let mut unused: Vec<_> = spots.iter().map(|spots| spots.iter()).collect();
    let start = |agent: usize| {
        let station = agent % spots.len();
        let found = unused[station].find_map(|&spot| {
            let cell = (spot.at.xz() / apart).floor().as_ivec2();
            let near = (-1..=1)
                .flat_map(|x| (-1..=1).map(move |z| (cell.x + x, cell.y + z)))
                .filter_map(|cell| taken.get(&cell));
            let is_near = |other: &DVec3| {
                other.xz().distance(spot.at.xz()) < apart && (other.y - spot.at.y).abs() < terrain.body.height
            };
            (!near.flatten().any(is_near)).then_some(())?;
            let standing = || terrain.mover().stand(spot.at).filter(|motion| terrain.mover().is_footed(motion));
            let motion = if spot.is_aloft() { navigator.rest_at(spot) } else { standing() }?;
            taken.entry((cell.x, cell.y)).or_default().push(spot.at);
            Some((station, spot, motion))
        });
        let place = if spots.len() > 1 { format!("stations[{station}]") } else { "the floor".into() };
        found.ok_or_else(|| {
            let [count, agent] = [count, agent].map(grouped);
            field.child("count").refuse(format!("is {count}, but {place} is full once {agent} have been placed."))
        })
    };
    (0..count).map(start).collect()
}
