//! Which of the cells that props come to a body may pass.

use crate::level::{Level, When};
use crate::motion::Mover;

/// A prop whose sweep a cell is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub prop: u16,
    /// Whether the prop fills it at the start of its path, and at the end. For one that never rests: all the time, and
    /// much of it.
    pub fills: [bool; 2],
}

/// What a way may go through. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Daring {
    Nothing,
    /// Where a prop that rests is not, or will not be once it has opened.
    Doors,
    /// Between the strokes of one that never rests.
    WideGaps,
    AnyGaps,
    /// To find out which is in the way.
    Props,
}

#[derive(Clone, Copy)]
pub struct Passes<'a> {
    level: &'a Level,
    /// A bit for the first switch of each name.
    thrown: u32,
    pub daring: Daring,
}

impl<'a> Passes<'a> {
    /// With the switches as a mover has them.
    pub fn of(mover: Mover<'a>, daring: Daring) -> Self {
        let (level, thrown) = (mover.level, mover.works().map_or(0, |works| works.thrown_for_now(mover.level)));
        let switches = (0..level.settings.switches.len()).filter(|switch| thrown >> switch & 1 == 1);
        switches.fold(Self { level, thrown: 0, daring }, Self::throwing)
    }

    pub fn daring(self, daring: Daring) -> Self {
        Self { daring, ..self }
    }

    pub fn throwing(self, switch: usize) -> Self {
        Self { thrown: self.thrown | 1 << self.level.settings.namesakes(switch).next().unwrap_or(switch), ..self }
    }

    pub fn has_thrown(self, switch: usize) -> bool {
        self.throwing(switch).thrown == self.thrown
    }

    pub fn lets(self, Gate { prop, fills }: Gate) -> bool {
        let prop = &self.level.props.all[usize::from(prop)];
        let is_at_end =
            matches!(prop.settings.when, When::Near(_)) || prop.switch.is_some_and(|own| self.thrown >> own & 1 == 1);
        match self.daring {
            Daring::Nothing => false,
            Daring::Props => true,
            _ if prop.period().is_none() => !fills[usize::from(is_at_end)],
            Daring::Doors => false,
            Daring::WideGaps => !fills[1],
            Daring::AnyGaps => !fills[0],
        }
    }
}
