//! Fills the cracks that a body walks over, as between planks or open treads, with cells of floor.

use super::floor::{Cell, Floor};
use super::grid::{DIRECTIONS, Grid, WIDEST_RISER};
use super::window::Window;
use crate::geometry::{DVec3, Order, plan};
use crate::motion::Mover;
use glam::IVec2;
use std::collections::BTreeMap;

/// In cells. A tile's border has room for it.
const WIDEST_CRACK: i32 = WIDEST_RISER;

/// By place: the new cells there, one to a storey.
type Bridges = BTreeMap<[i32; 2], Vec<usize>>;

/// The place and height of each cell of floor that is wanted, after the place of the edge that it was found from.
#[derive(Default)]
pub struct Cracks(Vec<(IVec2, (IVec2, f64))>);

impl Cracks {
    /// Looks again from those of some edges that are in a window.
    #[inline(never)]
    pub fn find(&mut self, floor: &Floor, edges: &[usize], mover: Mover, grid: &Grid, window: Window) {
        self.0.retain(|&(edge, _)| !window.contains(edge));
        let climb = grid.climb();
        for &index in edges {
            let cell = &floor.cells[index];
            for way in 0..if window.contains(cell.place()) { 4 } else { 0 } {
                if let Some(across) = cell.link(way).map_or_else(|| across(floor, cell, way, climb), |_| None)
                    && let Some(span) = span(floor, cell, (way, across), mover, grid)
                {
                    self.0.extend(span.into_iter().map(|wanted| (cell.place(), wanted)));
                }
            }
        }
        self.0.order_by_key(|(edge, _)| (edge.y, edge.x));
    }

    /// Returns whether there was any.
    pub fn bridge(&self, floor: &mut Floor, grid: &Grid) -> bool {
        let mut bridges = Bridges::new();
        for &(_, (place, height)) in &self.0 {
            let here = bridges.entry(place.into()).or_default();
            let is_in_the_way = |floor: &Floor, cell: usize| (floor.cells[cell].height - height).abs() < grid.height;
            if !here.iter().any(|&cell| is_in_the_way(floor, cell)) {
                let covered: Vec<_> = floor.column(place).filter(|&cell| is_in_the_way(floor, cell)).collect();
                covered.into_iter().for_each(|cell| floor.cut_out(cell));
                here.push(floor.add_loose(place, height));
            }
        }
        for (&cell, way) in bridges.values().flatten().flat_map(|cell| (0..4).map(move |way| (cell, way))) {
            let (place, height) = (floor.cells[cell].place() + DIRECTIONS[way], floor.cells[cell].height);
            let mut beside = bridges.get(&place.to_array()).into_iter().flatten().copied().chain(floor.column(place));
            if let Some(other) = beside.find(|&other| is_within_step(&floor.cells[other], height, grid.climb())) {
                floor.join(cell, way, other);
            }
        }
        !self.0.is_empty()
    }
}

#[inline(always)]
fn is_within_step(cell: &Cell, height: f64, climb: f64) -> bool {
    cell.walkable & ((cell.height - height).abs() <= climb)
}

/// The first floor that is level with an edge, beyond a gap that may be a crack: how many cells off, and its height.
#[inline(always)]
fn across(floor: &Floor, edge: &Cell, direction: usize, climb: f64) -> Option<(i32, f64)> {
    let mut place = edge.place();
    for width in 1..WIDEST_CRACK + 2 {
        place += DIRECTIONS[direction];
        for other in &floor.cells[floor.column(place)] {
            if is_within_step(other, edge.height, climb) {
                // Where both sides are edges, one of them does for both.
                let is_own = direction < 2 || other.link(direction - 2).is_some();
                return (is_own && width > 1).then_some((width, other.height));
            }
        }
    }
    None
}

/// The places and heights between an edge and the floor across from it, if the mover stands at them all.
fn span(
    floor: &Floor,
    edge: &Cell,
    (direction, (width, far)): (usize, (i32, f64)),
    mover: Mover,
    grid: &Grid,
) -> Option<Vec<(IVec2, f64)>> {
    let (place, near, way) = (edge.place(), edge.height, DIRECTIONS[direction]);
    let at = |step: i32| (place + way * step, near + (far - near) * f64::from(step) / f64::from(width));
    let point = |(place, height): (IVec2, f64)| plan::lift(grid.centre(floor.origin + place), height);
    let knee = DVec3::Y * grid.climb();
    let is_open = mover.level.is_clear(point(at(0)) + knee, point(at(width)) + knee);
    // The middle is the likeliest to fail.
    (is_open && (width / 2..width).chain(1..width / 2).all(|step| mover.straddles(point(at(step)))))
        .then(|| (1..width).map(at).collect())
}
