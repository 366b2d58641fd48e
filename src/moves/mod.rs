//! The ways of moving. Each is one file behind `Rules`, and one line of the list below.

mod buttons;
mod facts;
mod leap;
mod medium;

pub use buttons::{Button, Buttons};
pub use drop::Fall;
pub use facts::{Facts, Lever, MoveInfo, Shape, Value, ValueInfo, moves};
pub use leap::{Cue, Leap, Need};
pub use medium::Medium;

use crate::geometry::{DVec2, DVec3};
use crate::input::{Field, Refusal};
use crate::job::Meter;
use crate::links::{Draft, Prover, Tally};
use crate::motion::{Body, Input, Motion, Mover, Stance, Tick};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::pin::Pin;

pub type Proposals<'a> = Pin<Box<dyn Future<Output = Vec<Draft>> + Send + 'a>>;

/// All that the mover, the link generator, the planners, the explanations and the page know of a way of moving.
pub trait Rules: Sync {
    fn facts(&self) -> &'static Facts;

    /// The tick that it makes of an input, unless it leaves that to the moves after it. A trial does not ask while the body
    /// falls freely, outside every volume, and the input only steers.
    fn step(&self, _: &Mover, _: &Motion, _: &Input) -> Option<Tick> {
        None
    }

    fn is_had_by(&self, _: &Body) -> bool {
        true
    }

    /// Refuses values that do not go together.
    fn validate(&self, _: &Body, _: &Field) -> Result<(), Refusal> {
        Ok(())
    }

    /// For a tick on which the body is not upright.
    fn stance(&self, _: &Mover, _: &Motion, _: &Input) -> Option<Stance> {
        None
    }

    /// Whether it keeps the body from falling, with no input.
    fn holds(&self, _: &Mover, _: &Motion) -> bool {
        false
    }

    /// Whether it lets a body that is off the ground jump as if it were on it.
    fn lends_footing(&self, _: &Mover, _: &Motion) -> bool {
        false
    }

    /// What a bot gives in place of an input that would leave it `hindered`.
    fn reflex(&self, _: &Mover, _: &Motion, _: &Input, _hindered: &Motion) -> Option<Input> {
        None
    }

    /// Makes a person's press of its button into the input that a bot would give.
    fn complete(&self, _: &Mover, _: &Motion, input: Input) -> Input {
        input
    }

    /// Adds to those of the moves after it. Links along lanes, tight ways and the voxel search try every leap.
    fn add_leaps(&self, _: &Body, _: &mut Vec<Leap>) {}

    /// Whether a leap that it is part of is worth a try, where those before that have failed.
    fn may_help(&self, _: &Body, _: &Leap, _: &Need) -> bool {
        true
    }

    /// Adapts such a leap, and the way that its parabola is to cover, to one aim.
    fn fit(&self, _: &Body, _: &mut Leap, _way: &mut DVec3) {}

    /// In the flight of such a leap: the input that makes it, if its time has come.
    fn prompt(&self, _: &Mover, _: &Motion, _: &Cue, _: Input) -> Option<Input> {
        None
    }

    /// In any other flight that goes some way: the input that makes it, if this is a moment worth trying.
    fn encore(&self, _: &Mover, _: &Motion, _heading: DVec2) -> Option<Input> {
        None
    }

    /// Its links that no leap along a lane would find.
    fn propose<'a>(&self, _: Prover<'a>, _: &'a mut Tally, _: &'a Meter) -> Proposals<'a> {
        Box::pin(async { Vec::new() })
    }
}

macro_rules! register {
    ($($file:ident :: $rules:ident as $name:literal,)*) => {
        $(mod $file;)*

        /// A way of moving: what a body did, or what a link asks of it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
        #[non_exhaustive]
        pub enum Move {
            $(#[serde(rename = $name)] $rules,)*
        }

        impl Move {
            pub(crate) const ALL: [Self; [$($name),*].len()] = [$(Self::$rules),*];

            pub(crate) fn rules(self) -> &'static dyn Rules {
                match self { $(Self::$rules => &$file::$rules,)* }
            }

            #[inline(always)]
            pub(crate) fn facts(self) -> &'static Facts {
                match self { $(Self::$rules => $file::$rules.facts(),)* }
            }

            /// That of its links in a drawing.
            pub(crate) fn link_tag(self) -> &'static str {
                match self { $(Self::$rules => concat!("link.", $name),)* }
            }

            /// The first that takes this tick. This and the rest are spelled out, so that each rule is inlined.
            #[inline(always)]
            pub(crate) fn first_to_step(mover: &Mover, motion: &Motion, input: &Input) -> (Self, Tick) {
                $(if let Some(tick) = $file::$rules.step(mover, motion, input) {
                    return (Self::$rules, tick);
                })*
                unreachable!("a body falls or walks")
            }

            #[inline(always)]
            pub(crate) fn first_stance(upright: &Mover, motion: &Motion, input: &Input) -> Option<Stance> {
                None$(.or_else(|| $file::$rules.stance(upright, motion, input)))*
            }

            #[inline(always)]
            pub(crate) fn first_reflex(mover: &Mover, motion: &Motion, input: &Input, hindered: &Motion) -> Option<Input> {
                None$(.or_else(|| $file::$rules.reflex(mover, motion, input, hindered)))*
            }

            #[inline(always)]
            pub(crate) fn any_holds(mover: &Mover, motion: &Motion) -> bool {
                $($file::$rules.holds(mover, motion))||*
            }

            #[inline(always)]
            pub(crate) fn any_lends_footing(mover: &Mover, motion: &Motion) -> bool {
                $($file::$rules.lends_footing(mover, motion))||*
            }
        }
    };
}

// Each is offered a tick before those under it.
register! {
    fly::Fly as "fly",
    pad::Pad as "pad",
    mantle::Mantle as "mantle",
    climb::Climb as "climb",
    swim::Swim as "swim",
    short_hop::ShortHop as "short-hop",
    coyote::Coyote as "coyote",
    air_jump::AirJump as "air-jump",
    swing::Swing as "swing",
    bounce::Bounce as "bounce",
    jump::Jump as "jump",
    teleport::Teleport as "teleport",
    crouch::Crouch as "crouch",
    drop::Drop as "drop",
    walk::Walk as "walk",
    ride::Ride as "ride",
    reset::Reset as "reset",
}
