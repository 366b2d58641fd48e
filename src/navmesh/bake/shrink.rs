//! From the floor on which a point could stand to the floor on which the body does.

use super::cracks::Cracks;
use super::floor::Floor;
use super::grid::Grid;
use super::window::Window;
use super::{erosion, headroom, keep_out, perches};
use crate::geometry::DVec3;
use crate::level::Level;
use crate::motion::Mover;

pub struct Shrunk {
    pub floor: Floor,
    pub perches: Vec<DVec3>,
}

impl Shrunk {
    /// Only the cells in the window are judged. Outside it, `cracks` must be known already.
    pub fn new(mut floor: Floor, level: &Level, grid: &Grid, window: Window, cracks: &mut Cracks) -> Self {
        let mut perches = Vec::new();
        let (mover, is_shrunk) = (Mover { level, body: &grid.body(), slope: grid.slope }, grid.radius > 0.0);
        if is_shrunk {
            cracks.find(&floor, mover, grid, window);
            cracks.bridge(&mut floor, grid);
        }
        keep_out::forbid(&mut floor, level, grid);
        if is_shrunk {
            perches = perches::find(&floor, grid);
            erosion::erode(&mut floor, level, grid, window);
            headroom::clear(&mut floor, mover, grid, window);
        }
        Self { floor, perches }
    }
}
