//! Gathers the crossings of neighbouring gates into wide links.

use super::propose::{Gate, Proposal};
use super::{Crossing, Draft};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::moves::Move;
use crate::navmesh::{Spot, Terrain};
use std::collections::{BTreeMap, BTreeSet};

/// A link ends where its wall has turned by 50° from where it began.
const BEND_COSINE: f64 = 0.64;
/// A lone crossing belongs to a link that has one with both ends within this many gates of its own.
const STRAY_REACH: f64 = 3.0;

/// A link that the next gates may still add to.
struct Open {
    /// Its kind, whether it is inbound, and the islands that it joins.
    key: (Move, bool, [u32; 2]),
    facing: DVec2,
    last_gate: DVec3,
    /// The far end of its last crossing.
    last_far: DVec3,
    direct: Vec<Crossing>,
    slanted: Vec<Crossing>,
}

pub(super) struct Merger<'a> {
    terrain: &'a Terrain,
    spacing: f64,
    gate: Option<Gate>,
    open: Vec<Open>,
    drafts: Vec<Draft>,
    /// The ends of each lane that has been proven, by where it starts.
    proven: BTreeMap<Square, Vec<[DVec3; 2]>>,
    /// The drafts that have a crossing starting in each square.
    drafts_at: BTreeMap<Square, Vec<usize>>,
}

/// A pair of islands, and a square of a grid in plan.
type Square = ([u32; 2], [i32; 2]);

impl<'a> Merger<'a> {
    pub fn new(terrain: &'a Terrain, spacing: f64) -> Self {
        Self {
            terrain,
            spacing,
            gate: None,
            open: Vec::new(),
            drafts: Vec::new(),
            proven: BTreeMap::new(),
            drafts_at: BTreeMap::new(),
        }
    }

    fn square(&self, from: Spot, to: Spot) -> Square {
        (
            [from, to].map(|end| self.terrain.island(end)),
            (from.at.xz() / (STRAY_REACH * self.spacing)).floor().as_ivec2().into(),
        )
    }

    /// What is listed in a square and the eight round it.
    fn around<T>(map: &BTreeMap<Square, Vec<T>>, (islands, [x, z]): Square) -> impl Iterator<Item = &T> {
        (x - 1..=x + 1)
            .flat_map(move |x| map.range((islands, [x, z - 1])..=(islands, [x, z + 1])))
            .flat_map(|(_, items)| items)
    }

    pub fn next_gate(&mut self, gate: Gate) {
        let has_ended = |open: &mut Open| {
            open.last_gate.distance(gate.spot.at) > 2.6 * self.spacing || open.facing.dot(gate.outward) < BEND_COSINE
        };
        self.drafts.extend(self.open.extract_if(.., has_ended).map(Open::close));
        self.gate = Some(gate);
    }

    fn note(&mut self, [from, to]: [Spot; 2]) {
        self.proven.entry(self.square(from, to)).or_default().push([from.at, to.at]);
    }

    pub fn add(&mut self, proposal: &Proposal, crossing: Crossing) {
        let Some(gate) = self.gate else { return };
        self.note([proposal.lane.from, proposal.lane.to]);
        let key = (crossing.kind, proposal.inbound, self.square(crossing.entry, crossing.exit).0);
        let far = if proposal.inbound { crossing.entry.at } else { crossing.exit.at };
        let (mesh, step) = (&self.terrain.mesh, self.terrain.body.step_height);
        let far_spot = if proposal.inbound { crossing.entry } else { crossing.exit };
        let is_same_floor = |open: &Open| {
            let apart = open.last_far.xz().distance(far.xz());
            let is_side_by_side = !proposal.direct
                || open.direct.is_empty()
                || (apart <= 3.0 * self.spacing && open.last_gate != gate.spot.at);
            let is_level = (open.last_far.y - far.y).abs() <= step + apart / 2.0;
            open.key == key
                && is_side_by_side
                && is_level
                && (apart <= 3.0 * self.spacing || mesh.walk_straight(far_spot, open.last_far).is_some())
        };
        let index = self.open.iter().position(is_same_floor).unwrap_or_else(|| {
            self.open.push(Open {
                key,
                facing: gate.outward,
                last_gate: gate.spot.at,
                last_far: far,
                direct: Vec::new(),
                slanted: Vec::new(),
            });
            self.open.len() - 1
        });
        let open = &mut self.open[index];
        if proposal.direct || open.direct.is_empty() {
            (open.last_gate, open.last_far) = (gate.spot.at, far);
        }
        if proposal.direct { &mut open.direct } else { &mut open.slanted }.push(crossing);
    }

    pub fn end_gates(&mut self) {
        self.drafts.extend(self.open.drain(..).map(Open::close));
        (0..self.drafts.len()).for_each(|draft| self.index(draft));
    }

    fn index(&mut self, draft: usize) {
        let crossings = self.drafts[draft].spine.iter().chain(&self.drafts[draft].slanted);
        let squares: BTreeSet<_> = crossings.map(|crossing| self.square(crossing.entry, crossing.exit)).collect();
        squares.into_iter().for_each(|square| self.drafts_at.entry(square).or_default().push(draft));
    }

    /// Whether a lane with nearly the same two ends has been proven.
    pub fn has_crossing_like(&self, [start, end]: [Spot; 2]) -> bool {
        let mut proven = Self::around(&self.proven, self.square(start, end));
        proven.any(|[from, to]| from.distance(start.at) + to.distance(end.at) <= self.spacing)
    }

    fn are_beside(&self, a: &Crossing, b: &Crossing) -> bool {
        a.kind == b.kind
            && a.entry.at.distance(b.entry.at).max(a.exit.at.distance(b.exit.at)) <= STRAY_REACH * self.spacing
    }

    /// Adds a crossing that came from no gate to a link beside it, or else makes a link of it.
    pub fn add_stray(&mut self, lane: [Spot; 2], crossing: Crossing) {
        self.note(lane);
        let is_beside = |other: &Crossing| self.are_beside(other, &crossing);
        let has_one_beside =
            |&&draft: &&usize| self.drafts[draft].spine.iter().chain(&self.drafts[draft].slanted).any(is_beside);
        let beside =
            Self::around(&self.drafts_at, self.square(crossing.entry, crossing.exit)).find(has_one_beside).copied();
        if let Some(draft) = beside {
            return self.drafts[draft].slanted.push(crossing);
        }
        self.drafts.push(Draft { spine: vec![crossing], slanted: Vec::new(), placed: None });
        self.index(self.drafts.len() - 1);
    }

    /// A sliver beside a wider link between the same islands becomes part of it.
    pub fn finish(mut self) -> Vec<Draft> {
        for draft in 0..self.drafts.len() {
            let [only] = &self.drafts[draft].spine[..] else { continue };
            let is_beside = |other: &Crossing| self.are_beside(other, only);
            let takes_it = |&&other: &&usize| other != draft && self.drafts[other].spine.iter().any(is_beside);
            let wider = Self::around(&self.drafts_at, self.square(only.entry, only.exit)).find(takes_it).copied();
            if let Some(wider) = wider {
                let sliver = std::mem::take(&mut self.drafts[draft]);
                self.drafts[wider].slanted.extend(sliver.spine.into_iter().chain(sliver.slanted));
            }
        }
        self.drafts
    }
}

impl Open {
    fn close(mut self) -> Draft {
        if self.direct.is_empty() {
            let length = |crossing: &Crossing| crossing.entry.at.distance(crossing.exit.at);
            let shortest =
                (0..self.slanted.len()).min_by(|&a, &b| length(&self.slanted[a]).total_cmp(&length(&self.slanted[b])));
            self.direct.extend(shortest.map(|index| self.slanted.remove(index)));
        }
        Draft { spine: self.direct, slanted: self.slanted, placed: None }
    }
}
