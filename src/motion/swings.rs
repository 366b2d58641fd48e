//! The moments at which it is worth trying to take hold of an anchor, and to let go.

use super::{Input, Motion, Sphere, TICK, Trial};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};

/// Ticks between two looks at whether a flight is still of use.
const LOOK_EVERY: u32 = 3;

impl Trial<'_> {
    /// The same as `fly`, but it gives a copy that has just taken hold for each anchor that it passes.
    ///
    /// That is at the nearest approach, where the rope is shortest and lies square to the flight, so that it costs no
    /// speed. Once it is falling away from them all, it flies on only for as long as it `may_matter`.
    pub fn fly_past_anchors(&mut self, steer: DVec2, anchors: &[u32], may_matter: &dyn Fn(&Self) -> bool) -> Vec<Self> {
        let (mover, mut caught) = (self.mover, Vec::new());
        let is_nearing =
            |trial: &Self, anchor: u32| mover.rope_vector(trial.motion.feet, anchor).dot(trial.motion.velocity) < 0.0;
        let held = self.motion.rope.map(|rope| rope.anchor);
        let mut watched: Vec<_> =
            anchors.iter().filter(|&&anchor| Some(anchor) != held).map(|&anchor| (anchor, false)).collect();
        let lowest = anchors.iter().map(|&anchor| mover.anchor(anchor).y - mover.body.hook_range - mover.body.height);
        let lowest = lowest.fold(self.lowest_landing() - mover.body.radius, f64::min);
        while self.is_flying() && !self.is_lost() && (self.motion.feet.y > lowest || !self.is_sinking()) {
            for (anchor, was_nearing) in &mut watched {
                let is_passing = std::mem::replace(was_nearing, is_nearing(self, *anchor)) && !*was_nearing;
                let feet = self.motion.feet;
                if is_passing && mover.rope_vector(feet, *anchor).y < 0.0 && mover.can_hook(feet, *anchor) {
                    let mut copy = self.clone();
                    copy.step(Input::hooking(*anchor));
                    caught.extend(copy.motion.rope.is_some().then_some(copy));
                }
            }
            let is_past = || self.motion.velocity.y < 0.0 && watched.iter().all(|&(_, is_nearing)| !is_nearing);
            if self.script.ticks().is_multiple_of(LOOK_EVERY) && steer == DVec2::ZERO && is_past() && !may_matter(self)
            {
                break;
            }
            self.step(Input::toward(steer));
        }
        caught
    }

    /// Swings once across, and gives a copy for every so many ticks from about the lowest point on. The last is where
    /// the swing turns back, or meets the ground.
    pub fn swing_across(mut self, every: u32) -> Vec<Self> {
        let Some(rope) = self.motion.rope else { return Vec::new() };
        let (mut copies, mut has_risen, mut ticks) = (Vec::new(), false, 0);
        let soon = self.mover.body.gravity * f64::from(every) * TICK;
        while self.motion.rope.is_some() && !self.is_lost() && !(has_risen && self.motion.velocity.y <= 0.0) {
            let (outward, velocity) = (self.mover.rope_vector(self.motion.feet, rope.anchor), self.motion.velocity);
            let is_past_anchor = outward.xz().dot(velocity.xz()) >= 0.0;
            has_risen |= is_past_anchor && velocity.y > 0.0;
            if is_past_anchor || velocity.y > -soon {
                copies.extend((ticks % every == 0).then(|| self.clone()));
                ticks += 1;
            }
            if velocity.length() < self.mover.body.gravity * TICK {
                break;
            }
            self.step(Input::hooking(rope.anchor));
        }
        copies.push(self);
        copies
    }

    /// The anchors that a flight from here could come within range of.
    pub fn anchors_in_reach(&self) -> Vec<u32> {
        let (mover, feet, velocity) = (self.mover, self.motion.feet, self.motion.velocity);
        let time = mover
            .body
            .passing_times(velocity.y, (mover.bottom() - feet.y).clamp(-mover.body.hook_range, 0.0))
            .map_or(0.0, |[_, down]| down);
        let middle = feet + velocity * DVec3::new(time, 0.0, time) / 2.0;
        let reach = mover.body.hook_range + (velocity.xz().length() + mover.body.air_control * time) * time / 2.0;
        mover.anchors().filter(|&anchor| mover.anchor(anchor).xz().distance(middle.xz()) <= reach).collect()
    }

    /// Whether a flight from here, with no steering and nothing in its way, comes near a sphere.
    pub fn may_fall_through(&self, sphere: Sphere) -> bool {
        let (body, Motion { feet, velocity, .. }) = (self.mover.body, self.motion);
        let reach = sphere.radius + 1.5 * body.radius;
        let Some([enters, leaves]) =
            plan::circle_crossings(feet.xz(), (feet + velocity).xz(), sphere.centre.xz(), reach)
        else {
            return feet.xz().distance(sphere.centre.xz()) <= reach;
        };
        let (enters, height) = (enters.max(0.0), |time: f64| feet.y + (velocity.y - body.gravity * time / 2.0) * time);
        leaves >= 0.0
            && height((velocity.y / body.gravity).clamp(enters, leaves)) + body.height >= sphere.centre.y - reach
            && height(enters).min(height(leaves)) <= sphere.centre.y + reach
    }

    /// Whether such a flight draws nearer to an anchor, and may come within range.
    pub fn may_fall_past(&self, anchor: u32) -> bool {
        let (mover, Motion { feet, velocity, .. }) = (self.mover, self.motion);
        let radius = mover.body.hook_range;
        (mover.rope_vector(feet, anchor).dot(velocity) < 0.0 || velocity.y > 0.0)
            && self.may_fall_through(Sphere { centre: mover.anchor(anchor), radius, is_stood_in: false })
    }

    /// The steady input that brings the body's middle down through its mark, if that is nearly within its power.
    pub fn steer_to_mark(&self) -> Option<DVec2> {
        let (body, mark) = (self.mover.body, self.mark.filter(|_| self.touched.is_none())?);
        let aim = mark.centre.with_y(
            (mark.centre.y - body.height / 2.0)
                .min(body.energy_height(&Motion { velocity: self.motion.velocity * DVec3::Y * 0.99, ..self.motion })),
        );
        body.steering(&self.motion, aim, 1)
            .filter(|steer| steer.length() <= 1.5)
            .map(|steer| steer.clamp_length_max(1.0))
    }
}
