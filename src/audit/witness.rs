//! The run behind a claim. It is kept as the steps that make it, which take far less room than its inputs.

use crate::agent::{Keys, Recording, Tape, Walker};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, rounded};
use crate::input::limits;
use crate::job::{Meter, at_once};
use crate::links::{Crossing, greatest_error};
use crate::motion::{Input, Motion, Mover, Script, Sphere, TICK, Trial, Works, ticks_in};
use crate::moves::{Fall, Move};
use crate::navmesh::Spot;
use crate::planners::{Errand, Target};
use crate::route::Navigator;
use std::sync::Arc;

/// Inputs that take a body from the navmesh to somewhere off it.
#[derive(Clone)]
pub struct Approach {
    pub entry: Spot,
    pub start: DVec3,
    pub script: Script,
}

#[derive(Clone)]
pub enum Step {
    /// By the planner, throwing just some switches if those are given.
    Go(Target, Option<u32>),
    Approach(Approach),
    Give(Script),
    /// Until the props have run their course.
    Wait,
    /// To the bottom, if it is afloat.
    Sink,
}

#[derive(Clone)]
pub struct Way {
    pub navigator: Arc<Navigator>,
    /// Into the audit's spawns, and the body there.
    pub spawn: usize,
    pub start: Motion,
    pub steps: Vec<Step>,
}

/// A way, and the tick on which it has shown what it should.
#[derive(Clone)]
pub struct Witness {
    pub way: Way,
    pub ticks: u32,
}

/// A way that has been played.
pub struct Run {
    pub witness: Witness,
    /// From tick 0.
    pub states: Vec<Motion>,
    pub works: Option<Works>,
    pub moves: Vec<Move>,
    pub tolerance: Option<f64>,
    script: Script,
}

struct Playing<'a> {
    walker: Walker,
    run: Run,
    fall: Fall,
    is_over: &'a dyn Fn(&Walker, u32) -> bool,
}

/// Why a run has ended.
enum End {
    Shown,
    Failed,
    /// The planner ran out of budget.
    GaveUp,
}

impl Approach {
    pub fn of(crossing: &Crossing) -> Self {
        Self { entry: crossing.entry, start: crossing.start.feet, script: crossing.script.clone() }
    }

    /// How far off its start may be, for the same inputs to touch a sphere.
    pub fn tolerance(&self, mover: Mover, sphere: Sphere) -> f64 {
        let along = self.script.opening().steer.try_normalize().unwrap_or(DVec2::X);
        // The inputs end with the touch, which from further back comes later.
        let flying_on = std::iter::repeat_n(self.script.inputs().last().unwrap_or_default(), ticks_in(0.5) as usize);
        let touches = |offset: DVec2| {
            let start = mover.shuffle(self.start, offset);
            let states = mover.replay(start, self.script.inputs().chain(flying_on.clone()));
            start.grounded && states.iter().any(|state| !state.is_dead && sphere.is_touched(mover, state))
        };
        let ways = [along, -along, along.perp(), -along.perp()];
        // One that starts at the very brink has all of its room behind it.
        let middles = [DVec2::ZERO, -along];
        greatest_error(&|error| middles.iter().any(|middle| ways.iter().all(|way| touches((middle + way) * error))))
    }
}

impl Way {
    pub fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Up to the first tick on which something holds. None if it never does.
    pub fn play(self, is_over: &dyn Fn(&Walker, u32) -> bool) -> Option<Run> {
        self.attempt(is_over).ok()
    }

    /// To the end of its steps.
    pub fn finish(self) -> Option<Run> {
        self.run(&|_, _| false, true).ok()
    }

    /// As `play`. The error is whether the planner ran out of budget.
    pub fn attempt(self, is_over: &dyn Fn(&Walker, u32) -> bool) -> Result<Run, bool> {
        self.run(is_over, false)
    }

    fn run(self, is_over: &dyn Fn(&Walker, u32) -> bool, may_end: bool) -> Result<Run, bool> {
        let (walker, steps) = (Walker::new(self.navigator.clone(), self.start), self.steps.clone());
        let (states, fall, witness) = (vec![self.start], Fall::new(&self.start), Witness { way: self, ticks: 0 });
        let run = Run { witness, states, works: None, moves: Vec::new(), tolerance: None, script: Script::default() };
        let mut playing = Playing { walker, run, fall, is_over };
        let end = playing.judge().and_then(|()| steps.iter().try_for_each(|step| playing.take(step)));
        match end.and(if may_end { Err(End::Shown) } else { Ok(()) }) {
            Err(End::Shown) => Ok(Run { works: playing.walker.works, ..playing.run }),
            end => Err(matches!(end, Err(End::GaveUp))),
        }
    }
}

impl Playing<'_> {
    fn judge(&self) -> Result<(), End> {
        let (walker, ticks) = (&self.walker, self.run.witness.ticks);
        if walker.mover().has_perished(&walker.motion) || ticks >= ticks_in(limits::DURATION) {
            return Err(End::Failed);
        }
        if (self.is_over)(walker, ticks) { Err(End::Shown) } else { Ok(()) }
    }

    fn tick(&mut self, input: Input) -> Result<(), End> {
        let Self { walker, run, fall, .. } = self;
        let (before, works) = (walker.motion, walker.works.clone());
        // On a straight walk the steer differs only by rounding, which would make the recording many times as long.
        let is_same =
            Input { steer: input.steer, ..walker.input } == input && walker.input.steer.distance(input.steer) < 1e-10;
        walker.input = if is_same { walker.input } else { input };
        walker.advance(true);
        // The witness is played as a person's recording, whose keys are made into an input afresh.
        let mover = walker.terrain().mover().among_any(works.as_ref());
        let replayed = Keys::giving(walker.input).input(mover, &before);
        if replayed != walker.input && mover.step(before, replayed) != walker.motion {
            return Err(End::Failed);
        }
        run.script.push(walker.input);
        run.states.push(walker.motion);
        run.witness.ticks += 1;
        run.tolerance = run.tolerance.into_iter().chain(walker.follower.tolerance.take()).reduce(f64::min);
        run.moves
            .extend(fall.name(walker.mover(), &before, &walker.motion).filter(|made| run.moves.last() != Some(made)));
        self.judge()
    }

    fn give(&mut self, script: &Script) -> Result<(), End> {
        script.inputs().try_for_each(|input| self.tick(input))
    }

    fn take(&mut self, step: &Step) -> Result<(), End> {
        match step {
            Step::Go(target, throws) => self.go(*target, *throws),
            Step::Approach(Approach { entry, start, script }) => {
                self.go(Target::Spot(*entry), None)?;
                let mut trial = Trial::new(self.walker.mover(), self.walker.motion);
                trial.walk_to(start.xz());
                (0..trial.motion.cooldown).for_each(|_| trial.step(Input::default()));
                let walk = trial.script.clone();
                drop(trial);
                self.give(&walk).and_then(|()| self.give(script))
            }
            Step::Give(script) => self.give(script),
            Step::Wait => {
                let Walker { works, navigator, .. } = &self.walker;
                let ticks = works.as_ref().map_or(0, |works| works.settled(&navigator.terrain.level).tick - works.tick);
                (0..ticks).try_for_each(|_| self.tick(Input::default()))
            }
            Step::Sink => {
                let mut height = f64::INFINITY;
                while self.walker.motion.is_held && std::mem::replace(&mut height, self.walker.motion.feet.y) > height {
                    self.tick(Input::along(DVec3::NEG_Y))?;
                }
                Ok(())
            }
        }
    }

    /// To a spot, or to where a flyer lands, or else until the route to a sphere ends.
    fn go(&mut self, target: Target, throws: Option<u32>) -> Result<(), End> {
        let is_there = |Walker { motion, follower, navigator, .. }: &Walker| {
            let (offset, body) = (target.at() - motion.feet, &navigator.terrain.body);
            let near = body.radius * if follower.steering.stalled > 0 { 1.0 } else { 0.1 };
            match target.sphere() {
                Some(sphere) => {
                    navigator.volume.is_some()
                        && sphere.is_stood_in
                        && sphere.is_touched(navigator.terrain.mover(), motion)
                }
                None if navigator.volume.is_some() => offset.length() <= 0.1 * body.radius,
                None => {
                    offset.xz().length() <= near
                        && offset.y.abs() < body.height / 2.0
                        && motion.grounded
                        && follower.flight().is_empty()
                }
            }
        };
        if throws.is_none() && is_there(&self.walker) {
            return Ok(());
        }
        let (navigator, errand) = (&self.walker.navigator, Errand { throws, ..self.walker.errand(target) });
        let plan = at_once(navigator.planner().plan(navigator, errand, &Meter::unread()));
        if plan.as_ref().is_err_and(|none| none.gave_up) {
            return Err(End::GaveUp);
        }
        self.walker.follow(target, plan);
        let has_thrown = |walker: &Walker| {
            throws.is_none() || throws == walker.works.as_ref().map(|works| works.thrown(&walker.terrain().level))
        };
        while !(is_there(&self.walker) && has_thrown(&self.walker)) {
            let input = self.walker.guide();
            self.walker.is_on_its_way().then_some(()).ok_or(End::Failed)?;
            self.tick(input)?;
        }
        self.walker.halt();
        Ok(())
    }
}

impl Witness {
    /// It is the same run again.
    pub fn run(&self) -> Option<Run> {
        self.way.clone().play(&|_, ticks| ticks == self.ticks)
    }

    pub fn time(&self) -> f64 {
        rounded(f64::from(self.ticks) * TICK, 3)
    }
}

impl Run {
    pub fn end(&self) -> Motion {
        self.states[self.states.len() - 1]
    }

    /// The feet.
    pub fn nearest_to(&self, point: DVec3) -> DVec3 {
        let feet = self.states.iter().map(|state| state.feet);
        feet.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point)
    }

    /// For a course with so many checkpoints, all of which it reaches.
    pub fn recording(&self, reached: usize) -> Recording {
        let mut tape = Tape::default();
        self.script.inputs().for_each(|input| tape.hold(Keys::giving(input), 1));
        Recording::of(&tape, &self.end(), reached)
    }
}
