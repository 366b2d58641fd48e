//! One marked node, while its values and its faces are read.

use super::{Marked, Role, shapes};
use crate::geometry::{Bounds, DVec3};
use crate::input::{Field, Refusal, parse};
use crate::level::{Hull, PropSettings};
use crate::model::{Matter, Node};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// The keys that a decoder makes of an animation.
const ANIMATED: [&str; 6] = ["path", "pace", "wait", "loop", "phase", "ease"];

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

    /// Its own, or with no faces, the brushes of the fixed entity that it is part of.
    pub fn touched_volumes(&self) -> Vec<Hull> {
        let (marked, first) = (self.marked, self.members[0]);
        let parent = self.node(first).parent.filter(|_| marked.prop_of(first).is_none());
        let siblings = parent.into_iter().flat_map(|parent| {
            let children = marked.model.nodes[parent + 1..].iter().take_while(move |node| node.parent == Some(parent));
            children.filter(|node| node.is_brush).map(|node| Hull::of_faces(marked.faces(node).to_vec()))
        });
        let own: Vec<_> = self.volumes(0.0).filter_map(|(corners, _)| Hull::round(&corners)).collect();
        if own.is_empty() { siblings.collect() } else { own }
    }

    /// Each with whether it is of a solid.
    pub fn volumes(&self, depth: f64) -> impl Iterator<Item = (Vec<DVec3>, bool)> {
        self.members.iter().flat_map(move |&member| {
            let volumes = shapes::volumes(self.marked.faces(self.node(member)), depth);
            volumes.into_iter().map(move |corners| (corners, self.marked.matter(member) != Matter::Air))
        })
    }
}

impl Marked<'_> {
    /// A prop with no path of its own may be animated by its mesh, or by its rig.
    pub(super) fn add_animation(&self, members: &[usize], values: &mut Map<String, Value>) {
        let nodes = &self.model.nodes;
        let ancestors = std::iter::successors(nodes[members[0]].parent, |&own| nodes[own].parent);
        let mut kin = members.iter().copied().chain(ancestors).map(|index| &nodes[index].extras);
        let animated = kin.find(|extras| extras.contains_key("pace")).filter(|_| !values.contains_key("path"));
        for (key, value) in animated.into_iter().flatten().filter(|(key, _)| ANIMATED.contains(&key.as_str())) {
            values.entry(key).or_insert(value.clone());
        }
    }

    /// Why a role can do nothing for some nodes, if it cannot. One that only holds others is at no fault.
    pub(super) fn lack(&self, role: Role, members: &[usize], values: &Map<String, Value>) -> Option<&'static str> {
        let nodes = &self.model.nodes;
        let has_faces = members.iter().any(|&own| !self.faces(&nodes[own]).is_empty());
        let is_folder = || nodes[members[0]..].iter().any(|node| node.parent == Some(members[0]));
        let moves = ["path", "turn"].iter().any(|&key| values.contains_key(key))
            || values.get("when").is_some_and(Value::is_object);
        match role {
            Role::Hazard | Role::Water | Role::Ladder | Role::Prop if !has_faces && !is_folder() => {
                Some("has no mesh, which its role needs")
            }
            Role::Prop if has_faces && !moves => Some("is a prop, but has no path, turn or animation"),
            _ => None,
        }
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
