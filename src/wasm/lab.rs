//! Measures and sweeps of patrols.

use super::{WasmFiles, WasmScenario, WasmSimulation, to_js, with_drawing};
use crate::{PatrolSweep, Refusal, SweepPlan};
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn summarise(values: &[f64]) -> Result<JsValue, JsValue> {
    to_js(&crate::summarise(values))
}

#[wasm_bindgen]
impl WasmSimulation {
    pub fn measure(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.measure())
    }

    pub fn study(&self, pane: usize) -> Result<Option<Array>, JsValue> {
        self.0.study(pane).cloned().map(with_drawing).transpose()
    }
}

#[wasm_bindgen]
pub struct WasmSweep(PatrolSweep);

#[wasm_bindgen]
impl WasmSweep {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &WasmScenario, files: &WasmFiles, plan: &str) -> Result<Self, Refusal> {
        PatrolSweep::new(&scenario.0, &files.0, SweepPlan::from_json(plan)?).map(Self)
    }

    pub fn plan(&self) -> Result<JsValue, JsValue> {
        to_js(self.0.plan())
    }

    pub fn samples(&mut self, seed: u32) -> Result<JsValue, JsValue> {
        to_js(&self.0.samples(seed)?)
    }

    pub fn scenario(&self, seed: u32, precision: Option<f64>, nodes: Option<u32>) -> Result<String, Refusal> {
        Ok(self.0.scenario(seed, precision, nodes.map(u64::from))?.to_json())
    }
}
