//! Routes between any two points, for a caller to ask for.

use super::Simulation;
use crate::geometry::DVec3;
use crate::route::{Goal, Navigator, RouteSearch};

/// A complete way from one point to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FoundRoute {
    /// From the start to the end. The way between two is straight in plan, unless a link begins at the first.
    pub corners: Vec<[f64; 3]>,
    pub links: Vec<TakenLink>,
    /// Seconds.
    pub time: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TakenLink {
    /// As for [`Simulation::link`].
    pub index: usize,
    /// It leads from this corner to the next.
    pub corner: usize,
}

impl Simulation {
    /// Agent 0's route between two places for its feet, by the scenario's search unless another is given. None unless
    /// both are on the navmesh, or within 2.5 radii of it, and the route gets all the way. The run is not affected.
    pub fn route(&self, pane: usize, from: [f64; 3], to: [f64; 3], search: Option<RouteSearch>) -> Option<FoundRoute> {
        let by = |own: Navigator| {
            let (terrain, search) = (&own.terrain, search.unwrap_or(own.search));
            let locate =
                |feet: DVec3| terrain.spots_underfoot(feet, 0.0).next().or_else(|| own.links.footing(terrain, feet));
            let (from, goal) = (locate(from.into())?, Goal::spot(locate(to.into())?));
            let navigator = Navigator { search, ..own };
            Some((navigator.route(from, &goal, &[])?, navigator))
        };
        let (route, navigator) =
            by(self.panes[pane].navigator.clone()?).or_else(|| by(self.panes[pane].surveyed()?))?;

        let (mut corners, mut links) = (Vec::with_capacity(route.stages[0].walk.len()), Vec::new());
        for stage in &route.stages {
            corners.extend(stage.walk.iter().map(DVec3::to_array));
            let taken = |crossing| TakenLink { index: navigator.links.index_with(crossing), corner: corners.len() - 1 };
            links.extend(stage.source.map(taken));
        }
        Some(FoundRoute { corners, links, time: route.cost / navigator.terrain.body.run_speed })
    }
}
