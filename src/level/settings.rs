use super::facility::FacilitySettings;
use super::fixtures::{Anchor, Pad, PlacedLink};
use super::solids::{self, BoxSettings, RampSettings, StairsSettings};
use super::{Area, PropSettings, RoleSetting, SwitchSettings, Triangle, Trigger, Volume};
use crate::geometry::{Bounds, DVec3, reported};
use crate::input::{Field, Refusal, grouped, limits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The geometry: a mesh, solids, or both, and the props that move among them.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
pub struct LevelSettings {
    pub mesh: Option<MeshSettings>,
    pub facility: Option<FacilitySettings>,
    pub boxes: Vec<BoxSettings>,
    pub ramps: Vec<RampSettings>,
    pub stairs: Vec<StairsSettings>,
    pub pads: Vec<Pad>,
    pub anchors: Vec<Anchor>,
    pub links: Vec<PlacedLink>,
    /// Volumes in which no route walks, takes off or lands. Flying through one is allowed.
    pub forbidden: Vec<Volume>,
    /// A body that overlaps one may hold on, and move any way at up to `climbSpeed`.
    pub ladders: Vec<Volume>,
    /// A body whose middle is in it has no weight, and moves any way at up to `swimSpeed`.
    pub water: Vec<Volume>,
    /// Touching one kills.
    pub hazards: Vec<Volume>,
    pub areas: Vec<Area>,
    pub triggers: Vec<Trigger>,
    pub props: Vec<PropSettings>,
    pub switches: Vec<SwitchSettings>,
    /// Of the level's file: volumes that a body may pass through, and that kill one which stays.
    #[serde(skip)]
    pub harms: Vec<Volume>,
    /// A centre and a radius. To ask what can be done without touching that sphere, an audit makes the touch deadly.
    #[serde(skip)]
    pub shunned: Option<(DVec3, f64)>,
}

/// An OBJ, glTF or GLB, a Quake map or a Moving AI map. Floors are counter-clockwise from above.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object with a url")]
pub struct MeshSettings {
    /// Relative to the scenario.
    pub url: String,
    /// Metres per unit of the file.
    #[serde(default = "unit_scale")]
    pub scale: f64,
    #[serde(default)]
    pub up: UpAxis,
    /// Reverses every face, for a file that is inside out.
    #[serde(default)]
    pub flip: bool,
    /// Keeps only the part of the mesh that is in this box, after `scale` and `up`.
    pub region: Option<Region>,
    /// The first 16 hexadecimal digits of the file's SHA-256. When given, any other file is refused.
    pub hash: Option<String>,
    /// Patterns over the names of the file's nodes, with `*` for any text, and what those nodes stand for. Case is
    /// ignored, and of several that match, the one that spells out most counts.
    #[serde(default)]
    pub roles: BTreeMap<String, RoleSetting>,
    /// Which map to take from a `.pk3` that has several.
    pub map: Option<String>,
    /// Whose entities to take from a Quake map, such as `ffa` or `ctf`. By default, the one that the map is made for.
    pub game_type: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with min and max")]
pub struct Region {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl Region {
    pub(crate) fn of(Bounds { min, max }: Bounds) -> Self {
        Self { min: reported(min), max: reported(max) }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { min: self.min.into(), max: self.max.into() }
    }

    pub(crate) fn validate(&self, field: &Field) -> Result<(), Refusal> {
        solids::validate(self.min, self.max, 0.0, field)
    }
}

fn unit_scale() -> f64 {
    1.0
}

/// The file's up axis. `z` turns (x, y, z) into (x, z, -y).
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum UpAxis {
    #[default]
    Y,
    Z,
}

impl UpAxis {
    pub fn upright(self, at: DVec3) -> DVec3 {
        if self == Self::Z { DVec3::new(at.x, at.z, -at.y) } else { at }
    }
}

impl LevelSettings {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        if let Some(mesh) = &self.mesh {
            field.child("mesh.scale").within(mesh.scale, limits::SCALES)?;
            mesh.validate_roles(&field.child("mesh.roles"))?;
            mesh.region.map_or(Ok(()), |region| region.validate(&field.child("mesh.region")))?;
        } else if self.is_empty() {
            return Err(field.refuse("is empty: give it a mesh, a facility, boxes, ramps or stairs."));
        }
        self.facility.iter().try_for_each(|facility| facility.validate(&field.child("facility")))?;
        field.child("boxes").each(&self.boxes, limits::SOLIDS, BoxSettings::validate)?;
        field.child("pads").each(&self.pads, limits::PADS, Pad::validate)?;
        field
            .child("anchors")
            .each(&self.anchors, limits::ANCHORS, |anchor, field| field.child("at").position(&anchor.at))?;
        field.child("links").each(&self.links, limits::PLACED_LINKS, PlacedLink::validate)?;
        for (name, volumes) in self.plain_volumes() {
            field.child(name).each(volumes, limits::VOLUMES, Volume::validate)?;
        }
        field.child("areas").each(&self.areas, limits::VOLUMES, Area::validate)?;
        field.child("triggers").each(&self.triggers, limits::PADS, Trigger::validate)?;
        self.validate_props(field)?;
        field.child("ramps").each(&self.ramps, limits::SOLIDS, RampSettings::validate)?;
        field.child("stairs").each(&self.stairs, limits::SOLIDS, StairsSettings::validate)?;
        let steps: u32 = self.stairs.iter().map(StairsSettings::step_count).sum();
        let too_many = || {
            field.child("stairs").refuse(format!(
                "have {} steps in all; the limit is {}.",
                grouped(steps),
                grouped(limits::SOLIDS)
            ))
        };
        if steps as usize > limits::SOLIDS { Err(too_many()) } else { Ok(()) }
    }

    /// The lists of volumes that are nothing but a shape, by their names.
    pub fn plain_volumes(&self) -> [(&'static str, &[Volume]); 4] {
        [("forbidden", &self.forbidden), ("ladders", &self.ladders), ("water", &self.water), ("hazards", &self.hazards)]
    }

    /// With no switches either.
    pub fn without_props(&self) -> Self {
        Self { props: Vec::new(), switches: Vec::new(), ..self.clone() }
    }

    pub fn is_empty(&self) -> bool {
        let has_solids = !(self.boxes.is_empty() && self.ramps.is_empty() && self.stairs.is_empty());
        self.mesh.is_none() && self.facility.is_none() && !has_solids && self.props.is_empty()
    }

    /// The faces of each box, ramp and step, the facility's first.
    pub fn solids(&self) -> impl Iterator<Item = Vec<Triangle>> + '_ {
        let (boxes, ramps) =
            (self.boxes.iter().map(BoxSettings::triangles), self.ramps.iter().map(RampSettings::triangles));
        self.facility
            .iter()
            .flat_map(FacilitySettings::solids)
            .chain(boxes)
            .chain(ramps)
            .chain(self.stairs.iter().flat_map(StairsSettings::solids))
    }
}
