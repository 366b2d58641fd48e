//! Velocity obstacles as half-planes, after van den Berg, Guy, Lin and Manocha (2011), and the best velocity in them.

use crate::geometry::{DVec2, Extremes};
use crate::motion::TICK;

/// Halvings of the search for the least that the soft limits must give.
const HALVINGS: usize = 7;

/// The velocities `v` for which `v.dot(normal) >= least`.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub normal: DVec2,
    pub least: f64,
}

/// Whether a velocity, relative to a neighbour at `offset`, brings two that are `apart` any nearer than that in time.
#[inline(always)]
pub fn will_meet(offset: DVec2, relative: DVec2, apart: f64, horizon: f64) -> bool {
    let way = relative * horizon;
    let (closing, length, gap) = (way.dot(offset), way.length_squared(), offset.length_squared() - apart * apart);
    (closing > 0.0) & (closing * closing > length * gap) & ((closing < length) | (gap + length < 2.0 * closing))
}

/// The least change to a velocity, relative to a neighbour at `offset`, that keeps them `apart` for `horizon` seconds:
/// its direction, and its size, which is negative if there is that much to spare.
#[inline(always)]
pub fn escape(offset: DVec2, relative: DVec2, apart: f64, horizon: f64) -> (DVec2, f64) {
    let tangent_squared = offset.length_squared() - apart * apart;
    let time = if tangent_squared > 0.0 { horizon } else { 2.0 * TICK };
    let from_cap = relative - offset / time;
    let toward = from_cap.dot(offset);
    if tangent_squared <= 0.0 || toward < 0.0 && toward * toward > apart * apart * from_cap.length_squared() {
        return (from_cap.normalize_or(-offset.normalize_or(DVec2::X)), apart / time - from_cap.length());
    }
    let hand = offset.perp_dot(from_cap).signum();
    let edge = offset.rotate(DVec2::new(tangent_squared.sqrt(), hand * apart)) / offset.length_squared();
    (edge.perp() * hand, -relative.dot(edge.perp() * hand))
}

/// The nearest to `wanted` that is no faster than `speed`. The first `hard` limits hold; the others, if they cannot all
/// be met, give by the same least amount.
pub fn best(limits: &[Limit], hard: usize, wanted: DVec2, speed: f64) -> DVec2 {
    nearest(limits, hard, 0.0, wanted, speed).unwrap_or_else(|| {
        // At the upper end, standing still will do.
        let (mut too_little, mut enough) = (0.0, limits.iter().map(|limit| limit.least).fold(0.0, f64::max) + 1e-9);
        let mut found = DVec2::ZERO;
        for _ in 0..HALVINGS {
            let give = f64::midpoint(too_little, enough);
            match nearest(limits, hard, give, wanted, speed) {
                Some(velocity) => (found, enough) = (velocity, give),
                None => too_little = give,
            }
        }
        found
    })
}

/// Each limit that the best so far breaks moves it onto that limit's edge.
fn nearest(limits: &[Limit], hard: usize, give: f64, wanted: DVec2, speed: f64) -> Option<DVec2> {
    let least = |index: usize| limits[index].least - if index < hard { 0.0 } else { give };
    let mut best = wanted;
    for (index, limit) in limits.iter().enumerate() {
        if best.dot(limit.normal) >= least(index) {
            continue;
        }
        let (foot, along) = (limit.normal * least(index), limit.normal.perp());
        let half_chord = Some(speed * speed - least(index) * least(index)).filter(|&squared| squared >= 0.0)?.sqrt();
        let (mut low, mut high) = (-half_chord, half_chord);
        for (earlier, Limit { normal, .. }) in limits[..index].iter().enumerate() {
            let (rate, short) = (along.dot(*normal), least(earlier) - foot.dot(*normal));
            match rate {
                1e-9.. => low = low.greater(short / rate),
                ..-1e-9 => high = high.lesser(short / rate),
                _ if short > 1e-9 => return None,
                _ => {}
            }
        }
        best = foot + along * (low <= high).then(|| wanted.dot(along).clamp(low, high))?;
    }
    Some(best)
}
