use crate::support::*;
use proptest::prelude::*;
use serde_json::json;
use wayleap::internals::*;

fn voxels(level: &Level, body: &Body) -> Octree {
    at_once(Voxels::build(level, body, VoxelSettings::default(), &Meter::unread())).unwrap().octree
}

pub fn point_in(dice: &mut Dice, Bounds { min, max }: Bounds) -> DVec3 {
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

#[test]
fn too_fine_a_cell_is_refused() {
    let course = json!({ "start": [2, 0, 2], "checkpoints": [], "method": "voxel" });
    let level = json!({ "boxes": [floor(40.0, 40.0)] });
    let fine = json!({ "version": 1, "level": level, "course": course, "voxels": { "cell": 0.01 } });
    assert!(refusal(&fine, &Files::new()).starts_with("voxels.cell: would need about"));
}
