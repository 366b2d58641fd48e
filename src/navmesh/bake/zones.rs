//! Where the floor must be crouched along or costs more, and the borders between such zones.

use super::floor::Floor;
use super::grid::{DIRECTIONS, Grid};
use super::outline::Outline;
use super::regions::Region;
use super::window::Window;
use super::{headroom, keep_out};
use crate::geometry::{DVec2, DVec3, plan};
use crate::level::{Capsule, Level};
use crate::navmesh::Zone;
use glam::IVec2;
use std::collections::{BTreeMap, BTreeSet};

/// By cell. None if they are all plain.
pub fn find(floor: &Floor, level: &Level, grid: &Grid) -> Option<Vec<Zone>> {
    let crouches = grid.upright > grid.height;
    (crouches || !level.areas.is_empty()).then_some(())?;
    let mut zones = [Zone::PLAIN].repeat(floor.cells.len());
    for (hull, area) in level.areas.hulls.iter().zip(&level.settings.areas) {
        let inside = keep_out::cells_where(floor, grid, hull.bounds, |_, at| hull.touches(&Capsule::ball(at, 1e-3)));
        inside.into_iter().for_each(|cell| zones[cell].cost = area.cost as f32);
    }
    if crouches {
        low_cells(floor, level, grid).into_iter().for_each(|cell| zones[cell].is_low = true);
    }
    zones.iter().any(|&zone| zone != Zone::PLAIN).then_some(zones)
}

fn low_cells(floor: &Floor, level: &Level, grid: &Grid) -> Vec<usize> {
    let upright = |feet| Capsule { feet, radius: grid.radius, height: grid.upright };
    let bumps_head = |&cell: &usize| {
        let crown = floor.position(cell, grid) + DVec3::Y * grid.upright;
        let height = (grid.upright - grid.height + grid.radius).max(2.0 * grid.radius);
        let head = Capsule { feet: crown - DVec3::Y * height, height, ..upright(crown) };
        level
            .near(&head.bounds())
            .deepest_overlap(&head)
            .is_some_and(|overlap| overlap.point.y > crown.y - height + grid.radius)
    };
    let under_solids = headroom::near_low(
        floor,
        (0..floor.cells.len()).filter(|&cell| floor.cells[cell].is_low).collect(),
        Window::WHOLE,
    )
    .into_iter();
    let under_hazards = keep_out::hazards(level, grid)
        .flat_map(|hull| keep_out::cells_touching(floor, grid, hull, |_, feet| upright(feet)));
    under_solids.filter(bumps_head).chain(under_hazards).collect()
}

/// The zones of one region.
pub struct Zoning<'a> {
    region: &'a Region<'a>,
    zones: &'a [Zone],
    /// The corners of cells that lie on a border, each with the height there and the next ones along it.
    corners: BTreeMap<[i32; 2], (f64, Vec<IVec2>)>,
}

impl<'a> Zoning<'a> {
    /// With no zones, all is plain.
    pub fn new(region: &'a Region<'a>, zones: &'a [Zone]) -> Self {
        let (floor, mut corners) = (region.floor, BTreeMap::<_, (f64, Vec<IVec2>)>::new());
        for index in region.flood.cells.iter().map(|&index| index as usize).take_while(|_| !zones.is_empty()) {
            let (cell, first) = (&floor.cells[index], floor.origin + floor.cells[index].place());
            for direction in
                (0..2).filter(|&way| region.next(cell, way).is_some_and(|other| zones[other] != zones[index]))
            {
                let [start, end] = [first + DIRECTIONS[direction], first + IVec2::ONE];
                for (from, to) in [(start, end), (end, start)] {
                    corners.entry(from.into()).or_insert((cell.height, Vec::new())).1.push(to);
                }
            }
        }
        Self { region, zones, corners }
    }

    #[inline(always)]
    pub fn is_on_border(&self, corner: IVec2) -> bool {
        !self.corners.is_empty() && self.corners.contains_key(&corner.to_array())
    }

    /// At a point in cells from the origin, or beside it.
    pub fn at(&self, point: DVec2) -> Zone {
        let place = point.floor().as_ivec2() - self.region.floor.origin;
        let own = || [IVec2::ZERO].into_iter().chain(DIRECTIONS).find_map(|aside| self.region.cell_at(place + aside));
        let cell = if self.corners.is_empty() { None } else { own() };
        self.zones.get(cell.unwrap_or(self.region.flood.cells[0] as usize)).copied().unwrap_or(Zone::PLAIN)
    }

    /// Each from one junction or outline to the next, straightened to within so many cells.
    pub fn borders(&self, outlines: &[Outline], tolerance: f64) -> Vec<Vec<(IVec2, f64)>> {
        let sides = outlines.iter().flat_map(|outline| &outline.0).filter(|side| self.is_on_border(side.start));
        let on_outlines: BTreeSet<_> = sides.map(|side| side.start.to_array()).collect();
        let is_end = |corner: &[i32; 2]| self.corners[corner].1.len() != 2 || on_outlines.contains(corner);
        let (mut left, mut borders) = (self.corners.clone(), Vec::new());
        // What is left after the ends are the closed loops.
        for first in self.corners.keys().filter(|corner| is_end(corner)).chain(self.corners.keys()) {
            while !left[first].1.is_empty() {
                let mut line = vec![IVec2::from(*first)];
                while let Some(&at) = line.last().filter(|at| line.len() == 1 || !is_end(&at.to_array()))
                    && let Some(next) = left.get_mut(&at.to_array()).and_then(|(_, onward)| onward.pop())
                {
                    left.entry(next.into()).and_modify(|(_, onward)| onward.retain(|&back| back != at));
                    line.push(next);
                }
                let kept = straightened(&line, tolerance).into_iter();
                borders.push(kept.map(|at| (at, self.corners[&at.to_array()].0)).collect());
            }
        }
        borders
    }
}

/// By Douglas and Peucker's method.
fn straightened(line: &[IVec2], tolerance: f64) -> Vec<IVec2> {
    let (mut kept, mut pending) = (vec![line[0]], vec![line]);
    while let Some(part) = pending.pop() {
        let [from, to] = [part[0], part[part.len() - 1]].map(|end| end.as_dvec2());
        let stray =
            |index: usize| plan::nearest_on_segment(from, to, part[index].as_dvec2()).distance(part[index].as_dvec2());
        match (1..part.len() - 1)
            .max_by(|&a, &b| stray(a).total_cmp(&stray(b)))
            .filter(|&worst| stray(worst) > tolerance)
        {
            Some(worst) => pending.extend([&part[worst..], &part[..=worst]]),
            None => kept.push(part[part.len() - 1]),
        }
    }
    kept
}
