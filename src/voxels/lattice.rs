//! Where the voxels lie, and which of them a triangle blocks.

use crate::geometry::{Bounds, DVec3, rounded};
use crate::input::{Field, Refusal, grouped, limits};
use crate::level::{Level, Triangle};
use crate::motion::Body;
use glam::IVec3;

/// The cell, in radii, unless the level would then need more than so many nodes.
const USUAL_CELL: f64 = 1.25;
const USUAL_NODES: f64 = 2e6;
/// About how many nodes an octree has for each cell's worth of surface.
const NODES_PER_FACE: f64 = 3.0;
/// The lattice is shifted by this share of a cell, so that the round numbers of a level do not fall between voxels.
const SHIFT: f64 = 0.37;

#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub origin: DVec3,
    pub cell: f64,
    pub counts: IVec3,
    /// A voxel is blocked by what comes this near. For a flyer it is half the body, whose middle is then safe anywhere
    /// in a free voxel.
    pub margin: DVec3,
}

/// A cube of voxels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cube {
    pub corner: IVec3,
    pub side: i32,
}

impl Lattice {
    /// Over a level and its anchors, with a layer of free space all round.
    pub fn fit(level: &Level, body: &Body, cell: Option<f64>, field: &Field) -> Result<Self, Refusal> {
        let area: f64 = level.triangles().map(Triangle::area).sum();
        let cell_for = |nodes: f64| (NODES_PER_FACE * area / nodes).sqrt();
        let cell = cell.unwrap_or((USUAL_CELL * body.radius).max(rounded(cell_for(USUAL_NODES), 2)));
        if cell < cell_for(limits::OCTREE_NODES) {
            return Err(field.refuse(format!(
                "would need about {} nodes; the limit is {}. On this level, {:.2} m or more will do.",
                grouped((NODES_PER_FACE * area / (cell * cell)).round()),
                grouped(limits::OCTREE_NODES),
                cell_for(limits::OCTREE_NODES) + 0.005
            )));
        }
        let half_body = DVec3::new(body.radius, body.height / 2.0, body.radius);
        let bounds = level.settings.anchors.iter().fold(level.bounds(), |bounds, anchor| bounds.with(anchor.at.into()));
        let Bounds { min, max } = bounds.grown(half_body + (1.0 + SHIFT) * cell);
        let counts = ((max - min) / cell).ceil().as_ivec3() + 1;
        Ok(Self { origin: min, cell, counts, margin: if body.fly_speed > 0.0 { half_body } else { DVec3::ZERO } })
    }

    /// The level's faces, and those of its hazards and of its props' sweeps.
    pub fn blockers(level: &Level) -> impl Iterator<Item = &Triangle> {
        let hulls = level.hazards.hulls.iter().chain(&level.props.sweeps.hulls);
        level.triangles().chain(hulls.flat_map(|hull| &hull.faces))
    }

    pub fn voxel_count(&self) -> u64 {
        self.counts.to_array().into_iter().fold(1, |product, count| (count as u64).saturating_mul(product))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.origin, max: self.origin + self.counts.as_dvec3() * self.cell }
    }

    /// The one at a point, or the nearest.
    pub fn voxel_at(&self, point: DVec3) -> IVec3 {
        ((point - self.origin) / self.cell).floor().as_ivec3().clamp(IVec3::ZERO, self.counts - 1)
    }

    pub fn holds(&self, voxel: IVec3) -> bool {
        voxel.cmpge(IVec3::ZERO).all() && voxel.cmplt(self.counts).all()
    }

    /// Of the part of a cube that is in the lattice.
    pub fn bounds_of(&self, cube: Cube) -> Bounds {
        let [min, max] = [cube.corner, (cube.corner + cube.side).min(self.counts)];
        Bounds { min: self.origin + min.as_dvec3() * self.cell, max: self.origin + max.as_dvec3() * self.cell }
    }

    pub fn centre_of(&self, voxel: IVec3) -> DVec3 {
        self.origin + (voxel.as_dvec3() + 0.5) * self.cell
    }

    /// By separating axes: those of the box, the triangle's normal, and the cross products of their edges.
    pub fn is_blocked_by(&self, cube: Cube, triangle: &Triangle) -> bool {
        let bounds = self.bounds_of(cube).grown(self.margin);
        if !bounds.overlaps(&triangle.bounds()) {
            return false;
        }
        let half = bounds.size() / 2.0;
        let [a, b, c] = triangle.corners.map(|corner| corner - (bounds.min + half));
        let separates = |axis: DVec3| {
            let (along, reach) = (DVec3::new(a.dot(axis), b.dot(axis), c.dot(axis)), half.dot(axis.abs()));
            along.min_element() > reach || along.max_element() < -reach
        };
        let has_gap = |edge: &DVec3| DVec3::AXES.iter().any(|axis| separates(edge.cross(*axis)));
        !separates(triangle.normal) && ![b - a, c - b, a - c].iter().any(has_gap)
    }
}

impl Cube {
    pub fn voxel(corner: IVec3) -> Self {
        Self { corner, side: 1 }
    }

    /// The bits of `octant` choose the upper half in x, y and z.
    pub fn child(self, octant: u32) -> Self {
        let side = self.side / 2;
        Self { corner: self.corner + IVec3::from_array([0, 1, 2].map(|axis| (octant >> axis & 1) as i32)) * side, side }
    }
}
