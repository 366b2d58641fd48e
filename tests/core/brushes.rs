//! Overlapping brushes are cut to their union, which must be the same to a body as the brushes are.

use crate::models::*;
use crate::support::*;
use serde_json::json;
use wayleap::Matter;
use wayleap::internals::*;

const ROOM: f64 = 20.0;

fn solid(min: [f64; 3], max: [f64; 3]) -> BoxSettings {
    BoxSettings { min, max, yaw: 0.0 }
}

/// Six slabs that meet only along their edges, as a mapper's often do. The roof is last.
fn room() -> Vec<BoxSettings> {
    let slab = |axis: usize, from: f64| {
        let (mut min, mut max) = ([0.0; 3], [ROOM; 3]);
        (min[axis], max[axis]) = (from, from + 0.25);
        solid(min, max)
    };
    [0, 2, 1].into_iter().flat_map(|axis| [slab(axis, -0.25), slab(axis, ROOM)]).collect()
}

fn sketch(brushes: &[BoxSettings], spawn: [f64; 3]) -> Sketch {
    let mut sketch = Sketch::default();
    brushes.iter().for_each(|brush| sketch.brush(brush, Matter::Solid));
    mark(sketch.empty("start", spawn), json!({ "role": "spawn" }));
    sketch
}

fn level_from(sketch: &Sketch) -> Level {
    level(json!({ "mesh": { "url": "a.glb" } }), &sketch.files())
}

fn area(level: &Level) -> f64 {
    level.mesh_triangles().iter().map(Triangle::area).sum()
}

#[test]
fn a_ray_meets_the_union_where_it_meets_the_first_brush() {
    for seed in 0..sample(200) as u32 {
        let (mut dice, mut brushes) = (Dice::new(seed), room());
        for _ in 0..40 {
            // On a grid, so that many sides are flush.
            let min = [(); 3].map(|()| dice.below(16) as f64 - 1.0);
            let yaw = if dice.below(3) == 0 { dice.between(0.0, 90.0) } else { 0.0 };
            brushes.push(BoxSettings { min, max: min.map(|low| low + 1.0 + dice.below(4) as f64), yaw });
        }
        let (carved, whole) = (
            level_from(&sketch(&brushes, [19.5, 19.0, 19.5])),
            Level::build(
                &serde_json::from_value(json!({ "boxes": brushes })).unwrap(),
                &Files::new(),
                &Field::default(),
            )
            .unwrap(),
        );
        let mut from = DVec3::new(19.5, 19.9, 19.5);
        for _ in 0..300 {
            let to = from + DVec3::from([(); 3].map(|()| dice.between(-1.0, 1.0))).normalize() * 2.0 * ROOM;
            let [found, expected] = [&carved, &whole].map(|level| level.hits(from, to).first().map(|hit| hit.point));
            let (found, expected) = (found.unwrap_or(to), expected.unwrap());
            assert!(found.distance(expected) < 0.05, "seed {seed}: from {from}, {found} is not {expected}");
            from = from.lerp(expected, dice.between(0.1, 0.9));
        }
    }
}

#[test]
fn a_sealed_map_loses_its_outside_and_a_leaking_one_keeps_it() {
    let (mut brushes, inside) = (room(), 6.0 * ROOM * ROOM);
    assert_near(area(&level_from(&sketch(&brushes, [5.0, 0.0, 5.0]))), inside, 1e-6);
    brushes[5].max[0] -= 0.1;
    assert!(area(&level_from(&sketch(&brushes, [5.0, 0.0, 5.0]))) > 1.99 * inside);
}

#[test]
fn no_floor_is_left_inside_a_brush() {
    let mut brushes = room();
    brushes.push(solid([5.0, -0.1, 5.0], [15.0, ROOM + 0.1, 15.0]));
    let level = level_from(&sketch(&brushes, [2.0, 0.0, 2.0]));
    let floor: f64 = level.mesh_triangles().iter().filter(|face| face.normal.y > 0.0).map(Triangle::area).sum();
    assert_near(floor, ROOM * ROOM - 100.0, 1e-3);
}

#[test]
fn a_room_that_only_a_teleporter_leads_to_is_kept() {
    let moved = |own: BoxSettings| {
        solid([own.min[0] + 50.0, own.min[1], own.min[2]], [own.max[0] + 50.0, own.max[1], own.max[2]])
    };
    let brushes: Vec<_> = room().into_iter().chain(room().into_iter().map(moved)).collect();
    let mut sketch = sketch(&brushes, [5.0, 0.0, 5.0]);
    assert_near(area(&level_from(&sketch)), 6.0 * ROOM * ROOM, 1e-6);
    mark(sketch.empty("gate", [9.0, 0.0, 9.0]), json!({ "role": "teleporter", "to": [55, 0, 5] }));
    assert_near(area(&level_from(&sketch)), 12.0 * ROOM * ROOM, 1e-6);
}

#[test]
fn clip_stops_a_body_but_not_an_item_and_is_not_drawn() {
    let mut sketch = sketch(&room(), [2.0, 0.0, 2.0]);
    sketch.brush(&solid([10.0, 0.0, 0.0], [ROOM, 8.0, ROOM]), Matter::Clip);
    mark(sketch.empty("armour", [15.0, 12.0, 10.0]), json!({ "role": "target", "falls": 0.5 }));
    let audit = sketch.audit(json!({}));
    assert_eq!((audit.targets[0].at, audit.targets[0].status), ([15.0, 0.5, 10.0], wayleap::TargetStatus::Unreachable));

    let (level, mut drawing) = (level_from(&sketch), Drawing::default());
    assert_near(level.hits(DVec3::new(15.0, 12.0, 10.0), DVec3::new(15.0, -1.0, 10.0))[0].point.y, 8.0, 1e-9);
    level.draw(&mut drawing);
    let shown = &drawing.layers().find(|(tag, _)| *tag == "level.surface").unwrap().1.triangles;
    let face = |corners: &[f32]| Triangle::new([0, 3, 6].map(|at| glam::Vec3::from_slice(&corners[at..]).as_dvec3()));
    assert_near(shown.chunks(9).map(|corners| face(corners).area()).sum(), 6.0 * ROOM * ROOM, 1e-3);
}
