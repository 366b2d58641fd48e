//! What is to be solved, and the count of the work spent on it.

use super::BestRoute;
use crate::job::Meter;
use crate::patrol::{Distances, Gauge, Norm};
use std::cell::Cell;

/// A few milliseconds of work.
const SLICE_STEPS: u64 = 300_000;
/// A proof shows that no route is shorter than this share of the best. The rest is room for rounding.
pub const PROVEN_SHARE: f64 = 1.0 - 1e-9;

/// An open route is searched as a loop through one more node, the end, which is at no distance from any other and
/// always comes just before node 0.
pub struct Problem<'a> {
    pub distances: &'a Distances,
    pub precision: f64,
    pub closed: bool,
    /// Of the real nodes. It is also the number of the end.
    pub count: u32,
    pub is_symmetric: bool,
    /// Stands in for an infinite distance, so that differences stay numbers. It is longer than any finite route.
    pub barred: f64,
    pub budget: u64,
    /// The steps that one distance takes.
    pub price: u64,
    steps: Cell<u64>,
    next_pause: u64,
    meter: &'a Meter,
}

impl<'a> Problem<'a> {
    pub async fn new(distances: &'a Distances, precision: f64, closed: bool, budget: u64, meter: &'a Meter) -> Self {
        let needs_powers = matches!(distances.gauge, Gauge::Straight(Norm(power)) if power != 1.0 && power != 2.0);
        let mut problem = Self {
            distances,
            precision,
            closed,
            count: distances.nodes.len() as u32,
            is_symmetric: true,
            barred: f64::MAX,
            budget,
            price: if needs_powers { 25 } else { 1 },
            steps: Cell::new(0),
            next_pause: 0,
            meter,
        };
        if let Gauge::Table(_) = distances.gauge {
            problem.survey_table().await;
        }
        problem
    }

    async fn survey_table(&mut self) {
        let mut longest = f64::MIN_POSITIVE;
        for from in 0..self.count {
            for to in 0..self.count {
                let distance = self.distance(from, to);
                self.is_symmetric = self.is_symmetric && distance == self.distance(to, from);
                longest = if distance.is_finite() { longest.max(distance) } else { longest };
            }
            self.pace().await;
        }
        self.barred = longest * f64::from(self.count + 1);
    }

    pub fn distance(&self, from: u32, to: u32) -> f64 {
        self.spend(self.price);
        self.distances.between(from, to)
    }

    /// Like `distance`, but finite, and for the end too.
    pub fn cost(&self, from: u32, to: u32) -> f64 {
        if from == to || from.max(to) == self.count { 0.0 } else { self.distance(from, to).min(self.barred) }
    }

    pub fn covers(&self, stop: u32, node: u32) -> bool {
        stop == node || self.distance(stop, node) < self.precision
    }

    pub fn route(&self, stops: Vec<u32>) -> BestRoute {
        let home = (self.closed && stops.len() > 1).then_some(&0);
        let legs = stops.iter().zip(stops.iter().skip(1).chain(home));
        let length = legs.fold(0.0, |length, (&from, &to)| length + self.distance(from, to));
        BestRoute { stops, length, is_exact: false }
    }

    /// Replaces `best` if these stops make a shorter route.
    pub fn offer(&self, stops: Vec<u32>, best: &mut BestRoute) {
        let route = self.route(stops);
        if route.length < best.length {
            *best = route;
        }
    }

    /// A step is about the work of one distance.
    pub fn spend(&self, steps: u64) {
        self.steps.set(self.steps.get() + steps);
    }

    pub fn spent(&self) -> u64 {
        self.steps.get()
    }

    /// Ends the slice if it is due.
    pub async fn pace(&mut self) {
        const SHARES: u64 = 10_000;
        if self.spent() >= self.next_pause {
            self.next_pause = self.spent() + SLICE_STEPS;
            let done = (self.spent() * SHARES / self.budget.max(1)).min(SHARES);
            self.meter.pause(done as usize, SHARES as usize).await;
        }
    }

    /// Whether fewer steps than `limit` are spent. It also ends the slice if it is due.
    pub async fn is_within(&mut self, limit: u64) -> bool {
        self.pace().await;
        self.spent() < limit
    }
}
