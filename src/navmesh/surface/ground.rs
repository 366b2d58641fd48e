//! The level's own faces under one polygon, and where a line or a triangle strays from them.

use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::navmesh::Terrain;

/// Shares of the allowance: for a sample's height; for its distance from a riser, where no one height is right; and
/// for the bulge of a face. What they leave is for the ground between two samples.
const UPRIGHT: f64 = 0.7;
const BESIDE: f64 = 0.45;
const BULGE: f64 = 0.05;
/// Cells between the samples of a first look, which finds most of what is wrong for a fraction of the work.
const COARSE: f64 = 4.0;

pub struct Ground<'a> {
    terrain: &'a Terrain,
    polygon: u32,
    /// Half a step, or for a body that takes next to none, half a cell.
    allowance: f64,
    /// Of the steepest ground.
    gradient: f64,
}

impl<'a> Ground<'a> {
    pub fn under(terrain: &'a Terrain, polygon: u32) -> Self {
        let allowance = terrain.body.step_height.max(terrain.mesh.cell) / 2.0;
        Self { terrain, polygon, allowance, gradient: terrain.mover().slope.gradient }
    }

    pub fn flatness(&self) -> f64 {
        BULGE * self.allowance
    }

    /// Over a crack, it is the navmesh's own.
    fn height(&self, point: DVec2) -> f64 {
        let Terrain { level, mesh, body, .. } = self.terrain;
        let (about, doubt) = (mesh.spot(self.polygon, point).at, mesh.step + body.radius * self.gradient);
        let (lowest, highest) = (about.y - doubt, about.y + doubt.min(0.7 * body.least_height()));
        let near = level.near(&Bounds { min: about.with_y(lowest), max: about.with_y(highest) });
        near.top_face(point, lowest..=highest).map_or(about.y, |face| face.point.y)
    }

    /// The lowest and the highest ground that is beside a point.
    fn range(&self, point: DVec2) -> (f64, f64) {
        let reach = self.beside();
        let heights = plan::compass(8).map(|way| self.height(point + way * reach));
        heights.fold((f64::MAX, f64::MIN), |(lowest, highest), height| (lowest.min(height), highest.max(height)))
    }

    fn beside(&self) -> f64 {
        (BESIDE * self.allowance).min(self.terrain.mesh.cell)
    }

    /// Where a vertex belongs: on the ground, or at a riser, half way up it.
    pub fn corner(&self, point: DVec2) -> DVec3 {
        let (lowest, highest) = self.range(point);
        let is_riser = highest - lowest > (UPRIGHT * self.allowance).max(2.0 * self.beside() * self.gradient);
        plan::lift(point, if is_riser { lowest.midpoint(highest) } else { self.height(point) })
    }

    /// By how much a point is above or below the ground, if that is too much.
    fn error(&self, point: DVec3) -> Option<f64> {
        let error = (point.y - self.height(point.xz())).abs();
        let is_at_riser = || {
            let (lowest, highest) = self.range(point.xz());
            (lowest..=highest).contains(&point.y)
        };
        (error > UPRIGHT * self.allowance && !is_at_riser()).then_some(error)
    }

    /// The vertex that would do most good, of the samples that are taken at some spacing. None if all are near enough.
    fn worst<Samples: Iterator<Item = DVec3>>(&self, corners: &[DVec3], at: impl Fn(f64) -> Samples) -> Option<DVec3> {
        let (heights, cell) = (self.terrain.mesh.ground(self.polygon), self.terrain.mesh.cell);
        let is_near = |corner: &DVec3| (corner.y - heights.lowest).abs() <= UPRIGHT * self.allowance;
        if heights.lowest == heights.highest && corners.iter().all(is_near) {
            return None;
        }
        // No vertex is put right beside another, so that the refining ends whatever the ground.
        let is_apart = |point: &DVec3| corners.iter().all(|corner| corner.xz().distance(point.xz()) > cell / 4.0);
        [COARSE * cell, cell.min(self.allowance / 2.0)].into_iter().find_map(|spacing| {
            let errors = at(spacing).filter(is_apart).filter_map(|point| Some((self.error(point)?, point)));
            errors.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| self.corner(point.xz()))
        })
    }

    /// The vertices that a line needs between its ends, in order.
    pub fn bends(&self, ends @ [from, to]: [DVec3; 2]) -> Vec<DVec3> {
        let Some(bend) = self.worst(&ends, |spacing| between(from, to, spacing / 2.0)) else { return Vec::new() };
        [self.bends([from, bend]), vec![bend], self.bends([bend, to])].concat()
    }

    /// One that a triangle needs inside it.
    pub fn lack(&self, mut corners: [DVec3; 3]) -> Option<DVec3> {
        let opposite = |at: usize| corners[(at + 1) % 3].xz().distance(corners[(at + 2) % 3].xz());
        let widest = (0..3).max_by(|&a, &b| opposite(a).total_cmp(&opposite(b))).unwrap_or(0);
        corners.rotate_left(widest);
        let [apex, from, to] = corners;
        let thinnest = self.terrain.mesh.cell / 4.0;
        let foot = plan::nearest_share(from.xz(), to.xz(), apex.xz());
        // Rows stand on the longest side, so that a long, thin triangle is sampled all along.
        let samples = |spacing: f64| {
            between(from, to, spacing).flat_map(move |base| {
                let share = plan::nearest_share(from.xz(), to.xz(), base.xz());
                let top = if share < foot {
                    from.lerp(apex, share / foot)
                } else {
                    to.lerp(apex, (1.0 - share) / (1.0 - foot))
                };
                // A vertex on a side would make a face with no area.
                between(base, top, spacing).filter(move |_| base.xz().distance(top.xz()) > thinnest)
            })
        };
        self.worst(&corners, samples)
    }
}

/// The middles of equal pieces of a line, of which there is at least one.
fn between(from: DVec3, to: DVec3, spacing: f64) -> impl Iterator<Item = DVec3> {
    let pieces = (from.xz().distance(to.xz()) / spacing).ceil().max(1.0);
    (0..pieces as u32).map(move |piece| from.lerp(to, (f64::from(piece) + 0.5) / pieces))
}
