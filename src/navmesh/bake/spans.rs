//! Stage 1: for each cell, the ranges of height that triangles take up.

use super::grid::{Grid, Tile, WIDTH};
use super::rows::Rows;
use super::window::Window;
use crate::geometry::{DVec3, Extremes, Vec3Swizzles};
use crate::level::{Level, Triangle};
use glam::IVec2;
use std::ops::Range;

/// A triangle takes up a cell only if it reaches this far in, in cells: a box on the grid then has exact edges.
const GRAZE: f64 = 1e-3;
/// Rows that are rasterised at once, so that a tile of many storeys never holds all its spans.
pub const STRIP: i32 = WIDTH / 5;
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
    /// The lowest of each column, and the others.
    lowest: Vec<Span>,
    upper: Vec<Span>,
    /// By row: the columns from the first that has a span to the last.
    taken: [Range<usize>; STRIP as usize],
    /// Room for the heights that one triangle takes up over each of the tile's columns of cells.
    heights: [(f64, f64); WIDTH as usize],
}

struct Face<'a> {
    triangle: &'a Triangle,
    /// The rows.
    wanted: Range<i32>,
    underside: f64,
}

impl Spans {
    /// Hands each strip of the tile to `take`, in order. All is empty outside the window.
    pub fn rasterize(level: &Level, grid: &Grid, tile: Tile, window: Window, take: &mut dyn FnMut(&Self)) {
        let (mut faces, first, end) = (Vec::new(), tile.origin() + window.first, tile.origin() + window.end);
        level.visit_filled_in(&window.bounds(grid, tile), &mut |triangle, underside| {
            // A solid is filled in from its top, so that no floor is found inside it only to be dropped.
            if triangle.normal != DVec3::ZERO && (underside.is_none() || triangle.normal.y > -0.5) {
                let [a, b, c] = in_cells(triangle, grid);
                let wanted =
                    within(&cells(a.z.lesser(b.z).lesser(c.z), a.z.greater(b.z).greater(c.z)), &(first.y..end.y));
                faces.push(Face { triangle, wanted, underside: underside.unwrap_or(f64::INFINITY) });
            }
        });
        let mut strip = Self {
            origin: tile.origin(),
            wanted: first.x..end.x,
            headroom: grid.height - 1e-8,
            lowest: [Span { bottom: 0.0, top: 0.0, tread: 0.0, above: UNUSED }].repeat(COLUMNS),
            upper: Vec::new(),
            taken: Default::default(),
            heights: [(0.0, 0.0); WIDTH as usize],
        };
        for _ in 0..WIDTH / STRIP {
            for face in &faces {
                let rows = within(&face.wanted, &(strip.origin.y..strip.origin.y + STRIP));
                if !rows.is_empty() {
                    strip.add_face(face, rows, grid);
                }
            }
            take(&strip);
            strip.origin.y += STRIP;
            strip.upper.clear();
            for (taken, row) in strip.taken.iter_mut().zip(strip.lowest.chunks_mut(WIDTH as usize)) {
                row[std::mem::take(taken)].iter_mut().for_each(|span| span.above = UNUSED);
            }
        }
    }

    /// There are no more than so many.
    pub fn most(&self) -> usize {
        self.upper.len() + self.taken.iter().map(Range::len).sum::<usize>()
    }

    /// The first of a row's columns that has a span, and the lowest of each from there to the last.
    #[inline(always)]
    pub fn lowest(&self, row: usize) -> (usize, impl Iterator<Item = Option<&Span>>) {
        let spans = self.lowest[row * WIDTH as usize..][self.taken[row].clone()].iter();
        (self.taken[row].start, spans.map(|span| (span.above != UNUSED).then_some(span)))
    }

    #[inline(always)]
    pub fn above(&self, span: &Span) -> Option<&Span> {
        self.upper.get(span.above as usize)
    }

    /// A triangle's heights over a cell are those that it has both in that row and in that column, and that its plane has
    /// over the cell.
    #[inline(never)]
    fn add_face(&mut self, &Face { triangle, underside, .. }: &Face, wanted: Range<i32>, grid: &Grid) {
        let (corners @ [a, b, c], normal) = (in_cells(triangle, grid), triangle.normal);
        let (rows, is_level) = (Rows::of(corners), a.y == b.y && b.y == c.y);
        let (lift, headroom) = (if grid.is_floor(triangle) { 0.0 } else { f64::NEG_INFINITY }, self.headroom);
        let (mut columns, mut known) = (None, 0..0);
        // Rounding decides the plane of one that is all but upright.
        let is_upright = normal.y.abs() < 1e-6;
        let gradient = normal.xz() * if is_upright { 0.0 } else { -grid.cell / normal.y };
        for z in wanted {
            let (min, max) = rows.extent(z);
            let whole = cells(min.x, max.x);
            let own = within(&whole, &self.wanted);
            if own.is_empty() {
                continue;
            }
            let (row, places) = (
                (z - self.origin.y) as usize,
                (own.start - self.origin.x) as usize..(own.end - self.origin.x) as usize,
            );
            let taken = &mut self.taken[row];
            *taken =
                if taken.end == 0 { places.start } else { taken.start.min(places.start) }..taken.end.max(places.end);
            let (lowest, upper) = (&mut self.lowest[row * WIDTH as usize..][places.clone()], &mut self.upper);
            let span =
                |bottom: f64, top: f64| Span { bottom: bottom.lesser(underside), top, tread: top + lift, above: END };
            if is_level || whole.len() == 1 {
                for old in lowest {
                    add(old, upper, span(min.y, max.y), headroom);
                }
                continue;
            }
            let columns = columns.get_or_insert_with(|| Rows::of([a.zyx(), b.zyx(), c.zyx()]));
            for x in own.clone().filter(|x| !known.contains(x)) {
                let (min, max) = columns.extent(x);
                self.heights[(x - self.origin.x) as usize] = (min.y, max.y);
            }
            known = own.clone();
            let (near, far) = rows.ends_in(z);
            let spread =
                if is_upright { f64::INFINITY } else { (gradient.x.abs() + gradient.y.abs() * (far - near)) / 2.0 };
            let (middle, mut x) =
                (a.y + gradient.y * (near.midpoint(far) - a.z) + gradient.x * (0.5 - a.x), f64::from(own.start));
            for (old, &(bottom, top)) in lowest.iter_mut().zip(&self.heights[places]) {
                let plane = middle + gradient.x * x;
                let top = top.lesser(max.y).lesser(plane + spread);
                add(old, upper, span(bottom.greater(min.y).greater(plane - spread), top), headroom);
                x += 1.0;
            }
        }
    }
}

/// To a column, which nearly always has no span yet, or one that takes the new one in.
#[inline(always)]
fn add(lowest: &mut Span, upper: &mut Vec<Span>, new: Span, headroom: f64) {
    if lowest.above == UNUSED {
        *lowest = new;
    } else if (lowest.above == END) & (lowest.bottom - new.top < headroom) & (new.bottom - lowest.top < headroom) {
        lowest.take_in(&new);
    } else {
        add_storey(lowest, upper, new, headroom);
    }
}

#[inline(always)]
fn add_storey(lowest: &mut Span, upper: &mut Vec<Span>, mut new: Span, headroom: f64) {
    let (spare, mut place, mut old) = (upper.len() as u32, END, *lowest);
    while new.bottom - old.top >= headroom && old.above != END {
        (place, old) = (old.above, upper[old.above as usize]);
    }
    if new.bottom - old.top >= headroom {
        upper.push(new);
        new = Span { above: spare, ..old };
    } else if old.bottom - new.top >= headroom {
        upper.push(old);
        new.above = spare;
    } else {
        new.take_in(&old);
        while let Some(above) = upper.get(new.above as usize).filter(|above| above.bottom - new.top < headroom) {
            new.take_in(above);
        }
    }
    *upper.get_mut(place as usize).unwrap_or(lowest) = new;
}

impl Span {
    #[inline(always)]
    fn take_in(&mut self, other: &Self) {
        (self.bottom, self.top) = (self.bottom.lesser(other.bottom), self.top.greater(other.top));
        (self.tread, self.above) = (self.tread.greater(other.tread), other.above);
    }
}

#[inline(always)]
fn in_cells(&Triangle { corners: [a, b, c], normal }: &Triangle, grid: &Grid) -> [DVec3; 3] {
    // A wall on the line between two cells belongs to the one behind it.
    let behind = if normal.y.abs() < 0.01 { normal.with_y(0.0) * -2.0 * GRAZE } else { DVec3::ZERO };
    let scale = DVec3::splat(1.0 / grid.cell).with_y(1.0);
    [a * scale + behind, b * scale + behind, c * scale + behind]
}

/// The cells that a range of coordinates takes up: at least one.
#[inline(always)]
fn cells(min: f64, max: f64) -> Range<i32> {
    // This puts a whole number in the low bits. V8 makes far more of a cast, which must saturate.
    let whole = |value: f64| (value + 1.5 * (1_u64 << 52) as f64).to_bits() as i32;
    let cells = whole((min + GRAZE).floor())..whole((max - GRAZE).ceil());
    if !cells.is_empty() {
        return cells;
    }
    let only = whole(((min + max) / 2.0).floor());
    only..only + 1
}

#[inline(always)]
fn within(cells: &Range<i32>, wanted: &Range<i32>) -> Range<i32> {
    cells.start.max(wanted.start)..cells.end.min(wanted.end)
}
