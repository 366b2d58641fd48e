use crate::support::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{Scenario, Simulation};

const BOTH: usize = 3;
const GENERATED: usize = 4;

/// The built-in obstacle course, with only these of its panes.
pub fn obstacle_course(panes: &[usize]) -> Value {
    let mut scenario: Value = serde_json::from_str(include_str!("../../scenes/obstacle-course.json")).unwrap();
    scenario["panes"] = panes.iter().map(|&pane| scenario["panes"][pane].clone()).collect();
    scenario
}

#[test]
fn generated_links_take_every_checkpoint_and_beat_both_by_the_published_persons_margin() {
    let report = run(&obstacle_course(&[BOTH, GENERATED]));
    assert!(report.success);
    let [both, generated] = [0, 1].map(|pane| report.panes[pane].course.clone().unwrap());
    assert_eq!((generated.reached, generated.placed_links, generated.missed_jumps), (13, 0, 0));
    assert!(generated.time <= 0.94 * both.time, "{} s against {} s", generated.time, both.time);
}

#[test]
fn generated_links_finish_the_course_turned_moved_and_with_a_stronger_jump() {
    let mut stronger = obstacle_course(&[GENERATED]);
    stronger["body"]["jumpSpeed"] = json!(1.1 * stronger["body"]["jumpSpeed"].as_f64().unwrap());
    let placed = (0..3).map(|seed| Placement::random(&mut Dice::new(seed)).scenario(&obstacle_course(&[GENERATED])));
    for scenario in placed.chain([stronger]) {
        let course = run(&scenario).first.course.unwrap();
        assert_eq!((course.reached, course.missed_jumps), (13, 0));
    }
}

#[test]
fn no_hand_placed_link_of_the_course_can_be_spared() {
    for pane in [2, BOTH] {
        let scenario = obstacle_course(&[pane]);
        let whole = simulate(&scenario, &Files::new()).unwrap();
        for link in 0..scenario["panes"][0]["patch"]["level"]["links"].as_array().unwrap().len() {
            let mut fewer = scenario.clone();
            fewer["panes"][0]["patch"]["level"]["links"].as_array_mut().unwrap().remove(link);
            let fewer = Scenario::from_json(&fewer.to_string()).unwrap();
            let mut simulation = wayleap::Preparation::new(&fewer, &Files::new(), Some(&whole)).finish().unwrap();
            simulation.run_to_end();
            assert!(simulation.report().first.course.unwrap().reached < 13, "pane {pane} can spare link {link}");
        }
    }
}

#[test]
fn a_race_runs_each_method_on_any_course_and_keeps_its_recording() {
    let boxes =
        [floor(8.0, 4.0), block([8.0, -1.0, 0.0], [16.0, 1.2, 4.0]), block([19.0, -1.0, 0.0], [24.0, 1.2, 4.0])];
    let checkpoints = json!([{ "at": [13, 1.2, 2] }, { "at": [22, 1.2, 2] }]);
    let scenario = json!({
        "version": 1,
        "level": { "boxes": boxes, "links": [{ "kind": "jump", "from": [15.4, 1.2, 2], "to": [19.6, 1.2, 2] }] },
        "course": { "start": [1, 0, 2], "checkpoints": checkpoints, "recording": { "inputs": "s8w46jw1w90" } },
    });
    let race = Scenario::from_json(&scenario.to_string()).unwrap().race().unwrap();
    let mut simulation = Simulation::new(&race, &Files::new()).unwrap();
    simulation.run_to_end();
    let rows = simulation.report().panes.into_iter().map(|pane| pane.course.unwrap());
    let rows: Vec<_> = rows.map(|course| (course.reached, course.placed_links, course.traces_cast > 0)).collect();
    assert_eq!(
        rows,
        [
            (0, 0, false),
            (1, 0, true),
            (0, 1, false),
            (2, 1, true),
            (2, 1, false),
            (2, 1, false),
            (2, 0, false),
            (1, 0, false)
        ]
    );

    assert_eq!(race.race().unwrap_err().path.unwrap(), "panes");
    assert_eq!(Scenario::from_json(r#"{ "version": 1 }"#).unwrap().race().unwrap_err().path.unwrap(), "course");
}
