//! Any agent's run, saved as a recording.

use crate::links::gap;
use crate::support::*;
use serde_json::json;
use wayleap::Simulation;
use wayleap::internals::*;

/// Runs on for some ticks, and holds the agent's replay to every one of them. Gives the recording's text.
#[track_caller]
fn assert_replays(
    simulation: &mut Simulation,
    id: u32,
    mut before_tick: impl FnMut(&mut Simulation),
    name: &str,
) -> String {
    let feet = |simulation: &Simulation, id| simulation.agents(0).find(|agent| agent.id == id).unwrap().position;
    let mut path = Vec::new();
    while path.len() < 1500 && !simulation.is_finished() {
        simulation.step(1);
        before_tick(simulation);
        path.push(feet(simulation, id));
    }
    let scenario = Scenario::from_link(&simulation.replay(0, id).unwrap().to_link("")).unwrap();
    let mut replay = Simulation::new(&scenario, &Files::new()).unwrap();
    for (tick, at) in path.into_iter().enumerate() {
        replay.step(1);
        assert_eq!(feet(&replay, 0), at, "{name}, on tick {tick}");
    }
    assert!(replay.is_finished(), "{name}");
    assert_eq!(replay.report().first.problems, [], "{name}");
    serde_json::from_str::<serde_json::Value>(&scenario.to_json()).unwrap()["course"]["recording"]["inputs"].to_string()
}

#[test]
fn the_first_agent_of_every_scene_replays_bit_for_bit() {
    let mut tokens = String::new();
    for (name, mut scene) in scenarios_in("scenes") {
        // Of a race, the pane with most moves.
        if let Some(panes) = scene.get_mut("panes").and_then(|panes| panes.as_array_mut()) {
            panes.drain(..panes.len().saturating_sub(2));
        }
        scene.get_mut("crowd").into_iter().for_each(|crowd| crowd["count"] = json!(20));
        let Ok(mut simulation) = simulate(&scene, &Files::new()) else { continue };
        if simulation.agents(0).next().is_some_and(|agent| agent.radius > 0.0) {
            let inputs = assert_replays(&mut simulation, 0, |_| (), &name);
            let is_alone = simulation.report().first.course.is_some();
            assert!(!is_alone || !inputs.contains('o'), "{name} was placed, not played");
            tokens += &inputs;
        }
    }
    assert!("vjcn".chars().all(|token| tokens.contains(token)));
}

#[test]
fn so_does_one_that_was_spawned_late_and_pushed_aside_by_a_box() {
    let mut simulation =
        simulate(&json!({ "version": 1, "level": { "boxes": gap(3.0, 0.0, 6.0) } }), &Files::new()).unwrap();
    simulation.step(45);
    let id = simulation.spawn(0, Spawn::at([1.0, 0.0, 2.0])).unwrap();
    simulation.set_goal(0, id, [14.0, 0.0, 2.0]).unwrap();
    let drop_box = |simulation: &mut Simulation| {
        if simulation.tick() == 60 {
            simulation.add_box(0, BoxSettings { min: [2.0, 0.0, 1.2], max: [3.5, 3.0, 3.0], yaw: 0.0 }).unwrap();
        }
    };
    assert!(assert_replays(&mut simulation, id, drop_box, "spawned").contains('j'));
}

#[test]
fn a_person_steers_upward_in_eighths_of_the_fly_speed() {
    let course = json!({ "start": [2, 0, 2], "checkpoints": [], "recording": { "inputs": "" } });
    let scenario =
        json!({ "version": 1, "level": { "boxes": [floor(9.0, 9.0)] }, "body": { "flySpeed": 4 }, "course": course });
    let (mut simulation, mut control) = (simulate(&scenario, &Files::new()).unwrap(), Control::default());
    control.climb = Some(0.51);
    simulation.record(0, control, 60).unwrap();
    assert_eq!(simulation.recording(0).unwrap().inputs, "c0.5w60");
    assert_near(simulation.agents(0).next().unwrap().position[1], 2.0, 1e-9);
    let mut again = Simulation::new(&simulation.scenario().unwrap(), &Files::new()).unwrap();
    again.run_to_end();
    assert_eq!(again.state_hash(), simulation.state_hash());
}

#[test]
fn exact_tokens_that_make_no_sense_are_refused_and_an_anchor_that_is_not_there_is_ignored() {
    let with = |inputs: &str| {
        let course = json!({ "start": [2, 0, 2], "checkpoints": [], "recording": { "inputs": inputs } });
        json!({ "version": 1, "level": { "boxes": [floor(9.0, 9.0)] }, "body": { "hookRange": 9 }, "course": course })
    };
    for inputs in ["v1w1", "v1,2,3w1", "c.w1", "n0.5w1", "o0,0,0,9999999,0,0,1w1", "o1,2,3w1"] {
        assert!(refusal(&with(inputs), &Files::new()).contains("cannot be read at character 1"), "{inputs}");
    }
    assert_eq!(run(&with("jw1n7w9")).tick, 10);
}
