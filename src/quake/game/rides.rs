//! Props that never stop: trains, and platforms that bob or turn.

use super::Game;
use super::classes::Class;
use super::output::{Marking, metres, place, title};
use crate::geometry::Bounds;
use crate::quake::contents::Contents;
use crate::quake::entity::Entity;
use glam::DVec3;
use serde_json::json;

// The most that a prop's settings accept.
pub const LONGEST_WAIT: f64 = 4.0 * 3600.0;
const PATH_POINTS: usize = 64;

/// Its shapes start `shift` from where they are drawn, and `path` is from there. `speed` is in units a second.
pub fn prop(entity: &Entity, shift: DVec3, path: &[DVec3], speed: f64, wait: f64) -> Marking {
    let path: Vec<_> = path.iter().copied().map(place).collect();
    let (speed, wait) = (prop_speed(speed), wait.clamp(0.0, LONGEST_WAIT));
    let extras = json!({ "role": "prop", "name": title(entity), "path": path, "speed": speed, "wait": wait });
    Marking { shift, ..Marking::new(extras) }
}

/// In metres a second.
pub fn prop_speed(units: f64) -> f64 {
    metres(units.abs()).clamp(0.01, 100.0)
}

/// One that is only for show makes no prop.
pub fn blocks(entity: &Entity) -> bool {
    let is_firm = |contents: Contents| contents.is_solid() || contents == Contents::Clip;
    entity.shapes.iter().any(|shape| is_firm(shape.contents) && !shape.triangles.is_empty())
}

impl Game<'_> {
    pub(super) fn ride(&self, index: usize, bounds: Bounds) -> Marking {
        let entity = &self.entities[index];
        match self.classes[index] {
            Class::Train if blocks(entity) => self.train(index, bounds),
            Class::Bobbing if blocks(entity) => bobbing(entity),
            Class::Rotating if blocks(entity) => rotating(entity, bounds),
            _ => Marking::default(),
        }
    }

    fn train(&self, index: usize, bounds: Bounds) -> Marking {
        let entity = &self.entities[index];
        let after = |from: usize| self.wiring.targets(from).find(|&next| self.classes[next] == Class::Corner);
        let (mut route, mut next) = (Vec::new(), after(index));
        while let Some(corner) = next.filter(|corner| !route.contains(corner)) {
            if route.len() > PATH_POINTS {
                return Marking::left_out("a train with more than 65 corners stands still", entity);
            }
            route.push(corner);
            next = after(corner);
        }
        // A way in to a circuit is gone over only once.
        route.drain(..route.iter().position(|&corner| Some(corner) == next).unwrap_or(0));
        let corners: Vec<_> = route.iter().map(|&corner| &self.entities[corner]).collect();
        let Some(first) = corners.first() else {
            return Marking::left_out("a train with no path stands still", entity);
        };

        // Quake has no origin brushes, and leads a train by its least corner.
        let shift = first.at() - entity.origin.unwrap_or(bounds.min);
        let legs = corners.iter().zip(corners.iter().skip(1).chain(next.map(|_| first)));
        let (length, time) = legs.fold((0.0, 0.0), |(length, time), (from, to)| {
            let speed = from.nonzero("speed").or(entity.nonzero("speed")).unwrap_or(100.0).max(1.0);
            let leg = from.at().distance(to.at());
            (length + leg, time + leg / speed)
        });
        if time == 0.0 {
            return Marking { shift, ..Marking::default() };
        }
        let path: Vec<_> = corners[1..].iter().map(|corner| corner.at() - first.at()).collect();
        // Between two corners it goes to and fro, and so can wait at both.
        let loops = next.is_some() && corners.len() > 2;
        prop(entity, shift, &path, length / time, first.number("wait").unwrap_or(0.0)).with(json!({ "loop": loops }))
    }
}

fn bobbing(entity: &Entity) -> Marking {
    let axis = match (entity.has_flag(1), entity.has_flag(2)) {
        (true, _) => DVec3::X,
        (_, true) => DVec3::Y,
        _ => DVec3::Z,
    };
    let (height, period) = (entity.number("height").unwrap_or(32.0), entity.number("speed").unwrap_or(4.0));
    if height == 0.0 || period <= 0.0 {
        return Marking::default();
    }
    // The game's sine starts in the middle, a quarter of a cycle after the extreme, and its phase holds it back.
    let phase = (0.25 - entity.number("phase").unwrap_or(0.0)).rem_euclid(1.0) * period.min(LONGEST_WAIT);
    prop(entity, -axis * height, &[axis * 2.0 * height], 4.0 * height / period, 0.0)
        .with(json!({ "ease": true, "phase": phase }))
}

fn rotating(entity: &Entity, bounds: Bounds) -> Marking {
    if entity.has_flag(4 | 8) {
        return Marking::left_out("what turns about a level axis stands still", entity);
    }
    let speed = entity.nonzero("speed").unwrap_or(100.0);
    Marking::new(json!({
        "role": "prop", "name": title(entity), "loop": true, "turn": 360.0_f64.copysign(speed),
        "turnSpeed": speed.abs().clamp(0.1, 1440.0), "pivot": place(entity.origin.unwrap_or(bounds.middle())),
    }))
}
