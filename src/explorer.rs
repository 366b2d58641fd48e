//! A second opinion on reach, which knows nothing of the navmesh: Go-Explore (Ecoffet and others, 2021), as Lu and
//! others (2022) used it to test levels. It keeps one state for each cell that it has stood in, returns to the least
//! tried, and plays on from there at random.

use crate::geometry::{DVec2, DVec3, Purpose, Random};
use crate::motion::{Input, Motion, Mover, Script, Trial, Works};
use crate::moves::{Button, Buttons};
use crate::search::Queue;
use std::collections::BTreeSet;
use std::f64::consts::TAU;

/// In one outing: the changes of input, and the most ticks that each is held for.
const CHANGES: u32 = 4;
const LONGEST_HOLD: f64 = 30.0;
/// The chance that a change of input presses any one button.
const EAGERNESS: f64 = 0.45;
/// The chance that it keeps to a heading which it has been given.
const PURPOSE: f64 = 0.8;
/// Among props, an outing begins with a wait of up to so many ticks.
const LONGEST_WAIT: f64 = 900.0;

/// Whether it is held, the prop that it is on, its place on that or in the level, and the switches that are thrown.
type Cell = (bool, Option<u16>, [i32; 3], u32);

pub struct Explorer<'a> {
    mover: Mover<'a>,
    random: Random,
    buttons: Vec<Button>,
    pub stands: Vec<Stand>,
    cells: BTreeSet<Cell>,
    /// Each stand, by the number of outings that it has had.
    turns: Queue<(u32, u32)>,
    /// So far.
    pub ticks: u64,
    pub outings: u32,
}

/// A place where the body has come to rest or is held, and how it got there from an earlier one.
pub struct Stand {
    pub motion: Motion,
    pub works: Option<Works>,
    /// The way that most outings from it begin, if it is known where something is sought.
    heading: Option<DVec2>,
    before: Option<u32>,
    script: Script,
}

/// Is shown each tick of an outing from some stand.
pub type Lookout<'a> = &'a mut dyn FnMut(u32, &Trial) -> Interest;

#[derive(Clone, Copy, PartialEq)]
pub enum Interest {
    /// A place to come back to.
    Keep,
    Pass,
    EndOuting,
    /// What was sought has been found.
    Stop,
}

impl<'a> Explorer<'a> {
    /// If the level has props, the mover must be among them.
    pub fn new(mover: Mover<'a>, start: Motion, seed: u32) -> Self {
        let mut explorer = Self::with_no_start(mover, seed);
        explorer.note(None, &Trial::new(mover, start));
        explorer
    }

    pub fn with_no_start(mover: Mover<'a>, seed: u32) -> Self {
        let random = Random::new(seed, Purpose::Explorer);
        Self {
            mover,
            random,
            buttons: mover.useful_buttons(),
            stands: Vec::new(),
            cells: BTreeSet::new(),
            turns: Queue::default(),
            ticks: 0,
            outings: 0,
        }
    }

    /// For a body at rest. Gives the stand's number.
    pub fn start_at(&mut self, motion: Motion, heading: Option<DVec2>) -> u32 {
        let works = self.mover.works().cloned();
        self.keep(Stand { motion, works, heading, before: None, script: Script::default() })
    }

    fn keep(&mut self, stand: Stand) -> u32 {
        let index = self.stands.len() as u32;
        self.turns.push(0.0, (index, 0));
        self.stands.push(stand);
        index
    }

    /// Plays for about so many ticks of the mover.
    #[cfg(feature = "internals")]
    pub fn explore(&mut self, ticks: u64) {
        self.explore_with(ticks, &mut |_, _| Interest::Keep);
    }

    /// Returns whether the lookout has stopped it.
    pub fn explore_with(&mut self, ticks: u64, lookout: Lookout) -> bool {
        let last = self.ticks + ticks;
        while self.ticks < last
            && let Some((stand, outings)) = self.turns.pop()
        {
            self.turns.push(f64::from(outings + 1), (stand, outings + 1));
            let (played, interest) = self.go_out_from(stand, lookout);
            (self.ticks, self.outings) = (self.ticks + u64::from(played.max(1)), self.outings + 1);
            if interest == Interest::Stop {
                return true;
            }
        }
        false
    }

    /// The start from which a stand was come to, and the inputs that take the body from there to it.
    pub fn witness(&self, stand: u32) -> (u32, Script) {
        let way: Vec<_> = std::iter::successors(Some(stand), |&stand| self.stands[stand as usize].before).collect();
        let mut script = Script::default();
        way.iter().rev().for_each(|&stand| script.append(&self.stands[stand as usize].script));
        (way[way.len() - 1], script)
    }

    /// The feet where the outing that found a stand began.
    pub fn came_from(&self, stand: u32) -> Option<DVec3> {
        Some(self.stands[self.stands[stand as usize].before? as usize].motion.feet)
    }

    /// Gives the ticks that it took.
    fn go_out_from(&mut self, stand: u32, lookout: Lookout) -> (u32, Interest) {
        let &Stand { ref motion, ref works, heading, .. } = &self.stands[stand as usize];
        let mut trial = Trial::new(self.mover.among_any(works.as_ref()), *motion).keep().resume(self.mover);
        if trial.works.is_some() {
            let wait = (self.random.unit().powi(3) * LONGEST_WAIT) as u32;
            (0..wait).for_each(|_| trial.step(Input::default()));
        }
        let (mut changes, mut input, mut held) = (0, Input::default(), 0);
        let intent = heading.filter(|_| self.random.unit() < PURPOSE).map(|heading| {
            let (sin, cos) = libm::sincos((self.random.unit() - self.random.unit()) * TAU / 8.0);
            heading.rotate(DVec2::new(cos, sin))
        });
        while (changes < CHANGES || held > 0 || trial.motion.is_aloft()) && !trial.is_lost() {
            if held == 0 {
                input = self.any_input(&trial.motion, input.steer, intent);
                (changes, held) = (changes + 1, 1 + (self.random.unit().powi(2) * LONGEST_HOLD) as u32);
            }
            trial.step(input);
            let buttons = Button::of_moves().filter(|&button| button.is_held && input.buttons.has(button));
            (input, held) = (Input { buttons: buttons.fold(Buttons::NONE, Buttons::with), ..input }, held - 1);
            match lookout(stand, &trial) {
                Interest::Keep => self.note(Some(stand), &trial),
                Interest::Pass => {}
                end => return (trial.script.ticks(), end),
            }
        }
        (trial.script.ticks(), Interest::Pass)
    }

    /// As a person plays: mostly at full tilt, and often on the same way.
    fn any_input(&mut self, motion: &Motion, before: DVec2, intent: Option<DVec2>) -> Input {
        let random = &mut self.random;
        let (sin, cos) = libm::sincos(random.unit() * TAU);
        let fresh =
            intent.filter(|_| random.unit() < PURPOSE).unwrap_or(DVec2::new(cos, sin)) * (2.0 * random.unit()).min(1.0);
        let steer = if before != DVec2::ZERO && random.unit() < 0.4 { before } else { fresh };
        let pressed = self.buttons.iter().copied().filter(|_| random.unit() < EAGERNESS);
        self.mover
            .complete(motion, Input { buttons: pressed.fold(Buttons::NONE, Buttons::with), ..Input::toward(steer) })
    }

    fn note(&mut self, before: Option<u32>, trial: &Trial) {
        // There is much more room in water than on the ground.
        let side = self.mover.body.radius * if trial.motion.is_held { 3.0 } else { 1.0 };
        let cell = |trial: &Trial| {
            let (Motion { feet, is_held, ground, .. }, level) = (trial.motion, self.mover.level);
            let local =
                ground.and_then(|ground| trial.now().pose_of(ground.into())).map_or(feet, |pose| pose.undo(feet));
            let thrown = trial.works.as_ref().map_or(0, |works| works.thrown_for_now(level));
            (is_held, ground, (local / side).floor().as_ivec3().to_array(), thrown)
        };
        if !(trial.is_footed() || trial.motion.is_held) || self.cells.contains(&cell(trial)) {
            return;
        }
        let mut stopped = trial.clone();
        stopped.brake();
        if (stopped.is_settled() || stopped.motion.is_held) && self.cells.insert(cell(&stopped)) {
            let (motion, works, script) = (stopped.motion, stopped.works.clone(), stopped.script.clone());
            self.keep(Stand { motion, works, heading: None, before, script });
        }
    }
}
