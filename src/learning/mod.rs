//! Fighters that learn: their bouts, their training, what they found, and an environment for other trainers.

mod appraisal;
mod bout;
mod distil;
mod environment;
mod evolution;
mod habits;
mod learner;
mod tactics;
mod training;

pub use appraisal::{Appraisal, AppraisalOptions};
pub use bout::BoutResult;
pub use distil::TreeRule;
pub use environment::{Environment, EnvironmentOptions, Spaces, Transition};
pub use habits::{ActionUse, Habits};
pub use tactics::{Contender, ContenderKind, Tactics};
pub use training::{Generation, Training};
