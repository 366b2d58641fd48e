//! The least change to a prop's path, speed or wait, or to how long a switch lasts, that opens a route.

use super::Case;
use super::faces::way_in_words;
use super::level_fix::report;
use super::obstacle::Obstacle;
use super::variant::{Knob, Variant, narrow_down, opens, verify};
use crate::course::{LevelFix, ReasonKind};
use crate::geometry::{DVec3, rounded};
use crate::job::Meter;
use crate::level::{Owner, When};

#[derive(Clone, Copy)]
pub enum Setting {
    /// Moves one stop of a path, of which 0 is its start, some way. `likely` is a guess at how far.
    Stop {
        prop: usize,
        stop: usize,
        way: DVec3,
        likely: f64,
    },
    Wait(usize),
    Slower(usize),
    Faster(usize),
    Duration(usize),
}

use Setting::*;

impl Knob for Setting {
    const DECIMALS: u32 = 2;

    fn original(&self, case: &Case) -> f64 {
        let level = &case.navigator.terrain.level.settings;
        match *self {
            Stop { .. } => 0.0,
            Wait(prop) => level.props[prop].wait,
            Slower(prop) | Faster(prop) => level.props[prop].speed,
            Duration(switch) => level.switches[switch].duration,
        }
    }

    fn variant(&self, case: &Case, value: f64) -> Variant {
        let mut variant = Variant::of(case);
        let level = variant.level.insert(case.navigator.terrain.level.settings.clone());
        match *self {
            Wait(prop) => level.props[prop].wait = value,
            Slower(prop) | Faster(prop) => level.props[prop].speed = value.clamp(0.01, 100.0),
            Duration(switch) => level.switches[switch].duration = value,
            Stop { prop, stop, way, .. } => {
                let shift = |point: &mut [f64; 3], by: f64| {
                    *point = (DVec3::from(*point) + way * by).to_array().map(|own| rounded(own, 3))
                };
                let prop = &mut level.props[prop];
                match stop.checked_sub(1) {
                    Some(offset) => shift(&mut prop.path[offset], value),
                    None => {
                        [&mut prop.min, &mut prop.max]
                            .into_iter()
                            .chain(&mut prop.pivot)
                            .for_each(|point| shift(point, value));
                        prop.path.iter_mut().for_each(|offset| shift(offset, -value));
                    }
                }
            }
        }
        variant
    }
}

impl Setting {
    fn tries(self, original: f64) -> Vec<f64> {
        match self {
            Stop { likely, .. } => vec![likely, 2.0 * likely],
            Wait(_) => vec![original + 1.0, original + 5.0],
            Duration(_) => vec![original + 2.0, 2.0 * original + 10.0, 4.0 * original + 120.0],
            Slower(_) => vec![original / 2.0, original / 8.0],
            Faster(_) => vec![original * 2.0, original * 8.0],
        }
    }

    fn message(self, case: &Case, value: f64) -> String {
        let (level, old) = (&*case.navigator.terrain.level, self.original(case));
        let name = |prop: usize| Owner::Prop(prop).name(level);
        match self {
            Stop { prop, stop, way, .. } => {
                let which = match stop {
                    0 => "the start".into(),
                    _ if stop == level.settings.props[prop].path.len() => "the end".into(),
                    _ => format!("stop {stop}"),
                };
                let toward = way_in_words(way);
                format!("Move {which} of the path of {} by {value} m toward {toward}.", name(prop))
            }
            Wait(prop) => format!("Raise the wait of {} from {old} to {value} s.", name(prop)),
            Slower(prop) => format!("Slow {} from {old} to {value} m/s.", name(prop)),
            Faster(prop) => format!("Speed {} up from {old} to {value} m/s.", name(prop)),
            Duration(switch) => {
                format!("Raise the duration of {} from {old} to {value} s.", Owner::Switch(switch).name(level))
            }
        }
    }
}

pub async fn least_of(case: &Case, setting: Setting, meter: &Meter) -> Option<(f64, LevelFix)> {
    let mut closed = setting.original(case);
    for value in setting.tries(closed).into_iter().map(|value| rounded(value, 2)) {
        if opens(case, &setting, value, meter).await {
            let (value, trace) =
                verify(case, &setting, narrow_down(case, &setting, [closed, value], meter).await, meter).await?;
            return Some((value, report(case, setting.message(case, value), &setting.variant(case, value), &trace)));
        }
        closed = value;
    }
    None
}

pub async fn least(case: &Case, obstacle: &Obstacle, meter: &Meter) -> Option<LevelFix> {
    let (index, terrain) = (obstacle.prop?, &case.navigator.terrain);
    let (prop, body) = (&terrain.level.settings.props[index], &terrain.body);
    let stops: Vec<_> = [DVec3::ZERO].into_iter().chain(prop.path.iter().map(|&offset| offset.into())).collect();
    let top = DVec3::from(prop.min).midpoint(prop.max.into()).with_y(prop.max[1]);
    let apart = |stop: usize, at: DVec3| (top + stops[stop]).distance(at);
    let stop_near = |at: DVec3| (0..stops.len()).min_by(|&a, &b| apart(a, at).total_cmp(&apart(b, at))).unwrap_or(0);
    let Obstacle { near, far, reason, .. } = obstacle;
    let stretch = match reason.shortfall {
        Some(shortfall) => {
            let [own, other] = if apart(stop_near(*near), *near) <= apart(stop_near(*far), *far) {
                [*near, *far]
            } else {
                [*far, *near]
            };
            let way =
                if reason.kind == ReasonKind::Gap { (other - own).with_y(0.0) } else { DVec3::Y * (other - own).y };
            Stop {
                prop: index,
                stop: stop_near(own),
                way: way.normalize_or_zero(),
                likely: shortfall + 3.0 * body.radius,
            }
        }
        // It does not get far enough out of the way.
        None => Stop {
            prop: index,
            stop: stops.len() - 1,
            way: stops[stops.len() - 1].normalize_or_zero(),
            likely: body.height,
        },
    };
    let would_lose_its_faces = prop.mesh && matches!(stretch, Stop { stop: 0, .. });
    let can_stretch = !prop.path.is_empty() && !would_lose_its_faces;
    let timings = [Wait(index), Slower(index), Faster(index)]
        .into_iter()
        .filter(|_| !prop.path.is_empty() && !matches!(prop.when, When::Switch(_)));
    let mut settings: Vec<_> = timings.collect();
    if can_stretch {
        settings.insert(if reason.shortfall.is_some() { 0 } else { settings.len().min(1) }, stretch);
    }
    for setting in settings {
        if let Some((_, fix)) = least_of(case, setting, meter).await {
            return Some(fix);
        }
    }
    None
}
