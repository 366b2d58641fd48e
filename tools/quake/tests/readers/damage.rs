//! Cut, damaged and oversized files.

use crate::support::*;
use crate::writers::{Bsp, pk3};

fn samples() -> [(&'static str, Vec<u8>); 3] {
    let shapes = brush([0; 3], [64; 3], "oak") + &patch(ARCH);
    let classes =
        ["func_door", "func_button", "func_plat", "func_train", "path_corner", "trigger_push", "func_bobbing"];
    let keys = "targetname=a, target=a, origin=1 2 300, angles=10 20 0, speed=55";
    let map = world("gravity=800") + &classes.map(|class| entity(class, keys, &shapes)).concat();
    let bsp = Bsp::sample().bytes();
    [("a.map", map.into()), ("a.pk3", pk3(&[("maps/a.bsp", &bsp)], true)), ("a.bsp", bsp)]
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_with_the_line_or_the_lump() {
    for (name, bytes) in samples() {
        for cut in (0..bytes.len()).map(|length| &bytes[..length]) {
            let lines = 1 + cut.iter().filter(|&&byte| byte == b'\n').count();
            match (name, read(name, cut)) {
                ("a.map", Ok(_)) => assert!(cut.trim_ascii_end().ends_with(b"}\n}"), "it is whole between entities"),
                ("a.map", Err(error)) => assert!(error.starts_with(&format!("line {lines}: ")), "{error}"),
                (_, result) => assert!(result.unwrap_err().starts_with("is cut short")),
            }
        }
    }
    let bsp = Bsp::sample();
    let in_brushes = 144 + bsp.lumps[..8].concat().len() + 1;
    assert_eq!(read("a.bsp", &bsp.bytes()[..in_brushes]).unwrap_err(), "is cut short in its brushes lump");
}

#[test]
fn a_mutated_file_is_refused_or_gives_finite_numbers() {
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    for (name, original) in samples() {
        for _ in 0..4000 {
            let mut bytes = original.clone();
            for _ in 0..=below(3) {
                let byte = [below(256) as u8, 0xff, 0x7f, 0, b'e', b'-', b'9', b'0'][below(8)];
                bytes[below(original.len())] = byte;
            }
            let Ok(model) = read(name, bytes) else { continue };
            assert!(model.corners.iter().chain(model.nodes.iter().flat_map(|node| &node.at)).all(|at| at.is_finite()));
            // JSON has null for a number that is not finite.
            assert!(model.nodes.iter().all(|node| !serde_json::to_string(&node.extras).unwrap().contains("null")));
        }
    }
}

#[test]
fn a_count_that_is_only_claimed_is_refused() {
    for (lump, offset, named) in
        [(7, 36, "brushes lump"), (7, 28, "surfaces lump"), (8, 4, "1024 sides"), (13, 200, "patch")]
    {
        let mut bsp = Bsp::sample();
        bsp.lumps[lump][offset..offset + 4].copy_from_slice(&i32::MAX.to_le_bytes());
        assert!(read("a.bsp", bsp.bytes()).unwrap_err().contains(named));
    }
    let huge = entity("worldspawn", "", &patch(ARCH).replace("( 3 3", "( 99999 99999"));
    assert!(read("a.map", huge).unwrap_err().starts_with("line 7: a patch is 99999 by 99999 points"));
}

#[test]
fn a_model_that_is_used_over_and_over_counts_each_time() {
    let mut bsp = Bsp::sample();
    (0..100).for_each(|_| bsp.brush([0.0; 3], [8.0; 3], [1; 2]));
    bsp.model();
    bsp.lumps[0] = entity("func_static", "model=*2", "").repeat(2000).into();
    assert!(read("a.bsp", bsp.bytes()).unwrap_err().ends_with("more than 2000000 triangles"));
}

#[test]
fn an_archive_is_held_to_its_claimed_size_and_its_checksum() {
    let archive = pk3(&[("a.bsp", &Bsp::sample().bytes())], true);
    let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    for (offset, claim, error) in [(24, 1 << 30, "larger than 256 MB"), (24, 100, "is damaged"), (16, 1, "checksum")] {
        let mut archive = archive.clone();
        archive[entry + offset..][..4].copy_from_slice(&u32::to_le_bytes(claim));
        assert!(read("a.pk3", archive).unwrap_err().contains(error));
    }
}
