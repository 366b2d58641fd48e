use crate::geometry::{DVec3, Drawing};
use crate::links::Method;
use crate::motion::TraceRule;
use crate::moves::Move;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CourseReport {
    /// Checkpoints reached.
    pub reached: usize,
    /// Seconds.
    pub time: f64,
    /// One for each checkpoint.
    pub legs: Vec<Leg>,
    /// None for a person's recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// The entries of `level.links`, if the method may use them.
    pub placed_links: usize,
    pub jumps: Vec<Jump>,
    pub missed_jumps: usize,
    /// Rays and sphere sweeps.
    pub traces_cast: u32,
    /// By the voxel search, for the whole course.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_tried: Option<u32>,
    /// What the latest traces came to. Through a traced jump, it stays the rule that fired.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace_rule: Option<TraceRule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Jump {
    /// The first on which the body is in the air.
    pub tick: u32,
    /// Where it took off.
    pub at: [f64; 3],
    /// The rule that fired it, if traces did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<TraceRule>,
    /// Known once it has landed: it fell short, overshot, or left the level.
    pub missed: bool,
}

/// The way to one checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Leg {
    pub status: LegStatus,
    /// Seconds.
    pub time: f64,
    /// Horizontal distance moved.
    pub length: f64,
    /// What the body did, in order.
    pub moves: Vec<Move>,
    /// Whether it could only be done without the usual margin: along something narrow, or from or onto the very edge.
    pub tight: bool,
    /// Of a tight leg: the metres by which its hardest step or take-off may be off, in any direction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// Set if slow or costly floor bears on its route, which is then near the quickest, but not surely that.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(default)]
    pub approximate: bool,
    /// For a leg that did not end at its checkpoint: the nearest that the body can get, or where it was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<[f64; 3]>,
    /// Given, with any fixes, for an unreachable leg under the method `generated` or `volume`; and alone for one that has failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_fix: Option<LevelFix>,
    /// How many times the route had to be planned again.
    pub replans: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LegStatus {
    /// The run has not got to the end of this leg.
    Pending,
    Reached,
    /// There is no route.
    Unreachable,
    /// A route was planned, but the body did not get there; or the voxel search gave up.
    Failed,
}

/// Where and why the way to a checkpoint breaks.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reason {
    pub kind: ReasonKind,
    pub message: String,
    /// The place where the route breaks.
    pub at: [f64; 3],
    /// Metres by which the body falls short, where that can be said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<f64>,
    /// The feet, tick by tick, in the best try that this body can make.
    pub arc: Vec<[f64; 3]>,
    /// The point of the level that stopped that try.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub impact: Option<[f64; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReasonKind {
    /// Too far.
    Gap,
    /// Too high.
    Height,
    /// Too deep.
    Drop,
    /// A step that is too tall to walk up.
    Step,
    /// Too steep.
    Slope,
    /// Too tight for the body.
    Narrow,
    /// Every way touches something that kills.
    Hazard,
    /// A door that cannot be opened, or that shuts too soon.
    Locked,
    /// Something is in the way of every route or arc.
    Blocked,
    InsideSolid,
}

/// The least change to one body value that opens a route, verified by running it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fix {
    /// The one field, with its new value. A round flyer may need a lesser `radius` and `height` together.
    pub body: BTreeMap<String, f64>,
    pub message: String,
    pub edits: Vec<Edit>,
}

/// A small change to the level that opens a route, verified by running it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LevelFix {
    pub message: String,
    pub edits: Vec<Edit>,
    /// The feet of the runner on the route that it opens, at even steps of time.
    pub route: Vec<[f64; 3]>,
}

/// Sets one value of the scenario, as its pane sees it, making any object or array on the way that is missing.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Edit {
    /// Keys and indices, such as `["level", "boxes", 1, "max"]`.
    #[schemars(with = "Vec<Key>")]
    pub path: Vec<Value>,
    pub value: Value,
}

#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "it only describes the keys of a path")]
enum Key {
    Name(String),
    Index(usize),
}

impl Reason {
    pub(crate) fn draw(&self, index: usize, drawing: &mut Drawing) {
        drawing.layer("break.place").point(self.at.into(), 0.0, index);
        drawing.layer("break.arc").path(&self.arc.iter().copied().map(DVec3::from).collect::<Vec<_>>());
        self.impact.iter().for_each(|&impact| drawing.layer("break.impact").point(impact.into(), 0.0, index));
    }
}

impl Leg {
    pub(super) const PENDING: Self = Self {
        status: LegStatus::Pending,
        time: 0.0,
        length: 0.0,
        moves: Vec::new(),
        tight: false,
        tolerance: None,
        approximate: false,
        closest: None,
        reason: None,
        fix: None,
        level_fix: None,
        replans: 0,
    };

    pub(super) fn record(&mut self, made: Move) {
        if self.moves.last() != Some(&made) {
            self.moves.push(made);
        }
    }
}
