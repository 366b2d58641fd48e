//! The ways onto an anchor's rope: by a leap from the floors round it, and from a pad.

use super::Prover;
use super::boardings::{Boarding, boardings};
use crate::geometry::{DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::motion::{Sphere, Trial};
use crate::navmesh::{Spot, Terrain};
use std::collections::BTreeSet;

/// Of the islands round an anchor, so many of the nearest are sure to be tried.
const ISLANDS: usize = 16;
/// Of the other anchors, so many of the nearest are lined up with.
const NEIGHBOURS: usize = 4;

/// The space from which a body might get onto an anchor's rope.
pub struct Catchment<'a> {
    prover: Prover<'a>,
    anchor: u32,
    /// Its middle, its radius in plan, and half its height.
    middle: DVec3,
    reach: f64,
    up: f64,
}

#[derive(Clone, Copy)]
pub struct TakeOff {
    pub spot: Spot,
    /// Whether the floor ends there, on the way to the anchor.
    pub is_brink: bool,
}

impl<'a> Catchment<'a> {
    pub fn new(prover: Prover<'a>, anchor: u32) -> Self {
        let body = prover.terrain.at_its_highest();
        let up = (body.hook_range + body.apex()) / 2.0 + body.height;
        let middle = prover.terrain.mover().anchor(anchor) + DVec3::Y * (body.height - up);
        Self { prover, anchor, middle, reach: body.hook_range + 0.7 * body.jump_range(0.0).unwrap_or(0.0), up }
    }

    /// The nearest spot of each island.
    fn shores(&self) -> Vec<Spot> {
        let (terrain, mut islands) = (self.prover.terrain, BTreeSet::new());
        let mut spots = terrain.mesh.spots_near(self.middle, self.reach, self.up);
        spots.order_by(|a, b| self.distance(a.at).total_cmp(&self.distance(b.at)));
        spots.into_iter().filter(|&spot| islands.insert(terrain.island(spot))).take(ISLANDS).collect()
    }

    fn distance(&self, point: DVec3) -> f64 {
        point.xz().distance(self.middle.xz())
    }

    pub fn toward(&self, point: DVec3) -> Option<DVec2> {
        (point - self.middle).xz().try_normalize()
    }

    /// All round the compass, and those from which a straight swing leads to an island or to another anchor.
    pub fn all_spokes(&self) -> Vec<DVec2> {
        let mover = self.prover.terrain.mover();
        let mut others: Vec<_> =
            mover.anchors().filter(|&other| other != self.anchor).map(|other| mover.anchor(other)).collect();
        others.order_by(|a, b| self.distance(*a).total_cmp(&self.distance(*b)));
        let shores = self.shores().into_iter().map(|shore| shore.at);
        let aims = others.into_iter().take(NEIGHBOURS).chain(shores).filter_map(|aim| self.toward(aim));
        let mut spokes = Vec::<DVec2>::new();
        for spoke in aims.map(|way| -way).chain(plan::compass(16)) {
            spokes.extend(spokes.iter().all(|other| other.dot(spoke) < 0.99).then_some(spoke));
        }
        spokes
    }

    /// So many along each spoke, and wherever a floor ends on the way in.
    pub fn take_offs(&self, spokes: &[DVec2], rings: u32) -> Vec<TakeOff> {
        let Terrain { mesh, body, .. } = self.prover.terrain;
        let along = |spoke: DVec2| {
            let share = move |ring: u32| 0.25 + 0.75 * (f64::from(ring) + 0.5) / f64::from(rings);
            (0..rings).map(move |ring| self.middle + plan::lift(spoke, 0.0) * self.reach * share(ring))
        };
        let open: Vec<_> =
            spokes.iter().copied().flat_map(along).flat_map(|point| mesh.spots_near(point, 0.0, self.up)).collect();
        let brinks = open.iter().map(|&spot| mesh.walk_toward(spot, self.middle.xz())).chain(self.shores());
        let brinks = brinks.filter(|spot| self.distance(spot.at) > body.radius);
        let mut places = BTreeSet::new();
        let all = brinks.map(|spot| TakeOff { spot, is_brink: true });
        let all = all.chain(open.iter().map(|&spot| TakeOff { spot, is_brink: false }));
        all.filter(|from| places.insert((from.spot.at / (2.0 * body.radius)).round().as_ivec3().to_array())).collect()
    }

    /// Takes off in each way that the body has, heading for the anchor turned by each of some sines.
    pub fn catches(&self, from: Spot, turns: &[f64], mark: Option<Sphere>) -> Vec<Boarding<'a>> {
        let (prover, Some(outward)) = (self.prover, self.toward(from.at)) else { return Vec::new() };
        let body = &prover.terrain.body;
        let run_off = move |steer: DVec2| {
            let mut trial = prover.run_up(prover.ready(from.at)?, prover.room_behind(from.at, steer), steer)?;
            prover.run_off(&mut trial, steer, 3.0 * body.radius).map(|()| trial)
        };
        let launches = |&sine: &f64| {
            let steer = -outward.rotate(DVec2::new((1.0 - sine * sine).sqrt(), sine));
            let launch = move |prover: Prover<'a>| match prover.leaper().jump_speed > 0.0 {
                true => prover.spring(from.at, steer, f64::INFINITY),
                false => run_off(steer),
            };
            prover.by_each_leap().filter(|prover| !prover.own_leap().is_fitted()).flat_map(launch)
        };
        let catch = |mut trial: Trial<'a>| {
            trial.mark = mark;
            trial.fly_past_anchors(DVec2::ZERO, &[self.anchor], &|_| false)
        };
        turns.iter().flat_map(launches).flat_map(catch).map(|trial| Boarding { entry: from, trial }).collect()
    }
}

/// Those from every pad, steered toward each anchor in reach as well as left alone.
pub fn from_pads<'a>(prover: Prover<'a>, mark: Option<Sphere>) -> Vec<Boarding<'a>> {
    let mover = prover.terrain.mover();
    let mut caught = Vec::new();
    for pad in &mover.level.launchers {
        for Boarding { entry, mut trial } in boardings(prover, pad, true) {
            trial.mark = mark;
            trial.be_launched();
            let anchors = trial.anchors_in_reach();
            let toward = |&anchor: &u32| -mover.rope_vector(trial.motion.feet, anchor).xz().normalize_or_zero();
            let steered =
                anchors.iter().filter(|_| mover.body.air_control > 0.0).map(|anchor| (toward(anchor), vec![*anchor]));
            for (steer, anchors) in steered.chain([(DVec2::ZERO, anchors.clone())]) {
                let catches = trial.clone().fly_past_anchors(steer, &anchors, &|_| false);
                caught.extend(catches.into_iter().map(|trial| Boarding { entry, trial }));
            }
        }
    }
    caught
}
