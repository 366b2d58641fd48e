//! Stage 2: the tops of spans on which a point could stand, each linked to the neighbours that it can step to.

mod linking;
mod splice;
mod verdicts;

pub use verdicts::{Notable, Verdicts};

use super::grid::{BORDER, Grid, TILE, Tile, WIDEST_RISER, WIDTH};
use super::spans::{STRIP, Spans};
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
        // No index has its highest bit set.
        (east | south | west | north) != NO_LINK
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
        let is_within = |along: u8| along.wrapping_sub((BORDER - margin) as u8) < (TILE + 2 * margin) as u8;
        is_within(self.place[0]) & is_within(self.place[1])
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

impl Floor {
    pub fn standable(level: &Level, grid: &Grid, tile: Tile, window: Window) -> Self {
        let mut rows = linking::Rows::new();
        Spans::rasterize(level, grid, tile, window, &mut |strip| {
            rows.cells.reserve_exact(strip.most());
            (0..STRIP as usize).for_each(|row| rows.add(strip, row, grid));
        });
        let mut floor = Self { cells: rows.cells, origin: tile.origin(), starts: rows.starts };
        floor.settle_steep_cells(&rows.steep, grid);
        floor
    }

    #[inline(always)]
    pub fn column(&self, place: IVec2) -> Range<usize> {
        if place.min_element() < 0 || place.max_element() >= WIDTH {
            return 0..0;
        }
        let column = (place.y * WIDTH + place.x) as usize;
        self.starts[column] as usize..self.starts[column + 1] as usize
    }

    #[inline]
    pub fn position(&self, cell: usize, grid: &Grid) -> DVec3 {
        plan::lift(grid.centre(self.origin + self.cells[cell].place()), self.cells[cell].height)
    }

    /// The cells met by following links from `cell` in one direction: so many at most.
    #[inline(always)]
    pub fn line(&self, cell: usize, direction: usize, most: usize) -> Line<'_> {
        Line { cells: &self.cells, last: cell, direction: direction % 4, left: most }
    }

    /// A steep cell stays if it is part of a step, such as a bevel or a low kerb. The others are cut out.
    fn settle_steep_cells(&mut self, steep: &[u32], grid: &Grid) {
        let mut risers = Vec::new();
        for &index in steep {
            let [_, _, west, north] = self.cells[index as usize].links;
            let foot = |link: u32| self.cells.get(link as usize).filter(|foot| foot.walkable);
            if let Some(foot) = foot(west) {
                self.add_riser(index as usize, 0, foot.height, grid, &mut risers);
            }
            if let Some(foot) = foot(north) {
                self.add_riser(index as usize, 1, foot.height, grid, &mut risers);
            }
        }
        risers.into_iter().for_each(|cell| self.cells[cell].walkable = true);
        for &cell in steep {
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
    #[inline(always)]
    pub fn cut_out(&mut self, cell: usize) {
        let ([east, south, west, north], cells) = (self.cells[cell].links, &mut self.cells[..]);
        (cells[cell].walkable, cells[cell].links) = (false, [NO_LINK; 4]);
        let mut unlink = |neighbour: u32, back: usize| {
            if let Some(neighbour) = cells.get_mut(neighbour as usize) {
                neighbour.links[back] = NO_LINK;
            }
        };
        // Spelled out, since a build for size unrolls no loop.
        unlink(east, 2);
        unlink(south, 3);
        unlink(west, 0);
        unlink(north, 1);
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
