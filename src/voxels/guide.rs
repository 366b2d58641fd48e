//! How far the goal is through free space, as if the body could fly. The search for it runs backward from the goal, and
//! only as far as it is asked.

use super::leaves::Leaves;
use crate::geometry::{DVec3, Vec3Swizzles};
use crate::level::Level;
use crate::search::{Algorithm, Search, Step};
use std::collections::BTreeMap;

/// A metre upward counts as this many in plan.
const CLIMBING: f64 = 0.5;
/// Of the leaves along the way, every so many is looked at.
const STRIDE: usize = 3;

pub struct Guide<'a> {
    level: &'a Level,
    leaves: &'a Leaves<'a>,
    search: Search<'a, Leaves<'a>>,
    /// By leaf: the metres from its point to the goal.
    known: BTreeMap<u32, f64>,
}

/// The first corner of the way to the goal, and the metres that are left from there.
#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    pub corner: DVec3,
    rest: f64,
}

impl Bearing {
    pub fn straight_to(corner: DVec3) -> Self {
        Self { corner, rest: 0.0 }
    }

    pub fn from(&self, point: DVec3) -> f64 {
        point.xz().distance(self.corner.xz()) + CLIMBING * (self.corner.y - point.y).max(0.0) + self.rest
    }
}

impl<'a> Guide<'a> {
    /// `leaves` run from the goal to the start.
    pub fn new(level: &'a Level, leaves: &'a Leaves<'a>) -> Self {
        let search = Search::new(leaves, Algorithm::AStar, leaves.octree.leaf_at(leaves.from).index, u32::MAX);
        Self { level, leaves, search, known: BTreeMap::new() }
    }

    /// Voxels may close a door that the body fits through, so where they know no way, it is the straight one.
    pub fn bearing(&mut self, point: DVec3) -> Bearing {
        let (octree, straight) = (self.leaves.octree, Bearing::straight_to(self.leaves.from));
        if self.level.is_clear(point, straight.corner) {
            return straight;
        }
        let Some(leaf) = octree.entrance(self.level, point, 0.0).map(|at| octree.leaf_at(at).index) else {
            return straight;
        };
        while !self.search.visit(leaf).closed {
            if self.search.step() == Step::NoPath {
                return straight;
            }
        }
        let corner = self.last_in_sight(point, leaf);
        Bearing { corner: self.point_of(corner), rest: self.metres_from(corner) }
    }

    fn point_of(&self, leaf: u32) -> DVec3 {
        self.leaves.point_of(self.leaves.octree.node(leaf))
    }

    /// Along the way from a leaf to the goal. It is farther on than that leaf, if any is.
    fn last_in_sight(&self, point: DVec3, leaf: u32) -> u32 {
        let mut onward =
            std::iter::successors(Some(leaf), |&leaf| self.search.visit(leaf).from).skip(1).step_by(STRIDE);
        let first = onward.next().unwrap_or(leaf);
        onward.take_while(|&leaf| self.level.is_clear(point, self.point_of(leaf))).last().unwrap_or(first)
    }

    fn metres_from(&mut self, leaf: u32) -> f64 {
        let (mut corners, mut last) = (Vec::new(), leaf);
        let mut bearing = loop {
            let at = self.point_of(last);
            if let Some(&rest) = self.known.get(&last) {
                break Bearing { corner: at, rest };
            }
            corners.push(last);
            if self.search.visit(last).from.is_none() || self.level.is_clear(at, self.leaves.from) {
                break Bearing::straight_to(self.leaves.from);
            }
            last = self.last_in_sight(at, last);
        };
        for leaf in corners.into_iter().rev() {
            bearing = Bearing { corner: self.point_of(leaf), rest: bearing.from(self.point_of(leaf)) };
            self.known.insert(leaf, bearing.rest);
        }
        bearing.rest
    }
}
