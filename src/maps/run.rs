//! A path task through time: the search a step at a time, then the funnel, and then the walk.

use super::air::Air;
use super::chart::{Answer, Chart};
use super::report::{PathPhase, PathReport, why_no_path};
use super::{Charted, PathSettings};
use crate::agent::{Agent, Brain, Counted, Intent, Score, Steering, Walker};
use crate::geometry::{DVec3, Drawing, StateHasher, Vec3Swizzles, describe, plan, reported};
use crate::input::{Field, Problem, Refusal};
use crate::job::{Meter, at_once};
use crate::motion::{Body, GROUND_REACH, Motion, TICK, ticks_in};
use crate::navmesh::{NavMesh, Spot, Terrain};
use crate::planners::{Plan, Target};
use crate::route::{Navigator, Route};
use serde::Deserialize;
use std::sync::Arc;

/// Unless a pace is given, a search shows this many steps a second, and the funnel always half as many...
const USUAL_PACE: f64 = 10.0;
/// ...or as many more as end it in this many seconds.
const LONGEST_SHOW: f64 = 6.0;

/// A part of the work, to be timed by whoever has a clock.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PathStage {
    /// The bake that the representation is made from.
    Floor,
    Build,
    /// The search and the funnel, with no record kept.
    Query,
}

/// What stays the same through a run.
pub struct Inquiry {
    pub settings: PathSettings,
    /// The floor that the chart was built from, with the body that walks.
    pub terrain: Terrain,
    seed: u32,
    pub charted: Arc<Charted>,
    pub ends: [Spot; 2],
    pub answer: Answer,
    report: PathReport,
    problems: Vec<Problem>,
    field: Field,
    /// The ticks that the search and the funnel are shown for.
    ticks: [u32; 2],
}

#[derive(Clone)]
pub struct PathRun {
    pub inquiry: Arc<Inquiry>,
    steering: Steering,
    ticks: u32,
    has_arrived: bool,
}

fn nearest(mesh: &NavMesh, at: DVec3) -> Spot {
    mesh.nearest(at).expect("an empty navmesh is refused")
}

impl PathRun {
    /// `own` has the floor for the body's radius, and `floor` the one to build on: the same, or the unshrunk one.
    pub async fn new(
        settings: &PathSettings,
        body: Body,
        (own, floor): (Arc<Navigator>, &Terrain),
        (seed, earlier): (u32, &[Arc<Charted>]),
        field: &Field,
        meter: &Meter,
    ) -> Result<Agent<Self>, Refusal> {
        let (truth, given) = (&own.terrain, [settings.from, settings.to].map(DVec3::from));
        let (charted, true_ends, ends, shortest, is_there_one);
        if settings.map.is_in_air() {
            let spot = |at| own.spot_at(at).ok_or_else(|| field.refuse("has no air with room for the body."));
            charted = Arc::new(Charted::new(Chart::Air(Air::new(own.clone(), settings.map)?), Vec::new()));
            (true_ends, shortest) = ([spot(given[0])?, spot(given[1])?], None);
            (ends, is_there_one) = (true_ends, own.is_within(true_ends[0].at, true_ends[1], f64::MAX));
        } else {
            true_ends = given.map(|end| nearest(&truth.mesh, end));
            let on = |mesh: &NavMesh| true_ends.map(|end| nearest(mesh, end.at));
            charted = Charted::of_floor((&floor.mesh, on(&floor.mesh)), (settings, &body, seed), earlier, field, meter)
                .await?;
            shortest = truth
                .mesh
                .shortest_walk(true_ends[0], true_ends[1], f64::INFINITY)
                .map(|corners| plan::length(&corners));
            (ends, is_there_one) = (on(charted.chart.mesh()), shortest.is_some());
        }
        let (chart, mut problems) = (&charted.chart, charted.problems.clone());
        let answer = chart.answer(settings, ends, true);
        for (name, given, end) in [("from", settings.from, ends[0]), ("to", settings.to, ends[1])] {
            if end.at.distance(given.into()) > GROUND_REACH + 2.0 * body.radius {
                let message = format!(
                    "There is no {} at {}; the nearest, at {}, is used.",
                    if end.is_aloft() { "room" } else { "floor" },
                    describe(given.into()),
                    describe(end.at)
                );
                problems.push(Problem { nearest: Some(reported(end.at)), ..field.child(name).problem(message) });
            }
        }
        problems.extend(answer.path.is_empty().then(|| field.problem(why_no_path(chart, ends, &answer, is_there_one))));

        let terrain = Terrain::new(floor.level.clone(), floor.mesh.clone(), body);
        let standing = (!settings.is_point()).then(|| own.rest_at(true_ends[0])).flatten();
        let usual = |steps: f64, pace: f64| (steps / pace).min(LONGEST_SHOW);
        let searching = settings
            .pace
            .map_or(usual(answer.expansions.into(), USUAL_PACE), |pace| f64::from(answer.expansions) / pace);
        let ticks = [searching, usual(answer.funnel.len() as f64, USUAL_PACE / 2.0)].map(ticks_in);
        let report = PathReport::new(settings, &body, &charted, &answer, shortest);
        let inquiry = Inquiry {
            settings: settings.clone(),
            terrain,
            seed,
            charted,
            ends,
            answer,
            report,
            problems,
            field: field.clone(),
            ticks,
        };
        let walker = Walker::new(own, standing.unwrap_or(Motion::standing(ends[0].at)));
        Ok(Agent::new(
            walker,
            Self { inquiry: Arc::new(inquiry), steering: Steering::toward(0), ticks: 0, has_arrived: false },
        ))
    }

    /// With the steps of it that have been taken.
    pub fn phase(&self) -> (PathPhase, u32) {
        let Inquiry { answer, ticks: [searching, pulling], .. } = &*self.inquiry;
        let share = |steps: u32, ticks: u32, of: u32| (u64::from(steps) * u64::from(ticks) / u64::from(of)) as u32;
        match self.ticks.checked_sub(*searching) {
            None => (PathPhase::Search, share(answer.expansions, self.ticks, *searching)),
            Some(ticks) if ticks < *pulling => (PathPhase::Funnel, share(answer.funnel.len() as u32, ticks, *pulling)),
            _ if answer.path.is_empty() || self.has_arrived || self.steering.is_stuck() => {
                (PathPhase::Done, answer.expansions)
            }
            _ => (PathPhase::Walk, answer.expansions),
        }
    }

    /// A point has no body, so a marker traces its path.
    fn trace(&mut self, walker: &mut Walker) {
        let Inquiry { terrain, answer: Answer { path, .. }, .. } = &*self.inquiry;
        let mut left = terrain.body.run_speed * TICK;
        while let Some(&corner) = path.get(self.steering.next).filter(|_| left > 0.0) {
            let (feet, apart) = (walker.motion.feet, walker.motion.feet.xz().distance(corner.xz()));
            let reached = if apart <= left { corner } else { feet.lerp(corner, left / apart) };
            walker.motion = Motion { velocity: corner - feet, ..Motion::standing(reached) };
            self.steering.next += usize::from(apart <= left);
            (walker.walked, left) = (walker.walked + apart.min(left), left - apart);
        }
        self.has_arrived = self.steering.next == path.len();
    }

    pub fn report(&self) -> PathReport {
        let (phase, step) = self.phase();
        PathReport { phase, step, arrived: self.has_arrived, ..self.inquiry.report.clone() }
    }

    /// Does a part of the work again, and throws the result away.
    pub fn repeat(&self, stage: PathStage) {
        use std::hint::black_box;
        let Inquiry { settings, terrain, seed, charted, ends, field, .. } = &*self.inquiry;
        let chart = &charted.chart;
        if let Chart::Air(air) = chart {
            return match stage {
                PathStage::Floor => {}
                PathStage::Build => air.build_again(),
                PathStage::Query => drop(black_box(chart.answer(settings, *ends, false))),
            };
        }
        match stage {
            PathStage::Floor => drop(black_box(at_once(terrain.mesh.bake_again(&terrain.level)))),
            PathStage::Build => {
                let ends = ends.map(|end| nearest(&terrain.mesh, end.at));
                drop(black_box(at_once(Chart::build(
                    &terrain.mesh,
                    ends,
                    (settings, &terrain.body, *seed),
                    field,
                    &Meter::unread(),
                ))));
            }
            PathStage::Query => {
                drop(black_box(chart.answer(settings, ends.map(|end| nearest(chart.mesh(), end.at)), false)))
            }
        }
    }
}

/// It keeps to the path that its map gave, since the point is to show where that leads.
impl Brain for PathRun {
    fn think(&mut self, walker: &mut Walker) -> Intent {
        match self.phase().0 {
            PathPhase::Done => {}
            PathPhase::Walk if self.inquiry.settings.is_point() => self.trace(walker),
            PathPhase::Walk if self.inquiry.settings.map.is_in_air() => {
                if !walker.is_on_its_way() {
                    let route = Route::flown(vec![self.inquiry.answer.path.clone()], walker.body()).into();
                    walker.follow(Target::Spot(self.inquiry.ends[1]), Ok(Plan { route, ..Plan::default() }));
                }
                return Intent::Follow;
            }
            PathPhase::Walk => {
                let path = &self.inquiry.answer.path;
                let input = self.steering.input(|index| path.get(index).copied(), &walker.motion, walker.body());
                return walker.give(input);
            }
            _ => self.ticks += 1,
        }
        Intent::Rest
    }

    fn review(&mut self, walker: &mut Walker) {
        let path = &self.inquiry.answer.path;
        let apart = walker.motion.feet.xz().distance(path[path.len() - 1].xz());
        let is_near = apart < if self.steering.stalled > 0 { walker.body().radius } else { 1e-6 };
        self.has_arrived = self.steering.next + 1 == path.len() && is_near;
        if self.inquiry.settings.map.is_in_air() {
            self.has_arrived = walker.motion.feet.distance(path[path.len() - 1]) < walker.body().radius / 10.0;
        }
        if walker.mover().has_perished(&walker.motion) || walker.follower.setback.is_some() {
            self.steering.stalled = u32::MAX;
        }
    }

    fn is_finished(&self, _: &Walker) -> bool {
        self.phase().0 == PathPhase::Done
    }

    fn score(&self) -> Score {
        Score {
            counts: Counted::Expansions,
            done: self.expanded() as usize,
            total: self.inquiry.answer.expansions as usize,
        }
    }

    fn problems(&self, walker: &Walker) -> Vec<Problem> {
        let stopped = || format!("The body was stopped on its path, at {}.", describe(walker.motion.feet));
        let stuck = (self.steering.is_stuck() && !self.has_arrived).then(|| self.inquiry.field.problem(stopped()));
        self.inquiry.problems.iter().cloned().chain(stuck).collect()
    }

    fn add_to_hash(&self, hasher: &mut StateHasher) {
        [self.ticks, self.inquiry.answer.expansions].into_iter().for_each(|count| hasher.count(count as usize));
        self.inquiry.answer.path.iter().for_each(|&corner| hasher.vector(corner));
    }

    fn shows_route(&self, _: u32) -> bool {
        false
    }

    fn draw(&self, agent: usize, drawing: &mut Drawing) {
        self.draw_search(agent, drawing);
    }
}
