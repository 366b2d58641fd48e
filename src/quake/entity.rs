//! What a .map and a .bsp both hold, in Quake's units with Z up.

use super::contents::Contents;
use super::limits;
use crate::geometry::Bounds;
use glam::DVec3;
use std::collections::BTreeMap;

pub type Triangle = [DVec3; 3];

#[derive(Default)]
pub struct Entity {
    /// In lower case.
    pub keys: BTreeMap<String, String>,
    /// From its key or its origin brush.
    pub origin: Option<DVec3>,
    /// Where the editor shows them.
    pub shapes: Vec<Shape>,
}

/// A brush or a patch.
pub struct Shape {
    pub texture: String,
    pub contents: Contents,
    pub is_brush: bool,
    /// None, if it encloses nothing.
    pub triangles: Vec<Triangle>,
}

impl Entity {
    /// An empty value counts as none.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.keys.get(key).map(String::as_str).filter(|text| !text.is_empty())
    }

    pub fn class(&self) -> &str {
        self.text("classname").unwrap_or("entity")
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.text(key).map(|text| leading_number(text.trim_start()))
    }

    /// For the keys where the game takes 0 to mean its default.
    pub fn nonzero(&self, key: &str) -> Option<f64> {
        self.number(key).filter(|number| *number != 0.0)
    }

    pub fn vector(&self, key: &str) -> Option<DVec3> {
        let mut numbers = self.text(key)?.split_whitespace().map(leading_number);
        Some(DVec3::from_array(std::array::from_fn(|_| numbers.next().unwrap_or(0.0))))
    }

    pub fn has_bad_vector(&self, key: &str) -> bool {
        let is_sound = |word: &str| word.parse::<f64>().is_ok_and(|number| number.abs() <= limits::COORDINATE);
        self.text(key).map(str::split_whitespace).is_some_and(|words| !words.map(is_sound).eq([true; 3]))
    }

    pub fn has_flag(&self, flag: i64) -> bool {
        self.number("spawnflags").is_some_and(|flags| flags as i64 & flag != 0)
    }

    pub fn at(&self) -> DVec3 {
        self.origin.unwrap_or_default()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        bounds_of(&self.shapes)
    }

    /// Pitch, yaw and roll in degrees.
    fn angles(&self) -> DVec3 {
        self.vector("angles").unwrap_or_else(|| DVec3::Y * self.number("angle").unwrap_or(0.0))
    }

    pub fn facing(&self) -> DVec3 {
        let [pitch, yaw, _] = self.angles().to_array().map(f64::to_radians);
        let facing =
            DVec3::new(libm::cos(pitch) * libm::cos(yaw), libm::cos(pitch) * libm::sin(yaw), -libm::sin(pitch));
        // A right angle should leave nothing on the other axes.
        facing.map(|part| if part.abs() < 1e-12 { 0.0 } else { part })
    }

    /// As `facing`, but an angle of -1 is up and -2 is down.
    pub fn heading(&self) -> DVec3 {
        match self.angles().to_array() {
            [0.0, -1.0, 0.0] => DVec3::Z,
            [0.0, -2.0, 0.0] => DVec3::NEG_Z,
            _ => self.facing(),
        }
    }
}

/// As the game reads one: what follows the number is passed over, and no number is 0.
fn leading_number(text: &str) -> f64 {
    let end = text.find(|letter| !matches!(letter, '0'..='9' | '.' | '-' | '+' | 'e' | 'E')).unwrap_or(text.len());
    let number = (1..=end.min(32)).rev().find_map(|end| text[..end].parse::<f64>().ok()).unwrap_or(0.0);
    number.clamp(-limits::COORDINATE, limits::COORDINATE)
}

/// None if they have no faces.
pub fn bounds_of(shapes: &[Shape]) -> Option<Bounds> {
    let corners = shapes.iter().flat_map(|shape| shape.triangles.as_flattened());
    Some(Bounds::of(corners.copied())).filter(|bounds| *bounds != Bounds::EMPTY)
}
