//! Things that lie between two islands, filed by where they start so that those nearby are quick to find.

use crate::geometry::{DVec3, Vec3Swizzles};
use crate::navmesh::{Spot, Terrain};
use std::collections::BTreeMap;

/// The side of a square, in gates. Nothing is sought farther off.
pub const REACH: f64 = 3.0;

pub struct Sieve<'a, T = [DVec3; 2]> {
    terrain: &'a Terrain,
    spacing: f64,
    filed: BTreeMap<Square, Vec<T>>,
}

/// A pair of islands, and a square of a grid in plan.
type Square = (u32, u32, i32, i32);

impl<'a, T: PartialEq> Sieve<'a, T> {
    pub fn new(terrain: &'a Terrain, spacing: f64) -> Self {
        Self { terrain, spacing, filed: BTreeMap::new() }
    }

    fn square(&self, ends: [Spot; 2]) -> Square {
        let square = (ends[0].at.xz() / (REACH * self.spacing)).floor().as_ivec2();
        (self.terrain.island(ends[0]), self.terrain.island(ends[1]), square.x, square.y)
    }

    pub fn file(&mut self, ends: [Spot; 2], item: T) {
        let items = self.filed.entry(self.square(ends)).or_default();
        items.extend((items.last() != Some(&item)).then_some(item));
    }

    /// What is filed in the same square and the eight round it.
    pub fn around(&self, ends: [Spot; 2]) -> impl Iterator<Item = &T> {
        let (from, to, x, z) = self.square(ends);
        (x - 1..=x + 1)
            .flat_map(move |x| self.filed.range((from, to, x, z - 1)..=(from, to, x, z + 1)))
            .flat_map(|(_, items)| items)
    }
}

impl Sieve<'_> {
    /// Whether it has a lane whose two ends are, together, within so many gates of these.
    pub fn has_like(&self, ends @ [start, end]: [Spot; 2], gates: f64) -> bool {
        self.around(ends).any(|[from, to]| from.distance(start.at) + to.distance(end.at) <= gates * self.spacing)
    }

    pub fn note(&mut self, ends: [Spot; 2]) {
        self.file(ends, ends.map(|end| end.at));
    }

    /// Notes a lane, unless it has one like it.
    pub fn admits(&mut self, ends: [Spot; 2], gates: f64) -> bool {
        (!self.has_like(ends, gates)).then(|| self.note(ends)).is_some()
    }
}
