//! What a level file's nodes stand for: by the scenario's `roles`, by their own `extras`, or by their parents'.

mod furniture;
mod grounding;
mod groups;
mod harm;
mod roles;
mod shapes;
mod thing;
mod wiring;

pub use furniture::{Furniture, MarkedTarget};
pub use groups::NodeGroup;
pub use roles::{Role, RoleSetting};

use super::{MeshSettings, Triangle};
use crate::geometry::{Bounds, DVec3};
use crate::model::{Matter, Model, Node};
use serde_json::{Map, Value};
use std::sync::Arc;

/// A file as its settings place it, with nothing left out yet.
pub struct Marked<'a> {
    pub settings: &'a MeshSettings,
    pub model: Arc<Model>,
    pub triangles: Vec<Triangle>,
    /// By node: its role, and the node that was given that, which is itself or an ancestor.
    roles: Vec<Option<(Role, usize)>>,
    /// By node: the nearest prop that it is, or is in.
    props: Vec<Option<usize>>,
}

impl<'a> Marked<'a> {
    pub fn new(settings: &'a MeshSettings, model: Arc<Model>, triangles: Vec<Triangle>) -> Self {
        let mut marked = Self { settings, model, triangles, roles: Vec::new(), props: Vec::new() };
        let mut own: Vec<_> = marked.model.nodes.iter().map(|node| marked.own_role(node)).collect();
        marked.unmark_folders(&mut own);
        for (index, (node, own)) in marked.model.nodes.iter().zip(own).enumerate() {
            let inherited = node.parent.and_then(|parent| marked.roles[parent]);
            // A coin's mesh is often named as the coin is.
            let is_part = |role: Role| {
                inherited.is_some_and(|(outer, owner)| {
                    outer == role && (role.is_one_thing() || marked.is_told_nothing_new(node, owner))
                })
            };
            let own = own.filter(|&role| !is_part(role));
            marked.roles.push(own.map(|role| (role, index)).or(inherited));
            let prop = if own == Some(Role::Prop) { Some(index) } else { node.parent.and_then(|at| marked.props[at]) };
            marked.props.push(prop);
        }
        marked
    }

    fn own_role(&self, node: &Node) -> Option<Role> {
        self.settings.role_of(&node.name).map(RoleSetting::role).or_else(|| Role::in_extras(&node.extras)?.ok())
    }

    /// Whether the pattern that marks a node's ancestor is all that marks it too, as with a door and its collider.
    fn is_told_nothing_new(&self, node: &Node, ancestor: usize) -> bool {
        let ancestor = &self.model.nodes[ancestor];
        let [own, other] = [node, ancestor].map(|node| self.settings.role_of(&node.name));
        let is_alike = own.zip(other).is_some_and(|(own, other)| std::ptr::eq(own, other) && own.role() == Role::Prop);
        is_alike
            && node.extras.is_empty()
            && !(ancestor.extras.is_empty() && matches!(own, Some(RoleSetting::Plain(_))))
    }

    /// "Coins" is matched by `Coin*`, but only holds the coins: it has no faces, and they are in several places.
    fn unmark_folders(&self, own: &mut [Option<Role>]) {
        let nodes = &self.model.nodes;
        let (mut outer, mut held) = (Vec::<Option<usize>>::new(), vec![Bounds::EMPTY; nodes.len()]);
        for (index, node) in nodes.iter().enumerate() {
            let above = node.parent.and_then(|parent| outer[parent]);
            outer.push(own[index].map(|_| index).or(above));
            if let Some(above) = above.filter(|&above| own[above] == own[index]) {
                held[above] = held[above].with(self.place(node.at));
            }
        }
        for ((own, held), node) in own.iter_mut().zip(held).zip(nodes) {
            let is_named = Role::in_extras(&node.extras).is_none();
            own.take_if(|role| {
                role.is_one_thing() && is_named && self.faces(node).is_empty() && held.size().max_element() > 1.0
            });
        }
    }

    pub fn place(&self, at: [f64; 3]) -> DVec3 {
        self.settings.scale * self.settings.up.upright(at.into())
    }

    pub fn faces(&self, node: &Node) -> &[Triangle] {
        &self.triangles[node.faces[0]..node.faces[1]]
    }

    /// What a node's faces are, now that it has its role.
    pub fn matter(&self, index: usize) -> Matter {
        let usual = self.model.nodes[index].matter;
        match self.roles[index] {
            Some((Role::Solid, owner)) if owner == index => Matter::Solid,
            Some((Role::Clip, owner)) if owner == index || usual != Matter::Air => Matter::Clip,
            None | Some((Role::Solid | Role::Pad | Role::Teleporter | Role::Prop, _)) => usual,
            Some(_) => Matter::Air,
        }
    }

    /// The node of the prop that a node moves with.
    pub fn prop_of(&self, index: usize) -> Option<usize> {
        self.props[index]
    }

    /// Each node that has been given a role, with the nodes that take it from there, itself first.
    fn things(&self) -> Vec<(Role, Vec<usize>)> {
        let mut members = vec![Vec::new(); self.roles.len()];
        for (index, (role, prop)) in self.roles.iter().zip(&self.props).enumerate() {
            let owner = role.map(|(_, owner)| owner);
            let moves_with = prop.filter(|&prop| Some(prop) != owner && self.matter(index) != Matter::Air);
            owner.into_iter().chain(moves_with).for_each(|owner| members[owner].push(index));
        }
        let thing = |(role, members): (&Option<(Role, usize)>, Vec<usize>)| {
            Some((role.filter(|_| !members.is_empty())?.0, members))
        };
        self.roles.iter().zip(members).filter_map(thing).collect()
    }

    /// A node's `extras`, under whatever its pattern gives.
    fn values(&self, node: &Node) -> Map<String, Value> {
        let mut values = node.extras.clone();
        if let Some(RoleSetting::Detailed(own)) = self.settings.role_of(&node.name) {
            values.extend(own.values.clone());
        }
        values
    }

    /// Where bodies come into the level, and where its targets are.
    pub fn entrances_and_targets(&self) -> [Vec<DVec3>; 2] {
        let (mut entrances, mut targets) = (Vec::new(), Vec::new());
        for (role, members) in self.things() {
            let node = &self.model.nodes[members[0]];
            match role {
                Role::Spawn => entrances.push(self.foot(&members)),
                Role::Teleporter => entrances.extend(self.values(node).get("to").and_then(|to| self.locate(to).ok())),
                Role::Target => targets.push(self.middle(&members)),
                _ => {}
            }
        }
        [entrances, targets]
    }

    fn bounds(&self, members: &[usize]) -> Bounds {
        let faces = members.iter().flat_map(|&member| self.faces(&self.model.nodes[member]));
        let bounds = Bounds::of(faces.flat_map(|face| face.corners));
        if bounds == Bounds::EMPTY { Bounds::of([self.place(self.model.nodes[members[0]].at)]) } else { bounds }
    }

    fn middle(&self, members: &[usize]) -> DVec3 {
        let Bounds { min, max } = self.bounds(members);
        min.midpoint(max)
    }

    fn foot(&self, members: &[usize]) -> DVec3 {
        self.middle(members).with_y(self.bounds(members).min.y)
    }

    /// A point of the file, or the foot of the node with some name.
    fn locate(&self, place: &Value) -> Result<DVec3, String> {
        if let Some(name) = place.as_str() {
            let mut nodes = self.model.nodes.iter();
            let index = nodes.position(|node| node.name == name || node.extras.get("name") == Some(place));
            return index.map(|index| self.foot(&[index])).ok_or(format!("no node is named \"{name:.40}\"."));
        }
        let point = serde_json::from_value(place.clone()).map_err(|_| "must be a node's name, or three numbers.")?;
        Ok(self.place(point))
    }
}
