//! Bodies that go by the method `volume`.

use crate::cells::{any_flyer, ball, clutter};
use crate::support::*;
use crate::voxels::point_in;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{LegStatus, ReasonKind, SentStatus, Simulation, Spawn};

/// A closed hall of 20 by 12 by 20 m.
pub fn hall() -> Vec<Value> {
    let sides = |axis: usize| {
        [[-1.0, 0.0], [[20.0, 12.0, 20.0][axis], [21.0, 13.0, 21.0][axis]]].map(|[low, high]| {
            let (mut min, mut max) = ([-1.0; 3], [21.0, 13.0, 21.0]);
            (min[axis], max[axis]) = (low, high);
            block(min, max)
        })
    };
    (0..3).flat_map(sides).collect()
}

/// The same, with a wall across it that has a window round (10, 8, 8).
pub fn parted_hall(width: f64, height: f64) -> Vec<Value> {
    let ([sill, lintel], [near, far]) =
        ([8.0 - height / 2.0, 8.0 + height / 2.0], [8.0 - width / 2.0, 8.0 + width / 2.0]);
    let parts =
        [[0.0, sill, 0.0, 20.0], [lintel, 12.0, 0.0, 20.0], [sill, lintel, 0.0, near], [sill, lintel, far, 20.0]];
    [hall(), parts.map(|[low, high, first, last]| block([9.9, low, first], [10.1, high, last])).into()].concat()
}

fn across(level: Value, body: Body) -> Value {
    let course = json!({ "start": [2, 0, 8], "checkpoints": [{ "at": [18, 0.4, 8] }], "method": "volume" });
    json!({ "version": 1, "level": level, "body": body, "course": course })
}

fn leg_of(scenario: &Value) -> Leg {
    run(scenario).first.course.unwrap().legs.pop().unwrap()
}

/// Agent 0's feet on every tick.
fn traced(simulation: &mut Simulation) -> Vec<DVec3> {
    let mut trace = vec![DVec3::from(simulation.agents(0).next().unwrap().position)];
    while !simulation.is_finished() {
        simulation.step(1);
        trace.extend(simulation.agents(0).next().map(|own| DVec3::from(own.position)));
    }
    trace
}

#[test]
fn a_way_over_a_wall_is_a_taut_string() {
    let boxes = [hall(), vec![block([9.9, 0.0, 0.0], [10.1, 8.0, 20.0])]].concat();
    // A tangent to the wall's edge, round that, across the top, and the same again, less what the touch saves.
    let (to_edge, radius) = (7.9_f64.hypot(7.6), 0.4);
    let turn = 7.6_f64.atan2(7.9) + (radius / to_edge).asin();
    let string = 2.0 * ((to_edge * to_edge - radius * radius).sqrt() + radius * turn) + 0.2 - 0.9;
    for method in ["volume", "voxel"] {
        let mut scenario = across(json!({ "boxes": boxes }), ball(0.4));
        scenario["course"]["method"] = method.into();
        let flown = 6.0 * leg_of(&scenario).time;
        assert!((string..1.03 * string).contains(&flown), "{flown} m against {string} m");
    }
}

#[test]
fn from_rest_it_takes_as_long_as_its_acceleration_says() {
    let course =
        json!({ "start": [2, 5, 2], "checkpoints": [{ "at": [2, 65.4, 2], "radius": 20 }], "method": "volume" });
    let body = Body { acceleration: 3.0, ..ball(0.4) };
    let leg = leg_of(&json!({ "version": 1, "level": { "boxes": [floor(4.0, 4.0)] }, "body": body, "course": course }));
    assert_near(leg.time, 39.6 / 6.0 + 6.0 / (2.0 * 3.0), 2.0 * TICK);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_flight_touches_nothing_and_keeps_to_its_speed_and_acceleration(seed in 0..u32::MAX) {
        let mut dice = Dice::new(seed);
        let boxes = Placement::random(&mut dice).solids(&clutter(&mut dice));
        let (acceleration, fly_speed) = ([0.0, 2.0, 10.0, 60.0][dice.below(4)], dice.between(1.0, 25.0));
        let body = Body { acceleration, fly_speed, ..any_flyer(&mut dice) };
        let bounds = level_of(&boxes).bounds();
        let places = std::iter::repeat_with(|| point_in(&mut dice, bounds).with_y(bounds.min.y + dice.between(2.1, 4.0)));
        let is_open = |feet: &DVec3| (0..4).all(|down| least_clearance(feet - DVec3::Y * 0.35 * f64::from(down), &body, &boxes) > 0.01);
        let places: Vec<_> = places.take(200).filter(is_open).take(6).collect();
        let checkpoints: Vec<_> = places[1..].iter().map(|feet| json!({ "at": (feet + body.waist()).to_array(), "radius": 0.1 })).collect();
        let course = json!({ "start": places[0].to_array(), "checkpoints": checkpoints, "method": "volume" });
        let scenario = json!({ "version": 1, "level": { "boxes": boxes }, "body": body, "course": course });
        let mut simulation = simulate(&scenario, &Files::new()).unwrap();
        let trace = traced(&mut simulation);
        let legs = simulation.report().first.course.unwrap().legs;
        prop_assert!(legs.iter().all(|leg| leg.status == LegStatus::Reached), "{legs:?}");
        prop_assert!(trace[1..].iter().all(|&feet| least_clearance(feet, &body, &boxes) > 1e-4 * body.radius));
        let velocities: Vec<_> = trace.windows(2).map(|pair| (pair[1] - pair[0]) / TICK).collect();
        prop_assert!(velocities.iter().all(|velocity| velocity.length() < fly_speed + 1e-6));
        prop_assert!(acceleration == 0.0 || velocities.windows(2).all(|pair| pair[0].distance(pair[1]) < acceleration * TICK + 1e-6));
    }

    #[test]
    fn a_window_is_passed_if_the_body_fits_and_is_named_if_not(seed in 0..u32::MAX) {
        let mut dice = Dice::new(seed);
        let (body, placement, is_low) = (any_flyer(&mut dice), Placement::random(&mut dice), dice.below(2) == 0);
        let share = [dice.between(0.6, 0.97), dice.between(1.02, 1.1)][dice.below(2)];
        let shares = if is_low { [1.5, share] } else { [share, 1.5] };
        let [width, height] = [2.0 * body.radius * shares[0], body.height * shares[1]];
        let mut scenario = placement.scenario(&across(json!({ "boxes": parted_hall(width, height) }), body));
        let leg = leg_of(&scenario);
        prop_assert_eq!(leg.status, if share > 1.0 { LegStatus::Reached } else { LegStatus::Unreachable });
        if let Some(reason) = leg.reason {
            prop_assert_eq!(reason.kind, ReasonKind::Narrow);
            prop_assert!(DVec3::from(reason.at).distance(placement.point([10.0, 8.0, 8.0]).into()) < body.height, "{reason:?}");
            let lacking = if is_low { body.height - height } else { 2.0 * body.radius - width };
            prop_assert!((reason.shortfall.unwrap() - lacking).abs() < 0.02, "{reason:?} against {lacking}");
            leg.fix.unwrap().body.into_iter().for_each(|(name, value)| scenario["body"][name] = value.into());
            prop_assert_eq!(leg_of(&scenario).status, LegStatus::Reached);
        }
    }

    #[test]
    fn a_gap_between_two_edges_is_passed_with_little_to_spare(seed in 0..u32::MAX) {
        let mut dice = Dice::new(seed);
        // Two walls that end corner to corner, at some angle.
        let way = DVec2::from_angle(dice.between(0.2, 1.4)) * 0.8 * dice.between(1.03, 1.08);
        let walls = [block([9.0, 0.0, 0.0], [10.0, 12.0, 8.0]), block([10.0 + way.x, 0.0, 8.0 + way.y], [12.0, 12.0, 20.0])];
        let scenario = across(json!({ "boxes": ([hall(), walls.into()].concat()) }), ball(0.4));
        prop_assert_eq!(leg_of(&Placement::random(&mut dice).scenario(&scenario)).status, LegStatus::Reached);
    }
}

/// A wall across the hall, as an OBJ, with a hole of so many sides round a circle. It leans and is turned.
fn pierced_wall(sides: usize, radius: f64, dice: &mut Dice) -> String {
    let (turn, thickness) = (dice.between(0.0, 6.0), [0.0, dice.between(0.05, 1.5)][dice.below(2)]);
    let lean =
        glam::DQuat::from_rotation_z(dice.between(-0.3, 0.3)) * glam::DQuat::from_rotation_y(dice.between(-0.3, 0.3));
    let (mut text, half) = (String::new(), std::f64::consts::PI / sides as f64);
    let rings = [(60.0, 0.0), (radius / half.cos(), 0.0), (radius / half.cos(), thickness), (60.0, thickness)];
    for (ring, (size, depth)) in rings.into_iter().enumerate().take(if thickness > 0.0 { 4 } else { 2 }) {
        for at in (0..sides).map(|side| DVec2::from_angle(turn + 2.0 * half * side as f64) * size) {
            let DVec3 { x, y, z } = lean * DVec3::new(depth, at.x, at.y) + DVec3::new(10.0, 6.0, 8.0);
            text += &format!("v {x} {y} {z}\n");
        }
        for [own, next] in
            (0..sides).filter(|_| ring > 0).map(|side| [side, (side + 1) % sides].map(|own| own + ring * sides + 1))
        {
            text += &format!("f {own} {next} {} {}\n", next - sides, own - sides);
        }
    }
    text
}

proptest! {
    #![proptest_config(seeded(64))]
    #[test]
    fn a_hole_of_any_shape_is_passed_with_little_to_spare(seed in 0..u32::MAX) {
        let mut dice = Dice::new(seed);
        let sides = [3, 4, 5, 6, 7, 16][dice.below(6)];
        // As the manual says, these two may need more.
        let share = [0.95, if sides == 5 || sides == 7 { 1.3 } else { 1.04 }, 1.3][dice.below(3)];
        let scenario = across(json!({ "boxes": hall(), "mesh": { "url": "wall.obj" } }), ball(0.4));
        let mut simulation = simulate(&scenario, &file("wall.obj", pierced_wall(sides, 0.4 * share, &mut dice))).unwrap();
        simulation.run_to_end();
        let leg = simulation.report().first.course.unwrap().legs.remove(0);
        let expected = if share > 1.0 { None } else { Some(ReasonKind::Narrow) };
        prop_assert_eq!(leg.reason.as_ref().map(|reason| reason.kind), expected, "{} sides, {}: {:?}", sides, share, leg);
    }
}

#[test]
fn a_mere_point_on_any_edge_or_corner_is_touched() {
    let (mut dice, solid) = (Dice::new(2), json!({ "min": [8, 3, 8], "max": [10, 4, 11], "yaw": 20 }));
    let corners = parse::<BoxSettings>(&solid).unwrap().corners();
    let places = (0..24)
        .map(|index| corners[index % 8].lerp(corners[(index % 8) ^ 1], [0.0, dice.between(0.0, 1.0)][index / 8 % 2]));
    let checkpoints: Vec<_> = places
        .map(|at| json!({ "at": (at + (at - DVec3::new(9.0, 3.5, 9.5)) * 0.002).to_array(), "radius": 0 }))
        .collect();
    for acceleration in [0.0, 10.0] {
        let mut scenario =
            across(json!({ "boxes": ([hall(), vec![solid.clone()]].concat()) }), Body { acceleration, ..ball(0.4) });
        scenario["course"]["checkpoints"] = checkpoints.clone().into();
        assert_eq!(run(&scenario).first.course.unwrap().reached, 24);
    }
}

#[test]
fn what_else_keeps_it_out_is_named() {
    let sheet = json!([{ "min": [9, -1, -1], "max": [10, 13, 21], "name": "the fire" }]);
    let cases = [
        (json!({ "boxes": hall(), "hazards": sheet }), ReasonKind::Hazard, "the fire"),
        (json!({ "boxes": hall(), "forbidden": sheet }), ReasonKind::Blocked, "level.forbidden[0]"),
        (
            json!({ "boxes": ([hall(), vec![block([9.0, 0.0, 0.0], [10.0, 12.0, 20.0])]].concat()) }),
            ReasonKind::Blocked,
            "No opening",
        ),
        (
            json!({ "boxes": ([hall(), vec![block([15.0, 0.0, 5.0], [20.0, 3.0, 11.0])]].concat()) }),
            ReasonKind::InsideSolid,
            "inside a solid",
        ),
    ];
    for (level, kind, words) in cases {
        let reason = leg_of(&across(level, ball(0.4))).reason.unwrap();
        assert!(reason.kind == kind && reason.message.contains(words), "{reason:?}");
    }
}

#[test]
fn it_lands_to_stand_ducks_to_fit_and_takes_off_from_water() {
    let mut landing = across(json!({ "boxes": parted_hall(2.0, 2.0) }), Body { acceleration: 8.0, ..ball(0.4) });
    landing["course"]["checkpoints"][0] = json!({ "at": [18, 0, 8], "stand": true });
    let ducking =
        across(json!({ "boxes": parted_hall(2.0, 1.2) }), Body { height: 1.8, crouch_height: 1.0, ..ball(0.4) });
    let pool = json!({ "boxes": parted_hall(2.0, 2.0), "water": [block([0.0; 3], [9.0, 3.0, 20.0])] });
    for scenario in [landing, ducking, across(pool, ball(0.4))] {
        let leg = leg_of(&scenario);
        assert!(leg.status == LegStatus::Reached && leg.replans == 0, "{leg:?}");
    }
}

#[test]
fn a_body_that_cannot_fly_is_refused_and_one_that_is_too_slow_stays_on_its_way() {
    let grounded = across(json!({ "boxes": hall() }), Body::default());
    assert!(refusal(&grounded, &Files::new()).starts_with("body.flySpeed: must be above 0"));
    let mut slow = across(json!({ "boxes": hall() }), Body { fly_speed: 1e-6, ..ball(0.4) });
    slow["duration"] = 60.into();
    assert_eq!(leg_of(&slow).status, LegStatus::Pending);
}

#[test]
fn a_level_needs_no_floor() {
    let sheet = file("wall.obj", "v 5 0 0\nv 5 9 0\nv 5 9 20\nv 5 0 20\nf 1 2 3 4\n");
    let mut simulation = simulate(&across(json!({ "mesh": { "url": "wall.obj" } }), ball(0.4)), &sheet).unwrap();
    simulation.run_to_end();
    assert!(simulation.report().success);
    simulation.view(0, None).unwrap().draw_inside();
}

fn door(when: Value) -> Value {
    json!({ "min": [9.8, 7, 7], "max": [10.2, 9, 9], "path": [[0, 0, 2.2]], "speed": 1.5, "wait": 1, "when": when, "name": "the hatch" })
}

#[test]
fn it_waits_for_a_door_and_fetches_only_the_key_that_it_needs() {
    let far = json!({ "min": [1, 11, 1], "max": [2, 11.5, 2], "path": [[1, 0, 0]], "when": { "switch": "other" } });
    let switches = json!([{ "name": "other", "at": [3, 1, 9] }, { "name": "key", "at": [2, 10, 18] }]);
    let levels = [
        (json!({ "props": [door(json!({ "near": 0.3 }))] }), 4.0..7.0),
        (json!({ "props": [door("always".into())] }), 3.3..9.0),
        (json!({ "props": [door(json!({ "switch": "key" })), far], "switches": switches }), 5.8..8.5),
    ];
    for (mut level, seconds) in levels {
        level["boxes"] = parted_hall(2.0, 2.0).into();
        for acceleration in [0.0, 20.0] {
            let scenario = across(level.clone(), Body { acceleration, ..ball(0.4) });
            let leg = leg_of(&Placement { yaw: 33.0, offset: DVec3::splat(50.0) }.scenario(&scenario));
            assert!(
                leg.status == LegStatus::Reached && leg.replans == 0 && seconds.contains(&leg.time),
                "{level}: {leg:?}"
            );
        }
    }
}

#[test]
fn it_slips_between_the_blades_of_a_fan() {
    for phase in [0.0, 0.7, 1.3, 2.9] {
        let fan = json!({ "min": [0, 5, 9.7], "max": [20, 5.3, 10.3], "turn": 360, "turnSpeed": 60, "loop": true, "hazard": true, "phase": phase });
        let corners = [[0.0, 0.0, 6.0, 20.0], [14.0, 0.0, 20.0, 20.0], [6.0, 0.0, 14.0, 6.0], [6.0, 14.0, 14.0, 20.0]];
        let deck = corners.map(|[left, near, right, far]| block([left, 4.0, near], [right, 4.5, far]));
        let mut scenario = across(json!({ "boxes": ([hall(), deck.into()].concat()), "props": [fan] }), ball(0.4));
        scenario["course"]["checkpoints"][0]["at"] = json!([12, 10, 10]);
        assert_eq!(leg_of(&scenario).status, LegStatus::Reached);
    }
}

#[test]
fn a_door_that_it_cannot_open_in_time_or_at_all_is_named() {
    for (key, words) in [
        (json!({ "name": "key", "at": [15, 5, 5] }), "is locked"),
        (json!({ "name": "key", "at": [1, 1, 19], "duration": 0.2 }), "shuts before"),
    ] {
        let level =
            json!({ "boxes": parted_hall(2.0, 2.0), "props": [door(json!({ "switch": "key" }))], "switches": [key] });
        let reason = leg_of(&across(level, ball(0.4))).reason.unwrap();
        assert!(
            reason.kind == ReasonKind::Locked && reason.message.contains("the hatch") && reason.message.contains(words),
            "{reason:?}"
        );
    }
}

#[test]
fn it_takes_goals_at_run_time_and_goes_round_what_is_put_in_its_way() {
    let scenario = json!({ "version": 1, "level": { "boxes": parted_hall(2.0, 2.0) }, "body": ball(0.4) });
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    let mut spawn = Spawn::at([2.0, 5.0, 8.0]);
    spawn.method = Method::Volume;
    let id = simulation.spawn(0, spawn).unwrap();
    assert!(simulation.set_goal(0, id, [18.0, 3.0, 15.0]).unwrap());
    simulation.step(20);
    let shutter = simulation.add_box(0, parse(&block([9.0, 6.0, 6.0], [11.0, 10.0, 10.0])).unwrap()).unwrap();
    simulation.step(60);
    assert_eq!(simulation.report().first.spawned[0].status, SentStatus::Lost);
    simulation.move_box(0, shutter, parse(&block([12.0, 2.0, 5.0], [13.0, 11.0, 14.0])).unwrap()).unwrap();
    simulation.run_to_end();
    let report = simulation.report().first.spawned.remove(0);
    assert!(
        report.status == SentStatus::Arrived && DVec3::from(report.at).distance(DVec3::new(18.0, 3.0, 15.0)) < 0.05
    );
}

#[test]
fn patrols_fly_by_every_rule_and_measure() {
    let patrols = [
        json!({ "nodes": { "random": 12 }, "metric": "path", "rule": "best", "closed": true }),
        json!({ "nodes": { "random": 150 }, "metric": "time", "precision": 1 }),
        json!({ "nodes": { "points": [[2, 0, 2], [18, 9, 3], [5, 10, 15]] } }),
        json!({ "nodes": { "random": 8 }, "rule": "game-search" }),
    ];
    for mut patrol in patrols {
        patrol["method"] = "volume".into();
        let scenario =
            json!({ "version": 1, "level": { "boxes": parted_hall(1.0, 1.0) }, "body": ball(0.4), "patrol": patrol });
        let mut simulation = simulate(&scenario, &Files::new()).unwrap();
        let bounds = Bounds::of(traced(&mut simulation));
        assert!(simulation.report().success, "{patrol}: {:?}", simulation.report().first.problems);
        assert!(bounds.size().y > 4.0 && bounds.max.y < 12.0, "{patrol}: {bounds:?}");
    }
}

#[test]
fn fighters_chase_each_other_through_the_air() {
    let mut scenario = scenarios_in("scenes").into_iter().find(|(name, _)| name == "arena").unwrap().1;
    (scenario["body"], scenario["duration"]) = (json!({ "flySpeed": 5 }), 60.into());
    scenario["agents"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|agent| agent["fighter"]["method"] = "volume".into());
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    let highest = traced(&mut simulation).into_iter().map(|feet| feet.y).fold(0.0, f64::max);
    let fighters: Vec<_> = simulation.report().first.agents.into_iter().filter_map(|agent| agent.fighter).collect();
    let [kills, deaths] =
        [fighters.iter().map(|own| own.kills).sum::<u32>(), fighters.iter().map(|own| own.deaths).sum()];
    assert!(highest > 3.0 && kills > 2 && deaths == kills, "{highest} m, {kills} kills, {deaths} deaths");
}

/// The least gap between two balls, in radii, on any tick.
fn closest_pass(simulation: &mut Simulation) -> f64 {
    let mut least = f64::INFINITY;
    while !simulation.is_finished() {
        simulation.step(1);
        let all: Vec<_> = simulation.agents(0).map(|own| DVec3::from(own.position)).collect();
        let gaps =
            (0..all.len()).flat_map(|own| all[..own].iter().map(|other| other.distance(all[own])).collect::<Vec<_>>());
        least = gaps.fold(least, f64::min);
    }
    least / 0.4 - 2.0
}

#[test]
fn two_that_meet_in_a_slot_pass_over_each_other() {
    let walls = [block([0.0, 0.0, 0.0], [20.0, 12.0, 7.5]), block([0.0, 0.0, 8.5], [20.0, 12.0, 20.0])];
    let flyer = |from: f64, to: f64| json!({ "course": { "start": [from, 5, 8], "checkpoints": [{ "at": [to, 5.4, 8] }], "method": "volume" } });
    let level = json!({ "boxes": ([hall(), walls.into()].concat()) });
    let scenario = json!({ "version": 1, "level": level, "body": ball(0.4), "avoidance": true, "agents": [flyer(2.0, 18.0), flyer(18.0, 2.0)] });
    let mut simulation = simulate(&scenario, &Files::new()).unwrap();
    let gap = closest_pass(&mut simulation);
    assert!(
        gap > -0.05 && simulation.report().success && simulation.tick() < 4 * 60,
        "{gap} radii, {} ticks",
        simulation.tick()
    );
}

#[test]
fn a_flock_keeps_apart_and_takes_turns_at_a_window() {
    let stations = json!([{ "at": [4, 6, 10], "radius": 4 }, { "at": [16, 6, 10], "radius": 4 }]);
    for (window, stations, acceleration) in [(8.0, json!([]), 0.0), (1.3, stations.clone(), 0.0), (2.5, stations, 20.0)]
    {
        let crowd = json!({ "count": if window < 2.0 { 30 } else { 60 }, "method": "volume", "stations": stations });
        let (boxes, body) = (parted_hall(window, window.min(6.0)), Body { acceleration, ..ball(0.4) });
        let scenario =
            json!({ "version": 1, "duration": 90, "level": { "boxes": boxes }, "body": body, "crowd": crowd });
        let (mut simulation, mut overlaps) = (simulate(&scenario, &Files::new()).unwrap(), 0);
        for _ in 0..900 {
            simulation.step(6);
            overlaps += simulation.report().first.crowd.unwrap().overlapping;
            assert!(simulation.agents(0).all(|own| least_clearance(own.position.into(), &body, &boxes) > 0.0));
        }
        let crowd = simulation.report().first.crowd.unwrap();
        assert!(
            crowd.arrivals > 120 && crowd.stuck == 0 && overlaps < 60 * 900 / 50,
            "{window} m: {overlaps}, {crowd:?}"
        );
    }
}

#[test]
fn the_three_maps_of_the_air_find_much_the_same_way() {
    let lengths = ["dense", "octree", "volume"].map(|map| {
        let path = json!({ "from": [2, 1, 8], "to": [18, 1, 8], "map": map });
        let report =
            run(&json!({ "version": 1, "level": { "boxes": parted_hall(3.0, 3.0) }, "body": ball(0.4), "path": path }));
        let path = report.first.path.unwrap();
        assert!(report.success && path.arrived && path.expansions > 0, "{path:?}");
        path.length.unwrap()
    });
    // The body's middle rises 5.5 m to clear the sill.
    let string = 2.0 * 8.0_f64.hypot(5.5);
    assert!(
        lengths.iter().all(|length| (0.99 * string..1.06 * string).contains(length))
            && lengths[2] <= lengths[0].min(lengths[1]),
        "{lengths:?}"
    );
}

#[test]
fn one_route_walks_swims_taut_under_a_wall_and_walks_again() {
    let boxes = [
        block([0.0, -9.0, 0.0], [5.0, 0.0, 4.0]),
        block([25.0, -9.0, 0.0], [30.0, 0.0, 4.0]),
        block([5.0, -9.0, 0.0], [25.0, -8.0, 4.0]),
        block([14.9, -5.0, -9.0], [15.1, 9.0, 13.0]),
    ];
    let level = json!({ "boxes": boxes, "water": [block([5.0, -8.0, 0.0], [25.0, -0.1, 4.0])] });
    let course = json!({ "start": [1, 0, 2], "checkpoints": [{ "at": [29, 0.9, 2] }] });
    let mut simulation = simulate(&json!({ "version": 1, "level": level, "course": course }), &Files::new()).unwrap();
    let lowest = traced(&mut simulation).into_iter().map(|feet| feet.y).fold(0.0, f64::min);
    let leg = simulation.report().first.course.unwrap().legs.remove(0);
    assert!(leg.status == LegStatus::Reached && leg.moves.contains(&Move::Swim), "{leg:?}");
    assert_eq!([leg.moves[0], leg.moves[leg.moves.len() - 1]], [Move::Walk; 2]);
    // Its head just clears the wall.
    assert!((-6.9..-6.79).contains(&lowest), "{lowest}");
}
