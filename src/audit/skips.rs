//! Targets that can be touched before the one that they come after.

use super::findings::{Entry, Remedy};
use super::territory::Territory;
use super::witness::Run;
use super::{AuditSettings, Finding, FindingKind};
use crate::geometry::describe;
use crate::job::Meter;
use crate::level::LevelSettings;
use crate::route::Navigator;
use std::sync::Arc;

/// Metres that a witness keeps from the gate.
const CLEARANCE: f64 = 0.01;

/// The level in which one of the targets kills.
pub fn shunned(level: &LevelSettings, settings: &AuditSettings, gate: usize) -> LevelSettings {
    let sphere = settings.targets[gate].sphere();
    LevelSettings { shunned: Some((sphere.centre, sphere.radius + CLEARANCE)), ..level.clone() }
}

/// All that a player gets to without touching one of the targets.
pub async fn shunning(
    navigator: &Navigator,
    settings: &AuditSettings,
    (gate, seed): (usize, u32),
    meter: &Meter,
) -> Option<Territory> {
    let level = shunned(&navigator.terrain.level.settings, settings, gate);
    let navigator = navigator.edited(level, &meter.between(0.0, 0.3)).await?;
    Some(Territory::find(Arc::new(navigator), settings, seed, &meter.between(0.3, 1.0)).await)
}

pub fn skip(shunning: &Territory, settings: &AuditSettings, index: usize) -> Option<Run> {
    let sphere = settings.targets[index].sphere();
    shunning.touch(index, sphere, &shunning.starts_by(sphere.centre)).run()
}

pub fn finding(settings: &AuditSettings, ends: [usize; 2], run: &Run) -> Entry {
    let [target, gate] = ends.map(|own| &settings.targets[own]);
    let jump = run.culprit(Some(target.sphere())).map(|(_, jump)| jump);
    let at = jump.as_ref().map_or(run.nearest_to(gate.at.into()), |jump| jump.from.into());
    let how = jump
        .as_ref()
        .map_or(format!("{}, by way of {}", run.manner(), describe(at)), |jump| format!("by {}", jump.in_words()));
    let message = format!("A player gets to {} before {}, {how}.", target.title(), gate.title());
    let finding = Finding { target: Some(target.name.clone()), jump, ..Finding::new(FindingKind::Skip, at, message) };
    Entry::new(finding, Remedy::Close(Some(ends[0]))).shown_by(run)
}
