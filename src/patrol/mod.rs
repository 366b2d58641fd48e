//! Patrols: the order in which an enemy takes its nodes, and the walk through them.

mod beat;
mod best;
mod distances;
mod draw;
mod game_search;
mod metric;
mod node_tree;
mod nodes;
mod order;
mod patroller;
mod plane;
mod pool;
mod search_walk;
mod settings;
mod site;

pub use beat::{Beat, Laps};
#[cfg(feature = "internals")]
pub use best::{BestRoute, MOST_STEPS, best_route};
pub use distances::{Distances, Gauge};
pub use metric::{Metric, Norm};
pub use order::{Fate, Order};
pub use patroller::Patroller;
pub use plane::PlaneRun;
pub use pool::Pool;
pub use settings::{Nodes, PatrolSettings, Rule};

use schemars::JsonSchema;
use serde::Serialize;

/// All but `walked` and `time` are of the first lap.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PatrolReport {
    /// The nodes walked to. The first is not repeated when the route is closed.
    pub order: Vec<u32>,
    /// From node to node along `order`, by the metric.
    pub length: f64,
    /// How many nodes were within the precision of one that was walked to, and so were never walked to themselves.
    pub searched: usize,
    /// By `game-search`: nodes that are too far from the origin, out of its sight, or without a complete path.
    pub dropped: usize,
    /// By `game-search`: targets that were not reached in time, and the nodes that they had struck off.
    pub given_up: usize,
    /// For `best`: true if it is proven that no route is shorter, and false if this is the shortest that was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<bool>,
    /// On a level: the horizontal distance that the body moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walked: Option<f64>,
    /// On a level: seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
}
