//! What is likely wrong with the way that a mesh was read: its unit, its up axis, its winding or its extent.

use super::columns::Columns;
use super::formats::{LEVEL_FORMATS, LevelFormat};
use super::settings::{Region, UpAxis};
use super::shells::Shells;
use super::survey::Survey;
use super::units::Measures;
use super::{Furniture, Level, MeshSettings, NodeGroup, Triangle, mesh};
use crate::geometry::{Bounds, DVec3, Drawing, Vec3Swizzles, describe, rounded};
use crate::input::{Field, Files, Problem, Refusal, grouped};
use schemars::JsonSchema;
use serde::Serialize;

/// Metres. A level wider than this is more often mostly empty than really so large.
const SUSPECT_WIDTH: f64 = 400.0;
/// The busy part of a level leaves out this share of its triangles on each side.
const OUTSKIRTS: f64 = 0.05;
/// The other axis is advised if it gives so many times the floor.
const TURN: f64 = 1.1;
/// It is clear at so many times, or at so many if no walls stand on that floor, which may be the sides of pillars.
const CLEAR_TURN: f64 = 1.6;
const CLEAR_BARE_TURN: f64 = 6.0;
/// The other winding is advised if it gives so many times the floor. Thick solids have about as much floor either way.
const FLIP: f64 = 2.0;
/// A unit is clear if it takes away so much doubt. Another that is within so much of it is named too.
const CLEAR_GAIN: f64 = 1.5;
const CLOSE_GAIN: f64 = 0.5;

/// A mesh as its settings place it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MeshPreview {
    pub triangles: usize,
    pub min: [f64; 3],
    pub max: [f64; 3],
    /// Metres, roughly: the height of the tallest person who has room on half of the floor, once the advice on axis and
    /// winding is taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tallest_person: Option<f64>,
    /// They are meant to be taken together. A region is advised only once nothing else is.
    pub advice: Vec<Advice>,
    /// What in the file is not taken as solid, and why.
    pub notes: Vec<String>,
    pub groups: Vec<NodeGroup>,
    /// How many its nodes give.
    pub spawns: usize,
    pub targets: usize,
    /// The values of a body that the file gives, which hold unless the scenario has its own.
    pub body: serde_json::Map<String, serde_json::Value>,
    pub problems: Vec<Problem>,
}

/// A guess, not a fault: nothing is changed or refused because of it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Advice {
    pub kind: AdviceKind,
    pub message: String,
    /// The mesh is so plainly wrong without it that the page takes it unasked.
    pub clear: bool,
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
    let marked = mesh::mark(settings, files, field)?;
    let (groups, mut notes, mut drawing) = (marked.groups(), marked.notes(), Drawing::default());
    let (furniture, is_carved) = (Furniture::of(&marked, field)?, marked.model.nodes.iter().any(|node| node.is_brush));
    let sorted = super::sorting::sort(marked, field)?;
    sorted.moving.values().flatten().for_each(|face| drawing.layer("prop").triangle(face.corners));
    let level = Level::among_solids(Level::faces_of(sorted), Vec::new(), furniture.level.without_props());
    let format = LevelFormat::among(LEVEL_FORMATS, &settings.url, &files.get(&settings.url, field)?.bytes);
    let is_judged = !is_carved && !level.mesh.triangles.is_empty();
    let (mut advice, tallest_person) = if is_judged { judge(&level, settings) } else { Default::default() };
    // A start that stands on a floor shows which way is up.
    let stands =
        |&at: &DVec3| level.hits(at + DVec3::Y * 0.01, at - DVec3::Y * 0.01).iter().any(|hit| hit.normal.y > 0.7);
    advice.retain(|own| !(own.kind == AdviceKind::Up && !own.clear && furniture.spawns.iter().any(stands)));
    advice.retain(|_| !format.is_some_and(|format| format.is_placed));
    // It measures in metres, and takes Y for up.
    if advice.is_empty() && is_judged {
        advice.extend(region(&level));
    }
    level.draw(&mut drawing);
    furniture.draw(&mut drawing);
    notes.extend(level.sky_bounds().map(sky_note));
    let (Region { min, max }, triangles) =
        (Region { min: level.bounds().min.into(), max: level.bounds().max.into() }, level.mesh.triangles.len());
    let Furniture { spawns, targets, body, problems, .. } = furniture;
    let (spawns, targets) = (spawns.len(), targets.len());
    Ok((
        MeshPreview { triangles, min, max, tallest_person, advice, notes, groups, spawns, targets, body, problems },
        drawing,
    ))
}

fn sky_note(Bounds { min, max }: Bounds) -> String {
    let (min, max) = (describe(min), describe(max));
    format!("The closed shell from {min} to {max} holds the level, so it is taken as a hollow sky box.")
}

fn advise(kind: AdviceKind, value: impl Serialize, clear: bool, message: String) -> Advice {
    let field = serde_json::json!(kind).as_str().map(String::from).unwrap_or_default();
    Advice { kind, message, clear, mesh: [(field, serde_json::json!(value))].into_iter().collect() }
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    let rank = (share * (values.len() - 1) as f64).round() as usize;
    *values.select_nth_unstable_by(rank, f64::total_cmp).1
}

/// Where most of the triangles are, leaving out a sky box or a wide ground plane.
fn busy_part(triangles: &[Triangle]) -> Bounds {
    let middles = |axis: usize| triangles.iter().map(|face| face.corners.iter().sum::<DVec3>()[axis] / 3.0).collect();
    let [min, max] =
        [OUTSKIRTS, 1.0 - OUTSKIRTS].map(|share| DVec3::from([0, 1, 2].map(|axis| quantile(middles(axis), share))));
    let within = triangles.iter().map(Triangle::bounds).filter(|own| own.overlaps(&Bounds { min, max }));
    let is_small = |own: &Bounds| own.size().max_element() <= (max - min).max_element();
    let busy = Bounds::of(within.filter(is_small).flat_map(|own| [own.min, own.max]));
    if busy.size().max_element() <= 0.0 { Bounds::of(triangles.iter().flat_map(|face| face.corners)) } else { busy }
}

/// The mesh with one of the two axes up, and with the winding that suits that.
struct Stance {
    columns: Columns,
    /// Of its floor, with that winding.
    worth: f64,
    /// If that is the other winding: whether it is clearly so.
    flip: Option<bool>,
}

impl Stance {
    fn new(triangles: &[Triangle], busy: Bounds, shells: &Shells) -> Self {
        let columns = Columns::new(triangles, busy);
        let surveys = [false, true].map(|is_flipped| Survey::new(&columns, is_flipped));
        let [as_it_is, flipped] = surveys.each_ref().map(Survey::worth);
        // By area, since the inside of a slab would pass for a room with walls.
        let faces_down = surveys[1].area() > FLIP * surveys[0].area() && !shells.is_double_sided;
        let is_hollow = shells.are_solids_inside_out() && flipped >= as_it_is;
        let flip = (faces_down || is_hollow).then_some(flipped > FLIP * as_it_is);
        Self { columns, worth: if flip.is_some() { flipped } else { as_it_is }, flip }
    }
}

/// Finds the axis and the winding that give most floor, and then the unit in which that floor suits a person.
fn judge(level: &Level, settings: &MeshSettings) -> (Vec<Advice>, Option<f64>) {
    let shells = &level.mesh.shells;
    let faces = level.mesh.triangles.iter().enumerate().filter(|(index, _)| !shells.is_sky(*index));
    let triangles = &faces.map(|(_, face)| *face).collect::<Vec<_>>();
    let busy = busy_part(triangles);
    let width = busy.size().max_element();
    if !width.is_normal() {
        return (Vec::new(), None);
    }
    let is_y_up = settings.up == UpAxis::Y;
    let turn = |at: DVec3| if is_y_up { UpAxis::Z.upright(at) } else { DVec3::new(at.x, -at.z, at.y) };
    let turned: Vec<_> = triangles.iter().map(|face| Triangle::new(face.corners.map(turn))).collect();
    let turned = Stance::new(&turned, Bounds::of([busy.min, busy.max].map(turn)), shells);
    let present = Stance::new(triangles, busy, shells);
    let should_turn = turned.worth > TURN * present.worth;
    let best = if should_turn { &turned } else { &present };

    let survey = Survey::new(&best.columns, best.flip.is_some());
    let must_turn = turned.worth > present.worth * if survey.has_walls() { CLEAR_TURN } else { CLEAR_BARE_TURN };
    let face = quantile(triangles.iter().map(|face| face.bounds().size().max_element()).collect(), 0.5);
    let measures = Measures { triangles, width, face, tallest_person: survey.tallest_person(), step: survey.step() };
    let up = should_turn.then(|| {
        let axis = if is_y_up { "Z" } else { "Y" };
        let message =
            format!("The level seems to lie on its side: with {axis} up, there is more floor to get about on.");
        advise(AdviceKind::Up, axis.to_lowercase(), must_turn, message)
    });
    let flip = best.flip.map(|is_clear| {
        let message = "Most of the level's floors face down: it seems to be inside out.";
        advise(AdviceKind::Flip, !settings.flip, is_clear && should_turn == must_turn, message.into())
    });
    let advice = [scale(&measures, settings), up, flip].into_iter().flatten().collect();
    (advice, measures.tallest_person.map(|height| rounded(height, 4)))
}

fn scale(measures: &Measures, settings: &MeshSettings) -> Option<Advice> {
    // Whoever has cut a region in metres has settled the unit, and the piece that is left says little.
    settings.region.is_none().then_some(())?;
    let units = measures.better_units(settings.scale);
    let &(unit, gain) = units.first()?;
    let across = |metres: f64| {
        let width = measures.width * metres / settings.scale;
        grouped(rounded(width, if width < 10.0 { 2 } else { 0 }))
    };
    let rival = units.get(1).filter(|(_, other)| gain - other < CLOSE_GAIN);
    let message = format!(
        "The level seems to be in {}: its busy part is then {} m across, not {} m, which suits a person better.{}",
        unit.name,
        across(unit.metres),
        across(settings.scale),
        rival.map_or(String::new(), |(rival, _)| format!(
            " It may also be in {} ({} m).",
            rival.name,
            across(rival.metres)
        ))
    );
    Some(advise(AdviceKind::Scale, unit.metres, gain > CLEAR_GAIN, message))
}

fn region(level: &Level) -> Option<Advice> {
    let (busy, whole) = (busy_part(&level.mesh.triangles), level.bounds());
    let [busy_width, width] = [busy, whole].map(|bounds| bounds.size().xz().max_element());
    (width > SUSPECT_WIDTH && width > 3.0 * busy_width).then_some(())?;
    let Bounds { min, max } = busy.grown(DVec3::splat(5.0 + busy_width / 5.0));
    let (min, max) = (min.floor(), max.ceil());
    let message = format!(
        "The level is {width:.0} m wide, but nearly all of its faces are within {busy_width:.0} m. Bake only the region from {} to {}.",
        describe(min),
        describe(max)
    );
    Some(advise(AdviceKind::Region, Region { min: min.into(), max: max.into() }, false, message))
}
