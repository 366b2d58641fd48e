//! Plans for a body that flies: a stage through the 3D navmesh to each switch that it needs, and one to its target.

use super::{Errand, NoPlan, Plan, Planner, Planning, Target};
use crate::geometry::DVec3;
use crate::job::Meter;
use crate::motion::Mover;
use crate::route::{Navigator, Route};
use crate::volume::{Berth, Daring, Passes, VolumeMesh};

/// Among props, so many of the places from which a sphere is touched are tried.
const GOALS: usize = 64;

impl Planner for VolumeMesh {
    fn plan<'a>(&'a self, navigator: &'a Navigator, errand: Errand<'a>, _: &'a Meter) -> Planning<'a> {
        let (mover, feet) = (navigator.terrain.mover().among_any(errand.works), errand.motion.feet);
        let route = self.route(mover, feet, errand.target).filter(|_| !mover.has_perished(&errand.motion));
        let plan = route.map(|route| Plan { route: route.into(), ..Plan::default() });
        Box::pin(std::future::ready(plan.ok_or(NoPlan::default())))
    }
}

impl VolumeMesh {
    pub fn route(&self, mover: Mover, feet: DVec3, target: Target) -> Option<Route> {
        let from = self.departure(mover, feet)?;
        let is_joined = |cell: u32| self.island(cell) == self.island(from.cell);
        let goals: Vec<_> = match target {
            Target::Spot(spot) => {
                let nearest = self.berth_of(mover, spot.at, &|_| true);
                let is_near = |berth: &Berth| self.feet(*berth).distance(spot.at) <= mover.body.radius;
                nearest.filter(is_near).map(|berth| (berth, None)).into_iter().collect()
            }
            Target::Sphere { sphere, .. } => {
                let wanted = if mover.level.props.is_empty() { 1 } else { GOALS };
                self.touching(mover, sphere, &is_joined).take(wanted).collect()
            }
        };
        Some(Route::flown(self.journey(mover, from, &goals)?, mover.body))
    }

    /// The feet that come nearest to a point, from some place.
    pub fn closest(&self, mover: Mover, feet: DVec3, to: DVec3) -> Option<DVec3> {
        let reached = self.reach_from(mover, Passes::of(mover, Daring::AnyGaps), self.departure(mover, feet)?).reached;
        self.nearest_berth(to - self.waist, &|cell| reached[cell as usize]).map(|berth| self.feet(berth))
    }
}
