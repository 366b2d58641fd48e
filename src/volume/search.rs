//! A* over the cells. Each is entered at the point of a portal that suits the way so far, and the goal.

use super::{Berth, Passes, VolumeMesh};
use crate::geometry::DVec3;
use crate::search::{Found, Graph, NEVER, Placed};
use std::cell::RefCell;

/// What is wanted of a search through the air.
#[derive(Clone, Copy)]
pub struct Asked {
    /// Of the estimate.
    pub weight: f64,
    pub is_taut: bool,
    pub is_recorded: bool,
}

/// Of the body's middle, with both ends. Both are empty if there is none.
#[derive(Default)]
pub struct Way {
    /// As the search found it, and as it is flown.
    pub raw: Vec<DVec3>,
    pub corners: Vec<DVec3>,
    pub search: Found,
}

#[derive(Clone, Copy)]
struct Entry {
    cell: u32,
    portal: u32,
    at: DVec3,
    /// The last corner before it, and the metres to there.
    root: DVec3,
    before: f64,
    /// With the estimate. The search is given the differences of these, since a cell's estimate moves with its entry.
    total: f64,
    is_closed: bool,
}

struct Cells<'a> {
    mesh: &'a VolumeMesh,
    passes: Passes<'a>,
    /// With none, every cell is gone to.
    goal: Option<DVec3>,
    weight: f64,
    /// By cell: its node, and one more.
    nodes: RefCell<Vec<u32>>,
    entries: RefCell<Vec<Entry>>,
}

impl Asked {
    pub const TAUT: Self = Self { weight: 1.0, is_taut: true, is_recorded: false };
}

impl<'a> Cells<'a> {
    /// The start is node 0, and the goal node 1.
    fn new(mesh: &'a VolumeMesh, passes: Passes<'a>, from: Berth, to: Option<Berth>, weight: f64) -> Self {
        let (mut nodes, mut entries) = (vec![0; mesh.nodes.len()], Vec::with_capacity(256));
        for (Berth { cell, at }, total) in [from].into_iter().chain(to).zip([0.0, f64::INFINITY]) {
            entries.push(Entry { cell, portal: NEVER, at, root: at, before: 0.0, total, is_closed: false });
            nodes[cell as usize] = entries.len() as u32;
        }
        Self { mesh, passes, goal: to.map(|to| to.at), weight, nodes: nodes.into(), entries: entries.into() }
    }

    #[inline]
    fn left(&self, at: DVec3) -> f64 {
        self.goal.map_or(0.0, |goal| self.weight * at.distance(goal))
    }

    /// The corner that a way must turn to get through the portal that it came by to a point, if any.
    #[inline]
    fn corner(&self, own: &Entry, to: DVec3) -> Option<DVec3> {
        let back = self.mesh.portals.get(own.portal as usize)?;
        let (near, far) = (back.plane.height(own.root), back.plane.height(to));
        let is_straight = near * far <= 0.0 && near != far && back.holds(own.root.lerp(to, near / (near - far)));
        (!is_straight).then(|| back.best_point(own.root, to))
    }

    #[inline]
    fn enter(&self, own: &Entry, portal: u32, cell: u32) -> Entry {
        let through = |root: DVec3| self.mesh.portals[portal as usize].best_point(root, self.goal.unwrap_or(root));
        let straight = through(own.root);
        let (root, at) = self.corner(own, straight).map_or((own.root, straight), |corner| (corner, through(corner)));
        let before = own.before + own.root.distance(root);
        let total = before + root.distance(at) + self.left(at);
        Entry { cell, portal, at, root, before, total, is_closed: false }
    }
}

impl Graph for Cells<'_> {
    fn node_count(&self) -> usize {
        self.entries.borrow().len()
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        self.entries.borrow_mut()[node as usize].is_closed = true;
        let own = self.entries.borrow()[node as usize];
        for &(portal, cell) in self.mesh.exits_of(own.cell) {
            let (mut entries, known) = (self.entries.borrow_mut(), &mut self.nodes.borrow_mut()[cell as usize]);
            let held = known.checked_sub(1).map(|node| &mut entries[node as usize]);
            if held.as_ref().is_some_and(|held| held.is_closed || held.total <= own.total)
                || !self.mesh.is_open(cell, self.passes)
            {
                continue;
            }
            let entry = self.enter(&own, portal, cell);
            match held {
                // By more than rounding, so that the search takes it for better too.
                Some(held) if entry.total < held.total - 1e-6 => *held = entry,
                Some(_) => continue,
                None => {
                    entries.push(entry);
                    *known = entries.len() as u32;
                }
            }
            drop(entries);
            visit(*known - 1, entry.total - own.total);
        }
    }

    fn estimate(&self, _: u32) -> f64 {
        0.0
    }
}

impl Placed for Cells<'_> {
    fn place(&self, node: u32) -> (Option<u32>, DVec3) {
        let Entry { portal, at, .. } = self.entries.borrow()[node as usize];
        ((portal != NEVER).then_some(portal), at)
    }

    fn figures(&self, node: u32, _: f64) -> [f64; 2] {
        let Entry { at, root, before, .. } = self.entries.borrow()[node as usize];
        [before + root.distance(at), self.left(at)]
    }
}

impl VolumeMesh {
    pub fn way(&self, [from, to]: [Berth; 2], passes: Passes, asked: Asked) -> Way {
        if from.cell == to.cell {
            return Way { raw: vec![from.at, to.at], corners: vec![from.at, to.at], ..Way::default() };
        }
        if self.island(from.cell) != self.island(to.cell) {
            return Way::default();
        }
        let graph = Cells::new(self, passes, from, Some(to), asked.weight);
        let (search, entries) = (Found::between(&graph, [0, 1], asked.is_recorded), graph.entries.into_inner());
        let Some((_, nodes)) = search.nodes.split_first() else { return Way { search, ..Way::default() } };
        let passed = nodes.iter().map(|&node| &entries[node as usize]);
        let raw: Vec<_> = [from.at].into_iter().chain(passed.clone().map(|entry| entry.at)).chain([to.at]).collect();
        let portals = passed.map(|entry| (entry.portal, entry.cell));
        Way { corners: if asked.is_taut { self.taut([from, to], portals, passes) } else { raw.clone() }, raw, search }
    }

    /// To each of many, in one sweep. No way is pulled taut, so they are a few percent long.
    pub fn rough_lengths(&self, from: Berth, targets: &[Option<Berth>], passes: Passes) -> Vec<f64> {
        let graph = Cells::new(self, passes, from, None, 0.0);
        Found::between(&graph, [0, NEVER], false);
        let (nodes, entries) = (graph.nodes.borrow(), graph.entries.borrow());
        let length = |&Berth { cell, at }: &Berth| {
            let own = &entries[nodes[cell as usize].checked_sub(1)? as usize];
            let corner = graph.corner(own, at).unwrap_or(own.root);
            Some(own.before + own.root.distance(corner) + corner.distance(at))
        };
        targets.iter().map(|target| target.as_ref().and_then(length).unwrap_or(f64::INFINITY)).collect()
    }
}
