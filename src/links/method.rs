use crate::input::{Field, Refusal};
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
    /// Search a voxel octree for each leg, with every move that the body has and no links. One that can fly goes as
    /// under `volume`.
    Voxel,
    /// Fly at `flySpeed`, through a 3D navmesh.
    Volume,
}

/// What a method gets about by, besides walking. This is all that the rest of the engine asks of one.
#[derive(Clone, Copy)]
pub struct Means {
    pub placed_links: bool,
    /// For every move that the body has.
    pub own_links: bool,
    pub traces: bool,
    /// In place of the navmesh.
    pub voxels: bool,
}

impl Method {
    #[inline]
    pub(crate) fn means(self) -> Means {
        let none = Means { placed_links: false, own_links: false, traces: false, voxels: false };
        match self {
            Self::Walk | Self::Volume => none,
            Self::StepHeight => Means { traces: true, ..none },
            Self::ManualLinks => Means { placed_links: true, ..none },
            Self::StepHeightAndLinks => Means { placed_links: true, traces: true, ..none },
            Self::Generated => Means { placed_links: true, own_links: true, ..none },
            Self::Voxel => Means { voxels: true, ..none },
        }
    }

    pub(crate) fn flies(self, body: &Body) -> bool {
        matches!(self, Self::Voxel | Self::Volume) && body.fly_speed > 0.0
    }

    /// `field` is the body's.
    pub(crate) fn check(self, body: &Body, field: &Field) -> Result<(), Refusal> {
        match self == Self::Volume && !self.flies(body) {
            true => Err(field.child("flySpeed").refuse("must be above 0 for a body that goes by the method volume.")),
            false => Ok(()),
        }
    }

    /// The body that the navmesh is baked for. A raised step leads down as well as up, so `max_drop` bounds it.
    pub(crate) fn baked_body(self, body: Body) -> Body {
        let raised = if self.means().traces { body.apex().min(body.max_drop) } else { 0.0 };
        Body { step_height: body.step_height.max(raised), ..body }
    }
}
