use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{Scenario, Simulation};

fn gap(recording: impl serde::Serialize) -> Value {
    let checkpoints = json!([{ "at": [4, 0, 2] }, { "at": [13, 0, 2] }]);
    json!({
        "version": 1,
        "level": { "boxes": [floor(6.0, 4.0), block([9.0, -1.0, 0.0], [15.0, 0.0, 4.0])] },
        "course": { "start": [1, 0, 2], "checkpoints": checkpoints },
        "panes": [{ "name": "Bot" }, { "name": "Person", "patch": { "course": { "recording": recording } } }],
    })
}

fn start(inputs: &str) -> Simulation {
    simulate(&gap(json!({ "inputs": inputs })), &Files::new()).unwrap()
}

fn feet(simulation: &Simulation) -> DVec3 {
    simulation.agents(1).next().unwrap().position.into()
}

fn control(steer: [f64; 2], jump: bool) -> Control {
    let mut control = Control::default();
    (control.steer, control.jump) = (steer, jump);
    control
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn any_play_with_any_rewinds_replays_from_its_link_to_the_same_state(seed: u32) {
        let (mut dice, mut live) = (Dice::new(seed), start(""));
        for _ in 0..60 {
            let mut control = control((dice.direction() * dice.between(0.0, 1.3)).into(), dice.below(4) == 0);
            control.reset = dice.below(30) == 0;
            match dice.below(10) {
                0 => live.seek(live.tick().saturating_sub(dice.below(90) as u32)),
                1 => drop(live.look_ahead(100)),
                _ => {}
            }
            live.record(1, control, 1 + dice.below(20) as u32).unwrap();
        }
        let link = Scenario::from_json(&gap(live.recording(1)).to_string()).unwrap().to_link("");
        let mut replay = Simulation::new(&Scenario::from_link(&link).unwrap(), &Files::new()).unwrap();
        replay.seek(live.tick());
        prop_assert_eq!(replay.state_hash(), live.state_hash());
        prop_assert_eq!(&replay.report().panes[1].problems, &[]);
        prop_assert_eq!(replay.draw_frame(0).layers().count(), live.draw_frame(0).layers().count());
    }
}

#[test]
fn written_inputs_move_the_body_as_the_manual_says() {
    // A quarter turn from +x is +z. Half strength for 20 ticks is 1 m, and full strength for 10 is another.
    let mut simulation = start("t32 s4 w20 t-32 s8 w10");
    simulation.seek(30);
    assert_near(feet(&simulation).distance(DVec3::new(2.0, 0.0, 3.0)), 0.0, 1e-9);
}

#[test]
fn a_person_takes_checkpoints_by_the_same_rules_and_stops_at_the_last() {
    let mut live = start("");
    assert!(live.record(1, control([1.0, 0.0], false), 46).unwrap());
    assert!(live.record(1, control([1.0, 0.0], true), 30).unwrap());
    assert!(!live.record(1, control([1.0, 0.0], false), 500).unwrap());
    assert_eq!(live.recording(1).unwrap().inputs, "s8w46jw30w36");
    let course = live.report().panes.remove(1).course.unwrap();
    assert_eq!((course.reached, course.method, course.jumps.len(), course.missed_jumps), (2, None, 1, 0));
    assert_near(course.time, (12.0 - 0.806) / 6.0, 1.0 / 60.0);
}

#[test]
fn a_fall_from_the_level_is_a_missed_jump_and_returns_to_the_last_checkpoint() {
    let mut simulation = start("s8w25jw1s0w120");
    simulation.run_to_end();
    let course = simulation.report().panes.remove(1).course.unwrap();
    assert_eq!((course.missed_jumps, course.legs[1].moves.contains(&Move::Reset)), (1, true));
    assert_eq!(course.legs[1].status, LegStatus::Pending);
    assert_near(feet(&simulation).x, 4.0 - 0.8, 0.11);
}

#[test]
fn a_replay_that_ends_elsewhere_says_so() {
    let mut live = start("");
    live.record(1, control([1.0, 0.0], false), 30).unwrap();
    let mut scenario = gap(live.recording(1));
    assert_eq!(run(&scenario).panes[1].problems, []);
    scenario["body"] = json!({ "runSpeed": 6.001 });
    assert_eq!(run(&scenario).panes[1].problems[0].path, "course.recording.hash");
}

/// Links that were shared hold such hashes, so the mover must go on giving this one.
#[test]
fn a_recording_from_format_version_1_still_replays() {
    let report = run(&gap(json!({ "inputs": "s8w20t3w26jw1t-5w70", "hash": "7d0bdc27d029393b" })));
    assert_eq!(report.panes[1].problems, []);
}

#[test]
fn inputs_that_cannot_be_read_are_refused_with_their_place() {
    let refused = |inputs: &str| refusal(&gap(json!({ "inputs": inputs })), &Files::new());
    assert_eq!(refused("s8w4s9w1"), "panes[1].patch.course.recording.inputs: cannot be read at character 5, \"s9\".");
    for damaged in ["w0", "w", "t", "j2", "é", "w-1", "t99999999999999999999"] {
        assert!(refused(damaged).contains("cannot be read at character 1"), "{damaged}");
    }
    assert!(refused("w864000w1").contains("longer than the limit"));
}
