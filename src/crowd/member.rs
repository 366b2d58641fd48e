//! One agent of a crowd: its way, and the input that it would give if it were alone.

use super::avoid::Right;
use super::queues::{Queues, TURN};
use super::slide::slide;
use crate::agent::{Progress, Steering};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::links::Crossing;
use crate::motion::{Input, Motion, Obstacle, TICKS_PER_SECOND};
use crate::moves::Move;
use crate::navmesh::{Spot, Terrain};
use crate::route::{Goal, Navigator};
use std::sync::Arc;

/// Radii from its goal at which an agent has arrived, and from a take-off at which it asks for its turn.
const ARRIVAL: f64 = 2.0;
pub const QUEUE: f64 = 5.0;
/// Ticks between two looks along its way, unless it is at a corner.
const LOOK_EVERY: u32 = 8;
/// Ticks without getting nearer, after which it has the right of way, and after which it plans again.
const HELD_UP: u32 = TICKS_PER_SECOND / 2;
const LOST: u32 = 6 * TICKS_PER_SECOND;
/// Ticks without getting nearer, after which it is as near to a corner as it can get.
const ROUNDING: u32 = 3;
/// A right of way lasts until the agent has run freely for this many ticks.
const FREE_AGAIN: u8 = 20;
/// It is stuck once its way has not shortened by so many radii in so many seconds.
const LEAST_GAIN: f64 = 7.5;
pub const STUCK_AFTER: f64 = 60.0;
/// Metres that are added to a crossing which it failed to get onto: it is tried again only if it is the only way.
const LAST_RESORT: f64 = 1e6;

/// A corner of a walk, or a take-off.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub at: DVec3,
    pub crossing: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    /// For its turn to plan.
    Planning,
    Walking,
    /// For its turn at a take-off, since this tick.
    Queueing(u32),
    /// It has its turn, and is on its way to the take-off.
    Boarding,
    /// Onto the very spot, which may be a little off the navmesh.
    Stepping,
    /// On this tick of a crossing.
    Crossing(u32),
    /// In a fall, or a traced jump at this obstacle, holding its input.
    Airborne(Option<Obstacle>),
    /// This way, for so many ticks more, to get a run-up.
    Backing(DVec2, u32),
}

#[derive(Clone)]
pub struct Member {
    pub motion: Motion,
    /// Where it was last on the navmesh.
    pub spot: Spot,
    /// The one that it is bound for, and the last that it got to.
    pub station: usize,
    pub last_station: usize,
    pub goal: Spot,
    pub way: Arc<[Waypoint]>,
    pub steering: Steering,
    pub stance: Stance,
    pub input: Input,
    /// Its own right of way, with the ticks for which it has not needed it; and one that a neighbour lends.
    right: (Right, u8),
    pub lent: Right,
    /// A crossing that it failed to get onto, for its next plan to leave out.
    banned: Option<u32>,
    /// The wait at its next link that its route allows for.
    accepted_wait: f64,
    pub progress: Progress,
    pub has_been_stuck: bool,
    pub arrivals: u32,
    pub walked: f64,
}

impl Member {
    pub fn new(motion: Motion, spot: Spot, station: usize) -> Self {
        Self {
            motion,
            spot,
            station,
            last_station: station,
            goal: spot,
            way: Arc::new([]),
            steering: Steering::toward(0),
            stance: Stance::Planning,
            input: Input::default(),
            right: (Right::NONE, 0),
            lent: Right::NONE,
            banned: None,
            accepted_wait: 0.0,
            progress: Progress::FRESH,
            has_been_stuck: false,
            arrivals: 0,
            walked: 0.0,
        }
    }

    pub fn right(&self) -> Right {
        match self.stance {
            Stance::Stepping | Stance::Crossing(_) | Stance::Airborne(_) => Right::ABSOLUTE,
            Stance::Boarding => Right::BOARDING,
            _ => self.right.0.min(self.lent),
        }
    }

    pub fn is_held_up(&self) -> bool {
        self.right.0 != Right::NONE
    }

    pub fn can_dodge(&self) -> bool {
        !matches!(self.stance, Stance::Stepping | Stance::Crossing(_) | Stance::Airborne(_))
    }

    /// A goal may be at any height beside the body: a navmesh with a raised step knows that of a ledge's foot only roughly.
    pub fn has_arrived(&self, Terrain { body, .. }: &Terrain) -> bool {
        let offset = self.goal.at - self.spot.at;
        offset.xz().length() <= ARRIVAL * body.radius && (-body.radius..body.height).contains(&offset.y)
    }

    pub fn head_for(&mut self, goal: Spot) {
        (self.goal, self.stance) = (goal, Stance::Planning);
        self.progress.forget_way();
    }

    /// The first on the rest of its way.
    pub fn crossing_ahead(&self) -> Option<u32> {
        self.way.iter().skip(self.steering.next).find_map(|waypoint| waypoint.crossing)
    }

    /// The one at its next waypoint.
    #[inline]
    pub fn crossing<'a>(&self, navigator: &'a Navigator) -> Option<&'a Crossing> {
        Some(&navigator.links.crossings[self.way.get(self.steering.next)?.crossing? as usize])
    }

    /// Returns whether there is a route. Jostling would undo the exact search's fitting, which costs far more.
    pub fn plan(&mut self, navigator: &Navigator, queues: &Queues) -> bool {
        let banned = self.banned.take();
        let surcharge =
            |crossing| if banned == Some(crossing) { LAST_RESORT } else { queues.wait_at(crossing, navigator) };
        let Some(route) = navigator.route_with_surcharge(self.spot, &Goal::spot(self.goal), &surcharge) else {
            return false;
        };
        let waypoints = route.stages.iter().flat_map(|stage| {
            let corners = stage.walk[1..stage.walk.len() - 1].iter().map(|&at| Waypoint { at, crossing: None });
            corners.chain([Waypoint { at: stage.walk[stage.walk.len() - 1], crossing: stage.source }])
        });
        (self.way, self.steering, self.stance) = (waypoints.collect(), Steering::toward(0), Stance::Walking);
        self.accepted_wait = self.wait_ahead(navigator, queues);
        self.note_progress(&navigator.terrain);
        true
    }

    fn wait_ahead(&self, navigator: &Navigator, queues: &Queues) -> f64 {
        self.crossing_ahead().map_or(0.0, |crossing| queues.wait_at(crossing, navigator))
    }

    fn note_progress(&mut self, Terrain { body, .. }: &Terrain) {
        let (mut from, mut left) = (self.motion.feet, 0.0);
        for waypoint in self.way.iter().skip(self.steering.next) {
            (from, left) = (waypoint.at, left + from.distance(waypoint.at));
        }
        // A slow body is asked for no more than a tenth of what it could run.
        self.progress.note(left, (LEAST_GAIN * body.radius).min(body.run_speed * STUCK_AFTER / 10.0));
    }

    /// Now and then it takes stock, and plans again if the queue ahead has grown by half and a turn since it chose it.
    pub fn review(&mut self, navigator: &Navigator, queues: &Queues, index: u32, tick: u32) {
        self.progress.idle_ticks += 1;
        if self.stance == Stance::Walking && (tick + index).is_multiple_of(LOOK_EVERY) {
            self.note_progress(&navigator.terrain);
            if self.wait_ahead(navigator, queues) > 1.5 * self.accepted_wait + TURN * navigator.terrain.body.radius {
                self.stance = Stance::Planning;
            }
        }
    }

    pub fn steer(&mut self, navigator: &Navigator, index: u32, tick: u32) {
        self.input = match self.stance {
            Stance::Walking => self.walk(navigator, index, tick),
            Stance::Boarding | Stance::Stepping => self.board(navigator),
            Stance::Crossing(tick) => self.crossing_input(navigator, tick),
            Stance::Airborne(_) => Input::toward(self.input.steer),
            Stance::Backing(way, ticks) => {
                self.stance = ticks.checked_sub(1).map_or(Stance::Planning, |ticks| Stance::Backing(way, ticks));
                Input::toward(way)
            }
            Stance::Queueing(_) if !self.sees_next(&navigator.terrain) => {
                self.stance = Stance::Planning;
                Input::default()
            }
            Stance::Planning | Stance::Queueing(_) => Input::default(),
        };
    }

    fn sees_next(&self, terrain: &Terrain) -> bool {
        self.way.get(self.steering.next).is_some_and(|next| terrain.mesh.walk_straight(self.spot, next.at).is_some())
    }

    fn crossing_input(&self, navigator: &Navigator, tick: u32) -> Input {
        self.crossing(navigator).and_then(|crossing| crossing.script.inputs().nth(tick as usize)).unwrap_or_default()
    }

    fn walk(&mut self, navigator: &Navigator, index: u32, tick: u32) -> Input {
        let (terrain, next) = (&navigator.terrain, self.steering.next);
        let (body, is_looking) = (&terrain.body, (tick + index).is_multiple_of(LOOK_EVERY));
        let sees = |waypoint: &Waypoint| terrain.mesh.walk_straight(self.spot, waypoint.at).is_some();
        let Some(&waypoint) = self.way.get(next).filter(|_| !self.has_arrived(terrain) && self.steering.stalled < LOST)
        else {
            self.stance = Stance::Planning;
            return Input::default();
        };
        let left = waypoint.at.xz().distance(self.motion.feet.xz());
        if waypoint.crossing.is_some() && left < QUEUE * body.radius && sees(&waypoint) {
            self.stance = Stance::Queueing(tick);
        }
        // Jostled agents seldom pass through a corner itself.
        let after = self.way.get(next + 1).filter(|_| waypoint.crossing.is_none());
        if (is_looking || left < QUEUE * body.radius) && after.is_some_and(sees) {
            self.steering = Steering::toward(next + 1);
        } else if is_looking && self.steering.stalled > 0 && !sees(&waypoint) {
            self.stance = Stance::Planning;
        }

        let (way, first) = (&self.way, self.steering.next);
        // Steering takes a corner for passed a little before it is. One that was planned from just behind its first
        // corner would then head into the navmesh's edge, lose sight of its way, and plan the same again.
        let is_rounding = first == 0 && (1e-6..body.radius).contains(&left) && self.steering.stalled < ROUNDING;
        let is_last = |before: &Waypoint| is_rounding || before.crossing.is_some();
        let corner = |index: usize| Some(way.get(index).filter(|_| !way[first..index].iter().any(is_last))?.at);
        let input = self.steering.input(corner, &self.motion, body);
        let is_free = self.motion.velocity.xz().dot(input.steer) > 0.8 * body.run_speed;
        self.right = match self.right {
            (Right::NONE, _) if self.steering.stalled > HELD_UP => {
                (Right { since: tick, owner: index, lendings: 0 }, 0)
            }
            (_, FREE_AGAIN..) => (Right::NONE, 0),
            (right, free) => (right, if is_free { free + 1 } else { 0 }),
        };
        input
    }

    /// Steps exactly onto the start of its crossing, from which the proof holds.
    fn board(&mut self, navigator: &Navigator) -> Input {
        let (body, Some(crossing)) = (&navigator.terrain.body, self.crossing(navigator)) else {
            return Input::default();
        };
        let is_still = body.inertia().is_none() || self.motion.velocity.length() < 1e-6;
        if is_still && self.motion.feet.xz().distance(crossing.start.feet.xz()) < 1e-6 {
            if crossing.cooled_tick.is_some_and(|tick| self.motion.cooldown > tick) {
                return Input::default();
            }
            self.stance = Stance::Crossing(0);
            return self.crossing_input(navigator, 0);
        }
        let next = self.steering.next;
        if self.steering.stalled > LOST / 3 {
            (self.banned, self.stance) = (self.way[next].crossing, Stance::Planning);
        } else if self.motion.feet.xz().distance(crossing.start.feet.xz()) < body.radius {
            self.stance = Stance::Stepping;
        } else if self.stance == Stance::Boarding && !self.sees_next(&navigator.terrain) {
            self.stance = Stance::Planning;
        }
        self.steering.input(|index| (index == next).then_some(crossing.start.feet), &self.motion, body)
    }

    /// Gives its input to the mover.
    pub fn advance(&mut self, navigator: &Navigator) {
        let (terrain, before) = (&navigator.terrain, self.motion.feet);
        if self.can_dodge() {
            self.input.steer = self.kept_on_mesh(terrain);
        }
        self.motion = terrain.mover().step(self.motion, self.input);
        self.walked +=
            if self.motion.acted == Move::Teleport { 0.0 } else { self.motion.feet.xz().distance(before.xz()) };
        let is_footed = self.motion.grounded && terrain.mover().pad_under(&self.motion).is_none();
        match (self.stance, self.crossing(navigator)) {
            (Stance::Crossing(tick), Some(crossing)) if tick + 1 < crossing.script.ticks() => {
                self.stance = Stance::Crossing(tick + 1)
            }
            (Stance::Crossing(_), Some(crossing)) => {
                (self.spot, self.steering, self.stance) =
                    (crossing.exit, Steering::toward(self.steering.next + 1), Stance::Walking);
                self.accepted_wait = 0.0;
            }
            (Stance::Airborne(_), _) if !is_footed => {}
            (Stance::Airborne(obstacle), _) => self.land(terrain, obstacle),
            _ if !is_footed => self.stance = Stance::Airborne(None),
            _ => {
                let (polygon, point) = slide(&terrain.mesh, self.spot, self.motion.feet.xz());
                self.spot = terrain.mesh.spot(polygon, point);
            }
        }
    }

    /// It goes on with its way if it can see it.
    fn land(&mut self, terrain: &Terrain, obstacle: Option<Obstacle>) {
        let feet = self.motion.feet;
        self.spot = terrain.footing(feet).or_else(|| terrain.mesh.nearest(feet)).unwrap_or(self.spot);
        let onward = if self.sees_next(terrain) { Stance::Walking } else { Stance::Planning };
        let obstacle = obstacle.filter(|_| !self.has_arrived(terrain));
        self.stance = obstacle.and_then(|obstacle| self.run_up_after(obstacle, &terrain.body)).unwrap_or(onward);
    }
}
