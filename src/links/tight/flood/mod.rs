//! Spreads from where a body is to all that it can get to, in waves: by the usual links as far as they go, then by
//! walking, and only then by leaps. So whatever is reached, is reached by the fewest leaps that have no margin.

mod dips;
mod leaps;
mod walks;

pub use dips::Dip;

use super::hop::{Hop, Place};
use super::marks::{Mark, Marks};
use super::source::Source;
use super::{PlacedHop, Scramble, have_any_in_common, include};
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles};
use crate::job::Meter;
use crate::links::{Links, Prover};
use crate::motion::{Script, Trial};
use crate::moves::Move;
use std::collections::BTreeSet;

const TRIES_PER_SLICE: usize = 16;

pub struct Flood<'a> {
    prover: Prover<'a>,
    links: &'a Links,
    marks: &'a Marks,
    /// By mark.
    is_taken: Vec<bool>,
    pub found: Scramble,
    /// The islands that this wave has come to.
    arrivals: Vec<u32>,
    /// So many of the perches have been walked on from, and so many felt round.
    walked: u32,
    groped: u32,
    /// What has been walked on from, but not yet leapt from.
    unleapt: Vec<Source>,
    /// The hand-placed links whose start has not been reached.
    placed: Vec<PlacedHop>,
    /// The bodies of water and the ladders that it has got into.
    dipped: BTreeSet<u32>,
    tries: usize,
    /// Each mark that has been walked at, with the cell from which.
    walks: BTreeSet<(u32, [i32; 3])>,
}

impl<'a> Flood<'a> {
    pub fn new(prover: Prover<'a>, links: &'a Links, marks: &'a Marks) -> Self {
        let islands = vec![false; prover.terrain.mesh.island_count];
        let found = Scramble {
            islands,
            perches: Vec::new(),
            crossings: Vec::new(),
            dips: Vec::new(),
            links: Default::default(),
        };
        Self {
            prover,
            links,
            marks,
            is_taken: vec![false; marks.all.len()],
            found,
            arrivals: Vec::new(),
            walked: 0,
            groped: 0,
            unleapt: Vec::new(),
            placed: marks.placed.clone(),
            dipped: BTreeSet::new(),
            tries: 0,
            walks: BTreeSet::new(),
        }
    }

    /// For a body that is off the navmesh.
    pub fn start_on(&mut self, feet: DVec3) {
        let (kind, script, end) = (Move::Walk, Script::default(), self.prover.terrain.mover().resting(feet));
        self.found.perches.push(Hop { from: None, kind, start: feet, script, end, cost: 0.0 });
    }

    /// It stops early once it has come to any island that is `wanted`.
    pub async fn leave_islands(mut self, islands: &[u32], wanted: &[bool], meter: &Meter) -> Scramble {
        self.arrivals.extend(islands);
        let mut fresh = self.follow_links();
        while !have_any_in_common(&self.found.islands, wanted) && self.wave(fresh, meter).await {
            fresh = self.follow_links();
        }
        self.found
    }

    /// Whatever lies beyond the islands that it comes to, or beside them, is for their own scrambles to find.
    pub async fn leave_perch(mut self, feet: DVec3, meter: &Meter) -> Scramble {
        self.start_on(feet);
        while self.wave(Vec::new(), meter).await {
            self.follow_links();
        }
        self.found
    }

    /// Returns whether there was anything left to try.
    async fn wave(&mut self, fresh: Vec<Source>, meter: &Meter) -> bool {
        self.walk_from(&fresh, meter).await;
        self.unleapt.extend(fresh);
        while self.take_placed_link() {
            self.walk_from(&[], meter).await;
        }
        if !self.arrivals.is_empty() {
            return true;
        }
        let sources = std::mem::take(&mut self.unleapt);
        let may_leap = !sources.is_empty() && self.links.method.means().own_links;
        if may_leap {
            self.leap_from(&sources, meter).await;
        }
        may_leap
    }

    /// Ends a slice of the job after every few tries.
    async fn pause(&mut self, meter: &Meter) {
        self.tries += 1;
        if self.tries.is_multiple_of(TRIES_PER_SLICE) {
            meter.pause(self.tries, self.tries + self.marks.all.len() / 8).await;
        }
    }

    /// Gives the polygons that are newly reached.
    fn follow_links(&mut self) -> Vec<Source> {
        let (mesh, arrivals) = (&self.prover.terrain.mesh, std::mem::take(&mut self.arrivals));
        if arrivals.is_empty() {
            return Vec::new();
        }
        let (reached, known) = (self.links.islands.reached_from_any(arrivals), &mut self.found.islands);
        let is_new = |&polygon: &u32| reached[mesh.island(polygon) as usize] && !known[mesh.island(polygon) as usize];
        let polygons = (0..mesh.polygons.len() as u32).filter(is_new).map(Source::Polygon).collect();
        include(known, &reached);
        polygons
    }

    fn is_open(&self, mark: u32) -> bool {
        let is_reached = |polygon: u32| self.found.islands[self.prover.terrain.mesh.island(polygon) as usize];
        !self.is_taken[mark as usize]
            && !matches!(self.marks.all[mark as usize], Mark::Shore { polygon, .. } if is_reached(polygon))
    }

    /// The marks not yet reached within so far of a source: in plan, down and up.
    fn open_marks(&self, source: Source, [across, down, up]: [f64; 3]) -> impl Iterator<Item = u32> + use<'_, 'a> {
        let Bounds { min, max } = source.bounds(self.prover.terrain, &self.found.perches);
        let reach = Bounds { min: min - DVec3::new(across, down, across), max: max + DVec3::new(across, up, across) };
        self.marks.within(&reach).filter(|&mark| self.is_open(mark))
    }

    /// The place of a source that is nearest to a mark.
    fn facing(&self, source: Source, mark: &Mark) -> Place {
        let nearest = |point: DVec2| source.nearest(self.prover.terrain, &self.found.perches, point);
        let first = nearest(mark.middle().xz());
        if mark.outward().is_some() { nearest(mark.nearest_to(first.at().xz()).xz()) } else { first }
    }

    /// Keeps a hop that has ended on a new island, or on the perch that it made for.
    fn arrive(&mut self, from: Place, kind: Move, trial: &Trial, wanted: Option<u32>) -> Option<()> {
        let (terrain, feet) = (self.prover.terrain, trial.motion.feet);
        let (radius, mark) = (terrain.body.radius, wanted.map(|mark| &self.marks.all[mark as usize]));
        let is_there = mark
            .and_then(|mark| mark.aim_from(terrain, feet.xz()))
            .is_some_and(|aim| aim.distance(feet) < 0.75 * radius);
        let hop = || Hop::of(self.prover, from, kind, trial, &self.found.perches);
        if let Some(exit) = terrain.spot_underfoot(feet, radius / 4.0) {
            (!self.found.islands[terrain.island(exit) as usize]).then_some(())?;
            self.found.crossings.push(hop()?.crossing(terrain, &self.found.perches, Some(exit))?);
            self.arrivals.push(terrain.island(exit));
        } else {
            (is_there && matches!(mark, Some(Mark::Perch { .. }))).then_some(())?;
            self.found.perches.push(hop()?);
            self.is_taken[wanted? as usize] = true;
        }
        Some(())
    }

    /// After a hop that was made for a mark has come to something. A shore is not taken by one that was meant for
    /// another, or a wide gap would be crossed only at whichever end was tried first.
    fn take_shore(&mut self, mark: u32) {
        if let Mark::Shore { polygon, .. } = self.marks.all[mark as usize] {
            self.is_taken[mark as usize] |= self.arrivals.last() == Some(&self.prover.terrain.mesh.island(polygon));
        }
    }
}
