//! Whether each target can be touched: with a witness if it can, and a reason if not.

use super::findings::{Entry, Remedy};
use super::lunges::lunges;
use super::rim::Touch;
use super::settings::{AuditTarget, Expectation};
use super::territory::Territory;
use super::witness::{Run, Step, Way};
use super::{Finding, FindingKind, TargetReport, TargetStatus};
use crate::agent::Walker;
use crate::explain::{Divide, Obstacle};
use crate::geometry::{Order, describe};
use crate::job::Meter;
use crate::motion::{Sphere, Trial};
use crate::navmesh::Terrain;
use crate::route::{Goal, Toll};
use std::collections::BTreeMap;

/// The most ways that are played for one target.
const PLAYS: usize = 12;

impl TargetReport {
    pub(super) fn pending(index: usize, AuditTarget { name, at, radius, .. }: &AuditTarget) -> Self {
        let (id, name, status, moves) =
            (format!("target-{}", index + 1), name.clone(), TargetStatus::Pending, Vec::new());
        let (spawn, time, hardest, tolerance, reason) = Default::default();
        Self {
            id,
            name,
            at: *at,
            radius: *radius,
            status,
            spawn,
            time,
            moves,
            hardest,
            tolerance,
            fatal: false,
            undecided: false,
            reason,
        }
    }

    pub(super) fn reached(self, run: &Run, sphere: Sphere) -> Self {
        let mover = run.witness.way.navigator.terrain.mover().among_any(run.works.as_ref());
        let mut rest = Trial::new(mover, run.end());
        // A route that was planned goes on to somewhere safe.
        let is_planned = matches!(run.witness.way.steps.last(), Some(Step::Go(..)) | None);
        let fatal = !is_planned && !rest.coast() && mover.has_perished(&rest.motion) && run.lacks_ending();
        let off_the_links = match run.witness.way.steps.last() {
            Some(Step::Approach(approach)) => {
                Some(approach.tolerance(run.witness.way.navigator.terrain.mover(), sphere))
            }
            _ => None,
        };
        Self {
            status: TargetStatus::Reachable,
            spawn: Some(run.witness.way.spawn),
            time: Some(run.witness.time()),
            moves: run.moves.clone(),
            hardest: run.hardest(Some(sphere)),
            tolerance: run.tolerance.into_iter().chain(off_the_links).reduce(f64::min),
            fatal,
            ..self
        }
    }
}

impl Run {
    /// Whether its steps end in the air.
    fn lacks_ending(&self) -> bool {
        let is_down = |walker: &Walker, ticks: u32| ticks >= self.witness.ticks && !walker.motion.is_aloft();
        self.witness.way.clone().play(&is_down).is_none()
    }
}

impl Territory {
    /// By target: the starts, from the quickest to the slowest.
    pub async fn starts_by_time(&self, targets: &[AuditTarget], meter: &Meter) -> Vec<Vec<usize>> {
        let (terrain, mut times) = (self.terrain(), Vec::new());
        let floor = |target: &AuditTarget| {
            let is_reached = |island: u32| self.reached[island as usize];
            let on_foot =
                Goal::on_ground(terrain, target.sphere()).spots().find(|&spot| is_reached(terrain.island(spot)));
            on_foot.or_else(|| terrain.mesh.nearest_where(target.at.into(), is_reached))
        };
        let floors: Vec<_> = targets.iter().filter(|_| self.starts.len() > 1).map(floor).collect();
        for (done, start) in self.starts.iter().enumerate().filter(|_| !floors.is_empty()) {
            meter.pause(done, self.starts.len()).await;
            times.push(
                terrain
                    .footing(start.motion.feet)
                    .map(|from| self.usual.costs_by_navmesh(from, &floors, Toll::Seconds)),
            );
        }
        let ordered = |(index, target): (usize, &AuditTarget)| {
            let (mut starts, time) = (self.starts_by(target.at.into()), |&start: &usize| {
                times.get(start).and_then(Option::as_ref).map_or(f64::INFINITY, |times: &Vec<f64>| times[index])
            });
            starts.order_by(|a, b| time(a).total_cmp(&time(b)));
            starts
        };
        targets.iter().enumerate().map(ordered).collect()
    }

    /// Every way to a target that is worth playing, the plainest first. The flag is for one that the explorer found.
    pub fn ways_to_target<'a>(
        &'a self,
        index: usize,
        sphere: Sphere,
        starts: &'a [usize],
    ) -> impl Iterator<Item = (Way, bool)> + 'a {
        let explored = self.rim.touches[index].iter().flat_map(move |touch| match touch {
            Touch::FromFloor(approach) => self.ways_along(approach.clone(), starts),
            Touch::FromStart(start, script) if starts.contains(start) => {
                vec![self.way(&self.usual, *start, vec![Step::Give(script.clone())])]
            }
            Touch::FromStart(..) => Vec::new(),
        });
        let lunging = std::iter::once_with(move || lunges(self, sphere))
            .flatten()
            .flat_map(move |lunge| self.ways_along(lunge, starts));
        self.ways_to(sphere, starts).map(|way| (way, false)).chain(lunging.chain(explored).map(|way| (way, true)))
    }

    pub fn touch(&self, index: usize, sphere: Sphere, starts: &[usize]) -> Verdict {
        let mut gave_up = false;
        for (way, is_explored) in self.ways_to_target(index, sphere, starts).take(PLAYS) {
            match way.attempt(&|walker, _| sphere.is_touched(walker.mover(), &walker.motion)) {
                Ok(run) => return Verdict::Touched { run: Box::new(run), is_explored },
                Err(own) => gave_up |= own,
            }
        }
        match (gave_up || self.is_undecided(sphere)) && Obstacle::buried(self.terrain(), sphere, "target").is_none() {
            true => Verdict::Undecided,
            false => Verdict::OutOfReach,
        }
    }
}

pub enum Verdict {
    Touched {
        run: Box<Run>,
        is_explored: bool,
    },
    OutOfReach,
    /// A search among props ran out of budget.
    Undecided,
}

impl Verdict {
    pub fn run(self) -> Option<Run> {
        if let Self::Touched { run, .. } = self { Some(*run) } else { None }
    }
}

/// The reasons found so far, by the islands from which a target would be touched.
#[derive(Default)]
pub struct Reasons(BTreeMap<Vec<u32>, Option<Obstacle>>);

impl Reasons {
    pub fn of(&mut self, territory: &Territory, sphere: Sphere) -> Option<Obstacle> {
        let (terrain, reached) = (territory.terrain(), &territory.reached);
        if let Some(buried) = Obstacle::buried(terrain, sphere, "target") {
            return Some(buried);
        }
        let mut islands: Vec<_> = Goal::on_ground(terrain, sphere).spots().map(|spot| terrain.island(spot)).collect();
        if islands.is_empty() {
            // A floor from which it could be dived at is no part of the reason, unless it hangs over that one.
            let Terrain { mesh, level, body, .. } = terrain;
            let under =
                level.hits(sphere.centre, sphere.centre.with_y(level.lowest() - 1.0)).first().map(|hit| hit.point);
            let nearest = mesh.nearest(under.unwrap_or(sphere.centre - body.waist())).map(|spot| terrain.island(spot));
            let is_of_use = |&own: &u32| !reached[own as usize] && territory.islands_touching(sphere).contains(&own);
            islands.extend(nearest.filter(is_of_use));
        }
        islands.retain(|&island| !reached[island as usize]);
        islands.order();
        islands.dedup();
        let divide = Divide { terrain, near: reached, far: &[], thrown: territory.thrown() };
        let find = || {
            let mut own = vec![false; reached.len()];
            islands.iter().for_each(|&island| own[island as usize] = true);
            let mut leading = territory.all.links.islands.leading_to(islands.iter().copied());
            leading.iter_mut().zip(reached).for_each(|(leads, is_reached)| *leads &= !is_reached);
            let sides = [Some(&own), Some(&leading).filter(|leading| **leading != own)].into_iter().flatten();
            let breaks = sides.filter_map(|far| Divide { far, ..divide }.obstacle(true));
            // Roofs lead to any floor, but are seldom the way that was meant.
            breaks.reduce(|own, other| if other.0 < 0.8 * own.0 { other } else { own }).map(|(_, obstacle)| obstacle)
        };
        let known = (!islands.is_empty()).then(|| self.0.entry(islands.clone()).or_insert_with(find).clone());
        known.flatten().or_else(|| divide.short_of(sphere))
    }
}

/// If a target is not as it is expected to be.
pub fn finding(index: usize, target: &AuditTarget, run: Option<&Run>, obstacle: Option<Obstacle>) -> Option<Entry> {
    let (at, title) = (target.at.into(), target.title());
    let about = |kind: FindingKind, message: String| Finding {
        target: Some(target.name.clone()),
        ..Finding::new(kind, at, message)
    };
    match (run, target.expect) {
        (None, Expectation::Reachable) => {
            let reason = obstacle.as_ref().map(|obstacle| obstacle.reason.clone());
            let why = reason.as_ref().map_or("No spawn leads to any floor.", |reason| &reason.message);
            let finding =
                about(FindingKind::Unreachable, format!("A player cannot get to {title}, at {}. {why}", describe(at)));
            Some(Entry::new(
                Finding { reason, ..finding },
                obstacle.map_or(Remedy::None, |obstacle| Remedy::Open(index, obstacle)),
            ))
        }
        (Some(run), Expectation::Unreachable) => {
            let jump = run.culprit(Some(target.sphere())).map(|(_, jump)| jump);
            let how = jump.as_ref().map_or(run.manner().into(), |jump| format!("by {}", jump.in_words()));
            let finding = about(
                FindingKind::Reachable,
                format!("A player gets to {title}, which should be out of reach, {how}."),
            );
            Some(Entry::new(Finding { jump, ..finding }, Remedy::Close(Some(index))).shown_by(run))
        }
        _ => None,
    }
}
