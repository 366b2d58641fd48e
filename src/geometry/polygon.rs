//! Flat loops of corners in space, and the planes that they lie in.

use glam::DVec3;

/// The normal is a unit vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    #[inline]
    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }
}

/// Each item of a closed loop with the one after it.
#[inline(always)]
pub fn around<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    items.iter().enumerate().map(|(index, &item)| (item, items[if index + 1 == items.len() { 0 } else { index + 1 }]))
}

/// Twice a polygon's area, along its normal.
pub fn span_vector(corners: &[DVec3]) -> DVec3 {
    around(corners).map(|(from, to)| (from - corners[0]).cross(to - corners[0])).sum()
}
