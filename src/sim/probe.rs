//! "How would it get there?", asked by pointing at the floor.

use crate::geometry::{DVec3, Drawing, reported};
use crate::links::LinkKind;
use crate::motion::{Motion, Trial};
use crate::navmesh::Terrain;
use crate::route::{Goal, Navigator};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Probe {
    /// Where on the navmesh the agent stands, or comes down.
    pub from: Option<[f64; 3]>,
    /// The nearest spot of the navmesh if one is near, or else where the ray hit.
    pub at: [f64; 3],
    /// Whether the body can stand there.
    pub standable: bool,
    /// None when there is no route.
    pub route: Option<ProbeRoute>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ProbeRoute {
    /// Horizontal.
    pub length: f64,
    /// Seconds.
    pub time: f64,
    /// The links that it takes, in order.
    pub links: Vec<LinkKind>,
}

/// The first face that a ray meets from the front: those seen from behind are not drawn, so they are not picked.
pub fn pick(terrain: &Terrain, from: DVec3, to: DVec3) -> Option<DVec3> {
    terrain.level.hits(from, to).into_iter().find(|hit| hit.normal.dot(to - from) < 0.0).map(|hit| hit.point)
}

pub fn probe(navigator: &Navigator, agent: Option<Motion>, from: DVec3, to: DVec3) -> Option<(Probe, Drawing)> {
    let terrain = &navigator.terrain;
    let (hit, body) = (pick(terrain, from, to)?, &terrain.body);
    let spot = terrain.mesh.spots_near(hit, 2.0 * body.radius, body.step_height + body.radius).first().copied();
    let start = agent.and_then(|motion| {
        let mut trial = Trial::new(terrain.mover(), motion);
        trial
            .coast()
            .then(|| terrain.footing(trial.motion.feet))
            .flatten()
            .or_else(|| terrain.mesh.nearest(motion.feet))
    });
    let route = start.zip(spot).and_then(|(start, spot)| navigator.route(start, &Goal::spot(spot), &[]));
    let at = spot.map_or(hit, |spot| spot.at);

    let mut drawing = Drawing::default();
    let layer = drawing.layer(if route.is_some() { "probe.route" } else { "probe.no-route" });
    layer.point(at, 0.0, 0);
    route.iter().flat_map(|route| &route.stages).for_each(|stage| stage.draw(terrain, &stage.walk, layer));
    let route = route.map(|route| ProbeRoute {
        length: route.length(terrain),
        time: route.cost / body.run_speed,
        links: route.crossings().map(|crossing| crossing.kind).collect(),
    });
    Some((
        Probe { from: start.map(|start| reported(start.at)), at: reported(at), standable: spot.is_some(), route },
        drawing,
    ))
}
