//! From the floor on which a point could stand to the floor on which the body does.

use super::cracks::Cracks;
use super::floor::Floor;
use super::grid::Grid;
use super::perches::Perches;
use super::window::Window;
use super::{erosion, headroom, keep_out};
use crate::geometry::DVec3;
use crate::level::Level;
use crate::motion::Mover;

pub struct Shrunk {
    pub floor: Floor,
    pub perches: Vec<DVec3>,
}

/// What has been found on a floor. After an edit it is looked for again only in a window.
#[derive(Default)]
pub struct Findings {
    cracks: Cracks,
    perches: Perches,
}

impl Shrunk {
    /// Only the cells in the window are judged. Outside it, `found` must hold already.
    pub fn new(mut floor: Floor, level: &Level, grid: &Grid, window: Window, found: &mut Findings) -> Self {
        let (mut perches, body) = (Vec::new(), grid.body());
        let (mover, is_shrunk) = (Mover::on_slopes(level, &body, grid.slope), grid.radius > 0.0);
        let mut notable = floor.notable_within(if is_shrunk { Perches::felt(window) } else { Window::NONE });
        found.cracks.find(&floor, &notable.edges, mover, grid, window);
        let has_changed = found.cracks.bridge(&mut floor, grid) | keep_out::forbid(&mut floor, mover, grid);
        if is_shrunk {
            if has_changed {
                notable = floor.notable_within(Perches::felt(window));
            }
            found.perches.find(&floor, &notable, grid, window);
            perches = found.perches.points(&floor, grid);
            erosion::erode(&mut floor, &notable.edges, level, grid, window);
            headroom::clear(&mut floor, notable.low, mover, grid, window);
        }
        Self { floor, perches }
    }
}
