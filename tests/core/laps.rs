use crate::clockworks::clockwork;
use crate::every_move::any_gifted;
use crate::playgrounds::adventure;
use crate::support::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{LapPlan, LapReport, LapSearch, Scenario, Simulation};

fn begin(scenario: &Value, plan: Value) -> Result<LapSearch, Refusal> {
    LapSearch::new(&Scenario::from_json(&scenario.to_string())?, &Files::new(), LapPlan::from_json(&plan.to_string())?)
}

fn search(scenario: &Value, plan: Value) -> Result<LapSearch, Refusal> {
    let mut search = begin(scenario, plan)?;
    while !search.advance()?.done {}
    Ok(search)
}

/// Runs the scenario that a search writes. Gives the lap's report, and its feet and footing on each tick.
#[track_caller]
fn replayed(search: &LapSearch) -> (LapReport, Vec<(DVec3, bool)>) {
    let (lap, mut trace) = (search.report().unwrap(), Vec::new());
    let mut simulation = Simulation::new(&search.scenario().unwrap().unwrap(), &Files::new()).unwrap();
    for _ in 0..=ticks_in(lap.time) {
        trace.extend(simulation.agents(lap.lap_pane).map(|agent| (agent.position.into(), agent.grounded)));
        simulation.step(1);
    }
    let pane = simulation.report().panes.remove(lap.lap_pane);
    let course = pane.course.unwrap();
    assert_eq!((course.reached, pane.problems), (course.legs.len(), Vec::new()));
    assert_eq!(course.legs.iter().map(|leg| leg.time).collect::<Vec<_>>(), lap.legs);
    assert!(course.legs.iter().all(|leg| !leg.moves.contains(&Move::Reset)));
    assert!(lap.recording.hash.is_some() && lap.time <= lap.planned_time);
    (lap, trace)
}

#[track_caller]
fn best(scenario: &Value, effort: f64) -> (LapReport, Vec<(DVec3, bool)>) {
    replayed(&search(scenario, json!({ "effort": effort })).unwrap())
}

fn course(level: Value, body: Value, start: [f64; 3], checkpoints: Value) -> Value {
    json!({ "version": 1, "level": level, "body": body, "course": { "start": start, "checkpoints": checkpoints } })
}

/// The default body touches a checkpoint of the default radius from 0.9 m away, here after 40 m.
fn straight(body: Value) -> Value {
    course(json!({ "boxes": [floor(60.0, 6.0)] }), body, [1.0, 0.0, 3.0], json!([{ "at": [41.9, 0.9, 3] }]))
}

#[test]
fn a_straight_run_cannot_be_bettered_and_the_search_ends_early() {
    let (lap, _) = best(&straight(json!({ "runSpeed": 7 })), 0.02);
    assert_near(lap.time, 40.0 / 7.0, TICK);
    assert!(lap.steps < 0.8 * lap.budget, "{} of {}", lap.steps, lap.budget);
}

#[test]
fn with_air_control_it_hops_at_the_speed_that_the_equations_allow() {
    // A hop lasts 2 x 8 / 20 s, and gains 10 m/s in each second of that: 10 m/s in the mean. A walker never leaves 6.
    let mut scenario = straight(json!({ "airControl": 10 }));
    scenario["course"]["method"] = json!("walk");
    let (lap, _) = best(&scenario, 0.02);
    assert_near(lap.planned_time, 40.0 / 6.0, 2.0 * TICK);
    assert!((40.0 / 10.1..1.04 * 40.0 / 10.0).contains(&lap.time), "{}", lap.time);
    assert!(!lap.recording.inputs.contains('v'), "{}", lap.recording.inputs);
}

#[test]
fn it_touches_a_wide_checkpoint_where_a_ray_of_light_would_be_reflected() {
    let checkpoints = json!([{ "at": [11, 0.9, 12], "radius": 5 }, { "at": [21, 0.9, 1] }]);
    let (lap, _) =
        best(&course(json!({ "boxes": [floor(24.0, 20.0)] }), json!({}), [1.0, 0.0, 1.0], checkpoints), 0.03);
    let least = (2.0 * f64::hypot(10.0, 11.0 - 5.4) - 0.9) / 6.0;
    assert!((least..least + 3.0 * TICK).contains(&lap.time), "{} against {least}", lap.time);
}

#[test]
fn it_takes_a_teleporter_that_is_on_its_way() {
    let link = json!({ "kind": "teleport", "from": [7, 0, 3], "to": [35, 0, 3] });
    let mut scenario = straight(json!({ "airControl": 10 }));
    (scenario["level"]["links"], scenario["course"]["method"]) = (json!([link]), json!("manual-links"));
    // It is entered from 0.5 m away. On either side a hop covers s in t, where s = 6 t + 5 t^2.
    let hop = |way: f64| ((36.0 + 20.0 * way).sqrt() - 6.0) / 10.0;
    let (lap, _) = best(&scenario, 0.02);
    assert!(lap.time >= hop(5.5) + hop(6.0) && lap.time < 0.92 * lap.planned_time, "{lap:?}");
}

#[test]
fn it_neither_falls_beyond_max_drop_nor_stands_where_it_is_forbidden() {
    // The checkpoint is straight below, but the way down is by a terrace, and then round a lawn.
    let boxes =
        [floor(30.0, 24.0), block([0.0, 0.0, 0.0], [6.0, 6.0, 24.0]), block([6.0, 0.0, 20.0], [10.0, 3.0, 24.0])];
    let level = json!({ "boxes": boxes, "forbidden": [block([6.0, -1.0, 5.0], [20.0, 1.0, 15.0])] });
    let (lap, trace) =
        best(&course(level, json!({ "airControl": 4 }), [3.0, 6.0, 2.0], json!([{ "at": [9, 0.5, 2] }])), 0.02);
    let stands: Vec<_> = trace.iter().filter(|(_, grounded)| *grounded).map(|(feet, _)| *feet).collect();
    assert!(lap.time < lap.planned_time);
    assert!(stands.windows(2).all(|two| two[0].y - two[1].y <= 4.0));
    assert!(!stands.iter().any(|feet| feet.y < 1.0 && feet.x < 20.0 && (5.0..15.0).contains(&feet.z)));
    // Nor does it dive through the checkpoint, and leave the fall for after the finish.
    assert!(stands.last().unwrap().y <= 4.0);
}

#[test]
fn it_goes_out_of_its_way_for_the_switch_that_opens_a_door() {
    let door =
        json!({ "min": [12, 0, 0], "max": [13, 9, 6], "path": [[0, 10, 0]], "speed": 50, "when": { "switch": "key" } });
    let level =
        json!({ "boxes": [floor(30.0, 6.0)], "props": [door], "switches": [{ "name": "key", "at": [1, 1, 3] }] });
    let scenario = course(level, json!({ "airControl": 10 }), [10.0, 0.0, 3.0], json!([{ "at": [26, 0.9, 3] }]));
    let (lap, trace) = best(&scenario, 0.04);
    assert!(trace.iter().any(|(feet, _)| feet.x <= 1.9));
    assert!(lap.time < 0.85 * (8.1 + 23.2) / 6.0, "{lap:?}");
}

#[test]
fn on_random_courses_every_lap_replays_in_the_clear_and_most_are_quicker() {
    let (mut whole, mut quicker) = (0, 0);
    for seed in 0..sample(192) as u32 {
        let mut dice = Dice::new(seed);
        let (level, start, end) = if seed % 2 == 0 {
            let (level, [start, end]) = clockwork(&mut dice, 2);
            (level, start, end)
        } else {
            let (settings, start) = adventure(&mut dice, 2);
            let last = settings["boxes"].as_array().unwrap().last().unwrap();
            let end = vector(&last["min"]).midpoint(vector(&last["max"])).with_y(vector(&last["max"]).y);
            (settings, start, end)
        };
        let body = any_gifted(&mut dice);
        let scenario = course(level, json!(body), start.into(), json!([{ "at": (end + DVec3::Y / 2.0).to_array() }]));
        let (lap, trace) = match search(&scenario, json!({ "effort": 0.006, "seed": seed })) {
            Ok(search) => replayed(&search),
            Err(refusal) => {
                let is_unfinished = simulate(&scenario, &Files::new()).is_err() || !run(&scenario).success;
                assert!(is_unfinished, "seed {seed}: {refusal}");
                continue;
            }
        };
        let lowest = Body { height: body.least_height(), ..body };
        for list in ["boxes", "hazards"].into_iter().filter_map(|list| scenario["level"][list].as_array()) {
            assert!(trace.iter().all(|(feet, _)| least_clearance(*feet, &lowest, list) > -0.01), "seed {seed}");
        }
        (whole, quicker) = (whole + 1, quicker + usize::from(lap.time < lap.planned_time));
    }
    println!("random courses: {quicker} of {whole} are quicker");
    assert!(whole >= sample(96) && 2 * quicker > whole, "{quicker} of {whole}");
}

#[test]
fn a_seed_decides_the_lap_and_a_search_that_is_left_keeps_the_best_so_far() {
    let scenario = crate::race::obstacle_course(&[5]);
    let with_seed = |seed: u32| search(&scenario, json!({ "effort": 0.01, "seed": seed })).unwrap().report().unwrap();
    let whole = with_seed(1);
    assert_eq!(whole, with_seed(1));
    assert_ne!(whole.recording, with_seed(2).recording);
    assert!(whole.history.windows(2).all(|two| two[1].time < two[0].time && two[1].steps > two[0].steps));

    let mut left = begin(&scenario, json!({ "effort": 0.01, "seed": 1 })).unwrap();
    assert_eq!(left.report(), None);
    while left.report().is_none_or(|lap| lap.history.len() < 2) {
        assert!(!left.advance().unwrap().done);
    }
    assert_eq!(replayed(&left).0.time, whole.history[1].time);
}

#[test]
fn a_runner_among_other_agents_laps_alone_and_a_later_lap_takes_the_place_of_an_earlier() {
    let mut scenario = straight(json!({}));
    let runner = json!({ "course": scenario["course"].take(), "body": { "runSpeed": 10 } });
    scenario["agents"] = json!([{ "patrol": { "nodes": { "random": 3 } } }, runner]);
    let first = search(&scenario, json!({ "effort": 0.002 })).unwrap();
    assert_near(replayed(&first).0.time, 4.0, 1.5 * TICK);

    let written = serde_json::from_str(&first.scenario().unwrap().unwrap().to_json()).unwrap();
    let again = search(&written, json!({ "effort": 0, "pane": 1 })).unwrap();
    assert_eq!(
        (replayed(&again).0.lap_pane, again.scenario().unwrap().unwrap().to_json().matches("Record lap").count()),
        (1, 1)
    );
}

#[test]
fn whatever_has_no_whole_lap_is_refused_by_its_field() {
    let refused = |change: &dyn Fn(&mut Value), plan: Value| {
        let mut scenario = straight(json!({}));
        change(&mut scenario);
        search(&scenario, plan).err().expect("it is refused").path.unwrap()
    };
    let too_high = json!([{ "at": [5, 1, 3] }, { "at": [9, 30, 3] }]);
    let added = json!([{ "tick": 5, "do": { "addBox": block([9.0, 0.0, 0.0], [10.0, 1.0, 1.0]) } }]);
    assert_eq!(refused(&|own| own["course"] = Value::Null, json!({})), "course");
    assert_eq!(refused(&|own| own["course"]["checkpoints"] = json!([]), json!({})), "course.checkpoints");
    assert_eq!(refused(&|own| own["course"]["checkpoints"] = too_high.clone(), json!({})), "course.checkpoints[1]");
    assert_eq!(refused(&|own| own["commands"] = added.clone(), json!({})), "commands");
    assert_eq!(refused(&|own| own["panes"] = vec![json!({ "name": "A bot" }); 8].into(), json!({})), "panes");
    assert_eq!(refused(&|_| (), json!({ "pane": 1 })), "pane");
    assert_eq!(refused(&|_| (), json!({ "effort": -1 })), "effort");
}

#[test]
fn a_course_that_ends_where_it_starts_has_a_lap_of_no_time() {
    let mut scenario = straight(json!({}));
    scenario["course"]["checkpoints"] = json!([{ "at": [1, 1, 3] }]);
    assert_eq!(best(&scenario, 1.0).0.time, 0.0);
}
