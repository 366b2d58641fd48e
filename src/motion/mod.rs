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
mod state;
mod swings;
mod traces;
mod trial;
mod walk_to;

pub use air::Flight;
pub use body::{Body, Slope};
pub use rope::Rope;
pub use sphere::Sphere;
pub use state::{Input, Motion};
pub use traces::{Cast, Obstacle, TraceRule, TraceSettings};
pub use trial::{Impact, KeptTrial, Script, Trial};
pub use walk_to::stopping_speed;

use crate::geometry::{Bounds, DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::level::{Level, Nearby, Pad};
use crate::moves::Move;

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK: f64 = 1.0 / TICKS_PER_SECOND as f64;

pub fn ticks_in(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}

/// What a move makes of one tick.
pub enum Tick {
    Flight(Flight),
    /// At this velocity in plan.
    Walk(DVec2),
    /// With the feet here, wherever they were.
    Stand(DVec3),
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
        self.step_by(&motion, &input, |flight| self.fly(&self.level.near(&self.flight_bounds(flight)), flight).0)
    }

    /// The same, with the caller's way to `fly`.
    #[inline(always)]
    fn step_by(&self, motion: &Motion, input: &Input, fly: impl FnOnce(&Flight) -> Motion) -> Motion {
        let (acted, tick) = Move::first_to_step(self, motion, input);
        let mut moved = match &tick {
            Tick::Flight(flight) => fly(flight),
            Tick::Walk(velocity) => Motion { cooldown: motion.cooldown, ..self.walk(motion.feet, *velocity) },
            Tick::Stand(feet) => Motion { cooldown: motion.cooldown, ..Motion::standing(*feet) },
        };
        moved.note(motion, input, acted);
        moved
    }

    /// The velocity of a body on the ground through this tick.
    pub fn run(&self, motion: &Motion, input: &Input) -> DVec2 {
        let (velocity, wanted) = (motion.velocity.xz(), input.steer.clamp_length_max(1.0) * self.body.run_speed);
        let Some([acceleration, braking]) = self.body.inertia() else { return wanted };
        velocity
            .move_towards(wanted, TICK * if (wanted - velocity).dot(velocity) < 0.0 { braking } else { acceleration })
    }

    /// As the body leaves the ground at some upward speed.
    pub fn rising(&self, motion: &Motion, input: &Input, speed: f64) -> Motion {
        Motion { velocity: plan::lift(self.run(motion, input), speed), ..motion.airborne() }
    }

    /// The first tick of a flight, on which there is no air control yet.
    pub fn thrown(&self, start: Motion) -> Tick {
        Tick::Flight(Flight { start, steering: DVec2::ZERO, gravity: self.body.gravity })
    }

    /// Any later one.
    #[inline(always)]
    pub fn steered(&self, start: Motion, input: &Input) -> Flight {
        let (velocity, wanted) = (start.velocity.xz(), input.steer.clamp_length_max(1.0) * self.body.air_control);
        let (steered, fastest) = (velocity + wanted * TICK, self.body.max_air_speed.max(velocity.length()));
        let is_too_fast = steered.length() > fastest;
        let steering = if is_too_fast { (steered.clamp_length_max(fastest) - velocity) / TICK } else { wanted };
        Flight { start, steering, gravity: self.body.gravity }
    }

    /// The velocity with which an input takes the body into the air, unless it only runs.
    pub fn launch(&self, motion: Motion, input: Input) -> Option<DVec3> {
        match Move::first_to_step(self, &motion, &input) {
            (_, Tick::Flight(flight)) => Some(flight.start.velocity),
            _ => None,
        }
    }

    /// The pad that will launch the body on its next tick.
    pub fn pad_under(&self, motion: &Motion) -> Option<&'a Pad> {
        if motion.grounded { self.level.settings.pads.iter().find(|pad| pad.holds(motion.feet)) } else { None }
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

    /// Whether a body with its feet here is clear of the level.
    pub fn has_room(&self, feet: DVec3) -> bool {
        let capsule = self.body.capsule(feet);
        self.level.near(&capsule.bounds()).deepest_overlap(&capsule).is_none_or(|overlap| overlap.depth < 1e-4)
            && !self.level.is_inside_solid(feet + DVec3::Y * self.body.height / 2.0)
    }

    /// Whether anything is under such a body, and touches it.
    pub fn is_carried(&self, feet: DVec3) -> bool {
        let capsule = self.body.capsule(feet - DVec3::Y * self.body.radius / 16.0);
        self.level.near(&capsule.bounds()).deepest_overlap(&capsule).is_some()
    }

    /// All that a body can meet, or feel for with its feet, while it stays within `travel` of `feet`.
    fn surroundings(&self, feet: DVec3, travel: f64) -> Nearby<'a> {
        let Bounds { min, max } = self.body.capsule(feet).bounds();
        let climb = 2.0 * self.body.step_height + travel * self.slope.gradient.max(1.0);
        self.level.near(&Bounds { min, max }.grown(DVec3::new(travel, climb, travel)))
    }
}
