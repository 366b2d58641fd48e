//! Names the place that the real body cannot pass, and says by how much.

use super::body_fix::{Change, Trait};
use super::breaks::{Break, breaks};
use super::measure::best_jump;
use super::{Case, afloat, flight, pad, rides, rope, underfoot};
use crate::course::{Reason, ReasonKind};
use crate::geometry::{DVec3, describe, reported, rounded};
use crate::links::Attempt;
use crate::motion::Sphere;
use crate::navmesh::Terrain;

#[derive(Clone)]
pub struct Obstacle {
    pub reason: Reason,
    /// The last place that the body can get to, and the first that it cannot.
    pub near: DVec3,
    pub far: DVec3,
    /// Whether `far` is the checkpoint itself, in the air.
    pub is_in_air: bool,
    /// The one that it is about.
    pub prop: Option<usize>,
}

impl Obstacle {
    pub fn buried(terrain: &Terrain, sphere: Sphere, noun: &str) -> Option<Self> {
        Self::buried_by(terrain, sphere, noun, None)
    }

    /// With the nearest place that is free, unless that is the navmesh's.
    pub(super) fn buried_by(terrain: &Terrain, sphere: Sphere, noun: &str, free: Option<DVec3>) -> Option<Self> {
        let level = &terrain.level;
        let rim = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(|way| sphere.centre + way * sphere.radius);
        // Set on the floor under a block, a sphere reaches down through that floor, and perhaps out below.
        let is_buried = rim
            .chain([sphere.centre])
            .filter(|point| point.y >= sphere.centre.y)
            .all(|point| level.is_inside_solid(point + DVec3::Y * 1e-3));
        let free = is_buried.then(|| free.or_else(|| terrain.free_spot(sphere.centre)))??;
        let message = format!(
            "The {noun} at {} is inside a solid; the nearest free spot is {}.",
            describe(sphere.centre),
            describe(free)
        );
        Some(Self::new(ReasonKind::InsideSolid, message, [free, sphere.centre], sphere.centre))
    }

    pub(super) fn new(kind: ReasonKind, message: String, [near, far]: [DVec3; 2], at: DVec3) -> Self {
        Self {
            reason: Reason { kind, message, at: reported(at), shortfall: None, arc: Vec::new(), impact: None },
            near,
            far,
            is_in_air: false,
            prop: None,
        }
    }

    pub(super) fn short_by(mut self, metres: f64) -> Self {
        self.reason.shortfall = Some(rounded(metres.max(0.001), 3));
        self
    }

    pub(super) fn after(mut self, terrain: &Terrain, attempt: &Attempt) -> Self {
        self.reason.arc = attempt.arc(terrain).into_iter().map(reported).collect();
        self.reason.impact = attempt.point_of_impact(terrain).map(reported);
        self
    }

    /// The worst place on the route that a change opens, if that is a thing which this change overcomes. It may not be:
    /// a steeper `maxSlope` also lets a body stand farther out on an edge.
    pub fn overcome_by(case: &Case, change: &Change) -> Option<Self> {
        if let Some(flood) = &case.flood {
            return rides::obstacle(case, flood, change);
        }
        let obstacles = breaks(case, case.stood?, &change.trace)
            .into_iter()
            .filter_map(|broken| Self::at_break(case, change, &broken));
        let shortfall = |obstacle: &Self| obstacle.reason.shortfall.unwrap_or(0.0);
        obstacles.reduce(|worst, other| if shortfall(&other) > shortfall(&worst) { other } else { worst })
    }

    pub(super) fn at_break(case: &Case, change: &Change, broken: &Break) -> Option<Self> {
        let terrain = &case.navigator.terrain;
        let by_air = || {
            afloat::obstacle(case, broken)
                .or_else(|| pad::miss(case, broken))
                .or_else(|| rope::obstacle(case, broken))
                .or_else(|| flight::leap(case, change, broken))
        };
        let squeeze = |is_pinched| underfoot::squeeze(terrain, change, broken, is_pinched);
        match change.changed {
            Trait::HigherStep => underfoot::step(terrain, change, broken),
            Trait::SteeperSlope => underfoot::slope(terrain, broken),
            Trait::DeeperDrop | Trait::LongerFall => flight::drop(terrain, change, broken),
            // Any change of radius moves the bake's grid, which alone may tip a marginal jump.
            Trait::Thinner => {
                squeeze(true).or_else(|| squeeze(false).filter(|_| change.value < 0.95 * terrain.body.radius))
            }
            changed if changed.shortens() => squeeze(true).or_else(|| squeeze(false)),
            Trait::FasterRun | Trait::QuickerStart | Trait::HarderBraking | Trait::MoreAirControl => {
                by_air().filter(|obstacle| obstacle.reason.kind != ReasonKind::Height)
            }
            _ => by_air(),
        }
    }

    /// For a leg that no change to one body value opens.
    pub fn blocked(case: &Case) -> Self {
        let (terrain, far) = (&case.navigator.terrain, case.checkpoint().sphere().centre);
        let near = case.closest;
        let attempt = best_jump(terrain, near, far);
        let message = match attempt.point_of_impact(terrain) {
            _ if case.stood.is_none() => format!(
                "The runner at {} never comes to rest: a pad throws it, or it falls out of the level.",
                describe(near)
            ),
            Some(_) => {
                format!("Every way is blocked: from {}, the best jump {}.", describe(near), attempt.describe(terrain))
            }
            None => format!("No way leads on from {}, and no change to one body value opens one.", describe(near)),
        };
        Self::new(ReasonKind::Blocked, message, [near, far], near).after(terrain, &attempt)
    }

    /// Whoever placed a pad that throws through the checkpoint meant that to be the way, whatever else would do.
    pub fn with_overshoot(mut self, case: &Case, change: Option<&Change>) -> Self {
        let Some(thrown) = case.stood.and_then(|stood| pad::overshoot(case, stood)) else { return self };
        if change.is_none_or(|change| pad::is_ridden(&case.navigator.terrain, &change.trace)) {
            return Self { far: self.far, ..thrown };
        }
        let other = self.reason.message.split_at(1);
        self.reason.message = format!("{} Without it, {}{}", thrown.reason.message, other.0.to_lowercase(), other.1);
        self
    }
}
