//! Whole courses through the air, by generated links and by the voxel search.

use crate::race::obstacle_course;
use crate::support::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{LegStatus, Move, Report};

const JUMPING: usize = 4;
const EVERY_MOVE: [usize; 2] = [5, 6];

fn chasm() -> Value {
    serde_json::from_str(include_str!("../../scenes/chasm.json")).unwrap()
}

fn courses(report: Report) -> Vec<CourseReport> {
    report.panes.into_iter().map(|pane| pane.course.unwrap()).collect()
}

#[test]
fn every_move_cuts_the_lap_by_a_quarter() {
    let [jumping, every] = &courses(run(&obstacle_course(&[JUMPING, EVERY_MOVE[0]])))[..] else { panic!() };
    assert_eq!((jumping.reached, every.reached, every.missed_jumps), (13, 13, 0));
    assert!(every.time <= 0.75 * jumping.time, "{} s against {} s", every.time, jumping.time);
}

#[test]
fn both_planners_finish_both_courses_turned_and_moved() {
    for seed in 0..sample(16) as u32 {
        let placement = if seed == 0 { Placement::default() } else { Placement::random(&mut Dice::new(seed)) };
        for scenario in [obstacle_course(&EVERY_MOVE), chasm()] {
            let report = run(&placement.scenario(&scenario));
            assert!(
                report.success,
                "{placement:?}: {:?}",
                courses(report).iter().map(|course| course.reached).collect::<Vec<_>>()
            );
            let courses = courses(report);
            println!("{seed}: {:.2} s and {:.2} s", courses[0].time, courses[1].time);
            assert!(courses.iter().all(|course| course.missed_jumps == 0));
        }
    }
}

#[test]
fn the_chasm_cannot_be_crossed_without_the_hook() {
    let mut scenario = chasm();
    scenario["body"]["hookRange"] = 0.into();
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    simulation.seek(u32::MAX);
    assert!(
        courses(simulation.report())
            .iter()
            .flat_map(|course| &course.legs)
            .all(|leg| leg.status == LegStatus::Unreachable)
    );
}

/// Islands in the void with anchors between them, and checkpoints on them and in the air.
fn archipelago(dice: &mut Dice) -> Value {
    let (mut boxes, mut anchors, mut checkpoints, mut at) = (Vec::new(), Vec::new(), Vec::new(), DVec3::ZERO);
    for _ in 0..5 {
        let half = DVec3::new(dice.between(2.0, 5.0), 0.0, dice.between(2.0, 5.0));
        boxes.push(json!({ "min": (at - half - DVec3::Y).to_array(), "max": (at + half).to_array(), "yaw": dice.between(0.0, 90.0) }));
        checkpoints.push(json!({ "at": (at + DVec3::Y * dice.between(0.5, 3.5)).to_array(), "radius": 0.7 }));
        let next = at
            + plan::lift(
                DVec2::from_angle(dice.between(-1.2, 1.2)) * dice.between(11.0, 20.0),
                dice.between(-2.0, 2.0),
            );
        let over = at.midpoint(next) + plan::lift(dice.direction(), dice.between(6.0, 10.0));
        anchors.push(json!({ "at": over.to_array() }));
        at = next;
    }
    let mut either = |value: f64| [0.0, value][dice.below(2)];
    let body = json!({ "hookRange": 13, "bounceSpeed": either(12.0), "acceleration": either(12.0), "airControl": either(6.0), "maxAirSpeed": 6 });
    let panes =
        ["generated", "voxel"].map(|method| json!({ "name": method, "patch": { "course": { "method": method } } }));
    let (level, course) =
        (json!({ "boxes": boxes, "anchors": anchors }), json!({ "start": [0, 0, 0], "checkpoints": checkpoints }));
    json!({ "version": 1, "level": level, "body": body, "course": course, "panes": panes, "voxels": { "budget": 20000 } })
}

#[test]
fn the_mover_completes_every_planned_route_on_random_levels_with_anchors() {
    let (mut reached, mut swung, count) = ([0; 2], [0; 2], sample(96) as u32);
    for seed in 0..count {
        let mut simulation = simulate(&archipelago(&mut Dice::new(seed)), &Files::new()).unwrap();
        simulation.seek(u32::MAX);
        for (planner, pane) in simulation.report().panes.into_iter().enumerate() {
            let course = pane.course.unwrap();
            let failed = course.legs.iter().filter(|leg| leg.status == LegStatus::Failed).count();
            assert!(failed == pane.problems.len() && course.missed_jumps == 0, "seed {seed}: {course:?}");
            reached[planner] += course.reached as u32;
            swung[planner] += course.legs.iter().filter(|leg| leg.moves.contains(&Move::Swing)).count() as u32;
        }
    }
    println!("of {} legs, {reached:?} reached and {swung:?} swung", 5 * count);
    assert!(swung.iter().all(|&legs| legs > count), "{swung:?}");
}

#[test]
fn a_voxel_search_that_runs_out_of_budget_says_so() {
    let mut scenario = chasm();
    scenario["voxels"] = json!({ "budget": 3 });
    let report = run(&scenario);
    assert!(!report.success && report.panes[1].problems[0].message.contains("gave up"));
    assert_eq!(report.panes[1].problems[0].path, "course.checkpoints[0]");
    assert_eq!(courses(report)[1].legs[0].status, LegStatus::Failed);
}
