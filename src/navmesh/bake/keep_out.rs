//! Takes out of the floor what the level says not to walk on.

use super::floor::Floor;
use super::grid::{Grid, WIDTH};
use crate::geometry::{Bounds, DVec3, Vec3Swizzles, plan};
use crate::level::Level;
use glam::IVec2;

/// Cells kept between a pad and the navmesh, since a straightened wall may stray that far toward it.
const PAD_MARGIN: f64 = 1.75;

/// Before erosion, so that all of the body stays out of a forbidden volume.
pub fn forbid(floor: &mut Floor, level: &Level, grid: &Grid) {
    for volume in &level.settings.forbidden {
        let distance = volume.distance_field();
        cells_where(floor, grid, volume.bounds(), |at| distance(at) <= 1e-3)
            .into_iter()
            .for_each(|cell| floor.cut_out(cell));
    }
}

/// After erosion, since only the feet set a pad off.
pub fn carve_pads(floor: &mut Floor, level: &Level, grid: &Grid) {
    for pad in &level.settings.pads {
        let (centre, radius) = (DVec3::from(pad.at), pad.radius + PAD_MARGIN * grid.cell);
        let bounds = Bounds::of([centre]).grown(DVec3::splat(radius));
        let cells = cells_where(floor, grid, bounds, |at| at.distance(centre) <= radius);
        cells.into_iter().for_each(|cell| floor.cells[cell].walkable = false);
    }
}

fn cells_where(floor: &Floor, grid: &Grid, bounds: Bounds, holds: impl Fn(DVec3) -> bool) -> Vec<usize> {
    let [first, last] =
        [bounds.min, bounds.max].map(|corner| (corner.xz() / grid.cell).floor().as_ivec2() - floor.origin);
    let (first, last) = (first.max(IVec2::ZERO), last.min(IVec2::splat(WIDTH - 1)));
    let places = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
    let position =
        |cell: usize| plan::lift(grid.centre(floor.origin + floor.cells[cell].place()), floor.cells[cell].height);
    places.flat_map(|place| floor.column(place)).chain(floor.loose()).filter(|&cell| holds(position(cell))).collect()
}
