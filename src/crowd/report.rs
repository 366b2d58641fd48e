use super::Crowd;
use super::grid::Grid;
use super::member::Stance;
use crate::geometry::{Drawing, StateHasher, Vec3Swizzles, describe, rounded};
use crate::input::{Field, Problem, grouped};
use schemars::JsonSchema;
use serde::Serialize;

/// The first so many agents' ways are drawn, and their traces.
const WAYS_DRAWN: usize = 6;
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

impl Crowd {
    pub fn report(&self) -> CrowdReport {
        let (members, body, mut grid) = (&self.members, &self.site.navigator.terrain.body, Grid::default());
        grid.fill(members.iter().map(|member| member.motion.feet.xz()), 1.5 * body.radius);
        let overlaps = |&index: &usize| {
            let (feet, mut overlaps) = (members[index].motion.feet, false);
            grid.visit_near(feet.xz(), |other, _| {
                overlaps |= other != index && (members[other].motion.feet.y - feet.y).abs() < body.height
            });
            overlaps
        };
        let speeds = members.iter().map(|member| member.motion.velocity.xz().length());
        CrowdReport {
            count: members.len(),
            overlapping: (0..members.len()).filter(overlaps).count(),
            queueing: members.iter().filter(|member| matches!(member.stance, Stance::Queueing(_))).count(),
            held_up: members.iter().filter(|member| member.is_held_up()).count(),
            mean_speed: rounded(speeds.sum::<f64>() / members.len() as f64, 3),
            arrivals: members.iter().map(|member| member.arrivals).sum(),
            stuck: self.stuck(),
            ..self.totals.clone()
        }
    }

    fn stuck(&self) -> usize {
        self.members.iter().filter(|member| member.has_been_stuck).count()
    }

    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        let no_route = self.first_without_route.map(|ends| {
            let [from, to] = ends.map(describe);
            format!("An agent has no route from {from} to its goal at {to}.")
        });
        let stuck = self.first_stuck.map(|ends| {
            let [at, to] = ends.map(describe);
            let who = match self.stuck() {
                1 => "An agent was stuck for a minute".into(),
                count => format!("{} agents were stuck for a minute, the first", grouped(count)),
            };
            format!("{who} at {at}, on its way to {to}.")
        });
        no_route.into_iter().chain(stuck).map(|message| Field::default().child("crowd").problem(message))
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        for member in &self.members {
            [member.motion.feet, member.motion.velocity, member.goal.at]
                .into_iter()
                .for_each(|vector| hasher.vector(vector));
            hasher.count(member.steering.next);
        }
    }

    /// Its agents are numbered from `first`.
    pub fn draw(&self, first: usize, drawing: &mut Drawing) {
        let (navigator, terrain) = (&self.site.navigator, &self.site.navigator.terrain);
        for (index, station) in self.site.settings.stations.iter().enumerate() {
            drawing.layer("crowd.station").point(station.at.into(), station.radius, index);
        }
        for (index, member) in self.members.iter().enumerate() {
            let Some(tag) = (matches!(member.stance, Stance::Queueing(_)).then_some("crowd.queueing"))
                .or(member.is_held_up().then_some("crowd.held-up"))
            else {
                continue;
            };
            drawing.layer(tag).point(member.motion.feet, 0.0, first + index);
        }
        for member in self.members.iter().take(WAYS_DRAWN) {
            let (layer, mut from) = (drawing.layer("route"), member.spot.at);
            for waypoint in member.way.iter().skip(member.steering.next) {
                layer.path(&terrain.mesh.drape(&[from, waypoint.at]));
                let crossing = waypoint.crossing.map(|index| &navigator.links.crossings[index as usize]);
                crossing.iter().for_each(|crossing| layer.path(&crossing.arc(terrain, 16)));
                from = crossing.map_or(waypoint.at, |crossing| crossing.exit.at);
            }
        }
        let casts = self.members.iter().take(TRACES_DRAWN).filter_map(|member| member.traces(navigator));
        casts.for_each(|(full, short)| short.unwrap_or(full).draw(drawing));
    }
}
