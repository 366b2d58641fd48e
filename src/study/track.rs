//! Where a patrol is, and when, over a whole run.

use crate::agent::{Agent, Brain};
use crate::geometry::{DVec2, DVec3};
use crate::job::Meter;
use crate::motion::TICKS_PER_SECOND;
use crate::navmesh::Terrain;
use crate::patrol::{Laps, Order, Patroller, PlaneRun};
use std::sync::Arc;

/// On a level, the body's place is noted this often.
pub const POSE_TICKS: u32 = TICKS_PER_SECOND / 10;
/// On the plane, no lap is begun once the laps before it have had this many nodes in all.
const MOST_NODES: usize = 250_000;

/// A patrol at tick 0.
pub enum Patrol {
    Walk(Box<Agent<Patroller>>),
    Plane(PlaneRun),
}

/// Times are in seconds on a level. On the plane, which has no body, they are lengths.
pub struct Track {
    pub laps: Vec<Lap>,
    pub poses: Vec<Pose>,
    /// How many of the poses are of the first lap.
    pub first_poses: usize,
    /// Whether the first lap was finished.
    pub is_complete: bool,
}

pub struct Lap {
    pub order: Arc<Order>,
    /// For each stop that was passed: the time of arrival, unless the body did not get there.
    pub arrivals: Vec<Option<f64>>,
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub time: f64,
    pub at: DVec3,
    pub heading: DVec2,
    /// The body was teleported since the pose before.
    pub is_leap: bool,
}

impl Patrol {
    pub fn laps(&self) -> &Laps {
        match self {
            Self::Walk(agent) => &agent.brain.laps,
            Self::Plane(run) => &run.laps,
        }
    }

    pub fn terrain(&self) -> Option<&Terrain> {
        if let Self::Walk(agent) = self { Some(agent.walker.terrain()) } else { None }
    }

    pub async fn track(&self, ticks: u32, meter: &Meter) -> Track {
        match self {
            Self::Walk(agent) => on_level(Agent::clone(agent), ticks, meter).await,
            Self::Plane(run) => on_plane(run.laps.clone(), run.pace * f64::from(ticks)),
        }
    }
}

impl Track {
    pub fn span(&self) -> f64 {
        self.poses.last().map_or(0.0, |pose| pose.time)
    }

    /// The nodes that were walked to, lap after lap.
    pub fn visits(&self) -> Vec<u32> {
        let stops = self.laps.iter().flat_map(|lap| lap.order.stops.iter().zip(&lap.arrivals));
        let mut visits: Vec<_> = stops.filter_map(|(stop, arrival)| arrival.map(|_| stop.node)).collect();
        visits.dedup();
        visits
    }

    /// The longest time between two searches of a node, or between one and an end of the run.
    pub fn longest_wait(&self, node: u32) -> f64 {
        let times = self.laps.iter().filter_map(|lap| lap.search_time(node)).chain([self.span()]);
        times.fold((0.0_f64, 0.0), |(longest, last), time| (longest.max(time - last), time)).0
    }
}

impl Lap {
    pub fn search_time(&self, node: u32) -> Option<f64> {
        *self.arrivals.get(self.order.fates[node as usize].stop()?)?
    }
}

fn on_plane(mut laps: Laps, span: f64) -> Track {
    let is_complete = laps.now.length() <= span || laps.now.length() == 0.0;
    let mut track = Track { laps: Vec::new(), poses: Vec::new(), first_poses: 0, is_complete };
    loop {
        let (order, began) = (laps.now.clone(), track.span());
        let times = order.stops.iter().map(|stop| began + stop.length);
        let arrivals: Vec<_> = times.take_while(|&time| time <= span).map(Some).collect();
        let pose = |time, at| Pose { time, at, heading: DVec2::X, is_leap: false };
        track.poses.extend(arrivals.iter().flatten().enumerate().map(|(stop, &time)| pose(time, order.position(stop))));
        let is_cut_short = arrivals.len() < order.stops.len();
        if is_cut_short {
            let [from, to] = [arrivals.len() - 1, arrivals.len()];
            let share = (span - track.span()) / (order.stops[to].length - order.stops[from].length);
            track.poses.push(pose(span, order.position(from).lerp(order.position(to), share)));
        }
        if track.laps.is_empty() {
            track.first_poses = track.poses.len();
        }
        let is_spent = (track.laps.len() + 1) * order.fates.len() >= MOST_NODES || order.length() == 0.0;
        track.laps.push(Lap { order, arrivals });
        if is_cut_short || is_spent || !laps.beat.settings.loops {
            return track;
        }
        laps.begin_next();
    }
}

async fn on_level(mut agent: Agent<Patroller>, ticks: u32, meter: &Meter) -> Track {
    let mut track = Track { laps: Vec::new(), poses: Vec::new(), first_poses: 0, is_complete: false };
    let mut walked = 0.0;
    for tick in 0..=ticks {
        let is_first_lap = track.laps.len() <= 1;
        note_arrivals(&agent.brain, &mut track.laps);
        let is_last = tick == ticks || agent.brain.is_finished(&agent.walker);
        if tick % POSE_TICKS == 0 || is_last {
            let (at, way) = (agent.walker.motion.feet, agent.walker.walked - walked);
            let is_leap = track.poses.last().is_some_and(|last| (at - last.at).with_y(0.0).length() > way + 1e-6);
            track.poses.push(Pose { time: agent.brain.seconds(), at, heading: agent.walker.heading, is_leap });
            walked = agent.walker.walked;
        }
        if is_first_lap {
            track.first_poses = track.poses.len();
        }
        if is_last {
            break;
        }
        if tick % (5 * TICKS_PER_SECOND) == 0 {
            meter.pause(tick as usize, ticks as usize).await;
        }
        agent.step();
    }
    track.is_complete = agent.brain.is_finished(&agent.walker) || track.laps.len() > 1;
    track
}

fn note_arrivals(run: &Patroller, laps: &mut Vec<Lap>) {
    let pass = |lap: &mut Lap, stop: usize| {
        let passed = lap.order.stops.iter().take(stop + 1).skip(lap.arrivals.len());
        lap.arrivals.extend(passed.map(|stop| (!run.has_missed(stop.node)).then(|| run.seconds())));
    };
    while laps.len() <= run.laps.count as usize {
        laps.last_mut().into_iter().for_each(|lap| pass(lap, lap.order.last_stop()));
        laps.push(Lap { order: run.laps.now.clone(), arrivals: Vec::new() });
    }
    if let Some(lap) = laps.last_mut() {
        lap.order = run.laps.now.clone();
        pass(lap, run.stop);
    }
}
