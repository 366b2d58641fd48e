//! What a brush or a patch is made of: by its flags in a .bsp, and by its textures' names in a .map.

use std::collections::BTreeMap;

/// Where the sides of a brush differ, a later kind outweighs an earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contents {
    /// Solid and not drawn.
    Unseen,
    Solid,
    Sky,
    Clip,
    Air,
    Ladder,
    Water,
    Slime,
    Lava,
    /// Marks its entity's origin.
    Origin,
}

/// A side of a brush, or a patch.
#[derive(Clone, Copy)]
pub struct Surface<'a> {
    pub texture: &'a str,
    pub contents: Contents,
}

// Quake II and Quake III agree on these content flags.
const SOLID: u32 = 0x1;
const LAVA: u32 = 0x8;
const SLIME: u32 = 0x10;
const WATER: u32 = 0x20;
const PLAYER_CLIP: u32 = 0x1_0000;

const SURFACE_SKY: u32 = 0x4;
const SURFACE_LADDER: u32 = 0x8;
const SURFACE_NO_DRAW: u32 = 0x80;

const AIR: &[&str] = &[
    "antiportal",
    "areaportal",
    "botclip",
    "clusterportal",
    "donotenter",
    "hint",
    "hintskip",
    "lightgrid",
    "monsterclip",
    "nodrop",
    "trigger",
];

impl Contents {
    pub fn from_flags(texture: &str, contents: u32, surface: u32) -> Self {
        let (is_solid, is_drawn) = (contents & SOLID != 0, surface & SURFACE_NO_DRAW == 0);
        match () {
            _ if surface & SURFACE_LADDER != 0 && !(is_solid && is_drawn) => Self::Ladder,
            _ if is_solid && surface & SURFACE_SKY != 0 => Self::Sky,
            _ if is_solid && (is_drawn || is_filler(texture)) => Self::Solid,
            _ if is_solid => Self::Unseen,
            _ if contents & PLAYER_CLIP != 0 => Self::Clip,
            _ if contents & LAVA != 0 => Self::Lava,
            _ if contents & SLIME != 0 => Self::Slime,
            _ if contents & WATER != 0 => Self::Water,
            _ => Self::Air,
        }
    }

    /// `flags` are the content flags that Quake II's form has after a texture. They speak where the name does not.
    pub fn from_name(texture: &str, flags: u32) -> Self {
        match Self::named(&texture.to_ascii_lowercase()) {
            Self::Solid if flags & (LAVA | SLIME | WATER | PLAYER_CLIP) != 0 => Self::from_flags(texture, flags, 0),
            named => named,
        }
    }

    /// In a .map. As in q3map2, a brush with a drawn side is clip or air only if its first side is.
    pub fn of_brush(sides: &[Surface]) -> Self {
        let all = || sides.iter().map(|side| side.contents);
        let is_wall = all().next().is_some_and(Self::is_solid) && all().any(|side| side == Self::Solid);
        all().filter(|side| !(is_wall && matches!(side, Self::Clip | Self::Air))).max().unwrap_or(Self::Solid)
    }

    pub fn is_solid(self) -> bool {
        self <= Self::Sky
    }

    fn named(texture: &str) -> Self {
        let (folder, name) = texture.rsplit_once('/').unwrap_or(("", texture));
        // "Water_02" and "full_clip" go by "water" and "fullclip".
        let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
        let (word, is_common) = (letters.as_str(), folder.ends_with("common"));
        let is_liquid = name.starts_with(['*', '!']) || folder.contains("liquid");
        // "water1_calm" is water, and "water_pipe" is not.
        let stem = name.split(|letter: char| letter.is_ascii_digit()).next().unwrap_or(name);
        match word {
            "origin" => Self::Origin,
            _ if AIR.contains(&word) => Self::Air,
            "ladder" | "ladderclip" if is_common || name == word => Self::Ladder,
            // Quake III's are not solid. In Quake and in Godot, they only hide a face.
            "skip" | "nodraw" if is_common => Self::Air,
            "skip" | "nodraw" | "invisible" | "weapclip" | "weaponclip" => Self::Unseen,
            "slick" | "cushion" if is_common => Self::Unseen,
            "clip" | "playerclip" | "fullclip" | "metalclip" | "missileclip" => Self::Clip,
            _ if is_common && word.contains("clip") => Self::Clip,
            _ if folder.starts_with("models/") => Self::Solid,
            _ if name.starts_with("*tele") || word.ends_with("teleport") || word.ends_with("teleporter") => Self::Air,
            _ if word == "lava" || word == "lavacaulk" || is_liquid && word.contains("lava") => Self::Lava,
            _ if word == "slime" || word == "slimecaulk" || is_liquid && word.contains("slime") => Self::Slime,
            _ if is_liquid
                || stem == "water"
                || word == "watercaulk"
                || word.ends_with("water") && word != "underwater" =>
            {
                Self::Water
            }
            _ if word.ends_with("fog") || folder.ends_with("fogs") || word.contains("nonsolid") => Self::Air,
            _ if folder.ends_with("sfx") && (word.contains("flame") || word.starts_with("beam")) => Self::Air,
            _ if folder.contains("skies")
                || folder.ends_with("_sky")
                || word.ends_with("sky")
                || word.ends_with("skybox") =>
            {
                Self::Sky
            }
            _ => Self::Solid,
        }
    }
}

/// What mappers put on the sides that are not seen.
fn is_filler(texture: &str) -> bool {
    texture.as_bytes().windows(5).any(|part| part.eq_ignore_ascii_case(b"caulk"))
}

/// The commonest texture of the sides that have these contents.
pub fn commonest<'a>(sides: &[Surface<'a>], contents: Contents) -> Option<&'a str> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for side in sides.iter().filter(|side| side.contents == contents) {
        *counts.entry(side.texture).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(texture, count)| (!is_filler(texture), count)).map(|(texture, _)| texture)
}

/// Without the folder that every texture is in.
pub fn short_name(texture: &str) -> &str {
    texture
        .split_at_checked(9)
        .filter(|(start, _)| start.eq_ignore_ascii_case("textures/"))
        .map_or(texture, |cut| cut.1)
}
