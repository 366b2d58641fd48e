//! The grappling hook: a rope that pulls but never pushes, and does no work.

use super::{Motion, Mover};
use crate::geometry::{DVec2, DVec3, Drawing, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// An anchor may lie this many metres inside the face that it is fixed to.
const SOCKET: f64 = 0.1;
/// Ticks between two looks along the rope, which lets go if something has come in the way.
const LOOK_EVERY: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Rope {
    /// Into `level.anchors`.
    pub anchor: u32,
    pub length: f64,
    ticks: u32,
}

impl Mover<'_> {
    /// Where the rope holds the body: the centre of the capsule's upper end.
    #[inline(always)]
    pub fn grip(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Y * (self.body.height - self.body.radius)
    }

    #[inline(always)]
    pub fn anchor(&self, anchor: u32) -> DVec3 {
        self.level.settings.anchors[anchor as usize].at.into()
    }

    /// Those that this body could use.
    pub fn anchors(&self) -> std::ops::Range<u32> {
        0..if self.body.hook_range > 0.0 { self.level.settings.anchors.len() as u32 } else { 0 }
    }

    /// From the anchor to the grip.
    #[inline(always)]
    pub fn rope_vector(&self, feet: DVec3, anchor: u32) -> DVec3 {
        self.grip(feet) - self.anchor(anchor)
    }

    fn sees_anchor(&self, feet: DVec3, anchor: u32) -> bool {
        self.level.is_clear(self.grip(feet), self.anchor(anchor).move_towards(self.grip(feet), SOCKET))
    }

    pub fn can_hook(&self, feet: DVec3, anchor: u32) -> bool {
        let lengths = self.body.radius..=self.body.hook_range;
        lengths.contains(&self.rope_vector(feet, anchor).length()) && self.sees_anchor(feet, anchor)
    }

    /// The one that a person's hook takes: the one that it holds, or else the one overhead that lies most nearly ahead.
    pub fn handiest_anchor(&self, motion: &Motion, facing: DVec2) -> Option<u32> {
        let toward = |anchor: u32| -self.rope_vector(motion.feet, anchor).normalize_or_zero();
        let overhead = self.anchors().filter(|&anchor| toward(anchor).y > 0.0 && self.can_hook(motion.feet, anchor));
        let best = || overhead.max_by(|&a, &b| toward(a).xz().dot(facing).total_cmp(&toward(b).xz().dot(facing)));
        motion.rope.map(|rope| rope.anchor).or_else(best)
    }

    /// With `is_played`, also the anchor that the hook would take.
    pub fn draw_rope(&self, motion: &Motion, is_played: bool, drawing: &mut Drawing) {
        if let Some(rope) = motion.rope {
            drawing.layer("rope").line(self.grip(motion.feet), self.anchor(rope.anchor));
        } else if let Some(anchor) =
            is_played.then(|| self.handiest_anchor(motion, motion.velocity.xz().normalize_or_zero())).flatten()
        {
            drawing.layer("anchor.ready").point(self.anchor(anchor), 0.0, anchor as usize);
        }
    }

    /// The rope through this tick, for a body in the air.
    pub fn rope_for(&self, motion: &Motion, anchor: u32) -> Option<Rope> {
        match motion.rope.filter(|rope| rope.anchor == anchor) {
            Some(rope) => Some(Rope { ticks: rope.ticks + 1, ..rope })
                .filter(|rope| rope.ticks % LOOK_EVERY != 0 || self.sees_anchor(motion.feet, anchor)),
            None => self.can_hook(motion.feet, anchor).then(|| Rope {
                anchor,
                length: self.rope_vector(motion.feet, anchor).length(),
                ticks: 0,
            }),
        }
    }

    /// One stride on the rope. While it is taut energy is kept, and when it snaps taut the outward speed is lost.
    pub(super) fn swing(&self, mut from: Motion, rope: Rope, acceleration: DVec3, time: f64) -> Motion {
        let inward_only = |velocity: DVec3, outward: DVec3| velocity - outward * velocity.dot(outward).max(0.0);
        let (outward, distance) = self.rope_vector(from.feet, rope.anchor).normalize_and_length();
        let is_taut = distance >= rope.length - 1e-9;
        if is_taut {
            from.velocity = inward_only(from.velocity, outward);
        }
        let loose = from.after(acceleration, time);
        let (outward, distance) = self.rope_vector(loose.feet, rope.anchor).normalize_and_length();
        if distance <= rope.length {
            return loose;
        }
        let pull = outward * (rope.length - distance);
        let speed_squared = loose.velocity.length_squared() + 2.0 * acceleration.dot(pull);
        if speed_squared < 0.0 {
            return Motion { velocity: DVec3::ZERO, ..from };
        }
        let (along, kept) = inward_only(loose.velocity, outward).normalize_and_length();
        let speed = if is_taut && kept > 0.0 { speed_squared.sqrt() } else { speed_squared.sqrt().min(kept) };
        Motion { feet: loose.feet + pull, velocity: along * speed, ..loose }
    }

    /// Where a push from a wall has stretched the rope: a place that is back within its length.
    pub(super) fn slackened(&self, motion: &Motion) -> Option<DVec3> {
        let rope = motion.rope.filter(|_| !motion.grounded)?;
        let (outward, distance) = self.rope_vector(motion.feet, rope.anchor).normalize_and_length();
        let stretch = distance - rope.length;
        (stretch > 1e-9).then(|| motion.feet - outward * 2.0 * stretch)
    }
}
