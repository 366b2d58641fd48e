//! A wave's jumps, drops and pad flights.

use super::Flood;
use crate::geometry::{Bounds, DVec3, Order, Vec3Swizzles, plan};
use crate::job::Meter;
use crate::links::pads;
use crate::links::tight::hop::Place;
use crate::links::tight::leap::{self, Flown, Vault};
use crate::links::tight::marks::Mark;
use crate::links::tight::source::{Source, is_in_view, leaping_reach, promising};
use crate::motion::{Motion, Trial};
use crate::moves::Move;
use crate::navmesh::{Spot, Terrain};
use std::collections::{BTreeMap, BTreeSet};

/// In one wave a mark is leapt at from so many places.
const LEAPS: usize = 4;
/// The most ways down onto the middle of one island, in one wave.
const DESCENTS: u32 = 12;
/// A mark is looked at from fewer places than are kept. Sides differ by about the inverse of this, in radians.
const KEPT_STARTS: usize = 32;
const SIDES: f64 = 7.0;

/// The places from which to leap at one mark, each with its side and height, and its effort.
#[derive(Default)]
struct Starts(Vec<([i32; 3], f64, Place)>);

impl Starts {
    /// Over a great drop, every polygon is in range of every mark. Of many, only the easiest of each side are kept.
    fn offer(&mut self, effort: f64, from: Place, way: DVec3, radius: f64) {
        let side = (way.with_y(0.0).normalize_or_zero() * SIDES).with_y(2.0 * way.y / radius);
        self.0.push((side.round().as_ivec3().to_array(), effort, from));
        if self.0.len() == 2 * KEPT_STARTS {
            let mut sides = BTreeSet::new();
            self.0.order_by(|a, b| a.1.total_cmp(&b.1));
            self.0.retain(|(side, ..)| sides.insert(*side));
            self.0.truncate(KEPT_STARTS);
        }
    }
}

impl<'a> Flood<'a> {
    pub(super) async fn leap_from(&mut self, sources: &[Source], meter: &Meter) {
        self.dip_from(sources, meter).await;
        let (terrain, marks) = (self.prover.terrain, self.marks);
        let (body, reach) = (&terrain.body, leaping_reach(terrain));
        let mut options: BTreeMap<u32, Starts> = BTreeMap::new();
        for &source in sources {
            for index in self.open_marks(source, reach) {
                let mark = &marks.all[index as usize];
                if mark.aim_from(terrain, mark.middle().xz()).is_none() {
                    continue;
                }
                let mut offer = |from: Place| {
                    let way = mark.nearest_to(from.at().xz()) - from.at();
                    if let Some(share) = leap::range(terrain.at_its_utmost(), way.y)
                        .map(|range| way.xz().length() / range)
                        .filter(|&share| share <= 1.0)
                    {
                        let height =
                            way.y.max(0.0) / reach[2] + if way.y > terrain.at_its_utmost().apex() { 0.5 } else { 0.0 };
                        options.entry(index).or_default().offer(share + height, from, way, body.radius);
                    }
                };
                let (from, middle) = (self.facing(source, mark), mark.middle());
                source.hillsides(terrain, from, middle).into_iter().for_each(&mut offer);
                if matches!(source, Source::Perch(_))
                    || from.at().xz().distance(mark.nearest_to(from.at().xz()).xz()) > body.radius
                {
                    offer(from);
                } else if middle.y > from.at().y {
                    // Under it is no place to jump from.
                    let ways: Vec<_> = mark.outward().map_or(plan::compass(8).collect(), |way| vec![way]);
                    let around = ways.into_iter().map(|way| middle.xz() + way * 2.5 * body.radius);
                    around.for_each(|point| offer(source.nearest(terrain, &self.found.perches, point)));
                }
            }
        }
        let mut options: Vec<_> = options
            .into_iter()
            .map(|(mark, own)| (mark, own.0.into_iter().map(|(_, effort, from)| (effort, from)).collect::<Vec<_>>()))
            .map(|(mark, own)| (own.iter().map(|one| one.0).fold(f64::MAX, f64::min), mark, own))
            .collect();
        options.order_by(|a, b| a.0.total_cmp(&b.0));
        for (_, index, options) in options {
            let mark = &marks.all[index as usize];
            if !self.is_open(index) {
                continue;
            }
            for from in promising(terrain, options, LEAPS, |from| mark.nearest_to(from.at().xz())) {
                if let Some(aim) = mark.aim_from(terrain, from.at().xz()).filter(|_| self.is_open(index)) {
                    if Vault::find(self.prover, from, (aim, None), |flown| self.land(flown, Some(index))).is_some() {
                        self.take_shore(index);
                    }
                    self.pause(meter).await;
                }
            }
            // Whatever can be walked to from there need not be leapt at.
            self.walk_from(&[], meter).await;
        }
        self.descend_from(sources, reach[1], meter).await;
    }

    /// A floor that runs on underneath has no shore there to make for.
    async fn descend_from(&mut self, sources: &[Source], down: f64, meter: &Meter) {
        let Terrain { mesh, body, .. } = self.prover.terrain;
        let mut descents = BTreeMap::<u32, u32>::new();
        for &source in sources {
            for (from, way) in source.brinks(self.prover.terrain, &self.found.perches) {
                let beyond = from.at() + plan::lift(way * 2.5 * body.radius, -down / 2.0);
                let below = mesh
                    .spots_near(beyond, body.radius, down / 2.0)
                    .into_iter()
                    .max_by(|a, b| a.at.y.total_cmp(&b.at.y));
                let Some(to) = below.filter(|below| !self.found.islands[mesh.island(below.polygon) as usize]) else {
                    continue;
                };
                let made = descents.entry(mesh.island(to.polygon)).or_default();
                if *made < DESCENTS && is_in_view(self.prover.terrain, from.at(), to.at) {
                    *made += u32::from(
                        Vault::find(self.prover, from, (to.at, None), |flown| self.land(flown, None)).is_some(),
                    );
                    self.pause(meter).await;
                }
            }
        }
    }

    /// Makes what it can of a flight: whatever it has come down on or beside, if that is new.
    pub(super) fn land(&mut self, Flown { from, kind, mut trial }: Flown<'a>, wanted: Option<u32>) -> Option<()> {
        if let Some(pad) = trial.mover.launcher_at(&trial.motion).filter(|_| trial.pads_ridden == 0) {
            let is_pad = |&mark: &u32| matches!(self.marks.all[mark as usize], Mark::Pad(at) if at == pad.at);
            let mark = self.marks.within(&Bounds::of([pad.at])).find(is_pad).filter(|&mark| self.is_open(mark))?;
            return self.ride(from, trial, mark);
        }
        trial.brake();
        if trial.is_settled() && self.arrive(from, kind, &trial, wanted).is_some() {
            return Some(());
        }
        let (feet, reach) = (trial.motion.feet, 3.0 * self.prover.terrain.body.radius);
        let apart = |&mark: &u32| self.marks.all[mark as usize].nearest_to(feet.xz()).distance(feet);
        let near = self.marks.within(&Bounds::of([feet]).grown(DVec3::splat(reach)));
        let mut near: Vec<_> = near.filter(|mark| self.is_open(*mark) && apart(mark) <= reach).collect();
        near.order_by(|a, b| apart(a).total_cmp(&apart(b)));
        let terrain = self.prover.terrain;
        let is_floor_reached =
            |spot: Spot| self.found.islands[terrain.island(spot) as usize] && (spot.at.y - feet.y).abs() < reach / 12.0;
        // What can be walked to from a floor has been already.
        (!trial.is_settled() || !terrain.spots_underfoot(feet, reach / 2.0).any(is_floor_reached)).then_some(())?;
        near.into_iter().take(2).find_map(|mark| {
            let aim = self.marks.all[mark as usize].aim_from(terrain, feet.xz()).filter(|_| trial.motion.grounded)?;
            self.is_worth_a_walk(feet, aim, mark).then(|| self.walk_on(from, kind, trial.clone(), mark))?
        })
    }

    /// Returns whether there was one whose start has been reached.
    pub(super) fn take_placed_link(&mut self) -> bool {
        let terrain = self.prover.terrain;
        let place_at = |feet: DVec3| match terrain.sure_footing(feet) {
            Some(spot) => self.found.islands[terrain.island(spot) as usize].then_some(Place::Floor(spot)),
            None => (0..)
                .zip(&self.found.perches)
                .find(|(_, hop)| hop.end.feet.distance(feet) < terrain.body.radius)
                .map(|(index, hop)| Place::Perch(index, hop.end)),
        };
        let next = self.placed.iter().enumerate().find_map(|(index, hop)| Some((index, place_at(hop.feet[0])?)));
        let Some((index, from)) = next else { return false };
        self.placed.remove(index).make(self.prover, from).and_then(|flown| self.land(flown, None));
        true
    }

    /// From a pad, to wherever its flight can be steered.
    pub(super) fn ride(&mut self, from: Place, trial: Trial<'a>, pad: u32) -> Option<()> {
        let Terrain { body, level, .. } = self.prover.terrain;
        self.is_taken[pad as usize] = true;
        let launch = trial.mover.launch(trial.motion, Default::default())?;
        let thrown = Motion { velocity: launch, ..trial.motion };
        let is_in_reach = |aim: &DVec3| body.steering(&thrown, *aim, 1).is_some_and(|steer| steer.length() <= 1.0);
        let open = self.marks.within(&level.bounds()).filter(|&mark| body.air_control > 0.0 && self.is_open(mark));
        let wanted: Vec<_> = open.map(|mark| self.marks.all[mark as usize].middle()).filter(is_in_reach).collect();
        for trial in pads::flights(self.prover, trial, &wanted, true) {
            self.land(Flown { from, kind: Move::Pad, trial }, None);
        }
        Some(())
    }
}
