use crate::input::{Field, Refusal};
use schemars::JsonSchema;
use serde::Deserialize;

/// How the page first shows the scenario. It has no effect on the run.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct View {
    pub mode: Option<ViewMode>,
    /// Hides the level above this height.
    pub slice: Option<f64>,
    /// Hides whatever storeys are over agent 0, as it moves.
    pub follow: Option<bool>,
    /// Draws the panes' runners together on one level, as a race.
    pub ghosts: Option<bool>,
    /// Among ghosts, the index of the pane whose navmesh, links, route and traces are drawn.
    pub focus: Option<u32>,
    /// Keeps the camera on agent 0 of the pane in focus.
    pub chase: Option<bool>,
    /// Opens paused at this tick.
    pub tick: Option<u32>,
    /// Opens on the finding or the target of the audit that has this id, in the pane `focus`.
    pub finding: Option<String>,
    /// Without one, the whole level is fitted in.
    pub camera: Option<Camera>,
    /// The legend entries that are switched off.
    pub hidden: Option<Vec<String>>,
    /// Those that are switched on, of the ones that start off: `Roofs`, `More links` and `Links out of reach`.
    pub shown: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub enum ViewMode {
    #[serde(rename = "plan")]
    Plan,
    #[serde(rename = "3d")]
    Orbit,
}

/// It does not depend on the window's size or shape.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with target and span")]
#[schemars(rename = "CameraPose")]
pub struct Camera {
    /// The point in the middle of the picture.
    pub target: [f64; 3],
    /// Metres that the picture's shorter side takes in, at the target.
    pub span: f64,
    /// In 3D, degrees round the target: at 0 the camera is on its +Z side, and at 90 on its +X side.
    pub turn: Option<f64>,
    /// In 3D, degrees down from overhead.
    pub tilt: Option<f64>,
}

impl View {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("hidden").at_most(self.hidden.as_ref().map_or(0, Vec::len), 200)?;
        field.child("shown").at_most(self.shown.as_ref().map_or(0, Vec::len), 200)?;
        let (Some(camera), field) = (self.camera, field.child("camera")) else { return Ok(()) };
        field.child("target").position(&camera.target)?;
        field.child("span").within(camera.span, 1e-6..=1e6)?;
        field.child("turn").within(camera.turn.unwrap_or(0.0), -1e6..=1e6)?;
        field.child("tilt").within(camera.tilt.unwrap_or(0.0), 0.0..=90.0)
    }
}
