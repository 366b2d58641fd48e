//! Tells what a body did from what happened to it, not from what was planned.

use crate::geometry::{DVec2, Vec3Swizzles};
use crate::motion::{Input, Motion, Mover};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    Walk,
    Jump,
    Drop,
    Pad,
    Teleport,
    Bounce,
    /// From taking hold of an anchor until the body lands.
    Swing,
    Fly,
    /// A person went back to the last checkpoint, by choice or after falling out of the level.
    Reset,
}

#[derive(Clone, Copy)]
pub struct Observer {
    /// The move that the body is in the air for.
    flying: Option<Move>,
    /// Its height when it last stood on something flat, before any rolling over an edge.
    footing: f64,
    /// Where it last left the ground.
    left_at: DVec2,
}

impl Observer {
    pub fn new(motion: &Motion) -> Self {
        Self { flying: None, footing: motion.feet.y, left_at: motion.feet.xz() }
    }

    /// What one tick was part of. A fall is nothing until it is deeper than a step, or longer than any step could be.
    pub fn observe(&mut self, mover: Mover, before: &Motion, input: Input, after: &Motion) -> Option<Move> {
        if before.grounded {
            self.left_at = before.feet.xz();
            self.flying = match mover.pad_under(before) {
                Some(_) => Some(Move::Pad),
                None if input.bounce && mover.can_bounce(before) => Some(Move::Bounce),
                None if input.jump && !after.grounded => Some(Move::Jump),
                None if input.teleport && after.feet != before.feet => return Some(Move::Teleport),
                None if after.grounded => Some(Move::Walk),
                None => None,
            };
            if after.grounded && before.feet.y - after.feet.y <= 1e-9 {
                self.footing = after.feet.y;
            }
            self.footing =
                self.footing.clamp(before.feet.y, before.feet.y + mover.body.radius * (1.0 - mover.slope.normal_y));
        }
        if after.rope.is_some() {
            self.flying = Some(Move::Swing);
        } else if input.climb.is_some() {
            self.flying = Some(Move::Fly);
        }
        let is_deep = self.footing - after.feet.y > mover.body.step_height + 1e-3;
        let is_long = !before.grounded && self.left_at.distance(after.feet.xz()) > 4.0 * mover.body.radius;
        if self.flying.is_none() && (is_deep || is_long) {
            self.flying = Some(Move::Drop);
        }
        self.flying
    }
}
