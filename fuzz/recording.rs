#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|inputs: &str| {
    let course = json!({ "start": [0, 0, 0], "checkpoints": [], "recording": { "inputs": inputs } });
    drop(wayleap::Scenario::from_json(&json!({ "version": 1, "level": {}, "course": course }).to_string()));
});
