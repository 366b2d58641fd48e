//! Hand-placed links, each tried with the mover exactly where it was put.

use super::boardings::{Boarding, boardings};
use super::lane::Lane;
use super::pads::{self, flights};
use super::repair::leaps_round;
use super::tight::PlacedHop;
use super::{Attempt, Crossing, Draft, Fault, Link, Method, Prover, Tally};
use crate::geometry::{Bounds, DVec3, Vec3Swizzles, describe, plan};
use crate::input::{Field, Problem};
use crate::job::Meter;
use crate::level::{Launcher, PlacedKind, PlacedLink, TELEPORT_REACH};
use crate::motion::{GROUND_REACH, Input, Trial};
use crate::moves::{Move, Shape};
use crate::navmesh::{Spot, Terrain};

/// An end may be this many radii off the navmesh: on the very brink.
const OFF_MESH: f64 = 2.5;
/// A jump must land within this many metres, plus the radius, of its `to`.
const ACCURACY: f64 = 0.25;
const DROP_SPEEDS: u32 = 12;

/// Why a link is not made.
pub struct Miss {
    /// To follow "The jump".
    pub words: String,
    pub attempt: Option<Attempt>,
}

impl Miss {
    fn of(attempt: Attempt, terrain: &Terrain) -> Box<Self> {
        Box::new(Self { words: attempt.describe(terrain), attempt: Some(attempt) })
    }
}

impl From<String> for Box<Miss> {
    fn from(words: String) -> Self {
        Self::new(Miss { words, attempt: None })
    }
}

/// One that is not in the level's list. It has no crossings if it is made, but has an end off the navmesh.
pub fn prove_placed(prover: Prover, kind: PlacedKind, ends: [DVec3; 2]) -> Result<Vec<Crossing>, Box<Miss>> {
    prove(prover, Method::Generated, kind, ends, false)
}

pub(super) async fn prove_all(
    prover: Prover<'_>,
    method: Method,
    tally: &mut Tally,
    meter: &Meter,
) -> (Vec<Draft>, Vec<Problem>) {
    let links = &prover.terrain.level.settings.links;
    let (mut drafts, mut problems) = (Vec::new(), Vec::new());
    for (index, link) in links.iter().enumerate() {
        let is_own = |other: &Link, _: &Crossing| other.placed == Some(index);
        if let Some(repair) = prover.repair
            && let Some(kept) = repair.kept(&reach(prover.terrain, link), &is_own)
        {
            drafts.extend(kept);
            problems.extend(repair.problem(index));
            continue;
        }
        meter.pause(index, links.len()).await;
        let mut faults = Vec::new();
        for (way, ends) in link.ways().enumerate() {
            let kind = if link.kind == PlacedKind::Drop && way == 1 { PlacedKind::Jump } else { link.kind };
            let throws = link.launch.is_some() && way == 0;
            let results: Vec<_> =
                lanes(prover, link, ends).map(|ends| prove(prover, method, kind, ends, throws)).collect();
            let mut crossings: Vec<_> = results.iter().flatten().flatten().cloned().collect();
            tally.proposed += crossings.len().max(results.len());
            tally.proven += crossings.len();
            if let Some(Err(miss)) = results.iter().find(|result| result.is_err()) {
                let part = if crossings.is_empty() { "" } else { ", over part of its width," };
                let name = ["jump", "drop", "teleport"][kind as usize];
                faults.push(format!("The {name}{}{part} {}.", if way == 1 { " back" } else { "" }, miss.words));
            }
            let side_by_side = crossings.first().is_none_or(|first| first.kind.facts().shape == Some(Shape::Straight));
            let slanted = crossings.split_off(if side_by_side { crossings.len() } else { 1 });
            drafts.push(Draft { spine: crossings, slanted, placed: Some(index) });
        }
        problems.extend(
            (!faults.is_empty()).then(|| Field::default().child("level.links").item(index).problem(faults.join(" "))),
        );
    }
    (drafts, problems)
}

/// Round all that trying a link may pass through.
fn reach(terrain: &Terrain, link: &PlacedLink) -> Vec<Bounds> {
    let ends = [link.from, link.to].map(|end| Bounds::of([end.into()]).grown(DVec3::splat(link.width / 2.0)));
    let is_at_end = |pad: &&Launcher| {
        let top = Bounds::of([pad.at]).grown(DVec3::splat(pad.radius + GROUND_REACH));
        ends.iter().any(|end| end.overlaps(&top))
    };
    let ridden = terrain.level.launchers.iter().filter(is_at_end).flat_map(|pad| pads::reach(terrain, pad));
    let passed = if link.launch.is_some() {
        vec![terrain.level.bounds()]
    } else if link.kind == PlacedKind::Teleport {
        ends.to_vec()
    } else {
        vec![ends[0].union(ends[1])]
    };
    passed.into_iter().map(|bounds| leaps_round(terrain, bounds)).chain(ridden).collect()
}

/// Parallel pairs of ends across a link's width.
fn lanes(prover: Prover, link: &PlacedLink, ends: [DVec3; 2]) -> impl Iterator<Item = [DVec3; 2]> + use<> {
    let across = plan::lift((ends[1] - ends[0]).xz().normalize_or_zero().perp(), 0.0) * link.width;
    let gaps = (link.width / (1.25 * prover.terrain.body.radius)).ceil().min(400.0);
    (0..=gaps as usize)
        .map(move |lane| ends.map(|end| end + across * if gaps == 0.0 { 0.0 } else { lane as f64 / gaps - 0.5 }))
}

fn prove(
    prover: Prover,
    method: Method,
    kind: PlacedKind,
    [from, to]: [DVec3; 2],
    throws: bool,
) -> Result<Vec<Crossing>, Box<Miss>> {
    let terrain = prover.terrain;
    // It is taken by the search for tight ways, once that has come to its start.
    if let Some(hop) = PlacedHop::new(terrain, kind, [from, to]).filter(|_| !method.means().traces && !throws) {
        return if hop.is_made(prover) {
            Ok(Vec::new())
        } else {
            Err(format!("does not bring the body to {}", describe(to)).into())
        };
    }
    let ground = |point: DVec3| {
        terrain.mover().stand(point).ok_or_else(|| Miss::of(Attempt::untried(Fault::NoRoom, point), terrain))
    };
    let start = ground(from)?;
    let footing = |feet: DVec3| terrain.footing(feet).ok_or_else(|| format!("has no navmesh near {}", describe(feet)));
    if throws {
        return teleport(prover, footing(start.feet)?, start.feet).map_err(|attempt| Miss::of(attempt, terrain));
    }
    let end = ground(to)?.feet;
    let target = footing(end)?;
    if let Some(pad) = terrain.mover().launcher_at(&start).filter(|_| kind == PlacedKind::Jump) {
        return Ok(ride(prover, pad, target)?);
    }
    let lane = Lane { from: footing(start.feet)?, to: target, direction: (end - start.feet).xz().normalize_or_zero() };
    let crossings = match kind {
        PlacedKind::Jump => {
            let mut others = prover.by_each_leap().skip(1).filter(|other| !other.own_leap().opener.facts().cools);
            let by = |prover| jump(prover, &lane, start.feet, end);
            by(prover)
                .or_else(|first| others.find_map(|other| by(other).ok()).ok_or(first))
                .map(|crossing| vec![crossing])
        }
        PlacedKind::Drop => drop(prover, &lane, start.feet, end).map(|crossing| vec![crossing]),
        PlacedKind::Teleport => teleport(prover, lane.from, start.feet),
    };
    crossings.map_err(|attempt| Miss::of(attempt, terrain))
}

fn judge(prover: Prover, kind: Move, entry: Spot, trial: &Trial) -> Result<Crossing, Attempt> {
    prover.judge_within(kind, entry, trial, OFF_MESH * prover.terrain.body.radius)
}

fn jump(prover: Prover, lane: &Lane, from: DVec3, to: DVec3) -> Result<Crossing, Attempt> {
    let exact = Lane { from: Spot { at: from, ..lane.from }, to: Spot { at: to, ..lane.to }, ..*lane };
    let attempt = |late: bool| {
        let trial = prover.leap(from, to, late)?;
        let crossing = judge(prover, prover.own_leap().kind_of(&trial.script), lane.from, &trial)?;
        let is_near = crossing.landing.distance(to) <= ACCURACY + prover.terrain.body.radius;
        if is_near && prover.terrain.island(crossing.exit) == prover.terrain.island(lane.to) {
            Ok(crossing)
        } else {
            Err(Attempt::of(&trial, Fault::Missed))
        }
    };
    let result = attempt(false).or_else(|first| attempt(true).map_err(|_| first));
    result.map_err(|failed| exact.out_of_range(prover).map_or(failed, |fault| Attempt::untried(fault, from)))
}

/// A drop cannot be aimed as a jump can, so it may land short of `to`, or past it, if the rest is a straight walk.
fn drop(prover: Prover, lane: &Lane, from: DVec3, to: DVec3) -> Result<Crossing, Attempt> {
    let (terrain, body) = (prover.terrain, &prover.terrain.body);
    let at_speed = |speed: u32| {
        let steer = lane.direction * f64::from(speed) / f64::from(DROP_SPEEDS);
        let mut trial = prover.run_up(prover.ready(from)?, prover.room_behind(from, lane.direction), steer)?;
        prover.run_off(&mut trial, steer, from.xz().distance(to.xz()) + 2.0 * body.radius)?;
        trial.fly(if speed == DROP_SPEEDS { steer } else { steer * 0.0 }, |_| false);
        let crossing = judge(prover, Move::Drop, lane.from, &trial)?;
        let arrives =
            terrain.mesh.shortest_walk(crossing.exit, lane.to, crossing.exit.at.distance(lane.to.at) + body.radius);
        if arrives.is_some() { Ok(crossing) } else { Err(Attempt::of(&trial, Fault::Missed)) }
    };
    let cost = |crossing: &Crossing| crossing.cost(body) + crossing.end.feet.distance(to);
    let proven = (1..=DROP_SPEEDS).filter_map(|speed| at_speed(speed).ok());
    proven.min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or_else(|| at_speed(DROP_SPEEDS), Ok)
}

/// From the entrance itself, and from all round the edge of its reach.
fn teleport(prover: Prover, entry: Spot, from: DVec3) -> Result<Vec<Crossing>, Attempt> {
    let through = |entry: Spot, feet: DVec3, explore: bool| {
        let mut trial = prover.ready(feet)?;
        trial.step(Input::default().pressing(Move::Teleport));
        let judged: Vec<_> = flights(prover, trial.clone(), &[], explore)
            .iter()
            .map(|flight| judge(prover, Move::Teleport, entry, flight))
            .collect();
        let made: Vec<_> = judged.iter().flatten().cloned().collect();
        if made.is_empty() {
            Err(judged.into_iter().find_map(Result::err).unwrap_or(Attempt::of(&trial, Fault::Missed)))
        } else {
            Ok(made)
        }
    };
    let mut crossings = through(entry, from, true)?;
    let (end, rim) = (crossings[0].end, plan::compass(12).map(|way| from.xz() + way * TELEPORT_REACH * 0.95));
    let rim = rim.map(|point| prover.terrain.mesh.walk_toward(entry, point));
    crossings.extend(rim.flat_map(|spot| through(spot, spot.at, false)).flatten().filter(|other| other.end == end));
    Ok(crossings)
}

/// The flights of a pad that end near `target`. Where the pad is stepped on moves the landing by as much as its width.
fn ride(prover: Prover, pad: &Launcher, target: Spot) -> Result<Vec<Crossing>, String> {
    let terrain = prover.terrain;
    let flown = |Boarding { entry, trial }| {
        flights(prover, trial, &[target.at], false).into_iter().map(move |flight| (entry, flight))
    };
    let results: Vec<_> = boardings(prover, pad, false)
        .into_iter()
        .flat_map(flown)
        .map(|(entry, flight)| judge(prover, Move::Pad, entry, &flight))
        .collect();
    let near =
        |crossing: &&Crossing| terrain.mesh.shortest_walk(crossing.exit, target, 2.0 * pad.radius + 2.0).is_some();
    let crossings: Vec<_> = results.iter().flatten().filter(near).cloned().collect();
    match (results.iter().flatten().next(), results.first()) {
        _ if !crossings.is_empty() => Ok(crossings),
        (Some(elsewhere), _) => Err(format!("rides a pad whose flight lands at {}", describe(elsewhere.end.feet))),
        (_, Some(Err(attempt))) => Err(format!("rides a pad whose flight {}", attempt.describe(terrain))),
        _ => Err("starts on a pad that the body cannot get onto, or never leaves".into()),
    }
}
