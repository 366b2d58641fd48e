//! What a level file's nodes become, by `roles` and by their `extras`.

use crate::models::*;
use crate::support::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{Matter, PaneAudit, Role, TargetStatus};

/// A corridor 30 m long with a start at one end and a coin at the other. Its walls cannot be jumped.
fn corridor() -> Sketch {
    let mut sketch = Sketch::default();
    sketch.block("Floor", [0.0, -1.0, 0.0], [30.0, 0.0, 4.0]);
    sketch.empty("PlayerStart", [2.0, 0.0, 2.0]);
    sketch.empty("Coin.001", [28.0, 1.0, 2.0]);
    sketch
}

fn roles(more: Value) -> Value {
    let mut roles = json!({ "playerstart": "spawn", "Coin*": "target" });
    roles.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    roles
}

fn is_reached(audit: &PaneAudit) -> bool {
    audit.targets[0].status == TargetStatus::Reachable
}

fn across(sketch: &mut Sketch, name: &str) -> usize {
    sketch.block(name, [14.0, 0.0, -9.0], [15.0, 9.0, 13.0]);
    sketch.0.nodes.len() - 1
}

#[test]
fn a_pattern_overrules_extras_and_the_longer_pattern_a_shorter() {
    let mut sketch = corridor();
    let bush = across(&mut sketch, "Bush.Large.002");
    assert!(!is_reached(&sketch.audit(roles(json!({})))));
    mark(&mut sketch.0.nodes[bush], json!({ "Role": "Ignore ", "colour": 3 }));
    assert!(is_reached(&sketch.audit(roles(json!({})))));
    assert!(!is_reached(&sketch.audit(roles(json!({ "Bush*": "solid" })))));
    assert!(is_reached(&sketch.audit(roles(json!({ "Bush*": "solid", "b*LARGE*2": "ignore" })))));
    assert!(!is_reached(&sketch.audit(roles(json!({ "Bush*": "hazard" })))));
}

#[test]
fn a_folder_of_coins_is_no_coin_and_a_coins_mesh_is_no_second_one() {
    let mut sketch = Sketch::default();
    sketch.block("Floor", [0.0, -1.0, 0.0], [30.0, 0.0, 4.0]);
    sketch.empty("PlayerStart", [2.0, 5.0, 2.0]);
    sketch.empty("Coins", [0.0; 3]);
    for (name, x) in [("Coin1", 10.0), ("Coin2", 20.0)] {
        let coin = sketch.0.nodes.len();
        sketch.empty(name, [x, 0.0, 2.0]).parent = Some(2);
        sketch.block("CoinMesh", [x - 0.25, 0.5, 1.75], [x + 0.25, 1.0, 2.25]).parent = Some(coin);
    }
    let audit = sketch.audit(roles(json!({})));
    let targets: Vec<_> = audit.targets.iter().map(|target| (&*target.name, target.at)).collect();
    assert_eq!(targets, [("Coin1", [10.0, 0.75, 2.0]), ("Coin2", [20.0, 0.75, 2.0])]);
    assert_eq!((audit.spawns, audit.findings), (vec![[2.0, 0.0, 2.0]], Vec::new()));
}

#[test]
fn a_pattern_that_matches_nothing_is_a_problem() {
    let simulation = corridor().simulate(roles(json!({ "Gem*": "target" }))).unwrap();
    while !simulation.audit().done {}
    let (audit, run) = (simulation.audit_report().unwrap(), simulation.report());
    assert_eq!(audit.first.problems[0].path, "level.mesh.roles.Gem*");
    assert_eq!(run.first.problems, audit.first.problems);
    assert!(!audit.success && !run.success && audit.first.findings.is_empty());
}

#[test]
fn what_cannot_be_used_is_refused_by_its_node() {
    let refusal = |more: Value| corridor().simulate(roles(more)).err().unwrap().to_string();
    for (more, words) in [
        (json!({ "Floor": "lava" }), "level.mesh.roles.Floor: unknown value `lava`"),
        (json!({ "Floor": { "role": "pad", "lunch": 9 } }), "level.mesh.roles.Floor.lunch: there is no field"),
        (json!({ "Floor": "pad" }), "has a pad \"Floor\" that cannot be used. launch: is missing"),
        (json!({ "Floor": { "role": "teleporter", "to": "Exit" } }), "to: no node is named \"Exit\""),
        (json!({ "Floor": { "role": "prop", "switch": "red" } }), "names the switch \"red\", but no node is that"),
        (json!({ "Floor": "ignore" }), "nothing in a.glb is solid"),
        (json!({ "playerstart": "ignore" }), "audit.spawns: is empty"),
    ] {
        assert!(refusal(more.clone()).contains(words), "{}", refusal(more));
    }
}

#[test]
fn a_concave_sheet_of_lava_kills_only_where_it_lies() {
    let mut sketch = corridor();
    let quad = |[x0, z0, x1, z1]: [f64; 4]| {
        let [a, b, c, d] = [[x0, z0], [x0, z1], [x1, z1], [x1, z0]].map(|[x, z]| DVec3::new(x, 0.05, z));
        [Triangle::new([a, b, c]), Triangle::new([a, c, d])]
    };
    // A U, with the start and the coin in its mouth.
    let parts = [
        [-9.0, -1.0, -8.0, 0.0],
        [-8.0, -1.0, 40.0, 0.0],
        [-9.0, 0.0, -8.0, 4.0],
        [-9.0, 4.0, -8.0, 5.0],
        [-8.0, 4.0, 40.0, 5.0],
    ];
    sketch.node("Lava", parts.map(quad).as_flattened());
    assert_eq!(sketch.audit(roles(json!({ "Lava": "hazard" }))).findings, []);
    sketch.node("Lava", &quad([10.0, 0.0, 20.0, 4.0]));
    assert!(!is_reached(&sketch.audit(roles(json!({ "Lava": "hazard" })))));
}

#[test]
fn pads_teleporters_lifts_ladders_and_water_lead_up_a_cliff() {
    for (made, role) in [
        (Move::Pad, json!({ "role": "pad", "launch": [3, 17, 0] })),
        (Move::Teleport, json!({ "role": "teleporter", "to": "Top" })),
        (Move::Ride, json!({ "role": "prop", "path": [[0, 5, 0]], "when": "ridden", "wait": 2 })),
        (Move::Climb, json!("ladder")),
        (Move::Swim, json!("water")),
    ] {
        let mut sketch = corridor();
        sketch.block("Cliff", [20.0, 0.0, 0.0], [30.0, 5.0, 4.0]);
        sketch.empty("Top", [22.0, 5.0, 2.0]);
        sketch.0.nodes[2].at[1] = 6.0;
        sketch.block("Thing", [18.0, 0.0, 1.0], [20.0, if role.is_string() { 5.2 } else { 0.1 }, 3.0]);
        let audit = sketch.audit(roles(json!({ "Thing": role })));
        assert!(audit.targets[0].moves.contains(&made), "{made:?}: {:?}", audit.targets[0]);
    }
}

#[test]
fn any_of_a_doors_buttons_opens_it_and_one_that_is_shot_must_be_seen() {
    let is_opened = |buttons: &[[f64; 3]], shot: bool| {
        let mut sketch = corridor();
        let door = across(&mut sketch, "Door");
        mark(&mut sketch.0.nodes[door], json!({ "role": "prop", "path": [[0, -9.5, 0]], "speed": 9, "switch": "red" }));
        for &at in buttons {
            mark(sketch.empty("Button", at), json!({ "role": "switch", "name": "red", "shot": shot }));
        }
        is_reached(&sketch.audit(roles(json!({}))))
    };
    let (near, beyond, high) = ([8.0, 1.0, 1.0], [22.0, 1.0, 1.0], [8.0, 8.0, 1.0]);
    assert!(is_opened(&[beyond, near], false) && !is_opened(&[beyond, high], false));
    assert!(is_opened(&[high], true) && !is_opened(&[beyond], true));
}

#[test]
fn the_files_body_lies_under_the_scenarios() {
    let mut sketch = corridor();
    sketch.block("Wall", [14.0, 0.0, 0.0], [15.0, 3.0, 4.0]);
    sketch.0.body = json!({ "gravity": 8, "jumpSpeed": 2, "runSpeed": 1.5 }).as_object().unwrap().clone();
    // At 8 m/s, the file's gravity gives a jump of 4 m, and the usual one 1.6.
    for (body, expected) in
        [(json!({}), false), (json!({ "jumpSpeed": 8 }), true), (json!({ "jumpSpeed": 8, "gravity": 20 }), false)]
    {
        let mut scenario = scenario(roles(json!({})));
        scenario["body"] = body;
        let simulation = simulate(&scenario, &sketch.files()).unwrap();
        while !simulation.audit().done {}
        assert_eq!(is_reached(&simulation.audit_report().unwrap().first), expected);
    }
}

#[test]
fn a_fix_edits_only_what_the_scenario_has() {
    let mut sketch = corridor();
    across(&mut sketch, "Lava");
    let simulation = sketch.simulate(roles(json!({ "Lava": "hazard" }))).unwrap();
    while !simulation.audit().done || !simulation.mend(0, "unreachable-1").unwrap().done {}
    let fix = simulation.audit_report().unwrap().first.findings.pop().unwrap().level_fix.unwrap();
    assert!(fix.message.contains("Lava") && fix.edits.is_empty(), "{fix:?}");
}

#[test]
fn an_objs_objects_and_groups_are_nodes_and_are_placed_with_it() {
    let text = "o Floor\nv 0 0 0\nv 3000 0 0\nv 3000 400 0\nv 0 400 0\nf 1 2 3 4\no Start\nv 200 200 0\n\
        o Gem\ng shell\nv 2000 100 50\nv 2020 100 50\nv 2000 120 70\nf 6 7 8\n";
    let mesh = json!({ "url": "a.obj", "scale": 0.01, "up": "z", "roles": { "Start": "spawn", "Gem": "target" } });
    let simulation = simulate(&json!({ "version": 1, "level": { "mesh": mesh }, "audit": {} }), &file("a.obj", text));
    let audit = simulation.unwrap().audit_report().unwrap().first;
    assert_eq!((audit.spawns, audit.targets[0].at), (vec![[2.0, 0.0, -2.0]], [20.1, 0.6, -1.1]));
}

#[test]
fn the_preview_groups_copies_and_proposes_roles_by_whole_words() {
    let mut sketch = corridor();
    for name in ["Coin (2)", "coin_3"] {
        sketch.empty(name, [9.0, 1.0, 2.0]);
    }
    for name in ["StartRoom", "Keystone", "Floorboard", "LavaPool"] {
        across(&mut sketch, name);
    }
    sketch.block("Trigger", [0.0; 3], [1.0; 3]).matter = Matter::Air;
    let scenario = Scenario::from_json(&scenario(json!({})).to_string()).unwrap();
    let groups = scenario.preview_mesh(&sketch.files()).unwrap().unwrap().0.groups;
    let proposed: Vec<_> = groups.iter().filter_map(|own| Some((&*own.pattern, own.count, own.proposed?))).collect();
    assert_eq!(
        proposed,
        [("Coin*", 3, Role::Target), ("LavaPool*", 1, Role::Hazard), ("PlayerStart*", 1, Role::Spawn)]
    );
    assert!(groups.iter().any(|own| own.pattern == "Floor"), "it must not take in the floorboard");
}

#[test]
fn a_coin_over_a_pad_that_throws_straight_up_is_had_on_the_first_bounce() {
    let mut sketch = corridor();
    sketch.block("Mushroom", [27.0, 0.0, 1.0], [29.0, 0.3, 3.0]);
    sketch.0.nodes[2].at[1] = 6.0;
    assert!(is_reached(&sketch.audit(roles(json!({ "Mushroom": { "role": "pad", "launch": 16 } })))));
}

#[test]
fn a_pad_throws_a_player_onto_a_platform_as_it_passes() {
    let mut sketch = corridor();
    sketch.0.nodes[2].at = [18.0, 9.0, 40.0];
    sketch.empty("Pad", [10.0, 0.0, 2.0]);
    // 20 m/s up is at 8 m after 1.45 s, on the way down, by when it has gone 8 m along.
    sketch.block("Ferry", [16.0, 7.5, -6.0], [20.0, 8.0, -2.0]);
    let (pad, ferry) =
        (json!({ "role": "pad", "launch": [5.5, 20, 0] }), json!({ "role": "prop", "path": [[0, 0, 44]], "speed": 6 }));
    let audit = sketch.audit(roles(json!({ "Pad": pad, "Ferry": ferry })));
    assert!([Move::Pad, Move::Ride].iter().all(|made| audit.targets[0].moves.contains(made)), "{:?}", audit.targets[0]);
}

#[test]
fn a_large_switch_or_target_is_had_wherever_it_is_walked_into() {
    let mut sketch = corridor();
    let door = across(&mut sketch, "Door");
    mark(&mut sketch.0.nodes[door], json!({ "role": "prop", "path": [[0, -9.5, 0]], "speed": 9, "switch": "Zone" }));
    sketch.block("Zone", [6.0, -3.0, 0.0], [9.0, 12.0, 4.0]);
    sketch.block("Pillar", [7.0, 0.0, 1.0], [8.0, 12.0, 3.0]);
    sketch.block("Goal", [24.0, 0.0, 0.0], [26.0, 12.0, 4.0]);
    assert_eq!(sketch.audit(roles(json!({ "Zone": "switch", "Goal": "target" }))).findings, []);
}

#[test]
fn a_button_is_shot_from_the_near_side_of_a_gap() {
    let mut sketch = Sketch::default();
    sketch.block("Bank", [0.0, -1.0, 0.0], [8.0, 0.0, 4.0]);
    sketch.block("Bank", [20.0, -1.0, 0.0], [40.0, 0.0, 4.0]);
    sketch.empty("PlayerStart", [2.0, 0.0, 2.0]);
    sketch.empty("Coin", [38.0, 1.0, 2.0]);
    let bridge = json!({ "role": "prop", "path": [[-12, 0, 0]], "speed": 9, "switch": "Button" });
    mark(sketch.block("Bridge", [20.0, -1.0, 0.0], [32.0, -0.1, 4.0]), bridge);
    mark(sketch.empty("Button", [14.0, 8.0, 2.0]), json!({ "role": "switch", "shot": true }));
    assert!(is_reached(&sketch.audit(roles(json!({})))));
}

#[test]
fn water_under_a_bare_surface_goes_down_to_its_bed() {
    let mut sketch = corridor();
    sketch.0.nodes[2].at = [28.0, 11.0, 2.0];
    let [a, b, c, d] = [[20.0, 0.0], [20.0, 4.0], [30.0, 4.0], [30.0, 0.0]].map(|[x, z]| DVec3::new(x, 12.0, z));
    sketch.node("Lake", &[Triangle::new([a, b, c]), Triangle::new([a, c, d])]);
    assert!(is_reached(&sketch.audit(roles(json!({ "Lake": "water" })))));
}

#[test]
fn a_role_that_can_do_nothing_is_a_problem_and_a_rig_moves_its_prop() {
    let mut sketch = corridor();
    sketch.empty("KillZone", [9.0, 0.0, 2.0]);
    sketch.empty("Rig", [0.0; 3]);
    sketch.block("Lift", [18.0, 0.0, 1.0], [20.0, 0.1, 3.0]).parent = Some(4);
    let problems = |sketch: &Sketch| -> Vec<_> {
        let audit = sketch.audit(roles(json!({ "KillZone": "hazard", "Lift": "prop" })));
        audit.problems.into_iter().map(|problem| problem.message).collect()
    };
    assert!(matches!(&problems(&sketch)[..], [zone, lift] if zone.contains("no mesh") && lift.contains("no path")));
    mark(&mut sketch.0.nodes[4], json!({ "path": [[0, 5, 0]], "pace": 2 }));
    assert_eq!(problems(&sketch).len(), 1);
}
