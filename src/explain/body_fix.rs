//! The smallest relative change to one body value that opens a route.

use super::Case;
use super::obstacle::Obstacle;
use super::variant::{Knob, Trace, Variant, narrow_down, opens, verify};
use crate::course::{Edit, Fix, ReasonKind};
use crate::geometry::{DVec3, Order, rounded};
use crate::job::Meter;
use crate::motion::Body;
use crate::moves::{Lever, Value};
use crate::navmesh::Terrain;

#[derive(Clone, Copy)]
pub enum Trait {
    /// One that a move names.
    OfMove(&'static Value, &'static Lever),
    FasterRun,
    DeeperDrop,
    LongerFall,
    Thinner,
    Shorter,
    HigherStep,
    SteeperSlope,
    MoreAirControl,
    LessGravity,
    /// It shortens a pad's flight.
    MoreGravity,
    QuickerStart,
    HarderBraking,
}

use Trait::*;

/// Of changes that are about as small, the first is taken.
fn traits() -> Vec<Trait> {
    let of_moves = Value::all().flat_map(|value| value.levers.iter().map(move |lever| OfMove(value, lever)));
    let (lowered, raised): (Vec<_>, Vec<_>) = of_moves.partition(|changed| changed.is_lowered());
    let plain = [FasterRun, DeeperDrop, LongerFall, Thinner, Shorter, HigherStep, SteeperSlope];
    [&[QuickerStart, HarderBraking], &raised[..], &plain, &lowered, &[MoreAirControl, LessGravity, MoreGravity]]
        .concat()
}

/// A later change must be smaller by this share to be taken instead.
const CLEARLY: f64 = 0.9;
/// Every value is tried within the first range of factors before any is tried within the second.
const RANGES: [[f64; 2]; 2] = [[1.0, 2.0], [2.0, 1000.0]];

pub struct Change {
    pub changed: Trait,
    pub value: f64,
    pub trace: Trace,
}

impl Trait {
    fn name(self) -> &'static str {
        match self {
            OfMove(value, _) => value.info.name,
            FasterRun => "runSpeed",
            DeeperDrop => "maxDrop",
            LongerFall => "lethalDrop",
            Thinner => "radius",
            Shorter => "height",
            HigherStep => "stepHeight",
            SteeperSlope => "maxSlope",
            MoreAirControl => "airControl",
            LessGravity | MoreGravity => "gravity",
            QuickerStart => "acceleration",
            HarderBraking => "braking",
        }
    }

    fn get(self, body: &Body) -> f64 {
        match self {
            OfMove(value, _) => (value.get)(body),
            _ => self.field(&mut body.clone()).map_or(0.0, |field| *field),
        }
    }

    fn set(self, body: &mut Body, to: f64) {
        match self {
            OfMove(value, _) => (value.set)(body, to),
            _ => self.field(body).into_iter().for_each(|field| *field = to),
        }
    }

    fn field(self, body: &mut Body) -> Option<&mut f64> {
        Some(match self {
            OfMove(..) => return None,
            FasterRun => &mut body.run_speed,
            DeeperDrop => &mut body.max_drop,
            LongerFall => &mut body.lethal_drop,
            Thinner => &mut body.radius,
            Shorter => &mut body.height,
            HigherStep => &mut body.step_height,
            SteeperSlope => &mut body.max_slope,
            MoreAirControl => &mut body.air_control,
            LessGravity | MoreGravity => &mut body.gravity,
            QuickerStart => &mut body.acceleration,
            HarderBraking => &mut body.braking,
        })
    }

    fn is_lowered(self) -> bool {
        matches!(self, Thinner | Shorter | LessGravity | OfMove(_, Lever { is_lowered: true, .. }))
    }

    /// Whether it lets the body under more.
    pub fn shortens(self) -> bool {
        matches!(self, Shorter) || self.name() == "crouchHeight"
    }

    /// Whether it takes the body higher.
    pub fn lifts(self) -> bool {
        matches!(self, LessGravity | OfMove(_, Lever { lifts: true, .. }))
    }

    /// What a change is relative to. A value of about zero is taken as a tenth of its default.
    fn base(self, case: &Case) -> f64 {
        let least = if self.is_lowered() { 0.0 } else { self.get(&Body::default()) / 10.0 };
        self.original(case).max(least)
    }

    /// The factor past which the value makes no sense, or no more difference.
    fn greatest_factor(self, case: &Case) -> f64 {
        let (terrain, base) = (&case.navigator.terrain, self.base(case));
        let body = &terrain.body;
        match self {
            _ if base == 0.0 => 1.0,
            OfMove(_, lever) if lever.is_lowered => (lever.greatest)(terrain.mover()),
            OfMove(value, lever) => (lever.greatest)(terrain.mover()).min(value.limit / base),
            FasterRun => (200.0 / base).min(10.0),
            DeeperDrop | LongerFall => (terrain.level.bounds().size().y + 1.0) / base,
            Thinner => (base / 0.01).min(8.0),
            Shorter if body.crouch_height > 0.0 => 1.0,
            Shorter => base / (2.0 * body.radius),
            HigherStep => body.height / base,
            SteeperSlope => 85.0 / base,
            MoreGravity if terrain.level.launchers.is_empty() => 1.0,
            LessGravity | MoreGravity => 2.0,
            MoreAirControl | QuickerStart | HarderBraking => 10.0,
        }
    }

    fn at_factor(self, case: &Case, factor: f64) -> f64 {
        let value = if self.is_lowered() { self.base(case) / factor } else { self.base(case) * factor };
        rounded(value, 3).max(if self.shortens() { 2.0 * case.navigator.terrain.body.radius } else { 0.0 })
    }

    fn factor_of(self, case: &Case, value: f64) -> f64 {
        (value / self.base(case)).max(self.base(case) / value)
    }

    /// The factors to try, in order, above `from` and up to `to`.
    fn factors(self, case: &Case, [from, to]: [f64; 2]) -> Vec<f64> {
        let to = to.min(self.greatest_factor(case));
        let steps: &[f64] = match self {
            OfMove(_, lever) => lever.steps,
            // A pad's flight can overshoot as well as fall short.
            LessGravity | MoreGravity if !case.navigator.terrain.level.launchers.is_empty() => {
                &[1.03, 1.08, 1.15, 1.25, 1.4, 1.65]
            }
            // The smallest body may be too fine to bake for, when a less small one is not.
            Thinner => &[1.4, 3.0, 5.0],
            _ => &[],
        };
        steps.iter().copied().filter(|&factor| factor < to).chain([to]).filter(|&factor| factor > from).collect()
    }
}

impl Knob for Trait {
    const DECIMALS: u32 = 4;

    fn original(&self, case: &Case) -> f64 {
        self.get(&case.navigator.terrain.body)
    }

    fn variant(&self, case: &Case, value: f64) -> Variant {
        let mut variant = Variant::of(case);
        self.set(&mut variant.body, value);
        variant
    }
}

/// With the obstacle that it overcomes.
pub async fn least(case: &Case, meter: &Meter) -> Option<(Change, Obstacle)> {
    let (traits, mut best) = (traits(), None::<(Change, Obstacle)>);
    for (round, [from, to]) in RANGES.into_iter().enumerate() {
        for (done, changed) in traits.iter().copied().enumerate() {
            let meter = meter.piece(round * traits.len() + done, RANGES.len() * traits.len());
            let bound =
                best.as_ref().map_or(to, |(best, _)| libm::pow(best.changed.factor_of(case, best.value), CLEARLY));
            let mut closed = if round == 0 { changed.original(case) } else { changed.at_factor(case, from) };
            for value in changed.factors(case, [from, bound]).into_iter().map(|factor| changed.at_factor(case, factor))
            {
                if opens(case, &changed, value, &meter).await {
                    let is_smaller = |(change, _): &(Change, _)| {
                        best.is_none() || changed.factor_of(case, change.value) <= bound * 1.001
                    };
                    best = least_between(case, changed, [closed, value], &meter).await.filter(is_smaller).or(best);
                    break;
                }
                closed = value;
            }
        }
        if best.is_some() {
            return best;
        }
    }
    match first_air_control(case, meter).await {
        None => new_move(case, meter).await,
        found => found,
    }
}

/// So is a move that the body lacks.
async fn new_move(case: &Case, meter: &Meter) -> Option<(Change, Obstacle)> {
    let mover = case.navigator.terrain.mover();
    let mut lacking: Vec<_> =
        Value::all().filter(|value| (value.get)(mover.body) == 0.0 && (value.granted)(mover) > 0.0).collect();
    // What the level was built for comes first. Any speed would do for that, so it is given the usual one.
    lacking.order_by_key(|value| !value.levers.is_empty());
    for value in lacking {
        let (changed, most) = (OfMove(value, value.levers.first().unwrap_or(&Lever::NONE)), (value.granted)(mover));
        let least = if value.levers.is_empty() { most } else { 0.0 };
        if opens(case, &changed, most, meter).await
            && let Some(found) = least_between(case, changed, [least, most], meter).await
        {
            return Some(found);
        }
    }
    None
}

/// From none at all, any air control is an endless relative change, so it is the last resort.
async fn first_air_control(case: &Case, meter: &Meter) -> Option<(Change, Obstacle)> {
    let (changed, plenty) = (MoreAirControl, 2.0 * case.navigator.terrain.body.gravity);
    (changed.original(case) == 0.0 && opens(case, &changed, plenty, meter).await).then_some(())?;
    least_between(case, changed, [0.0, plenty], meter).await
}

/// The first of the two values leaves the leg closed, and the second opens it.
async fn least_between(case: &Case, changed: Trait, values: [f64; 2], meter: &Meter) -> Option<(Change, Obstacle)> {
    let value = if values[0] == values[1] { values[1] } else { narrow_down(case, &changed, values, meter).await };
    let is_count = matches!(changed, OfMove(own, _) if own.info.step == 1.0);
    let (value, trace) = verify(case, &changed, value, meter).await?;
    let change = Change { changed, value: if is_count { value.floor() } else { value }, trace };
    Obstacle::overcome_by(case, &change).or_else(|| case.barrier.clone()).map(|obstacle| (change, obstacle))
}

/// The one value that the equations give for an obstacle, if that opens a route. Nothing is narrowed down.
pub async fn measured(case: &Case, Obstacle { reason, .. }: &Obstacle, meter: &Meter) -> Option<Fix> {
    let Terrain { body, level, .. } = &case.navigator.terrain;
    let jump = || traits().into_iter().find(|changed| changed.name() == "jumpSpeed");
    let short = reason.shortfall.unwrap_or(0.0) + body.radius / 2.0;
    let (changed, value) = match reason.kind {
        ReasonKind::Height => (jump()?, (2.0 * body.gravity * (body.apex() + short)).sqrt()),
        ReasonKind::Gap => (jump()?, body.jump_speed * (1.0 + short / body.jump_range(0.0)?)),
        ReasonKind::Slope => {
            let [above, below] = [1.0, -1.0].map(|side| DVec3::from(reason.at) + DVec3::Y * side * body.radius);
            (SteeperSlope, libm::acos(level.hits(above, below).first()?.normal.y).to_degrees() + 0.5)
        }
        _ => return None,
    };
    let value = rounded(value + 0.05, 1);
    let is_sensible = changed.factor_of(case, value) <= RANGES[0][1];
    (is_sensible && opens(case, &changed, value, meter).await).then(|| changed.report(case, value))
}

impl Change {
    pub fn report(&self, case: &Case) -> Fix {
        self.changed.report(case, self.value)
    }
}

impl Trait {
    fn report(self, case: &Case, value: f64) -> Fix {
        let (name, original) = (self.name(), self.original(case));
        let message =
            format!("{} {name} from {original} to {value}.", if value > original { "Raise" } else { "Lower" });
        let edit = Edit {
            path: case.body_field.child(name).keys(),
            value: if value.fract() == 0.0 { (value as u32).into() } else { value.into() },
        };
        Fix { body: [(name.into(), value)].into(), message, edits: vec![edit] }
    }
}
