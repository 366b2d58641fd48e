//! Cuts a triangle into rows, each one unit of z deep.

use crate::geometry::{DVec2, DVec3, Extremes, Vec3Swizzles};

pub struct Rows {
    /// In order of z.
    corners: [DVec3; 3],
    /// What x and y gain for each unit of z: from the first corner to the last, to the middle one, and on from that.
    gradients: [DVec2; 3],
}

/// The x and y of each corner of the part that lies in one row.
pub struct Piece([DVec2; 5], usize);

impl Rows {
    #[inline]
    pub fn of([a, b, c]: [DVec3; 3]) -> Self {
        let sorted = |a: DVec3, b: DVec3| if b.z < a.z { (b, a) } else { (a, b) };
        let (a, b) = sorted(a, b);
        let (b, c) = sorted(b, c);
        let (a, b) = sorted(a, b);
        let gradient = |from: DVec3, to: DVec3| (to - from).xy() / (to.z - from.z);
        Self { corners: [a, b, c], gradients: [gradient(a, c), gradient(a, b), gradient(b, c)] }
    }

    /// The least z and the greatest.
    #[inline]
    pub fn ends(&self) -> (f64, f64) {
        (self.corners[0].z, self.corners[2].z)
    }

    /// Between `z` and `z + 1`, which must meet the triangle.
    #[inline(always)]
    pub fn cut(&self, z: i32) -> Piece {
        let ([a, b, c], [long, first, second]) = (self.corners, self.gradients);
        let (near, far) = (f64::from(z).greater(a.z), f64::from(z + 1).lesser(c.z));
        if near == a.z && far == c.z {
            return Piece([a.xy(), b.xy(), c.xy(), c.xy(), c.xy()], 3);
        }
        let on_long = |z: f64| if z == c.z { c.xy() } else { a.xy() + long * (z - a.z) };
        let on_short = |z: f64| match z {
            _ if z == b.z => b.xy(),
            _ if z < b.z => a.xy() + first * (z - a.z),
            _ if z == c.z => c.xy(),
            _ => b.xy() + second * (z - b.z),
        };
        let (last, has_middle) = (on_short(far), near < b.z && b.z < far);
        let middle = if has_middle { b.xy() } else { last };
        Piece([on_long(far), on_long(near), on_short(near), middle, last], 4 + usize::from(has_middle))
    }
}

impl Piece {
    #[inline(always)]
    pub fn corners(&self) -> &[DVec2] {
        &self.0[..self.1]
    }

    /// The least x and y, and the greatest.
    #[inline(always)]
    pub fn extent(&self) -> (DVec2, DVec2) {
        let [a, b, c, d, e] = self.0;
        (a.min(b).min(c.min(d)).min(e), a.max(b).max(c.max(d)).max(e))
    }
}
