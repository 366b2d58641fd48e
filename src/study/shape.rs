//! How much a route turns, and how often it crosses itself, seen from above.

use super::track::Pose;
use crate::geometry::{Bounds, BoxTree, DVec3, Vec3Swizzles, plan};
use crate::job::Meter;

/// Pairs of legs to compare before the count is given up.
const MOST_PAIRS: usize = 20_000_000;
/// The sine of 30°. A body that retraces a corridor weaves across its own trail at shallower angles.
const LEAST_SINE: f64 = 0.5;

/// From pose to pose, without halts and teleports.
pub fn legs(poses: &[Pose]) -> Vec<[DVec3; 2]> {
    let moves = poses.windows(2).filter(|ends| !ends[1].is_leap && ends[0].at.xz() != ends[1].at.xz());
    moves.map(|ends| [ends[0].at, ends[1].at]).collect()
}

/// In degrees, left and right alike.
pub fn turning(legs: &[[DVec3; 2]]) -> f64 {
    let turn = |pair: &[[DVec3; 2]]| {
        let [before, after] = [pair[0], pair[1]].map(|[from, to]| (to - from).xz());
        libm::atan2(before.perp_dot(after).abs(), before.dot(after))
    };
    legs.windows(2).map(turn).fold(0.0, |sum, turn| sum + turn).to_degrees()
}

/// With a body, of this height, legs cross only on one storey and at a clear angle.
pub async fn crossings(legs: &[[DVec3; 2]], height: Option<f64>, meter: &Meter) -> Option<u32> {
    let reach = DVec3::Y * height.unwrap_or(0.0);
    let tree = BoxTree::new(legs.iter().map(|&ends| Bounds::of(ends).grown(reach)));
    let least_sine = height.map_or(0.0, |_| LEAST_SINE);
    let (mut count, mut pairs) = (0, 0);
    for (index, &[from, to]) in legs.iter().enumerate() {
        let before = pairs;
        for other in tree.along(from, to) {
            pairs += 1;
            count += u32::from(other as usize > index && cross([from, to], legs[other as usize], least_sine));
        }
        if pairs > MOST_PAIRS {
            return None;
        }
        if pairs >> 16 > before >> 16 {
            meter.pause(index, legs.len()).await;
        }
    }
    Some(count)
}

fn cross(first: [DVec3; 2], second: [DVec3; 2], least_sine: f64) -> bool {
    let [[a, b], [c, d]] = [first, second].map(|ends| ends.map(|end| end.xz()));
    plan::side(a, b, c) * plan::side(a, b, d) < 0.0
        && plan::side(c, d, a) * plan::side(c, d, b) < 0.0
        && (b - a).perp_dot(d - c).abs() >= least_sine * a.distance(b) * c.distance(d)
}
