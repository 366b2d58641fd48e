//! The mean, its confidence interval and the quartiles of a sample.

use crate::geometry::Order;
use schemars::JsonSchema;
use serde::Serialize;

/// Student's t at 97.5%, for one degree of freedom and up. The series is within 0.001 beyond these.
const FEW_FREEDOMS: [f64; 4] = [12.706_205, 4.302_653, 3.182_446, 2.776_445];
const NORMAL: f64 = 1.959_963_985;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    pub count: usize,
    pub mean: f64,
    /// Half the width of the mean's 95% confidence interval, by Student's t. One value has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<f64>,
    /// The least value, the three quartiles and the greatest.
    pub quartiles: [f64; 5],
}

/// Values that are not finite are left out. None if that leaves none.
pub fn summarise(values: &[f64]) -> Option<Summary> {
    let mut values: Vec<_> = values.iter().copied().filter(|value| value.is_finite()).collect();
    values.order_by(f64::total_cmp);
    let (last, count) = (values.len().checked_sub(1)?, values.len() as f64);
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
    let margin = (last > 0).then(|| student(last) * (squares / last as f64 / count).sqrt());
    let quartiles = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
        let place = share * last as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|index| values[index as usize]);
        below + (above - below) * place.fract()
    });
    Some(Summary { count: values.len(), mean, margin, quartiles })
}

/// Abramowitz and Stegun, 26.7.5.
fn student(freedoms: usize) -> f64 {
    let square = NORMAL * NORMAL;
    let terms = [
        (square + 1.0) / 4.0,
        ((5.0 * square + 16.0) * square + 3.0) / 96.0,
        (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
        ((((79.0 * square + 776.0) * square + 1482.0) * square - 1920.0) * square - 945.0) / 92160.0,
    ];
    let series = NORMAL * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedoms as f64));
    FEW_FREEDOMS.get(freedoms - 1).copied().unwrap_or(series)
}
