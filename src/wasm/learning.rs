//! Training, what a learner found, and its environment.

use super::{WasmFiles, WasmScenario, to_js, with_drawing};
use crate::input::parse_json;
use crate::{Appraisal, BoutResult, Environment, Refusal, Training};
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct WasmTraining(Training);

#[wasm_bindgen]
impl WasmTraining {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &WasmScenario, files: &WasmFiles, seed: u32) -> Result<Self, Refusal> {
        Training::new(&scenario.0, &files.0, seed).map(Self)
    }

    pub fn bouts(&self) -> usize {
        self.0.bouts()
    }

    pub fn fight(&mut self, bout: usize) -> Result<JsValue, JsValue> {
        to_js(&self.0.fight(bout)?)
    }

    pub fn learn(&mut self, results: &str) -> Result<JsValue, JsValue> {
        to_js(&self.0.learn(&parse_json::<Vec<BoutResult>>(results)?)?)
    }

    pub fn scenario(&self) -> Result<String, Refusal> {
        Ok(self.0.scenario()?.to_json())
    }
}

#[wasm_bindgen]
pub struct WasmAppraisal(Appraisal);

#[wasm_bindgen]
impl WasmAppraisal {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &WasmScenario, files: &WasmFiles, options: &str) -> Result<Self, Refusal> {
        Appraisal::new(&scenario.0, &files.0, &parse_json(options)?).map(Self)
    }

    pub fn advance(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.advance()?)
    }

    pub fn finish(self) -> Result<Array, JsValue> {
        with_drawing(self.0.finish()?)
    }
}

#[wasm_bindgen]
pub struct WasmEnvironment(Environment);

#[wasm_bindgen]
impl WasmEnvironment {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &WasmScenario, files: &WasmFiles, options: &str) -> Result<Self, Refusal> {
        Environment::new(&scenario.0, &files.0, &parse_json(options)?).map(Self)
    }

    pub fn spaces(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.spaces())
    }

    pub fn reset(&mut self, seed: Option<u32>) -> Result<Vec<f64>, Refusal> {
        self.0.reset(seed)
    }

    pub fn step(&mut self, action: &[usize]) -> Result<JsValue, JsValue> {
        to_js(&self.0.step(action)?)
    }
}
