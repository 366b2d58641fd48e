//! Whether the props on a flyer's way will be out of it by the time that it comes to them.

use crate::geometry::{Bounds, DVec3, points_along};
use crate::level::{Owner, Prop, When};
use crate::motion::{Mover, TICK, Works};

/// In radii: the way is looked at this often, for no more than so far, and a door is come this near to.
const SPACING: f64 = 0.5;
const FARTHEST: f64 = 400.0;
const NEAREST: f64 = 0.02;
/// Seconds by which it may be late, and between the moments that are tried until then.
const LATENESS: f64 = 0.1;
const MOMENT: f64 = 3.0 * TICK;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clearance {
    Free,
    /// If it does not linger.
    Dash,
    /// It may come so many metres farther. If the way has not opened in so many seconds, it will not.
    Wait {
        metres: f64,
        patience: f64,
    },
    Shut,
}

impl Clearance {
    /// `notice` is the metres in which it can stop.
    pub fn along(mover: Mover, feet: DVec3, corners: &[DVec3], notice: f64) -> Self {
        let (level, body) = (mover.level, mover.body);
        let (spacing, in_reach) = (SPACING * body.radius, mover.capsule(feet).bounds().grown(DVec3::splat(notice)));
        let Some(works) = mover.works().filter(|_| level.props.near(&in_reach).next().is_some()) else {
            return Self::Free;
        };
        let (works, mut clearance, mut entrance) = (works.with_doors_held(level), Self::Free, None);
        for (metres, at) in points_along([feet].into_iter().chain(corners.iter().copied()), spacing) {
            let capsule = mover.capsule(at);
            let near: Bounds = capsule.bounds().grown(DVec3::splat(spacing));
            let is_exposed = level.props.sweeps.touching(&capsule.grown(spacing)).is_some();
            if !is_exposed && metres > notice + spacing || metres > FARTHEST * body.radius {
                break;
            }
            entrance = is_exposed.then(|| entrance.unwrap_or(metres));
            for (index, prop) in level.props.near(&near).filter(|_| is_exposed) {
                let is_restless = prop.period().is_some();
                clearance = if is_restless { Self::Dash } else { clearance };
                // Once it is among strokes, it is safest to go on.
                let is_committed =
                    is_restless && level.props.sweeping(&mover.capsule(feet)).contains(&Owner::Prop(index));
                if !is_committed && meets(mover, &works, (index, prop), (metres, at)) {
                    return Self::before(mover, &works, (index, prop), feet, entrance.unwrap_or(0.0) - spacing);
                }
            }
        }
        clearance
    }

    /// `room` is the metres to its sweep.
    fn before(mover: Mover, works: &Works, (index, prop): (usize, &Prop), feet: DVec3, room: f64) -> Self {
        let patience = 2.0 * (prop.track.trip + prop.settings.wait) + room.max(0.0) / mover.body.fly_speed + 5.0;
        let is_at_rest = works.next_change(mover.level, index, works.time()).is_infinite();
        let pose = works.pose(mover.level, index, works.time());
        match pose.filter(|_| is_at_rest) {
            None => Self::Wait { metres: room.max(0.0), patience },
            // It opens for a body that comes near enough.
            Some(pose) if matches!(prop.settings.when, When::Near(_)) => {
                let gap = prop.gap_to_box(&pose, &mover.capsule(feet)) - NEAREST * mover.body.radius;
                Self::Wait { metres: gap.max(0.0), patience: patience + gap / mover.body.fly_speed }
            }
            Some(_) => Self::Shut,
        }
    }
}

/// Whether a prop is at some feet at any time that the body may be, so many metres on.
fn meets(mover: Mover, works: &Works, (index, prop): (usize, &Prop), (metres, feet): (f64, DVec3)) -> bool {
    let body = mover.body;
    let setting_off = body.inertia().map_or(0.0, |[acceleration, braking]| body.fly_speed / acceleration.min(braking));
    let (soonest, moments) = (metres / body.fly_speed, ((LATENESS + setting_off) / MOMENT).ceil().min(40.0));
    let times = (0..=moments as u32).map(|moment| soonest + (LATENESS + setting_off) * f64::from(moment) / moments);
    // What is moving may come between two of the places that are tried.
    let is_moving = works.next_change(mover.level, index, works.time()).is_finite() && prop.period().is_some();
    let margin = if is_moving { SPACING * body.radius / 2.0 + prop.track.top_speed * MOMENT / 2.0 } else { 0.0 };
    let mut poses = times.filter_map(|time| works.pose(mover.level, index, works.time() + time));
    poses.any(|pose| prop.gap_to_box(&pose, &mover.capsule(feet)) < margin)
}
