//! Walking: slopes, steps, sliding along walls, and running out of floor.

use super::{Motion, Mover, TICK};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::level::{Foothold, Nearby, Rest};

/// The longest stride, in radii. Any longer, and a ledge's edge could pass for a slope.
const STRIDE: f64 = 0.26;
/// Tries at pushing the capsule clear within one stride.
const PUSHES: usize = 8;
/// A contact whose normal has less than this in plan is a ceiling or a floor, and cannot be slid round.
const LEAST_SIDEWAYS: f64 = 0.05;
/// Feet this near to a rest, in metres, are on it.
const RESTING: f64 = 1e-3;

/// Where no push clears a stride, it is tried turned by 27°, 45° and 63° to each side, keeping the part that points
/// that way. Each is a complex number to multiply the stride by.
const SIDESTEPS: [DVec2; 6] = [
    DVec2::new(0.8, 0.4),
    DVec2::new(0.8, -0.4),
    DVec2::new(0.5, 0.5),
    DVec2::new(0.5, -0.5),
    DVec2::new(0.2, 0.4),
    DVec2::new(0.2, -0.4),
];

enum Footfall {
    Ground(DVec3),
    Air(DVec3),
}

impl Mover<'_> {
    pub(super) fn walk(&self, from: DVec3, velocity: DVec2, mut foothold: Option<&mut Foothold>) -> Motion {
        let travel = velocity * TICK;
        if travel == DVec2::ZERO {
            return Motion::standing(from);
        }
        let strides = (travel.length() / (STRIDE * self.body.radius)).ceil();
        let (stride, mut feet, mut left) = (travel / strides, from, strides as usize);
        while left > 0
            && let Some(strolled) = foothold.as_mut().and_then(|foothold| self.stroll(foothold, feet, stride))
        {
            (feet, left) = (strolled, left - 1);
        }
        let (feet, grounded) = match left {
            0 => (feet, true),
            _ => self.stride_on(
                &self.surroundings(from, travel.length() + STRIDE * self.body.radius),
                feet,
                stride,
                left,
            ),
        };
        let moved = (feet - from).xz() / TICK;
        Motion {
            velocity: plan::lift(moved.clamp_length_max(velocity.length()), 0.0),
            grounded,
            ..Motion::standing(feet)
        }
    }

    /// The feet after so many strides, and whether they are on the ground.
    #[inline(never)]
    fn stride_on(&self, near: &Nearby, mut feet: DVec3, stride: DVec2, strides: usize) -> (DVec3, bool) {
        let mut grounded = true;
        for _ in 0..strides {
            let sidestep = |turn: &DVec2| self.footfall(near, feet, feet.xz() + stride.rotate(*turn), stride.length());
            let on_ground = |footfall: &Footfall| matches!(footfall, Footfall::Ground(_));
            let footfall =
                self.stride(near, feet, stride).or_else(|| SIDESTEPS.iter().filter_map(sidestep).find(on_ground));
            (feet, grounded) = match footfall {
                Some(Footfall::Ground(feet)) => (feet, true),
                Some(Footfall::Air(feet)) => (feet, false),
                None => break,
            };
        }
        (feet, grounded)
    }

    /// Where a walk of one short, straight way ends.
    pub fn shuffle(&self, from: DVec3, offset: DVec2) -> Motion {
        // It stands up on its next step, if it can.
        Motion { crouched: self.stance.height < self.body.height, ..self.walk(from, offset / TICK, None) }
    }

    fn stride(&self, near: &Nearby, from: DVec3, stride: DVec2) -> Option<Footfall> {
        let target = from.xz() + stride;
        self.footfall(near, from, target, stride.length() * 1.02).or_else(|| {
            // Past a ledge, the floor below may be within a step while the ledge is still in the way.
            let level = plan::lift(target, from.y);
            near.deepest_overlap(&self.capsule(level)).is_none().then_some(Footfall::Air(level))
        })
    }

    /// The capsule at rest on a point of the ground, moved aside by a radius at most if a wall is too near.
    pub fn settle(&self, ground: DVec3) -> Option<DVec3> {
        let near = self.surroundings(ground, 2.0 * self.body.radius);
        match self.footfall(&near, ground, ground.xz(), self.body.radius * 1.5)? {
            Footfall::Ground(feet) => Some(feet),
            Footfall::Air(_) => None,
        }
    }

    /// Sets the capsule down at `target`, then pushes it out of walls, to at most `reach` from where it came from.
    fn footfall(&self, near: &Nearby, from: DVec3, mut target: DVec2, reach: f64) -> Option<Footfall> {
        let slope_rise = reach * self.slope.gradient;
        let climb = self.body.step_height.max(slope_rise) + 1e-6;
        let (mut highest, mut pushes, mut is_toe_known) = (from.y + climb, 0, false);
        while pushes < PUSHES {
            let support = near.first_rest(target, self.body.radius, from.y - climb..=highest, &|rest| {
                self.carries(rest, from, slope_rise)
                    || self.is_step(rest.point, target)
                    || self.mounts_ramp(rest, target)
            });
            let feet = plan::lift(target, support.map_or(from.y, |rest| rest.feet));
            let Some(overlap) = near.deepest_overlap(&self.capsule(feet)) else {
                return Some(if support.is_some() { Footfall::Ground(feet) } else { Footfall::Air(feet) });
            };
            if !std::mem::replace(&mut is_toe_known, true)
                && let Some(rise) = self.rise_to_toe(near, from)
            {
                highest += rise;
                continue;
            }
            pushes += 1;
            let sideways = overlap.normal.xz();
            let push = sideways * (overlap.depth + 1e-6) / sideways.length_squared();
            if sideways.length() >= LEAST_SIDEWAYS && (target + push).distance(from.xz()) <= reach {
                target += push;
            } else if feet.y > from.y && overlap.normal.y < 0.0 {
                // No headroom up there, so the step is a wall.
                highest = feet.y - 1e-6;
            } else {
                return None;
            }
        }
        None
    }

    /// What a standing body rests on.
    pub fn support(&self, feet: DVec3) -> Option<Rest> {
        self.rest_at(&self.near(&self.capsule(feet).bounds().grown(DVec3::splat(RESTING))), feet)
    }

    fn rest_at(&self, near: &Nearby, feet: DVec3) -> Option<Rest> {
        near.first_rest(feet.xz(), self.body.radius, feet.y - RESTING..=feet.y + RESTING, &|_| true)
    }

    /// On a slope, how far above the feet the ground is a radius uphill: a step that the body meets begins there.
    fn rise_to_toe(&self, near: &Nearby, feet: DVec3) -> Option<f64> {
        let rest = self.rest_at(near, feet).filter(|rest| !rest.on_edge)?;
        let (sine, cosine) = (rest.normal.xz().length(), rest.normal.y);
        (sine > 1e-6 && cosine >= self.slope.normal_y).then(|| self.body.radius * (1.0 + (sine - 1.0) / cosine))
    }

    /// The side of a ramp is as high a step as it is beside the body, though the body leans on it farther up.
    fn mounts_ramp(&self, rest: &Rest, axis: DVec2) -> bool {
        let run = rest.point - rest.abreast;
        let is_gentle = run.y > 0.0 && run.y <= self.slope.gradient * run.xz().length();
        is_gentle && self.is_step(rest.abreast, axis)
    }

    /// Whether a rest is plainly ground: gentle enough, and not the edge of a ledge that is over a step high.
    fn carries(&self, rest: &Rest, from: DVec3, slope_rise: f64) -> bool {
        let rise = rest.feet - from.y;
        let is_ledge = rest.on_edge && rise > 0.0 && rest.point.y - from.y > self.body.step_height;
        rest.normal.y >= self.slope.normal_y && rise <= slope_rise && !is_ledge
    }
}
