//! Small maps, audited with nothing typed. The answers follow from Quake III's rules: 100 health, and 320 units a second.

#[path = "../../tools/quake/tests/readers/text.rs"]
mod text;

use crate::support::{file, refusal, simulate};
use serde_json::{Value, json};
use text::{brush, entity};
use wayleap::{FindingKind, PaneAudit, TargetStatus};

fn scenario() -> Value {
    json!({ "version": 1, "level": { "mesh": { "url": "a.map" } }, "audit": {} })
}

/// A sealed room with more brushes in it, and a start in its corner at the origin.
fn room(min: [i32; 3], max: [i32; 3], brushes: &str) -> String {
    let slab = |axis: usize, from: i32| {
        let (mut low, mut high) = (min.map(|at| at - 16), max.map(|at| at + 16));
        (low[axis], high[axis]) = (from, from + 16);
        brush(low, high, "stone")
    };
    let walls: String = (0..3).flat_map(|axis| [slab(axis, min[axis] - 16), slab(axis, max[axis])]).collect();
    entity("worldspawn", "", &(walls + brushes)) + &entity("info_player_deathmatch", "origin=48 48 24", "")
}

fn item([x, y, z]: [i32; 3]) -> String {
    entity("item_quad", &format!("origin={x} {y} {z}"), "")
}

fn hurt(keys: &str, min: [i32; 3], max: [i32; 3]) -> String {
    entity("trigger_hurt", keys, &brush(min, max, "trigger"))
}

fn audit(map: String) -> PaneAudit {
    let simulation = simulate(&scenario(), &file("a.map", map)).unwrap();
    while !simulation.audit().done {}
    simulation.audit_report().unwrap().first
}

fn is_had(map: String) -> bool {
    audit(map).targets[0].status == TargetStatus::Reachable
}

#[test]
fn a_hurt_is_a_wall_only_if_the_way_through_kills() {
    let corridor = room([0; 3], [1280, 128, 128], "") + &item([1232, 64, 24]);
    // The twentieth hit of 5 comes after 1.9 s, or 608 units. The volume is sunk into the walls, as mappers leave it.
    let cases = [
        ("", 544, true),
        ("", 672, false),
        ("spawnflags=16", 960, true),
        ("dmg=25", 32, true),
        ("dmg=25", 128, false),
        ("dmg=100", 8, false),
        ("dmg=100, spawnflags=1", 8, true),
    ];
    for (keys, length, expected) in cases {
        let volume = hurt(keys, [128, -8, -8], [128 + length, 136, 136]);
        assert_eq!(is_had(corridor.clone() + &volume), expected, "{keys} for {length} units");
    }
    let hall = room([0; 3], [512, 1280, 128], "") + &item([464, 640, 24]);
    assert!(is_had(hall + &hurt("", [192, 0, 0], [320, 1280, 128])), "it is long, but he goes across it");
}

#[test]
fn a_deadly_hurt_that_a_button_switches_off_is_no_wall() {
    let button = entity("func_button", "target=laser, angle=90", &brush([32, 120, 32], [64, 128, 64], "button"));
    let laser = hurt("dmg=1000, targetname=laser", [256, 0, 0], [264, 128, 128]);
    assert!(is_had(room([0; 3], [512, 128, 128], "") + &item([464, 64, 24]) + &button + &laser));
}

#[test]
fn a_pit_is_no_trap_if_he_can_die_in_it() {
    let pit =
        room([0, 0, -256], [512, 256, 128], &brush([0, 0, -256], [256, 256, 0], "stone")) + &item([464, 64, -232]);
    let kinds = |hurt: String| audit(pit.clone() + &hurt).findings.iter().map(|own| own.kind).collect::<Vec<_>>();
    assert_eq!(kinds(hurt("", [256, 0, -256], [512, 256, -248])), []);
    assert_eq!(kinds(hurt("dmg=1, spawnflags=16", [368, 192, -256], [384, 208, -248])), []);
    assert_eq!(kinds(hurt("spawnflags=1", [256, 0, -256], [512, 256, -248])), [FindingKind::Trap]);
    // He falls through this one, and cannot get back up to it.
    assert_eq!(kinds(hurt("", [256, 0, -64], [512, 256, -56])), [FindingKind::Trap]);
}

#[test]
fn a_wall_of_one_game_type_does_not_hide_an_item_of_another() {
    let wall = |keys| entity("func_static", keys, &brush([256, 0, 0], [272, 128, 128], "stone"));
    let map = room([0; 3], [512, 128, 128], "") + &entity("item_quad", "origin=464 64 24, notteam=1", "");
    assert!(is_had(map.clone() + &wall("notfree=1")));
    assert!(!is_had(map + &wall("notteam=1")));
}

#[test]
fn a_door_is_shot_open_only_by_a_player_who_sees_it() {
    let door = entity("func_door", "health=1, angle=-1", &brush([256, 0, 0], [272, 128, 128], "oak"));
    assert!(is_had(room([0; 3], [512, 128, 128], "") + &item([464, 64, 24]) + &door));

    // This one is 3 m from his start. It slides through the wall, and is then the only step up to the item.
    let step =
        entity("func_door", "health=1, angle=270, lip=-32, wait=-1", &brush([128, 128, 0], [256, 224, 40], "oak"));
    let prize = entity("item_quad", "origin=192 48 150, spawnflags=1", "");
    let map = |wall: String| room([0; 3], [512, 256, 256], &wall) + &prize + &step;
    assert!(is_had(map(String::new())));
    assert!(!is_had(map(brush([0, 96, 0], [512, 112, 256], "stone"))));
}

#[test]
fn a_teleporter_that_throws_him_at_a_wall_drops_him_onto_a_platform() {
    // With no wall he would come down 7 m on or more, however he steered. The platform ends at 4 m.
    let wall = brush([1120, 256, 900], [1124, 768, 1100], "clip");
    let map = room([0; 3], [1536, 1024, 1200], &wall)
        + &entity("trigger_teleport", "target=up", &brush([192, 0, 0], [256, 96, 96], "trigger"))
        + &entity("misc_teleporter_dest", "targetname=up, origin=1024 512 1024", "")
        + &entity(
            "func_bobbing",
            "height=320, speed=6, spawnflags=2",
            &brush([896, 384, 608], [1152, 640, 640], "oak"),
        )
        + &entity("item_quad", "origin=1024 832 664, spawnflags=1", "");
    assert!(is_had(map));
}

#[test]
fn a_map_that_is_wholly_flooded_is_refused_for_that() {
    for (liquid, cause) in [("*water", "all of its floor is under water"), ("*lava", "all of its floor is in a hazard")]
    {
        let map = room([0; 3], [256; 3], &brush([0; 3], [256; 3], liquid));
        assert!(refusal(&scenario(), &file("a.map", map)).contains(cause));
    }
    let cramped = room([0; 3], [256, 256, 16], &brush([0; 3], [64, 64, 16], "*water"));
    assert!(refusal(&scenario(), &file("a.map", cramped)).contains("no floor has room"));
}
