//! Editing a level: what the editor is told between bakes, and the simulation that reuses an earlier one's work.

use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{Preparation, Scenario, Simulation};

const KINDS: [&str; 10] =
    ["boxes", "ramps", "stairs", "forbidden", "pads", "ladders", "water", "hazards", "areas", "triggers"];

fn piece(dice: &mut Dice, kind: &str) -> Value {
    let min = DVec3::new(
        dice.between(4.0, 26.0),
        if dice.below(6) == 0 { dice.between(-4.0, 2.0) } else { 0.0 },
        dice.between(0.0, 14.0),
    );
    let max = min + DVec3::new(dice.between(0.5, 5.0), dice.between(0.3, 2.5), dice.between(0.5, 5.0));
    match kind {
        "areas" => json!({ "min": min.to_array(), "max": max.to_array(), "cost": 3 }),
        "triggers" => json!({ "min": min.to_array(), "max": max.to_array(), "launch": [3, 11, 1] }),
        "pads" => json!({ "at": [min.x, 0, min.z], "launch": [dice.between(-4.0, 4.0), 10, 0] }),
        _ => json!({ "min": min.to_array(), "max": max.to_array(), "yaw": dice.between(0.0, 90.0) }),
    }
}

/// Adds, removes or replaces one piece. The floor, which is box 0, stays.
fn edit(level: &mut Value, dice: &mut Dice) {
    let kind = KINDS[dice.below(KINDS.len() + 3).saturating_sub(3)];
    let (piece, list) = (piece(dice, kind), level[kind].as_array_mut().unwrap());
    let place = usize::from(kind == "boxes") + dice.below(list.len());
    match dice.below(4) {
        0 if place < list.len() => drop(list.remove(place)),
        1 if place < list.len() => list[place] = piece,
        _ => list.insert(place.min(list.len()), piece),
    }
}

proptest! {
    #![proptest_config(seeded(sample(48) as u32))]

    #[test]
    fn an_edit_gives_what_a_full_bake_does(seed: u32) {
        let mut dice = Dice::new(seed);
        let mut level: Value = KINDS.into_iter().map(|kind| (kind, json!([]))).collect();
        level["boxes"] = json!([floor(28.0, 16.0)]);
        (0..12).for_each(|_| edit(&mut level, &mut dice));
        let body = json!({ "airControl": 6 * dice.below(2), "crouchHeight": dice.below(2) });
        let course = json!({ "start": [0.5, 0, 0.5], "checkpoints": [{ "at": [27, 0, 8] }], "method": "generated" });
        let mut earlier = None;
        for _ in 0..6 {
            edit(&mut level, &mut dice);
            let source = json!({ "version": 1, "level": level, "body": body, "course": course });
            let scenario = Scenario::from_json(&source.to_string()).unwrap();
            let mut fresh = Simulation::new(&scenario, &Files::new()).unwrap();
            let mut edited = Preparation::new(&scenario, &Files::new(), earlier.as_ref()).finish().unwrap();
            [&mut fresh, &mut edited].into_iter().for_each(|simulation| simulation.seek(u32::MAX));
            prop_assert_eq!(edited.report(), fresh.report());
            prop_assert!(edited.draw_world(0) == fresh.draw_world(0) && edited.export_links(0) == fresh.export_links(0));
            earlier = Some(edited);
        }
    }
}

#[test]
fn a_ray_meets_each_kind_of_solid_at_its_height_and_names_it() {
    let far = block([20.0, 0.0, 0.0], [21.0, 1.0, 1.0]);
    let shaped = |more: Value| {
        let mut solid = block([0.0, 1.0, 0.0], [8.0, 3.0, 2.0]);
        solid.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        solid
    };
    for (list, solid, [x, z], height) in [
        ("boxes", shaped(json!({})), [1.0, 1.0], Some(3.0)),
        ("forbidden", shaped(json!({ "yaw": 90 })), [4.0, 4.5], Some(3.0)),
        ("boxes", shaped(json!({ "yaw": 90 })), [1.0, 1.0], None),
        ("ramps", shaped(json!({})), [2.0, 1.0], Some(1.5)),
        ("ramps", shaped(json!({ "rises": "-z" })), [2.0, 0.5], Some(2.5)),
        ("stairs", shaped(json!({ "steps": 4 })), [2.5, 1.0], Some(2.0)),
        // The engine will refuse these, and they must still be there to be picked.
        ("stairs", shaped(json!({ "steps": 4_000_000_000_u32 })), [4.001, 1.0], Some(2.002)),
        ("stairs", shaped(json!({ "steps": -2.5 })), [7.9, 1.0], Some(3.0)),
    ] {
        let solids = Solids::new(list, &[far.clone(), json!("no solid"), solid.clone()]);
        let hits = FaceTree::new(solids.faces()).hits(DVec3::new(x, 50.0, z), DVec3::new(x, -50.0, z), false);
        assert_eq!(hits.is_empty(), height.is_none(), "{solid}");
        for hit in hits {
            assert_near(hit.at[1], height.unwrap(), 1e-5);
            assert_eq!(solids.owners()[hit.face as usize], 2);
        }
    }
}

#[test]
fn a_ray_from_inside_meets_a_face_only_if_both_sides_count() {
    let tree = FaceTree::new(Solids::new("boxes", &[floor(4.0, 4.0), block([0.0, 2.0, 0.0], [4.0, 6.0, 4.0])]).faces());
    let heights = |is_two_sided| {
        let hits = tree.hits(DVec3::new(1.0, 4.0, 2.0), DVec3::new(1.0, -0.25, 2.0), is_two_sided);
        hits.iter().map(|hit| rounded(hit.at[1], 6)).collect::<Vec<_>>()
    };
    assert_eq!((heights(false), heights(true)), (vec![0.0], vec![2.0, 0.0]));
    assert!(FaceTree::new(Vec::new()).hits(DVec3::Y, DVec3::ZERO, true).is_empty());
}

#[test]
fn an_outline_has_a_solids_edges_and_no_diagonals() {
    let length = |list| {
        let edges = Solids::new(list, &[block([0.0; 3], [4.0, 3.0, 2.0])]).edges();
        let ends =
            |line: &[f32], first: usize| DVec3::from_array([0, 1, 2].map(|axis: usize| line[first + axis].into()));
        edges.chunks(6).map(|line| ends(line, 0).distance(ends(line, 3))).sum::<f64>()
    };
    assert_near(length("boxes"), 4.0 * (4.0 + 3.0 + 2.0), 1e-5);
    assert_near(length("ramps"), 2.0 * (4.0 + 3.0 + 5.0) + 3.0 * 2.0, 1e-5);
}

#[test]
fn what_is_drawn_less_the_levels_own_solids_is_the_rest_of_the_level() {
    let drawn = |level: &Value| {
        let drawing = simulate(&json!({ "version": 1, "level": level }), &Files::new()).unwrap().draw_world(0);
        let (_, solid) = drawing.layers().find(|(tag, _)| *tag == "level.solid").unwrap();
        solid.triangles.as_chunks::<9>().0.to_vec()
    };
    let (mut dice, bare) = (Dice::new(1), json!({ "facility": { "columns": 2, "rows": 1 } }));
    let mut furnished = bare.clone();
    for kind in ["boxes", "ramps", "stairs", "forbidden"] {
        furnished[kind] = json!([piece(&mut dice, kind), piece(&mut dice, kind)]);
    }
    assert!(without_solids(&drawn(&furnished), serde_json::from_value(furnished).unwrap()) == drawn(&bare));
}

#[test]
fn a_pad_that_is_aimed_throws_a_body_along_the_arc_that_was_shown() {
    for (gravity, rise, apex) in [(20.0, 0.0, 3.0), (9.8, 2.0, 4.0), (30.0, -3.0, 1.0), (2.0, 2.0, -5.0)] {
        let (pad, target) = (DVec3::new(2.0, 0.0, 2.0), DVec3::new(12.0, rise, 3.0));
        let launch = launch_to(target, pad, apex, gravity);
        let arc = Parabola::down_to(rise, pad, launch.into(), gravity);
        assert!(DVec3::from(arc.landing).distance(target) < 0.03, "{arc:?}");
        assert_near(arc.apex[1], apex.max(rise + 0.5), 0.1);

        let boxes = [floor(4.0, 4.0), block([11.7, rise - 0.1, 0.0], [20.0, rise, 6.0])];
        let level = json!({ "boxes": boxes, "pads": [{ "at": pad.to_array(), "launch": launch }] });
        let course =
            json!({ "start": pad.to_array(), "checkpoints": [{ "at": [19, 9, 5] }], "recording": { "inputs": "" } });
        let scenario = json!({ "version": 1, "level": level, "body": { "gravity": gravity }, "course": course });
        let mut simulation = simulate(&scenario, &Files::new()).unwrap();
        let flown: Vec<_> = std::iter::from_fn(|| {
            simulation.record(0, wayleap::Control::default(), 1).unwrap();
            simulation.agents(0).next().filter(|agent| !agent.grounded).map(|agent| DVec3::from(agent.position))
        })
        .collect();
        assert_near(flown.iter().map(|at| at.y).fold(f64::MIN, f64::max), arc.apex[1], 0.02);
        assert!(flown.last().unwrap().distance(target) < 0.4, "{:?}", flown.last());
    }
}

#[test]
fn an_end_that_is_moved_on_an_earlier_runs_maps_gives_what_a_fresh_run_does() {
    let mut dice = Dice::new(5);
    for (name, mut source) in scenarios_in("scenes").into_iter().filter(|(_, own)| own.get("path").is_some()) {
        let mut earlier = simulate(&source, &Files::new()).unwrap();
        for end in ["to", "from", "to"] {
            let moved =
                vector(&source["path"][end]) + DVec3::new(dice.between(-0.4, 0.4), 0.0, dice.between(-0.4, 0.4));
            source["path"][end] = json!(moved.to_array());
            let scenario = Scenario::from_json(&source.to_string()).unwrap();
            let mut fresh = Simulation::new(&scenario, &Files::new()).unwrap();
            let mut edited = Preparation::new(&scenario, &Files::new(), Some(&earlier)).finish().unwrap();
            [&mut fresh, &mut edited].into_iter().for_each(|simulation| simulation.seek(u32::MAX));
            assert_eq!(edited.report(), fresh.report(), "{name}");
            earlier = edited;
        }
    }
}
