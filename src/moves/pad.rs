//! Thrown by a jump pad, whether the body wants it or not.

use super::{Facts, Proposals, Rules, Shape};
use crate::job::Meter;
use crate::links::{Prover, Tally, pads};
use crate::motion::{Input, Motion, Mover, Tick};

pub struct Pad;

const FACTS: Facts = Facts { outruns: true, ..Facts::of("pad flight", Some(Shape::Winding)) };

impl Rules for Pad {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    #[inline(always)]
    fn step(&self, mover: &Mover, motion: &Motion, _: &Input) -> Option<Tick> {
        let velocity = mover.pad_under(motion)?.launch.into();
        Some(mover.thrown(Motion { velocity, ..motion.airborne() }))
    }

    fn propose<'a>(&self, prover: Prover<'a>, tally: &'a mut Tally, meter: &'a Meter) -> Proposals<'a> {
        Box::pin(pads::generate(prover, tally, meter))
    }
}
