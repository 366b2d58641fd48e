//! The ways between any two points, for a caller to ask for.

use super::View;
use crate::geometry::DVec3;
use crate::navmesh::Spot;
use crate::planners::{Errand, Target};
use crate::route::{Goal, Navigator, RouteSearch};
use schemars::JsonSchema;
use serde::Serialize;

/// A complete way from one point to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FoundRoute {
    /// From the start to the end. The way between two is straight in plan, unless a link begins at the first.
    pub corners: Vec<[f64; 3]>,
    pub links: Vec<TakenLink>,
    /// Seconds.
    pub time: f64,
    /// Whether slow or costly floor bears on it, so that it is near the quickest, but not surely that.
    pub approximate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TakenLink {
    /// As for [`View::link`].
    pub index: usize,
    /// It leads from this corner to the next.
    pub corner: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StraightWalk {
    /// Whether it gets there, and on that storey.
    pub arrives: bool,
    /// Where it ends: there, or at the navmesh's edge.
    pub end: [f64; 3],
}

fn locate(Navigator { terrain, links, .. }: &Navigator, feet: [f64; 3]) -> Option<Spot> {
    terrain.spot_underfoot(feet.into(), 0.0).or_else(|| links.footing(terrain, feet.into()))
}

impl View<'_> {
    /// Between two places for its feet, by the scenario's search unless another is given. None unless both are on the
    /// navmesh, or within 2.5 radii of it, and the route gets all the way. A flyer's is through the air.
    pub fn route(&self, from: [f64; 3], to: [f64; 3], search: Option<RouteSearch>) -> Option<FoundRoute> {
        if let Navigator { terrain, volume: Some(volume), .. } = &*self.navigator {
            let route = volume.route(
                terrain.mover().among_any(self.works),
                from.into(),
                Target::Spot(Spot::aloft(to.into())),
            )?;
            let corners = route.stages.iter().flat_map(|stage| &stage.walk).map(DVec3::to_array).collect();
            return Some(FoundRoute { corners, links: Vec::new(), time: route.time(terrain), approximate: false });
        }
        let (from, to) = (locate(&self.navigator, from)?, locate(&self.navigator, to)?);
        let by = |own: &Navigator| {
            let search = search.unwrap_or(own.search);
            if self.works.is_none() {
                return own.route_by(search, from, &Goal::spot(to), &[], 0);
            }
            Errand::to(Target::Spot(to), own.terrain.stand_on(from)?, self.works)
                .route(&Navigator { search, ..own.clone() })
                .ok()
        };
        let surveyed;
        let (route, navigator) = match self.works.is_none().then(|| by(&self.navigator)).flatten() {
            Some(usual) => (usual, &*self.navigator),
            None => {
                surveyed = self.surveyed();
                (by(&surveyed)?, &surveyed)
            }
        };

        let (mut corners, mut links) = (Vec::with_capacity(route.stages[0].walk.len()), Vec::new());
        for stage in &route.stages {
            stage.walk.iter().for_each(|corner| corners.push(corner.to_array()));
            let Some(crossing) = &stage.crossing else { continue };
            let taken = |crossing| TakenLink { index: navigator.links.index_with(crossing), corner: corners.len() - 1 };
            links.extend(
                stage.source.filter(|&crossing| (crossing as usize) < navigator.links.crossings.len()).map(taken),
            );
            corners.extend(crossing.timed.iter().flat_map(|timed| &timed.path[1..]).map(DVec3::to_array));
        }
        Some(FoundRoute { corners, links, time: route.time(&navigator.terrain), approximate: route.is_approximate })
    }

    /// The nearest place of its navmesh, however far away, as one to spawn at or be sent to.
    pub fn nearest_floor(&self, to: [f64; 3]) -> Option<[f64; 3]> {
        let terrain = &self.navigator.terrain;
        let spot = terrain.mesh.nearest(to.into())?;
        Some(terrain.stand_on(spot).map_or(spot.at, |standing| standing.feet).into())
    }

    /// How far it gets on foot in a straight line. None if it does not start on the navmesh, as for a route.
    pub fn straight_walk(&self, from: [f64; 3], to: [f64; 3]) -> Option<StraightWalk> {
        let (mesh, from) = (&self.navigator.terrain.mesh, locate(&self.navigator, from)?);
        let arrival = mesh.walk_straight(from, to.into());
        let end = arrival.unwrap_or_else(|| mesh.walk_toward(from, [to[0], to[2]].into()));
        Some(StraightWalk { arrives: arrival.is_some(), end: end.at.into() })
    }
}
