//! Links through water and along ladders. Each is a way in, a path through the medium, and a way out, which the
//! mover has made as one. A lattice of places where the body is held finds the ways in and out, and the paths on ladders.

mod chart;
mod lattice;
mod pilot;
mod touch;
mod travel;

pub use lattice::Node;
pub use pilot::{leave, ways_in};
pub use travel::Times;

use super::repair::leaps_round;
use super::{Crossing, Draft, Link, Prover, Source, Tally};
use crate::geometry::{Bounds, BoxTree, DVec3, Order, Vec3Swizzles};
use crate::job::Meter;
use crate::motion::{KeptTrial, Script, TICK, Trial};
use crate::moves::{Medium, Move};
use crate::navmesh::{Spot, Terrain};
use crate::volume::VolumeMesh;
use lattice::Lattice;
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// Every way in is linked to every way out, so only about this many of each are, and no more than so many from one
/// island. A route picks among the rest.
const LINKED: usize = 32;
const LINKED_ON_ISLAND: usize = 5;
/// Pairs that are flown to fit a link to one route.
const FITTINGS: usize = 3;

pub struct Media {
    lattice: Lattice,
    /// The 3D navmesh of the water, made when a swim first cannot go straight.
    waters: OnceLock<Option<VolumeMesh>>,
    /// By group: round the feet of any body that is in it.
    extents: Vec<Bounds>,
    /// The nodes from which it is worth trying to leave, and a tree of them.
    rim: Vec<u32>,
    rim_tree: BoxTree,
    pub entries: Vec<Entry>,
    pub exits: Vec<Exit>,
    /// From one body of water or ladder to another, in order of the node that they leave.
    bridges: Vec<Bridge>,
}

/// A trial that has just come into a medium, and a node that it can go straight to.
#[derive(Clone)]
pub struct Dive {
    pub trial: KeptTrial,
    node: u32,
}

pub struct Entry {
    pub spot: Spot,
    pub dive: Dive,
}

/// The inputs that take a body from a node to rest on the navmesh.
pub struct Exit {
    pub node: u32,
    pub script: Script,
    pub spot: Spot,
}

struct Bridge {
    from: u32,
    script: Script,
    to: u32,
}

/// The links that begin in one medium.
pub async fn generate(prover: Prover<'_>, made: Move, tally: &mut Tally, meter: &Meter) -> Vec<Draft> {
    let terrain = prover.terrain;
    let is_own = |link: &Link, first: &Crossing| link.kind == made && first.source == Source::Medium;
    if let Some(kept) =
        prover.repair.and_then(|repair| repair.kept(&reach(terrain, repair.has_only_lost_props), &is_own))
    {
        return kept;
    }
    let Some(media) = prover.media() else { return Vec::new() };
    let (exits, mut links) =
        (media.spread(prover, &media.exits, |exit| (exit.node, exit.spot)), BTreeMap::<_, Vec<_>>::new());
    let entries: Vec<_> =
        media.linked_entries(prover).into_iter().filter(|entry| media.kind_of(&entry.dive) == made).collect();
    for (done, entry) in entries.iter().enumerate() {
        meter.pause(done, entries.len()).await;
        let times = media.times_from(&entry.dive);
        for exit in exits.iter().filter(|exit| times.to(exit.node).is_finite()) {
            // The lattice's ways are a little longer than straight ones.
            let least = seconds(&entry.dive.trial.script) + 0.85 * times.to(exit.node) + seconds(&exit.script);
            if terrain.walks_within(entry.spot, exit.spot, least * terrain.body.run_speed) {
                continue;
            }
            tally.proposed += 1;
            if let Some(crossing) = times.crossing(prover, entry.spot, exit) {
                let ends = [(entry.dive.node, entry.spot), (exit.node, crossing.exit)];
                links
                    .entry(ends.map(|(node, spot)| (media.lattice.node(node).group, terrain.island(spot))))
                    .or_default()
                    .push(crossing);
                tally.proven += 1;
            }
        }
    }
    let draft = |mut crossings: Vec<Crossing>| {
        crossings.order_by_key(|crossing| crossing.script.ticks());
        Draft { slanted: crossings.split_off(1), spine: crossings, placed: None }
    };
    links.into_values().map(draft).collect()
}

fn seconds(script: &Script) -> f64 {
    f64::from(script.ticks()) * TICK
}

/// Round all that may make a difference to them. A prop does only if it is in a medium, or on its shore.
fn reach(terrain: &Terrain, is_of_props: bool) -> Vec<Bounds> {
    let hulls: Vec<_> = Medium::all().flat_map(|medium| &(medium.volumes)(&terrain.level).hulls).collect();
    if is_of_props {
        return hulls.iter().map(|hull| hull.bounds.grown(DVec3::splat(terrain.body.height))).collect();
    }
    let launchers = terrain.level.launchers.iter().filter(|_| !hulls.is_empty());
    let thrown = launchers.flat_map(|launcher| super::pads::reach(terrain, launcher));
    hulls.iter().map(|hull| leaps_round(terrain, hull.bounds)).chain(thrown).collect()
}

impl Media {
    pub fn kind_of(&self, dive: &Dive) -> Move {
        self.lattice.node(dive.node).medium.made
    }

    pub fn group_of(&self, dive: &Dive) -> u32 {
        self.lattice.node(dive.node).group
    }

    pub fn rim(&self) -> impl Iterator<Item = (u32, &Node)> {
        self.rim.iter().map(|&node| (node, self.lattice.node(node)))
    }

    pub fn rim_within(&self, bounds: &Bounds) -> impl Iterator<Item = &Node> + use<'_> {
        self.rim_tree.overlapping(bounds).into_iter().map(|index| self.lattice.node(self.rim[index as usize]))
    }

    fn linked_entries(&self, prover: Prover) -> Vec<&Entry> {
        self.spread(prover, &self.entries, |entry| (entry.dive.node, entry.spot))
    }

    /// For each body of water or ladder and each island, a few that lie far apart.
    fn spread<'a, T>(&self, prover: Prover, ways: &'a [T], ends: impl Fn(&T) -> (u32, Spot)) -> Vec<&'a T> {
        let mut shores = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for (way, (node, spot)) in ways.iter().map(|way| (way, ends(way))) {
            let node = self.lattice.node(node);
            shores
                .entry(node.group)
                .or_default()
                .entry((prover.terrain.island(spot), node.medium.made))
                .or_default()
                .push((way, spot.at));
        }
        let mut chosen = Vec::new();
        for shores in shores.into_values() {
            let most = if prover.is_sparing { 1 } else { (LINKED / shores.len()).clamp(1, LINKED_ON_ISLAND) };
            for shore in shores.into_values() {
                let middle = shore.iter().map(|(_, at)| *at).sum::<DVec3>() / shore.len() as f64;
                let mut merits: Vec<_> = shore.iter().map(|(_, at)| 1e9 - at.distance(middle)).collect();
                for _ in 0..most {
                    let best = (0..shore.len()).max_by(|&a, &b| merits[a].total_cmp(&merits[b]));
                    let Some(best) = best.filter(|&best| merits[best] > 2.0 * prover.terrain.body.radius) else {
                        break;
                    };
                    chosen.push(shore[best].0);
                    merits
                        .iter_mut()
                        .zip(&shore)
                        .for_each(|(merit, (_, at))| *merit = merit.min(at.distance(shore[best].1)));
                }
            }
        }
        chosen
    }

    /// Where a body that is held could come to the navmesh.
    pub fn way_out(&self, trial: &Trial) -> Option<Spot> {
        let feet = trial.motion.feet;
        self.shores_of(trial).min_by(|a, b| a.at.distance(feet).total_cmp(&b.at.distance(feet)))
    }

    /// All such places.
    pub fn shores_of(&self, trial: &Trial) -> impl Iterator<Item = Spot> + use<'_> {
        let group = self.dive_of(trial.clone(), None).map(|dive| self.group_of(&dive));
        self.exits.iter().filter(move |exit| Some(self.lattice.node(exit.node).group) == group).map(|exit| exit.spot)
    }

    /// Crossings between the same islands as one, that may better suit a route between two points.
    pub fn alternatives(&self, prover: Prover, crossing: &Crossing, [before, after]: [DVec3; 2]) -> Vec<Crossing> {
        let terrain = prover.terrain;
        let (first, last) = (crossing.entry, crossing.exit);
        let is_beside = |own: Spot, other: Spot, corner: DVec3| {
            terrain.island(own) == terrain.island(other)
                && (own == other || terrain.mesh.walk_straight(own, corner).is_some())
        };
        let exits: Vec<_> = self.exits.iter().filter(|exit| is_beside(exit.spot, last, after)).collect();
        let mut pairs = Vec::new();
        for entry in self.entries.iter().filter(|entry| is_beside(entry.spot, first, before)) {
            let from = self.lattice.node(entry.dive.node);
            for exit in exits.iter().filter(|exit| self.lattice.node(exit.node).group == from.group) {
                let through = entry.dive.trial.motion.feet.distance(self.lattice.node(exit.node).feet) / from.speed;
                let walked = before.xz().distance(entry.spot.at.xz()) + exit.spot.at.xz().distance(after.xz());
                pairs.push((
                    seconds(&entry.dive.trial.script)
                        + through
                        + seconds(&exit.script)
                        + walked / terrain.body.run_speed,
                    entry,
                    exit,
                ));
            }
        }
        pairs.order_by(|a, b| a.0.total_cmp(&b.0));
        let flown = |(_, entry, exit): &(f64, &Entry, &&Exit)| {
            self.times_to(&entry.dive, exit.node).crossing(prover, entry.spot, exit)
        };
        pairs.iter().take(FITTINGS).filter_map(flown).collect()
    }

    /// For a body that is held: the ways out, of which those to each island come in order of their promise for a goal.
    pub fn ways_out<'a>(&'a self, times: &'a Times, terrain: &Terrain, goal: DVec3) -> Vec<&'a Exit> {
        let outlook = |exit: &Exit| {
            times.to(exit.node) + seconds(&exit.script) + exit.spot.at.distance(goal) / terrain.body.run_speed
        };
        let mut exits: Vec<_> = self.exits.iter().filter(|exit| times.to(exit.node).is_finite()).collect();
        exits.order_by(|a, b| outlook(a).total_cmp(&outlook(b)));
        exits
    }
}
