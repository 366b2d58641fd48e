//! The double jump. The default body's jump rises 1.6 m and carries 4.8 m, and each air jump adds as much again.

use crate::links::{course, gap, legs, placed, with};
use crate::playgrounds::playground;
use crate::reach::Coverage;
use crate::support::*;
use crate::swings::mover;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;

fn across(width: f64, rise: f64, body: Value) -> Value {
    with(course(json!({ "boxes": gap(width, rise, 4.0) }), [2.0, 0.0, 2.0], &[[10.0 + width, rise, 2.0]]), "body", body)
}

fn air_jumps_in(leg: &Leg) -> bool {
    leg.status == LegStatus::Reached && leg.moves.contains(&Move::AirJump)
}

#[test]
fn a_fresh_press_sets_the_upward_speed_so_many_times_and_a_held_one_does_not() {
    let (level, body) =
        (level_of(&[floor(40.0, 4.0)]), Body { air_jumps: 2, air_jump_speed: Some(6.0), ..Body::default() });
    let flight = |is_pressed: fn(u32) -> bool| {
        let inputs = (0..70).map(|tick| jumping_if(is_pressed(tick), DVec2::X));
        mover(&level, &body).replay(Motion::standing(DVec3::new(1.0, 0.0, 2.0)), inputs)
    };
    let apex = |states: &[Motion]| states.iter().map(|state| state.feet.y).fold(0.0, f64::max);
    let tapped = flight(|tick| [0, 24, 42, 60].contains(&tick));
    assert_near(apex(&tapped), (8.0 * 8.0 + 2.0 * 6.0 * 6.0) / 40.0, 1e-9);
    assert_near(tapped[70].feet.x, 1.0 + 70.0 * 0.1, 1e-9);
    assert_near(apex(&flight(|_| true)), 1.6, 1e-9);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_route_takes_it_where_one_jump_will_not_do_and_only_there(seed: u32) {
        let mut dice = Dice::new(seed);
        let cases = [(dice.between(6.0, 8.4), 0.0), (0.0, dice.between(2.1, 3.0)), (dice.between(1.0, 3.5), 0.0)];
        for (index, (width, rise)) in cases.into_iter().enumerate() {
            let scenario = placed(&gap(width, rise, 4.0), [2.0, 0.0, 2.0], &[[10.0 + width, rise, 2.0]], Placement::random(&mut dice));
            let leg = legs(&with(scenario, "body", json!({ "airJumps": 1 }))).remove(0);
            prop_assert_eq!((leg.status, leg.tight, air_jumps_in(&leg)), (LegStatus::Reached, false, index < 2));
        }
    }
}

#[test]
fn it_is_planned_with_more_jumps_other_speeds_a_run_up_a_bounce_and_by_voxels() {
    let cases = [
        (12.5, 0.0, json!({ "airJumps": 2 })),
        (0.0, 4.5, json!({ "airJumps": 3 })),
        (6.5, 0.0, json!({ "airJumps": 1, "airJumpSpeed": 5 })),
        (0.0, 6.0, json!({ "airJumps": 1, "airJumpSpeed": 14 })),
        (8.0, 0.0, json!({ "airJumps": 1, "acceleration": 20, "airControl": 5, "maxAirSpeed": 6 })),
        (0.0, 5.0, json!({ "airJumps": 1, "bounceSpeed": 12 })),
        (3.0, 0.0, json!({ "airJumps": 1, "jumpSpeed": 0, "airJumpSpeed": 8 })),
    ];
    for (width, rise, body) in cases {
        assert!(air_jumps_in(&legs(&across(width, rise, body.clone()))[0]), "{body}");
    }
    assert!(air_jumps_in(&legs(&with(across(8.0, 0.0, json!({ "airJumps": 1 })), "course/method", json!("voxel")))[0]));
    let aloft = course(json!({ "boxes": [floor(12.0, 12.0)] }), [2.0, 0.0, 2.0], &[[6.0, 5.2, 6.0]]);
    assert!(air_jumps_in(&legs(&with(aloft, "body", json!({ "airJumps": 1 })))[0]));
}

#[test]
fn an_explanation_quotes_both_jumps_and_its_fix_opens_the_leg() {
    for (width, rise, kind, most) in [(12.0, 0.0, ReasonKind::Gap, 9.6), (0.0, 4.2, ReasonKind::Height, 3.2)] {
        let scenario = across(width, rise, json!({ "airJumps": 1 }));
        let Leg { reason: Some(reason), fix: Some(fix), .. } = run(&scenario).first.course.unwrap().legs.remove(0)
        else {
            panic!("no fix")
        };
        // The body stands out over each edge, and rolls over a ledge, by less than its radius.
        assert!(
            reason.kind == kind && (most..most + 0.8).contains(&(width + rise - reason.shortfall.unwrap())),
            "{reason:?}"
        );
        let (name, value) = fix.body.into_iter().next().unwrap();
        assert!(air_jumps_in(&legs(&with(scenario, &format!("body/{name}"), json!(value)))[0]));
    }
}

#[test]
fn its_link_is_drawn_and_its_export_is_enough_to_fly_it() {
    let simulation = simulate(&across(8.0, 0.0, json!({ "airJumps": 1 })), &Files::new()).unwrap();
    assert!(simulation.draw_world(0).layers().any(|(tag, layer)| tag == "link.air-jump" && !layer.lines.is_empty()));
    let link = simulation.export_links(0).into_iter().find(|link| link.kind == Move::AirJump).unwrap();
    let [first, second] = &link.timing.presses[..] else { panic!("{link:?}") };
    let (time, launch) = (f64::from(second.tick - first.tick) / 60.0, DVec3::from(link.launch));
    let at = DVec3::from(first.at) + launch * time - DVec3::Y * 10.0 * time * time;
    assert_near(at.distance(second.at.into()), 0.0, 0.01);
    let left = (8.0 + (64.0 + 40.0 * at.y).sqrt()) / 20.0;
    assert_near((at + launch * left).xz().distance(DVec3::from(link.timing.landing).xz()), 0.0, 0.11);
}

#[test]
fn a_person_plays_it_with_the_jump_button() {
    let mut scenario = across(8.0, 0.0, json!({ "airJumps": 1 }));
    scenario["course"]["recording"] = json!({ "inputs": "" });
    let (mut simulation, mut control) = (simulate(&scenario, &Files::new()).unwrap(), Control::default());
    for (jump, ticks) in [(false, 36), (true, 8), (false, 38), (true, 8), (false, 200)] {
        (control.steer, control.jump) = ([1.0, 0.0], jump);
        simulation.record(0, control, ticks).unwrap();
    }
    assert_eq!(
        simulation.report().first.course.unwrap().legs[0].moves,
        [Move::Walk, Move::Jump, Move::AirJump, Move::Walk]
    );
}

#[test]
fn on_random_levels_the_planner_gets_wherever_an_explorer_with_it_stands() {
    let mut coverage = Coverage::default();
    for seed in 0..sample(80) as u32 {
        let (boxes, start) = playground(&mut Dice::new(seed), 4);
        // Two of these go about as far and as high as one of the usual.
        let body = Body {
            air_jumps: 1,
            jump_speed: 5.5,
            air_jump_speed: (seed % 2 == 0).then_some(4.0),
            max_drop: 1e4,
            ..Body::default()
        };
        let navigator = jumper(level_of(&boxes), body);
        let missed = navigator.terrain.mover().stand(start).map(|start| coverage.add(&navigator, start, seed, 400_000));
        println!("seed {seed}: {:.2?}", missed.iter().flatten().take(3).collect::<Vec<_>>());
    }
    coverage.assert_nearly_whole();
}
