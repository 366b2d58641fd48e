//! The route that the search starts from. It is found whatever the budget.

use super::BestRoute;
use super::problem::Problem;
use crate::patrol::{Gauge, Pool};

/// The route of the rule `nearest`, or one that is shorter.
pub async fn route(problem: &mut Problem<'_>) -> BestRoute {
    if let Gauge::Straight(_) = problem.distances.gauge {
        let stops = in_space(problem).await;
        return problem.route(stops);
    }
    let stops = in_table(problem, &vec![0; problem.count as usize]).await;
    let mut best = problem.route(stops);
    // The nearest node may be down a drop with no way back. Those that reach the most others have to come first.
    let mut out_of_reach = Vec::new();
    for from in 0..problem.count {
        out_of_reach.push((0..problem.count).filter(|&to| problem.distance(from, to).is_infinite()).count());
        problem.pace().await;
    }
    let stops = in_table(problem, &out_of_reach).await;
    problem.offer(stops, &mut best);
    best
}

async fn in_space(problem: &mut Problem<'_>) -> Vec<u32> {
    problem.pace().await;
    let mut unsearched = Pool::new(problem.distances, 1..problem.count);
    let (mut stops, mut next) = (Vec::new(), Some(0));
    while let Some(stop) = next {
        stops.push(stop);
        unsearched.take_within(stop, problem.precision, |_| problem.spend(problem.price));
        next = unsearched.take_nearest(stop, stop);
        problem.spend(40 + 20 * problem.price);
        problem.pace().await;
    }
    stops
}

/// Goes on to the nearest unsearched node of the lowest tier.
async fn in_table(problem: &mut Problem<'_>, tiers: &[usize]) -> Vec<u32> {
    let mut unsearched: Vec<_> = (1..problem.count).collect();
    let (mut stops, mut next) = (Vec::new(), Some(0));
    while let Some(stop) = next {
        stops.push(stop);
        unsearched.retain(|&node| !problem.covers(stop, node));
        let ranks = unsearched.iter().map(|&node| (tiers[node as usize], problem.distance(stop, node), node));
        next = ranks.reduce(|best, rank| if rank < best { rank } else { best }).map(|rank| rank.2);
        problem.pace().await;
    }
    stops
}
