//! Reasons and fixes. Expected values come from the equations of flight; every fix is applied and run.

use crate::links::{course, gap, placed, with};
use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::LegStatus::Reached;
use wayleap::internals::*;

pub fn edited(scenario: &Value, edits: &[Edit]) -> Value {
    let mut scenario = scenario.clone();
    for edit in edits {
        let place =
            edit.path.iter().fold(&mut scenario, |parent, key| match key.as_u64().map(|index| index as usize) {
                Some(index) => {
                    let mut items = parent.as_array().cloned().unwrap_or_default();
                    items.resize(items.len().max(index + 1), Value::Null);
                    *parent = items.into();
                    &mut parent[index]
                }
                None => &mut parent[key.as_str().unwrap()],
            });
        *place = edit.value.clone();
    }
    scenario
}

fn is_reached(scenario: &Value) -> bool {
    let mut simulation = simulate(scenario, &Files::new()).unwrap();
    simulation.seek(u32::MAX);
    simulation.report().first.course.unwrap().legs.iter().all(|leg| leg.status == Reached)
}

/// The last leg, once its fixes are seen to work, and three quarters of the body's is seen not to.
pub fn explained(scenario: &Value) -> Leg {
    let leg = run(scenario).first.course.unwrap().legs.pop().unwrap();
    if let Some(fix) = &leg.fix {
        assert!(is_reached(&edited(scenario, &fix.edits)), "{fix:?}");
        let (name, &value) = fix.body.first_key_value().unwrap();
        let old = scenario["body"][name].as_f64().or(json!(Body::default())[name].as_f64()).unwrap();
        assert!(
            !is_reached(&with(scenario.clone(), &format!("body/{name}"), json!(old + 0.75 * (value - old)))),
            "{fix:?}"
        );
    }
    assert!(leg.level_fix.iter().all(|fix| is_reached(&edited(scenario, &fix.edits))), "{leg:?}");
    leg
}

#[track_caller]
fn assert_explains(leg: &Leg, kind: ReasonKind, shortfall: f64, (field, value): (&str, f64), level_fix: &str) {
    let reason = leg.reason.as_ref().unwrap();
    assert_eq!(reason.kind, kind, "{}", reason.message);
    assert_near(reason.shortfall.unwrap(), shortfall, 0.05 + 0.1 * shortfall);
    assert_near(
        *leg.fix.as_ref().unwrap().body.get(field).unwrap_or_else(|| panic!("{:?}", leg.fix)),
        value,
        value * 0.06,
    );
    assert!(
        leg.level_fix.as_ref().is_some_and(|fix| fix.message.starts_with(level_fix)),
        "{:?}",
        leg.level_fix.as_ref().map(|fix| &fix.message)
    );
    assert!(reason.arc.len() > 1);
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_gap_a_ledge_and_a_drop_are_measured_and_mended(seed: u32) {
        let placement = Placement::random(&mut Dice::new(seed));
        let across = |width, rise| explained(&placed(&gap(width, rise, 4.0), [2.0, 0.0, 2.0], &[[width + 13.0, rise, 2.0]], placement));
        let wide = across(7.0, 0.0);
        prop_assert!(wide.reason.as_ref().unwrap().message.contains("is 7.0"));
        // The body stands 0.285 m out over each edge, and is caught by an edge up to about 0.3 m above its feet.
        assert_explains(&wide, ReasonKind::Gap, 7.0 - 4.8 - 0.57, ("jumpSpeed", (7.0 - 0.57) / 6.0 * 10.0), "Extend level.boxes[");
        let ledge = across(0.0, 3.0);
        assert_explains(&ledge, ReasonKind::Height, 3.0 - 1.9, ("jumpSpeed", (40.0 * 2.7_f64).sqrt()), "Lower the top of level.boxes[1]");
        prop_assert!(ledge.reason.unwrap().impact.is_some());
        assert_explains(&across(0.0, -6.0), ReasonKind::Drop, 2.0, ("maxDrop", 6.0), "Raise the top of level.boxes[1]");
    }

    #[test]
    fn a_tight_door_and_a_low_one_are_narrow(seed: u32) {
        let placement = Placement::random(&mut Dice::new(seed));
        let through = |width: f64, height: f64| {
            let part = |bottom: f64, from: f64, to: f64| block([4.9, bottom, from], [5.1, 9.0, to]);
            let boxes = [floor(10.0, 6.0), part(-1.0, -9.0, 3.0), part(-1.0, 3.0 + width, 15.0), part(height, 3.0, 3.0 + width)];
            explained(&placed(&boxes, [2.0, 0.0, 3.0], &[[8.0, 0.0, 3.0]], placement))
        };
        assert_explains(&through(0.6, 3.0), ReasonKind::Narrow, 0.2, ("radius", 0.3), "Take ");
        assert_explains(&through(2.0, 1.5), ReasonKind::Narrow, 0.3, ("height", 1.5), "Raise the underside of level.boxes[3]");
    }
}

#[test]
fn a_checkpoint_too_high_in_the_air_is_a_height() {
    let leg = explained(&course(json!({ "boxes": [floor(20.0, 4.0)] }), [2.0, 0.0, 2.0], &[[14.0, 6.0, 2.0]]));
    assert_explains(
        &leg,
        ReasonKind::Height,
        2.1,
        ("jumpSpeed", (40.0 * 3.7_f64).sqrt()),
        "Lower the checkpoint by 2.1",
    );
}

#[test]
fn of_two_ways_the_one_that_the_smaller_change_opens_is_named() {
    // A gap that needs a quarter more range, or a ledge that needs 6% more speed.
    let boxes = [gap(6.5, 0.0, 4.0), vec![block([0.0, -1.0, 4.0], [20.5, 2.1, 8.0])]].concat();
    let leg = explained(&course(json!({ "boxes": boxes }), [2.0, 0.0, 2.0], &[[19.0, 0.0, 1.0]]));
    assert_explains(&leg, ReasonKind::Height, 0.2, ("jumpSpeed", 72_f64.sqrt()), "Lower the top of level.boxes[2]");
}

#[test]
fn a_jump_that_a_ceiling_spoils_is_not_mended_by_a_stronger_one() {
    let boxes = [gap(3.0, 0.0, 4.0), vec![block([-9.0, 2.4, -9.0], [29.0, 12.0, 13.0])]].concat();
    let leg = explained(&course(json!({ "boxes": boxes }), [2.0, 0.0, 2.0], &[[15.0, 0.0, 2.0]]));
    assert!(leg.fix.unwrap().body.get("jumpSpeed").is_none_or(|&speed| speed < 8.0));
    assert!(leg.reason.unwrap().impact.is_some_and(|impact| (impact[1] - 2.4).abs() < 0.01));
}

#[test]
fn a_fix_keeps_the_leg_before_it_open() {
    let level = json!({ "boxes": gap(7.0, 0.0, 4.0), "pads": [{ "at": [5, 0, 2], "launch": [6, 16, 0] }] });
    let leg = explained(&course(level, [2.0, 0.0, 2.0], &[[9.6, 7.3, 2.0], [18.0, 0.0, 2.0], [2.0, 0.0, 2.0]]));
    assert_eq!(leg.reason.unwrap().kind, ReasonKind::Gap);
    assert!(leg.fix.is_some());
}

#[test]
fn a_pad_that_falls_short_or_overshoots_is_named_and_mended_by_gravity() {
    // The flight carries 2 × 16 × 15 / gravity from a pad whose rim runs from 4.5 to 5.5, to a floor from 27.4 to 34.6.
    let level = json!({ "boxes": gap(21.0, 0.0, 4.0), "pads": [{ "at": [5, 0, 2], "launch": [15, 16, 0] }] });
    for (gravity, mended) in [(25.0, 480.0 / 21.9), (14.0, 480.0 / 30.1)] {
        let leg = explained(&with(
            course(level.clone(), [2.0, 0.0, 2.0], &[[31.0, 0.0, 2.0]]),
            "body/gravity",
            json!(gravity),
        ));
        assert!(leg.reason.unwrap().message.contains("pad"));
        assert_near(leg.fix.unwrap().body["gravity"], mended, 0.4);
    }
}

#[test]
fn a_sealed_room_is_blocked_and_a_buried_checkpoint_is_inside_a_solid() {
    let walls = [[8.0, 0.0, 8.2, 6.0], [13.8, 0.0, 14.0, 6.0], [8.0, 0.0, 14.0, 0.2], [8.0, 5.8, 14.0, 6.0]];
    let mut boxes: Vec<_> = walls.iter().map(|&[x0, z0, x1, z1]| block([x0, 0.0, z0], [x1, 6.0, z1])).collect();
    boxes.extend([floor(14.0, 6.0), block([8.0, 6.0, 0.0], [14.0, 9.0, 6.0])]);
    let to = |at| explained(&course(json!({ "boxes": boxes }), [2.0, 0.0, 3.0], &[at]));
    let sealed = to([11.0, 0.0, 3.0]);
    assert_eq!((sealed.reason.unwrap().kind, sealed.fix), (ReasonKind::Blocked, None));
    assert!(sealed.level_fix.is_some());
    assert_eq!(to([11.0, 7.5, 3.0]).reason.unwrap().kind, ReasonKind::InsideSolid);
}

#[test]
fn on_a_mesh_the_level_is_mended_by_a_new_platform() {
    let slab = |x: u32| format!("v {x} 0 0\nv {x} 0 4\nv {} 0 4\nv {} 0 0\nf -4 -3 -2 -1\n", x + 6, x + 6);
    let scenario = course(json!({ "mesh": { "url": "a.obj" } }), [2.0, 0.0, 2.0], &[[17.0, 0.0, 2.0]]);
    let files = file("a.obj", slab(0) + &slab(13));
    let finished = |scenario: &Value| {
        let mut simulation = simulate(scenario, &files).unwrap();
        simulation.run_to_end();
        simulation.report()
    };
    let fix = finished(&scenario).first.course.unwrap().legs.remove(0).level_fix.unwrap();
    assert!(fix.message.starts_with("Add a platform") && finished(&edited(&scenario, &fix.edits)).success);
}

#[test]
fn a_shelf_of_a_mesh_with_nothing_under_it_is_named_by_its_rim_and_gets_a_step_beside_it() {
    let quad = |from: f64, to: f64, y: f64| {
        format!("v {from} {y} {from}\nv {from} {y} {to}\nv {to} {y} {to}\nv {to} {y} {from}\nf -4 -3 -2 -1\n")
    };
    let files = file("yard.obj", quad(0.0, 20.0, 0.0) + &quad(6.0, 14.0, 2.3));
    let last_leg = |scenario: &Value| {
        let mut simulation = simulate(scenario, &files).unwrap();
        simulation.run_to_end();
        simulation.report().first.course.unwrap().legs.remove(0)
    };
    for (x, z) in [(1, 1), (16, 11), (15, 10), (10, 15), (10, 18), (2, 9), (12, 3), (9, 10)] {
        let course = json!({ "start": [x, 0, z], "checkpoints": [{ "at": [10, 3.2, 10], "radius": 0.45 }] });
        let scenario = json!({ "version": 1, "level": { "mesh": { "url": "yard.obj" } }, "course": course });
        let leg = last_leg(&scenario);
        let [ledge_x, _, ledge_z] = leg.reason.unwrap().at;
        let from_middle = (ledge_x - 10.0).abs().max((ledge_z - 10.0).abs());
        assert!((from_middle - 4.0).abs() < 0.05, "from ({x}, {z}), the rim is put at ({ledge_x}, {ledge_z})");
        assert_eq!(last_leg(&edited(&scenario, &leg.level_fix.unwrap().edits)).status, Reached);
    }
}
