//! Which entities a map has, by the rules with which the games spawn them.

use crate::support::*;
use quake::model::{Choice, Model};

fn items(keys: &[&str]) -> String {
    keys.iter().map(|keys| entity("item_quad", &format!("targetname={keys}, {keys}"), "")).collect()
}

fn kept(model: &Model) -> Vec<&str> {
    with_role(model, "target").iter().filter_map(|node| node.extras["name"].as_str()).collect()
}

fn flags(keys: &str) -> String {
    entity("team_CTF_redflag", keys, "") + &entity("team_CTF_blueflag", keys, "")
}

#[test]
fn a_map_is_read_for_the_game_type_that_it_is_made_for() {
    let all = items(&["notfree=1", "notteam=1", "notsingle=1", "notq3a=1", "gametype=ctf dd", "!gametype=ctf"]);
    let start = |keys| entity("info_player_deathmatch", keys, "");
    let free = ["notteam=1", "notsingle=1", "!gametype=ctf"];
    let cases: [(String, &str, &[&str]); 4] = [
        (start(""), "ffa", &free),
        (start("") + &flags("gametype=dd"), "ffa", &free),
        (start("") + &flags(""), "ctf", &["notfree=1", "notsingle=1", "gametype=ctf dd"]),
        (start("gametype=single"), "single", &["notteam=1", "!gametype=ctf"]),
    ];
    for (more, name, expected) in cases {
        let model = on_a_floor(&[all.clone(), more]);
        assert_eq!(kept(&model), expected, "{name}");
        assert!(model.notes[0].contains(&format!("game type {name:?}")));
    }
    assert!(on_a_floor(&[start(""), flags(""), items(&["notfree=0"])]).notes.is_empty());
}

#[test]
fn a_game_type_may_be_named() {
    let map = world("") + &items(&["notfree=1", "gametype=harvester", "notteam=1"]);
    let read = |name| quake::quake::read("a.map", map.as_bytes(), Choice { map: None, game_type: Some(name) });
    assert_eq!(kept(&read("harvester").unwrap()), ["notfree=1", "gametype=harvester"]);
    assert!(read("tag").unwrap_err().contains("one of: ffa, tournament"));
}

#[test]
fn starts_that_are_not_used_go_only_where_the_walls_differ() {
    let starts = entity("info_player_deathmatch", "", "") + &entity("team_CTF_redspawn", "", "");
    let spawns = |wall: &str, flags: String| {
        let model = on_a_floor(&[starts.clone(), flags, entity("func_static", wall, &brush([0; 3], [8; 3], "oak"))]);
        with_role(&model, "spawn").iter().map(|node| node.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(spawns("", flags("")).len(), 2);
    assert_eq!(spawns("notfree=1", flags("")), ["team_CTF_redspawn"]);
    assert_eq!(spawns("notteam=1", String::new()), ["info_player_deathmatch"]);
}

#[test]
fn the_first_quake_goes_by_its_flags() {
    let map = world("wad=a.wad") + &items(&["spawnflags=1792", "spawnflags=2048", "spawnflags=256"]);
    let deathmatch = map + &entity("info_player_deathmatch", "", "");
    assert_eq!(kept(&read("a.map", &deathmatch).unwrap()), ["spawnflags=1792", "spawnflags=256"]);
    let campaign = deathmatch + &entity("monster_dog", "", "");
    assert_eq!(kept(&read("a.map", campaign).unwrap()), ["spawnflags=2048", "spawnflags=256"]);
}
