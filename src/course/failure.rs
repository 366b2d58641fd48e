//! Why a body did not get to the end of a route that was planned for it.

use super::{Reason, ReasonKind};
use crate::agent::Walker;
use crate::geometry::{DVec3, describe, reported};
use crate::level::Owner;
use crate::motion::Trial;
use crate::route::Navigator;

/// `at` is where the leg was given up.
pub fn failure(walker: &Walker, at: DVec3) -> Reason {
    let (Navigator { terrain, links, .. }, motion) = (&*walker.navigator, walker.motion);
    let (mut trial, body) = (Trial::new(walker.mover(), motion), &terrain.body);
    let has_settled = trial.coast();
    // Whatever a slightly larger body would meet, above its steps, is what this one is up against.
    let lift = body.step_height.min(body.height - 2.0 * body.radius) / 2.0;
    let mut capsule = body.capsule(motion.feet + DVec3::Y * (lift + body.radius / 4.0));
    (capsule.radius, capsule.height) = (1.05 * body.radius, (body.height - lift).max(2.1 * body.radius));
    let impact = walker.mover().near(&capsule.bounds()).deepest_overlap(&capsule).filter(|_| motion.grounded);
    let cause = match impact {
        _ if motion.is_flying() => {
            let near = body.capsule(motion.feet).bounds().grown(DVec3::splat(body.height + body.fly_speed));
            let prop = terrain.level.props.near(&near).next().map(|(prop, _)| Owner::Prop(prop).name(&terrain.level));
            prop.map_or("it gets no nearer".into(), |prop| format!("{prop} is not out of its way for long enough"))
        }
        _ if trial.motion.is_dead => format!("it {}", trial.now().fate(&trial.motion)),
        _ if trial.motion.is_held => "it is in water or on a ladder, with no route from there".into(),
        _ if !has_settled => "it falls and never comes to rest".into(),
        Some(overlap) if overlap.normal.y < -0.3 => format!("its head meets something at {}", describe(overlap.point)),
        Some(overlap) => format!("it is up against something at {}", describe(overlap.point)),
        None if links.method.means().traces => "the jumps that its traces guess do not get it on".into(),
        None => "it has left its route, and has no other from there".into(),
    };
    let message = format!("The runner was stopped at {}: {cause}.", describe(at));
    let impact = impact.map(|overlap| reported(overlap.point));
    Reason { kind: ReasonKind::Blocked, message, at: reported(at), shortfall: None, arc: Vec::new(), impact }
}
