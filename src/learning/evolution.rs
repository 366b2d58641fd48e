//! An evolution strategy with mirrored noise and ranks (Salimans and others, 2017). It keeps nothing but the weights,
//! so training that is taken up from a saved scenario goes on exactly as it would have.

use super::bout::FIRST_TRAINING_SEED;
use crate::geometry::{Purpose, Random};
use crate::input::limits;
use std::sync::Arc;

/// The deviation of the noise in each weight. It sets the weights' scale, and is large so that rounding is not felt.
const SPREAD: f64 = 20.0;
/// At first: the step, as a multiple of the noise's weighted mean, and the share of each weight that fades. Without
/// fading, preferences soon grow so far apart that no mutation changes a choice.
const STRIDE: f64 = 2.5;
const FADING: f64 = 0.04;
/// The generation by which both have halved.
const HALVING: f64 = 40.0;

/// One direction in which the weights are tried, both ways on the same seed.
pub struct Mutation {
    pub seed: u32,
    noise: Vec<i32>,
}

impl Mutation {
    pub fn draw(seed: u32, (generation, pair): (u32, usize), weights: usize) -> Self {
        let mut random = Random::new(seed, Purpose::Training).branch(u64::from(generation) << 32 | pair as u64);
        let seed = FIRST_TRAINING_SEED + random.below(FIRST_TRAINING_SEED as usize) as u32;
        // Three even draws are near enough to a bell.
        let mut bell = || 2.0 * (random.unit() + random.unit() + random.unit()) - 3.0;
        Self { seed, noise: (0..weights).map(|_| (SPREAD * bell()).round() as i32).collect() }
    }

    pub fn applied(&self, weights: &[i32], is_mirrored: bool) -> Arc<[i32]> {
        let sign = if is_mirrored { -1 } else { 1 };
        weights.iter().zip(&self.noise).map(|(weight, noise)| weight + sign * noise).collect()
    }
}

/// Each mutation comes with what it earned, and what its mirror image did.
pub fn evolved(weights: &[i32], trials: &[(Mutation, [f64; 2])], generation: u32) -> Arc<[i32]> {
    let gaps: Vec<_> = trials.iter().map(|(_, [plain, mirrored])| plain - mirrored).collect();
    // By rank, so that the scale of the rewards does not matter. A pair is compared only with itself, since each has
    // its own seed and opponent.
    let pull = |gap: f64| {
        let rank = gaps.iter().filter(|other| other.abs() <= gap.abs()).count();
        if gap == 0.0 { 0.0 } else { gap.signum() * rank as f64 / gaps.len() as f64 }
    };
    let pulls: Vec<_> = gaps.iter().map(|&gap| pull(gap)).collect();
    let rate = 1.0 / (1.0 + f64::from(generation) / HALVING);
    let (stride, kept) = (rate * STRIDE / trials.len() as f64, 1.0 - rate * FADING);
    let moved = |(index, &weight): (usize, &i32)| {
        let step: f64 = trials.iter().zip(&pulls).map(|((it, _), pull)| pull * f64::from(it.noise[index])).sum();
        ((f64::from(weight) * kept + stride * step).round() as i32).clamp(-limits::WEIGHT, limits::WEIGHT)
    };
    weights.iter().enumerate().map(moved).collect()
}
