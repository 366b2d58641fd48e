//! A k-d tree of nodes that works under any norm, and from which nodes can be taken.

use super::Norm;
use crate::geometry::{Bounds, DVec3};
use std::ops::Range;

const NONE: u32 = u32::MAX;

/// The entry in the middle of a range of `entries` splits it, and speaks for all of it.
pub struct NodeTree {
    norm: Norm,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    at: DVec3,
    /// `NONE` once taken.
    node: u32,
    bounds: Bounds,
    /// The lowest node left in the range: it settles ties, and marks a range as spent.
    lowest: u32,
}

fn middle(range: &Range<usize>) -> usize {
    range.start + range.len() / 2
}

fn halves(range: &Range<usize>) -> [Range<usize>; 2] {
    [range.start..middle(range), middle(range) + 1..range.end]
}

impl NodeTree {
    pub fn new(nodes: impl Iterator<Item = (u32, DVec3)>, norm: Norm) -> Self {
        let entries: Vec<_> = nodes.map(|(node, at)| Entry { at, node, bounds: Bounds::EMPTY, lowest: node }).collect();
        let mut tree = Self { norm, entries };
        tree.build(0..tree.entries.len());
        tree
    }

    fn build(&mut self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        let entries = &mut self.entries[range.clone()];
        let bounds = Bounds::of(entries.iter().map(|entry| entry.at));
        let axis = bounds.size().max_position();
        let by_axis = |a: &Entry, b: &Entry| a.at[axis].total_cmp(&b.at[axis]).then(a.node.cmp(&b.node));
        entries.select_nth_unstable_by(range.len() / 2, by_axis).1.bounds = bounds;
        halves(&range).into_iter().for_each(|half| self.build(half));
        self.refresh(&range);
    }

    fn lowest(&self, range: &Range<usize>) -> u32 {
        if range.is_empty() { NONE } else { self.entries[middle(range)].lowest }
    }

    fn refresh(&mut self, range: &Range<usize>) {
        let [left, right] = halves(range).map(|half| self.lowest(&half));
        let entry = &mut self.entries[middle(range)];
        entry.lowest = entry.node.min(left).min(right);
    }

    /// No node left in the range is nearer, nor as near with a lower number.
    fn best_case(&self, range: &Range<usize>, from: DVec3) -> (f64, u32) {
        match self.lowest(range) {
            NONE => (f64::INFINITY, NONE),
            lowest => {
                let Bounds { min, max } = self.entries[middle(range)].bounds;
                (self.norm.length(from - from.clamp(min, max)), lowest)
            }
        }
    }

    /// Takes out the nearest node. Ties go to the lowest number.
    pub fn take_nearest(&mut self, from: DVec3) -> Option<u32> {
        let (node, position) = self.find(from, &|_| true)?;
        self.remove(0..self.entries.len(), position);
        Some(node)
    }

    pub fn nearest_where(&self, from: DVec3, is_wanted: &impl Fn(u32) -> bool) -> Option<u32> {
        Some(self.find(from, is_wanted)?.0)
    }

    /// The nearest node that is wanted, and its place in `entries`.
    fn find(&self, from: DVec3, is_wanted: &impl Fn(u32) -> bool) -> Option<(u32, usize)> {
        let (mut best, all) = (((f64::INFINITY, NONE), 0), 0..self.entries.len());
        if self.lowest(&all) != NONE {
            self.seek(&all, from, is_wanted, &mut best);
        }
        (best.0.1 != NONE).then_some((best.0.1, best.1))
    }

    fn seek(
        &self,
        range: &Range<usize>,
        from: DVec3,
        is_wanted: &impl Fn(u32) -> bool,
        best: &mut ((f64, u32), usize),
    ) {
        let entry = &self.entries[middle(range)];
        if entry.node != NONE {
            let rank = (self.norm.length(entry.at - from), entry.node);
            if rank < best.0 && is_wanted(entry.node) {
                *best = (rank, middle(range));
            }
        }
        let mut halves = halves(range).map(|half| (self.best_case(&half, from), half));
        if halves[1].0 < halves[0].0 {
            halves.reverse();
        }
        for (best_case, half) in halves {
            if best_case < best.0 {
                self.seek(&half, from, is_wanted, best);
            }
        }
    }

    fn remove(&mut self, range: Range<usize>, position: usize) {
        match halves(&range).into_iter().find(|half| half.contains(&position)) {
            Some(half) => self.remove(half, position),
            None => self.entries[position].node = NONE,
        }
        self.refresh(&range);
    }

    /// Takes out every node that is strictly nearer than `radius`.
    pub fn take_within(&mut self, from: DVec3, radius: f64, taken: &mut impl FnMut(u32)) {
        self.sweep(0..self.entries.len(), from, radius, taken);
    }

    fn sweep(&mut self, range: Range<usize>, from: DVec3, radius: f64, taken: &mut impl FnMut(u32)) {
        if self.best_case(&range, from).0 >= radius {
            return;
        }
        let entry = &mut self.entries[middle(&range)];
        if entry.node != NONE && self.norm.length(entry.at - from) < radius {
            taken(std::mem::replace(&mut entry.node, NONE));
        }
        halves(&range).into_iter().for_each(|half| self.sweep(half, from, radius, taken));
        self.refresh(&range);
    }
}
