//! Doors and lifts, which go from one place to another when something sets them off.

use super::Game;
use super::classes::Class;
use super::output::{Marking, metres};
use super::rides::{LONGEST_WAIT, blocks, prop, prop_speed};
use crate::geometry::Bounds;
use crate::quake::entity::Entity;
use glam::DVec3;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// How near a player comes before a door opens, in units.
pub const DOOR_REACH: f64 = 120.0;
/// From how far a door is taken to be shot open, by a player who sees it.
const SHOT_REACH: f64 = 256.0;

pub struct Mover {
    pub entity: usize,
    /// From where it is drawn to where it rests.
    shift: DVec3,
    travel: DVec3,
    speed: f64,
    /// Seconds before it comes back, if it does.
    wait: Option<f64>,
    resting: Bounds,
}

/// Movers that go together. The first leads.
pub struct Team<'a> {
    pub movers: Vec<Mover>,
    /// What its switches are called.
    pub name: Option<&'a str>,
    pub resting: Bounds,
    pub cue: Cue,
    /// Its name is then the class of its key.
    pub is_locked: bool,
}

/// What sets a team off. Where several things do, the later kind stands for them all.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Cue {
    Never,
    Switch,
    /// In units.
    Near(f64),
    Shot,
    Ridden,
    Always,
}

impl<'a> Game<'a> {
    pub(super) fn mark_movers(&self, markings: &mut [Marking]) -> Result<(), String> {
        let mut teams = self.teams();
        self.wire(&mut teams, markings)?;
        for team in &teams {
            for mover in &team.movers {
                let switches = std::mem::take(&mut markings[mover.entity].switches);
                markings[mover.entity] = Marking { switches, ..mover.marking(&self.entities[mover.entity], team) };
            }
        }
        Ok(())
    }

    fn teams(&self) -> Vec<Team<'a>> {
        let mut members = BTreeMap::<Result<&str, usize>, Vec<Mover>>::new();
        for (index, entity) in self.entities.iter().enumerate() {
            let mover = match (self.classes[index], self.bounds[index]) {
                (Class::Door, Some(bounds)) => Mover::door(index, entity, bounds),
                (Class::Plat, Some(bounds)) => Mover::plat(index, entity, bounds),
                _ => continue,
            };
            members.entry(entity.text("team").ok_or(index)).or_default().push(mover);
        }
        members.into_values().map(|movers| self.team(movers)).collect()
    }

    fn team(&self, movers: Vec<Mover>) -> Team<'a> {
        let leader = &movers[0];
        let name = movers.iter().rev().find_map(|mover| self.entities[mover.entity].text("targetname"));
        let resting = movers.iter().map(|mover| mover.resting).fold(leader.resting, Bounds::union);
        let is_door = self.classes[leader.entity] == Class::Door;
        // A door feels only along its thinnest axis, so a flat one that rises waits for a rider.
        let is_lift = leader.rises() && resting.size().z < resting.size().truncate().min_element();
        let locks = [(16, "item_key1"), (8, "item_key2")].into_iter().filter(|_| is_door && self.is_first_quake);
        let key = { locks }.find(|&(flag, _)| self.entities[leader.entity].has_flag(flag)).map(|(_, key)| key);
        let name = key.or(name);
        let cue = match name {
            _ if is_door && self.entities[leader.entity].nonzero("health").is_some() => Cue::Shot,
            Some(_) => Cue::Never,
            None if is_door && !is_lift => Cue::Near(DOOR_REACH),
            None => Cue::Ridden,
        };
        Team { movers, name, resting, cue, is_locked: key.is_some() }
    }
}

impl Team<'_> {
    pub fn rises(&self) -> bool {
        self.movers[0].rises()
    }

    /// Seconds from being fired until it starts back, if it does.
    pub fn open_for(&self) -> Option<f64> {
        let open_for = |mover: &Mover| Some(metres(mover.travel.length()) / prop_speed(mover.speed) + mover.wait?);
        self.movers.iter().try_fold(0.0, |longest: f64, mover| Some(longest.max(open_for(mover)?)))
    }
}

impl Mover {
    fn door(index: usize, entity: &Entity, bounds: Bounds) -> Self {
        let heading = entity.heading();
        let opening = heading * (heading.abs().dot(game_size(bounds)) - entity.number("lip").unwrap_or(8.0));
        let starts_open = entity.has_flag(1);
        let (shift, travel) = if starts_open { (opening, -opening) } else { (DVec3::ZERO, opening) };
        let speed = entity.nonzero("speed").unwrap_or(400.0);
        let wait = Some(entity.nonzero("wait").unwrap_or(2.0)).filter(|wait| *wait > 0.0);
        Self { entity: index, shift, travel, speed, wait, resting: bounds.shifted(shift) }
    }

    /// It is drawn at the top, and rests at the bottom.
    fn plat(index: usize, entity: &Entity, bounds: Bounds) -> Self {
        let height = entity.number("height").unwrap_or(game_size(bounds).z - entity.number("lip").unwrap_or(8.0));
        let (travel, speed) = (DVec3::Z * height, entity.nonzero("speed").unwrap_or(200.0));
        Self { entity: index, shift: -travel, travel, speed, wait: Some(1.0), resting: bounds.shifted(-travel) }
    }

    fn rises(&self) -> bool {
        self.travel.z > self.travel.truncate().length()
    }

    fn marking(&self, entity: &Entity, team: &Team) -> Marking {
        let still = Marking { shift: self.shift, ..Marking::default() };
        let moving = |wait: f64, when: Value| prop(entity, self.shift, &[self.travel], self.speed, wait).with(when);
        let wait = self.wait.unwrap_or(LONGEST_WAIT);
        match team.cue {
            _ if self.travel == DVec3::ZERO || !blocks(entity) => still,
            Cue::Never => {
                Marking { shift: self.shift, ..Marking::left_out("nothing sets it off, so it stands still", entity) }
            }
            // The switch's duration holds the wait.
            Cue::Switch => moving(0.0, json!({ "switch": team.name })),
            Cue::Near(reach) => moving(wait, json!({ "near": metres(reach) })),
            Cue::Shot => moving(wait, json!({ "near": metres(SHOT_REACH), "sight": true })),
            Cue::Ridden => moving(wait, json!({ "when": "ridden" })),
            Cue::Always => moving(wait, Value::Null),
        }
    }
}

/// The game spreads a model's bounds by a unit on every side.
fn game_size(bounds: Bounds) -> DVec3 {
    bounds.size() + 2.0
}
