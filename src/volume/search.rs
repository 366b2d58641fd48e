//! A* over the cells. Each is entered at the point of a portal that suits the way so far, and the goal.

use super::VolumeMesh;
use super::carve::WEIGHT;
use crate::geometry::DVec3;
use crate::search::{Algorithm, Graph, Search, Step};
use std::cell::RefCell;

/// A point of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Berth {
    pub cell: u32,
    pub at: DVec3,
}

#[derive(Clone, Debug)]
pub struct Way {
    /// Of the body's middle, with both ends.
    pub corners: Vec<DVec3>,
    pub expansions: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    cell: u32,
    portal: u32,
    at: DVec3,
    /// The last corner before it, and the metres to there.
    root: DVec3,
    before: f64,
    cost: f64,
    is_closed: bool,
}

struct Cells<'a> {
    mesh: &'a VolumeMesh,
    to: Berth,
    /// By cell: its node, and one more.
    nodes: RefCell<Vec<u32>>,
    entries: RefCell<Vec<Entry>>,
}

impl Graph for Cells<'_> {
    fn node_count(&self) -> usize {
        self.entries.borrow().len()
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        self.entries.borrow_mut()[node as usize].is_closed = true;
        let own = self.entries.borrow()[node as usize];
        let back = self.mesh.portals.get(own.portal as usize);
        for &(portal, cell) in self.mesh.exits_of(own.cell) {
            let (mut entries, known) = (self.entries.borrow_mut(), &mut self.nodes.borrow_mut()[cell as usize]);
            if *known > 0 && entries[*known as usize - 1].is_closed {
                continue;
            }
            let door = &self.mesh.portals[portal as usize];
            let mut at = door.best_point(own.root, self.to.at);
            let (mut root, mut before) = (own.root, own.before);
            if let Some(back) = back {
                let (a, b) = (back.plane.height(root), back.plane.height(at));
                if !(a * b <= 0.0 && a != b && back.holds(root.lerp(at, a / (a - b)))) {
                    let corner = back.best_point(root, at);
                    before += root.distance(corner);
                    root = corner;
                    at = door.best_point(root, self.to.at);
                }
            }
            let cost = before + root.distance(at);
            let total = cost + at.distance(self.to.at);
            let entry = Entry { cell, portal, at, root, before, cost: total, is_closed: false };
            if *known == 0 {
                entries.push(entry);
                *known = entries.len() as u32;
            } else if total < entries[*known as usize - 1].cost {
                entries[*known as usize - 1] = entry;
            } else {
                continue;
            }
            drop(entries);
            visit(*known - 1, total - own.cost);
        }
    }

    fn estimate(&self, node: u32) -> f64 {
        (*WEIGHT - 1.0) * self.entries.borrow()[node as usize].at.distance(self.to.at)
    }
}

impl VolumeMesh {
    pub fn way(&self, from: DVec3, to: DVec3) -> Option<Way> {
        let (from, to) = (Berth { cell: self.cell_at(from)?, at: from }, Berth { cell: self.cell_at(to)?, at: to });
        (self.island(from.cell) == self.island(to.cell)).then_some(())?;
        let first = Entry { cell: from.cell, portal: u32::MAX, at: from.at, root: from.at, before: 0.0, cost: from.at.distance(to.at), is_closed: false };
        let graph = Cells { mesh: self, to, nodes: vec![0; self.cells.len()].into(), entries: vec![first].into() };
        graph.nodes.borrow_mut()[from.cell as usize] = 1;
        let (mut search, mut expansions) = (Search::new(&graph, Algorithm::AStar, 0, u32::MAX), 0);
        let last = loop {
            let Step::Closed(node) = search.step() else { return None };
            expansions += 1;
            if graph.entries.borrow()[node as usize].cell == to.cell {
                break node;
            }
        };
        let entries = graph.entries.borrow();
        let nodes = std::iter::successors(Some(last), |&node| search.visit(node).from).filter(|&node| node > 0);
        let mut portals: Vec<_> = nodes.map(|node| entries[node as usize]).map(|entry| (entry.portal, entry.cell)).collect();
        portals.reverse();
        Some(Way { corners: self.taut(from, portals, to), expansions })
    }
}
