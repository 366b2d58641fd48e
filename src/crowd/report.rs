use super::Crowd;
use super::wanderer::Wanderer;
use crate::agent::{Agent, Setback};
use crate::geometry::{Drawing, Vec3Swizzles, describe, rounded};
use crate::input::{Field, Problem, grouped};
use crate::traffic::{Grid, Manners, Stance};
use schemars::JsonSchema;
use serde::Serialize;

/// The first so many agents' traces are drawn.
const TRACES_DRAWN: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CrowdReport {
    pub count: usize,
    /// At this tick: the agents that overlap another by more than half a radius, those that wait at a link, and those
    /// that have been held up long enough to have the right of way.
    pub overlapping: usize,
    pub queueing: usize,
    pub held_up: usize,
    /// At this tick, in plan.
    pub mean_speed: f64,
    /// The rest are totals so far. These are goals reached.
    pub arrivals: u32,
    /// Routes sought, and those of them that did not exist.
    pub plans: u32,
    pub no_route: u32,
    /// Crossings and traced jumps.
    pub jumps: u32,
    pub traces_cast: f64,
    /// Out of the level. Such an agent begins again at one of its goals.
    pub falls: u32,
    /// Agents that have at some time got no nearer to their goal for a minute. Such an agent takes its next goal.
    pub stuck: usize,
}

impl Crowd<'_> {
    fn manners(&self) -> impl Iterator<Item = &Manners> {
        self.0.iter().flat_map(|agent| &agent.manners)
    }

    fn wanderers(&self) -> impl Iterator<Item = &Wanderer> {
        self.0.iter().filter_map(Agent::brain)
    }

    pub fn report(&self) -> CrowdReport {
        let speeds = self.0.iter().map(|agent| agent.walker.motion.velocity.xz().length());
        CrowdReport {
            count: self.0.len(),
            overlapping: self.overlapping(),
            queueing: self.manners().filter(|own| matches!(own.stance, Stance::Queueing(_))).count(),
            held_up: self.manners().filter(|own| own.is_held_up()).count(),
            mean_speed: rounded(speeds.sum::<f64>() / self.0.len() as f64, 3),
            arrivals: self.wanderers().map(|own| own.arrivals).sum(),
            plans: self.manners().map(|own| own.plans).sum(),
            no_route: self.wanderers().map(|own| own.no_route).sum(),
            jumps: self.manners().map(|own| own.jumps).sum(),
            traces_cast: self.manners().map(|own| f64::from(own.traces_cast)).sum(),
            falls: self.wanderers().map(|own| own.falls).sum(),
            stuck: self.stuck(),
        }
    }

    fn overlapping(&self) -> usize {
        let (feet, body, mut grid) =
            (|index: usize| self.0[index].walker.motion.feet, self.0[0].walker.body(), Grid::default());
        grid.fill((0..self.0.len()).map(|index| feet(index).xz()), 1.5 * body.radius);
        let flies = self.0[0].walker.navigator.volume.is_some();
        let overlaps = |&index: &usize| {
            let mut overlaps = false;
            grid.visit_near(feet(index).xz(), |other, across| {
                // Flyers may pass over each other's shoulders.
                let rise = (feet(other).y - feet(index).y).abs();
                let past_caps = if flies { (rise - body.height + 2.0 * body.radius).max(0.0) } else { 0.0 };
                overlaps |=
                    other != index && rise < body.height && across + past_caps * past_caps < (1.5 * body.radius).powi(2)
            });
            overlaps
        };
        (0..self.0.len()).filter(overlaps).count()
    }

    fn stuck(&self) -> usize {
        self.wanderers().filter(|own| own.mishaps[Setback::Stuck as usize].is_some()).count()
    }

    pub fn problems(&self) -> Vec<Problem> {
        let first = |setback: Setback| {
            let mishaps = self.wanderers().flat_map(|own| &own.mishaps[setback as usize]);
            Some(mishaps.min_by_key(|mishap| mishap.tick)?.ends.map(describe))
        };
        let no_route =
            first(Setback::NoRoute).map(|[from, to]| format!("An agent has no route from {from} to its goal at {to}."));
        let stuck = first(Setback::Stuck).map(|[at, to]| {
            let who = match self.stuck() {
                1 => "An agent was stuck for a minute".into(),
                count => format!("{} agents were stuck for a minute, the first", grouped(count)),
            };
            format!("{who} at {at}, on its way to {to}.")
        });
        no_route.into_iter().chain(stuck).map(|message| Field::default().child("crowd").problem(message)).collect()
    }

    /// `first` is the place of its first agent among the pane's.
    pub fn draw(&self, first: usize, drawing: &mut Drawing) {
        for (index, station) in self.wanderers().take(1).flat_map(|own| &own.site.settings.stations).enumerate() {
            drawing.layer("crowd.station").point(station.at.into(), station.radius, index);
        }
        for (index, (agent, manners)) in self.0.iter().zip(self.manners()).enumerate() {
            let is_queueing = matches!(manners.stance, Stance::Queueing(_));
            if is_queueing || manners.is_held_up() {
                let tag = if is_queueing { "crowd.queueing" } else { "crowd.held-up" };
                drawing.layer(tag).point(agent.walker.motion.feet, 0.0, first + index);
            }
            if let Some((full, short)) = (index < TRACES_DRAWN).then(|| manners.traces(&agent.walker)).flatten() {
                short.unwrap_or(full).draw(drawing);
            }
        }
    }
}
