//! The rule `best`: the shortest route that walks to every node, or to one that is within the precision of it.

mod cover;
mod gates;
mod greedy;
mod kicks;
mod neighbours;
mod one_tree;
mod problem;
mod reorder;
mod search;
mod subsets;
mod tour;
mod twins;

use super::Distances;
use crate::job::Meter;
use problem::Problem;
use search::Search;
use twins::Twins;

/// The largest budget that a user may give: a minute or two of work.
pub const MOST_STEPS: u64 = 5_000_000_000;
/// The default budget is so many steps times the square root of the node count, but within `DEFAULT_RANGE`.
const DEFAULT_STEPS: u64 = 1_500_000;
const DEFAULT_RANGE: [u64; 2] = [15_000_000, 250_000_000];
/// No proof is tried for more nodes. A set of them fits in a `u128`.
const MOST_PROVEN_NODES: u32 = 128;

#[derive(Clone, Debug)]
pub struct BestRoute {
    /// They start with node 0, which is not repeated at the end.
    pub stops: Vec<u32>,
    /// With the way home, if the route is closed.
    pub length: f64,
    /// Whether it is proven that no route is shorter by more than a billionth.
    pub is_exact: bool,
}

/// `budget` is in steps of work, so the result is the same on every machine.
pub async fn best_route(
    distances: &Distances,
    precision: f64,
    closed: bool,
    budget: Option<u64>,
    meter: &Meter,
) -> BestRoute {
    let default = (DEFAULT_STEPS * (distances.nodes.len() as u64).isqrt()).clamp(DEFAULT_RANGE[0], DEFAULT_RANGE[1]);
    let twins = Twins::find(distances);
    let distinct = twins.as_ref().map_or(distances, |twins| &twins.distinct);
    let problem = Problem::new(distinct, precision, closed, budget.unwrap_or(default).min(MOST_STEPS), meter).await;
    let mut route = solve(problem).await;
    if let Some(twins) = twins {
        route.stops = twins.restore(&route.stops, precision);
    }
    route
}

async fn solve(mut problem: Problem<'_>) -> BestRoute {
    let mut best = greedy::route(&mut problem).await;
    if best.length == 0.0 {
        return BestRoute { is_exact: true, ..best };
    }
    let (count, budget) = (problem.count, problem.budget);
    if count > MOST_PROVEN_NODES && problem.spent() >= budget {
        return best;
    }
    let mut search = Search::new(problem, &best.stops).await;
    if count <= MOST_PROVEN_NODES {
        // A proof is quick only if it starts from a route that is nearly the shortest.
        search.improve((u64::from(count).pow(3) * 5).min(budget / 4), &mut best).await;
        let problem = &mut search.problem;
        best.is_exact = one_tree::prove(problem, budget / 2, &mut best).await
            || subsets::prove(problem, budget / 4 * 3, &mut best).await;
    }
    if !best.is_exact {
        search.improve(budget, &mut best).await;
    }
    best
}
