//! Trying something out with the mover, and keeping the inputs so that it can be done again.

use super::open_air::Window;
use super::{Among, Flight, Input, Motion, Mover, Script, Sphere, TICK, TICKS_PER_SECOND, Works};
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles};
use crate::level::Foothold;
use crate::moves::{Cue, Move};
use std::ops::{Deref, DerefMut};

/// A body that is held still in the air for this many ticks is wedged.
const WEDGED_TICKS: u32 = 4;
/// A body that has been neither settled nor held for so long is bouncing on pads for ever.
const LONGEST_TRIAL: u32 = 30 * TICKS_PER_SECOND;

/// The first thing that a flight hit without landing on it.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub feet: DVec3,
    pub normal: DVec3,
    pub was_rising: bool,
}

#[derive(Clone)]
pub struct Trial<'a> {
    pub mover: Mover<'a>,
    kept: KeptTrial,
    window: Option<Window<'a>>,
    foothold: Foothold,
}

/// A trial, apart from the level that it was made in.
#[derive(Clone)]
pub struct KeptTrial {
    pub start: DVec3,
    /// Where any run-up ends. A drop is measured from here.
    pub take_off: DVec3,
    /// Where it last came down on the ground.
    pub landing: Option<DVec3>,
    pub motion: Motion,
    /// If its mover was among props: they go on as it does, and it sets them off.
    pub works: Option<Works>,
    pub script: Script,
    pub impact: Option<Impact>,
    /// Triggers count too.
    pub pads_ridden: u32,
    /// The height from which its drop is measured, once a pad, water or a ladder has made that other than `take_off`.
    fell_from: Option<f64>,
    /// The first tick on which it began a cooldown.
    pub cooled_tick: Option<u32>,
    pub cue: Option<Cue>,
    /// Of the feet, on every tick so far.
    pub extent: Bounds,
    /// A sphere to watch for, and the tick on which it was first touched.
    pub mark: Option<Sphere>,
    pub touched: Option<u32>,
    wedged_ticks: u32,
    /// The last on which it was held.
    held_tick: u32,
}

impl Deref for Trial<'_> {
    type Target = KeptTrial;

    fn deref(&self) -> &KeptTrial {
        &self.kept
    }
}

impl DerefMut for Trial<'_> {
    fn deref_mut(&mut self) -> &mut KeptTrial {
        &mut self.kept
    }
}

impl KeptTrial {
    fn note_flight(&mut self, flight: &Flight, (motion, has_met): &(Motion, bool), gravity: f64) {
        let leaving = flight.start.velocity;
        let bent = motion.velocity - leaving - flight.acceleration() * TICK;
        let has_hit = *has_met && !motion.grounded && bent.length_squared() > 1e-12;
        let is_wedged = has_hit && motion.feet.distance(flight.start.feet) < gravity * TICK * TICK / 2.0;
        self.wedged_ticks = if is_wedged { self.wedged_ticks + 1 } else { 0 };
        if has_hit && self.impact.is_none() {
            self.impact = Some(Impact { feet: motion.feet, normal: bent.normalize(), was_rising: leaving.y > 0.0 });
        }
    }

    pub fn resume<'a>(&self, mover: Mover<'a>) -> Trial<'a> {
        let mover = if self.works.is_some() { Mover { among: Among::Nothing, ..mover } } else { mover };
        Trial { mover, kept: self.clone(), window: None, foothold: Foothold::NONE }
    }
}

impl<'a> Trial<'a> {
    pub fn new(mover: Mover<'a>, motion: Motion) -> Self {
        let kept = KeptTrial {
            start: motion.feet,
            take_off: motion.feet,
            landing: None,
            motion,
            works: mover.works().cloned(),
            script: Script::default(),
            impact: None,
            pads_ridden: 0,
            fell_from: None,
            cooled_tick: None,
            cue: None,
            extent: Bounds::of([motion.feet]),
            mark: None,
            touched: None,
            wedged_ticks: 0,
            held_tick: 0,
        };
        let mover = if kept.works.is_some() { Mover { among: Among::Nothing, ..mover } } else { mover };
        Self { mover, kept, window: None, foothold: Foothold::NONE }
    }

    /// Its mover, among the props as they are by now.
    pub fn now(&self) -> Mover<'_> {
        self.mover.among_any(self.works.as_ref())
    }

    pub fn keep(&self) -> KeptTrial {
        self.kept.clone()
    }

    pub fn step(&mut self, input: Input) {
        self.advance(input);
        self.extent = self.extent.with(self.motion.feet);
        if self.touched.is_none() && self.mark.is_some_and(|mark| mark.is_surely_touched(self.now(), &self.motion)) {
            self.touched = Some(self.script.ticks());
        }
    }

    /// The same as `Mover::step_warily`, but a flight too asks the level for its triangles less often.
    #[inline(always)]
    fn advance(&mut self, mut input: Input) {
        if let Some(cue) = &self.cue {
            input = cue.prompt(&self.now(), &self.motion, input);
        }
        let Self { mover, kept, window, .. } = self;
        if kept.works.is_none() && mover.drift(window, &mut kept.motion, &input) {
            kept.script.push(input);
            kept.wedged_ticks = 0;
            kept.cue.take_if(|cue| cue.is_over(&kept.motion, &kept.motion));
        } else {
            self.advance_in_full(input);
        }
    }

    #[inline(never)]
    fn advance_in_full(&mut self, mut input: Input) {
        let before = self.motion;
        match self.works {
            Some(_) => self.make_among_props(&mut input),
            None => self.make_warily(&before, &mut input),
        }
        let KeptTrial { motion, script, cooled_tick, pads_ridden, fell_from, held_tick, landing, cue, .. } =
            &mut self.kept;
        if motion.cooldown > before.cooldown {
            *cooled_tick = cooled_tick.or(Some(script.ticks()));
        }
        script.push(input);
        let is_warped = motion.acted == Move::Teleport && !input.presses_any();
        if is_warped || motion.acted == Move::Pad {
            *pads_ridden += u32::from(before.grounded || before.acted != Move::Pad);
            *fell_from = Some(f64::NEG_INFINITY);
        } else if motion.is_held {
            (*fell_from, *held_tick) = (Some(motion.feet.y), script.ticks());
        }
        if motion.grounded && (!before.grounded || motion.acted == Move::Teleport) {
            *landing = Some(motion.feet);
        }
        cue.take_if(|cue| cue.is_over(&before, motion));
    }

    #[inline(always)]
    fn make_warily(&mut self, before: &Motion, input: &mut Input) {
        let known = (self.impact.is_some(), self.wedged_ticks);
        if self.make(before, input)
            && let Some(better) = Move::first_reflex(&self.mover, before, input, &self.motion)
        {
            (self.impact, self.wedged_ticks, *input) = (self.impact.filter(|_| known.0), known.1, better);
            self.make(before, input);
        }
    }

    #[inline(never)]
    fn make_among_props(&mut self, input: &mut Input) {
        let Self { mover, kept, foothold, .. } = self;
        let (mover, (motion, given)) =
            (*mover, mover.among_any(kept.works.as_ref()).step_warily(kept.motion, *input, foothold));
        self.works.iter_mut().for_each(|works| works.pass_tick(mover, &motion));
        if motion.grounded && self.motion.grounded {
            // A lift may take it down, and a wait may be of any length.
            (self.take_off, self.fell_from, self.held_tick) = (motion.feet, None, self.script.ticks());
        }
        (self.motion, *input) = (motion, given);
    }

    /// Returns whether anything got in its way.
    fn make(&mut self, before: &Motion, input: &Input) -> bool {
        let (mover, Self { kept, window, foothold, .. }) = (self.mover.posed(before, input), self);
        let is_hindered;
        (kept.motion, is_hindered) = mover.step_by(before, input, Some(foothold), |flight| {
            let window = mover.window(window, &flight.start, (flight.acceleration(), flight.farthest()));
            let flown = mover.fly(&window.near, flight);
            kept.note_flight(flight, &flown, mover.body.gravity);
            flown
        });
        is_hindered
    }

    pub fn is_footed(&self) -> bool {
        self.mover.is_footed(&self.motion)
    }

    /// In free flight, which no further trigger is about to end.
    #[inline(always)]
    pub fn is_flying(&self) -> bool {
        let is_clear = || self.window.as_ref().is_some_and(|window| window.has_cleared(self.motion.feet));
        self.motion.is_aloft()
            && (self.motion.acted == Move::Pad || is_clear() || self.mover.launcher_at(&self.motion).is_none())
    }

    /// The same, and it would stay where it is.
    pub fn is_settled(&self) -> bool {
        self.is_footed() && (self.mover.body.inertia().is_none() || self.motion.velocity == DVec3::ZERO)
    }

    /// Whether it is too late for the body to land anywhere.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.script.ticks() >= self.held_tick + LONGEST_TRIAL
            || self.wedged_ticks >= WEDGED_TICKS
            || self.mover.has_perished(&self.motion)
    }

    /// The height below which a route may not come down. A pad's flight is exempt from `max_drop`.
    pub fn lowest_landing(&self) -> f64 {
        self.fell_from.unwrap_or(self.take_off.y) - self.mover.body.max_drop
    }

    /// Metres by which the body is below that.
    pub fn excess_drop(&self) -> Option<f64> {
        Some(self.lowest_landing() - self.motion.feet.y).filter(|&excess| excess > 1e-4)
    }

    /// Stops a body that has landed at speed, unless it slides off the floor first.
    pub fn brake(&mut self) {
        while self.is_footed() && !self.is_settled() && !self.is_lost() {
            self.step(Input::default());
        }
    }

    /// Holds one input while the body is in the air, unless `give_up` says so first. Returns whether it came down.
    pub fn fly(&mut self, steer: DVec2, give_up: impl Fn(&Self) -> bool) -> bool {
        while self.is_flying() && !self.is_lost() && !give_up(self) {
            self.step(Input::toward(steer));
        }
        self.motion.grounded
    }

    /// Lets the pad or the trigger that it has come to fire, for as long as that does.
    pub fn be_launched(&mut self) {
        let launcher = self.mover.launcher_at(&self.motion);
        self.step(Input::default());
        while self.motion.is_aloft()
            && launcher.is_some()
            && self.mover.launcher_at(&self.motion) == launcher
            && !self.is_lost()
        {
            self.step(Input::default());
        }
    }

    /// Gives what is left of a crossing's inputs, until the body has settled or is held.
    pub fn finish(&mut self, inputs: &[Input]) {
        for &input in inputs {
            if self.is_settled() || self.motion.is_held {
                break;
            }
            self.step(input);
        }
    }

    /// Does nothing until the body has settled, whatever pads throw it on. Returns whether it has.
    pub fn coast(&mut self) -> bool {
        while !self.is_settled() && !self.motion.is_held && !self.is_lost() {
            self.step(Input::default());
        }
        self.is_settled()
    }

    /// Holds one input until the body leaves the ground, for `distance` at most. Returns whether it has.
    pub fn run_off(&mut self, input: Input, distance: f64) -> bool {
        let first_gain = self.mover.body.inertia().map_or(f64::INFINITY, |[acceleration, _]| acceleration * TICK);
        let (from, speed) = (self.motion.feet.xz(), (input.steer.length() * self.mover.body.run_speed).min(first_gain));
        loop {
            let before = self.motion.feet;
            self.step(input);
            let stride = TICK * if self.motion.crouched { speed.min(self.mover.body.creeping_speed()) } else { speed };
            let is_held_up = self.motion.feet.xz().distance(before.xz()) <= stride / 4.0 && self.is_footed();
            // A leap that a wall has turned aside will not get to its aim, and sliding costs far more than flying.
            let heading = self.motion.velocity.xz().normalize_or_zero();
            let is_turned = self.cue.is_some_and(|cue| heading.dot(cue.heading) < 0.9);
            if !self.motion.grounded
                || self.motion.is_held
                || is_held_up
                || is_turned
                || self.is_lost()
                || self.motion.feet.xz().distance(from) > distance
            {
                return !self.motion.grounded;
            }
        }
    }
}

impl Mover<'_> {
    /// The start, and the state after each input.
    pub fn replay(self, start: Motion, inputs: impl Iterator<Item = Input>) -> Vec<Motion> {
        let mut trial = Trial::new(self, start);
        let states = inputs.map(|input| {
            trial.step(input);
            trial.motion
        });
        std::iter::once(start).chain(states).collect()
    }
}
