//! One agent's navmesh, links and reach.

use super::{WasmSimulation, drawing_to_js, point, to_js, with_drawing};
use crate::level::LevelSettings;
use crate::{Refusal, View};
use js_sys::{Array, Object};
use serde_json::json;
use wasm_bindgen::prelude::*;

impl WasmSimulation {
    /// None if the pane has no level.
    pub(super) fn view(&self, pane: usize, agent: Option<u32>) -> Result<Option<View<'_>>, Refusal> {
        match (self.0.view(pane, agent), agent) {
            (None, Some(id)) if self.0.agents(pane).all(|own| own.id != id) => {
                Err(Refusal::new(format!("There is no agent {id}.")))
            }
            (view, _) => Ok(view),
        }
    }
}

#[wasm_bindgen]
impl WasmSimulation {
    #[wasm_bindgen(js_name = drawWorld)]
    pub fn draw_world(&self, pane: usize, agent: Option<u32>) -> Result<Object, JsValue> {
        drawing_to_js(&self.view(pane, agent)?.map(|view| view.draw()).unwrap_or_default())
    }

    /// The lists of a pane's level that its file may have added to.
    pub fn level(&self, pane: usize) -> Result<JsValue, JsValue> {
        let lists = |view: View| {
            let LevelSettings { pads, triggers, ladders, water, hazards, props, switches, .. } = view.level_settings();
            json!({ "pads": pads, "triggers": triggers, "ladders": ladders, "water": water, "hazards": hazards, "props": props, "switches": switches })
        };
        to_js(&self.view(pane, None)?.map(lists))
    }

    #[wasm_bindgen(js_name = drawInside)]
    pub fn draw_inside(&self, pane: usize) -> Result<Object, JsValue> {
        drawing_to_js(&self.view(pane, None)?.map(|view| view.draw_inside()).unwrap_or_default())
    }

    #[wasm_bindgen(js_name = isDrawnAs)]
    pub fn is_drawn_as(&self, other: &Self, pane: usize) -> bool {
        let views = || self.0.view(pane, None).zip(other.0.view(pane, None));
        pane < self.0.pane_count().min(other.0.pane_count())
            && views().is_some_and(|(own, other)| own.is_drawn_as(&other))
    }

    #[wasm_bindgen(js_name = drawPlace)]
    pub fn draw_place(&self, pane: usize, index: usize) -> Result<Object, JsValue> {
        drawing_to_js(&self.view(pane, None)?.and_then(|view| view.draw_place(index)).unwrap_or_default())
    }

    /// The tags are parted by spaces.
    #[wasm_bindgen(js_name = shownLinkAlong)]
    pub fn shown_link_along(
        &self,
        pane: usize,
        from: &[f64],
        to: &[f64],
        tags: &str,
    ) -> Result<Option<usize>, JsValue> {
        let (from, to) = (point(from)?, point(to)?);
        Ok(self.view(pane, None)?.and_then(|view| view.shown_link_along(from, to, tags)))
    }

    pub fn probe(&self, pane: usize, agent: Option<u32>, from: &[f64], to: &[f64]) -> Result<Option<Array>, JsValue> {
        let (from, to) = (point(from)?, point(to)?);
        self.view(pane, agent)?.and_then(|view| view.probe(from, to)).map(with_drawing).transpose()
    }

    #[wasm_bindgen(js_name = linkAlong)]
    pub fn link_along(
        &self,
        pane: usize,
        agent: Option<u32>,
        from: &[f64],
        to: &[f64],
    ) -> Result<Option<usize>, JsValue> {
        let (from, to) = (point(from)?, point(to)?);
        Ok(self.view(pane, agent)?.and_then(|view| view.link_along(from, to)))
    }

    pub fn link(&self, pane: usize, agent: Option<u32>, index: usize) -> Result<Option<Array>, JsValue> {
        self.view(pane, agent)?.and_then(|view| view.link(index)).map(with_drawing).transpose()
    }

    pub fn candidates(&self, pane: usize, agent: Option<u32>, from: &[f64], to: &[f64]) -> Result<Array, JsValue> {
        let (from, to) = (point(from)?, point(to)?);
        with_drawing(self.view(pane, agent)?.map(|view| view.candidates(from, to)).unwrap_or_default())
    }

    #[wasm_bindgen(js_name = exportNavMesh)]
    pub fn export_navmesh(&self, pane: usize, agent: Option<u32>) -> Result<JsValue, JsValue> {
        to_js(&self.view(pane, agent)?.map(|view| view.export_navmesh()))
    }

    #[wasm_bindgen(js_name = exportVolume)]
    pub fn export_volume(&self, pane: usize, agent: Option<u32>) -> Result<JsValue, JsValue> {
        to_js(&self.view(pane, agent)?.map(|view| view.export_volume()).transpose()?)
    }

    #[wasm_bindgen(js_name = exportSolids)]
    pub fn export_solids(&self, pane: usize, prop: Option<usize>) -> Result<Option<Vec<f64>>, JsValue> {
        let triangles = self.view(pane, None)?.and_then(|view| view.export_solids(prop));
        Ok(triangles.map(|triangles| triangles.into_flattened().into_flattened()))
    }

    #[wasm_bindgen(js_name = exportLinks)]
    pub fn export_links(&self, pane: usize, agent: Option<u32>) -> Result<JsValue, JsValue> {
        to_js(&self.view(pane, agent)?.map(|view| view.export_links()).unwrap_or_default())
    }

    pub fn reach(&self, pane: usize, agent: Option<u32>) -> Result<JsValue, JsValue> {
        to_js(&self.view(pane, agent)?.and_then(|view| view.reach()))
    }

    #[wasm_bindgen(js_name = nearestFloor)]
    pub fn nearest_floor(&self, pane: usize, agent: Option<u32>, to: &[f64]) -> Result<JsValue, JsValue> {
        let to = point(to)?;
        to_js(&self.view(pane, agent)?.and_then(|view| view.nearest_floor(to)))
    }

    #[wasm_bindgen(js_name = straightWalk)]
    pub fn straight_walk(&self, pane: usize, agent: Option<u32>, from: &[f64], to: &[f64]) -> Result<JsValue, JsValue> {
        let (from, to) = (point(from)?, point(to)?);
        to_js(&self.view(pane, agent)?.and_then(|view| view.straight_walk(from, to)))
    }
}
