//! What a level holds besides its geometry: jump pads, anchors and hand-placed links.

use super::{Hull, Trigger};
use crate::geometry::{DVec3, Vec3Swizzles};
use crate::input::{Field, Refusal};
use schemars::JsonSchema;
use serde::Deserialize;

/// A grounded body whose feet come within `radius` of `at` has its velocity set to `launch`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, serde::Serialize, JsonSchema)]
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
    /// The velocity with which a teleport throws the body out at `to`, which may then be in the air.
    pub launch: Option<[f64; 3]>,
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
        validate_launch(self.launch, field)
    }
}

pub(super) fn validate_launch(launch: [f64; 3], field: &Field) -> Result<(), Refusal> {
    (0..3).try_for_each(|axis| field.child("launch").item(axis).within(launch[axis], -1000.0..=1000.0))
}

/// A pad or a trigger: whatever moves a body whether it wants that or not.
#[derive(Debug, PartialEq)]
pub struct Launcher {
    /// Of a trigger: the middle of its underside, and how far it reaches from there in plan.
    pub at: DVec3,
    pub radius: f64,
    pub launch: Option<DVec3>,
    pub to: Option<DVec3>,
    /// A trigger's.
    pub hull: Option<Hull>,
}

impl Launcher {
    pub(super) fn of_pad(&Pad { at, radius, launch }: &Pad) -> Self {
        Self { at: at.into(), radius, launch: Some(launch.into()), to: None, hull: None }
    }

    pub(super) fn of_trigger((trigger, hull): (&Trigger, &Hull)) -> Self {
        let at = hull.bounds.min.midpoint(hull.bounds.max).with_y(hull.bounds.min.y);
        let (launch, to) = (trigger.launch.map(Into::into), trigger.to.map(Into::into));
        Self { at, radius: hull.bounds.size().xz().length() / 2.0, launch, to, hull: Some(hull.clone()) }
    }

    /// Of the body that it has just fired on.
    pub fn velocity(&self) -> DVec3 {
        self.launch.unwrap_or_default()
    }

    /// About where its flight begins, at the highest.
    pub fn mouth(&self) -> DVec3 {
        self.to.unwrap_or(self.hull.as_ref().map_or(self.at, |hull| self.at.with_y(hull.bounds.max.y)))
    }
}

impl PlacedLink {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("from").position(&self.from)?;
        field.child("to").position(&self.to)?;
        if self.kind == PlacedKind::Teleport && self.width != 0.0 {
            return Err(field.child("width").refuse("does not apply to a teleport."));
        }
        match self.launch {
            Some(_) if self.kind != PlacedKind::Teleport => {
                Err(field.child("launch").refuse("applies only to a teleport."))
            }
            launch => launch.map_or(Ok(()), |launch| validate_launch(launch, field)),
        }?;
        field.child("width").within(self.width, 0.0..=200.0)
    }

    /// Each way that it may be taken: its start, then its end.
    pub fn ways(&self) -> impl Iterator<Item = [DVec3; 2]> + use<> {
        let [from, to] = [self.from, self.to].map(DVec3::from);
        [[from, to], [to, from]].into_iter().take(1 + usize::from(self.two_way))
    }
}
