//! Each kind of link, on a level small enough to work out by hand. The default body runs at 6 m/s, and a level jump
//! takes 0.8 s, peaks at 1.6 m and carries 4.8 m.

use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::LegStatus::{Reached, Unreachable};
use wayleap::internals::*;

/// Two platforms, the second `rise` higher.
pub fn gap(width: f64, rise: f64, depth: f64) -> Vec<Value> {
    vec![floor(6.0, depth), block([6.0 + width, -7.0, 0.0], [14.0 + width, rise, depth])]
}

pub fn course(level: Value, start: [f64; 3], checkpoints: &[[f64; 3]]) -> Value {
    let checkpoints: Vec<_> = checkpoints.iter().map(|at| json!({ "at": at })).collect();
    json!({ "version": 1, "level": level, "course": { "start": start, "checkpoints": checkpoints } })
}

pub fn placed(boxes: &[Value], start: [f64; 3], checkpoints: &[[f64; 3]], placement: Placement) -> Value {
    let checkpoints: Vec<_> = checkpoints.iter().map(|&at| placement.point(at)).collect();
    course(json!({ "boxes": placement.solids(boxes) }), placement.point(start), &checkpoints)
}

pub fn with(mut scenario: Value, pointer: &str, value: Value) -> Value {
    *pointer.split('/').fold(&mut scenario, |parent, key| &mut parent[key]) = value;
    scenario
}

/// With no explanations, which take longer than the run.
pub fn legs(scenario: &Value) -> Vec<Leg> {
    let mut simulation = simulate(scenario, &Files::new()).unwrap();
    simulation.seek(u32::MAX);
    simulation.report().first.course.unwrap().legs
}

fn statuses(scenario: &Value) -> Vec<LegStatus> {
    legs(scenario).iter().map(|leg| leg.status).collect()
}

/// Of a course of one leg: whether it is tight, if it is reached.
fn tightness(scenario: &Value) -> Option<bool> {
    legs(scenario).pop().filter(|leg| leg.status == Reached).map(|leg| leg.tight)
}

fn pad(at: [f64; 3], launch: [f64; 3]) -> Value {
    json!({ "at": at, "radius": 0.5, "launch": launch })
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_gap_is_jumped_with_no_time_lost_up_to_the_range_less_two_radii(seed: u32, width in 0.5..3.8) {
        let placement = Placement::random(&mut Dice::new(seed));
        let leg = legs(&placed(&gap(width, 0.0, 4.0), [1.0, 0.0, 2.0], &[[width + 12.0, 0.0, 2.0]], placement)).remove(0);
        prop_assert_eq!(&leg.moves, &[Move::Walk, Move::Jump, Move::Walk]);
        assert_near(leg.time, (width + 11.0 - 0.806) / 6.0, 0.05);
        prop_assert_eq!(tightness(&placed(&gap(4.5, 0.0, 4.0), [1.0, 0.0, 2.0], &[[17.0, 0.0, 2.0]], placement)), Some(true));
    }

    #[test]
    fn a_ledge_is_climbed_up_to_the_apex_and_each_way_is_judged_alone(seed: u32, rise in 0.5..1.55) {
        let placement = Placement::random(&mut Dice::new(seed));
        let up_and_down = legs(&placed(&gap(0.0, rise, 4.0), [1.0, 0.0, 2.0], &[[12.0, rise, 2.0], [1.0, 0.0, 2.0]], placement));
        prop_assert!(up_and_down[0].moves.contains(&Move::Jump) && up_and_down[1].moves.contains(&Move::Drop), "{up_and_down:?}");
        let one_way = placed(&gap(0.0, 2.0, 4.0), [12.0, 2.0, 2.0], &[[1.0, 0.0, 2.0], [12.0, 2.0, 2.0]], placement);
        prop_assert_eq!(statuses(&one_way), [Reached, Unreachable]);
    }

    #[test]
    fn a_wide_link_is_crossed_on_the_slant(seed: u32, along in 0.0..18.0) {
        let scenario = placed(&gap(2.0, 0.0, 40.0), [1.0, 0.0, 7.0], &[[13.0, 0.0, 7.0 + along]], Placement::random(&mut Dice::new(seed)));
        let straight = 12_f64.hypot(along) - 0.806;
        prop_assert!(legs(&scenario)[0].time * 6.0 < straight * 1.02 + 0.1);
    }

    #[test]
    fn a_floating_platform_and_a_small_stone_are_landed_on(seed: u32) {
        let boxes = [floor(12.0, 12.0), block([5.0, 2.2, 5.0], [8.0, 2.4, 8.0]), block([1.0, 0.0, 5.5], [2.2, 1.2, 6.7])];
        let scenario = placed(&boxes, [10.0, 0.0, 10.0], &[[6.5, 4.6, 6.5]], Placement::random(&mut Dice::new(seed)));
        prop_assert_eq!(statuses(&scenario), [Reached]);
    }

    #[test]
    fn a_window_in_a_wall_is_jumped_through(seed: u32, at in 2.0..5.0) {
        let part = |from: [f64; 2], to: [f64; 2]| block([7.4, from[0], from[1]], [7.6, to[0], to[1]]);
        let wall = [part([-7.0, -6.0], [9.0, at]), part([-7.0, at + 1.3], [9.0, 14.0]), part([-7.0, at], [0.8, at + 1.3])];
        let boxes = [gap(3.0, 0.0, 8.0), wall.to_vec()].concat();
        prop_assert_eq!(statuses(&placed(&boxes, [1.0, 0.0, 1.0], &[[15.0, 0.0, 1.0]], Placement::random(&mut Dice::new(seed)))), [Reached]);
    }
}

#[test]
fn two_long_edges_have_one_link_each_way() {
    let report = run(&course(json!({ "boxes": gap(2.0, 0.0, 40.0) }), [1.0, 0.0, 2.0], &[]));
    let links = report.first.links.unwrap();
    assert!(links.kept == 2 && links.proven > 150 && links.proposed >= links.proven, "{links:?}");
}

#[test]
fn a_route_jumps_a_trench_only_when_that_is_quicker_than_walking_round() {
    let boxes = [gap(2.0, 0.0, 30.0), vec![block([6.0, -1.0, 27.0], [8.0, 0.0, 30.0])]].concat();
    let from = |z: f64| legs(&course(json!({ "boxes": boxes }), [2.0, 0.0, z], &[[12.0, 0.0, z]])).remove(0).moves;
    assert!(from(2.0).contains(&Move::Jump));
    assert_eq!(from(27.2), [Move::Walk]);
}

#[test]
fn no_arc_passes_through_a_wall_or_a_ceiling_and_none_falls_past_max_drop() {
    for obstacle in [block([7.45, -7.0, -9.0], [7.55, 6.0, 13.0]), block([-2.0, 2.0, -9.0], [19.0, 12.0, 13.0])] {
        let boxes = [gap(3.0, 0.0, 4.0), vec![obstacle]].concat();
        assert_eq!(statuses(&course(json!({ "boxes": boxes }), [2.0, 0.0, 2.0], &[[15.0, 0.0, 2.0]])), [Unreachable]);
    }
    let down = |depth: f64| {
        statuses(&course(json!({ "boxes": gap(0.0, -depth, 4.0) }), [2.0, 0.0, 2.0], &[[13.0, -depth, 2.0]]))
    };
    assert_eq!([down(4.0), down(4.05)], [[Reached], [Unreachable]]);
}

#[test]
fn air_control_lengthens_a_jump_by_half_a_t_squared() {
    let across = |width: f64| {
        let scenario = course(json!({ "boxes": gap(width, 0.0, 4.0) }), [2.0, 0.0, 2.0], &[[width + 13.0, 0.0, 2.0]]);
        tightness(&with(scenario, "body/airControl", json!(10)))
    };
    // With margins the gap is two radii less than the flight, and without, less than three radii more.
    assert_eq!([-0.8 - 0.3, -0.8 + 0.4, 1.2].map(|more| across(4.8 + 3.2 + more)), [Some(false), Some(true), None]);
}

#[test]
fn air_control_adds_no_range_past_the_max_air_speed() {
    let across = |width: f64| {
        let scenario = course(json!({ "boxes": gap(width, 0.0, 4.0) }), [2.0, 0.0, 2.0], &[[width + 13.0, 0.0, 2.0]]);
        tightness(&with(scenario, "body", json!({ "airControl": 600, "maxAirSpeed": 8 })))
    };
    assert_eq!([-0.8 - 0.3, -0.8 + 0.4, 1.2].map(|more| across(8.0 * 0.8 + more)), [Some(false), Some(true), None]);
}

#[test]
fn a_link_tolerates_what_its_landing_leaves_and_the_margin_drops_the_fragile() {
    let scenario =
        |width: f64| course(json!({ "boxes": gap(width, 0.0, 4.0) }), [2.0, 0.0, 2.0], &[[width + 13.0, 0.0, 2.0]]);
    // A body holds on an edge until it is 0.7 radii past it, and a crossing starts and ends a radius inside.
    let tolerance = simulate(&scenario(3.9), &Files::new()).unwrap().link(0, 0).unwrap().0.tolerance;
    assert_near(tolerance, 0.4 + 0.28, 0.15);
    let with_margin = |width: f64| statuses(&with(scenario(width), "margin", json!(1.0)));
    assert_eq!([with_margin(2.0), with_margin(3.9)], [[Reached], [Unreachable]]);
}

#[test]
fn a_pads_flight_may_end_a_leg_in_the_air_and_the_next_goes_on_from_the_landing() {
    let level = json!({ "boxes": gap(7.0, 0.0, 4.0), "pads": [pad([5.0, 0.0, 2.0], [6.0, 16.0, 0.0])] });
    let legs = legs(&course(level, [2.0, 0.0, 2.0], &[[9.3, 7.3, 2.0], [19.0, 0.0, 2.0], [2.0, 0.0, 2.0]]));
    assert_eq!(legs.iter().map(|leg| leg.status).collect::<Vec<_>>(), [Reached, Reached, Unreachable]);
    assert_eq!([&legs[0].moves[..], &legs[1].moves[..]], [[Move::Walk, Move::Pad], [Move::Pad, Move::Walk]]);
    // To the pad's rim, 1.6 s in the air over 9.6 m, and the rest on foot.
    assert_near(legs[0].time + legs[1].time, 2.5 / 6.0 + 1.6 + (19.0 - 0.806 - 4.5 - 9.6) / 6.0, 0.1);
}

#[test]
fn pads_chain_and_a_pad_with_no_floor_round_it_is_jumped_onto() {
    let stone = |x: f64| block([x - 0.6, -1.0, 1.4], [x + 0.6, 0.0, 2.6]);
    let boxes = [floor(6.0, 4.0), stone(9.0), stone(18.6), block([26.0, -1.0, 0.0], [34.0, 0.0, 4.0])];
    let pads = [9.0, 18.6].map(|x| pad([x, 0.0, 2.0], [6.0, 16.0, 0.0]));
    let leg = legs(&course(json!({ "boxes": boxes, "pads": pads }), [1.0, 0.0, 2.0], &[[33.0, 0.0, 2.0]])).remove(0);
    assert_eq!((leg.status, leg.moves), (Reached, vec![Move::Walk, Move::Jump, Move::Pad, Move::Walk]));
}

#[test]
fn an_upright_pad_leads_somewhere_only_with_air_control() {
    let level = json!({ "boxes": gap(3.0, 5.0, 4.0), "pads": [pad([4.0, 0.0, 2.0], [0.0, 18.0, 0.0])] });
    let scenario = course(level, [1.0, 0.0, 2.0], &[[4.0, 9.0, 2.0], [16.0, 5.0, 2.0]]);
    assert_eq!(statuses(&scenario), [Reached, Unreachable]);
    let scenario = with(scenario, "course/checkpoints", json!([{ "at": [16, 5, 2] }]));
    assert_eq!(statuses(&with(scenario.clone(), "body/airControl", json!(8))), [Reached]);
    assert_eq!(statuses(&with(scenario, "body/airControl", json!(2))), [Unreachable]);
}

#[test]
fn a_route_goes_round_a_pad_that_it_does_not_want_and_a_start_on_one_is_launched() {
    let level =
        json!({ "boxes": [floor(12.0, 6.0)], "pads": [{ "at": [6, 0, 3], "radius": 0.8, "launch": [0, 12, 15] }] });
    for method in ["walk", "generated"] {
        let leg =
            legs(&with(course(level.clone(), [1.0, 0.0, 3.0], &[[11.0, 0.0, 3.0]]), "course/method", json!(method)))
                .remove(0);
        assert!(leg.status == Reached && !leg.moves.contains(&Move::Pad));
    }
    let level = json!({ "boxes": gap(7.0, 0.0, 4.0), "pads": [pad([5.0, 0.0, 2.0], [6.0, 16.0, 0.0])] });
    assert_eq!(legs(&course(level, [5.0, 0.0, 2.0], &[[19.0, 0.0, 2.0]]))[0].moves, [Move::Pad, Move::Walk]);
}

#[test]
fn a_checkpoint_in_the_air_is_touched_up_to_apex_plus_height_plus_radius() {
    let at = |height: f64| {
        statuses(&course(json!({ "boxes": [floor(20.0, 4.0)] }), [2.0, 0.0, 2.0], &[[10.0, height, 2.0]]))
    };
    assert_eq!([at(3.88), at(3.92)], [[Reached], [Unreachable]]);
}

#[test]
fn a_checkpoint_over_the_void_is_touched_only_by_a_flight_that_lands() {
    let over = |boxes: &[Value]| statuses(&course(json!({ "boxes": boxes }), [2.0, 0.0, 2.0], &[[7.6, 2.5, 2.0]]));
    assert_eq!([over(&gap(3.2, 0.0, 4.0)), over(&[floor(6.0, 4.0)])], [[Reached], [Unreachable]]);
}

#[test]
fn every_search_goes_backward_to_a_teleporter_that_beats_the_straight_walk() {
    let level =
        json!({ "boxes": [floor(40.0, 4.0)], "links": [{ "kind": "teleport", "from": [1, 0, 2], "to": [39, 0, 2] }] });
    for search in ["exact", "a-star", "dijkstra"] {
        let leg =
            legs(&with(course(level.clone(), [4.0, 0.0, 2.0], &[[36.0, 0.0, 2.0]]), "search", json!(search))).remove(0);
        assert_eq!(leg.moves, [Move::Walk, Move::Teleport, Move::Walk]);
        assert_near(leg.length, 2.5 + 3.0 - 0.806, 0.15);
    }
}

fn by_hand(boxes: &[Value], link: Value, checkpoints: &[[f64; 3]]) -> Value {
    with(
        course(json!({ "boxes": boxes, "links": [link] }), [2.0, 0.0, 2.0], checkpoints),
        "course/method",
        json!("manual-links"),
    )
}

#[test]
fn a_hand_placed_link_is_one_way_unless_it_says_otherwise() {
    let (link, round_trip) =
        (json!({ "kind": "jump", "from": [5.4, 0, 2], "to": [9.6, 0, 2] }), [[15.0, 0.0, 2.0], [2.0, 0.0, 2.0]]);
    assert_eq!(statuses(&by_hand(&gap(3.0, 0.0, 4.0), link.clone(), &round_trip)), [Reached, Unreachable]);
    assert_eq!(
        statuses(&by_hand(&gap(3.0, 0.0, 4.0), with(link, "twoWay", json!(true)), &round_trip)),
        [Reached, Reached]
    );
    let drop = json!({ "kind": "drop", "from": [5.6, 0, 2], "to": [8, -3, 2] });
    assert!(legs(&by_hand(&gap(0.0, -3.0, 4.0), drop, &[[13.0, -3.0, 2.0]]))[0].moves.contains(&Move::Drop));
}

#[test]
fn a_wide_hand_placed_link_is_crossed_where_that_is_quickest() {
    let link = json!({ "kind": "jump", "from": [5.4, 0, 10], "to": [9.6, 0, 10], "width": 18 });
    assert_near(legs(&by_hand(&gap(3.0, 0.0, 20.0), link, &[[15.0, 0.0, 2.0]]))[0].length, 13.0 - 0.806, 0.2);
}

#[test]
fn a_hand_placed_jump_on_a_pad_rides_it() {
    let link = json!({ "kind": "jump", "from": [5, 0, 2], "to": [14.6, 0, 2] });
    let scenario = with(
        by_hand(&gap(7.0, 0.0, 4.0), link, &[[19.0, 0.0, 2.0]]),
        "level/pads",
        json!([pad([5.0, 0.0, 2.0], [6.0, 16.0, 0.0])]),
    );
    assert!(legs(&scenario)[0].moves.contains(&Move::Pad));
    assert_eq!(statuses(&with(scenario, "level/links", json!([]))), [Unreachable]);
}

#[test]
fn a_hand_placed_link_that_the_body_cannot_make_is_a_problem_with_its_cause() {
    let walled = [gap(3.0, 0.0, 4.0), vec![block([7.45, -1.0, -3.0], [7.55, 6.0, 7.0])]].concat();
    for (boxes, kind, to, words) in [
        (walled, "jump", [9.6, 0.0, 2.0], "The jump hits a wall at (7.45, "),
        (gap(7.0, 0.0, 4.0), "jump", [13.4, 0.0, 2.0], "The jump is 3.20 m too far"),
        (gap(0.0, -6.0, 4.0), "drop", [9.0, -6.0, 2.0], "The drop falls 2.00 m more than maxDrop"),
        (gap(7.0, 0.0, 4.0), "teleport", [9.0, 0.0, 2.0], "has no ground"),
    ] {
        let problems =
            run(&by_hand(&boxes, json!({ "kind": kind, "from": [5.4, 0, 2], "to": to }), &[])).first.problems;
        assert!(
            problems.len() == 1 && problems[0].path == "level.links[0]" && problems[0].message.contains(words),
            "{problems:?}"
        );
    }
}

#[test]
fn a_forbidden_volume_is_never_stood_in_but_may_be_jumped() {
    let lava = block([8.0, -0.5, 0.0], [10.0, 0.5, 4.0]);
    let scenario =
        course(json!({ "boxes": [floor(20.0, 4.0)], "forbidden": [lava] }), [2.0, 0.0, 2.0], &[[18.0, 0.0, 2.0]]);
    assert_eq!(statuses(&with(scenario.clone(), "course/method", json!("walk"))), [Unreachable]);
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    while !simulation.is_finished() {
        simulation.step(1);
        assert!(simulation.agents(0).all(|agent| !agent.grounded || !(7.7..10.3).contains(&agent.position[0])));
    }
    assert!(simulation.report().success);
}

fn runner_over_gap(navigator: Navigator) -> Agent<Runner> {
    let settings = json!({ "start": [1, 0, 2], "checkpoints": [{ "at": [15, 0, 2] }] });
    runner(settings, navigator).unwrap()
}

#[test]
fn a_runner_that_is_knocked_off_its_route_plans_again_on_the_next_tick() {
    let mut run = runner_over_gap(jumper(level_of(&gap(3.0, 0.0, 30.0)), Body::default()));
    (0..50).for_each(|_| run.step());
    run.walker.motion = Motion::standing(DVec3::new(1.0, 0.0, 25.0));
    run.step();
    assert_eq!(run.brain.report(&run.walker).legs[0].replans, 1);
    (0..400).for_each(|_| run.step());
    assert_eq!(
        (run.brain.report(&run.walker).legs[0].status, run.brain.report(&run.walker).legs[0].replans),
        (Reached, 1)
    );
}

#[test]
fn a_jump_that_keeps_failing_is_given_up() {
    // Links that were proven before a wall went up, over a floor from which the runner can climb back.
    let boxes = [gap(3.0, 0.0, 4.0), vec![block([6.0, -2.0, 0.0], [9.0, -1.0, 4.0])]].concat();
    let mut navigator = jumper(level_of(&boxes), Body::default());
    navigator.terrain.level = level_of(&[boxes, vec![block([8.5, -2.0, -9.0], [8.7, 9.0, 13.0])]].concat()).into();
    let mut run = runner_over_gap(navigator);
    (0..3000).for_each(|_| run.step());
    assert_eq!(run.brain.report(&run.walker).legs[0].status, LegStatus::Failed);
}

#[test]
fn a_patrol_uses_links_and_its_random_nodes_avoid_traps() {
    let boxes = [gap(3.0, 0.0, 4.0), vec![block([0.0, -4.0, 4.0], [6.0, -3.0, 9.0])]].concat();
    let scenario =
        json!({ "version": 1, "level": { "boxes": boxes }, "patrol": { "nodes": { "random": 20 }, "closed": true } });
    let report = run(&scenario);
    let reach = report.first.reach.clone().unwrap();
    assert!(report.success && report.first.patrol.unwrap().order.len() == 20);
    assert_near(reach.there_and_back, (5.2 + 7.2) * 3.2, 1e-6);
    assert!(reach.one_way > 5.2 * 4.1 && reach.out_of_reach == 0.0);
}

#[test]
fn a_link_is_picked_by_its_ribbon_and_an_edge_lists_what_was_rejected() {
    let boxes = [gap(3.0, 0.0, 4.0), vec![block([-9.0, -1.0, 0.0], [-6.0, 0.0, 4.0])]].concat();
    let simulation = simulate(&course(json!({ "boxes": boxes }), [1.0, 0.0, 2.0], &[]), &Files::new()).unwrap();
    let (details, _) =
        simulation.link(0, simulation.link_along(0, [7.5, 9.0, 2.0], [7.5, -9.0, 2.0]).unwrap()).unwrap();
    assert_near(details.profile.arc.iter().map(|point| point[1]).fold(0.0, f64::max), 1.6, 0.01);
    assert_near(details.launch[1], 8.0, 1e-9);
    assert_eq!(simulation.link_along(0, [3.0, 9.0, 2.0], [3.0, -9.0, 2.0]), None);
    let (candidates, _) = simulation.candidates(0, [0.3, 9.0, 2.0], [0.3, -9.0, 2.0]);
    assert_eq!((candidates[0].kind, candidates[0].message.as_str()), (None, "The jump is 2.00 m too far."));
}
