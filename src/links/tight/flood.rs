//! Spreads from where a body is to all that it can get to, in waves: by the usual links as far as they go, then by
//! walking, and only then by leaps. So whatever is reached, is reached by the fewest leaps that have no margin.

use super::Scramble;
use super::hop::{Hop, Place};
use super::leap::{self, Flown, Leap};
use super::marks::{Mark, Marks};
use crate::geometry::{Bounds, DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::job::Meter;
use crate::links::{LinkKind, Links, Method, Prover, pads};
use crate::motion::{Motion, Script, Trial};
use crate::navmesh::{Spot, Terrain};
use crate::search::Queue;
use std::collections::{BTreeMap, BTreeSet};

/// The longest walk of one hop, in radii.
pub const STRIDE: f64 = 4.5;
/// Walks that may fail to get to one mark, in one wave.
const WALKS: u8 = 6;
/// In one wave a mark is looked at from so many places, and leapt at from so many of those.
const LOOKS: usize = 24;
const LEAPS: usize = 3;
/// The most ways down onto the middle of one island, in one wave.
const DESCENTS: u32 = 12;
const TRIES_PER_SLICE: usize = 16;

/// What a hop may start from.
#[derive(Clone, Copy)]
pub enum Source {
    Polygon(u32),
    Perch(u32),
}

pub struct Flood<'a> {
    prover: Prover<'a>,
    links: &'a Links,
    marks: &'a Marks,
    /// By mark.
    is_taken: Vec<bool>,
    pub found: Scramble,
    /// The islands that this wave has come to.
    arrivals: Vec<u32>,
    /// So many of the perches have been walked on from.
    walked: u32,
    /// What has been walked on from, but not yet leapt from.
    unleapt: Vec<Source>,
    tries: usize,
    /// Each mark that has been walked at, with the cell from which.
    walks: BTreeSet<(u32, [i32; 3])>,
}

impl<'a> Flood<'a> {
    pub fn new(prover: Prover<'a>, links: &'a Links, marks: &'a Marks) -> Self {
        let islands = vec![false; prover.terrain.mesh.island_count];
        let found = Scramble { islands, perches: Vec::new(), crossings: Vec::new(), links: Default::default() };
        Self {
            prover,
            links,
            marks,
            is_taken: vec![false; marks.all.len()],
            found,
            arrivals: Vec::new(),
            walked: 0,
            unleapt: Vec::new(),
            tries: 0,
            walks: BTreeSet::new(),
        }
    }

    /// For a body that is off the navmesh.
    pub fn start_on(&mut self, feet: DVec3) {
        let (kind, script, end) = (LinkKind::Walk, Script::default(), Motion::standing(feet));
        self.found.perches.push(Hop { from: None, kind, start: feet, script, end, cost: 0.0 });
    }

    /// It stops early once it has come to any island that is `wanted`.
    pub async fn leave_islands(mut self, islands: &[u32], wanted: &[bool], meter: &Meter) -> Scramble {
        self.arrivals.extend(islands);
        let mut fresh = self.follow_links();
        while !self.found.islands.iter().zip(wanted).any(|(found, wanted)| found & wanted)
            && self.wave(fresh, meter).await
        {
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
        if !self.arrivals.is_empty() {
            return true;
        }
        let sources = std::mem::take(&mut self.unleapt);
        let may_leap = !sources.is_empty() && self.links.method == Method::Generated;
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
        known.iter_mut().zip(reached).for_each(|(known, reached)| *known |= reached);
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

    /// From these and from every new perch, by Dijkstra's algorithm, in which a walk is tried only when its turn comes.
    async fn walk_from(&mut self, sources: &[Source], meter: &Meter) {
        let (terrain, marks) = (self.prover.terrain, self.marks);
        let (mut queue, mut failures) = (Queue::default(), BTreeMap::<u32, u8>::new());
        let longest = STRIDE * terrain.body.radius;
        let offer = |flood: &Self, source: Source, queue: &mut Queue<(Place, u32)>| {
            for mark in flood.open_marks(source, [longest, climb(terrain, longest), climb(terrain, longest)]) {
                let from = flood.facing(source, &marks.all[mark as usize]);
                let way = marks.all[mark as usize].nearest_to(from.at().xz()) - from.at();
                if way.xz().length() <= longest && way.y.abs() <= climb(terrain, way.xz().length()) {
                    queue.push(from.cost(&flood.found.perches) + way.length(), (from, mark));
                }
            }
        };
        sources.iter().for_each(|&source| offer(self, source, &mut queue));
        loop {
            let fresh = std::mem::replace(&mut self.walked, self.found.perches.len() as u32)..self.walked;
            self.unleapt.extend(fresh.clone().map(Source::Perch));
            fresh.for_each(|perch| offer(self, Source::Perch(perch), &mut queue));
            let Some((from, mark)) = queue.pop() else { break };
            let is_worth_it = self.is_open(mark) && failures.get(&mark).is_none_or(|&failed| failed < WALKS);
            if !is_worth_it
                || !leap::is_in_view(terrain, from.at(), marks.all[mark as usize].nearest_to(from.at().xz()))
            {
                continue;
            }
            let aim = marks.all[mark as usize].aim_from(terrain, from.at().xz());
            if !aim.is_some_and(|aim| self.is_worth_a_walk(from.at(), aim, mark)) {
                continue;
            }
            self.pause(meter).await;
            let walked = from.ready(self.prover);
            if walked.and_then(|trial| self.walk_on(from, LinkKind::Walk, trial, mark)).is_none() {
                *failures.entry(mark).or_default() += 1;
            }
        }
    }

    async fn leap_from(&mut self, sources: &[Source], meter: &Meter) {
        let (terrain, marks) = (self.prover.terrain, self.marks);
        let (body, reach) = (&terrain.body, leaping_reach(terrain));
        let mut options: BTreeMap<u32, Vec<(f64, Place)>> = BTreeMap::new();
        for &source in sources {
            for index in self.open_marks(source, reach) {
                let mark = &marks.all[index as usize];
                let mut offer = |from: Place| {
                    let way = mark.nearest_to(from.at().xz()) - from.at();
                    let effort =
                        leap::range(body, way.y).map(|range| way.xz().length() / range + way.y.max(0.0) / reach[2]);
                    if let Some(effort) = effort.filter(|effort| effort - way.y.max(0.0) / reach[2] <= 1.0) {
                        options.entry(index).or_default().push((effort, from));
                    }
                };
                let (from, middle) = (self.facing(source, mark), mark.middle());
                if matches!(source, Source::Perch(_))
                    || from.at().xz().distance(mark.nearest_to(from.at().xz()).xz()) > body.radius
                {
                    offer(from);
                } else if middle.y > from.at().y {
                    // Under it is no place to jump from.
                    let ways: Vec<_> = mark.outward().map_or(plan::compass(8).collect(), |way| vec![way]);
                    let around = ways.into_iter().map(|way| middle.xz() + way * 2.5 * body.radius);
                    around.for_each(|point| offer(source.nearest(terrain, &self.found.perches, point)));
                }
            }
        }
        let mut options: Vec<_> = options
            .into_iter()
            .map(|(mark, own)| (own.iter().map(|one| one.0).fold(f64::MAX, f64::min), mark, own))
            .collect();
        options.order_by(|a, b| a.0.total_cmp(&b.0));
        for (_, index, options) in options {
            let mark = &marks.all[index as usize];
            if !self.is_open(index) {
                continue;
            }
            for from in promising(terrain, options, LEAPS, |from| mark.nearest_to(from.at().xz())) {
                if let Some(aim) = mark.aim_from(terrain, from.at().xz()).filter(|_| self.is_open(index)) {
                    Leap::find(self.prover, from, (aim, None), |flown| self.land(flown, Some(index)));
                    self.pause(meter).await;
                }
            }
            // Whatever can be walked to from there need not be leapt at.
            self.walk_from(&[], meter).await;
        }
        self.descend_from(sources, reach[1], meter).await;
    }

    /// A floor that runs on underneath has no shore there to make for.
    async fn descend_from(&mut self, sources: &[Source], down: f64, meter: &Meter) {
        let Terrain { mesh, body, .. } = self.prover.terrain;
        let mut descents = BTreeMap::<u32, u32>::new();
        for &source in sources {
            for (from, way) in source.brinks(self.prover.terrain, &self.found.perches) {
                let beyond = from.at() + plan::lift(way * 2.5 * body.radius, -down / 2.0);
                let below = mesh
                    .spots_near(beyond, body.radius, down / 2.0)
                    .into_iter()
                    .max_by(|a, b| a.at.y.total_cmp(&b.at.y));
                let Some(to) = below.filter(|below| !self.found.islands[mesh.island(below.polygon) as usize]) else {
                    continue;
                };
                let made = descents.entry(mesh.island(to.polygon)).or_default();
                if *made < DESCENTS && leap::is_in_view(self.prover.terrain, from.at(), to.at) {
                    *made += u32::from(
                        Leap::find(self.prover, from, (to.at, None), |flown| self.land(flown, None)).is_some(),
                    );
                    self.pause(meter).await;
                }
            }
        }
    }

    /// Makes what it can of a flight: whatever it has come down on or beside, if that is new.
    fn land(&mut self, Flown { from, kind, mut trial }: Flown<'a>, wanted: Option<u32>) -> Option<()> {
        trial.brake();
        if trial.is_settled() && self.arrive(from, kind, &trial, wanted).is_some() {
            return Some(());
        }
        let (feet, reach) = (trial.motion.feet, 3.0 * self.prover.terrain.body.radius);
        let apart = |&mark: &u32| self.marks.all[mark as usize].nearest_to(feet.xz()).distance(feet);
        let near = self.marks.within(&Bounds::of([feet]).grown(DVec3::splat(reach)));
        let mut near: Vec<_> = near.filter(|mark| self.is_open(*mark) && apart(mark) <= reach).collect();
        near.order_by(|a, b| apart(a).total_cmp(&apart(b)));
        let terrain = self.prover.terrain;
        let is_floor_reached =
            |spot: Spot| self.found.islands[terrain.island(spot) as usize] && (spot.at.y - feet.y).abs() < reach / 12.0;
        // What can be walked to from a floor has been already.
        (!trial.is_settled() || !terrain.spots_underfoot(feet, reach / 2.0).any(is_floor_reached)).then_some(())?;
        near.into_iter().take(2).find_map(|mark| {
            let aim = self.marks.all[mark as usize].aim_from(terrain, feet.xz()).filter(|_| trial.motion.grounded)?;
            self.is_worth_a_walk(feet, aim, mark).then(|| self.walk_on(from, kind, trial.clone(), mark))?
        })
    }

    /// A walk that is stopped costs as much as many flights, so none is tried twice, or up a plain ledge.
    fn is_worth_a_walk(&mut self, from: DVec3, aim: DVec3, mark: u32) -> bool {
        let Terrain { body, level, .. } = self.prover.terrain;
        let [low, high] = if from.y < aim.y { [from, aim] } else { [aim, from] };
        let probes = (2.0 * low.xz().distance(high.xz()) / body.radius).ceil().max(1.0);
        let slope = low.xz().distance(high.xz()) / probes * self.prover.terrain.mover().slope.gradient;
        // The most that the feet can be at by each place on the way, going by the ground there, if there is any.
        let onward = |most: f64, probe: usize| {
            let at = low.lerp(high, probe as f64 / probes);
            let hit = level.hits(at.with_y(most + slope), at.with_y(low.y - body.radius)).first().copied();
            hit.map_or(most + slope, |hit| (hit.point.y + body.step_height).max(most))
        };
        let first = low.y + body.step_height + body.radius / 3.0;
        self.walks.insert((mark, (from / body.radius).floor().as_ivec3().to_array()))
            && (high.y <= first || high.y <= (1..=probes as usize).fold(first, onward) + body.radius / 2.0)
    }

    fn walk_on(&mut self, from: Place, kind: LinkKind, mut trial: Trial<'a>, index: u32) -> Option<()> {
        let (terrain, mark) = (self.prover.terrain, &self.marks.all[index as usize]);
        let aim = mark.aim_from(terrain, trial.motion.feet.xz())?;
        trial.walk_to(aim.xz()).then_some(())?;
        if matches!(mark, Mark::Pad(_)) && !trial.is_footed() {
            return self.ride(from, trial, index);
        }
        trial.is_settled().then_some(())?;
        self.arrive(from, kind, &trial, Some(index))
    }

    /// From a pad, to wherever its flight can be steered.
    fn ride(&mut self, from: Place, trial: Trial<'a>, pad: u32) -> Option<()> {
        let Terrain { body, level, .. } = self.prover.terrain;
        self.is_taken[pad as usize] = true;
        let launch = trial.mover.launch(trial.motion, Default::default())?;
        let thrown = Motion { velocity: launch, ..trial.motion };
        let is_in_reach = |aim: &DVec3| body.steering(&thrown, *aim, 1).is_some_and(|steer| steer.length() <= 1.0);
        let open = self.marks.within(&level.bounds()).filter(|&mark| body.air_control > 0.0 && self.is_open(mark));
        let wanted: Vec<_> = open.map(|mark| self.marks.all[mark as usize].middle()).filter(is_in_reach).collect();
        for trial in pads::flights(Prover { log: None, ..self.prover }, trial, &wanted, true) {
            self.land(Flown { from, kind: LinkKind::Pad, trial }, None);
        }
        Some(())
    }

    /// Keeps a hop that has ended on a new island, or on the perch that it made for.
    fn arrive(&mut self, from: Place, kind: LinkKind, trial: &Trial, wanted: Option<u32>) -> Option<()> {
        let (terrain, feet) = (self.prover.terrain, trial.motion.feet);
        let (radius, mark) = (terrain.body.radius, wanted.map(|mark| &self.marks.all[mark as usize]));
        let is_there = mark
            .and_then(|mark| mark.aim_from(terrain, feet.xz()))
            .is_some_and(|aim| aim.distance(feet) < radius / 2.0);
        let hop = || Hop::of(self.prover, from, kind, trial, &self.found.perches);
        if let Some(exit) = terrain.spots_underfoot(feet, radius / 4.0).next() {
            (!self.found.islands[terrain.island(exit) as usize]).then_some(())?;
            self.found.crossings.push(hop()?.crossing(terrain, &self.found.perches, Some(exit))?);
            self.arrivals.push(terrain.island(exit));
        } else {
            (is_there && matches!(mark, Some(Mark::Perch { .. }))).then_some(())?;
            self.found.perches.push(hop()?);
        }
        wanted.filter(|_| is_there).into_iter().for_each(|mark| self.is_taken[mark as usize] = true);
        Some(())
    }
}

/// The most that a walk of some length can go up or down.
pub fn climb(terrain: &Terrain, length: f64) -> f64 {
    terrain.body.step_height + terrain.body.radius / 2.0 + length * terrain.mover().slope.gradient.min(2.0)
}

/// How far a leap is worth trying: in plan, down and up.
pub fn leaping_reach(terrain: &Terrain) -> [f64; 3] {
    let body = &terrain.body;
    let down = body.max_drop.min(terrain.level.bounds().size().y) + body.radius;
    [leap::range(body, -down).unwrap_or(0.0), down, body.at_its_highest().apex() + body.radius]
}

/// Of places ranked by effort, the easiest few from which the aim is in view, each from another side or height.
pub fn promising(
    terrain: &Terrain,
    mut options: Vec<(f64, Place)>,
    most: usize,
    aim: impl Fn(Place) -> DVec3,
) -> Vec<Place> {
    options.order_by(|a, b| a.0.total_cmp(&b.0));
    let (mut chosen, mut looks) = (Vec::<Place>::new(), 0);
    for (_, from) in options {
        let way = |from: Place| (aim(from) - from.at()).xz().normalize_or_zero();
        let is_alike = |&other: &Place| {
            way(other).dot(way(from)) > 0.85 && (other.at().y - from.at().y).abs() < terrain.body.radius / 2.0
        };
        if chosen.len() == most || looks == LOOKS {
            break;
        }
        if !chosen.iter().any(is_alike) {
            looks += 1;
            chosen.extend(leap::is_in_view(terrain, from.at(), aim(from)).then_some(from));
        }
    }
    chosen
}

impl Source {
    fn bounds(self, terrain: &Terrain, perches: &[Hop]) -> Bounds {
        match self {
            Self::Polygon(polygon) => terrain.mesh.bounds_of(polygon),
            Self::Perch(hop) => Bounds::of([perches[hop as usize].end.feet]),
        }
    }

    pub fn nearest(self, terrain: &Terrain, perches: &[Hop], point: DVec2) -> Place {
        match self {
            Self::Polygon(polygon) => Place::Floor(terrain.mesh.nearest_in(polygon, point)),
            Self::Perch(hop) => Place::Perch(hop, perches[hop as usize].end),
        }
    }

    /// Places from which a body might step off, each with the way to go.
    fn brinks(self, terrain: &Terrain, perches: &[Hop]) -> Vec<(Place, DVec2)> {
        let Self::Polygon(polygon) = self else {
            return plan::compass(8).map(|way| (self.nearest(terrain, perches, DVec2::ZERO), way)).collect();
        };
        let walls = terrain.mesh.edges_of(polygon).iter().filter(|edge| edge.twin.is_none());
        let brink = |wall: &crate::navmesh::Edge| {
            (
                Place::Floor(terrain.mesh.spot(polygon, wall.from.midpoint(wall.to))),
                -(wall.to - wall.from).normalize().perp(),
            )
        };
        walls.map(brink).collect()
    }
}
