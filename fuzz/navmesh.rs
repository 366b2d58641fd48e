#![no_main]

use wayleap::ForeignNavMesh;

const FLOOR: &[u8] = b"v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(ForeignNavMesh::read(("navmesh", bytes), None));
    drop(ForeignNavMesh::read(("navmesh", FLOOR), Some(("links", bytes))));
});
