use crate::geometry::DVec2;
use glam::IVec2;
use serde::{Deserialize, Serialize};

/// Cells between two samples: a power of two.
const SPACING: i32 = 4;

/// The real height of the ground under some polygons. On terrain, a polygon's corners alone are metres out.
#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Heights {
    pub lowest: f64,
    pub highest: f64,
    first: DVec2,
    /// In metres.
    spacing: f64,
    counts: IVec2,
    /// Above `lowest`; NaN where there is no ground near. Empty when all is level.
    samples: Vec<f32>,
}

impl Heights {
    pub fn level(height: f64) -> Self {
        Self { lowest: height, highest: height, ..Self::default() }
    }

    /// From cells whose places run from zero, which is at `first`, to `last`, and whose heights lie between two. A sample
    /// is of the cell `at` its place, or else of the nearest on the `rim`.
    #[inline(never)]
    pub fn sample(
        (at, rim): (impl Fn(IVec2) -> Option<f64>, impl Iterator<Item = (IVec2, f64)>),
        (last, (lowest, highest)): (IVec2, (f64, f64)),
        first: DVec2,
        cell: f64,
    ) -> Self {
        if highest - lowest < 1e-4 {
            return Self::level(highest);
        }
        let counts = (last + SPACING / 2) / SPACING + 1;
        let mut nearest = [(i32::MAX, f32::NAN)].repeat(counts.element_product() as usize);
        for (place, height) in rim {
            let sample = (place + SPACING / 2) >> SPACING.ilog2();
            let (distance, kept) =
                (place.distance_squared(sample * SPACING), &mut nearest[(sample.y * counts.x + sample.x) as usize]);
            if distance < kept.0 {
                *kept = (distance, (height - lowest) as f32);
            }
        }
        let (mut samples, mut sample) = (Vec::with_capacity(nearest.len()), IVec2::ZERO);
        for (_, beside) in nearest {
            samples.push(at(sample * SPACING).map_or(beside, |height| (height - lowest) as f32));
            sample = if sample.x + 1 == counts.x { IVec2::new(0, sample.y + 1) } else { sample + IVec2::X };
        }
        Self { lowest, highest, first, spacing: cell * f64::from(SPACING), counts, samples }
    }

    pub fn at(&self, point: DVec2) -> f64 {
        if self.samples.is_empty() {
            return self.lowest;
        }
        let position = ((point - self.first) / self.spacing).clamp(DVec2::ZERO, (self.counts - 1).as_dvec2());
        let (mut sum, mut weights) = (0.0, 0.0);
        let (before, last) = (position.as_ivec2(), self.counts - 1);
        let mut add = |sample: IVec2| {
            let height =
                f64::from(self.samples[(sample.y.min(last.y) * self.counts.x + sample.x.min(last.x)) as usize]);
            let weight = (1.0 - (position - sample.as_dvec2()).abs()).element_product() + 1e-9;
            if !height.is_nan() {
                (sum, weights) = (sum + height * weight, weights + weight);
            }
        };
        add(before);
        add(before + IVec2::X);
        add(before + IVec2::Y);
        add(before + IVec2::ONE);
        if weights > 0.0 { self.lowest + sum / weights } else { self.lowest.midpoint(self.highest) }
    }
}
