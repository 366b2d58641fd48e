//! Fills the cracks that a body walks over, as between planks or open treads, with cells of floor.

use super::floor::Floor;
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
    /// Looks again from the edges in a window.
    pub fn find(&mut self, floor: &Floor, mover: Mover, grid: &Grid, window: Window) {
        self.0.retain(|&(edge, _)| !window.contains(edge));
        for index in floor.edges_within(window) {
            let cell = &floor.cells[index];
            let ways = (0..4).filter(|&way| cell.link(way).is_none());
            let spans = ways.filter_map(|way| span(floor, index, way, mover, grid));
            self.0.extend(spans.flatten().map(|wanted| (cell.place(), wanted)));
        }
        self.0.order_by_key(|(edge, _)| (edge.y, edge.x));
    }

    pub fn bridge(&self, floor: &mut Floor, grid: &Grid) {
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
            if let Some(other) = beside.find(|&other| is_within_step(floor, other, height, grid)) {
                floor.join(cell, way, other);
            }
        }
    }
}

fn is_within_step(floor: &Floor, cell: usize, height: f64, grid: &Grid) -> bool {
    floor.cells[cell].walkable && (floor.cells[cell].height - height).abs() <= grid.climb()
}

/// The places and heights between a cell at an edge and the floor across from it, if the mover stands at them all.
fn span(floor: &Floor, cell: usize, direction: usize, mover: Mover, grid: &Grid) -> Option<Vec<(IVec2, f64)>> {
    let (place, near, way) = (floor.cells[cell].place(), floor.cells[cell].height, DIRECTIONS[direction]);
    let (width, across) = (1..=WIDEST_CRACK + 1).find_map(|width| {
        Some((width, floor.column(place + way * width).find(|&other| is_within_step(floor, other, near, grid))?))
    })?;
    // Where both sides are edges, one of them does for both.
    (direction < 2 || floor.cells[across].link(direction - 2).is_some()).then_some(())?;
    let far = floor.cells[across].height;
    let at = |step: i32| (place + way * step, near + (far - near) * f64::from(step) / f64::from(width));
    let point = |(place, height): (IVec2, f64)| plan::lift(grid.centre(floor.origin + place), height);
    let knee = DVec3::Y * grid.climb();
    let is_open = width > 1 && mover.level.is_clear(point(at(0)) + knee, point(at(width)) + knee);
    (is_open && (1..width).all(|step| mover.straddles(point(at(step))))).then(|| (1..width).map(at).collect())
}
