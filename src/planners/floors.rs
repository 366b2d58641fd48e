//! Plans over the navmesh and its links, by the exact search, A* or Dijkstra's.

use super::{Errand, NoPlan, Plan, Planner, Planning, Target};
use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::job::Meter;
use crate::links::media::Entry;
use crate::links::{Crossing, Touch};
use crate::motion::{Input, Motion, TICK, Trial};
use crate::navmesh::Spot;
use crate::route::{Goal, Navigator, Route, RouteSearch, Stage};
use std::collections::BTreeMap;
use std::future::ready;

/// From off the navmesh, so many of the ways onto each island are followed up.
const WAYS_ON: usize = 2;

impl Planner for RouteSearch {
    fn plan<'a>(&'a self, navigator: &'a Navigator, errand: Errand<'a>, _: &'a Meter) -> Planning<'a> {
        Box::pin(ready(plan(navigator, errand)))
    }
}

/// A body that is in the air first gives the rest of its flight, and the route starts where it settles.
pub(super) fn plan(navigator: &Navigator, errand: Errand) -> Result<Plan, NoPlan> {
    let (Navigator { terrain, links, .. }, Errand { target, motion, flight, .. }) = (navigator, errand);
    let mover = terrain.mover().among_any(errand.works);
    let mut trial = Trial::new(mover, motion);
    trial.finish(flight);
    let mut has_settled = trial.is_settled() || trial.motion.is_held;
    if !has_settled {
        let mut stopped = trial.clone();
        has_settled = stopped.coast() || stopped.motion.is_held;
        // A body that is merely running need not stop before it turns.
        let is_running = trial.is_footed()
            && errand.works.is_none()
            && links.footing(terrain, trial.motion.feet).is_some()
            && stopped.is_settled()
            && stopped.extent.min.y >= trial.extent.min.y - terrain.body.step_height;
        trial = if is_running { trial } else { stopped };
    }
    let is_touched_on_the_way = target.sphere().is_some_and(|sphere| {
        let mut again = Trial::new(mover, motion);
        let mut touches = |input: Option<Input>| {
            input.into_iter().for_each(|input| again.step(input));
            sphere.is_touched(again.now(), &again.motion)
        };
        touches(None) || trial.script.inputs().map(Some).any(touches)
    });
    let mut route = match is_touched_on_the_way {
        true => Route::default(),
        false if has_settled => {
            Errand { motion: trial.motion, works: trial.works.as_ref(), ..errand }.route(navigator)?
        }
        false => return Err(NoPlan::default()),
    };
    // From water, a ladder or a prop there is no walk to the first crossing.
    let is_adrift = trial.motion.is_held || route.stages.first().is_some_and(|first| first.from.polygon == u32::MAX);
    let first = (is_adrift && !route.stages.is_empty()).then(|| route.stages.remove(0).crossing).flatten();
    let flight = trial.script.inputs().chain(first.iter().flat_map(|first| first.script.inputs())).collect();
    let tolerance =
        first.as_ref().filter(|first| first.timed.is_some() && first.is_tight()).map(|first| first.tolerance(terrain));
    Ok(Plan { flight, route: route.into(), timed: first.and_then(|first| first.timed), tolerance, work: 0 })
}

impl Target {
    /// For a body at rest. It keeps the usual margins if any route does, and is tight otherwise.
    pub fn route(&self, navigator: &Navigator, from: &Motion, banned: &[u32]) -> Option<Route> {
        let Navigator { terrain, links, .. } = navigator;
        if let Some(spot) = links.footing(terrain, from.feet) {
            return self.route_from_floor(navigator, spot, banned, from.cooldown);
        }
        self.route_from_medium(navigator, from, banned).or_else(|| {
            let scramble = links.scramble_off(terrain, from.feet);
            let touches =
                self.sphere().map(|sphere| scramble.touches(terrain, links, sphere, false)).unwrap_or_default();
            let mut ways_on: Vec<_> = scramble.crossings.iter().collect();
            let island = |way: &Crossing| terrain.island(way.exit);
            let outlook = |way: &Crossing| way.time() * terrain.body.run_speed + way.exit.at.distance(self.at());
            ways_on.order_by(|a, b| island(a).cmp(&island(b)).then(outlook(a).total_cmp(&outlook(b))));
            let best = ways_on.chunk_by(|a, b| island(a) == island(b)).flat_map(|ways| ways.iter().take(WAYS_ON));
            self.best_from(navigator, from, &touches, &best.map(|&way| way.clone()).collect::<Vec<_>>(), banned)
        })
    }

    fn route_from_medium(&self, navigator: &Navigator, from: &Motion, banned: &[u32]) -> Option<Route> {
        let (terrain, prover) = (&navigator.terrain, navigator.links.prover(&navigator.terrain).with_no_margin());
        let media = prover.media().filter(|_| from.is_held)?;
        let nowhere = terrain.mesh.nearest(from.feet)?;
        let here = Entry { spot: nowhere, dive: media.dive_of(Trial::new(terrain.mover(), *from), None)? };
        let touch =
            self.sphere().and_then(|sphere| media.touch_from(prover, &here, &media.approaches(prover, sphere), sphere));
        let (times, mut counts) = (media.times_from(&here.dive), BTreeMap::<_, usize>::new());
        let mut exits = media.ways_out(&times, terrain, self.at());
        exits.retain(|exit| {
            *counts.entry(terrain.island(exit.spot)).and_modify(|count| *count += 1).or_default() < WAYS_ON
        });
        // The less promising are looked at only if those before lead nowhere.
        exits.chunks(2 * WAYS_ON).chain([&[][..]]).find_map(|exits| {
            let ways: Vec<_> = exits.iter().filter_map(|exit| times.crossing(prover, nowhere, exit)).collect();
            self.best_from(navigator, from, touch.as_slice(), &ways, banned)
        })
    }

    /// From off the navmesh: straight to a touch, or by one of some ways onto it.
    fn best_from(
        &self,
        navigator: &Navigator,
        from: &Motion,
        touches: &[Touch],
        ways_on: &[Crossing],
        banned: &[u32],
    ) -> Option<Route> {
        let run = |ticks: u32| f64::from(ticks) * TICK * navigator.terrain.body.run_speed;
        let starting = |way: &Crossing, ticks: u32, rest: Route| {
            let first =
                Stage { from: way.entry, walk: vec![from.feet], crossing: Some(way.clone().into()), source: None };
            Route { stages: [first].into_iter().chain(rest.stages).collect(), cost: run(ticks) + rest.cost, ..rest }
        };
        let direct = touches.iter().map(|touch| starting(&touch.crossing, touch.tick, Route::default()));
        let by_floor = ways_on.iter().filter_map(|way| {
            Some(starting(
                way,
                way.script.ticks(),
                self.route_from_floor(navigator, way.exit, banned, way.end.cooldown)?,
            ))
        });
        let tight = |route: &Route| route.crossings().filter(|crossing| crossing.is_tight()).count();
        direct.chain(by_floor).min_by(|a, b| tight(a).cmp(&tight(b)).then(a.cost.total_cmp(&b.cost)))
    }

    /// All the places of a navmesh from which it is touched.
    pub(super) fn goal(&self, Navigator { terrain, links, takes_any_way, .. }: &Navigator, from: Spot) -> Option<Goal> {
        match *self {
            Self::Spot(spot) => terrain.find_again(spot).map(Goal::spot),
            Self::Sphere { sphere, .. } => {
                Some(Goal::by(links.prover(terrain).sparing(*takes_any_way), links, sphere, from))
            }
        }
    }

    fn route_from_floor(&self, usual: &Navigator, from: Spot, banned: &[u32], cooldown: u32) -> Option<Route> {
        let Navigator { terrain, links, .. } = usual;
        let by = |navigator: &Navigator, goal: Goal| self.route_to(navigator, from, goal, banned, cooldown);
        let anyhow = |navigator: &Navigator| by(navigator, self.goal(navigator, from)?);
        anyhow(usual).or_else(|| {
            let scramble = links.scramble_from(terrain, terrain.island(from));
            let tight =
                (!scramble.crossings.is_empty()).then(|| usual.on(terrain.clone(), scramble.links(terrain, links)));
            tight.as_ref().and_then(anyhow).or_else(|| {
                let sphere = self.sphere()?;
                let touches = scramble.touches(terrain, links, sphere, true);
                by(
                    tight.as_ref().unwrap_or(usual),
                    Goal::on_ground(terrain, sphere).with_touches(terrain, sphere, touches),
                )
            })
        })
    }

    pub(super) fn route_to(
        &self,
        navigator: &Navigator,
        from: Spot,
        mut goal: Goal,
        banned: &[u32],
        cooldown: u32,
    ) -> Option<Route> {
        let Navigator { terrain, links, .. } = navigator;
        let route_to = |goal: &Goal| navigator.route_during_cooldown(from, goal, banned, cooldown);
        let Self::Sphere { sphere, then } = *self else { return route_to(&goal) };
        goal.touches.retain(|touch| !navigator.is_beside_closed(&touch.crossing));
        // A swing carries on far past the sphere, so it matters where to.
        if let Some(then) = then.filter(|_| !terrain.mover().anchors().is_empty()) {
            let run = |ticks: u32| f64::from(ticks) * TICK * terrain.body.run_speed;
            let left = |point: DVec3| point.xz().distance(then.xz());
            for Touch { crossing, tick, detour, .. } in &mut goal.touches {
                *detour = (run(crossing.script.ticks() - *tick) + left(crossing.exit.at) - left(sphere.centre))
                    .max(-run(*tick));
            }
        }
        // A flight that strands the body is taken only if no other touches the sphere.
        let next = then.filter(|_| !goal.touches.is_empty()).and_then(|then| terrain.mesh.nearest(then));
        let leads_on = next.map(|next| links.islands.leading_to([terrain.island(next)]));
        let mut safe = goal.clone();
        safe.touches.retain(|touch| {
            !touch.is_endless
                && leads_on.as_ref().is_none_or(|leads| leads[terrain.island(touch.crossing.exit) as usize])
        });
        let any = || (safe.touches.len() < goal.touches.len()).then(|| route_to(&goal))?;
        let mut route = route_to(&safe).or_else(any)?;

        let last = route.stages.last_mut()?;
        if last.crossing.is_none() {
            last.walk.extend(last.walk.last().and_then(|&arrival| goal.deepest_from(&terrain.mesh, arrival)));
        }
        Some(route)
    }
}
