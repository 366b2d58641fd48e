//! A .bsp, alone and in a .pk3.

use crate::support::*;
use crate::writers::{Bsp, pk3};
use quake::model::{Matter, Model};
use serde_json::json;

#[test]
fn a_bsp_gives_what_its_source_does() {
    let model = read("a.bsp", Bsp::sample().bytes()).unwrap();
    assert_eq!(extent(&model, "stone"), [[-16.0, -1.0, -32.0], [16.0, 0.0, 8.0]]);
    assert_eq!(extent(&model, "oak"), [[1.0, 0.0, -4.0], [3.0, 2.0, -2.0]]);
    assert!((volume(&model, named(&model, "oak")) - 8.0).abs() < 1e-12);
    assert_extras(named(&model, "func_door"), json!({ "role": "prop" }));
    let source = read("a.map", entity("worldspawn", "", &patch(ARCH))).unwrap();
    assert_eq!(triangles(&model, &model.nodes[2]), triangles(&source, &source.nodes[1]));
    assert_eq!(model.nodes.len(), 5, "a face that is only drawn is no node");
}

#[test]
fn flags_say_what_is_solid_whatever_the_name() {
    let kinds = [
        (0, 0x1, Matter::Solid, None),
        (0x80, 0x1_0000, Matter::Clip, None),
        (0x4, 0x1, Matter::Sky, None),
        (0x80, 0x1, Matter::Sky, None),
        (0x80, 0x40_0000, Matter::Air, None),
        (0, 0x20, Matter::Air, Some("water")),
        (0, 0x8, Matter::Air, Some("hazard")),
        (0x88, 0x1_0000, Matter::Air, Some("ladder")),
    ];
    for (surface, contents, matter, role) in kinds {
        let mut bsp = Bsp::default();
        let shader = bsp.shader("water", surface, contents);
        bsp.brush([0.0; 3], [8.0; 3], [shader; 2]);
        bsp.model();
        bsp.lumps[0] = entity("worldspawn", "", "").into();
        let model = read("a.bsp", bsp.bytes()).unwrap();
        assert_eq!(model.nodes[1].matter, matter);
        assert_extras(&model.nodes[1], json!({ "role": role }));
    }
}

#[test]
fn another_games_bsp_is_refused_by_name() {
    for (start, game) in
        [(b"\x1d\0\0\0\0\0\0\0", "Quake format"), (b"IBSP\x26\0\0\0", "Quake II f"), (b"VBSP\x14\0\0\0", "Source")]
    {
        assert!(read("a.bsp", start).unwrap_err().contains(game));
    }
}

#[test]
fn the_only_map_in_an_archive_opens() {
    let bsp = Bsp::sample().bytes();
    for deflates in [false, true] {
        let archive =
            pk3(&[("readme.txt", b"hello"), ("__MACOSX/maps/._Yard.bsp", b""), ("maps/Yard.BSP", &bsp)], deflates);
        assert_eq!(read("a.pk3", archive), Ok(Model { map: Some("Yard".into()), ..read("a.bsp", &bsp).unwrap() }));
    }
}

#[test]
fn one_of_several_maps_must_be_named() {
    let archive = pk3(&[("maps/yard.bsp", &Bsp::sample().bytes()), ("maps/cut.bsp", b"IBSP")], true);
    let open = |map| {
        quake::quake::read("a.pk3", &archive, quake::model::Choice { map, game_type: None })
            .map(|model| model.map.unwrap())
    };
    assert_eq!(open(Some("YARD")).unwrap(), "yard");
    assert_eq!(open(None).unwrap_err(), "holds 2 maps, so set level.mesh.map to one of them: cut, yard");
    assert_eq!(open(Some("lawn")).unwrap_err(), "holds no map called \"lawn\", only cut, yard");
    assert_eq!(open(Some("cut")).unwrap_err(), "holds cut.bsp, which is cut short in its header");
    assert_eq!(read("a.pk3", pk3(&[("a.txt", b"")], true)).unwrap_err(), "holds no .bsp");
}
