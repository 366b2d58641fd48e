use crate::geometry::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The distance used for the choice of node, the precision and the length alike.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    Euclidean,
    Manhattan,
    /// With this power, from 1 to 100.
    Minkowski(f64),
    /// On a level: the metres of the shortest route, in plan.
    Path,
    /// On a level: the seconds of the quickest route.
    Time,
}

/// A straight-line metric, by its power.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Norm(pub f64);

impl Metric {
    /// None for those that follow routes.
    pub fn norm(self) -> Option<Norm> {
        match self {
            Self::Euclidean => Some(Norm::EUCLIDEAN),
            Self::Manhattan => Some(Norm(1.0)),
            Self::Minkowski(power) => Some(Norm(power)),
            Self::Path | Self::Time => None,
        }
    }
}

impl Norm {
    pub const EUCLIDEAN: Self = Self(2.0);

    pub fn length(self, offset: DVec3) -> f64 {
        let offset = offset.abs();
        match self.0 {
            2.0 => offset.length(),
            1.0 => offset.element_sum(),
            _ if offset == DVec3::ZERO => 0.0,
            power => {
                // Scaled by the longest part, so that a high power neither overflows nor vanishes.
                let longest = offset.max_element();
                longest * libm::pow((offset / longest).map(|part| libm::pow(part, power)).element_sum(), 1.0 / power)
            }
        }
    }
}
