//! The search for a record lap.

use super::{WasmFiles, WasmScenario, drawing_to_js, to_js};
use crate::{LapPlan, LapSearch, Refusal};
use js_sys::Object;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct WasmLapSearch(LapSearch);

#[wasm_bindgen]
impl WasmLapSearch {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &WasmScenario, files: &WasmFiles, plan: &str) -> Result<Self, Refusal> {
        LapSearch::new(&scenario.0, &files.0, LapPlan::from_json(plan)?).map(Self)
    }

    pub fn advance(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.advance()?)
    }

    pub fn report(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.report())
    }

    pub fn draw(&self) -> Result<Option<Object>, JsValue> {
        self.0.draw().as_ref().map(drawing_to_js).transpose()
    }

    pub fn scenario(&self) -> Result<Option<String>, Refusal> {
        Ok(self.0.scenario()?.map(|scenario| scenario.to_json()))
    }
}
