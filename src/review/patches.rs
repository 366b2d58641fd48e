//! Floor cut into small pieces, so that each can be judged alone, and pieces gathered into places again.

use super::sheet::area_in_plan;
use crate::geometry::{Bounds, BoxTree, DVec3, Groups, plan};

/// A larger floor is cut more coarsely than a radius.
const MOST_PIECES: f64 = 200_000.0;

#[derive(Clone)]
pub struct Piece {
    /// With its floor on the left of its edges.
    pub corners: plan::Corners,
    pub at: DVec3,
    pub area: f64,
}

/// Pieces that touch.
pub struct Patch {
    /// Into the pieces that it was gathered from.
    pub members: Vec<usize>,
    /// The one nearest to its centre.
    pub middle: usize,
    pub area: f64,
    pub bounds: Bounds,
}

pub fn piece_size(area: f64, radius: f64) -> f64 {
    (area / MOST_PIECES).sqrt().max(radius)
}

/// Of a convex polygon, as far as it is within some bounds in plan.
pub fn cut(corners: &[DVec3], size: f64, within: &Bounds) -> Vec<Piece> {
    let strips = |corners: &[DVec3], axis: usize| {
        let Bounds { min, max } = Bounds::of(corners.iter().copied());
        let [first, last] = [min[axis].max(within.min[axis]), max[axis].min(within.max[axis])].map(|end| end / size);
        let strip = |strip: i32| {
            let start = f64::from(strip) * size;
            plan::clip(&plan::clip(corners, |at| at[axis] - start), |at| start + size - at[axis])
        };
        (first.floor() as i32..last.ceil() as i32).map(strip).collect::<Vec<_>>()
    };
    let mut pieces = Vec::new();
    for corners in strips(corners, 0).iter().flat_map(|strip| strips(strip, 2)) {
        let (at, area) = (corners.iter().sum::<DVec3>() / corners.len() as f64, area_in_plan(&corners));
        pieces.extend((area > 1e-9).then_some(Piece { corners, at, area }));
    }
    pieces
}

impl Piece {
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.corners.iter().copied())
    }
}

pub fn tree_of(pieces: &[&Piece]) -> BoxTree {
    BoxTree::new(pieces.iter().map(|piece| piece.bounds()))
}

/// Pieces touch if they are within `room` along each axis.
pub fn gather(pieces: &[&Piece], room: DVec3) -> Vec<Patch> {
    let (tree, mut groups) = (tree_of(pieces), Groups::new(pieces.len()));
    for (piece, index) in pieces.iter().zip(0..) {
        tree.overlapping(&piece.bounds().grown(room)).iter().for_each(|&other| groups.join(index, other));
    }
    let (numbers, count) = groups.numbered();
    let mut all = vec![Vec::new(); count];
    numbers.iter().enumerate().for_each(|(piece, &group)| all[group as usize].push(piece));
    let patch = |members: Vec<usize>| {
        let (mut area, mut moment, mut bounds) = (0.0, DVec3::ZERO, Bounds::EMPTY);
        for piece in members.iter().map(|&member| pieces[member]) {
            (area, moment, bounds) = (area + piece.area, moment + piece.at * piece.area, bounds.union(piece.bounds()));
        }
        let apart = |member: usize| pieces[member].at.distance_squared(moment / area);
        let middle = members.iter().fold(members[0], |best, &own| if apart(own) < apart(best) { own } else { best });
        Patch { members, middle, area, bounds }
    };
    all.into_iter().map(patch).collect()
}
