//! An audit says when its search among props has run out of budget.

use crate::support::*;
use serde_json::json;
use wayleap::{Files, PaneAudit, TargetStatus};

/// A square of lifts, with a coin and a ledge that are just too high for a jump from them.
fn yard(side: u32) -> PaneAudit {
    let lift = |index: u32| {
        let [x, z] = [index % side, index / side].map(|place| 4 * place);
        json!({ "min": [x, 0, z], "max": [x + 2, 0.3, z + 2], "path": [[0, 4, 0]], "speed": 1, "when": "ridden" })
    };
    let props: Vec<_> = (0..side * side).map(lift).collect();
    let (floor, ledge) = (block([-5.0, -1.0, -5.0], [19.0, 0.0, 19.0]), block([15.0, 0.0, 0.0], [45.0, 6.5, 14.0]));
    let scenario = json!({
        "version": 1,
        "level": { "boxes": [floor, ledge], "props": props },
        "audit": {
            "spawns": [[-4, 0, 2]],
            "targets": [
                { "name": "coin", "at": [3, 8.6, 3] },
                { "name": "on the ledge", "at": [43, 7, 3] },
                { "name": "moon", "at": [-4, 50, -4] },
            ],
        },
    });
    let simulation = simulate(&scenario, &Files::new()).unwrap();
    while !simulation.audit().done {}
    simulation.audit_report().unwrap().first
}

#[test]
fn a_target_is_undecided_only_if_a_search_that_bore_on_it_was_not_finished() {
    for (side, is_undecided) in [(1, false), (4, true)] {
        let PaneAudit { targets, findings, .. } = yard(side);
        for (target, expected) in targets.iter().zip([is_undecided, is_undecided, false]) {
            let finding = findings.iter().find(|own| own.target.as_ref() == Some(&target.name)).unwrap();
            assert_eq!((target.status, target.undecided), (TargetStatus::Unreachable, expected));
            assert_eq!((finding.undecided, finding.message.contains("budget")), (expected, expected));
        }
    }
}
