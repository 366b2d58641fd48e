//! The explorer's part of an audit. It plays at random from the edges of what is in reach, toward what is not.

use super::territory::Territory;
use super::witness::Approach;
use super::{AuditSettings, Thoroughness};
use crate::explorer::{Explorer, Interest};
use crate::geometry::{Bounds, BoxTree, DVec2, DVec3, Order, Vec3Swizzles};
use crate::job::Meter;
use crate::links::{Crossing, include, is_in_view};
use crate::motion::{Motion, Script, Sphere, Trial, Works};
use crate::moves::Move;
use crate::navmesh::{Edge, Spot, Terrain};
use crate::route::Goal;
use std::collections::{BTreeMap, BTreeSet};

/// Radii between two starts along an edge.
const APART: f64 = 6.0;
/// Ticks of the mover: for each start, at the least, among props from each spawn, and in one slice.
const TICKS_PER_START: f64 = 120.0;
const LEAST_TICKS: f64 = 10_000.0;
const TICKS_AMONG_PROPS: f64 = 30_000.0;
pub const SLICE: u64 = 4_000;
/// Of the things out of reach round a start, so many are looked for.
const LOOKS: usize = 3;
/// An outing ends once it has walked on the navmesh for so many ticks.
const STROLL: u32 = 45;

/// A place off the navmesh that a player gets to.
#[derive(Clone, Copy)]
pub enum Aside {
    /// Of one of the territory's scrambles.
    Perch(usize, usize),
    Stand(usize),
}

/// What the explorer has found.
pub struct Rim {
    /// Off the navmesh, each after the feet before its last outing.
    pub stands: Vec<(DVec3, Motion, Approach)>,
    /// By target.
    pub touches: Vec<Option<Touch>>,
    pub effort: Thoroughness,
}

#[derive(Clone)]
pub enum Touch {
    FromFloor(Approach),
    /// Among props, all the way from one of the territory's starts.
    FromStart(usize, Script),
}

/// Says on which island a body stands, and asks the navmesh only once for each cell.
#[derive(Default)]
pub struct Footings(BTreeMap<[i32; 3], Option<u32>>);

impl Footings {
    pub fn island(&mut self, terrain: &Terrain, motion: &Motion) -> Option<u32> {
        (motion.grounded && !motion.is_held && motion.ground.is_none()).then_some(())?;
        let find = || terrain.sure_footing(motion.feet).map(|spot| terrain.island(spot));
        *self.0.entry((motion.feet / terrain.body.radius).floor().as_ivec3().to_array()).or_insert_with(find)
    }
}

/// Those that no floor in reach touches.
struct Untouched {
    spheres: Vec<(usize, Sphere)>,
    tree: BoxTree,
}

impl Untouched {
    fn new(territory: &Territory, settings: &AuditSettings) -> Self {
        let terrain = territory.terrain();
        let is_untouched = |(index, sphere): &(usize, Sphere)| {
            territory.rim.touches[*index].is_none()
                && !Goal::on_ground(terrain, *sphere)
                    .spots()
                    .any(|spot| territory.reached[terrain.island(spot) as usize])
        };
        let spheres: Vec<_> =
            settings.targets.iter().map(|target| target.sphere()).enumerate().filter(is_untouched).collect();
        Self { tree: BoxTree::new(spheres.iter().map(|(_, sphere)| sphere.bounds(&terrain.body))), spheres }
    }

    /// Notes the first touch of each.
    fn watch(&self, stand: u32, trial: &Trial, touches: &mut BTreeMap<usize, (u32, Script)>) {
        for own in self.tree.overlapping(&Bounds::of([trial.motion.feet])) {
            let (target, sphere) = self.spheres[own as usize];
            if !touches.contains_key(&target)
                && !trial.motion.is_dead
                && sphere.is_surely_touched(trial.now(), &trial.motion)
            {
                touches.insert(target, (stand, trial.script.clone()));
            }
        }
    }
}

impl Rim {
    pub fn new(settings: &AuditSettings) -> Self {
        Self { stands: Vec::new(), touches: vec![None; settings.targets.len()], effort: Thoroughness::default() }
    }
}

impl Thoroughness {
    pub(super) fn count(&mut self, explorer: &Explorer, starts: usize) {
        self.starts += starts;
        (self.outings, self.ticks) = (self.outings + explorer.outings, self.ticks + explorer.ticks);
    }
}

/// Spots along the edges of some islands, each with the way outward.
pub fn edge_spots<'a>(
    terrain: &'a Terrain,
    is_own: &'a (dyn Fn(u32) -> bool + Sync),
) -> impl Iterator<Item = (Spot, DVec2)> + 'a {
    let (mesh, apart, mut cells) = (&terrain.mesh, APART * terrain.body.radius, BTreeSet::new());
    let along = move |wall: &'a Edge| {
        let (count, outward) =
            ((wall.from.distance(wall.to) / apart).ceil(), -(wall.to - wall.from).normalize_or_zero().perp());
        let spot = move |index: u32| mesh.spot(wall.polygon, wall.from.lerp(wall.to, (f64::from(index) + 0.5) / count));
        (0..count as u32).map(move |index| (spot(index), outward))
    };
    let walls = mesh.edges.iter().filter(move |edge| edge.twin.is_none() && is_own(mesh.island(edge.polygon)));
    walls.flat_map(along).filter(move |(spot, outward)| {
        cells.insert((
            mesh.island(spot.polygon),
            (spot.at / apart).floor().as_ivec3().to_array(),
            outward.round().as_ivec2().to_array(),
        ))
    })
}

/// Places from which something out of reach is in view, and nearly within a leap, each with the way to that.
fn promising_starts(territory: &Territory, is_explored: &[bool], untouched: &Untouched) -> Vec<(Spot, DVec2)> {
    let (terrain, reached) = (territory.terrain(), &territory.reached);
    let (Terrain { mesh, body, .. }, utmost) = (terrain, terrain.at_its_utmost());
    let is_beyond = |island: u32| !reached[island as usize];
    let floors = edge_spots(terrain, &is_beyond).map(|(spot, _)| spot.at);
    let aims: Vec<_> = floors.chain(untouched.spheres.iter().map(|(_, sphere)| sphere.centre - body.waist())).collect();
    let tree = BoxTree::new(aims.iter().map(|&aim| Bounds::of([aim])));
    // Twice as high as a leap, since some foothold may have been missed.
    let (range, up) = (utmost.jump_range(0.0).unwrap_or(0.0), 2.0 * (utmost.apex() + body.step_height));
    let across = 1.5 * range + APART * body.radius;
    let start = |spot: Spot| {
        let reach = Bounds {
            min: spot.at - DVec3::new(across, 2.0 * across, across),
            max: spot.at + DVec3::new(across, up, across),
        };
        let mut near: Vec<_> = tree.overlapping(&reach).into_iter().map(|aim| aims[aim as usize]).collect();
        near.order_by(|a, b| a.distance_squared(spot.at).total_cmp(&b.distance_squared(spot.at)));
        let aim = near.into_iter().take(LOOKS).find(|&aim| is_in_view(terrain, spot.at, aim))?;
        let heading = (aim - spot.at).xz().normalize_or(DVec2::X);
        // A ledge is jumped at from some way back.
        let back = if aim.y > spot.at.y { range / 3.0 } else { body.radius };
        Some((mesh.walk_toward(spot, spot.at.xz() - heading * back), heading))
    };
    let is_fresh = |island: u32| reached[island as usize] && !is_explored[island as usize];
    let under = untouched.spheres.iter().filter_map(|(_, sphere)| {
        mesh.spots_near(sphere.centre, across, across).into_iter().find(|spot| is_fresh(terrain.island(*spot)))
    });
    edge_spots(terrain, &is_fresh).map(|(spot, _)| spot).chain(under).filter_map(start).collect()
}

/// From the islands that have yet to be explored. Gives the ways onto floors that were out of reach.
pub async fn explore(
    territory: &mut Territory,
    is_explored: &[bool],
    (settings, seed): (&AuditSettings, u32),
    meter: &Meter,
) -> Vec<Crossing> {
    if settings.effort == 0.0 {
        return Vec::new();
    }
    let (navigator, untouched) = (territory.all.clone(), Untouched::new(territory, settings));
    let (terrain, mut known) = (&navigator.terrain, territory.reached.clone());
    let (mut explorer, mut entries) = (Explorer::with_no_start(terrain.mover(), seed), Vec::new());
    for (spot, heading) in promising_starts(territory, is_explored, &untouched) {
        if let Some(motion) = terrain.stand_on(spot).filter(|motion| terrain.mover().is_footed(motion)) {
            explorer.start_at(motion, Some(heading));
            entries.push(spot);
        }
    }
    let budget = settings.effort * (TICKS_PER_START * entries.len() as f64).max(LEAST_TICKS);
    let (mut footings, mut touches, mut landings) = (Footings::default(), BTreeMap::new(), Vec::new());
    let mut strolled = 0;
    let mut lookout = |stand: u32, trial: &Trial| {
        untouched.watch(stand, trial, &mut touches);
        let Some(island) = footings.island(terrain, &trial.motion) else { return Interest::Keep };
        strolled = if trial.script.ticks() == 1 { 0 } else { strolled + 1 };
        if known[island as usize] {
            return if trial.landing.is_some() || strolled > STROLL { Interest::EndOuting } else { Interest::Pass };
        }
        let mut stopped = trial.clone();
        stopped.brake();
        let exit = terrain
            .sure_footing(stopped.motion.feet)
            .filter(|&exit| stopped.is_settled() && terrain.island(exit) == island);
        if let Some(exit) = exit {
            include(&mut known, &navigator.links.islands.reached_from(island));
            landings.push((stand, stopped.script.clone(), exit));
        }
        Interest::EndOuting
    };
    while !entries.is_empty() && (explorer.ticks as f64) < budget {
        explorer.explore_with(SLICE, &mut lookout);
        meter.pause(explorer.ticks.min(budget as u64) as usize, budget as usize).await;
    }

    let approach = |stand: u32, last: &Script| {
        let (first, mut script) = explorer.witness(stand);
        script.append(last);
        Approach { entry: entries[first as usize], start: explorer.stands[first as usize].motion.feet, script }
    };
    let rim = &mut territory.rim;
    rim.effort.count(&explorer, entries.len());
    for (stand, own) in (0..).zip(&explorer.stands) {
        rim.stands
            .extend(explorer.came_from(stand).map(|from| (from, own.motion, approach(stand, &Script::default()))));
    }
    touches
        .iter()
        .for_each(|(&target, (stand, last))| rim.touches[target] = Some(Touch::FromFloor(approach(*stand, last))));
    let crossings: Vec<_> =
        landings.iter().map(|(stand, last, exit)| crossing(terrain, approach(*stand, last), *exit)).collect();
    rim.effort.finds += crossings.len();
    if !is_explored.contains(&true) && !untouched.spheres.is_empty() {
        among_props(territory, &untouched, (settings, seed), meter).await;
    }
    crossings
}

fn crossing(terrain: &Terrain, Approach { entry, start, script }: Approach, exit: Spot) -> Crossing {
    let (mut trial, mut kind) = (Trial::new(terrain.mover(), terrain.mover().resting(start)), Move::Walk);
    for input in script.inputs() {
        trial.step(input);
        kind = if trial.motion.mode.facts().shape.is_some() { kind.min(trial.motion.mode) } else { kind };
    }
    Crossing { hops: vec![script.ticks()], ..Crossing::of(kind, entry, exit, &trial) }
}

/// What is done among props holds only for its own ticks, so this sets out from the spawns themselves.
async fn among_props(
    territory: &mut Territory,
    untouched: &Untouched,
    (settings, seed): (&AuditSettings, u32),
    meter: &Meter,
) {
    let navigator = territory.usual.clone();
    let (terrain, Some(works)) = (&navigator.terrain, Works::of(&navigator.terrain.level)) else { return };
    for &(start, _) in &territory.floods {
        let (motion, mut works, mut touches) = (territory.starts[start].motion, works.clone(), BTreeMap::new());
        works.notice(terrain.mover(), &motion);
        let mut explorer = Explorer::new(terrain.mover().among(&works), motion, seed);
        while !explorer.stands.is_empty() && (explorer.ticks as f64) < settings.effort * TICKS_AMONG_PROPS {
            explorer.explore_with(SLICE, &mut |stand, trial| {
                untouched.watch(stand, trial, &mut touches);
                Interest::Keep
            });
            meter.pause(1, 1).await;
        }
        territory.rim.effort.count(&explorer, 1);
        for (target, (stand, last)) in touches {
            let (_, mut script) = explorer.witness(stand);
            script.append(&last);
            territory.rim.touches[target].get_or_insert(Touch::FromStart(start, script));
        }
    }
}
