//! Volumes that throw, teleport or hurt a player who touches them.

use super::classes::Class;
use super::output::{Marking, UNITS_PER_METRE, metres, place, title};
use super::{Game, ORIGIN_HEIGHT, Source};
use crate::geometry::Bounds;
use crate::quake::limits;
use glam::DVec3;
use serde_json::json;

/// The most that a pad may throw at, on each axis.
const FASTEST: f64 = 1000.0 * UNITS_PER_METRE;
const TELEPORT_SPEED: f64 = 400.0;
const RUN_SPEED: f64 = 320.0;
const PLAYER_WIDTH: f64 = 30.0;
/// With no armour, and once what he starts with over it has run down.
const HEALTH: f64 = 100.0;

impl Game<'_> {
    pub(super) fn trigger(&self, index: usize, bounds: Bounds) -> Marking {
        let entity = &self.entities[index];
        let marking = match self.classes[index] {
            Class::Push if entity.text("target").is_none() && self.source == Source::Editor => {
                // Quake's form, whose speed is in tens of units.
                Some(pad(entity.heading() * entity.nonzero("speed").unwrap_or(1000.0) * 10.0))
            }
            Class::Push => self.aimed(index, bounds.middle()).map(pad),
            // In Quake the flag keeps monsters out, and in Quake III it lets only spectators in.
            Class::Teleport if entity.has_flag(1) && !self.leads_to_quake_destination(index) => {
                Some(Marking::default())
            }
            Class::Teleport => self.teleporter(index),
            Class::Hurt => Some(self.hurt(index)),
            _ => self.relayed(index),
        };
        marking.unwrap_or_else(|| Marking::left_out("a trigger has no target that it can use", entity))
    }

    /// It hits at the first touch, and then at intervals.
    fn hurt(&self, index: usize) -> Marking {
        let (entity, has_flags) = (&self.entities[index], !self.is_first_quake);
        let damage = entity.number("dmg").map(f64::trunc).filter(|damage| *damage != 0.0).unwrap_or(5.0).max(1.0);
        let hits_a_second = if has_flags && !entity.has_flag(16) { 10.0 } else { 1.0 };
        let run = ((HEALTH / damage).ceil() - 1.0) * RUN_SPEED / hits_a_second - PLAYER_WIDTH;
        let hazard = Marking::new(json!({ "role": "hazard", "name": title(entity) }));
        if has_flags && self.wiring.is_named(index) {
            // It is switched on and off, so he may pass it, and may die in it.
            hazard.with(json!({ "survives": limits::COORDINATE }))
        } else if has_flags && entity.has_flag(1) {
            Marking::default()
        } else if run > 0.0 {
            hazard.with(json!({ "survives": metres(run) }))
        } else {
            hazard
        }
    }

    /// What a plain trigger does to the player through the entities that it fires.
    fn relayed(&self, index: usize) -> Option<Marking> {
        let fired = self.wiring.fired_by(index);
        let first = |class| fired.iter().map(|fired| fired.entity).find(|&entity| self.classes[entity] == class);
        if first(Class::TargetKill).is_some() {
            Some(Marking::new(json!({ "role": "hazard", "name": title(&self.entities[index]) })))
        } else if let Some(teleporter) = first(Class::TargetTeleporter) {
            self.teleporter(teleporter)
        } else if let Some(push) = first(Class::TargetPush) {
            let entity = &self.entities[push];
            match entity.text("target") {
                Some(_) => self.aimed(push, entity.at()).map(pad),
                None => Some(pad(entity.heading() * entity.nonzero("speed").unwrap_or(1000.0))),
            }
        } else {
            Some(Marking::default())
        }
    }

    /// The velocity whose arc has its apex at the entity's target.
    fn aimed(&self, index: usize, from: DVec3) -> Option<DVec3> {
        let rise = self.entities[self.wiring.targets(index).next()?].at() - from;
        let time = (2.0 * rise.z / self.gravity).sqrt();
        (time > 0.0).then(|| (rise / time).with_z(time * self.gravity))
    }

    fn teleporter(&self, index: usize) -> Option<Marking> {
        let destination = &self.entities[self.wiring.targets(index).next()?];
        // Quake's destination is put on the floor, and the game lifts it.
        let lift = if self.leads_to_quake_destination(index) { 27.0 } else { 1.0 };
        let feet = destination.at() + DVec3::Z * (lift - ORIGIN_HEIGHT);
        let launch = destination.facing() * TELEPORT_SPEED;
        Some(Marking::new(json!({ "role": "teleporter", "to": place(feet), "launch": place(launch) })))
    }

    fn leads_to_quake_destination(&self, index: usize) -> bool {
        let destination = self.wiring.targets(index).next().map(|target| self.entities[target].class());
        destination.is_some_and(|class| class.eq_ignore_ascii_case("info_teleport_destination"))
    }
}

fn pad(launch: DVec3) -> Marking {
    let launch = launch.clamp(DVec3::splat(-FASTEST), DVec3::splat(FASTEST));
    Marking::new(json!({ "role": "pad", "launch": place(launch) }))
}
