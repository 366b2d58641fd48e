use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;

fn on_plane(seed: u32, patrol: Value) -> PatrolReport {
    run(&json!({ "version": 1, "seed": seed, "patrol": patrol })).first.patrol.unwrap()
}

#[test]
fn random_nodes_equal_numpys() {
    let mut random = NodeRandom::new(42);
    assert_eq!(
        [(); 3].map(|()| random.unit()),
        [0.374_540_118_847_362_5, 0.950_714_306_409_916_2, 0.731_993_941_811_405_1]
    );
}

/// Simanullang (2025), section IV.
#[test]
fn the_papers_two_lengths_are_reproduced() {
    let length = |rule| on_plane(42, json!({ "nodes": { "random": 30 }, "rule": rule, "precision": 0.2 })).length;
    assert_eq!(format!("{:.4} {:.4}", length("nearest"), length("one-step-back")), "3.5873 5.8456");
}

#[test]
fn ties_go_to_the_lowest_index_and_the_precision_is_strict() {
    let patrol =
        on_plane(0, json!({ "nodes": { "points": [[0, 0], [1, 0], [-1, 0], [0, 1], [0, 0]] }, "precision": 1 }));
    assert_eq!((patrol.order, patrol.searched), (vec![0, 1, 3, 2], 1));
    assert_near(patrol.length, 1.0 + 2.0 * 2_f64.sqrt(), 1e-12);
}

#[test]
fn one_node_is_a_route_of_no_length_even_when_it_loops() {
    let patrol = on_plane(0, json!({ "nodes": { "random": 1 }, "loop": true }));
    assert_eq!((patrol.order, patrol.length), (vec![0], 0.0));
}

/// The rule as the paper states it: a scan of every node at every choice.
fn by_plain_scan(points: &[[f64; 2]], lag: usize, precision: f64, power: f64, closed: bool) -> (Vec<u32>, f64) {
    let apart = |a: u32, b: u32| {
        let ([ax, ay], [bx, by]) = (points[a as usize], points[b as usize]);
        let sum = (ax - bx).abs().powf(power) + (ay - by).abs().powf(power);
        if power == 2.0 { sum.sqrt() } else { sum.powf(1.0 / power) }
    };
    let (mut order, mut left): (Vec<u32>, Vec<u32>) = (vec![0], (1..points.len() as u32).collect());
    loop {
        let (current, reference) = (order[order.len() - 1], order[order.len().saturating_sub(1 + lag)]);
        left.retain(|&node| node != current && apart(current, node) >= precision);
        match left.iter().min_by(|&&a, &&b| apart(reference, a).total_cmp(&apart(reference, b))) {
            Some(&next) => order.push(next),
            None => break,
        }
    }
    let home = if closed { apart(order[order.len() - 1], 0) } else { 0.0 };
    let length = order.windows(2).map(|pair| apart(pair[0], pair[1])).sum::<f64>() + home;
    (order, length)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_order_equals_a_plain_scans(seed: u32, count in 1..120, lag in 0..5_usize, precision in 0..3_u8, power in 1..4_u8, closed: bool) {
        let mut dice = Dice::new(seed);
        // Whole numbers give ties and repeated nodes. A cube root would break those ties by rounding.
        let mut coordinate = || if power < 3 { dice.below(12) as f64 } else { dice.between(0.0, 12.0) };
        let points: Vec<_> = (0..count).map(|_| [coordinate(), coordinate()]).collect();
        let (rule, metric) = ([json!("nearest"), json!("one-step-back")].get(lag).cloned().unwrap_or(json!({ "lag": lag })), [json!("manhattan"), json!("euclidean"), json!({ "minkowski": 3 })]);
        let settings = json!({ "nodes": { "points": points }, "rule": rule, "precision": precision, "metric": metric[power as usize - 1], "closed": closed });
        let (order, length) = by_plain_scan(&points, lag, precision.into(), power.into(), closed);
        let patrol = on_plane(0, settings);
        assert_near(patrol.length, length, 1e-9);
        prop_assert_eq!(patrol.order, order);
    }
}

#[test]
fn the_random_rule_takes_every_order_equally_often() {
    let mut counts = std::collections::BTreeMap::new();
    for seed in 0..1200 {
        *counts.entry(on_plane(seed, json!({ "nodes": { "random": 4 }, "rule": "random" })).order).or_insert(0) += 1;
    }
    // Three standard deviations of a count are 39.
    assert!(counts.len() == 6 && counts.values().all(|count| (161..=239).contains(count)), "{counts:?}");
}

#[test]
fn the_papers_best_route_is_proven() {
    let patrol = on_plane(42, json!({ "nodes": { "random": 30 }, "rule": "best", "precision": 0.2 }));
    assert_eq!((format!("{:.4}", patrol.length), patrol.exact), ("2.6484".into(), Some(true)));
    assert_eq!(patrol.order.len() + patrol.searched, 30);
}

fn in_yard(patrol: Value) -> Value {
    let boxes =
        [floor(30.0, 10.0), block([10.0, 0.0, 2.0], [14.0, 3.0, 8.0]), block([37.0, -1.0, 0.0], [42.0, 0.0, 5.0])];
    json!({ "version": 1, "level": { "boxes": boxes }, "patrol": patrol })
}

#[test]
fn a_node_is_reached_within_the_precision_or_the_radius_whichever_is_greater() {
    for (precision, short_by) in [(0.0, 0.4), (3.0, 3.0)] {
        let report = run(&in_yard(json!({ "nodes": { "points": [[2, 0, 1], [22, 0, 1]] }, "precision": precision })));
        assert_near(report.first.patrol.unwrap().walked.unwrap(), 20.0 - short_by + 0.05, 0.051);
    }
}

#[test]
fn nodes_that_cannot_be_walked_to_are_problems_with_a_spot_that_can() {
    let points = json!([[2, 0, 5], [10.5, 0, 5], [20, 0, 13], [39, 0, 2], [20, 0, 5]]);
    let report = run(&in_yard(json!({ "nodes": { "points": points } })));
    let expected =
        [("inside a solid", [9.6, 0.0, 5.0]), ("off the navmesh", [20.0, 0.0, 9.6]), ("no route", [29.6, 0.0, 2.0])];
    assert_eq!(report.first.problems.len(), expected.len());
    for ((problem, (words, nearest)), node) in report.first.problems.iter().zip(expected).zip(1..) {
        assert_eq!(problem.path, format!("patrol.nodes.points[{node}]"));
        assert!(
            problem.message.contains(words) && DVec3::from(problem.nearest.unwrap()).distance(nearest.into()) < 0.1,
            "{problem:?}"
        );
    }
    assert_eq!(report.first.patrol.unwrap().order, [0, 4]);
    assert!(!report.success);
}

#[test]
fn scattered_nodes_lie_on_one_floor_and_are_all_walked_to() {
    for (start, side) in [(Value::Null, 0.0..30.0), (json!([39, 0, 2]), 37.0..42.0)] {
        let mut simulation =
            simulate(&in_yard(json!({ "nodes": { "random": 25 }, "start": start })), &Files::new()).unwrap();
        simulation.run_to_end();
        let drawing = simulation.draw_frame(0);
        let (_, walked) = drawing.layers().find(|(tag, _)| *tag == "node.walked").unwrap();
        assert_eq!(walked.points.chunks(5).filter(|node| side.contains(&node[0]) && node[1] == 0.0).count(), 25);
        assert!(simulation.report().success);
    }
}

#[test]
fn a_looping_patrol_runs_until_the_duration() {
    let mut scenario = in_yard(json!({ "nodes": { "points": [[2, 0, 1], [8, 0, 1]] }, "loop": true }));
    scenario["duration"] = json!(10);
    let report = run(&scenario);
    assert_eq!(report.tick, 600);
    assert_near(report.first.patrol.unwrap().walked.unwrap(), 60.0, 0.1);
}
