#![no_main]

use wayleap::Scenario;

// Random bytes hardly ever pass a link's checksum, so they are also tried as the JSON inside one.
libfuzzer_sys::fuzz_target!(|text: &str| {
    drop(Scenario::from_link(text));
    if let Ok(scenario) = Scenario::from_json(text) {
        assert_eq!(Scenario::from_link(&scenario.to_link("")), Ok(scenario));
    }
});
