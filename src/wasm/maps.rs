//! The search of a path, slices of voxels and of cells, and the parts of a task's work to time.

use super::{WasmSimulation, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl WasmSimulation {
    pub fn frontier(&self, pane: usize, agent: usize) -> Result<JsValue, JsValue> {
        to_js(&self.0.frontier(pane, agent))
    }

    #[wasm_bindgen(js_name = drawVoxels)]
    pub fn draw_voxels(&self, pane: usize, slice: JsValue) -> Result<Option<js_sys::Object>, JsValue> {
        self.0.draw_voxels(pane, serde_wasm_bindgen::from_value(slice)?).as_ref().map(super::drawing_to_js).transpose()
    }

    #[wasm_bindgen(js_name = drawCells)]
    pub fn draw_cells(&self, pane: usize, slice: JsValue) -> Result<Option<js_sys::Object>, JsValue> {
        self.0.draw_cells(pane, serde_wasm_bindgen::from_value(slice)?).as_ref().map(super::drawing_to_js).transpose()
    }

    pub fn repeat(&self, pane: usize, agent: usize, stage: JsValue, times: u32) -> Result<(), JsValue> {
        let stage = serde_wasm_bindgen::from_value(stage)?;
        (0..times).for_each(|_| self.0.repeat(pane, agent, stage));
        Ok(())
    }
}
