//! What an audit has found so far, with all that it takes to show each finding and to mend it.

use super::changes::paired;
use super::settings::Accepted;
use super::territory::Territory;
use super::witness::{Run, Witness};
use super::{Finding, TargetReport, Thoroughness};
use crate::explain::Obstacle;
use crate::geometry::{DVec3, Order, rounded};
use crate::links::Survey;
use crate::navmesh::Terrain;
use std::collections::BTreeMap;
use std::sync::Arc;

/// In radii: findings whose obstacles or jumps are so near have the same cause.
const SAME: f64 = 3.0;

#[derive(Clone)]
pub struct Entry {
    pub finding: Finding,
    pub witness: Option<Witness>,
    /// Its floor.
    pub polygons: Vec<u32>,
    pub remedy: Remedy,
}

/// What a fix must do.
#[derive(Clone)]
pub enum Remedy {
    None,
    /// A way past an obstacle, to a target or out of a trap.
    Open(usize, Obstacle),
    Free(Obstacle),
    /// The way that its witness takes, to a target or out of bounds.
    Close(Option<usize>),
}

#[derive(Default)]
pub struct Findings {
    pub territory: Option<Arc<Territory>>,
    /// Once the traps are known.
    pub survey: Option<Arc<Survey>>,
    pub targets: Vec<TargetReport>,
    pub witnesses: Vec<Option<Witness>>,
    pub entries: Vec<Entry>,
    pub searched: Thoroughness,
}

impl Entry {
    pub fn new(finding: Finding, remedy: Remedy) -> Self {
        Self { finding, witness: None, polygons: Vec::new(), remedy }
    }

    pub fn shown_by(mut self, run: &Run) -> Self {
        (self.finding.time, self.witness) = (Some(run.witness.time()), Some(run.witness.clone()));
        self
    }

    /// Where its obstacle is, or the jump that should not work; and which of the two that is.
    fn cause(&self) -> Option<(DVec3, bool)> {
        match &self.remedy {
            Remedy::Open(_, obstacle) => Some((obstacle.reason.at.into(), true)),
            Remedy::Close(_) => Some((self.finding.jump.as_ref()?.from.into(), false)),
            _ => None,
        }
    }
}

impl Findings {
    pub fn add(&mut self, terrain: &Terrain, mut entry: Entry) {
        let (kind, Terrain { level, body, .. }) = (entry.finding.kind, terrain);
        let alike = || self.entries.iter().filter(|other| other.finding.kind == kind);
        let is_same = |other: &&Entry| {
            other.cause().zip(entry.cause()).is_some_and(|(a, b)| a.1 == b.1 && a.0.distance(b.0) <= SAME * body.radius)
        };
        let first = self.entries.iter().find(is_same).map(|first| &first.finding);
        let same_as = first.map(|first| first.same_as.as_ref().unwrap_or(&first.id).clone());
        let at = DVec3::from(entry.finding.at);
        let slice = at.y.max(entry.cause().map_or(at.y, |cause| cause.0.y)) + 0.9 * body.height;
        let over = level.hits(at.with_y(slice), at.with_y(slice.max(level.bounds().max.y) + body.height));
        let finding = &mut entry.finding;
        finding.slice = over.iter().any(|hit| !level.is_on_sky(hit.point, 0.01)).then(|| rounded(slice, 2));
        (finding.id, finding.same_as) = (format!("{}-{}", kind.name(), alike().count() + 1), same_as);
        self.entries.push(entry);
    }

    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.finding.id == id)
    }

    /// Of a finding or a target, with the target that it ends by touching.
    pub fn witness(&self, id: &str) -> Option<(Witness, Option<usize>)> {
        let Some(entry) = self.entry(id) else {
            let target = self.targets.iter().position(|target| target.id == id)?;
            return Some((self.witnesses[target].clone()?, Some(target)));
        };
        Some((entry.witness.clone()?, if let Remedy::Close(target) = entry.remedy { target } else { None }))
    }

    /// Those that stand, and those that are accepted, each with the worst first.
    pub fn sorted(&self, accepted: &[Accepted]) -> [Vec<Finding>; 2] {
        let mut all: Vec<_> = self.entries.iter().map(|entry| entry.finding.clone()).collect();
        all.order_by_key(|finding| finding.kind);
        let partners = paired(&all, accepted, |own, other| own.likeness(other.kind, other.target.as_deref(), other.at));
        let (mut lists, mut firsts) = ([Vec::new(), Vec::new()], BTreeMap::new());
        for (finding, accepted_by) in all.into_iter().zip(partners) {
            // Of those with one cause, the first in each list stands for the rest.
            let (list, cause) = (usize::from(accepted_by.is_some()), finding.same_as.as_ref().unwrap_or(&finding.id));
            let first = firsts.entry((list, cause.clone())).or_insert_with(|| finding.id.clone());
            let (same_as, note) =
                ((*first != finding.id).then(|| first.clone()), accepted_by.map(|own| accepted[own].note.clone()));
            lists[list].push(Finding { accepted_by, note, same_as, ..finding });
        }
        lists
    }
}
