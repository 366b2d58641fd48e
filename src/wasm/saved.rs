//! Saving a bake, and starting from one.

use super::{WasmFiles, WasmPreparation, WasmScenario, WasmSimulation};
use crate::Preparation;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl WasmPreparation {
    #[wasm_bindgen(js_name = withBake)]
    pub fn with_bake(scenario: &WasmScenario, files: &WasmFiles, bytes: &[u8]) -> Self {
        Self(Preparation::with_bake(&scenario.0, &files.0, bytes))
    }
}

#[wasm_bindgen]
impl WasmSimulation {
    #[wasm_bindgen(js_name = saveBake)]
    pub fn save_bake(&self) -> Vec<u8> {
        self.0.save_bake()
    }

    #[wasm_bindgen(js_name = usedSavedBake)]
    pub fn used_saved_bake(&self) -> bool {
        self.0.used_saved_bake()
    }
}
