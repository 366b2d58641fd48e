//! A representation that has been built, and the answer that it gives between two spots.

use super::air::Air;
use super::clearance::Unshrunk;
use super::grid::Grid;
use super::portals::{Portals, gate};
use super::quadtree::quadtree;
use super::query::Query;
use super::settings::{MapKind, PathSettings, Through};
use super::storey::Storey;
use super::{Map, cones, sightlines};
use crate::geometry::DVec3;
use crate::input::{Field, Problem, Refusal};
use crate::job::Meter;
use crate::motion::Body;
use crate::navmesh::{FunnelStep, NavMesh, Sight, Spot, watch_funnel};
use crate::search::Offer;
use std::sync::Arc;

pub enum Chart {
    Flat(Storey, Box<dyn Map + Send + Sync>),
    Mesh(Portals),
    /// With the radius to narrow it by.
    Unshrunk(Unshrunk, f64),
    Air(Air),
}

#[derive(Default)]
pub struct Answer {
    /// As the search found it, and as it is walked. Both are empty if there is none.
    pub raw: Vec<DVec3>,
    pub path: Vec<DVec3>,
    pub expansions: u32,
    /// The end from which no node can be walked to, if that is why.
    pub stranded_end: Option<usize>,
    /// The rest is the record, if one is kept.
    pub offers: Vec<Offer>,
    pub sights: Vec<Sight>,
    pub gates: Vec<[DVec3; 2]>,
    pub funnel: Vec<FunnelStep>,
}

impl Chart {
    /// Over the floor that can be walked to from either end.
    pub async fn build(
        floor: &NavMesh,
        ends: [Spot; 2],
        (settings, body, seed): (&PathSettings, &Body, u32),
        field: &Field,
        meter: &Meter,
    ) -> Result<(Self, Vec<Problem>), Refusal> {
        let mesh = Arc::new(floor.part(&ends.map(|end| floor.island(end.polygon)), settings.map == MapKind::Triangles));
        if settings.narrows_portals() {
            // Cells that a wall touches are not floor, which has taken about half a cell off already.
            let radius =
                body.radius - if floor.grid.is_some_and(|grid| grid.is_exact) { 1e-6 } else { floor.cell / 2.0 };
            return Ok((Self::Unshrunk(Unshrunk::new(mesh, body.height), radius), Vec::new()));
        }
        if !settings.map.is_flat() {
            return Ok((Self::Mesh(Portals { mesh, through: settings.through }), Vec::new()));
        }
        let (storey, mut problems) = (Storey::new(mesh, settings.slice, ends[0], body.height), Vec::new());
        let map: Box<dyn Map + Send + Sync> = match settings.map {
            MapKind::Waypoints => {
                let network;
                (network, problems) = sightlines::waypoints(&storey, settings, seed, field, meter).await;
                Box::new(network)
            }
            MapKind::Visibility => Box::new(sightlines::visibility(&storey, field, meter).await?),
            MapKind::Quadtree => Box::new(quadtree(&storey, settings.depth, field, meter).await?),
            kind => Box::new(Grid::new(&storey, kind, settings.cell, field, meter).await?),
        };
        Ok((Self::Flat(storey, map), problems))
    }

    pub fn mesh(&self) -> &NavMesh {
        match self {
            Self::Flat(Storey { mesh, .. }, _)
            | Self::Mesh(Portals { mesh, .. })
            | Self::Unshrunk(Unshrunk { mesh, .. }, _) => mesh,
            Self::Air(air) => &air.navigator.terrain.mesh,
        }
    }

    /// With every portal narrowed, where that is otherwise left to the search. None for a map of the air.
    pub fn with_map<T>(&self, using: impl FnOnce(&dyn Map) -> T) -> Option<T> {
        match self {
            Self::Flat(_, map) => Some(using(&**map)),
            Self::Mesh(portals) => Some(using(portals)),
            Self::Unshrunk(floor, radius) => Some(using(&floor.narrowed(*radius).whole())),
            Self::Air(_) => None,
        }
    }

    /// The ends are spots of this chart's own mesh.
    pub fn answer(&self, settings: &PathSettings, ends: [Spot; 2], is_recorded: bool) -> Answer {
        let ([from, to], mut answer) = (ends, Answer::default());
        let mut search = |map: &dyn Map| {
            let query = Query::new(map, settings, ends);
            let (found, way) = query.run(is_recorded);
            answer = Answer {
                expansions: found.expansions,
                offers: found.offers,
                stranded_end: query.stranded_end(),
                ..Answer::default()
            };
            way
        };
        let is_between = |corner: &DVec3| *corner != from.at && *corner != to.at;
        let whole = |corners: Vec<DVec3>| {
            [from.at].into_iter().chain(corners.into_iter().filter(is_between)).chain([to.at]).collect()
        };
        let by_nodes = |map: &dyn Map, nodes: &[u32]| whole(nodes.iter().map(|&node| map.position(node)).collect());
        match self {
            Self::Air(air) => return air.answer(settings, ends.map(|end| end.at), is_recorded),
            Self::Flat(storey, _) if !ends.iter().all(|&end| storey.holds(end)) => {}
            Self::Flat(_, map) => {
                answer.raw = search(&**map).map(|nodes| by_nodes(&**map, &nodes)).unwrap_or_default();
                answer.path = answer.raw.clone();
            }
            Self::Mesh(Portals { mesh, through: Through::Exact }) => {
                let (corners, expansions, sights) = cones::search(mesh, settings, ends, is_recorded);
                let path = corners.unwrap_or_default();
                answer = Answer { raw: path.clone(), path, expansions, sights, ..answer };
            }
            Self::Mesh(portals) => {
                let Some(nodes) = search(portals) else { return answer };
                answer.raw = whole(portals.corners(&nodes));
                let gates =
                    || portals.corridor(from, &nodes, to).into_iter().map(|edge| gate(&portals.mesh, edge)).collect();
                answer.pull(settings.funnel.then(gates), portals.mesh.just_inside(from), is_recorded);
            }
            Self::Unshrunk(floor, radius) => {
                let narrowed = floor.narrowed(*radius);
                let Some(nodes) = search(&narrowed) else { return answer };
                answer.raw = by_nodes(&narrowed, &nodes);
                answer.pull(
                    settings.funnel.then(|| narrowed.gates(from, &nodes, to)),
                    floor.mesh.just_inside(from),
                    is_recorded,
                );
                answer.path = narrowed.keep_clear(std::mem::take(&mut answer.path));
            }
        }
        answer
    }
}

impl Answer {
    /// With no gates, the path stays as it was found.
    fn pull(&mut self, gates: Option<Vec<[DVec3; 2]>>, start: DVec3, is_recorded: bool) {
        let Some((gates, &end)) = gates.zip(self.raw.last()) else { return self.path.clone_from(&self.raw) };
        self.path = watch_funnel(start, &gates, end, |step| self.funnel.extend(is_recorded.then_some(step)));
        self.gates = gates;
    }
}
