//! What every reader makes of a level file: triangles, and the named nodes that they belong to.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// In the file's own units and axes. JSON holds all of it but the corners.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Model {
    /// Nine coordinates for each triangle. One that is in no node is solid.
    #[serde(skip)]
    pub corners: Vec<f64>,
    pub nodes: Vec<Node>,
    /// Fields of a `body` that hold unless the scenario gives its own.
    pub body: Map<String, Value>,
    /// The least and the greatest corner of an audit's `bounds`, unless the scenario gives its own.
    pub bounds: Option<[[f64; 3]; 2]>,
    pub left_out: Vec<LeftOut>,
    /// Sentences on whatever else may not have been read as it was meant.
    pub notes: Vec<String>,
    /// Which of an archive's maps this is.
    pub map: Option<String>,
    /// The one whose entities it has, if it is a Quake map.
    pub game_type: Option<String>,
}

/// Which level to make of a file that holds several.
#[derive(Clone, Copy, Default)]
#[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "there, Quake's readers are a module of their own"))]
pub struct Choice<'a> {
    pub map: Option<&'a str>,
    pub game_type: Option<&'a str>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Node {
    /// What the patterns of `roles` are held against.
    pub name: String,
    /// An earlier node.
    pub parent: Option<usize>,
    pub at: [f64; 3],
    /// Its first triangle, and the one after its last.
    pub faces: [usize; 2],
    pub matter: Matter,
    /// Its faces close a convex solid, which others may overlap. Each side is a fan, and its triangles are consecutive.
    pub is_brush: bool,
    /// Its `role`, and what goes with that. Other keys are not read.
    pub extras: Map<String, Value>,
}

/// What a node's faces are when no role says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Matter {
    #[default]
    Solid,
    /// Stops a player, but not an item or a shot, and is not drawn.
    Clip,
    /// Stops everything, and is not drawn.
    Sky,
    /// A trigger, a liquid or a hint.
    Air,
}

/// What a file has that is not read or not solid, for one reason.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct LeftOut {
    pub reason: String,
    /// A name for each, so that names may repeat.
    pub nodes: Vec<String>,
}
