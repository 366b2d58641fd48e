//! The cost from one spot to each of many, in a single sweep.

use super::corridor::Portals;
use super::departures::Departures;
use super::paced::POINTS;
use super::{Goal, Navigator};
use crate::geometry::{DVec2, Order, Vec3Swizzles, plan};
use crate::links::Crossing;
use crate::moves::Move;
use crate::navmesh::{Quest, Sight, Spot, Sweep, Window};
use crate::search::Costs;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Toll {
    /// In plan. A teleport has none.
    Metres,
    Seconds,
}

struct Spread<'a> {
    navigator: &'a Navigator,
    toll: Toll,
    /// Each with its place in the caller's list, in order of polygon.
    targets: Vec<(Spot, usize)>,
    landings: Costs,
}

enum Found {
    Target(usize),
    Crossing(u32),
}

impl Spread<'_> {
    fn cost_of(&self, crossing: &Crossing) -> f64 {
        match (self.toll, crossing.kind) {
            (Toll::Seconds, _) => crossing.cost(&self.navigator.terrain.body),
            (Toll::Metres, Move::Teleport) => 0.0,
            (Toll::Metres, _) => crossing.entry.at.xz().distance(crossing.exit.at.xz()),
        }
    }
}

impl Quest for Spread<'_> {
    type Find = (Found, f64);

    fn estimate(&self, from: DVec2, window: Option<Window>) -> f64 {
        window.map_or(0.0, |window| from.distance(plan::nearest_on_segment(window[0], window[1], from)))
    }

    fn look(&mut self, &Sight { cone, polygon, so_far, .. }: &Sight, mut offer: impl FnMut(f64, Self::Find)) {
        let to = |spot: Spot| cone.holds(spot.at.xz()).then(|| so_far + cone.apex.distance(spot.at.xz()));
        let here = &self.targets[self.targets.partition_point(|(spot, _)| spot.polygon < polygon)..];
        for &(spot, index) in here.iter().take_while(|(spot, _)| spot.polygon == polygon) {
            to(spot).into_iter().for_each(|cost| offer(cost, (Found::Target(index), cost)));
        }
        for (index, crossing) in
            self.navigator.links.leaving(polygon).filter(|(index, _)| !self.navigator.closures.has(*index))
        {
            let cost = to(crossing.entry).map(|cost| cost + self.cost_of(crossing));
            if let Some(cost) = cost.filter(|&cost| self.landings.lower(index, cost)) {
                offer(cost, (Found::Crossing(index), cost));
            }
        }
    }
}

impl Navigator {
    /// Infinite for a target that is absent or has no route. A voxel search has no such sweep, so it takes straight lines.
    pub fn costs_from(&self, from: Spot, targets: &[Option<Spot>], toll: Toll) -> Vec<f64> {
        let mut costs = self.costs_by_navmesh(from, targets, toll);
        self.lower_by_props(from, targets, toll, &mut costs);
        costs
    }

    pub fn costs_by_navmesh(&self, from: Spot, targets: &[Option<Spot>], toll: Toll) -> Vec<f64> {
        self.spread(from, targets, toll, false)
    }

    /// The one that takes the least time to get to, with no help from props.
    pub fn quickest_of(&self, from: Spot, targets: &[Option<Spot>]) -> Option<Spot> {
        let timed = self.spread(from, targets, Toll::Seconds, true).into_iter().zip(targets);
        *timed.filter(|(time, _)| time.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0))?.1
    }

    /// If it `stops_at_least`, only the least of the costs is sure.
    fn spread(&self, from: Spot, targets: &[Option<Spot>], toll: Toll, stops_at_least: bool) -> Vec<f64> {
        let Self { terrain, links, .. } = self;
        if let Some(volume) = &self.volume {
            return self.flights(volume, from.at, targets, toll);
        }
        if self.voxels.is_some() {
            let speed = if toll == Toll::Seconds { terrain.body.run_speed } else { 1.0 };
            return targets.iter().map(|to| to.map_or(f64::INFINITY, |to| to.at.distance(from.at) / speed)).collect();
        }
        if terrain.mesh.has_zones && toll == Toll::Seconds {
            let goal = Goal::spot(from);
            let costs = self
                .query(from, &goal, &[], 0)
                .map(|query| Portals::new(&query, from, POINTS, &|_| 0.0).costs(targets, stops_at_least));
            return costs.into_iter().flatten().map(|cost| cost / terrain.body.run_speed).collect();
        }
        let mut costs = vec![f64::INFINITY; targets.len()];
        let reached = links.islands.reached_from(terrain.island(from));
        let targets = targets.iter().enumerate().filter_map(|(index, &spot)| Some((spot?, index)));
        let mut targets: Vec<_> = targets.filter(|&(spot, _)| reached[terrain.island(spot) as usize]).collect();
        targets.order_by_key(|(spot, _)| spot.polygon);
        let wanted = if stops_at_least { targets.len().min(1) } else { targets.len() };
        let (mut left, landings) = (wanted, Costs::new(links.crossings.len()));
        let mut sweep = Sweep::new(&terrain.mesh, Spread { navigator: self, toll, targets, landings }, f64::INFINITY);
        let mut departures = Departures::begin(&mut sweep, from);
        while left > 0 {
            match sweep.next_find() {
                Some((Found::Target(index), cost)) if costs[index].is_infinite() => {
                    costs[index] = if toll == Toll::Seconds { cost / terrain.body.run_speed } else { cost };
                    left -= 1;
                }
                Some((Found::Target(_), _)) => {}
                Some((Found::Crossing(index), cost)) => {
                    departures.land(&mut sweep, links.crossings[index as usize].exit, cost);
                }
                None => break,
            }
        }
        costs
    }
}
