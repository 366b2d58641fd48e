//! What the queue at a link adds to the cost of a route over it.

use super::grid::Grid;
use super::turns::SAME_SPOT;
use super::walking::QUEUE;
use crate::agent::Agent;
use crate::geometry::{DVec3, Vec3Swizzles};
use crate::job::Meter;
use crate::links::{Crossing, Seat};
use crate::motion::Body;
use crate::navmesh::Spot;
use crate::planners::{Errand, NoPlan, Plan, Planner, Planning, Target};
use crate::route::{Goal, Navigator, Route};

/// Radii from its take-off within which an agent is part of the queue, whether it has asked for its turn or not.
pub const QUEUE_LENGTH: f64 = 20.0;
/// Radii that a body runs in the time of one turn: up to the take-off, and clear of it.
pub const TURN: f64 = QUEUE + SAME_SPOT;
/// Metres that are added to a crossing which an agent failed to get onto: it is tried again only if it is the only way.
const LAST_RESORT: f64 = 1e6;
/// A route that is within this factor of a straight line is taken without a look at the props.
const DIRECT: f64 = 1.5;

#[derive(Default)]
pub struct Queues {
    /// The take-off and the landing of everyone who is in a queue.
    ends: Vec<DVec3>,
    grid: Grid,
    /// Of all who are among props.
    pub seats: Vec<Seat>,
}

impl Queues {
    pub fn count(&mut self, agents: &[Agent]) {
        let mut widest = 0.0_f64;
        let ends = |agent: &Agent| {
            let (manners, walker) = agent.in_traffic().filter(|(manners, _)| manners.avoids)?;
            let (crossing, radius) = (manners.crossing(&walker.follower)?, walker.body().radius);
            widest = widest.max(radius);
            let is_near = walker.motion.feet.distance(crossing.start.feet) < QUEUE_LENGTH * radius;
            is_near.then_some([crossing.start.feet, crossing.end.feet])
        };
        self.ends.clear();
        self.ends.extend(agents.iter().filter_map(ends).flatten());
        self.grid.fill(self.ends.iter().map(|end| end.xz()), SAME_SPOT * widest);
    }

    pub fn count_seats(&mut self, agents: &[Agent]) {
        self.seats.clear();
        let riding = agents.iter().filter_map(|agent| agent.walker.follower.timed_flight());
        self.seats.extend(riding.flat_map(|timed| &timed.seats));
    }

    /// In metres of running: a turn for everyone who needs the spot at the crossing's busier end.
    pub fn wait_at(&self, crossing: &Crossing, body: &Body) -> f64 {
        if self.ends.is_empty() {
            return 0.0;
        }
        let [before, after] = [crossing.start.feet, crossing.end.feet].map(|at| {
            let mut users = 0;
            self.grid.visit_near(at.xz(), |end, _| users += u32::from((self.ends[end].y - at.y).abs() < body.height));
            users
        });
        f64::from(before.max(after))
            * if crossing.single_file.is_empty() { TURN * body.radius } else { crossing.cost(body) }
    }
}

/// Plans by A* with the queues priced in: jostling would undo the exact search's fitting, which costs far more.
/// Whatever that cannot plan is left to the agent's own planner.
pub struct Jostled<'a> {
    pub queues: &'a Queues,
    pub from: Spot,
    pub keeps_margins: bool,
}

impl Planner for Jostled<'_> {
    fn plan<'a>(&'a self, navigator: &'a Navigator, errand: Errand<'a>, meter: &'a Meter) -> Planning<'a> {
        let (Navigator { terrain, links, .. }, own) =
            (navigator, || navigator.planner().plan(navigator, errand, meter));
        let (Target::Spot(spot), true, false) = (
            errand.target,
            navigator.keeps_to_navmesh(),
            errand.motion.is_held || terrain.mover().is_exposed(&errand.motion),
        ) else {
            return own();
        };
        let surcharge = |crossing: u32| match errand.banned.contains(&crossing) {
            true => LAST_RESORT,
            false => self.queues.wait_at(&links.crossings[crossing as usize], &terrain.body),
        };
        let route = terrain
            .find_again(spot)
            .and_then(|to| navigator.route_with_surcharge(self.from, &Goal::spot(to), &surcharge));
        // A prop may lead there, or save a long way round.
        let is_direct =
            |route: &Route| route.cost < DIRECT * self.from.at.distance(spot.at) + TURN * terrain.body.radius;
        if route.is_none() && !self.keeps_margins || errand.works.is_some() && !route.as_ref().is_some_and(is_direct) {
            return own();
        }
        Box::pin(std::future::ready(
            route.map(|route| Plan { route: route.into(), ..Plan::default() }).ok_or(NoPlan::default()),
        ))
    }
}
