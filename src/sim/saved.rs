//! Saving a simulation's navmeshes and links, so that the next one need not make them.

use super::{Preparation, Simulation, Worlds};
use crate::input::Files;
use crate::scenario::Scenario;

impl Simulation {
    /// Its navmeshes and links, for [`Preparation::with_bake`]. They load on every platform.
    pub fn save_bake(&self) -> Vec<u8> {
        self.worlds.to_bytes()
    }

    /// Whether it has a navmesh, and took every navmesh and every set of links from a saved bake.
    pub fn used_saved_bake(&self) -> bool {
        self.worlds.are_all_from_saved()
    }
}

impl Preparation {
    /// Takes what it can from the bytes of [`Simulation::save_bake`]. Whatever is damaged, or was made for another
    /// level or body or by another release, is made again, so the result is the same.
    pub fn with_bake(scenario: &Scenario, files: &Files, bytes: &[u8]) -> Self {
        Self::after(scenario, files, Worlds::saved(bytes))
    }
}
