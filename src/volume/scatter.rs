//! Random places to fly to: over the level's ground, and not under it or out beside it.

use super::{Berth, Daring, Passes, VolumeMesh};
use crate::geometry::{DVec3, Purpose, Random};
use crate::motion::Mover;
use std::collections::BTreeMap;

/// So many places are drawn to find out where the level is.
const SOUNDINGS: usize = 2000;
/// One that has a roof over it counts for so many that have none, or the air over a low building would be chosen.
const INDOORS: usize = 4;

impl VolumeMesh {
    /// Evenly through some cells.
    fn anywhere(&self, cells: Vec<u32>, seed: u32) -> impl Iterator<Item = Berth> + '_ {
        let sums = cells.iter().scan(0.0, |sum, &cell| {
            *sum += self.shape(cell).bounds().size().element_product();
            Some(*sum)
        });
        let (sums, mut random): (Vec<f64>, _) = (sums.collect(), Random::new(seed, Purpose::Air));
        let draw = move || {
            let share = random.unit() * sums.last()?;
            let cell = cells[sums.partition_point(|&sum| sum < share)];
            let bounds = self.shape(cell).bounds();
            Some(Berth { cell, at: bounds.min + bounds.size() * DVec3::from([(); 3].map(|()| random.unit())) })
        };
        std::iter::from_fn(draw).filter(|berth| self.shape(berth.cell).holds(berth.at))
    }

    fn is_over_ground(&self, mover: Mover, at: DVec3) -> bool {
        let under = mover.level.hits(at, at.with_y(self.bounds.min.y));
        under.first().is_some_and(|hit| hit.normal.y > 0.0 && !mover.level.is_on_sky(hit.point, 0.01))
    }

    /// In the air that a body gets to from `start`, or else in that which has most ground under it.
    pub fn scatter<'a>(
        &'a self,
        mover: Mover<'a>,
        start: Option<Berth>,
        seed: u32,
    ) -> impl Iterator<Item = Berth> + 'a {
        let plain = || (0..self.near_cell_count()).filter(|&cell| !self.nodes[cell as usize].is_gated);
        let likely = || {
            let mut islands = BTreeMap::new();
            for berth @ Berth { cell, at } in self.anywhere(plain().collect(), 0).take(SOUNDINGS) {
                let is_indoors = || !mover.level.is_clear(at, at.with_y(self.bounds.max.y));
                let worth = if self.is_over_ground(mover, at) { 1 + INDOORS * usize::from(is_indoors()) } else { 0 };
                islands.entry(self.island(cell)).or_insert((0, berth)).0 += worth;
            }
            islands.into_values().max_by_key(|&(worth, _)| worth).map(|(_, berth)| berth)
        };
        let passes = Passes::of(mover, Daring::AnyGaps);
        let reached = start.or_else(likely).map(|home| self.reach_from(mover, passes, home).reached);
        let cells: Vec<_> = plain().filter(|&cell| reached.as_ref().is_some_and(|all| all[cell as usize])).collect();
        let is_over_ground = move |berth: &Berth| self.is_over_ground(mover, berth.at);
        let has_ground = self.anywhere(cells.clone(), 0).take(SOUNDINGS).any(|berth| is_over_ground(&berth));
        self.anywhere(cells, seed).filter(move |berth| !has_ground || is_over_ground(berth))
    }
}
