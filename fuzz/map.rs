#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(wayleap::inspect("a.map", bytes)));
