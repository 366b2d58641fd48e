//! The spawns, targets, volumes and machinery that a file's marked nodes add to a scenario.

use super::grounding::Ground;
use super::harm::deadly_part;
use super::thing::{Thing, prop};
use super::wiring::SwitchReach;
use super::{Marked, Role};
use crate::geometry::{Bounds, DVec3, Drawing, reported};
use crate::input::Files;
use crate::input::{Field, Problem, Refusal};
use crate::level::{LevelSettings, Region, SwitchSettings, Trigger, Volume, fixtures::Pad};
use crate::level::{MeshSettings, formats::has_extension, mesh};
use crate::model::Model;
use crate::motion::GROUND_REACH;
use serde_json::{Map, Value, json};
use std::cell::OnceCell;

/// In metres: how deep water is under a bare surface with no bed, and anything else.
const WATER_DEPTH: f64 = 4.0;
const SHEET_DEPTH: f64 = 0.25;
/// A target or a switch that is larger than so many metres is put where a body stands in it.
const LARGE: f64 = 2.5;
/// A pad's or a teleporter's trigger stands out of its solid by so much.
const PROUD: f64 = 0.05;

#[derive(Default)]
pub struct Furniture {
    /// Only its lists.
    pub level: LevelSettings,
    pub spawns: Vec<DVec3>,
    pub targets: Vec<MarkedTarget>,
    pub bounds: Option<Region>,
    pub body: Map<String, Value>,
    pub problems: Vec<Problem>,
    /// By switch.
    pub(in crate::level) reaches: Vec<SwitchReach>,
}

pub struct MarkedTarget {
    pub at: DVec3,
    /// As in `audit.targets`.
    pub fields: Value,
    /// Why it is no fault if it cannot be reached.
    pub accepted: Option<String>,
}

fn points(corners: impl IntoIterator<Item = DVec3>) -> Value {
    json!({ "points": corners.into_iter().collect::<Vec<_>>() })
}

fn volume(thing: &Thing, corners: Vec<DVec3>) -> Result<Volume, Refusal> {
    let volume: Volume = thing.with(points(corners))?;
    volume.validate(&Field::default()).map(|()| volume)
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
            if role == Role::Prop {
                marked.add_animation(&members, &mut values);
            }
            if let Some(lack) = marked.lack(role, &members, &values) {
                furniture
                    .problems
                    .push(field.problem(format!("The node \"{:.80}\" of {} {lack}.", node.name, settings.url)));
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
        let LevelSettings { pads, ladders, water, hazards, harms, triggers, props, switches, .. } = self.level.clone();
        level.pads.extend(pads);
        level.ladders.extend(ladders);
        level.water.extend(water);
        level.hazards.extend(hazards);
        level.harms.extend(harms);
        level.triggers.extend(triggers);
        level.props.extend(props);
        level.switches.extend(switches);
    }

    fn add<'a>(&mut self, role: Role, mut thing: Thing, ground: &dyn Fn() -> &'a Ground<'a>) -> Result<(), Refusal> {
        let (marked, members, root) = (thing.marked, thing.members, Field::default());
        let (middle, foot) = (marked.middle(members), marked.foot(members));
        match role {
            Role::Spawn => {
                let floor = ground().under(foot + DVec3::Y * GROUND_REACH / 2.0, 0.25, true);
                self.spawns.push(floor.map_or(foot, |floor| foot.with_y(floor)));
            }
            Role::Target => {
                let rest = |half: f64| Some(middle.with_y(ground().under(middle, 0.99 * half, false)? + half));
                // A large one, such as a goal's trigger, is walked into.
                let hulls = (marked.bounds(members).size().max_element() > LARGE).then(|| thing.touched_volumes());
                let entered = hulls.and_then(|hulls| Some(ground().floors_in(&hulls, middle).first()? + DVec3::Y));
                let at = thing.take("falls")?.and_then(rest).or(entered).unwrap_or(middle);
                let accepted = thing.take("accepted")?;
                self.targets.push(MarkedTarget { at, fields: thing.with(json!({ "at": reported(at) }))?, accepted });
            }
            Role::Hazard => {
                let survives: Option<f64> = thing.take("survives")?;
                survives.map_or(Ok(()), |metres| root.child("survives").within(metres, 0.0..=1e6))?;
                for (corners, _) in thing.volumes(SHEET_DEPTH) {
                    let whole = volume(&thing, corners)?;
                    let Some((hull, survives)) = whole.hull().zip(survives) else {
                        self.level.hazards.push(whole);
                        continue;
                    };
                    let deadly = deadly_part(&hull, survives, ground());
                    self.level.hazards.extend(deadly.map(|corners| volume(&thing, corners)).transpose()?);
                    self.level.harms.push(whole);
                }
            }
            Role::Water | Role::Ladder => {
                let list = if role == Role::Water { &mut self.level.water } else { &mut self.level.ladders };
                let is_surface = role == Role::Water && !marked.model.nodes[members[0]].is_brush;
                let bed = || ground().depth_under(marked.bounds(members)).filter(|&depth| depth > SHEET_DEPTH);
                let depth = if is_surface { bed().unwrap_or(WATER_DEPTH) } else { SHEET_DEPTH };
                for (corners, _) in thing.volumes(depth) {
                    list.push(volume(&thing, corners)?);
                }
            }
            Role::Pad | Role::Teleporter => self.add_launcher(role, thing, foot)?,
            Role::Switch => {
                let is_shot = thing.take("shot")? == Some(true);
                self.reaches.push(match (!is_shot).then(|| thing.touched_volumes()) {
                    None => SwitchReach::Shot,
                    Some(hulls) if hulls.iter().any(|hull| hull.bounds.size().max_element() > LARGE) => {
                        SwitchReach::Within(hulls)
                    }
                    Some(_) => SwitchReach::Point,
                });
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
