//! What a review found.

use super::foreign::NavMeshFormat;
use super::placement::{Fit, Placement};
use crate::moves::Move;
use schemars::JsonSchema;
use serde::Serialize;

/// What is wrong with an engine's navmesh and links, for one body on one level. Areas are in plan.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewReport {
    /// Whether it lies on the level, and there is no finding.
    pub success: bool,
    pub format: NavMeshFormat,
    pub triangles: usize,
    /// As it was read.
    pub placement: Placement,
    pub fit: Fit,
    pub floor: ReviewedFloor,
    /// In the order of its files: the navmesh's own first.
    pub links: Vec<ReviewedLink>,
    /// Broken links in that order; then missing links, missing floor and false floor, the weightiest first.
    pub findings: Vec<ReviewFinding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewedFloor {
    /// All that the body can get to from its starts.
    pub in_reach: f64,
    /// Of that, what the navmesh lacks, rims and specks aside.
    pub missing: f64,
    /// Of that, what the navmesh has and cannot get to by those of its links that work, but could with more.
    pub cut_off: f64,
    /// The rest that it has and cannot get to: only a tight way or a prop leads there, and none is proposed.
    pub hard_to_reach: f64,
    /// What the navmesh has where the body cannot stand.
    pub unsound: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewedLink {
    pub from: [f64; 3],
    pub to: [f64; 3],
    pub two_way: bool,
    /// Its `userId` or its `index` in its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// The worse of its ways.
    pub status: ReviewedLinkStatus,
    /// What the body crosses by, for each way that it makes.
    pub moves: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ReviewedLinkStatus {
    Good,
    /// It depends on where a prop is, or ends in water or on a ladder. It is taken to work.
    Unjudged,
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ReviewFindingKind {
    /// One way across one of its links, which the body cannot make.
    BrokenLink,
    /// A way that the body has and it lacks, of one link or of several in a row. Its gain is as if those before it had been added.
    MissingLink,
    /// A place in the body's reach that it lacks.
    MissingFloor,
    /// A place that it has, on which the body cannot stand.
    FalseFloor,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ReviewFinding {
    pub kind: ReviewFindingKind,
    /// In a few words, with no coordinates.
    pub title: String,
    pub message: String,
    /// The middle of a place or of a link, or what the body hits.
    pub at: [f64; 3],
    /// The ends of a link or a way, or the least and the greatest corner of a place.
    pub from: [f64; 3],
    pub to: [f64; 3],
    /// Of a broken link: into `links`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<usize>,
    /// The links to add, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub add: Vec<MissingLink>,
    /// Of a place, or of the floor that a missing link opens or leads back from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<f64>,
    /// Seconds, between the ends of a missing link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saves: Option<f64>,
    /// The height at which to slice the level to see it, if anything is over it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slice: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MissingLink {
    pub kind: Move,
    pub from: [f64; 3],
    pub to: [f64; 3],
}
