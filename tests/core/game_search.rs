//! Each clause of the game's search, on levels small enough to work out by hand.

use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{Report, Simulation};

/// A bare strip of floor, with nodes at these x along its middle.
fn on_strip(xs: &[f64], patrol: Value) -> Value {
    let points: Vec<_> = xs.iter().map(|x| json!([x, 0, 2])).collect();
    searching(&[block([-40.0, -1.0, 0.0], [40.0, 0.0, 4.0])], json!(points), patrol)
}

fn searching(boxes: &[Value], points: Value, mut patrol: Value) -> Value {
    (patrol["nodes"], patrol["rule"], patrol["method"]) =
        (json!({ "points": points }), json!("game-search"), json!("walk"));
    json!({ "version": 1, "level": { "boxes": boxes }, "patrol": patrol })
}

fn patrol(scenario: &Value) -> PatrolReport {
    let Report { first, .. } = run(scenario);
    assert_eq!(first.problems, []);
    first.patrol.unwrap()
}

/// A wall at x = 10 that is open only beyond z = 16.
fn walled() -> [Value; 2] {
    [floor(24.0, 20.0), block([10.0, 0.0, 0.0], [10.4, 3.0, 16.0])]
}

fn tagged(simulation: &Simulation, wanted: &str) -> Vec<f32> {
    let drawing = simulation.draw_frame(0);
    let layers = drawing.layers().filter(|(tag, _)| *tag == wanted);
    layers.flat_map(|(_, layer)| layer.points.chunks(5).map(|point| point[4])).collect()
}

#[test]
fn nodes_beyond_the_width_in_a_straight_line_are_dropped() {
    // Node 1 is 6 m off through the wall, and over 28 m round it.
    let points = json!([[7, 0, 2], [13, 0, 2], [7, 0, 11]]);
    let found = patrol(&searching(&walled(), points, json!({ "precision": 1, "search": { "width": 8 } })));
    assert_eq!((found.order, found.dropped), (vec![0, 1], 1));
}

#[test]
fn the_width_is_200_metres_and_the_precision_5_unless_they_are_given() {
    let points = [[0.0, 0.0], [4.9, 0.0], [-5.0, 0.0], [200.0, 0.0], [0.0, 200.1]];
    let found = patrol(&json!({ "version": 1, "patrol": { "nodes": { "points": points }, "rule": "game-search" } }));
    assert_eq!((found.order, found.searched, found.dropped), (vec![0, 2, 3], 1, 1));
}

#[test]
fn nodes_with_no_complete_path_are_dropped() {
    let islands = [floor(20.0, 4.0), block([0.0, -1.0, 10.0], [20.0, 0.0, 14.0])];
    let found = patrol(&searching(&islands, json!([[2, 0, 2], [2, 0, 12], [18, 0, 2]]), json!({})));
    assert_eq!((found.order, found.dropped), (vec![0, 2], 1));
}

#[test]
fn nodes_out_of_the_origins_sight_are_dropped_on_request() {
    for (is_asked, order) in [(false, vec![0, 2, 1]), (true, vec![0, 2])] {
        let settings = json!({ "precision": 1, "search": { "lineOfSight": is_asked } });
        assert_eq!(patrol(&searching(&walled(), json!([[7, 0, 2], [13, 0, 2], [7, 0, 11]]), settings)).order, order);
    }
}

#[test]
fn candidates_are_compared_by_path_length() {
    let found = patrol(&searching(&walled(), json!([[9, 0, 2], [12, 0, 2], [9, 0, 12]]), json!({ "precision": 1 })));
    assert_eq!(found.order, [0, 2, 1]);
    // 10 m, and then up to the wall's end at z = 16.4 and down its other side.
    assert_near(found.length, 10.0 + 0.6_f64.hypot(4.4) + 1.2 + 1.2_f64.hypot(14.4), 0.5);
}

#[test]
fn distance_is_from_the_enemy_only_if_the_search_began_within_two_metres_of_it() {
    // The third choice is made at x = 8, from where 22 is nearer than -17. From the origin it is the other way round.
    for (origin, order) in [(-1.9, [0, 1, 2, 3, 4]), (-2.1, [0, 1, 2, 4, 3])] {
        let settings = json!({ "precision": 1, "search": { "origin": [origin, 0, 2] } });
        assert_eq!(patrol(&on_strip(&[0.0, 8.0, 12.0, 22.0, -17.0], settings)).order, order);
    }
}

#[test]
fn nodes_are_struck_off_and_the_next_is_chosen_as_the_enemy_sets_out() {
    let scenario = on_strip(&[0.0, 10.0, 14.0, 18.0, -15.0], json!({}));
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    // The first check finds it at node 0, and it sets out for node 1.
    simulation.seek(30);
    assert_eq!(simulation.agents(0).next().unwrap().position[0], 0.0);
    assert_eq!((tagged(&simulation, "node.searched"), tagged(&simulation, "search.next")), (vec![2.0], vec![4.0]));
    assert_eq!(patrol(&scenario).order, [0, 1, 4, 3]);
}

#[test]
fn a_nearer_candidate_displaces_the_best_so_far_65_times_in_100() {
    // The scan holds node 3 first. Node 2 may displace it, and node 1 may displace either.
    let mut firsts = [0.0; 4];
    for seed in 0..2000 {
        let points = [[0, 0], [10, 0], [20, 0], [30, 0]];
        let search = json!({ "randomised": true, "origin": [10, 0], "width": 25 });
        let settings = json!({ "nodes": { "points": &points[1..] }, "rule": "game-search", "search": search });
        // The enemy starts at its first node, so a first target elsewhere shows as a detour.
        let order = patrol(&json!({ "version": 1, "seed": seed, "patrol": settings })).order;
        firsts[if order.len() == 3 { 1 } else { order[1] as usize + 1 }] += 1.0 / 2000.0;
    }
    for (found, expected) in firsts[1..].iter().zip([0.65, 0.35 * 0.65, 0.35 * 0.35]) {
        assert_near(*found, expected, 0.03);
    }
}

#[test]
fn arrival_is_checked_twice_a_second() {
    // It sets out at 0.5 s and is within 5 m of x = 21 at 3.17 s. The next check is at 3.5 s, 18 m along.
    let found = patrol(&on_strip(&[0.0, 21.0], json!({})));
    assert_eq!(found.time, Some(3.5));
    assert_near(found.walked.unwrap(), 18.0, 1e-3);
}

#[test]
fn a_target_is_given_up_after_16_seconds() {
    let mut scenario = on_strip(&[0.0, 30.0, 33.0], json!({}));
    scenario["body"] = json!({ "runSpeed": 1 });
    let found = patrol(&scenario);
    assert_eq!((found.order, found.given_up, found.searched, found.time), (vec![0], 2, 0, Some(16.5)));
}

#[test]
fn with_no_node_left_it_waits_a_second_and_starts_again_if_it_loops() {
    let mut scenario = on_strip(&[0.0, 21.0], json!({ "loop": true }));
    scenario["duration"] = json!(6);
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    // The lap ends at 3.5 s. At 4.5 s node 1 is the nearest, and at 5 s it is found to be near enough.
    for (seconds, x, unsearched) in [(4.4, 18.0, 0), (4.5, 18.0, 1), (5.0, 21.0, 1), (6.0, 15.0, 1)] {
        simulation.seek((seconds * 60.0) as u32);
        assert_near(simulation.agents(0).next().unwrap().position[0], x, 0.45);
        assert_eq!(tagged(&simulation, "node.unsearched").len(), unsearched, "at {seconds} s");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Which is how the paper comes to model it so.
    #[test]
    fn on_the_open_plane_it_is_one_step_back(seed: u32, count in 1..60, precision in 0.0..0.4) {
        let order = |rule| {
            let settings = json!({ "nodes": { "random": count }, "rule": rule, "precision": precision });
            patrol(&json!({ "version": 1, "seed": seed, "patrol": settings })).order
        };
        prop_assert_eq!(order("game-search"), order("one-step-back"));
    }
}

#[test]
fn a_searcher_that_falls_out_of_the_level_ends_its_run_with_a_problem() {
    // A guessed jump carries 4 m, and the ledge is 1.2 m deep.
    let boxes = [block([-10.0, -1.0, -1.0], [0.0, 0.0, 1.0]), block([0.0, -1.0, -1.0], [1.2, 0.8, 1.0])];
    let mut scenario = searching(&boxes, json!([[-9, 0, 0], [0.6, 0.8, 0]]), json!({ "precision": 0 }));
    (scenario["patrol"]["method"], scenario["duration"]) = (json!("step-height"), json!(30));
    let Report { first, tick, .. } = run(&scenario);
    assert!(tick < 5 * TICKS_PER_SECOND);
    assert_eq!(first.problems[0].path, "patrol.nodes.points[1]");
}
