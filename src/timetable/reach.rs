//! Where a body can get to among props, and where it can come back from.

use super::hop::Scout;
use super::journey::Enough;
use super::{Flood, Journey, Timetable};
use crate::geometry::DVec3;
use crate::job::Meter;
use crate::links::{Links, Reach, Survey};
use crate::motion::{Motion, Works};
use crate::navmesh::{Spot, Terrain};
use crate::route::{Navigator, Toll};
use std::sync::Arc;

/// The reach from so many islands is remembered.
const KEPT: usize = 16;

/// By the island that it is from, and the number of crossings.
pub(super) type Known = ((u32, usize), Vec<Reach>);

impl Timetable {
    pub fn journey<'a>(&'a self, navigator: &'a Navigator, from: Motion, works: &'a Works) -> Journey<'a> {
        Journey { navigator, timetable: self, from, works, is_tight: false, banned: &[], crowding: None, throws: None }
    }

    /// Whether a body is on a deck, or on floor that would be navmesh but for the props.
    pub fn is_on_chart(&self, terrain: &Terrain, motion: &Motion, works: &Works) -> bool {
        Scout::new(terrain, self).place_of(motion, works).is_some()
    }
}

impl Journey<'_> {
    /// By any way at all, with the links that this takes, tight ones included.
    pub fn flood_tightly(&self) -> (Flood, Arc<Links>) {
        self.scramble_on(self.flood_either_way(&Flood::has_all))
    }

    pub fn flood_either_way(&self, is_enough: Enough) -> Flood {
        let usual = Journey { is_tight: false, ..*self }.flood(&[], is_enough);
        if is_enough(&usual) { usual } else { usual.and(Journey { is_tight: true, ..*self }.flood(&[], is_enough)) }
    }

    /// The same, given all that it gets to with no tight link.
    pub fn scramble_on(&self, mut flood: Flood) -> (Flood, Arc<Links>) {
        let Navigator { terrain, links, .. } = self.navigator;
        let (mut tight, mut is_scrambled, mut all) =
            (Vec::new(), vec![false; terrain.mesh.island_count], links.clone());
        loop {
            let known = tight.len();
            for island in (0..flood.islands.len()).filter(|&island| flood.islands[island].is_some()) {
                if !is_scrambled[island] && flood.islands.iter().any(Option::is_none) {
                    let scramble = links.scramble_from(terrain, island as u32);
                    let is_new = |island: u32| flood.islands[island as usize].is_none();
                    let leads_on = scramble.crossings.iter().any(|crossing| is_new(terrain.island(crossing.exit)));
                    tight.extend(scramble.crossings.iter().filter(|_| leads_on).cloned());
                    is_scrambled.iter_mut().zip(&scramble.islands).for_each(|(own, is_there)| *own |= is_there);
                }
            }
            if tight.len() == known {
                return (flood, all);
            }
            all = Arc::new(links.with_tight(terrain, tight.clone()));
            flood = Journey { navigator: &self.navigator.on(terrain.clone(), all.clone()), banned: &[], ..*self }
                .flood_either_way(&Flood::has_all);
        }
    }

    /// By island, given all that it gets to.
    fn ways_back(&self, flood: &Flood, home: Option<u32>) -> Vec<Reach> {
        let Navigator { terrain, links, .. } = self.navigator;
        let mut leads_home = links.islands.leading_to(home);
        for (island, first) in (0..).zip(&flood.islands) {
            let Some((spot, works)) = first.as_ref().filter(|_| !leads_home[island as usize]) else { continue };
            // A way back must last: a lift that has left and a door that has shut are none.
            let works = &works.settled(&terrain.level);
            let gets_back = |from: Motion, is_tight: bool| {
                let is_back = |back: &Flood| {
                    back.islands.iter().zip(&leads_home).any(|(reached, &is_home)| is_home && reached.is_some())
                };
                is_back(&Journey { from, works, is_tight, ..*self }.flood(&[], &is_back))
            };
            if terrain
                .stand_on(*spot)
                .is_some_and(|from| gets_back(from, false) || self.is_tight && gets_back(from, true))
            {
                leads_home.iter_mut().zip(links.islands.leading_to([island])).for_each(|(own, other)| *own |= other);
            }
        }
        flood.islands.iter().zip(leads_home).map(|(there, back)| Reach::of(there.is_some(), back)).collect()
    }
}

impl Flood {
    fn has_every_island(&self) -> bool {
        self.islands.iter().all(Option::is_some)
    }

    /// `wanted` is by island.
    pub fn holds(&self, wanted: &[bool]) -> bool {
        self.islands.iter().zip(wanted).all(|(found, is_wanted)| found.is_some() || !is_wanted)
    }

    pub fn has_all(&self) -> bool {
        self.has_every_island() && !self.props.contains(&false) && !self.switches.contains(&false)
    }

    pub fn and(mut self, other: Self) -> Self {
        self.islands.iter_mut().zip(other.islands).for_each(|(own, other)| *own = own.take().or(other));
        self.landings.extend(other.landings);
        self.gave_up |= other.gave_up;
        let flags = self.props.iter_mut().zip(other.props).chain(self.switches.iter_mut().zip(other.switches));
        flags.for_each(|(own, other)| *own |= other);
        self
    }
}

impl Navigator {
    fn at_tick_0(&self) -> Option<(&Timetable, Works)> {
        self.timetable.as_deref().zip(Works::of(&self.terrain.level))
    }

    /// By island, as seen from one: by the usual links, and by props if there are any.
    pub fn reach_from(&self, island: u32) -> Vec<Reach> {
        let start = || {
            self.terrain.mesh.scatter(move |own| own == island, 0).take(8).find_map(|spot| self.terrain.stand_on(spot))
        };
        let Some(((timetable, works), from)) = self.at_tick_0().and_then(|both| Some((both, start()?))) else {
            return self.links.islands.reach_from(island);
        };
        // Tight links may have been added since.
        let key = (island, self.links.crossings.len());
        let kept = || timetable.reaches.lock().expect("nothing panics while it holds the reaches");
        let known = kept().iter().find(|(own, _)| *own == key).map(|(_, reach)| reach.clone());
        known.unwrap_or_else(|| {
            // A shipped map has roofs that nothing leads to, and a search for those would spend its whole budget.
            let any_way = Self { takes_any_way: true, ..self.clone() };
            let (journey, linked) =
                (timetable.journey(&any_way, from, &works), self.links.islands.reached_from(island));
            let wanted = timetable.prospects(self, &[from.feet], [&vec![false; linked.len()], &linked]);
            let reach = journey.ways_back(&journey.flood(&[], &|flood| flood.holds(&wanted)), Some(island));
            kept().insert(0, (key, reach.clone()));
            kept().truncate(KEPT);
            reach
        })
    }

    /// By island: whether it can be got to from one.
    pub fn reached_from(&self, island: u32) -> Vec<bool> {
        match self.timetable {
            Some(_) => self.reach_from(island).into_iter().map(|reach| reach != Reach::Out).collect(),
            None => self.links.islands.reached_from(island),
        }
    }

    /// All that a body can get to from its start, by any way at all.
    pub async fn survey(&self, feet: DVec3, meter: &Meter) -> Survey {
        let (Self { terrain, links, .. }, both) = (self, self.at_tick_0());
        let from = both.as_ref().and_then(|(_, works)| terrain.mover().among(works).put_at(feet));
        let Some(((timetable, works), from)) = both.zip(from) else {
            return Survey::new(terrain, links, feet, meter).await;
        };
        meter.pause(0, 2).await;
        let outward = timetable.journey(self, from, &works);
        let (flood, all) = outward.scramble_on(outward.flood_either_way(&Flood::has_every_island));
        let firsts = flood.islands.iter().flatten().min_by_key(|(_, works)| works.tick);
        let Some(home) = firsts.map(|(spot, _)| *spot) else { return Survey::new(terrain, links, feet, meter).await };
        meter.pause(1, 2).await;
        // The tight ways back that need no prop.
        let Survey { links, reach, home } = Survey::new(terrain, &all, home.at, meter).await;
        let navigator = self.on(terrain.clone(), links.clone());
        let journey = Journey { is_tight: true, ..timetable.journey(&navigator, from, &works) };
        let better =
            |(own, fixed): (Reach, Reach)| if own == Reach::Out || fixed == Reach::ThereAndBack { fixed } else { own };
        Survey { reach: journey.ways_back(&flood, home).into_iter().zip(reach).map(better).collect(), links, home }
    }

    /// Lowers those of some costs that props better, for a body that sets out on tick 0.
    pub fn lower_by_props(&self, from: Spot, targets: &[Option<Spot>], toll: Toll, costs: &mut [f64]) -> Option<()> {
        let (timetable, works) = self.at_tick_0()?;
        let found = timetable.journey(self, self.terrain.stand_on(from)?, &works).flood(targets, &|_| false).costs;
        for (cost, [seconds, metres]) in costs.iter_mut().zip(found).filter_map(|(cost, found)| Some((cost, found?))) {
            *cost = cost.min(if toll == Toll::Seconds { seconds } else { metres });
        }
        Some(())
    }
}
