//! One marked node, while its values and its faces are read.

use super::{Marked, shapes};
use crate::geometry::{Bounds, DVec3};
use crate::input::{Field, Refusal, parse};
use crate::level::PropSettings;
use crate::model::{Matter, Node};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

pub struct Thing<'a> {
    pub marked: &'a Marked<'a>,
    pub members: &'a [usize],
    pub values: Map<String, Value>,
}

impl Thing<'_> {
    pub fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, Refusal> {
        let value = self.values.remove(key);
        value.map(|value| parse(&value).map_err(|why| Field::default().child(key).refuse(why.message))).transpose()
    }

    /// Its values, with some more.
    pub fn with<T: DeserializeOwned>(&self, more: Value) -> Result<T, Refusal> {
        let mut values = self.values.clone();
        values.extend(more.as_object().cloned().unwrap_or_default());
        parse(&values.into())
    }

    fn node(&self, member: usize) -> &Node {
        &self.marked.model.nodes[member]
    }

    /// Each with whether it is of a solid.
    pub fn volumes(&self, depth: f64) -> impl Iterator<Item = (Vec<DVec3>, bool)> {
        self.members.iter().flat_map(move |&member| {
            let volumes = shapes::volumes(self.marked.faces(self.node(member)), depth);
            volumes.into_iter().map(move |corners| (corners, self.marked.matter(member) != Matter::Air))
        })
    }
}

/// None if it has nothing solid.
pub fn prop(mut thing: Thing) -> Result<Option<PropSettings>, Refusal> {
    let marked = thing.marked;
    let is_solid =
        |member: &usize| marked.matter(*member) != Matter::Air && !marked.faces(thing.node(*member)).is_empty();
    let solids: Vec<_> = thing.members.iter().copied().filter(is_solid).collect();
    if solids.is_empty() {
        return Ok(None);
    }
    for short in ["switch", "near"] {
        if let Some(value) = thing.values.remove(short) {
            thing.values.insert("when".into(), json!({ short: value }));
        }
    }
    // An animation gives these before the prop's role is known.
    if thing.values.get("when").is_some_and(|when| when != "always") {
        thing.values.retain(|key, _| key != "loop" && key != "phase");
    }
    if let Some(pace) = thing.take::<f64>("pace")? {
        thing.values.entry("speed").or_insert((pace * marked.settings.scale).into());
    }
    let path: Vec<_> = thing.take::<Vec<_>>("path")?.into_iter().flatten().map(|at| marked.place(at)).collect();
    let pivot = thing.take("pivot")?.map(|at| marked.place(at));
    // A flat platform needs a box all the same.
    let Bounds { min, max } = marked.bounds(&solids).grown(DVec3::splat(1e-4));
    let prop: PropSettings =
        thing.with(json!({ "min": min, "max": max, "mesh": true, "path": path, "pivot": pivot }))?;
    prop.validate_own(&Field::default())?;
    Ok(Some(PropSettings { node: Some(thing.members[0]), ..prop }))
}
