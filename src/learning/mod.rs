//! Fighters that learn: their bouts, their training, what they found, and an environment for other trainers.

mod bout;
mod distil;
mod environment;
mod evolution;
mod habits;
mod learner;
mod tactics;
mod training;

pub use bout::BoutResult;
pub use distil::TreeRule;
pub use environment::{Environment, EnvironmentOptions, Spaces, Transition};
pub use habits::{ActionUse, Habits};
pub use tactics::{Appraisal, AppraisalOptions, Contender, ContenderKind, Tactics};
pub use training::{Generation, Training};
