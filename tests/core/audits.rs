//! What a player can do, on levels whose answers are plain from their shape.

use crate::clockworks::prop;
use crate::corpus::{files_of, real_levels};
use crate::support::*;
use serde_json::{Value, json};
use wayleap::FindingKind::{self, *};
use wayleap::internals::*;
use wayleap::{Finding, PaneAudit, Preparation, ReasonKind, Simulation, TargetStatus};

pub fn audited(scenario: &Value) -> Simulation {
    let simulation = simulate(scenario, &Files::new()).unwrap();
    while !simulation.audit().done {}
    simulation
}

pub fn kinds(simulation: &Simulation) -> Vec<FindingKind> {
    simulation.audit_report().unwrap().first.findings.iter().map(|finding| finding.kind).collect()
}

/// Each is run as a scenario of its own, and must show what is claimed.
pub fn assert_witnesses_replay(simulation: &Simulation, scenario: &Value) {
    let PaneAudit { targets, findings, .. } = simulation.audit_report().unwrap().first;
    let files = scenario["level"]["mesh"]["url"].as_str().map_or_else(Files::new, files_of);
    let replay = |id: &str| {
        let witness = simulation.witness(0, id).unwrap().expect(id);
        let mut replay = Preparation::new(&witness, &files, Some(simulation)).finish().unwrap();
        let mut states = vec![replay.agents(0).next().unwrap()];
        while !replay.is_finished() {
            replay.step(1);
            states.extend(replay.agents(0).next());
        }
        let report = replay.report();
        assert!(report.success, "{id}: {:?}", report.first.problems);
        states
    };
    for target in targets.iter().filter(|target| target.status == TargetStatus::Reachable) {
        assert_near((replay(&target.id).len() - 1) as f64 / 60.0, target.time.unwrap(), 1e-3);
    }
    for Finding { id, kind, at, target, .. } in findings.iter().filter(|own| ![Unreachable, Spawn].contains(&own.kind))
    {
        let states = replay(id);
        let (last, audit) = (&states[states.len() - 1], &scenario["audit"]);
        let (end, named) = (DVec3::from(last.position), |name: &Value| {
            audit["targets"].as_array().unwrap().iter().find(|own| own["name"] == *name).unwrap()
        });
        match kind {
            Trap => assert!(last.grounded && end.distance((*at).into()) < 1e-2, "{id} ends at {end}"),
            Escape => assert!(end != end.clamp(vector(&audit["bounds"]["min"]), vector(&audit["bounds"]["max"]))),
            Skip if !scenario["title"].is_string() => {
                let gate = named(&named(&json!(target))["after"]);
                let capsule = |state: &wayleap::AgentState| Capsule {
                    feet: state.position.into(),
                    radius: state.radius,
                    height: state.height,
                };
                let radius = gate["radius"].as_f64().unwrap_or(0.5);
                assert!(states.iter().all(|state| !capsule(state).touches_sphere(vector(&gate["at"]), radius)));
            }
            _ => {}
        }
    }
}

/// With the fix for its first finding, and what that says.
pub fn mended(scenario: &Value) -> Option<(String, Value)> {
    let (simulation, mut scenario) = (audited(scenario), scenario.clone());
    let first = || simulation.audit_report().unwrap().first.findings.into_iter().next();
    let id = first()?.id;
    while !simulation.mend(0, &id).unwrap().done {}
    let Finding { level_fix, fix, .. } = first()?;
    let (message, edits) = level_fix.map(|fix| (fix.message, fix.edits)).or(fix.map(|fix| (fix.message, fix.edits)))?;
    for Edit { path, value, .. } in edits {
        let place = path.iter().fold(&mut scenario, |place, key| match key.as_u64() {
            Some(index) => {
                let mut items = place.as_array().cloned().unwrap_or_default();
                items.resize(items.len().max(index as usize + 1), Value::Null);
                *place = items.into();
                &mut place[index as usize]
            }
            None => &mut place[key.as_str().unwrap()],
        });
        *place = value;
    }
    Some((message, scenario))
}

/// A room of 20 by 10 m with no floor, a spawn near its corner and a coin.
fn room(boxes: &[Value]) -> Value {
    let walls = [[[-1, -1], [0, 11]], [[20, -1], [21, 11]], [[0, -1], [20, 0]], [[0, 10], [20, 11]]];
    let walls = walls.map(|[[x0, z0], [x1, z1]]| json!({ "min": [x0, -8, z0], "max": [x1, 14, z1] }));
    let audit = json!({ "spawns": [[2, 0, 2]], "targets": [{ "name": "coin", "at": [5, 0.5, 2] }] });
    json!({ "version": 1, "level": { "boxes": ([boxes, &walls].concat()) }, "audit": audit })
}

fn ground(x: [f64; 2], top: f64) -> Value {
    block([x[0], -8.0, 0.0], [x[1], top, 10.0])
}

fn pit() -> Value {
    room(&[ground([0.0, 10.0], 0.0), ground([10.0, 20.0], -3.0)])
}

fn set(mut scenario: Value, path: &str, value: Value) -> Value {
    *path.split('.').fold(&mut scenario, |place, key| &mut place[key]) = value;
    scenario
}

fn with_target(mut scenario: Value, target: Value) -> Value {
    scenario["audit"]["targets"].as_array_mut().unwrap().push(target);
    scenario
}

#[track_caller]
fn assert_finds(scenario: &Value, expected: &[FindingKind]) -> PaneAudit {
    let simulation = audited(scenario);
    let report = simulation.audit_report().unwrap().first;
    assert_eq!(kinds(&simulation), expected, "{:#?}", report.findings);
    assert_witnesses_replay(&simulation, scenario);
    report
}

#[track_caller]
fn assert_mended(scenario: &Value, kind: FindingKind) -> Finding {
    let finding = assert_finds(scenario, &[kind]).findings.remove(0);
    let (message, scenario) = mended(scenario).expect("there is a fix");
    assert_eq!(kinds(&audited(&scenario)), [], "after: {message}");
    finding
}

#[test]
fn a_pit_is_a_trap_unless_it_has_an_exit_a_spawn_or_a_way_to_die() {
    let trap = assert_mended(&pit(), Trap);
    assert_near(trap.area.unwrap(), 9.2 * 9.2, 3.0);
    assert_near(trap.jump.unwrap().rise, -3.0, 0.05);
    assert_eq!(trap.reason.unwrap().kind, ReasonKind::Height);
    assert_finds(&with_target(pit(), json!({ "name": "door", "at": [18, 0.5, 5], "exit": true })), &[]);
    assert_finds(
        &with_target(pit(), json!({ "name": "door", "at": [18, 5, 5], "exit": true, "expect": "unreachable" })),
        &[Trap],
    );
    assert_finds(&set(pit(), "audit.spawns", json!([[2, 0, 2], [15, -3, 5]])), &[Spawn]);
    for hazard in [block([19.0, -3.0, 9.0], [20.0, -2.9, 10.0]), block([15.0, 0.0, 5.0], [15.5, 0.5, 5.5])] {
        assert_finds(&set(pit(), "level.hazards", json!([hazard])), &[]);
    }
    assert_finds(&set(pit(), "level.ladders", json!([block([10.0, -3.0, 4.0], [10.2, 0.0, 5.0])])), &[]);
}

#[test]
fn one_small_hole_in_the_floor_of_a_pit_is_a_way_to_die() {
    let slab = |x: [f64; 2], z: [f64; 2]| block([x[0], -8.0, z[0]], [x[1], -3.0, z[1]]);
    for (side, found) in [(0.9, &[][..]), (0.7, &[Trap])] {
        let (x, z) = ([15.0, 15.0 + side], [4.0, 4.0 + side]);
        let floor = [
            slab([10.0, x[0]], [0.0, 10.0]),
            slab([x[1], 20.0], [0.0, 10.0]),
            slab(x, [0.0, z[0]]),
            slab(x, [z[1], 10.0]),
        ];
        assert_finds(&room(&[&[ground([0.0, 10.0], 0.0)], &floor[..]].concat()), found);
    }
}

#[test]
fn floors_that_join_are_one_trap_and_those_that_do_not_are_two() {
    assert_finds(&room(&[ground([0.0, 8.0], 0.0), ground([8.0, 14.0], -3.0), ground([14.0, 20.0], -6.0)]), &[Trap]);
    let pits =
        [ground([0.0, 8.0], 0.0), ground([8.0, 11.0], -3.0), ground([11.0, 14.0], 0.0), ground([14.0, 20.0], -3.0)];
    let areas: Vec<_> =
        assert_finds(&room(&pits), &[Trap, Trap]).findings.iter().map(|own| own.area.unwrap()).collect();
    assert!(areas[0] > 2.0 * areas[1]);
}

#[test]
fn a_slot_too_narrow_for_the_navmesh_and_a_pool_with_high_sides_are_traps() {
    let slot = |width: f64| {
        room(&[ground([0.0, 10.0], 0.0), ground([10.0, 10.0 + width], -3.0), ground([10.0 + width, 20.0], 0.0)])
    };
    assert_mended(&slot(0.85), Trap);
    assert_finds(&slot(0.7), &[]);
    let deep = room(&[ground([0.0, 10.0], 0.0), ground([10.0, 20.0], -7.0)]);
    let pool =
        |surface: f64| set(deep.clone(), "level.water", json!([block([10.0, -7.0, 0.0], [20.0, surface, 10.0])]));
    assert_finds(&pool(-3.0), &[Trap]);
    assert_finds(&pool(-0.3), &[]);
}

#[test]
fn a_player_is_not_held_to_max_drop_forbidden_volumes_or_a_margin() {
    let scenario = with_target(pit(), json!({ "name": "door", "at": [18, -2.5, 5], "exit": true }));
    let scenario = set(set(scenario, "body.maxDrop", json!(1)), "margin", json!(2));
    assert_finds(&set(scenario, "level.forbidden", json!([block([7.0, -9.0, 0.0], [20.0, 9.0, 10.0])])), &[]);
}

/// Below a one-way drop, a locked door leads on to the exit.
fn soft_lock(key: [f64; 3]) -> Value {
    let sides = [
        block([15.0, -3.0, 0.0], [15.5, 14.0, 4.0]),
        block([15.0, -3.0, 6.0], [15.5, 14.0, 10.0]),
        block([15.0, 0.0, 4.0], [15.5, 14.0, 6.0]),
    ];
    let scenario = room(&[&[ground([0.0, 10.0], 0.0), ground([10.0, 20.0], -3.0)], &sides[..]].concat());
    let door = prop(
        [15.1, -3.0, 4.0],
        [15.4, 0.0, 6.0],
        json!({ "path": [[0, 3, 0]], "speed": 3, "when": { "switch": "key" } }),
    );
    let scenario =
        set(set(scenario, "level.props", json!([door])), "level.switches", json!([{ "name": "key", "at": key }]));
    with_target(scenario, json!({ "name": "exit", "at": [18, -2.5, 5], "exit": true }))
}

#[test]
fn a_drop_that_leaves_the_key_behind_is_a_soft_lock() {
    // Also where the quickest way to the drop passes through the key.
    for key in [[2.0, 1.0, 8.0], [6.0, 1.0, 2.0]] {
        let trap = assert_finds(&soft_lock(key), &[Trap]).findings.remove(0);
        assert!(trap.message.contains("without the switch \"key\"") && trap.reason.unwrap().kind == ReasonKind::Locked);
    }
    assert_mended(&soft_lock([2.0, 1.0, 8.0]), Trap);
    assert_finds(&soft_lock([12.0, -2.0, 8.0]), &[]);
    let locked = assert_finds(&soft_lock([2.0, 9.0, 8.0]), &[Trap, Unreachable]).findings.remove(1);
    assert_eq!(locked.reason.unwrap().kind, ReasonKind::Locked);
}

#[test]
fn a_lift_or_a_crusher_is_a_way_out_of_a_pit() {
    let with =
        |motion: Value, y: f64| set(pit(), "level.props", json!([prop([10.0, y, 4.0], [12.5, y + 0.2, 6.5], motion)]));
    assert_finds(&with(json!({ "path": [[0, 2.8, 0]], "speed": 2, "wait": 1, "when": "ridden" }), -3.0), &[]);
    assert_finds(&with(json!({ "path": [[0, 0.3, 0]], "speed": 1, "wait": 1 }), -3.0), &[Trap]);
    let sweeper =
        prop([15.0, -3.0, 4.0], [16.0, -2.0, 5.0], json!({ "path": [[2, 0, 0]], "speed": 1, "hazard": true }));
    assert_finds(&set(pit(), "level.props", json!([sweeper])), &[]);
}

#[test]
fn a_target_is_reached_from_the_quickest_spawn_and_says_how_hard_its_jump_is() {
    let gap = |width: f64| {
        let scenario = room(&[ground([0.0, 8.0], 0.0), ground([8.0 + width, 20.0], 0.0)]);
        with_target(scenario, json!({ "name": "far", "at": [19, 0.5, 2] }))
    };
    let [easy, hard] = [2.0, 5.0].map(|width| assert_finds(&gap(width), &[]).targets.remove(1));
    // A level jump carries 4.8 m, and the body stands out over each edge.
    assert_near(easy.hardest.unwrap().effort, 2.0 / 5.3, 0.05);
    assert!(easy.tolerance.is_none() && hard.tolerance.is_some() && hard.hardest.unwrap().effort > 0.9);
    let near = assert_finds(&set(gap(2.0), "audit.spawns", json!([[2, 0, 2], [13, 0, 2]])), &[]).targets.remove(1);
    assert_eq!((near.spawn, near.hardest), (Some(1), None));
    assert_near(near.time.unwrap(), (6.0 - 0.9) / 6.0, 0.04);
    assert_eq!(assert_mended(&gap(6.0), Unreachable).reason.unwrap().kind, ReasonKind::Gap);
}

#[test]
fn a_target_that_only_a_deadly_jump_touches_is_reachable_and_says_so() {
    let over_the_void =
        |x: f64| with_target(room(&[ground([0.0, 8.0], 0.0)]), json!({ "name": "lure", "at": [x, 0, 5] }));
    let report = assert_finds(&over_the_void(12.0), &[]);
    assert_eq!(report.targets.iter().map(|target| target.fatal).collect::<Vec<_>>(), [false, true]);
    assert_finds(&over_the_void(17.0), &[Unreachable]);
    // The sphere and the body's girth leave room to either side, but less than their two radii.
    assert!((0.1..0.9).contains(&report.targets[1].tolerance.unwrap()), "{:?}", report.targets[1].tolerance);
}

#[test]
fn each_obstacle_is_named_with_no_fix_sought_and_targets_behind_one_share_it() {
    let behind = |parts: &[Value]| {
        let scenario = room(&[&[ground([0.0, 20.0], 0.0)], parts].concat());
        with_target(
            with_target(scenario, json!({ "name": "a", "at": [17, 0.5, 5] })),
            json!({ "name": "b", "at": [18, 0.5, 8] }),
        )
    };
    let wall = |z: [f64; 2]| block([10.0, 0.0, z[0]], [11.0, 14.0, z[1]]);
    let lava = set(behind(&[]), "level.hazards", json!([block([8.0, 0.0, 0.0], [12.0, 9.0, 10.0])]));
    let cases = [
        (behind(&[wall([0.0, 10.0])]), ReasonKind::Blocked),
        (behind(&[wall([0.0, 4.7]), wall([5.3, 10.0])]), ReasonKind::Narrow),
        (lava, ReasonKind::Hazard),
    ];
    for (scenario, kind) in cases {
        let findings = assert_finds(&scenario, &[Unreachable, Unreachable]).findings;
        assert!(
            findings.iter().all(|own| own.reason.as_ref().unwrap().kind == kind && !own.fix_sought),
            "{findings:#?}"
        );
        assert_eq!(findings[1].same_as.as_ref(), Some(&findings[0].id));
    }
    let lone =
        |at: Value, part: Value| with_target(room(&[ground([0.0, 20.0], 0.0), part]), json!({ "name": "a", "at": at }));
    let pillar = block([14.0, 0.0, 4.0], [17.0, 5.0, 7.0]);
    for (at, kind) in [
        (json!([15, 5.5, 5]), ReasonKind::Height),
        (json!([8, 6, 5]), ReasonKind::Height),
        (json!([15.5, 2, 5.5]), ReasonKind::InsideSolid),
    ] {
        assert_eq!(assert_mended(&lone(at, pillar.clone()), Unreachable).reason.unwrap().kind, kind);
    }
}

#[test]
fn a_step_up_to_a_ledge_stands_on_the_floor_below_it() {
    let level = json!({ "boxes": [floor(20.0, 8.0), block([15.0, 0.0, 0.0], [20.0, 2.4, 8.0])] });
    let scenario = with_target(set(room(&[]), "level", level), json!({ "name": "a", "at": [18, 3, 4] }));
    let step = &mended(&scenario).unwrap().1["level"]["boxes"][2];
    assert!((0.0..8.0).contains(&vector(&step["min"]).midpoint(vector(&step["max"])).z), "{step}");
}

#[test]
fn a_gate_is_not_touched_through_a_wall_and_may_be_walked_round() {
    let divided = room(&[ground([0.0, 20.0], 0.0), block([6.0, 0.0, 4.8], [14.0, 14.0, 5.2])]);
    let gated = |scenario: Value, radius: f64| {
        let scenario = with_target(scenario, json!({ "name": "gate", "at": [10, 1, 7.5], "radius": radius }));
        with_target(scenario, json!({ "name": "prize", "at": [19, 0.5, 8], "after": "gate" }))
    };
    // With a title, the replay is not held against the bare sphere.
    assert_finds(&set(gated(divided, 4.0), "title", json!("Behind a wall")), &[Skip]);
    let open = room(&[ground([0.0, 20.0], 0.0)]);
    assert_eq!(assert_mended(&gated(open, 1.0), Skip).jump, None);
}

#[test]
fn escapes_that_join_are_one_and_a_fall_to_death_is_none() {
    let bounds = |x: [f64; 2]| block([x[0], -2.0, -1.0], [x[1], 9.0, 11.0]);
    let open = set(room(&[ground([0.0, 20.0], 0.0)]), "audit.spawns", json!([[8, 0, 2]]));
    assert_mended(&set(open.clone(), "audit.bounds", bounds([-1.0, 15.0])), Escape);
    assert_finds(&set(open.clone(), "audit.bounds", bounds([3.0, 15.0])), &[Escape, Escape]);
    assert_finds(&set(room(&[ground([0.0, 10.0], 0.0)]), "audit.bounds", bounds([0.0, 10.0])), &[]);
    // A pit that lies out of bounds is an escape, and no trap.
    assert_finds(&set(pit(), "audit.bounds", bounds([-1.0, 21.0])), &[Escape]);
}

#[test]
fn a_target_that_should_be_out_of_reach_is_put_out_of_it() {
    let crate_ = room(&[ground([0.0, 20.0], 0.0), block([8.0, 0.0, 4.0], [10.0, 1.4, 6.0])]);
    let finding = assert_mended(
        &with_target(crate_, json!({ "name": "secret", "at": [9, 4.6, 5], "expect": "unreachable" })),
        Reachable,
    );
    assert_eq!(finding.target.as_deref(), Some("secret"));
}

#[test]
fn a_spawn_with_no_room_or_no_target_is_moved() {
    let cell = room(&[ground([0.0, 20.0], 0.0), block([12.0, 0.0, 0.0], [15.0, 14.0, 10.0])]);
    for spawn in [[13.5, 0.0, 5.0], [18.0, 0.0, 5.0]] {
        assert_mended(&set(cell.clone(), "audit.spawns", json!([[2, 0, 2], spawn])), Spawn);
    }
}

#[test]
fn panes_audit_several_bodies() {
    let panes = json!([{ "name": "Plain" }, { "name": "Double jump", "patch": { "body": { "airJumps": 1 } } }]);
    let report = audited(&set(pit(), "panes", panes)).audit_report().unwrap();
    assert_eq!(report.panes.iter().map(|pane| pane.findings.len()).collect::<Vec<_>>(), [1, 0]);
    assert!(report.finished && !report.success);
}

#[test]
fn a_finding_is_the_same_one_when_its_wall_has_moved_a_little() {
    let star = |y: f64| json!({ "name": "star", "at": [5, y, 8] });
    let moved = room(&[ground([0.0, 10.5], 0.0), ground([10.5, 20.0], -3.4)]);
    let before = audited(&with_target(pit(), star(3.0))).audit_report().unwrap();
    let since =
        |scenario: &Value| audited(scenario).audit_report().unwrap().changes_since(&json!(before).to_string()).unwrap();
    let same = since(&with_target(moved.clone(), star(3.0)));
    assert!(same.success && same.panes[0].mended.is_empty() && same.panes[0].retimed.is_empty());
    let worse = since(&set(with_target(moved.clone(), star(9.0)), "audit.spawns", json!([[1, 0, 8]])));
    let changes = &worse.panes[0];
    assert!(!worse.success && changes.new == ["unreachable-1"]);
    assert_eq!([&changes.lost[0].name, &changes.retimed[0].name], ["star", "coin"]);
    assert_eq!(since(&room(&[ground([0.0, 20.0], 0.0)])).panes[0].mended[0].kind, Trap);
    assert!(before.changes_since("{\"course\": 1}").unwrap_err().message.contains("not the JSON report of an audit"));

    let accepted = json!([{ "kind": "trap", "at": before.first.findings[0].at, "note": "A dungeon" }]);
    let report = audited(&set(moved, "audit.accepted", accepted)).audit_report().unwrap();
    assert!(report.success && report.first.accepted[0].note.as_deref() == Some("A dungeon"));
}

#[test]
fn an_audit_is_kept_while_only_what_is_accepted_or_played_changes() {
    let earlier = audited(&pit());
    let again = |scenario: Value| {
        let scenario = Scenario::from_json(&scenario.to_string()).unwrap();
        Preparation::new(&scenario, &Files::new(), Some(&earlier)).finish().unwrap().audit_report().unwrap().finished
    };
    let course = json!({ "start": [2, 0, 2], "checkpoints": [], "recording": { "inputs": "w1" } });
    assert!(
        again(set(pit(), "course", course))
            && again(set(pit(), "audit.accepted", json!([{ "kind": "trap", "at": [0, 0, 0] }])))
    );
    assert!(!again(set(pit(), "body.jumpSpeed", json!(12))) && !again(set(pit(), "audit.spawns", json!([[3, 0, 3]]))));
}

#[test]
fn an_audit_that_cannot_be_made_is_refused_by_its_path() {
    let after = |gate: &str| with_target(pit(), json!({ "name": "prize", "at": [1, 1, 1], "after": gate }));
    let twice = with_target(after("coin"), json!({ "name": "coin", "at": [2, 1, 1] }));
    let cases = [
        (set(pit(), "audit.spawns", json!([])), "audit.spawns: is empty"),
        (set(pit(), "audit", json!({})), "audit.spawns: is empty"),
        (after("gate"), "audit.targets[1].after: there is no target \"gate\""),
        (after("prize"), "audit.targets[1].after: names this target itself"),
        (twice, "audit.targets[1].after: 2 targets are named"),
        (set(pit(), "audit.bounds", block([0.0; 3], [1.0, -1.0, 1.0])), "audit.bounds"),
        (json!({ "version": 1, "audit": { "spawns": [[0, 0, 0]] } }), "audit: needs a level"),
    ];
    for (scenario, start) in cases {
        let message = refusal(&scenario, &Files::new());
        assert!(message.starts_with(start), "{message}");
    }
}

/// With a spawn where a player would most likely be, and targets all over the floor.
pub fn strewn(name: &str, level: Level, body: Body) -> Value {
    let (scenario, mut dice) =
        (json!({ "version": 1, "level": { "mesh": { "url": name } }, "body": body }), Dice::new(1));
    let survey = simulate(&set(scenario.clone(), "reach", json!({})), &files_of(name)).unwrap();
    let (start, mesh) = (survey.report().first.reach.unwrap().findings.unwrap().start, terrain(level, body).mesh);
    let lift = body.height / 3.0;
    let target = |_| json!({ "name": "", "at": (dice.spot(&mesh).at + DVec3::Y * lift).to_array(), "radius": lift });
    set(scenario, "audit", json!({ "spawns": [start], "targets": (0..30).map(target).collect::<Vec<_>>() }))
}

#[test]
#[ignore]
fn on_real_levels_every_witness_replays_and_every_miss_has_a_reason() {
    for (name, level, body) in real_levels() {
        let scenario = strewn(&name, level, body);
        let simulation = simulate(&scenario, &files_of(&name)).unwrap();
        while !simulation.audit().done {}
        assert_witnesses_replay(&simulation, &scenario);
        let targets = simulation.audit_report().unwrap().first.targets;
        assert!(targets.iter().any(|target| target.time.is_some()), "{name}");
        assert!(targets.iter().all(|target| target.time.is_some() != target.reason.is_some()), "{name}");
    }
}
