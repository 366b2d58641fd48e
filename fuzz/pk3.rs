#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(quake::quake::read("a.pk3", bytes, Default::default())));
