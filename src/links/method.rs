use crate::motion::Body;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What an agent may do to get about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// Only walk.
    Walk,
    /// Walk a navmesh baked with the step height raised to the jump's apex, and jump when the traces say so.
    StepHeight,
    /// Walk, and use `level.links`.
    ManualLinks,
    /// Do both of those.
    StepHeightAndLinks,
    /// Walk, and use generated links for every move that the body has, and `level.links`.
    #[default]
    Generated,
    /// Search a voxel octree for each leg, with every move that the body has and no links.
    Voxel,
}

impl Method {
    pub(crate) fn uses_links(self) -> bool {
        !matches!(self, Self::Walk | Self::StepHeight | Self::Voxel)
    }

    pub(crate) fn uses_traces(self) -> bool {
        matches!(self, Self::StepHeight | Self::StepHeightAndLinks)
    }

    /// The body that the navmesh is baked for. A raised step leads down as well as up, so `max_drop` bounds it.
    pub(crate) fn baked_body(self, body: Body) -> Body {
        let raised = if self.uses_traces() { body.apex().min(body.max_drop) } else { 0.0 };
        Body { step_height: body.step_height.max(raised), ..body }
    }
}
