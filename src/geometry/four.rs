//! Four numbers in single precision, worked on at once where the target has vector instructions.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::{
    f32x4, f32x4_extract_lane, f32x4_le, f32x4_mul, f32x4_pmax, f32x4_pmin, f32x4_sub, i32x4_bitmask, v128, v128_and,
};

#[cfg(target_feature = "simd128")]
#[derive(Clone, Copy)]
pub struct Four(v128);

#[cfg(not(target_feature = "simd128"))]
#[derive(Clone, Copy)]
pub struct Four([f32; 4]);

/// Some of the numbers from 0 to 3, a bit for each.
#[derive(Clone, Copy)]
pub struct Lanes(u32);

/// `lesser` and `greater` give `self` if either is NaN.
#[cfg(target_feature = "simd128")]
impl Four {
    #[inline(always)]
    pub const fn new([a, b, c, d]: [f32; 4]) -> Self {
        Self(f32x4(a, b, c, d))
    }

    #[inline(always)]
    pub fn lanes(self) -> [f32; 4] {
        let lanes = self.0;
        [
            f32x4_extract_lane::<0>(lanes),
            f32x4_extract_lane::<1>(lanes),
            f32x4_extract_lane::<2>(lanes),
            f32x4_extract_lane::<3>(lanes),
        ]
    }

    #[inline(always)]
    pub fn less(self, other: Self) -> Self {
        Self(f32x4_sub(self.0, other.0))
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self(f32x4_mul(self.0, other.0))
    }

    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        Self(f32x4_pmin(self.0, other.0))
    }

    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        Self(f32x4_pmax(self.0, other.0))
    }

    /// Where each of three is at most its counterpart.
    #[inline(always)]
    pub fn are_at_most([a, b, c]: [Self; 3], [x, y, z]: [Self; 3]) -> Lanes {
        Lanes(i32x4_bitmask(v128_and(v128_and(f32x4_le(a.0, x.0), f32x4_le(b.0, y.0)), f32x4_le(c.0, z.0))).into())
    }
}

#[cfg(not(target_feature = "simd128"))]
impl Four {
    pub const fn new(lanes: [f32; 4]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn by_lane(value: impl Fn(usize) -> f32) -> Self {
        Self([value(0), value(1), value(2), value(3)])
    }

    #[inline(always)]
    pub fn lanes(self) -> [f32; 4] {
        self.0
    }

    #[inline(always)]
    pub fn less(self, other: Self) -> Self {
        Self::by_lane(|lane| self.0[lane] - other.0[lane])
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self::by_lane(|lane| self.0[lane] * other.0[lane])
    }

    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        Self::by_lane(|lane| if other.0[lane] < self.0[lane] { other.0[lane] } else { self.0[lane] })
    }

    #[inline(always)]
    pub fn greater(self, other: Self) -> Self {
        Self::by_lane(|lane| if other.0[lane] > self.0[lane] { other.0[lane] } else { self.0[lane] })
    }

    #[inline(always)]
    pub fn are_at_most([a, b, c]: [Self; 3], [x, y, z]: [Self; 3]) -> Lanes {
        let holds = |lane: usize| (a.0[lane] <= x.0[lane]) & (b.0[lane] <= y.0[lane]) & (c.0[lane] <= z.0[lane]);
        Lanes((0..4).fold(0, |bits, lane| bits | u32::from(holds(lane)) << lane))
    }
}

impl Four {
    #[inline(always)]
    pub const fn all(value: f32) -> Self {
        Self::new([value; 4])
    }

    #[inline(always)]
    pub fn greatest(self) -> f32 {
        let ([a, b, c, d], greater) = (self.lanes(), |a: f32, b: f32| if b > a { b } else { a });
        greater(greater(a, b), greater(c, d))
    }
}

impl Lanes {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Iterator for Lanes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize % 4)?;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}
