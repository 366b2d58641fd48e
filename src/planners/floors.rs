//! Plans over the navmesh and its links, by the exact search, A* or Dijkstra's.

use super::{Errand, NoPlan, Plan, Planner, Planning, Target};
use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::job::Meter;
use crate::links::{Crossing, Touch};
use crate::motion::{Motion, TICK, Trial};
use crate::navmesh::Spot;
use crate::route::{Goal, Navigator, Route, RouteSearch, Stage};
use std::future::ready;

/// From off the navmesh, so many of the ways onto each island are followed up.
const WAYS_ON: usize = 2;

impl Planner for RouteSearch {
    fn plan<'a>(&'a self, navigator: &'a Navigator, errand: Errand<'a>, _: &'a Meter) -> Planning<'a> {
        Box::pin(ready(plan(navigator, errand).ok_or(NoPlan::default())))
    }
}

/// A body that is in the air first gives the rest of its flight, and the route starts where it settles.
fn plan(navigator: &Navigator, Errand { target, motion, flight, banned }: Errand) -> Option<Plan> {
    let (Navigator { terrain, links, .. }, mover) = (navigator, navigator.terrain.mover());
    let mut trial = Trial::new(mover, motion);
    trial.finish(flight);
    let mut has_settled = trial.is_settled();
    if !has_settled {
        let mut stopped = trial.clone();
        has_settled = stopped.coast();
        // A body that is merely running need not stop before it turns.
        let is_running = trial.is_footed()
            && links.footing(terrain, trial.motion.feet).is_some()
            && has_settled
            && stopped.extent.min.y >= trial.extent.min.y - terrain.body.step_height;
        trial = if is_running { trial } else { stopped };
    }
    let is_touched_on_the_way = target.sphere().is_some_and(|sphere| {
        mover.replay(motion, trial.script.inputs()).iter().any(|state| sphere.is_touched(mover, state))
    });
    let route = match is_touched_on_the_way {
        true => Route::default(),
        false => has_settled.then(|| target.route(navigator, &trial.motion, banned))??,
    };
    Some(Plan { flight: trial.script.inputs().collect(), route: route.into(), work: 0 })
}

impl Target {
    /// For a body at rest. It keeps the usual margins if any route does, and is tight otherwise.
    pub fn route(&self, navigator: &Navigator, from: &Motion, banned: &[u32]) -> Option<Route> {
        let Navigator { terrain, links, .. } = navigator;
        if let Some(spot) = links.footing(terrain, from.feet) {
            return self.route_from_floor(navigator, spot, banned, from.cooldown);
        }
        let scramble = links.scramble_off(terrain, from.feet);
        let stage = |crossing: &Crossing| Stage {
            from: crossing.entry,
            walk: vec![from.feet],
            crossing: Some(crossing.clone().into()),
            source: None,
        };
        let run = |ticks: u32| f64::from(ticks) * TICK * terrain.body.run_speed;
        let touches = self.sphere().map(|sphere| scramble.touches(terrain, links, sphere, false)).unwrap_or_default();
        let direct = touches.iter().map(|touch| Route { stages: vec![stage(&touch.crossing)], cost: run(touch.tick) });

        let mut ways_on: Vec<_> = scramble.crossings.iter().collect();
        let island = |way: &Crossing| terrain.island(way.exit);
        let outlook = |way: &Crossing| run(way.script.ticks()) + way.exit.at.distance(self.at());
        ways_on.order_by(|a, b| island(a).cmp(&island(b)).then(outlook(a).total_cmp(&outlook(b))));
        let best = ways_on.chunk_by(|a, b| island(a) == island(b)).flat_map(|ways| ways.iter().take(WAYS_ON));
        let by_floor = best.filter_map(|way| {
            let Route { stages, cost } = self.route_from_floor(navigator, way.exit, banned, way.end.cooldown)?;
            Some(Route {
                stages: [stage(way)].into_iter().chain(stages).collect(),
                cost: run(way.script.ticks()) + cost,
            })
        });
        let tight = |route: &Route| route.crossings().filter(|crossing| crossing.is_tight()).count();
        direct.chain(by_floor).min_by(|a, b| tight(a).cmp(&tight(b)).then(a.cost.total_cmp(&b.cost)))
    }

    fn route_from_floor(&self, usual: &Navigator, from: Spot, banned: &[u32], cooldown: u32) -> Option<Route> {
        let Navigator { terrain, links, .. } = usual;
        let by = |navigator: &Navigator, goal: Goal| self.route_to(navigator, from, goal, banned, cooldown);
        let anyhow = |navigator: &Navigator| match *self {
            Self::Spot(spot) => by(navigator, Goal::spot(terrain.find_again(spot)?)),
            Self::Sphere { sphere, .. } => by(navigator, Goal::anyhow(terrain, &navigator.links, sphere, from)),
        };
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

    fn route_to(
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
