//! The least change to the level that opens a route: one face of one box, the checkpoint's height, or one addition.

use super::Case;
use super::additions::{add_anchor, add_ladder, add_platform};
use super::faces::{Face, box_at};
use super::obstacle::Obstacle;
use super::variant::{Knob, Trace, Variant, narrow_down, opens, verify};
use crate::course::{CourseSettings, Edit, LevelFix, ReasonKind};
use crate::geometry::{DVec3, Order, reported, rounded};
use crate::job::Meter;

/// The top of a box is a floor if it is larger than so many squares of the body's height.
const FLOOR: f64 = 8.0;

/// Each takes an amount in metres.
#[derive(Clone, Copy, Debug)]
enum Change {
    Move(Face),
    LowerCheckpoint,
}

impl Change {
    /// Whether it takes the start with it, or an audit's spawn or target.
    fn carries_any(self, case: &Case) -> bool {
        let (boxes, mut points) =
            (&case.level().boxes, case.bystanders.iter().map(|(_, at)| at).chain([&case.course.start]));
        matches!(self, Self::Move(face) if points.any(|&at| face.carried(boxes, at, 1.0) != at))
    }

    fn most(self, case: &Case) -> f64 {
        if let Self::Move(face) = self { face.most(&case.level().boxes) } else { f64::INFINITY }
    }

    fn message(self, case: &Case, amount: f64) -> String {
        match self {
            Self::Move(face) => face.message(&case.level().boxes, amount),
            Self::LowerCheckpoint => format!("Lower the {} by {amount} m.", case.noun),
        }
    }
}

impl Knob for Change {
    const DECIMALS: u32 = 2;

    fn original(&self, _: &Case) -> f64 {
        0.0
    }

    fn variant(&self, case: &Case, amount: f64) -> Variant {
        let mut variant = Variant::of(case);
        let Variant { level, course, stood, bystanders, .. } = &mut variant;
        let checkpoints = course.checkpoints.iter_mut().map(|checkpoint| &mut checkpoint.at);
        if let Self::Move(face) = *self {
            face.move_by(&mut level.insert(case.level().clone()).boxes, amount);
            let points = checkpoints.chain([&mut course.start, stood]).chain(bystanders);
            points.for_each(|point| *point = face.carried(&case.level().boxes, *point, amount));
        } else if let Some(last) = checkpoints.last() {
            last[1] = rounded(last[1] - amount, 4);
        }
        variant
    }
}

/// The changes that could bear on an obstacle.
fn candidates(case: &Case, obstacle: &Obstacle) -> Vec<Change> {
    let terrain = &case.navigator.terrain;
    let boxes = &terrain.level.settings.boxes;
    let box_at = |point: DVec3| box_at(boxes, point, terrain.body.radius / 2.0);
    let top = |index: usize, grows: bool| Change::Move(Face::top(index, grows));
    let extend = |index: usize, toward: DVec3| Change::Move(Face::toward(boxes, index, toward, true));
    let trim = |index: usize| {
        let faces = move |axis| [1.0, -1.0].map(|side| Change::Move(Face { index, axis, side, grows: false }));
        [1, 0, 2].into_iter().flat_map(faces)
    };
    let (near, far, across) =
        (box_at(obstacle.near), box_at(obstacle.far).filter(|_| !obstacle.is_in_air), obstacle.far - obstacle.near);
    let hit = obstacle.reason.impact.and_then(|point| box_at(point.into()));
    let changes = match obstacle.reason.kind {
        _ if obstacle.is_in_air => {
            [Some(Change::LowerCheckpoint).filter(|_| !case.checkpoint().stand), near.map(|near| extend(near, across))]
        }
        ReasonKind::Gap => [far.map(|far| extend(far, -across)), near.map(|near| extend(near, across))],
        ReasonKind::Height | ReasonKind::Step => [far.map(|far| top(far, false)), near.map(|near| top(near, true))],
        ReasonKind::Drop => [far.map(|far| top(far, true)), near.map(|near| top(near, false))],
        _ => [None; 2],
    };
    let run_up = near.filter(|_| terrain.body.inertia().is_some()).map(|near| extend(near, -across));
    let is_in_the_way =
        hit != far && hit != near || matches!(obstacle.reason.kind, ReasonKind::Narrow | ReasonKind::Blocked);
    changes
        .into_iter()
        .flatten()
        .chain(run_up)
        .chain(hit.filter(|_| is_in_the_way).into_iter().flat_map(trim))
        .collect()
}

pub async fn least(case: &Case, obstacle: &Obstacle, meter: &Meter) -> Option<LevelFix> {
    let (mut changes, body) = (candidates(case, obstacle), &case.navigator.terrain.body);
    if let Some(fix) = super::prop_fix::least(case, obstacle, meter).await {
        return Some(fix);
    }
    let is_wide = obstacle.reason.shortfall.is_none_or(|shortfall| shortfall > body.height);
    if is_wide && let Some(anchor) = add_anchor(case, obstacle, meter).await {
        return Some(anchor);
    }
    if obstacle.reason.shortfall.is_some_and(|shortfall| shortfall > 2.0 * body.height)
        && let Some(ladder) = add_ladder(case, obstacle, meter).await
    {
        return Some(ladder);
    }
    // Of changes that are about as small the first is taken, so one that would move the start goes last.
    changes.order_by_key(|change| change.carries_any(case));
    let likely = obstacle.reason.shortfall.map_or(body.height, |shortfall| 1.2 * shortfall + body.radius);
    let mut best: Option<(Change, f64, Trace)> = None;
    for (done, &change) in changes.iter().enumerate() {
        let (meter, most) = (
            meter.piece(done, changes.len()),
            best.as_ref().map_or(f64::INFINITY, |best| 0.9 * best.1).min(change.most(case)),
        );
        let mut closed = 0.0;
        for amount in [likely, 3.0 * likely, 10.0 * likely].map(|amount| rounded(amount.min(most), 2)) {
            if amount > closed && opens(case, &change, amount, &meter).await {
                let amount = narrow_down(case, &change, [closed, amount], &meter).await;
                best =
                    verify(case, &change, amount, &meter).await.map(|(amount, trace)| (change, amount, trace)).or(best);
                break;
            }
            closed = amount.max(closed);
        }
    }
    // A box that must change by far more than the shortfall is a poor fix, so a platform is tried first.
    let platform = match &best {
        Some((_, amount, _)) if *amount <= 3.0 * likely => None,
        _ => add_platform(case, obstacle, meter).await,
    };
    let ladder = if platform.is_none() && best.is_none() { add_ladder(case, obstacle, meter).await } else { None };
    platform.or(ladder).or(best.map(|(change, amount, trace)| {
        report(case, change.message(case, amount), &change.variant(case, amount), &trace)
    }))
}

/// Where the shortfall has been measured, it says how much a box must change, and nothing is narrowed down. A whole
/// floor is moved only if no step or ladder will do.
pub async fn measured(case: &Case, obstacle: &Obstacle, meter: &Meter) -> Option<LevelFix> {
    let (body, boxes) = (&case.navigator.terrain.body, &case.level().boxes);
    let Some(shortfall) = obstacle.reason.shortfall.filter(|_| obstacle.prop.is_none()) else {
        return least(case, obstacle, meter).await;
    };
    let is_floor = |change: &Change| match change {
        Change::Move(face @ Face { axis: 1, .. }) => face.area(boxes) > FLOOR * body.height * body.height,
        _ => false,
    };
    let (floors, others): (Vec<_>, Vec<_>) = candidates(case, obstacle).into_iter().partition(is_floor);
    let is_far = shortfall > body.height && !obstacle.is_in_air;
    if is_far && let Some(anchor) = add_anchor(case, obstacle, meter).await {
        return Some(anchor);
    }
    if is_far && let Some(ladder) = add_ladder(case, obstacle, meter).await {
        return Some(ladder);
    }
    if let Some(fix) = first_of(case, &others, shortfall, meter).await {
        return Some(fix);
    }
    if let Some(platform) = add_platform(case, obstacle, meter).await {
        return Some(platform);
    }
    if !is_far && let Some(ladder) = add_ladder(case, obstacle, meter).await {
        return Some(ladder);
    }
    first_of(case, &floors, shortfall, meter).await
}

async fn first_of(case: &Case, changes: &[Change], shortfall: f64, meter: &Meter) -> Option<LevelFix> {
    for amount in [0.25, 1.5].map(|radii| rounded(shortfall + radii * case.navigator.terrain.body.radius, 2)) {
        for change in changes.iter().filter(|change| amount <= change.most(case)) {
            let variant = change.variant(case, amount);
            if let Some(trace) = variant.try_out(case, meter).await {
                return Some(report(case, change.message(case, amount), &variant, &trace));
            }
        }
    }
    None
}

/// The edits are whatever differs between the case and its variant.
pub(super) fn report(case: &Case, message: String, variant: &Variant, trace: &Trace) -> LevelFix {
    let mut edits = variant.level.as_ref().map(|level| Edit::between(case.level(), level)).unwrap_or_default();
    let points = |course: &CourseSettings| {
        [course.start].into_iter().chain(course.checkpoints.iter().map(|checkpoint| checkpoint.at)).collect::<Vec<_>>()
    };
    let own = case.fields.iter().zip(points(&case.course)).zip(points(&variant.course));
    let own = own.filter_map(|((field, old), new)| Some(((field.as_ref()?, old), new)));
    let others = case.bystanders.iter().map(|(field, old)| (field, *old)).zip(variant.bystanders.iter().copied());
    edits.extend(own.chain(others).filter(|((_, old), new)| old != new).map(|((field, _), new)| Edit::of(field, new)));
    LevelFix {
        message,
        edits,
        route: trace.iter().step_by(trace.len().div_ceil(200).max(3)).map(|state| reported(state.feet)).collect(),
    }
}
