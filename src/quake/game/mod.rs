//! Gives entities the meaning that they have in Quake III, as the nodes of a model.

mod classes;
mod game_type;
mod movers;
mod output;
mod rides;
mod switches;
mod triggers;
mod wiring;

use super::entity::Entity;
use crate::geometry::Bounds;
use crate::model::Model;
use classes::Class;
use game_type::GameType;
use glam::DVec3;
use output::{Marking, Output, UNITS_PER_METRE, metres, place};
use serde_json::json;
use wiring::Wiring;

/// A player's origin is this far above the feet.
const ORIGIN_HEIGHT: f64 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// A .map, which may be for any game.
    Editor,
    /// A .bsp, which is for Quake III and has its models compiled in.
    Compiler,
}

struct Game<'a> {
    entities: &'a [Entity],
    classes: Vec<Class>,
    bounds: Vec<Option<Bounds>>,
    wiring: Wiring,
    source: Source,
    /// In units a second squared.
    gravity: f64,
    /// A .map that names its WADs or has keys, whose flags mean what they do in Quake.
    is_first_quake: bool,
}

pub fn model(mut entities: Vec<Entity>, source: Source, game_type: Option<&str>) -> Result<Model, String> {
    let is_of_first = |entity: &Entity| entity.text("wad").is_some() || entity.class().starts_with("item_key");
    let is_first_quake = source == Source::Editor && entities.iter().any(is_of_first);
    let game_type = GameType::choose(&entities, game_type, is_first_quake)?;
    let notes = [game_type.keep_own(&mut entities), bad_origins(&entities)];
    let game = Game::new(&entities, source, is_first_quake)?;
    if game.bounds.iter().all(Option::is_none) {
        return Err("has no brushes and no patches".into());
    }
    let mut markings: Vec<Marking> = (0..entities.len()).map(|index| game.marking(index)).collect();
    game.mark_gifts(&mut markings);
    game.mark_movers(&mut markings)?;

    let mut output = Output::default();
    for ((entity, &class), marking) in entities.iter().zip(&game.classes).zip(markings) {
        if class != Class::Light || !entity.shapes.is_empty() {
            output.add(entity, class, marking);
        }
    }
    let (notes, game_type) = (notes.into_iter().flatten().collect(), Some(game_type.name().into()));
    Ok(Model { body: output::fields(game.body()), bounds: game.hull(), notes, game_type, ..output.finish() })
}

/// The game makes what it can of one and says nothing, so such a map is not refused.
fn bad_origins(entities: &[Entity]) -> Option<String> {
    let mut bad = entities.iter().filter(|entity| entity.has_bad_vector("origin"));
    let first = bad.next()?;
    let (text, [x, y, z]) = (first.text("origin")?, first.vector("origin")?.to_array());
    let more = Some(bad.count()).filter(|&more| more > 0).map(|more| format!(" There are {more} more like it."));
    Some(format!(
        "The origin \"{text:.60}\" of {:.80} is not three numbers in range, and is read as \"{x} {y} {z}\".{}",
        output::title(first),
        more.unwrap_or_default()
    ))
}

impl<'a> Game<'a> {
    fn new(entities: &'a [Entity], source: Source, is_first_quake: bool) -> Result<Self, String> {
        let classes: Vec<_> = entities.iter().map(Class::of).collect();
        let gravity = entities.first().and_then(|world| world.nonzero("gravity")).filter(|gravity| *gravity > 0.0);
        Ok(Self {
            is_first_quake,
            entities,
            wiring: Wiring::new(entities, &classes)?,
            classes,
            bounds: entities.iter().map(Entity::bounds).collect(),
            source,
            gravity: gravity.unwrap_or(800.0).clamp(0.1 * UNITS_PER_METRE, 1000.0 * UNITS_PER_METRE),
        })
    }

    fn all(&self, class: Class) -> impl Iterator<Item = usize> {
        (0..self.entities.len()).filter(move |&index| self.classes[index] == class)
    }

    /// Doors, lifts and their switches depend on one another, and are marked afterwards.
    fn marking(&self, index: usize) -> Marking {
        let entity = &self.entities[index];
        match self.classes[index] {
            Class::Start if entity.nonzero("nohumans").is_none() => {
                Marking { at: Some(entity.at() - DVec3::Z * ORIGIN_HEIGHT), ..Marking::new(json!({ "role": "spawn" })) }
            }
            Class::Item => item(entity, entity.has_flag(1) && !self.is_first_quake),
            Class::Illusion => Marking::new(json!({ "role": "ignore" })),
            Class::Model if self.source == Source::Editor => Marking {
                left_out: Some((
                    "a model that the map names is missing",
                    entity.text("model").unwrap_or("misc_model").into(),
                )),
                ..Marking::default()
            },
            Class::Unknown | Class::UnknownTrigger => Marking::left_out("the class is not understood", entity),
            class => match self.bounds[index] {
                Some(bounds) if class.is_trigger() => self.trigger(index, bounds),
                Some(bounds) => self.ride(index, bounds),
                None => Marking::default(),
            },
        }
    }

    fn mark_gifts(&self, markings: &mut [Marking]) {
        for item in self.all(Class::Give).flat_map(|giver| self.wiring.targets(giver)) {
            if self.classes[item] == Class::Item {
                markings[item].extras.insert("accepted".into(), "a target_give hands it to the player".into());
            }
        }
    }

    /// The same as the page's preset, and a drop that the game's bots would take.
    fn body(&self) -> serde_json::Value {
        json!({
            "radius": 0.47, "height": 1.75, "stepHeight": 0.5625, "maxSlope": 45.5, "runSpeed": 10, "jumpSpeed": 8.44,
            "gravity": metres(self.gravity), "airControl": 10, "maxAirSpeed": 10, "crouchHeight": 1.25,
            "crouchSpeed": 2.5, "swimSpeed": 5, "maxDrop": 10,
        })
    }

    fn hull(&self) -> Option<[[f64; 3]; 2]> {
        let Bounds { min, max } =
            self.all(Class::World).filter_map(|index| self.bounds[index]).reduce(Bounds::union)?;
        let (a, b) = (DVec3::from(place(min)), DVec3::from(place(max)));
        Some([(a.min(b) - 1.0).into(), (a.max(b) + 1.0).into()])
    }
}

fn item(entity: &Entity, is_suspended: bool) -> Marking {
    let name = entity.text("targetname").unwrap_or(entity.class());
    let item = Marking::new(json!({ "role": "target", "name": name, "radius": 0.65 }));
    if is_suspended { item } else { item.with(json!({ "falls": metres(15.0) })) }
}
