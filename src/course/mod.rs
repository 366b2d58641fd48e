//! Checkpoints that are taken in order, by a bot or by a person.

mod departures;
mod failure;
mod jumps;
mod report;
mod runner;
mod settings;

pub use report::{CourseReport, Edit, Fix, Jump, Leg, LegStatus, LevelFix, Reason, ReasonKind};
pub use runner::Runner;
pub use settings::{Checkpoint, CourseSettings};
