//! Stage 1: for each cell, the ranges of height that triangles take up.

use super::grid::{Grid, Row, Tile, WIDTH};
use super::window::Window;
use crate::geometry::{DVec3, Extremes, Vec3Swizzles, around};
use crate::level::{Level, Triangle};
use glam::IVec2;
use std::ops::Range;

/// A triangle takes up a cell only if it reaches this far in, in cells: a box on the grid then has exact edges.
const GRAZE: f64 = 1e-3;
/// Rows that are rasterised at once, so that a tile of many storeys never holds all its spans.
const STRIP: i32 = WIDTH / 10;
const _: () = assert!(WIDTH % STRIP == 0);
pub const COLUMNS: usize = (STRIP * WIDTH) as usize;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Span {
    pub bottom: f64,
    pub top: f64,
    /// The top of the highest face in the span that is level enough to walk on.
    pub tread: f64,
    above: u32,
}

/// One strip of a tile. Spans with less than the body's height between them are one span, so each has headroom.
pub struct Spans {
    origin: IVec2,
    /// The columns that are wanted, in cells from the origin.
    wanted: Range<i32>,
    headroom: f64,
    lowest: Vec<u32>,
    spans: Vec<Span>,
    /// Room for the heights that one triangle takes up along one row.
    ranges: [(f64, f64); WIDTH as usize],
}

impl Spans {
    /// Hands each strip of the tile to `take`, in order. All is empty outside the window.
    pub fn rasterize(level: &Level, grid: &Grid, tile: Tile, window: Window, mut take: impl FnMut(&Self)) {
        let (mut faces, first, end) = (Vec::new(), tile.origin() + window.first, tile.origin() + window.end);
        for (triangle, underside) in level.filled_triangles_in(&window.bounds(grid, tile)) {
            // A solid is filled in from its top, so that no floor is found inside it only to be dropped.
            if triangle.normal != DVec3::ZERO && (underside.is_none() || triangle.normal.y > -0.5) {
                let [a, b, c] = in_cells(triangle, grid);
                let rows = cells(a.z.lesser(b.z).lesser(c.z), a.z.greater(b.z).greater(c.z));
                faces.push((triangle, underside.unwrap_or(f64::INFINITY), within(&rows, &(first.y..end.y))));
            }
        }
        let mut strip = Self {
            origin: tile.origin(),
            wanted: first.x..end.x,
            headroom: grid.height - 1e-8,
            lowest: vec![END; COLUMNS],
            spans: Vec::with_capacity(2 * COLUMNS),
            ranges: [(0.0, 0.0); WIDTH as usize],
        };
        let mut row = Row::default();
        for _ in 0..WIDTH / STRIP {
            for (triangle, underside, rows) in &faces {
                let rows = within(rows, &(strip.origin.y..strip.origin.y + STRIP));
                if !rows.is_empty() {
                    let (corners, is_floor) = (in_cells(triangle, grid), grid.is_floor(triangle));
                    rows.for_each(|z| strip.add_row(row.cut(&corners, z), z, *underside, is_floor));
                }
            }
            take(&strip);
            strip.origin.y += STRIP;
            if !strip.spans.is_empty() {
                strip.lowest.fill(END);
                strip.spans.clear();
            }
        }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// From the lowest up.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.spans.get(self.lowest[column] as usize), |span| self.spans.get(span.above as usize))
    }

    fn add_row(&mut self, row: &[DVec3], z: i32, underside: f64, is_floor: bool) {
        let Some((&first, rest)) = row.split_first() else { return };
        let (mut min, mut max) = (first.xy(), first.xy());
        for corner in rest {
            (min, max) = (min.min(corner.xy()), max.max(corner.xy()));
        }
        let whole = cells(min.x, max.x);
        let in_tile = within(&whole, &self.wanted);
        let first_column = (z - self.origin.y) * WIDTH - self.origin.x;
        if min.y == max.y || whole.len() == 1 {
            for x in in_tile {
                self.add((first_column + x) as usize, min.y.lesser(underside), max.y, is_floor);
            }
            return;
        }
        self.ranges[..in_tile.len()].fill((max.y, min.y));
        for (a, b) in around(row) {
            let (from, to) = if a.x <= b.x { (a, b) } else { (b, a) };
            let cell = |x: f64| (x.floor() as i32).max(whole.start).min(whole.end - 1);
            let (first, last) = (cell(from.x), cell(to.x));
            let gradient = (to.y - from.y) / (to.x - from.x);
            for x in within(&(first..last + 1), &self.wanted) {
                let enters = if x == first { from.y } else { from.y + gradient * (f64::from(x) - from.x) };
                let leaves = if x == last { to.y } else { from.y + gradient * (f64::from(x + 1) - from.x) };
                let (bottom, top) = &mut self.ranges[(x - in_tile.start) as usize];
                (*bottom, *top) = (bottom.lesser(enters).lesser(leaves), top.greater(enters).greater(leaves));
            }
        }
        for (index, x) in in_tile.enumerate() {
            let (bottom, top) = self.ranges[index];
            self.add((first_column + x) as usize, bottom.lesser(underside), top, is_floor);
        }
    }

    #[inline(always)]
    fn add(&mut self, column: usize, bottom: f64, top: f64, is_floor: bool) {
        let mut new =
            Span { bottom, top, tread: if is_floor { top } else { f64::NEG_INFINITY }, above: self.lowest[column] };
        let (mut below, mut slot) = (END, END);
        while let Some(&old) = self.spans.get(new.above as usize).filter(|old| old.bottom - new.top < self.headroom) {
            if new.bottom - old.top >= self.headroom {
                below = new.above;
            } else {
                slot = new.above;
                new = Span {
                    bottom: new.bottom.lesser(old.bottom),
                    top: new.top.greater(old.top),
                    tread: new.tread.greater(old.tread),
                    ..new
                };
            }
            new.above = old.above;
        }
        match self.spans.get_mut(slot as usize) {
            Some(merged) => *merged = new,
            None => {
                slot = self.spans.len() as u32;
                self.spans.push(new);
            }
        }
        *self.spans.get_mut(below as usize).map_or(&mut self.lowest[column], |span| &mut span.above) = slot;
    }
}

#[inline]
fn in_cells(&Triangle { corners: [a, b, c], normal }: &Triangle, grid: &Grid) -> [DVec3; 3] {
    // A wall on the line between two cells belongs to the one behind it.
    let behind = if normal.y.abs() < 0.01 { normal.with_y(0.0) * -2.0 * GRAZE } else { DVec3::ZERO };
    let placed = |at: DVec3| DVec3::new(at.x / grid.cell, at.y, at.z / grid.cell) + behind;
    [placed(a), placed(b), placed(c)]
}

/// The cells that a range of coordinates takes up: at least one.
#[inline]
fn cells(min: f64, max: f64) -> Range<i32> {
    let cells = (min + GRAZE).floor() as i32..(max - GRAZE).ceil() as i32;
    if !cells.is_empty() {
        return cells;
    }
    let only = ((min + max) / 2.0).floor() as i32;
    only..only + 1
}

fn within(cells: &Range<i32>, wanted: &Range<i32>) -> Range<i32> {
    cells.start.max(wanted.start)..cells.end.min(wanted.end)
}
