//! Takes out the cells where a body that is lifted by a step or a slope beside it meets something overhead.

use super::floor::Floor;
use super::grid::{CELLS_PER_RADIUS, Grid};
use super::window::Window;
use crate::geometry::{Vec3Swizzles, plan};
use crate::motion::{Body, Mover};

const REACH: usize = CELLS_PER_RADIUS as usize;

/// `low` has at least the low cells within a radius of the window.
pub fn clear(floor: &mut Floor, low: Vec<usize>, mover: Mover, grid: &Grid, window: Window) {
    // A little taller, so that the body also fits between two cells that it fits in.
    let body = Body { height: grid.height + grid.cell / 4.0, ..*mover.body };
    let mover = Mover::on_slopes(mover.level, &body, mover.slope);
    for index in near_low(floor, low, window) {
        let cell = &floor.cells[index];
        let differs = |other: usize| (floor.cells[other].height - cell.height).abs() > 1e-3;
        if (0..4).any(|way| floor.line(index, way, REACH * 3 / 2).any(differs)) {
            let centre = grid.centre(floor.origin + cell.place());
            let feet = mover.settle(plan::lift(centre, cell.height));
            floor.cells[index].walkable = feet.is_some_and(|feet| feet.xz().distance(centre) < grid.cell / 4.0);
        }
    }
}

/// The walkable cells in a window that have one of some low `cells` within a radius.
#[inline(never)]
pub fn near_low(floor: &Floor, mut cells: Vec<usize>, window: Window) -> Vec<usize> {
    // By cell: 1 if it is low, or else 2 or 3 for the axis along which it was found.
    let mut marks = vec![u8::MAX; if cells.is_empty() { 0 } else { floor.cells.len() }];
    cells.iter().for_each(|&cell| marks[cell] = 1);
    for (axis, mark) in [(0, 2), (1, 3)] {
        for source in 0..cells.len() {
            for way in [axis, axis + 2] {
                for other in floor.line(cells[source], way, REACH) {
                    match marks[other] {
                        u8::MAX => cells.push(other),
                        earlier if earlier < mark => break,
                        _ => {}
                    }
                    marks[other] = mark;
                }
            }
        }
    }
    cells.retain(|&cell| floor.cells[cell].walkable && window.contains(floor.cells[cell].place()));
    cells
}
