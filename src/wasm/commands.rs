//! What a game or a person does to a run, and the scenarios and recordings that come of it.

use super::{WasmSimulation, point, to_js};
use crate::input::parse_json;
use crate::{Control, Refusal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl WasmSimulation {
    /// Takes a command as a scenario writes it. Gives the id of whatever it adds.
    pub fn command(&mut self, pane: usize, json: &str) -> Result<u32, Refusal> {
        self.0.command(pane, parse_json(json)?)
    }

    /// As plain numbers: to read JSON would take longer than the search.
    #[wasm_bindgen(js_name = setGoal)]
    pub fn set_goal(&mut self, pane: usize, id: u32, x: f64, y: f64, z: f64) -> Result<bool, Refusal> {
        self.0.set_goal(pane, id, [x, y, z])
    }

    #[wasm_bindgen(js_name = setLinkOpen)]
    pub fn set_link_open(&mut self, pane: usize, index: usize, open: bool, agent: Option<u32>) -> Result<(), Refusal> {
        self.0.set_link_open(pane, index, open, agent)
    }

    pub fn events(&self, pane: usize, from: u32, to: u32) -> Result<JsValue, JsValue> {
        to_js(&self.0.events(pane, from, to).collect::<Vec<_>>())
    }

    pub fn scenario(&self) -> Result<String, Refusal> {
        Ok(self.0.scenario()?.to_json())
    }

    /// `steer` may have a third number, for the climb. `pressed` are the names of buttons.
    pub fn record(
        &mut self,
        pane: usize,
        steer: &[f64],
        pressed: Vec<String>,
        aim: Option<Vec<f64>>,
        go_to: Option<Vec<f64>>,
        ticks: u32,
    ) -> Result<bool, JsValue> {
        let [aim, go_to] = [aim, go_to].map(|values| values.as_deref().map(point).transpose());
        let mut control = Control::default();
        (control.steer, control.climb, control.aim, control.go_to) =
            ([steer[0], steer[1]], steer.get(2).copied(), aim?, go_to?);
        pressed.iter().try_for_each(|name| control.press(name))?;
        Ok(self.0.record(pane, control, ticks)?)
    }

    pub fn recording(&self, pane: usize) -> Result<JsValue, JsValue> {
        to_js(&self.0.recording(pane))
    }

    pub fn replay(&self, pane: usize, agent: u32) -> Result<String, Refusal> {
        Ok(self.0.replay(pane, agent)?.to_json())
    }
}
