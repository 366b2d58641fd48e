//! What lies close round an edge is not worth its cells, unless it is all the room that there is. This finds where it is.

use super::obstacle::{Girth, Obstacle};
use super::polytope::Polytope;
use crate::geometry::{Bounds, BoxTree, DVec3, Plane};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// Two ways come from different sides of a hole if the cosine between them is less.
const ACROSS: f64 = 0.3;

/// The thin free slab between two obstacles that a body only just passes between.
struct Slot<'a> {
    normal: DVec3,
    span: [f64; 2],
    other: &'a Obstacle,
}

pub struct Narrows<'a> {
    /// The body's, and that within which room may be given up.
    girths: [Girth; 2],
    obstacles: &'a [&'a Obstacle],
    tree: BoxTree,
    /// By the address of an obstacle, once it has been asked about.
    slots: RefCell<BTreeMap<*const Obstacle, Vec<Slot<'a>>>>,
}

impl<'a> Narrows<'a> {
    pub fn new(girths: [Girth; 2], obstacles: &'a [&'a Obstacle]) -> Self {
        let tree = BoxTree::new(obstacles.iter().map(|obstacle| obstacle.bounds));
        Self { girths, obstacles, tree, slots: RefCell::default() }
    }

    fn near(&self, bounds: Bounds) -> impl Iterator<Item = &'a Obstacle> {
        self.tree.overlapping(&bounds).into_iter().map(|index| self.obstacles[index as usize])
    }

    fn slots_of(&self, own: &Obstacle) -> Vec<Slot<'a>> {
        let [girth, loose] = self.girths;
        let (doubled, widths) =
            (Girth { stretch: 2.0 * girth.stretch, ..girth }, [2.0 * girth.radius, 2.0 * loose.radius]);
        let slot = |other: &'a Obstacle| {
            let (normal, width) = doubled.way(&own.corners, &other.corners, widths).normalize_and_length();
            (widths[0] < width && width < widths[1]).then_some(())?;
            Some(Slot { normal, span: [own.span(girth, normal)[1], other.span(girth, normal)[0]], other })
        };
        self.near(own.bounds.grown(2.0 * loose.half_size())).filter_map(slot).collect()
    }

    /// For a piece that is all close to one obstacle: the plane that grazes that, along a slot which the piece has part of.
    pub fn slot_through(&self, own: &Obstacle, piece: &Polytope, bounds: &Bounds, least: f64) -> Option<Plane> {
        let (mut known, loose) = (self.slots.borrow_mut(), self.girths[1]);
        let reach = bounds.grown(loose.half_size());
        let is_in = |slot: &&Slot| {
            slot.other.bounds.overlaps(&reach) && {
                let [low, high] = piece.span(slot.normal);
                low + least < slot.span[0] && slot.span[0] < high - least && slot.other.touches(loose, &piece.corners)
            }
        };
        let slot = known.entry(own).or_insert_with(|| self.slots_of(own)).iter().find(is_in)?;
        Some(Plane { normal: slot.normal, offset: slot.span[0] })
    }

    /// Whether its centre, or its corner that is farthest from that obstacle, is in a hole whose sides make no slot.
    pub fn is_ringed(&self, own: &Obstacle, piece: &Polytope) -> bool {
        let loose = self.girths[1];
        let gap = |corner: &&DVec3| (loose.way(&own.corners, &[**corner], [0.0, f64::INFINITY]).length()).to_bits();
        let farthest = piece.corners.iter().max_by_key(gap).copied();
        farthest.into_iter().chain([piece.centre()]).any(|point| self.is_in_ring(point))
    }

    fn is_in_ring(&self, point: DVec3) -> bool {
        let loose = self.girths[1];
        let ways = self
            .near(Bounds::of([point]).grown(loose.half_size()))
            .map(|own| loose.way(&own.corners, &[point], [0.0, loose.radius]));
        let sides: SmallVec<[_; 16]> =
            ways.filter(|way| way.length() < loose.radius).map(DVec3::normalize_or_zero).collect();
        let faces = |a: DVec3, b: DVec3| a.dot(b) < ACROSS;
        let has_two_more = |&first: &DVec3| {
            let across = || sides.iter().filter(move |&&side| faces(first, side));
            across().any(|&second| across().any(|&third| faces(second, third)))
        };
        sides.iter().any(has_two_more)
    }
}
