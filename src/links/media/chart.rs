//! Finds the ways into every medium, out of it, and from one to another.

use super::lattice::{self, Lattice, Node};
use super::{Bridge, Dive, Entry, Exit, Media, leave, ways_in};
use crate::geometry::{Bounds, BoxTree, DVec3, Order, Vec3Swizzles};
use crate::links::Prover;
use crate::links::boardings::{Boarding, aim_at, boardings};
use crate::links::pads;
use crate::links::tight::{is_in_view, leaping_range};
use crate::motion::{Body, Input, Trial};
use crate::moves::Move;
use crate::navmesh::{Spot, Terrain};
use std::collections::{BTreeMap, BTreeSet};

/// In radii: the nodes of the rim are about this far apart, and the ways in and out along a shore about this far.
const RIM: f64 = 2.0;
const SHORE: f64 = 5.0;
/// Of the pairs of places for one way: so many are looked along, and so many of those that are in view are tried.
const LOOKS: usize = 24;
const TRIES: usize = 4;
/// Metres of fall beyond which a dive is taken to carry no farther.
const LONGEST_DIVE: f64 = 30.0;

/// For each way that is wanted, the pairs of places that might make it, each with how hard that looks.
struct Options<K, T>(BTreeMap<K, Vec<(f64, u32, T)>>);

impl<K: Ord, T> Options<K, T> {
    fn offer(&mut self, key: K, effort: f64, node: u32, other: T) {
        self.0.entry(key).or_default().push((effort, node, other));
    }

    /// For each key, what `make` gives of the easiest pair that it gives anything of.
    fn made<U>(self, is_seen: impl Fn(u32, &T) -> bool, mut make: impl FnMut(u32, &T) -> Option<U>) -> Vec<U> {
        let best = |mut pairs: Vec<(f64, u32, T)>| {
            pairs.order_by(|a, b| a.0.total_cmp(&b.0));
            let seen = pairs.iter().take(LOOKS).filter(|(_, node, other)| is_seen(*node, other));
            seen.take(TRIES).find_map(|(_, node, other)| make(*node, other))
        };
        self.0.into_values().filter_map(best).collect()
    }
}

fn cube(point: DVec3, side: f64) -> [i32; 3] {
    (point / side).floor().as_ivec3().into()
}

fn is_in_range(body: &Body, way: DVec3) -> bool {
    leaping_range(&Body { max_drop: f64::INFINITY, ..*body }, way.y - body.radius)
        .is_some_and(|range| way.xz().length() <= range)
}

impl Media {
    pub fn chart(terrain: &Terrain) -> Self {
        let (prover, lattice) = (Prover::new(terrain, 0.0), Lattice::new(terrain.mover()));
        let rim = rim_of(terrain, &lattice);
        let rim_tree = BoxTree::new(rim.iter().map(|&node| Bounds::of([lattice.node(node).feet])));
        let mut extents = Vec::new();
        for Node { feet, group, size, .. } in &lattice.nodes {
            extents.resize(extents.len().max(*group as usize + 1), Bounds::EMPTY);
            let own = Bounds::of([*feet]).grown(DVec3::splat(size + 2.0 * terrain.body.radius));
            extents[*group as usize] = extents[*group as usize].union(own);
        }
        let mut media = Self {
            lattice,
            waters: Default::default(),
            extents,
            rim,
            rim_tree,
            entries: Vec::new(),
            exits: Vec::new(),
            bridges: Vec::new(),
        };
        (media.entries, media.exits) = media.shores(prover);
        media.bridges = media.leaps_between(prover);
        media.add_launchers(prover);
        media.bridges.order_by_key(|bridge| bridge.from);
        media
    }

    pub(super) fn trial_at<'a>(&self, prover: Prover<'a>, node: u32) -> Trial<'a> {
        Trial::new(prover.terrain.mover(), prover.terrain.mover().resting(self.lattice.node(node).feet))
    }

    fn shores(&self, prover: Prover) -> (Vec<Entry>, Vec<Exit>) {
        let (terrain, body) = (prover.terrain, prover.terrain.at_its_utmost());
        let (mut ins, mut outs) = (Options(BTreeMap::new()), Options(BTreeMap::new()));
        for (index, node) in self.rim() {
            let deepest = if node.medium.is_soft { f64::INFINITY } else { body.max_drop };
            let above = deepest.min(terrain.level.bounds().max.y - node.feet.y).max(body.apex()) + 2.0 * body.radius;
            let below = body.max_drop.min(terrain.level.bounds().size().y).max(body.apex()) + 2.0 * body.radius;
            let across = body.jump_range(-above.max(below).min(LONGEST_DIVE)).unwrap_or(0.0) + 4.0 * body.radius;
            let mut nearest = BTreeMap::new();
            for spot in
                terrain.mesh.spots_near(node.feet + DVec3::Y * (above - below) / 2.0, across, (above + below) / 2.0)
            {
                let known =
                    nearest.entry((terrain.island(spot), (spot.at.y / body.height).floor() as i32)).or_insert(spot);
                *known = if spot.at.distance(node.feet) < known.at.distance(node.feet) { spot } else { *known };
            }
            for spot in nearest.into_values() {
                let (key, way) = (
                    (node.group, node.medium.made, terrain.island(spot), cube(spot.at, SHORE * body.radius)),
                    spot.at - node.feet,
                );
                if is_in_range(body, -way) && way.y <= deepest {
                    ins.offer(
                        key,
                        (way.xz().length() - 2.5 * body.radius).abs()
                            + (way.y / 2.0).max(-2.0 * way.y)
                            + 2.0 * node.aside,
                        index,
                        spot,
                    );
                }
                if is_in_range(body, way) && -way.y <= body.max_drop + body.height {
                    outs.offer(key, node.effort_to(terrain, way), index, spot);
                }
            }
        }
        let is_seen = |node: u32, spot: &Spot| is_in_view(terrain, self.lattice.node(node).feet, spot.at);
        let entries = ins.made(is_seen, |node, &spot| {
            let Node { feet, group, .. } = *self.lattice.node(node);
            // From right at the edge there is no room for a run-up, or for a jump up to rise in.
            let back = |metres: f64| {
                terrain.mesh.walk_toward(spot, spot.at.xz() + (spot.at - feet).xz().normalize_or_zero() * metres)
            };
            [spot, back(3.0 * body.radius)].into_iter().find_map(|spot| {
                let dive =
                    ways_in(prover, prover.ready(spot.at).ok()?, feet).find_map(|flown| self.catch(&flown, group))?;
                Some(Entry { spot, dive })
            })
        });
        let exits = outs.made(is_seen, |node, &spot| {
            let inward = (spot.at - self.lattice.node(node).feet).xz().normalize_or_zero() * body.radius / 4.0;
            let aim = terrain.mesh.walk_toward(spot, spot.at.xz() + inward);
            let arrives = |exit: &Exit| terrain.island(exit.spot) == terrain.island(spot);
            leave(prover, self.trial_at(prover, node), aim.at)
                .find_map(|trial| exit_of(prover, node, &trial).filter(arrives))
        });
        (entries, exits)
    }

    fn leaps_between(&self, prover: Prover) -> Vec<Bridge> {
        let (terrain, body, mut options) = (prover.terrain, prover.terrain.at_its_utmost(), Options(BTreeMap::new()));
        let has_several = self.lattice.nodes.iter().any(|node| node.group > 0);
        let across = body.jump_range(-body.max_drop.min(LONGEST_DIVE)).unwrap_or(0.0) + 4.0 * body.radius;
        for (index, node) in self.rim().take_while(|_| has_several) {
            let Bounds { min, max } =
                Bounds::of([node.feet]).grown(DVec3::new(across, body.apex() + body.radius, across));
            let mut easiest = BTreeMap::new();
            for other in
                self.rim_within(&Bounds { min: min.with_y(f64::MIN), max }).filter(|other| other.group != node.group)
            {
                let (effort, way) = (node.effort_to(terrain, other.feet - node.feet), other.feet - node.feet);
                let known = easiest.entry(other.group).or_insert((f64::INFINITY, other));
                *known = if effort < known.0 && is_in_range(body, way) { (effort, other) } else { *known };
            }
            for (effort, other) in easiest.into_values().filter(|(effort, _)| effort.is_finite()) {
                options.offer((node.group, other.group), effort, index, other);
            }
        }
        options.made(
            |node, other| is_in_view(terrain, self.lattice.node(node).feet, other.feet),
            |from, other| {
                let dive = leave(prover, self.trial_at(prover, from), other.feet)
                    .find_map(|flown| self.catch(&flown, other.group))?;
                Some(Bridge { from, script: dive.trial.script.clone(), to: dive.node })
            },
        )
    }

    /// Dives from pads and triggers, and swims into them.
    fn add_launchers(&mut self, prover: Prover) {
        let (terrain, radius) = (prover.terrain, prover.terrain.body.radius);
        for launcher in &terrain.level.launchers {
            // In the middle of what it may reach of each body of water and each ladder.
            let mut aims = BTreeMap::<_, Vec<_>>::new();
            let flown = pads::reach(terrain, launcher);
            self.rim_within(&flown[0]).for_each(|node| aims.entry(node.group).or_default().push(node.feet));
            let wanted: Vec<_> =
                aims.values().flat_map(|all| all.iter().step_by(all.len().div_ceil(TRIES * TRIES))).copied().collect();
            let dives = |media: &Self, flights: &[Trial]| -> Vec<_> {
                let mut groups: Vec<_> = aims.keys().copied().collect();
                groups.extend(
                    flights.iter().filter_map(|flight| Some(media.group_of(&media.dive_of(flight.clone(), None)?))),
                );
                groups.order();
                groups.dedup();
                groups
                    .iter()
                    .filter_map(|&group| flights.iter().find_map(|flight| media.catch(flight, group)))
                    .collect()
            };
            let mut islands = BTreeSet::new();
            for Boarding { entry: spot, trial } in boardings(prover, launcher, true).into_iter().step_by(3) {
                if !islands.insert(terrain.island(spot)) && launcher.hull.is_some() {
                    continue;
                }
                let dives = dives(self, &pads::flights(prover, trial, &wanted, !aims.is_empty()));
                self.entries.extend(
                    dives.into_iter().filter(|dive| dive.trial.pads_ridden > 0).map(|dive| Entry { spot, dive }),
                );
            }
            let reach = DVec3::splat(launcher.radius + 6.0 * radius)
                .with_y(launcher.mouth().y.min(launcher.at.y + 6.0 * radius) - launcher.at.y + 6.0 * radius);
            let near = self.lattice.near(launcher.at, reach.abs()).into_iter().take(TRIES);
            let aboard = |from: u32| {
                let aim = aim_at(terrain, launcher, self.lattice.node(from).feet.y);
                let mut tries = leave(prover, self.trial_at(prover, from), aim);
                Some((from, tries.find(|trial| trial.mover.launcher_at(&trial.motion) == Some(launcher))?))
            };
            let Some((from, trial)) = near.filter_map(aboard).next() else { continue };
            let flights = pads::flights(prover, trial, &wanted, true);
            self.exits.extend(flights.iter().filter_map(|flight| exit_of(prover, from, flight)));
            let dives =
                dives(self, &flights).into_iter().filter(|dive| self.group_of(dive) != self.lattice.node(from).group);
            let bridges: Vec<_> =
                dives.map(|dive| Bridge { from, script: dive.trial.script.clone(), to: dive.node }).collect();
            self.bridges.extend(bridges);
        }
    }

    /// A trial as far as the first moment at which it could take hold of one ladder, or is in one body of water.
    pub fn catch(&self, flown: &Trial, group: u32) -> Option<Dive> {
        flown.extent.overlaps(&self.extents[group as usize]).then_some(())?;
        let (mut trial, mut inputs) =
            (Trial::new(flown.mover, flown.mover.resting(flown.start)), flown.script.inputs());
        loop {
            if let Some(dive) = trial.stroke().and_then(|_| self.dive_of(trial.clone(), Some(group))) {
                return Some(dive);
            }
            trial.step(inputs.next().filter(|_| !trial.is_lost())?);
        }
    }

    /// If the body is in a medium that it may come into as it has, and of that group if one is given.
    pub fn dive_of(&self, trial: Trial, group: Option<u32>) -> Option<Dive> {
        let (mover, motion) = (trial.mover, trial.motion);
        let (medium, _) = mover.posed(&motion, &Input::default()).medium_at(motion.feet)?;
        let is_safe = medium.is_soft || trial.excess_drop().is_none();
        (is_safe && mover.step(motion, Input::along(DVec3::ZERO)).acted == medium.made).then_some(())?;
        let near = self.lattice.near(motion.feet, DVec3::splat(2.0 * mover.body.radius)).into_iter();
        let own = near.filter(|&node| group.is_none_or(|group| self.lattice.node(node).group == group)).take(TRIES);
        let is_open = |&node: &u32| {
            lattice::is_open(&mover, None, [motion.feet, self.lattice.node(node).feet], lattice::SLIDING, false)
        };
        let gets_there = |&node: &u32| {
            let mut onward = Trial::new(mover, motion);
            onward.glide_to(self.lattice.node(node).feet)
        };
        Some(Dive { node: own.filter(is_open).find(gets_there)?, trial: trial.keep() })
    }
}

fn exit_of(prover: Prover, node: u32, trial: &Trial) -> Option<Exit> {
    let nowhere = Spot { polygon: 0, at: trial.start };
    let crossing = prover.judge(Move::Drop, nowhere, trial).ok()?;
    Some(Exit { node, script: crossing.script, spot: crossing.exit })
}

/// The highest node in each small cube, of those beside which the medium ends and nothing is in the way.
fn rim_of(terrain: &Terrain, lattice: &Lattice) -> Vec<u32> {
    let (mover, waist, mut highest) = (terrain.mover(), terrain.body.waist(), BTreeMap::new());
    for (index, node) in (0..).zip(&lattice.nodes) {
        let ways = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let is_outside =
            |feet: DVec3| mover.upright().medium_at(feet).is_none_or(|(medium, _)| medium.made != node.medium.made);
        let is_way_out = |feet: DVec3| is_outside(feet) && terrain.level.is_clear(node.feet + waist, feet + waist);
        if ways.map(|way| node.feet + way * (node.size + terrain.body.radius / 2.0)).any(is_way_out) {
            let known = highest
                .entry((node.group, node.medium.made, cube(node.feet, RIM * terrain.body.radius)))
                .or_insert(index);
            let merit = |node: &Node| node.feet.y - node.aside / 4.0;
            *known = if merit(node) > merit(lattice.node(*known)) { index } else { *known };
        }
    }
    highest.into_values().collect()
}
