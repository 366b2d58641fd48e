//! What a search over a map came to, or why it found nothing.

use super::chart::{Answer, Chart};
use super::{Charted, MapKind, PathSettings};
use crate::geometry::{length_along, plan, reported};
use crate::motion::Body;
use crate::navmesh::Spot;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PathPhase {
    Search,
    Funnel,
    Walk,
    Done,
}

/// All but `phase`, `step` and `arrived` are of the whole search, at any tick.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PathReport {
    pub map: MapKind,
    /// A flat map covers one storey: the highest floor under this height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slice: Option<f64>,
    pub radius: f64,
    pub nodes: usize,
    /// 0 for voxels, whose neighbours are found as they are needed.
    pub edges: usize,
    /// Of the representation's own arrays.
    pub bytes: usize,
    pub expansions: u32,
    /// In plan, unless it is flown. Absent if no path was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<f64>,
    /// Before the funnel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raw_length: Option<f64>,
    /// `length` over `shortest`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    /// Of the truly shortest walk for this radius, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<f64>,
    pub corners: Vec<[f64; 3]>,
    pub phase: PathPhase,
    /// Expansions so far, or steps of the funnel while that is the phase.
    pub step: u32,
    pub arrived: bool,
}

impl PathReport {
    pub(super) fn new(
        settings: &PathSettings,
        body: &Body,
        &Charted { ref chart, size: (nodes, edges, bytes), .. }: &Charted,
        answer: &Answer,
        shortest: Option<f64>,
    ) -> Self {
        let measure = if settings.map.is_in_air() { length_along } else { plan::length };
        let [length, raw_length] =
            [&answer.path, &answer.raw].map(|corners| (!corners.is_empty()).then(|| measure(corners)));
        Self {
            map: settings.map,
            slice: if let Chart::Flat(storey, _) = chart { Some(storey.slice) } else { None },
            radius: settings.radius.unwrap_or(body.radius),
            nodes,
            edges,
            bytes,
            expansions: answer.expansions,
            length,
            raw_length,
            ratio: length
                .zip(shortest)
                .filter(|&(_, shortest)| shortest > 1e-3)
                .map(|(length, shortest)| length / shortest),
            shortest,
            corners: answer.path.iter().copied().map(reported).collect(),
            phase: PathPhase::Search,
            step: 0,
            arrived: false,
        }
    }
}

pub fn why_no_path(chart: &Chart, ends: [Spot; 2], answer: &Answer, is_there_one: bool) -> String {
    const NAMES: [&str; 2] = ["start", "goal"];
    let off_storey = if let Chart::Flat(storey, _) = chart {
        ends.iter().position(|&end| !storey.holds(end)).map(|end| (end, storey.slice))
    } else {
        None
    };
    match (off_storey, answer.stranded_end) {
        _ if matches!(chart, Chart::Air(_)) && is_there_one => {
            "This map has no path, though a flight exists. It is too coarse, or a prop comes to every way.".into()
        }
        _ if matches!(chart, Chart::Air(_)) => {
            "No flight leads from the start to the goal, for a body of this size.".into()
        }
        _ if !is_there_one => "No walk leads from the start to the goal, for a body of this size.".into(),
        (Some((end, slice)), _) => format!(
            "This map covers one storey, the highest floor under {slice:.1} m, and the {} is on another.",
            NAMES[end]
        ),
        (_, Some(end)) => format!(
            "The {} is out of sight of every node near it, though a walk exists. The map is too coarse there.",
            NAMES[end]
        ),
        _ => "This map has no path, though a walk exists. It is too coarse, or the walk leaves its storey.".into(),
    }
}
