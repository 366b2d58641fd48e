//! Reads Quake's level formats. A file becomes entities with shapes, and the game's rules make those a model.
//!
//! `tools/quake` compiles this folder too, so it uses nothing of the crate but `model`.

mod brush;
mod bsp;
mod contents;
mod entity;
mod game;
mod layers;
mod limits;
mod lumps;
mod map;
mod patch;
mod pk3;
mod tokens;

use crate::model::Model;
use game::Source;

/// `map` picks one of an archive's maps. An error reads on from the file's name.
pub fn read(name: &str, bytes: &[u8], map: Option<&str>) -> Result<Model, String> {
    match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "map" => game::model(&layers::exported(map::entities(bytes)?), Source::Editor),
        "bsp" => compiled(bytes),
        "pk3" => {
            let (map, bytes) = pk3::extract(bytes, map)?;
            let model = compiled(&bytes).map_err(|error| format!("holds {map}.bsp, which {error}"))?;
            Ok(Model { map: Some(map), ..model })
        }
        _ => Err("is not a .map, a .bsp or a .pk3".into()),
    }
}

fn compiled(bytes: &[u8]) -> Result<Model, String> {
    game::model(&bsp::entities(bytes)?, Source::Compiler)
}
