//! How long an engine's bot takes from one place to another, by its navmesh and some links.

use super::sheet::{Footing, Sheet};
use crate::geometry::{DVec3, Vec3Swizzles, plan};
use crate::navmesh::pull_taut;
use crate::search::Queue;

pub struct Routes<'a> {
    sheet: &'a Sheet,
    /// By triangle: where each link starts, where it ends, and its cost in metres of running.
    leaving: Vec<Vec<(DVec3, Footing, f64)>>,
    /// The ends and costs of the links that are much quicker than a run.
    quick: Vec<(DVec3, f64)>,
}

#[derive(Clone, Copy)]
struct Arrival {
    at: Footing,
    cost: f64,
    /// Into the arrivals that have been taken up.
    after: usize,
    by: Passage,
}

#[derive(Clone, Copy)]
enum Passage {
    Portal([DVec3; 2]),
    /// From there, at that cost.
    Link(DVec3, f64),
}

/// Where the straight way to a goal comes nearest to passing through a portal.
fn passing([right, left]: [DVec3; 2], from: DVec3, goal: DVec3) -> DVec3 {
    let ([start, end], points) = ([right.xz(), left.xz()], [from.xz(), goal.xz()]);
    let [before, after] = points.map(|point| plan::side(start, end, point).abs());
    right.lerp(left, plan::nearest_share(start, end, points[0].lerp(points[1], before / (before + after + 1e-12))))
}

impl<'a> Routes<'a> {
    pub fn new(sheet: &'a Sheet) -> Self {
        Self { sheet, leaving: vec![Vec::new(); sheet.triangles.len()], quick: Vec::new() }
    }

    pub fn add(&mut self, [from, to]: [Footing; 2], cost: f64) {
        self.leaving[from.triangle as usize].push((from.at, to, cost));
        self.quick.extend((2.0 * cost < from.at.xz().distance(to.at.xz())).then_some((to.at, cost)));
    }

    /// In metres of running, by A* and the funnel, as an engine would find it.
    pub fn cost(&self, [from, to]: [Footing; 2]) -> Option<f64> {
        let apart = |a: DVec3, b: DVec3| a.xz().distance(b.xz());
        let least = self.quick.iter().map(|&(end, cost)| cost + apart(end, to.at)).fold(f64::INFINITY, f64::min);
        let (mut queue, mut taken, mut is_taken) = (Queue::default(), Vec::new(), vec![false; self.leaving.len()]);
        let mut offered = vec![Arrival { at: from, cost: 0.0, after: 0, by: Passage::Link(from.at, 0.0) }];
        queue.push(0.0, 0_u32);
        while let Some(next) = queue.pop() {
            let here @ Arrival { at: Footing { triangle, at }, cost, .. } = offered[next as usize];
            if std::mem::replace(&mut is_taken[triangle as usize], true) {
                continue;
            }
            taken.push(here);
            if triangle == to.triangle {
                return Some(pulled_cost(&taken, to.at));
            }
            let mut offer = |end: Footing, added: f64, by: Passage| {
                if !is_taken[end.triangle as usize] {
                    queue.push(cost + added + apart(end.at, to.at).min(least), offered.len() as u32);
                    offered.push(Arrival { at: end, cost: cost + added, after: taken.len() - 1, by });
                }
            };
            for portal in &self.sheet.portals[triangle as usize] {
                let end = Footing { triangle: portal.to, at: passing(portal.ends, at, to.at) };
                offer(end, apart(at, end.at), Passage::Portal(portal.ends));
            }
            for &(start, end, cost) in &self.leaving[triangle as usize] {
                offer(end, apart(at, start) + cost, Passage::Link(start, cost));
            }
        }
        None
    }
}

/// Of the way to the last arrival and on to the goal, with each walk pulled taut.
fn pulled_cost(taken: &[Arrival], goal: DVec3) -> f64 {
    let (mut index, mut end, mut portals, mut sum) = (taken.len() - 1, goal, Vec::new(), 0.0);
    loop {
        match taken[index].by {
            Passage::Portal(ends) => portals.push(ends),
            Passage::Link(start, cost) => {
                portals.reverse();
                sum += cost + plan::length(&pull_taut(taken[index].at.at, &portals, end));
                (end, portals) = (start, Vec::new());
            }
        }
        if index == 0 {
            return sum;
        }
        index = taken[index].after;
    }
}
