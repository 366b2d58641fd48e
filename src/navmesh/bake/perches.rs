//! Places where a body may be able to stand though they are too narrow for the navmesh: the middles of beams, stones,
//! ledges and tight passages, and the crests of what is too steep to be floor. They are about a radius apart.

use super::floor::{Cell, Floor};
use super::grid::{BORDER, CELLS_PER_RADIUS, DIRECTIONS, Grid, TILE};
use super::window::Window;
use crate::geometry::{DVec3, Order, plan};
use smallvec::SmallVec;

/// In cells. Any wider floor has navmesh along its middle.
const WIDEST: usize = 3 * CELLS_PER_RADIUS as usize;
/// A perch is in the middle of its floor both ways, or else so many cells from either end.
const END_MARGIN: usize = 3;

/// In cells. The upper side of every ceiling is all crest, so crests are kept farther apart than middles.
const CREST_SQUARE: i32 = 2 * CELLS_PER_RADIUS;

#[derive(Default)]
pub struct Perches(Vec<Perch>);

struct Perch {
    cell: Cell,
    /// Of a middle: the edge that it was found from, and along which axis.
    edge: Option<(Cell, usize)>,
}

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

impl Perches {
    /// Looks again wherever the cells in a window may make a difference.
    pub fn find(&mut self, floor: &Floor, grid: &Grid, window: Window) {
        let window = window.grown(WIDEST as i32 / 2 + 1).in_squares(CREST_SQUARE);
        self.0.retain(|perch| !window.contains(perch.cell.place()));
        let mut squares = Squares::new(CELLS_PER_RADIUS);
        // A small top that lies askew may have no cell that is within one of its middle both ways.
        [1, 2].into_iter().for_each(|slack| self.add_middles(floor, grid, window, (&mut squares, slack)));
        let mut squares = Squares::new(CREST_SQUARE);
        let steep = floor.within(window).map(|cell| &floor.cells[cell]).filter(|cell| !cell.walkable);
        let crests = steep.filter(|cell| squares.admit(cell, grid, || is_crest(floor, cell, grid)));
        crests.for_each(|&cell| self.0.push(Perch { cell, edge: None }));
    }

    fn add_middles(&mut self, floor: &Floor, grid: &Grid, window: Window, (squares, slack): (&mut Squares, usize)) {
        let run = |cell: usize, way: usize| floor.line(cell, way).take(WIDEST).count();
        for index in floor.edges_within(window.grown(WIDEST as i32 / 2)) {
            for axis in (0..2).filter(|&axis| floor.cells[index].link(axis + 2).is_none()) {
                let width = run(index, axis);
                if width < WIDEST {
                    let middle = floor.line(index, axis).take(width / 2).last().unwrap_or(index);
                    let is_central = || {
                        let [before, after] = [1 - axis, 3 - axis].map(|way| run(middle, way));
                        before.abs_diff(after) <= slack || before.min(after) >= END_MARGIN
                    };
                    let cell = floor.cells[middle];
                    if window.contains(cell.place()) && squares.admit(&cell, grid, is_central) {
                        self.0.push(Perch { cell, edge: Some((floor.cells[index], axis)) });
                    }
                }
            }
        }
    }

    /// In the order in which a look at the whole floor finds them.
    pub fn points(&self, floor: &Floor, grid: &Grid) -> Vec<DVec3> {
        let ranked = |&Perch { cell, edge }: &Perch| {
            let (source, axis) = edge.unwrap_or((cell, 0));
            let point = plan::lift(grid.centre(floor.origin + cell.place()), cell.height);
            ((edge.is_none(), floor.index_of(&source), axis), point)
        };
        let mut ranked: Vec<_> = self.0.iter().map(ranked).collect();
        ranked.order_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, point)| point).collect()
    }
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
