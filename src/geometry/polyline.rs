//! Lines from corner to corner in space.

use glam::DVec3;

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
