//! The boundary with JavaScript. `www/engine/` wraps it in the public, typed API.

mod audits;
mod authoring;
mod clock;
mod commands;
mod constants;
mod fights;
mod heap;
mod lab;
mod laps;
mod learning;
mod maps;
mod patch;
mod reviews;
mod routes;
mod saved;
mod views;

use crate::{Drawing, Files, Preparation, Refusal, Scenario, Simulation};
use crate::{Model, input::Field, input::parse_json, level, level::Level};
use js_sys::{Array, Float32Array, Object, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    clock::measure_stages();
    // Left alone, a panic reaches JavaScript as "unreachable", which tells a user nothing.
    std::panic::set_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        wasm_bindgen::throw_str(&format!("Wayleap {info}"));
    }));
}

/// No export may return a bare `JsValue`. Node.js 20 inlines such a call, and aborts if it must deoptimise the caller
/// meanwhile. A `Result` crosses as several values, which it does not inline.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        to_js(&refusal).unwrap_or_else(|error| error)
    }
}

fn drawing_to_js(drawing: &Drawing) -> Result<Object, JsValue> {
    let layers = Object::new();
    for (tag, layer) in drawing.layers() {
        let buffers = Object::new();
        for (name, buffer) in [("points", &layer.points), ("lines", &layer.lines), ("triangles", &layer.triangles)] {
            Reflect::set(&buffers, &name.into(), &Float32Array::from(&buffer[..]))?;
        }
        Reflect::set(&layers, &tag.into(), &buffers)?;
    }
    Ok(layers)
}

fn with_drawing((value, drawing): (impl Serialize, Drawing)) -> Result<Array, JsValue> {
    Ok(Array::of2(&to_js(&value)?, &drawing_to_js(&drawing)?.into()))
}

fn point(values: &[f64]) -> Result<[f64; 3], JsError> {
    values.try_into().map_err(|_| JsError::new("A point has three coordinates."))
}

#[wasm_bindgen]
pub fn moves() -> Result<JsValue, JsValue> {
    to_js(&crate::moves())
}

/// The level formats, the extensions of point files, how many bytes are searched for marks, and a mesh's units.
#[wasm_bindgen]
pub fn formats() -> Result<JsValue, JsValue> {
    to_js(&(level::LEVEL_FORMATS, level::POINT_EXTENSIONS, level::MARKED_BYTES, level::UNITS))
}

#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> u32 {
    getrandom::u32().expect("the platform has a source of randomness")
}

#[wasm_bindgen(js_name = fileHash)]
pub fn file_hash(bytes: &[u8]) -> String {
    crate::file_hash(bytes)
}

#[wasm_bindgen]
pub fn inspect(name: &str, bytes: &[u8]) -> Result<JsValue, JsValue> {
    to_js(&crate::inspect(name, bytes)?)
}

fn model(corners: Vec<f64>, json: &str) -> Result<Model, Refusal> {
    Ok(Model { corners, ..parse_json(json)? })
}

#[wasm_bindgen(js_name = inspectModel)]
pub fn inspect_model(name: &str, corners: Vec<f64>, json: &str) -> Result<JsValue, JsValue> {
    to_js(&crate::inspect_model(name, &model(corners, json)?)?)
}

#[wasm_bindgen]
pub struct WasmScenario(Scenario);

#[wasm_bindgen]
impl WasmScenario {
    #[wasm_bindgen(js_name = fromJson)]
    pub fn from_json(text: &str) -> Result<Self, Refusal> {
        Scenario::from_json(text).map(Self)
    }

    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(link: &str) -> Result<Self, Refusal> {
        Scenario::from_link(link).map(Self)
    }

    #[wasm_bindgen(js_name = toJson)]
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    #[wasm_bindgen(js_name = toLink)]
    pub fn to_link(&self, base: &str) -> String {
        self.0.to_link(base)
    }

    pub fn race(&self) -> Result<Self, Refusal> {
        self.0.race().map(Self)
    }

    /// The first pane's level alone, which needs no bake.
    #[wasm_bindgen(js_name = drawLevel)]
    pub fn draw_level(&self, files: &WasmFiles) -> Result<Object, JsValue> {
        let mut drawing = Drawing::default();
        if let Some(mut settings) = self.0.panes()[0].level.clone() {
            let field = Field::default().child("level");
            if let Some(mesh) = settings.mesh.clone() {
                level::Furniture::read(&mesh, &files.0, &field.child("mesh"))?.add_to(&mut settings);
            }
            Level::build(&settings, &files.0, &field)?.draw(&mut drawing);
        }
        drawing_to_js(&drawing)
    }

    #[wasm_bindgen(js_name = previewMesh)]
    pub fn preview_mesh(&self, files: &WasmFiles) -> Result<Option<Array>, JsValue> {
        self.0.preview_mesh(&files.0)?.map(with_drawing).transpose()
    }

    pub fn files(&self) -> Vec<String> {
        self.0.files().into_iter().map(String::from).collect()
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct WasmFiles(Files);

#[wasm_bindgen]
impl WasmFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn insert(&mut self, url: String, bytes: Vec<u8>) {
        self.0.insert(url, bytes);
    }

    #[wasm_bindgen(js_name = insertModel)]
    pub fn insert_model(&mut self, url: String, corners: Vec<f64>, hash: String, json: &str) -> Result<(), Refusal> {
        model(corners, json).map(|model| self.0.insert_model(url, model, hash))
    }
}

#[wasm_bindgen]
pub struct WasmPreparation(Preparation);

#[wasm_bindgen]
impl WasmPreparation {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &WasmScenario, files: &WasmFiles) -> Self {
        Self(Preparation::new(&scenario.0, &files.0, None))
    }

    pub fn after(earlier: &WasmSimulation, scenario: &WasmScenario, files: &WasmFiles) -> Self {
        Self(Preparation::new(&scenario.0, &files.0, Some(&earlier.0)))
    }

    pub fn advance(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.advance()?)
    }

    pub fn finish(self) -> Result<WasmSimulation, Refusal> {
        self.0.finish().map(WasmSimulation)
    }
}

#[wasm_bindgen]
pub struct WasmSimulation(Simulation);

#[wasm_bindgen]
impl WasmSimulation {
    pub fn tick(&self) -> u32 {
        self.0.tick()
    }

    pub fn finished(&self) -> bool {
        self.0.is_finished()
    }

    pub fn seek(&mut self, tick: u32) {
        self.0.seek(tick);
    }

    #[wasm_bindgen(js_name = lookAhead)]
    pub fn look_ahead(&mut self, ticks: u32) -> Option<u32> {
        self.0.look_ahead(ticks)
    }

    #[wasm_bindgen(js_name = timeTicks)]
    pub fn time_ticks(&mut self) {
        self.0.time_ticks_by(clock::now);
    }

    #[wasm_bindgen(js_name = takeTickTimes)]
    pub fn take_tick_times(&mut self, pane: usize) -> Result<JsValue, JsValue> {
        to_js(&self.0.take_tick_times(pane))
    }

    pub fn horizon(&self) -> u32 {
        self.0.horizon()
    }

    #[wasm_bindgen(js_name = paneCount)]
    pub fn pane_count(&self) -> usize {
        self.0.pane_count()
    }

    pub fn agents(&self, pane: usize) -> Vec<f64> {
        self.0.agents(pane).flat_map(constants::packed).collect()
    }

    pub fn report(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.report())
    }

    #[wasm_bindgen(js_name = stateHash)]
    pub fn state_hash(&self) -> String {
        self.0.state_hash()
    }

    #[wasm_bindgen(js_name = drawFrame)]
    pub fn draw_frame(&self, pane: usize) -> Result<Object, JsValue> {
        drawing_to_js(&self.0.draw_frame(pane))
    }

    pub fn explain(&mut self) -> Result<JsValue, JsValue> {
        to_js(&self.0.explain())
    }

    pub fn outlook(&self) -> Result<JsValue, JsValue> {
        to_js(&self.0.outlook())
    }

    pub fn ceiling(&self, pane: usize) -> Option<f64> {
        self.0.ceiling(pane)
    }
}
