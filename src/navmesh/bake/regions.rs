//! Stage 4: connected pieces of a tile's floor, cut along straight lines until none lies over itself.

use super::floor::{Cell, Floor};
use super::grid::{CELLS_PER_RADIUS, DIRECTIONS, Grid};
use super::window::Window;
use crate::geometry::{Extremes, plan};
use crate::level::Level;
use crate::navmesh::Heights;
use glam::IVec2;
use std::ops::Range;

type Runs = Vec<Range<usize>>;

const NO_REGION: u32 = 0;
/// An island of fewer cells is a crumb that erosion left beside a neck, not a place to stand.
const LEAST_ISLAND: usize = 4;

pub struct Regions<'a> {
    floor: &'a Floor,
    labels: Vec<u32>,
    labels_used: u32,
    kept: Vec<Flood>,
}

/// Connected cells, and what is learnt of them on the way.
pub struct Flood {
    pub cells: Vec<u32>,
    /// The sides beyond which the region does not go on, each as four times its cell and its direction.
    pub rim: Vec<u32>,
    label: u32,
    /// Of the places and of the heights: the least and the greatest.
    extent: (IVec2, IVec2),
    heights: (f64, f64),
}

#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub floor: &'a Floor,
    pub flood: &'a Flood,
    labels: &'a [u32],
}

impl<'a> Regions<'a> {
    pub fn find(floor: &'a Floor, grid: &Grid) -> Self {
        let mut regions = Self { floor, labels: vec![NO_REGION; floor.cells.len()], labels_used: 0, kept: Vec::new() };
        let (label, mut count, runs, mut pending) = (regions.new_label(), 0, floor.within(Window::PROPER), Vec::new());
        for run in &runs {
            for (own, cell) in regions.labels[run.clone()].iter_mut().zip(&floor.cells[run.clone()]) {
                (*own, count) = (if cell.walkable { label } else { NO_REGION }, count + usize::from(cell.walkable));
            }
        }
        regions.part(label, count, &runs, &mut pending, grid);
        while let Some(batch) = pending.pop() {
            let label = regions.new_label();
            batch.iter().for_each(|cell| regions.labels[cell.start] = label);
            regions.part(label, batch.len(), &batch, &mut pending, grid);
        }
        regions
    }

    /// Keeps the regions of the cells that have a label, which are so many and lie in some runs. One that lies over itself
    /// is left `pending`, in halves.
    fn part(&mut self, label: u32, mut count: usize, runs: &[Range<usize>], pending: &mut Vec<Runs>, grid: &Grid) {
        for mut run in runs.iter().cloned() {
            while count > 0
                && let Some(offset) = self.labels[run.clone()].iter().position(|&own| own == label)
            {
                run.start += offset;
                let flood = self.flood(run.start);
                let region = self.region(&flood);
                count -= flood.cells.len();
                if region.overhangs_itself(grid) {
                    pending.extend(region.halves());
                } else if grid.is_exact || !region.is_crumb() {
                    self.kept.push(flood);
                }
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Region<'_>> {
        self.kept.iter().map(|flood| self.region(flood))
    }

    fn region<'b>(&'b self, flood: &'b Flood) -> Region<'b> {
        Region { floor: self.floor, flood, labels: &self.labels }
    }

    fn new_label(&mut self) -> u32 {
        self.labels_used += 1;
        self.labels_used
    }

    /// Gives a new label to the cells that share the seed's and are connected to it.
    #[inline(never)]
    fn flood(&mut self, seed: usize) -> Flood {
        let (old, label) = (self.labels[seed], self.new_label());
        let (all, labels) = (&self.floor.cells[..], &mut self.labels[..]);
        let (mut cells, mut rim, mut done) = (vec![seed as u32], Vec::new(), 0);
        let (mut lowest, mut highest) = (f64::MAX, f64::MIN);
        labels[seed] = label;
        while let Some(&index) = cells.get(done) {
            let cell = &all[index as usize];
            (done, lowest, highest) = (done + 1, lowest.lesser(cell.height), highest.greater(cell.height));
            let ([east, south, west, north], mut spread) =
                (cell.links(), Spread { labels, old, label, cells: &mut cells, rim: &mut rim });
            spread.to(east, 4 * index);
            spread.to(south, 4 * index + 1);
            spread.to(west, 4 * index + 2);
            spread.to(north, 4 * index + 3);
        }
        let places = rim.iter().map(|side| all[*side as usize / 4].place());
        let extent = places.fold((IVec2::MAX, IVec2::MIN), |(min, max), place| (min.min(place), max.max(place)));
        Flood { cells, rim, label, extent, heights: (lowest, highest) }
    }
}

struct Spread<'a> {
    labels: &'a mut [u32],
    old: u32,
    label: u32,
    cells: &'a mut Vec<u32>,
    rim: &'a mut Vec<u32>,
}

impl Spread<'_> {
    #[inline(always)]
    fn to(&mut self, neighbour: u32, side: u32) {
        match self.labels.get_mut(neighbour as usize) {
            Some(own) if *own == self.label => {}
            Some(own) if *own == self.old => {
                *own = self.label;
                self.cells.push(neighbour);
            }
            _ => self.rim.push(side),
        }
    }
}

impl Region<'_> {
    #[inline(always)]
    fn members(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.flood.cells.iter().map(|&index| &self.floor.cells[index as usize])
    }

    /// The neighbour in one direction, if it is in this region.
    #[inline]
    pub fn next(&self, cell: &Cell, direction: usize) -> Option<usize> {
        cell.link(direction).filter(|&neighbour| self.labels[neighbour] == self.flood.label)
    }

    pub fn cell_at(&self, place: IVec2) -> Option<usize> {
        self.floor.column(place).find(|&cell| self.labels[cell] == self.flood.label)
    }

    /// The neighbour in one direction, if it is on the navmesh at all.
    pub fn walkable_neighbour(&self, cell: &Cell, direction: usize) -> Option<&Cell> {
        cell.link(direction).map(|neighbour| &self.floor.cells[neighbour]).filter(|neighbour| neighbour.walkable)
    }

    fn is_crumb(&self) -> bool {
        let leads_out =
            |cell: &Cell, way| self.next(cell, way).is_none() && self.walkable_neighbour(cell, way).is_some();
        self.flood.cells.len() < LEAST_ISLAND && !self.members().any(|cell| (0..4).any(|way| leads_out(cell, way)))
    }

    /// A solid's sides are walls, so the floor under it is a region of its own and one cell speaks for all.
    pub fn is_buried(&self, level: &Level, grid: &Grid) -> bool {
        let cell = &self.floor.cells[self.flood.cells[0] as usize];
        level
            .is_inside_solid(plan::lift(grid.centre(self.floor.origin + cell.place()), cell.height + grid.height / 2.0))
    }

    /// Storeys that come within a few cells of each other in plan count too: their outlines and heights would mix.
    fn overhangs_itself(&self, grid: &Grid) -> bool {
        let ((lowest, highest), apart) = (self.flood.heights, grid.height - 1e-6);
        let is_beside_storey = |side: &u32| {
            let (cell, out) = (&self.floor.cells[*side as usize / 4], DIRECTIONS[*side as usize % 4]);
            let is_under_or_over =
                |way: &IVec2| (1..CELLS_PER_RADIUS + 3).any(|far| self.has_storey(cell, *way * far, apart));
            (highest - cell.height).greater(cell.height - lowest) >= apart
                && [out, out + out.perp(), out - out.perp()].iter().any(is_under_or_over)
        };
        highest - lowest >= apart
            && (self.flood.rim.iter().any(is_beside_storey)
                || self.members().any(|cell| self.has_storey(cell, IVec2::ZERO, apart)))
    }

    /// Whether it has a cell some way off from one, and at least so far above or below that.
    #[inline(always)]
    fn has_storey(&self, cell: &Cell, offset: IVec2, apart: f64) -> bool {
        let mut column = self.floor.column(cell.place() + offset);
        column.any(|other| {
            self.labels[other] == self.flood.label && (self.floor.cells[other].height - cell.height).abs() >= apart
        })
    }

    fn halves(&self) -> [Runs; 2] {
        let (min, max) = self.flood.extent;
        let (axis, mut halves) = ((max - min).max_position(), [Vec::new(), Vec::new()]);
        for (cell, &index) in self.members().zip(&self.flood.cells) {
            halves[usize::from(cell.place()[axis] > (min[axis] + max[axis]) / 2)]
                .push(index as usize..index as usize + 1);
        }
        halves
    }

    pub fn heights(&self, grid: &Grid) -> Heights {
        let Flood { extent: (min, max), heights, .. } = *self.flood;
        let rim = self.flood.rim.iter().map(|&side| &self.floor.cells[side as usize / 4]);
        let at = |place: IVec2| Some(self.floor.cells[self.cell_at(min + place)?].height);
        let cells = (at, rim.map(|cell| (cell.place() - min, cell.height)));
        Heights::sample(cells, (max - min, heights), grid.centre(self.floor.origin + min), grid.cell)
    }
}
