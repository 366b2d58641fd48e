//! A patrol with no level: a diagram of the order, in the nodes' own units, traced by a marker that has no body.

use super::beat::{Beat, Laps};
use super::game_search::SearchArea;
use super::{Distances, Gauge, Norm, PatrolReport, PatrolSettings, Rule, nodes};
use crate::geometry::{Bounds, DVec3, Drawing, StateHasher};
use crate::input::{Field, Files, Refusal};
use crate::job::Meter;
use crate::motion::TICK;
use std::sync::Arc;

/// The marker crosses the nodes' extent in this many seconds...
const CROSSING_TIME: f64 = 2.5;
/// ...or faster when there are more nodes than this, since a route's length grows with the root of their number.
const FEW_NODES: f64 = 100.0;

#[derive(Clone)]
pub struct PlaneRun {
    pub laps: Laps,
    /// Per tick. It depends on the nodes alone, so that rules shown side by side race fairly.
    pub pace: f64,
    /// Of the laps that are over.
    behind: f64,
    ticks: u32,
}

impl PlaneRun {
    pub async fn new(
        settings: &PatrolSettings,
        seed: u32,
        files: &Files,
        field: &Field,
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        let nodes = nodes::on_plane(settings, seed, files, field)?;
        let extent = Bounds::of(nodes.iter().copied()).size().max_element();
        let pace = extent / CROSSING_TIME * (nodes.len() as f64 / FEW_NODES).sqrt().max(1.0) * TICK;
        let origin = settings.search.origin.as_ref().map_or(nodes[0], |origin| nodes::laid_flat(origin));
        let area = (settings.rule == Rule::GameSearch)
            .then(|| SearchArea::new(&settings.search, [origin, nodes[0]], &nodes, None));
        let (usable, norm) =
            ((0..nodes.len() as u32).collect(), settings.metric(false).norm().unwrap_or(Norm::EUCLIDEAN));
        let distances = Arc::new(Distances { nodes, gauge: Gauge::Straight(norm) });
        let beat = Beat { settings: settings.clone(), distances, usable, precision: settings.precision(), area };
        let laps = Laps::new(beat, seed, meter).await;
        Ok(Self { laps, pace, behind: 0.0, ticks: 0 })
    }

    pub fn step(&mut self) {
        self.ticks += u32::from(!self.is_finished());
        // A lap shorter than a tick's travel takes a tick.
        if !self.is_finished() && self.along_lap() >= self.laps.now.length() {
            self.behind += self.laps.now.length();
            self.laps.begin_next();
        }
    }

    fn along_lap(&self) -> f64 {
        (f64::from(self.ticks) * self.pace - self.behind).clamp(0.0, self.laps.now.length())
    }

    pub fn length(&self) -> f64 {
        self.behind + self.along_lap()
    }

    pub fn is_finished(&self) -> bool {
        let lap = self.laps.now.length();
        lap == 0.0 || (!self.laps.beat.settings.loops && self.along_lap() >= lap)
    }

    /// The last stop reached on this lap.
    pub fn stop(&self) -> usize {
        self.laps.now.stops.partition_point(|stop| stop.length <= self.along_lap()) - 1
    }

    /// The marker's position and direction.
    pub fn marker(&self) -> (DVec3, DVec3) {
        let (order, stop) = (&self.laps.now, self.stop());
        let Some(next) = order.stops.get(stop + 1) else { return (order.position(stop), DVec3::ZERO) };
        let (from, along) = (order.stops[stop].length, order.position(stop + 1) - order.position(stop));
        (order.position(stop) + along * (self.along_lap() - from) / (next.length - from), along)
    }

    pub fn report(&self) -> PatrolReport {
        let (order, stop) = self.laps.first_by(self.stop());
        order.report(stop)
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        self.laps.now.add_to_hash(self.stop(), hasher);
        hasher.count(self.ticks as usize);
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let (order, stop) = (&self.laps.now, self.stop());
        self.laps.draw(stop, drawing);
        (0..stop).for_each(|from| drawing.layer("patrol.leg").line(order.position(from), order.position(from + 1)));
        drawing.layer("patrol.leg-so-far").line(order.position(stop), self.marker().0);
    }
}
