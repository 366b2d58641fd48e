use super::FindingKind;
use crate::geometry::Order;
use crate::input::{Field, Refusal, limits};
use crate::level::Region;
use crate::motion::Sphere;
use schemars::JsonSchema;
use serde::Deserialize;

/// Asks what a player can do in the level. He is not held to `maxDrop`, `forbidden` or any margin.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with spawns and targets")]
pub struct AuditSettings {
    /// Each is set on the ground that lies within 1 m above or below it. Those of the level's file come after them.
    #[serde(default)]
    pub spawns: Vec<[f64; 3]>,
    /// They have no order. One is reachable if it is from any spawn.
    #[serde(default)]
    pub targets: Vec<AuditTarget>,
    /// To come to rest outside this box is an escape.
    pub bounds: Option<Region>,
    /// Findings that are intended. They are listed apart, and fail nothing.
    #[serde(default)]
    pub accepted: Vec<Accepted>,
    /// Multiplies the work that the explorer may do.
    #[serde(default = "usual_effort")]
    pub effort: f64,
}

/// A sphere, touched as a checkpoint is.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with name and at")]
pub struct AuditTarget {
    pub name: String,
    pub at: [f64; 3],
    #[serde(default = "usual_radius")]
    pub radius: f64,
    /// The name of a target that must be touched before this one.
    pub after: Option<String>,
    #[serde(default)]
    pub expect: Expectation,
    /// A place from which a player can get to an exit is no trap.
    #[serde(default)]
    pub exit: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Expectation {
    #[default]
    Reachable,
    Unreachable,
}

/// It stands for the finding of that kind about that target, or at about that place.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with kind and at")]
pub struct Accepted {
    pub kind: FindingKind,
    pub target: Option<String>,
    pub at: [f64; 3],
    /// Why it is intended.
    #[serde(default)]
    pub note: String,
}

fn usual_radius() -> f64 {
    0.5
}

fn usual_effort() -> f64 {
    1.0
}

impl AuditTarget {
    pub fn sphere(&self) -> Sphere {
        Sphere { centre: self.at.into(), radius: self.radius.max(1e-3), is_stood_in: false }
    }

    /// As a message gives it.
    pub fn title(&self) -> String {
        if self.name.trim().is_empty() { "a target with no name".into() } else { format!("\"{:.80}\"", self.name) }
    }
}

impl AuditSettings {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        if self.spawns.is_empty() {
            return Err(field.child("spawns").refuse(
                "is empty: give at least one place where a player starts, or give a node of the mesh the role spawn.",
            ));
        }
        self.validate_values(field)?;
        field.child("targets").each(&self.targets, limits::TARGETS, |target, field| {
            target.after.as_ref().map_or(Ok(()), |gate| self.validate_gate(target, gate, &field.child("after")))
        })?;
        let gates = self.gates().len();
        if gates > limits::GATES {
            let message = format!("name {gates} different targets under after; the limit is {}.", limits::GATES);
            return Err(field.child("targets").refuse(message));
        }
        Ok(())
    }

    pub fn validate_values(&self, field: &Field) -> Result<(), Refusal> {
        field.child("spawns").each(&self.spawns, limits::SPAWNS, |spawn, field| field.position(spawn))?;
        field.child("targets").each(&self.targets, limits::TARGETS, |target, field| {
            field.child("at").position(&target.at)?;
            field.child("radius").within(target.radius, 0.0..=limits::RADIUS)
        })?;
        self.bounds.map_or(Ok(()), |bounds| bounds.validate(&field.child("bounds")))?;
        field
            .child("accepted")
            .each(&self.accepted, limits::ACCEPTED, |one, field| field.child("at").position(&one.at))?;
        field.child("effort").within(self.effort, 0.0..=1000.0)
    }

    fn validate_gate(&self, target: &AuditTarget, gate: &str, field: &Field) -> Result<(), Refusal> {
        let names = || self.targets.iter().map(|other| other.name.as_str());
        match names().filter(|&name| name == gate).count() {
            0 => Err(field.unknown("target", gate, names().take(20))),
            1 if target.name == gate => Err(field.refuse("names this target itself.")),
            1 => Ok(()),
            count => {
                Err(field.refuse(format!("{count} targets are named \"{gate:.40}\": give one a name of its own.")))
            }
        }
    }

    /// Into `targets`: the one that a target comes after.
    pub fn gate_of(&self, target: &AuditTarget) -> Option<usize> {
        let gate = target.after.as_ref()?;
        self.targets.iter().position(|other| other.name == *gate)
    }

    pub fn gates(&self) -> Vec<usize> {
        let mut gates: Vec<_> = self.targets.iter().filter_map(|target| self.gate_of(target)).collect();
        gates.order();
        gates.dedup();
        gates
    }

    /// Where each spawn and target is written, and its place.
    pub fn points(&self) -> Vec<(Field, [f64; 3])> {
        let field = Field::default().child("audit");
        let spawns = self.spawns.iter().enumerate().map(|(index, &at)| (field.child("spawns").item(index), at));
        let targets = self.targets.iter().enumerate();
        spawns.chain(targets.map(|(index, own)| (field.child("targets").item(index).child("at"), own.at))).collect()
    }
}
