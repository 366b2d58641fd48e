//! The measures of each pane's patrols. They take a replay and a search for the best route, so they are worked out
//! apart from the ticks.

use super::state::PaneState;
use super::{Progress, Simulation};
use crate::geometry::Drawing;
use crate::input::limits;
use crate::job::{Job, Meter};
use crate::study::{Patrol, Study, Yardstick, side_by_side, study};

type Studied = Vec<Option<(Study, Drawing)>>;

#[derive(Default)]
pub struct Studies {
    job: Option<Job<Studied>>,
    done: Option<Studied>,
}

async fn study_all(panes: Vec<PaneState>, meter: Meter) -> Studied {
    let patrols = |pane: &PaneState| pane.patrols().take(limits::MEASURED_PATROLS).collect();
    let patrols: Vec<Vec<Patrol>> = panes.iter().map(patrols).collect();
    let (mut yardstick, mut studied) = (Yardstick::default(), Vec::new());
    patrols.iter().flatten().map(Patrol::laps).for_each(|laps| yardstick.learn(&laps.beat, &laps.now));
    for (done, (pane, patrols)) in panes.iter().zip(&patrols).enumerate() {
        studied.push(match patrols.is_empty() {
            true => None,
            false => Some(study(patrols, pane.last_tick, &mut yardstick, &meter.piece(done, panes.len())).await),
        });
    }
    side_by_side(studied)
}

impl Simulation {
    /// Does one slice of the work of measuring the patrols over their whole run, whatever the present tick.
    pub fn measure(&mut self) -> Progress {
        let Studies { job, done } = &mut self.studies;
        if done.is_none() {
            let start = &self.history.start().panes;
            let job = job.get_or_insert_with(|| Job::new(|meter| study_all(start.clone(), meter)));
            *done = job.advance();
        }
        Progress { share: job.as_ref().filter(|_| done.is_none()).map_or(1.0, Job::share), done: done.is_some() }
    }

    /// A pane's measures and heat maps, once `measure` is done, unless it has no patrol.
    pub fn study(&self, pane: usize) -> Option<&(Study, Drawing)> {
        self.studies.done.as_ref()?[pane].as_ref()
    }
}
