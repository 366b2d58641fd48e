//! A wave's walks.

use super::Flood;
use crate::geometry::{DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::job::Meter;
use crate::links::tight::hop::{Hop, Place};
use crate::links::tight::marks::Mark;
use crate::links::tight::source::{STRIDE, Source, climb, is_in_view};
use crate::motion::Trial;
use crate::moves::Move;
use crate::navmesh::Terrain;
use crate::search::Queue;
use std::collections::BTreeMap;

/// Walks that may fail to get to one mark, in one wave.
const WALKS: u8 = 6;

impl<'a> Flood<'a> {
    /// From these and from every new perch, by Dijkstra's algorithm, in which a walk is tried only when its turn comes.
    pub(super) async fn walk_from(&mut self, sources: &[Source], meter: &Meter) {
        let (terrain, marks) = (self.prover.terrain, self.marks);
        let (mut queue, mut failures) = (Queue::default(), BTreeMap::<u32, u8>::new());
        let longest = STRIDE * terrain.body.radius;
        let offer = |flood: &Self, source: Source, queue: &mut Queue<(Place, u32)>| {
            for mark in flood.open_marks(source, [longest, climb(terrain, longest), climb(terrain, longest)]) {
                let from = flood.facing(source, &marks.all[mark as usize]);
                let way = marks.all[mark as usize].nearest_to(from.at().xz()) - from.at();
                if way.xz().length() <= longest && way.y.abs() <= climb(terrain, way.xz().length()) {
                    queue.push(from.cost(&flood.found.perches) + way.length(), (from, mark));
                }
            }
        };
        sources.iter().for_each(|&source| offer(self, source, &mut queue));
        loop {
            let fresh = std::mem::replace(&mut self.walked, self.found.perches.len() as u32)..self.walked;
            self.unleapt.extend(fresh.clone().map(Source::Perch));
            fresh.for_each(|perch| offer(self, Source::Perch(perch), &mut queue));
            let Some((from, mark)) = queue.pop() else {
                if self.groped == self.walked {
                    break;
                }
                self.grope(self.groped);
                self.groped += 1;
                continue;
            };
            let is_worth_it = self.is_open(mark) && failures.get(&mark).is_none_or(|&failed| failed < WALKS);
            if !is_worth_it || !is_in_view(terrain, from.at(), marks.all[mark as usize].nearest_to(from.at().xz())) {
                continue;
            }
            let aim = marks.all[mark as usize].aim_from(terrain, from.at().xz());
            if !aim.is_some_and(|aim| self.is_worth_a_walk(from.at(), aim, mark)) {
                continue;
            }
            self.pause(meter).await;
            let walked = from.ready(self.prover);
            match walked.and_then(|trial| self.walk_on(from, Move::Walk, trial, mark)) {
                Some(()) => self.take_shore(mark),
                None => *failures.entry(mark).or_default() += 1,
            }
        }
    }

    /// Round the ends of a tight spiral's treads, a body clings to a band that is too thin for any perch to mark. So
    /// from an edge with something just above it that is not yet reached, it feels for a step up.
    fn grope(&mut self, perch: u32) {
        let (terrain, from) = (self.prover.terrain, Place::Perch(perch, self.found.perches[perch as usize].end));
        let (body, feet) = (&terrain.body, from.at());
        let is_just_above = |mark: u32| matches!(self.marks.all[mark as usize], Mark::Perch { at, .. } if at.y > feet.y + body.radius / 4.0);
        let is_wanted = self
            .open_marks(Source::Perch(perch), [2.5 * body.radius, 0.0, body.step_height + body.radius])
            .any(is_just_above);
        if !is_wanted || !terrain.mover().support(feet).is_some_and(|rest| rest.on_edge) {
            return;
        }
        let step = |way: DVec2| {
            let mut trial = from.ready(self.prover)?;
            let has_risen = trial.walk_to(feet.xz() + way * 0.75 * body.radius)
                && trial.motion.feet.y > feet.y + body.radius / 16.0;
            (has_risen && trial.is_settled() && terrain.spot_underfoot(trial.motion.feet, 2.0 * body.radius).is_none())
                .then_some(trial)
        };
        let mut steps: Vec<_> = plan::compass(12).filter_map(step).collect();
        steps.order_by(|a, b| b.motion.feet.y.total_cmp(&a.motion.feet.y));
        for trial in steps.into_iter().take(2) {
            let is_near = |hop: &Hop| hop.end.feet.distance(trial.motion.feet) < body.radius / 3.0;
            if !self.found.perches.iter().any(is_near) {
                let hop = Hop::of(self.prover, from, Move::Walk, &trial, &self.found.perches);
                self.found.perches.extend(hop);
            }
        }
    }

    /// A walk that is stopped costs as much as many flights, so none is tried twice, or up a plain ledge.
    pub(super) fn is_worth_a_walk(&mut self, from: DVec3, aim: DVec3, mark: u32) -> bool {
        let Terrain { body, level, .. } = self.prover.terrain;
        let [low, high] = if from.y < aim.y { [from, aim] } else { [aim, from] };
        let probes = (2.0 * low.xz().distance(high.xz()) / body.radius).ceil().max(1.0);
        let slope = low.xz().distance(high.xz()) / probes * self.prover.terrain.mover().slope.gradient;
        // The most that the feet can be at by each place on the way, going by the ground there, if there is any.
        let onward = |most: f64, probe: usize| {
            let at = low.lerp(high, probe as f64 / probes);
            let hit = level.hits(at.with_y(most + slope), at.with_y(low.y - body.radius)).first().copied();
            hit.map_or(most + slope, |hit| (hit.point.y + body.step_height).max(most))
        };
        let first = low.y + body.step_height + body.radius / 3.0;
        self.walks.insert((mark, (from / body.radius).floor().as_ivec3().to_array()))
            && (high.y <= first || high.y <= (1..=probes as usize).fold(first, onward) + body.radius / 2.0)
    }

    pub(super) fn walk_on(&mut self, from: Place, kind: Move, mut trial: Trial<'a>, index: u32) -> Option<()> {
        let (terrain, mark) = (self.prover.terrain, &self.marks.all[index as usize]);
        let aim = mark.aim_from(terrain, trial.motion.feet.xz())?;
        trial.walk_to(aim.xz()).then_some(())?;
        if matches!(mark, Mark::Pad(_)) && !trial.is_footed() {
            return self.ride(from, trial, index);
        }
        trial.is_settled().then_some(())?;
        self.arrive(from, kind, &trial, Some(index))
    }
}
