//! What the queue at a link adds to the cost of a route over it.

use super::grid::Grid;
use super::member::{Member, QUEUE};
use super::turns::SAME_SPOT;
use crate::geometry::{DVec3, Vec3Swizzles};
use crate::route::Navigator;

/// Radii from its take-off within which an agent is part of the queue, whether it has asked for its turn or not.
const QUEUE_LENGTH: f64 = 20.0;
/// Radii that a body runs in the time of one turn: up to the take-off, and clear of it.
pub const TURN: f64 = QUEUE + SAME_SPOT;

#[derive(Default)]
pub struct Queues {
    /// The take-off and the landing of everyone who is in a queue.
    ends: Vec<DVec3>,
    grid: Grid,
}

impl Queues {
    pub fn count(&mut self, members: &[Member], navigator: &Navigator) {
        let radius = navigator.terrain.body.radius;
        let ends = |member: &Member| {
            let crossing = &navigator.links.crossings[member.crossing_ahead()? as usize];
            let is_near = member.motion.feet.distance(crossing.start.feet) < QUEUE_LENGTH * radius;
            is_near.then_some([crossing.start.feet, crossing.end.feet])
        };
        self.ends.clear();
        self.ends.extend(members.iter().filter_map(ends).flatten());
        self.grid.fill(self.ends.iter().map(|end| end.xz()), SAME_SPOT * radius);
    }

    /// In metres of running: a turn for everyone who needs the spot at the crossing's busier end.
    pub fn wait_at(&self, crossing: u32, navigator: &Navigator) -> f64 {
        if self.ends.is_empty() {
            return 0.0;
        }
        let (body, crossing) = (&navigator.terrain.body, &navigator.links.crossings[crossing as usize]);
        let [before, after] = [crossing.start.feet, crossing.end.feet].map(|at| {
            let mut users = 0;
            self.grid.visit_near(at.xz(), |end, _| users += u32::from((self.ends[end].y - at.y).abs() < body.height));
            users
        });
        f64::from(before.max(after)) * TURN * body.radius
    }
}
