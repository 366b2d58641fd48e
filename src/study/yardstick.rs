//! The best route through the nodes that a lap searched, found once however many rules are held against it.

use crate::job::Meter;
use crate::patrol::{Beat, Order};
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BestLength {
    pub length: f64,
    /// True if it is proven that no route is shorter, and false if this is the shortest that was found.
    pub exact: bool,
}

#[derive(Default)]
pub struct Yardstick(Vec<(Arc<Beat>, Vec<u32>, BestLength)>);

impl Yardstick {
    /// Takes note of a lap of the rule `best`.
    pub fn learn(&mut self, beat: &Arc<Beat>, order: &Order) {
        if let Some(exact) = order.is_exact {
            self.0.push((beat.clone(), searched(order), BestLength { length: order.length(), exact }));
        }
    }

    pub async fn best_for(&mut self, beat: &Arc<Beat>, order: &Order, meter: &Meter) -> BestLength {
        let nodes = searched(order);
        let terms = |beat: &Beat| (beat.precision, beat.settings.is_circuit(), beat.settings.budget);
        let known = self
            .0
            .iter()
            .find(|(other, own, _)| terms(other) == terms(beat) && *own == nodes && other.distances == beat.distances);
        if let Some(&(.., best)) = known {
            return best;
        }
        let lap = beat.best_lap(&nodes, meter).await;
        let best = BestLength { length: lap.length(), exact: lap.is_exact == Some(true) };
        self.0.push((beat.clone(), nodes, best));
        best
    }
}

/// The start first.
fn searched(order: &Order) -> Vec<u32> {
    let start = order.stops[0].node;
    [start].into_iter().chain(order.nodes_where(|fate| fate.stop().is_some()).filter(|&node| node != start)).collect()
}
