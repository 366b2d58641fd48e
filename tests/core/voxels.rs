use crate::support::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::LegStatus;
use wayleap::internals::*;

fn voxels(level: &Level, body: &Body) -> Octree {
    at_once(Voxels::build(level, body, VoxelSettings::default(), &Meter::unread())).unwrap().octree
}

fn point_in(dice: &mut Dice, Bounds { min, max }: Bounds) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| dice.between(min[axis], max[axis])))
}

proptest! {
    #![proptest_config(seeded(24))]
    #[test]
    fn free_voxels_are_outside_every_box_and_blocked_ones_are_near_one(seed in 0..u32::MAX) {
        let mut dice = Dice::new(seed);
        let (boxes, speck) = (pillar_room(&mut dice), Body { radius: 1e-9, height: 2e-9, ..Body::default() });
        let level = level_of(&boxes);
        let octree = voxels(&level, &Body::default());
        let dense = DenseGrid::build(&level, octree.lattice).unwrap();
        for _ in 0..2000 {
            let point = point_in(&mut dice, octree.lattice.bounds());
            let (room, is_free) = (least_clearance(point, &speck, &boxes), octree.is_free_at(point));
            prop_assert_eq!(is_free, dense.is_free(octree.lattice.voxel_at(point)));
            let is_right = if is_free { room > 0.0 } else { room <= 3_f64.sqrt() * octree.lattice.cell };
            prop_assert!(is_right, "{point} has {room} m");
        }
    }
}

fn flight(boxes: &[Value], to: [f64; 3]) -> Leg {
    let course = json!({ "start": [2, 0, 2], "checkpoints": [{ "at": to, "radius": 0 }], "method": "voxel" });
    let body = json!({ "radius": 0.2, "height": 0.4, "flySpeed": 5 });
    run(&json!({ "version": 1, "level": { "boxes": boxes }, "body": body, "course": course }))
        .first
        .course
        .unwrap()
        .legs
        .remove(0)
}

#[test]
fn a_flyer_goes_straight_where_it_can_and_over_a_wall_nearly_as_a_taut_string() {
    assert_near(
        flight(&[floor(30.0, 30.0), block([0.0, 0.0, 29.0], [1.0, 9.0, 30.0])], [26.0, 7.2, 2.0]).time * 5.0,
        24.8,
        0.6,
    );
    let wall = block([13.5, -20.0, -30.0], [14.5, 9.2, 30.0]);
    // Up 9 m over 11.5 m, across the top, and down again.
    let (length, string) =
        (flight(&[floor(30.0, 30.0), wall], [26.0, 0.2, 2.0]).time * 5.0, 2.0 * 11.5_f64.hypot(9.0) + 1.0);
    assert!((string - 0.2..string * 1.06).contains(&length), "{length} m against {string} m");
}

#[test]
fn a_flyer_does_not_get_into_a_closed_room() {
    let walls = [0, 2].into_iter().flat_map(|axis| {
        [10.0, 15.8].map(|at| {
            let (mut min, mut max) = ([10.0, 0.0, 10.0], [16.0, 4.0, 16.0]);
            (min[axis], max[axis]) = (at, at + 0.2);
            block(min, max)
        })
    });
    let mut boxes: Vec<_> = walls.chain([floor(20.0, 20.0)]).collect();
    assert_eq!(flight(&boxes, [13.0, 1.0, 13.0]).status, LegStatus::Reached);
    boxes.push(block([10.0, 4.0, 10.0], [16.0, 4.1, 16.0]));
    assert_eq!(flight(&boxes, [13.0, 1.0, 13.0]).status, LegStatus::Unreachable);
}

#[test]
fn too_fine_a_cell_is_refused() {
    let course = json!({ "start": [2, 0, 2], "checkpoints": [], "method": "voxel" });
    let level = json!({ "boxes": [floor(40.0, 40.0)] });
    let fine = json!({ "version": 1, "level": level, "course": course, "voxels": { "cell": 0.01 } });
    assert!(refusal(&fine, &Files::new()).starts_with("voxels.cell: would need about"));
}

#[test]
fn a_flyer_that_is_too_slow_for_any_run_is_still_on_its_way_at_the_end() {
    let checkpoints = [[8, 3, 2], [2, 3, 8]].map(|at| json!({ "at": at }));
    let course = json!({ "start": [2, 0, 2], "checkpoints": checkpoints, "method": "voxel" });
    let (level, body) = (json!({ "boxes": [floor(10.0, 10.0)] }), json!({ "flySpeed": 1e-6 }));
    let report = run(&json!({ "version": 1, "duration": 1, "level": level, "body": body, "course": course }));
    assert!(!report.success && report.first.course.unwrap().legs.iter().all(|leg| leg.status == LegStatus::Pending));
}
