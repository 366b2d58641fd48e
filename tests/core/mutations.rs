//! Damaged input gives an error or a run, never a panic or a hang. `WAYLEAP_THOROUGH` tries eight times as much.

use crate::support::*;
use serde_json::{Value, json};
use std::panic;
use wayleap::internals::*;
use wayleap::{Preparation, Scenario};

/// A damaged scenario may ask for minutes of honest work, so it is cancelled after so many slices, as a user would.
const SLICES: usize = 400;

/// Returns whether it ran.
fn survives(scenario: Result<Scenario, Refusal>, files: &Files) -> bool {
    let Ok(scenario) = scenario.inspect_err(|refusal| assert!(!refusal.message.is_empty())) else { return false };
    let mut preparation = Preparation::new(&scenario, files, None);
    if !(0..SLICES).map_while(|_| preparation.advance().ok()).any(|progress| progress.done) {
        return false;
    }
    let mut simulation = preparation.finish().unwrap();
    simulation.step(90);
    simulation.seek(30);
    (0..20).for_each(|_| _ = simulation.explain());
    serde_json::to_string(&simulation.report()).unwrap();
    for pane in 0..simulation.pane_count() {
        let drawings = [simulation.draw_world(pane), simulation.draw_frame(pane)];
        let numbers = drawings
            .iter()
            .flat_map(Drawing::layers)
            .flat_map(|(_, layer)| [&layer.points, &layer.lines, &layer.triangles]);
        assert!(numbers.flatten().all(|number| number.is_finite()), "a drawing has a number that is not finite");
        assert!(simulation.agents(pane).all(|agent| DVec3::from(agent.position).is_finite()));
    }
    true
}

/// Tries every case, and names all that panic.
fn try_all<Case: std::fmt::Debug>(cases: impl Iterator<Item = Case>, run: impl Fn(&Case) -> bool) {
    let (mut ran, mut count, mut panicked) = (0, 0, Vec::new());
    for case in cases {
        match panic::catch_unwind(panic::AssertUnwindSafe(|| run(&case))) {
            Ok(has_run) => (ran, count) = (ran + usize::from(has_run), count + 1),
            Err(_) => panicked.push(case),
        }
    }
    println!("{ran} of {count} ran");
    assert!(panicked.is_empty(), "{panicked:#?}");
    assert!(ran > 0 && ran < count, "the damage is too heavy or too light to show anything");
}

/// JSON pointers to every value.
fn places(value: &Value, pointer: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| places(value, format!("{pointer}/{key}"), found))
        }
        // The long lists of boxes would otherwise take nearly all the damage.
        Value::Array(items) => {
            items.iter().enumerate().take(3).for_each(|(at, item)| places(item, format!("{pointer}/{at}"), found))
        }
        _ => {}
    }
    found.push(pointer);
}

/// Settings that a scene leaves to their defaults can be damaged too.
const BODY_FIELDS: [&str; 16] = [
    "radius",
    "height",
    "stepHeight",
    "maxSlope",
    "runSpeed",
    "jumpSpeed",
    "gravity",
    "airControl",
    "maxAirSpeed",
    "maxDrop",
    "acceleration",
    "braking",
    "hookRange",
    "bounceSpeed",
    "bounceCooldown",
    "flySpeed",
];

fn damage(scenario: &mut Value, dice: &mut Dice) -> String {
    let numbers = [0.0, -1.0, 1.0, 1e-9, 0.01, 0.1, 0.5, 2.0, 20.0, 85.0, 100.0, 200.0, 1e3, 1e5, 4294967295.0, 1e300];
    let number = json!(numbers[dice.below(numbers.len())]);
    if dice.below(4) == 0 && (scenario["body"].is_object() || scenario["body"].is_null()) {
        let field = BODY_FIELDS[dice.below(BODY_FIELDS.len())];
        scenario["body"][field] = number.clone();
        return format!("/body/{field} = {number}");
    }
    let mut all = Vec::new();
    places(scenario, String::new(), &mut all);
    let [place, other] = [0, 1].map(|_| all[dice.below(all.len() - 1)].clone());
    let (stranger, target) = (scenario.pointer(&other).unwrap().clone(), scenario.pointer_mut(&place).unwrap());
    *target = match (&*target, dice.below(8)) {
        (Value::Number(_), 0..5) => number,
        (Value::Number(old), 5..7) => json!(old.as_f64().unwrap() * dice.between(-1.0, 3.0)),
        (Value::Array(items), 0..2) => items.iter().chain(items).cloned().collect(),
        (Value::Array(items), 2..4) => items.iter().take(1).cloned().collect(),
        (Value::Array(_), 4..7) => json!([]),
        (Value::Object(_), 0..5) => json!({}),
        (Value::Bool(old), _) => json!(!old),
        (_, 7) => stranger,
        _ => Value::Null,
    };
    format!("{place} = {:.200}", target.to_string())
}

#[test]
fn damaged_scenarios_are_refused_or_run() {
    let scenes = scenarios_in("scenes");
    let damaged = |seed: u32| {
        let (mut dice, (name, mut scenario)) = (Dice::new(seed), scenes[seed as usize % scenes.len()].clone());
        if let Some(panes) = scenario.get_mut("panes").and_then(Value::as_array_mut) {
            *panes = vec![panes.swap_remove(dice.below(panes.len()))];
        }
        let changes: Vec<_> = (0..=dice.below(2)).map(|_| damage(&mut scenario, &mut dice)).collect();
        (format!("{name}: {changes:?}"), scenario)
    };
    let first = std::env::var("WAYLEAP_FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    try_all((first..first + sample(2400) as u32).map(|seed| (seed, damaged(seed).0)), |(seed, changes)| {
        eprintln!("{seed} {changes}");
        survives(Scenario::from_json(&damaged(*seed).1.to_string()), &Files::new())
    });
}

fn garbled(text: &str, seed: u32) -> Vec<u8> {
    const SCRAPS: [&str; 18] = [
        "-",
        "0",
        "9",
        "1e308",
        "nan",
        "-9223372036854775808",
        "\n",
        "\r",
        " ",
        ",",
        ";",
        "\"",
        "\\\n",
        "/",
        "#",
        "é",
        "\0",
        ".",
    ];
    let (mut dice, mut bytes) = (Dice::new(seed), text.as_bytes().to_vec());
    for _ in 0..=dice.below(3) {
        let at = dice.below(bytes.len());
        let end = (at + dice.below(12)).min(bytes.len());
        match dice.below(5) {
            0 => drop(bytes.drain(at..end)),
            1 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            2 => drop(bytes.splice(at..end.min(at + 1), [dice.below(256) as u8])),
            _ => drop(bytes.splice(at..at, SCRAPS[dice.below(SCRAPS.len())].bytes())),
        }
    }
    bytes
}

fn try_file(name: &str, text: &str, scenario: Value) {
    try_all(0..sample(1600) as u32, |&seed| {
        let bytes = garbled(text, seed);
        _ = wayleap::inspect(name, &bytes);
        survives(Scenario::from_json(&scenario.to_string()), &file(name, bytes))
    });
}

fn on_level(name: &str) -> Value {
    json!({ "version": 1, "level": { "mesh": { "url": name } }, "patrol": { "nodes": { "random": 4 } } })
}

#[test]
fn damaged_obj_files_are_refused_or_run() {
    let obj = "v 0 0 0\nv 0 0 6\nv 3 0 6\nv 3 0 3\nv 6 0 3\nv 6 0 0\nf 1/1/1 2 3 4 5 6\nv 8 1 0\nv 8 1 4\nv 12 1 2\nf -3 -2 -1\n";
    try_file("a.obj", obj, on_level("a.obj"));
}

#[test]
fn damaged_map_files_are_refused_or_run() {
    try_file("a.map", "type octile\nheight 3\nwidth 5\nmap\n.....\n.@T..\n.....\n", on_level("a.map"));
}

#[test]
fn damaged_point_files_are_refused_or_run() {
    let tsplib =
        "NAME: a\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3.5 1\n3 2 8\n4 7 7\nEOF\n";
    for (name, text) in [("a.csv", "Nodes\nname;x;y\na;0,5;1\nb;2;3\n\"c\";7;1\nd;4;4\n"), ("a.tsp", tsplib)] {
        try_file(name, text, json!({ "version": 1, "patrol": { "nodes": { "url": name }, "rule": "best" } }));
    }
}

#[test]
fn damaged_links_and_recordings_are_refused_or_run() {
    let played = |inputs: &str| {
        let course =
            json!({ "start": [1, 0, 2], "checkpoints": [{ "at": [7, 0, 2] }], "recording": { "inputs": inputs } });
        Scenario::from_json(
            &json!({ "version": 1, "level": { "boxes": [floor(8.0, 4.0)] }, "course": course }).to_string(),
        )
    };
    let (inputs, text) = ("s8w6jw1t-3kw20uw9x40z-9gh100p7aw5rw1", |text: &str, seed| {
        String::from_utf8_lossy(&garbled(text, seed)).into_owned()
    });
    try_all(0..sample(800) as u32, |&seed| survives(played(&text(inputs, seed)), &Files::new()));
    let link = played(inputs).unwrap().to_link("https://example.org/a-long-address/with-several-parts/index.html");
    try_all(0..sample(1600) as u32, |&seed| survives(Scenario::from_link(&text(&link, seed)), &Files::new()));
}
