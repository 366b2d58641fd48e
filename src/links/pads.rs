//! Links through pads and triggers: the ways onto one, and wherever its flight can be steered, others of them included.

use super::boardings::{Boarding, RIM_ENTRIES, aim_at, boardings};
use super::encores::{farther_flights, has_encores};
use super::flights::{Flight, bits};
use super::repair::leaps_round;
use super::{Crossing, Draft, Link, Prover, Source, Tally};
use crate::geometry::{Bounds, DVec2, DVec3, Order, Vec3Swizzles, describe};
use crate::input::{Field, Problem};
use crate::job::Meter;
use crate::level::Launcher;
use crate::motion::{Motion, Trial};
use crate::moves::Move;
use crate::navmesh::{Spot, Terrain};
use std::collections::BTreeSet;

/// The most places that one flight is steered to.
const AIMS: usize = 40;
const LONGEST_CHAIN: u32 = 16;
pub async fn generate(prover: Prover<'_>, tally: &mut Tally, meter: &Meter) -> Vec<Draft> {
    let pads = &prover.terrain.level.launchers;
    let mut drafts: Vec<Draft> = Vec::new();
    for (done, pad) in pads.iter().enumerate() {
        let (first, source) = (drafts.len(), Source::Pad(done as u32));
        let is_own = |_: &Link, first: &Crossing| first.source == source;
        if let Some(kept) = prover.repair.and_then(|repair| repair.kept(&reach(prover.terrain, pad), &is_own)) {
            drafts.extend(kept);
            continue;
        }
        let mut islands = BTreeSet::new();
        for (index, Boarding { entry, trial }) in boardings(prover, pad, true).into_iter().enumerate() {
            meter.pause(done, pads.len()).await;
            // Steering makes up for where the pad was stepped on, so not every way onto it needs every flight.
            let explored = match islands.insert(prover.terrain.island(entry)) {
                true => LONGEST_CHAIN,
                false => u32::from(index % 3 == 0 || index >= RIM_ENTRIES as usize),
            };
            let flights = flights_of_chain(prover, trial, &[], explored);
            tally.proposed += flights.len();
            let kind = if pad.to.is_some() { Move::Teleport } else { Move::Pad };
            for crossing in flights.iter().filter_map(|flight| prover.judge(kind, entry, flight).ok()) {
                tally.proven += 1;
                file(prover.terrain, Crossing { source, ..crossing }, &mut drafts, first);
            }
        }
    }
    drafts
}

/// The triggers that would put the body where it has no room, and so never fire.
pub fn problems(terrain: &Terrain) -> impl Iterator<Item = Problem> {
    terrain.level.settings.triggers.iter().enumerate().filter_map(|(index, trigger)| {
        let to = DVec3::from(trigger.to?);
        let message = format!("The teleporter has no room for the body at {}.", describe(to));
        let is_shut = terrain.mover().arrival(to, trigger.launch.map(Into::into)).is_none();
        is_shut.then(|| Field::default().child("level.triggers").item(index).problem(message))
    })
}

/// Round the ways onto a pad, its flights, and those of the pads that they may lead to.
pub fn reach(terrain: &Terrain, pad: &Launcher) -> Vec<Bounds> {
    let (body, lowest) = (&terrain.body, terrain.level.lowest());
    let flown = |pad: &Launcher| {
        let (at, launch) = (pad.mouth(), pad.velocity());
        let time = body.passing_times(launch.y, lowest - at.y - pad.radius).map_or(0.0, |[_, down]| down);
        let time = time + terrain.at_its_utmost().jump_time(0.0).filter(|_| has_encores(&terrain.body)).unwrap_or(0.0);
        let steered = (body.air_control * time / 2.0).min(body.max_air_speed + launch.xz().length()) * time;
        Bounds::of([at, at + launch * time])
            .grown(DVec3::splat(pad.radius + steered + body.radius).with_y(f64::INFINITY))
    };
    let (mut ridden, mut reach) = (vec![pad], Vec::new());
    while let Some(bounds) = ridden.get(reach.len()).map(|pad| flown(pad)) {
        for other in &terrain.level.launchers {
            let is_met = bounds.grown(DVec3::splat(other.radius)).overlaps(&Bounds::of([other.at]));
            ridden.extend((is_met && !ridden.contains(&other)).then_some(other));
        }
        reach.push(bounds);
    }
    reach.push(leaps_round(terrain, Bounds::of([pad.at]).grown(DVec3::splat(pad.radius))));
    reach
}

/// Adds a crossing to the link, from `first` on, that joins the same two islands.
fn file(terrain: &Terrain, crossing: Crossing, drafts: &mut Vec<Draft>, first: usize) {
    let islands = |crossing: &Crossing| [crossing.entry, crossing.exit].map(|end| terrain.island(end));
    match drafts[first..].iter_mut().find(|draft| islands(&draft.spine[0]) == islands(&crossing)) {
        Some(draft) => draft.slanted.push(crossing),
        None => drafts.push(Draft { spine: vec![crossing], slanted: Vec::new(), placed: None }),
    }
}

/// Flies on from a body that is on a pad or in the air, until it has settled or is lost: unsteered, steered to each of
/// `wanted`, and if `explore` is set, to every floor and pad in reach. Each pad met is ridden on in the same way, once.
pub fn flights<'a>(prover: Prover<'a>, start: Trial<'a>, wanted: &[DVec3], explore: bool) -> Vec<Trial<'a>> {
    flights_of_chain(prover, start, wanted, if explore { u32::MAX } else { 0 })
}

/// The same, exploring only from so many pads of a chain.
fn flights_of_chain<'a>(prover: Prover<'a>, start: Trial<'a>, wanted: &[DVec3], explored: u32) -> Vec<Trial<'a>> {
    let terrain = prover.terrain;
    let (mut pending, mut ridden, mut ended) = (vec![start], Vec::new(), Vec::new());
    while let Some(mut trial) = pending.pop() {
        if let Some(pad) = trial.mover.launcher_at(&trial.motion) {
            if ridden.contains(&pad) || trial.pads_ridden >= LONGEST_CHAIN {
                continue;
            }
            ridden.push(pad);
            trial.be_launched();
        }
        if !trial.is_flying() {
            if trial.mover.launcher_at(&trial.motion).is_some() { &mut pending } else { &mut ended }.push(trial);
            continue;
        }
        let explore = explored > 0 && trial.pads_ridden <= explored;
        let aims =
            wanted.iter().copied().chain(if explore { aims_in_reach(terrain, &trial.motion) } else { Vec::new() });
        let steers =
            aims.filter_map(|aim| terrain.body.steering(&trial.motion, aim, 1).filter(|steer| steer.length() <= 1.0));
        let steers = std::iter::once(DVec2::ZERO).chain(steers.take(AIMS));
        for flight in steers.filter_map(|steer| glide(prover, &trial, steer)) {
            if flight.mover.launcher_at(&flight.motion).is_some() { &mut pending } else { &mut ended }.push(flight);
        }
        if explore && has_encores(&terrain.body) {
            let more = farther_flights(terrain, &trial, &ended);
            ended.extend(more);
        }
    }
    ended
}

fn glide<'a>(prover: Prover<'a>, trial: &Trial<'a>, steer: DVec2) -> Option<Trial<'a>> {
    let [from, feet, velocity] = [trial.start, trial.motion.feet, trial.motion.velocity].map(bits);
    let key =
        Flight::Glide { from, ticks: trial.script.ticks(), feet, velocity, steer: steer.to_array().map(f64::to_bits) };
    let fly = || {
        let mut flight = trial.clone();
        flight.fly(steer, |_| false);
        Ok(flight)
    };
    prover.recall_or(key, fly).ok()
}

/// The other pads, and a point of each polygon that steering might reach: one on each island first.
fn aims_in_reach(terrain: &Terrain, motion: &Motion) -> Vec<DVec3> {
    let (mesh, body, bounds) = (&terrain.mesh, &terrain.body, terrain.level.bounds());
    let time_to = |height: f64| body.passing_times(motion.velocity.y, height - motion.feet.y).map(|[_, down]| down);
    let Some(longest) = time_to(bounds.min.y).filter(|_| body.air_control > 0.0) else { return Vec::new() };
    let drift = motion.velocity.with_y(0.0) * longest / 2.0;
    let near = mesh.spots_near(
        motion.feet + drift,
        drift.length() + body.air_control * longest * longest / 2.0,
        bounds.size().y,
    );
    let aim = |spot: Spot| {
        let unsteered = (motion.feet + motion.velocity * time_to(spot.at.y)?).xz();
        let nearest = mesh.nearest_in(spot.polygon, unsteered).at.xz();
        let aim = mesh.spot(spot.polygon, nearest.move_towards(mesh.centre(spot.polygon), body.radius / 2.0));
        body.steering(motion, aim.at, 1).map(|steer| (steer.length(), aim)).filter(|(effort, _)| *effort <= 1.0)
    };
    let mut aims: Vec<_> = near.into_iter().filter_map(aim).collect();
    aims.order_by(|a, b| a.0.total_cmp(&b.0));
    let mut islands = Vec::new();
    let (firsts, others): (Vec<_>, Vec<_>) = aims.into_iter().map(|(_, aim)| aim).partition(|&aim| {
        let is_first = !islands.contains(&terrain.island(aim));
        islands.push(terrain.island(aim));
        is_first
    });
    let pads = terrain.level.launchers.iter().map(|pad| aim_at(terrain, pad, motion.feet.y));
    firsts.iter().map(|aim| aim.at).chain(pads).chain(others.iter().map(|aim| aim.at)).collect()
}
