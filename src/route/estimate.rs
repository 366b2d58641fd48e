//! A cost to the goal that is never too high, even beside pads and teleporters, which outrun a straight line.

use super::Goal;
use crate::geometry::{DVec2, Extremes, Vec3Swizzles};
use crate::links::{Crossing, Links};
use crate::navmesh::{Terrain, Window, distance_via};
use smallvec::{SmallVec, smallvec};

/// With more quick links than this, asking each costs more than searching with no estimate.
const MOST_SHORTCUTS: usize = 64;

#[derive(Clone, Copy)]
struct Disc {
    centre: DVec2,
    radius: f64,
}

pub struct Estimate {
    /// The least that a metre costs.
    pace: f64,
    /// Places from which no less than so much is left to go: the goal, and the entrances of quick links.
    ends: SmallVec<[(Disc, f64); 2]>,
}

impl Disc {
    fn round(points: impl Iterator<Item = DVec2> + Clone) -> Self {
        let centre = points.clone().sum::<DVec2>() / points.clone().count() as f64;
        Self { centre, radius: points.map(|point| point.distance(centre)).fold(0.0, f64::max) }
    }

    fn gap(&self, other: &Self) -> f64 {
        (self.centre.distance(other.centre) - self.radius - other.radius).max(0.0)
    }
}

impl Estimate {
    /// Always 0.
    pub fn none() -> Self {
        Self { pace: 0.0, ends: smallvec![(Disc { centre: DVec2::ZERO, radius: 0.0 }, 0.0)] }
    }

    pub fn new(terrain: &Terrain, links: &Links, goal: &Goal) -> Self {
        let (body, pace) = (&terrain.body, links.pace.min(terrain.mesh.least_cost));
        let target = Disc { centre: goal.centre, radius: goal.reach };
        let mut ends: SmallVec<[_; 2]> = smallvec![(target, 0.0)];
        if goal.touches.is_empty() && links.links.is_empty() {
            return Self { pace, ends };
        }
        let entrances = goal
            .touches
            .iter()
            .map(|touch| (Disc { centre: touch.crossing.entry.at.xz(), radius: 0.0 }, goal.cost_of(touch, body)));
        ends.extend(entrances.filter(|(entrance, cost)| *cost < pace * entrance.gap(&target)));

        let quick = links.links.iter().filter(|link| link.kind.facts().outruns);
        let shortcut = |crossings: &[Crossing]| {
            let cost = crossings.iter().map(|crossing| crossing.cost(body)).fold(f64::INFINITY, f64::lesser);
            let [entrance, exit] = [|one: &Crossing| one.entry, |one: &Crossing| one.exit]
                .map(|end| Disc::round(crossings.iter().map(|one| end(one).at.xz())));
            (entrance, exit, cost, f64::INFINITY)
        };
        let mut pending: Vec<_> =
            quick.take(MOST_SHORTCUTS + 1).map(|link| shortcut(links.crossings_of(link))).collect();
        if pending.len() > MOST_SHORTCUTS {
            return Self::none();
        }
        // Dijkstra's algorithm backward from the goal, with straight lines between the links.
        let mut relaxed = 0;
        while !pending.is_empty() {
            for (_, exit, cost, rest) in &mut pending {
                *rest = ends[relaxed..]
                    .iter()
                    .map(|(end, after)| *cost + pace * exit.gap(end) + after)
                    .fold(*rest, f64::min);
            }
            relaxed = ends.len();
            let nearest = (0..pending.len()).min_by(|&a, &b| pending[a].3.total_cmp(&pending[b].3)).unwrap_or(0);
            let (entrance, _, _, rest) = pending.swap_remove(nearest);
            ends.push((entrance, rest));
        }
        let is_quicker = |(end, rest): &(Disc, f64)| {
            *rest == 0.0 || *rest < pace * (end.centre.distance(target.centre) + end.radius - target.radius)
        };
        ends.retain(|end| is_quicker(end));
        Self { pace, ends }
    }

    #[inline(always)]
    pub fn from(&self, point: DVec2, window: Option<Window>) -> f64 {
        let mut least = f64::INFINITY;
        for (end, rest) in &self.ends {
            least =
                least.lesser(self.pace * (distance_via(point, window, end.centre) - end.radius).greater(0.0) + rest);
        }
        least
    }
}
