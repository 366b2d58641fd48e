//! Verdicts on plain geometry, turned and moved at random. The default body is 0.8 m wide and 1.8 m tall; its level
//! jump carries 4.8 m and peaks at 1.6 m, and it stands out over an edge by 0.4 sin 45.5° = 0.285 m.

use crate::explanations::{edited, explained};
use crate::links::{course, gap, legs, with};
use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::LegStatus::{Reached, Unreachable};
use wayleap::internals::*;

fn scenario(seed: u32, boxes: &[Value], start: [f64; 3], to: [f64; 3]) -> Value {
    Placement::random(&mut Dice::new(seed)).scenario(&course(json!({ "boxes": boxes }), start, &[to]))
}

fn leg(scenario: &Value) -> Leg {
    legs(scenario).remove(0)
}

fn on_foot(scenario: Value) -> Value {
    with(scenario, "course/method", json!("walk"))
}

/// Over a gap from x = 6 to 16, by whatever lies in it.
fn across(seed: u32, between: impl IntoIterator<Item = Value>) -> Value {
    scenario(seed, &[gap(10.0, 0.0, 4.0), between.into_iter().collect()].concat(), [2.0, 0.0, 2.0], [19.0, 0.0, 2.0])
}

fn tall_steps(seed: u32) -> Value {
    let step = |index: u32| block([0.5 * f64::from(index), -1.0, 0.0], [8.0, 0.5 * f64::from(index + 1), 4.0]);
    let boxes: Vec<_> = (0..8).map(step).chain([block([-8.0, -1.0, 0.0], [0.0, 0.0, 4.0])]).collect();
    scenario(seed, &boxes, [-6.0, 0.0, 2.0], [6.0, 4.0, 2.0])
}

/// A wall across a floor 4 m deep, with an opening.
fn wall_with(opening: f64, [sill, lintel]: [f64; 2]) -> Vec<Value> {
    let part = |[low, high]: [f64; 2], [from, to]: [f64; 2]| block([6.0, low, from], [6.2, high, to]);
    let [left, right] = [2.0 - opening / 2.0, 2.0 + opening / 2.0];
    let sides = [[-9.0, left], [right, 13.0]].map(|side| part([-1.0, 7.0], side));
    [floor(12.0, 4.0), part([-1.0, sill], [left, right]), part([lintel, 7.0], [left, right])]
        .into_iter()
        .chain(sides)
        .collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn planks_with_cracks_are_plain_floor(seed: u32, plank in 0.15..0.5, crack in 0.05..0.4) {
        let starts = (0..).map(|index| 6.0 + f64::from(index) * (plank + crack)).take_while(|&x| x < 16.0);
        let leg = leg(&across(seed, starts.map(|x| block([x, -0.05, 1.0], [x + plank, 0.0, 3.0]))));
        prop_assert_eq!((leg.status, leg.tight, leg.moves), (Reached, false, vec![Move::Walk]));
        assert_near(leg.length, 17.0 - 0.81, 0.2);
    }

    #[test]
    fn open_treads_are_stairs(seed: u32, tread in 0.15..0.3) {
        let one = |index: f64| block([6.0 + 0.35 * index, 0.15 + 0.2 * index, 0.0], [6.0 + 0.35 * index + tread, 0.2 + 0.2 * index, 4.0]);
        let boxes: Vec<_> = (0..20).map(|index| one(index.into())).chain([floor(19.0, 4.0), block([13.0, 3.8, 0.0], [19.0, 4.0, 4.0])]).collect();
        let leg = leg(&on_foot(scenario(seed, &boxes, [2.0, 0.0, 2.0], [17.0, 4.0, 2.0])));
        prop_assert_eq!((leg.status, leg.tight), (Reached, false));
    }

    #[test]
    fn a_beam_is_walked_and_its_tolerance_is_as_far_as_the_body_stands_from_its_middle(seed: u32, width in 0.05..0.7) {
        for method in ["walk", "generated"] {
            let beam = block([6.0, -0.3, 2.0 - width / 2.0], [16.0, 0.0, 2.0 + width / 2.0]);
            let leg = leg(&with(across(seed, [beam]), "course/method", json!(method)));
            prop_assert_eq!((leg.status, leg.tight, leg.moves), (Reached, true, vec![Move::Walk]));
            assert_near(leg.length, 17.0 - 0.81, 0.35);
            assert_near(leg.tolerance.unwrap(), width / 2.0 + 0.285 - 0.12, 0.13);
        }
    }

    #[test]
    fn a_ledge_along_a_wall_is_walked_if_the_body_stands_on_it(seed: u32, width in 0.2..0.8) {
        let along = |width: f64| leg(&across(seed, [block([6.0, -0.3, 1.0], [16.0, 0.0, 1.0 + width]), block([6.0, -1.0, 0.5], [16.0, 5.0, 1.0])]));
        prop_assert_eq!([along(width).status, along(0.1).status], [Reached, Unreachable]);
    }

    #[test]
    fn stones_narrower_than_the_body_are_landed_on(seed: u32, half in 0.05..0.38) {
        let stone = |x: f64| block([x - half, -1.0, 2.0 - half], [x + half, 0.0, 2.0 + half]);
        let leg = leg(&across(seed, [stone(9.3), stone(12.6)]));
        prop_assert_eq!((leg.status, leg.tight), (Reached, true));
    }

    #[test]
    fn a_post_is_stood_on_to_jump_higher_and_the_course_goes_on_from_it(seed: u32) {
        let level = json!({ "boxes": [floor(12.0, 4.0), block([6.0, 0.0, 1.7], [6.6, 1.5, 2.3])] });
        // From the floor the head gets to 3.4 m, and from the post to 4.9 m.
        let checkpoints = [[6.3, 5.2, 2.0], [6.3, 5.6, 2.0], [11.0, 0.0, 2.0]];
        let legs = legs(&Placement::random(&mut Dice::new(seed)).scenario(&course(level, [2.0, 0.0, 2.0], &checkpoints)));
        prop_assert_eq!(legs.iter().map(|leg| leg.status).collect::<Vec<_>>(), [Reached, Unreachable, Reached]);
    }

    #[test]
    fn steps_too_tall_to_walk_are_jumped(seed: u32) {
        prop_assert_eq!([leg(&tall_steps(seed)).status, leg(&on_foot(tall_steps(seed))).status], [Reached, Unreachable]);
    }

    #[test]
    fn a_gap_is_tight_once_it_takes_the_very_edge(seed: u32, easy in 0.9..3.8, tight in 4.3..5.3) {
        let over = |width: f64| leg(&scenario(seed, &gap(width, 0.0, 4.0), [2.0, 0.0, 2.0], [width + 11.0, 0.0, 2.0]));
        prop_assert_eq!((over(easy).status, over(easy).tight, over(easy).tolerance), (Reached, false, None));
        prop_assert_eq!((over(tight).status, over(tight).tight), (Reached, true));
        // It is crossed straight on, and not wherever the first leap happened to land.
        assert_near(over(tight).length, tight + 9.0 - 0.81, 0.45);
        prop_assert!(over(tight).tolerance.unwrap() < 5.7 - tight);
        prop_assert_eq!(over(5.8).status, Unreachable);
    }

    #[test]
    fn margins_are_kept_wherever_they_can_be_and_the_nearer_of_two_beams_is_taken(seed: u32) {
        let bridge = |z: f64, width: f64| block([6.0, -0.3, z], [16.0, 0.0, z + width]);
        let by = |bridges: Vec<Value>| leg(&scenario(seed, &[gap(10.0, 0.0, 40.0), bridges].concat(), [2.0, 0.0, 2.0], [19.0, 0.0, 2.0]));
        let round = by(vec![bridge(1.8, 0.4), bridge(36.0, 3.0)]);
        prop_assert!(round.status == Reached && !round.tight && round.length > 60.0);
        prop_assert!(by(vec![bridge(30.0, 0.4), bridge(1.8, 0.4), bridge(15.0, 0.4)]).length < 17.0);
    }

    #[test]
    fn a_door_or_a_window_lets_through_whatever_fits(seed: u32, width in 0.82..1.2, sill in 0.6..1.3) {
        let through = |boxes: Vec<Value>| scenario(seed, &boxes, [2.0, 0.0, 1.0], [10.0, 0.0, 2.0]);
        prop_assert_eq!(leg(&on_foot(through(wall_with(width, [0.0, 2.2])))).status, Reached);
        prop_assert_eq!(leg(&through(wall_with(width + 0.2, [sill, sill + 2.0]))).status, Reached);
        prop_assert_eq!(leg(&through(wall_with(0.79, [0.0, 2.2]))).status, Unreachable);
    }

    #[test]
    fn nothing_is_touched_through_a_floor_or_a_wall(seed: u32, depth in 0.0..0.09) {
        let storeys = [floor(10.0, 10.0), block([0.0, 2.8, 0.0], [10.0, 3.0, 10.0])];
        let to = |start: f64, at: f64| leg(&scenario(seed, &storeys, [1.0, start, 1.0], [5.0, at, 5.0])).status;
        prop_assert_eq!([to(0.0, 3.0 - depth), to(3.0, 3.0 - depth), to(0.0, 2.75), to(3.0, 2.75)], [Unreachable, Reached, Reached, Unreachable]);
        let wall = [floor(12.0, 4.0), block([6.0, -1.0, -9.0], [6.1, 6.0, 13.0])];
        let to = |x: f64| leg(&scenario(seed, &wall, [1.0, 0.0, 2.0], [x, 0.5, 2.0])).status;
        prop_assert_eq!([to(6.11), to(6.4), to(6.0)], [Unreachable, Unreachable, Reached]);
    }

    #[test]
    fn a_step_at_the_top_of_a_ramp_is_a_step(seed: u32, rise in 0.8..2.0, step in 0.2..0.39) {
        let boxes = [floor(6.0, 4.0), block([8.0, -1.0, 0.0], [14.0, rise + step, 4.0])];
        let level = json!({ "boxes": boxes, "ramps": [block([6.0, 0.0, 0.0], [8.0, rise, 4.0])] });
        let there_and_back = course(level, [2.0, 0.0, 2.0], &[[11.0, rise + step, 2.0], [2.0, 0.0, 2.0]]);
        let legs = legs(&on_foot(Placement::random(&mut Dice::new(seed)).scenario(&there_and_back)));
        prop_assert!(legs.iter().all(|leg| leg.status == Reached && leg.replans == 0), "{legs:?}");
    }

    #[test]
    fn a_lintel_before_a_kerb_is_gone_round_or_named(seed: u32) {
        let wall = |low: f64, from: f64, to: f64| block([4.4, low, from], [4.7, 6.0, to]);
        let ending_at = |end: f64| {
            let boxes = [floor(10.0, 8.0), block([5.0, 0.0, 0.0], [10.0, 0.35, 8.0]), wall(2.0, 0.0, 2.0), wall(-1.0, -9.0, 0.0), wall(-1.0, 2.0, end)];
            scenario(seed, &boxes, [2.0, 0.0, 1.0], [9.0, 0.35, 1.0])
        };
        let round = leg(&ending_at(6.0));
        prop_assert!(round.status == Reached && round.replans == 0 && round.length < 14.0, "{round:?}");
        prop_assert_eq!(leg(&ending_at(17.0)).status, Unreachable);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_body_that_is_slow_to_turn_stays_on_a_catwalk(seed: u32, width in 1.0..2.0, speed in 6.0..40.0, acceleration in 3.0..60.0, braking in 3.0..60.0) {
        let boxes = [block([0.0, -1.0, 0.0], [10.0, 0.0, width]), block([10.0 - width, -1.0, 0.0], [10.0, 0.0, 12.0]), block([10.0 - width, -1.0, 12.0 - width], [22.0, 0.0, 12.0])];
        let body = json!({ "runSpeed": speed, "acceleration": acceleration, "braking": braking });
        let leg = leg(&with(on_foot(scenario(seed, &boxes, [1.0, 0.0, width / 2.0], [21.0, 0.0, 12.0 - width / 2.0])), "body", body));
        prop_assert_eq!((leg.status, leg.moves), (Reached, vec![Move::Walk]));
    }
}

#[test]
fn a_reversed_face_is_floor() {
    let quad = |from: f64, to: f64| format!("v {from} 0 0\nv {from} 0 4\nv {to} 0 4\nv {to} 0 0\nf -4 -3 -2 -1\n");
    // One that shares its edges with the floor is as good as any other. One that does not is found by the mover.
    for (reversed, is_tight) in [(quad(16.0, 6.0), false), (quad(16.5, 5.5), true)] {
        let scenario =
            course(json!({ "mesh": { "url": "a.obj" } }), [1.0, 0.0, 2.0], &[[11.0, 0.0, 2.0], [19.0, 0.0, 2.0]]);
        let mut simulation =
            simulate(&scenario, &file("a.obj", quad(0.0, 6.0) + &reversed + &quad(16.0, 22.0))).unwrap();
        simulation.run_to_end();
        let legs = simulation.report().first.course.unwrap().legs;
        assert!(legs.iter().all(|leg| leg.status == Reached && leg.tight == is_tight), "{legs:?}");
    }
}

/// The numbers in a sentence, in order, but for those of its places.
fn numbers_in(sentence: &str) -> Vec<f64> {
    let outside = sentence.split(['(', ')']).step_by(2);
    outside
        .flat_map(str::split_whitespace)
        .filter_map(|word| word.trim_end_matches(['.', ';', '°']).parse().ok())
        .collect()
}

fn named(leg: &Leg) -> (ReasonKind, &str) {
    (leg.reason.as_ref().unwrap().kind, leg.fix.as_ref().unwrap().body.keys().next().unwrap())
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn a_step_and_a_slope_are_named_and_measured(seed: u32) {
        let step = explained(&with(tall_steps(seed), "body/jumpSpeed", json!(0)));
        prop_assert_eq!(named(&step), (ReasonKind::Step, "stepHeight"));
        prop_assert_eq!(numbers_in(&step.reason.unwrap().message), [0.5, 0.4]);

        let boxes = [block([-10.0, -1.0, -7.0], [10.0, 0.0, 7.0]), block([4.0, -1.0, -2.0], [8.0, 4.3, 2.0])];
        let level = json!({ "boxes": boxes, "ramps": [block([0.0, 0.0, -2.0], [4.0, 4.3, 2.0])] });
        let slope = explained(&Placement::random(&mut Dice::new(seed)).scenario(&course(level, [-8.0, 0.0, 0.0], &[[6.0, 4.3, 0.0]])));
        prop_assert_eq!(named(&slope), (ReasonKind::Slope, "maxSlope"));
        assert_near(numbers_in(&slope.reason.unwrap().message)[0], (4.3_f64 / 4.0).atan().to_degrees(), 0.06);
    }

    #[test]
    fn what_a_body_is_said_to_clear_and_to_get_up_is_what_it_does(seed: u32, jump in 6.0..10.0) {
        let over = |width: f64, rise: f64| {
            with(scenario(seed, &gap(width, rise, 4.0), [1.0, 0.0, 2.0], [width + 12.0, rise, 2.0]), "body/jumpSpeed", json!(jump))
        };
        let [width, clears] = numbers_in(&explained(&over(9.0, 0.0)).reason.unwrap().message)[..] else { panic!() };
        assert_near(width, 9.0, 0.03);
        prop_assert_eq!([-0.08, 0.08].map(|off| leg(&over(clears + off, 0.0)).status), [Reached, Unreachable]);
        let [rise, gets_up] = numbers_in(&explained(&over(0.0, 4.0)).reason.unwrap().message)[..] else { panic!() };
        assert_near(rise, 4.0, 0.01);
        prop_assert_eq!([-0.08, 0.08].map(|off| leg(&over(0.0, gets_up + off)).status), [Reached, Unreachable]);
    }

    #[test]
    fn a_fix_for_a_floor_to_stand_on_puts_that_floor_in_reach(seed: u32, rise in 2.2..2.9, from_edge in 0.45..0.9) {
        let at = Placement::random(&mut Dice::new(seed)).point([6.0 + from_edge, rise, 2.0]);
        let checkpoint = json!([{ "at": at, "radius": 0.4, "stand": true }]);
        let asked = with(scenario(seed, &gap(0.0, rise, 4.0), [1.0, 0.0, 2.0], [0.0; 3]), "course/checkpoints", checkpoint);
        let leg = explained(&asked);
        for edits in [leg.fix.unwrap().edits, leg.level_fix.unwrap().edits] {
            let fixed = edited(&asked, &edits);
            let (simulation, at) = (simulate(&fixed, &Files::new()).unwrap(), vector(&fixed["course"]["checkpoints"][0]["at"]));
            prop_assert_eq!(simulation.report().first.reach.unwrap().out_of_reach, 0.0);
            prop_assert!(simulation.probe(0, (at + DVec3::Y).into(), (at - DVec3::Y).into()).unwrap().0.route.is_some());
            prop_assert!(simulation.export_links(0).iter().any(|link| (link.to[1] - at.y).abs() < 0.01));
        }
    }
}

#[test]
fn a_slab_that_a_faster_run_reaches_is_too_far_and_not_too_deep() {
    // The floor under the gap is deeper than maxDrop, and is the same island as the slab that the ramp leads up to.
    let boxes =
        [floor(6.0, 4.0), block([6.0, -9.0, 0.0], [40.0, -8.0, 4.0]), block([12.0, -0.3, 0.0], [18.0, 0.0, 4.0])];
    let ramp = json!({ "min": [18, -8, 0], "max": [34, 0, 4], "rises": "-x" });
    let leg = explained(&course(json!({ "boxes": boxes, "ramps": [ramp] }), [2.0, 0.0, 2.0], &[[15.0, 0.0, 2.0]]));
    assert_eq!(named(&leg).0, ReasonKind::Gap);
    assert_near(numbers_in(&leg.reason.unwrap().message)[0], 6.0, 0.02);
}

#[test]
fn a_pad_that_throws_through_a_checkpoint_and_past_its_landing_overshoots() {
    // It peaks 6.4 m up and 9.6 m out, and comes down at x = 24.
    let level = json!({ "boxes": gap(7.0, 0.0, 4.0), "pads": [{ "at": [5, 0, 2], "launch": [12, 16, 0] }] });
    let reason = explained(&course(level, [2.0, 0.0, 2.0], &[[14.3, 7.7, 2.0]])).reason.unwrap();
    assert!(reason.message.contains("overshoots") && reason.message.contains("no safe landing"), "{}", reason.message);
    assert_ne!(reason.kind, ReasonKind::Height);
}

#[test]
fn the_free_spot_that_a_refused_start_is_offered_is_accepted() {
    for (index, start) in [[7.0, 0.0, 2.0], [3.0, 5.0, 2.0], [6.05, 1.5, 0.7], [-3.0, 0.0, 9.0]].into_iter().enumerate()
    {
        let asked = scenario(
            index as u32,
            &[floor(12.0, 4.0), block([6.0, 0.0, 0.0], [8.0, 3.0, 4.0])],
            start,
            [1.0, 0.0, 1.0],
        );
        let message = refusal(&asked, &Files::new());
        let offered: Vec<f64> =
            message.rsplit(['(', ')']).nth(1).unwrap().split(", ").map(|number| number.parse().unwrap()).collect();
        assert!(simulate(&with(asked, "course/start", json!(offered)), &Files::new()).is_ok(), "{message}");
    }
}

#[test]
fn a_patrol_takes_a_beam_to_a_node_that_it_cannot_reach_otherwise() {
    let level = json!({ "boxes": ([gap(10.0, 0.0, 4.0), vec![block([6.0, -0.3, 1.8], [16.0, 0.0, 2.2])]].concat()) });
    let report = run(
        &json!({ "version": 1, "level": level, "patrol": { "nodes": { "points": [[2, 0, 2], [19, 0, 2]] }, "closed": true } }),
    );
    assert!(report.success, "{:?}", report.first.problems);
    assert_near(report.first.patrol.unwrap().length, 34.0, 1.0);
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_checkpoint_on_the_surface_of_a_solid_belongs_to_the_open_side(seed: u32) {
        let to = |solid: Value, at: [f64; 3], radius: f64| {
            let mut asked = scenario(seed, &[floor(12.0, 4.0), solid], [1.0, 0.0, 2.0], at);
            asked["course"]["checkpoints"][0]["radius"] = json!(radius);
            leg(&asked).status
        };
        let wall = || block([8.0, 0.0, -9.0], [8.5, 6.0, 13.0]);
        prop_assert_eq!([to(wall(), [8.0, 0.0, 2.0], 0.5), to(wall(), [8.49, 1.0, 2.0], 1.0)], [Reached, Unreachable]);
        prop_assert_eq!(to(wall(), [5.0, 0.0, 2.0], 0.0), Reached);
        prop_assert_eq!(to(block([0.0, 2.2, 0.0], [12.0, 2.4, 4.0]), [8.0, 2.2, 2.0], 0.5), Reached);
        prop_assert_eq!(to(block([7.7, 0.0, 1.7], [8.3, 5.0, 2.3]), [8.0, 0.0, 2.0], 2.0), Reached);
    }

    #[test]
    fn air_control_steers_round_the_end_of_a_wall(seed: u32, thick in 0.2..1.0) {
        let asked = scenario(seed, &[floor(12.0, 4.0), block([6.0, 0.0, 0.0], [6.0 + thick, 5.0, 4.0])], [1.0, 0.0, 2.0], [10.0, 0.0, 2.0]);
        let steered = with(asked.clone(), "body", json!({ "airControl": 600, "maxAirSpeed": 6 }));
        prop_assert_eq!([leg(&steered).status, leg(&asked).status], [Reached, Unreachable]);
    }

    #[test]
    fn a_hand_placed_link_may_end_off_the_navmesh(seed: u32) {
        let stone = [gap(6.0, 0.0, 4.0), vec![block([8.7, -1.0, 1.7], [9.3, 0.0, 2.3])]].concat();
        let link = |kind: &str, from: f64, to: f64| json!({ "kind": kind, "from": [from, 0, 2], "to": [to, 0, 2] });
        for links in [[link("jump", 5.5, 9.0), link("teleport", 9.0, 14.0)], [link("teleport", 3.0, 9.0), link("jump", 9.0, 12.6)]] {
            let asked = course(json!({ "boxes": stone, "links": links }), [1.0, 0.0, 2.0], &[[17.0, 0.0, 2.0]]);
            let report = run(&with(Placement::random(&mut Dice::new(seed)).scenario(&asked), "course/method", json!("manual-links")));
            prop_assert!(report.success, "{:?}", report.first);
        }
    }
}

#[test]
fn forbidden_floor_and_a_beam_that_the_margin_rules_out_are_named() {
    let level = json!({ "boxes": [floor(20.0, 4.0)], "forbidden": [block([6.0, -1.0, -1.0], [13.0, 1.0, 5.0])] });
    let forbidden = explained(&course(level, [1.0, 0.0, 2.0], &[[17.0, 0.0, 2.0]])).reason.unwrap().message;
    assert!(forbidden.contains("forbidden"), "{forbidden}");
    let beam = with(across(1, [block([6.0, -0.2, 1.95], [16.0, 0.0, 2.05])]), "margin", json!(0.4));
    let narrow = explained(&beam).reason.unwrap().message;
    assert!(narrow.contains("margin"), "{narrow}");
}
