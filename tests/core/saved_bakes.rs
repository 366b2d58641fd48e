//! A simulation from a saved bake must be the one that would be made afresh, whatever the bytes are.

use crate::support::*;
use serde_json::{Value, json};
use wayleap::{Files, Preparation, Scenario, Simulation};

const FLOOR: &str = "v 0 0 0\nv 0 0 8\nv 12 0 8\nv 12 0 0\nf 1 2 3 4\n";

fn scenario() -> Value {
    let level = json!({
        "mesh": { "url": "floor.obj" },
        "boxes": [block([15.0, -1.0, 0.0], [40.0, 0.0, 8.0]), block([4.0, 0.0, 3.0], [6.0, 1.0, 5.0])],
        "ramps": [block([20.0, 0.0, 0.0], [26.0, 2.0, 3.0])],
        "pads": [{ "at": [9, 0, 6], "launch": [8, 10, 0] }],
        "links": [{ "kind": "jump", "from": [1, 0, 1], "to": [30, 0, 6] }],
    });
    let course = json!({ "start": [1, 0, 1], "checkpoints": [{ "at": [38, 0, 4] }], "method": "generated" });
    json!({ "version": 1, "level": level, "body": { "radius": 0.4, "jumpSpeed": 8 }, "margin": 0, "course": course })
}

fn parsed(source: &Value) -> Scenario {
    Scenario::from_json(&source.to_string()).unwrap()
}

fn saved(source: &Value, files: &Files) -> Vec<u8> {
    simulate(source, files).unwrap().save_bake()
}

fn load(source: &Value, files: &Files, bytes: &[u8]) -> Simulation {
    Preparation::with_bake(&parsed(source), files, bytes).finish().unwrap()
}

#[track_caller]
fn assert_same(mut one: Simulation, mut other: Simulation) {
    [&mut one, &mut other].into_iter().for_each(|simulation| simulation.seek(300));
    assert_eq!((one.report(), one.state_hash()), (other.report(), other.state_hash()));
    assert!(one.draw_world(0) == other.draw_world(0) && one.save_bake() == other.save_bake());
}

#[test]
fn every_scene_on_solids_runs_the_same_from_its_saved_bake() {
    let is_on_solids = |source: &Value| source["level"].is_object() && !source.to_string().contains("\"url\"");
    let scenes: Vec<_> = scenarios_in("scenes").into_iter().filter(|(_, source)| is_on_solids(source)).collect();
    assert!(scenes.len() >= 8);
    for (name, source) in scenes.iter().step_by(32 / sample(32) / 2 + 1) {
        let fresh = simulate(source, &Files::new()).unwrap();
        let loaded = load(source, &Files::new(), &fresh.save_bake());
        assert!(loaded.used_saved_bake() && !fresh.used_saved_bake(), "{name}");
        assert_same(loaded, fresh);
    }
}

#[test]
fn a_bake_for_anything_else_is_made_again() {
    let files = file("floor.obj", FLOOR);
    let bytes = saved(&scenario(), &files);
    assert!(load(&scenario(), &files, &bytes).used_saved_bake());
    let changes = [
        ("/level/boxes/1/max/1", json!(1.000000001)),
        ("/level/pads/0/launch/0", json!(7)),
        ("/level/links/0/to/0", json!(4)),
        ("/body/radius", json!(0.3)),
        ("/body/jumpSpeed", json!(7)),
        ("/course/method", json!("manual-links")),
        ("/margin", json!(0.1)),
    ];
    let changed = changes.map(|(pointer, value)| {
        let mut source = scenario();
        *source.pointer_mut(pointer).unwrap() = value;
        (source, files.clone())
    });
    for (source, files) in changed.into_iter().chain([(scenario(), file("floor.obj", FLOOR.replace("12", "13")))]) {
        let loaded = load(&source, &files, &bytes);
        assert!(!loaded.used_saved_bake(), "{source}");
        assert_same(loaded, simulate(&source, &files).unwrap());
    }
}

#[test]
fn other_triangles_under_the_same_hash_are_noticed() {
    let [narrow, wide] = [12.0, 13.0].map(|width| {
        let mut files = Files::new();
        files.insert_triangles("floor.obj", vec![0.0, 0.0, -9.0, 0.0, 0.0, 19.0, width, 0.0, 4.0], "");
        files
    });
    let bytes = saved(&scenario(), &narrow);
    assert_eq!([&narrow, &wide].map(|files| load(&scenario(), files, &bytes).used_saved_bake()), [true, false]);
}

#[test]
fn truncated_damaged_and_random_bytes_are_ignored() {
    let (files, mut dice) = (file("floor.obj", FLOOR), Dice::new(1));
    let bytes = saved(&scenario(), &files);
    let mut spoilt = vec![[&bytes[..], &[0]].concat(), vec![0xff; 4096]];
    for place in [0, 12, 43, 44, 45, dice.below(bytes.len()), bytes.len() - 1] {
        let mut flipped = bytes.clone();
        flipped[place] ^= 1 << dice.below(8);
        let noise = bytes[..place].iter().copied().chain((0..500).map(|_| dice.below(256) as u8)).collect();
        spoilt.extend([bytes[..place].to_vec(), flipped, noise]);
    }
    for spoilt in spoilt {
        let loaded = load(&scenario(), &files, &spoilt);
        assert!(!loaded.used_saved_bake() && loaded.save_bake() == bytes);
    }
}

#[test]
fn a_saved_bake_is_edited_as_a_fresh_one_is() {
    let (files, mut moved) = (file("floor.obj", FLOOR), scenario());
    moved["level"]["boxes"][1] = block([7.0, 0.0, 1.0], [9.0, 1.0, 3.0]);
    let loaded = load(&scenario(), &files, &saved(&scenario(), &files));
    let edited = Preparation::new(&parsed(&moved), &files, Some(&loaded)).finish().unwrap();
    assert!(!edited.used_saved_bake());
    assert_same(edited, simulate(&moved, &files).unwrap());
}
