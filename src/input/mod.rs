//! What users hand in, and how a fault in it is named: field paths, refusals, files and limits.

mod field;
mod files;
mod json;
pub mod limits;

pub use field::Field;
pub use files::{Files, decode, file_hash, short_hex};
pub use json::{parse, parse_json, plainly};
use schemars::JsonSchema;
use serde::Serialize;

/// Input that cannot be run. The message names the cause in the user's terms.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[error("{}{message}", path.as_ref().map_or(String::new(), |path| format!("{path}: ")))]
#[non_exhaustive]
pub struct Refusal {
    /// The scenario field at fault, such as `level.boxes[2].max`, where there is one.
    pub path: Option<String>,
    pub message: String,
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { path: None, message: message.into() }
    }
}

/// A fault that a run goes on without, such as a patrol node inside a wall.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Problem {
    /// The scenario field at fault.
    pub path: String,
    pub message: String,
    /// The nearest spot on which the body can stand, where that would mend the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<[f64; 3]>,
}

/// A number as messages give it: `2,000,000`, or `1e300` where the digits would fill a line.
pub fn grouped(number: impl std::fmt::Display) -> String {
    let mut text = number.to_string();
    if let Some(extreme) = text.parse::<f64>().ok().filter(|_| text.len() > 24) {
        return format!("{extreme:e}");
    }
    let (first, end) = (usize::from(text.starts_with('-')), text.find('.').unwrap_or(text.len()));
    (first + 1..end).rev().skip(2).step_by(3).for_each(|place| text.insert(place, ','));
    text
}
