//! What the game's classes become. The figures follow from Quake III's rules.

use crate::support::*;
use glam::DVec3;
use quake::model::Matter;
use serde_json::json;

fn trigger(class: &str, keys: &str) -> String {
    entity(class, keys, &brush([0, 0, 0], [64, 64, 16], "pad"))
}

/// With the default lip, it slides 64 units along X, or 128 up.
fn door(keys: &str) -> String {
    entity("func_door", keys, &brush([0, 256, 0], [70, 272, 134], "oak"))
}

fn slab(class: &str, keys: &str) -> String {
    entity(class, keys, &(brush([0, 0, 96], [64, 64, 128], "slab") + &brush([24, 24, 104], [40, 40, 120], "origin")))
}

#[test]
fn the_world_gives_the_gravity_and_the_bounds() {
    let model = read("a.map", world("Gravity=400") + &trigger("trigger_hurt", "")).unwrap();
    assert_eq!(model.body["gravity"], 12.5);
    assert_eq!(model.bounds, Some([[-17.0, -2.0, -33.0], [17.0, 1.0, 9.0]]));
}

#[test]
fn starts_are_at_the_feet_and_items_fall_unless_they_hang() {
    let model = on_a_floor(&[
        entity("info_player_deathmatch", "ORIGIN=32 64 24", ""),
        entity("info_player_deathmatch", "nohumans=1", ""),
        entity("info_player_intermission", "", ""),
        entity("item_botroam", "", ""),
        entity("item_quad", "spawnflags=1", ""),
        entity("weapon_railgun", "targetname=prize", ""),
        entity("target_give", "target=Prize", ""),
    ]);
    assert_eq!(with_role(&model, "spawn").iter().map(|node| node.at).collect::<Vec<_>>(), [[1.0, 0.0, -2.0]]);
    let [quad, railgun] = with_role(&model, "target")[..] else { panic!("there are two targets") };
    assert_extras(quad, json!({ "name": "item_quad", "falls": null, "accepted": null }));
    assert_extras(railgun, json!({ "name": "prize", "falls": 0.46875 }));
    assert!(railgun.extras["accepted"].is_string());
}

#[test]
fn a_pad_throws_so_that_the_apex_is_at_its_target() {
    let apex = entity("target_position", "targetname=apex, origin=352 -128 264", "");
    for (keys, gravity) in [("", 25.0), ("gravity=200", 6.25)] {
        let model = read("a.map", world(keys) + &trigger("trigger_push", "target=apex") + &apex).unwrap();
        let launch = vector(&named(&model, "trigger_push").extras["launch"]);
        let time = launch.y / gravity;
        let top = DVec3::new(1.0, 0.25, -1.0) + launch * time - DVec3::Y * gravity * time * time / 2.0;
        assert!(top.abs_diff_eq(DVec3::new(11.0, 8.25, 4.0), 1e-9));
        assert_eq!(named(&model, "pad").matter, Matter::Air);
    }
    let quake_form = on_a_floor(&[trigger("trigger_push", "angle=-1, speed=64")]);
    assert_extras(named(&quake_form, "trigger_push"), json!({ "launch": [0.0, 20.0, 0.0] }));
    assert_eq!(left_out(&on_a_floor(&[trigger("trigger_push", "target=nothing")])), ["trigger_push"]);
}

#[test]
fn a_teleporter_leads_to_the_feet_and_throws_forward() {
    let exit = entity("misc_teleporter_dest", "targetname=exit, origin=320 0 55, angle=90", "");
    let spectators = trigger("trigger_teleport", "target=exit, spawnflags=1");
    let model = on_a_floor(&[spectators, trigger("trigger_teleport", "target=exit"), exit]);
    let [teleporter] = with_role(&model, "teleporter")[..] else { panic!("there is one teleporter") };
    assert_extras(teleporter, json!({ "to": [10.0, 1.0, 0.0], "launch": [0.0, 0.0, -12.5] }));
}

#[test]
fn a_player_runs_in_a_hurt_until_the_hit_that_kills() {
    // At 320 units a second, less his own 30: the 20th hit comes after 1.9 s, and the 15th slow one after 14 s.
    let cases = [("", json!(18.0625)), ("dmg=7, spawnflags=16", json!(139.0625)), ("dmg=100", json!(null))];
    for (keys, survives) in cases {
        let model = on_a_floor(&[trigger("trigger_hurt", keys)]);
        assert_extras(named(&model, "trigger_hurt"), json!({ "role": "hazard", "survives": survives }));
    }
    assert!(with_role(&on_a_floor(&[trigger("trigger_hurt", "spawnflags=1")]), "hazard").is_empty());
    let first_quake = read("a.map", world("wad=a.wad") + &trigger("trigger_hurt", "dmg=50")).unwrap();
    assert_extras(named(&first_quake, "trigger_hurt"), json!({ "survives": 9.0625 }));
}

#[test]
fn a_trigger_fires_every_entity_of_a_name_or_the_map_is_refused() {
    let crowd = |count: usize| entity("target_speaker", "targetname=t", "").repeat(count);
    let model = on_a_floor(&[trigger("trigger_once", "target=t"), crowd(500), door("targetname=t")]);
    assert_extras(named(&model, "func_door"), json!({ "switch": "t" }));
    let tangle = world("") + &entity("item_quad", "target=t", "").repeat(2001) + &crowd(2000);
    assert_eq!(read("a.map", tangle).unwrap_err(), "has entities that fire more than 4000000 targets in all");
}

#[test]
fn an_origin_that_is_not_three_numbers_is_noted() {
    let notes = |origin: &str| on_a_floor(&[entity("item_quad", &format!("origin={origin}"), "")]).notes;
    assert!(notes("1 -2.5  3e1 ").is_empty());
    for (origin, taken) in [("1 4x0 3", "1 4 3"), ("1 2", "1 2 0"), ("nan 2 3", "0 2 3"), ("1 2 3 4", "1 2 3")] {
        let note =
            format!("The origin {origin:?} of item_quad is not three numbers in range, and is read as {taken:?}.");
        assert_eq!(notes(origin), [note]);
    }
}

#[test]
fn relays_are_followed_even_in_a_cycle() {
    let ends = [
        ("target_kill", "", json!({ "role": "hazard" })),
        ("target_push", "angle=180, speed=320", json!({ "role": "pad", "launch": [-10.0, 0.0, 0.0] })),
        ("target_teleporter", "target=exit", json!({ "role": "teleporter", "to": [0.0, 0.0, 0.0] })),
    ];
    for (class, keys, extras) in ends {
        let model = on_a_floor(&[
            trigger("trigger_multiple", "target=a"),
            entity("target_relay", "targetname=a, target=b", ""),
            entity("target_delay", "targetname=b, target=a", ""),
            entity(class, &format!("targetname=b, {keys}"), ""),
            entity("target_position", "targetname=exit, origin=0 0 23", ""),
        ]);
        assert_extras(named(&model, "trigger_multiple"), extras);
    }
}

#[test]
fn a_door_slides_by_its_size_less_its_lip() {
    let cases = [
        ("", json!({ "path": [[2.0, 0.0, 0.0]], "speed": 12.5, "wait": 2.0, "near": 3.75 })),
        ("angle=-1, lip=40, speed=64", json!({ "path": [[0.0, 3.0, 0.0]], "speed": 2.0 })),
        ("health=1, speed=99999", json!({ "near": 8.0, "sight": true, "speed": 100.0 })),
        ("targetname=t3", json!({ "role": null })),
    ];
    for (keys, extras) in cases {
        assert_extras(named(&on_a_floor(&[door(keys)]), "func_door"), extras);
    }
    let open = on_a_floor(&[door("spawnflags=1")]);
    assert_extras(named(&open, "func_door"), json!({ "path": [[-2.0, 0.0, 0.0]] }));
    assert_eq!(extent(&open, "oak")[0], [2.0, 0.0, -8.5]);
}

#[test]
fn a_button_is_a_switch_for_the_trip_and_the_wait() {
    for (health, wait, duration) in [(0, 3, 5.0), (5, -1, 0.0)] {
        let keys = format!("target=t3, angle=90, health={health}");
        let model = on_a_floor(&[
            entity("func_button", &keys, &brush([0, 100, 32], [32, 108, 64], "button")),
            door(&format!("team=gate, speed=32, wait={wait}")),
            door("team=gate, targetname=t3"),
        ]);
        let [switch] = with_role(&model, "switch")[..] else { panic!("there is one switch") };
        assert_eq!((switch.at, named(&model, "button").matter), ([0.5, 1.5, -3.0], Matter::Solid));
        assert_extras(switch, json!({ "name": "t3", "duration": duration, "shot": health > 0 }));
        let [first, second] = with_role(&model, "prop")[..] else { panic!("there are two doors") };
        assert_extras(first, json!({ "switch": "t3" }));
        assert_extras(second, json!({ "switch": "t3", "name": "func_door t3" }));
    }
}

#[test]
fn a_door_of_the_first_quake_waits_for_its_key() {
    let model = on_a_floor(&[entity("item_key1", "origin=64 0 24", ""), door("spawnflags=16")]);
    assert_extras(named(&model, "func_door"), json!({ "switch": "item_key1", "near": null }));
    assert_extras(named(&model, "switch"), json!({ "name": "item_key1", "duration": 0.0 }));
    assert_extras(named(&on_a_floor(&[door("spawnflags=16")]), "func_door"), json!({ "near": 3.75 }));
}

#[test]
fn a_trigger_whose_box_covers_a_door_is_not_round_it_unless_a_brush_is() {
    let halves = brush([0, 300, 0], [70, 336, 134], "trigger") + &brush([0, 0, 400], [70, 64, 464], "trigger");
    let model = on_a_floor(&[entity("trigger_once", "target=t", &halves), door("targetname=t")]);
    assert_extras(named(&model, "func_door"), json!({ "switch": "t", "near": null }));
}

#[test]
fn a_trigger_is_a_switch_unless_it_is_round_its_door() {
    let wired =
        |min, max| on_a_floor(&[entity("trigger_once", "target=t", &brush(min, max, "trigger")), door("targetname=t")]);
    let afar = wired([0, 0, 0], [128, 128, 512]);
    assert_eq!(named(&afar, "switch").at, [2.0, 1.5, -2.0]);
    assert_extras(named(&afar, "switch"), json!({ "radius": 1.5 }));
    let round = wired([0, 192, 0], [70, 336, 134]);
    assert_extras(named(&round, "func_door"), json!({ "near": 2.0, "switch": null }));
    assert!(with_role(&round, "switch").is_empty());
}

#[test]
fn a_plat_rests_at_the_bottom() {
    let model = on_a_floor(&[slab("func_plat", "height=96")]);
    assert_extras(named(&model, "func_plat"), json!({ "when": "ridden", "path": [[0.0, 3.0, 0.0]], "speed": 6.25 }));
    assert_eq!(extent(&model, "slab"), [[0.0, 0.0, -2.0], [2.0, 1.0, 0.0]]);
}

#[test]
fn a_train_starts_with_its_origin_at_the_first_corner() {
    let model = on_a_floor(&[
        slab("func_train", "target=a, speed=64"),
        entity("path_corner", "targetname=a, target=b, origin=320 0 16, wait=2", ""),
        entity("path_corner", "targetname=b, target=c, origin=416 0 16", ""),
        entity("path_corner", "targetname=c, target=a, origin=416 128 16", ""),
    ]);
    let path = [[3.0, 0.0, 0.0], [3.0, 0.0, -4.0]];
    assert_extras(named(&model, "func_train"), json!({ "path": path, "loop": true, "speed": 2.0, "wait": 2.0 }));
    assert_eq!(extent(&model, "slab"), [[9.0, 0.0, -1.0], [11.0, 1.0, 1.0]]);
}

#[test]
fn a_platform_bobs_from_its_lowest_point() {
    // With no phase, it is half way up at the start. A quarter of a cycle later is the same as starting at the bottom.
    for (phase, seconds) in [(0.0, 2.0), (0.25, 0.0), (0.5, 6.0)] {
        let model = on_a_floor(&[slab("func_bobbing", &format!("height=64, speed=8, phase={phase}"))]);
        let extras = json!({ "path": [[0.0, 4.0, 0.0]], "speed": 1.0, "ease": true, "phase": seconds });
        assert_extras(named(&model, "func_bobbing"), extras);
        assert_eq!(extent(&model, "slab")[0][1], 1.0);
    }
}

#[test]
fn only_what_turns_about_the_vertical_turns() {
    let model = on_a_floor(&[slab("func_rotating", "speed=-30"), slab("func_rotating", "spawnflags=4")]);
    let [prop] = with_role(&model, "prop")[..] else { panic!("there is one prop") };
    assert_extras(prop, json!({ "turn": -360.0, "turnSpeed": 30.0, "pivot": [1.0, 3.5, -1.0], "loop": true }));
    assert_eq!(left_out(&model), ["func_rotating"]);
}

#[test]
fn what_is_not_understood_is_kept_and_listed() {
    let classes = ["coin", "coin", "light", "target_speaker", "misc_model"];
    let model = on_a_floor(&classes.map(|class| entity(class, "origin=32 0 0, targetname=gold, model=tree.md3", "")));
    assert_eq!(left_out(&model), ["coin", "coin", "tree.md3"]);
    assert_eq!((named(&model, "coin").at, model.nodes.len()), ([1.0, 0.0, 0.0], 6));
    assert_extras(named(&model, "coin"), json!({ "name": "gold" }));
}
