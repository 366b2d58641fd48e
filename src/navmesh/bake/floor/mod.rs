//! Stage 2: the tops of spans on which a point could stand, each linked to the neighbours that it can step to.

mod splice;
mod verdicts;

pub use verdicts::Verdicts;

use super::grid::{BORDER, Grid, TILE, Tile, WIDEST_RISER, WIDTH};
use super::spans::{STRIP, Span, Spans};
use super::window::Window;
use crate::geometry::{DVec3, Extremes, plan};
use crate::level::Level;
use glam::IVec2;
use std::ops::Range;

const NO_LINK: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Cell {
    pub height: f64,
    /// By direction.
    links: [u32; 4],
    /// From the first cell of the tile's border.
    place: [u8; 2],
    pub walkable: bool,
    /// Whether a step or a slope could lift an upright body into what is overhead.
    pub is_low: bool,
}

#[derive(Clone)]
pub struct Floor {
    pub cells: Vec<Cell>,
    pub origin: IVec2,
    /// Where each column's cells begin, and one more for the end.
    starts: Vec<u32>,
}

impl Cell {
    #[inline(always)]
    pub fn place(&self) -> IVec2 {
        IVec2::new(self.place[0].into(), self.place[1].into())
    }

    /// Whether it can step every way, as most can.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        let [east, south, west, north] = self.links;
        (east != NO_LINK) & (south != NO_LINK) & (west != NO_LINK) & (north != NO_LINK)
    }

    /// By direction. Where there is none, it is the index of no cell.
    #[inline(always)]
    pub fn links(&self) -> [u32; 4] {
        self.links
    }

    #[inline(always)]
    pub fn link(&self, direction: usize) -> Option<usize> {
        (self.links[direction] != NO_LINK).then_some(self.links[direction] as usize)
    }

    /// Whether the cell is within `margin` cells of the tile proper.
    #[inline(always)]
    pub fn is_in_tile(&self, margin: i32) -> bool {
        let within = BORDER - margin..BORDER + TILE + margin;
        within.contains(&self.place[0].into()) && within.contains(&self.place[1].into())
    }
}

pub struct Line<'a> {
    cells: &'a [Cell],
    last: usize,
    direction: usize,
    left: usize,
}

impl Iterator for Line<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        self.last = self.cells[self.last].link(self.direction)?;
        Some(self.last)
    }
}

/// What is over each of the last cells, whose neighbours are yet to come.
struct Ceilings {
    first: usize,
    heights: Vec<f64>,
}

impl Floor {
    pub fn standable(level: &Level, grid: &Grid, tile: Tile, window: Window) -> Self {
        let mut starts = Vec::with_capacity((WIDTH * WIDTH) as usize + 1);
        starts.push(0);
        let mut floor = Self { cells: Vec::with_capacity((WIDTH * WIDTH) as usize), origin: tile.origin(), starts };
        let mut ceilings = Ceilings { first: 0, heights: Vec::new() };
        Spans::rasterize(level, grid, tile, window, &mut |strip| {
            floor.cells.reserve_exact(strip.most());
            for row in 0..STRIP as usize {
                let first = floor.cells.len();
                floor.add_row(strip, row, &mut ceilings, grid);
                ceilings.heights.drain(..first - std::mem::replace(&mut ceilings.first, first));
            }
        });
        floor.settle_steep_cells(grid);
        floor
    }

    /// Links each new cell to those before it along x and along z.
    #[inline(never)]
    fn add_row(&mut self, spans: &Spans, row: usize, ceilings: &mut Ceilings, grid: &Grid) {
        let (Self { cells, starts, .. }, width) = (self, WIDTH as usize);
        // The walls under a floor's edge end about level with it.
        let leeway = (grid.cell / 4.0).lesser(grid.step + 1e-6);
        let (climb, headroom, low) = (grid.climb(), grid.height - 1e-8, grid.upright + grid.step + grid.radius);
        let (first, taken) = (starts.len() - 1, spans.taken(row));
        starts.resize(first + 1 + width, cells.len() as u32);
        let mut west = cells.len();
        for x in taken.clone() {
            let (start, place) = (cells.len(), [x as u8, (first / width) as u8]);
            let north = if first == 0 {
                0..0
            } else {
                starts[first + x - width] as usize..starts[first + x + 1 - width] as usize
            };
            let mut next = spans.lowest(row, x);
            while let Some(span @ &Span { top: height, tread, .. }) = next {
                next = spans.above(span);
                let (index, ceiling) = (cells.len() as u32, next.map_or(f64::INFINITY, |above| above.bottom));
                let is_step = |other: usize, other_height: f64| {
                    (other_height - height).abs() <= climb
                        && ceilings.heights[other - ceilings.first].lesser(ceiling) - other_height.greater(height)
                            >= headroom
                };
                let [west, north] =
                    [link::<0>(cells, west..start, index, is_step), link::<1>(cells, north.clone(), index, is_step)];
                let (links, walkable) = ([NO_LINK, NO_LINK, west, north], height - tread <= leeway);
                cells.push(Cell { height, links, place, walkable, is_low: ceiling - height < low });
                ceilings.heights.push(ceiling);
            }
            (west, starts[first + x + 1]) = (start, cells.len() as u32);
        }
        starts[first + taken.end + 1..].fill(cells.len() as u32);
    }

    #[inline(always)]
    pub fn column(&self, place: IVec2) -> Range<usize> {
        if place.min_element() < 0 || place.max_element() >= WIDTH {
            return 0..0;
        }
        let column = (place.y * WIDTH + place.x) as usize;
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    pub fn position(&self, cell: usize, grid: &Grid) -> DVec3 {
        plan::lift(grid.centre(self.origin + self.cells[cell].place()), self.cells[cell].height)
    }

    /// The cells met by following links from `cell` in one direction: so many at most.
    #[inline(always)]
    pub fn line(&self, cell: usize, direction: usize, most: usize) -> Line<'_> {
        Line { cells: &self.cells, last: cell, direction: direction % 4, left: most }
    }

    /// A steep cell stays if it is part of a step, such as a bevel or a low kerb. The others are cut out.
    fn settle_steep_cells(&mut self, grid: &Grid) {
        let (mut steep, mut risers) = (Vec::new(), Vec::new());
        for (index, cell) in self.cells.iter().enumerate() {
            if !cell.walkable {
                steep.push(index as u32);
                for axis in 0..2 {
                    if let Some(foot) = cell.link(axis + 2).map(|foot| &self.cells[foot]).filter(|foot| foot.walkable) {
                        self.add_riser(index, axis, foot.height, grid, &mut risers);
                    }
                }
            }
        }
        risers.into_iter().for_each(|cell| self.cells[cell].walkable = true);
        for cell in steep {
            if !self.cells[cell as usize].walkable {
                self.cut_out(cell as usize);
            }
        }
    }

    /// Adds a cell that is in no column and has no links yet.
    pub fn add_loose(&mut self, place: IVec2, height: f64) -> usize {
        let place = place.to_array().map(|along| along as u8);
        self.cells.push(Cell { height, links: [NO_LINK; 4], place, walkable: true, is_low: false });
        self.cells.len() - 1
    }

    pub fn loose(&self) -> Range<usize> {
        self.starts[self.starts.len() - 1] as usize..self.cells.len()
    }

    /// Links two cells, unless either has a link that way already.
    pub fn join(&mut self, cell: usize, direction: usize, other: usize) {
        let back = (direction + 2) % 4;
        if self.cells[cell].link(direction).is_none() && self.cells[other].link(back).is_none() {
            (self.cells[cell].links[direction], self.cells[other].links[back]) = (other as u32, cell as u32);
        }
    }

    /// Makes a cell an obstacle to its neighbours.
    #[inline]
    pub fn cut_out(&mut self, cell: usize) {
        self.cells[cell].walkable = false;
        for direction in 0..4 {
            if let Some(neighbour) = self.cells[cell].link(direction) {
                self.cells[neighbour].links[(direction + 2) % 4] = NO_LINK;
                self.cells[cell].links[direction] = NO_LINK;
            }
        }
    }

    /// Adds the steep cells from one on, if they are a short run between two floors that rises by a step at most.
    fn add_riser(&self, first: usize, axis: usize, foot: f64, grid: &Grid, risers: &mut Vec<usize>) {
        let (known, mut highest, mut next) = (risers.len(), foot, Some(first));
        while let Some(index) = next.filter(|_| risers.len() - known <= WIDEST_RISER as usize) {
            let cell = &self.cells[index];
            highest = highest.greater(cell.height);
            if cell.walkable && highest - foot.lesser(cell.height) <= grid.step + 1e-5 {
                return;
            }
            risers.push(index);
            next = cell.link(axis).filter(|_| !cell.walkable);
        }
        risers.truncate(known);
    }
}

/// Links the first of a column's cells that is free and within a step, in one direction, to a cell that is to come.
#[inline(always)]
fn link<const WAY: usize>(
    cells: &mut [Cell],
    column: Range<usize>,
    to: u32,
    is_step: impl Fn(usize, f64) -> bool,
) -> u32 {
    for index in column {
        let cell = &mut cells[index];
        if is_step(index, cell.height) && cell.links[WAY] == NO_LINK {
            cell.links[WAY] = to;
            return index as u32;
        }
    }
    NO_LINK
}
