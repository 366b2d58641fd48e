//! Most ticks of a trial are of free flight, with nothing near. What is near is looked at once for many of them, and
//! they then cost only their arithmetic. The states are those of `Mover::step`, bit for bit.

use super::{Among, Input, Motion, Mover, TICK};
use crate::geometry::{Bounds, DVec3};
use crate::level::Nearby;
use crate::moves::Move;

/// The triangles along this many ticks of a flight are gathered at once.
const WINDOW_TICKS: f64 = 12.0;
/// So many ticks are cleared at once. Where that fails, it is not tried for so many.
const CLEARED_TICKS: f64 = 4.0;
const HEMMED_TICKS: u8 = 3;
/// The radii by which a flight may stray from its forecast, and stay in what was cleared.
const STRAYING: f64 = 1.0 / 32.0;

/// What is round a flight.
#[derive(Clone)]
pub struct Window<'a> {
    bounds: Bounds,
    pub near: Nearby<'a>,
    /// Whether it has no volume, and so nothing but faces that could act on the body.
    is_plain: bool,
    /// Where the upright body's feet may be, and it touches nothing.
    cleared: Bounds,
    hemmed_ticks: u8,
}

/// Round a parabola for so many ticks.
#[inline(always)]
fn ahead(from: DVec3, velocity: DVec3, acceleration: DVec3, ticks: f64) -> Bounds {
    let time = ticks * TICK;
    let control = from + velocity * time / 2.0;
    Bounds { min: from, max: from }.with(control).with(control + (velocity + acceleration * time) * time / 2.0)
}

impl<'a> Mover<'a> {
    /// One that holds all that a tick of flight can meet, and serves for the next few.
    #[inline(always)]
    pub(super) fn window<'w>(
        &self,
        known: &'w mut Option<Window<'a>>,
        motion: &Motion,
        (acceleration, farthest): (DVec3, f64),
    ) -> &'w mut Window<'a> {
        let needed = self.flight_bounds(motion.feet, farthest);
        if known.as_ref().is_some_and(|window| !window.bounds.holds(&needed)) {
            *known = None;
        }
        known.get_or_insert_with(|| {
            self.window_round(&needed, &ahead(DVec3::ZERO, motion.velocity, acceleration, WINDOW_TICKS))
        })
    }

    #[inline(never)]
    fn window_round(&self, needed: &Bounds, way: &Bounds) -> Window<'a> {
        let bounds = Bounds { min: needed.min + way.min, max: needed.max + way.max };
        let (bounds, level) = (bounds.grown(DVec3::splat(self.body.radius / 4.0)), self.level);
        let has_sweep = matches!(self.among, Among::Sweeps) && level.props.sweeps.may_meet(&bounds);
        let is_shunned = |(centre, radius): (DVec3, f64)| bounds.gap_squared(&Bounds::of([centre])) <= radius * radius;
        let has_volume = [&level.triggers, &level.water, &level.hazards].iter().any(|own| own.may_meet(&bounds));
        let is_plain = !(has_sweep || has_volume || level.settings.shunned.is_some_and(is_shunned));
        Window { bounds, near: level.near(&bounds), is_plain, cleared: Bounds::EMPTY, hemmed_ticks: 0 }
    }

    /// Makes a tick of free flight that meets nothing. For any other, it returns false and changes nothing.
    #[inline(always)]
    pub(super) fn drift(&self, window: &mut Option<Window<'a>>, motion: &mut Motion, input: &Input) -> bool {
        let is_falling = motion.acted == Move::Drop && motion.is_aloft() && !motion.crouched && !motion.is_dead;
        let is_idle = !input.presses_any() && input.climb.is_none() && input.hook.is_none();
        if !is_falling || !is_idle || motion.velocity == DVec3::ZERO {
            return false;
        }
        let (upright, course) = (self.upright(), self.course(motion.velocity, input));
        let (window, (acceleration, farthest)) = (upright.window(window, motion, course), course);
        let (mut feet, mut velocity, mut steered) = (motion.feet, motion.velocity, motion.steered);
        let (strides, time) = self.strides(farthest);
        for _ in 0..strides {
            Motion::fall(&mut feet, &mut velocity, &mut steered, acceleration, time);
            if !(window.has_cleared(feet) || window.is_plain && window.is_clear(&upright, feet, velocity, acceleration))
            {
                return false;
            }
        }
        window.hemmed_ticks = window.hemmed_ticks.saturating_sub(1);
        (motion.feet, motion.velocity, motion.steered, motion.rope) = (feet, velocity, steered, None);
        motion.note((motion.mode, None), input, Move::Drop);
        true
    }
}

impl Window<'_> {
    #[inline(always)]
    pub fn has_cleared(&self, feet: DVec3) -> bool {
        self.cleared.holds(&Bounds { min: feet, max: feet })
    }

    /// It clears the way ahead too, if it can.
    #[inline(never)]
    fn is_clear(&mut self, mover: &Mover, feet: DVec3, velocity: DVec3, acceleration: DVec3) -> bool {
        let (radius, height) = (mover.body.radius, mover.stance.height);
        if self.hemmed_ticks == 0 {
            let wanted = ahead(feet, velocity, acceleration, CLEARED_TICKS).grown(DVec3::splat(STRAYING * radius));
            // Nothing is known outside the window.
            let room = mover.flight_bounds(DVec3::ZERO, -radius / 4.0);
            let way = Bounds {
                min: wanted.min.max(self.bounds.min - room.min),
                max: wanted.max.min(self.bounds.max - room.max),
            };
            if way.holds(&Bounds { min: feet, max: feet }) && self.near.leaves_clear(&way, radius, height) {
                self.cleared = way;
                return true;
            }
            self.hemmed_ticks = HEMMED_TICKS;
        }
        self.near.deepest_overlap(&mover.capsule(feet)).is_none()
    }
}
