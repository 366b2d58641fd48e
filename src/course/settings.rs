use crate::agent::Recording;
use crate::input::{Field, Refusal, limits};
use crate::links::Method;
use crate::motion::Sphere;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A start, and checkpoints to take in order.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with start and checkpoints")]
pub struct CourseSettings {
    /// Set on the ground that lies within 1 m above or below it.
    pub start: [f64; 3],
    pub checkpoints: Vec<Checkpoint>,
    #[serde(default)]
    pub method: Method,
    /// With one, its inputs drive the runner, and `method` is not used.
    pub recording: Option<Recording>,
}

/// A sphere, reached when the capsule touches it, but never through a wall or a floor.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with at")]
pub struct Checkpoint {
    pub at: [f64; 3],
    #[serde(default = "usual_radius")]
    pub radius: f64,
    /// It is reached only by standing on the ground with the feet in it.
    #[serde(default)]
    pub stand: bool,
}

fn usual_radius() -> f64 {
    0.5
}

impl Checkpoint {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("at").position(&self.at)?;
        field.child("radius").within(self.radius, 0.0..=limits::RADIUS)
    }

    pub fn sphere(&self) -> Sphere {
        // A mere point on the ground would be touched only by standing on it exactly.
        Sphere { centre: self.at.into(), radius: self.radius.max(1e-3), is_stood_in: self.stand }
    }
}

impl CourseSettings {
    /// None for a person.
    pub fn bot_method(&self) -> Option<Method> {
        self.recording.is_none().then_some(self.method)
    }

    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("start").position(&self.start)?;
        self.recording.iter().try_for_each(|recording| recording.validate(&field.child("recording")))?;
        field.child("checkpoints").each(&self.checkpoints, limits::CHECKPOINTS, Checkpoint::validate)
    }
}
