//! Random sound levels, each with a twin that has one fault. Sizes come from the equations of a jump, with the radius
//! as the most that rolling over an edge can add.

use crate::audits::{assert_witnesses_replay, audited, kinds, mended};
use crate::support::*;
use serde_json::{Value, json};
use wayleap::FindingKind::{self, *};
use wayleap::internals::*;

const FAULTS: [FindingKind; 4] = [Trap, Escape, Skip, Unreachable];

/// The one of two ranges that the fault calls for. Both are drawn, so that twins differ in nothing else.
fn either(dice: &mut Dice, is_faulty: bool, [sound, faulty]: [[f64; 2]; 2]) -> f64 {
    [sound, faulty].map(|[low, high]| dice.between(low, high))[usize::from(is_faulty)]
}

/// A walled yard with a pit, a foothold by its wall, a trench with a gate on its bridge, and a pickup in the air.
pub fn yard(seed: u32, fault: Option<FindingKind>) -> Value {
    let (mut dice, has) = (Dice::new(seed), |kind| fault == Some(kind));
    let dice = &mut dice;
    let (radius, run, jump) = (dice.between(0.3, 0.45), dice.between(5.0, 7.0), dice.between(7.5, 9.0));
    let (apex, range) = (jump * jump / 40.0, run * jump / 10.0);
    let (sure, never) = (apex - 0.05, apex + radius + 0.05);
    let (wall, depth, near) =
        (dice.between(never + 0.35, 2.0 * sure), dice.between(22.0, 28.0), dice.between(11.0, 15.0));
    let low = wall - never;
    let too_wide = run * (jump + (jump * jump + 40.0 * (low + radius)).sqrt()) / 20.0 + 2.0 * radius + 0.1;
    let has_post = dice.below(2) == 0;
    let trench = either(dice, has(Skip) && !has_post, [[too_wide, too_wide + 1.0], [0.5 * range, range + radius]]);
    let (far, width) = (near + trench, near + trench + dice.between(5.0, 8.0));

    let [size_x, size_z] = [2.0 * radius + 0.1, 1.5].map(|least| dice.between(least, 4.0));
    let [x, z] = [dice.between(2.0, near - size_x - 2.0), dice.between(6.0, 9.0)];
    let pit = either(dice, has(Trap), [[0.5, sure], [never, 7.0]]);
    let slab = |[x0, z0]: [f64; 2], [x1, z1]: [f64; 2], top: f64| block([x0, -9.0, z0], [x1, top, z1]);
    let mut boxes = vec![
        slab([0.0, 0.0], [near, z], 0.0),
        slab([0.0, z + size_z], [near, depth], 0.0),
        slab([0.0, z], [x, z + size_z], 0.0),
        slab([x + size_x, z], [near, z + size_z], 0.0),
        slab([x, z], [x + size_x, z + size_z], -pit),
        slab([far, 0.0], [width, depth], 0.0),
        slab([near, depth - 2.5], [far, depth], 0.0),
    ];
    let thick = dice.between(0.2, 1.2);
    for (outer, top) in [(thick, wall), (14.0, 0.0)] {
        let inner = if top > 0.0 { 0.0 } else { thick };
        boxes.extend([
            slab([-outer, -outer], [-inner, depth + outer], top),
            slab([width + inner, -outer], [width + outer, depth + outer], top),
            slab([-inner, -outer], [width + inner, -inner], top),
            slab([-inner, depth + inner], [width + inner, depth + outer], top),
        ]);
    }
    let foothold = either(dice, has(Escape), [[0.1, low], [wall - sure, sure]]);
    let ([deep, long], off, along) = (
        [radius, 0.6].map(|least| dice.between(least, 1.5)),
        dice.between(-0.5, 1.0).max(0.0),
        dice.between(15.0, 19.0),
    );
    boxes.push(block([off, 0.0, along], [off + deep, foothold, along + long]));
    let (half, post_z) = (dice.between(0.1, 0.5), dice.between(2.0, 8.0));
    // In the twin it stands too low to be of use, where a player can still jump off it to his death.
    let top = either(dice, has(Skip), [[-8.0, -6.0], [-0.3, 0.2_f64.min(low)]]);
    boxes.extend(
        has_post.then(|| {
            slab([near + trench / 2.0 - half, post_z], [near + trench / 2.0 + half, post_z + 2.0 * half], top)
        }),
    );
    for _ in 0..dice.below(6) {
        let ([x, z], size) = ([dice.between(5.0, near - 3.0), dice.between(14.0, depth - 3.0)], dice.between(0.3, 1.5));
        let height = [dice.between(0.1, low), 9.0][dice.below(2)];
        boxes.push(json!({ "min": [x, 0.0, z], "max": [x + size, height, z + size], "yaw": dice.between(0.0, 90.0) }));
    }

    let touch = apex + 1.8 + 0.5;
    let lift = either(dice, has(Unreachable), [[1.0, touch - 0.1], [touch + low + 0.1, touch + 3.0]]);
    let targets = json!([
        { "name": "coin", "at": [3.0, 0.5, 4.0] },
        { "name": "star", "at": [dice.between(2.0, near - 2.0), lift, dice.between(1.0, 4.0)] },
        { "name": "gate", "at": [near + trench / 2.0, 1.0, depth - 1.25], "radius": trench / 2.0 + 1.5 },
        { "name": "prize", "at": [width - 2.0, 0.5, 2.0], "after": "gate" },
    ]);
    let placement = Placement::random(dice);
    let corners = [[0.0, 0.0], [width, 0.0], [0.0, depth], [width, depth]]
        .map(|[x, z]| DVec3::from(placement.point([x, 0.0, z])));
    let Bounds { min, max } = Bounds::of(corners).grown(DVec3::new(2.0 * thick + 0.2, 12.0, 2.0 * thick + 0.2));
    json!({
        "version": 1,
        "seed": seed,
        "level": { "boxes": placement.solids(&boxes) },
        "body": { "radius": radius, "runSpeed": run, "jumpSpeed": jump },
        "audit": { "spawns": [placement.point([1.5, 0.0, 1.5])], "targets": placement.scenario(&targets), "bounds": block(min.into(), max.into()) },
    })
}

#[test]
fn a_planted_fault_is_found_and_its_sound_twin_has_no_finding() {
    let (count, mut missed) = (sample(200), Vec::new());
    for seed in 0..count as u32 {
        let fault = FAULTS[seed as usize % FAULTS.len()];
        let [sound, faulty] = [None, Some(fault)].map(|fault| audited(&yard(seed, fault)));
        assert_eq!(sound.audit_report().unwrap().first.findings, [], "seed {seed}");
        match &kinds(&faulty)[..] {
            [] => missed.push(seed),
            // The top of the wall also leads round the gate.
            [Escape, Skip] if fault == Escape => {}
            found => assert_eq!(found, [fault], "seed {seed}: {:#?}", faulty.audit_report().unwrap().first.findings),
        }
        [sound, faulty].iter().for_each(|simulation| assert_witnesses_replay(simulation, &yard(seed, Some(fault))));
    }
    println!("audits: {} of {count} planted faults are found; missed {missed:?}", count - missed.len());
    assert!(missed.len() <= count / 100);
}

#[test]
fn the_fix_for_a_planted_fault_leaves_no_finding() {
    let mut unmended = Vec::new();
    for seed in 0..sample(96) as u32 {
        let scenario = yard(seed, Some(FAULTS[seed as usize % FAULTS.len()]));
        let left = mended(&scenario).map(|(message, scenario)| (message, kinds(&audited(&scenario))));
        unmended.extend(left.as_ref().is_none_or(|(_, left)| !left.is_empty()).then_some((seed, left)));
    }
    assert_eq!(unmended, []);
}
