//! Fighters' minds, their decisions, and sweeps of their shooting.

use super::{WasmFiles, WasmScenario, WasmSimulation, to_js};
use crate::{FightPlan, FightSweep, Refusal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl WasmSimulation {
    pub fn mind(&self, pane: usize, agent: usize) -> Result<JsValue, JsValue> {
        to_js(&self.0.mind(pane, agent))
    }

    pub fn decisions(&self, pane: usize, from: u32, to: u32) -> Result<JsValue, JsValue> {
        to_js(&self.0.decisions(pane, from, to).collect::<Vec<_>>())
    }
}

#[wasm_bindgen]
pub struct WasmFightSweep(FightSweep);

#[wasm_bindgen]
impl WasmFightSweep {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &WasmScenario, files: &WasmFiles, plan: &str) -> Result<Self, Refusal> {
        FightSweep::new(&scenario.0, &files.0, FightPlan::from_json(plan)?).map(Self)
    }

    pub fn samples(&mut self, seed: u32) -> Result<JsValue, JsValue> {
        to_js(&self.0.samples(seed)?)
    }
}
