//! Any brain with any planner, alone or in traffic.

use crate::links::gap;
use crate::support::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{Counted, LegStatus, Simulation};

/// Between any two agents' feet, in plan, over the whole run.
fn nearest_approach(simulation: &mut Simulation) -> f64 {
    let mut nearest = f64::INFINITY;
    while !simulation.is_finished() {
        simulation.step(1);
        let feet: Vec<_> = simulation.agents(0).map(|agent| DVec3::from(agent.position)).collect();
        for (index, own) in feet.iter().enumerate() {
            let beside = feet[..index].iter().filter(|other| (other.y - own.y).abs() < 1.8);
            nearest = beside.map(|other| other.xz().distance(own.xz())).fold(nearest, f64::min);
        }
    }
    nearest
}

fn runner_between(start: [f64; 3], end: [f64; 3]) -> Value {
    json!({ "course": { "start": start, "checkpoints": [{ "at": end }] } })
}

#[test]
fn a_runner_and_a_patrol_that_meet_head_on_pass_each_other_only_with_avoidance() {
    let patrol = json!({ "patrol": { "nodes": { "points": [[18, 0, 3], [2, 0, 3]] } } });
    for avoidance in [false, true] {
        let agents = [runner_between([2.0, 0.0, 3.0], [19.0, 0.0, 3.0]), patrol.clone()];
        let scenario =
            json!({ "version": 1, "level": { "boxes": [floor(20.0, 6.0)] }, "avoidance": avoidance, "agents": agents });
        let mut simulation = simulate(&scenario, &Files::new()).unwrap();
        let nearest = nearest_approach(&mut simulation);
        assert!(if avoidance { nearest > 0.7 } else { nearest < 0.2 }, "{nearest}");
        assert!(simulation.report().success);
    }
}

#[test]
fn runners_of_different_bodies_take_turns_at_a_jump() {
    let agents: Vec<_> = (0..4)
        .map(|index| {
            let along = 1.3 * f64::from(index);
            let mut agent = runner_between([1.0 + along, 0.0, 1.2], [14.0 + 2.0 * along, 0.0, 1.2]);
            agent["body"] = json!({ "radius": 0.3 + 0.1 * f64::from(index % 2) });
            agent
        })
        .collect();
    let boxes = [floor(6.0, 2.4), block([9.0, -1.0, 0.0], [24.0, 0.0, 2.4])];
    let scenario = json!({ "version": 1, "level": { "boxes": boxes }, "avoidance": true, "agents": agents });
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    assert!(nearest_approach(&mut simulation) > 0.45);
    for course in simulation.report().first.agents.into_iter().map(|agent| agent.course.unwrap()) {
        assert_eq!((course.legs[0].status, course.jumps.len(), course.missed_jumps), (LegStatus::Reached, 1, 0));
    }
}

#[test]
fn a_runner_that_has_finished_makes_way_in_a_corridor() {
    let agents = [runner_between([5.0, 0.0, 0.9], [8.0, 0.0, 0.9]), runner_between([1.0, 0.0, 0.9], [15.0, 0.0, 0.9])];
    let level = json!({ "boxes": [floor(20.0, 1.8)] });
    let report = run(&json!({ "version": 1, "level": level, "avoidance": true, "agents": agents }));
    assert!(report.success && report.tick < 10 * 60);
}

#[test]
fn an_agent_in_traffic_takes_a_beam_when_its_bridge_has_gone() {
    let ways = [block([6.0, -1.0, 0.0], [14.0, 0.0, 3.0]), block([6.0, -1.0, 6.0], [14.0, 0.0, 6.3])];
    let level = json!({ "boxes": ([gap(8.0, 0.0, 8.0), ways.to_vec()].concat()) });
    let mut simulation = simulate(&json!({ "version": 1, "avoidance": true, "level": level }), &Files::new()).unwrap();
    let id = simulation.spawn(0, Spawn::at([1.0, 0.0, 1.5])).unwrap();
    simulation.set_goal(0, id, [20.0, 0.0, 1.5]).unwrap();
    simulation.step(10);
    simulation.remove_box(0, 2).unwrap();
    simulation.run_to_end();
    assert_eq!(simulation.report().first.spawned[0].status, SentStatus::Arrived);
}

#[test]
fn a_patrol_a_fighter_and_a_crowd_fly_a_gap_that_no_jump_spans() {
    let (near, far) = ([2.0, 0.0, 2.0], [20.0, 0.0, 2.0]);
    let tasks = [
        ("patrol", json!({ "nodes": { "points": [near, far] }, "method": "volume" })),
        ("fighter", json!({ "start": near, "method": "voxel", "patrol": { "nodes": { "points": [near, far] } } })),
        ("crowd", json!({ "count": 1, "method": "volume", "stations": [{ "at": near }, { "at": far }] })),
    ];
    for (name, task) in tasks {
        let level = json!({ "boxes": gap(12.0, 0.0, 4.0) });
        let scenario = json!({ "version": 1, "duration": 10, "level": level, "body": { "flySpeed": 6 }, name: task });
        let (mut simulation, mut has_come) = (simulate(&scenario, &Files::new()).unwrap(), false);
        while !simulation.is_finished() {
            simulation.step(1);
            has_come |= simulation.agents(0).any(|own| DVec3::from(own.position).distance(far.into()) < 1.4);
        }
        assert!(has_come, "{name}");
        assert_eq!(simulation.report().first.problems, [], "{name}");
    }
}

#[test]
fn a_patrol_jumps_by_the_voxel_search() {
    let patrol = json!({ "nodes": { "points": [[2, 0, 2], [13, 0, 2]] }, "method": "voxel", "closed": true });
    let report = run(&json!({ "version": 1, "level": { "boxes": gap(3.0, 0.0, 4.0) }, "patrol": patrol }));
    assert!(report.success && report.first.patrol.unwrap().walked.unwrap() > 20.0);
}

#[test]
fn each_body_has_links_and_reach_of_its_own() {
    let mut agents =
        [runner_between([2.0, 0.0, 2.0], [3.0, 0.0, 2.0]), runner_between([2.0, 0.0, 2.0], [3.0, 0.0, 2.0])];
    // A level jump carries 4.8 m, and at twice the run speed 9.6 m.
    agents[1]["body"] = json!({ "runSpeed": 12 });
    let scenario = json!({ "version": 1, "level": { "boxes": gap(7.0, 0.0, 4.0) }, "agents": agents });
    let simulation = simulate(&scenario, &Files::new()).unwrap();
    let [slow, fast] = [0, 1].map(|id| simulation.view(0, Some(id)).unwrap());
    assert!(slow.export_links().is_empty() && slow.reach().unwrap().out_of_reach > 0.0);
    assert!(!fast.export_links().is_empty() && fast.reach().unwrap().out_of_reach == 0.0);
    assert!(simulation.view(0, Some(2)).is_none());
    assert!(simulation.agents(0).map(|agent| (agent.id, agent.counts)).eq([0, 1].map(|id| (id, Counted::Checkpoints))));
}

#[test]
fn no_two_buttons_share_a_letter_or_a_name_and_every_value_is_a_field_of_the_body() {
    let buttons: Vec<_> = wayleap::moves().into_iter().filter_map(|info| info.button).collect();
    for (a, b) in buttons.iter().flat_map(|a| buttons.iter().map(move |b| (a, b))) {
        assert!(a == b || a.letter != b.letter && a.name != b.name);
        // The manual's other tokens.
        assert!(!"wrfbmlag".contains(a.letter));
    }
    let fields = serde_json::to_value(Body::default()).unwrap();
    wayleap::moves().iter().flat_map(|info| &info.values).for_each(|value| assert!(fields.get(value.name).is_some()));
}
