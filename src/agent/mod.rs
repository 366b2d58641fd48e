//! Turns routes and recordings into inputs for the mover, and runs courses.

mod aim;
mod course;
mod failure;
mod follower;
mod itinerary;
mod jumps;
mod keys;
mod person;
mod report;
mod settings;
mod sight;
mod steering;
mod tape;
mod target;
mod walker;

pub use course::{CourseRun, stand_at};
pub use follower::{Follower, Progress};
pub use keys::{Control, Keys};
pub use person::{Person, Recording};
pub use report::{CourseReport, Edit, Fix, Jump, Leg, LegStatus, LevelFix, Reason, ReasonKind};
pub use settings::{Checkpoint, CourseSettings};
pub use sight::{SightSettings, eye};
pub use steering::Steering;
pub use target::Target;
pub use walker::Walker;
