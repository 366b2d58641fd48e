use rand_mt::Mt;
use rand_pcg::{Pcg32, rand_core::Rng};

/// The stream that places nodes. It equals NumPy's `RandomState(seed).rand()`, so published results carry over.
pub struct NodeRandom(Mt);

impl NodeRandom {
    pub fn new(seed: u32) -> Self {
        Self(Mt::new(seed))
    }

    /// A number in [0, 1), with 53 random bits.
    pub fn unit(&mut self) -> f64 {
        let (high, low) = (self.0.next_u32() >> 5, self.0.next_u32() >> 6);
        ((u64::from(high) << 26) | u64::from(low)) as f64 / (1_u64 << 53) as f64
    }
}

/// What a stream is for. The numbers are frozen with the format.
#[derive(Clone, Copy)]
pub enum Purpose {
    NodeChoice = 1,
    RouteSearch = 2,
    Facility = 3,
    Aim = 4,
    Crowd = 5,
    Explorer = 6,
    Air = 7,
    Training = 8,
    Lap = 16,
}

/// A stream for one use of randomness, so that no use disturbs another.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u32, purpose: Purpose) -> Self {
        // Neighbouring seeds would otherwise begin alike.
        let state = (u64::from(seed) << 8 | purpose as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(Pcg32::new(state ^ state >> 32, purpose as u64))
    }

    /// One of many streams, which can be drawn from in any order.
    pub fn branch(mut self, key: u64) -> Self {
        let state = (self.0.next_u64() ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(Pcg32::new(state ^ state >> 32, key))
    }

    /// In [0, 1).
    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (1_u64 << 32) as f64
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
