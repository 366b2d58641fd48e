//! Two guesses at the seconds that a racer has to go. The hopeful one finds new ways, and the sure one keeps a lead.

use super::circuit::Racer;
use super::guide::Guide;
use super::style::Style;
use crate::geometry::Vec3Swizzles;
use crate::motion::{Motion, TICK};
use crate::moves::Move;

/// Within so many seconds of the finish, speed and height count for less and less.
const LAST_SECONDS: f64 = 3.0;
/// The seconds that a second of cooldown is expected to cost.
const COOLING: f64 = 0.25;
/// What a flight that has passed a checkpoint is credited with, in seconds for each multiple of the run speed.
const CARRYING: f64 = 0.15;
/// In metres: the widest miss of a checkpoint that is told from a wider one.
const WIDEST_MISS: f64 = 3.0;
/// In ticks: how far behind and ahead of its last likeness on the best lap a racer's next is sought.
const BEHIND: usize = 12;
const AHEAD: usize = 30;
/// It takes so many times as long to get back onto that lap as to run as far.
const DETOUR: f64 = 2.0;
/// Seconds: a difference in velocity counts as the distance that it makes in this time.
const DRIFT: f64 = 0.3;
/// In seconds, for being on a rope where that lap was not, or the reverse.
const OTHER_GRIP: f64 = 0.05;

pub struct Promise<'a> {
    guide: &'a Guide<'a>,
    style: Style,
    /// By leg: the height at which the best lap comes down after it, and the stops that later legs call for.
    descents: Vec<(f64, f64)>,
}

/// Where a racer would best take up the best lap.
#[derive(Clone, Copy)]
pub struct Likeness {
    pub tick: usize,
    /// The seconds that it would lose in getting onto it.
    pub apart: f64,
}

impl<'a> Promise<'a> {
    pub fn new(guide: &'a Guide, style: Style) -> Self {
        let Guide { circuit, lap, .. } = guide;
        let (mut descents, mut later) = (vec![(0.0, 0.0); guide.legs.len()], 0.0);
        for (leg, descent) in descents.iter_mut().enumerate().rev() {
            let after = &lap.states[lap.split(leg + 1)..];
            let floor = after.iter().find(|state| !state.motion.is_aloft()).unwrap_or(&after[0]).motion.feet.y;
            *descent = (floor, later);
            later += circuit.stops_above(&lap.states[lap.split(leg)], floor);
        }
        Self { guide, style, descents }
    }

    /// Straight on by way of its mark, less what its speed and its height may save. Only differences mean anything.
    pub fn hopeful(&self, racer: &Racer, mark: usize) -> f64 {
        let (Self { guide, style, descents }, motion) = (self, &racer.motion);
        let (body, (floor, later)) = (&guide.circuit.terrain.body, descents[racer.reached]);
        let to_go = guide.to_go(motion.feet, mark) + style.stop * (guide.circuit.stops_above(racer, floor) + later);
        let height = motion.feet.y - descents[descents.len() - 1].0;
        let head = height + motion.velocity.length_squared() / (2.0 * body.gravity);
        let closing = motion.velocity.xz().dot((guide.marks[mark].feet - motion.feet).xz().normalize_or_zero());
        let carrying = if racer.streak > 0 { CARRYING * motion.velocity.length() / body.run_speed } else { 0.0 };
        let saving = (style.energy * head + style.momentum * closing) / guide.pace + carrying
            - style.energy * COOLING * f64::from(motion.cooldown) * TICK;
        let is_coming_in = motion.is_aloft() && motion.acted != Move::Fly && mark == *guide.legs[racer.reached].end();
        to_go - saving * (to_go / LAST_SECONDS).min(1.0) + if is_coming_in { self.overshoot(racer) } else { 0.0 }
    }

    /// What a flight loses by passing over its checkpoint or beside it. Without this, a beam fills with fast misses.
    fn overshoot(&self, Racer { motion: Motion { feet, velocity, .. }, reached, .. }: &Racer) -> f64 {
        let (body, sphere) = (&self.guide.circuit.terrain.body, &self.guide.circuit.checkpoints[*reached]);
        let (way, above) = ((sphere.centre - *feet).xz(), feet.y - sphere.centre.y - 0.8 * sphere.radius);
        let nearest = (way.dot(velocity.xz()) / velocity.xz().length_squared().max(1e-6)).max(0.0);
        let is_over = above + (velocity.y - body.gravity * nearest / 2.0) * nearest > 0.0;
        let down =
            || (velocity.y + (velocity.y * velocity.y + 2.0 * body.gravity * above).max(0.0).sqrt()) / body.gravity;
        let time = if is_over { down().max(nearest) } else { nearest };
        let reach = sphere.radius + body.radius + body.air_control * time * time / 2.0;
        time - nearest + ((way - velocity.xz() * time).length() - reach).clamp(0.0, WIDEST_MISS) / body.run_speed
    }

    /// As the best lap goes on from there.
    pub fn sure(&self, Likeness { tick, apart }: Likeness) -> f64 {
        (self.guide.lap.ticks() - tick) as f64 * TICK + apart
    }

    /// Sought near some tick.
    pub fn likeness(&self, Racer { motion: own, reached, .. }: &Racer, near: usize) -> Likeness {
        let Guide { circuit, lap, marks, legs, .. } = self.guide;
        let [first, last] = [legs[*reached].start(), legs[*reached].end()].map(|&mark| marks[mark].tick);
        let (near, mut best) = (near.clamp(first, last), Likeness { tick: first, apart: f64::INFINITY });
        for tick in near.saturating_sub(BEHIND).max(first)..last.min(near + AHEAD).max(near + 1) {
            let other = &lap.states[tick].motion;
            let squared =
                other.feet.distance_squared(own.feet) + DRIFT * DRIFT * other.velocity.distance_squared(own.velocity);
            let apart = DETOUR * squared.sqrt() / circuit.terrain.body.run_speed
                + COOLING * f64::from(own.cooldown.saturating_sub(other.cooldown)) * TICK
                + if own.rope.is_some() == other.rope.is_some() { 0.0 } else { OTHER_GRIP };
            if self.sure(Likeness { tick, apart }) < self.sure(best) {
                best = Likeness { tick, apart };
            }
        }
        best
    }
}
