//! Stairs, and the settings and advice for a mesh that was exported awkwardly.

use crate::support::*;
use serde_json::{Value, json};
use wayleap::internals::*;
use wayleap::{MeshPreview, Scenario};

/// A slab of 40 by 30 m with 48 crates on it, as nine numbers to a triangle.
fn town(place: impl Fn([DVec3; 3]) -> [DVec3; 3]) -> Vec<f64> {
    let corner = |index: u32| DVec3::new(f64::from(index % 8) * 4.5 + 2.0, 0.0, f64::from(index / 8) * 4.5 + 2.0);
    let crates = (0..48).map(|index| block(corner(index).into(), (corner(index) + 2.0).into()));
    let level = level_of(&crates.chain([floor(40.0, 30.0)]).collect::<Vec<_>>());
    level.triangles().iter().flat_map(|face| place(face.corners)).flat_map(<[f64; 3]>::from).collect()
}

fn supplied(corners: Vec<f64>) -> Files {
    let mut files = Files::new();
    files.insert_triangles("a.glb", corners, "0");
    files
}

fn scenario(mesh: &Value) -> Value {
    json!({ "version": 1, "level": { "mesh": mesh } })
}

fn preview_of(mesh: &Value, files: &Files) -> MeshPreview {
    Scenario::from_json(&scenario(mesh).to_string()).unwrap().preview_mesh(files).unwrap().unwrap().0
}

/// Takes the first advice until there is none, and returns the settings.
fn advised(files: &Files) -> Value {
    let mut mesh = json!({ "url": "a.glb" });
    for _ in 0..5 {
        let Some(advice) = preview_of(&mesh, files).advice.into_iter().next() else { return mesh };
        mesh.as_object_mut().unwrap().extend(advice.mesh);
    }
    panic!("the advice goes round in circles, at {mesh}");
}

fn floor_area(mesh: &Value, files: &Files) -> f64 {
    simulate(&scenario(mesh), files).unwrap().report().first.navmesh.unwrap().area
}

#[test]
fn advice_undoes_centimetres_a_z_axis_and_reversed_faces_in_any_combination() {
    let expected = floor_area(&json!({ "url": "a.glb" }), &supplied(town(|face| face)));
    for faults in 0..8 {
        let [centimetres, z_up, reversed] = [1, 2, 4].map(|bit| faults & bit != 0);
        let export =
            |at: DVec3| if z_up { DVec3::new(at.x, -at.z, at.y) } else { at } * if centimetres { 100.0 } else { 1.0 };
        let files = supplied(town(|[a, b, c]| if reversed { [a, c, b] } else { [a, b, c] }.map(export)));
        let mesh = advised(&files);
        assert_eq!([mesh["scale"] == 0.01, mesh["up"] == "z", mesh["flip"] == true], [centimetres, z_up, reversed]);
        assert_near(floor_area(&mesh, &files), expected, 1.0);
    }
}

#[test]
fn a_wide_plain_round_a_small_town_is_cut_to_a_region() {
    let plain = [[-1, 1], [1, 1], [1, -1], [-1, 1], [1, -1], [-1, -1]]
        .map(|[x, z]| [f64::from(x) * 1e3, -1.0, f64::from(z) * 1e3]);
    let files = supplied(town(|face| face).into_iter().chain(plain.into_iter().flatten()).collect());
    assert!(refusal(&scenario(&json!({ "url": "a.glb" })), &files).contains("region"));
    let mesh = advised(&files);
    let [min, max] = ["min", "max"].map(|corner| vector(&mesh["region"][corner]));
    assert!(
        mesh["scale"].is_null() && min.cmplt(DVec3::new(0.0, -1.0, 0.0)).all() && max.x > 40.0 && max.x - min.x < 100.0
    );
    assert_near(min.with_y(-1.0).distance(preview_of(&mesh, &files).min.into()), 0.0, 1e-9);
    assert!(floor_area(&mesh, &files) > 40.0 * 30.0);
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn sound_levels_get_no_advice() {
    for name in ["recast_dungeon", "recast_nav_test", "recast_undulating", "godot_navigation_level"] {
        let files = file("a.obj", crate::corpus::read(&format!("levels/{name}.obj")));
        assert_eq!(preview_of(&json!({ "url": "a.obj" }), &files).advice, [], "{name}");
    }
}

#[test]
fn a_region_that_misses_the_mesh_and_bad_triangles_are_refused() {
    let mesh = json!({ "url": "a.glb", "region": block([100.0, 0.0, 0.0], [101.0, 1.0, 1.0]) });
    assert!(refusal(&scenario(&mesh), &supplied(town(|face| face))).starts_with("level.mesh.region: holds no part"));
    let refused = |corners| refusal(&scenario(&json!({ "url": "a.glb" })), &supplied(corners));
    assert!(refused(Vec::new()).contains("no triangles"));
    assert!(refused([vec![0.0; 9], vec![f64::NAN; 9]].concat()).contains("not a number, in triangle 2"));
    assert!(refused(vec![0.0; 10]).contains("nine coordinates"));
}

#[test]
fn stairs_rise_evenly_whichever_way_they_face() {
    for (rises, uphill) in [("+x", DVec3::X), ("-x", -DVec3::X), ("+z", DVec3::Z), ("-z", -DVec3::Z)] {
        let level =
            level(json!({ "stairs": [{ "min": [-2, 1, -2], "max": [2, 2.6, 2], "rises": rises }] }), &Files::new());
        for step in 0..8 {
            let at = uphill * (0.5 * f64::from(step) - 1.75) + 0.01;
            assert_near(level.hits(at.with_y(9.0), at)[0].point.y, 1.2 + 0.2 * f64::from(step), 1e-9);
            assert!(level.is_inside_solid(at.with_y(1.1)));
        }
    }
    let too_tall = json!({ "version": 1, "level": { "stairs": [block([0.0, 0.0, 0.0], [1.0, 900.0, 1.0])] } });
    assert!(refusal(&too_tall, &Files::new()).starts_with("level.stairs[0].steps: must be between 1 and 1,000"));
}
