//! Lines and flat loops of corners in space, and the planes that loops lie in.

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
pub fn around<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    items.iter().enumerate().map(|(index, &item)| (item, items[if index + 1 == items.len() { 0 } else { index + 1 }]))
}

/// Twice a polygon's area, along its normal.
pub fn span_vector(corners: &[DVec3]) -> DVec3 {
    around(corners).map(|(from, to)| (from - corners[0]).cross(to - corners[0])).sum()
}

pub fn length_along(corners: &[DVec3]) -> f64 {
    corners.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

/// Every corner, and points between that are no farther apart than `spacing`. Each comes with the metres to it.
pub fn points_along(mut corners: impl Iterator<Item = DVec3>, spacing: f64) -> impl Iterator<Item = (f64, DVec3)> {
    let first = corners.next().map(|corner| (0.0, corner));
    let lines = corners.scan(first.unwrap_or_default(), move |last, to| {
        let (before, from) = std::mem::replace(last, (last.0 + last.1.distance(to), to));
        let (length, pieces) = (from.distance(to), (from.distance(to) / spacing).ceil());
        let shares = (1..=pieces as u32).map(move |piece| f64::from(piece) / pieces);
        Some(shares.map(move |share| (before + length * share, from.lerp(to, share))))
    });
    first.into_iter().chain(lines.flatten())
}
