//! Obstacles that the changed body flies over: a gap, a ledge, a drop, or the way to a checkpoint in the air.

use super::Case;
use super::body_fix::{Change, Trait};
use super::breaks::Break;
use super::measure::{Span, best_jump, brink};
use super::obstacle::Obstacle;
use crate::course::ReasonKind;
use crate::geometry::{DVec3, Vec3Swizzles, describe};
use crate::links::{Attempt, Fault, highest_ledge, widest_gap};
use crate::motion::{Motion, Sphere};
use crate::navmesh::Terrain;

/// The take-off and the landing of each flight.
fn flights(states: &[Motion]) -> impl Iterator<Item = [DVec3; 2]> + '_ {
    let take_offs = (1..states.len()).filter(|&tick| states[tick - 1].grounded && !states[tick].grounded);
    take_offs.filter_map(|tick| Some([states[tick - 1].feet, states[tick..].iter().find(|state| state.grounded)?.feet]))
}

/// The deepest fall of the opened route.
pub fn drop(terrain: &Terrain, change: &Change, broken: &Break) -> Option<Obstacle> {
    let ends = flights(&broken.states)
        .chain(broken.far.map(|far| [broken.near, far]).filter(|_| flights(&broken.states).next().is_none()));
    let [near, far] = ends.max_by(|a, b| (a[0].y - a[1].y).total_cmp(&(b[0].y - b[1].y))).unwrap_or([broken.near; 2]);
    let edge = brink(terrain, near, far);
    let (depth, body) = ((edge.y - far.y).max(change.value), &terrain.body);
    let is_lethal = body.lethal_drop > 0.0 && depth > body.lethal_drop;
    let (most, limit) = match is_lethal {
        true => (body.lethal_drop, format!("a fall of more than {} m kills this body", body.lethal_drop)),
        false => (body.max_drop, format!("this body's maxDrop is {} m", body.max_drop)),
    };
    let message = format!("The drop at {} is {depth:.2} m deep; {limit}.", describe(edge));
    Some(
        Obstacle::new(ReasonKind::Drop, message, [edge, far], edge)
            .short_by(depth - most)
            .after(terrain, &best_jump(terrain, near, far)),
    )
}

pub fn leap(case: &Case, change: &Change, broken: &Break) -> Option<Obstacle> {
    let (terrain, margin) = (&case.navigator.terrain, case.navigator.links.margin);
    let Some(far) = broken.far else {
        return Some(in_air(terrain, broken.near, case.checkpoint().sphere(), "checkpoint"));
    };
    let last_take_off = broken.states.windows(2).rfind(|pair| pair[0].grounded && !pair[1].grounded);
    let span = Span::of(terrain, [last_take_off.map_or(broken.near, |pair| pair[0].feet), far]);
    Some(across(terrain, margin, &span, &|attempt| in_the_way(terrain, change, broken, span.ends, attempt)))
}

/// `otherwise` is for a span that is within the body's range.
pub fn across(terrain: &Terrain, margin: f64, span: &Span, otherwise: &dyn Fn(&Attempt) -> Obstacle) -> Obstacle {
    let Span { near, far, edge, ledge, rise, width, ends } = *span;
    let (body, attempt, direction) =
        (&terrain.body, best_jump(terrain, near, far), (far - near).xz().normalize_or_zero());
    if let Some(unusable) = unusable_ground(terrain, margin, [near, far]) {
        return unusable.after(terrain, &attempt);
    }
    let reach = highest_ledge(body);
    // Of a ledge across a gap that no jump would span, the gap is the greater obstacle.
    if rise > reach && (width < rise || width <= widest_gap(body, 0.0, body.run_speed)) {
        let across = if width > 2.0 * body.radius { format!(", across {width:.2} m") } else { String::new() };
        let message =
            format!("The ledge at {} is {rise:.2} m high{across}; this body gets up {reach:.2} m.", describe(ledge));
        return Obstacle::new(ReasonKind::Height, message, ends, ledge).short_by(rise - reach).after(terrain, &attempt);
    }
    let run_up = body.inertia().and_then(|[acceleration, _]| {
        let (full, mover) = (body.run_speed * body.run_speed / (2.0 * acceleration), terrain.mover());
        let room = mover.room_along(near, -direction, full) + mover.room_along(near, direction, full);
        (room < full).then(|| (room, (2.0 * acceleration * room).sqrt()))
    });
    let clears = (widest_gap(body, rise, run_up.map_or(body.run_speed, |(_, speed)| speed)) - 2.0 * margin).max(0.0);
    if width <= clears {
        return otherwise(&attempt);
    }
    let conditions = [
        run_up.map(|(room, _)| format!("after the {room:.2} m of run-up that the floor allows, ")),
        (margin > 0.0).then(|| format!("with a margin of {margin} m, ")),
    ];
    let conditions: String = conditions.into_iter().flatten().collect();
    let slope = if rise.abs() < 0.1 {
        String::new()
    } else {
        format!(", and {:.2} m {}", rise.abs(), if rise > 0.0 { "up" } else { "down" })
    };
    let message = format!(
        "The gap at {} is {width:.2} m wide{slope}; {conditions}this body clears {clears:.2} m.",
        describe(edge)
    );
    Obstacle::new(ReasonKind::Gap, message, ends, edge).short_by(width - clears).after(terrain, &attempt)
}

/// Ground that would carry the body across, were it not forbidden, or too narrow for the margin.
fn unusable_ground(terrain: &Terrain, margin: f64, [near, far]: [DVec3; 2]) -> Option<Obstacle> {
    let (mover, (direction, distance)) = (terrain.mover(), (far - near).xz().normalize_and_length());
    let rooms = [mover.room_along(near, direction, distance), mover.room_along(far, -direction, distance)];
    let (what, jump) = if mover.trespasses(near.midpoint(far)) {
        (format!("The floor at {} is forbidden", describe(near.midpoint(far))), distance - rooms[0] - rooms[1])
    } else {
        (margin > 0.0 && rooms[0] + rooms[1] >= distance && (near.y - far.y).abs() < distance / 2.0).then_some(())?;
        (format!("The way on foot from {} allows less error than the margin of {margin} m", describe(near)), distance)
    };
    let range = terrain.at_its_highest().jump_range(far.y - near.y).filter(|&range| range < jump)?;
    let message = format!("{what}. To jump over it takes {jump:.2} m; this body's jump carries {range:.2} m.");
    Some(Obstacle::new(ReasonKind::Gap, message, [near, far], near).short_by(jump - range))
}

/// The far side is within range, so something spoils every arc.
fn in_the_way(terrain: &Terrain, change: &Change, broken: &Break, ends: [DVec3; 2], attempt: &Attempt) -> Obstacle {
    let (body, at) = (terrain.at_its_highest(), attempt.point_of_impact(terrain).unwrap_or(ends[0]));
    let highest = broken.states.iter().map(|state| state.feet.y - broken.near.y).fold(0.0, f64::max);
    let fails = if attempt.fault == Fault::NoRoom { "has nowhere to start".into() } else { attempt.describe(terrain) };
    let jump = format!("From {}, the best jump {fails}", describe(ends[0]));
    let obstacle = match change.changed {
        changed if changed.lifts() && attempt.impact.is_none() && ends[1].y - ends[0].y < body.apex() / 2.0 => {
            Obstacle::new(ReasonKind::Gap, format!("{jump}: the far side is at the very end of its range."), ends, at)
        }
        changed if changed.lifts() && highest > body.apex() => {
            let message =
                format!("{jump}: the way over rises {highest:.2} m, and this body's jump {:.2} m.", body.apex());
            Obstacle::new(ReasonKind::Height, message, ends, at).short_by(highest - body.apex())
        }
        Trait::HarderBraking => Obstacle::new(
            ReasonKind::Gap,
            format!("From {}, a jump gets across, but cannot stop on the far side.", describe(ends[0])),
            ends,
            ends[1],
        ),
        Trait::FasterRun | Trait::QuickerStart | Trait::MoreAirControl => {
            let short = attempt
                .arc(terrain)
                .iter()
                .filter(|feet| feet.y >= ends[1].y)
                .map(|feet| feet.xz().distance(ends[1].xz()))
                .fold(f64::MAX, f64::min);
            Obstacle::new(ReasonKind::Gap, format!("{jump}, and falls short."), ends, at)
                .short_by(short.min(ends[0].distance(ends[1])))
        }
        _ => Obstacle::new(ReasonKind::Blocked, format!("{jump}."), ends, at),
    };
    obstacle.after(terrain, attempt)
}

pub fn in_air(terrain: &Terrain, from: DVec3, Sphere { centre, radius, .. }: Sphere, noun: &str) -> Obstacle {
    let (body, island) = (terrain.at_its_highest(), terrain.sure_footing(from).map(|spot| terrain.island(spot)));
    let near =
        island.and_then(|own| terrain.mesh.nearest_where(centre, |island| island == own)).map_or(from, |spot| spot.at);
    let (above, across) = (centre.y - near.y, centre.xz().distance(near.xz()));
    let reach = body.apex() + body.height + radius;
    let attempt = best_jump(terrain, near, centre.with_y(centre.y.min(near.y + body.apex())));
    let missed_by = attempt
        .arc(terrain)
        .iter()
        .map(|&feet| body.capsule(feet).nearest_on_axis(centre).distance(centre))
        .fold(f64::MAX, f64::min)
        - body.radius
        - radius;
    let (kind, message, shortfall) = if above > reach {
        (
            ReasonKind::Height,
            format!("is {above:.2} m above the floor; this body's jump touches it up to {reach:.2} m"),
            above - reach,
        )
    } else if missed_by >= 0.005 {
        let kind = if across > body.radius + radius { ReasonKind::Gap } else { ReasonKind::Height };
        (
            kind,
            format!(
                "is {across:.2} m out and {above:.2} m up from the floor; the best jump misses it by {missed_by:.2} m"
            ),
            missed_by,
        )
    } else {
        (ReasonKind::Gap, format!("is {across:.2} m out from the floor, and no jump that touches it lands safely"), 0.0)
    };
    let obstacle =
        Obstacle::new(kind, format!("The {noun} at {} {message}.", describe(centre)), [near, centre], centre);
    Obstacle {
        is_in_air: true,
        ..if shortfall > 0.0 { obstacle.short_by(shortfall) } else { obstacle }.after(terrain, &attempt)
    }
}
