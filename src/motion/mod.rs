//! The one mover: a fixed-step capsule controller. Nothing moves a body but `Mover::step`.
//!
//! A tick is cut into strides shorter than the radius, so nothing is tunnelled through, and each stride ends
//! at a place where the capsule overlaps nothing.

mod air;
mod ballistics;
mod body;
mod footing;
mod ground;
mod rope;
mod sphere;
mod swings;
mod traces;
mod trial;
mod walk_to;

pub use body::{Body, Slope};
pub use rope::Rope;
pub use sphere::Sphere;
pub use traces::{Cast, Obstacle, TraceRule, TraceSettings};
pub use trial::{Impact, KeptTrial, Script, Trial};
pub use walk_to::stopping_speed;

use crate::geometry::{Bounds, DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::level::{Level, Nearby, Pad, PlacedKind, TELEPORT_REACH};
use air::Flight;

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

pub fn ticks_in(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}

/// What a bot or a person asks of a body for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// In plan, of length 1 at most: the share of the run speed on the ground, and of the air control in the air.
    pub steer: DVec2,
    pub jump: bool,
    /// Takes the nearest teleporter, if one is within reach.
    pub teleport: bool,
    /// A jump at the body's bounce speed, once its cooldown is over.
    pub bounce: bool,
    /// In the air: the anchor to take hold of, or to keep hold of.
    pub hook: Option<u32>,
    /// For a body that can fly: it does, with this as the upward part of `steer`.
    pub climb: Option<f64>,
}

impl Input {
    pub const fn toward(steer: DVec2) -> Self {
        Self { steer, jump: false, teleport: false, bounce: false, hook: None, climb: None }
    }

    pub const fn hooking(anchor: u32) -> Self {
        Self { hook: Some(anchor), ..Self::toward(DVec2::ZERO) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub feet: DVec3,
    pub velocity: DVec3,
    pub grounded: bool,
    pub rope: Option<Rope>,
    /// Ticks until it can bounce again.
    pub cooldown: u32,
    /// In plan: the part of the velocity that air control has given it in this flight. No contact turns that upward.
    pub steered: DVec2,
}

impl Motion {
    pub fn standing(feet: DVec3) -> Self {
        Self { feet, velocity: DVec3::ZERO, grounded: true, rope: None, cooldown: 0, steered: DVec2::ZERO }
    }

    /// In free flight.
    fn after(self, acceleration: DVec3, time: f64) -> Self {
        let feet = self.feet + (self.velocity + acceleration * time / 2.0) * time;
        let gained = acceleration * time;
        Self { feet, velocity: self.velocity + gained, steered: self.steered + gained.xz(), ..self }
    }
}

/// A body in a level.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub level: &'a Level,
    pub body: &'a Body,
    pub slope: Slope,
}

/// How far above or below a given start the ground may lie, in metres.
pub const GROUND_REACH: f64 = 1.0;

impl<'a> Mover<'a> {
    pub fn step(&self, motion: Motion, input: Input) -> Motion {
        if let Some(flight) = self.take_off(motion, input) {
            return self.fly(&self.level.near(&self.flight_bounds(&flight)), &flight).0;
        }
        let teleported = input.teleport.then(|| self.teleport(motion.feet)).flatten();
        let moved = teleported.unwrap_or_else(|| self.walk(motion.feet, self.run(&motion, input)));
        Motion { cooldown: motion.cooldown.saturating_sub(1), ..moved }
    }

    /// The velocity of a body on the ground through this tick.
    fn run(&self, motion: &Motion, input: Input) -> DVec2 {
        let (velocity, wanted) = (motion.velocity.xz(), input.steer.clamp_length_max(1.0) * self.body.run_speed);
        let Some([acceleration, braking]) = self.body.inertia() else { return wanted };
        velocity
            .move_towards(wanted, TICK * if (wanted - velocity).dot(velocity) < 0.0 { braking } else { acceleration })
    }

    /// The start of this tick's flight, if it is flown.
    fn take_off(&self, motion: Motion, input: Input) -> Option<Flight> {
        let (body, steer) = (self.body, input.steer.clamp_length_max(1.0));
        let airborne = Motion { grounded: false, rope: None, cooldown: motion.cooldown.saturating_sub(1), ..motion };
        let falling = |start: Motion| Flight { start, steering: DVec2::ZERO, gravity: body.gravity };
        if let Some(climb) = input.climb.filter(|_| body.fly_speed > 0.0) {
            let velocity = plan::lift(steer, climb).clamp_length_max(1.0) * body.fly_speed;
            return Some(Flight { gravity: 0.0, ..falling(Motion { velocity, ..airborne }) });
        }
        if !motion.grounded {
            let (velocity, wanted) = (motion.velocity.xz(), steer * body.air_control);
            let (steered, fastest) = (velocity + wanted * TICK, body.max_air_speed.max(velocity.length()));
            let is_too_fast = steered.length() > fastest;
            let steering = if is_too_fast { (steered.clamp_length_max(fastest) - velocity) / TICK } else { wanted };
            return Some(Flight { steering, ..falling(Motion { rope: self.rope_for(&motion, input), ..airborne }) });
        }
        let rising = |speed: f64| Motion { velocity: plan::lift(self.run(&motion, input), speed), ..airborne };
        let start = match self.pad_under(&motion) {
            Some(pad) => Motion { velocity: pad.launch.into(), ..airborne },
            None if input.bounce && self.can_bounce(&motion) => {
                Motion { cooldown: ticks_in(body.bounce_cooldown).saturating_sub(1), ..rising(body.bounce_speed) }
            }
            None if input.jump && body.jump_speed > 0.0 => rising(body.jump_speed),
            None => return None,
        };
        Some(falling(start))
    }

    pub fn can_bounce(&self, motion: &Motion) -> bool {
        motion.grounded && motion.cooldown == 0 && self.body.bounce_speed > 0.0
    }

    /// The velocity with which an input takes the body into the air, unless it only runs.
    pub fn launch(&self, motion: Motion, input: Input) -> Option<DVec3> {
        Some(self.take_off(motion, input)?.start.velocity)
    }

    /// The pad that will launch the body on its next tick.
    pub fn pad_under(&self, motion: &Motion) -> Option<&'a Pad> {
        if motion.grounded { self.level.settings.pads.iter().find(|pad| pad.holds(motion.feet)) } else { None }
    }

    fn teleport(&self, feet: DVec3) -> Option<Motion> {
        let teleporters = self.level.settings.links.iter().filter(|link| link.kind == PlacedKind::Teleport);
        let within_reach = teleporters.flat_map(|link| link.ways()).filter(|[from, _]| {
            (*from - feet).with_y(0.0).length() <= TELEPORT_REACH && (from.y - feet.y).abs() <= GROUND_REACH
        });
        let [_, to] = within_reach.min_by(|a, b| a[0].distance(feet).total_cmp(&b[0].distance(feet)))?;
        self.stand(to)
    }

    pub fn has_left_level(&self, motion: &Motion) -> bool {
        motion.feet.y < self.bottom()
    }

    /// The height below which nothing can bring the body back.
    pub fn bottom(&self) -> f64 {
        let lowest_grip = if self.body.hook_range > 0.0 { self.level.lowest_anchor() } else { f64::INFINITY };
        self.level.bounds().min.y.min(lowest_grip - self.body.hook_range - self.body.height) - self.body.height
    }

    /// The body at rest on the nearest ground within `GROUND_REACH` above or below a point that has room for it.
    pub fn stand(&self, at: DVec3) -> Option<Motion> {
        let reach = DVec3::Y * (GROUND_REACH + 1e-6);
        let mut grounds = self.level.hits(at + reach, at - reach);
        grounds.order_by(|a, b| (a.point.y - at.y).abs().total_cmp(&(b.point.y - at.y).abs()));
        // A face that looks down carries a body too, but is more often the underside of something.
        grounds.order_by_key(|hit| hit.normal.y <= 0.0);
        let has_room = |feet: &DVec3| !self.level.is_inside_solid(*feet + DVec3::Y * self.body.height / 2.0);
        let on_face = grounds.iter().find_map(|ground| self.settle(ground.point).filter(has_room));
        // Over a crack, or out on an edge, there is no ground straight under it.
        let straddling = || self.settle(at).filter(|feet| feet.xz() == at.xz() && has_room(feet));
        on_face.or_else(straddling).map(Motion::standing)
    }

    /// All that a body can meet, or feel for with its feet, while it stays within `travel` of `feet`.
    fn surroundings(&self, feet: DVec3, travel: f64) -> Nearby<'a> {
        let Bounds { min, max } = self.body.capsule(feet).bounds();
        let climb = 2.0 * self.body.step_height + travel * self.slope.gradient.max(1.0);
        self.level.near(&Bounds { min, max }.grown(DVec3::new(travel, climb, travel)))
    }
}
