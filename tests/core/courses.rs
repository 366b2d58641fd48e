use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::LegStatus::{Reached, Unreachable};
use wayleap::internals::*;

fn walk(boxes: &[Value], start: [f64; 3], checkpoints: &[([f64; 3], f64)], placement: Placement) -> Value {
    let checkpoints: Vec<_> =
        checkpoints.iter().map(|&(at, radius)| json!({ "at": placement.point(at), "radius": radius })).collect();
    let course = json!({ "start": placement.point(start), "checkpoints": checkpoints, "method": "walk" });
    json!({ "version": 1, "level": { "boxes": placement.solids(boxes) }, "course": course })
}

fn legs(scenario: &Value) -> Vec<Leg> {
    run(scenario).first.course.unwrap().legs
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn the_shorter_way_round_a_wall_is_taken(seed: u32) {
        let boxes = [floor(20.0, 20.0), block([9.5, 0.0, 2.0], [10.5, 3.0, 14.0])];
        let legs = legs(&walk(&boxes, [4.0, 0.0, 10.0], &[([16.0, 0.0, 10.0], 0.5)], Placement::random(&mut Dice::new(seed))));
        // Two tangents and two arcs round the corners, the wall's end, less the reach of the touch.
        let (corner, radius) = (5.5_f64.hypot(4.0), 0.4);
        let arc = radius * (4_f64.atan2(5.5) + (radius / corner).asin());
        assert_near(legs[0].length, 2.0 * ((corner * corner - radius * radius).sqrt() + arc) + 1.0 - 0.806, 0.25);
    }

    #[test]
    fn an_unreachable_leg_takes_no_time_and_the_next_is_still_run(seed: u32) {
        let boxes = [floor(6.0, 4.0), block([9.0, -1.0, 0.0], [15.0, 0.0, 4.0])];
        let checkpoints = [([13.0, 0.0, 2.0], 0.5), ([5.0, 0.0, 2.0], 0.5)];
        let report = run(&walk(&boxes, [1.0, 0.0, 2.0], &checkpoints, Placement::random(&mut Dice::new(seed))));
        let course = report.first.course.unwrap();
        prop_assert_eq!([course.legs[0].status, course.legs[1].status], [Unreachable, Reached]);
        prop_assert_eq!((course.legs[0].time, course.reached, report.success), (0.0, 1, false));
        assert_near(course.time, f64::from(report.tick) / 60.0, 1e-9);
    }
}

#[test]
fn a_large_checkpoint_is_touched_at_its_nearest_point_unless_a_wall_hides_that() {
    let to = |boxes: &[Value]| {
        legs(&walk(boxes, [2.0, 0.0, 5.0], &[([23.0, 1.0, 5.0], 5.0)], Placement::default())).remove(0)
    };
    assert_near(to(&[floor(30.0, 20.0)]).length, 21.0 - 5.4, 0.11);
    // Round the wall's end at z = 18, and back to within 5.4 m of the centre.
    let round = to(&[floor(30.0, 20.0), block([20.0, 0.0, 0.0], [20.2, 3.0, 18.0])]);
    assert_near(round.length, 18.0_f64.hypot(13.4) + 0.6 + 2.5_f64.hypot(13.2) - 5.4, 0.5);
}

#[test]
fn a_checkpoint_over_the_head_is_reached_only_if_the_capsule_touches_it() {
    let legs = legs(&walk(
        &[floor(10.0, 4.0)],
        [1.0, 0.0, 2.0],
        &[([5.0, 2.29, 2.0], 0.5), ([8.0, 2.31, 2.0], 0.5)],
        Placement::default(),
    ));
    assert_eq!([legs[0].status, legs[1].status], [Reached, Unreachable]);
}

#[test]
fn a_start_is_set_on_ground_within_a_metre_or_refused() {
    let from =
        |start| walk(&[floor(10.0, 4.0), block([6.0, 0.0, 0.0], [10.0, 4.0, 4.0])], start, &[], Placement::default());
    assert_eq!(
        simulate(&from([1.0, 0.9, 2.0]), &Files::new()).unwrap().agents(0).next().unwrap().position,
        [1.0, 0.0, 2.0]
    );
    for start in [[1.0, 1.1, 2.0], [-3.0, 0.0, 2.0], [8.0, 0.0, 2.0]] {
        assert!(refusal(&from(start), &Files::new()).starts_with("course.start: no ground"));
    }
}

#[test]
fn a_start_against_a_wall_or_on_a_ledge_still_finds_its_route() {
    let boxes = [floor(10.0, 4.0), block([0.0, 0.0, 0.0], [1.0, 3.0, 4.0])];
    for start in [[1.2, 0.0, 2.0], [3.0, 0.0, 0.01], [9.98, 0.0, 3.98]] {
        assert_eq!(legs(&walk(&boxes, start, &[([6.0, 0.0, 2.0], 0.5)], Placement::default()))[0].status, Reached);
    }
}

#[test]
fn a_step_of_the_full_height_is_climbed_from_the_top_of_a_ramp() {
    let boxes = [floor(12.0, 4.0), block([6.0, 0.0, 0.0], [12.0, 0.9, 4.0])];
    let mut scenario = walk(&boxes, [1.0, 0.0, 2.0], &[([10.0, 0.9, 2.0], 0.5)], Placement::default());
    scenario["level"]["ramps"] = json!([block([4.0, 0.0, 0.0], [6.0, 0.5, 4.0])]);
    assert_eq!((legs(&scenario)[0].status, legs(&scenario)[0].replans), (Reached, 0));
}

/// The shortest way up goes over the ramp's side just where that is a full step high.
#[test]
fn a_ramp_is_mounted_from_its_side_at_any_slope_and_angle() {
    let mut dice = Dice::new(3);
    for trial in 0..sample(160) {
        let (placement, foot) =
            (if trial % 4 == 0 { Placement::default() } else { Placement::random(&mut dice) }, dice.between(2.0, 6.8));
        let level = json!({ "boxes": [floor(14.0, 5.0), block([10.0, 2.8, 0.0], [14.0, 3.0, 5.0])], "ramps": [block([foot, 0.0, 0.0], [10.0, 3.0, 2.0])] });
        let course = json!({ "start": [12, 0, 4], "checkpoints": [{ "at": [12, 3, 4] }], "method": "walk" });
        let report = run(&placement.scenario(&json!({ "version": 1, "level": level, "course": course })));
        assert!(report.success, "foot at {foot}, {placement:?}: {:?}", report.first.course);
    }
}
