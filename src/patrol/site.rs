//! A patrol's nodes on a level: the routes between them, and the one-way moves that cut some off.

use super::beat::Beat;
use super::game_search::SearchArea;
use super::nodes::{LevelNodes, NodeList, place};
use super::{Distances, Gauge, Metric, PatrolSettings, Rule};
use crate::agent::eye;
use crate::geometry::{DVec3, describe};
use crate::input::{Field, Problem, Refusal};
use crate::job::Meter;
use crate::links::Reach;
use crate::navmesh::Spot;
use crate::route::{Goal, Navigator, Toll};
use std::sync::Arc;

pub struct Site {
    /// As the world was at the start.
    pub navigator: Arc<Navigator>,
    /// Where the body goes for each node that takes part.
    pub spots: Vec<Option<Spot>>,
    /// The origin of a game's search, if that is what it measures from.
    pub far_origin: Option<Spot>,
    pub problems: Vec<Problem>,
    list: NodeList,
}

impl Site {
    pub async fn survey(
        settings: &PatrolSettings,
        navigator: Arc<Navigator>,
        LevelNodes { positions, spots, problems, list }: LevelNodes,
        field: &Field,
        meter: &Meter,
    ) -> Result<(Self, Beat), Refusal> {
        let mut site = Self { navigator, spots, far_origin: None, problems, list };
        let area =
            (settings.rule == Rule::GameSearch).then(|| site.search_area(settings, &positions, field)).transpose()?;
        if settings.is_circuit() && site.navigator.keeps_to_navmesh() {
            site.leave_out_traps(&positions);
        }
        let gauge = site.gauge(settings.metric(true), meter).await;
        let usable = site.spots.iter().zip(0..).filter(|(spot, _)| spot.is_some()).map(|(_, node)| node).collect();
        let distances = Arc::new(Distances { nodes: positions, gauge });
        let is_timed_search = area.is_some() && settings.metric(true) == Metric::Time;
        let precision = settings.precision() / if is_timed_search { site.navigator.speed() } else { 1.0 };
        Ok((site, Beat { settings: settings.clone(), distances, usable, precision, area }))
    }

    pub fn start(&self) -> Spot {
        *self.spots.iter().flatten().next().expect("a patrol with no node to stand at is refused")
    }

    fn search_area(
        &mut self,
        settings: &PatrolSettings,
        nodes: &[DVec3],
        field: &Field,
    ) -> Result<SearchArea, Refusal> {
        let (terrain, field) = (&self.navigator.terrain, field.child("search.origin"));
        let origin = settings
            .search
            .origin
            .as_ref()
            .map(|at| place(&self.navigator, "origin", DVec3::from_slice(at), &field, None));
        let origin = origin.transpose().map_err(|problem| field.refuse(problem.message))?.unwrap_or(self.start());
        let is_in_sight = |node| terrain.level.is_clear(eye(origin.at, &terrain.body), eye(node, &terrain.body));
        let area = SearchArea::new(&settings.search, [origin.at, self.start().at], nodes, Some(&is_in_sight));
        self.far_origin = (!area.measures_from_enemy).then_some(origin);
        Ok(area)
    }

    async fn gauge(&self, metric: Metric, meter: &Meter) -> Gauge {
        if let Some(norm) = metric.norm() {
            return Gauge::Straight(norm);
        }
        let (toll, count) = (if metric == Metric::Time { Toll::Seconds } else { Toll::Metres }, self.spots.len());
        let mut rows = Vec::with_capacity(count * count);
        for (done, spot) in self.spots.iter().enumerate() {
            meter.pause(done, count).await;
            rows.extend(
                spot.map_or(vec![f64::INFINITY; count], |spot| self.navigator.costs_from(spot, &self.spots, toll)),
            );
        }
        Gauge::Table(rows)
    }

    fn leave_out_traps(&mut self, nodes: &[DVec3]) {
        let start = self.start();
        let leads_home = self.leading_to(start);
        for (node, at) in nodes.iter().enumerate() {
            let trapped = self.spots[node].filter(|&spot| !leads_home[self.navigator.terrain.island(spot) as usize]);
            if let Some(cause) = trapped.and_then(|spot| self.one_way_move([start, spot].into_iter(), start)) {
                self.spots[node] = None;
                let message = format!("No circuit can take in the node at {}: {cause}.", describe(*at));
                self.problems.push(self.list.problem(node, message));
            }
        }
    }

    /// By island.
    fn leading_to(&self, spot: Spot) -> Vec<bool> {
        let island = self.navigator.terrain.island(spot);
        let mut leads = self.navigator.links.islands.leading_to([island]);
        for (own, reach) in
            leads.iter_mut().zip(self.navigator.timetable.iter().flat_map(|_| self.navigator.reach_from(island)))
        {
            *own |= reach == Reach::ThereAndBack;
        }
        leads
    }

    /// Words for the first move, on a way through some spots, after which there is no route to `lost`.
    fn one_way_move(&self, way: impl Iterator<Item = Spot> + Clone, lost: Spot) -> Option<String> {
        self.navigator.volume.is_none().then_some(())?;
        let (terrain, leads) = (&self.navigator.terrain, self.leading_to(lost));
        let is_cut_off = |spot: Spot| !leads[terrain.island(spot) as usize];
        let (from, to) = way.clone().zip(way.skip(1)).find(|&(from, to)| !is_cut_off(from) && is_cut_off(to))?;
        let Some(route) = self.navigator.route(from, &Goal::spot(to), &[]) else {
            return self
                .navigator
                .timetable
                .as_ref()
                .map(|_| format!("the way by props to {} is one-way", describe(to.at)));
        };
        let crossing = route.crossings().find(|crossing| is_cut_off(crossing.exit))?;
        let kind = crossing.kind.facts().noun;
        let [from, to] = [crossing.start, crossing.end].map(|end| describe(end.feet));
        Some(format!("the {kind} from {from} to {to} is one-way"))
    }

    /// The problem of a node that the body is to go to after the nodes of `way`, and does not.
    pub fn missed(&self, node: u32, way: impl Iterator<Item = u32> + Clone, stopped: DVec3) -> Problem {
        let spot = self.spots[node as usize].unwrap_or(self.start());
        let cause = self.one_way_move(way.filter_map(|node| self.spots[node as usize]), spot).map_or_else(
            || format!("it was stopped at {}", describe(stopped)),
            |cause| format!("{cause}, and cut it off"),
        );
        self.list.problem(node as usize, format!("The body did not get to the node at {}: {cause}.", describe(spot.at)))
    }
}
