//! Stage 1: for each cell, the ranges of height that triangles take up.

use super::grid::{Grid, Tile, WIDTH};
use super::rows::Rows;
use super::window::Window;
use crate::geometry::{DVec2, DVec3, Extremes};
use crate::level::{Level, Triangle};
use glam::IVec2;
use std::ops::Range;

/// A triangle takes up a cell only if it reaches this far in, in cells: a box on the grid then has exact edges.
const GRAZE: f64 = 1e-3;
/// Rows that are rasterised at once, so that a tile of many storeys never holds all its spans.
pub const STRIP: i32 = WIDTH / 10;
const _: () = assert!(WIDTH % STRIP == 0);
const COLUMNS: usize = (STRIP * WIDTH) as usize;
/// In place of the span above: there is none, or this is none itself.
const END: u32 = u32::MAX;
const UNUSED: u32 = u32::MAX - 1;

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
    /// The lowest of each column, and then the others.
    spans: Vec<Span>,
    /// By row: the columns from the first that has a span to the last.
    taken: [Range<usize>; STRIP as usize],
    /// Room for the heights that one triangle takes up along one row.
    ranges: [(f64, f64); WIDTH as usize],
}

struct Face {
    rows: Rows,
    wanted: Range<i32>,
    underside: f64,
    is_floor: bool,
}

impl Spans {
    /// Hands each strip of the tile to `take`, in order. All is empty outside the window.
    pub fn rasterize(level: &Level, grid: &Grid, tile: Tile, window: Window, take: &mut dyn FnMut(&Self)) {
        let (mut faces, first, end) = (Vec::new(), tile.origin() + window.first, tile.origin() + window.end);
        level.visit_filled_in(&window.bounds(grid, tile), &mut |triangle, underside| {
            // A solid is filled in from its top, so that no floor is found inside it only to be dropped.
            if triangle.normal != DVec3::ZERO && (underside.is_none() || triangle.normal.y > -0.5) {
                let (rows, underside) = (Rows::of(in_cells(triangle, grid)), underside.unwrap_or(f64::INFINITY));
                let wanted = within(&cells(rows.ends().0, rows.ends().1), &(first.y..end.y));
                faces.push(Face { rows, wanted, underside, is_floor: grid.is_floor(triangle) });
            }
        });
        let mut strip = Self {
            origin: tile.origin(),
            wanted: first.x..end.x,
            headroom: grid.height - 1e-8,
            spans: vec![Span { bottom: 0.0, top: 0.0, tread: 0.0, above: UNUSED }; COLUMNS],
            taken: Default::default(),
            ranges: [(0.0, 0.0); WIDTH as usize],
        };
        for _ in 0..WIDTH / STRIP {
            for face in &faces {
                for z in within(&face.wanted, &(strip.origin.y..strip.origin.y + STRIP)) {
                    strip.add_row(face, z);
                }
            }
            take(&strip);
            strip.origin.y += STRIP;
            strip.spans.truncate(COLUMNS);
            for (taken, row) in strip.taken.iter_mut().zip(strip.spans.chunks_mut(WIDTH as usize)) {
                row[std::mem::take(taken)].iter_mut().for_each(|span| span.above = UNUSED);
            }
        }
    }

    /// There are no more than so many.
    pub fn most(&self) -> usize {
        self.spans.len() - COLUMNS + self.taken.iter().map(Range::len).sum::<usize>()
    }

    pub fn taken(&self, row: usize) -> Range<usize> {
        self.taken[row].clone()
    }

    #[inline(always)]
    pub fn lowest(&self, row: usize, x: usize) -> Option<&Span> {
        Some(&self.spans[row * WIDTH as usize + x]).filter(|span| span.above != UNUSED)
    }

    #[inline(always)]
    pub fn above(&self, span: &Span) -> Option<&Span> {
        self.spans.get(span.above as usize)
    }

    #[inline(always)]
    fn add_row(&mut self, &Face { ref rows, underside, is_floor, .. }: &Face, z: i32) {
        let piece = rows.cut(z);
        let (min, max) = piece.extent();
        let whole = cells(min.x, max.x);
        let in_tile = within(&whole, &self.wanted);
        if in_tile.is_empty() {
            return;
        }
        let (row, first) = ((z - self.origin.y) as usize, (in_tile.start - self.origin.x) as usize);
        let (count, taken) = (in_tile.len(), &mut self.taken[row]);
        *taken = if taken.end == 0 { first } else { taken.start.min(first) }..taken.end.max(first + count);

        let is_even = min.y == max.y || whole.len() == 1;
        let ranges = &mut self.ranges[..count];
        ranges.fill(if is_even { (min.y, max.y) } else { (max.y, min.y) });
        if !is_even {
            let placed = |corner: DVec2| (corner, (corner.x.floor() as i32).max(whole.start).min(whole.end - 1));
            let mut before = placed(piece.corners()[piece.corners().len() - 1]);
            for &corner in piece.corners() {
                let own = placed(corner);
                if let Some((bottom, top)) = ranges.get_mut((own.1 - in_tile.start) as usize) {
                    (*bottom, *top) = (bottom.lesser(corner.y), top.greater(corner.y));
                }
                if own.1 != before.1 {
                    take_in_edge(ranges, if own.1 < before.1 { [own, before] } else { [before, own] }, &in_tile);
                }
                before = own;
            }
        }
        for (&(bottom, top), column) in ranges.iter().zip(row * WIDTH as usize + first..) {
            let tread = if is_floor { top } else { f64::NEG_INFINITY };
            add(
                &mut self.spans,
                column,
                Span { bottom: bottom.lesser(underside), top, tread, above: END },
                self.headroom,
            );
        }
    }
}

/// Widens the heights of some cells of a row to those at which an edge passes from one to the next. Its ends come with
/// their cells.
#[inline(always)]
fn take_in_edge(ranges: &mut [(f64, f64)], [(from, first), (to, last)]: [(DVec2, i32); 2], own: &Range<i32>) {
    let gradient = (to.y - from.y) / (to.x - from.x);
    let height_at = |x: i32| from.y + gradient * (f64::from(x) - from.x);
    let met = within(&(first..last + 1), own);
    let mut enters = if met.start == first { from.y } else { height_at(met.start) };
    for x in met {
        let leaves = if x == last { to.y } else { height_at(x + 1) };
        let (bottom, top) = &mut ranges[(x - own.start) as usize];
        (*bottom, *top, enters) = (bottom.lesser(enters.lesser(leaves)), top.greater(enters.greater(leaves)), leaves);
    }
}

#[inline(always)]
fn add(spans: &mut Vec<Span>, mut place: usize, mut new: Span, headroom: f64) {
    let spare = spans.len() as u32;
    loop {
        let old = &mut spans[place];
        if old.above == UNUSED {
            return *old = new;
        }
        if old.bottom - new.top >= headroom {
            let moved = std::mem::replace(old, Span { above: spare, ..new });
            return spans.push(moved);
        }
        if new.bottom - old.top < headroom {
            (new.bottom, new.above) = (new.bottom.lesser(old.bottom), place as u32);
            break;
        }
        if old.above == END {
            old.above = spare;
            return spans.push(new);
        }
        place = old.above as usize;
    }
    while let Some(old) = spans.get(new.above as usize).filter(|old| old.bottom - new.top < headroom) {
        (new.top, new.tread, new.above) = (new.top.greater(old.top), new.tread.greater(old.tread), old.above);
    }
    spans[place] = new;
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
