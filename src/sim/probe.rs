//! "How would it get there?", asked by pointing at the floor.

use crate::geometry::{DVec3, Drawing, reported};
use crate::motion::{Motion, Mover, Sphere, Trial, Works};
use crate::moves::Move;
use crate::planners::{Errand, Target};
use crate::route::Navigator;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Probe {
    /// Where the agent stands, or comes down.
    pub from: Option<[f64; 3]>,
    /// The nearest spot of the navmesh if that is a few steps away, or else where the body would stand, or where the
    /// ray hit.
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
    pub links: Vec<Move>,
    /// If it is tight: as for a leg.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// As for a leg.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(default)]
    pub approximate: bool,
}

/// The first face that a ray meets from the front: those seen from behind are not drawn, so they are not picked.
pub fn pick(mover: Mover, from: DVec3, to: DVec3) -> Option<DVec3> {
    mover.hits(from, to).into_iter().find(|hit| hit.normal.dot(to - from) < 0.0).map(|hit| hit.point)
}

pub fn probe(
    (navigator, works): (&Navigator, Option<&Works>),
    agent: Option<Motion>,
    from: DVec3,
    to: DVec3,
) -> Option<(Probe, Drawing)> {
    let terrain = &navigator.terrain;
    let (mover, body) = (terrain.mover().among_any(works), &terrain.body);
    let hit = pick(mover, from, to)?;
    // A click beside the navmesh means the floor there, unless the body could not walk from the one to the other.
    let feet = mover.settle(hit);
    let nearest = || terrain.mesh.spots_near(hit, 2.0 * body.radius, body.step_height + body.radius).first().copied();
    let spot = feet.map_or_else(nearest, |feet| {
        navigator.links.footing(terrain, feet).filter(|_| !mover.is_exposed(&mover.resting(feet)))
    });
    let place = spot.map(|spot| spot.at).or(feet.filter(|&feet| !mover.trespasses(feet)));
    let start = agent.and_then(|motion| {
        if navigator.volume.is_some() {
            return Some((motion, works.cloned()));
        }
        let mut trial = Trial::new(mover, motion);
        if trial.coast() || trial.motion.is_held {
            Some((trial.motion, trial.works.clone()))
        } else {
            Some((terrain.stand_on(terrain.mesh.nearest(motion.feet)?)?, works.cloned()))
        }
    });
    let target =
        |at| spot.map_or(Target::Sphere { sphere: Sphere::floor_at(at, body.radius), then: None }, Target::Spot);
    let route = start.as_ref().zip(place).and_then(|((start, works), at)| match &navigator.volume {
        Some(volume) => volume.route(mover, start.feet, target(at)),
        None => Errand::to(target(at), *start, works.as_ref()).route(navigator).ok(),
    });
    let at = place.unwrap_or(hit);

    let mut drawing = Drawing::default();
    let layer = drawing.layer(if route.is_some() { "probe.route" } else { "probe.no-route" });
    layer.point(at, 0.0, 0);
    route.iter().flat_map(|route| &route.stages).for_each(|stage| stage.draw(terrain, &stage.walk, layer));
    let route = route.map(|route| ProbeRoute {
        length: route.length(terrain),
        time: route.time(terrain),
        approximate: route.is_approximate,
        links: route.crossings().map(|crossing| crossing.kind).collect(),
        tolerance: route.crossings().filter(|one| one.is_tight()).map(|one| one.tolerance(terrain)).reduce(f64::min),
    });
    Some((
        Probe {
            from: start.map(|(start, _)| reported(start.feet)),
            at: reported(at),
            standable: place.is_some(),
            route,
        },
        drawing,
    ))
}
