//! A rectangle of a tile's cells, border included.

use super::grid::{BORDER, Grid, Tile, WIDTH};
use crate::geometry::{Bounds, Vec3Swizzles, plan};
use glam::IVec2;

/// From the first cell of the tile's border. `end` is just past the last cell.
#[derive(Clone, Copy)]
pub struct Window {
    pub first: IVec2,
    pub end: IVec2,
}

impl Window {
    pub const NONE: Self = Self { first: IVec2::ZERO, end: IVec2::ZERO };
    pub const PROPER: Self = Self { first: IVec2::splat(BORDER), end: IVec2::splat(WIDTH - BORDER) };
    pub const WHOLE: Self = Self { first: IVec2::ZERO, end: IVec2::splat(WIDTH) };

    /// The cells that a box is over or under, and those next to them, in the tile whose border begins at `origin`.
    pub fn round(bounds: &Bounds, grid: &Grid, origin: IVec2) -> Self {
        let [first, last] = [bounds.min, bounds.max].map(|corner| (corner.xz() / grid.cell).floor());
        let place = |cell: glam::DVec2| (cell - origin.as_dvec2()).as_ivec2();
        Self { first: place(first), end: place(last + 1.0) }.grown(1)
    }

    /// As far as the tile goes.
    pub fn grown(self, cells: i32) -> Self {
        let moved = |place: IVec2, by: i32| place.saturating_add(IVec2::splat(by)).clamp(IVec2::ZERO, Self::WHOLE.end);
        Self { first: moved(self.first, -cells), end: moved(self.end, cells) }
    }

    /// Grown to whole squares of the tile proper, of so many cells a side.
    pub fn in_squares(self, side: i32) -> Self {
        let corner = |place: IVec2| (place - BORDER).div_euclid(IVec2::splat(side)) * side + BORDER;
        Self { first: corner(self.first), end: corner(self.end + side - 1) }.grown(0)
    }

    #[inline]
    pub fn contains(self, place: IVec2) -> bool {
        place.cmpge(self.first).all() && place.cmplt(self.end).all()
    }

    pub fn is_empty(self) -> bool {
        self.first.cmpge(self.end).any()
    }

    /// Row by row.
    pub fn places(self) -> impl Iterator<Item = IVec2> + Clone {
        (self.first.y..self.end.y).flat_map(move |z| (self.first.x..self.end.x).map(move |x| IVec2::new(x, z)))
    }

    /// At every height.
    pub fn bounds(self, grid: &Grid, tile: Tile) -> Bounds {
        let corner = |place: IVec2, height| plan::lift((tile.origin() + place).as_dvec2() * grid.cell, height);
        Bounds { min: corner(self.first, f64::NEG_INFINITY), max: corner(self.end, f64::INFINITY) }
    }
}
