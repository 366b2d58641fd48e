//! `level.mesh.roles`: patterns over node names, and what they make of the nodes.

use crate::input::{Field, Refusal, limits, parse};
use crate::level::MeshSettings;
use schemars::JsonSchema;
use serde::de::{Deserializer, Error as _};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// What a node of a level file stands for, together with the nodes under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    Spawn,
    Target,
    Hazard,
    Water,
    Ladder,
    Pad,
    Teleporter,
    Switch,
    Prop,
    Ignore,
    Solid,
    /// Solid, but not drawn.
    Clip,
}

/// A role, or a role with the values that a node's `extras` may give it.
#[derive(Clone, Debug, PartialEq, JsonSchema)]
#[schemars(untagged)]
pub enum RoleSetting {
    Plain(Role),
    Detailed(DetailedRole),
}

#[derive(Clone, Debug, PartialEq, JsonSchema)]
pub struct DetailedRole {
    pub role: Role,
    #[schemars(flatten)]
    pub values: Map<String, Value>,
}

impl<'de> Deserialize<'de> for RoleSetting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let role = |name: &Value| parse(name).map_err(|why| D::Error::custom(why.message.trim_end_matches('.')));
        match Value::deserialize(deserializer)? {
            Value::Object(mut values) => {
                let role = role(&values.remove("role").ok_or_else(|| D::Error::missing_field("role"))?)?;
                Ok(Self::Detailed(DetailedRole { role, values }))
            }
            name => role(&name).map(Self::Plain),
        }
    }
}

impl RoleSetting {
    pub fn role(&self) -> Role {
        match *self {
            Self::Plain(role) | Self::Detailed(DetailedRole { role, .. }) => role,
        }
    }
}

impl Role {
    /// The keys that go with it.
    pub(super) fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Target => &["name", "radius", "after", "exit", "expect", "falls", "accepted"],
            Self::Hazard => &["name", "survives"],
            Self::Water | Self::Ladder => &["name"],
            Self::Pad => &["launch", "radius"],
            Self::Teleporter => &["to", "launch", "radius"],
            Self::Switch => &["name", "radius", "duration", "shot"],
            Self::Prop => &[
                "name",
                "path",
                "speed",
                "pace",
                "wait",
                "when",
                "switch",
                "near",
                "sight",
                "loop",
                "ease",
                "phase",
                "turn",
                "turnSpeed",
                "pivot",
                "hazard",
            ],
            Self::Spawn | Self::Ignore | Self::Solid | Self::Clip => &[],
        }
    }

    /// Whether the nodes under one that has it are parts of the same thing.
    pub(super) fn is_one_thing(self) -> bool {
        matches!(self, Self::Spawn | Self::Target | Self::Switch)
    }

    /// The error is a role that is not one of ours, as a game's own property may be.
    pub(super) fn in_extras(extras: &Map<String, Value>) -> Option<Result<Self, &str>> {
        let name = extras.iter().find(|(key, _)| key.eq_ignore_ascii_case("role"))?.1.as_str()?;
        Some(serde_json::from_value(name.trim().to_lowercase().into()).map_err(|_| name))
    }
}

/// `*` stands for any text, and case is ignored.
pub(super) fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.to_lowercase(), name.to_lowercase());
    let Some((head, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, tail) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |left, piece| Some(left.split_once(piece)?.1))).is_some()
}

impl MeshSettings {
    /// That of the pattern which spells out most of a name.
    pub(super) fn role_of(&self, name: &str) -> Option<&RoleSetting> {
        let spelt = |pattern: &str| (pattern.chars().filter(|&letter| letter != '*').count(), !pattern.contains('*'));
        let matching = self.roles.iter().filter(|(pattern, _)| matches(pattern, name));
        matching.max_by_key(|(pattern, _)| spelt(pattern)).map(|(_, role)| role)
    }

    pub(in crate::level) fn validate_roles(&self, field: &Field) -> Result<(), Refusal> {
        field.at_most(self.roles.len(), limits::ROLES)?;
        for (pattern, setting) in &self.roles {
            let RoleSetting::Detailed(DetailedRole { role, values }) = setting else { continue };
            if let Some(key) = values.keys().find(|key| !role.keys().contains(&key.as_str())) {
                let known = std::iter::once("role").chain(role.keys().iter().copied());
                return Err(field.child(pattern).child(key).unknown("field", key, known));
            }
        }
        Ok(())
    }
}
