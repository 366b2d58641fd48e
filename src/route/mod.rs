//! Least-time routes over a navmesh and its links. A way that stops short of its goal is no route.
//!
//! Every cost is in metres of running: a link costs what the body would run in the time that it takes.

mod closures;
mod corridor;
mod departures;
mod estimate;
mod exact;
mod goal;
mod landmarks;
mod paced;
mod smooth;
mod spots;
mod spread;

pub use closures::{Closures, Switch};
pub use departures::Departures;
pub use goal::Goal;
pub use landmarks::Landmarks;
pub use spread::Toll;

use crate::geometry::{DVec3, Layer, length_along, plan};
use crate::links::{Crossing, Links};
use crate::motion::{Body, TraceSettings};
use crate::moves::Move;
use crate::navmesh::{Spot, Terrain};
use crate::search::Algorithm;
use crate::timetable::Timetable;
use crate::volume::VolumeMesh;
use crate::voxels::Voxels;
use estimate::Estimate;
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

/// Seconds added to each crossing while choosing, so that a route walks where a jump saves nothing.
const RELUCTANCE: f64 = 0.03;

/// How routes are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RouteSearch {
    /// Truly shortest walks by an any-angle search, and crossings fitted to the route. Where slow or costly floor
    /// bears on a route, that is only near the best, and says so.
    #[default]
    Exact,
    /// A* through the portals' midpoints, then the funnel, as most engines do.
    AStar,
    /// The same as `a-star`, without an estimate.
    Dijkstra,
}

#[derive(Clone, Debug, Default)]
pub struct Route {
    /// Every stage but the last ends in a crossing, or a flyer's at a switch. The last does if the goal is touched in the air.
    pub stages: Vec<Stage>,
    /// To the touch of the goal.
    pub cost: f64,
    /// Whether the exact search had to give way to one that weighs the floor.
    pub is_approximate: bool,
}

/// A walk, and the crossing that follows it.
#[derive(Clone, Debug)]
pub struct Stage {
    pub from: Spot,
    /// From `from` to the crossing's entry, or to the goal.
    pub walk: Vec<DVec3>,
    /// Boxed, so that a walker finds its stage in one line of the cache.
    pub crossing: Option<Box<Crossing>>,
    /// The crossing of a link that this one is, or was fitted from.
    pub source: Option<u32>,
}

/// A level as one body can get round it.
#[derive(Clone)]
pub struct Navigator {
    pub terrain: Terrain,
    pub links: Arc<Links>,
    pub search: RouteSearch,
    pub traces: TraceSettings,
    /// For the method `voxel`.
    pub voxels: Option<Arc<Voxels>>,
    /// For a body that flies.
    pub volume: Option<Arc<VolumeMesh>>,
    pub closures: Arc<Closures>,
    /// If the level has props, unless it flies.
    pub timetable: Option<Arc<Timetable>>,
    /// Whether it looks among props only for ways to new places, and not for quicker ways to the same ones.
    pub takes_any_way: bool,
}

/// One question to a search.
struct Query<'a> {
    terrain: &'a Terrain,
    links: &'a Links,
    goal: &'a Goal,
    /// Crossings that have failed, and are not to be tried again.
    banned: &'a [u32],
    closures: &'a Closures,
    /// Ticks from the start until the body's cooldown is over.
    cooldown: u32,
    estimate: Estimate,
}

impl Query<'_> {
    #[inline(always)]
    fn leaving(&self, polygon: u32) -> impl Iterator<Item = (u32, &Crossing)> {
        self.links.leaving(polygon).filter(|(index, _)| !self.banned.contains(index) && !self.closures.has(*index))
    }

    fn reluctance(&self) -> f64 {
        RELUCTANCE * self.terrain.body.run_speed
    }
}

impl Navigator {
    pub fn route(&self, from: Spot, goal: &Goal, banned: &[u32]) -> Option<Route> {
        self.route_during_cooldown(from, goal, banned, 0)
    }

    pub fn route_during_cooldown(&self, from: Spot, goal: &Goal, banned: &[u32], cooldown: u32) -> Option<Route> {
        self.route_by(self.search, from, goal, banned, cooldown)
    }

    pub fn route_by(
        &self,
        search: RouteSearch,
        from: Spot,
        goal: &Goal,
        banned: &[u32],
        cooldown: u32,
    ) -> Option<Route> {
        let query = self.query(from, goal, banned, cooldown)?;
        match search {
            RouteSearch::Exact if self.terrain.mesh.has_zones => paced::quickest(&query, from),
            RouteSearch::Exact => exact::quickest(&query, from),
            RouteSearch::AStar => corridor::funnelled(&query, from, Algorithm::AStar, &|_| 0.0),
            RouteSearch::Dijkstra => corridor::funnelled(&query, from, Algorithm::Dijkstra, &|_| 0.0),
        }
    }

    /// By A* and the funnel, whatever `search` says. Each crossing is chosen as if it cost its `surcharge` more.
    pub fn route_with_surcharge(&self, from: Spot, goal: &Goal, surcharge: &dyn Fn(u32) -> f64) -> Option<Route> {
        corridor::funnelled(&self.query(from, goal, &[], 0)?, from, Algorithm::AStar, surcharge)
    }

    /// None if no link leads to the goal's islands.
    fn query<'a>(&'a self, from: Spot, goal: &'a Goal, banned: &'a [u32], cooldown: u32) -> Option<Query<'a>> {
        let (terrain, links) = (&self.terrain, &*self.links);
        let is_on_island = goal.spots().any(|spot| terrain.island(spot) == terrain.island(from));
        if !is_on_island {
            let reached = links.islands.reached_from(terrain.island(from));
            goal.spots().find(|&spot| reached[terrain.island(spot) as usize])?;
        }
        Some(Query {
            terrain,
            links,
            goal,
            banned,
            closures: &self.closures,
            cooldown,
            estimate: Estimate::new(terrain, links, goal),
        })
    }
}

impl Route {
    /// A flyer's, from the corners of each stage.
    pub fn flown(legs: Vec<Vec<DVec3>>, body: &Body) -> Self {
        let cost = legs.iter().map(|leg| length_along(leg)).sum::<f64>() * body.run_speed / body.fly_speed;
        let stage = |walk: Vec<DVec3>| Stage { from: Spot::aloft(walk[0]), walk, crossing: None, source: None };
        Self { stages: legs.into_iter().map(stage).collect(), cost, is_approximate: false }
    }

    pub fn crossings(&self) -> impl Iterator<Item = &Crossing> {
        self.stages.iter().filter_map(|stage| stage.crossing.as_deref())
    }

    /// And another that starts where this one ends.
    pub fn then(mut self, mut next: Self) -> Self {
        if let Some((last, first)) = self.stages.pop_if(|last| last.crossing.is_none()).zip(next.stages.first_mut()) {
            (first.from, first.walk) = (last.from, [last.walk, std::mem::take(&mut first.walk)].concat());
        }
        self.stages.extend(next.stages);
        Self { cost: self.cost + next.cost, is_approximate: self.is_approximate || next.is_approximate, ..self }
    }

    /// In seconds: its cost, less what areas add to that.
    pub fn time(&self, terrain: &Terrain) -> f64 {
        let added = |stage: &Stage| {
            [Terrain::pace, Terrain::slowness].map(|rate| terrain.sum_along(stage.from, &stage.walk, rate))
        };
        let is_weighed = !terrain.level.areas.is_empty() && self.crossings().all(|crossing| crossing.timed.is_none());
        let walks = self.stages.iter().filter(|stage| is_weighed && !stage.from.is_aloft()).map(added);
        (self.cost - walks.map(|[counted, taken]| counted - taken).sum::<f64>()) / terrain.body.run_speed
    }

    /// In plan, teleports aside.
    pub fn length(&self, terrain: &Terrain) -> f64 {
        let flown = self.crossings().filter(|crossing| crossing.kind != Move::Teleport);
        let flown = flown
            .map(|crossing| plan::length(&crossing.states(terrain).iter().map(|state| state.feet).collect::<Vec<_>>()));
        self.stages.iter().map(|stage| plan::length(&stage.walk)).chain(flown).sum()
    }
}

impl Stage {
    /// Of its walk.
    fn price(&self, terrain: &Terrain) -> f64 {
        if terrain.mesh.has_zones {
            terrain.sum_along(self.from, &self.walk, Terrain::pace)
        } else {
            plan::length(&self.walk)
        }
    }

    /// The walk from one of its corners on, and the crossing.
    pub fn draw(&self, terrain: &Terrain, walk: &[DVec3], layer: &mut Layer) {
        layer.path(&if self.from.is_aloft() { walk.to_vec() } else { terrain.mesh.drape(walk) });
        match self.crossing.as_deref() {
            Some(Crossing { timed: Some(timed), .. }) => layer.path(&timed.path),
            Some(crossing) => layer.path(&crossing.arc(terrain, crossing.script.ticks().div_ceil(2) as usize)),
            None => {}
        }
    }
}
