//! Cuts a triangle into rows, each one unit of z deep.

use crate::geometry::{DVec2, DVec3, Extremes, Vec3Swizzles};

pub struct Rows {
    /// In order of z.
    corners: [DVec3; 3],
    /// What x and y gain for each unit of z: from the first corner to the last, to the middle one, and on from that.
    gradients: [DVec2; 3],
}

impl Rows {
    #[inline(always)]
    pub fn of([a, b, c]: [DVec3; 3]) -> Self {
        let sorted = |a: DVec3, b: DVec3| if b.z < a.z { (b, a) } else { (a, b) };
        let (a, b) = sorted(a, b);
        let (b, c) = sorted(b, c);
        let (a, b) = sorted(a, b);
        let gradient =
            |from: DVec3, to: DVec3| (to - from).xy() * if to.z > from.z { 1.0 / (to.z - from.z) } else { 0.0 };
        Self { corners: [a, b, c], gradients: [gradient(a, c), gradient(a, b), gradient(b, c)] }
    }

    /// The least z and the greatest.
    #[inline(always)]
    pub fn ends(&self) -> (f64, f64) {
        (self.corners[0].z, self.corners[2].z)
    }

    /// Those of the part between `z` and `z + 1`, which must meet the triangle.
    #[inline(always)]
    pub fn ends_in(&self, z: i32) -> (f64, f64) {
        (f64::from(z).greater(self.corners[0].z), f64::from(z + 1).lesser(self.corners[2].z))
    }

    /// The least x and y of that part, and the greatest.
    #[inline(always)]
    pub fn extent(&self, z: i32) -> (DVec2, DVec2) {
        let ([a, b, c], [long, first, second]) = (&self.corners, &self.gradients);
        let (near, far) = self.ends_in(z);
        // A corner is given as it is, with no rounding.
        let start = a.xy() + *long * (near - a.z);
        let end = if far == c.z { c.xy() } else { a.xy() + *long * (far - a.z) };
        let (min, max) = (start.min(end), start.max(end));
        let (before, after) = (|z: f64| a.xy() + *first * (z - a.z), |z: f64| b.xy() + *second * (z - b.z));
        let start = if near < b.z { before(near) } else { after(near) };
        let end = if far < b.z {
            before(far)
        } else if far == c.z {
            end
        } else {
            after(far)
        };
        let middle = if (near <= b.z) & (b.z <= far) { b.xy() } else { end };
        (min.min(start).min(end.min(middle)), max.max(start).max(end.max(middle)))
    }
}
