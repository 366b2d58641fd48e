//! The one mover: a fixed-step capsule controller. Nothing moves a body but `Mover::step`.
//!
//! A tick is cut into strides shorter than the radius, so nothing is tunnelled through, and each stride ends
//! at a place where the capsule overlaps nothing.

mod air;
mod among;
mod ballistics;
mod body;
mod carrying;
mod footing;
mod ground;
mod open_air;
mod open_floor;
mod perils;
mod placing;
mod rope;
mod script;
mod sphere;
mod state;
mod swings;
mod traces;
mod trial;
mod walk_to;
mod works;

pub use air::Flight;
pub use among::Among;
pub use body::{Body, Slope};
pub use perils::Hazard;
pub use placing::GROUND_REACH;
pub use rope::Rope;
pub use script::Script;
pub use sphere::Sphere;
pub use state::{Input, Motion};
pub use traces::{Cast, Obstacle, TraceRule, TraceSettings};
pub use trial::{Impact, KeptTrial, Trial};
pub use walk_to::stopping_speed;
pub use works::Works;

use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::level::{Capsule, Foothold, Level, Nearby};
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
    /// Into a state that the move has found room for.
    Hauled(Motion),
    /// The same, through a teleporter.
    Warped(Motion),
}

/// How tall a body is, and the fastest that it runs.
#[derive(Clone, Copy)]
pub struct Stance {
    pub height: f64,
    pub speed: f64,
}

/// A body in a level.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub level: &'a Level,
    pub body: &'a Body,
    pub slope: Slope,
    /// Each step chooses its own. Between steps, it is asked where the body fits at its lowest.
    pub stance: Stance,
    pub among: Among<'a>,
}

impl<'a> Mover<'a> {
    pub fn new(level: &'a Level, body: &'a Body) -> Self {
        Self::on_slopes(level, body, body.slope())
    }

    #[inline]
    pub fn on_slopes(level: &'a Level, body: &'a Body, slope: Slope) -> Self {
        let stance = Stance { height: body.least_height(), speed: body.run_speed };
        Self { level, body, slope, stance, among: if level.props.is_empty() { Among::Nothing } else { Among::Sweeps } }
    }

    #[inline(always)]
    pub fn upright(&self) -> Self {
        Self { stance: Stance { height: self.body.height, speed: self.body.run_speed }, ..*self }
    }

    #[inline(always)]
    pub fn capsule(&self, feet: DVec3) -> Capsule {
        Capsule { feet, radius: self.body.radius, height: self.stance.height }
    }

    pub fn step(&self, motion: Motion, input: Input) -> Motion {
        if let Among::Props(works, time) = self.among {
            let own = |mover: &Self, motion: Motion| mover.posed(&motion, &input).step_as_it_is(&motion, &input, None);
            return self.step_among((works, time), motion, own).0;
        }
        self.posed(&motion, &input).step_as_it_is(&motion, &input, None).0
    }

    /// A bot's step, with the input that it gave in the end: it may think better of one that gets it nowhere.
    pub fn step_warily(&self, motion: Motion, input: Input, foothold: &mut Foothold) -> (Motion, Input) {
        let mut own = |mover: &Self, motion: Motion| {
            let mut step = |input: &Input| mover.posed(&motion, input).step_as_it_is(&motion, input, Some(foothold));
            let (moved, is_hindered) = step(&input);
            let better = is_hindered.then(|| Move::first_reflex(mover, &motion, &input, &moved)).flatten();
            better.map_or((moved, input), |input| (step(&input).0, input))
        };
        if let Among::Props(works, time) = self.among {
            self.step_among((works, time), motion, own)
        } else {
            own(self, motion)
        }
    }

    /// In the stance that it takes for a tick.
    #[inline(always)]
    pub fn posed(&self, motion: &Motion, input: &Input) -> Self {
        let mut posed = self.upright();
        posed.stance = Move::first_stance(&posed, motion, input).unwrap_or(posed.stance);
        posed
    }

    /// In its present stance. Also returns whether anything got in its way.
    pub fn step_as_it_is(&self, motion: &Motion, input: &Input, foothold: Option<&mut Foothold>) -> (Motion, bool) {
        self.step_by(motion, input, foothold, |flight| {
            self.fly(&self.near(&self.flight_bounds(flight.start.feet, flight.farthest())), flight)
        })
    }

    /// The same, with the caller's way to `fly`.
    #[inline(always)]
    fn step_by(
        &self,
        motion: &Motion,
        input: &Input,
        foothold: Option<&mut Foothold>,
        fly: impl FnOnce(&Flight) -> (Motion, bool),
    ) -> (Motion, bool) {
        if motion.is_dead {
            return (*motion, false);
        }
        let (mut acted, tick) = Move::first_to_step(self, motion, input);
        let (mut moved, is_hindered) = match &tick {
            Tick::Flight(flight) => fly(flight),
            Tick::Walk(velocity) => {
                let walked = self.walk(motion.feet, *velocity, foothold);
                (walked, walked.velocity.xz().distance_squared(*velocity) > 1e-10)
            }
            Tick::Hauled(moved) => (*moved, false),
            Tick::Warped(moved) => {
                acted = Move::Teleport;
                (*moved, false)
            }
        };
        moved.cooldown = if matches!(tick, Tick::Flight(_)) { moved.cooldown } else { motion.cooldown };
        moved.note((motion.mode, motion.grounded.then_some(motion.feet.y)), input, acted);
        moved.crouched = self.stance.height < self.body.height;
        moved.is_held = Move::any_holds(self, &moved);
        if self.is_fatal(motion, &moved) {
            return (moved.killed(), true);
        }
        (moved, is_hindered)
    }

    /// Whether it has anything to jump from.
    #[inline(always)]
    pub fn may_spring(&self, motion: &Motion) -> bool {
        motion.grounded || Move::any_lends_footing(self, motion)
    }

    /// The velocity of a body on the ground through this tick.
    pub fn run(&self, motion: &Motion, input: &Input) -> DVec2 {
        let (mut velocity, mut wanted) =
            (motion.velocity.xz(), input.steer.clamp_length_max(1.0) * self.body.run_speed);
        if self.stance.speed < self.body.run_speed {
            [velocity, wanted] = [velocity, wanted].map(|own| own.clamp_length_max(self.stance.speed));
        }
        self.body.accelerated(plan::lift(velocity, 0.0), plan::lift(wanted, 0.0)).xz()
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
        Flight { start, steering: self.steering(start.velocity.xz(), input), gravity: self.body.gravity }
    }

    /// The acceleration through such a tick, and the farthest that it can go.
    #[inline(always)]
    fn course(&self, velocity: DVec3, input: &Input) -> (DVec3, f64) {
        let (steering, gravity) = (self.steering(velocity.xz(), input), self.body.gravity);
        (plan::lift(steering, -gravity), air::farthest(velocity, steering, gravity))
    }

    #[inline(always)]
    fn steering(&self, velocity: DVec2, input: &Input) -> DVec2 {
        let wanted = input.steer.clamp_length_max(1.0) * self.body.air_control;
        if wanted == DVec2::ZERO {
            return wanted;
        }
        let (steered, fastest) = (velocity + wanted * TICK, self.body.max_air_speed.max(velocity.length()));
        let is_too_fast = steered.length() > fastest;
        if is_too_fast { (steered.clamp_length_max(fastest) - velocity) / TICK } else { wanted }
    }

    /// The velocity with which an input takes the body into the air, unless it only runs.
    pub fn launch(&self, motion: Motion, input: Input) -> Option<DVec3> {
        match Move::first_to_step(&self.posed(&motion, &input), &motion, &input) {
            (_, Tick::Flight(flight)) => Some(flight.start.velocity),
            (_, Tick::Warped(thrown)) => Some(thrown.velocity),
            _ => None,
        }
    }

    /// All that a body can meet, or feel for with its feet, while it stays within `travel` of `feet`.
    fn surroundings(&self, feet: DVec3, travel: f64) -> Nearby<'a> {
        let Bounds { min, max } = self.capsule(feet).bounds();
        let climb = 2.0 * self.body.step_height + travel * self.slope.gradient.max(1.0);
        self.near(&Bounds { min, max }.grown(DVec3::new(travel, climb, travel)))
    }
}
