//! Patrols whose metric follows routes, one-way moves, and the generated facility.

use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;

/// A plateau 3 m up, with a pit floor on either side. The body can drop to them, and cannot climb out.
fn plateau(points: Value, mut patrol: Value) -> Value {
    let boxes = [block([-20.0, -1.0, 0.0], [40.0, 0.0, 4.0]), block([0.0, 0.0, 0.0], [20.0, 3.0, 4.0])];
    patrol["nodes"] = json!({ "points": points });
    json!({ "version": 1, "level": { "boxes": boxes }, "patrol": patrol })
}

#[test]
fn a_teleporter_makes_the_metrics_asymmetric() {
    let level =
        json!({ "boxes": [floor(40.0, 4.0)], "links": [{ "kind": "teleport", "from": [5, 0, 2], "to": [35, 0, 2] }] });
    let length = |xs: [f64; 2], metric| {
        let settings = json!({ "nodes": { "points": xs.map(|x| [x, 0.0, 2.0]) }, "metric": metric });
        run(&json!({ "version": 1, "level": level, "patrol": settings })).first.patrol.unwrap().length
    };
    assert_near(length([2.0, 38.0], "path"), 6.0, 0.55);
    assert_near(length([38.0, 2.0], "path"), 36.0, 1e-3);
    assert_near(length([38.0, 2.0], "time"), 6.0, 1e-3);
    assert_near(length([2.0, 38.0], "time"), 1.0, 0.1);
}

#[test]
fn a_circuit_names_the_one_way_move_that_makes_it_impossible() {
    for metric in ["euclidean", "path"] {
        let report =
            run(&plateau(json!([[2, 3, 2], [25, 0, 2], [18, 3, 2]]), json!({ "closed": true, "metric": metric })));
        let [problem] = &report.first.problems[..] else { panic!("{:?}", report.first.problems) };
        assert_eq!(problem.path, "patrol.nodes.points[1]");
        assert!(problem.message.starts_with("No circuit can take in the node at (25, 0, 2): the "), "{problem:?}");
        assert!(problem.message.contains(", 3, ") && problem.message.ends_with("is one-way."), "{problem:?}");
        assert_eq!(report.first.patrol.unwrap().order, [0, 2]);
    }
}

#[test]
fn a_greedy_rule_is_cut_off_by_a_drop_that_the_best_takes_last() {
    let points = json!([[18, 3, 2], [23, 0, 2], [2, 3, 2]]);
    for metric in ["euclidean", "path", "time"] {
        let problems = run(&plateau(points.clone(), json!({ "metric": metric }))).first.problems;
        assert!(problems.len() == 1 && problems[0].message.ends_with("is one-way, and cut it off."), "{problems:?}");
    }
    let best = run(&plateau(points, json!({ "metric": "path", "rule": "best" }))).first;
    assert_eq!((best.patrol.unwrap().order, best.problems), (vec![0, 2, 1], vec![]));
}

#[test]
fn of_two_traps_the_best_takes_the_one_with_more_nodes() {
    let points = json!([[18, 3, 2], [23, 0, 2], [-5, 0, 2], [-15, 0, 2]]);
    let report = run(&plateau(points, json!({ "metric": "path", "rule": "best" }))).first;
    let patrol = report.patrol.unwrap();
    assert_eq!((patrol.order, patrol.exact), (vec![0, 2, 3], Some(false)));
    assert_eq!(report.problems[0].path, "patrol.nodes.points[1]");
}

#[test]
fn metrics_that_follow_routes_are_refused_on_the_plane_and_past_their_limit() {
    let mut scenario = json!({ "version": 1, "patrol": { "nodes": { "random": 2001 }, "metric": "path" } });
    assert_eq!(refusal(&scenario, &Files::new()), "patrol.metric: follows routes, so it needs a level.");
    scenario["level"] = json!({ "boxes": [floor(9.0, 9.0)] });
    assert!(refusal(&scenario, &Files::new()).ends_with("the limit for the metrics path and time is 2,000."));
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn one_sweep_gives_the_lengths_of_separate_searches(seed: u32) {
        let mut dice = Dice::new(seed);
        let navigator = walker(level_of(&pillar_room(&mut dice)), Body::default());
        let spots: Vec<_> = (0..20).map(|_| Some(dice.spot(&navigator.terrain.mesh))).collect();
        let from = spots[0].unwrap();
        for (spot, found) in spots.iter().zip(navigator.costs_from(from, &spots, Toll::Metres)) {
            match navigator.terrain.mesh.shortest_walk(from, spot.unwrap(), f64::INFINITY) {
                Some(corners) => assert_near(found, plan::length(&corners), 1e-4),
                None => prop_assert!(found.is_infinite()),
            }
        }
    }

    #[test]
    fn every_room_and_catwalk_of_a_facility_can_be_walked_to(seed: u32) {
        let level = level(json!({ "facility": { "columns": 3, "rows": 2, "seed": seed } }), &Files::new());
        let Terrain { mesh, .. } = terrain(level, Body::default());
        let home = mesh.island(mesh.nearest(DVec3::X * -2.0).unwrap().polygon);
        let heights = |polygon: u32| mesh.spot(polygon, mesh.centre(polygon)).at.y;
        let polygons = 0..mesh.polygons.len() as u32;
        // Only the tops of lockers and pillars are apart.
        for polygon in polygons.clone().filter(|&polygon| mesh.island(polygon) != home) {
            prop_assert!([2.0, 3.0].iter().any(|top| (heights(polygon) - top).abs() < 0.01), "at {}", mesh.centre(polygon));
        }
        prop_assert!(polygons.clone().any(|polygon| (heights(polygon) - 2.8).abs() < 0.01));
    }
}
