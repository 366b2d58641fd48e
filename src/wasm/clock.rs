//! The platform's clock, and the engine's stages on its performance timeline.

use crate::stages::Profiler;
use js_sys::{Function, Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::Performance;

thread_local! {
    /// A window, a worker and Node.js each have one on the global object. A worklet has none.
    static PERFORMANCE: Option<Performance> =
        Reflect::get(&js_sys::global(), &"performance".into()).ok().filter(JsValue::is_object).map(JsCast::unchecked_into);
}

/// In milliseconds.
pub fn now() -> f64 {
    PERFORMANCE.with(|performance| performance.as_ref().map_or(0.0, Performance::now))
}

pub fn measure_stages() {
    Profiler { now, record }.install();
}

fn record(stage: &str, start: f64) {
    // A timeline that refuses an entry is no reason to stop a bake.
    PERFORMANCE.with(|performance| measure(performance.as_ref()?, &format!("Wayleap: {stage}"), start).ok());
}

fn measure(performance: &Performance, name: &str, start: f64) -> Result<JsValue, JsValue> {
    // The stable part of web-sys measures only from a mark, and stages of one name may overlap.
    let (measure, options) = (Reflect::get(performance, &"measure".into())?.dyn_into::<Function>()?, Object::new());
    Reflect::set(&options, &"start".into(), &start.into())?;
    // The timeline keeps every entry until it is cleared. Profilers and observers have seen the last one by now.
    performance.clear_measures_with_measure_name(name);
    measure.call2(performance, &name.into(), &options)
}
