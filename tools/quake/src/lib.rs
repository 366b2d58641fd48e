//! The readers of Quake's formats as a wasm module of their own, which a page loads only when it opens such a file.

#[path = "../../../src/geometry"]
pub mod geometry {
    mod bounds;
    mod polygon;

    pub use bounds::Bounds;
    pub use polygon::{Plane, around, span_vector};
}
#[path = "../../../src/model.rs"]
pub mod model;
#[path = "../../../src/quake/mod.rs"]
pub mod quake;

#[cfg(target_arch = "wasm32")]
mod bindings {
    use js_sys::{Float64Array, Object, Reflect};
    use wasm_bindgen::prelude::*;

    /// Throws a string that reads on from the file's name.
    #[wasm_bindgen(js_name = readQuake, unchecked_return_type = "{ corners: Float64Array<ArrayBuffer>; json: string }")]
    pub fn read_quake(
        name: &str,
        bytes: &[u8],
        map: Option<String>,
        game_type: Option<String>,
    ) -> Result<Object, JsValue> {
        let choice = crate::model::Choice { map: map.as_deref(), game_type: game_type.as_deref() };
        let model = crate::quake::read(name, bytes, choice)?;
        let json = serde_json::to_string(&model).map_err(|error| error.to_string())?;
        let result = Object::new();
        Reflect::set(&result, &"corners".into(), &Float64Array::from(&model.corners[..]))?;
        Reflect::set(&result, &"json".into(), &json.into())?;
        Ok(result)
    }
}
