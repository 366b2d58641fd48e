//! The floor that is out of reach, and the traps, as a list of places.

use super::floors::Floors;
use super::roofline::Roofline;
use crate::explain::narrowest_break;
use crate::geometry::{DVec3, Drawing, Groups, Order, Vec3Swizzles, reported, rounded};
use crate::links::{Reach, Survey};
use crate::navmesh::Terrain;
use schemars::JsonSchema;
use serde::Serialize;

/// So many of the largest are listed.
const MOST_PLACES: usize = 40;

/// What a scenario with `reach` asks for.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Findings {
    /// The one that was given, set on the nearest floor, or else the one that was chosen.
    pub start: [f64; 3],
    /// The height at which to slice the level to see the start, if floor that is in reach hides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slice: Option<f64>,
    /// The spot farthest from the start that the body can get to and back from.
    pub farthest: [f64; 3],
    /// The part of `outOfReach` that is outer roofs, or behind the level's walls, in square metres. It is not listed.
    pub roofs: f64,
    /// The 40 largest. Those that are large and near come first.
    pub places: Vec<Place>,
    /// How many smaller ones there are.
    pub unlisted: usize,
}

/// Floors that are joined by walks or links.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Place {
    pub kind: PlaceKind,
    /// In plan, in square metres.
    pub area: f64,
    /// A spot to stand on in it, by the break.
    pub at: [f64; 3],
    /// Its break, where it comes nearest: from floor in reach to it, or from a trap to floor that leads back.
    pub from: [f64; 3],
    pub to: [f64; 3],
    /// Whether something stands in the break.
    pub is_walled_off: bool,
    /// Whether it is cut away with the roofs.
    pub is_cut_away: bool,
    /// The height at which to slice the level to see the break, if anything hides it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slice: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlaceKind {
    OutOfReach,
    /// The body can get there, but not back.
    Trap,
}

pub struct Places {
    pub findings: Findings,
    /// The polygons of each that is listed.
    polygons: Vec<Vec<u32>>,
}

impl Places {
    pub fn new(terrain: &Terrain, floors: &Floors, survey: &Survey, start: DVec3) -> Self {
        let (mesh, reach) = (&terrain.mesh, &survey.reach);
        let (outside, roofline) = (floors.outside(reach), Roofline::new(floors, reach, &terrain.body, true));
        let mut groups = joined(terrain, survey, &outside);
        groups.order_by(|a, b| b.0.total_cmp(&a.0));
        let unlisted = groups.len().saturating_sub(MOST_PLACES);
        let described = |(area, own): (f64, Vec<u32>)| Some((describe(terrain, reach, &roofline, area, &own)?, own));
        let mut listed: Vec<_> = groups.into_iter().take(MOST_PLACES).filter_map(described).collect();
        let relevance =
            |place: &Place| place.area / (DVec3::from(place.from).distance(place.to.into()) + terrain.body.height);
        listed.order_by(|a, b| relevance(&b.0).total_cmp(&relevance(&a.0)));
        let (places, polygons) = listed.into_iter().unzip();

        let home =
            (0..mesh.polygons.len() as u32).filter(|&own| reach[mesh.island(own) as usize] == Reach::ThereAndBack);
        let centres = home.map(|polygon| mesh.spot(polygon, mesh.centre(polygon)).at);
        let farthest = centres.max_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
        let farthest = reported(farthest.and_then(|at| terrain.free_spot(at)).unwrap_or(start));
        let roofs = rounded(floors.areas.iter().zip(outside).filter(|(_, is)| *is).map(|(area, _)| area).sum(), 3);
        let slice = slice_to_see(terrain, &[start], &|at| roofline.over(at));
        Self { findings: Findings { start: reported(start), slice, farthest, roofs, places, unlisted }, polygons }
    }

    /// A listed place's floor and its break.
    pub fn draw(&self, terrain: &Terrain, index: usize) -> Option<Drawing> {
        let (mut drawing, place) = (Drawing::default(), self.findings.places.get(index)?);
        terrain.mesh.draw_polygons(&self.polygons[index], drawing.layer("place.floor"));
        let layer = drawing.layer("place.break");
        layer.line(place.from.into(), place.to.into());
        [place.from, place.to].into_iter().for_each(|end| layer.point(end.into(), 0.0, index));
        Some(drawing)
    }
}

/// The area and the polygons of each place.
fn joined(
    Terrain { mesh, .. }: &Terrain,
    Survey { links, reach, .. }: &Survey,
    outside: &[bool],
) -> Vec<(f64, Vec<u32>)> {
    let is_listed = |island: u32| reach[island as usize] != Reach::ThereAndBack && !outside[island as usize];
    let mut groups = Groups::new(mesh.island_count);
    for [from, to] in links.crossings.iter().map(|one| [one.entry, one.exit].map(|end| mesh.island(end.polygon))) {
        if is_listed(from) && is_listed(to) && reach[from as usize] == reach[to as usize] {
            groups.join(from, to);
        }
    }
    let (group_of, count) = groups.numbered();
    let mut places = vec![(0.0, Vec::new()); count];
    for polygon in (0..mesh.polygons.len() as u32).filter(|&polygon| is_listed(mesh.island(polygon))) {
        let (area, polygons) = &mut places[group_of[mesh.island(polygon) as usize] as usize];
        *area += mesh.area_of(polygon);
        polygons.push(polygon);
    }
    places.retain(|(_, polygons)| !polygons.is_empty());
    places
}

fn describe(terrain: &Terrain, reach: &[Reach], roofline: &Roofline, area: f64, polygons: &[u32]) -> Option<Place> {
    let (mesh, height) = (&terrain.mesh, terrain.body.height);
    let is_trap = reach[mesh.island(polygons[0]) as usize] == Reach::OneWay;
    let is_goal = |island: u32| match reach[island as usize] {
        Reach::ThereAndBack => true,
        Reach::OneWay => !is_trap,
        Reach::Out => false,
    };
    let (_, own, other) = narrowest_break(terrain, polygons, &is_goal)?;
    let inward = mesh.spot(own.polygon, own.at.xz().move_towards(mesh.centre(own.polygon), terrain.body.radius));
    let (is_cut_away, waist) = (own.at.y > roofline.over(own.at), own.at.y.max(other.y) + height / 2.0);
    let cut_over = |at: DVec3| if is_cut_away { f64::INFINITY } else { roofline.over(at) };
    let (kind, from, to) =
        if is_trap { (PlaceKind::Trap, own.at, other) } else { (PlaceKind::OutOfReach, other, own.at) };
    Some(Place {
        kind,
        area: rounded(area, 3),
        at: reported(terrain.stand_on(inward).map_or(inward.at, |standing| standing.feet)),
        from: reported(from),
        to: reported(to),
        is_walled_off: !terrain.level.is_clear(from.with_y(waist), to.with_y(waist)),
        is_cut_away,
        slice: slice_to_see(terrain, &[from, to], &cut_over),
    })
}

/// Just over the head of a body on the highest of some spots, if anything that is not cut away lies over one of them.
fn slice_to_see(
    Terrain { level, body, .. }: &Terrain,
    spots: &[DVec3],
    cut_over: &dyn Fn(DVec3) -> f64,
) -> Option<f64> {
    let slice = spots.iter().map(|at| at.y).fold(f64::MIN, f64::max) + 0.9 * body.height;
    let is_hidden = |&at: &DVec3| {
        let top = cut_over(at).min(level.bounds().max.y + body.height);
        top > slice && level.hits(at.with_y(slice), at.with_y(top)).iter().any(|hit| !level.is_on_sky(hit.point, 0.01))
    };
    spots.iter().any(is_hidden).then_some(rounded(slice, 2))
}
