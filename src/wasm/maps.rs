//! The search of a path, and its parts to time.

use super::{WasmSimulation, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl WasmSimulation {
    pub fn frontier(&self, pane: usize, agent: usize) -> Result<JsValue, JsValue> {
        to_js(&self.0.frontier(pane, agent))
    }

    pub fn repeat(&self, pane: usize, agent: usize, stage: JsValue, times: u32) -> Result<(), JsValue> {
        let stage = serde_wasm_bindgen::from_value(stage)?;
        (0..times).for_each(|_| self.0.repeat(pane, agent, stage));
        Ok(())
    }
}
