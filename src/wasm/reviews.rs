use super::{WasmSimulation, to_js, with_drawing};
use crate::{ForeignNavMesh, Placement, Refusal, Review};
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct WasmReview(Review);

#[wasm_bindgen]
impl WasmReview {
    pub fn advance(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.advance())
    }

    pub fn finish(self) -> Result<Array, JsValue> {
        with_drawing(self.0.finish()?)
    }
}

#[wasm_bindgen]
pub struct WasmForeign(ForeignNavMesh, Placement);

#[wasm_bindgen]
impl WasmForeign {
    #[wasm_bindgen(constructor)]
    pub fn new(
        navmesh_name: &str,
        navmesh: &[u8],
        links_name: &str,
        links: Option<Vec<u8>>,
        scale: Option<f64>,
        axes: Option<String>,
    ) -> Result<Self, Refusal> {
        let (placement, links) = (Placement::new(scale, axes.as_deref())?, links.as_deref());
        Ok(Self(ForeignNavMesh::read((navmesh_name, navmesh), links.map(|bytes| (links_name, bytes)))?, placement))
    }
}

#[wasm_bindgen]
impl WasmSimulation {
    pub fn review(&self, pane: usize, foreign: WasmForeign) -> Result<WasmReview, Refusal> {
        self.0.review(pane, foreign.0, foreign.1).map(WasmReview)
    }
}
