//! Routes among props, and the reasons for which there is none. The default body runs 6 m/s, and jumps 4.8 m in 0.8 s.

use crate::clockworks::prop;
use crate::links::{course, legs, with};
use crate::more_moves::{assert_shut, assert_taken_by, explained, placings, trip};
use crate::support::*;
use Move::*;
use serde_json::{Value, json};
use wayleap::internals::*;

fn shores(gap: f64) -> Vec<Value> {
    vec![floor(6.0, 4.0), block([6.0 + gap, -1.0, 0.0], [12.0 + gap, 0.0, 4.0])]
}

fn raft(x: f64, more: Value) -> Value {
    prop([x, -0.5, 0.5], [x + 3.0, 0.0, 3.5], more)
}

pub fn ferry(gap: f64, more: Value) -> Value {
    let mut ferry = raft(6.2, json!({ "path": [[16.6, 0, 0]], "speed": 2, "wait": 1 }));
    ferry.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    trip(json!({ "boxes": shores(gap), "props": [ferry] }), [10.0 + gap, 0.0, 2.0], json!({}))
}

pub fn lift(when: &str) -> Value {
    let lift =
        prop([6.0, -0.5, 0.0], [9.0, 0.0, 4.0], json!({ "path": [[0, 8, 0]], "speed": 3, "wait": 2, "when": when }));
    trip(
        json!({ "boxes": [floor(6.0, 4.0), block([9.0, -1.0, 0.0], [15.0, 8.0, 4.0])], "props": [lift] }),
        [13.0, 8.0, 2.0],
        json!({}),
    )
}

/// Rooms of 10 m in a row, with a door in each wall that has a `when`.
pub fn rooms(whens: &[Value], switches: Value) -> Value {
    let (mut boxes, mut doors) = (vec![floor(10.0 * (whens.len() + 1) as f64, 20.0)], Vec::new());
    for (x, when) in (1..).map(|wall| 10.0 * f64::from(wall)).zip(whens) {
        boxes.extend([
            block([x - 0.2, -1.0, -9.0], [x + 0.2, 8.0, 0.5]),
            block([x - 0.2, -1.0, 3.5], [x + 0.2, 8.0, 29.0]),
        ]);
        doors.push(prop(
            [x - 0.2, 0.0, 0.5],
            [x + 0.2, 8.0, 3.5],
            json!({ "path": [[0, 8, 0]], "speed": 8, "when": when }),
        ));
    }
    trip(
        json!({ "boxes": boxes, "props": doors, "switches": switches }),
        [10.0 * whens.len() as f64 + 8.0, 0.0, 2.0],
        json!({}),
    )
}

pub fn key(name: &str, at: [f64; 3]) -> Value {
    json!({ "name": name, "at": at })
}

#[track_caller]
fn assert_takes(scenario: &Value, seconds: f64, tolerance: f64) {
    for scenario in placings(scenario) {
        let leg = legs(&scenario).pop().unwrap();
        assert!(
            leg.status == LegStatus::Reached && !leg.tight && (leg.time - seconds).abs() <= tolerance,
            "{leg:?} {scenario}"
        );
    }
}

#[test]
fn a_ferry_is_waited_for_ridden_and_left_early() {
    // From its front, at 8.8 + 2 (t - 1), a jump at 8 m/s gets to 26.4 once t is 6.6. It takes 0.8 s, and 2.7 m are left.
    assert_taken_by(&ferry(20.0, json!({})), &[Ride, Jump]);
    assert_takes(&ferry(20.0, json!({})), 7.85, 0.15);
    assert_takes(&ferry(20.0, json!({ "phase": 9.3 })), 7.85 + 9.3, 0.15);
    assert_taken_by(&with(ferry(20.0, json!({})), "course/method", json!("walk")), &[Ride]);
    for method in ["voxel", "step-height", "manual-links"] {
        assert_eq!(
            legs(&with(ferry(20.0, json!({})), "course/method", json!(method)))[0].status,
            LegStatus::Reached,
            "{method}"
        );
    }
}

#[test]
fn a_bridge_is_taken_only_if_that_beats_the_ferry() {
    let beside = |distance: f64| {
        let boxes = [
            floor(6.0, distance + 3.0),
            block([26.0, -1.0, 0.0], [32.0, 0.0, distance + 3.0]),
            block([6.0, -1.0, distance], [26.0, 0.0, distance + 3.0]),
        ];
        legs(&with(ferry(20.0, json!({})), "level/boxes", json!(boxes))).pop().unwrap().moves.contains(&Ride)
    };
    assert!(!beside(12.0) && beside(22.0));
}

#[test]
fn lifts_relays_wheels_and_crumbling_stones_are_crossed() {
    ["ridden", "always"].into_iter().for_each(|when| assert_taken_by(&lift(when), &[Ride]));
    let over = |gap: f64, props: Value| {
        trip(json!({ "boxes": shores(gap), "props": props }), [10.0 + gap, 0.0, 2.0], json!({}))
    };
    let relay =
        [(6.2, 13.0), (36.8, -13.0)].map(|(x, way)| raft(x, json!({ "path": [[way, 0, 0]], "speed": 2, "wait": 0.5 })));
    assert_taken_by(&over(34.0, json!(relay)), &[Ride, Jump, Ride]);
    assert_taken_by(
        &over(18.0, json!([prop([14.0, -0.5, -5.0], [16.0, 0.0, 9.0], json!({ "turn": 360, "loop": true }))])),
        &[Ride],
    );
    let stones = [9.0, 15.0, 21.0].map(|x| raft(x, json!({ "when": { "crumbles": 0.4 } })));
    assert_taken_by(&over(21.0, json!(stones)), &[Jump, Jump, Jump, Jump]);
}

#[test]
fn ferries_whose_periods_share_no_short_cycle_meet_when_the_equations_say() {
    let relay = |far: f64, wait: f64| {
        let first = raft(6.2, json!({ "path": [[10, 0, 0]], "speed": 2 }));
        let second = raft(far, json!({ "path": [[-10, 0, 0]], "speed": 2, "wait": wait, "phase": 5 }));
        trip(json!({ "boxes": shores(far - 2.8), "props": [first, second] }), [far + 7.0, 0.0, 2.0], json!({}))
    };
    // In step, they stay 14 m apart or more. One that loses 0.02 s in each 10 s is first in range when it has lost
    // 5 s, or 4.9 with a quarter of a radius to spare at each end.
    assert_shut(&relay(33.2, 0.0));
    let leg = legs(&relay(33.2, 0.01)).pop().unwrap();
    assert!(leg.status == LegStatus::Reached && (2440.0..2525.0).contains(&leg.time), "{leg:?}");
    assert_shut(&relay(38.0, 0.01));
}

#[test]
fn a_sweeper_is_waited_out_or_jumped_and_a_crate_at_rest_is_walked_round() {
    let past = |height: f64| {
        let sweeper = prop(
            [9.0, 0.0, -1.0],
            [11.0, height, 4.0],
            json!({ "path": [[0, 0, 8]], "speed": 4, "wait": 2, "hazard": true }),
        );
        course(json!({ "boxes": [floor(20.0, 3.0)], "props": [sweeper] }), [2.0, 0.0, 1.5], &[[18.0, 0.0, 1.5]])
    };
    // Its near side clears the body's far side soon after 2.2 s, and the rest is a run of 8.5 m.
    assert_takes(&past(6.0), 3.8, 0.2);
    assert_takes(&past(0.4), 15.1 / 6.0, 0.15);
    let crate_ = prop([8.0, 0.0, 2.0], [12.0, 5.0, 6.0], json!({ "path": [[0, 0, -9]], "when": { "switch": "a" } }));
    let level = json!({ "boxes": [floor(20.0, 6.0)], "props": [crate_], "switches": [key("a", [10.0, 50.0, 3.0])] });
    assert_takes(&course(level, [2.0, 0.0, 4.0], &[[18.0, 0.0, 4.0]]), 16.1 / 6.0, 0.15);
}

#[test]
fn keys_are_fetched_in_the_order_that_works_and_no_others() {
    let doors = [json!({ "switch": "a" }), json!({ "switch": "b" }), json!({ "near": 2 })];
    let scenario = rooms(&doors, json!([key("b", [12.0, 1.0, 18.0]), key("a", [2.0, 3.0, 18.0])]));
    assert_taken_by(&scenario, &[Jump]);
    // The taut string by both keys and through the doors is 79.5 m long.
    assert_takes(&scenario, 1.06 * 79.5 / 6.0, 0.06 * 79.5 / 6.0);
    let mut beyond = rooms(&doors[..2], json!([key("a", [5.0, 1.0, 2.0]), key("b", [2.0, 1.0, 18.0])]));
    beyond["course"]["checkpoints"][0]["at"][0] = 18.into();
    assert_takes(&beyond, 15.1 / 6.0, 0.15);
}

#[test]
fn a_switch_that_takes_a_bridge_away_is_gone_round() {
    let bridge = prop(
        [6.0, -0.5, 0.0],
        [26.0, 0.0, 4.0],
        json!({ "path": [[0, -30, 0]], "speed": 60, "when": { "switch": "trap" } }),
    );
    let level = json!({ "boxes": shores(20.0), "props": [bridge], "switches": [key("trap", [4.0, 1.0, 2.0])] });
    assert_takes(&trip(level, [30.0, 0.0, 2.0], json!({})), 27.1 / 6.0, 0.3);
}

#[test]
fn checkpoints_on_a_ferrys_way_and_under_a_crusher_are_touched() {
    let mut scenario = ferry(20.0, json!({}));
    scenario["course"]["checkpoints"] =
        json!([{ "at": [13, 0.5, 1] }, { "at": [18, 3.2, 2] }, { "at": [30, 0, 2] }, { "at": [2, 0, 2] }]);
    assert_taken_by(&scenario, &[Ride]);
    let crusher = prop([6.0, 0.0, -2.0], [12.0, 3.0, 6.0], json!({ "path": [[0, 4, 0]], "wait": 1 }));
    assert_taken_by(
        &course(
            json!({ "boxes": [floor(18.0, 4.0)], "props": [crusher] }),
            [2.0, 0.0, 2.0],
            &[[9.0, 0.0, 2.0], [2.0, 0.0, 2.0]],
        ),
        &[Walk],
    );
}

#[track_caller]
fn assert_explained(scenario: &Value, kind: ReasonKind, words: &str, fix: &str) {
    let leg = explained(scenario);
    let (reason, level_fix) = (leg.reason.unwrap(), leg.level_fix.map(|fix| fix.message).unwrap_or_default());
    assert!(
        reason.kind == kind && reason.message.contains(words) && level_fix.starts_with(fix),
        "{reason:?} {level_fix}"
    );
}

#[test]
fn a_platform_that_falls_short_is_measured_and_its_path_is_stretched() {
    assert_explained(
        &ferry(34.0, json!({ "name": "Ferry" })),
        ReasonKind::Gap,
        "Ferry never comes nearer than 14.20 m",
        "Move the end of the path of Ferry",
    );
    let mut low = lift("ridden");
    low["level"]["props"][0]["path"][0][1] = 4.into();
    assert_explained(&low, ReasonKind::Height, "never comes within 4.00 m", "Move the end of the path");
}

#[test]
fn a_locked_door_is_named_with_its_switch_and_a_timed_one_with_what_it_lacks() {
    let door = [json!({ "switch": "red key" })];
    let behind = rooms(&door, json!([key("red key", [18.0, 1.0, 18.0])]));
    assert_explained(
        &behind,
        ReasonKind::Locked,
        "level.props[0], at (10, 0, 2), is locked. It is opened by the switch \"red key\"",
        "Throw",
    );
    let far = rooms(&door, json!([{ "name": "red key", "at": [2, 1, 18], "duration": 1 }]));
    // The run is of 16.6 m, and the door comes down to head height 0.78 s after the switch lapses.
    let leg = explained(&far);
    let lack: f64 =
        leg.reason.unwrap().message.split("shuts ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert_near(lack, 16.6 / 6.0 - 1.78, 0.25);
    assert!(leg.level_fix.unwrap().message.starts_with("Raise the duration"));
}

#[test]
fn a_prop_that_is_never_out_of_the_way_is_named() {
    let past = |hazard: bool| {
        let sweeper =
            prop([7.0, 0.0, -9.0], [17.0, 60.0, 13.0], json!({ "path": [[0, 2.2, 0]], "speed": 2, "hazard": hazard }));
        trip(json!({ "boxes": [floor(24.0, 4.0)], "props": [sweeper] }), [22.0, 0.0, 2.0], json!({}))
    };
    assert_explained(&past(true), ReasonKind::Hazard, "level.props[0]", "Raise the wait");
    assert_explained(&past(false), ReasonKind::Blocked, "level.props[0] is in the way", "Raise the wait");
}

#[test]
fn a_timed_links_windows_are_when_its_prop_is_there() {
    let simulation = simulate(&ferry(20.0, json!({})), &Files::new()).unwrap();
    let links = simulation.export_links(0);
    let is_boarding = |link: &&wayleap::LinkExport| {
        link.from[0] > 26.0 && link.timed.as_ref().is_some_and(|timed| timed.to_prop == Some(0))
    };
    let windows =
        |kind: Move| links.iter().filter(is_boarding).find(|link| link.kind == kind).unwrap().timed.clone().unwrap();
    // It is at the far shore from 9.3 to 10.3 s of each 18.6. A jump lands 0.8 s later, up to 4.8 m out.
    for (kind, [first, last]) in [(Walk, [9.0, 10.25]), (Jump, [6.65, 11.35])] {
        let Windows { windows, period, .. } = windows(kind);
        assert!(period == Some(18.6) && windows.len() == 1, "{windows:?}");
        assert_near(windows[0].0, first, 0.25);
        assert_near(windows[0].1.unwrap(), last, 0.25);
    }
}
