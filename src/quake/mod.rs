//! Reads Quake's level formats. A file becomes entities with shapes, and the game's rules make those a model.
//!
//! `tools/quake` compiles this folder too, so it uses nothing of the crate but `model`, and `geometry`'s bounds and
//! polygons.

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

use crate::model::{Choice, Model};
use game::Source;

/// An error reads on from the file's name.
pub fn read(name: &str, bytes: &[u8], Choice { map, game_type }: Choice) -> Result<Model, String> {
    match name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "map" => game::model(layers::exported(map::entities(bytes)?), Source::Editor, game_type),
        "bsp" => compiled(bytes, game_type),
        "pk3" => {
            let (map, bytes) = pk3::extract(bytes, map)?;
            let model = compiled(&bytes, game_type).map_err(|error| format!("holds {map}.bsp, which {error}"))?;
            Ok(Model { map: Some(map), ..model })
        }
        _ => Err("is not a .map, a .bsp or a .pk3".into()),
    }
}

fn compiled(bytes: &[u8], game_type: Option<&str>) -> Result<Model, String> {
    game::model(bsp::entities(bytes)?, Source::Compiler, game_type)
}
