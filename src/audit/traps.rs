//! Places that a player gets to alive, and cannot get out of.

use super::escapes::Fence;
use super::findings::{Entry, Remedy};
use super::territory::Territory;
use super::ways_out::{Outcome, WaysOut};
use super::witness::{Run, Step, Way};
use super::{AuditSettings, Finding, FindingKind, Thoroughness};
use crate::agent::Walker;
use crate::explain::{Divide, Obstacle};
use crate::geometry::{Bounds, DVec3, Groups, Order, Vec3Swizzles, describe, rounded};
use crate::job::Meter;
use crate::level::{Owner, Region};
use crate::motion::{Motion, Works};
use crate::navmesh::{Spot, Terrain};
use crate::planners::Target;
use crate::timetable::Flood;
use std::collections::{BTreeMap, BTreeSet};

/// The most floors of one trap that are made for, and the most sets of switches with which one floor is tried.
const TRIES: usize = 4;

pub struct Traps {
    /// The largest first.
    pub entries: Vec<Entry>,
    /// By island.
    pub is_trap: Vec<bool>,
    pub searched: Thoroughness,
}

struct Hunt<'a> {
    territory: &'a Territory,
    fence: Option<Fence>,
    ways_out: WaysOut<'a>,
    is_trap: Vec<bool>,
    /// Among props, by island: a run that ends stuck there, and whether the search for a way out gave up.
    runs: BTreeMap<u32, (Run, bool)>,
}

pub async fn find(territory: &Territory, settings: &AuditSettings, seed: u32, meter: &Meter) -> Traps {
    let (terrain, graph) = (territory.terrain(), &territory.all.links.islands);
    let fence = settings.bounds.map(|bounds| Fence::new(bounds, terrain));
    let mut ways_out = WaysOut::new(territory, settings, seed);
    let cut_off = (0..territory.reached.len() as u32)
        .filter(|&own| territory.reached[own as usize] && !ways_out.is_safe[own as usize]);
    // Those that lead to the fewest others come first: a way out of one serves all that lead to it.
    let onward = |island: u32| graph.reached_from(island).into_iter().filter(|&is_reached| is_reached).count();
    let mut cut_off: Vec<_> = cut_off.map(|island| (onward(island), island)).collect();
    cut_off.order();
    for (done, &(_, island)) in cut_off.iter().enumerate() {
        if !ways_out.is_safe[island as usize] && !ways_out.is_stuck[island as usize] {
            ways_out.judge(island, &meter.between(0.0, 0.6).piece(done, cut_off.len())).await;
        }
    }
    let is_stuck =
        ways_out.is_stuck.iter().zip(&territory.reached).map(|(is_stuck, is_reached)| *is_stuck && *is_reached);
    let mut hunt = Hunt { territory, fence, is_trap: is_stuck.collect(), ways_out, runs: BTreeMap::new() };
    if territory.all.timetable.is_some() && hunt.is_trap.contains(&true) {
        hunt.among_props(&meter.between(0.6, 0.8)).await;
    }
    let mut entries = Vec::new();
    for islands in hunt.places() {
        meter.pause(4, 5).await;
        entries.extend(hunt.on_floor(&islands));
    }
    entries.extend(hunt.off_floor(&meter.between(0.8, 1.0)).await);
    entries.order_by(|a, b| b.finding.area.unwrap_or(0.0).total_cmp(&a.finding.area.unwrap_or(0.0)));
    Traps { entries, is_trap: hunt.is_trap, searched: hunt.ways_out.searched }
}

fn stands_on(terrain: &Terrain, island: u32, motion: &Motion) -> bool {
    let is_footed = terrain.mover().is_footed(motion) && motion.ground.is_none();
    is_footed && terrain.spots_underfoot(motion.feet, 0.0).any(|spot| terrain.island(spot) == island)
}

impl Hunt<'_> {
    /// Keeps only the floors that he can get to with such switches thrown that no prop takes him out again.
    async fn among_props(&mut self, meter: &Meter) {
        let (territory, terrain) = (self.territory, self.territory.terrain());
        let (level, suspects) =
            (&*terrain.level, std::mem::replace(&mut self.is_trap, vec![false; territory.reached.len()]));
        let (mut gets_out, mut tries) = (BTreeMap::<u32, Vec<bool>>::new(), vec![0; suspects.len()]);
        for (start, spot, works) in self.landings(&suspects) {
            let (island, thrown) = (terrain.island(spot), works.thrown(level));
            let is_out = gets_out.get(&thrown).is_some_and(|known| known[island as usize]);
            if is_out || self.is_trap[island as usize] || tries[island as usize] >= TRIES {
                continue;
            }
            meter.pause(0, 1).await;
            let Some(from) = terrain.stand_on(spot) else { continue };
            if self.ways_out.among_props(from, &works.settled(level), meter).await.is_none() {
                let known = gets_out.entry(thrown).or_insert_with(|| vec![false; suspects.len()]);
                crate::links::include(known, &territory.all.links.islands.leading_to([island]));
                continue;
            }
            tries[island as usize] += 1;
            let middle = terrain.mesh.middle(spot.polygon);
            let way =
                territory.way(&territory.all, start, vec![Step::Go(Target::Spot(middle), Some(thrown)), Step::Wait]);
            let is_in = |Walker { motion, works, .. }: &Walker, _| {
                let is_over =
                    |works: &Works| works.thrown(level) == thrown && works.settled(level).tick <= works.tick + 1;
                works.as_ref().is_some_and(is_over) && stands_on(terrain, island, motion)
            };
            // The run may have set other things off than the flood did, so the verdict is on its own end.
            let Some(run) = way.play(&is_in) else { continue };
            let Some(works) = run.works.clone() else { continue };
            if let Some(flood) = self.ways_out.among_props(run.end(), &works, meter).await {
                self.is_trap.iter_mut().zip(&flood.islands).for_each(|(own, found)| *own |= found.is_some());
                self.runs.insert(island, (run, flood.gave_up));
            }
        }
    }

    /// On some islands, with the start that each is from. Those with the fewest switches thrown come first.
    fn landings(&self, islands: &[bool]) -> Vec<(usize, Spot, Works)> {
        let (Territory { all, starts, floods, .. }, terrain) = (self.territory, self.territory.terrain());
        let mut landings = Vec::new();
        let Some((timetable, works)) = all.timetable.as_ref().zip(Works::of(&terrain.level)) else { return landings };
        for &(start, _) in floods {
            // That flood stopped once it had been wherever links do not lead, with whatever switches.
            let has_all = |flood: &Flood| terrain.level.settings.switches.is_empty() && flood.holds(islands);
            let flood = timetable.journey(all, starts[start].motion, &works).flood_either_way(&has_all);
            let own = flood.landings.into_iter().filter(|(spot, _)| islands[terrain.island(*spot) as usize]);
            landings.extend(own.map(|(spot, works)| (start, spot, works)));
        }
        let mut seen = BTreeSet::new();
        landings.retain(|(_, spot, works)| seen.insert((terrain.island(*spot), works.thrown(&terrain.level))));
        landings.order_by_key(|(.., works)| works.thrown(&terrain.level).count_ones());
        landings
    }

    /// The islands of each, the largest first. One that runs out of bounds is an escape instead.
    fn places(&self) -> Vec<Vec<u32>> {
        let terrain @ Terrain { mesh, .. } = self.territory.terrain();
        let (mut groups, areas) = (Groups::new(mesh.island_count), mesh.island_areas());
        for crossing in &self.territory.all.links.crossings {
            let [from, to] = [crossing.entry, crossing.exit].map(|end| terrain.island(end));
            if self.is_trap[from as usize] && self.is_trap[to as usize] {
                groups.join(from, to);
            }
        }
        let (place_of, count) = groups.numbered();
        let mut places = vec![Vec::new(); count];
        (0..mesh.island_count)
            .filter(|&own| self.is_trap[own])
            .for_each(|own| places[place_of[own] as usize].push(own as u32));
        for polygon in (0..mesh.polygons.len() as u32).filter(|&polygon| self.is_trap[mesh.island(polygon) as usize]) {
            if self.fence.is_some_and(|fence| fence.has_out(terrain, polygon)) {
                places[place_of[mesh.island(polygon) as usize] as usize].clear();
            }
        }
        places.retain(|islands| !islands.is_empty());
        places.iter_mut().for_each(|own| own.order_by(|&a, &b| areas[b as usize].total_cmp(&areas[a as usize])));
        places
    }

    fn on_floor(&mut self, islands: &[u32]) -> Option<Entry> {
        let (territory, terrain @ Terrain { mesh, .. }) = (self.territory, self.territory.terrain());
        let mut own = vec![false; mesh.island_count];
        islands.iter().for_each(|&island| own[island as usize] = true);
        let polygons: Vec<_> =
            (0..mesh.polygons.len() as u32).filter(|&polygon| own[mesh.island(polygon) as usize]).collect();
        let enter = |&island: &u32| {
            let on_island = polygons.iter().copied().filter(|&polygon| mesh.island(polygon) == island);
            let largest = on_island.max_by(|&a, &b| mesh.area_of(a).total_cmp(&mesh.area_of(b)))?;
            let is_in = |walker: &Walker, _| stands_on(terrain, island, &walker.motion);
            territory.ways_to_spot(mesh.middle(largest)).into_iter().find_map(|way| way.play(&is_in))
        };
        let (run, gave_up) = match territory.all.timetable {
            Some(_) => islands.iter().find_map(|island| self.runs.remove(island)),
            None => islands.iter().take(TRIES).find_map(enter).map(|run| (run, false)),
        }?;
        let thrown = run.works.as_ref().map_or(0, |works| works.thrown(&terrain.level));
        let divide = Divide { terrain, near: &own, far: &self.ways_out.is_safe, thrown };
        let is_in =
            |motion: &Motion| terrain.sure_footing(motion.feet).is_some_and(|spot| own[terrain.island(spot) as usize]);
        let extent = polygons.iter().map(|&polygon| mesh.bounds_of(polygon)).fold(Bounds::EMPTY, Bounds::union);
        let area = polygons.iter().map(|&polygon| mesh.area_of(polygon)).sum();
        let obstacle = divide.obstacle(false).map(|(_, obstacle)| obstacle);
        Some(Entry { polygons, ..self.entry((&run, gave_up), &is_in, (area, extent), obstacle) })
    }

    /// Cracks and pools. Only a fall, or a throw, leads somewhere that the same way does not lead back from.
    async fn off_floor(&mut self, meter: &Meter) -> Vec<Entry> {
        let (territory, terrain @ Terrain { body, .. }) = (self.territory, self.territory.terrain());
        let cell = |feet: DVec3, side: f64| (feet / side).floor().as_ivec3().to_array();
        let has_fallen = |(from, motion, _): &(DVec3, Motion, _)| {
            (from.y - motion.feet.y > body.step_height || motion.is_held)
                && !self.fence.is_some_and(|fence| fence.is_aside_out(motion.feet))
        };
        let suspects: Vec<_> = territory.asides().filter(has_fallen).collect();
        let (mut entries, mut seen) = (Vec::<Entry>::new(), BTreeSet::new());
        for (done, &(_, motion, aside)) in suspects.iter().enumerate() {
            let near = Bounds::of([motion.feet]).grown(DVec3::splat(3.0 * body.radius));
            let is_known =
                entries.iter().any(|entry| entry.finding.extent.is_some_and(|extent| extent.bounds().overlaps(&near)));
            if is_known
                || !seen.insert(cell(motion.feet, 2.0 * body.radius))
                || !motion.is_held && terrain.sure_footing(motion.feet).is_some()
            {
                continue;
            }
            if done % 16 == 0 {
                meter.pause(done, suspects.len()).await;
            }
            let Outcome::Kept(stands, false) = self.ways_out.explore_from(motion, meter).await else { continue };
            let is_in = |now: &Motion| {
                now.feet.xz().distance(motion.feet.xz()) < body.radius && now.feet.y < motion.feet.y + body.radius
            };
            let sink = |way: Way| {
                let way = way.then(Step::Sink);
                way.clone()
                    .play(&|walker, _| walker.motion.grounded && is_in(&walker.motion))
                    .or_else(|| way.play(&|walker, _| walker.motion.is_held && is_in(&walker.motion)))
            };
            let Some(run) = territory.ways_aside(aside, motion.feet).into_iter().find_map(sink) else { continue };
            let mut gave_up = false;
            if let Some(works) = &run.works
                && terrain.level.props.near(&near.grown(DVec3::splat(4.0 * body.height))).next().is_some()
            {
                let Some(flood) = self.ways_out.among_props(run.end(), works, meter).await else { continue };
                gave_up = flood.gave_up;
            }
            let extent = Bounds::of(stands.iter().map(|stand| stand.feet)).with(run.end().feet);
            let water = terrain
                .level
                .water
                .touching(&body.capsule(motion.feet))
                .map(|pool| terrain.level.water.hulls[pool].bounds);
            let cells: BTreeSet<_> = stands.iter().map(|stand| cell(stand.feet.with_y(0.0), body.radius)).collect();
            let area =
                water.map_or(cells.len() as f64 * body.radius * body.radius, |pool| pool.size().x * pool.size().z);
            let divide = Divide { terrain, near: &[], far: &self.ways_out.is_safe, thrown: 0 };
            let (extent, obstacle) = (water.map_or(extent, |pool| pool.union(extent)), divide.off_the_navmesh(&stands));
            let is_in = |now: &Motion| extent.overlaps(&Bounds::of([now.feet]));
            entries.push(self.entry((&run, gave_up), &is_in, (area, extent), obstacle));
        }
        entries
    }

    fn entry(
        &self,
        (run, gave_up): (&Run, bool),
        is_in: &dyn Fn(&Motion) -> bool,
        (area, extent): (f64, Bounds),
        obstacle: Option<Obstacle>,
    ) -> Entry {
        let (terrain, at) = (self.territory.terrain(), run.end().feet);
        let way_in = run.flights().into_iter().rfind(|flight| !is_in(&flight.from) && is_in(&flight.to));
        let jump = way_in.map(|flight| flight.measure(terrain, None));
        let how = jump.as_ref().map(|jump| format!(", after {}", jump.in_words())).unwrap_or_default();
        let lacks = self.territory.thrown() & !run.works.as_ref().map_or(0, |works| works.thrown(&terrain.level));
        let key = obstacle
            .as_ref()
            .and_then(|own| terrain.level.props.all[own.prop?].switch)
            .filter(|switch| lacks >> switch & 1 == 1);
        let unless = key
            .map(|key| format!(", if he comes without {}", Owner::Switch(key).name(&terrain.level)))
            .unwrap_or_default();
        let (area, reason) = (rounded(area, 1), obstacle.as_ref().map(|obstacle| obstacle.reason.clone()));
        let why = reason.as_ref().map(|reason| format!(" {}", reason.message)).unwrap_or_default();
        let message = format!("A player is stuck on {area} m² at {}{how}{unless}.{why}", describe(at));
        let finding = Finding {
            area: Some(area),
            extent: Some(Region::of(extent)),
            jump,
            reason,
            ..Finding::new(FindingKind::Trap, at, message)
        };
        Entry::new(finding.undecided_if(gave_up), obstacle.map_or(Remedy::None, Remedy::Free)).shown_by(run)
    }
}
