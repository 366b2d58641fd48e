//! Fits each jump and drop of a route to the walks on either side: earlier take-offs, later landings, any slant.
//! The equations choose what to try, and a change is kept only if the mover makes it.

use super::exact::walk_to_goal;
use super::{Query, Route, Stage};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::links::{Crossing, Prover, Source};
use crate::motion::TICK;
use crate::moves::Shape;
use crate::navmesh::Spot;

const PASSES: usize = 3;
/// The moves that are tried, as shares of the range of a level jump.
const STEPS: [f64; 4] = [0.3, 0.12, 0.05, 0.02];
const MOST_PROOFS: u32 = 60;

/// What each crossing has been fitted to so far: the corners on either side, and the best that was found between them.
#[derive(Default)]
pub(super) struct Fitted(Vec<(Asked, Option<Crossing>)>);

/// A link, and the places before and after it.
type Asked = (u32, [DVec3; 2]);

pub(super) fn fit(query: &Query, mut route: Route, known: &mut Fitted) -> Route {
    for _ in 0..PASSES {
        let pairs = 0..route.stages.len() - 1;
        let improved = pairs.filter(|&index| refit(query, &mut route.stages[index..index + 2], known).is_some());
        if improved.count() == 0 {
            break;
        }
    }
    Route { cost: cost_of(query, &route), ..route }
}

pub(super) fn cost_of(query: &Query, route: &Route) -> f64 {
    let body = &query.terrain.body;
    let crossing_cost = |stage: &Stage| {
        let touch = || {
            query.goal.touches.iter().find(|touch| {
                stage
                    .crossing
                    .as_ref()
                    .is_some_and(|last| last.start == touch.crossing.start && last.script == touch.crossing.script)
            })
        };
        match (&stage.crossing, stage.source) {
            (Some(crossing), Some(_)) => crossing.cost(body),
            _ => touch().map_or(0.0, |touch| query.goal.cost_of(touch, body)),
        }
    };
    route.stages.iter().map(|stage| stage.price(query.terrain) + crossing_cost(stage)).sum()
}

/// Improves the crossing between two stages, and finds the walks to and from it again.
fn refit(query: &Query, stages: &mut [Stage], known: &mut Fitted) -> Option<()> {
    let [stage, next] = stages else { return None };
    let (mesh, link) = (&query.terrain.mesh, query.links.link_with(stage.source?));
    let (terrain, crossing) = (query.terrain, stage.crossing.as_deref()?);
    let prover = query.links.prover(terrain).by_leap(crossing.leap);
    let fitting = Fitting::new(prover, stage.walk[stage.walk.len() - 2], crossing, next.walk[1]);
    // A hand-placed link is taken where it was put, and one with a run-up where the floor for that is.
    let is_movable = link.placed.is_none() && terrain.body.inertia().is_none();
    let key @ (_, corners) = (stage.source?, [fitting.before, fitting.after]);
    let better = match (link.kind.facts().shape?, known.0.iter().find(|(own, _)| *own == key)) {
        (_, Some((_, best))) => fitting.cheapest(best.iter().cloned().collect()),
        (Shape::Straight, _) if is_movable => fitting.improved(),
        (Shape::Roaming, _) if crossing.source == Source::Medium => {
            fitting.cheapest(prover.media()?.alternatives(prover, crossing, corners))
        }
        _ => return None,
    };
    known.0.push((key, better.clone()));
    let better = better?;

    let before = mesh.shortest_walk(stage.from, better.entry, f64::INFINITY)?;
    let after = match &next.crossing {
        Some(crossing) => mesh.shortest_walk(better.exit, crossing.entry, f64::INFINITY)?,
        None => walk_to_goal(query, better.exit)?,
    };
    let (onward, saved) = (
        Stage { from: better.exit, walk: after, ..next.clone() },
        crossing.cost(&terrain.body) - better.cost(&terrain.body),
    );
    let own = Stage { walk: before, crossing: Some(better.into()), ..*stage };
    // The shortest walks may lead over dearer floor, or round more corners than the two that were reckoned with.
    let added = own.price(terrain) + onward.price(terrain) - stage.price(terrain) - next.price(terrain);
    (added < saved || !terrain.mesh.has_zones && link.kind.facts().shape == Some(Shape::Straight))
        .then(|| (*stage, *next) = (own, onward))
}

struct Fitting<'a> {
    prover: Prover<'a>,
    /// The corners on either side, which stay where they are.
    before: DVec3,
    after: DVec3,
    best: Crossing,
    cost: f64,
    proofs: u32,
}

impl<'a> Fitting<'a> {
    fn new(prover: Prover<'a>, before: DVec3, crossing: &Crossing, after: DVec3) -> Self {
        let mut fitting = Self { prover, before, after, best: crossing.clone(), cost: 0.0, proofs: 0 };
        fitting.cost = fitting.cost_of(crossing);
        fitting
    }

    fn walks(&self, from: DVec3, to: DVec3) -> f64 {
        self.before.xz().distance(from.xz()) + to.xz().distance(self.after.xz())
    }

    fn cost_of(&self, crossing: &Crossing) -> f64 {
        self.walks(crossing.entry.at, crossing.exit.at) + crossing.cost(&self.prover.terrain.body)
    }

    fn cheapest(&self, crossings: Vec<Crossing>) -> Option<Crossing> {
        let cheapest = crossings.into_iter().min_by(|a, b| self.cost_of(a).total_cmp(&self.cost_of(b)));
        cheapest.filter(|crossing| self.cost_of(crossing) < self.cost - 1e-6)
    }

    fn improved(mut self) -> Option<Crossing> {
        let (first, body) = (self.cost, self.prover.leaper());
        let range = body.jump_range(0.0).unwrap_or(0.0).max(8.0 * body.radius);
        let is_perfect = |fitting: &Self| {
            fitting.cost <= fitting.before.xz().distance(fitting.after.xz()) + body.run_speed * TICK / 2.0
        };
        self.straighten();
        for step in STEPS.map(|share| share * range) {
            while !is_perfect(&self) && self.proofs < MOST_PROOFS && self.nudge(step) {}
        }
        (self.cost < first).then_some(self.best)
    }

    /// Tries the crossing on the straight line between the corners, at full stretch, at several places along it.
    fn straighten(&mut self) -> bool {
        let (body, Crossing { entry, exit, .. }) = (&self.prover.terrain.body, &self.best);
        let (origin, (along, length)) = (self.before.xz(), (self.after - self.before).xz().normalize_and_length());
        let span = (self.best.time() * body.run_speed - 1e-3).min(length);
        let [from, to] = [entry, exit].map(|end| (end.at.xz() - origin).dot(along));
        let starts =
            [0.5, 0.75, 0.25, 1.0, 0.0].map(|share| (from + (to - from - span) * share).clamp(0.0, length - span));
        starts.into_iter().any(|start| self.try_ends(origin + along * start, origin + along * (start + span)))
    }

    /// Tries moving one end, or both, and says whether any move was kept.
    fn nudge(&mut self, step: f64) -> bool {
        let (from, to) = (self.best.entry.at.xz(), self.best.exit.at.xz());
        let (back, on) =
            (from.move_towards(self.before.xz(), step) - from, to.move_towards(self.after.xz(), step) - to);
        let aside = (to - from).normalize_or_zero().perp() * step;
        let still = DVec2::ZERO;
        let sideways = [aside, -aside].map(|aside| [(aside, aside), (aside, still), (still, aside), (aside, -aside)]);
        let moves = [(back, on), (back, still), (still, on), (back, back), (on, on)]
            .into_iter()
            .chain(sideways.into_iter().flatten());
        moves.into_iter().any(|(first, second)| self.try_ends(from + first, to + second))
    }

    fn try_ends(&mut self, from: DVec2, to: DVec2) -> bool {
        let (mesh, body) = (&self.prover.terrain.mesh, self.prover.leaper());
        // Each end slides along the edge of its floor if it cannot go straight there.
        let slide = |spot: Spot, target: DVec2| mesh.nearest_in(mesh.walk_toward(spot, target).polygon, target);
        let (from, to) = (slide(self.best.entry, from), slide(self.best.exit, to));
        let distance = from.at.xz().distance(to.at.xz());
        let jump_time =
            body.jump_time(to.at.y - from.at.y).filter(|&time| distance <= body.air_range(time) + body.radius / 4.0);
        let least_gain = body.run_speed * TICK / 5.0;
        let is_promising = |flight: f64| self.walks(from.at, to.at) + flight < self.cost - least_gain;
        let may_drop = to.at.y < from.at.y - body.step_height && is_promising(distance);
        let may_jump = jump_time.is_some_and(|time| is_promising(time * body.run_speed));
        let is_in_sight = |spot: Spot, corner: DVec3| mesh.walk_straight(spot, corner).is_some();
        if !(may_drop || may_jump) || !is_in_sight(from, self.before) || !is_in_sight(to, self.after) {
            return false;
        }
        self.proofs += 1;
        let is_better =
            |made: &Crossing| self.cost_of(made) < self.cost - least_gain && is_in_sight(made.exit, self.after);
        let dropped = may_drop.then(|| self.prover.drop(from, to.at).ok().filter(is_better)).flatten();
        let Some(better) =
            dropped.or_else(|| may_jump.then(|| self.prover.jump(from, to.at, false).ok().filter(is_better))?)
        else {
            return false;
        };
        (self.cost, self.best) = (self.cost_of(&better), better);
        true
    }
}
