//! What a level holds besides its geometry: jump pads, anchors and hand-placed links.

use crate::geometry::DVec3;
use crate::input::{Field, Refusal};
use schemars::JsonSchema;
use serde::Deserialize;

/// A grounded body whose feet come within `radius` of `at` has its velocity set to `launch`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with at and launch")]
pub struct Pad {
    pub at: [f64; 3],
    #[serde(default = "usual_radius")]
    pub radius: f64,
    pub launch: [f64; 3],
}

fn usual_radius() -> f64 {
    0.5
}

/// A point that a grappling hook can take hold of.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with at")]
pub struct Anchor {
    pub at: [f64; 3],
}

/// A hand-placed link. It is used only if the mover makes it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object with kind, from and to")]
pub struct PlacedLink {
    pub kind: PlacedKind,
    pub from: [f64; 3],
    pub to: [f64; 3],
    /// Widens a jump or a drop across its direction, by half of this on each side.
    #[serde(default)]
    pub width: f64,
    /// Adds the way back, which for a drop is a jump.
    #[serde(default)]
    pub two_way: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PlacedKind {
    /// One that starts on a pad rides the pad.
    Jump,
    Drop,
    Teleport,
}

/// A teleporter works within this many metres of its entrance.
pub const TELEPORT_REACH: f64 = 0.5;

impl Pad {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("at").position(&self.at)?;
        field.child("radius").within(self.radius, 0.05..=50.0)?;
        (0..3).try_for_each(|axis| field.child("launch").item(axis).within(self.launch[axis], -200.0..=200.0))
    }

    pub fn holds(&self, feet: DVec3) -> bool {
        feet.distance_squared(self.at.into()) <= self.radius * self.radius
    }
}

impl PlacedLink {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("from").position(&self.from)?;
        field.child("to").position(&self.to)?;
        if self.kind == PlacedKind::Teleport && self.width != 0.0 {
            return Err(field.child("width").refuse("does not apply to a teleport."));
        }
        field.child("width").within(self.width, 0.0..=200.0)
    }

    /// Each way that it may be taken: its start, then its end.
    pub fn ways(&self) -> impl Iterator<Item = [DVec3; 2]> + use<> {
        let [from, to] = [self.from, self.to].map(DVec3::from);
        [[from, to], [to, from]].into_iter().take(1 + usize::from(self.two_way))
    }
}
