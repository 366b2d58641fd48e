//! Spawns that have no room, or that lead to no target.

use super::findings::{Entry, Remedy};
use super::settings::Expectation;
use super::territory::Territory;
use super::{AuditSettings, Finding, FindingKind, TargetReport, TargetStatus};
use crate::agent::stand_at;
use crate::course::{Edit, LevelFix};
use crate::geometry::{DVec3, Order, describe};
use crate::input::Field;
use crate::job::Meter;
use crate::navmesh::Terrain;
use std::sync::Arc;

fn entry(settings: &AuditSettings, spawn: usize, terrain: &Terrain, message: String, free: Option<DVec3>) -> Entry {
    let field = Field::default().child("audit.spawns").item(spawn);
    let moved = free.and_then(|near| terrain.free_spot(near)).map(|free| LevelFix {
        message: format!("Move audit.spawns[{spawn}] to {}.", describe(free)),
        edits: vec![Edit::of(&field, free)],
        route: Vec::new(),
    });
    let finding = Finding::new(FindingKind::Spawn, settings.spawns[spawn].into(), message);
    Entry::new(Finding { fix_sought: true, level_fix: moved, ..finding }, Remedy::None)
}

/// `reached` is by island.
pub fn cramped(terrain: &Terrain, reached: &[bool], settings: &AuditSettings) -> Vec<Entry> {
    let cramped = |(spawn, &at): (usize, &[f64; 3])| {
        let cause = stand_at(terrain, at.into(), &Field::default()).err()?.message;
        let in_reach = terrain.mesh.nearest_where(at.into(), |island| reached[island as usize]);
        let message = format!("A player cannot start at audit.spawns[{spawn}]: {cause}");
        Some(entry(settings, spawn, terrain, message, Some(in_reach.map_or(at.into(), |spot| spot.at))))
    };
    settings.spawns.iter().enumerate().filter_map(cramped).collect()
}

pub fn leads_nowhere(settings: &AuditSettings, spawn: usize, terrain: &Terrain, better: Option<DVec3>) -> Entry {
    let message =
        format!("No target can be reached from audit.spawns[{spawn}], at {}.", describe(settings.spawns[spawn].into()));
    entry(settings, spawn, terrain, message, better)
}

/// Where every target is meant to be out of reach, no spawn is at fault.
pub async fn barren(
    territory: &Territory,
    settings: &AuditSettings,
    (targets, seed): (&[TargetReport], u32),
    meter: &Meter,
) -> Vec<Entry> {
    let (terrain, mut entries) = (territory.terrain(), Vec::new());
    let is_fruitful = |spawn: usize| targets.iter().any(|target| target.spawn == Some(spawn));
    let fruitful = || territory.starts.iter().filter(|start| is_fruitful(start.spawn));
    let homes = fruitful().filter_map(|start| terrain.sure_footing(start.motion.feet)).map(|spot| terrain.island(spot));
    let leading = territory.all.links.islands.leading_to(homes);
    let is_any_wanted = settings.targets.iter().any(|target| target.expect == Expectation::Reachable);
    for (index, start) in territory.starts.iter().enumerate().filter(|_| is_any_wanted) {
        if is_fruitful(start.spawn) || start.is_on_any(&leading) {
            continue;
        }
        let at = settings.spawns[start.spawn];
        let mut reachable: Vec<_> =
            (0..targets.len()).filter(|&own| targets[own].status == TargetStatus::Reachable).collect();
        let apart = |&target: &usize| start.motion.feet.distance(targets[target].at.into());
        reachable.order_by(|a, b| apart(a).total_cmp(&apart(b)));
        let has_any = |territory: &Territory, start: usize| {
            reachable.iter().any(|&own| territory.touch(own, settings.targets[own].sphere(), &[start]).run().is_some())
        };
        meter.pause(index, territory.starts.len()).await;
        if has_any(territory, index) {
            continue;
        }
        // Tight ways were sought only toward what no spawn leads to.
        let alone = AuditSettings { spawns: vec![at], ..settings.clone() };
        if reachable.is_empty()
            || !has_any(
                &Territory::find(
                    Arc::clone(&territory.usual),
                    &alone,
                    seed,
                    &meter.piece(index, territory.starts.len()),
                )
                .await,
                0,
            )
        {
            let better = terrain.mesh.nearest_where(at.into(), |island| leading[island as usize]).map(|spot| spot.at);
            let own = leads_nowhere(settings, start.spawn, terrain, better);
            let gave_up = targets.iter().any(|target| target.undecided);
            entries.push(Entry { finding: own.finding.undecided_if(gave_up), ..own });
        }
    }
    entries
}
