//! Shipped maps, against lists of their spawns and pickups that were made by other means.

use crate::support::*;
use glam::DVec3;
use quake::model::Node;
use serde_json::Value;
use std::{env, fs, path::Path};

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn shipped_maps_have_their_listed_spawns_and_pickups_and_convex_brushes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(env::var("WAYLEAP_CORPUS").unwrap());
    let paths = fs::read_dir(folder.join("arenas")).unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> = paths.filter(|path| path.extension().is_some_and(|end| end != "json")).collect();
    assert!(!maps.is_empty());
    for path in maps {
        let model = read(path.to_str().unwrap(), fs::read(&path).unwrap()).unwrap();
        let facts: Value = serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        for pickup in facts["pickups"].as_array().unwrap() {
            let is_it = |node: &&Node| {
                pickup["class"] == *node.name && vector(&pickup["origin"]).abs_diff_eq(node.at.into(), 1e-3)
            };
            assert!(with_role(&model, "target").iter().any(is_it), "{path:?}: {pickup}");
        }
        // The list has them on the floor below.
        for feet in facts["spawns"].as_array().unwrap().iter().map(vector) {
            let is_over =
                |node: &&Node| feet.with_y(node.at[1]).abs_diff_eq(node.at.into(), 1e-3) && node.at[1] > feet.y - 0.3;
            assert!(with_role(&model, "spawn").iter().any(is_over), "{path:?}: {feet}");
        }
        for brush in model.nodes.iter().filter(|node| node.is_brush).map(|node| triangles(&model, node)) {
            for &[a, b, c] in &brush {
                let is_behind = |corner: &DVec3| (b - a).cross(c - a).normalize().dot(corner - a) < 2e-3;
                assert!(brush.as_flattened().iter().all(is_behind), "{path:?}: {a}");
            }
        }
    }
}
