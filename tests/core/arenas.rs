//! Shipped maps, with nothing typed, against what the game's own bots reach.

use crate::corpus::{path, read};
use crate::support::*;
use serde_json::{Value, json};
use std::fs;
use wayleap::internals::*;
use wayleap::{Matter, Model, TargetStatus};

/// In metres: how deep the body may seem to be in a brush, whose corners are rounded.
const GRAZE: f64 = 0.02;

/// The map's own solid brushes, as they are before any is cut. Those that move are left out.
fn brushes(model: &Model) -> Vec<Hull> {
    let is_fixed = |parent: usize| !model.nodes[parent].extras.contains_key("role");
    let solids = model
        .nodes
        .iter()
        .filter(|node| node.is_brush && node.matter != Matter::Air && node.parent.is_some_and(is_fixed));
    let face = |face: &[f64]| Triangle::new([0, 3, 6].map(|at| DVec3::from_slice(&face[at..])));
    solids
        .map(|node| Hull::of_faces(model.corners[9 * node.faces[0]..9 * node.faces[1]].chunks(9).map(face).collect()))
        .collect()
}

/// Gives how many of the bots' pickups there are, and how many are missed.
fn audit(name: &str) -> [usize; 2] {
    let bytes = fs::read(path(&format!("arenas/{name}"))).unwrap();
    let (model, files) = (read_level(name, &bytes, Default::default()).unwrap(), file(name, bytes));
    let scenario = json!({ "version": 1, "level": { "mesh": { "url": name } }, "audit": {} });
    let audited = simulate(&scenario, &files).unwrap();
    while !audited.audit().done {}
    let (report, brushes) = (audited.audit_report().unwrap().first, brushes(&model));
    assert!(report.findings.len() <= 5 && report.problems.is_empty(), "{name}: {:?}", report.findings);

    let (body, tree): (Body, _) =
        (parse(&model.body.clone().into()).unwrap(), BoxTree::new(brushes.iter().map(|own| own.bounds)));
    let ids = report.targets.iter().map(|own| &own.id).chain(report.findings.iter().map(|own| &own.id));
    let (mut earlier, mut replays) = (None, 0);
    for witness in ids.filter_map(|id| audited.witness(0, id).unwrap()) {
        let mut run = wayleap::Preparation::new(&witness, &files, earlier.as_ref()).finish().unwrap();
        while !run.is_finished() {
            run.step(1);
            let feet = DVec3::from(run.agents(0).next().unwrap().position);
            let capsule = Capsule { feet, radius: body.radius, height: body.crouch_height }.grown(-GRAZE);
            let met =
                tree.overlapping(&capsule.bounds()).into_iter().find(|&own| brushes[own as usize].touches(&capsule));
            assert_eq!(met, None, "{name}: a witness is in a brush at {feet}");
        }
        assert!(run.report().success, "{name}: {}", witness.to_json());
        (earlier, replays) = (Some(run), replays + 1);
    }

    let truth: Value = serde_json::from_str(&read(&format!("arenas/{}.json", &name[..name.len() - 4]))).unwrap();
    let is_reached = |pickup: &&Value| {
        let origin = vector(&pickup["origin"]);
        let under = report.targets.iter().filter(|own| DVec3::from(own.at).xz().distance(origin.xz()) < 0.1);
        let own = under.min_by(|a, b| (a.at[1] - origin.y).abs().total_cmp(&(b.at[1] - origin.y).abs()));
        own.is_some_and(|own| own.status == TargetStatus::Reachable)
    };
    let (theirs, others): (Vec<_>, Vec<_>) =
        truth["pickups"].as_array().unwrap().iter().partition(|own| own["bots"] == "basic" || own["bots"] == "more");
    let [reached, beyond] = [&theirs, &others].map(|pickups| pickups.iter().copied().filter(is_reached).count());
    println!("{name}: {reached} of {}, and {beyond} of the other {}; {replays} replays", theirs.len(), others.len());
    [theirs.len(), theirs.len() - reached]
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn a_player_gets_what_the_games_bots_get_and_never_through_a_brush() {
    let entries = fs::read_dir(path("arenas")).unwrap().map(Result::unwrap);
    let mut maps: Vec<_> =
        entries.map(|own| (own.metadata().unwrap().len(), own.file_name().into_string().unwrap())).collect();
    maps.retain(|(_, name)| !name.ends_with(".json"));
    maps.sort();
    for (_, name) in maps.iter().take(sample(maps.len()).max(3)) {
        let [pickups, missed] = audit(name);
        assert!(pickups > 0 && missed == 0, "{name}: {missed} missed");
    }
}
