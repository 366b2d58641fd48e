use glam::DVec3;
use serde::{Deserialize, Serialize};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }

    #[inline]
    pub fn with(self, point: DVec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn grown(self, margin: DVec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn shifted(self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn middle(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// The square of the distance to another.
    #[inline]
    pub fn gap_squared(&self, other: &Self) -> f64 {
        (self.min - other.max).max(other.min - self.max).max(DVec3::ZERO).length_squared()
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        is_at_most(self.min, other.max) & is_at_most(other.min, self.max)
    }

    #[inline]
    pub fn holds(&self, other: &Self) -> bool {
        is_at_most(self.min, other.min) & is_at_most(other.max, self.max)
    }
}

#[inline(always)]
fn is_at_most(a: DVec3, b: DVec3) -> bool {
    (a.x <= b.x) & (a.y <= b.y) & (a.z <= b.z)
}
