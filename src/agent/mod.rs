//! Turns routes and recordings into inputs for the mover, and runs courses.

mod aim;
mod course;
mod follower;
mod jumps;
mod moves;
mod person;
mod report;
mod settings;
mod sight;
mod steering;
mod tape;
mod target;
mod walker;

pub use course::CourseRun;
pub use follower::Follower;
pub use moves::Move;
pub use person::Recording;
pub use report::{CourseReport, Edit, Fix, Jump, Leg, LegStatus, LevelFix, Reason, ReasonKind};
pub use settings::{Checkpoint, CourseSettings};
pub use sight::{SightSettings, eye};
pub use tape::Control;
pub use target::Target;
pub use walker::Walker;
