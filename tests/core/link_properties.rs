//! Links are sound, complete and quick, on random levels and real ones. `--nocapture` prints the figures.

use crate::corpus::real_level;
use crate::support::*;
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use serde_json::{Value, json};
use wayleap::LegStatus;
use wayleap::internals::*;

/// Platforms of any size, height and angle over a void: some floating, some overlapping, with crates and walls on them.
fn platforms(dice: &mut Dice, count: usize, side: f64) -> Vec<Value> {
    let platform = |dice: &mut Dice| {
        let size = DVec3::new(dice.between(1.5, 7.0), [0.3, 5.0][dice.below(2)], dice.between(1.5, 7.0));
        let top = DVec3::new(dice.between(0.0, side), dice.between(0.0, 3.5), dice.between(0.0, side));
        let size = if dice.below(6) == 0 { size * DVec3::new(0.1, 1.0, 1.0) } else { size };
        json!({ "min": (top - size).to_array(), "max": top.to_array(), "yaw": dice.between(0.0, 90.0) * dice.below(2) as f64 })
    };
    let ground = (dice.below(2) == 0).then(|| floor(side * 0.7, side * 0.7));
    (0..count).map(|_| platform(dice)).chain(ground).chain([block([-9.0, -1.0, 0.0], [-5.0, 1.0, 4.0])]).collect()
}

fn any_body(dice: &mut Dice) -> Body {
    let (radius, air_control) = (dice.between(0.25, 0.5), [0.0, 0.0, 6.0][dice.below(3)]);
    Body {
        radius,
        air_control,
        run_speed: dice.between(4.0, 9.0),
        jump_speed: dice.between(6.0, 10.0),
        ..Body::default()
    }
}

/// Runs routes that were planned between random spots, and lists those that were not completed at the first try.
fn misses(navigator: &Navigator, dice: &mut Dice, count: usize, mut each_tick: impl FnMut(&Motion)) -> Vec<String> {
    let mesh = &navigator.terrain.mesh;
    let pairs = std::iter::repeat_with(|| [dice.spot(mesh), dice.spot(mesh)]);
    let planned = pairs.filter(|&[from, to]| navigator.route(from, &Goal::spot(to), &[]).is_some()).take(count);
    let outcomes = planned.map(|[from, to]| (from.at, to.at, run_leg(navigator, from.at, to.at, &mut each_tick)));
    let missed =
        outcomes.filter(|(.., leg)| leg.as_ref().is_none_or(|leg| leg.status != LegStatus::Reached || leg.replans > 0));
    missed
        .map(|(from, to, leg)| format!("{from} to {to}: {:?}", leg.map(|leg| (leg.status, leg.replans, leg.closest))))
        .collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_planned_route_is_completed_by_the_mover(seed: u32) {
        let mut dice = Dice::new(seed);
        let (boxes, body) = (Placement::random(&mut dice).solids(&platforms(&mut dice, 14, 20.0)), any_body(&mut dice));
        let navigator = jumper(level_of(&boxes), body);
        let mut take_off = None;
        let missed = misses(&navigator, &mut dice, 8, |motion| {
            assert!(least_clearance(motion.feet, &body, &boxes) > -1e-5);
            let before = take_off.filter(|_| motion.grounded).unwrap_or((motion.feet, true));
            assert!(before.1 || before.0.y - motion.feet.y <= body.max_drop + 1e-3);
            take_off = Some(if motion.grounded { (motion.feet, true) } else { (take_off.map_or(motion.feet, |(feet, _)| feet), false) });
        });
        prop_assert!(missed.is_empty(), "seed {seed}: {missed:?}");
    }
}

#[derive(Default, Debug)]
struct Coverage {
    safe: usize,
    routed: usize,
    /// The same, of those that land on another island.
    between_islands: usize,
    routed_between: usize,
}

impl Coverage {
    #[track_caller]
    fn assert_whole(&self) {
        assert!(self.between_islands > 0, "{self:?} has no sample between islands");
        assert_eq!([self.routed, self.routed_between], [self.safe, self.between_islands]);
    }
}

/// Flies jumps and drops with no help from the link generator, and asks for a route to wherever they land safely.
fn fly_at_random(navigator: &Navigator, dice: &mut Dice, flights: usize, coverage: &mut Coverage) {
    let (terrain, body) = (&navigator.terrain, &navigator.terrain.body);
    let (mover, mut flown) = (terrain.mover(), 0);
    while flown < flights {
        let from = dice.spot(&terrain.mesh);
        let Some(start) = terrain.stand_on(from) else { continue };
        let input = jumping_if(dice.below(3) > 0, dice.direction() * dice.between(0.0, 1.0).sqrt());
        let run_up = std::iter::successors(Some(start), |&motion| Some(mover.step(motion, input)));
        let Some(leaving) = run_up.take(20).find(|motion| !motion.grounded) else { continue };
        flown += 1;
        let flight = std::iter::successors(Some(leaving), |&motion| Some(mover.step(motion, Input::default())));
        let end = flight
            .take(200)
            .find(|motion| motion.grounded)
            .filter(|end| start.feet.y.max(leaving.feet.y) - end.feet.y <= body.max_drop);
        let Some(to) = end.and_then(|end| terrain.spots_underfoot(end.feet, 0.0).next()) else { continue };
        let is_routed = navigator.links.islands_from(terrain, start.feet)[terrain.island(to) as usize];
        let is_between = terrain.island(from) != terrain.island(to);
        coverage.safe += 1;
        coverage.routed += usize::from(is_routed);
        coverage.between_islands += usize::from(is_between);
        coverage.routed_between += usize::from(is_between && is_routed);
    }
}

#[test]
fn random_flights_that_land_safely_have_a_route() {
    let (mut dice, mut coverage) = (Dice::new(5), Coverage::default());
    for _ in 0..sample(100) {
        let navigator = jumper(level_of(&platforms(&mut dice, 14, 20.0)), Body::default());
        fly_at_random(&navigator, &mut dice, 200, &mut coverage);
    }
    println!("random levels: {coverage:?}");
    coverage.assert_whole();
}

#[test]
#[ignore = "needs WAYLEAP_CORPUS"]
fn on_real_levels_flights_that_land_safely_have_a_route() {
    for name in ["recast_nav_test", "recast_dungeon", "recast_undulating"] {
        let (navigator, mut dice, mut coverage) =
            (jumper(real_level(name), Body::default()), Dice::new(7), Coverage::default());
        let (links, areas) = (&navigator.links, navigator.terrain.mesh.island_areas());
        let largest = (0..areas.len()).max_by(|&a, &b| areas[a].total_cmp(&areas[b])).unwrap();
        let reached: f64 = areas
            .iter()
            .zip(links.islands.reached_from(largest as u32))
            .filter(|(_, reached)| *reached)
            .map(|(area, _)| area)
            .sum();
        println!(
            "{name}: {:?}, {} links; from the largest island, {:.0} m² on foot and {reached:.0} m² with links",
            links.tally,
            links.links.len(),
            areas[largest]
        );

        fly_at_random(&navigator, &mut dice, 20_000, &mut coverage);
        println!("{name}: {coverage:?}");
        coverage.assert_whole();
    }
}

/// Every jump and drop between points 0.1 m apart along the navmesh's walls, each flown by the mover. A jump that
/// fails from the wall is tried again from farther back.
struct DenseGraph {
    spots: Vec<Spot>,
    /// By spot: the spots that it walks or crosses to, and the metres of running that each takes.
    onward: Vec<Vec<(usize, f64)>>,
}

impl DenseGraph {
    fn new(terrain: &Terrain) -> Self {
        let (mesh, body, prover) = (&terrain.mesh, &terrain.body, Prover::new(terrain, 0.0));
        let along = |wall: &Edge| {
            let (wall, count) = (*wall, (wall.from.distance(wall.to) / 0.1).ceil());
            (0..count as usize).map(move |index| mesh.spot(wall.polygon, wall.from.lerp(wall.to, index as f64 / count)))
        };
        let spots: Vec<_> = mesh.edges.iter().filter(|edge| edge.twin.is_none()).flat_map(along).collect();
        let cost = |from: Spot, to: Spot| {
            let (direction, distance) = (to.at - from.at).xz().normalize_and_length();
            let leaves_at_once =
                |spot: Spot, way: DVec2| mesh.walk_toward(spot, spot.at.xz() + way * 0.05).at.distance(spot.at) < 0.01;
            let in_range = body.jump_range(to.at.y - from.at.y).is_some_and(|range| distance <= range);
            (in_range && leaves_at_once(from, direction) && leaves_at_once(to, -direction)).then_some(())?;
            let from_back =
                |back: f64| prover.jump(mesh.walk_toward(from, from.at.xz() - direction * back), to.at, false).ok();
            let tries = [prover.drop(from, to.at).ok(), [0.0, 0.5, 1.2].into_iter().find_map(from_back)];
            let landed =
                tries.into_iter().flatten().filter(|crossing| mesh.walk_straight(crossing.exit, to.at).is_some());
            landed
                .map(|one| from.at.distance(one.entry.at) + one.cost(body) + one.exit.at.distance(to.at))
                .min_by(f64::total_cmp)
        };
        let onward = |&from: &Spot| {
            let ways = spots
                .iter()
                .map(|&to| cost(from, to).into_iter().chain(straight_walk(mesh, from, to)).min_by(f64::total_cmp));
            ways.enumerate().filter_map(|(index, cost)| Some((index, cost?))).collect()
        };
        Self { onward: spots.iter().map(onward).collect(), spots }
    }

    fn quickest(&self, mesh: &NavMesh, from: Spot, to: Spot) -> Option<(Vec<DVec3>, f64)> {
        let spots: Vec<_> = self.spots.iter().copied().chain([from, to]).collect();
        let (start, end) = (self.spots.len(), self.spots.len() + 1);
        let onward = |&at: &usize| {
            let walks = (if at == start { 0 } else { end }..=end)
                .filter_map(|next| Some((next, straight_walk(mesh, spots[at], spots[next])?)));
            let all = walks.chain(self.onward.get(at).into_iter().flatten().copied());
            all.map(|(next, cost)| (next, (cost * 1e6) as u64)).collect::<Vec<_>>()
        };
        let (path, cost) = dijkstra(&start, onward, |&at| at == end)?;
        Some((path.into_iter().map(|at| spots[at].at).collect(), cost as f64 / 1e6))
    }
}

fn straight_walk(mesh: &NavMesh, from: Spot, to: Spot) -> Option<f64> {
    (mesh.island(from.polygon) == mesh.island(to.polygon)).then(|| mesh.walk_straight(from, to.at))??;
    Some(from.at.xz().distance(to.at.xz()))
}

#[test]
fn routes_are_about_as_quick_as_dijkstra_over_dense_crossings() {
    let (mut dice, mut ratios) = (Dice::new(11), Vec::new());
    for _ in 0..sample(40) {
        let navigator = jumper(level_of(&platforms(&mut dice, 5, 11.0)), Body::default());
        let (mesh, dense) = (&navigator.terrain.mesh, DenseGraph::new(&navigator.terrain));
        for [from, to] in (0..8).map(|_| [dice.spot(mesh), dice.spot(mesh)]) {
            let Some((path, least)) = dense.quickest(mesh, from, to) else { continue };
            let ours = route(&navigator, from, to, RouteSearch::Exact).map_or(f64::INFINITY, |route| route.cost);
            if ours > 1.03 * least {
                println!("{ours} against {least} by {path:.2?}");
            }
            ratios.push(ours / least);
        }
    }
    ratios.sort_by(f64::total_cmp);
    let (within, median) = (ratios.partition_point(|&ratio| ratio <= 1.03), ratios[ratios.len() / 2]);
    println!(
        "{within} of {} routes within 3%; median {median:.4}, worst {:.4}",
        ratios.len(),
        ratios[ratios.len() - 1]
    );
    assert!(
        within as f64 >= 0.98 * ratios.len() as f64 && median <= 1.0 && ratios.iter().all(|ratio| ratio.is_finite())
    );
}
