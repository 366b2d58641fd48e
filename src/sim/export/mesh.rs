use crate::geometry::{reported, rounded};
use crate::navmesh::Surface;
use crate::route::Navigator;
use crate::timetable::Deck;
use schemars::JsonSchema;
use serde::Serialize;

/// Flat convex polygons of up to six corners, within half a step of the ground. They share their vertices, with no
/// T-junctions.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NavMeshExport {
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, counter-clockwise from above.
    pub polygons: Vec<Vec<u32>>,
    /// By polygon, unless all are plain: whether the body must crouch there, and the cost of its area.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub crouched: Vec<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub costs: Vec<f64>,
    /// The polygons that move with props.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<Patch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Patch {
    /// Into `level.props`.
    pub prop: usize,
    /// At the start of its path, counter-clockwise from above.
    pub corners: Vec<[f64; 3]>,
}

impl NavMeshExport {
    pub(crate) fn new(Navigator { terrain, timetable, .. }: &Navigator, surface: &Surface) -> Self {
        let (mesh, decks) = (&terrain.mesh, timetable.iter().flat_map(|timetable| &timetable.decks));
        let patch = |deck: &Deck| Patch {
            prop: deck.prop,
            corners: deck.outline.iter().rev().copied().map(reported).collect(),
        };
        let zoned = 0..if mesh.has_zones { mesh.polygons.len() as u32 } else { 0 };
        let zones = zoned.flat_map(|polygon| surface.faces_of(polygon).map(move |_| mesh.zone(polygon)));
        Self {
            patches: decks.map(patch).collect(),
            crouched: zones.clone().map(|zone| zone.is_low).collect(),
            costs: zones.map(|zone| rounded(zone.cost.into(), 4)).collect(),
            vertices: surface.vertices.iter().map(|vertex| vertex.to_array().map(|value| rounded(value, 5))).collect(),
            polygons: surface.faces.iter().map(|face| face.iter().rev().copied().collect()).collect(),
        }
    }
}
