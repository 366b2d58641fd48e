//! A flyer's velocity among its neighbours, over and under them as well as round them.

use super::avoid::{APART, HORIZON, KEEP_RIGHT, NEIGHBOURS, PUSHING, Presences, Right};
use super::grid::Near;
use super::manners::{Manners, Stance};
use super::velocity::escape;
use crate::agent::{Agent, Intent, Now, Walker};
use crate::geometry::{DVec2, DVec3};
use crate::motion::{Body, Input, TICK};
use crate::volume::{Bearings, Daring};
use smallvec::SmallVec;

/// Passes over the limits, and the most walls that are slid along.
const ROUNDS: usize = 6;
const WALLS: usize = 3;
/// The share of its speed at which one that dodges leaves a wall, so that it does not stick to it.
const OFF_WALLS: f64 = 0.02;
/// So many ticks without a real gain count as one without any.
const CREEPING: u32 = 3;
/// Those who meet head-on turn aside about this. It is askew, so that they also part in a slot or under a low roof.
const AXIS: DVec3 = DVec3::new(0.48, 0.8, 0.36);

/// What a flyer sees of a body, besides its presence.
#[derive(Clone, Copy)]
pub struct Figure {
    middle: DVec3,
    /// From there to the centre of a cap.
    stretch: f64,
    velocity: DVec3,
    wanted: DVec3,
}

/// The velocities `v` for which `v.dot(normal) >= least`.
#[derive(Clone, Copy)]
struct Limit {
    normal: DVec3,
    least: f64,
}

impl Figure {
    pub fn of(Agent { walker, intent, .. }: &Agent) -> Self {
        let (capsule, Input { steer, climb, .. }) = (walker.body().capsule_in(&walker.motion), walker.input);
        Self {
            middle: capsule.middle(),
            stretch: capsule.height / 2.0 - capsule.radius,
            velocity: if *intent == Intent::Rest { DVec3::ZERO } else { walker.motion.velocity },
            wanted: DVec3::new(steer.x, climb.unwrap_or(0.0), steer.y) * walker.navigator.speed(),
        }
    }

    /// From its axis to another's.
    fn offset_to(&self, other: &Self) -> DVec3 {
        let (offset, level) = (other.middle - self.middle, self.stretch + other.stretch);
        offset.with_y(offset.y - offset.y.clamp(-level, level))
    }
}

/// Seconds for which its velocity must be safe.
pub fn horizon(body: &Body) -> f64 {
    body.inertia().map_or(HORIZON, |[_, braking]| (body.fly_speed / braking).clamp(HORIZON, 5.0 * HORIZON))
}

impl Manners {
    pub(super) fn soar(&mut self, walker: &mut Walker, id: u32, tick: u32) -> Input {
        let Walker { navigator, motion, works, follower, .. } = walker;
        let now = Now { motion, works: works.as_ref() };
        let input = navigator.volume.as_ref().and_then(|volume| follower.pilot(volume, &navigator.terrain, now));
        let Some(input @ Input { steer, climb, .. }) = input else {
            self.lose_way(follower);
            return walker.idle_input();
        };
        let along = motion.velocity.dot(DVec3::new(steer.x, climb.unwrap_or(0.0), steer.y));
        // In a swarm it is seldom quite still, so to creep counts too.
        let stalled = follower.steering.stalled.max(self.progress.idle_ticks / CREEPING);
        self.note_right(stalled, along > 0.8 * navigator.terrain.body.fly_speed, id, tick);
        input
    }
}

/// The velocity obstacle is a cone about the line between the two, so it is left in the plane of that and the velocity.
fn limit(offset: DVec3, relative: DVec3, apart: f64, horizon: f64) -> (DVec3, f64) {
    let (ahead, distance) = offset.normalize_and_length();
    // The other chooses the opposite side.
    let right = || ahead.cross(AXIS).normalize_or(ahead.cross(DVec3::X));
    let aside = Some(relative.reject_from_normalized(ahead)).filter(|aside| aside.length() > 1e-6);
    let aside = aside.map_or_else(right, DVec3::normalize);
    let flat = DVec2::new(relative.dot(ahead), relative.dot(aside));
    let (normal, change) = escape(DVec2::X * distance, flat, apart, horizon);
    (ahead * normal.x + aside * normal.y, change)
}

/// Near to `wanted`, and within every limit if that can be. Otherwise the last ones hold.
fn best(limits: &[Limit], wanted: DVec3, speed: f64) -> DVec3 {
    let onto =
        |velocity: DVec3, limit: &Limit| velocity + limit.normal * (limit.least - velocity.dot(limit.normal)).max(0.0);
    (0..ROUNDS).fold(wanted, |velocity, _| limits.iter().fold(velocity, onto).clamp_length_max(speed))
}

pub fn dodge(
    manners: &mut Manners,
    walker: &mut Walker,
    (index, id): (usize, u32),
    presences: &Presences,
    room: &mut Near,
) {
    let Presences { all, figures, grid, reach, .. } = presences;
    let (own, right, body) = (&figures[index], all[index].right, walker.body());
    let mut nearest = SmallVec::<[(f64, usize); NEIGHBOURS + 1]>::new();
    for &mut (other, _) in grid.within(DVec2::new(own.middle.x, own.middle.z), *reach, room) {
        let squared = figures.get(other).filter(|_| other != index).map(|other| own.offset_to(other).length_squared());
        if let Some(squared) = squared.filter(|&squared| squared < reach * reach) {
            nearest.insert(nearest.partition_point(|known| known.0 <= squared), (squared, other));
            nearest.truncate(NEIGHBOURS);
        }
    }
    manners.lent = Right::NONE;
    let (mut limits, mut speed) = (SmallVec::<[Limit; 12]>::new(), body.fly_speed);
    for &(squared, other) in nearest.iter().rev() {
        let (presence, figure, apart) = (&all[other], &figures[other], APART * (body.radius + all[other].radius) / 2.0);
        // Two that are at one place part by their numbers.
        let offset =
            if squared > 0.0 { own.offset_to(figure) } else { DVec3::X * 1e-6 * (other as f64 - index as f64) };
        let is_touching = squared < 1.5 * apart * apart;
        let is_pushing =
            squared < 0.8 * apart * apart || figure.velocity.dot(offset) < 0.0 || figure.wanted.dot(offset) < 0.0;
        let is_leading =
            own.wanted.dot(offset) > 0.0 && own.wanted.dot(figure.wanted) > 0.0 && presence.right > Right::BOARDING;
        if is_touching && (is_pushing || is_leading) {
            manners.borrow(presence.right, id);
        }
        if right < presence.right {
            speed = if is_touching && own.wanted.dot(offset) > 0.0 { PUSHING * body.fly_speed } else { speed };
            let gap = squared.sqrt() - 0.8 * apart;
            limits.push(Limit { normal: -offset.normalize(), least: (-gap / TICK).min(-0.1 * body.fly_speed) });
            continue;
        }
        let (normal, change) = limit(offset, own.velocity - figure.velocity, apart, horizon(body));
        let share = if right == presence.right { 0.5 } else { 1.0 };
        limits.push(Limit { normal, least: own.velocity.dot(normal) + share * change });
    }
    if speed == body.fly_speed && limits.iter().all(|limit| own.wanted.dot(limit.normal) >= limit.least) {
        return;
    }
    let slowness = (1.0 - own.velocity.dot(own.wanted) / own.wanted.length_squared().max(1e-9)).clamp(0.05, 1.0);
    let sine = if right == Right::NONE && manners.stance == Stance::Walking { KEEP_RIGHT * slowness } else { 0.0 };
    let wanted = (own.wanted * (1.0 - sine * sine).sqrt() + own.wanted.cross(AXIS) * sine).clamp_length_max(speed);
    let (volume, cell) = (walker.navigator.volume.as_deref(), walker.follower.pilot.cell);
    let bearings = volume.and_then(|volume| Bearings::new(volume, walker.mover(), &walker.motion, cell, Daring::Doors));
    let Some(bearings) = bearings else { return };
    let mut velocity = best(&limits, wanted, body.fly_speed);
    for _ in 0..WALLS {
        let Some((speed, wall)) = bearings.wall_ahead(velocity) else { break };
        limits.push(Limit {
            normal: -wall.normal,
            least: OFF_WALLS * body.fly_speed - 0.5 * speed * wall.normal.dot(velocity.normalize()),
        });
        velocity = best(&limits, wanted, body.fly_speed);
    }
    (walker.input, walker.follower.pilot.cell) = (bearings.input(velocity), bearings.here.cell);
}
