//! The spawns, targets, volumes and machinery that a file's marked nodes add to a scenario.

use super::grounding::Ground;
use super::{Marked, Role, shapes};
use crate::geometry::{Bounds, DVec3, Drawing, Order, reported};
use crate::input::Files;
use crate::input::{Field, Problem, Refusal, limits, parse};
use crate::level::{LevelSettings, PropSettings, Region, SwitchSettings, Trigger, Volume, When, fixtures::Pad};
use crate::level::{MeshSettings, formats::has_extension, mesh};
use crate::model::{Matter, Model, Node};
use crate::motion::GROUND_REACH;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::cell::OnceCell;

/// In metres: how deep water is under a bare surface, and anything else.
const WATER_DEPTH: f64 = 4.0;
const SHEET_DEPTH: f64 = 0.25;
/// A pad's or a teleporter's trigger stands out of its solid by so much.
const PROUD: f64 = 0.05;
/// In metres a second. What has been shot open stays so for long enough to get to it at this speed.
const AMBLE: f64 = 3.0;
/// What a prop is set off by if its switch is past the limit.
const NEARED: When = When::Near(3.0);

#[derive(Default)]
pub struct Furniture {
    /// Only its lists.
    pub level: LevelSettings,
    pub spawns: Vec<DVec3>,
    pub targets: Vec<MarkedTarget>,
    pub bounds: Option<Region>,
    pub body: Map<String, Value>,
    pub problems: Vec<Problem>,
    /// The switches that are shot, by their places in the list.
    pub(in crate::level) shot: Vec<usize>,
}

pub struct MarkedTarget {
    pub at: DVec3,
    /// As in `audit.targets`.
    pub fields: Value,
    /// Why it is no fault if it cannot be reached.
    pub accepted: Option<String>,
}

/// One marked node, while it is being read.
struct Thing<'a> {
    marked: &'a Marked<'a>,
    members: &'a [usize],
    values: Map<String, Value>,
}

impl Thing<'_> {
    fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, Refusal> {
        let value = self.values.remove(key);
        value.map(|value| parse(&value).map_err(|why| Field::default().child(key).refuse(why.message))).transpose()
    }

    /// Its values, with some more.
    fn with<T: DeserializeOwned>(&self, more: Value) -> Result<T, Refusal> {
        let mut values = self.values.clone();
        values.extend(more.as_object().cloned().unwrap_or_default());
        parse(&values.into())
    }

    fn node(&self, member: usize) -> &Node {
        &self.marked.model.nodes[member]
    }

    /// Each with whether it is of a solid.
    fn volumes(&self, depth: f64) -> impl Iterator<Item = (Vec<DVec3>, bool)> {
        self.members.iter().flat_map(move |&member| {
            let volumes = shapes::volumes(self.marked.faces(self.node(member)), depth);
            volumes.into_iter().map(move |corners| (corners, self.marked.matter(member) != Matter::Air))
        })
    }
}

fn points(corners: impl IntoIterator<Item = DVec3>) -> Value {
    json!({ "points": corners.into_iter().collect::<Vec<_>>() })
}

impl Furniture {
    pub fn of(marked: &Marked, field: &Field) -> Result<Self, Refusal> {
        let (settings, model, ground) = (marked.settings, &marked.model, OnceCell::new());
        let bounds = model.bounds.map(|ends| Region::of(Bounds::of(ends.map(|end| marked.place(end)))));
        let mut furniture =
            Self { bounds, body: model.body.clone(), problems: marked.problems(field), ..Self::default() };
        for (role, members) in marked.things() {
            let node = &model.nodes[members[0]];
            let mut values = marked.values(node);
            values.retain(|key, _| role.keys().contains(&key.as_str()));
            if role.keys().contains(&"name") {
                values.entry("name").or_insert(node.name.clone().into());
            }
            if settings.region.is_none_or(|region| region.bounds().overlaps(&marked.bounds(&members))) {
                let thing = Thing { marked, members: &members, values };
                let added = furniture.add(role, thing, &|| ground.get_or_init(|| Ground::of(marked)));
                added.map_err(|why| {
                    field.refuse(format!(
                        "{} has a {} \"{:.80}\" that cannot be used. {why}",
                        settings.url,
                        json!(role).as_str().unwrap_or_default(),
                        node.name
                    ))
                })?;
            }
        }
        furniture.wire(&|| ground.get_or_init(|| Ground::of(marked)), field);
        Ok(furniture)
    }

    /// A file that can have no marks is not read for them.
    pub fn read(settings: &MeshSettings, files: &Files, field: &Field) -> Result<Self, Refusal> {
        let file = files.get(&settings.url, &field.child("url"))?;
        let is_marked = |model: &Model| {
            !model.body.is_empty() || model.nodes.iter().any(|node| Role::in_extras(&node.extras).is_some())
        };
        if settings.roles.is_empty()
            && !file.model.as_deref().map_or(!has_extension(&settings.url, &[".obj"]), is_marked)
        {
            return Ok(Self::default());
        }
        Self::of(&mesh::mark(settings, files, field)?, field)
    }

    /// After the level's own, so that those keep their places.
    pub fn add_to(&self, level: &mut LevelSettings) {
        let LevelSettings { pads, ladders, water, hazards, triggers, props, switches, .. } = self.level.clone();
        level.pads.extend(pads);
        level.ladders.extend(ladders);
        level.water.extend(water);
        level.hazards.extend(hazards);
        level.triggers.extend(triggers);
        level.props.extend(props);
        level.switches.extend(switches);
    }

    fn add<'a>(&mut self, role: Role, mut thing: Thing, ground: &dyn Fn() -> &'a Ground<'a>) -> Result<(), Refusal> {
        let (Thing { marked, members, .. }, root) = (&thing, Field::default());
        let (middle, foot) = (marked.middle(members), marked.foot(members));
        match role {
            Role::Spawn => {
                let floor = ground().under(foot + DVec3::Y * GROUND_REACH / 2.0, 0.25, true);
                self.spawns.push(floor.map_or(foot, |floor| foot.with_y(floor)));
            }
            Role::Target => {
                let rest = |half: f64| Some(middle.with_y(ground().under(middle, 0.99 * half, false)? + half));
                let (at, accepted) = (thing.take("falls")?.and_then(rest).unwrap_or(middle), thing.take("accepted")?);
                self.targets.push(MarkedTarget { at, fields: thing.with(json!({ "at": reported(at) }))?, accepted });
            }
            Role::Hazard | Role::Water | Role::Ladder => {
                let (list, depth) = match role {
                    Role::Hazard => (&mut self.level.hazards, SHEET_DEPTH),
                    Role::Water => (&mut self.level.water, WATER_DEPTH),
                    _ => (&mut self.level.ladders, SHEET_DEPTH),
                };
                for (corners, _) in thing.volumes(depth) {
                    let volume: Volume = thing.with(points(corners))?;
                    list.push(volume.validate(&root).map(|()| volume)?);
                }
            }
            Role::Pad | Role::Teleporter => self.add_launcher(role, thing, foot)?,
            Role::Switch => {
                self.shot.extend(thing.take("shot")?.filter(|&is_shot| is_shot).map(|_| self.level.switches.len()));
                let switch: SwitchSettings = thing.with(json!({ "at": middle }))?;
                self.level.switches.push(switch.validate_own(&root).map(|()| switch)?);
            }
            Role::Prop => self.level.props.extend(prop(thing)?),
            Role::Ignore | Role::Solid | Role::Clip => {}
        }
        Ok(())
    }

    fn add_launcher(&mut self, role: Role, mut thing: Thing, foot: DVec3) -> Result<(), Refusal> {
        let (root, radius) = (Field::default(), thing.take("radius")?.unwrap_or(0.5));
        let needed = if role == Role::Pad { "launch" } else { "to" };
        thing.values.get(needed).ok_or_else(|| root.child(needed).refuse("is missing."))?;
        if let Some(launch) = thing.values.get_mut("launch").filter(|launch| launch.is_number()) {
            *launch = json!([0, launch, 0]);
        }
        if let Some(to) = thing.values.get_mut("to") {
            *to = json!(thing.marked.locate(to).map_err(|why| root.child("to").refuse(why))?);
        }
        let proud = |(corners, is_solid): (Vec<DVec3>, bool)| {
            let Bounds { min, max } = Bounds::of(corners.iter().copied());
            let outward = |at: DVec3| (at - min.midpoint(max)).signum() * if is_solid { PROUD } else { 0.0 };
            points(corners.iter().map(|&at| at + outward(at)))
        };
        let mut shapes: Vec<_> = thing.volumes(SHEET_DEPTH).map(proud).collect();
        if shapes.is_empty() && role == Role::Pad {
            let pad: Pad = thing.with(json!({ "at": foot, "radius": radius }))?;
            self.level.pads.push(pad.validate(&root).map(|()| pad)?);
        } else if shapes.is_empty() {
            shapes.push(json!({ "min": foot - DVec3::splat(radius), "max": foot + DVec3::splat(radius) }));
        }
        for shape in shapes {
            let trigger: Trigger = thing.with(shape)?;
            self.level.triggers.push(trigger.validate(&root).map(|()| trigger)?);
        }
        Ok(())
    }

    /// Keeps the switches that work something, puts those that are shot where they are seen from, and holds to the limit.
    fn wire<'a>(&mut self, ground: &dyn Fn() -> &'a Ground<'a>, field: &Field) {
        let (LevelSettings { props, switches, .. }, mut wired) = (&mut self.level, Vec::new());
        for (index, switch) in std::mem::take(switches).into_iter().enumerate().take(limits::VOLUMES) {
            let worked = props.iter().filter(|prop| prop.is_worked_by(&switch));
            let Some(moved) = worked.map(|prop| prop.solid().bounds()).reduce(Bounds::union) else { continue };
            let floors = if self.shot.contains(&index) {
                ground().vantages(switch.at.into(), moved, &self.spawns)
            } else {
                Vec::new()
            };
            let at_floor = |feet: &DVec3| {
                let walk =
                    if switch.duration > 0.0 { feet.distance(moved.min.midpoint(moved.max)) / AMBLE } else { 0.0 };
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

    /// What a level does not draw of itself.
    pub fn draw(&self, drawing: &mut Drawing) {
        let switches = self.level.switches.iter().map(|switch| switch.at.into());
        let points = [
            ("spawn", self.spawns.clone()),
            ("target", self.targets.iter().map(|target| target.at).collect()),
            ("switch", switches.collect()),
        ];
        for (tag, points) in points {
            points.into_iter().enumerate().for_each(|(index, at)| drawing.layer(tag).point(at, 0.0, index));
        }
    }
}

/// None if it has nothing solid.
fn prop(mut thing: Thing) -> Result<Option<PropSettings>, Refusal> {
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
