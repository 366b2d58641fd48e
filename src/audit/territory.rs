//! All that a player gets to from the spawns: by links, then by tight ways and props, and then by the explorer.

use super::rim::{self, Aside, Rim};
use super::witness::Approach;
use super::{AuditSettings, Thoroughness};
use crate::geometry::{DVec3, rounded};
use crate::job::Meter;
use crate::links::{Crossing, Scramble, include};
use crate::motion::{Motion, Sphere, Trial, Works};
use crate::navmesh::Terrain;
use crate::route::Navigator;
use crate::timetable::Flood;
use std::sync::Arc;

/// Times that the explorer sets out again from what it has found.
const ROUNDS: usize = 4;

/// A spawn that has room.
pub struct Start {
    pub spawn: usize,
    pub motion: Motion,
    /// The one that it is on, or else the first that it gets to.
    pub islands: Vec<u32>,
    /// Among props: into the territory's floods.
    pub flood: Option<usize>,
}

pub struct Territory {
    /// With the links that keep their margins, and with the tight ones too.
    pub usual: Arc<Navigator>,
    pub all: Arc<Navigator>,
    pub starts: Vec<Start>,
    /// By island.
    pub reached: Vec<bool>,
    /// Each with the start that it is from.
    pub floods: Vec<(usize, Flood)>,
    /// If a flood ran out of budget, by island: whether props and tight ways might still lead there.
    undecided: Option<Vec<bool>>,
    pub scrambles: Vec<Scramble>,
    tight: Vec<Crossing>,
    pub rim: Rim,
}

impl Start {
    fn at(navigator: &Navigator, spawn: usize, at: [f64; 3]) -> Option<Self> {
        let (Navigator { terrain, links, .. }, works) = (navigator, Works::of(&navigator.terrain.level));
        let motion = terrain.mover().among_any(works.as_ref()).put_at(at.into())?;
        let mut rest = Trial::new(terrain.mover(), motion);
        let is_free = !terrain.mover().is_exposed(&motion) && (rest.coast() || rest.motion.is_held);
        let islands = if is_free { links.first_islands(terrain, rest.motion.feet) } else { Vec::new() };
        Some(Self { spawn, motion, islands, flood: None })
    }

    /// `leading` is by island.
    pub fn is_on_any(&self, leading: &[bool]) -> bool {
        self.islands.iter().any(|&island| leading[island as usize])
    }
}

impl Territory {
    pub async fn find(usual: Arc<Navigator>, settings: &AuditSettings, seed: u32, meter: &Meter) -> Self {
        let starts: Vec<_> =
            settings.spawns.iter().enumerate().filter_map(|(spawn, &at)| Start::at(&usual, spawn, at)).collect();
        let mut fresh: Vec<_> = starts.iter().flat_map(|start| start.islands.iter().copied()).collect();
        let (reached, rim) = (vec![false; usual.terrain.mesh.island_count], Rim::new(settings));
        let (floods, undecided, scrambles, tight) = Default::default();
        let mut territory =
            Self { all: usual.clone(), usual, starts, reached, floods, undecided, scrambles, tight, rim };
        let mut is_explored = territory.reached.clone();
        for round in 0..ROUNDS {
            let meter = if round == 0 { meter.between(0.0, 0.9) } else { meter.between(0.9, 1.0) };
            territory.spread(fresh, &meter.between(0.0, 0.6)).await;
            let found = rim::explore(&mut territory, &is_explored, (settings, seed), &meter.between(0.6, 1.0)).await;
            is_explored.clone_from(&territory.reached);
            fresh = found.iter().map(|crossing| territory.terrain().island(crossing.exit)).collect();
            territory.add(found);
            if fresh.is_empty() {
                return territory;
            }
        }
        territory.spread(fresh, meter).await;
        territory
    }

    pub fn terrain(&self) -> &Terrain {
        &self.usual.terrain
    }

    fn add(&mut self, crossings: Vec<Crossing>) {
        if !crossings.is_empty() {
            self.tight.extend(crossings);
            let Navigator { terrain, links, .. } = &*self.usual;
            self.all =
                Arc::new(self.usual.on(terrain.clone(), Arc::new(links.with_tight(terrain, self.tight.clone()))));
        }
    }

    /// From some islands, for as long as tight ways and props lead to more.
    async fn spread(&mut self, mut fresh: Vec<u32>, meter: &Meter) {
        let mut is_flooded = false;
        loop {
            let Navigator { terrain, links, .. } = &*self.usual;
            let mut scramble = links.scramble_beyond(terrain, &fresh, [&self.reached, &[]], meter).await;
            let is_new = |island: usize| {
                scramble.islands[island] && !self.reached[island] && self.flood_with(&[island as u32]).is_none()
            };
            let has_no_news =
                is_flooded && !self.usual.timetable.as_ref().is_some_and(|own| own.has_posts_on(terrain, is_new));
            include(&mut self.reached, &scramble.islands);
            let crossings = std::mem::take(&mut scramble.crossings);
            self.scrambles.push(scramble);
            self.add(crossings);
            if has_no_news || self.usual.timetable.is_none() {
                return;
            }
            self.flood(meter).await;
            let is_fresh = |&island: &u32| !self.reached[island as usize] && self.flood_with(&[island]).is_some();
            (fresh, is_flooded) = ((0..self.reached.len() as u32).filter(is_fresh).collect(), true);
            if fresh.is_empty() {
                return;
            }
        }
    }

    /// One flood serves the starts between which links lead both ways. A start that an earlier flood has come to needs none.
    async fn flood(&mut self, meter: &Meter) {
        let (navigator, works) = (self.all.clone(), Works::of(&self.terrain().level));
        let Some((timetable, works)) = navigator.timetable.as_ref().zip(works) else { return };
        let mut homes = Vec::<Vec<bool>>::new();
        self.floods.clear();
        let feet: Vec<_> = self.starts.iter().map(|start| start.motion.feet).collect();
        let free = navigator.links.islands.reached_from_any(self.starts.iter().flat_map(|start| start.islands.clone()));
        let prospects = timetable.prospects(&navigator, &feet, [&free, &self.reached]);
        for (index, start) in self.starts.iter_mut().enumerate() {
            let has_come = |(_, flood): &(usize, Flood)| {
                let mut landings = start.islands.iter().filter_map(|&island| flood.islands[island as usize].as_ref());
                landings.any(|(_, works)| works.thrown(&navigator.terrain.level) == 0)
            };
            let own = (!self.floods.iter().any(has_come)).then_some(homes.len());
            start.flood = homes.iter().position(|home| start.is_on_any(home)).or(own);
            if start.flood == Some(homes.len()) {
                meter.pause(0, 1).await;
                let (graph, own) = (&navigator.links.islands, || start.islands.iter().copied());
                let both = graph.reached_from_any(own()).into_iter().zip(graph.leading_to(own()));
                homes.push(both.map(|(there, back)| there && back).collect());
                let journey = timetable.journey(&navigator, start.motion, &works);
                self.floods.push((index, journey.flood_either_way(&|flood| flood.holds(&prospects))));
            }
        }
        let is_missed = |&island: &u32| prospects[island as usize] && self.flood_with(&[island]).is_none();
        let missed: Vec<_> = (0..prospects.len() as u32).filter(is_missed).collect();
        self.undecided = None;
        if !missed.is_empty() && self.floods.iter().any(|(_, flood)| flood.gave_up) {
            let Navigator { terrain, links, .. } = &*self.usual;
            self.undecided = Some(links.scramble_beyond(terrain, &missed, [&self.reached, &[]], meter).await.islands);
        }
    }

    fn flood_with(&self, islands: &[u32]) -> Option<&Flood> {
        self.floods.iter().map(|(_, flood)| flood).find(|flood| has_any(flood, islands))
    }

    /// Whether a sphere is touched from floor that a flood might have come to, had its budget lasted.
    pub fn is_undecided(&self, sphere: Sphere) -> bool {
        self.undecided.as_ref().is_some_and(|undecided| {
            let is_open = |own: u32| undecided[own as usize] && !self.reached[own as usize];
            self.islands_touching(sphere).into_iter().any(is_open)
        })
    }

    /// The switches that he can throw, a bit for each.
    pub fn thrown(&self) -> u32 {
        let switches = self.floods.iter().flat_map(|(_, flood)| flood.switches.iter().enumerate());
        switches.fold(0, |bits, (switch, &is_thrown)| bits | u32::from(is_thrown) << switch)
    }

    /// Those of the tight floods and the explorer.
    pub fn asides(&self) -> impl Iterator<Item = (DVec3, Motion, Aside)> + '_ {
        let of_floods = self.scrambles.iter().enumerate().flat_map(|(own, scramble)| {
            scramble.asides().enumerate().map(move |(index, (from, motion))| (from, motion, Aside::Perch(own, index)))
        });
        of_floods.chain(
            self.rim.stands.iter().enumerate().map(|(index, (from, motion, _))| (*from, *motion, Aside::Stand(index))),
        )
    }

    pub fn approach(&self, aside: Aside) -> Option<Approach> {
        match aside {
            Aside::Perch(own, index) => self.scrambles[own].way_aside(self.terrain(), index).as_ref().map(Approach::of),
            Aside::Stand(index) => Some(self.rim.stands[index].2.clone()),
        }
    }

    pub fn thoroughness(&self) -> Thoroughness {
        let mesh = &self.terrain().mesh;
        Thoroughness {
            reached: rounded(mesh.area_within(&self.reached), 1),
            floor: rounded(mesh.island_areas().iter().sum(), 1),
            crossings: self.usual.links.crossings.len(),
            tight_crossings: self.tight.len(),
            ..self.rim.effort
        }
    }
}

fn has_any(flood: &Flood, islands: &[u32]) -> bool {
    islands.iter().any(|&island| flood.islands[island as usize].is_some())
}
