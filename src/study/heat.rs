//! Where the enemies spend their time, and where one could hide from them longest.

use super::floor::{Floor, Spell};
use crate::geometry::{DVec3, Drawing, reported};
use schemars::JsonSchema;
use serde::Serialize;

/// The run is cut into this many slices, and a cell is seen or unseen for a whole slice.
const SLICES: usize = 1024;
const BANDS: usize = 6;
const TIME_TAGS: [&str; BANDS] =
    ["heat.time.0", "heat.time.1", "heat.time.2", "heat.time.3", "heat.time.4", "heat.time.5"];
const HIDE_TAGS: [&str; BANDS] =
    ["heat.hide.0", "heat.hide.1", "heat.hide.2", "heat.hide.3", "heat.hide.4", "heat.hide.5"];

/// The key to the layers `heat.time.N` and `heat.hide.N`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct HeatMap {
    /// The width of a cell.
    pub cell: f64,
    /// Each band's upper limit on the time that enemies spend at a cell. Cells that none comes to are not drawn.
    pub time_bands: Vec<f64>,
    /// Each band's upper limit on the longest time for which a cell goes unseen.
    pub hide_bands: Vec<f64>,
    /// The longest that any cell goes unseen, and the middle of the largest crowd of such cells.
    pub longest_hide: f64,
    pub hideout: [f64; 3],
}

pub struct Heat {
    span: f64,
    /// Both are by cell.
    time: Vec<f64>,
    watched: Vec<[bool; SLICES]>,
}

impl Heat {
    pub fn new(floor: &Floor, span: f64) -> Self {
        Self { span, time: vec![0.0; floor.centres.len()], watched: vec![[false; SLICES]; floor.centres.len()] }
    }

    pub fn spend(&mut self, (cell, [from, to]): Spell) {
        self.time[cell] += to - from;
    }

    pub fn watch(&mut self, (cell, times): Spell) {
        let [first, last] = times.map(|time| ((time / self.span * SLICES as f64) as usize).min(SLICES - 1));
        self.watched[cell][first..=last].fill(true);
    }

    fn hides(&self) -> Vec<f64> {
        let longest_gap =
            |slices: &[bool; SLICES]| slices.split(|&is_seen| is_seen).map(<[bool]>::len).max().unwrap_or(0);
        self.watched.iter().map(|slices| longest_gap(slices) as f64 / SLICES as f64 * self.span).collect()
    }

    /// The most time at a cell, and the longest hide.
    pub fn peaks(&self) -> [f64; 2] {
        [&self.time, &self.hides()].map(|values| values.iter().copied().fold(0.0, f64::max))
    }

    /// The bands run up to these peaks, which maps that are to be compared share.
    pub fn finish(self, floor: &Floor, [most_time, most_hide]: [f64; 2]) -> (HeatMap, Drawing) {
        let (hides, [_, longest_hide]) = (self.hides(), self.peaks());
        // Time gathers at a few doors and halts, so its bands widen as the square.
        let shares = (1..=BANDS).map(|band| band as f64 / BANDS as f64);
        let time_bands: Vec<_> = shares.clone().map(|share| most_time * share * share).collect();
        let hide_bands: Vec<_> = shares.map(|share| most_hide * share).collect();

        let mut drawing = Drawing::default();
        let band = |limits: &[f64], value: f64| limits.partition_point(|&limit| limit < value).min(BANDS - 1);
        for ((&centre, &time), &hide) in floor.centres.iter().zip(&self.time).zip(&hides) {
            let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
            let square = corners.map(|(x, z)| centre + DVec3::new(x, 0.0, z) * floor.cell / 2.0);
            drawing.layer(HIDE_TAGS[band(&hide_bands, hide)]).polygon(&square);
            if time > 0.0 {
                drawing.layer(TIME_TAGS[band(&time_bands, time)]).polygon(&square);
            }
        }
        let best: Vec<_> =
            floor.centres.iter().zip(&hides).filter(|(_, hide)| **hide == longest_hide).map(|(&at, _)| at).collect();
        let crowd = |at: &&DVec3| best.iter().filter(|other| other.distance(**at) < 3.0 * floor.cell).count();
        let hideout = best.iter().max_by_key(crowd).copied().unwrap_or_default();
        drawing.layer("heat.hideout").point(hideout, 0.0, 0);
        (HeatMap { cell: floor.cell, time_bands, hide_bands, longest_hide, hideout: reported(hideout) }, drawing)
    }
}
