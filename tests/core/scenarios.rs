use crate::support::*;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::{Value, json};
use wayleap::{Files, Scenario};

fn paper() -> Value {
    json!({ "version": 1, "seed": 42, "patrol": { "nodes": { "random": 30 }, "precision": 0.2 } })
}

fn with(mut scenario: Value, key: &str, value: Value) -> Value {
    scenario[key] = value;
    scenario
}

#[test]
fn a_fault_is_named_by_its_path() {
    let course = json!({ "start": [0, 0, 0], "checkpoints": [], "method": "walk" });
    for (key, value, start) in [
        ("version", json!(2), "version: format version 2 needs a later release"),
        ("seed", json!(-1), "seed: invalid value"),
        ("body", json!({ "jumpSped": 9 }), "body.jumpSped: unknown field"),
        ("body", json!({ "radius": -1 }), "body.radius: must be between"),
        ("body", json!({ "radius": 1 }), "body.height: must be at least twice"),
        ("level", json!({ "boxes": [floor(1.0, 1.0), floor(1.0, -1.0)] }), "level.boxes[1].max[2]: must be above min"),
        ("body", json!({ "gravity": -1234.5678 }), "body.gravity: must be between 0.1 and 1,000, but is -1,234.5678."),
        ("margin", json!(1e300), "margin: must be between 0 and 10, but is 1e300."),
        ("body", json!([0.3]), "body: invalid type: array, expected an object."),
        (
            "level",
            json!({ "boxes": [[[0, 0, 0], [1, 1, 1]]] }),
            "level.boxes[0]: invalid type: array, expected an object",
        ),
        ("course", course, "course: needs a level"),
        (
            "patrol",
            json!({ "nodes": { "random": 4e9 as u64 } }),
            "patrol.nodes.random: must be between 1 and 200,000, but is 4,000,000,000.",
        ),
        ("patrol", json!({ "nodes": { "points": [[0, 0], [1, 2, 3]] } }), "patrol.nodes.points[1]: has 3 coordinates"),
        ("patrol", json!({ "nodes": { "url": "gone.csv" } }), "patrol.nodes.url: the file gone.csv"),
        ("agents", json!([{}]), "agents[0]: needs one task"),
        ("agents", json!([{ "patrol": { "nodes": { "random": 0 } } }]), "agents[0].patrol.nodes.random"),
        (
            "panes",
            json!([{ "name": "a", "patch": { "patrol": { "rule": "x" } } }]),
            "panes[0].patch.patrol.rule: unknown value",
        ),
        ("panes", json!([{ "name": "a", "patch": { "panes": [] } }]), "panes[0].patch.panes"),
        ("title", (0..110).fold(json!(0), |inner, _| json!([inner])), "The scenario is nested"),
    ] {
        let message = refusal(&with(paper(), key, value), &Files::new());
        assert!(message.starts_with(start), "{message}");
    }
    assert!(Scenario::from_json("{\n\"version\": 1,\n\"seed\": }").unwrap_err().message.contains("line 3"));
}

#[test]
fn a_pane_runs_as_its_patched_scenario_would_alone() {
    let panes = json!([{ "name": "a" }, { "name": "b", "patch": { "seed": 7, "patrol": { "rule": "one-step-back", "precision": null } } }]);
    let alone = json!({ "version": 1, "seed": 7, "patrol": { "nodes": { "random": 30 }, "rule": "one-step-back" } });
    let together = run(&with(paper(), "panes", panes));
    assert_eq!(together.panes[0].patrol, run(&paper()).first.patrol);
    assert_eq!(together.panes[1].patrol, run(&alone).first.patrol);
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    assert_eq!(run(&with(with(paper(), "version", json!(1.0)), "seed", json!(42.0))), run(&paper()));
}

#[test]
fn the_shorthand_is_agent_zero() {
    let listed = json!({ "version": 1, "seed": 42, "agents": [{ "patrol": paper()["patrol"] }] });
    assert_eq!(run(&listed), run(&paper()));
}

#[test]
fn agents_of_different_sizes_each_get_their_own_navmesh() {
    let boxes = [floor(10.0, 6.0), block([5.0, 0.0, 0.0], [5.2, 4.0, 2.65]), block([5.0, 0.0, 3.35], [5.2, 4.0, 6.0])];
    let course = json!({ "start": [2, 0, 3], "checkpoints": [{ "at": [8, 0, 3] }], "method": "walk" });
    let agents = json!([{ "body": { "radius": 0.2 }, "course": course }, { "course": course }]);
    let report = run(&json!({ "version": 1, "level": { "boxes": boxes }, "agents": agents }));
    assert_eq!(
        report.first.agents.iter().map(|agent| agent.course.as_ref().unwrap().reached).collect::<Vec<_>>(),
        [1, 0]
    );
    assert!(!report.success);
}

#[test]
fn a_link_carries_every_bit_of_the_scenario() {
    let scenario = with(with(paper(), "title", json!("Tür & <b>#1</b>")), "duration", json!(0.1 + 0.2));
    let scenario = Scenario::from_json(&scenario.to_string()).unwrap();
    let link = scenario.to_link("https://example.org/a/#old");
    assert!(link.starts_with("https://example.org/a/#v1."));
    for copy in [link.clone(), format!("{link})."), format!("{link}&later=1")] {
        assert_eq!(Scenario::from_link(&copy).as_ref(), Ok(&scenario));
    }
}

#[test]
fn a_link_cut_or_changed_anywhere_never_opens_as_another_scenario() {
    let scenario = Scenario::from_json(&paper().to_string()).unwrap();
    let link = scenario.to_link("");
    for at in 4..link.len() {
        assert!(Scenario::from_link(&link[..at]).unwrap_err().message.contains("damaged"));
        let changed = format!("{}_{}", &link[..at], &link[at + 1..]);
        assert!(Scenario::from_link(&changed).ok().is_none_or(|opened| opened == scenario));
    }
}

#[test]
fn a_small_link_that_inflates_enormously_is_refused() {
    let bomb = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 40 << 20], 6));
    assert!(Scenario::from_link(&format!("#v1.{bomb}")).unwrap_err().message.contains("limit of 16 MB"));
}

#[test]
fn nodes_in_files_count_toward_the_limit_of_a_pane() {
    let points: String = (0..4_100).map(|node| format!("{node},0\n")).collect();
    let agents = vec![json!({ "patrol": { "nodes": { "url": "a.csv" } } }); 100];
    let message = refusal(&json!({ "version": 1, "agents": agents }), &file("a.csv", points));
    assert!(message.starts_with("agents: their patrols") && message.ends_with("the limit is 400,000."), "{message}");
}
