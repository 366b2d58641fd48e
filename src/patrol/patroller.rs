//! The brain of a patrol on a level: it walks from node to node.

use super::beat::Laps;
use super::nodes::LevelNodes;
use super::order::Fate;
use super::search_walk::Searcher;
use super::site::Site;
use super::{Gauge, Metric, PatrolReport, PatrolSettings, Rule};
use crate::agent::{Agent, Brain, Counted, EventKind, Intent, ROUTE_BYTES, Score, Walker};
use crate::geometry::{Drawing, StateHasher};
use crate::input::{Field, Files, Problem, Refusal};
use crate::job::Meter;
use crate::links::{Links, Reach};
use crate::motion::TICKS_PER_SECOND;
use crate::navmesh::Spot;
use crate::route::Navigator;
use std::sync::Arc;

#[derive(Clone)]
pub struct Patroller {
    pub site: Arc<Site>,
    pub laps: Laps,
    /// The last stop reached on this lap.
    pub stop: usize,
    pub(super) ticks: u32,
    pub(super) is_over: bool,
    searcher: Option<Searcher>,
    /// Nodes that the body did not get to.
    missed: Arc<Vec<(u32, Problem)>>,
}

impl Patroller {
    /// The body stands at the first node, and has no route until `start` or `guide` gives it one.
    pub async fn new(
        settings: &PatrolSettings,
        mut navigator: Arc<Navigator>,
        seed: u32,
        files: &Files,
        field: &Field,
        meter: &Meter,
    ) -> Result<(Self, Walker), Refusal> {
        let mut nodes = LevelNodes::place(settings, &navigator, seed, files, field)?;
        if let Some(links) = tight_links(&navigator, &nodes.spots, &meter.between(0.0, 0.0)).await {
            navigator = Arc::new(navigator.on(navigator.terrain.clone(), links));
            nodes = LevelNodes::place(settings, &navigator, seed, files, field)?;
        }
        let no_room = nodes.no_room();
        let (site, beat) = Site::survey(settings, navigator, nodes, field, &meter.between(0.0, 0.5)).await?;
        let walker = Walker::new(site.navigator.clone(), site.navigator.rest_at(site.start()).ok_or(no_room)?);
        let mut run = Self {
            laps: Laps::new(beat, seed, &meter.between(0.5, 1.0)).await,
            site: Arc::new(site),
            stop: 0,
            ticks: 0,
            is_over: false,
            searcher: (settings.rule == Rule::GameSearch).then(Searcher::default),
            missed: Arc::default(),
        };
        run.note_cut_off(&walker);
        Ok((run, walker))
    }

    pub fn start(mut self, mut walker: Walker) -> Agent<Self> {
        self.go_on(&mut walker);
        Agent::new(walker, self)
    }

    /// Takes the round a tick further for a brain that has other things to do as well. One that has not `set_out` has
    /// been elsewhere, and takes the round up where it was left.
    pub fn guide(&mut self, walker: &mut Walker, has_set_out: bool) {
        let target = self.laps.now.stops.get(self.stop + 1).unwrap_or(&self.laps.now.stops[self.stop]).node;
        if let Some(spot) = self.site.spots[target as usize].filter(|_| !has_set_out) {
            walker.head_for(spot);
        }
        if self.is_over && self.site.spots[target as usize].is_some_and(|spot| self.has_reached(walker, spot)) {
            walker.halt();
        } else if !self.is_over || !has_set_out {
            self.is_over = false;
            self.review(walker);
        }
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks) / f64::from(TICKS_PER_SECOND)
    }

    fn go_on(&mut self, walker: &mut Walker) {
        let Some(mut searcher) = self.searcher.take() else { return self.settle_stops(walker) };
        // Its checks wait for a landing, and below the level none will come.
        if walker.mover().has_perished(&walker.motion) {
            self.miss(walker, self.laps.now.current(), self.laps.now.last_stop());
            self.is_over = true;
        }
        searcher.think(self, walker);
        self.searcher = Some(searcher);
    }

    pub(super) fn begin_lap(&mut self) {
        self.laps.begin_next();
        self.stop = 0;
    }

    /// Passes every stop that the body is near enough to already, and plans the way to the first that it is not.
    fn settle_stops(&mut self, walker: &mut Walker) {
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
            if walker.is_footed() && self.has_reached(walker, spot) {
                self.stop += 1;
                walker.halt();
                walker.news.push(EventKind::Arrived);
            } else if walker.is_on_its_way() || walker.head_for(spot) {
                return;
            } else {
                self.miss_stop(walker);
            }
        }
        self.is_over = true;
    }

    fn has_reached(&self, walker: &Walker, spot: Spot) -> bool {
        let (settings, terrain, feet) = (&self.laps.beat.settings, walker.terrain(), walker.motion.feet);
        let metres = if settings.metric == Some(Metric::Time) { walker.navigator.speed() } else { 1.0 };
        let reach = (settings.precision() * metres).max(terrain.body.radius);
        if let Gauge::Straight(norm) = self.laps.beat.distances.gauge {
            return norm.length(spot.at - feet) <= reach;
        }
        spot.at.distance(feet) <= terrain.body.radius || walker.navigator.is_within(feet, spot, reach)
    }

    fn miss_stop(&mut self, walker: &mut Walker) {
        walker.news.push(EventKind::Lost);
        self.stop += 1;
        self.miss(walker, self.laps.now.stops[self.stop].node, self.stop);
    }

    /// A metric that follows routes knows beforehand which nodes the order is cut off from.
    fn note_cut_off(&mut self, walker: &Walker) {
        let order = self.laps.now.clone();
        let cut_off = order.nodes_where(|fate| fate == Fate::Waiting && self.laps.beat.area.is_none());
        cut_off.collect::<Vec<_>>().into_iter().for_each(|node| self.miss(walker, node, order.stops.len()));
    }

    fn miss(&mut self, walker: &Walker, node: u32, after_stops: usize) {
        if !self.has_missed(node) {
            let way = self.laps.now.stops[..after_stops].iter().map(|stop| stop.node);
            Arc::make_mut(&mut self.missed).push((node, self.site.missed(node, way, walker.motion.feet)));
        }
    }

    pub fn has_missed(&self, node: u32) -> bool {
        self.missed.iter().any(|(missed, _)| *missed == node)
    }

    pub fn report(&self, walker: &Walker) -> PatrolReport {
        let (order, stop) = self.laps.first_by(self.stop);
        PatrolReport { walked: Some(walker.walked), time: Some(self.seconds()), ..order.report(stop) }
    }
}

impl Brain for Patroller {
    fn think(&mut self, _: &mut Walker) -> Intent {
        if self.is_over { Intent::Rest } else { Intent::Follow }
    }

    fn review(&mut self, walker: &mut Walker) {
        self.ticks += 1;
        if self.searcher.is_none() && !walker.is_on_its_way() && self.stop < self.laps.now.last_stop() {
            self.miss_stop(walker);
        }
        self.go_on(walker);
    }

    fn is_finished(&self, _: &Walker) -> bool {
        self.is_over
    }

    fn score(&self) -> Score {
        self.laps.score(self.stop)
    }

    fn problems(&self, _: &Walker) -> Vec<Problem> {
        self.site.problems.iter().chain(self.missed.iter().map(|(_, problem)| problem)).cloned().collect()
    }

    fn bytes(&self) -> usize {
        ROUTE_BYTES + self.laps.bytes()
    }

    fn add_to_hash(&self, hasher: &mut StateHasher) {
        self.laps.now.add_to_hash(self.laps.now.last_stop(), hasher);
        let counts = [self.stop, self.laps.count as usize, self.ticks as usize, self.missed.len()];
        counts.into_iter().for_each(|count| hasher.count(count));
    }

    fn draw(&self, _: usize, drawing: &mut Drawing) {
        self.laps.draw(self.stop, drawing);
        if let Some((node, _)) = self.searcher.as_ref().and_then(|searcher| searcher.routine.next) {
            drawing.layer("search.next").point(self.laps.beat.distances.at(node), 0.0, node as usize);
        }
    }
}

impl Laps {
    pub fn score(&self, stop: usize) -> Score {
        Score { counts: Counted::Nodes, done: self.now.covered(stop), total: self.now.fates.len() }
    }
}

/// The links that lead from the first node and back, tight ones included, unless the usual ones do for every node.
async fn tight_links(
    navigator @ Navigator { terrain, .. }: &Navigator,
    spots: &[Option<Spot>],
    meter: &Meter,
) -> Option<Arc<Links>> {
    let first = spots.iter().flatten().next().filter(|_| navigator.keeps_to_navmesh())?;
    let reach = navigator.reach_from(terrain.island(*first));
    let is_served =
        |spot: &Option<Spot>| spot.is_some_and(|spot| reach[terrain.island(spot) as usize] == Reach::ThereAndBack);
    if spots.iter().all(is_served) { None } else { Some(navigator.survey(first.at, meter).await.links) }
}
