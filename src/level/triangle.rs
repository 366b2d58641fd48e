use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, around, plan};

/// A face of the level. It blocks from both sides; its front is where the corners run counter-clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    pub corners: [DVec3; 3],
    pub normal: DVec3,
}

/// The share of a triangle by which a segment may miss it and still hit, so that none slips between two neighbours.
const SEAM: f64 = 1e-9;

impl Triangle {
    /// A triangle with no area has a zero normal. It is kept, since it may be what closes a shell.
    pub fn new(corners: [DVec3; 3]) -> Self {
        let [a, b, c] = corners;
        Self { corners, normal: (b - a).cross(c - a).normalize_or_zero() }
    }

    pub fn area(&self) -> f64 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).length() / 2.0
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        let [a, b, c] = self.corners;
        Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    /// The share of the way from `from` to `to` at which that segment passes through.
    pub fn crossing(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let [a, b, c] = self.corners;
        let (along, first, second, offset) = (to - from, b - a, c - a, from - a);
        let across = along.cross(second);
        let determinant = first.dot(across);
        if determinant.abs() < 1e-14 {
            return None;
        }
        let lever = offset.cross(first);
        let [u, v, share] = (DVec3::new(offset.dot(across), along.dot(lever), second.dot(lever)) / determinant).into();
        (u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM && (0.0..=1.0).contains(&share)).then_some(share)
    }

    /// The height of the triangle's plane, which must not be vertical.
    #[inline]
    pub fn height_at(&self, point: DVec2) -> f64 {
        self.corners[0].y - (point - self.corners[0].xz()).dot(self.normal.xz()) / self.normal.y
    }

    #[inline]
    pub fn covers(&self, point: DVec2) -> bool {
        let (a, b, c) = (self.corners[0].xz(), self.corners[1].xz(), self.corners[2].xz());
        let (ab, bc, ca) = (plan::side(a, b, point), plan::side(b, c, point), plan::side(c, a, point));
        (ab >= 0.0) & (bc >= 0.0) & (ca >= 0.0) | (ab <= 0.0) & (bc <= 0.0) & (ca <= 0.0)
    }

    /// Whether one of its edges keeps a point at least so far off in plan. It is a quick test, and may miss a corner.
    #[inline(always)]
    pub fn is_fenced_from(&self, point: DVec2, distance: f64) -> bool {
        let (a, b, c) = (self.corners[0].xz(), self.corners[1].xz(), self.corners[2].xz());
        let turn = plan::side(a, b, c);
        let fences = |from: DVec2, to: DVec2| {
            let side = plan::side(from, to, point);
            // The margin leaves out an edge so short in plan that rounding decides the turn.
            (side * turn <= 0.0) & (side * side > distance * distance * (from.distance_squared(to) + 1e-6))
        };
        fences(a, b) | fences(b, c) | fences(c, a)
    }

    /// Whether a ray straight up passes through. On an edge that two faces share, exactly one of them says so.
    pub fn is_straight_above(&self, point: DVec3) -> bool {
        let crossed = around(&self.corners).filter(|&(a, b)| {
            let (low, high) = if a.z < b.z { (a, b) } else { (b, a) };
            low.z <= point.z && point.z < high.z && plan::side(low.xz(), high.xz(), point.xz()) > 0.0
        });
        crossed.count() == 1 && self.normal.y != 0.0 && self.height_at(point.xz()) > point.y
    }
}
