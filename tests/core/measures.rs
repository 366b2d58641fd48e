//! The measures of patrols, and sweeps of them.

use crate::support::*;
use serde_json::{Value, json};
use std::f64::consts::PI;
use wayleap::internals::*;
use wayleap::{Measures, PatrolSweep, Sample, Scenario, Study, SweepPlan, summarise};

fn studies(scenario: &Value) -> Vec<Study> {
    let mut simulation = simulate(scenario, &Files::new()).unwrap();
    while !simulation.measure().done {}
    (0..simulation.pane_count()).map(|pane| simulation.study(pane).unwrap().0.clone()).collect()
}

fn on_plane(patrol: Value) -> Measures {
    studies(&json!({ "version": 1, "patrol": patrol })).remove(0).patrols.remove(0)
}

fn sweep(scenario: &Value, plan: Value) -> Result<PatrolSweep, Refusal> {
    let scenario = Scenario::from_json(&scenario.to_string())?;
    PatrolSweep::new(&scenario, &Files::new(), SweepPlan::from_json(&plan.to_string())?)
}

fn paper() -> Value {
    json!({ "version": 1, "seed": 42, "patrol": { "nodes": { "random": 30 }, "precision": 0.2 } })
}

#[test]
fn a_bow_tie_is_measured_as_its_geometry_says() {
    // One step back goes to the far corner of the rectangle last but one, and crosses its own diagonal on the way home.
    let points = [[0, 0], [3, 0], [0, 4], [3, 4]];
    let found = on_plane(json!({ "nodes": { "points": points }, "rule": "one-step-back", "closed": true }));
    assert_eq!((found.length, found.stops, found.crossings), (16.0, 4, Some(1)));
    assert_eq!((found.time_to_cover, found.longest_unvisited, found.ratio), (Some(11.0), 16.0, Some(16.0 / 14.0)));
    assert_near(found.turning, 3.0 * (180.0 - (4.0_f64 / 3.0).atan().to_degrees()), 1e-9);
}

#[test]
fn on_the_plane_what_is_seen_is_the_strip_within_the_precision() {
    // The diagonal of the unit square, less the two corners that are farther from it than 0.25.
    let found = on_plane(json!({ "nodes": { "points": [[0, 0], [1, 1]] }, "precision": 0.25 }));
    assert_near(found.seen, 1.0 - (1.0 - 0.25 * 2_f64.sqrt()).powi(2), 0.02);
}

fn in_room(boxes: &[Value], points: Value, sight: Value) -> Study {
    let patrol = json!({ "nodes": { "points": points }, "sight": sight, "loop": true, "method": "walk" });
    studies(&json!({ "version": 1, "duration": 20, "level": { "boxes": boxes }, "patrol": patrol })).remove(0)
}

#[test]
fn a_guard_who_stands_sees_a_sector_of_the_floor() {
    let study = in_room(&[floor(30.0, 30.0)], json!([[15, 0, 15]]), json!({ "range": 10, "angle": 90 }));
    assert_near(study.seen, PI * 100.0 / 4.0 / (29.2 * 29.2), 0.01);
}

#[test]
fn the_place_to_hide_is_behind_the_wall_and_the_time_is_spent_on_the_beat() {
    let boxes = [floor(20.0, 20.0), block([0.0, 0.0, 9.8], [18.0, 3.0, 10.2])];
    let study = in_room(&boxes, json!([[2, 0, 5], [8, 0, 5]]), json!({ "angle": 360 }));
    assert!((0.47..0.55).contains(&study.seen) && study.heat.hideout[2] > 10.0, "{study:?}");
    assert_eq!((study.span, study.heat.longest_hide), (20.0, 20.0));
    // It turns back a radius short of each node, so the first lap is 5.6 m out and 5.2 m back, at 6 m/s.
    assert_near(study.patrols[0].longest_unvisited, 10.8 / 6.0, 0.1);
    // A cell on the beat is within reach for three cells of each pass.
    assert_near(study.heat.time_bands[5], 20.0 * 3.0 * study.heat.cell / 5.2, 1.0);
}

#[test]
fn the_watcher_learns_a_habit_and_does_no_better_than_chance_on_a_random_walk() {
    let guessed = |rule, loops| {
        on_plane(json!({ "nodes": { "random": 20 }, "rule": rule, "loop": loops, "watcher": 20 }))
            .predictability
            .unwrap()
    };
    assert_eq!(guessed("nearest", false), 1.0);
    assert!(guessed("one-step-back", false) > 0.8 && guessed("best", true) > 0.9);
    // With k nodes left a guess is right one time in k, which averages to a harmonic number.
    let mut sweep = sweep(
        &json!({ "version": 1, "patrol": { "nodes": { "random": 11 }, "watcher": 11 } }),
        json!({ "rules": ["random"] }),
    )
    .unwrap();
    let shares: Vec<_> =
        (0..400).map(|seed| sweep.samples(seed).unwrap()[0].measures.predictability.unwrap()).collect();
    assert_near(summarise(&shares).unwrap().mean, (1..=10).map(|left| 0.1 / f64::from(left)).sum(), 0.02);
}

#[test]
fn ten_thousand_seeds_give_the_reference_means() {
    let mut sweep = sweep(&paper(), json!({ "rules": ["nearest", "one-step-back"] })).unwrap();
    let lengths: Vec<_> = (0..10_000)
        .map(|seed| sweep.samples(seed).unwrap())
        .map(|pair| [0, 1].map(|rule| pair[rule].measures.length))
        .collect();
    let mean = |rule: usize| summarise(&lengths.iter().map(|pair| pair[rule]).collect::<Vec<_>>()).unwrap().mean;
    assert_eq!(format!("{:.5} {:.5}", mean(0), mean(1)), "3.45266 5.61955");
    assert_eq!(lengths.iter().filter(|[nearest, back]| back < nearest).count(), 264);
    assert!(lengths[21][1] < lengths[21][0]);
}

#[test]
fn a_samples_scenario_measures_the_same_as_the_sample() {
    let agents = [json!({ "patrol": { "nodes": { "random": 6 }, "rule": "game-search", "method": "walk" } })];
    let course = json!({ "start": [-2, 0, 0], "checkpoints": [], "method": "walk" });
    let facility = json!({ "version": 1, "level": { "facility": { "columns": 2, "rows": 1 } }, "course": course, "agents": agents });
    for (scenario, precision) in [(paper(), 0.3), (facility, 2.0)] {
        let plan =
            json!({ "rules": ["best", { "lag": 2 }, "game-search"], "precisions": [precision], "nodes": [5, 9] });
        let mut sweep = sweep(&scenario, plan).unwrap();
        let samples = sweep.samples(7).unwrap().split_off(3);
        let opened =
            studies(&serde_json::from_str(&sweep.scenario(7, Some(precision), Some(9)).unwrap().to_json()).unwrap());
        assert_eq!(samples.len(), opened.len());
        for (Sample { measures, nodes, .. }, study) in samples.iter().zip(&opened) {
            assert_eq!((measures, *nodes), (&study.patrols[0], 9));
        }
        assert_eq!(samples[0].measures.ratio, Some(1.0));
    }
}

#[test]
fn a_plan_that_cannot_be_run_is_refused_with_its_cause() {
    let listed = json!({ "version": 1, "patrol": { "nodes": { "points": [[0, 0]] } } });
    for (scenario, plan, words) in [
        (json!({ "version": 1 }), json!({}), "The scenario has no patrol."),
        (paper(), json!({ "rules": ["nearset"] }), "rules[0]: unknown value `nearset`"),
        (paper(), json!({ "precisions": [0.1, -1] }), "patrol.precision: must be between 0"),
        (paper(), json!({ "pane": 3 }), "There is no pane 3"),
        (listed, json!({ "nodes": [5] }), "patrol.nodes: must be random"),
    ] {
        let message = sweep(&scenario, plan).err().unwrap().to_string();
        assert!(message.starts_with(words), "{message}");
    }
}

#[test]
fn the_confidence_interval_follows_the_table_of_students_t() {
    for (count, t) in [(2, 12.706), (4, 3.182), (6, 2.571), (10, 2.262), (30, 2.045), (1000, 1.962)] {
        // Half at -1 and half at 1: the standard error is 1 / sqrt(count - 1).
        let values: Vec<_> = (0..count).map(|index| f64::from(index % 2 * 2 - 1)).collect();
        assert_near(summarise(&values).unwrap().margin.unwrap() * f64::from(count - 1).sqrt(), t, 1e-3);
    }
    assert_eq!(summarise(&[4.0, f64::NAN, 1.0, 2.0, 3.0]).unwrap().quartiles, [1.0, 1.75, 2.5, 3.25, 4.0]);
    assert_eq!(summarise(&[]), None);
}

#[test]
fn the_games_precision_is_in_metres_also_when_the_best_route_is_timed() {
    // The node at 3 m is within 5 m of the start; the last is 24 m on, which takes 4 s.
    let patrol =
        json!({ "nodes": { "points": [[1, 0, 1], [3, 0, 1], [25, 0, 1]] }, "rule": "game-search", "metric": "time" });
    let scenario = json!({ "version": 1, "level": { "boxes": [floor(30.0, 4.0)] }, "patrol": patrol });
    assert_near(studies(&scenario)[0].patrols[0].best.as_ref().unwrap().length, 4.0, 0.01);
}
