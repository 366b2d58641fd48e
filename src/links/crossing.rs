use super::repair::LaneMark;
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, rounded};
use crate::motion::{Body, Input, Motion, Mover, Script, TICK, Trial, Works};
use crate::moves::Move;
use crate::navmesh::{Spot, Terrain};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One proven way across a link: a state to start in, the inputs by tick, and the state that they end in.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Crossing {
    pub kind: Move,
    /// Where `start` and `end` join the navmesh.
    pub entry: Spot,
    pub exit: Spot,
    pub start: Motion,
    pub script: Script,
    pub end: Motion,
    /// Where any run-up ends, and where any braking begins.
    pub take_off: DVec3,
    pub landing: DVec3,
    /// Of the feet, on every tick.
    pub extent: Bounds,
    /// Metres of running that an earlier take-off or a later landing could still make up, were there call for them.
    pub slack: f64,
    /// Of one that is tight: the ticks on which the body comes to rest between its hops, and at its end.
    pub hops: Vec<u32>,
    /// The tick on which it makes a move that must have cooled down.
    pub cooled_tick: Option<u32>,
    /// Into `Terrain::leaps`: the one by which it may be tried again from other places.
    pub leap: u8,
    pub source: Source,
    /// The ladders that it takes, which no other body in traffic may while it does.
    pub single_file: Vec<u32>,
    /// If it goes among props.
    #[serde(skip)]
    pub timed: Option<Arc<Timed>>,
}

/// What a crossing among props holds for.
#[derive(Debug)]
pub struct Timed {
    /// As they are on the tick on which it must be begun.
    pub works: Works,
    /// The tick on which its route gets to its goal.
    pub arrives: u32,
    /// The feet, wherever they have moved.
    pub path: Vec<DVec3>,
    /// Where it waits, before it or on the way, and for how many ticks.
    pub waits: Vec<(DVec3, u32)>,
    pub seats: Vec<Seat>,
}

/// A place on a prop that a body in traffic keeps for itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seat {
    pub deck: u32,
    pub seat: u32,
}

/// What a crossing was proposed from. A repair proposes again from whatever is near the change.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Source {
    Lane(LaneMark),
    /// Into `Level::launchers`.
    Pad(u32),
    Medium,
    Other,
}

impl Source {
    pub fn lane(&self) -> Option<&LaneMark> {
        if let Self::Lane(lane) = self { Some(lane) } else { None }
    }
}

/// The tolerance of a take-off is measured to this many metres, and no further than so many of those.
/// Under the first, it is measured in fifths of that.
const TOLERANCE_STEP: f64 = 0.05;
const TOLERANCE_STEPS: u32 = 30;

pub fn greatest_error(is_tolerated: &dyn Fn(f64) -> bool) -> f64 {
    let most = |step: f64, steps: u32| {
        (1..=steps).take_while(|&steps| is_tolerated(f64::from(steps) * step)).count() as f64 * step
    };
    let coarse = most(TOLERANCE_STEP, TOLERANCE_STEPS);
    rounded(if coarse > 0.0 { coarse } else { most(TOLERANCE_STEP / 5.0, 4) }, 2)
}

impl Crossing {
    pub fn of(kind: Move, entry: Spot, exit: Spot, trial: &Trial) -> Self {
        let (start, script) = (trial.mover.resting(trial.start), trial.script.clone());
        let (end, take_off) = (trial.motion, trial.take_off);
        let (landing, extent) = (end.feet, trial.extent);
        let (slack, hops, cooled_tick, leap, source) = (0.0, Vec::new(), trial.cooled_tick, 0, Source::Other);
        Self {
            kind,
            entry,
            exit,
            start,
            script,
            end,
            take_off,
            landing,
            extent,
            slack,
            hops,
            cooled_tick,
            leap,
            source,
            single_file: Vec::new(),
            timed: None,
        }
    }

    /// By its parts, since the size of a pointer differs between platforms.
    pub fn bytes(&self) -> usize {
        2 * (size_of::<Spot>() + size_of::<Motion>() + size_of::<DVec3>()) + size_of::<Bounds>() + self.script.bytes()
    }

    pub fn time(&self) -> f64 {
        f64::from(self.script.ticks()) * TICK
    }

    /// From entry to exit, in the metres that the body would run in that time.
    pub fn cost(&self, body: &Body) -> f64 {
        let off_mesh =
            self.entry.at.xz().distance(self.start.feet.xz()) + self.end.feet.xz().distance(self.exit.at.xz());
        off_mesh + self.time() * body.run_speed
    }

    /// Among the props as they are when it begins, if it is timed.
    pub fn mover<'a>(&'a self, terrain: &'a Terrain) -> Mover<'a> {
        terrain.mover().among_any(self.timed.as_ref().map(|timed| &timed.works))
    }

    pub fn states(&self, terrain: &Terrain) -> Vec<Motion> {
        self.mover(terrain).replay(self.start, self.script.inputs())
    }

    /// Whether it still ends on the same floor when the take-off is early, late or to either side by `error` metres.
    pub fn tolerates(&self, terrain: &Terrain, error: f64) -> bool {
        if self.is_tight() && self.timed.is_none() {
            return self.hops_tolerate(terrain, error);
        }
        let along = self.script.opening().steer.try_normalize().unwrap_or(DVec2::X) * error;
        [along, -along, along.perp(), -along.perp()].into_iter().all(|offset| {
            let (mover, room) = (self.mover(terrain), 3.0 * error + terrain.body.radius);
            // The speed of getting there is no part of a run-up.
            let start = Motion { velocity: DVec3::ZERO, ..mover.shuffle(self.start.feet, offset) };
            let is_timely = || self.ends_within(mover, start, room);
            start.grounded && if self.timed.is_some() { is_timely() } else { self.works_from(terrain, start, error) }
        })
    }

    /// Whether its inputs, as they are, end on the ground within so far of where they should.
    pub fn ends_within(&self, mover: Mover, start: Motion, room: f64) -> bool {
        let mut trial = Trial::new(mover, start);
        self.script.inputs().for_each(|input| trial.step(input));
        let end = trial.motion;
        !end.is_dead && end.grounded == self.end.grounded && end.feet.distance(self.end.feet) < room
    }

    pub fn tolerance(&self, terrain: &Terrain) -> f64 {
        greatest_error(&|error| self.tolerates(terrain, error))
    }

    /// Repeats the inputs from another start, holding the first of them until it takes effect.
    fn works_from(&self, terrain: &Terrain, start: Motion, error: f64) -> bool {
        let mut trial = Trial::new(terrain.mover(), start);
        if self.source == Source::Medium || self.script.first(|input| input.presses_any()).is_some_and(|tick| tick > 0)
        {
            self.script
                .inputs()
                .take(self.script.ticks() as usize - self.script.sequel().count())
                .for_each(|input| trial.step(input));
        } else {
            trial.run_off(self.script.opening(), self.start.feet.distance(self.end.feet) + error);
        }
        for input in self.script.sequel() {
            if self.source == Source::Medium || !trial.is_settled() {
                trial.step(input);
            }
        }
        let on_same_floor =
            |spot: Spot| terrain.mesh.shortest_walk(spot, self.exit, 3.0 * error + 6.0 * terrain.body.radius).is_some();
        trial.coast() && terrain.footing(trial.motion.feet).is_some_and(on_same_floor)
    }

    /// The last tick on the ground before the flight, and the state then.
    pub fn last_on_ground(&self, terrain: &Terrain) -> Option<(usize, Motion)> {
        let states = self.states(terrain);
        states.windows(2).position(|pair| !pair[1].grounded).map(|tick| (tick, states[tick]))
    }

    /// The velocity with which the body leaves the ground.
    pub fn launch(&self, terrain: &Terrain) -> DVec3 {
        let Some((tick, state)) = self.last_on_ground(terrain) else { return DVec3::ZERO };
        let input = self.script.inputs().nth(tick).unwrap_or_default();
        self.launch_at(terrain, tick as u32, state, input).unwrap_or_else(|| self.states(terrain)[tick + 1].velocity)
    }

    /// The velocity that an input gives on one of its ticks, with that of any prop which it leaves.
    pub(super) fn launch_at(&self, terrain: &Terrain, tick: u32, state: Motion, input: Input) -> Option<DVec3> {
        let works = self.timed.as_ref().map(|timed| timed.works.at(timed.works.tick + tick));
        let mover = terrain.mover().among_any(works.as_ref());
        let drift = state.ground.map_or(DVec3::ZERO, |ground| mover.velocity_of(ground.into(), state.feet));
        Some(mover.launch(state, input)? + drift)
    }
}
