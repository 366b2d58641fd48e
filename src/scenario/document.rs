//! The shape of a scenario, composed of each module's own settings.

use super::LoggedCommand;
use super::view::View;
use crate::audit::AuditSettings;
use crate::behaviour::FighterSettings;
use crate::combat::Weapon;
use crate::course::CourseSettings;
use crate::crowd::CrowdSettings;
use crate::level::LevelSettings;
use crate::maps::PathSettings;
use crate::motion::{Body, TraceSettings};
use crate::patrol::PatrolSettings;
use crate::route::RouteSearch;
use crate::voxels::VoxelSettings;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// A Wayleap scenario. Units are metres, seconds and degrees. Y is up.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Scenario")]
pub struct Document {
    /// Lets an editor check the file. Wayleap does not read it.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// The format's version: 1.
    pub version: u32,
    pub title: Option<String>,
    pub caption: Option<String>,
    /// One thing for the reader to try.
    #[serde(rename = "try")]
    pub suggestion: Option<String>,
    #[serde(default)]
    pub seed: u32,
    /// Seconds after which the run ends, whether or not its tasks have. With a looping patrol, a fighter or a crowd, the default is 120.
    pub duration: Option<f64>,
    /// Without one, patrols run on an open plane.
    pub level: Option<LevelSettings>,
    /// Of the agent that a top-level task makes, where there are several agents.
    pub name: Option<String>,
    /// Agent 0's, and that of any entry of `agents` that has none.
    #[serde(default)]
    pub body: Body,
    /// Whether agents keep out of each other's way and queue at links, unless they say otherwise. A crowd has its own.
    #[serde(default)]
    pub avoidance: bool,
    /// Asks how much of the level is in reach of a start, and for a list of the places that are not. It needs no agent.
    pub reach: Option<ReachSettings>,
    pub audit: Option<AuditSettings>,
    /// Shorthand for an agent with this course, ahead of `agents`.
    pub course: Option<CourseSettings>,
    /// Shorthand for an agent with this patrol, ahead of `agents` and after the course's runner.
    pub patrol: Option<PatrolSettings>,
    /// Shorthand for an agent that fights, ahead of `agents` and after `course` and `patrol`.
    pub fighter: Option<FighterSettings>,
    /// Shorthand for an agent that finds a path, ahead of `agents` and after `course`, `patrol` and `fighter`.
    pub path: Option<PathSettings>,
    #[serde(default)]
    pub agents: Vec<Agent>,
    /// Its agents come after all the others, and keep out of their way too.
    pub crowd: Option<CrowdSettings>,
    /// What a game did to the run as it went, in order of tick.
    #[serde(default)]
    pub commands: Vec<LoggedCommand>,
    /// Guns by name, for fighters.
    #[serde(default)]
    pub weapons: BTreeMap<String, Weapon>,
    #[serde(default)]
    pub search: RouteSearch,
    /// Drops every link whose take-off does not tolerate being this many metres early, late or to either side.
    #[serde(default)]
    pub margin: f64,
    #[serde(default)]
    pub traces: TraceSettings,
    #[serde(default)]
    pub voxels: VoxelSettings,
    /// Variations on this scenario, each an independent simulation, stepped together.
    #[serde(default)]
    pub panes: Vec<Pane>,
    /// Figures from elsewhere, shown beside the panes' own.
    pub reference: Option<Reference>,
    pub view: Option<View>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct ReachSettings {
    /// Set on the nearest floor. Without one, it is where a player would most likely be.
    pub start: Option<[f64; 3]>,
}

/// A table of text. It has no effect on the run.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with title and rows")]
pub struct Reference {
    pub title: String,
    /// The first holds the headings.
    pub rows: Vec<Vec<String>>,
}

/// A body with one task.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with a course, a patrol, a fighter or a path")]
pub struct Agent {
    pub name: Option<String>,
    pub body: Option<Body>,
    pub avoidance: Option<bool>,
    pub course: Option<CourseSettings>,
    pub patrol: Option<PatrolSettings>,
    pub fighter: Option<FighterSettings>,
    pub path: Option<PathSettings>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with name and patch")]
pub struct Pane {
    pub name: String,
    /// A JSON merge patch (RFC 7386) on the scenario.
    #[serde(default)]
    pub patch: Map<String, Value>,
}
