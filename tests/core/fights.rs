//! Sight, bullets, blows and aim.

use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{FightPlan, FightSweep, FighterReport, Scenario};

pub fn fighter(start: [f64; 3], tree: Value, more: Value) -> Value {
    let mut settings = json!({ "start": start, "method": "walk", "decider": { "tree": tree } });
    settings.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({ "fighter": settings })
}

pub fn dummy(start: [f64; 3], action: &str) -> Value {
    fighter(start, json!({ "do": action }), json!({ "health": 1e6, "facing": 180 }))
}

pub fn fight(boxes: &[Value], seconds: f64, agents: &[Value]) -> Value {
    json!({ "version": 1, "duration": seconds, "level": { "boxes": boxes }, "agents": agents })
}

pub fn fighters(scenario: &Value) -> Vec<FighterReport> {
    run(scenario).first.agents.into_iter().map(|agent| agent.fighter.unwrap()).collect()
}

fn shooter(start: [f64; 3], more: Value) -> Value {
    fighter(start, json!({ "do": "shoot" }), more)
}

/// Hits over shots, for each difficulty, pane and fighter that shoots.
fn hit_rates(scenario: &str, plan: Value, seeds: u32) -> Vec<f64> {
    let plan = FightPlan::from_json(&plan.to_string()).unwrap();
    let mut sweep = FightSweep::new(&Scenario::from_json(scenario).unwrap(), &Files::new(), plan).unwrap();
    let runs: Vec<_> = (0..seeds).map(|seed| sweep.samples(seed).unwrap()).collect();
    let sum = |index: usize, count: fn(&FighterReport) -> u32| {
        f64::from(runs.iter().map(|run| count(&run[index].report)).sum::<u32>())
    };
    let rates = (0..runs[0].len()).map(|index| sum(index, |one| one.hits) / sum(index, |one| one.shots));
    rates.filter(|rate| rate.is_finite()).collect()
}

const RANGE: &str = include_str!("../../scenes/range.json");

/// The shape of the navigation thesis's table 1.
#[test]
fn without_lead_a_moving_target_is_harder_to_hit_and_fast_bullets_suffer_least() {
    let [handgun, handgun_moving, revolver, revolver_moving, pistol, pistol_moving] =
        hit_rates(RANGE, json!({}), 30)[..]
    else {
        panic!("three weapons shoot at two targets");
    };
    assert_eq!((handgun, revolver), (1.0, 1.0));
    assert!(handgun_moving < revolver_moving && revolver_moving < 1.0 && pistol_moving < pistol);
}

#[test]
fn hit_rate_rises_with_difficulty() {
    let rates = hit_rates(RANGE, json!({ "difficulties": [0, 0.25, 0.5, 0.75, 1], "lead": true }), 12);
    let handgun_moving: Vec<_> = rates.chunks(6).map(|rates| rates[1]).collect();
    assert!(handgun_moving.is_sorted_by(|easier, harder| easier < harder), "{handgun_moving:?}");
}

#[test]
fn a_spread_of_bullets_hits_a_body_as_often_as_its_outline_says() {
    let mut scenario = fight(
        &[floor(30.0, 10.0)],
        40.0,
        &[shooter([2.0, 0.0, 5.0], json!({ "weapon": "hose" })), dummy([22.0, 0.0, 5.0], "wait")],
    );
    scenario["weapons"] = json!({ "hose": { "magazine": 5000, "interval": 0, "spread": 5, "speed": 500 } });
    let FighterReport { shots, hits, .. } = fighters(&scenario)[0];
    // From the capsule's middle to its outline: to a side 0.4 m away, or to a cap whose centre is 0.5 m up.
    let outline = |way: DVec2| match way.abs() {
        way if 0.4 * way.y <= 0.5 * way.x => 0.4 / way.x,
        way => 0.5 * way.y + (0.16 - 0.25 * way.x * way.x).sqrt(),
    };
    let mean_angle = plan::compass(360).map(|way| (outline(way) / 20.0).atan().to_degrees()).sum::<f64>() / 360.0;
    assert_near(f64::from(hits) / f64::from(shots), mean_angle / 5.0, 0.03);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_intercept_is_where_bullet_and_target_meet(seed: u32, speed in 1.0..100.0) {
        let mut dice = Dice::new(seed);
        let [offset, velocity] = [30.0, 20.0].map(|most| DVec3::from_array([(); 3].map(|()| dice.between(-most, most))));
        let lag = |time: f64| (offset + velocity * time).length() - speed * time;
        match intercept(offset, velocity, speed) {
            Some(time) => prop_assert!(lag(time).abs() < 1e-6 && lag(0.99 * time) > 0.0),
            None => prop_assert!((0..1000).all(|step| lag(f64::from(step) * 0.05) > 0.0)),
        }
    }

    #[test]
    fn with_lead_every_shot_hits_a_target_of_constant_velocity(seed: u32, speed in 20.0..300.0, pace in 1.0..8.0) {
        let way = Dice::new(seed).direction() * 35.0 + 40.0;
        let mut target = dummy([40.0, 0.0, 40.0], &format!("go-to {} 0 {}", way.x, way.y));
        target["body"] = json!({ "runSpeed": pace, "radius": 1, "height": 2 });
        let aiming = json!({ "weapon": "gun", "aim": { "lead": true }, "sight": { "range": 100, "angle": 360 } });
        // Until it has begun to move, its velocity is not constant.
        let mut shooter = fighter([22.0, 0.0, 25.0], json!({ "sequence": [{ "do": "wait 0.05" }, { "repeat": { "do": "shoot" } }] }), aiming);
        shooter["body"] = target["body"].clone();
        let mut scenario = fight(&[floor(80.0, 80.0)], 4.0, &[shooter, target]);
        scenario["weapons"] = json!({ "gun": { "magazine": 100, "interval": 0.1, "speed": speed } });
        let FighterReport { shots, hits, .. } = fighters(&scenario)[0];
        prop_assert!(shots >= 10 && hits == shots, "{hits} of {shots}");
    }

    #[test]
    fn no_sight_and_no_bullet_passes_a_thin_wall(seed: u32, power in 0.0..9.0_f64) {
        let placement = Placement::random(&mut Dice::new(seed));
        let boxes = [floor(12.0, 6.0), block([3.0, 0.0, 0.0], [3.001, 3.0, 6.0])];
        let bot = shooter([1.0, 0.0, 1.0], json!({ "team": "ours", "sight": { "angle": 360 } }));
        // The person stands against the wall and fires at the target regardless.
        let inputs = format!("h{}afw300", (-placement.yaw / 360.0 * 4096.0).round());
        let person = fighter([2.59, 0.0, 3.0], json!({ "do": "wait" }), json!({ "team": "ours", "weapon": "gun", "recording": { "inputs": inputs } }));
        for (solids, is_open) in [(&boxes[..], false), (&boxes[..1], true)] {
            let mut scenario = placement.scenario(&fight(solids, 3.0, &[bot.clone(), person.clone(), dummy([3.41, 0.0, 3.0], "wait")]));
            scenario["weapons"] = json!({ "gun": { "speed": 10_f64.powf(power), "range": 20 } });
            let [bot, person, target] = &fighters(&scenario)[..] else { unreachable!() };
            prop_assert!(person.shots > 0);
            prop_assert_eq!([bot.shots > 0, person.hits > 0, target.health < 1e6], [is_open; 3]);
        }
    }
}

#[test]
fn sight_has_a_range_a_field_of_view_and_a_memory() {
    let fact = |target: [f64; 3], action: &str, seconds: f64, name: &str| {
        let watcher = fighter([2.0, 0.0, 5.0], json!({ "do": "wait" }), json!({ "memory": 2 }));
        let mut simulation =
            simulate(&fight(&[floor(60.0, 12.0)], seconds, &[watcher, dummy(target, action)]), &Files::new()).unwrap();
        simulation.run_to_end();
        simulation.mind(0, 0).unwrap().blackboard.into_iter().find(|fact| fact.name == name).unwrap().value == Some(1.0)
    };
    // 30 m, and 60° to either side.
    let places = [[31.9, 0.0, 5.0], [32.1, 0.0, 5.0], [5.0, 0.0, 10.1], [5.0, 0.0, 10.3]];
    assert_eq!(places.map(|at| fact(at, "wait", 0.0, "seesEnemy")), [true, false, true, false]);
    // It runs out of range after 1 s.
    assert_eq!([2.9, 3.1].map(|seconds| fact([26.0, 0.0, 5.0], "go-to 58 0 5", seconds, "knowsEnemy")), [true, false]);
}

#[test]
fn a_shield_stops_bullets_from_the_front_alone() {
    for (facing, is_stopped) in [(180, true), (0, false)] {
        let holder = fighter([12.0, 0.0, 3.0], json!({ "do": "shield" }), json!({ "facing": facing, "health": 1e6 }));
        let FighterReport { shots, hits, blocked, .. } =
            fighters(&fight(&[floor(15.0, 6.0)], 3.0, &[shooter([2.0, 0.0, 3.0], json!({})), holder]))[0];
        assert_eq!((shots, blocked, hits), if is_stopped { (9, 9, 0) } else { (9, 0, 9) });
    }
}

#[test]
fn three_revolver_shots_kill_and_the_fallen_start_again_whole() {
    // Shots leave at 0, 0.7 and 1.4 s, and take 0.07 s. The new start is 3 s later.
    let victim = fighter([12.0, 0.0, 3.0], json!({ "do": "wait" }), json!({}));
    let after = |seconds| {
        fighters(&fight(
            &[floor(15.0, 6.0)],
            seconds,
            &[shooter([2.0, 0.0, 3.0], json!({ "weapon": "revolver" })), victim.clone()],
        ))
    };
    assert_eq!([1.4, 1.5, 4.4, 4.5].map(|seconds| after(seconds)[1].health), [30.0, 0.0, 0.0, 100.0]);
    assert_eq!((after(4.5)[0].kills, after(4.5)[1].deaths), (1, 1));
}

#[test]
fn a_bash_throws_a_body_off_a_ledge() {
    let basher = fighter(
        [2.0, 0.0, 2.0],
        json!({ "sequence": [{ "do": "chase" }, { "do": "bash" }, { "do": "wait" }] }),
        json!({}),
    );
    let [basher, victim] = &fighters(&fight(&[floor(10.0, 4.0)], 3.0, &[basher, dummy([9.0, 0.0, 2.0], "wait")]))[..]
    else {
        unreachable!()
    };
    assert_eq!((basher.blows, victim.deaths), (1, 1));
}

#[test]
fn a_persons_fight_replays_from_its_recording() {
    let person = fighter([2.0, 0.0, 3.0], json!({ "do": "wait" }), json!({ "recording": { "inputs": "" } }));
    let mut scenario = fight(&[floor(15.0, 6.0)], 4.0, &[person, dummy([12.0, 0.0, 3.0], "shoot")]);
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    let mut controls = [Control::default(); 4];
    (controls[0].go_to, controls[1].shield) = (Some([5.0, 0.0, 1.0]), true);
    (controls[2].fire, controls[3].fire, controls[3].aim) = (true, true, Some([-1.0, 0.2, 0.3]));
    assert_eq!(controls.map(|control| simulation.record(0, control, 60).unwrap()), [true, true, true, false]);
    let (played, report) = (simulation.state_hash(), simulation.report().first.fighter.unwrap());
    assert!(
        report.hits == 3 && report.ammo == 9 && DVec3::from(simulation.agents(0).next().unwrap().position).x > 4.5,
        "{report:?}"
    );
    scenario["agents"][0]["fighter"]["recording"] = json!(simulation.recording(0));
    assert_eq!((run(&scenario).state_hash, run(&scenario).success), (played, true));
    scenario["agents"][1]["fighter"]["start"] = json!([2, 0, 5]);
    scenario["level"]["boxes"].as_array_mut().unwrap().push(block([0.0, 0.0, 4.0], [15.0, 3.0, 4.2]));
    assert_eq!(run(&scenario).first.problems[0].path, "agents[0].fighter.recording.hash");
}
