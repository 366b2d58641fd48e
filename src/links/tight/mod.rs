//! The ways that have no margin: along beams and ledges, onto stones and posts, through squeezes, and from the very edge.
//!
//! They are too many to find everywhere. So they are sought outward from where a body is, only toward what it cannot
//! reach otherwise, and only once somebody asks. Each is made of hops, and every hop has been made by the mover.

mod ability;
mod finish;
mod flood;
mod hop;
mod leap;
mod marks;
mod merge;
mod placed;
mod source;
mod survey;

pub use ability::{highest_ledge, widest_gap};
pub use leap::range as leaping_range;
pub use placed::PlacedHop;
pub use source::{is_arc_clear, is_in_view, leaping_reach};
pub use survey::Survey;

use super::{Crossing, Links};
use crate::geometry::DVec3;
use crate::job::{Meter, at_once};
use crate::motion::{Motion, Sphere};
use crate::navmesh::Terrain;
use flood::{Dip, Flood};
use hop::Hop;
use marks::Marks;
use std::sync::{Arc, Mutex, OnceLock};

/// So many are remembered.
const KEPT_SCRAMBLES: usize = 8;

/// All that a body can get to from one place.
pub struct Scramble {
    /// By island.
    pub islands: Vec<bool>,
    /// The hops that end on perches.
    perches: Vec<Hop>,
    /// The tight ways onto islands.
    pub crossings: Vec<Crossing>,
    dips: Vec<Dip>,
    /// The usual links, and those.
    links: OnceLock<Arc<Links>>,
}

/// What has been found for one set of links. It would all be found again just the same.
#[derive(Default)]
pub struct Memory {
    marks: OnceLock<Marks>,
    scrambles: Mutex<Vec<(Origin, Arc<Scramble>)>>,
}

#[derive(PartialEq)]
enum Origin {
    Islands(Vec<bool>),
    Perch(DVec3),
}

impl Links {
    /// From an island, and so from all that its links lead to.
    pub fn scramble_from(&self, terrain: &Terrain, island: u32) -> Arc<Scramble> {
        at_once(self.scramble_in_slices(terrain, island, &Meter::unread()))
    }

    pub async fn scramble_in_slices(&self, terrain: &Terrain, island: u32, meter: &Meter) -> Arc<Scramble> {
        let find = async { self.flood(terrain).leave_islands(&[island], &[], meter).await };
        self.recall_or(Origin::Islands(self.islands.reached_from(island)), find).await
    }

    /// From some islands, leaving alone those that are `known`. It stops early on any that is `wanted`.
    pub async fn scramble_beyond(
        &self,
        terrain: &Terrain,
        islands: &[u32],
        [known, wanted]: [&[bool]; 2],
        meter: &Meter,
    ) -> Scramble {
        let mut flood = self.flood(terrain);
        include(&mut flood.found.islands, known);
        flood.leave_islands(islands, wanted, meter).await
    }

    /// From a place off the navmesh, as far as the first islands. The crossings start where the body is.
    pub fn scramble_off(&self, terrain: &Terrain, feet: DVec3) -> Arc<Scramble> {
        let find = async { self.flood(terrain).leave_perch(feet, &Meter::unread()).await };
        at_once(self.recall_or(Origin::Perch(feet), find))
    }

    /// Only whether any way leads to an island that is `wanted`, or else to a touch of the sphere. It starts from some
    /// islands and perhaps a place off the navmesh, and leaves out the perches that are not `of_interest`.
    pub async fn leads_to(
        &self,
        terrain: &Terrain,
        (islands, feet): (&[u32], Option<DVec3>),
        (wanted, sphere): (&[bool], Sphere),
        of_interest: impl Fn(DVec3) -> bool,
        meter: &Meter,
    ) -> bool {
        let is_there = |found: &[bool]| have_any_in_common(found, wanted);
        if is_there(&self.islands.reached_from_any(islands.iter().copied())) {
            return true;
        }
        let marks = Marks::new(terrain, self, of_interest);
        let mut flood = Flood::new(self.prover(terrain), self, &marks);
        feet.into_iter().for_each(|feet| flood.start_on(feet));
        let found = flood.leave_islands(islands, wanted, meter).await;
        is_there(&found.islands) || !found.touches(terrain, self, sphere, true).is_empty()
    }

    /// Only on a navmesh that was baked for the real body.
    fn scrambles(&self, terrain: &Terrain) -> bool {
        let is_shrunk = terrain.mesh.grid.is_some_and(|grid| grid.radius > 0.0);
        is_shrunk && !self.method.means().voxels && !self.method.flies(&terrain.body) && !self.method.means().traces
    }

    fn flood<'a>(&'a self, terrain: &'a Terrain) -> Flood<'a> {
        let marks = self.tight.marks.get_or_init(|| Marks::new(terrain, self, |_| true));
        Flood::new(self.prover(terrain), self, marks)
    }

    async fn recall_or(&self, origin: Origin, find: impl Future<Output = Scramble>) -> Arc<Scramble> {
        let kept = || self.tight.scrambles.lock().expect("nothing panics while it holds the scrambles");
        let known = kept().extract_if(.., |(other, _)| *other == origin).next();
        let scramble = if let Some((_, scramble)) = known { scramble } else { Arc::new(find.await) };
        let mut kept = kept();
        kept.insert(0, (origin, scramble.clone()));
        kept.truncate(KEPT_SCRAMBLES);
        scramble
    }
}

pub fn include(islands: &mut [bool], others: &[bool]) {
    islands.iter_mut().zip(others).for_each(|(own, other)| *own |= other);
}

pub fn have_any_in_common(islands: &[bool], others: &[bool]) -> bool {
    islands.iter().zip(others).any(|(own, other)| own & other)
}

impl Scramble {
    /// Each place off the navmesh that it has come to, in water too, with the feet before the last hop.
    pub fn asides(&self) -> impl Iterator<Item = (DVec3, Motion)> + '_ {
        let dips = self.dips.iter().map(|dip| (dip.dive.trial.start, dip.dive.trial.motion));
        self.perches.iter().map(|hop| (hop.start, hop.end)).chain(dips)
    }

    /// From the navmesh to one of those.
    pub fn way_aside(&self, terrain: &Terrain, index: usize) -> Option<Crossing> {
        let Some(Dip { from, dive }) = index.checked_sub(self.perches.len()).map(|dip| &self.dips[dip]) else {
            return self.perches[index].crossing(terrain, &self.perches, None);
        };
        let (start, script, end) = (dive.trial.start, dive.trial.script.clone(), dive.trial.motion);
        Hop { from: Some(*from), kind: end.mode, start, script, end, cost: 0.0 }.crossing(terrain, &self.perches, None)
    }

    /// `usual` are those that it was found from.
    pub fn links(&self, terrain: &Terrain, usual: &Links) -> Arc<Links> {
        self.links.get_or_init(|| Arc::new(usual.with_tight(terrain, self.crossings.clone()))).clone()
    }
}
