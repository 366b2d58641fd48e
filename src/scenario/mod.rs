//! The one document: the file, the link, the page and every built-in scene are a `Scenario`.

mod agents;
mod commands;
mod document;
mod edit;
mod furnish;
mod lap;
mod link;
pub(crate) mod panes;
mod race;
mod variation;
mod view;

pub use agents::{AgentSettings, TaskSettings};
pub use commands::{Command, LoggedCommand, Spawn};
#[cfg(feature = "internals")]
pub use document::Document;
pub use panes::PaneSettings;
pub use variation::Variation;

use crate::geometry::{Drawing, Order};
use crate::input::{Field, Files, Refusal, limits};
use crate::level::{MeshPreview, preview};
use serde_json::Value;

/// The only format version that this release reads and writes.
const VERSION: u64 = 1;

/// A validated scenario.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// As it was written, with nothing filled in: this is what a link carries.
    source: Value,
    panes: Vec<PaneSettings>,
}

impl Scenario {
    /// Reads and validates a scenario's JSON.
    pub fn from_json(text: &str) -> Result<Self, Refusal> {
        limits::check_bytes("The scenario", text.len(), limits::SCENARIO_BYTES).map_err(Refusal::new)?;
        let source = serde_json::from_str(text.trim_start_matches('\u{feff}'));
        Self::from_value(source.map_err(|error| match error.to_string() {
            cause if cause.starts_with("recursion limit") => too_deep(),
            cause => Refusal::new(format!("The scenario is not valid JSON: {cause}.")),
        })?)
    }

    /// Reads a share link, or its fragment alone.
    pub fn from_link(link: &str) -> Result<Self, Refusal> {
        Self::from_json(&link::decode(link)?)
    }

    pub(crate) fn from_value(mut source: Value) -> Result<Self, Refusal> {
        make_whole(&mut source);
        if !source.is_object() {
            return Err(Refusal::new("A scenario is a JSON object, such as {\"version\": 1}."));
        }
        check_version(source.get("version"))?;
        if nesting(&source) > limits::NESTING {
            return Err(too_deep());
        }
        Ok(Self { panes: panes::resolve(&source)?, source })
    }

    pub fn to_json(&self) -> String {
        self.source.to_string()
    }

    /// A share link: `base`, with the whole scenario as its fragment.
    pub fn to_link(&self, base: &str) -> String {
        format!("{}#{}", base.split('#').next().unwrap_or(base), link::encode(&self.to_json()))
    }

    /// The `url` of each file that a simulation of this scenario needs.
    pub fn files(&self) -> Vec<&str> {
        let mut urls: Vec<_> = self.panes.iter().flat_map(PaneSettings::files).collect();
        urls.order();
        urls.dedup();
        urls
    }

    /// The first pane's mesh as its settings place it, with guesses at settings that would suit it better. It needs no
    /// bake, and works for a mesh that is too large to be a level.
    pub fn preview_mesh(&self, files: &Files) -> Result<Option<(MeshPreview, Drawing)>, Refusal> {
        let mesh = self.panes[0].level.as_ref().and_then(|level| level.mesh.as_ref());
        mesh.map(|mesh| preview(mesh, files, &Field::default().child("level.mesh"))).transpose()
    }

    pub(crate) fn panes(&self) -> &[PaneSettings] {
        &self.panes
    }
}

fn too_deep() -> Refusal {
    Refusal::new(format!(
        "The scenario is nested more deeply than the limit of {}. A behaviour tree may be {} nodes deep.",
        limits::NESTING,
        limits::TREE_DEPTH
    ))
}

/// Checked before anything else, since a later format may have fields that this release does not know.
fn check_version(version: Option<&Value>) -> Result<(), Refusal> {
    let message = match version.map(Value::as_u64) {
        Some(Some(VERSION)) => return Ok(()),
        Some(Some(later)) if later > VERSION => {
            format!("format version {later} needs a later release of Wayleap; this one reads {VERSION}.")
        }
        Some(_) => format!("must be the number {VERSION}."),
        None => format!("is missing: add \"version\": {VERSION}."),
    };
    Err(Field::default().child("version").refuse(message))
}

/// JSON has one kind of number, so a seed of 42.0, as some writers give it, is 42.
fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15) {
                *value = (whole as i64).into();
            }
        }
    }
}

/// The JSON parser's own limit bounds this recursion.
fn nesting(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(nesting).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(nesting).max().unwrap_or(0),
        _ => 0,
    }
}
