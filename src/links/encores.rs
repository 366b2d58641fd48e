//! Moves that are added to a flight which no leap began: after a pad, a swing or a ladder.

use crate::geometry::{DVec2, Vec3Swizzles, plan};
use crate::motion::{Body, Input, Trial};
use crate::moves::Move;
use crate::navmesh::Terrain;

/// The most moves that are tried in one flight, and the most of those that are kept for each island.
pub const ENCORES: usize = 32;
const KEPT_ENCORES: usize = 2;

fn had_by(body: &Body) -> impl Iterator<Item = Move> {
    Move::ALL.into_iter().filter(|made| made.facts().is_encore && made.rules().is_had_by(body))
}

pub fn has_encores(body: &Body) -> bool {
    had_by(body).next().is_some()
}

/// Each that the body could make now, as a copy that has just made it.
pub fn encores_now<'a>(trial: &Trial<'a>, heading: DVec2) -> impl Iterator<Item = Trial<'a>> {
    had_by(trial.mover.body).filter_map(move |made| made.rules().encore(&trial.mover, &trial.motion, heading)).map(
        |input| {
            let mut copy = trial.clone();
            copy.step(input);
            copy
        },
    )
}

/// The flights that part from one by such moves, each flown to its end: so many at most, the earliest first.
pub fn encores<'a>(trial: &Trial<'a>, steer: DVec2, most: usize) -> impl Iterator<Item = Trial<'a>> + use<'a> {
    let heading = steer.try_normalize().unwrap_or(trial.motion.velocity.xz().normalize_or_zero());
    let (mut flights, mut done) = (Vec::from_iter(has_encores(trial.mover.body).then(|| trial.clone())), 0);
    while let Some(mut flight) = flights.get(done).cloned() {
        let mut is_made = [false; Move::ALL.len()];
        while flight.is_flying() && !flight.is_lost() {
            for copy in encores_now(&flight, heading).take((most + 1).saturating_sub(flights.len())) {
                // Only a move that lifts ends elsewhere for being made later.
                let acted = copy.motion.acted;
                let is_new = !std::mem::replace(&mut is_made[acted as usize], true) || acted.facts().lifts;
                flights.extend(is_new.then_some(copy));
            }
            flight.step(Input::toward(steer));
        }
        (flights[done], done) = (flight, done + 1);
    }
    flights.into_iter().skip(1).map(stepped_in)
}

/// One that has come to stand on the very edge by a move of its own takes a step in from it.
fn stepped_in(mut trial: Trial) -> Trial {
    let (radius, last) = (trial.mover.body.radius, trial.script.inputs().filter(Input::presses_any).last());
    let heading = last.map(|input| input.steer).filter(|_| trial.motion.acted.facts().is_encore && trial.is_footed());
    if let Some(heading) =
        heading.filter(|&heading| trial.mover.room_along(trial.motion.feet, heading, 1.25 * radius) > radius)
    {
        trial.walk_to(trial.motion.feet.xz() + heading * 0.85 * radius);
    }
    trial
}

/// Those that end anywhere but on the islands that `plain` flights do.
pub fn farther_flights<'a>(terrain: &Terrain, trial: &Trial<'a>, plain: &[Trial]) -> Vec<Trial<'a>> {
    let island = |flight: &Trial| {
        let footing = flight.is_footed().then(|| terrain.spot_underfoot(flight.motion.feet, terrain.body.radius / 4.0));
        footing.flatten().map(|spot| terrain.island(spot))
    };
    let (known, mut found): (Vec<_>, _) = (plain.iter().filter_map(island).map(Some).collect(), Vec::new());
    let ahead = trial.motion.velocity.xz().normalize_or(DVec2::X);
    let steers = plan::compass(if terrain.body.air_control > 0.0 { 8 } else { 0 })
        .flat_map(|turn| [1.0, 0.4].map(|share| ahead.rotate(turn) * share));
    let flights = [DVec2::ZERO].into_iter().chain(steers).flat_map(|steer| encores(trial, steer, ENCORES));
    let is_new = |flight: &Trial| {
        let end = (island(flight), flight.motion.is_held, flight.touched.is_some());
        found.push(end);
        let kept = if end.0.is_some() { KEPT_ENCORES } else { 4 * KEPT_ENCORES };
        (end.2 || !known.contains(&end.0)) && found.iter().filter(|&&other| other == end).count() <= kept
    };
    flights.filter(|flight| !flight.is_lost()).filter(is_new).collect()
}
