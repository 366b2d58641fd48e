//! The shape of a scenario, composed of each module's own settings.

use super::view::View;
use crate::agent::CourseSettings;
use crate::behaviour::{FighterSettings, Loadout};
use crate::combat::Weapon;
use crate::crowd::CrowdSettings;
use crate::input::{Field, Refusal, limits};
use crate::level::LevelSettings;
use crate::links::Method;
use crate::maps::PathSettings;
use crate::motion::{Body, TraceSettings};
use crate::patrol::PatrolSettings;
use crate::route::RouteSearch;
use crate::voxels::VoxelSettings;
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::sync::Arc;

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
    /// Agent 0's, and that of any entry of `agents` that has none.
    #[serde(default)]
    pub body: Body,
    /// Shorthand for an agent with this course, ahead of `agents`.
    pub course: Option<CourseSettings>,
    /// Shorthand for an agent with this patrol, ahead of `agents` and after the course's runner.
    pub patrol: Option<PatrolSettings>,
    /// Shorthand for an agent that fights, ahead of `agents` and after those two.
    pub fighter: Option<FighterSettings>,
    /// Shorthand for an agent that finds a path, ahead of `agents` and after those three.
    pub path: Option<PathSettings>,
    #[serde(default)]
    pub agents: Vec<Agent>,
    /// Its agents come after all the others, and keep out of their way too.
    pub crowd: Option<CrowdSettings>,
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

/// An agent, whichever way it was written.
#[derive(Clone, Debug, PartialEq)]
pub struct AgentSettings {
    pub name: Option<String>,
    pub body: Body,
    pub task: TaskSettings,
    /// The places of the task and of the body in the document.
    pub field: Field,
    pub body_field: Field,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TaskSettings {
    Course(CourseSettings),
    Patrol(PatrolSettings),
    Fight(Arc<Loadout>),
    Path(PathSettings),
}

/// A refusal gives the path of the value at fault.
pub fn parse<T: DeserializeOwned>(source: &Value) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(source).map_err(|error| {
        let path = error.path().to_string();
        Refusal { path: (path != ".").then_some(path), message: format!("{}.", plainly(&error.inner().to_string())) }
    })
}

pub fn parse_json<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    parse(&serde_json::from_str(text).map_err(|error| Refusal::new(format!("This is not valid JSON: {error}.")))?)
}

impl Document {
    /// Validates every value, and returns the agents.
    pub fn validated_agents(&self) -> Result<Vec<AgentSettings>, Refusal> {
        let root = Field::default();
        self.duration.map_or(Ok(()), |duration| root.child("duration").within(duration, 0.0..=limits::DURATION))?;
        self.level.as_ref().map_or(Ok(()), |level| level.validate(&root.child("level")))?;
        self.body.validate(&root.child("body"))?;
        root.child("margin").within(self.margin, 0.0..=10.0)?;
        if let Some(Reference { rows, .. }) = &self.reference {
            let most = limits::REFERENCE_CELLS;
            root.child("reference.rows").each(rows, most, |row, field| field.at_most(row.len(), most))?;
        }
        self.view.as_ref().map_or(Ok(()), |view| view.validate(&root.child("view")))?;
        if let Some(crowd) = &self.crowd {
            self.level.as_ref().ok_or_else(|| root.child("crowd").refuse("needs a level to run on."))?;
            crowd.validate(&root.child("crowd"))?;
        }
        self.traces.validate(&root.child("traces"))?;
        self.voxels.validate(&root.child("voxels"))?;
        root.child("agents").each(&self.agents, limits::AGENTS, |agent, field| {
            agent.body.map_or(Ok(()), |body| body.validate(&field.child("body")))?;
            let tasks = [agent.course.is_some(), agent.patrol.is_some(), agent.fighter.is_some(), agent.path.is_some()];
            let has_one_task = tasks.into_iter().filter(|&is_given| is_given).count() == 1;
            if has_one_task {
                Ok(())
            } else {
                Err(field.refuse("needs one task: a course, a patrol, a fighter or a path."))
            }
        })?;
        root.child("weapons").at_most(self.weapons.len(), limits::WEAPONS)?;
        self.weapons.iter().try_for_each(|(name, weapon)| weapon.validate(&root.child("weapons").child(name)))?;

        let (course, patrol, fighter) = (self.course.clone(), self.patrol.clone(), self.fighter.clone());
        let shorthand = Agent { name: None, body: None, course, patrol, fighter, path: self.path.clone() };
        let listed = self.agents.iter().enumerate().map(|(index, agent)| (agent, root.child("agents").item(index)));
        let mut agents = Vec::new();
        for (agent, field) in [(&shorthand, root.clone())].into_iter().chain(listed) {
            agents.extend(agent.tasks(self, field)?);
        }
        agents.into_iter().map(|agent| agent.validate(self.level.is_some()).map(|()| agent)).collect()
    }
}

impl Agent {
    fn tasks(&self, document: &Document, field: Field) -> Result<Vec<AgentSettings>, Refusal> {
        let course = self.course.clone().map(|course| ("course", TaskSettings::Course(course)));
        let patrol = self.patrol.clone().map(|patrol| ("patrol", TaskSettings::Patrol(patrol)));
        let loadout =
            self.fighter.as_ref().map(|fighter| Loadout::new(fighter, &document.weapons, &field.child("fighter")));
        let fight = loadout.transpose()?.map(|loadout| ("fighter", TaskSettings::Fight(loadout.into())));
        let (path, body) =
            (self.path.clone().map(|path| ("path", TaskSettings::Path(path))), self.body.unwrap_or(document.body));
        let radius = |task: &TaskSettings| {
            if let TaskSettings::Path(path) = task { path.radius.filter(|&radius| radius != 0.0) } else { None }
        };
        let settings = |(key, task)| AgentSettings {
            name: self.name.clone(),
            body: Body { radius: radius(&task).unwrap_or(body.radius), ..body },
            task,
            field: field.child(key),
            body_field: if self.body.is_some() { field.clone() } else { Field::default() }.child("body"),
        };
        Ok([course, patrol, fight, path].into_iter().flatten().map(settings).collect())
    }
}

impl AgentSettings {
    pub fn method(&self) -> Method {
        match &self.task {
            TaskSettings::Course(course) => course.bot_method().unwrap_or(Method::Walk),
            TaskSettings::Patrol(patrol) => patrol.method,
            TaskSettings::Fight(loadout) => loadout.settings.method,
            TaskSettings::Path(_) => Method::Walk,
        }
    }

    pub fn patrol(&self) -> Option<&PatrolSettings> {
        match &self.task {
            TaskSettings::Course(_) | TaskSettings::Path(_) => None,
            TaskSettings::Patrol(patrol) => Some(patrol),
            TaskSettings::Fight(loadout) => loadout.settings.patrol.as_ref(),
        }
    }

    pub fn fighter(&self) -> Option<&FighterSettings> {
        if let TaskSettings::Fight(loadout) = &self.task { Some(&loadout.settings) } else { None }
    }

    fn validate(&self, on_level: bool) -> Result<(), Refusal> {
        match &self.task {
            TaskSettings::Course(_) | TaskSettings::Fight(_) | TaskSettings::Path(_) if !on_level => {
                Err(self.field.refuse("needs a level to run on."))
            }
            TaskSettings::Course(course) => course.validate(&self.field),
            _ if self.method() == Method::Voxel => self.method().check_has_navmesh(&self.field),
            TaskSettings::Patrol(patrol) => patrol.validate(on_level, &self.field),
            TaskSettings::Fight(_) => Ok(()),
            TaskSettings::Path(path) => {
                let radius = path.radius.filter(|_| !path.is_point());
                radius.into_iter().try_for_each(|radius| {
                    self.field.child("radius").within(radius, 0.01..=(self.body.height / 2.0).min(20.0))
                })?;
                path.validate(&self.field)
            }
        }
    }
}

/// serde's message, with Rust's names for things replaced by JSON's.
fn plainly(message: &str) -> String {
    const WORDS: [(&str, &str); 10] = [
        ("expected usize", "expected a whole number that is not negative"),
        ("expected f64", "expected a number"),
        ("expected u32", "expected a whole number between 0 and 4294967295"),
        ("expected u64", "expected a whole number that is not negative"),
        ("floating point", "number"),
        ("a sequence", "an array"),
        ("type: sequence", "type: array"),
        ("type: map", "type: object"),
        ("unknown variant", "unknown value"),
        ("expected map with a single key", "expected an object with exactly one field"),
    ];
    let message: String = message.chars().take(400).collect();
    WORDS.iter().fold(message, |message, (serde, json)| message.replace(serde, json))
}
