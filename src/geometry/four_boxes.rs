//! Four boxes in single precision, tested at once. A test may pass a box that is only very near, but misses none.

use super::Bounds;
use super::four::{Four, Lanes};
use glam::DVec3;

/// More than single precision loses in a few operations, as a share of the greatest number.
const ROUNDING: f64 = 1e-6;

/// By side and then by box: the three minima, and the three maxima negated. Each is rounded outward.
pub struct FourBoxes([Four; 6]);

/// What boxes are held against.
pub trait Probe {
    fn meeting(&self, boxes: &FourBoxes) -> Lanes;
}

/// A box: the most that each of those sides may be.
pub struct Reach([Four; 6]);

/// A segment: the three sides by which it enters a box, and the three by which it leaves. Each is level with its start
/// at the first number, and the second turns a distance from there into a share of the way.
pub struct Ray([(usize, Four, Four); 6]);

impl FourBoxes {
    /// The first meets every box, and the others none.
    pub const EVERYWHERE: Self = Self([Four::new([f32::NEG_INFINITY, f32::NAN, f32::NAN, f32::NAN]); 6]);

    pub fn new(boxes: &[Bounds; 4]) -> Self {
        // Nothing is at most NaN, so an empty box meets not even an infinite one.
        let mut sides = [[f32::NAN; 4]; 6];
        for (lane, Bounds { min, max }) in boxes.iter().enumerate().filter(|(_, own)| **own != Bounds::EMPTY) {
            for (side, value) in sides.iter_mut().zip([min.x, min.y, min.z, -max.x, -max.y, -max.z]) {
                side[lane] = (value as f32).next_down();
            }
        }
        Self(sides.map(Four::new))
    }
}

impl Reach {
    #[inline(always)]
    pub fn of(&Bounds { min, max }: &Bounds) -> Self {
        let all = |value: f64| Four::all(value as f32);
        Self([all(max.x), all(max.y), all(max.z), all(-min.x), all(-min.y), all(-min.z)])
    }
}

impl Probe for Reach {
    #[inline(always)]
    fn meeting(&self, FourBoxes(sides): &FourBoxes) -> Lanes {
        let Self(most) = self;
        // Spelled out, since a build for size unrolls no loop.
        let minima = Four::are_at_most([sides[0], sides[1], sides[2]], [most[0], most[1], most[2]]);
        minima.and(Four::are_at_most([sides[3], sides[4], sides[5]], [most[3], most[4], most[5]]))
    }
}

impl Ray {
    #[inline]
    pub fn new(from: DVec3, to: DVec3) -> Self {
        // Finite, so that a segment in the plane of a box's side gives 0 and not NaN.
        let pace = (to - from).recip().clamp(DVec3::splat(-1e20), DVec3::splat(1e20));
        let slack = ROUNDING * (from.abs().max_element() + (to - from).abs().max_element());
        let side = |axis: usize, start: f64, pace: f64, is_maximum: bool| {
            let (side, sign) = if is_maximum { (axis + 3, -1.0) } else { (axis, 1.0) };
            (side, Four::all((sign * start + slack) as f32), Four::all((sign * pace) as f32))
        };
        Self([
            side(0, from.x, pace.x, pace.x < 0.0),
            side(1, from.y, pace.y, pace.y < 0.0),
            side(2, from.z, pace.z, pace.z < 0.0),
            side(0, from.x, pace.x, pace.x >= 0.0),
            side(1, from.y, pace.y, pace.y >= 0.0),
            side(2, from.z, pace.z, pace.z >= 0.0),
        ])
    }

    #[inline(always)]
    fn share_at<const SIDE: usize>(&self, boxes: &FourBoxes) -> Four {
        let (side, start, pace) = self.0[SIDE];
        boxes.0[side].less(start).times(pace)
    }
}

impl Probe for Ray {
    #[inline(always)]
    fn meeting(&self, boxes: &FourBoxes) -> Lanes {
        let enters = self.share_at::<0>(boxes).greater(self.share_at::<1>(boxes)).greater(self.share_at::<2>(boxes));
        let leaves = self.share_at::<3>(boxes).lesser(self.share_at::<4>(boxes)).lesser(self.share_at::<5>(boxes));
        Four::are_at_most([enters, enters, Four::all(0.0)], [leaves, Four::all(1.0), leaves])
    }
}
