//! The trajectories that a body can fly when nothing is in the way. They propose; only the mover proves.

use super::{Body, Motion};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};

impl Body {
    pub fn apex(&self) -> f64 {
        self.jump_speed * self.jump_speed / (2.0 * self.gravity)
    }

    /// When a flight that starts upward at `climb` passes `rise` above its start: going up, then coming down.
    pub fn passing_times(&self, climb: f64, rise: f64) -> Option<[f64; 2]> {
        let speed_there = (climb * climb - 2.0 * self.gravity * rise).sqrt();
        (climb + speed_there > 0.0)
            .then(|| [climb - speed_there, climb + speed_there].map(|speed| speed / self.gravity))
    }

    /// How long a jump takes to come down `rise` above its take-off.
    pub fn jump_time(&self, rise: f64) -> Option<f64> {
        self.passing_times(self.jump_speed, rise).map(|[_, down]| down)
    }

    /// The farthest that the body gets in the air in this time.
    pub fn air_range(&self, time: f64) -> f64 {
        let gained = (self.air_control * time).min(self.max_air_speed - self.run_speed).max(0.0);
        let speeding_up = if gained > 0.0 { gained / self.air_control } else { 0.0 };
        self.run_speed * time + gained * (time - speeding_up / 2.0)
    }

    /// The farthest from its take-off that a jump comes down `rise` above it.
    pub fn jump_range(&self, rise: f64) -> Option<f64> {
        self.jump_time(rise).map(|time| self.air_range(time))
    }

    /// The steady input that takes a flight through a point, on the way up (`pass` 0) or down (1). It is beyond the
    /// body if its length is over 1.
    pub fn steering(&self, motion: &Motion, aim: DVec3, pass: usize) -> Option<DVec2> {
        self.steering_within(motion, aim, self.passing_times(motion.velocity.y, aim.y - motion.feet.y)?[pass])
    }

    /// The same for a flight that is level with the point after some time.
    pub fn steering_within(&self, motion: &Motion, aim: DVec3, time: f64) -> Option<DVec2> {
        let missed_by = (aim - motion.feet - motion.velocity * time).xz();
        (self.air_control > 0.0 && time > 0.0).then(|| missed_by * 2.0 / (self.air_control * time * time))
    }

    /// The height at which a state would have no speed left.
    pub fn energy_height(&self, motion: &Motion) -> f64 {
        motion.feet.y + motion.velocity.length_squared() / (2.0 * self.gravity)
    }
}
