use crate::support::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{CrowdReport, Simulation};

fn crowd(boxes: &[Value], crowd: Value) -> Value {
    json!({ "version": 1, "level": { "boxes": boxes }, "crowd": crowd, "duration": 3600 })
}

fn stations(places: &[[f64; 3]], radius: f64) -> Vec<Value> {
    places.iter().map(|at| json!({ "at": at, "radius": radius })).collect()
}

fn report(simulation: &Simulation) -> CrowdReport {
    simulation.report().first.crowd.unwrap()
}

/// The agents that overlap another by more than half a radius, by trying every pair.
fn overlapping(simulation: &Simulation) -> usize {
    let feet: Vec<_> = simulation.agents(0).map(|agent| DVec3::from(agent.position)).collect();
    let overlap = |a: DVec3, b: DVec3| a.xz().distance(b.xz()) < 0.6 && (a.y - b.y).abs() < 1.8;
    (0..feet.len()).filter(|&a| (0..feet.len()).any(|b| a != b && overlap(feet[a], feet[b]))).count()
}

/// The mean share of the agents that overlap, and the fewest goals that any has reached.
fn watch(scenario: &Value, seconds: u32) -> (f64, usize, CrowdReport) {
    let (mut simulation, mut overlaps) = (simulate(scenario, &Files::new()).unwrap(), 0);
    for _ in 0..seconds * 6 {
        simulation.step(10);
        overlaps += overlapping(&simulation);
    }
    let (report, fewest) = (report(&simulation), simulation.agents(0).map(|agent| agent.done).min().unwrap());
    let share = overlaps as f64 / f64::from(seconds * 6) / simulation.agents(0).count() as f64;
    println!("{:.2}% overlap; at least {fewest} goals each; {report:?}", 100.0 * share);
    (share, fewest, report)
}

#[test]
fn two_that_meet_head_on_pass_without_touching_and_hardly_lose_time() {
    let scenario = crowd(
        &[floor(24.0, 2.6)],
        json!({ "count": 2, "stations": stations(&[[2.0, 0.0, 1.3], [22.0, 0.0, 1.3]], 0.0) }),
    );
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    // 19.2 m at 6 m/s take 192 ticks.
    for _ in 0..210 {
        simulation.step(1);
        let feet: Vec<_> = simulation.agents(0).map(|agent| DVec3::from(agent.position)).collect();
        assert!(feet[0].distance(feet[1]) >= 0.79, "{feet:?}");
    }
    assert_eq!(report(&simulation).arrivals, 2);
}

#[test]
fn opposite_streams_all_get_through_a_door_for_one_however_it_is_turned() {
    for seed in 0..sample(24) as u32 {
        let (placement, length) = (Placement::random(&mut Dice::new(seed)), [0.4, 2.0, 4.0][seed as usize % 3]);
        let boxes = [
            floor(30.0, 12.0),
            block([13.0, 0.0, 0.0], [13.0 + length, 3.0, 5.4]),
            block([13.0, 0.0, 6.6], [13.0 + length, 3.0, 12.0]),
        ];
        let settings =
            json!({ "count": 30, "method": "walk", "stations": stations(&[[5.0, 0.0, 6.0], [25.0, 0.0, 6.0]], 4.0) });
        let (overlap, fewest, report) = watch(&placement.scenario(&crowd(&boxes, settings)), 90);
        assert!(fewest >= 2 && overlap < 0.05 && report.falls == 0 && report.stuck == 0, "seed {seed}");
    }
}

#[test]
fn agents_take_turns_at_a_gap_and_none_falls_in() {
    // A body that is slow to brake is jostled more on the narrow piers.
    for (body, most_overlap) in [(json!({}), 0.1), (json!({ "acceleration": 20 }), 0.25)] {
        let boxes = [
            floor(12.0, 10.0),
            block([12.0, -1.0, 4.0], [15.0, 0.0, 6.0]),
            block([17.5, -1.0, 4.0], [20.0, 0.0, 6.0]),
            block([20.0, -1.0, 0.0], [32.0, 0.0, 10.0]),
        ];
        let mut scenario =
            crowd(&boxes, json!({ "count": 20, "stations": stations(&[[5.0, 0.0, 5.0], [27.0, 0.0, 5.0]], 3.5) }));
        scenario["body"] = body;
        let (overlap, fewest, report) = watch(&scenario, 90);
        assert!(fewest >= 1 && overlap < most_overlap && report.falls == 0 && report.arrivals >= 40);
    }
}

#[test]
fn a_wandering_crowd_keeps_moving_and_apart_and_overlaps_without_avoidance() {
    for seed in 0..sample(16) as u32 {
        let mut boxes = pillar_room(&mut Dice::new(seed));
        boxes.push(floor(32.0, 32.0));
        let mut scenario = crowd(&boxes, json!({ "count": 120 }));
        let (overlap, fewest, _) = watch(&scenario, 30);
        assert!(overlap < 0.01 && fewest >= 1);
        scenario["crowd"]["avoidance"] = false.into();
        assert!(watch(&scenario, 5).0 > 0.05);
    }
}

#[test]
fn the_report_counts_the_overlaps_that_every_pair_shows() {
    let mut simulation =
        simulate(&crowd(&[floor(40.0, 9.0)], json!({ "count": 150, "avoidance": false })), &Files::new()).unwrap();
    for _ in 0..20 {
        simulation.step(17);
        assert_eq!(report(&simulation).overlapping, overlapping(&simulation));
    }
}

#[test]
fn planning_is_spread_over_ticks() {
    // Every agent arrives within a few ticks, again and again.
    let mut simulation = simulate(
        &crowd(
            &[floor(3.0, 3.0), block([0.0, -1.0, 0.0], [60.0, 0.0, 60.0])],
            json!({ "count": 400, "avoidance": false, "stations": stations(&[[30.0, 0.0, 30.0]], 14.0) }),
        ),
        &Files::new(),
    )
    .unwrap();
    let plans = (0..300).map(|_| {
        simulation.step(1);
        report(&simulation).plans
    });
    let most = plans.collect::<Vec<_>>().windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
    assert!((1..=8).contains(&most), "{most}");
}

#[test]
fn only_the_crowd_that_jumps_by_traces_casts_them() {
    let report = {
        let mut simulation =
            simulate(&serde_json::from_str(include_str!("../../scenes/crowd.json")).unwrap(), &Files::new()).unwrap();
        simulation.step(900);
        simulation.report()
    };
    let [traced, linked] = [0, 1].map(|pane| report.panes[pane].crowd.clone().unwrap());
    println!("{traced:?} {linked:?}");
    assert!(traced.traces_cast > 2.0 * 900.0 * 300.0 && linked.traces_cast == 0.0);
    assert!([traced, linked].iter().all(|crowd| crowd.jumps > 100 && crowd.arrivals > 150));
}

#[test]
fn a_crowd_with_no_room_or_no_floor_is_refused() {
    let refused = |settings| refusal(&crowd(&[floor(6.0, 6.0)], settings), &Files::new());
    assert!(refused(json!({ "count": 500 })).starts_with("crowd.count: is 500, but the floor is full"));
    assert!(
        refused(json!({ "count": 5, "stations": stations(&[[30.0, 0.0, 3.0]], 2.0) }))
            .starts_with("crowd.stations[0]: has no floor")
    );
}

#[test]
fn ten_seconds_back_is_never_more_than_a_second_of_replay_and_gives_the_same_state() {
    let mut simulation = simulate(&crowd(&[floor(20.0, 20.0)], json!({ "count": 4 })), &Files::new()).unwrap();
    for tick in [60 * 3599 + 17, 60 * 1000 + 59] {
        simulation.seek(tick - 600);
        let hash = simulation.state_hash();
        simulation.step(600);
        simulation.take_tick_times(0);
        simulation.seek(tick - 600);
        assert!(simulation.take_tick_times(0).ticks < 60 && simulation.state_hash() == hash);
    }
}

#[test]
fn a_station_out_of_reach_is_a_problem_and_no_goal_is_counted() {
    // The gap is 8 m, and the body clears 4.8 m.
    let boxes = [floor(10.0, 8.0), block([18.0, -1.0, 0.0], [28.0, 0.0, 8.0])];
    let stations = stations(&[[5.0, 0.0, 4.0], [23.0, 0.0, 4.0]], 3.0);
    let mut scenario = crowd(&boxes, json!({ "count": 6, "stations": stations }));
    scenario["duration"] = json!(10);
    let report = run(&scenario);
    assert_eq!((report.success, report.first.crowd.unwrap().arrivals), (false, 0));
    assert!(report.first.problems[0].message.contains("no route"));
}

/// By minute, the goals reached; and the agents that have stayed within 3 m of one spot for a whole minute.
fn minutes(scenario: &Value, minutes: usize) -> (Vec<usize>, usize, CrowdReport) {
    let (mut simulation, mut seconds) = (simulate(scenario, &Files::new()).unwrap(), Vec::new());
    for _ in 0..=60 * minutes {
        seconds.push(simulation.agents(0).map(|agent| (DVec3::from(agent.position), agent.done)).collect::<Vec<_>>());
        simulation.step(60);
    }
    let done = |second: usize| seconds[second].iter().map(|(_, done)| done).sum::<usize>();
    let stays = |&agent: &usize| {
        seconds.windows(61).any(|minute| minute.iter().all(|now| now[agent].0.distance(minute[0][agent].0) < 3.0))
    };
    let arrivals = (0..minutes).map(|minute| done(60 * minute + 60) - done(60 * minute)).collect();
    let (stuck, report) = ((0..seconds[0].len()).filter(stays).count(), report(&simulation));
    println!("seed {}, {}: {arrivals:?} arrivals, {stuck} stuck; {report:?}", scenario["seed"], scenario["crowd"]);
    (arrivals, stuck, report)
}

fn assert_the_scene_keeps_moving(method: &str) {
    let mut scenario: Value = serde_json::from_str(include_str!("../../scenes/crowd.json")).unwrap();
    (scenario["panes"], scenario["duration"]) = (json!([]), json!(3600));
    for seed in 1..=sample(3).max(1) {
        for (count, avoidance) in [(20, true), (20, false), (sample(1000), true), (sample(1000), false)] {
            scenario["seed"] = json!(seed);
            scenario["crowd"] = json!({ "count": count, "method": method, "avoidance": avoidance });
            let (arrivals, stuck, report) = minutes(&scenario, 5);
            assert_eq!((stuck, report.stuck), (0, 0));
            // Twenty agents' arrivals in a minute vary by a tenth through chance alone.
            assert!(count == 20 || 10 * arrivals[4] >= 9 * arrivals[0]);
        }
    }
}

#[test]
fn nobody_in_the_crowd_scene_is_stuck_by_traces_and_arrivals_keep_up() {
    assert_the_scene_keeps_moving("step-height");
}

#[test]
fn nobody_in_the_crowd_scene_is_stuck_by_links_and_arrivals_keep_up() {
    assert_the_scene_keeps_moving("generated");
}

#[test]
fn agents_walk_round_a_wall_when_the_queue_to_jump_it_takes_longer() {
    let arrivals = |method: &str| {
        let boxes = [floor(40.0, 40.0), block([19.6, 0.0, 8.0], [20.4, 1.0, 32.0])];
        let stations = stations(&[[7.0, 0.0, 20.0], [33.0, 0.0, 20.0]], 6.5);
        let mut scenario = crowd(&boxes, json!({ "count": 80, "method": method, "stations": stations }));
        let jump = |from: f64, to: f64| json!({ "kind": "jump", "from": [from, 0, 20], "to": [to, 0, 20] });
        scenario["level"]["links"] = json!([jump(18.0, 22.0), jump(22.0, 18.0)]);
        minutes(&scenario, 1).2
    };
    // The jump is the shorter way for everyone, but takes one agent at a time.
    let [walked, linked] = ["walk", "manual-links"].map(arrivals);
    assert!(linked.jumps >= 10 && 10 * linked.arrivals >= 9 * walked.arrivals);
}

#[test]
fn by_traces_agents_get_over_a_wall_from_right_against_it_and_onto_a_small_plateau() {
    for seed in 0..sample(160) as u32 {
        let mut dice = Dice::new(seed);
        let (height, side) = (dice.between(0.6, 1.4), dice.between(1.6, 3.0));
        let boxes = [
            floor(30.0, 16.0),
            block([10.0, 0.0, 0.0], [10.0 + dice.between(0.2, 1.5), height, 16.0]),
            block([20.0 - side / 2.0, 0.0, 8.0 - side / 2.0], [20.0 + side / 2.0, height, 8.0 + side / 2.0]),
        ];
        // In its middle, or on its very edge, where the navmesh is anywhere between the two heights.
        let goal = [20.0 - f64::from(seed % 2) * (side / 2.0 - dice.between(0.0, 0.1)), height / 2.0, 8.0];
        let stations = stations(&[[9.55, 0.0, dice.between(4.0, 12.0)], goal], 0.0);
        let scenario = crowd(&boxes, json!({ "count": 1, "method": "step-height", "stations": stations }));
        // The way is 11 m at most: under 2 s of running.
        assert!(minutes(&Placement::random(&mut dice).scenario(&scenario), 1).0[0] >= 12, "seed {seed}");
    }
}

#[test]
fn by_traces_an_agent_jumps_onto_a_ledge_that_has_a_tall_wall_close_behind() {
    let boxes =
        [floor(14.0, 6.0), block([10.0, 0.0, 0.0], [12.2, 0.8, 6.0]), block([12.2, 0.0, 0.0], [14.0, 4.0, 6.0])];
    let stations = stations(&[[9.5, 0.0, 3.0], [11.5, 0.8, 3.0]], 0.0);
    let scenario = crowd(&boxes, json!({ "count": 1, "method": "step-height", "stations": stations }));
    // The wall is 2.7 m from the start, and the high ray is 2.88 m long.
    assert!(minutes(&scenario, 1).0[0] >= 12);
}

#[test]
fn an_agent_that_cannot_go_on_is_a_problem_that_says_where() {
    // The navmesh leads up onto the platform, but the traces pass under it.
    let boxes = [floor(14.0, 7.0), block([7.0, 1.0, 1.5], [12.0, 1.3, 5.5])];
    let stations = stations(&[[2.0, 0.0, 3.5], [10.0, 1.3, 3.5]], 0.0);
    let mut scenario = crowd(&boxes, json!({ "count": 1, "method": "step-height", "stations": stations }));
    scenario["duration"] = json!(65);
    let report = run(&scenario);
    assert_eq!((report.success, report.first.crowd.unwrap().stuck), (false, 1));
    let message = "An agent was stuck for a minute at (6.6, 0, 3.5), on its way to (10, 1.3, 3.5).";
    assert_eq!(report.first.problems[0].message, message);

    scenario["crowd"]["method"] = json!("generated");
    assert!(run(&scenario).success);
}
