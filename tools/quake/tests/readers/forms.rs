//! The ways to write a .map, and the solids that they give.

use crate::support::*;
use glam::DVec3;
use quake::model::{Matter, Model};
use serde_json::json;

fn sides(rest: &str) -> String {
    box_sides([0, 32, -64], [96, 64, 0]).map(|side| format!("{side} {rest}\n")).concat()
}

fn alone(shape: &str) -> Model {
    read("a.map", entity("worldspawn", "", shape)).unwrap()
}

#[test]
fn every_form_gives_the_same_box() {
    let forms = [
        sides("stone 0 0 0 1 1"),
        sides("stone [ 1 0 0 -8 ] [ 0 -1 0 1e-05 ] 0 1 1"),
        sides("stone [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 0 0 0"),
        sides("textures/stone 0 0 0 0.5 0.5 134217728 0 0 // detail"),
        sides("\"stone\" 0 0 0 1 1").replace("( ", "(").replace(" )", ")"),
        format!("brushDef\n{{\n{}}}\n", sides("( ( 0.03 0 0 ) ( 0 0.03 0 ) ) stone 0 0 0")),
    ];
    for form in forms {
        let text = entity("worldspawn", r#"message=a \"b\" c, wad=C:\wads\"#, &format!("/* {{ */ {{\n{form}}}\n"));
        let model = read("A.MAP", format!("\u{feff}// Game: Quake\n{text}").replace('\n', "\r\n")).unwrap();
        let stone = named(&model, "stone");
        assert_eq!(extent(&model, "stone"), [[0.0, -2.0, -2.0], [3.0, 0.0, -1.0]], "{form}");
        assert!((volume(&model, stone) - 6.0).abs() < 1e-12);
        assert_eq!((stone.faces, stone.is_brush, stone.parent), ([0, 12], true, Some(0)));
    }
}

#[test]
fn a_texture_may_have_any_name() {
    for (written, name) in [("{fence", "{fence"), ("*04mwat1", "*04mwat1"), ("\"old oak\"", "old oak"), ("12", "12")] {
        assert_eq!(alone(&brush([0; 3], [8; 3], written)).nodes[1].name, name);
    }
    let latin_1: Vec<_> = entity("worldspawn", "", &brush([0; 3], [8; 3], "béton")).chars().map(|c| c as u8).collect();
    assert_eq!(read("a.map", latin_1).unwrap().nodes[1].name, "béton");
}

#[test]
fn planes_that_repeat_or_only_graze_add_no_faces() {
    let grazing = "( 96 0 -0.004 ) ( 0 0 95.996 ) ( 96 64 -0.004 ) stone 0 0 0 1 1\n";
    let in_a_line = "( 0 0 0 ) ( 1 0 0 ) ( 2 0 0 ) stone 0 0 0 1 1\n";
    let model = alone(&format!("{{\n{}{grazing}{in_a_line}}}\n", sides("stone 0 0 0 1 1").repeat(2)));
    assert_eq!(model.nodes[1].faces, [0, 12]);
    assert!((volume(&model, &model.nodes[1]) - 6.0).abs() < 1e-12);
}

#[test]
fn a_slanted_plane_cuts_a_wedge() {
    let slope = "( 0 0 -64 ) ( 0 64 -64 ) ( 96 0 0 ) stone 0 0 0 1 1\n";
    let model = alone(&format!("{{\n{}{slope}}}\n", sides("stone 0 0 0 1 1")));
    assert_eq!(model.nodes[1].faces, [0, 8]);
    assert!((volume(&model, &model.nodes[1]) - 3.0).abs() < 1e-12);
}

#[test]
fn corners_that_are_nearly_whole_are_snapped() {
    let model = alone(&brush([0; 3], [64; 3], "stone").replace("64", "63.996"));
    assert_eq!(extent(&model, "stone"), [[0.0, 0.0, -2.0], [2.0, 2.0, 0.0]]);
}

#[test]
fn an_open_brush_is_listed() {
    let open = format!("{{\n{}}}\n", sides("oak 0 0 0 1 1").split_once('\n').unwrap().1);
    let model = on_a_floor(&[entity("func_wall", "", &open)]);
    assert_eq!((model.corners.len() / 9, left_out(&model)), (12, vec!["func_wall"]));
}

#[test]
fn a_patch_keeps_near_its_curve_and_faces_outward() {
    let model = alone(&patch(ARCH));
    let faces = triangles(&model, &model.nodes[1]);
    assert!(faces.len() <= 20 && !model.nodes[1].is_brush);
    for [a, b, c] in faces {
        assert!((b - a).cross(c - a).y > 0.0);
        for point in [a, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
            assert!((4.0 - point.x * point.x / 4.0 - point.y).abs() <= 2.01 / 32.0);
        }
    }
    let third_form = patch(ARCH).replace("patchDef2", "patchDef3").replace("( 3 3 ", "( 3 3 4 4 ");
    assert_eq!(alone(&third_form), model);
}

#[test]
fn a_flat_patch_is_two_triangles_and_a_pinched_one_has_no_slivers() {
    assert_eq!(alone(&patch(&ARCH.replace("256", "0"))).nodes[1].faces, [0, 2]);
    let model = alone(&patch(&ARCH.replace("-128 32", "-128 0").replace("-128 64", "-128 0")));
    let area = |[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a).length() / 2.0;
    assert!(triangles(&model, &model.nodes[1]).iter().all(|face| area(face) > 0.01));
}

#[test]
fn textures_say_what_is_solid() {
    let kinds = [
        (Matter::Solid, None, "common/caulk lavarock waterpipe water_pipe base_floor/skylight1 eclipse triggerplate"),
        (Matter::Solid, None, "gothic_block/blocks17slime wood/ladder_side __TB_empty"),
        (Matter::Clip, None, "clip CLIP common/clip common/full_clip common/metalclip special/playerclip"),
        (Matter::Sky, None, "sky4 skies/tim_hell common/weapclip skip"),
        (Matter::Air, None, "trigger hint common/skip common/nodraw common/botclip sfx/hellfog *teleport"),
        (Matter::Air, Some("water"), "*water0 *04awater1 liquids/clear_calm1 Water_02 gig01/water1_calm"),
        (Matter::Air, Some("hazard"), "*lava1 *slime0 liquids/lavahell lava"),
        (Matter::Air, Some("ladder"), "ladder common/ladderclip"),
    ];
    for (matter, role, textures) in kinds {
        for texture in textures.split(' ') {
            let model = alone(&brush([0; 3], [8; 3], texture));
            assert_eq!(model.nodes[1].matter, matter, "{texture}");
            assert_extras(&model.nodes[1], json!({ "role": role }));
        }
    }
    let flagged = alone(&format!("{{\n{}}}\n", sides("e1u1/brwater2x 0 0 0 1 1 8 0 0")));
    assert_extras(&flagged.nodes[1], json!({ "role": "hazard", "name": "lava" }));
}

#[test]
fn a_brush_of_several_textures_goes_by_the_one_that_decides() {
    let cases = [
        ("common/caulk", "oak", "oak", Matter::Solid),
        ("skip", "oak", "oak", Matter::Solid),
        ("skip", "hint", "hint", Matter::Air),
        ("common/caulk", "liquids/slime1", "liquids/slime1", Matter::Air),
        ("common/nodraw", "banner", "common/nodraw", Matter::Air),
        ("oak", "common/clip", "oak", Matter::Solid),
    ];
    for (most, last, name, matter) in cases {
        let model = alone(&brush([0; 3], [8; 3], "?").replacen('?', most, 5).replace('?', last));
        assert_eq!((model.nodes[1].name.as_str(), model.nodes[1].matter), (name, matter));
    }
}

#[test]
fn an_omitted_layer_takes_what_is_nested_in_it() {
    let group = |keys, texture| entity("func_group", keys, &brush([0; 3], [8; 3], texture));
    let model = on_a_floor(&[
        entity("item_quad", "_tb_group=3", ""),
        group("_tb_type=_tb_group, _tb_id=3, _tb_group=2", "inner"),
        group("_tb_type=_tb_group, _tb_id=2, _tb_layer=1", "outer"),
        group("_tb_type=_tb_layer, _tb_id=1, _tb_layer_omit_from_export=1", "sketch"),
        group("_tb_type=_tb_layer, _tb_id=4", "kept"),
        entity("item_haste", "_tb_layer=4", ""),
    ]);
    let names: Vec<_> = model.nodes.iter().map(|node| node.name.as_str()).collect();
    assert_eq!(names, ["worldspawn", "stone", "func_group", "kept", "item_haste"]);
}
