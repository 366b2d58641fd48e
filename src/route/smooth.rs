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
    /// Those of the best, unless it is only `hoping`: it then goes by the equations alone.
    ends: [Spot; 2],
    cost: f64,
    is_hoping: bool,
    proofs: u32,
}

impl<'a> Fitting<'a> {
    fn new(prover: Prover<'a>, before: DVec3, crossing: &Crossing, after: DVec3) -> Self {
        let (best, ends) = (crossing.clone(), [crossing.entry, crossing.exit]);
        let mut fitting = Self { prover, before, after, best, ends, cost: 0.0, is_hoping: false, proofs: 0 };
        fitting.cost = fitting.cost_of(crossing);
        fitting
    }

    fn walks(&self, from: DVec2, to: DVec2) -> f64 {
        self.before.xz().distance(from) + to.distance(self.after.xz())
    }

    fn cost_of(&self, crossing: &Crossing) -> f64 {
        self.walks(crossing.entry.at.xz(), crossing.exit.at.xz()) + crossing.cost(&self.prover.terrain.body)
    }

    fn cheapest(&self, crossings: Vec<Crossing>) -> Option<Crossing> {
        let cheapest = crossings.into_iter().min_by(|a, b| self.cost_of(a).total_cmp(&self.cost_of(b)));
        cheapest.filter(|crossing| self.cost_of(crossing) < self.cost - 1e-6)
    }

    /// The mover nearly always makes what the equations hope for. Where it does not, it is asked at every move.
    fn improved(mut self) -> Option<Crossing> {
        let (first, ends) = (self.cost, self.ends);
        self.is_hoping = true;
        self.descend();
        let (hope, [from, to]) = (self.cost, self.ends);
        (self.cost, self.ends, self.is_hoping) = (first, ends, false);
        if hope < first {
            self.try_spots(from, to);
        }
        if self.cost > hope + 1.5 * self.stride() {
            self.descend();
        }
        (self.cost < first).then_some(self.best)
    }

    fn stride(&self) -> f64 {
        self.prover.terrain.body.run_speed * TICK
    }

    fn descend(&mut self) {
        let body = self.prover.leaper();
        let range = body.jump_range(0.0).unwrap_or(0.0).max(8.0 * body.radius);
        let perfect = self.before.xz().distance(self.after.xz()) + self.stride() / 2.0;
        self.straighten();
        for step in STEPS.map(|share| share * range) {
            while self.cost > perfect && self.proofs < MOST_PROOFS && self.nudge(step) {}
        }
    }

    /// Tries the crossing on the straight line between the corners, at full stretch, at several places along it.
    fn straighten(&mut self) -> bool {
        let (origin, (along, length)) = (self.before.xz(), (self.after - self.before).xz().normalize_and_length());
        let span = (self.best.time() * self.prover.terrain.body.run_speed - 1e-3).min(length);
        let [from, to] = self.ends.map(|end| (end.at.xz() - origin).dot(along));
        let starts =
            [0.5, 0.75, 0.25, 1.0, 0.0].map(|share| (from + (to - from - span) * share).clamp(0.0, length - span));
        starts.into_iter().any(|start| self.try_ends(origin + along * start, origin + along * (start + span)))
    }

    /// Tries moving one end, or both, and says whether any move was kept.
    fn nudge(&mut self, step: f64) -> bool {
        let [from, to] = self.ends.map(|end| end.at.xz());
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
        let mesh = &self.prover.terrain.mesh;
        // Each end slides along the edge of its floor if it cannot go straight there.
        let slide = |spot: Spot, target: DVec2| {
            mesh.nearest_in(mesh.end_of_walk(spot, target).map_or(spot.polygon, |(polygon, _)| polygon), target)
        };
        self.try_spots(slide(self.ends[0], from), slide(self.ends[1], to))
    }

    fn try_spots(&mut self, from: Spot, to: Spot) -> bool {
        let (prover, body, to_beat) = (self.prover, self.prover.leaper(), self.cost - self.stride() / 5.0);
        let (mesh, distance, walks) =
            (&prover.terrain.mesh, from.at.xz().distance(to.at.xz()), self.walks(from.at.xz(), to.at.xz()));
        let promising = |seconds: Option<f64>| Some(walks + seconds? * body.run_speed).filter(|&cost| cost < to_beat);
        let by_jump = promising(
            body.jump_time(to.at.y - from.at.y).filter(|&time| distance <= body.air_range(time) + body.radius / 4.0),
        );
        let may_drop = to.at.y < from.at.y - body.step_height && walks + distance < to_beat;
        let by_drop = promising(may_drop.then(|| prover.drop_time(from, to)).flatten());
        let is_in_sight = |spot: Spot, corner: DVec3| mesh.walk_straight(spot, corner).is_some();
        let Some(hope) = by_drop.or(by_jump).filter(|_| is_in_sight(from, self.before) && is_in_sight(to, self.after))
        else {
            return false;
        };
        if self.is_hoping {
            (self.cost, self.ends) = (hope, [from, to]);
            return true;
        }
        self.proofs += 1;
        let is_better = |made: &Crossing| self.cost_of(made) < to_beat && is_in_sight(made.exit, self.after);
        let dropped = by_drop.and_then(|_| prover.drop(from, to.at).ok().filter(is_better));
        let Some(better) =
            dropped.or_else(|| by_jump.and_then(|_| prover.jump(from, to.at, false).ok().filter(is_better)))
        else {
            return false;
        };
        (self.cost, self.ends, self.best) = (self.cost_of(&better), [better.entry, better.exit], better);
        true
    }
}
