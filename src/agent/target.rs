use crate::geometry::{DVec3, Vec3Swizzles};
use crate::links::Touch;
use crate::motion::{Sphere, TICK};
use crate::navmesh::Spot;
use crate::route::{Goal, Navigator, Route};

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

impl Target {
    pub fn route(&self, navigator: &Navigator, from: Spot, banned: &[u32], cooldown: u32) -> Option<Route> {
        let Navigator { terrain, links, .. } = navigator;
        let route_to = |goal: &Goal| navigator.route_during_cooldown(from, goal, banned, cooldown);
        let (sphere, then) = match *self {
            Self::Spot(spot) => return route_to(&Goal::spot(spot)),
            Self::Sphere { sphere, then } => (sphere, then),
        };
        let mut goal = Goal::anyhow(terrain, links, sphere, from);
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
