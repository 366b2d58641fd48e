//! Along the ground. Its links are along what is too narrow for the navmesh.

use super::{Facts, Rules, Shape};
use crate::motion::{Input, Motion, Mover, Tick};

pub struct Walk;

const FACTS: Facts = Facts::of("narrow walk", Some(Shape::Winding));

impl Rules for Walk {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    #[inline(always)]
    fn step(&self, mover: &Mover, motion: &Motion, input: &Input) -> Option<Tick> {
        Some(Tick::Walk(mover.run(motion, input)))
    }
}
