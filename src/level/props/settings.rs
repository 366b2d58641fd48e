//! Props and switches, as a scenario writes them.

use crate::input::{Field, Refusal, limits};
use crate::level::{BoxSettings, LevelSettings};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A solid that moves: a platform, a lift or a door.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object with min and max")]
pub struct PropSettings {
    /// Its box, at the start of its path.
    pub min: [f64; 3],
    pub max: [f64; 3],
    /// Degrees about the box's centre, turning +X toward -Z.
    #[serde(default)]
    pub yaw: f64,
    /// What an explanation calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// In place of the box: the faces of `level.mesh` that lie wholly in it.
    #[serde(default)]
    pub mesh: bool,
    /// Offsets from where it starts, visited in order.
    #[serde(default)]
    pub path: Vec<[f64; 3]>,
    /// Along the path. With `ease`, it is the mean.
    #[serde(default = "usual_speed")]
    pub speed: f64,
    /// Seconds at each end. A prop that crumbles is back after this long, or never if it is 0.
    #[serde(default)]
    pub wait: f64,
    #[serde(default)]
    pub when: When,
    /// With `near`: whether the body must see it too, as it must a door that is shot open.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sight: bool,
    /// Whether a touch kills.
    #[serde(default)]
    pub hazard: bool,
    /// Whether it goes on from the path's end to its start, and round again. It then waits only at the start.
    #[serde(default, rename = "loop")]
    pub loops: bool,
    /// Whether it sets off and stops gently.
    #[serde(default)]
    pub ease: bool,
    /// Seconds of its cycle that have passed by tick 0.
    #[serde(default)]
    pub phase: f64,
    /// Degrees that it turns about the vertical on the way. With `loop`, they must be whole turns.
    #[serde(default)]
    pub turn: f64,
    /// Degrees a second. A trip takes as long as the path or the turn does, whichever is longer.
    #[serde(default = "usual_turn_speed")]
    pub turn_speed: f64,
    /// What it turns about, such as a hinge. By default, the box's centre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pivot: Option<[f64; 3]>,
    /// Of one that the level's file gives: the node whose faces it is.
    #[serde(skip)]
    pub node: Option<usize>,
}

/// What sets a prop off.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum When {
    /// It waits, goes to the path's end, waits, comes back, and so on from tick 0.
    #[default]
    Always,
    /// It sets off when it is stood on, waits at the end, and comes back.
    Ridden,
    /// It goes to the path's end once the switch of this name is thrown, and stays for as long as that is.
    Switch(String),
    /// It goes to the path's end when a body is within so many metres of its box, and comes back `wait` after none is.
    Near(f64),
    /// It is gone so many seconds after it is first stood on.
    Crumbles(f64),
}

/// A lever, a button or a key. It is thrown by a touch, as a checkpoint is reached.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with a name and at")]
pub struct SwitchSettings {
    pub name: String,
    pub at: [f64; 3],
    #[serde(default = "usual_radius")]
    pub radius: f64,
    /// Seconds that it stays thrown after the last touch. At 0, it stays for good.
    #[serde(default)]
    pub duration: f64,
    /// Whether it is thrown on tick 0.
    #[serde(default)]
    pub thrown: bool,
}

fn usual_speed() -> f64 {
    2.0
}

fn usual_turn_speed() -> f64 {
    45.0
}

fn usual_radius() -> f64 {
    0.5
}

impl PropSettings {
    pub fn solid(&self) -> BoxSettings {
        BoxSettings { min: self.min, max: self.max, yaw: self.yaw }
    }

    pub fn is_worked_by(&self, switch: &SwitchSettings) -> bool {
        matches!(&self.when, When::Switch(name) if *name == switch.name)
    }

    fn validate(&self, level: &LevelSettings, field: &Field) -> Result<(), Refusal> {
        self.validate_own(field)?;
        match &self.when {
            _ if self.mesh && level.mesh.is_none() => {
                Err(field.child("mesh").refuse("takes faces from level.mesh, but the level has none."))
            }
            When::Switch(_) if level.switches.is_empty() => {
                Err(field.child("when.switch").refuse("names a switch, but level.switches has none."))
            }
            When::Switch(name) if level.switches.iter().all(|switch| switch.name != *name) => {
                let names = level.switches.iter().map(|switch| switch.name.as_str());
                Err(field.child("when.switch").unknown("switch", name, names))
            }
            _ => Ok(()),
        }
    }

    /// All that does not depend on the rest of the level.
    pub(in crate::level) fn validate_own(&self, field: &Field) -> Result<(), Refusal> {
        self.solid().validate(field)?;
        field.child("path").each(&self.path, limits::PATH_POINTS, |offset, field| field.position(offset))?;
        self.pivot.iter().try_for_each(|pivot| field.child("pivot").position(pivot))?;
        field.child("speed").within(self.speed, 0.01..=100.0)?;
        field.child("wait").within(self.wait, 0.0..=limits::DURATION)?;
        field.child("phase").within(self.phase, -limits::DURATION..=limits::DURATION)?;
        field.child("turn").within(self.turn, -3600.0..=3600.0)?;
        field.child("turnSpeed").within(self.turn_speed, 0.1..=1440.0)?;
        let moves = self.turn != 0.0 || self.path.iter().any(|offset| *offset != [0.0; 3]);
        match &self.when {
            When::Near(distance) => field.child("when.near").within(*distance, 0.1..=100.0)?,
            When::Crumbles(after) => field.child("when.crumbles").within(*after, 0.0..=limits::DURATION)?,
            _ => {}
        }
        let (name, message) = match self.when {
            _ if self.sight && !matches!(self.when, When::Near(_)) => {
                ("sight", "applies only to a prop that moves when it is neared.")
            }
            When::Crumbles(_) if moves => ("when", "crumbles, so the prop can have no path and no turn."),
            When::Ridden | When::Crumbles(_) if self.hazard => ("when", "needs the prop stood on, but it is a hazard."),
            When::Always if self.loops && self.turn % 360.0 != 0.0 => {
                ("turn", "must be a multiple of 360 for a prop that loops, so that it ends as it began.")
            }
            When::Always => return Ok(()),
            _ if self.loops => ("loop", "applies only to a prop that moves always."),
            _ if self.phase != 0.0 => ("phase", "applies only to a prop that moves always."),
            _ => return Ok(()),
        };
        Err(field.child(name).refuse(message))
    }
}

impl SwitchSettings {
    pub(in crate::level) fn validate_own(&self, field: &Field) -> Result<(), Refusal> {
        field.child("at").position(&self.at)?;
        field.child("radius").within(self.radius, 0.01..=100.0)?;
        field.child("duration").within(self.duration, 0.0..=limits::DURATION)
    }

    fn validate(&self, level: &LevelSettings, field: &Field) -> Result<(), Refusal> {
        self.validate_own(field)?;
        let (name, first) = (&self.name, level.switches.iter().find(|other| other.name == self.name));
        if first.is_some_and(|first| !std::ptr::eq(first, self)) {
            return Err(field.child("name").refuse(format!("an earlier switch is called \"{name:.40}\" too.")));
        }
        if level.props.iter().all(|prop| !prop.is_worked_by(self)) {
            let message = format!("no prop names this switch: give one \"when\": {{ \"switch\": \"{name:.40}\" }}.");
            return Err(field.child("name").refuse(message));
        }
        Ok(())
    }
}

impl LevelSettings {
    pub(in crate::level) fn validate_props(&self, field: &Field) -> Result<(), Refusal> {
        field.child("switches").at_most(self.switches.len(), limits::PROP_SWITCHES)?;
        field.child("props").each(&self.props, limits::PROPS, |prop, field| prop.validate(self, field))?;
        field.child("switches").each(&self.switches, usize::MAX, |switch, field| switch.validate(self, field))
    }

    /// A level's file may have several buttons for one door.
    pub fn namesakes(&self, switch: usize) -> impl Iterator<Item = usize> {
        (0..self.switches.len()).filter(move |&other| self.switches[other].name == self.switches[switch].name)
    }

    /// The boxes that take props out of the mesh.
    pub fn mesh_parts(&self) -> Vec<BoxSettings> {
        self.props.iter().filter(|prop| prop.mesh).map(PropSettings::solid).collect()
    }
}
