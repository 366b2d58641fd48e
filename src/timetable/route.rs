//! Makes a route of what the search has found: walks by the navmesh, and a timed crossing for each stretch off it.

use super::journey::{Journey, NoWay};
use super::search::{Arrival, Node, Search};
use super::stand::Stand;
use crate::geometry::{Bounds, DVec3};
use crate::links::{Crossing, Timed};
use crate::motion::{Script, Sphere, TICK, Trial};
use crate::moves::{Fall, Move};
use crate::navmesh::{Spot, Terrain};
use crate::route::{Goal, Route, Stage};
use std::sync::Arc;

/// A shorter wait is not shown, in ticks.
const NOTABLE: u32 = 12;

impl Journey<'_> {
    /// The quickest, if that takes less than `within` seconds. `goal` is all that the navmesh has of it, and `finish`
    /// finds the way there from a spot.
    pub fn route(
        &self,
        (goal, sphere): (Goal, Option<Sphere>),
        within: f64,
        finish: &dyn Fn(Spot) -> Option<Route>,
    ) -> Result<Route, NoWay> {
        let terrain = &self.navigator.terrain;
        let at = sphere.map(|sphere| sphere.centre).or_else(|| Some(goal.spots().next()?.at)).unwrap_or_default();
        let reach = sphere.map_or(0.0, |sphere| sphere.radius + terrain.body.radius);
        let (scout, sought) = (self.scout(Some(at), sphere), self.sought(Some((goal, reach)), &[]));
        let mut search = Search::new(*self, &scout, &sought, within);
        let route = search.run().and_then(|arrival| self.assemble(&search.nodes, &arrival, finish));
        route.ok_or_else(|| NoWay {
            closest: within.is_infinite().then(|| search.closest(at)).flatten(),
            flood: Box::new(search.flood),
        })
    }

    fn assemble(&self, nodes: &[Node], arrival: &Arrival, finish: &dyn Fn(Spot) -> Option<Route>) -> Option<Route> {
        let terrain = &self.navigator.terrain;
        let way =
            std::iter::successors(Some(&nodes[arrival.node as usize]), |node| Some(&nodes[node.parent? as usize]));
        let mut way: Vec<_> = way.collect();
        way.reverse();
        let (mut route, mut from, mut rest) = (Route::default(), &way[0].stand, &way[1..]);
        while let Some(first) = rest.first() {
            let spot = from.safe.unwrap_or(Spot { polygon: u32::MAX, at: from.motion.feet });
            let mut stages = vec![Stage { from: spot, walk: vec![from.motion.feet], crossing: None, source: None }];
            if first.made.is_none() {
                if first.stand.works.tick > from.works.tick {
                    stages = self.navigator.route(spot, &Goal::spot(first.stand.safe?), self.banned)?.stages;
                }
                (from, rest) = (&first.stand, &rest[1..]);
            }
            let count = rest.iter().position(|node| node.stand.safe.is_some()).map_or(rest.len(), |last| last + 1);
            let (hops, after) = rest.split_at(count);
            stages.last_mut()?.crossing = Some(Box::new(self.crossing(from, hops, arrival.tick)?));
            route.stages.extend(stages);
            (from, rest) = (&hops.last()?.stand, after);
        }
        if arrival.goes_on {
            route.stages.extend(finish(from.safe?)?.stages);
        }
        let cost = f64::from(arrival.tick.saturating_sub(self.works.tick)) * TICK * terrain.body.run_speed;
        Some(Route { cost, is_approximate: terrain.mesh.has_zones, ..route })
    }

    /// A first wait on the navmesh is no part of it, so that the body is free to do something else meanwhile.
    fn crossing(&self, from: &Stand, hops: &[&Node], arrives: u32) -> Option<Crossing> {
        let steps: Vec<_> = hops.iter().map(|node| node.made.as_ref()).collect::<Option<_>>()?;
        let (_, wait, is_first) = steps.first()?.wait;
        let skipped = if is_first && from.safe.is_some() { wait } else { 0 };
        let (start, works) = self.scout(None, None).waited(from, from.works.tick + skipped)?;
        let mut script = Script::default();
        steps.iter().flat_map(|step| step.script.inputs()).skip(skipped as usize).for_each(|input| script.push(input));
        let waits = steps.iter().filter(|step| step.wait.1 >= NOTABLE).map(|step| (step.wait.0, step.wait.1));
        let (waits, seats) = (waits.collect(), steps.iter().filter_map(|step| step.seat).collect());
        let mut trial = Trial::new(self.navigator.terrain.mover().among(&works), start);
        let timed = Timed { works: works.clone(), arrives, waits, seats, path: Vec::new() };
        let mut crossing = replayed(&self.navigator.terrain, &mut trial, &script, timed);
        if hops.iter().any(|node| node.stand.motion.ground.is_some()) {
            crossing.kind = Move::Ride;
        }
        crossing.hops.extend(self.is_tight.then_some(script.ticks()));
        (crossing.entry, crossing.exit) =
            (from.safe.unwrap_or(crossing.entry), hops.last()?.stand.safe.unwrap_or(crossing.exit));
        Some(crossing)
    }
}

/// The crossing that some inputs make, from the start of a trial among props. Its ends are on no polygon.
pub(super) fn replayed(terrain: &Terrain, trial: &mut Trial, script: &Script, mut timed: Timed) -> Crossing {
    let (start, mut kind, mut take_off) = (trial.motion, Move::Walk, None);
    let mut fall = Fall::new(&start);
    timed.path.push(start.feet);
    for input in script.inputs() {
        let before = trial.motion;
        trial.step(input);
        let (feet, last) = (trial.motion.feet, timed.path[timed.path.len() - 1]);
        timed.path.extend((feet.distance(last) > terrain.body.radius / 2.0).then_some(feet));
        take_off = take_off.or(trial.motion.is_aloft().then_some(before.feet));
        let made = fall.name(trial.mover, &before, &trial.motion).filter(|made| made.facts().shape.is_some());
        kind = made.filter(|_| kind == Move::Walk).unwrap_or(kind);
    }
    timed.path.push(trial.motion.feet);
    let nowhere = |at: DVec3| Spot { polygon: u32::MAX, at };
    let crossing = Crossing::of(kind, nowhere(start.feet), nowhere(trial.motion.feet), trial);
    let (extent, take_off) = (Bounds::of(timed.path.iter().copied()), take_off.unwrap_or(start.feet));
    Crossing {
        start,
        extent,
        take_off,
        landing: trial.landing.unwrap_or(crossing.landing),
        timed: Some(Arc::new(timed)),
        ..crossing
    }
}
