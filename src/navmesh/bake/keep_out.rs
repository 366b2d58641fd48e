//! Takes out of the floor what the level says not to walk on.

use super::floor::Floor;
use super::grid::Grid;
use super::window::Window;
use crate::geometry::{Bounds, DVec3, plan};
use crate::level::{Capsule, Hull, Level};
use crate::motion::{Body, Mover};
use crate::navmesh::Zone;
use std::cell::LazyCell;

/// Cells kept between the navmesh and what it must not touch, since a straightened wall may stray that far.
const MARGIN: f64 = 1.75;

/// Before erosion, so that all of the body stays out, and what is left between two volumes has perches.
/// Returns whether it took any out.
pub fn forbid(floor: &mut Floor, mover: Mover, grid: &Grid) -> bool {
    let mut cells = Vec::new();
    for hull in &mover.level.forbidden.hulls {
        cells.extend(cells_where(floor, grid, hull.bounds, |_, at| hull.touches(&Capsule::ball(at, 1e-3))));
    }
    for hull in hazards(mover.level, grid) {
        let column = |feet| Capsule { feet, radius: 0.75 * grid.cell, height: grid.height.max(1.5 * grid.cell) };
        let bounds = hull.bounds.grown(DVec3::splat(grid.cell));
        cells.extend(cells_where(floor, grid, bounds, |_, at| hull.touches(&column(at))));
    }
    cells.extend(cells_shunned(floor, mover.level, grid, 0.75 * grid.cell));
    cells.iter().for_each(|&cell| floor.cut_out(cell));
    !cells.is_empty()
}

pub fn hazards<'a>(level: &'a Level, grid: &Grid) -> impl Iterator<Item = &'a Hull> + use<'a> {
    level.hazards.hulls.iter().chain(&level.props.sweeps.hulls).chain(if grid.swims {
        &[][..]
    } else {
        &level.water.hulls
    })
}

/// After erosion: wherever the body would be killed, thrown or afloat.
pub fn carve(floor: &mut Floor, level: &Level, grid: &Grid, zones: Option<&[Zone]>) {
    let height = |cell: usize| if zones.is_some_and(|zones| zones[cell].is_low) { grid.height } else { grid.upright };
    let mut cells = Vec::new();
    for pad in &level.settings.pads {
        let (centre, radius) = (DVec3::from(pad.at), pad.radius + MARGIN * grid.cell);
        let bounds = Bounds::of([centre]).grown(DVec3::splat(radius));
        cells.extend(cells_where(floor, grid, bounds, |_, at| at.distance(centre) <= radius));
    }
    for (hulls, height) in
        [(hazards(level, grid).collect::<Vec<_>>(), None), (level.triggers.hulls.iter().collect(), Some(&height))]
    {
        let body = |cell, feet| Capsule {
            feet,
            radius: grid.radius,
            height: height.map_or(grid.height, |height| height(cell)),
        };
        hulls.into_iter().for_each(|hull| cells.extend(cells_touching(floor, grid, hull, body)));
    }
    for hull in level.water.hulls.iter().filter(|_| grid.swims) {
        cells.extend(cells_touching(floor, grid, hull, |cell, feet| {
            Capsule::ball(feet + DVec3::Y * height(cell) / 2.0, 0.0)
        }));
    }
    cells.extend(cells_shunned(floor, level, grid, grid.radius + MARGIN * grid.cell));
    cells.into_iter().for_each(|cell| floor.cells[cell].walkable = false);
}

/// Where a body of some radius would touch the sphere that the level shuns.
fn cells_shunned(floor: &Floor, level: &Level, grid: &Grid, radius: f64) -> Vec<usize> {
    let Some((centre, reach)) = level.settings.shunned else { return Vec::new() };
    let (body, bounds) = (Body::default(), Bounds::of([centre]).grown(DVec3::splat(reach + radius)));
    let (mover, height) = (Mover::new(level, &body), grid.upright.max(2.0 * radius));
    cells_where(floor, grid, bounds, |_, feet| mover.touches_shunned(&Capsule { feet, radius, height }))
}

/// The walkable cells at which some part of the body touches a hull, or would a little to one side.
pub fn cells_touching(floor: &Floor, grid: &Grid, hull: &Hull, part: impl Fn(usize, DVec3) -> Capsule) -> Vec<usize> {
    let margin = MARGIN * grid.cell;
    let asides = LazyCell::new(|| plan::compass(8).map(|way| plan::lift(way * margin, 0.0)).collect::<Vec<_>>());
    cells_where(floor, grid, hull.bounds.grown(DVec3::splat(grid.radius + margin)), |cell, feet| {
        let (own, is_walkable) = (part(cell, feet), floor.cells[cell].walkable);
        let touches = |&aside: &DVec3| hull.touches(&Capsule { feet: own.feet + aside, ..own });
        is_walkable && hull.touches(&own.grown(margin)) && (hull.touches(&own) || asides.iter().any(touches))
    })
}

/// Of those on which a body may reach into a box.
pub fn cells_where(floor: &Floor, grid: &Grid, bounds: Bounds, holds: impl Fn(usize, DVec3) -> bool) -> Vec<usize> {
    let (window, margin) = (Window::round(&bounds, grid, floor.origin), 4.0 * grid.cell);
    let (heights, mut cells) = (bounds.min.y - grid.upright - margin..=bounds.max.y + margin, Vec::new());
    for run in if window.is_empty() { Vec::new() } else { floor.within(window) } {
        for cell in run {
            if heights.contains(&{ floor.cells[cell].height }) && holds(cell, floor.position(cell, grid)) {
                cells.push(cell);
            }
        }
    }
    cells
}
