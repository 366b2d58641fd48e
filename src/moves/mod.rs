//! The ways of moving. Each is one file behind `Rules`, and one line of the list below.

mod buttons;
mod facts;
mod leap;

pub use buttons::{Button, Buttons};
pub use drop::Fall;
pub use facts::{Facts, Lever, MoveInfo, Shape, Value, ValueInfo, moves};
pub use leap::{Cue, Leap};

use crate::job::Meter;
use crate::links::{Draft, Prover, Tally};
use crate::motion::{Body, Input, Motion, Mover, Tick};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::pin::Pin;

pub type Proposals<'a> = Pin<Box<dyn Future<Output = Vec<Draft>> + Send + 'a>>;

/// All that the mover, the link generator, the planners, the explanations and the page know of a way of moving.
pub trait Rules: Sync {
    fn facts(&self) -> &'static Facts;

    /// The tick that it makes of an input, unless it leaves that to the moves after it.
    fn step(&self, mover: &Mover, motion: &Motion, input: &Input) -> Option<Tick>;

    fn is_had_by(&self, _: &Body) -> bool {
        true
    }

    /// Makes a person's press of its button into the input that a bot would give.
    fn complete(&self, _: &Mover, _: &Motion, input: Input) -> Input {
        input
    }

    /// Adds to those of the moves after it. Links along lanes, tight ways and the voxel search try every leap.
    fn add_leaps(&self, _: &Body, _: &mut Vec<Leap>) {}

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

            /// That of its links in a drawing.
            pub(crate) fn link_tag(self) -> &'static str {
                match self { $(Self::$rules => concat!("link.", $name),)* }
            }

            /// The first that takes this tick. Spelled out, so that each is inlined.
            #[inline(always)]
            pub(crate) fn first_to_step(mover: &Mover, motion: &Motion, input: &Input) -> (Self, Tick) {
                $(if let Some(tick) = $file::$rules.step(mover, motion, input) {
                    return (Self::$rules, tick);
                })*
                unreachable!("a body falls or walks")
            }
        }
    };
}

// Each is offered a tick before those under it.
register! {
    fly::Fly as "fly",
    air_jump::AirJump as "air-jump",
    swing::Swing as "swing",
    pad::Pad as "pad",
    bounce::Bounce as "bounce",
    jump::Jump as "jump",
    teleport::Teleport as "teleport",
    drop::Drop as "drop",
    walk::Walk as "walk",
    reset::Reset as "reset",
}

impl Move {
    pub(crate) fn facts(self) -> &'static Facts {
        self.rules().facts()
    }
}
