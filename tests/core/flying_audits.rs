//! Audits of a player who flies.

use crate::audits::{assert_witnesses_replay, audited, kinds};
use crate::cells::ball;
use crate::flyers::{hall, parted_hall};
use crate::support::*;
use serde_json::{Value, json};
use wayleap::FindingKind::{Escape, Skip, Spawn, Trap, Unreachable};
use wayleap::{FindingKind, ReasonKind, Simulation, TargetStatus};

fn audit(level: Value, audit: Value, expected: &[FindingKind]) -> Simulation {
    let scenario = json!({ "version": 1, "level": level, "body": ball(0.4), "audit": audit });
    let simulation = audited(&scenario);
    assert_eq!(kinds(&simulation), expected, "{:?}", simulation.audit_report().unwrap().first.findings);
    assert_witnesses_replay(&simulation, &scenario);
    simulation
}

fn two_targets() -> Value {
    json!({ "spawns": [[2, 0, 2]], "targets": [{ "name": "high", "at": [5, 11, 15] }, { "name": "beyond", "at": [18, 6, 3] }] })
}

#[test]
fn he_flies_to_what_no_jump_reaches() {
    let report = audit(json!({ "boxes": parted_hall(1.0, 1.0) }), two_targets(), &[]).audit_report().unwrap().first;
    assert!(report.targets.iter().all(|target| target.status == TargetStatus::Reachable && target.hardest.is_none()));
}

#[test]
fn the_opening_that_is_too_small_is_named() {
    let simulation = audit(json!({ "boxes": parted_hall(0.7, 1.0) }), two_targets(), &[Unreachable]);
    let finding = simulation.audit_report().unwrap().first.findings.remove(0);
    assert!(finding.message.contains("0.70 m wide") && finding.reason.unwrap().kind == ReasonKind::Narrow);
    assert_eq!(finding.fix.unwrap().body["radius"], 0.34);
}

#[test]
fn a_teleporter_in_the_air_leads_on_and_into_a_trap() {
    let there = json!({ "min": [4, 9, 4], "max": [5, 10, 5], "to": [15, 0, 15] });
    audit(json!({ "boxes": parted_hall(0.1, 0.1), "triggers": [there] }), two_targets(), &[Trap]);
    let back = json!([{ "kind": "teleport", "from": [18, 0, 18], "to": [2, 0, 18] }]);
    audit(json!({ "boxes": parted_hall(0.1, 0.1), "triggers": [there], "links": back }), two_targets(), &[]);
}

#[test]
fn he_escapes_by_a_hole_in_the_roof_and_by_no_closed_one() {
    let asked = json!({ "spawns": [[2, 0, 2]], "bounds": { "min": [-1, -1, -1], "max": [21, 40, 21] } });
    audit(json!({ "boxes": hall() }), asked.clone(), &[]);
    let mut boxes = hall();
    boxes[3]["max"][0] = 18.into();
    audit(json!({ "boxes": boxes }), asked, &[Escape]);
}

#[test]
fn a_gate_is_skipped_unless_it_fills_the_way() {
    let asked = json!({ "spawns": [[2, 0, 2]], "targets": [{ "name": "ring", "at": [10, 8, 8] }, { "name": "end", "at": [18, 6, 3], "after": "ring" }] });
    audit(json!({ "boxes": parted_hall(1.2, 1.2) }), asked.clone(), &[]);
    audit(json!({ "boxes": parted_hall(6.0, 1.2) }), asked, &[Skip]);
}

#[test]
fn what_only_his_weight_opens_is_found_on_foot() {
    let deck = [block([0.0, 3.0, 0.0], [8.0, 3.5, 20.0]), block([11.0, 3.0, 0.0], [20.0, 3.5, 20.0])];
    let lid = json!({ "min": [8, 3, 0], "max": [11, 3.5, 20], "when": { "crumbles": 0.5 } });
    let asked = json!({ "spawns": [[2, 3.5, 2]], "targets": [{ "name": "cellar", "at": [15, 0.5, 5] }] });
    audit(json!({ "boxes": ([hall(), deck.into()].concat()), "props": [lid] }), asked, &[]);
}

#[test]
fn a_spawn_that_is_walled_off_is_found() {
    let asked = json!({ "spawns": [[2, 0, 2], [18, 5, 2]], "targets": [{ "name": "near", "at": [5, 5, 5] }] });
    audit(json!({ "boxes": parted_hall(0.1, 0.1) }), asked, &[Spawn]);
}
