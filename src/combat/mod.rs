//! Fighters: what they sense, how they aim, and what their bullets and blows do.

mod aim;
mod blows;
mod bullets;
mod draw;
mod fighter;
mod senses;
mod shapes;
mod weapon;

pub use aim::AimSettings;
#[cfg(feature = "internals")]
pub use aim::intercept;
pub use blows::{Blow, Harm, land_blows};
pub use bullets::Bullets;
pub use fighter::{Fighter, Going, Kit, Tally};
pub use senses::sense;
pub use weapon::{Melee, Weapon};
