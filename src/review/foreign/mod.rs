//! A navmesh and links that an engine made, as its files have them. Each fault is worded to follow the file's name.

mod detour;
mod link_list;

use crate::geometry::DVec3;
use crate::input::{Refusal, decode, grouped, limits};
use crate::level::{ObjError, parse_obj};
use crate::moves::Move;
use schemars::JsonSchema;
use serde::Serialize;

/// A file's name, which only messages use, and its bytes.
pub type NamedFile<'a> = (&'a str, &'a [u8]);

/// A navmesh and its links, read from another engine's files.
#[derive(Clone, Debug)]
pub struct ForeignNavMesh {
    pub(super) format: NavMeshFormat,
    pub(super) triangles: Vec<[DVec3; 3]>,
    pub(super) links: Vec<ForeignLink>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NavMeshFormat {
    Detour,
    Obj,
}

#[derive(Clone, Copy, Debug)]
pub struct ForeignLink {
    pub ends: [DVec3; 2],
    pub is_two_way: bool,
    pub kind: Option<Move>,
    /// How far from an end, in plan, its engine looks for floor to join it to.
    pub radius: Option<f64>,
    pub id: Option<u32>,
    /// Whether its file named its own units and axes, so that it is in the level's already.
    pub is_placed: bool,
}

impl ForeignNavMesh {
    /// The navmesh is Detour's or an OBJ, whatever its name. The links, in JSON, come after any that it has itself.
    pub fn read(navmesh: NamedFile, links: Option<NamedFile>) -> Result<Self, Refusal> {
        let mut read = read_file(navmesh, limits::FILE_BYTES, read_navmesh)?;
        if let Some(file) = links {
            read.links.extend(read_file(file, limits::LINK_FILE_BYTES, |bytes| link_list::read(&decode(bytes)))?);
        }
        if read.links.len() > limits::REVIEWED_LINKS {
            let [count, limit] = [read.links.len(), limits::REVIEWED_LINKS].map(grouped);
            return Err(Refusal::new(format!("There are {count} links; the limit is {limit}.")));
        }
        Ok(read)
    }
}

fn read_file<T>((name, bytes): NamedFile, limit: usize, read: fn(&[u8]) -> Result<T, String>) -> Result<T, Refusal> {
    limits::check_bytes(name, bytes.len(), limit).map_err(Refusal::new)?;
    read(bytes).map_err(|fault| Refusal::new(format!("{name} {fault}.")))
}

fn read_navmesh(bytes: &[u8]) -> Result<ForeignNavMesh, String> {
    let read = detour::read(bytes).unwrap_or_else(|| read_obj(bytes))?;
    check_triangles(read.triangles.len())?;
    if read.triangles.is_empty() { Err("has no polygons".into()) } else { Ok(read) }
}

fn check_triangles(count: usize) -> Result<(), String> {
    let limit = limits::REVIEWED_TRIANGLES;
    if count > limit { Err(format!("has more triangles than the limit of {}", grouped(limit))) } else { Ok(()) }
}

fn read_obj(bytes: &[u8]) -> Result<ForeignNavMesh, String> {
    let model = parse_obj(&decode(bytes)).map_err(|fault| match fault {
        ObjError::NoFaces => "is neither Detour's format nor an OBJ with faces".into(),
        fault => fault.to_string(),
    })?;
    let triangles = model.corners.chunks(9).map(|nine| [0, 3, 6].map(|first| DVec3::from_slice(&nine[first..])));
    Ok(ForeignNavMesh { format: NavMeshFormat::Obj, triangles: triangles.collect(), links: Vec::new() })
}
