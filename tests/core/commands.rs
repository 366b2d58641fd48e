//! A simulation that a game drives.

use crate::links::gap;
use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{EventKind, LegStatus, SentStatus, Simulation};

fn game(boxes: &[Value]) -> Simulation {
    simulate(&json!({ "version": 1, "level": { "boxes": boxes } }), &Files::new()).unwrap()
}

fn solid(min: [f64; 3], max: [f64; 3]) -> BoxSettings {
    BoxSettings { min, max, yaw: 0.0 }
}

fn feet(simulation: &Simulation, id: u32) -> DVec3 {
    simulation.agents(0).find(|agent| agent.id == id).unwrap().position.into()
}

fn sent(simulation: &mut Simulation, from: [f64; 3], to: [f64; 3]) -> u32 {
    let id = simulation.spawn(0, Spawn::at(from)).unwrap();
    assert!(simulation.set_goal(0, id, to).unwrap());
    id
}

fn news(simulation: &Simulation) -> Vec<(u32, EventKind)> {
    simulation.events(0, 0, u32::MAX).map(|event| (event.agent, event.kind)).collect()
}

#[test]
fn an_agent_that_is_sent_over_a_gap_arrives_in_the_time_of_a_straight_run() {
    let mut simulation = game(&gap(3.0, 0.0, 4.0));
    simulation.step(30);
    let id = sent(&mut simulation, [1.0, 0.0, 2.0], [13.0, 0.0, 2.0]);
    assert!(!simulation.is_finished());
    simulation.run_to_end();
    assert_near(feet(&simulation, id).distance(DVec3::new(13.0, 0.0, 2.0)), 0.0, 0.05);
    assert_near(simulation.events(0, 0, u32::MAX).next().unwrap().tick.into(), 30.0 + 12.0 / 6.0 * 60.0, 3.0);
    assert_eq!(news(&simulation), [(id, EventKind::Arrived)]);
    let tick = simulation.tick();
    simulation.step(10);
    assert!(simulation.tick() == tick + 10 && simulation.is_finished() && simulation.report().success);
}

#[test]
fn a_wall_that_goes_up_loses_the_route_and_its_removal_gives_it_back() {
    let mut simulation = game(&[floor(20.0, 4.0)]);
    let id = sent(&mut simulation, [1.0, 0.0, 2.0], [19.0, 0.0, 2.0]);
    simulation.step(30);
    let wall = simulation.add_box(0, solid([10.0, 0.0, -6.0], [11.0, 5.0, 10.0])).unwrap();
    simulation.step(200);
    assert!(wall == 1 && feet(&simulation, id).x < 10.0 && !simulation.report().success);
    assert_eq!(simulation.report().first.spawned[0].status, SentStatus::Lost);
    simulation.remove_box(0, wall).unwrap();
    simulation.run_to_end();
    assert_eq!(news(&simulation), [(id, EventKind::Lost), (id, EventKind::Arrived)]);
}

#[test]
fn a_crate_is_a_step_up_to_a_ledge_that_was_too_high() {
    let mut simulation = game(&gap(0.0, 2.6, 4.0));
    let id = simulation.spawn(0, Spawn::at([1.0, 0.0, 2.0])).unwrap();
    assert!(!simulation.set_goal(0, id, [10.0, 2.6, 2.0]).unwrap());
    simulation.add_box(0, solid([4.0, 0.0, 1.0], [6.0, 1.3, 3.0])).unwrap();
    simulation.run_to_end();
    assert_near(feet(&simulation, id).distance(DVec3::new(10.0, 2.6, 2.0)), 0.0, 0.05);
}

#[test]
fn a_body_is_put_out_of_a_box_at_once_and_falls_when_its_box_has_gone() {
    let mut simulation = game(&[floor(20.0, 8.0), block([14.0, 0.0, 2.0], [17.0, 3.0, 5.0])]);
    let [low, high] = [[5.0, 0.0, 4.0], [15.5, 3.0, 3.5]].map(|at| simulation.spawn(0, Spawn::at(at)).unwrap());
    simulation.move_box(0, 1, solid([4.0, 0.0, 2.0], [7.0, 3.0, 5.0])).unwrap();
    assert!(clearance(feet(&simulation, low), &Body::default(), &block([4.0, 0.0, 2.0], [7.0, 3.0, 5.0])) > -1e-6);
    simulation.step(30);
    assert_near(feet(&simulation, high).y, 3.0 - 20.0 * 0.5 * 0.5 / 2.0, 1e-9);
}

#[test]
fn a_course_goes_round_a_box_that_is_put_in_its_way_and_gives_up_at_a_wall() {
    let course = json!({ "start": [1, 0, 4], "checkpoints": [{ "at": [19, 0, 4] }] });
    for (depth, status) in [(6.0, LegStatus::Reached), (14.0, LegStatus::Unreachable)] {
        let scenario = json!({ "version": 1, "level": { "boxes": [floor(20.0, 8.0)] }, "course": course });
        let mut simulation = simulate(&scenario, &Files::new()).unwrap();
        simulation.step(20);
        simulation.add_box(0, solid([10.0, 0.0, -6.0], [11.0, 5.0, depth])).unwrap();
        simulation.seek(u32::MAX);
        assert_eq!(simulation.report().first.course.unwrap().legs[0].status, status);
    }
}

#[test]
fn a_link_is_switched_off_for_one_agent_or_for_all() {
    let level =
        json!({ "boxes": gap(9.0, 0.0, 4.0), "links": [{ "kind": "teleport", "from": [4, 0, 2], "to": [17, 0, 2] }] });
    let mut simulation = simulate(&json!({ "version": 1, "level": level }), &Files::new()).unwrap();
    let ids = [1.0, 2.0].map(|x| simulation.spawn(0, Spawn::at([x, 0.0, 2.0])).unwrap());
    let have_routes = |simulation: &mut Simulation| ids.map(|id| simulation.set_goal(0, id, [19.0, 0.0, 2.0]).unwrap());
    simulation.set_link_open(0, 0, false, Some(ids[0])).unwrap();
    assert_eq!(have_routes(&mut simulation), [false, true]);
    simulation.set_link_open(0, 0, false, None).unwrap();
    // It stays off through a repair, and stops an agent that has set out.
    simulation.add_box(0, solid([0.0, 0.0, 0.0], [0.5, 1.0, 0.5])).unwrap();
    simulation.step(200);
    assert!(
        feet(&simulation, ids[1]).x < 6.0 && simulation.route(0, [1.0, 0.0, 2.0], [19.0, 0.0, 2.0], None).is_none()
    );
    simulation.set_link_open(0, 0, true, Some(ids[1])).unwrap();
    assert_eq!(have_routes(&mut simulation), [false, true]);
    simulation.set_link_open(0, 0, true, None).unwrap();
    assert_eq!(have_routes(&mut simulation), [true, true]);
}

#[test]
fn agents_that_avoid_each_other_keep_going_while_a_crate_is_dragged() {
    let scenario = json!({ "version": 1, "avoidance": true, "level": { "boxes": gap(3.0, 0.0, 8.0) } });
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    (0..4).map(f64::from).for_each(|z| _ = sent(&mut simulation, [1.0, 0.0, 1.0 + z], [14.0, 0.0, 1.0 + 1.7 * z]));
    let at = |tick: u32| f64::from(tick % 100) / 50.0;
    let crate_at = |tick| solid([1.0 + at(tick), 0.0, 6.5], [2.0 + at(tick), 1.0, 7.5]);
    let id = simulation.add_box(0, crate_at(0)).unwrap();
    for tick in 1..400 {
        simulation.move_box(0, id, crate_at(tick)).unwrap();
        simulation.step(1);
    }
    assert!(simulation.report().first.spawned.iter().all(|agent| agent.status == SentStatus::Arrived));
}

#[test]
fn the_nearest_floor_and_a_straight_walk_keep_a_radius_from_the_edge() {
    let simulation = game(&gap(3.0, 0.0, 4.0));
    let view = simulation.view(0, None).unwrap();
    assert_near(
        DVec3::from(view.nearest_floor([7.0, 1.0, 2.0]).unwrap()).distance(DVec3::new(5.6, 0.0, 2.0)),
        0.0,
        1e-6,
    );
    let [short, long] = [5.0, 12.0].map(|x| view.straight_walk([1.0, 0.0, 2.0], [x, 0.0, 2.0]).unwrap());
    assert!(short.arrives && !long.arrives);
    assert_near(long.end[0], 5.6, 1e-6);
}

#[test]
fn a_command_that_does_not_apply_is_refused_and_changes_nothing() {
    let course = json!({ "start": [1, 0, 2], "checkpoints": [{ "at": [9, 0, 2] }], "recording": { "inputs": "" } });
    let scenario = json!({ "version": 1, "level": { "boxes": [floor(10.0, 4.0)] }, "course": course });
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    let (before, mut going, mut bouncing) = (simulation.state_hash(), Control::default(), Control::default());
    (going.go_to, bouncing.bounce) = (Some([5.0, 0.0, 2.0]), true);
    let refusals = [
        (simulation.spawn(0, Spawn::at([50.0, 0.0, 2.0])).map(drop), "spawn.at: no ground"),
        (simulation.set_goal(0, 0, [5.0, 0.0, 2.0]).map(drop), "setGoal.id: agent 0 has a task"),
        (simulation.remove(0, 7), "remove.id: there is no agent 7"),
        (simulation.move_box(0, 3, solid([0.0; 3], [1.0; 3])), "moveBox.id: there is no box 3"),
        (simulation.add_box(0, solid([0.0; 3], [f64::NAN; 3])).map(drop), "addBox.max"),
        (simulation.move_box(0, 0, solid([0.0; 3], [0.1; 3])), "moveBox: no floor would be left"),
        (simulation.remove_box(0, 0), "removeBox: nothing would be left"),
        (simulation.set_link_open(0, 0, false, None), "setLink: there is no link 0"),
        (simulation.record(0, going, 1).map(drop), "goTo: is for a fighter"),
        (simulation.record(0, bouncing, 1).map(drop), "bounce: is for a move that this body does not have"),
    ];
    for (result, start) in refusals {
        assert!(result.as_ref().is_err_and(|refusal| refusal.to_string().starts_with(start)), "{result:?}");
    }
    assert_eq!((simulation.state_hash(), simulation.scenario()), (before, Scenario::from_json(&scenario.to_string())));
}

#[test]
fn a_logged_command_that_an_edit_has_spoilt_is_a_problem_and_keeps_its_id() {
    let spawn = |x: f64| json!({ "tick": 0, "do": { "spawn": { "at": [x, 0, 2] } } });
    let commands = [spawn(50.0), spawn(1.0), json!({ "tick": 5, "do": { "setGoal": { "id": 1, "at": [8, 0, 2] } } })];
    let report = run(&json!({ "version": 1, "level": { "boxes": [floor(10.0, 4.0)] }, "commands": commands }));
    assert_eq!(
        report.first.problems.iter().map(|problem| &problem.path).collect::<Vec<_>>(),
        ["commands[0].do.spawn.at"]
    );
    assert_eq!((report.first.spawned[0].id, report.first.spawned[0].status), (1, SentStatus::Arrived));
}

/// Any command, of which some will be refused.
fn command_at_random(simulation: &mut Simulation, pane: usize, dice: &mut Dice) {
    let at = [dice.between(0.0, 15.0), 0.0, dice.between(0.0, 8.0)];
    let (agent, id) = (dice.below(9) as u32, 2 + dice.below(2) as u32);
    let solid = BoxSettings { min: at, max: [at[0] + 1.0, dice.between(0.3, 3.0), at[2] + 1.0], yaw: at[0] * 20.0 };
    let mut spawn = Spawn::at(at);
    (spawn.avoidance, spawn.body) =
        (Some(agent % 2 == 0), (agent == 0).then(|| Body { radius: 0.3, ..Body::default() }));
    _ = match dice.below(12) {
        0..3 => simulation.spawn(pane, spawn).map(drop),
        3..7 => simulation.set_goal(pane, agent, at).map(drop),
        7 => simulation.add_box(pane, solid).map(drop),
        8 => simulation.move_box(pane, id, solid),
        9 => simulation.remove_box(pane, id),
        10 => simulation.remove(pane, agent),
        _ => simulation.set_link_open(pane, dice.below(3), agent % 3 == 0, (agent > 4).then_some(agent)),
    };
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_run_with_commands_rewinds_and_replays_from_its_link(seed: u32) {
        let mut dice = Dice::new(seed);
        let patrol = json!({ "nodes": { "random": 5 }, "loop": true });
        let tasks = [json!({}), json!({ "patrol": patrol, "crowd": { "count": 3 } }), json!({ "fighter": { "patrol": patrol } })];
        let mut scenario = json!({ "version": 1, "seed": seed, "level": { "boxes": gap(3.0, 0.0, 8.0) } });
        scenario["panes"] = (0..2).map(|_| json!({ "name": "Pane", "patch": tasks[dice.below(3)] })).collect();
        let (mut live, mut hashes) = (simulate(&scenario, &Files::new()).unwrap(), Vec::new());
        for _ in 0..25 {
            if dice.below(8) == 0 {
                live.look_ahead(100);
                live.seek(live.tick().saturating_sub(dice.below(70) as u32));
                // With these, nothing of the future that was left is still to come.
                (0..2).for_each(|pane| _ = live.add_box(pane, solid([0.0, -3.0, 0.0], [1.0, -2.0, 1.0])).unwrap());
                hashes.retain(|&(tick, _)| tick < live.tick());
            }
            (0..3).for_each(|_| command_at_random(&mut live, dice.below(2), &mut dice));
            hashes.push((live.tick(), live.state_hash()));
            live.step(1 + dice.below(40) as u32);
        }
        hashes.push((live.tick(), live.state_hash()));
        let shared = Scenario::from_link(&live.scenario().unwrap().to_link("")).unwrap();
        let mut replayed = Simulation::new(&shared, &Files::new()).unwrap();
        for (tick, hash) in &hashes {
            replayed.seek(*tick);
            prop_assert_eq!((replayed.tick(), &replayed.state_hash()), (*tick, hash));
        }
        prop_assert!(replayed.events(0, 0, u32::MAX).eq(live.events(0, 0, replayed.tick())));
        for (tick, hash) in hashes.iter().rev().step_by(4) {
            live.seek(*tick);
            prop_assert_eq!(&live.state_hash(), hash);
        }
    }
}
