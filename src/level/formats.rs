//! The formats that a level may come in. The page and the command line take their lists and their words from here.

use super::{Triangle, obj, tile_map};
use crate::input::decode;
use crate::model::{Choice, Model};
use serde::Serialize;

/// An error reads on from the file's name.
type Parser = fn(name: &str, bytes: &[u8], choice: Choice) -> Result<Model, String>;

/// In a browser, these readers are a module of their own, which is loaded when it is wanted.
#[cfg(target_arch = "wasm32")]
const QUAKE: Option<Parser> = None;
#[cfg(not(target_arch = "wasm32"))]
const QUAKE: Option<Parser> = Some(crate::quake::read);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelFormat {
    pub name: &'static str,
    /// What the page opens it as: a `mesh`, or `tiles` to compare maps on.
    pub kind: &'static str,
    /// As it is listed to the user.
    pub wording: &'static str,
    pub extensions: &'static [&'static str],
    /// Where formats share an extension, a file is of the first that has one of these words near its start.
    pub marks: &'static [&'static str],
    /// The format fixes its unit, its axes and its winding, so none is guessed at.
    pub is_placed: bool,
    /// With none, the caller decodes it and supplies triangles.
    #[serde(skip)]
    parser: Option<Parser>,
}

pub const LEVEL_FORMATS: &[LevelFormat] = &[
    LevelFormat {
        name: "OBJ",
        kind: "mesh",
        wording: ".obj",
        extensions: &[".obj"],
        marks: &[],
        is_placed: false,
        parser: Some(|_, bytes, _| obj::parse(&decode(bytes)).map_err(|error| error.to_string())),
    },
    LevelFormat {
        name: "glTF",
        kind: "mesh",
        wording: ".glb, .gltf with its .bin",
        extensions: &[".glb", ".gltf"],
        marks: &[],
        is_placed: false,
        parser: None,
    },
    LevelFormat {
        name: "Moving AI",
        kind: "tiles",
        wording: "Moving AI .map",
        extensions: &[".map"],
        marks: &["octile"],
        is_placed: true,
        parser: Some(|_, bytes, _| {
            Ok(Model { corners: coordinates(&tile_map::parse(&decode(bytes))?).collect(), ..Model::default() })
        }),
    },
    LevelFormat {
        name: "Quake map",
        kind: "mesh",
        wording: "Quake .map",
        extensions: &[".map"],
        marks: &["classname", "{"],
        is_placed: true,
        parser: QUAKE,
    },
    LevelFormat {
        name: "Quake III",
        kind: "mesh",
        wording: "Quake III .bsp",
        extensions: &[".bsp"],
        marks: &[],
        is_placed: true,
        parser: QUAKE,
    },
    LevelFormat {
        name: "Quake III archive",
        kind: "mesh",
        wording: ".pk3",
        extensions: &[".pk3"],
        marks: &[],
        is_placed: true,
        parser: QUAKE,
    },
];

pub const POINT_EXTENSIONS: &[&str] = &[".csv", ".tsv", ".tsp", ".txt"];
/// How much of a file's start is searched for marks.
pub const MARKED_BYTES: usize = 4096;

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| name.to_ascii_lowercase().ends_with(extension))
}

impl LevelFormat {
    /// A file with no mark is of the first format with its extension, whose parser then says what is wrong with it.
    pub fn among<'a>(formats: &'a [Self], name: &str, bytes: &[u8]) -> Option<&'a Self> {
        let start = decode(&bytes[..bytes.len().min(MARKED_BYTES)]);
        let mut named = formats.iter().filter(|format| has_extension(name, format.extensions));
        named.clone().find(|format| format.marks.iter().any(|mark| start.contains(mark))).or_else(|| named.next())
    }
}

pub fn coordinates(faces: &[Triangle]) -> impl Iterator<Item = f64> {
    faces.iter().flat_map(|face| face.corners).flat_map(<[f64; 3]>::from)
}

pub fn read(name: &str, bytes: &[u8], choice: Choice) -> Result<Model, String> {
    let Some(format) = LevelFormat::among(LEVEL_FORMATS, name, bytes) else {
        let known: Vec<_> = LEVEL_FORMATS.iter().map(|format| format.wording).collect();
        return Err(format!("{name} is not named as a level ({}).", known.join(", ")));
    };
    let undecoded = || format!("{name} is {}, which must be decoded and supplied as triangles.", format.name);
    format.parser.ok_or_else(undecoded)?(name, bytes, choice).map_err(|error| format!("{name} {error}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_that_share_an_extension_are_told_apart_by_their_content() {
        let format = |name, marks| LevelFormat { name, marks, extensions: &[".map"], ..LEVEL_FORMATS[0] };
        let formats = [format("tiles", &["octile"]), format("brushes", &["classname"])];
        let found = |name, text: &str| LevelFormat::among(&formats, name, text.as_bytes()).map(|format| format.name);
        assert_eq!(found("A.MAP", "// entity 0\n{\n\"classname\" \"worldspawn\""), Some("brushes"));
        assert_eq!(found("a.map", "type octile"), Some("tiles"));
        assert_eq!(found("a.map", ""), Some("tiles"));
        assert_eq!(found("a.png", "classname"), None);
    }
}
