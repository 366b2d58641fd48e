//! Writes entities and their shapes into a model, in metres with Y up.

use super::classes::Class;
use crate::model::{LeftOut, Matter, Model, Node};
use crate::quake::contents::Contents;
use crate::quake::entity::{Entity, Shape};
use glam::DVec3;
use serde_json::{Map, Value, json};

pub const UNITS_PER_METRE: f64 = 32.0;

/// What the game's rules make of an entity.
#[derive(Default)]
pub struct Marking {
    pub extras: Map<String, Value>,
    /// In place of its origin.
    pub at: Option<DVec3>,
    /// From where its shapes are drawn to where they start.
    pub shift: DVec3,
    pub switches: Vec<Node>,
    /// A reason and a name.
    pub left_out: Option<(&'static str, String)>,
}

#[derive(Default)]
pub struct Output(Model);

pub fn metres(units: f64) -> f64 {
    units / UNITS_PER_METRE
}

/// For an offset or a velocity too.
pub fn place(point: DVec3) -> [f64; 3] {
    // Adding zero turns -0 into 0.
    [point.x, point.z, -point.y].map(|units| metres(units) + 0.0)
}

pub fn fields(object: Value) -> Map<String, Value> {
    if let Value::Object(fields) = object { fields } else { Map::new() }
}

/// What a designer would know an entity by, such as "func_door t3".
pub fn title(entity: &Entity) -> String {
    let own = ["targetname", "team", "target", "model"].iter().find_map(|key| entity.text(key));
    own.map_or(entity.class().into(), |own| format!("{} {own}", entity.class()))
}

impl Marking {
    pub fn new(extras: Value) -> Self {
        Self::default().with(extras)
    }

    pub fn left_out(reason: &'static str, entity: &Entity) -> Self {
        Self { left_out: Some((reason, entity.class().into())), ..Self::default() }
    }

    pub fn with(mut self, extras: Value) -> Self {
        self.extras.extend(fields(extras));
        self
    }
}

impl Output {
    pub fn add(&mut self, entity: &Entity, class: Class, marking: Marking) {
        let Marking { mut extras, at, shift, switches, left_out } = marking;
        if let Some(name) = entity.text("targetname") {
            extras.entry("name").or_insert(name.into());
        }
        let (parent, at) = (Some(self.0.nodes.len()), place(at.unwrap_or(entity.at() + shift)));
        self.0.nodes.push(Node { name: entity.class().into(), at, extras, ..Node::default() });
        for shape in &entity.shapes {
            if !shape.triangles.is_empty() {
                let faces = self.add_faces(shape, shift);
                self.0.nodes.push(Node { parent, at, faces, ..shape_node(shape, class) });
            } else if shape.is_brush {
                self.leave_out("a brush encloses nothing", entity.class().into());
            }
        }
        self.0.nodes.extend(switches.into_iter().map(|switch| Node { parent, ..switch }));
        if let Some((reason, name)) = left_out {
            self.leave_out(reason, name);
        }
    }

    pub fn finish(self) -> Model {
        self.0
    }

    fn add_faces(&mut self, shape: &Shape, shift: DVec3) -> [usize; 2] {
        let first = self.0.corners.len() / 9;
        self.0.corners.extend(shape.triangles.as_flattened().iter().flat_map(|&corner| place(corner + shift)));
        [first, first + shape.triangles.len()]
    }

    fn leave_out(&mut self, reason: &str, name: String) {
        match self.0.left_out.iter_mut().find(|known| known.reason == reason) {
            Some(known) => known.nodes.push(name),
            None => self.0.left_out.push(LeftOut { reason: reason.into(), nodes: vec![name] }),
        }
    }
}

fn shape_node(shape: &Shape, class: Class) -> Node {
    let contents = if class.is_trigger() { Contents::Air } else { shape.contents };
    let matter = match contents {
        Contents::Solid => Matter::Solid,
        Contents::Clip => Matter::Clip,
        Contents::Sky | Contents::Unseen => Matter::Sky,
        _ => Matter::Air,
    };
    let extras = match contents {
        // A patch has no inside.
        _ if !shape.is_brush || class == Class::Illusion => Value::Null,
        Contents::Water => json!({ "role": "water" }),
        Contents::Lava => json!({ "role": "hazard", "name": "lava" }),
        Contents::Slime => json!({ "role": "hazard", "name": "slime" }),
        Contents::Ladder => json!({ "role": "ladder" }),
        _ => Value::Null,
    };
    Node { name: shape.texture.clone(), matter, is_brush: shape.is_brush, extras: fields(extras), ..Node::default() }
}
