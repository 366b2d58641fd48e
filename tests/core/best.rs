//! The rule `best`, against brute force, known optima and the rule `nearest`. `--nocapture` prints the figures.

use crate::support::*;
use wayleap::internals::*;

fn straight(nodes: impl IntoIterator<Item = DVec3>, power: f64) -> Distances {
    Distances { nodes: nodes.into_iter().collect(), gauge: Gauge::Straight(Norm(power)) }
}

fn on_plane(x: f64, y: f64) -> DVec3 {
    DVec3::new(x, 0.0, -y)
}

/// As a scenario's `random` places them.
fn scattered(count: usize, seed: u32) -> Distances {
    let mut random = NodeRandom::new(seed);
    straight((0..count).map(|_| on_plane(random.unit(), random.unit())), 2.0)
}

/// The shortest ways over random one-way roads. No road leads back up from one floor to a higher one.
fn roads(count: usize, floors: usize, dice: &mut Dice) -> Distances {
    let floor: Vec<_> = (0..count).map(|node| if node == 0 { 0 } else { dice.below(floors) }).collect();
    let mut rows = vec![f64::INFINITY; count * count];
    for (from, to) in pairs(count).filter(|&(from, to)| floor[from] <= floor[to]) {
        rows[from * count + to] = if from == to { 0.0 } else { dice.between(0.02, 1.5) };
    }
    for (via, (from, to)) in (0..count).flat_map(|via| pairs(count).map(move |pair| (via, pair))) {
        rows[from * count + to] = rows[from * count + to].min(rows[from * count + via] + rows[via * count + to]);
    }
    Distances { nodes: vec![DVec3::ZERO; count], gauge: Gauge::Table(rows) }
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |from| (0..count).map(move |to| (from, to)))
}

struct Case {
    distances: Distances,
    precision: f64,
    closed: bool,
}

impl Case {
    fn new(distances: Distances, precision: f64, closed: bool) -> Self {
        Self { distances, precision, closed }
    }

    fn random(count: usize, dice: &mut Dice) -> Self {
        let (kind, closed, power) = (dice.below(4), dice.below(2) == 0, [1.0, 2.0, 2.0, 3.5][dice.below(4)]);
        let distances = match kind {
            0 => straight((0..count).map(|_| DVec3::from([(); 3].map(|()| dice.between(0.0, 1.0)))), power),
            // Ties, twins, and nodes at exactly the precision.
            1 => straight((0..count).map(|_| on_plane(dice.below(6) as f64, dice.below(6) as f64) / 4.0), power),
            2 => roads(count, 1, dice),
            _ => roads(count, if closed { 1 } else { 3 }, dice),
        };
        Self::new(distances, [0.0, 0.0, 0.25, 0.5, dice.between(0.0, 0.8)][dice.below(5)], closed)
    }

    fn nodes(&self) -> std::ops::Range<u32> {
        0..self.distances.nodes.len() as u32
    }

    fn is_covered(&self, node: u32, stops: &[u32]) -> bool {
        stops.iter().any(|&stop| stop == node || self.distances.between(stop, node) < self.precision)
    }

    fn length(&self, stops: &[u32]) -> f64 {
        let home = if self.closed { self.distances.between(stops[stops.len() - 1], 0) } else { 0.0 };
        stops.windows(2).map(|leg| self.distances.between(leg[0], leg[1])).sum::<f64>() + home
    }

    fn nearest(&self) -> f64 {
        let (mut stops, mut left): (_, Vec<_>) = (vec![0], self.nodes().collect());
        loop {
            let here = stops[stops.len() - 1];
            left.retain(|&node| !self.is_covered(node, &[here]));
            let distance = |node: &&u32| self.distances.between(here, **node);
            let Some(&next) = left.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else { break };
            stops.push(next);
        }
        self.length(&stops)
    }

    /// Every order of every subset that begins with these stops.
    fn brute_force(&self, stops: &mut Vec<u32>) -> f64 {
        let is_complete = self.nodes().all(|node| self.is_covered(node, stops));
        let mut least = if is_complete { self.length(stops) } else { f64::INFINITY };
        for node in self.nodes() {
            if !stops.contains(&node) {
                stops.push(node);
                least = least.min(self.brute_force(stops));
                stops.pop();
            }
        }
        least
    }

    /// The same as brute force, with the shortest walk kept for each set of stops and last stop.
    fn over_all_subsets(&self) -> f64 {
        let mut walks = vec![vec![f64::INFINITY; self.nodes().len()]; 1 << self.nodes().len()];
        let mut least = f64::INFINITY;
        walks[1][0] = 0.0;
        for set in (1..walks.len()).step_by(2) {
            let (stops, others): (Vec<_>, Vec<_>) = self.nodes().partition(|node| set >> node & 1 == 1);
            let is_complete = others.iter().all(|&node| self.is_covered(node, &stops));
            for &last in &stops {
                let walk = walks[set][last as usize];
                least = if is_complete { least.min(walk + self.length(&[last])) } else { least };
                for &next in &others {
                    let onward = &mut walks[set | 1 << next][next as usize];
                    *onward = onward.min(walk + self.distances.between(last, next));
                }
            }
        }
        least
    }

    /// Also checks all that must hold for any route.
    #[track_caller]
    fn solve(&self, budget: Option<u64>) -> BestRoute {
        let route = at_once(best_route(&self.distances, self.precision, self.closed, budget, &Meter::unread()));
        let distinct: std::collections::BTreeSet<_> = route.stops.iter().collect();
        assert_eq!((route.stops[0], distinct.len()), (0, route.stops.len()));
        assert!(self.nodes().all(|node| distinct.contains(&node) || self.is_covered(node, &route.stops)));
        assert_eq!(route.length, self.length(&route.stops));
        assert!(route.length.is_finite() && route.length <= self.nearest());
        route
    }
}

#[track_caller]
fn assert_proven(route: &BestRoute, length: f64) {
    assert!(route.is_exact);
    assert_near(route.length, length, 1e-9 * length);
}

#[test]
fn the_papers_case_is_proven_to_be_what_exhaustive_search_gives() {
    let route = Case::new(scattered(30, 42), 0.2, false).solve(None);
    assert!(route.is_exact);
    assert_near(route.length, 2.648403, 1e-6);
}

#[test]
fn the_papers_set_up_is_proven_for_other_seeds_and_with_no_precision() {
    for (precision, seeds) in [(0.2, sample(1000)), (0.0, sample(100))] {
        let cases = (0..seeds as u32).map(|seed| Case::new(scattered(30, seed), precision, false));
        let proven = cases.filter(|case| case.solve(None).is_exact).count();
        println!("30 nodes, precision {precision}: {proven} of {seeds} seeds proven");
        assert!(proven >= seeds - seeds / 100);
    }
}

#[test]
fn a_few_nodes_give_what_brute_force_gives() {
    let mut dice = Dice::new(1);
    for index in 0..sample(1600) {
        let case = Case::random(1 + index % 8, &mut dice);
        assert_proven(&case.solve(None), case.brute_force(&mut vec![0]));
    }
}

/// With a small budget the local search leaves the exact one more to do, and the proof may be cut short.
#[test]
fn whatever_is_called_exact_is_the_shortest() {
    let mut dice = Dice::new(2);
    for index in 0..sample(400) {
        let case = Case::random(12 + index % 2, &mut dice);
        let shortest = case.over_all_subsets();
        assert_proven(&case.solve(None), shortest);
        for route in [0, 2_000, 6_000, 20_000].map(|budget| case.solve(Some(budget))) {
            assert!(route.length > shortest - 1e-9 && (!route.is_exact || route.length < shortest + 1e-8));
        }
    }
}

/// Nodes that node 0 covers, and that cover nothing else, change no optimum but are too many for a proof.
#[test]
fn the_local_search_alone_comes_close_to_the_proven_length() {
    for (seed, precision) in (0..).zip([1e-6, 0.15, 0.2, 0.25, 1e-6, 0.15, 0.2, 0.25]) {
        let mut case = Case::new(scattered(30, seed), precision, seed < 4);
        let (exact, start) = (case.solve(None), case.distances.nodes[0]);
        case.distances.nodes.extend((1..=100).map(|index| start + DVec3::Y * 1e-12 * f64::from(index)));
        let found = case.solve(Some(2_000_000));
        assert!(exact.is_exact && !found.is_exact);
        assert_near(found.length, exact.length, 0.01 * exact.length);
    }
}

#[test]
fn any_budget_gives_a_valid_route_that_is_no_longer_than_the_nearest_rules() {
    let mut dice = Dice::new(3);
    for _ in 0..sample(320) {
        let case = Case::random(2 + dice.below(150), &mut dice);
        for budget in [0, dice.below(50_000), dice.below(400_000)] {
            case.solve(Some(budget as u64));
        }
    }
}

#[test]
fn a_one_way_drop_is_taken_last_however_near_it_is() {
    let rows = vec![0.0, 1.0, 5.0, f64::INFINITY, 0.0, f64::INFINITY, 5.0, 6.0, 0.0];
    let case = Case::new(Distances { nodes: vec![DVec3::ZERO; 3], gauge: Gauge::Table(rows) }, 0.0, false);
    assert_eq!(case.solve(Some(0)).stops, [0, 2, 1]);
}

#[test]
fn degenerate_layouts_have_their_obvious_lengths() {
    let length = |distances, precision, closed| Case::new(distances, precision, closed).solve(Some(2_000_000)).length;
    let line = |gap: f64| straight((0..300).map(|index| DVec3::X * gap * f64::from((index * 7 + 100) % 300)), 2.0);
    assert_eq!(length(line(1.0), 0.0, false), 100.0 + 299.0);
    assert_eq!(length(line(3e9), 0.0, true), 2.0 * 299.0 * 3e9);
    // The precision is strict, so each end is covered from 9 away and not from 10.
    assert_eq!(length(line(1.0), 10.0, true), 2.0 * (299.0 - 18.0));
    assert_eq!(length(line(1.0), 1e6, true), 0.0);
    assert_eq!(length(straight([DVec3::ONE; 500], 3.0), 0.0, true), 0.0);
    let corners = (0..600).map(|index| on_plane(f64::from(index % 2), f64::from(index / 2 % 2)));
    assert_eq!(length(straight(corners, 2.0), 0.0, true), 4.0);
}

#[test]
fn a_shuffled_grid_is_walked_in_nearly_all_unit_steps() {
    let grid = (0..400).map(|index| index * 77 % 400).map(|cell| on_plane(f64::from(cell % 20), f64::from(cell / 20)));
    assert_near(Case::new(straight(grid, 2.0), 0.0, true).solve(Some(3_000_000)).length, 400.0, 2.0);
}

#[test]
fn tight_clusters_are_taken_in_the_best_order_for_their_centres() {
    let (centres, offsets) = (Case::new(scattered(30, 5), 0.0, true), scattered(450, 6));
    let nodes = offsets.nodes.iter().zip(centres.distances.nodes.iter().cycle()).map(|(offset, at)| at + offset * 1e-6);
    let shortest = centres.solve(None).length;
    assert_near(Case::new(straight(nodes, 2.0), 0.0, true).solve(Some(10_000_000)).length, shortest, 0.01 * shortest);
}

#[test]
fn a_job_takes_many_slices_and_ends_with_the_same_route() {
    let case = Case::new(scattered(3000, 1), 0.2, false);
    let expected = case.solve(Some(3_000_000));
    let mut job =
        Job::new(|meter| async move { best_route(&case.distances, 0.2, false, Some(3_000_000), &meter).await });
    let (slices, route) = (1..).find_map(|slices| Some((slices, job.advance()?))).unwrap();
    assert!(slices >= 8 && job.share() > 0.8);
    assert_eq!(route.stops, expected.stops);
}

/// The published lengths are sums of rounded distances.
#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn closed_routes_are_within_two_percent_of_tsplibs_optima() {
    for (name, optimum) in [("berlin52.tsp", 7542.0), ("a280.tsp", 2579.0), ("pr1002.tsp", 259_045.0)] {
        let points = read_points(name, crate::corpus::read(&format!("points/{name}")).as_bytes()).unwrap();
        let case = Case::new(straight(points.iter().map(|point| on_plane(point[0], point[1])), 2.0), 0.0, true);
        // The default budget in a thorough run, and a part of it otherwise.
        let route = case.solve((sample(8) < 8).then_some(5_000_000));
        println!("{name}: {:.1}, {:.2}% over", route.length, (route.length / optimum - 1.0) * 100.0);
        assert_near(route.length, optimum, 0.02 * optimum);
        assert!(route.is_exact || name != "berlin52.tsp");
    }
}
