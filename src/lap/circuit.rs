//! A course as its runner meets it, and the rules that a lap is held to.

use crate::agent::{Keys, Recording, Tape};
use crate::geometry::{DVec2, Layer, Vec3Swizzles};
use crate::motion::{Input, Motion, Mover, Sphere, TICKS_PER_SECOND, Works};
use crate::moves::Move;
use crate::navmesh::Terrain;

/// A body that is still in the air so long after its last checkpoint is taken never to land.
const LONGEST_LANDING: u32 = 10 * TICKS_PER_SECOND;

pub struct Circuit {
    pub terrain: Terrain,
    pub checkpoints: Vec<Sphere>,
    start: Racer,
}

/// All that decides the rest of a lap.
#[derive(Clone)]
pub struct Racer {
    pub motion: Motion,
    pub works: Option<Works>,
    pub reached: usize,
    /// The checkpoints that it has touched in its present flight.
    pub streak: usize,
    /// By a pad or a teleporter, whose flights are exempt from `max_drop`.
    is_thrown: bool,
}

/// A run from the start to the last checkpoint.
pub struct Lap {
    pub keys: Vec<Keys>,
    /// At the start, and after each tick.
    pub states: Vec<Racer>,
}

impl Circuit {
    pub fn new(terrain: Terrain, checkpoints: Vec<Sphere>, motion: Motion, works: Option<Works>) -> Self {
        let mut start = Racer { motion, works, reached: 0, streak: 0, is_thrown: false };
        let mut circuit = Self { terrain, checkpoints, start: start.clone() };
        circuit.count_touches(&mut start);
        circuit.start = start;
        circuit
    }

    pub fn mover<'a>(&'a self, racer: &'a Racer) -> Mover<'a> {
        self.terrain.mover().among_any(racer.works.as_ref())
    }

    pub fn input(&self, racer: &Racer, keys: &Keys) -> Input {
        keys.input(self.mover(racer), &racer.motion)
    }

    /// Its switches, a bit for each.
    pub fn thrown(&self, racer: &Racer) -> u32 {
        racer.works.as_ref().map_or(0, |works| works.thrown_for_now(&self.terrain.level))
    }

    /// The landings that `max_drop` calls for on a racer's way down to some height.
    pub fn stops_above(&self, Racer { motion, is_thrown, .. }: &Racer, floor: f64) -> f64 {
        let height = if motion.is_aloft() { motion.fell_from } else { motion.feet.y };
        let drop = self.terrain.body.max_drop.max(self.terrain.body.height);
        if *is_thrown { 0.0 } else { ((height - floor) / drop).floor().max(0.0) }
    }

    pub fn is_finished(&self, racer: &Racer) -> bool {
        racer.reached == self.checkpoints.len()
    }

    /// One tick, as a recording's runner makes it. Returns whether a bot's route could have made it too.
    pub fn step(&self, racer: &mut Racer, input: Input) -> bool {
        let (before, alone) = (racer.motion, self.terrain.mover());
        racer.motion = self.mover(racer).step(before, input);
        let motion = &racer.motion;
        racer.works.iter_mut().for_each(|works| works.pass_tick(alone, motion));
        let is_too_deep = || {
            before.fell_from - motion.feet.y > alone.body.max_drop.max(alone.body.step_height)
                && !alone.medium_at(motion.feet).is_some_and(|(medium, _)| medium.is_soft)
        };
        let is_launched = matches!(motion.acted, Move::Pad | Move::Teleport);
        let has_landed = before.is_aloft() && !motion.is_aloft() && !is_launched;
        let is_foul = alone.has_perished(motion)
            || has_landed && !racer.is_thrown && is_too_deep()
            || motion.grounded && alone.level.is_forbidden(motion.feet);
        racer.is_thrown = motion.is_aloft() && (racer.is_thrown || is_launched);
        self.count_touches(racer);
        !is_foul
    }

    fn count_touches(&self, racer: &mut Racer) {
        let is_touched = |next: &&Sphere| next.is_touched(self.mover(racer), &racer.motion);
        let touched = self.checkpoints[racer.reached..].iter().take_while(is_touched).count();
        racer.reached += touched;
        racer.streak = if racer.motion.is_aloft() { racer.streak + touched } else { 0 };
    }

    /// Whether a racer that has finished can come down by the rules. It counts the steps that it takes to find out.
    pub fn can_land(&self, racer: &Racer, steps: &mut u64) -> bool {
        let ahead = racer.motion.velocity.xz().normalize_or(DVec2::X);
        let lands = |steer: DVec2| {
            let mut racer = racer.clone();
            for _ in 0..LONGEST_LANDING {
                if !racer.motion.is_aloft() || racer.motion.acted == Move::Fly {
                    return true;
                }
                *steps += 1;
                if !self.step(&mut racer, Input::toward(steer)) {
                    break;
                }
            }
            false
        };
        let steers = [DVec2::ZERO, -ahead, ahead, ahead.perp(), -ahead.perp()];
        steers.into_iter().take(if self.terrain.body.air_control > 0.0 { steers.len() } else { 1 }).any(lands)
    }

    /// The lap that these keys make, if they get to the last checkpoint.
    pub fn lap(&self, given: impl IntoIterator<Item = Keys>) -> Option<Lap> {
        let mut lap = Lap { keys: Vec::new(), states: vec![self.start.clone()] };
        given.into_iter().for_each(|keys| self.extend(&mut lap, keys));
        self.is_finished(lap.last()).then_some(lap)
    }

    /// By one tick, unless it has ended.
    pub fn extend(&self, lap: &mut Lap, keys: Keys) {
        let mut racer = lap.last().clone();
        if !self.is_finished(&racer) {
            self.step(&mut racer, self.input(lap.last(), &keys));
            lap.keys.push(keys);
            lap.states.push(racer);
        }
    }
}

impl Lap {
    pub fn ticks(&self) -> usize {
        self.keys.len()
    }

    pub fn last(&self) -> &Racer {
        &self.states[self.ticks()]
    }

    pub fn until(&self, tick: usize) -> Self {
        Self { keys: self.keys[..tick].to_vec(), states: self.states[..=tick].to_vec() }
    }

    pub fn recording(&self) -> Recording {
        let (mut tape, last) = (Tape::default(), self.last());
        self.keys.iter().for_each(|keys| tape.hold(keys.clone(), 1));
        Recording::of(&tape, &last.motion, last.reached)
    }

    pub fn draw(&self, layer: &mut Layer) {
        let strides = self.states.windows(2).filter(|ends| ends[1].motion.acted != Move::Teleport);
        strides.for_each(|ends| layer.line(ends[0].motion.feet, ends[1].motion.feet));
    }

    /// The tick on which so many checkpoints have been reached.
    pub fn split(&self, reached: usize) -> usize {
        self.states.partition_point(|state| state.reached < reached)
    }
}
