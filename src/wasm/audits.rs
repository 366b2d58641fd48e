use super::{WasmSimulation, drawing_to_js, to_js};
use crate::Refusal;
use js_sys::Object;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl WasmSimulation {
    pub fn audit(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.audit())
    }

    #[wasm_bindgen(js_name = auditReport)]
    pub fn audit_report(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.audit_report()?)
    }

    #[wasm_bindgen(js_name = auditChanges)]
    pub fn audit_changes(&self, baseline: &str) -> Result<JsValue, JsValue> {
        to_js(&self.0.audit_report()?.changes_since(baseline)?)
    }

    pub fn mend(&self, pane: usize, id: &str) -> Result<JsValue, JsValue> {
        to_js(&self.0.mend(pane, id)?)
    }

    pub fn witness(&self, pane: usize, id: &str) -> Result<Option<String>, Refusal> {
        Ok(self.0.witness(pane, id)?.map(|scenario| scenario.to_json()))
    }

    #[wasm_bindgen(js_name = drawFinding)]
    pub fn draw_finding(&self, pane: usize, id: &str) -> Result<Option<Object>, JsValue> {
        self.0.draw_finding(pane, id).as_ref().map(drawing_to_js).transpose()
    }
}
