//! The 3D navmesh, against the boxes' own distances, the octree and a full build.

use crate::corpus::path;
use crate::support::*;
use crate::voxels::point_in;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::internals::*;

pub fn ball(radius: f64) -> Body {
    Body { radius, height: 2.0 * radius, fly_speed: 6.0, ..Body::default() }
}

fn volume(level: &Level, body: &Body) -> VolumeMesh {
    at_once(VolumeMesh::build(Room::air(level, body), None, &Meter::unread())).unwrap()
}

/// Pillars, and slabs that hang among them.
pub fn clutter(dice: &mut Dice) -> Vec<Value> {
    let mut boxes = pillar_room(dice);
    let size = vector(&boxes[0]["max"]).with_y(4.0);
    for _ in 0..dice.below(12) {
        let min = point_in(dice, Bounds { min: DVec3::ZERO, max: size });
        let max = min + point_in(dice, Bounds { min: DVec3::splat(0.1), max: DVec3::new(6.0, 1.0, 6.0) });
        boxes.push(json!({ "min": min.to_array(), "max": max.to_array(), "yaw": dice.between(0.0, 90.0) }));
    }
    boxes
}

pub fn any_flyer(dice: &mut Dice) -> Body {
    let radius = dice.between(0.15, 0.6);
    Body { height: radius * [2.0, 4.5][dice.below(2)], ..ball(radius) }
}

fn berth_at(volume: &VolumeMesh, middle: DVec3) -> Option<Berth> {
    volume.berths_near(middle, 0.0, &|_| true).pop()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn cells_hold_all_the_open_air_and_nothing_else(seed in 0..u32::MAX) {
        let mut dice = Dice::new(seed);
        let (boxes, body) = (Placement::random(&mut dice).solids(&clutter(&mut dice)), any_flyer(&mut dice));
        let level = level_of(&boxes);
        let volume = volume(&level, &body);
        let room = |middle: DVec3| least_clearance(middle - body.waist(), &body, &boxes);
        for cell in volume.export().cells {
            prop_assert!(cell.vertices.iter().all(|&corner| room(corner.into()) > 0.0));
        }
        for _ in 0..2000 {
            let middle = point_in(&mut dice, level.bounds());
            let holding = volume.berths_near(middle, 0.0, &|_| true).len();
            let expected = match room(middle) / body.radius {
                ..=0.0 => 0..=0,
                0.52.. => 1..=1,
                _ => 0..=1,
            };
            prop_assert!(expected.contains(&holding), "{middle} has {} m, and is in {holding}", room(middle));
        }
    }

    #[test]
    fn a_way_is_free_and_no_longer_than_the_octrees(seed in 0..u32::MAX) {
        let mut dice = Dice::new(seed);
        let (boxes, body) = (clutter(&mut dice), any_flyer(&mut dice));
        let level = level_of(&boxes);
        let (volume, passes) = (volume(&level, &body), Passes::of(Mover::new(&level, &body), Daring::Nothing));
        let voxels = at_once(Voxels::build(&level, &body, VoxelSettings::default(), &Meter::unread())).unwrap();
        let mut lengths = [0.0; 2];
        for _ in 0..60 {
            let ends = [(); 2].map(|()| point_in(&mut dice, level.bounds()));
            if ends.iter().all(|&end| voxels.octree.is_free_at(end)) {
                let theirs = voxels.octree.way(ends, Asked::TAUT).corners;
                let [from, to] = ends.map(|end| volume.berths_near(end, body.radius, &|_| true)[0]);
                let ours = volume.way([from, to], passes, Asked::TAUT).corners;
                prop_assert!(theirs.is_empty() || !ours.is_empty());
                for (_, middle) in points_along(ours.iter().copied(), 0.05) {
                    prop_assert!(least_clearance(middle - body.waist(), &body, &boxes) > 0.0);
                }
                lengths = if theirs.is_empty() { lengths } else { [lengths[0] + length_along(&ours), lengths[1] + length_along(&theirs)] };
            }
        }
        prop_assert!(lengths[0] <= 1.01 * lengths[1], "{lengths:?}");
    }
}

#[test]
fn an_edit_keeps_the_cells_that_are_far_from_it_and_gives_what_a_full_build_does() {
    let (body, facility) = (ball(0.4), json!({ "rows": 8, "columns": 8 }));
    let before = level(json!({ "facility": facility }), &Files::new());
    let middle = before.bounds().middle();
    let solid = block(middle.into(), (middle + 1.5).into());
    let after = before.edited(parse(&json!({ "facility": facility, "boxes": [solid] })).unwrap());
    let (earlier, changes) = (volume(&before, &body), Changes::between(&before, &after));
    let repaired =
        at_once(VolumeMesh::build(Room::air(&after, &body), Some((&earlier, &changes)), &Meter::unread())).unwrap();
    assert_eq!(repaired.export(), volume(&after, &body).export());
    assert_ne!(repaired.export(), earlier.export());
    assert!(repaired.cells_kept_from(&earlier) > repaired.cell_count() * 4 / 5);
}

#[test]
fn each_portal_of_an_export_lies_in_both_of_its_cells() {
    let export = volume(&level_of(&clutter(&mut Dice::new(3))), &ball(0.4)).export();
    assert!(export.portals.len() > export.cells.len());
    for portal in &export.portals {
        for cell in portal.cells.map(|cell| &export.cells[cell as usize]) {
            for face in &cell.faces {
                let corners: Vec<_> =
                    face.iter().map(|&corner| DVec3::from(cell.vertices[usize::from(corner)])).collect();
                let out = |corner: &[f64; 3]| (DVec3::from(*corner) - corners[0]).dot(span_vector(&corners));
                assert!(portal.corners.iter().all(|corner| out(corner) < 0.01));
            }
        }
    }
}

#[test]
fn rough_lengths_are_a_little_over_the_taut_ones() {
    let (level, body, mut dice) = (level(json!({ "facility": {} }), &Files::new()), ball(0.4), Dice::new(1));
    let (volume, passes) = (volume(&level, &body), Passes::of(Mover::new(&level, &body), Daring::Nothing));
    let places: Vec<_> = (0..300).filter_map(|_| berth_at(&volume, point_in(&mut dice, level.bounds()))).collect();
    let rough = volume.rough_lengths(places[0], &places.iter().copied().map(Some).collect::<Vec<_>>(), passes);
    let taut = places.iter().map(|&to| length_along(&volume.way([places[0], to], passes, Asked::TAUT).corners));
    let ratios: Vec<_> =
        rough.into_iter().zip(taut).filter(|(_, taut)| *taut > 0.0).map(|(rough, taut)| rough / taut).collect();
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!((1.0..1.1).contains(&mean), "{mean}");
}

/// Flies between seeded pairs, and gives our lengths over the shortest that any of the three finds.
fn fly_about(name: &str, body: Body, pairs: usize) -> f64 {
    let level = level(json!({ "mesh": { "url": name } }), &file(name, std::fs::read(path(name)).unwrap()));
    let level = level.edited(level.settings.without_props());
    let walking = with_links(terrain(level, body), Method::Volume, 0.0);
    let (level, mover) = (&*walking.terrain.level, walking.terrain.mover());
    let volume = std::sync::Arc::new(volume(level, &body));
    let flying = Navigator { volume: Some(volume.clone()), ..walking.clone() };
    let voxels = at_once(Voxels::build(level, &body, VoxelSettings::default(), &Meter::unread())).unwrap();
    let places: Vec<_> = volume
        .scatter(mover, None, 0)
        .filter(|berth| level.bounds().holds(&Bounds::of([berth.at])) && voxels.octree.is_free_at(berth.at))
        .take(2 * pairs)
        .collect();
    let ratio = |pair: &[Berth]| {
        let ours =
            length_along(&volume.way([pair[0], pair[1]], Passes::of(mover, Daring::Nothing), Asked::TAUT).corners);
        let mut last = None::<DVec3>;
        let leg = run_leg(&flying, volume.feet(pair[0]), pair[1].at, |motion| {
            // A touch would have put it elsewhere than its velocity does.
            let is_free = |last: DVec3| motion.feet.distance(last + motion.velocity * TICK) < 1e-9;
            assert!(motion.is_flying() && last.replace(motion.feet).is_none_or(is_free), "{name}: {motion:?}");
        });
        assert_eq!(leg.unwrap().status, wayleap::LegStatus::Reached, "{name}: {pair:?}");
        let ends = [pair[0].at, pair[1].at];
        let theirs = [voxels.octree.way(ends, Asked::TAUT), voxels.dense(level).unwrap().way(ends, Asked::TAUT)];
        ours / theirs
            .iter()
            .filter(|way| !way.corners.is_empty())
            .map(|way| length_along(&way.corners))
            .fold(ours, f64::min)
    };
    places.chunks(2).map(ratio).sum::<f64>() / pairs as f64
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn on_real_levels_no_flight_touches_and_ways_are_near_the_shortest() {
    for name in ["arenas/oa_dm1.bsp", "arenas/aggressor.bsp", "levels/recast_nav_test.obj"] {
        for acceleration in [0.0, 15.0] {
            let ratio = fly_about(name, Body { acceleration, ..ball(0.4) }, sample(500));
            println!("{name}, acceleration {acceleration}: {ratio:.4} of the shortest");
            assert!(ratio < 1.03);
        }
    }
}
