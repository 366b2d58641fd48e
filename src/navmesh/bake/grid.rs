//! The cells and tiles of a bake. They are anchored at the origin, so that an edit moves none of them.

use super::rows::Rows;
use super::window::Window;
use crate::geometry::{Bounds, DVec2, DVec3, Extremes, Vec3Swizzles};
use crate::input::{grouped, limits};
use crate::level::{Level, Triangle};
use crate::motion::{Body, Slope};
use glam::IVec2;
use serde::{Deserialize, Serialize};

/// With four, a 1.1 m door stays open to a 0.8 m body however it is turned; with two it does not.
pub const CELLS_PER_RADIUS: i32 = 4;
pub const TILE: i32 = 128;
/// The widest steep face that counts as a step, in cells.
pub const WIDEST_RISER: i32 = 6;
/// Cells round a tile that are baked with it: all that can decide a cell in the tile, or next to it.
pub const BORDER: i32 = CELLS_PER_RADIUS + 1 + WIDEST_RISER;
pub const WIDTH: i32 = TILE + 2 * BORDER;

const MOST_EXACT_CELL: f64 = 16.0;

/// +x, +z, -x, -z: each is a left turn from the one before.
pub const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// All that a bake takes from a body. Bodies with equal grids share a navmesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// In metres.
    pub cell: f64,
    /// What the floor is shrunk by: the body's radius, or 0.
    pub radius: f64,
    /// Whether every face of the level lies along the cells' sides, so that an unshrunk floor has its true outline.
    pub is_exact: bool,
    /// Of the body at its lowest, and upright.
    pub height: f64,
    pub upright: f64,
    pub swims: bool,
    pub step: f64,
    pub slope: Slope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Tile {
    z: i32,
    x: i32,
}

#[derive(Debug, thiserror::Error)]
pub enum BakeError {
    #[error(
        "the floor is too large to bake for a body of radius {radius} m: the limit is {} tiles of {tile:.1} m. If the \
         mesh is not in metres, set its scale (0.01 for centimetres); if only part of it matters, set its region.",
        grouped(limits::TILES)
    )]
    TooWide { radius: f64, tile: f64 },
    #[error(
        "the faces cover too much to bake for a body of radius {radius} m: the limit is {} million cells of {cell} m, \
         every storey counted. Look for duplicated faces, or set the mesh's scale.",
        grouped(limits::RASTER_CELLS / 1e6)
    )]
    TooManyLayers { radius: f64, cell: f64 },
}

impl Tile {
    /// The first cell of the border.
    pub fn origin(self) -> IVec2 {
        IVec2::new(self.x, self.z) * TILE - BORDER
    }

    /// Those under a triangle whose corners are in units of a tile.
    pub fn under(corners: [DVec3; 3]) -> impl Iterator<Item = Self> {
        let rows = Rows::of(corners);
        let (near, far) = rows.ends();
        (near.floor() as i32..far.ceil() as i32).flat_map(move |z| {
            let (min, max) = rows.extent(z);
            (min.x.floor() as i32..max.x.ceil() as i32).map(move |x| Self { z, x })
        })
    }
}

impl Grid {
    pub fn new(body: &Body) -> Self {
        let cell = body.radius / f64::from(CELLS_PER_RADIUS);
        Self {
            cell,
            radius: body.radius,
            is_exact: false,
            height: body.least_height(),
            upright: body.height,
            swims: body.swim_speed > 0.0,
            step: body.step_height,
            slope: body.slope(),
        }
    }

    /// For the floor right up to the walls. Its cells are those that the level is built on, or else half the usual.
    pub fn unshrunk(body: &Body, level: &Level) -> Self {
        let (usual, unit) = (Self::new(body), level.settings.mesh.as_ref().map_or(1.0, |mesh| mesh.scale));
        let lies_on = |cell: &f64| {
            level.triangles().all(|face| {
                let is_on_line =
                    |corner: &DVec3| ((corner / cell).round() - corner / cell).xz().abs().max_element() < 1e-6;
                face.normal.abs().max_element() > 1.0 - 1e-12 && face.corners.iter().all(is_on_line)
            })
        };
        let cells = [unit, 1.0, 0.5, 0.25, 0.2, 0.1, 0.05]
            .into_iter()
            .filter(|&cell| (usual.cell / 2.0 - 1e-9..=MOST_EXACT_CELL).contains(&cell));
        let exact = { cells }.find(lies_on);
        Self { cell: exact.unwrap_or(usual.cell / 2.0), radius: 0.0, is_exact: exact.is_some(), ..usual }
    }

    /// A body that stands wherever those that share this grid do.
    pub fn body(&self) -> Body {
        let swim_speed = f64::from(self.swims);
        Body { radius: self.radius, height: self.height, step_height: self.step, swim_speed, ..Body::default() }
    }

    #[inline(always)]
    pub fn is_floor(&self, triangle: &Triangle) -> bool {
        triangle.normal.y >= self.slope.normal_y
    }

    /// The most by which two neighbouring cells may differ in height.
    pub fn climb(&self) -> f64 {
        self.step.greater(if self.is_exact { 0.0 } else { self.cell * self.slope.gradient }) + 1e-5
    }

    #[inline(always)]
    pub fn centre(&self, cell: IVec2) -> DVec2 {
        (cell.as_dvec2() + 0.5) * self.cell
    }

    /// Of a tile and its border, at every height.
    pub fn bounds(&self, tile: Tile) -> Bounds {
        Window::WHOLE.bounds(self, tile)
    }
}
