//! Format version 1 as it was released. Nothing in `tests/frozen/v1` may change: add a folder for a later version.

use crate::support::*;
use serde_json::{Value, json};
use wayleap::{Files, Scenario, Simulation};

#[test]
fn every_link_and_file_opens_whole() {
    let links: Value = serde_json::from_str(include_str!("../frozen/v1/links.json")).unwrap();
    let files = scenarios_in("tests/frozen/v1/scenes");
    assert_eq!(links.as_object().unwrap().len(), files.len());
    for (name, file) in files {
        let scenario = Scenario::from_link(links[&name].as_str().unwrap()).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&scenario.to_json()).unwrap(), file, "{name}");
        assert_eq!(Scenario::from_json(&file.to_string()).as_ref(), Ok(&scenario), "{name}");
        let panes = Simulation::new(&scenario, &Files::new()).unwrap().pane_count();
        assert_eq!(panes, file["panes"].as_array().map_or(1, Vec::len), "{name}");
    }
}

#[test]
fn an_omitted_field_means_what_it_did() {
    let frozen: Value = serde_json::from_str(include_str!("../frozen/v1/defaults.json")).unwrap();
    // Another test holds the schema to the code.
    let schema: Value = serde_json::from_str(include_str!("../../docs/scenario.schema.json")).unwrap();
    for (pointer, default) in frozen.as_object().unwrap() {
        let now = &schema.pointer(pointer).unwrap()["default"];
        assert!(now == default || now.is_number() && now.as_f64() == default.as_f64(), "{pointer} is now {now}");
    }
}

#[test]
fn the_defaults_that_depend_on_other_fields_are_what_they_were() {
    let patrol = json!({ "nodes": { "random": 9 }, "rule": "game-search", "loop": true });
    let course = json!({ "start": [1, 0, 1], "checkpoints": [{ "at": [28, 0, 18] }], "method": "voxel" });
    let level = json!({ "boxes": [floor(30.0, 20.0), block([14.0, 0.0, 0.0], [15.0, 3.0, 16.0])] });
    let implied = json!({ "version": 1, "level": level, "patrol": patrol, "course": course });
    let mut spelled = implied.clone();
    (spelled["duration"], spelled["voxels"], spelled["search"]) = (json!(120), json!({ "cell": 0.5 }), json!("exact"));
    (spelled["patrol"]["precision"], spelled["patrol"]["metric"]) = (json!(5), json!("path"));
    assert_eq!(run(&implied), run(&spelled));
}
