//! Links in JSON: a plain list, Wayleap's own export, or recast-navigation's off-mesh connections.

use super::ForeignLink;
use crate::geometry::DVec3;
use crate::input::{parse, plainly};
use crate::level::UNITS;
use crate::review::Placement;
use serde::Deserialize;
use serde_json::Value;

/// Read as it comes, and not by way of a `Value`: most of an export is paths, which are passed over.
#[derive(Default, Deserialize)]
#[serde(expecting = "a list of links, or an object that has one under \"links\"")]
struct Document {
    #[serde(alias = "offMeshConnections")]
    links: Vec<Entry>,
    /// These three are as Wayleap's own export has them. An engine may put anything in them.
    #[serde(default)]
    format: Value,
    #[serde(default)]
    units: Value,
    #[serde(default)]
    axes: Value,
}

impl Document {
    /// Wayleap's own export says where it lies.
    fn placement(&self) -> Result<Option<Placement>, String> {
        if self.format != "wayleap-links" {
            return Ok(None);
        }
        let unit = UNITS.iter().find(|unit| self.units["length"].as_str() == unit.name.strip_suffix('s'));
        let axes = match ["up", "handedness"].map(|key| self.axes[key].as_str()) {
            [Some("+y"), Some("right")] => Some("x,y,z"),
            [Some("+y"), Some("left")] => Some("-x,y,z"),
            [Some("+z"), Some("left")] => Some("x,z,y"),
            _ => None,
        };
        let (unit, axes) = unit.zip(axes).ok_or("has units or axes in which Wayleap writes no links")?;
        Ok(Some(Placement { scale: unit.metres, axes: axes.into() }))
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a link, with \"from\" and \"to\"")]
struct Entry {
    #[serde(alias = "start", alias = "startPosition")]
    from: Point,
    #[serde(alias = "end", alias = "endPosition")]
    to: Point,
    #[serde(default, alias = "twoWay")]
    bidirectional: bool,
    kind: Option<String>,
    radius: Option<f64>,
    /// An engine may put anything in these.
    index: Option<Value>,
    #[serde(rename = "userId")]
    user_id: Option<Value>,
}

/// serde reads one from `[x, y, z]` too.
#[derive(Deserialize)]
#[serde(expecting = "a point, as [x, y, z] or with \"x\", \"y\" and \"z\"")]
struct Point {
    x: f64,
    y: f64,
    z: f64,
}

pub fn read(text: &str) -> Result<Vec<ForeignLink>, String> {
    let document = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text).map(|links| Document { links, ..Document::default() }),
        false => serde_json::from_str(text),
    };
    let document = document.map_err(|error| format!("is not a list of links: {}", plainly(&error.to_string())))?;
    let place = document.placement()?.map(|placement| placement.map());
    let link = |Entry { from, to, bidirectional, kind, radius, index, user_id }| ForeignLink {
        ends: [from, to].map(|Point { x, y, z }| DVec3::new(x, y, z)).map(|end| place.map_or(end, |place| place(end))),
        is_placed: place.is_some(),
        is_two_way: bidirectional,
        // An engine's own name for a kind says nothing here.
        kind: kind.and_then(|name| parse(&name.to_ascii_lowercase().into()).ok()),
        radius,
        id: user_id.or(index).and_then(|id| id.as_u64()?.try_into().ok()),
    };
    Ok(document.links.into_iter().map(link).collect())
}
