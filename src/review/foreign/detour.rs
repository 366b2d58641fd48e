//! Detour's tiles, which are its structs as they lie in memory: one alone, or a set as RecastDemo and
//! recast-navigation save it.

use super::{ForeignLink, ForeignNavMesh, NavMeshFormat, check_triangles};
use crate::geometry::DVec3;

/// "DNAV", "MSET" and "TSET", as little-endian words.
const TILE: &[u8] = b"VAND";
const SET: &[u8] = b"TESM";
const CACHE: &[u8] = b"TEST";
const TILE_VERSION: usize = 7;
const SET_VERSION: usize = 1;

/// Sizes in bytes. A set's header has its `dtNavMeshParams`.
const SET_HEADER: usize = 40;
const TILE_HEADER: usize = 100;
const POINT: usize = 12;
const POLYGON: usize = 32;
const DETAIL: usize = 12;
const DETAIL_TRIANGLE: usize = 4;
const TREE_NODE: usize = 16;
const CONNECTION: usize = 36;
/// Of a `dtLink`, with references of 32 bits and of 64.
const LINK: [usize; 2] = [12, 16];
const MOST_CORNERS: usize = 6;

/// None if it is not Detour's at all.
pub fn read(bytes: &[u8]) -> Option<Result<ForeignNavMesh, String>> {
    let mut found = Found::default();
    let outcome = match bytes.get(..4)? {
        TILE => found.add_tile(bytes).map_err(|fault| format!("is a Detour tile that {fault}")),
        SET => found.add_set(bytes),
        CACHE => Err("is a tile cache, which holds no polygons: save the navmesh that is built from it".into()),
        b"DNAV" | b"MSET" => Err("is Detour's format in big-endian order: save it as little-endian".into()),
        _ => return None,
    };
    Some(outcome.map(|()| found.finish()))
}

/// Each with whether it has any flag.
#[derive(Default)]
struct Found {
    triangles: Vec<([DVec3; 3], bool)>,
    links: Vec<(ForeignLink, bool)>,
}

fn word(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]) as usize
}

fn half(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn number(bytes: &[u8], at: usize) -> Result<f64, String> {
    let value = f32::from_bits(word(bytes, at) as u32);
    if value.is_finite() { Ok(value.into()) } else { Err("has a coordinate that is not a finite number".into()) }
}

fn point(bytes: &[u8]) -> Result<DVec3, String> {
    Ok(DVec3::new(number(bytes, 0)?, number(bytes, 4)?, number(bytes, 8)?))
}

/// One of a tile's arrays.
#[derive(Clone, Copy)]
struct Table<'a> {
    bytes: &'a [u8],
    size: usize,
    noun: &'static str,
}

impl<'a> Table<'a> {
    fn take(rest: &mut &'a [u8], count: usize, size: usize, noun: &'static str) -> Result<Self, String> {
        let bytes = count.checked_mul(size).and_then(|length| rest.split_off(..length));
        Ok(Self { bytes: bytes.ok_or_else(|| format!("is cut short in its {noun} list"))?, size, noun })
    }

    fn get(&self, index: usize) -> Result<&'a [u8], String> {
        let mut rows = self.bytes.chunks(self.size);
        let count = rows.len();
        rows.nth(index).ok_or_else(|| format!("names {} {index}, but has {count}", self.noun))
    }
}

impl Found {
    fn add_set(&mut self, bytes: &[u8]) -> Result<(), String> {
        let mut rest = bytes.get(SET_HEADER..).ok_or("is cut short in its header")?;
        let (version, count) = (word(bytes, 4), word(bytes, 8));
        if version != SET_VERSION {
            return Err(format!("is a set of tiles of version {version}; only version {SET_VERSION} is read"));
        }
        // A tile's size follows its reference, and one of 64 bits brings padding.
        let (size_at, start) = if rest.get(16..20) == Some(TILE) { (8, 16) } else { (4, 8) };
        for tile in 1..=count {
            let data = rest.split_off(..start).and_then(|header| rest.split_off(..word(header, size_at)));
            let data = data.ok_or_else(|| format!("is cut short in tile {tile} of {count}"))?;
            self.add_tile(data).map_err(|fault| format!("cannot be read: tile {tile} of {count} {fault}"))?;
        }
        Ok(())
    }

    fn add_tile(&mut self, mut bytes: &[u8]) -> Result<(), String> {
        let (length, rest) = (bytes.len() as u64, &mut bytes);
        let header = rest.split_off(..TILE_HEADER).ok_or("is cut short in its header")?;
        if !header.starts_with(TILE) {
            return Err("does not start as a tile does".into());
        } else if word(header, 4) != TILE_VERSION {
            return Err(format!("is of version {}; only version {TILE_VERSION} is read", word(header, 4)));
        }
        let counts: [usize; 8] = std::array::from_fn(|field| word(header, 24 + 4 * field));
        let sizes = [POLYGON, POINT, LINK[1], DETAIL, POINT, DETAIL_TRIANGLE, TREE_NODE, CONNECTION];
        let wide: u64 = counts.iter().zip(sizes).map(|(&count, size)| count as u64 * size as u64).sum();
        let vertices = Table::take(rest, counts[1], POINT, "vertex")?;
        let polygons = Table::take(rest, counts[0], POLYGON, "polygon")?;
        Table::take(rest, counts[2], LINK[usize::from(TILE_HEADER as u64 + wide == length)], "neighbour")?;
        let details = Table::take(rest, counts[3], DETAIL, "detail mesh")?;
        let inner = Table::take(rest, counts[4], POINT, "detail vertex")?;
        let faces = Table::take(rest, counts[5], DETAIL_TRIANGLE, "detail triangle")?;
        Table::take(rest, counts[6], TREE_NODE, "tree node")?;
        let connections = Table::take(rest, counts[7], CONNECTION, "off-mesh connection")?;

        let has_flags = |polygon: &[u8]| half(polygon, 28) != 0;
        for (index, polygon) in polygons.bytes.chunks(POLYGON).enumerate().filter(|(_, polygon)| polygon[31] >> 6 == 0)
        {
            let (detail, corners) = (details.get(index)?, usize::from(polygon[30]));
            if !(3..=MOST_CORNERS).contains(&corners) {
                return Err(format!("has a polygon of {corners} corners"));
            }
            // A detail mesh numbers its polygon's corners first, and then its own.
            let corner = |index: u8| match usize::from(index).checked_sub(corners) {
                None => point(vertices.get(half(polygon, 4 + 2 * usize::from(index)))?),
                Some(own) => point(inner.get(word(detail, 0).saturating_add(own))?),
            };
            for face in 0..usize::from(detail[9]) {
                let face = faces.get(word(detail, 4).saturating_add(face))?;
                self.triangles.push(([corner(face[0])?, corner(face[1])?, corner(face[2])?], has_flags(polygon)));
            }
            check_triangles(self.triangles.len())?;
        }
        for row in connections.bytes.chunks(CONNECTION) {
            let (ends, radius) = ([point(row)?, point(&row[POINT..])?], Some(number(row, 24)?));
            let link = ForeignLink {
                ends,
                is_two_way: row[30] & 1 == 1,
                kind: None,
                radius,
                id: Some(word(row, 32) as u32),
                is_placed: false,
            };
            self.links.push((link, has_flags(polygons.get(half(row, 28))?)));
        }
        Ok(())
    }

    /// Detour's filter passes nothing that has no flag. An engine that sets none must have a filter of its own.
    fn finish(self) -> ForeignNavMesh {
        let keeps_all = !self.triangles.iter().any(|&(_, has_flags)| has_flags);
        ForeignNavMesh {
            format: NavMeshFormat::Detour,
            triangles: self.triangles.iter().filter(|own| keeps_all || own.1).map(|own| own.0).collect(),
            links: self.links.iter().filter(|own| keeps_all || own.1).map(|own| own.0).collect(),
        }
    }
}
