//! Geometry seen from above. "Left" is the side towards which x turns into z.

use super::around;
use glam::{DVec2, DVec3};
use smallvec::SmallVec;

#[inline]
pub fn lift(point: DVec2, height: f64) -> DVec3 {
    DVec3::new(point.x, height, point.y)
}

/// Twice the signed area: positive when `point` is left of the line from `from` to `to`.
#[inline]
pub fn side(from: DVec2, to: DVec2, point: DVec2) -> f64 {
    (to - from).perp_dot(point - from)
}

/// How far along a segment, from 0 to 1, lies its point nearest to `point`.
#[inline]
pub fn nearest_share(from: DVec2, to: DVec2, point: DVec2) -> f64 {
    let along = to - from;
    let squared = along.length_squared();
    if squared == 0.0 { 0.0 } else { ((point - from).dot(along) / squared).clamp(0.0, 1.0) }
}

#[inline]
pub fn nearest_on_segment(from: DVec2, to: DVec2, point: DVec2) -> DVec2 {
    from.lerp(to, nearest_share(from, to, point))
}

/// The shares of the way from `from` to `to` at which their line enters and leaves a circle.
pub fn circle_crossings(from: DVec2, to: DVec2, centre: DVec2, radius: f64) -> Option<[f64; 2]> {
    let along = to - from;
    let middle = (centre - from).dot(along) / along.length_squared();
    let slack = radius * radius - centre.distance_squared(from + along * middle);
    let half = (slack / along.length_squared()).sqrt();
    (slack >= 0.0).then_some([middle - half, middle + half])
}

/// The length in plan of a line through points.
pub fn length(corners: &[DVec3]) -> f64 {
    corners.windows(2).fold(0.0, |sum, ends| sum + (ends[1] - ends[0]).with_y(0.0).length())
}

/// Unit vectors, evenly spread round the compass.
pub fn compass(count: u32) -> impl Iterator<Item = DVec2> + Clone {
    (0..count)
        .map(move |index| libm::sincos(std::f64::consts::TAU * f64::from(index) / f64::from(count)))
        .map(|(sin, cos)| DVec2::new(cos, sin))
}

pub type Corners = SmallVec<[DVec3; 8]>;

/// The part of a convex polygon on which `inside`, a linear function, is not negative.
pub fn clip(corners: &[DVec3], inside: impl Fn(DVec3) -> f64) -> Corners {
    let mut kept = Corners::new();
    clip_with(corners, inside, |corner| kept.push(corner));
    kept
}

/// Hands the same corners to `keep`.
#[inline(always)]
pub fn clip_with(corners: &[DVec3], inside: impl Fn(DVec3) -> f64, mut keep: impl FnMut(DVec3)) {
    for (from, to) in around(corners) {
        let (before, after) = (inside(from), inside(to));
        if before >= 0.0 {
            keep(from);
        }
        if before * after < 0.0 {
            keep(from.lerp(to, before / (before - after)));
        }
    }
}

pub fn clip_to_box(corners: &[DVec3], min: DVec3, max: DVec3) -> Corners {
    (0..3).fold(Corners::from_slice(corners), |corners, axis| {
        clip(&clip(&corners, |at| at[axis] - min[axis]), |at| max[axis] - at[axis])
    })
}
