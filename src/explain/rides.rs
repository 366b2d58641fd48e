//! Obstacles among props: one that never comes near enough, and one that is in the way.

use super::Case;
use super::body_fix::Change;
use super::breaks::Break;
use super::obstacle::Obstacle;
use super::variant::{Trace, Variant};
use crate::course::ReasonKind;
use crate::geometry::{DVec3, Vec3Swizzles, describe};
use crate::job::Meter;
use crate::level::Owner;
use crate::links::{highest_ledge, widest_gap};
use crate::motion::{Motion, Works};
use crate::timetable::{Flood, horizon};

/// The times at which two floors are compared, and the seconds that those may span.
const SAMPLES: u32 = 2400;
const LONGEST: f64 = 600.0;

/// One side of a break.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Prop(usize),
    Island(u32),
    Checkpoint,
}

/// The first place on the route that a change opens which the real body does not get past.
pub fn obstacle(case: &Case, flood: &Flood, change: &Change) -> Option<Obstacle> {
    let (terrain, trace) = (&case.navigator.terrain, &change.trace);
    let side = |state: &Motion| match state.ground {
        _ if !state.grounded => None,
        Some(prop) => Some(Side::Prop(prop.into())),
        None => terrain
            .spots_underfoot(state.feet, terrain.body.radius / 2.0)
            .next()
            .map(|spot| Side::Island(terrain.island(spot))),
    };
    let is_had = |side: Side| match side {
        Side::Prop(prop) => flood.props[prop],
        Side::Island(island) => flood.islands[island as usize].is_some(),
        Side::Checkpoint => false,
    };
    let sides = || trace.iter().enumerate().filter_map(|(tick, state)| Some((tick, side(state)?)));
    let (until, far) = sides().find(|&(_, side)| !is_had(side)).unwrap_or((trace.len() - 1, Side::Checkpoint));
    let (since, near) = sides().take_while(|&(tick, _)| tick <= until).filter(|&(_, side)| is_had(side)).last()?;
    if [near, far].iter().any(|side| matches!(side, Side::Prop(_))) {
        return out_of_reach(case, [near, far], [since, until].map(|tick| trace[tick].feet));
    }
    let (states, end) = (trace[since..=until].to_vec(), Some(trace[until]).filter(|last| last.grounded));
    let under = || terrain.spot_underfoot(case.checkpoint().at.into(), terrain.body.radius).map(|spot| spot.at);
    let broken = Break { near: trace[since].feet, far: end.map(|last| last.feet).or_else(under), states };
    let is_walked = broken.states.iter().all(|state| state.grounded);
    let of_prop = || in_the_way(case, &broken.states);
    if is_walked {
        of_prop().or_else(|| Obstacle::at_break(case, change, &broken))
    } else {
        Obstacle::at_break(case, change, &broken).or_else(of_prop)
    }
}

fn out_of_reach(case: &Case, sides: [Side; 2], ends: [DVec3; 2]) -> Option<Obstacle> {
    let (terrain, decks) = (&case.navigator.terrain, &case.navigator.timetable.as_ref()?.decks);
    let (level, body) = (&*terrain.level, &terrain.body);
    let props: Vec<_> =
        sides.iter().filter_map(|side| if let Side::Prop(prop) = *side { Some(prop) } else { None }).collect();
    let mut works = Works::of(level)?;
    props.iter().for_each(|&prop| works.set_off(level, prop));
    let nearest = |side: Side, time: f64, to: DVec3| match side {
        Side::Checkpoint => Some(case.checkpoint().at.into()),
        Side::Island(island) => terrain.mesh.nearest_where(to, |own| own == island).map(|spot| spot.at),
        Side::Prop(prop) => {
            let (pose, own) = (works.pose(level, prop, time)?, decks.iter().filter(|deck| deck.prop == prop));
            own.map(|deck| pose.apply(deck.nearest(pose.undo(to).xz())))
                .min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
        }
    };
    let span = horizon(level, &works, &props).min(LONGEST);
    let pair = |sample: u32| {
        let time = span * f64::from(sample) / f64::from(SAMPLES);
        let far = nearest(sides[1], time, nearest(sides[0], time, ends[1])?)?;
        Some([nearest(sides[0], time, far)?, far])
    };
    let [near, far] =
        (0..=SAMPLES).filter_map(pair).min_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])))?;

    let name = |side: Side, at: DVec3| match side {
        Side::Prop(prop) => Owner::Prop(prop).name(level),
        Side::Island(_) => format!("the floor at {}", describe(at)),
        Side::Checkpoint => "the checkpoint".into(),
    };
    let [from, to] = [name(sides[0], near), name(sides[1], far)];
    let (platform, other) = if matches!(sides[0], Side::Prop(_)) { (&from, &to) } else { (&to, &from) };
    let (rise, width) = (far.y - near.y, (near.xz().distance(far.xz()) - 2.0 * body.radius).max(0.0));
    let (reach, clears) = (highest_ledge(body), widest_gap(body, rise.min(0.0), body.run_speed));
    let reach = reach + if sides[1] == Side::Checkpoint { body.height + case.checkpoint().radius } else { 0.0 };
    let never = format!("The platform {platform} never comes");
    let (kind, shortfall, message) = match () {
        _ if rise > reach && (width < rise || width <= clears) => (
            ReasonKind::Height,
            rise - reach,
            format!("{never} within {rise:.2} m of the height of {other}; this body gets up {reach:.2} m."),
        ),
        _ if -rise > body.max_drop => {
            let limit = body.max_drop;
            (
                ReasonKind::Drop,
                -rise - limit,
                format!("{never} within {:.2} m of the height of {other}; this body's maxDrop is {limit} m.", -rise),
            )
        }
        _ => match widest_gap(body, rise, body.run_speed) {
            clears if width > clears => (
                ReasonKind::Gap,
                width - clears,
                format!("{never} nearer than {width:.2} m to {other}; from rest, this body clears {clears:.2} m."),
            ),
            _ => (
                ReasonKind::Blocked,
                0.0,
                format!(
                    "The platform {platform} comes within {width:.2} m of {other}, but never at a time or in a way that this body can use."
                ),
            ),
        },
    };
    let obstacle = Obstacle { prop: props.first().copied(), ..Obstacle::new(kind, message, [near, far], near) };
    Some(if shortfall > 0.0 { obstacle.short_by(shortfall) } else { obstacle })
}

/// The first solid prop whose sweep some states pass through.
fn in_the_way(case: &Case, states: &[Motion]) -> Option<Obstacle> {
    let (level, body) = (&*case.navigator.terrain.level, &case.navigator.terrain.body);
    let solid = |owner: &Owner| {
        if let Owner::Prop(prop) = *owner {
            Some(prop).filter(|&prop| !level.settings.props[prop].hazard)
        } else {
            None
        }
    };
    let met = |state: &Motion| {
        Some((
            level.props.sweeping(&body.capsule(state.feet + DVec3::Y * body.step_height)).iter().find_map(solid)?,
            state.feet,
        ))
    };
    let (prop, at) = states.iter().find_map(met)?;
    let name = Owner::Prop(prop).name(level);
    let message =
        format!("At {}, {name} is in the way: it never leaves room for long enough to get past.", describe(at));
    Some(Obstacle { prop: Some(prop), ..Obstacle::new(ReasonKind::Blocked, message, [at, states.last()?.feet], at) })
}

/// For a leg that no change to the body opens: a prop without which it would be open.
pub async fn blocker(case: &Case, meter: &Meter) -> Option<Obstacle> {
    let (level, mut trace) = (&case.navigator.terrain.level, None::<Trace>);
    case.flood.as_ref()?;
    // Those that it rides are kept, and then taken away as well.
    for keeps_ridden in [true, false] {
        let mut variant = Variant::of(case);
        let mut is_ridden = case.flood.iter().flat_map(|flood| &flood.props);
        let settings = variant.level.insert(level.settings.clone());
        settings
            .props
            .retain(|prop| is_ridden.next().is_some_and(|&is_ridden| is_ridden && keeps_ridden) || prop.hazard);
        trace = if trace.is_some() { trace } else { variant.run(case, meter).await };
    }
    in_the_way(case, &trace?)
}
