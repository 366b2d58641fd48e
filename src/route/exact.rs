//! The any-angle search, with links: sight of a take-off opens its landing as a new departure.

use super::departures::Departures;
use super::{Query, RELUCTANCE, Route, Stage, smooth};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::links::Crossing;
use crate::motion::TICK;
use crate::navmesh::{Quest, Sight, Spot, Sweep, Window};
use crate::search::Costs;
use std::collections::BTreeMap;

struct Journey<'a> {
    query: &'a Query<'a>,
    outlook: Outlook,
    /// By crossing: the least cost to its exit.
    landings: Costs,
    /// By departure: the cost at which the body's cooldown is over.
    cooled_at: BTreeMap<u32, f64>,
}

/// How crossings are costed while a route is chosen.
#[derive(Clone, Copy)]
struct Outlook {
    /// The share of their slack that is counted on.
    hope: f64,
    /// Seconds added to each. If that is infinite, the route only walks.
    reluctance: f64,
}

/// A jump takes as long over a narrow gap as over a wide one, unless there is floor to stretch it over, and whether that
/// floor lies along the route is known only once there is one. So the best route under each outlook is fitted in turn,
/// until one meets the hopes of the first.
const OUTLOOKS: [Outlook; 3] = [
    Outlook { hope: 1.0, reluctance: RELUCTANCE },
    Outlook { hope: 0.0, reluctance: RELUCTANCE },
    Outlook { hope: 0.5, reluctance: 0.25 },
];

struct Find {
    /// Where the last straight walk began.
    root: u32,
    departure: u32,
    cost: f64,
    what: Found,
}

enum Found {
    Goal(Spot),
    Touch(usize),
    Crossing(u32),
}

impl Quest for Journey<'_> {
    type Find = Find;

    #[inline(always)]
    fn estimate(&self, from: DVec2, window: Option<Window>) -> f64 {
        self.query.estimate.from(from, window)
    }

    fn look(&mut self, &Sight { cone, polygon, root, departure, so_far }: &Sight, mut offer: impl FnMut(f64, Find)) {
        let Query { terrain, goal, estimate, .. } = self.query;
        let to = |point: DVec2| cone.holds(point).then(|| so_far + cone.apex.distance(point));
        let ready = || self.cooled_at.get(&departure).copied().unwrap_or(0.0);
        let to_take_off = |crossing: &Crossing| {
            let cost = to(crossing.entry.at.xz())?;
            Some(if cost < ready() && crossing.cooled_tick.is_some() { ready() } else { cost })
        };
        if let Some(area) = goal.area(polygon) {
            for (entry, cost) in goal.entries(&terrain.mesh, area, cone.apex).filter_map(|at| Some((at, to(at)?))) {
                offer(cost, Find { root, departure, cost, what: Found::Goal(terrain.mesh.spot(polygon, entry)) });
            }
        }
        if self.outlook.reluctance.is_infinite() {
            return;
        }
        for (index, touch) in goal.touches_from(polygon) {
            if let Some(cost) = to_take_off(&touch.crossing).map(|cost| cost + goal.cost_of(touch, &terrain.body)) {
                offer(
                    cost + goal.touch_reluctance(&terrain.body),
                    Find { root, departure, cost, what: Found::Touch(index) },
                );
            }
        }
        for (index, crossing) in self.query.leaving(polygon) {
            let Some(cost) = to_take_off(crossing) else { continue };
            let cost = cost + crossing.cost(&terrain.body) + self.outlook.reluctance * terrain.body.run_speed
                - self.outlook.hope * crossing.slack;
            if self.landings.lower(index, cost) {
                offer(
                    cost + estimate.from(crossing.exit.at.xz(), None),
                    Find { root, departure, cost, what: Found::Crossing(index) },
                );
            }
        }
    }
}

pub(super) fn quickest(query: &Query, from: Spot) -> Option<Route> {
    let sources = |route: &Route| route.stages.iter().filter_map(|stage| stage.source).collect::<Vec<_>>();
    let rank = |route: &Route| route.cost + query.reluctance() * sources(route).len() as f64;
    let hoped = search(query, from, OUTLOOKS[0])?;
    let (hope, mut tried) = (hoped.cost, vec![sources(&hoped)]);
    let known = &mut smooth::Fitted::default();
    let mut best = smooth::fit(query, hoped, known);
    for outlook in &OUTLOOKS[1..] {
        if rank(&best) <= hope * 1.005 || tried[0].is_empty() {
            break;
        }
        let other = search(query, from, *outlook).filter(|other| !tried.contains(&sources(other)));
        tried.extend(other.as_ref().map(sources));
        best = other
            .map(|other| smooth::fit(query, other, known))
            .filter(|other| rank(other) < rank(&best))
            .unwrap_or(best);
    }
    Some(best)
}

fn search(query: &Query, from: Spot, outlook: Outlook) -> Option<Route> {
    let Query { terrain, links, goal, .. } = query;
    let run = |ticks: u32| f64::from(ticks) * TICK * terrain.body.run_speed;
    let mut sweep = Sweep::new(
        &terrain.mesh,
        Journey { query, outlook, landings: Costs::new(links.crossings.len()), cooled_at: BTreeMap::new() },
        f64::INFINITY,
    );
    if query.cooldown > 0 {
        sweep.quest.cooled_at.insert(0, run(query.cooldown));
    }
    // By a departure's root: the crossing that landed there, and the root from which that was walked to.
    let mut landed = BTreeMap::new();
    let mut departures = Departures::begin(&mut sweep, from);
    let (mut root, cost, mut end, mut crossing) = loop {
        let Find { root, departure, cost, what } = sweep.next_find()?;
        match what {
            Found::Goal(spot) => break (root, cost, spot.at, None),
            Found::Touch(index) => {
                break (root, cost, goal.touches[index].crossing.entry.at, Some(goal.touches[index].crossing.clone()));
            }
            Found::Crossing(index) => {
                let Crossing { exit, end, .. } = links.crossings[index as usize];
                let earlier = sweep.quest.cooled_at.get(&departure).copied().unwrap_or(0.0);
                let (next, ready) = (sweep.next_root(), earlier.max(cost + run(end.cooldown)));
                sweep.quest.cooled_at.insert(next, ready);
                landed.extend(departures.land(&mut sweep, exit, cost).map(|departure| (departure, (index, root))));
            }
        }
    };

    let (mut stages, mut source) = (Vec::new(), None);
    loop {
        let (corners, departure) = sweep.corners(root);
        let before = landed.get(&departure).map(|&(index, root)| (index, &links.crossings[index as usize], root));
        let walk: Vec<DVec3> = corners.into_iter().chain([end]).collect();
        let from = before.map_or(from, |(_, crossing, _)| crossing.exit);
        stages.push(Stage { from, walk, crossing: crossing.map(Box::new), source });
        let Some((index, earlier, earlier_root)) = before else { break };
        (root, end, crossing, source) = (earlier_root, earlier.entry.at, Some(earlier.clone()), Some(index));
    }
    stages.reverse();
    Some(Route { stages, cost, is_approximate: false })
}

/// The shortest walk to the ground from which the goal is touched.
pub(super) fn walk_to_goal(query: &Query, from: Spot) -> Option<Vec<DVec3>> {
    let on_foot = Outlook { hope: 0.0, reluctance: f64::INFINITY };
    Some(search(query, from, on_foot)?.stages.pop()?.walk)
}
