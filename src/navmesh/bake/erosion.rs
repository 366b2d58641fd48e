//! Stage 3: keeps the cells whose centre is a radius clear of every wall and ledge.
//!
//! The grid tells where an obstacle is only to within a cell, so in a thin band of doubt the triangles are asked.

use super::floor::Floor;
use super::grid::{CELLS_PER_RADIUS, Grid};
use super::window::Window;
use crate::geometry::{Bounds, DVec3, Extremes, plan};
use crate::level::Level;

const REACH: usize = CELLS_PER_RADIUS as usize;
/// Squared distances to the nearest blocked cell, in cells. Up to the first, a cell goes; past the second, it stays.
const TOO_NEAR: u8 = (REACH * REACH) as u8;
const IN_DOUBT: u8 = 22;
/// In radii: enough that the body also fits halfway between two cells that it fits in.
const CLEARANCE: f64 = 1.01;

/// `edges` has at least those within a radius of the window.
#[inline(never)]
pub fn erode(floor: &mut Floor, edges: &[usize], level: &Level, grid: &Grid, window: Window) {
    let distances = squared_distances(floor, edges);
    let mut in_doubt = Vec::new();
    for run in floor.within(window) {
        for ((cell, &distance), index) in
            floor.cells[run.clone()].iter_mut().zip(&distances[run.clone()]).zip(run.start..)
        {
            cell.walkable &= (distance > TOO_NEAR) & cell.is_in_tile(1);
            if cell.walkable & (distance <= IN_DOUBT) {
                in_doubt.push(index);
            }
        }
    }
    in_doubt.into_iter().for_each(|index| floor.cells[index].walkable = !is_crowded(floor, index, level, grid));
}

/// From each cell to the nearest place that it cannot step to, measured first along x and then along z.
#[inline(never)]
fn squared_distances(floor: &Floor, edges: &[usize]) -> Vec<u8> {
    let mut along_x = vec![u8::MAX; floor.cells.len()];
    let (mut squared, mut beside_x) = (along_x.clone(), Vec::new());
    for &edge in edges {
        for direction in 0..4 {
            let distances = if direction % 2 == 0 { &mut along_x } else { &mut squared };
            let mut next = floor.cells[edge].link(direction).is_none().then_some(edge);
            for steps in 1..=REACH as u8 {
                let Some(cell) = next else { break };
                if direction % 2 == 0 && distances[cell] == u8::MAX {
                    beside_x.push(cell);
                }
                (distances[cell], next) = (distances[cell].min(steps * steps), floor.cells[cell].link(direction ^ 2));
            }
        }
    }
    for index in beside_x {
        let across = along_x[index];
        squared[index] = squared[index].min(across);
        for direction in [1, 3] {
            for (cell, steps) in floor.line(index, direction, REACH).zip(1..) {
                // One that is as near along x does better for all beyond it.
                if across + steps * steps > IN_DOUBT || along_x[cell] <= across {
                    break;
                }
                squared[cell] = squared[cell].min(across + steps * steps);
            }
        }
    }
    squared
}

#[inline(never)]
fn is_crowded(floor: &Floor, index: usize, level: &Level, grid: &Grid) -> bool {
    let cell = &floor.cells[index];
    // The stairs or slope on which the cell lies are not in the way.
    let mut ground = cell.height;
    for direction in 0..4 {
        for other in floor.line(index, direction, REACH) {
            ground = ground.greater(floor.cells[other].height);
        }
    }
    let head = cell.height + grid.height - 1e-6;
    let knee = (ground + grid.climb()).lesser(head);
    let (centre, radius) = (grid.centre(floor.origin + cell.place()), grid.radius * CLEARANCE);
    let column =
        Bounds::of([plan::lift(centre, knee), plan::lift(centre, head)]).grown(DVec3::new(radius, 0.0, radius));
    level.near(&column).crowds(centre, radius, knee..=head)
}
