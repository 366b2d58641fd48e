//! The audit of a player who flies. What he cannot fly to, he may still get to on foot, so that is its second opinion.

use super::airspace::{Airspace, Foothold};
use super::findings::{Entry, Remedy};
use super::search::{SURVEYED, Search};
use super::settings::Expectation;
use super::territory::Territory;
use super::witness::{Run, Step};
use super::{Finding, FindingKind, TargetReport, TargetStatus, skips, spawns, targets};
use crate::agent::Walker;
use crate::explain::Flyer;
use crate::geometry::{Bounds, DVec3, Order, describe, rounded};
use crate::input::Field;
use crate::job::Meter;
use crate::level::{Changes, Region};
use crate::links::{Detail, Links, Method, Reach, Survey, include};
use crate::navmesh::{Spot, Terrain};
use crate::planners::Target;
use crate::route::Navigator;
use crate::volume::{Room, VolumeMesh};
use std::sync::Arc;

impl Search {
    pub(super) async fn fly(&self, volume: Arc<VolumeMesh>, meter: &Meter) {
        let air = Airspace::find(self.navigator.clone(), volume, &self.settings, &meter.between(0.0, SURVEYED)).await;
        let traps: Vec<_> = (0..air.footholds.len()).filter(|&own| self.is_trap(&air, own)).collect();
        let reached = self.survey_floors(&air, &traps);
        self.add(spawns::cramped(&self.navigator.terrain, &reached, &self.settings));
        let is_first = |&&own: &&usize| {
            traps
                .iter()
                .all(|&other| other >= own || !air.footholds[other].reached[air.footholds[own].berth.cell as usize])
        };
        self.add(traps.iter().filter(is_first).filter_map(|&own| trap(&air, &air.footholds[own])));
        self.fly_to_targets(&air, &meter.between(SURVEYED, 0.9)).await;
        self.add(self.settings.bounds.into_iter().flat_map(|bounds| escapes(&air, bounds.bounds())));
        self.fly_past_gates(&air, &meter.between(0.9, 1.0)).await;
        self.add(self.barren_spawns(&air));
    }

    /// Flight leads both ways, so only a teleporter leads into one.
    fn is_trap(&self, air: &Airspace, own: usize) -> bool {
        let Terrain { level, body, .. } = &self.navigator.terrain;
        let is_way_out = |foothold: &Foothold| {
            let deadly = level.hazards.hulls.iter().chain(level.water.hulls.iter().filter(|_| body.swim_speed == 0.0));
            let mut ends = deadly.chain(&level.harms.hulls).map(|hull| hull.bounds.grown(DVec3::splat(body.height)));
            let Bounds { min, max } = air.volume.bounds;
            let cells = (0..).zip(&foothold.reached).filter(|(_, is_reached)| **is_reached);
            let extent = cells.map(|(cell, _)| air.volume.shape(cell).bounds()).fold(Bounds::EMPTY, Bounds::union);
            air.footholds[..air.spawns].iter().any(|spawn| foothold.reached[spawn.berth.cell as usize])
                || self.settings.targets.iter().any(|target| target.exit && air.touches(foothold, target.sphere()))
                || ends.any(|bounds| air.reaches(foothold, bounds))
                || air.reaches(foothold, Bounds { min, max: max.with_y(min.y) })
                || body.lethal_drop > 0.0 && extent.size().y > body.lethal_drop
        };
        own >= air.spawns
            && !air.footholds.iter().zip(air.onward_from(own)).any(|(other, is_got_to)| is_got_to && is_way_out(other))
    }

    /// Returns, by island of the navmesh, whether he gets there.
    fn survey_floors(&self, air: &Airspace, traps: &[usize]) -> Vec<bool> {
        let reach_of = |cell: Option<u32>| {
            let from = || {
                (0..air.footholds.len())
                    .filter(|&own| cell.is_some_and(|cell| air.footholds[own].reached[cell as usize]))
            };
            Reach::of(from().next().is_some(), from().any(|own| !traps.contains(&own)))
        };
        let (mesh, cells) = (&self.navigator.terrain.mesh, self.navigator.cells_over_floors(&air.volume));
        let reach: Vec<_> = cells.into_iter().map(reach_of).collect();
        let (reached, mut found): (Vec<_>, _) = (reach.iter().map(|&own| own != Reach::Out).collect(), self.found());
        found.searched.reached = rounded(mesh.area_within(&reached), 1);
        found.searched.floor = rounded(mesh.island_areas().iter().sum(), 1);
        found.survey = Some(Arc::new(Survey { links: self.navigator.links.clone(), reach, home: None }));
        reached
    }

    async fn on_foot(&self, meter: &Meter) -> Territory {
        let terrain = self.navigator.terrain.clone();
        let links = Links::find(&terrain, Method::Generated, 0.0, Detail::Full, None, &meter.between(0.0, 0.5)).await;
        let walking = Navigator { volume: None, ..self.navigator.on(terrain, Arc::new(links)) };
        let meter = meter.between(0.5, 1.0);
        Territory::find(Arc::new(walking.charted(&meter).await), &self.settings, self.seed, &meter).await
    }

    async fn fly_to_targets(&self, air: &Airspace, meter: &Meter) {
        let (all, body_field, mut on_foot) = (&self.settings.targets, Field::default().child("body"), None);
        let mut flyer = Flyer::new(&self.navigator.terrain, &air.volume, &body_field);
        for (index, target) in all.iter().enumerate() {
            let (meter, sphere, mut barrier) = (meter.piece(index, all.len()), target.sphere(), None);
            meter.pause(0, 1).await;
            let mut run = air.touch(sphere);
            if run.is_none() && on_foot.is_none() {
                on_foot = Some(self.on_foot(&meter).await);
            }
            run = run.or_else(|| {
                on_foot.as_ref().and_then(|own| own.touch(index, sphere, &own.starts_by(sphere.centre)).run())
            });
            let gap = |own: &&Foothold| {
                let nearest = air.volume.nearest_berth(sphere.centre, &|cell| own.reached[cell as usize]);
                nearest.map_or(u64::MAX, |berth| berth.at.distance(sphere.centre).to_bits())
            };
            if let Some(nearest) = run.is_none().then(|| air.footholds.iter().min_by_key(gap)).flatten() {
                barrier = Some(flyer.barrier(air.volume.feet(nearest.berth), sphere, "target", &meter).await);
            }
            let (obstacle, fix) = barrier.map(|own| (own.obstacle, own.fix)).unzip();
            let (pending, reason) =
                (TargetReport::pending(index, target), obstacle.as_ref().map(|own| own.reason.clone()));
            let report = match &run {
                Some(run) => pending.reached(run, sphere),
                None => TargetReport { status: TargetStatus::Unreachable, reason, ..pending },
            };
            let mended = |finding| Finding { fix_sought: true, fix: fix.flatten(), ..finding };
            self.add(
                targets::finding(index, target, run.as_ref(), obstacle)
                    .map(|own| Entry { finding: mended(own.finding), ..own }),
            );
            let mut found = self.found();
            (found.targets[index], found.witnesses[index]) = (report, run.map(|run| run.witness));
        }
    }

    async fn fly_past_gates(&self, air: &Airspace, meter: &Meter) {
        let (settings, Terrain { level, mesh, body, .. }) = (&*self.settings, &self.navigator.terrain);
        for gate in settings.gates() {
            let shunning = Arc::new(level.edited(skips::shunned(&level.settings, settings, gate)));
            let changes = Changes::between(level, &shunning);
            let Ok(volume) = VolumeMesh::build(Room::air(&shunning, body), Some((&air.volume, &changes)), meter).await
            else {
                continue;
            };
            let (volume, terrain) = (Arc::new(volume), Terrain::new(shunning, mesh.clone(), *body));
            let navigator = Navigator { terrain, volume: Some(volume.clone()), ..Navigator::clone(&self.navigator) };
            let air = Airspace::find(Arc::new(navigator), volume, settings, meter).await;
            let later =
                settings.targets.iter().enumerate().filter(|(_, target)| settings.gate_of(target) == Some(gate));
            self.add(later.filter_map(|(index, target)| {
                Some(skips::finding(settings, [index, gate], &air.touch(target.sphere())?))
            }));
        }
    }

    fn barren_spawns(&self, air: &Airspace) -> Vec<Entry> {
        let (settings, targets) = (&self.settings, self.found().targets.clone());
        let is_barren = |&own: &usize| {
            let mut footholds = air.footholds.iter().zip(air.onward_from(own)).filter(|(_, is_got_to)| *is_got_to);
            targets.iter().all(|target| target.spawn != Some(air.footholds[own].way.spawn))
                && !footholds
                    .any(|(foothold, _)| settings.targets.iter().any(|target| air.touches(foothold, target.sphere())))
        };
        let is_any_wanted = settings.targets.iter().any(|target| target.expect == Expectation::Reachable);
        let barren = (0..air.spawns).filter(|_| is_any_wanted).filter(is_barren);
        barren
            .map(|own| spawns::leads_nowhere(settings, air.footholds[own].way.spawn, &self.navigator.terrain, None))
            .collect()
    }
}

fn trap(air: &Airspace, foothold: &Foothold) -> Option<Entry> {
    let (run, at) = (foothold.way.clone().finish()?, air.volume.feet(foothold.berth));
    let message = format!("A player who is teleported to {} cannot fly out again.", describe(at));
    Some(shown(Finding::new(FindingKind::Trap, at, message), Remedy::None, &run))
}

fn shown(finding: Finding, remedy: Remedy, run: &Run) -> Entry {
    Entry::new(Finding { fix_sought: true, ..finding }, remedy).shown_by(run)
}

/// One for each part of the outside that is joined, the nearest to a spawn first.
fn escapes(air: &Airspace, bounds: Bounds) -> Vec<Entry> {
    let (volume, radius) = (&air.volume, air.mover().body.radius);
    let is_out = |feet: DVec3, radii: f64| bounds.gap_squared(&Bounds::of([feet])).sqrt() > radii * radius;
    let outside = |cell: u32, near: DVec3| {
        let corners =
            volume.shape(cell).corners.iter().map(|corner| corner - volume.waist).filter(|&feet| is_out(feet, 1.2));
        corners.min_by(|a, b| a.distance(near).total_cmp(&b.distance(near)))
    };
    let (mut is_shown, mut entries) = (vec![false; volume.cell_count()], Vec::new());
    for foothold in &air.footholds {
        let cells = (0..).zip(&foothold.reached).filter(|(_, is_reached)| **is_reached);
        let mut aims: Vec<_> = cells.filter_map(|(cell, _)| Some((cell, outside(cell, foothold.berth.at)?))).collect();
        aims.order_by(|a, b| a.1.distance(foothold.berth.at).total_cmp(&b.1.distance(foothold.berth.at)));
        for (cell, feet) in aims {
            let way = || foothold.way.clone().then(Step::Go(Target::Spot(Spot::aloft(feet)), None));
            let has_left = |walker: &Walker, _| is_out(walker.motion.feet, 1.0);
            let Some(run) = (!is_shown[cell as usize]).then(|| way().play(&has_left)).flatten() else { continue };
            let part = volume.flood(cell, &|beyond| outside(beyond, feet).is_some());
            include(&mut is_shown, &part);
            let (at, extent) =
                (run.end().feet, Some(Region::of(Bounds::of([run.end().feet]).grown(DVec3::splat(radius)))));
            let message = format!("A player flies out of bounds at {}.", describe(at));
            entries.push(shown(
                Finding { extent, ..Finding::new(FindingKind::Escape, at, message) },
                Remedy::Close(None),
                &run,
            ));
        }
    }
    entries
}
