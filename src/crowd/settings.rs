use crate::course::Checkpoint;
use crate::input::{Field, Refusal, limits};
use crate::links::Method;
use schemars::JsonSchema;
use serde::Deserialize;

/// Many agents with the scenario's `body`, which go from place to place and keep out of each other's way.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with count")]
pub struct CrowdSettings {
    pub count: usize,
    #[serde(default)]
    pub method: Method,
    /// The agents are dealt out among these spheres, and each goes round them in order, to a random spot of the floor in
    /// each. Without any, they wander over all that can be reached from the largest floor and left again. Flyers
    /// take spots of the air.
    #[serde(default)]
    pub stations: Vec<Checkpoint>,
    /// Without it, they walk through each other.
    #[serde(default = "yes")]
    pub avoidance: bool,
}

fn yes() -> bool {
    true
}

impl CrowdSettings {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("count").within(self.count, 1..=limits::AGENTS)?;
        field.child("stations").each(&self.stations, limits::STATIONS, Checkpoint::validate)
    }
}
