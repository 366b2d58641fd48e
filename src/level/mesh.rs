//! A mesh file as part of a level: its units, its axes, and what is likely wrong with it.

use super::UpAxis;
use super::formats::{POINT_EXTENSIONS, has_extension, read};
use super::marks::Marked;
use super::sorting::{Sorted, sort};
use super::{MeshSettings, Triangle, read_points, winding};
use crate::geometry::{Bounds, DVec3, describe};
use crate::input::{Field, Files, Refusal, grouped, limits};
use crate::model::{Choice, Matter, Model};
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;

/// What a file holds, with no `scale` or `up` applied.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum FileSummary {
    Mesh(MeshSummary),
    Points { points: usize },
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MeshSummary {
    pub triangles: usize,
    /// Of the whole surface.
    pub area: f64,
    pub min: [f64; 3],
    pub max: [f64; 3],
}

/// Summarises a mesh or a point file, told apart by the extension of its name.
pub fn inspect(name: &str, bytes: &[u8]) -> Result<FileSummary, Refusal> {
    limits::check_bytes(name, bytes.len(), limits::FILE_BYTES).map_err(Refusal::new)?;
    if has_extension(name, POINT_EXTENSIONS) {
        return Ok(FileSummary::Points { points: read_points(name, bytes).map_err(Refusal::new)?.len() });
    }
    inspect_model(name, &read(name, bytes, Choice::default()).map_err(Refusal::new)?)
}

/// The same for a mesh that is already decoded, as for [`Files::insert_triangles`].
pub fn inspect_triangles(name: &str, corners: &[f64]) -> Result<FileSummary, Refusal> {
    inspect_model(name, &Model { corners: corners.into(), ..Model::default() })
}

/// The same with its nodes. The faces of those that are air are not counted.
pub fn inspect_model(name: &str, model: &Model) -> Result<FileSummary, Refusal> {
    let triangles = triangles_of(name, model).map_err(Refusal::new)?;
    let mut is_solid = vec![true; triangles.len()];
    model.nodes.iter().for_each(|node| is_solid[node.faces[0]..node.faces[1]].fill(node.matter != Matter::Air));
    let solid: Vec<_> =
        triangles.into_iter().zip(is_solid).filter_map(|(face, is_solid)| is_solid.then_some(face)).collect();
    if solid.is_empty() { Err(Refusal::new(format!("{name} has nothing solid."))) } else { Ok(summary(&solid)) }
}

fn summary(triangles: &[Triangle]) -> FileSummary {
    let Bounds { min, max } = Bounds::of(triangles.iter().flat_map(|triangle| triangle.corners));
    let area = triangles.iter().map(Triangle::area).sum();
    FileSummary::Mesh(MeshSummary { triangles: triangles.len(), area, min: min.into(), max: max.into() })
}

fn triangles_of(name: &str, Model { corners, nodes, .. }: &Model) -> Result<Vec<Triangle>, String> {
    let (faces, rest) = corners.as_chunks::<9>();
    let mut claimed = 0;
    for (index, node) in nodes.iter().enumerate() {
        claimed += node.faces[1].saturating_sub(node.faces[0]);
        let is_within = node.faces[0] <= node.faces[1] && node.faces[1].max(claimed) <= faces.len();
        if !is_within || node.parent.is_some_and(|parent| parent >= index) || !DVec3::from(node.at).is_finite() {
            return Err(format!("{name} has a node, number {index}, whose faces, parent or place are not sound."));
        }
    }
    if let Some(index) = corners.iter().position(|value| !value.is_finite()) {
        return Err(format!("{name} has a vertex that is not a number, in triangle {}.", index / 9 + 1));
    }
    let corner = |face: &[f64; 9], at: usize| DVec3::from_slice(&face[at..]);
    match faces.len() {
        _ if !rest.is_empty() => Err(format!("{name} needs nine coordinates for each triangle.")),
        0 => Err(format!("{name} has no triangles.")),
        count if count > limits::TRIANGLES => {
            Err(format!("{name} has {} triangles; the limit is {}.", grouped(count), grouped(limits::TRIANGLES)))
        }
        _ => Ok(faces.iter().map(|face| Triangle::new([corner(face, 0), corner(face, 3), corner(face, 6)])).collect()),
    }
}

/// The file's triangles, scaled, turned and flipped, and the roles of its nodes.
pub fn mark<'a>(settings: &'a MeshSettings, files: &Files, field: &Field) -> Result<Marked<'a>, Refusal> {
    let MeshSettings { url, scale, up, flip, hash, map, game_type, .. } = settings;
    let file = files.get(url, &field.child("url"))?;
    if let Some(hash) = hash.as_ref().filter(|hash| !hash.eq_ignore_ascii_case(&file.hash)) {
        let message = format!(
            "this {url} is not the file that the scenario was made with: its hash is {}, not {hash}.",
            file.hash
        );
        return Err(field.child("hash").refuse(message));
    }
    let refuse = |message: String| field.child("url").refuse(message);
    let choice = Choice { map: map.as_deref(), game_type: game_type.as_deref() };
    let model = file.model.clone().map_or_else(|| read(url, &file.bytes, choice).map(Arc::new), Ok).map_err(refuse)?;
    if map.is_some() && model.map.is_none() {
        return Err(field.child("map").refuse(format!("applies only to a .pk3, which {url} is not.")));
    }
    if game_type.is_some() && model.game_type != *game_type {
        return Err(field.child("gameType").refuse(match &model.game_type {
            Some(other) => format!("{url} has been read for \"{other}\", and a scenario reads a file only once."),
            None => format!("applies only to a Quake map, which {url} is not."),
        }));
    }
    let mut triangles = triangles_of(url, &model).map_err(refuse)?;
    let place = |at: DVec3| *scale * up.upright(at);
    for triangle in triangles.iter_mut().take_while(|_| *scale != 1.0 || *up != UpAxis::Y || *flip) {
        let [a, b, c] = triangle.corners.map(place);
        *triangle = Triangle::new(if *flip { [a, c, b] } else { [a, b, c] });
    }
    Ok(Marked::new(settings, model, triangles))
}

pub fn load(settings: &MeshSettings, files: &Files, field: &Field) -> Result<Sorted, Refusal> {
    let mut sorted = sort(mark(settings, files, field)?, field)?;
    let is_far = |corner: &&DVec3| corner.abs().max_element() > limits::COORDINATE;
    if let Some(&far) = sorted.solid.iter().find_map(|triangle| triangle.corners.iter().find(is_far)) {
        return Err(field.refuse(format!(
            "{} has a vertex at {}; the limit is {} m from the origin. If the file is not in metres, set its scale \
             (0.01 for centimetres).",
            settings.url,
            describe(far),
            grouped(limits::COORDINATE)
        )));
    }
    winding::mend_floors(&mut sorted.solid);
    Ok(sorted)
}

pub fn check_floor(triangles: &[Triangle], least_normal_y: f64, field: &Field) -> Result<(), Refusal> {
    let facing = |direction: DVec3| -> f64 {
        triangles.iter().filter(|face| face.normal.dot(direction) >= least_normal_y).map(Triangle::area).sum()
    };
    if triangles.iter().any(|face| face.normal.y >= least_normal_y && face.area() > 0.0) {
        return Ok(());
    }
    let (down, sideways) = (facing(-DVec3::Y), facing(DVec3::Z).max(facing(-DVec3::Z)));
    let cause = if down > 0.0 && down >= sideways {
        "Its level faces point down: their winding is reversed. Set \"flip\" to true, so that floors are counter-clockwise from above."
    } else if sideways > 0.0 {
        "It seems to lie on its side: check its up axis, and set \"up\" to \"z\" if the file is Z-up."
    } else {
        "Every face is steeper than the body's maxSlope."
    };
    Err(field.child("mesh").refuse(format!("the mesh has no floor. {cause}")))
}
