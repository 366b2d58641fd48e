//! A patrol on a level: a body that walks from node to node.

use super::beat::Laps;
use super::nodes::LevelNodes;
use super::order::Fate;
use super::search_walk::Searcher;
use super::site::Site;
use super::{Gauge, Metric, PatrolReport, PatrolSettings, Rule};
use crate::agent::Walker;
use crate::geometry::{Drawing, StateHasher};
use crate::input::{Field, Files, Problem, Refusal};
use crate::job::Meter;
use crate::links::{Links, Reach, Survey};
use crate::motion::TICKS_PER_SECOND;
use crate::navmesh::Spot;
use crate::route::Navigator;
use std::sync::Arc;

#[derive(Clone)]
pub struct WalkRun {
    pub site: Arc<Site>,
    pub laps: Laps,
    pub walker: Walker,
    /// The last stop reached on this lap.
    pub stop: usize,
    pub(super) ticks: u32,
    pub(super) is_over: bool,
    searcher: Option<Searcher>,
    /// Nodes that the body did not get to.
    missed: Arc<Vec<(u32, Problem)>>,
}

impl WalkRun {
    /// The body stands at the first node, and has no route until `start` or `guide` gives it one.
    pub async fn new(
        settings: &PatrolSettings,
        mut navigator: Navigator,
        seed: u32,
        files: &Files,
        field: &Field,
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        let mut nodes = LevelNodes::place(settings, &navigator, seed, files, field)?;
        if let Some(links) = tight_links(&navigator, &nodes.spots, &meter.between(0.0, 0.0)).await {
            navigator.links = links;
            nodes = LevelNodes::place(settings, &navigator, seed, files, field)?;
        }
        let no_room = nodes.field.refuse("there is no room for the body at the first node.");
        let (site, beat) = Site::survey(settings, navigator, nodes, field, &meter.between(0.0, 0.5)).await?;
        let mut run = Self {
            walker: Walker::new(site.navigator.terrain.stand_on(site.start()).ok_or(no_room)?),
            laps: Laps::new(beat, seed, &meter.between(0.5, 1.0)).await,
            site: Arc::new(site),
            stop: 0,
            ticks: 0,
            is_over: false,
            searcher: (settings.rule == Rule::GameSearch).then(Searcher::default),
            missed: Arc::default(),
        };
        run.note_cut_off();
        Ok(run)
    }

    pub fn start(mut self) -> Self {
        self.think();
        self
    }

    /// Takes the round a tick further with someone else's body, which is theirs to step. One that has not `set_out` has
    /// been elsewhere, and takes the round up where it was left.
    pub fn guide(&mut self, walker: &mut Walker, has_set_out: bool) {
        std::mem::swap(&mut self.walker, walker);
        let target = self.laps.now.stops.get(self.stop + 1).unwrap_or(&self.laps.now.stops[self.stop]).node;
        if let Some(spot) = self.site.spots[target as usize].filter(|_| !has_set_out) {
            self.walker.head_for(&self.site.navigator, spot);
        }
        if self.is_over && self.site.spots[target as usize].is_some_and(|spot| self.has_reached(spot)) {
            self.walker.halt();
        } else if !self.is_over || !has_set_out {
            self.is_over = false;
            self.review();
        }
        std::mem::swap(&mut self.walker, walker);
    }

    pub fn is_finished(&self) -> bool {
        self.is_over
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks) / f64::from(TICKS_PER_SECOND)
    }

    pub fn step(&mut self) {
        if !self.is_over {
            self.walker.step(&self.site.navigator);
            self.review();
        }
    }

    /// After the body has moved.
    fn review(&mut self) {
        self.ticks += 1;
        if self.searcher.is_none() && !self.walker.is_on_its_way() && self.stop < self.laps.now.last_stop() {
            self.miss_stop();
        }
        self.think();
    }

    fn think(&mut self) {
        let Some(mut searcher) = self.searcher.take() else { return self.settle_stops() };
        // Its checks wait for a landing, and below the level none will come.
        if self.site.navigator.terrain.mover().has_left_level(&self.walker.motion) {
            self.miss(self.laps.now.current(), self.laps.now.last_stop());
            self.is_over = true;
        }
        searcher.think(self);
        self.searcher = Some(searcher);
    }

    pub(super) fn begin_lap(&mut self) {
        self.laps.begin_next();
        self.stop = 0;
    }

    /// Passes every stop that the body is near enough to already, and plans the way to the first that it is not.
    fn settle_stops(&mut self) {
        let site = self.site.clone();
        // A lap that takes no walking at all ends the patrol, looping or not.
        for _ in 0..=self.laps.now.stops.len() {
            if self.laps.beat.settings.loops && self.stop == self.laps.now.last_stop() {
                self.begin_lap();
            }
            let Some(spot) = self.laps.now.stops.get(self.stop + 1).and_then(|stop| site.spots[stop.node as usize])
            else {
                break;
            };
            if self.walker.is_footed() && self.has_reached(spot) {
                self.stop += 1;
                self.walker.halt();
            } else if self.walker.is_on_its_way() || self.walker.head_for(&site.navigator, spot) {
                return;
            } else {
                self.miss_stop();
            }
        }
        self.is_over = true;
    }

    fn has_reached(&self, spot: Spot) -> bool {
        let (settings, terrain, feet) =
            (&self.laps.beat.settings, &self.site.navigator.terrain, self.walker.motion.feet);
        let metres = if settings.metric == Some(Metric::Time) { terrain.body.run_speed } else { 1.0 };
        let reach = (settings.precision() * metres).max(terrain.body.radius);
        if let Gauge::Straight(norm) = self.laps.beat.distances.gauge {
            return norm.length(spot.at - feet) <= reach;
        }
        let is_short_walk = || terrain.footing(feet).and_then(|from| terrain.mesh.shortest_walk(from, spot, reach));
        let apart = spot.at.distance(feet);
        apart <= terrain.body.radius || (apart <= reach && is_short_walk().is_some())
    }

    fn miss_stop(&mut self) {
        self.stop += 1;
        self.miss(self.laps.now.stops[self.stop].node, self.stop);
    }

    /// A metric that follows routes knows beforehand which nodes the order is cut off from.
    fn note_cut_off(&mut self) {
        let order = self.laps.now.clone();
        let cut_off = order.nodes_where(|fate| fate == Fate::Waiting && self.laps.beat.area.is_none());
        cut_off.collect::<Vec<_>>().into_iter().for_each(|node| self.miss(node, order.stops.len()));
    }

    fn miss(&mut self, node: u32, after_stops: usize) {
        if !self.has_missed(node) {
            let way = self.laps.now.stops[..after_stops].iter().map(|stop| stop.node);
            Arc::make_mut(&mut self.missed).push((node, self.site.missed(node, way, self.walker.motion.feet)));
        }
    }

    pub fn has_missed(&self, node: u32) -> bool {
        self.missed.iter().any(|(missed, _)| *missed == node)
    }

    pub fn report(&self) -> PatrolReport {
        let (order, stop) = self.laps.first_by(self.stop);
        PatrolReport { walked: Some(self.walker.walked), time: Some(self.seconds()), ..order.report(stop) }
    }

    pub fn problems(&self) -> impl Iterator<Item = Problem> + '_ {
        self.site.problems.iter().chain(self.missed.iter().map(|(_, problem)| problem)).cloned()
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        self.laps.now.add_to_hash(self.laps.now.last_stop(), hasher);
        let counts = [self.stop, self.laps.count as usize, self.ticks as usize, self.missed.len()];
        counts.into_iter().for_each(|count| hasher.count(count));
        self.walker.add_to_hash(hasher);
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        self.laps.draw(self.stop, drawing);
        if let Some((node, _)) = self.searcher.as_ref().and_then(|searcher| searcher.routine.next) {
            drawing.layer("search.next").point(self.laps.beat.distances.at(node), 0.0, node as usize);
        }
        self.walker.draw(&self.site.navigator, drawing);
    }
}

/// The links that lead from the first node and back, tight ones included, unless the usual ones do for every node.
async fn tight_links(
    Navigator { terrain, links, .. }: &Navigator,
    spots: &[Option<Spot>],
    meter: &Meter,
) -> Option<Arc<Links>> {
    let first = spots.iter().flatten().next()?;
    let reach = links.islands.reach_from(terrain.island(*first));
    let is_served =
        |spot: &Option<Spot>| spot.is_some_and(|spot| reach[terrain.island(spot) as usize] == Reach::ThereAndBack);
    if spots.iter().all(is_served) { None } else { Some(Survey::new(terrain, links, first.at, meter).await.links) }
}
