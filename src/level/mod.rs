//! The world's fixed geometry, and the questions that bodies and bakes ask of it.

mod advice;
mod capsule;
mod changes;
mod draw;
mod facility;
mod fixtures;
mod mesh;
mod nearby;
mod obj;
mod point_file;
mod point_table;
mod settings;
mod shells;
mod sky;
mod solids;
mod tile_map;
mod triangle;
mod winding;

pub use advice::{Advice, AdviceKind, MeshPreview, preview};
pub use capsule::{Capsule, Overlap, Rest};
pub use changes::Changes;
pub use fixtures::{Anchor, Pad, PlacedKind, PlacedLink, TELEPORT_REACH};
pub use mesh::{FileSummary, MeshSummary, inspect, inspect_triangles};
pub use nearby::Nearby;
pub use point_file::read_points;
pub use settings::{LevelSettings, MeshSettings, UpAxis};
pub use solids::BoxSettings;
pub use triangle::Triangle;

use crate::geometry::{Bounds, BoxTree, DVec3, Order, describe};
use crate::input::{Field, Files, Refusal, grouped, limits};
use shells::Shells;

pub struct Level {
    pub settings: LevelSettings,
    triangles: Vec<Triangle>,
    /// The mesh's triangles come first, then the solids'.
    mesh_triangles: usize,
    /// For each of the solids' triangles, the height of that solid's underside.
    undersides: Vec<f64>,
    shells: Shells,
    tree: BoxTree,
    bounds: Bounds,
    lowest_anchor: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub point: DVec3,
    /// Of the face's front, whichever side was hit.
    pub normal: DVec3,
}

impl Level {
    pub fn build(settings: &LevelSettings, files: &Files, field: &Field) -> Result<Self, Refusal> {
        let mesh = settings.mesh.as_ref().map(|mesh| mesh::load(mesh, files, &field.child("mesh"))).transpose()?;
        let mut mesh = mesh.unwrap_or_default();
        winding::mend_floors(&mut mesh);
        Self::new(mesh, settings.clone()).checked(field)
    }

    /// Of boxes alone, each given by its least and its greatest corner.
    pub fn of_boxes(boxes: impl IntoIterator<Item = [[f64; 3]; 2]>) -> Self {
        let boxes = boxes.into_iter().map(|[min, max]| BoxSettings { min, max, yaw: 0.0 }).collect();
        Self::new(Vec::new(), LevelSettings { boxes, ..LevelSettings::default() })
    }

    /// The same mesh among other solids and fixtures.
    pub fn edited(&self, settings: LevelSettings) -> Self {
        Self::new(self.triangles[..self.mesh_triangles].to_vec(), settings)
    }

    fn new(mut triangles: Vec<Triangle>, settings: LevelSettings) -> Self {
        let mesh_triangles = triangles.len();
        let (mut shells, mut undersides) = (Shells::find(&triangles), Vec::new());
        for solid in settings.solids() {
            shells.add_solid(&solid);
            undersides
                .extend(std::iter::repeat_n(Bounds::of(solid.iter().flat_map(|face| face.corners)).min.y, solid.len()));
            triangles.extend(solid);
        }
        let bounds = Bounds::of(triangles.iter().flat_map(|triangle| triangle.corners));
        let tree = BoxTree::new(triangles.iter().map(Triangle::bounds));
        let lowest_anchor = settings.anchors.iter().map(|anchor| anchor.at[1]).fold(f64::INFINITY, f64::min);
        Self { settings, triangles, mesh_triangles, undersides, shells, tree, bounds, lowest_anchor }
            .with_skies_opened()
    }

    /// Refuses a level that is too wide.
    pub fn checked(self, field: &Field) -> Result<Self, Refusal> {
        let Bounds { min, max } = self.bounds;
        let extent = self.bounds.size().max_element();
        if extent <= limits::EXTENT {
            return Ok(self);
        }
        Err(field.refuse(format!(
            "the level is {} m across, from {} to {}; the limit is {} m. If the mesh is in centimetres, set \
             level.mesh.scale to 0.01; otherwise look for a stray vertex, or set level.mesh.region.",
            grouped(extent.round()),
            describe(min),
            describe(max),
            grouped(limits::EXTENT)
        )))
    }

    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Its height, which is infinite if there is none.
    pub fn lowest_anchor(&self) -> f64 {
        self.lowest_anchor
    }

    /// Refuses a mesh on which nothing could stand, naming the likely cause.
    pub fn check_floor(&self, least_normal_y: f64, field: &Field) -> Result<(), Refusal> {
        let has_solids = self.triangles.len() > self.mesh_triangles;
        if has_solids { Ok(()) } else { mesh::check_floor(&self.triangles, least_normal_y, field) }
    }

    /// The triangles that may meet a box.
    pub fn triangles_in(&self, bounds: &Bounds) -> impl Iterator<Item = &Triangle> + use<'_> {
        self.tree.overlapping(bounds).into_iter().map(|index| &self.triangles[index as usize])
    }

    /// The same, each with the height down to which all is solid under it, if it is part of a box, a ramp or a step.
    pub fn filled_triangles_in(&self, bounds: &Bounds) -> impl Iterator<Item = (&Triangle, Option<f64>)> + use<'_> {
        let indices = self.tree.overlapping(bounds).into_iter().map(|index| index as usize);
        indices
            .map(|index| (&self.triangles[index], index.checked_sub(self.mesh_triangles).map(|at| self.undersides[at])))
    }

    pub fn near(&self, bounds: &Bounds) -> Nearby<'_> {
        Nearby::new(&self.triangles, &self.tree, bounds)
    }

    /// Every face that a segment passes through, nearest first.
    pub fn hits(&self, from: DVec3, to: DVec3) -> Vec<Hit> {
        let crossing = |index: u32| Some((self.triangles[index as usize].crossing(from, to)?, index));
        let mut crossings: Vec<_> = self.tree.along(from, to).filter_map(crossing).collect();
        crossings.order_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let hit = |(share, index)| Hit { point: from.lerp(to, share), normal: self.triangles[index as usize].normal };
        crossings.into_iter().map(hit).collect()
    }

    /// Whether a segment passes through no face.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        !self.tree.any_along(from, to, &mut |index| self.triangles[index as usize].crossing(from, to).is_some())
    }

    pub fn is_forbidden(&self, feet: DVec3) -> bool {
        self.settings.forbidden.iter().any(|volume| volume.distance_field()(feet) <= 1e-3)
    }

    /// Whether a point lies inside a box, a ramp or a closed part of the mesh.
    pub fn is_inside_solid(&self, point: DVec3) -> bool {
        self.shells.encloses(self.faces_above(point))
    }

    /// Each by its index, and whether it looks up.
    fn faces_above(&self, point: DVec3) -> impl Iterator<Item = (u32, bool)> + '_ {
        let above = self.tree.overlapping(&Bounds::of([point, point.with_y(self.bounds.max.y.max(point.y))]));
        let crossed = above.into_iter().filter(move |&index| self.triangles[index as usize].is_straight_above(point));
        crossed.map(|index| (index, self.triangles[index as usize].normal.y > 0.0))
    }
}
