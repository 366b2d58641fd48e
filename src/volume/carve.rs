//! Cuts one tile's space by planes that graze its obstacles, until each piece is free or is given up, and joins the
//! free ones again wherever the result is convex.

use super::obstacle::{Girth, Obstacle};
use super::polytope::{ON, Polytope};
use crate::geometry::{Bounds, DVec3, Plane};
use smallvec::SmallVec;

pub fn knob(name: &str, usual: f64) -> f64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}
macro_rules! knobs { ($($name:ident = $value:expr;)*) => { $(pub static $name: std::sync::LazyLock<f64> = std::sync::LazyLock::new(|| knob(stringify!($name), $value));)* } }
knobs! { SLACK = 0.25; FEW = 12.0; TRIED = 6.0; EMPTY = 0.7; PER_TILE = 256.0; WEIGHT = 1.0; BASE = 1.0; EDGES = 1.0; PULLS = 4.0; }
pub static NODES: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);

type Near<'a> = SmallVec<[&'a Obstacle; 16]>;

pub struct Carver<'a> {
    /// With its skin.
    pub girth: Girth,
    pub skin: f64,
    pub is_free: &'a dyn Fn(DVec3) -> bool,
    pub cells: Vec<Polytope>,
}

impl Carver<'_> {
    /// `near` are all the obstacles that may reach into it.
    pub fn carve(&mut self, piece: Polytope, mut near: Near) {
        NODES.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        let (bounds, bare) = (piece.bounds(), self.girth.grown(-self.skin / 2.0));
        let reach = bounds.grown(bare.half_size());
        near.retain(|obstacle| obstacle.bounds.overlaps(&reach));
        let loose = self.girth.grown(*SLACK * self.girth.radius);
        if near.iter().any(|obstacle| obstacle.covers(loose, &piece.corners, &bounds)) {
            return;
        }
        if near.len() <= *FEW as usize {
            near.retain(|obstacle| obstacle.touches(bare, &piece.corners));
        }
        if near.is_empty() {
            self.cells.extend((self.is_free)(piece.centre()).then_some(piece));
            return;
        }
        let Some(plane) = self.best_plane(&piece, &bounds, &near) else { return };
        let mut firsts = [0; 2];
        for (first, side) in firsts.iter_mut().zip([plane, plane.flipped()]) {
            *first = self.cells.len();
            let reaches = |obstacle: &&Obstacle| obstacle.span(bare, side.normal)[0] < side.offset;
            if let Some(part) = piece.behind(side) {
                self.carve(part, near.iter().copied().filter(reaches).collect());
            }
        }
        self.join(firsts, plane);
    }

    fn best_plane(&self, piece: &Polytope, bounds: &Bounds, near: &[&Obstacle]) -> Option<Plane> {
        let (mut best, mut least, half_skin) = (None, f64::INFINITY, self.skin / 2.0);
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
                let mut cost = share * behind + (1.0 - share) * ahead + (*BASE) * (behind + ahead - near.len() as f64).max(0.0);
                cost *= if behind == 0.0 || ahead == 0.0 { *EMPTY } else { 1.0 };
                if cost < least {
                    (best, least) = (Some(Plane { normal, offset }), cost);
                }
            }
        };
        for obstacle in near.iter().take(*TRIED as usize) {
            try_along(obstacle, obstacle.normal);
            if *EDGES > 0.0 {
                obstacle.edge_normals().for_each(|normal| try_along(obstacle, normal));
            }
        }
        for axis in 0..3 {
            let order = |end: fn(&Bounds) -> DVec3| move |a: &&&Obstacle, b: &&&Obstacle| end(&a.bounds)[axis].total_cmp(&end(&b.bounds)[axis]);
            let ends = [near.iter().min_by(order(|own| own.min)), near.iter().max_by(order(|own| own.max))];
            ends.into_iter().flatten().for_each(|obstacle| try_along(obstacle, DVec3::AXES[axis]));
        }
        let _ = bounds;
        best.or_else(|| self.bevel(piece, near[0]))
    }

    /// The plane that grazes an obstacle, and cuts off the corner of a piece that is farthest from it.
    fn bevel(&self, piece: &Polytope, obstacle: &Obstacle) -> Option<Plane> {
        let ways = piece.corners.chunks(1).map(|corner| self.girth.way(&obstacle.corners, corner, [0.0, f64::INFINITY]));
        let normal = ways.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?.try_normalize()?;
        let (offset, [low, high]) = (obstacle.span(self.girth, normal)[1], piece.span(normal));
        (low + ON < offset && offset < high - ON).then_some(Plane { normal, offset })
    }

    /// Across a plane: the cells behind it start at the first index, and those in front at the second.
    fn join(&mut self, [first, mut second]: [usize; 2], plane: Plane) {
        let lies_on = |cell: &Polytope, side: Plane| cell.planes().any(|own| own == side);
        for behind in first..second.min(self.cells.len()) {
            if !lies_on(&self.cells[behind], plane) {
                continue;
            }
            let joined = (second..self.cells.len()).find_map(|ahead| {
                lies_on(&self.cells[ahead], plane.flipped()).then_some(())?;
                Some((ahead, self.cells[behind].joined(&self.cells[ahead], plane)?))
            });
            if let Some((ahead, whole)) = joined {
                self.cells[behind] = whole;
                self.cells.swap_remove(ahead);
            }
        }
        second += 0;
        let _ = second;
    }
}
