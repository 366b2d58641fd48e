//! Whether an edge or a short steep face is a step that carries the body, or a wall.

use super::Mover;
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::level::{Hit, Nearby};

/// Ground is felt for at this spacing, in radii: the navmesh's cell, so that the two agree on what is a step.
const SPACING: f64 = 0.25;
/// How many places are tried on each side of a contact.
const PROBES: usize = 8;
/// How many are tried for the far side of a crack, which may be a thin bar.
const CRACK_PROBES: usize = 24;
/// The first place is this far from the contact, in metres.
const NUDGE: f64 = 0.002;

impl Mover<'_> {
    /// Whether there is floor on both sides of a contact, with no more than a step between the lower and the top.
    pub(super) fn is_step(&self, contact: DVec3, axis: DVec2) -> bool {
        let Some(onward) = (contact.xz() - axis).try_normalize() else { return false };
        let step = self.body.step_height + 1e-4;
        let spacing = SPACING * self.body.radius;
        let reach = plan::lift(onward * spacing * PROBES as f64, 0.0);
        let up = step + spacing + 3.0 * NUDGE * (1.0 + self.slope.gradient);
        let near = self.near(&Bounds::of([contact - reach, contact + reach]).grown(DVec3::new(NUDGE, up, NUDGE)));
        let probes = |direction: DVec2| {
            (0..PROBES).map(move |index| contact.xz() + direction * (NUDGE + spacing * index as f64))
        };

        let lower =
            probes(-onward).filter_map(|at| self.floor_at(&near, at, contact.y - step - spacing, contact.y + NUDGE));
        // A ramp that runs up to a riser is a little higher there than where it was felt.
        let at_contact =
            |floor: Hit| floor.point.y + (-floor.normal.xz().dot(onward) / floor.normal.y * NUDGE).max(0.0);
        let Some(lower) = lower.take(3).map(at_contact).reduce(f64::max) else { return false };
        if contact.y - lower <= NUDGE * self.slope.gradient {
            // The ground runs right up to the contact, as at the top of a ramp.
            return true;
        }
        let top = lower + step;
        // The upper tread may slope on upward, so it is sought a little above the top.
        let upper =
            probes(onward).find_map(|at| self.floor_at(&near, at, contact.y - step, top + NUDGE * self.slope.gradient));
        let clearance = top + NUDGE * (1.0 + self.slope.gradient);
        contact.y <= top
            && upper.is_some_and(|upper| !near.blocks(plan::lift(axis, clearance), upper.point.with_y(clearance)))
    }

    /// Whether a body stands plainly at a point that has no floor under it, with floor on two opposite sides.
    pub fn straddles(&self, at: DVec3) -> bool {
        let (radius, step) = (self.body.radius, self.body.step_height.max(self.body.radius / 2.0));
        let near = self.near(&Bounds::of([at]).grown(DVec3::new(radius, step + radius, radius)));
        let Some(rest) = near.first_rest(at.xz(), radius, at.y - step..=at.y + step, &|_| true) else { return false };
        let (across, capsule) =
            ((at - rest.point).xz().normalize_or_zero() * 1.5 * radius, self.capsule(at.with_y(rest.feet)));
        let (lowest, highest) = (rest.point.y - step, rest.point.y + step);
        let beyond = self.near(&Bounds::of([at.with_y(lowest), plan::lift(at.xz() + across, highest)]));
        let mut probes = (1..CRACK_PROBES + 1).rev().map(|probe| at.xz() + across * probe as f64 / CRACK_PROBES as f64);
        probes.any(|probe| self.floor_at(&beyond, probe, lowest, highest).is_some())
            && self.near(&capsule.bounds()).deepest_overlap(&capsule).is_none()
            && (rest.normal.y >= self.slope.normal_y || self.is_step(rest.point, at.xz()))
    }

    fn floor_at(&self, near: &Nearby, at: DVec2, lowest: f64, highest: f64) -> Option<Hit> {
        near.top_face(at, lowest..=highest).filter(|face| face.normal.y.abs() >= self.slope.normal_y)
    }
}
