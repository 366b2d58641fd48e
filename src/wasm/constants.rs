//! The figures that TypeScript needs before it has a module to ask. The build writes them into `build/types/`.

use super::to_js;
use crate::input::limits;
use crate::{AgentState, TICKS_PER_SECOND};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Agents cross as plain numbers, in this order.
const AGENT_FIELDS: [&str; 14] = [
    "x", "y", "z", "east", "south", "grounded", "radius", "height", "stature", "length", "done", "total", "counts",
    "id",
];

pub fn packed(agent: AgentState) -> [f64; AGENT_FIELDS.len()] {
    let AgentState { position: [x, y, z], heading: [east, south], radius, height, stature, length, .. } = agent;
    let [id, done, total, counts] =
        [agent.id as usize, agent.done, agent.total, agent.counts as usize].map(|count| count as f64);
    [x, y, z, east, south, agent.grounded.into(), radius, height, stature, length, done, total, counts, id]
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Constants {
    ticks_per_second: u32,
    agent_fields: &'static [&'static str],
    limits: &'static [(&'static str, usize)],
}

#[wasm_bindgen]
pub fn constants() -> Result<JsValue, JsValue> {
    to_js(&Constants {
        ticks_per_second: TICKS_PER_SECOND,
        agent_fields: &AGENT_FIELDS,
        limits: &[
            ("fileBytes", limits::FILE_BYTES),
            ("triangles", limits::TRIANGLES),
            ("panes", limits::PANES),
            ("agents", limits::AGENTS),
            ("crowds", limits::CROWDS),
            ("spawns", limits::SPAWNS),
            ("targets", limits::TARGETS),
            ("gates", limits::GATES),
            ("props", limits::PROPS),
            ("switches", limits::PROP_SWITCHES),
            ("coordinate", limits::COORDINATE as usize),
            ("radius", limits::RADIUS as usize),
            ("measuredPatrols", limits::MEASURED_PATROLS),
            ("loggedDecisions", limits::LOGGED_DECISIONS),
        ],
    })
}
