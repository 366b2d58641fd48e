//! Where a body can get to from its start by any way at all, and where it can come back from.

use super::{have_any_in_common, include};
use crate::geometry::{DVec3, Order};
use crate::job::Meter;
use crate::links::{Crossing, Links, Reach};
use crate::navmesh::{Spot, Terrain};
use std::sync::Arc;

pub struct Survey {
    /// The usual ones, and the tight ones that this takes.
    pub links: Arc<Links>,
    /// By island.
    pub reach: Vec<Reach>,
    /// The island that it starts on, or else the best that it can get to.
    pub home: Option<u32>,
}

impl Survey {
    pub async fn new(terrain: &Terrain, links: &Arc<Links>, feet: DVec3, meter: &Meter) -> Self {
        let (mut starts, areas) = (links.first_islands(terrain, feet), terrain.mesh.island_areas());
        if starts.is_empty() && !links.scrambles(terrain) {
            starts.extend(terrain.mesh.nearest(feet).map(|spot| terrain.island(spot)));
        }
        let area_from = |&island: &u32| -> f64 {
            areas
                .iter()
                .zip(links.islands.reached_from(island))
                .filter(|(_, reached)| *reached)
                .map(|(area, _)| area)
                .sum()
        };
        let home = starts.iter().copied().max_by(|a, b| area_from(a).total_cmp(&area_from(b)));
        let (mut reached, mut tight) = (vec![false; areas.len()], Vec::new());
        for start in home.into_iter().chain(starts) {
            let usual = links.islands.reached_from(start);
            // Where the usual links lead everywhere, there is nothing to look for.
            if !reached[start as usize] && usual.contains(&false) {
                let scramble = links.scramble_in_slices(terrain, start, &meter.between(0.0, 0.6)).await;
                include(&mut reached, &scramble.islands);
                tight.extend(scramble.crossings.iter().cloned());
            }
            include(&mut reached, &usual);
        }
        let (leads_home, ways_back) = ways_back(terrain, links, home, &reached, &meter.between(0.6, 1.0)).await;
        tight.extend(ways_back);
        let reach = reached.iter().zip(leads_home).map(|(&there, back)| Reach::of(there, back)).collect();
        let links = if tight.is_empty() { links.clone() } else { Arc::new(links.with_tight(terrain, tight)) };
        Self { links, reach, home }
    }
}

/// By island, whether any way leads home from it; and the tight crossings that those ways take.
async fn ways_back(
    terrain: &Terrain,
    links: &Links,
    home: Option<u32>,
    reached: &[bool],
    meter: &Meter,
) -> (Vec<bool>, Vec<Crossing>) {
    let (mut leads_home, mut is_trap, mut tight) =
        (links.islands.leading_to(home), vec![false; reached.len()], Vec::new());
    let cut_off = (0..reached.len() as u32).filter(|&island| reached[island as usize] && !leads_home[island as usize]);
    // Those that lead to the fewest others come first: a way back from one serves all that lead to it.
    let onward = |island: u32| links.islands.reached_from(island).into_iter().filter(|&is_reached| is_reached).count();
    let mut cut_off: Vec<_> = cut_off.map(|island| (onward(island), island)).collect();
    cut_off.order();
    for (done, &(_, island)) in cut_off.iter().enumerate() {
        if leads_home[island as usize] || is_trap[island as usize] {
            continue;
        }
        let meter = meter.piece(done, cut_off.len());
        let back = links.scramble_beyond(terrain, &[island], [&is_trap, &leads_home], &meter).await;
        if have_any_in_common(&back.islands, &leads_home) {
            include(&mut leads_home, &links.islands.leading_to([island]));
            tight.extend(back.crossings.into_iter().filter(|crossing| reached[terrain.island(crossing.exit) as usize]));
        } else {
            is_trap = back.islands;
        }
    }
    (leads_home, tight)
}

impl Links {
    /// Where a standing body joins the navmesh, unless only a tight way leads there.
    pub fn footing(&self, terrain: &Terrain, feet: DVec3) -> Option<Spot> {
        (!terrain.mover().resting(feet).is_held).then_some(())?;
        if self.scrambles(terrain) { terrain.sure_footing(feet) } else { terrain.footing(feet) }
    }

    /// The island that a body stands on, or else those that it can get to before any other.
    pub fn first_islands(&self, terrain: &Terrain, feet: DVec3) -> Vec<u32> {
        let mut islands: Vec<_> = match self.footing(terrain, feet) {
            Some(spot) => vec![terrain.island(spot)],
            None => self
                .scramble_off(terrain, feet)
                .crossings
                .iter()
                .map(|crossing| terrain.island(crossing.exit))
                .collect(),
        };
        islands.order();
        islands.dedup();
        islands
    }

    /// By island: whether a body can get there by any way at all.
    pub fn islands_from(&self, terrain: &Terrain, feet: DVec3) -> Vec<bool> {
        let mut reached = vec![false; terrain.mesh.island_count];
        for island in self.first_islands(terrain, feet) {
            include(&mut reached, &self.scramble_from(terrain, island).islands);
        }
        reached
    }
}
