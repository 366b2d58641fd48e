//! Finds what sets each door and lift off, and makes switches of the buttons and triggers that do.

use super::Game;
use super::classes::Class;
use super::movers::{Cue, DOOR_REACH, Team};
use super::output::{Marking, fields, metres, place};
use super::rides::LONGEST_WAIT;
use crate::geometry::Bounds;
use crate::model::Node;
use crate::quake::entity::{Shape, bounds_of};
use crate::quake::limits;
use glam::DVec3;
use serde_json::json;
use std::collections::BTreeMap;

// In units.
const SMALLEST_RADIUS: f64 = 16.0;
const LARGEST_RADIUS: f64 = 48.0;
/// From which a trigger round a door opens it.
const FARTHEST: f64 = 256.0;
const PLAYER_HEIGHT: f64 = 56.0;
/// How far off its face a button's switch is.
const STANDOFF: f64 = 4.0;

/// A team that an entity fires, and after how many seconds.
type Wire = (usize, usize, f64);

impl Game<'_> {
    pub(super) fn wire(&self, teams: &mut [Team], markings: &mut [Marking]) -> Result<(), String> {
        let wires = self.wires(teams)?;
        for &(source, team, _) in &wires {
            let cue = self.cue(source, &teams[team]);
            if cue > teams[team].cue {
                teams[team].cue = cue;
            }
        }
        // Teams of one name share their switches, which stay thrown for as long as the slowest needs.
        let open_for: Vec<_> = teams.iter().map(|team| team.open_for().unwrap_or(f64::INFINITY)).collect();
        let mut durations = BTreeMap::new();
        for &(source, team, delay) in wires.iter().filter(|wire| teams[wire.1].cue == Cue::Switch) {
            let duration = durations.entry((source, teams[team].name)).or_insert(0.0);
            *duration = f64::max(*duration, delay + open_for[team]);
        }
        for ((source, name), duration) in durations {
            let (at, radius) = self.sphere(source);
            let is_shot = self.classes[source] != Class::Item && self.entities[source].nonzero("health").is_some();
            let extras = fields(json!({
                "role": "switch", "name": name, "radius": metres(radius), "shot": is_shot,
                "duration": if duration > LONGEST_WAIT { 0.0 } else { duration },
            }));
            markings[source].switches.push(Node { name: "switch".into(), at: place(at), extras, ..Node::default() });
        }
        Ok(())
    }

    fn wires(&self, teams: &[Team]) -> Result<Vec<Wire>, String> {
        let mut team_of = vec![None; self.entities.len()];
        for (index, team) in teams.iter().enumerate() {
            team.movers.iter().for_each(|mover| team_of[mover.entity] = Some(index));
        }
        let starts_a_chain = |&index: &usize| match self.classes[index] {
            Class::Touch | Class::Button => self.bounds[index].is_some(),
            Class::Door | Class::Plat => team_of[index].is_some_and(|team| teams[team].cue != Cue::Never),
            Class::Timer => self.entities[index].has_flag(1),
            class => class == Class::Item,
        };
        let wires_from = |source: usize| {
            let team_of = &team_of;
            self.wiring
                .fired_by(source)
                .into_iter()
                .filter_map(move |fired| Some((source, team_of[fired.entity]?, fired.delay)))
        };
        let sources = (0..self.entities.len()).filter(starts_a_chain);
        let locked = teams.iter().enumerate().filter(|(_, team)| team.is_locked);
        let keys = locked.flat_map(|(index, team)| {
            let is_key = move |&item: &usize| Some(self.entities[item].class()) == team.name;
            self.all(Class::Item).filter(is_key).map(move |key| (key, index, f64::INFINITY))
        });
        let wires: Vec<_> = sources.flat_map(wires_from).chain(keys).take(limits::NODES + 1).collect();
        if wires.len() > limits::NODES { Err(format!("has more than {} switches", limits::NODES)) } else { Ok(wires) }
    }

    /// A trigger that is at the mover itself needs no switch.
    fn cue(&self, source: usize, team: &Team) -> Cue {
        let trigger = match (self.classes[source], self.bounds[source]) {
            (Class::Timer, _) => return Cue::Always,
            (Class::Touch, Some(trigger)) => trigger,
            _ => return Cue::Switch,
        };
        let (mover, middle) = (team.resting, team.resting.middle());
        // One that is only on one side of a door makes it a one-way door.
        let holds_middle = |shape: &Shape| {
            let height = bounds_of(std::slice::from_ref(shape)).map(|own| own.middle().z);
            let is_behind = |&[a, b, c]: &[DVec3; 3]| {
                (b - a).cross(c - a).dot(middle.with_z(height.unwrap_or_default()) - a) <= 1e-6
            };
            height.is_some() && shape.triangles.iter().all(is_behind)
        };
        let spans_it = self.entities[source].shapes.iter().any(holds_middle);
        if !spans_it || trigger.min.z > mover.max.z + PLAYER_HEIGHT || trigger.max.z < mover.min.z {
            Cue::Switch
        } else if team.rises()
            && (trigger.middle().z > mover.max.z || self.classes[team.movers[0].entity] == Class::Plat)
        {
            Cue::Ridden
        } else {
            Cue::Near(
                (trigger.max - mover.max).max(mover.min - trigger.min).max_element().clamp(SMALLEST_RADIUS, FARTHEST),
            )
        }
    }

    /// Where a source is touched, and from how far.
    fn sphere(&self, source: usize) -> (DVec3, f64) {
        let entity = &self.entities[source];
        match (self.classes[source], self.bounds[source]) {
            (Class::Button, Some(bounds)) => button(bounds, entity.heading()),
            (Class::Touch, Some(bounds)) => {
                let radius = (bounds.size().truncate().min_element() / 2.0).clamp(SMALLEST_RADIUS, LARGEST_RADIUS);
                (bounds.middle().with_z(bounds.middle().z.min(bounds.min.z + radius)), radius)
            }
            (_, Some(bounds)) => (bounds.middle(), DOOR_REACH),
            (_, None) => (entity.at(), 2.0 * SMALLEST_RADIUS),
        }
    }
}

/// Just off the face that is pushed in. It reaches the opposite face too, since a button may move out of its wall.
fn button(bounds: Bounds, heading: DVec3) -> (DVec3, f64) {
    let depths = (bounds.size() / heading.abs()).to_array();
    let depth = depths.into_iter().fold(bounds.size().length(), f64::min);
    let radius = (depth + 2.0 * STANDOFF).clamp(SMALLEST_RADIUS, LARGEST_RADIUS);
    (bounds.middle() - heading * (depth / 2.0 + STANDOFF), radius)
}
