//! Places where a body may be able to stand though they are too narrow for the navmesh: the middles of beams, stones,
//! ledges and tight passages, and the crests of what is too steep to be floor. They are about a radius apart.

use super::floor::{Cell, Floor, Notable};
use super::grid::{BORDER, CELLS_PER_RADIUS, DIRECTIONS, Grid, TILE};
use super::window::Window;
use crate::geometry::{DVec3, Order, plan};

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
    /// In cells: a power of two.
    side: i32,
    /// By square: its last perch, counted from 1.
    last: Vec<u32>,
    /// The height of each, and the one before it in its square.
    perches: Vec<(f64, u32)>,
}

impl Squares {
    fn new(side: i32) -> Self {
        Self { side, last: vec![0; ((TILE / side) * (TILE / side)) as usize], perches: Vec::new() }
    }

    #[inline(always)]
    fn admit(&mut self, cell: &Cell, climb: f64, is_perch: impl FnOnce() -> bool) -> bool {
        if !cell.is_in_tile(0) {
            return false;
        }
        let square = (cell.place() - BORDER) >> self.side.ilog2();
        let last = &mut self.last[(square.y * (TILE >> self.side.ilog2()) + square.x) as usize];
        let mut other = *last;
        while let Some(&(height, before)) = self.perches.get((other as usize).wrapping_sub(1)) {
            if (height - cell.height).abs() <= climb {
                return false;
            }
            other = before;
        }
        let is_admitted = is_perch();
        if is_admitted {
            self.perches.push((cell.height, *last));
            *last = self.perches.len() as u32;
        }
        is_admitted
    }
}

impl Perches {
    /// Wherever the cells in a window may make a difference.
    fn changed(window: Window) -> Window {
        window.grown(WIDEST as i32 / 2 + 1).in_squares(CREST_SQUARE)
    }

    /// Where the edges are that decide those.
    pub fn felt(window: Window) -> Window {
        Self::changed(window).grown(WIDEST as i32 / 2)
    }

    /// Looks again, after a change within a window, from the edges that are felt there.
    #[inline(never)]
    pub fn find(&mut self, floor: &Floor, Notable { edges, steep, .. }: &Notable, grid: &Grid, window: Window) {
        let (window, climb) = (Self::changed(window), grid.climb());
        self.0.retain(|perch| !window.contains(perch.cell.place()));
        let (mut squares, middles) = (Squares::new(CELLS_PER_RADIUS), middles(floor, edges, window));
        // A small top that lies askew may have no cell that is within one of its middle both ways.
        for slack in [1, 2] {
            for &(middle, edge, axis) in &middles {
                let is_central = || {
                    let [before, after] = [1 - axis, 3 - axis].map(|way| floor.line(middle, way, WIDEST).count());
                    before.abs_diff(after) <= slack || before.min(after) >= END_MARGIN
                };
                if squares.admit(&floor.cells[middle], climb, is_central) {
                    self.0.push(Perch { cell: floor.cells[middle], edge: Some((floor.cells[edge], axis)) });
                }
            }
        }
        let mut squares = Squares::new(CREST_SQUARE);
        for &steep in steep {
            let cell = &floor.cells[steep];
            if window.contains(cell.place()) && squares.admit(cell, climb, || is_crest(floor, cell, grid)) {
                self.0.push(Perch { cell: *cell, edge: None });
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

/// Of the narrow floors in a window, each with the edge that it is found from, and along which axis.
fn middles(floor: &Floor, edges: &[usize], window: Window) -> Vec<(usize, usize, usize)> {
    let mut middles = Vec::new();
    for &edge in edges {
        for axis in 0..2 {
            let is_start = floor.cells[edge].link(axis + 2).is_none();
            let width = if is_start { floor.line(edge, axis, WIDEST).count() } else { WIDEST };
            if width < WIDEST {
                let middle = floor.line(edge, axis, width / 2).last().unwrap_or(edge);
                middles.extend(window.contains(floor.cells[middle].place()).then_some((middle, edge, axis)));
            }
        }
    }
    middles
}

/// Nothing beside it rises steeply, and it is not just the rim of a floor.
fn is_crest(floor: &Floor, cell: &Cell, grid: &Grid) -> bool {
    let gentle = grid.cell * grid.slope.gradient + 1e-5;
    let rises = |other: &Cell| {
        let rise = other.height - cell.height;
        rise < grid.height && rise > if other.walkable { -gentle } else { gentle }
    };
    !DIRECTIONS.iter().any(|&way| floor.cells[floor.column(cell.place() + way)].iter().any(rises))
}
