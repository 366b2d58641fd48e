//! Places where a body may be able to stand though they are too narrow for the navmesh: the middles of beams, stones,
//! ledges and tight passages, and the crests of what is too steep to be floor. They are about a radius apart.

use super::floor::{Cell, Floor};
use super::grid::{BORDER, CELLS_PER_RADIUS, DIRECTIONS, Grid, TILE};
use crate::geometry::{DVec3, plan};
use smallvec::SmallVec;

/// In cells. Any wider floor has navmesh along its middle.
const WIDEST: usize = 3 * CELLS_PER_RADIUS as usize;
/// A perch is in the middle of its floor both ways, or else so many cells from either end.
const END_MARGIN: usize = 3;

/// At most one perch to each storey of each square of a tile.
struct Squares {
    /// In cells.
    side: i32,
    heights: Vec<SmallVec<[f64; 2]>>,
}

impl Squares {
    fn new(side: i32) -> Self {
        Self { side, heights: vec![SmallVec::new(); ((TILE / side) * (TILE / side)) as usize] }
    }

    fn admit(&mut self, cell: &Cell, grid: &Grid, is_perch: impl FnOnce() -> bool) -> bool {
        if !cell.is_in_tile(0) {
            return false;
        }
        let square = (cell.place() - BORDER) / self.side;
        let taken = &mut self.heights[(square.y * (TILE / self.side) + square.x) as usize];
        let is_admitted = taken.iter().all(|height| (height - cell.height).abs() > grid.climb()) && is_perch();
        taken.extend(is_admitted.then_some(cell.height));
        is_admitted
    }
}

pub fn find(floor: &Floor, grid: &Grid) -> Vec<DVec3> {
    let (mut perches, mut squares) = (Vec::<&Cell>::new(), Squares::new(CELLS_PER_RADIUS));
    let run = |cell: usize, way: usize| floor.line(cell, way).take(WIDEST).count();
    for (index, cell) in floor.cells.iter().enumerate().filter(|(_, cell)| cell.walkable && !cell.is_open()) {
        for axis in (0..2).filter(|&axis| cell.link(axis + 2).is_none()) {
            let width = run(index, axis);
            if width < WIDEST {
                let middle = floor.line(index, axis).take(width / 2).last().unwrap_or(index);
                let is_central = || {
                    let [before, after] = [1 - axis, 3 - axis].map(|way| run(middle, way));
                    before.abs_diff(after) <= 1 || before.min(after) >= END_MARGIN
                };
                perches.extend(Some(&floor.cells[middle]).filter(|cell| squares.admit(cell, grid, is_central)));
            }
        }
    }
    // The upper side of every ceiling is all crest, so these are kept farther apart.
    let mut squares = Squares::new(2 * CELLS_PER_RADIUS);
    perches.extend(
        floor.cells.iter().filter(|cell| !cell.walkable && squares.admit(cell, grid, || is_crest(floor, cell, grid))),
    );
    perches.into_iter().map(|cell| plan::lift(grid.centre(floor.origin + cell.place()), cell.height)).collect()
}

/// Nothing beside it rises steeply, and it is not just the rim of a floor.
fn is_crest(floor: &Floor, cell: &Cell, grid: &Grid) -> bool {
    let gentle = grid.cell * grid.slope.gradient + 1e-5;
    let mut beside =
        DIRECTIONS.iter().flat_map(|&way| floor.column(cell.place() + way)).map(|other| &floor.cells[other]);
    !beside.any(|other| {
        let rise = other.height - cell.height;
        rise < grid.height && rise > if other.walkable { -gentle } else { gentle }
    })
}
