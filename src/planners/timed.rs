//! Chooses between a route that keeps clear of every prop, and one that is timed among them.

use super::{Errand, NoPlan, Target};
use crate::geometry::Order;
use crate::motion::{TICK, Trial, Works};
use crate::navmesh::Spot;
use crate::route::{Goal, Navigator, Route, Stage};
use crate::timetable::{Flood, Journey, NoWay};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Seconds that a timed route must save.
const RELUCTANCE: f64 = 0.1;

impl Errand<'_> {
    /// For a body at rest. It keeps the usual margins if any route does, and is tight otherwise.
    pub fn route(&self, navigator: &Navigator) -> Result<Route, NoPlan> {
        let Self { target, motion, banned, .. } = *self;
        let Some((timetable, works)) = navigator.timetable.as_deref().zip(self.works) else {
            return target.route(navigator, &motion, banned).ok_or(NoPlan::default());
        };
        let (Navigator { terrain, links, .. }, is_exposed) = (navigator, navigator.terrain.mover().is_exposed(&motion));
        let footing = links.footing(terrain, motion.feet).filter(|_| !is_exposed);
        if !timetable.is_on_chart(terrain, &motion, works) {
            return target
                .route(navigator, &motion, banned)
                .or_else(|| self.by_way_of_floor(navigator, works))
                .ok_or(NoPlan::default());
        }
        let journey = Journey {
            banned,
            crowding: self.crowding,
            throws: self.throws,
            ..timetable.journey(navigator, motion, works)
        };
        let goal = self.goal(navigator, footing);
        let has_all_thrown = self.throws.is_none_or(|switches| switches == works.thrown(&terrain.level));
        let fixed = footing
            .filter(|_| has_all_thrown)
            .and_then(|from| target.route_to(navigator, from, goal.clone(), banned, motion.cooldown));
        if let Some(route) = fixed.as_ref().filter(|_| navigator.takes_any_way) {
            return Ok(route.clone());
        }
        let within = fixed.as_ref().map_or(f64::INFINITY, |route| route.cost / terrain.body.run_speed - RELUCTANCE);
        let NoWay { flood, .. } = match (self.timed(journey, goal, within), fixed) {
            (Ok(route), _) if route.crossings().any(|crossing| crossing.timed.is_some()) => return Ok(route),
            (_, Some(route)) | (Ok(route), None) => return Ok(route),
            (Err(none), None) => none,
        };
        if flood.gave_up || self.crowding.is_some_and(|crowding| crowding.keeps_margins) {
            return Err(NoPlan { gave_up: flood.gave_up, ..NoPlan::default() });
        }
        // Whoever takes any way has been given the tight links already.
        if navigator.takes_any_way {
            let NoWay { closest, flood } =
                match self.timed(Journey { is_tight: true, ..journey }, self.goal(navigator, footing), f64::INFINITY) {
                    Ok(route) => return Ok(route),
                    Err(none) => none,
                };
            return Err(NoPlan { gave_up: flood.gave_up, closest, work: 0 });
        }
        let clear = || (!is_exposed && has_all_thrown).then(|| target.route(navigator, &motion, banned))?;
        clear().map_or_else(|| self.tight(journey, *flood), Ok)
    }

    /// One that is nowhere near the navmesh has no place there.
    fn goal(&self, navigator: &Navigator, from: Option<Spot>) -> Goal {
        let from = from.or_else(|| navigator.terrain.mesh.nearest(self.motion.feet));
        from.and_then(|from| self.target.goal(navigator, from)).unwrap_or_else(|| Goal::nowhere(self.target.at()))
    }

    fn timed(&self, journey: Journey, goal: Goal, within: f64) -> Result<Route, NoWay> {
        let finish = |from: Spot| self.target.route_to(journey.navigator, from, goal.clone(), journey.banned, 0);
        journey.route((goal.clone(), self.target.sphere()), within, &finish)
    }

    /// With no margin among the props, and then with none anywhere.
    fn tight(&self, usual: Journey, flood: Flood) -> Result<Route, NoPlan> {
        let Navigator { terrain, links, .. } = usual.navigator;
        let by = |journey: Journey| self.timed(journey, self.goal(journey.navigator, None), f64::INFINITY);
        let NoWay { closest, flood: more } = match by(Journey { is_tight: true, ..usual }) {
            Ok(route) => return Ok(route),
            Err(none) => none,
        };
        let gave_up = more.gave_up;
        let anywhere = || {
            let (flood, all) = usual.scramble_on(flood.and(*more));
            let (is_new, navigator) = (!Arc::ptr_eq(&all, links), usual.navigator.on(terrain.clone(), all));
            let scrambling = Journey { navigator: &navigator, banned: &[], ..usual };
            let route =
                is_new.then(|| by(scrambling).or_else(|_| by(Journey { is_tight: true, ..scrambling })).ok()).flatten();
            route.or_else(|| self.ending_tightly(scrambling, &flood))
        };
        (!gave_up).then(anywhere).flatten().ok_or(NoPlan { gave_up, closest, work: 0 })
    }

    /// To a sphere that is on a perch, or is touched only from one: by way of the first island from which it is.
    fn ending_tightly(&self, journey: Journey, flood: &Flood) -> Option<Route> {
        let (navigator, centre) = (journey.navigator, self.target.sphere()?.centre);
        let mut landings: Vec<_> = flood.islands.iter().flatten().map(|(spot, _)| *spot).collect();
        landings.order_by(|a, b| a.at.distance(centre).total_cmp(&b.at.distance(centre)));
        let onward =
            |&from: &Spot| Some((from, self.target.route(navigator, &navigator.terrain.stand_on(from)?, &[])?));
        let (from, onward) = landings.iter().take(4).find_map(onward)?;
        let there = Errand { target: Target::Spot(from), ..*self };
        let by = |is_tight: bool| there.timed(Journey { is_tight, ..journey }, Goal::spot(from), f64::INFINITY).ok();
        Some(by(false).or_else(|| by(true))?.then(onward))
    }

    /// From water, a ladder or a perch: first to the nearest floor that it can get to.
    fn by_way_of_floor(&self, navigator: &Navigator, works: &Works) -> Option<Route> {
        let (Navigator { terrain, links, .. }, motion) = (navigator, self.motion);
        let mut floors = terrain.mesh.spots_near(motion.feet, 50.0 * terrain.body.radius, 50.0 * terrain.body.radius);
        let mut islands = BTreeSet::new();
        floors.retain(|&spot| islands.insert(terrain.island(spot)));
        floors.into_iter().take(4).find_map(|floor| {
            let first: Stage = Target::Spot(floor).route(navigator, &motion, self.banned)?.stages.into_iter().next()?;
            let mut trial = Trial::new(terrain.mover().among(works), motion);
            first.crossing.as_ref()?.script.inputs().for_each(|input| trial.step(input));
            links.footing(terrain, trial.motion.feet)?;
            let rest = Errand { motion: trial.motion, works: trial.works.as_ref(), ..*self }.route(navigator).ok()?;
            let cost = f64::from(trial.script.ticks()) * TICK * terrain.body.run_speed;
            Some(Route { stages: vec![first], cost, is_approximate: false }.then(rest))
        })
    }
}
