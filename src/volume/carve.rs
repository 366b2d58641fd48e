//! Cuts one tile's space by planes that graze its obstacles, until each piece is free or is given up, and joins the
//! free ones again wherever the result is convex.

use super::narrows::Narrows;
use super::obstacle::{Girth, Obstacle};
use super::polytope::{ON, Polytope};
use super::room::Room;
use crate::geometry::{Bounds, DVec3, Plane};
use smallvec::SmallVec;

/// In radii: what is all this near to one obstacle is given up, unless it is in a narrow place. What is nearer still
/// always is.
const SLACK: f64 = 0.5;
const LEAST_SLACK: f64 = 0.02;
/// With no more obstacles than this, each is tested against the piece itself.
const FEW: usize = 12;
/// The planes of so many of the largest are tried.
const TRIED: usize = 6;
/// The share of its cost that is counted for a cut which leaves one side free.
const FREEING: f64 = 0.7;
/// A piece that has been cut so often is a speck.
const DEEPEST: u32 = 200;

type Near<'a> = SmallVec<[&'a Obstacle; 16]>;

pub struct Carver<'a> {
    room: Room<'a>,
    /// With its skin.
    girth: Girth,
    narrows: Narrows<'a>,
    free: Vec<Polytope>,
}

impl<'a> Carver<'a> {
    /// Round all that bears on a plot.
    pub fn reach(room: Room, plot: Bounds) -> Bounds {
        plot.grown(room.girth().grown(SLACK * room.body.radius).half_size())
    }

    /// The largest obstacles come first.
    pub fn free_parts(room: Room<'a>, pieces: Vec<Polytope>, obstacles: &'a [&'a Obstacle]) -> Vec<Polytope> {
        let narrows = Narrows::new([room.girth(), room.girth().grown(SLACK * room.body.radius)], obstacles);
        let mut carver = Self { room, girth: room.girth(), narrows, free: Vec::new() };
        pieces.into_iter().for_each(|piece| carver.carve(piece, obstacles.into(), 0));
        carver.free
    }

    /// `near` are all the obstacles that may reach into it.
    fn carve(&mut self, piece: Polytope, mut near: Near, depth: u32) {
        let (bounds, bare) = (piece.bounds(), self.girth.grown(-self.room.skin() / 2.0));
        let reach = bounds.grown(bare.half_size());
        near.retain(|obstacle| obstacle.bounds.overlaps(&reach));
        let [loose, snug] = [SLACK, LEAST_SLACK].map(|slack| self.girth.grown(slack * self.room.body.radius));
        let covering =
            |girth: Girth| near.iter().copied().find(|obstacle| obstacle.covers(girth, &piece.corners, &bounds));
        let mut slot = None;
        if let Some(cover) = covering(loose) {
            if covering(snug).is_some() {
                return;
            }
            slot = self.narrows.slot_through(cover, &piece, &bounds, self.room.skin() / 2.0);
            if slot.is_none() && cover.touches(bare, &piece.corners) && !self.narrows.is_ringed(cover, &piece) {
                return;
            }
        }
        if near.len() <= FEW {
            near.retain(|obstacle| obstacle.touches(bare, &piece.corners));
        }
        let bevel = || near.iter().find_map(|obstacle| self.bevel(&piece, obstacle));
        let cut = || slot.or_else(|| self.best_plane(&piece, &near)).or_else(bevel);
        let Some(plane) = (!near.is_empty() && depth < DEEPEST).then(cut).flatten() else {
            // Many obstacles may be near to a piece that none touches.
            let is_free = !near.iter().any(|obstacle| obstacle.touches(bare, &piece.corners));
            self.free.extend((is_free && self.room.is_open_at(piece.centre())).then_some(piece));
            return;
        };
        let mut firsts = [0; 2];
        for (first, side) in firsts.iter_mut().zip([plane, plane.flipped()]) {
            *first = self.free.len();
            let reaches = |obstacle: &&Obstacle| obstacle.span(bare, side.normal)[0] < side.offset;
            if let Some(part) = piece.behind(side) {
                self.carve(part, near.iter().copied().filter(reaches).collect(), depth + 1);
            }
        }
        self.join(firsts, plane);
    }

    /// As for a bounding hierarchy, a side costs its share of the piece for each obstacle that is left in it. One
    /// that is left in both costs as much again.
    fn best_plane(&self, piece: &Polytope, near: &[&Obstacle]) -> Option<Plane> {
        let (mut best, mut least, half_skin) = (None, f64::INFINITY, self.room.skin() / 2.0);
        let mut try_along = |obstacle: &Obstacle, normal: DVec3| {
            let ([low, high], offsets) = (piece.span(normal), obstacle.span(self.girth, normal));
            for offset in offsets.into_iter().filter(|&offset| low + half_skin < offset && offset < high - half_skin) {
                let (mut behind, mut ahead) = (0.0, 0.0);
                for other in near {
                    let [from, to] = other.span(self.girth, normal);
                    behind += f64::from(u8::from(from < offset - half_skin));
                    ahead += f64::from(u8::from(to > offset + half_skin));
                }
                let share = (offset - low) / (high - low);
                let mut cost = share * behind + (1.0 - share) * ahead + (behind + ahead - near.len() as f64).max(0.0);
                cost *= if behind == 0.0 || ahead == 0.0 { FREEING } else { 1.0 };
                if cost < least {
                    (best, least) = (Some(Plane { normal, offset }), cost);
                }
            }
        };
        for obstacle in near.iter().take(TRIED) {
            try_along(obstacle, obstacle.normal);
            obstacle.edge_normals().for_each(|normal| try_along(obstacle, normal));
        }
        for (axis, normal) in DVec3::AXES.into_iter().enumerate() {
            let first = near.iter().min_by(|a, b| a.bounds.min[axis].total_cmp(&b.bounds.min[axis]));
            let last = near.iter().max_by(|a, b| a.bounds.max[axis].total_cmp(&b.bounds.max[axis]));
            first.into_iter().chain(last).for_each(|obstacle| try_along(obstacle, normal));
        }
        best
    }

    /// The plane that grazes an obstacle, and cuts off the corner of a piece that is farthest from it.
    fn bevel(&self, piece: &Polytope, obstacle: &Obstacle) -> Option<Plane> {
        let ways =
            piece.corners.chunks(1).map(|corner| self.girth.way(&obstacle.corners, corner, [0.0, f64::INFINITY]));
        let normal = ways.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?.try_normalize()?;
        let (offset, [low, high]) = (obstacle.span(self.girth, normal)[1], piece.span(normal));
        (low + ON < offset && offset < high - ON).then_some(Plane { normal, offset })
    }

    /// Across a plane: the pieces behind it start at the first index, and those in front at the second.
    fn join(&mut self, [first, second]: [usize; 2], plane: Plane) {
        let lies_on = |piece: &Polytope, side: Plane| piece.planes().any(|own| own == side);
        for behind in first..second {
            if !lies_on(&self.free[behind], plane) {
                continue;
            }
            let joined = (second..self.free.len()).find_map(|ahead| {
                lies_on(&self.free[ahead], plane.flipped()).then_some(())?;
                Some((ahead, self.free[behind].joined(&self.free[ahead], plane)?))
            });
            if let Some((ahead, whole)) = joined {
                self.free[behind] = whole;
                self.free.swap_remove(ahead);
            }
        }
    }
}
