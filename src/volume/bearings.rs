//! Where a flying body is among the cells, what it can fly straight to, and how fast it may.

use super::{Berth, Daring, Passes, VolumeMesh};
use crate::geometry::{Bounds, DVec3, Plane};
use crate::motion::{Input, Motion, Mover, TICK, stopping_speed};

/// In metres: a way may be so far outside a cell, since taut ones graze them.
const LEEWAY: f64 = 1e-6;
/// In radii: a body that is farther from the cells first goes straight to them.
const ASTRAY: f64 = 0.02;

pub struct Bearings<'a> {
    volume: &'a VolumeMesh,
    mover: Mover<'a>,
    velocity: DVec3,
    passes: Passes<'a>,
    /// The nearest to the body's middle, and the way from that middle to there.
    pub here: Berth,
    offset: DVec3,
}

impl<'a> Bearings<'a> {
    /// `likely` is the cell that it was last in.
    pub fn new(volume: &'a VolumeMesh, mover: Mover<'a>, motion: &Motion, likely: u32, daring: Daring) -> Option<Self> {
        let (middle, passes) = (motion.feet + volume.waist, Passes::of(mover, daring));
        let is_open = |cell: u32| volume.is_open(cell, passes);
        let known = ((likely as usize) < volume.nodes.len()).then_some(likely).into_iter();
        let mut near = known.flat_map(|cell| [cell].into_iter().chain(volume.exits_of(cell).iter().map(|exit| exit.1)));
        let cell = near.find(|&cell| volume.shape(cell).holds_within(middle, 2.0 * LEEWAY) && is_open(cell));
        let here = cell
            .map(|cell| Berth { cell, at: volume.shape(cell).nearest(middle) })
            .or_else(|| volume.berth_of(mover, motion.feet, &is_open))?;
        Some(Self { volume, mover, velocity: motion.velocity, passes, here, offset: here.at - middle })
    }

    /// The share of a straight way that is free, and the wall that ends it, unless all is.
    fn trace(&self, way: DVec3, passes: Passes) -> Option<(f64, Plane)> {
        let (volume, from) = (self.volume, self.here.at);
        let leaving = |cell: u32| volume.shape(cell).exit(from, way, LEEWAY);
        let (mut cell, mut exit) = (self.here.cell, leaving(self.here.cell)?);
        loop {
            let at = from + way * exit.0;
            let onward = |next: u32| {
                (volume.shape(next).holds_within(at, 2.0 * LEEWAY) && volume.is_open(next, passes)).then_some(())?;
                Some((next, leaving(next))).filter(|(_, later)| later.is_none_or(|later| later.0 > exit.0))
            };
            let is_here =
                |&&(portal, _): &&(u32, u32)| volume.portals[portal as usize].plane.height(at).abs() <= 2.0 * LEEWAY;
            let by_portal = volume.exits_of(cell).iter().filter(is_here).find_map(|&(_, next)| onward(next));
            // Through an edge, it may come to a cell that shares no portal with this one.
            let by_edge = || volume.cells_in(Bounds::of([at]).grown(DVec3::splat(2.0 * LEEWAY))).find_map(onward);
            let Some((next, later)) = by_portal.or_else(by_edge) else { return Some(exit) };
            (cell, exit) = (next, later?);
        }
    }

    /// Whether its feet can go straight to a point, daring no more than this.
    pub fn sees(&self, feet: DVec3, daring: Daring) -> bool {
        self.trace(feet + self.volume.waist - self.here.at, self.passes.daring(daring)).is_none()
    }

    /// The fastest from which it stops within so many metres.
    pub fn speed_within(&self, metres: f64) -> f64 {
        self.mover.body.inertia().map_or(metres / TICK, |[_, braking]| stopping_speed(metres, braking))
    }

    /// The metres of a tick at some speed, and of stopping afterwards.
    pub fn room_for(&self, speed: f64) -> f64 {
        speed * TICK + self.mover.body.inertia().map_or(0.0, |[_, braking]| speed * speed / (2.0 * braking))
    }

    /// If it could not stop in time from some velocity: the speed from which it could, and the wall.
    pub fn wall_ahead(&self, velocity: DVec3) -> Option<(f64, Plane)> {
        let metres = self.room_for(velocity.length());
        let (share, wall) = self.trace(velocity.try_normalize()? * metres, self.passes)?;
        let speed = self.speed_within(share * metres);
        (speed < velocity.length()).then_some((speed, wall))
    }

    /// As near to some velocity as leaves it room to stop in a straight line. So it never touches the level.
    pub fn input(&self, wanted: DVec3) -> Input {
        let (body, along) = (self.mover.body, |velocity: DVec3| Input::along(velocity / self.mover.body.fly_speed));
        if self.offset.length() > ASTRAY * body.radius {
            return along(self.offset.normalize() * self.speed_within(self.offset.length()).min(body.fly_speed));
        }
        let wanted = (wanted + self.offset / TICK).clamp_length_max(body.fly_speed);
        let wanted = self.wall_ahead(wanted).map_or(wanted, |(speed, _)| wanted.clamp_length_max(speed));
        let next = body.accelerated(self.velocity, wanted);
        along(if next != wanted && self.wall_ahead(next).is_some() { DVec3::ZERO } else { wanted })
    }
}
