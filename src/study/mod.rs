//! Measures of patrols, taken from a replay of their whole run.

mod floor;
mod heat;
mod shape;
mod summary;
mod track;
mod watcher;
mod yardstick;

pub use heat::HeatMap;
pub use summary::{Summary, summarise};
pub use track::Patrol;
pub use yardstick::{BestLength, Yardstick};

use crate::geometry::Drawing;
use crate::job::Meter;
use crate::patrol::Fate;
use floor::Floor;
use heat::Heat;
use schemars::JsonSchema;
use serde::Serialize;
use track::Track;

/// The patrols of one pane. Times are in seconds on a level, and are lengths on the open plane.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Study {
    /// In the order of the agents.
    pub patrols: Vec<Measures>,
    /// The time for which the longest of them ran.
    pub span: f64,
    /// The share of the floor that any of them saw.
    pub seen: f64,
    pub heat: HeatMap,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Measures {
    /// Of the first lap, by the metric.
    pub length: f64,
    /// The nodes walked to on the first lap.
    pub stops: usize,
    /// The best route through the nodes that the first lap searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<BestLength>,
    /// `length` over that route's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    /// Until every node has been searched. Absent if some node never is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_to_cover: Option<f64>,
    /// The share of the floor that it saw.
    pub seen: f64,
    /// The longest time for which any node went unsearched.
    pub longest_unvisited: f64,
    /// Degrees, on the first lap.
    pub turning: f64,
    /// Of the first lap with itself. Absent if there are too many to count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crossings: Option<u32>,
    /// The share of its moves that the watcher guessed. Absent if it made none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predictability: Option<f64>,
}

/// A study whose heat map has no bands yet.
pub struct Findings {
    patrols: Vec<Measures>,
    span: f64,
    seen: f64,
    floor: Floor,
    heat: Heat,
}

/// Gives every heat map the same bands, so that a colour means the same in each pane.
pub fn side_by_side(panes: Vec<Option<Findings>>) -> Vec<Option<(Study, Drawing)>> {
    let peaks = panes.iter().flatten().map(|pane| pane.heat.peaks());
    let peaks = peaks.fold([0.0; 2], |[time, hide], own| [own[0].max(time), own[1].max(hide)]);
    let finished = |Findings { patrols, span, seen, floor, heat }| {
        let (heat, drawing) = heat.finish(&floor, peaks);
        (Study { patrols, span, seen, heat }, drawing)
    };
    panes.into_iter().map(|pane| pane.map(finished)).collect()
}

/// There must be at least one patrol.
pub async fn study(patrols: &[Patrol], ticks: u32, yardstick: &mut Yardstick, meter: &Meter) -> Findings {
    let mut tracks = Vec::new();
    for (done, patrol) in patrols.iter().enumerate() {
        tracks.push(patrol.track(ticks, &meter.between(0.0, 0.1).piece(done, patrols.len())).await);
    }
    let (floor, span) = (Floor::of(patrols), tracks.iter().map(Track::span).fold(0.0, f64::max));
    let (mut heat, mut by_any, mut measures) = (Heat::new(&floor, span), vec![false; floor.centres.len()], Vec::new());
    for (done, (patrol, track)) in patrols.iter().zip(&tracks).enumerate() {
        let meter = meter.between(0.1, 1.0).piece(done, patrols.len());
        for (index, poses) in track.poses.windows(2).enumerate() {
            floor.presence(patrol, [&poses[0], &poses[1]], |spell| heat.spend(spell));
            if index % 500 == 0 {
                meter.between(0.0, 0.1).pause(index, track.poses.len()).await;
            }
        }
        let seen = floor.seen(patrol, track, Some(&mut |spell| heat.watch(spell)), &meter.between(0.1, 0.6)).await;
        by_any.iter_mut().zip(&seen).for_each(|(by_any, is_seen)| *by_any |= is_seen);
        measures.push(Measures::of(patrol, track, share(&seen), Some(yardstick), &meter.between(0.6, 1.0)).await);
    }
    Findings { patrols: measures, span, seen: share(&by_any), floor, heat }
}

/// One patrol's measures alone, with no heat map.
pub async fn measure(patrol: &Patrol, ticks: u32, yardstick: Option<&mut Yardstick>, meter: &Meter) -> Measures {
    let track = patrol.track(ticks, meter).await;
    let seen = Floor::of(std::slice::from_ref(patrol)).seen(patrol, &track, None, meter).await;
    Measures::of(patrol, &track, share(&seen), yardstick, meter).await
}

fn share(seen: &[bool]) -> f64 {
    seen.iter().filter(|&&is_seen| is_seen).count() as f64 / seen.len() as f64
}

impl Measures {
    async fn of(patrol: &Patrol, track: &Track, seen: f64, yardstick: Option<&mut Yardstick>, meter: &Meter) -> Self {
        let (beat, first) = (&patrol.laps().beat, &track.laps[0]);
        let report = first.order.report(first.arrivals.len() - 1);
        let best = match yardstick.filter(|_| track.is_complete) {
            Some(yardstick) => Some(yardstick.best_for(beat, &first.order, &meter.between(0.0, 0.8)).await),
            None => None,
        };
        let nodes: Vec<_> = first.order.nodes_where(|fate| !matches!(fate, Fate::LeftOut | Fate::Dropped)).collect();
        let (legs, height) =
            (shape::legs(&track.poses[..track.first_poses]), patrol.terrain().map(|on| on.body.height));
        let covered = nodes.iter().try_fold(0.0, |latest, &node| Some(first.search_time(node)?.max(latest)));
        Self {
            length: report.length,
            stops: report.order.len(),
            best,
            ratio: best.and_then(|best| (best.length > 0.0).then(|| report.length / best.length)),
            time_to_cover: covered,
            seen,
            longest_unvisited: nodes.iter().map(|&node| track.longest_wait(node)).fold(0.0, f64::max),
            turning: shape::turning(&legs),
            crossings: shape::crossings(&legs, height, &meter.between(0.8, 0.9)).await,
            predictability: watcher::predictability(beat, &nodes, &track.visits(), &meter.between(0.9, 1.0)).await,
        }
    }
}
