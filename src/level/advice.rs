//! What is likely wrong with the way that a mesh was read: its unit, its up axis, its winding or its extent.

use super::settings::{Region, UpAxis};
use super::{Level, LevelSettings, MeshSettings, Triangle, mesh};
use crate::geometry::{Bounds, DVec2, DVec3, Drawing, Vec3Swizzles, describe, plan, rounded};
use crate::input::{Field, Files, Refusal};
use schemars::JsonSchema;
use serde::Serialize;

/// Metres. A level wider than this is more often in another unit, or mostly empty, than really so large.
const SUSPECT_WIDTH: f64 = 400.0;
/// Metres. Where people walk, a level's typical triangle is smaller than this.
const SUSPECT_EDGE: f64 = 15.0;
/// The busy part of a level leaves out this share of its triangles on each side.
const OUTSKIRTS: f64 = 0.05;
/// Winding is judged down so many columns each way, for a body that needs this much headroom.
const COLUMNS: u32 = 40;
const HEADROOM: f64 = 1.5;

/// A mesh as its settings place it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MeshPreview {
    pub triangles: usize,
    pub min: [f64; 3],
    pub max: [f64; 3],
    /// The most pressing first. Taking one may end the others.
    pub advice: Vec<Advice>,
    /// What in the file is not taken as solid, and why.
    pub notes: Vec<String>,
}

/// A guess, not a fault: nothing is changed or refused because of it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Advice {
    pub kind: AdviceKind,
    pub message: String,
    /// The one field of `level.mesh` to set, with its value.
    pub mesh: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AdviceKind {
    Scale,
    Up,
    Flip,
    Region,
}

/// Unlike a level, a preview may be of any extent.
pub fn preview(settings: &MeshSettings, files: &Files, field: &Field) -> Result<(MeshPreview, Drawing), Refusal> {
    let level = Level::new(mesh::place(settings, files, field)?, LevelSettings::default());
    // The other guesses measure in metres, and take Y for up.
    let first: Vec<_> = scale(&level, settings).into_iter().chain(up(&level, settings)).collect();
    let advice = match first.is_empty() {
        true => region(&level).into_iter().chain(flip(&level, settings)).collect(),
        false => first,
    };
    let (Bounds { min, max }, mut drawing) = (level.bounds(), Drawing::default());
    level.draw(&mut drawing);
    let (triangles, notes) = (level.mesh.triangles.len(), level.sky_bounds().into_iter().map(sky_note).collect());
    Ok((MeshPreview { triangles, min: min.into(), max: max.into(), advice, notes }, drawing))
}

fn sky_note(Bounds { min, max }: Bounds) -> String {
    let (min, max) = (describe(min), describe(max));
    format!("The closed shell from {min} to {max} holds the level, so it is taken as a hollow sky box.")
}

fn advise(kind: AdviceKind, value: impl Serialize, message: String) -> Advice {
    let field = serde_json::json!(kind).as_str().map(String::from).unwrap_or_default();
    Advice { kind, message, mesh: [(field, serde_json::json!(value))].into_iter().collect() }
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    let rank = (share * (values.len() - 1) as f64).round() as usize;
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

/// Where most of the triangles are, leaving out a sky box or a wide ground plane.
fn busy_part(level: &Level) -> Bounds {
    let middles =
        |axis: usize| level.mesh.triangles.iter().map(|face| face.corners.iter().sum::<DVec3>()[axis] / 3.0).collect();
    let [min, max] =
        [OUTSKIRTS, 1.0 - OUTSKIRTS].map(|share| DVec3::from([0, 1, 2].map(|axis| quantile(middles(axis), share))));
    let within = level.mesh.triangles.iter().map(Triangle::bounds).filter(|own| own.overlaps(&Bounds { min, max }));
    let is_small = |own: &Bounds| own.size().max_element() <= (max - min).max_element();
    let busy = Bounds::of(within.filter(is_small).flat_map(|own| [own.min, own.max]));
    if busy == Bounds::EMPTY { level.bounds() } else { busy }
}

fn scale(level: &Level, settings: &MeshSettings) -> Option<Advice> {
    let width = busy_part(level).size().max_element();
    let edge = quantile(level.mesh.triangles.iter().map(|face| face.bounds().size().max_element()).collect(), 0.5);
    (width > SUSPECT_WIDTH && edge > SUSPECT_EDGE).then_some(())?;
    let (unit, factor) = if width > 100.0 * SUSPECT_WIDTH && edge > 10.0 * SUSPECT_EDGE {
        ("millimetres", 0.001)
    } else {
        ("centimetres", 0.01)
    };
    let scale = rounded(settings.scale * factor, 9);
    let message = format!(
        "The level is {width:.0} m across, with faces of about {edge:.0} m: it seems to be in {unit}. With scale {scale} it is {:.1} m across.",
        width * factor
    );
    Some(advise(AdviceKind::Scale, scale, message))
}

/// Levels are wider than they are tall, and have more floor than wall.
fn up(level: &Level, settings: &MeshSettings) -> Option<Advice> {
    let size = busy_part(level).size();
    let facing = level.mesh.triangles.iter().map(|face| face.normal.abs() * face.area()).sum::<DVec3>();
    (size.z < 0.6 * size.x.min(size.y) && facing.z > facing.y).then_some(())?;
    let (axis, name) = if settings.up == UpAxis::Y { ("z", "Z") } else { ("y", "Y") };
    let message = format!(
        "The level is {:.1} m tall but only {:.1} m deep: it seems to lie on its side. The file may be {name}-up.",
        size.y, size.z
    );
    Some(advise(AdviceKind::Up, axis, message))
}

fn region(level: &Level) -> Option<Advice> {
    let (busy, whole) = (busy_part(level), level.bounds());
    let [busy_width, width] = [busy, whole].map(|bounds| bounds.size().xz().max_element());
    (width > SUSPECT_WIDTH && width > 3.0 * busy_width).then_some(())?;
    let Bounds { min, max } = busy.grown(DVec3::splat(5.0 + busy_width / 5.0));
    let (min, max) = (min.floor(), max.ceil());
    let message = format!(
        "The level is {width:.0} m wide, but nearly all of its faces are within {busy_width:.0} m. Bake only the region from {} to {}.",
        describe(min),
        describe(max)
    );
    Some(advise(AdviceKind::Region, Region { min: min.into(), max: max.into() }, message))
}

/// Counts the places with headroom on faces that look up, and on those that would if they were turned over.
fn flip(level: &Level, settings: &MeshSettings) -> Option<Advice> {
    (!level.mesh.shells.is_double_sided).then_some(())?;
    let (busy, whole) = (busy_part(level), level.bounds().grown(DVec3::ONE));
    let (mut as_it_is, mut flipped) = (0, 0);
    for column in 0..COLUMNS * COLUMNS {
        // Off the middle of the cell, where regular meshes have their edges.
        let share = (DVec2::new((column % COLUMNS).into(), (column / COLUMNS).into()) + DVec2::new(0.43, 0.61))
            / f64::from(COLUMNS);
        let at = busy.min.xz() + busy.size().xz() * share;
        let hits = level.hits(plan::lift(at, whole.max.y), plan::lift(at, whole.min.y));
        let mut above = f64::INFINITY;
        for same in hits.chunk_by(|a, b| a.point.y - b.point.y < 1e-3) {
            if std::mem::replace(&mut above, same[0].point.y) - same[0].point.y >= HEADROOM {
                as_it_is += u32::from(same.iter().any(|hit| hit.normal.y > 0.7));
                flipped += u32::from(same.iter().any(|hit| hit.normal.y < -0.7));
            }
        }
    }
    // Thick solids have as much headroom either way. Turned inside out, they have no volume but a negative one.
    let is_hollow = flipped >= as_it_is && level.mesh.shells.are_solids_inside_out();
    let message = "Most of the level's floors face down: it seems to be inside out. Flip its winding.";
    (flipped > 2 * as_it_is || is_hollow).then(|| advise(AdviceKind::Flip, !settings.flip, message.into()))
}
