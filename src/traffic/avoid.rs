//! Each agent's velocity among its neighbours and the walls.
//!
//! Sharing every dodge equally locks two streams solid in a door. So an agent that has been held up gains the right of
//! way, and lends it to those that it pushes and those that follow it.

use super::flying::{self, Figure};
use super::grid::{Grid, Near};
use super::manners::{Manners, Stance};
use super::slide::NOTCH;
use super::velocity::{Limit, best, escape, will_meet};
use crate::agent::{Agent, Intent, Walker};
use crate::geometry::{DVec2, DVec3, Extremes, Vec3Swizzles, plan};
use crate::motion::{Body, TICK, TICKS_PER_SECOND};
use crate::navmesh::{NavMesh, Spot};
use smallvec::SmallVec;

/// Seconds for which a velocity must be safe.
pub const HORIZON: f64 = 0.4;
/// An agent looks as far as it takes to see about so many others.
pub const NEIGHBOURS: usize = 8;
const MOST_HEEDED: usize = 16;
/// Radii between two agents' middles that they try to keep.
pub const APART: f64 = 2.1;
/// Within so many it is touching, and within so many it overlaps.
const CLOSE: f64 = 2.6;
const OVERLAPPING: f64 = 1.6;
/// A held-up agent leans to its right by this sine at most, so that those who meet head-on pass alike.
pub const KEEP_RIGHT: f64 = 0.45;
/// A right of way is lent on from agent to agent so many times.
const LENDINGS: u8 = 12;
/// The share of the run speed at which it is pushed through others.
pub const PUSHING: f64 = 0.6;
/// Ticks without getting nearer, after which an agent has the right of way. That lasts until it has gone freely for so many.
const HELD_UP: u32 = TICKS_PER_SECOND / 2;
const FREE_AGAIN: u8 = 20;
/// A landing is kept clear for this many ticks beforehand.
const LANDING_NOTICE: usize = 60;

type Limits = SmallVec<[Limit; 24]>;

/// The least comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Right {
    /// The tick on which its owner was held up.
    pub since: u32,
    pub owner: u32,
    pub lendings: u8,
}

impl Right {
    pub const NONE: Self = Self { since: u32::MAX, owner: 0, lendings: 0 };
    /// Of what cannot dodge.
    pub const ABSOLUTE: Self = Self { since: 0, owner: u32::MAX, lendings: 0 };
    pub const BOARDING: Self = Self { since: 1, ..Self::ABSOLUTE };
}

/// What the others see of a body, or of a place where one is about to land.
#[derive(Clone, Copy)]
pub struct Presence {
    feet: DVec3,
    velocity: DVec2,
    wanted: DVec2,
    pub radius: f64,
    pub right: Right,
}

/// The agents' in their order, and then the landings'.
#[derive(Default)]
pub struct Presences {
    pub all: Vec<Presence>,
    /// The agents', if any of them flies.
    pub figures: Vec<Figure>,
    landings: Vec<Presence>,
    pub grid: Grid,
    /// The farthest that any agent looks, and the least.
    pub reach: f64,
    least_reach: f64,
}

impl Presence {
    fn of(agent: &Agent) -> Self {
        let (Walker { motion, input, .. }, body) = (&agent.walker, agent.walker.body());
        let velocity = if agent.intent == Intent::Rest { DVec2::ZERO } else { motion.velocity.xz() };
        let unyielding = Self::unyielding(motion.feet, velocity, body.radius);
        match agent.in_traffic().filter(|(manners, _)| manners.avoids) {
            Some((manners, walker)) => {
                Self { wanted: input.steer * body.run_speed, right: manners.right(walker), ..unyielding }
            }
            None => unyielding,
        }
    }

    fn of_landing(agent: &Agent) -> Option<Self> {
        let (manners, walker) = agent.in_traffic().filter(|(manners, _)| manners.stance == Stance::Crossing)?;
        let crossing =
            manners.crossing(&walker.follower).filter(|_| walker.follower.flight().len() < LANDING_NOTICE)?;
        Some(Self::unyielding(crossing.end.feet, DVec2::ZERO, walker.body().radius))
    }

    fn unyielding(feet: DVec3, velocity: DVec2, radius: f64) -> Self {
        Self { feet, velocity, wanted: DVec2::ZERO, radius, right: Right::ABSOLUTE }
    }
}

impl Manners {
    /// From a neighbour that pushes it, or that it follows. `id` is its own.
    #[inline]
    pub(super) fn borrow(&mut self, right: Right, id: u32) {
        if right != Right::NONE && right.lendings < LENDINGS && right.owner != id {
            self.lent = self.lent.min(Right { lendings: right.lendings + 1, ..right });
        }
    }

    /// It gains its own by being held up, and loses it by going freely.
    #[inline]
    pub(super) fn note_right(&mut self, stalled: u32, is_free: bool, id: u32, tick: u32) {
        self.right = match self.right {
            (Right::NONE, _) if stalled > HELD_UP => (Right { since: tick, owner: id, lendings: 0 }, 0),
            (_, FREE_AGAIN..) => (Right::NONE, 0),
            (right, free) => (right, if is_free { free + 1 } else { 0 }),
        };
    }
}

impl Presences {
    pub fn avoid(&mut self, agents: &mut [Agent]) {
        let (mut reach, mut widest, mut sights, mut lookers, mut has_flyers) = (0.0, 0.0, 0.0, 0.0, false);
        let mut stride = 0.0_f64;
        self.all.clear();
        for agent in agents.iter() {
            self.all.push(Presence::of(agent));
            if let Some(landing) = Presence::of_landing(agent) {
                self.landings.push(landing);
            }
            widest = agent.walker.body().radius.greater(widest);
            if let Some((manners, walker)) = agent.in_traffic().filter(|(manners, _)| manners.avoids) {
                let (body, flies) = (walker.body(), walker.navigator.volume.is_some());
                let travel = if flies { body.fly_speed * flying::horizon(body) } else { body.run_speed * HORIZON };
                (reach, has_flyers) = ((APART * body.radius + travel).greater(reach), has_flyers || flies);
                (sights, lookers) = (sights + if flies { reach } else { manners.outlook.sight }, lookers + 1.0);
                stride = stride.greater(body.run_speed * TICK);
            }
        }
        self.all.append(&mut self.landings);
        if reach == 0.0 {
            return;
        }
        self.figures.clear();
        self.figures.extend(agents.iter().take_while(|_| has_flyers).map(Figure::of));
        (self.reach, self.least_reach) = (reach, closeness(widest, stride).lesser(reach));
        self.grid.fill(self.all.iter().map(|presence| presence.feet.xz()), self.least_reach.greater(sights / lookers));
        let mut room = Vec::new();
        for (index, agent) in agents.iter_mut().enumerate() {
            let id = agent.id;
            if let Some((manners, walker)) =
                agent.in_traffic_mut().filter(|(own, walker)| own.avoids && own.can_dodge(walker))
            {
                let dodge = if walker.navigator.volume.is_some() { flying::dodge } else { dodge };
                dodge(manners, walker, (index, id), self, &mut room);
            }
        }
    }

    /// Those whom a walker is close to or would run into, and whether any is so close that it must look on every tick.
    #[inline(always)]
    fn heeded_by<'a>(
        &self,
        index: usize,
        body: &Body,
        outlook: &mut Outlook,
        room: &'a mut Near,
    ) -> (&'a [(usize, f64)], bool) {
        let (own, sight) = (&self.all[index], outlook.sight.greater(self.least_reach));
        let (near, mut count, mut seen, mut is_any_close) = (self.grid.within(own.feet.xz(), sight, room), 0, 0, false);
        for found in 0..near.len() {
            let ((place, squared), other) = (near[found], &self.all[near[found].0]);
            let (offset, radius) = ((other.feet - own.feet).xz(), (own.radius + other.radius) / 2.0);
            let is_seen = (place != index) & ((other.feet.y - own.feet.y).abs() < body.height);
            let close = closeness(radius, body.run_speed * TICK);
            let is_close = is_seen & (squared < close * close);
            let is_threat = will_meet(offset, own.wanted - other.velocity, APART * radius, HORIZON)
                | will_meet(offset, own.velocity - other.velocity, APART * radius, HORIZON);
            near[count] = (place, squared);
            (count, seen) = (count + usize::from(is_close | is_seen & is_threat), seen + usize::from(is_seen));
            is_any_close |= is_close;
        }
        outlook.sight = self.reach.lesser(sight * if seen > NEIGHBOURS { 0.9 } else { 1.1 });
        (&near[..count.min(MOST_HEEDED)], is_any_close)
    }
}

/// Metres within which two are touching, or might overlap two ticks on.
#[inline(always)]
fn closeness(radius: f64, stride: f64) -> f64 {
    (CLOSE * radius).greater(OVERLAPPING * radius + 4.0 * stride)
}

/// How far an agent looks, and what it made of that.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// In metres.
    sight: f64,
    /// What it added to its input, if nobody was close. That serves for the next tick too.
    swerve: Option<DVec2>,
}

fn dodge(
    manners: &mut Manners,
    walker: &mut Walker,
    (index, id): (usize, u32),
    presences: &Presences,
    room: &mut Near,
) {
    let (all, terrain) = (&presences.all, &walker.navigator.terrain);
    let (body, own) = (&terrain.body, &all[index]);
    if let Some(swerve) = manners.outlook.swerve.take() {
        return walker.input.steer = (walker.input.steer + swerve).clamp_length_max(1.0);
    }
    let (heeded, is_close) = presences.heeded_by(index, body, &mut manners.outlook, room);
    (manners.lent, manners.outlook.swerve) = (Right::NONE, (!is_close).then_some(DVec2::ZERO));
    if heeded.is_empty() {
        return;
    }

    let (mut limits, mut speed) = (Limits::new(), body.run_speed);
    walls(&terrain.mesh, own.feet.xz(), manners.spot, body.run_speed * TICK, &mut limits);
    let hard = limits.len();
    for &(other, squared) in heeded {
        let other = &all[other];
        let (offset, apart) = ((other.feet - own.feet).xz(), APART * (body.radius + other.radius) / 2.0);
        let is_touching = squared < 1.5 * apart * apart;
        let is_pushing =
            squared < 0.8 * apart * apart || other.velocity.dot(offset) < 0.0 || other.wanted.dot(offset) < 0.0;
        let is_leading =
            own.wanted.dot(offset) > 0.0 && own.wanted.dot(other.wanted) > 0.0 && other.right > Right::BOARDING;
        if is_touching && (is_pushing || is_leading) {
            manners.borrow(other.right, id);
        }
        if own.right < other.right {
            speed = if is_touching && own.wanted.dot(offset) > 0.0 { PUSHING * body.run_speed } else { speed };
            // It still does not walk right through one that cannot get away.
            let (normal, gap) = (-offset.normalize_or(DVec2::X), squared.sqrt() - 0.8 * apart);
            limits.push(Limit { normal, least: (-gap / TICK).lesser(-0.1 * body.run_speed) });
            continue;
        }
        let (normal, change) = escape(offset, own.velocity - other.velocity, apart, HORIZON);
        let share = if own.right == other.right { 0.5 } else { 1.0 };
        limits.push(Limit { normal, least: own.velocity.dot(normal) + share * change });
    }
    let is_held_up = own.right == Right::NONE && manners.stance == Stance::Walking;
    let slowness = (1.0 - own.velocity.dot(own.wanted) / own.wanted.length_squared().greater(1e-9)).clamp(0.05, 1.0);
    let sine = if is_held_up && limits.iter().any(|limit| own.wanted.dot(limit.normal) < limit.least) {
        KEEP_RIGHT * slowness
    } else {
        0.0
    };
    let wanted = own.wanted.rotate(DVec2::new((1.0 - sine * sine).sqrt(), sine)).clamp_length_max(speed);
    let steer = best(&limits, hard, wanted, body.run_speed) / body.run_speed;
    (manners.outlook.swerve, walker.input.steer) = ((!is_close).then_some(steer - walker.input.steer), steer);
}

/// The navmesh is already a radius from every wall, so only the edges within one stride matter.
fn walls(mesh: &NavMesh, at: DVec2, spot: Spot, stride: f64, limits: &mut Limits) {
    let (mut polygons, mut done) = (SmallVec::<[u32; 8]>::from_slice(&[spot.polygon]), 0);
    while let Some(&polygon) = polygons.get(done) {
        done += 1;
        for edge in mesh.edges_of(polygon) {
            if plan::side(edge.from, edge.to, at).powi(2) > 1.01 * stride * stride * edge.from.distance_squared(edge.to)
            {
                continue;
            }
            let (away, distance) = (at - plan::nearest_on_segment(edge.from, edge.to, at)).normalize_and_length();
            match edge.twin.map(|twin| mesh.edge(twin).polygon) {
                _ if distance > stride => {}
                Some(beyond) => polygons.extend((!polygons.contains(&beyond) && polygons.len() < 8).then_some(beyond)),
                None if edge.from.distance(edge.to) < NOTCH * mesh.cell => {}
                None => {
                    let inward = (edge.to - edge.from).perp().normalize();
                    let is_inside = distance > 1e-6 && plan::side(edge.from, edge.to, at) > 0.0;
                    // Round a corner, the wall that the agent has left behind is no bar.
                    let is_abreast = (at - edge.from).dot(edge.to - edge.from) > 0.0
                        && (at - edge.to).dot(edge.from - edge.to) > 0.0;
                    if is_inside && is_abreast {
                        limits.push(Limit { normal: away, least: -distance / TICK });
                    } else if is_abreast && distance <= at.distance(spot.at.xz()) + 1e-6 {
                        // It is on this wall or just over it. Round a sharp corner it may be behind another, yet on the mesh.
                        limits.push(Limit { normal: inward, least: 0.0 });
                    }
                }
            }
        }
    }
}
