//! What is kept of the ticks that have been simulated: snapshots to rewind to, trails to draw, and decisions.

use super::State;
use super::snapshots::Snapshots;
use super::task::Task;
use crate::behaviour::Decision;
use crate::geometry::{DVec3, Drawing};
use crate::input::limits;
use crate::motion::{Motion, TICKS_PER_SECOND};
use std::collections::VecDeque;

/// The first agents of each pane leave a trail.
const TRAILS: usize = 8;
/// A trail keeps a point only where the way has turned by this much: the sine of about 1°.
const BEND: f64 = 0.02;
/// A trail is drawn for this many ticks back.
const TRAIL_TICKS: u32 = 300 * TICKS_PER_SECOND;

pub struct History {
    snapshots: Snapshots,
    /// Where looking ahead got to, so that it need not start from a snapshot again.
    frontier: State,
    horizon: u32,
    /// By pane and agent.
    trails: Vec<Vec<Trail>>,
    /// By pane, in order of tick.
    decisions: Vec<VecDeque<Decision>>,
}

#[derive(Default)]
struct Trail(Vec<(u32, DVec3)>);

impl History {
    pub fn new(start: &State) -> Self {
        let trails =
            start.panes.iter().map(|pane| pane.tasks.iter().take(TRAILS).map(|_| Trail::default()).collect()).collect();
        let mut history = Self {
            snapshots: Snapshots::new(start),
            frontier: start.clone(),
            horizon: 0,
            trails,
            decisions: start.panes.iter().map(|pane| pane.battle.decisions.iter().cloned().collect()).collect(),
        };
        history.extend_trails(start);
        history
    }

    pub fn horizon(&self) -> u32 {
        self.horizon
    }

    pub fn frontier(&self) -> &State {
        &self.frontier
    }

    pub fn latest_by(&self, tick: u32) -> &State {
        let snapshot = self.snapshots.latest_by(tick);
        if (snapshot.tick..=tick).contains(&self.frontier.tick) { &self.frontier } else { snapshot }
    }

    pub fn keep(&mut self, frontier: State) {
        self.frontier = frontier;
    }

    /// Forgets every tick after the present one, whose future is about to change.
    pub fn forget_after(&mut self, now: &State) {
        self.snapshots.forget_after(now.tick);
        (self.frontier, self.horizon) = (now.clone(), now.tick);
        for Trail(points) in self.trails.iter_mut().flatten() {
            points.truncate(points.partition_point(|point| point.0 <= now.tick));
        }
        self.extend_trails(now);
        self.decisions
            .iter_mut()
            .for_each(|log| log.truncate(log.partition_point(|decision| decision.tick <= now.tick)));
    }

    pub fn record(&mut self, state: &State, present: u32) {
        self.snapshots.offer(state, present);
        if state.tick <= self.horizon {
            return;
        }
        self.horizon = state.tick;
        self.extend_trails(state);
        for (log, pane) in self.decisions.iter_mut().zip(&state.panes) {
            log.extend(pane.battle.decisions.iter().cloned());
            log.drain(..log.len().saturating_sub(limits::LOGGED_DECISIONS));
        }
    }

    pub fn decisions(&self, pane: usize, from: u32, to: u32) -> impl Iterator<Item = &Decision> {
        let log = &self.decisions[pane];
        log.range(log.partition_point(|decision| decision.tick < from)..)
            .take_while(move |decision| decision.tick <= to)
    }

    fn extend_trails(&mut self, state: &State) {
        for (trails, pane) in self.trails.iter_mut().zip(&state.panes) {
            for (trail, motion) in
                trails.iter_mut().zip(&pane.tasks).filter_map(|(trail, task)| Some((trail, trailing(task)?)))
            {
                trail.extend(state.tick, motion.feet);
            }
        }
    }

    pub fn draw_trails(&self, pane: usize, now: &State, drawing: &mut Drawing) {
        for (Trail(points), task) in self.trails[pane].iter().zip(&now.panes[pane].tasks) {
            let Some(motion) = trailing(task) else { continue };
            let [first, end] = [now.tick.saturating_sub(TRAIL_TICKS), now.tick]
                .map(|tick| points.partition_point(|point| point.0 < tick));
            let path: Vec<_> = points[first..end].iter().map(|point| point.1).chain([motion.feet]).collect();
            drawing.layer("trail").path(&path);
        }
    }
}

/// A trail would only cover a fight, or the path that is being walked.
fn trailing(task: &Task) -> Option<&Motion> {
    task.motion().filter(|_| task.bot().is_none() && task.path().is_none())
}

impl Trail {
    fn extend(&mut self, tick: u32, at: DVec3) {
        match self.0[..] {
            [.., (_, last)] if last == at => return,
            [.., (_, before), (_, last)] if (last - before).normalize().distance((at - last).normalize()) < BEND => {
                self.0.truncate(self.0.len() - 1)
            }
            _ => {}
        }
        self.0.push((tick, at));
    }
}
