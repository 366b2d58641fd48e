//! Joins a file's switches to its props.

use super::Furniture;
use super::grounding::Ground;
use crate::geometry::{Bounds, DVec3, Order};
use crate::input::{Field, limits};
use crate::level::{Hull, LevelSettings, SwitchSettings, When};

/// In metres a second. What has been shot open stays so for long enough to get to it at this speed.
const AMBLE: f64 = 3.0;
/// What a prop is set off by if its switch is past the limit.
const NEARED: When = When::Near(3.0);

/// From where a switch is thrown.
pub enum SwitchReach {
    Point,
    /// Volumes that are too large for a point to stand for them.
    Within(Vec<Hull>),
    Shot,
}

impl Furniture {
    /// Keeps the switches that work something, puts large and shot ones on the floor, and holds to the limit.
    pub(super) fn wire<'a>(&mut self, ground: &dyn Fn() -> &'a Ground<'a>, field: &Field) {
        let (LevelSettings { props, switches, .. }, mut wired) = (&mut self.level, Vec::new());
        for (index, switch) in std::mem::take(switches).into_iter().enumerate().take(limits::VOLUMES) {
            let worked = props.iter().filter(|prop| prop.is_worked_by(&switch));
            let Some(moved) = worked.map(|prop| prop.solid().bounds()).reduce(Bounds::union) else { continue };
            let floors = match &self.reaches[index] {
                SwitchReach::Shot => ground().vantages(switch.at.into(), moved, &self.spawns),
                SwitchReach::Within(hulls) => ground().floors_in(hulls, moved.min.midpoint(moved.max)),
                SwitchReach::Point => Vec::new(),
            };
            let at_floor = |feet: &DVec3| {
                let is_walked = switch.duration > 0.0 && matches!(self.reaches[index], SwitchReach::Shot);
                let walk = if is_walked { feet.distance(moved.min.midpoint(moved.max)) / AMBLE } else { 0.0 };
                SwitchSettings {
                    at: (feet + DVec3::Y).into(),
                    radius: 0.5,
                    duration: switch.duration + walk,
                    ..switch.clone()
                }
            };
            for own in floors.iter().map(at_floor).chain(floors.is_empty().then(|| switch.clone())) {
                let namesakes = wired.iter().filter(|(_, other): &&(usize, SwitchSettings)| other.name == own.name);
                wired.push((namesakes.count(), own));
            }
        }
        // Every name has one switch before any has a second.
        wired.order_by_key(|(rank, _)| *rank);
        let unwired = wired.split_off(wired.len().min(limits::PROP_SWITCHES));
        for prop in props {
            let is_own = |(rank, switch): &(usize, SwitchSettings)| *rank == 0 && prop.is_worked_by(switch);
            if unwired.iter().any(is_own) {
                let message = format!(
                    "It has more than {} switches, so {} moves when it is neared.",
                    limits::PROP_SWITCHES,
                    prop.name.as_deref().unwrap_or_default()
                );
                prop.when = NEARED;
                self.problems.push(field.problem(message));
            }
        }
        switches.extend(wired.into_iter().map(|(_, switch)| switch));
    }
}
