use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::links::{Crossing, Touch};
use crate::motion::{Motion, Sphere, TICK};
use crate::navmesh::Spot;
use crate::route::{Goal, Navigator, Route, Stage};

/// What an agent is making for.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    Spot(Spot),
    /// `then` is where it means to go afterwards.
    Sphere {
        sphere: Sphere,
        then: Option<DVec3>,
    },
}

/// From off the navmesh, so many of the ways onto each island are followed up.
const WAYS_ON: usize = 2;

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
            crossing: Some(crossing.clone()),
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

    fn at(&self) -> DVec3 {
        match self {
            Self::Spot(spot) => spot.at,
            Self::Sphere { sphere, .. } => sphere.centre,
        }
    }

    pub fn sphere(&self) -> Option<Sphere> {
        if let Self::Sphere { sphere, .. } = *self { Some(sphere) } else { None }
    }

    fn route_from_floor(&self, usual: &Navigator, from: Spot, banned: &[u32], cooldown: u32) -> Option<Route> {
        let Navigator { terrain, links, .. } = usual;
        let by = |navigator: &Navigator, goal: Goal| self.route_to(navigator, from, goal, banned, cooldown);
        let anyhow = |navigator: &Navigator| match *self {
            Self::Spot(spot) => by(navigator, Goal::spot(spot)),
            Self::Sphere { sphere, .. } => by(navigator, Goal::anyhow(terrain, &navigator.links, sphere, from)),
        };
        anyhow(usual).or_else(|| {
            let scramble = links.scramble_from(terrain, terrain.island(from));
            let tight = (!scramble.crossings.is_empty())
                .then(|| Navigator { links: scramble.links(terrain, links), ..usual.clone() });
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
