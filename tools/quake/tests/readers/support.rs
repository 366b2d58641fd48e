//! Writes small maps, and looks at the models that they give.

pub use crate::text::*;
use glam::DVec3;
use quake::model::{Model, Node};
use serde_json::Value;

pub fn world(keys: &str) -> String {
    entity("worldspawn", keys, &brush([-512, -256, -32], [512, 1024, 0], "stone"))
}

/// Half a pipe of radius 128, arching over the Y axis.
pub const ARCH: &str = "( ( ( -128 0 0 0 0 ) ( -128 32 0 0 0 ) ( -128 64 0 0 0 ) )
( ( 0 0 256 0 0 ) ( 0 32 256 0 0 ) ( 0 64 256 0 0 ) ) ( ( 128 0 0 0 0 ) ( 128 32 0 0 0 ) ( 128 64 0 0 0 ) ) )";

pub fn patch(points: &str) -> String {
    format!("{{\npatchDef2\n{{\nstone\n( 3 3 0 0 0 )\n{points}\n}}\n}}\n")
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Model, String> {
    quake::quake::read(name, bytes.as_ref(), Default::default())
}

pub fn on_a_floor(entities: &[String]) -> Model {
    read("a.map", world("") + &entities.concat()).unwrap()
}

pub fn named<'a>(model: &'a Model, name: &str) -> &'a Node {
    model.nodes.iter().find(|node| node.name == name).unwrap_or_else(|| panic!("no node is called {name}"))
}

pub fn with_role<'a>(model: &'a Model, role: &str) -> Vec<&'a Node> {
    model.nodes.iter().filter(|node| node.extras.get("role").is_some_and(|own| own == role)).collect()
}

pub fn triangles(model: &Model, node: &Node) -> Vec<[DVec3; 3]> {
    let corners = &model.corners[9 * node.faces[0]..9 * node.faces[1]];
    corners.chunks(9).map(|face| [0, 3, 6].map(|first| DVec3::from_slice(&face[first..]))).collect()
}

/// Positive if the faces close a solid and are counter-clockwise from outside.
pub fn volume(model: &Model, node: &Node) -> f64 {
    triangles(model, node).iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum()
}

pub fn extent(model: &Model, name: &str) -> [[f64; 3]; 2] {
    let corners = triangles(model, named(model, name)).concat();
    [DVec3::min, DVec3::max].map(|pick| corners.iter().copied().reduce(pick).unwrap().into())
}

pub fn vector(value: &Value) -> DVec3 {
    DVec3::from_array(serde_json::from_value(value.clone()).unwrap())
}

pub fn left_out(model: &Model) -> Vec<&str> {
    model.left_out.iter().flat_map(|left_out| &left_out.nodes).map(String::as_str).collect()
}

/// Other keys may be there too.
#[track_caller]
pub fn assert_extras(node: &Node, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(node.extras.get(key).unwrap_or(&Value::Null), value, "{key} of {}", node.name);
    }
}
