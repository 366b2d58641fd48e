//! Makes a floor's cells a row at a time, and links each to those before it along x and along z.

use super::{Cell, NO_LINK};
use crate::geometry::Extremes;
use crate::navmesh::bake::grid::{Grid, WIDTH};
use crate::navmesh::bake::spans::{Span, Spans};

/// The free space over a cell.
#[derive(Clone, Copy)]
struct Room {
    height: f64,
    ceiling: f64,
    x: u32,
}

#[derive(Default)]
pub struct Rows {
    pub cells: Vec<Cell>,
    /// Where each column's cells end, after a 0.
    pub starts: Vec<u32>,
    pub steep: Vec<u32>,
    /// Of the last row's cells, and of those of the row before.
    last: Vec<Room>,
    before: Vec<Room>,
    count: usize,
}

impl Rows {
    pub fn new() -> Self {
        let columns = (WIDTH * WIDTH) as usize;
        Self { cells: Vec::with_capacity(columns), starts: vec![0; columns + 1], ..Self::default() }
    }

    pub fn add(&mut self, spans: &Spans, row: usize, grid: &Grid) {
        std::mem::swap(&mut self.last, &mut self.before);
        let first = self.cells.len();
        self.add_cells(spans, row, grid);
        let (cells, limits) = (&mut self.cells[..], (grid.climb(), grid.height - 1e-8));
        link::<0>(cells, (first, &self.last), (first, &self.last), limits);
        link::<1>(cells, (first - self.before.len(), &self.before), (first, &self.last), limits);
        self.count += 1;
    }

    #[inline(never)]
    fn add_cells(&mut self, spans: &Spans, row: usize, grid: &Grid) {
        let Self { cells, starts, steep, last, count, .. } = self;
        // The walls under a floor's edge end about level with it.
        let (leeway, low) = ((grid.cell / 4.0).lesser(grid.step + 1e-6), grid.upright + grid.step + grid.radius);
        let (starts, (mut x, lowest), z) =
            (&mut starts[*count * WIDTH as usize..][..=WIDTH as usize], spans.lowest(row), *count as u8);
        starts[..=x].fill(cells.len() as u32);
        last.clear();
        for mut next in lowest {
            while let Some(span @ &Span { top: height, tread, .. }) = next {
                next = spans.above(span);
                let (ceiling, walkable) = (next.map_or(f64::INFINITY, |above| above.bottom), height - tread <= leeway);
                if !walkable {
                    steep.push(cells.len() as u32);
                }
                cells.push(Cell {
                    height,
                    links: [NO_LINK; 4],
                    place: [x as u8, z],
                    walkable,
                    is_low: ceiling - height < low,
                });
                last.push(Room { height, ceiling, x: x as u32 });
            }
            x += 1;
            starts[x] = cells.len() as u32;
        }
        starts[x..].fill(cells.len() as u32);
    }
}

/// Links the cells of a row to those that they can step to, one column back along x or one row back along z. Each list
/// comes with the index of its first cell, and is in order of x and then of height.
#[inline(never)]
fn link<const WAY: usize>(
    cells: &mut [Cell],
    (mut from, mut earlier): (usize, &[Room]),
    (mut to, mut later): (usize, &[Room]),
    (climb, headroom): (f64, f64),
) {
    while let ([one, rest @ ..], [other, others @ ..]) = (earlier, later) {
        let x = one.x + u32::from(WAY == 0);
        if x == other.x
            && (one.height - other.height).abs() <= climb
            && one.ceiling.lesser(other.ceiling) - one.height.greater(other.height) >= headroom
        {
            (cells[from].links[WAY], cells[to].links[WAY + 2]) = (to as u32, from as u32);
            (from, earlier, to, later) = (from + 1, rest, to + 1, others);
        } else if x < other.x || x == other.x && one.ceiling < other.ceiling {
            (from, earlier) = (from + 1, rest);
        } else {
            (to, later) = (to + 1, others);
        }
    }
}
