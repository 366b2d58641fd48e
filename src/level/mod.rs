//! The world's geometry, and the questions that bodies and bakes ask of it.

mod advice;
mod capsule;
mod carving;
mod changes;
mod columns;
pub(crate) mod draw;
mod faces;
mod facility;
mod fixtures;
mod foothold;
mod formats;
mod hull;
mod marks;
mod mesh;
mod nearby;
mod obj;
mod point_file;
mod point_table;
mod props;
mod settings;
mod shells;
mod sky;
mod solids;
mod sorting;
mod survey;
mod tile_map;
mod triangle;
mod units;
mod volumes;
mod winding;

pub use advice::{Advice, AdviceKind, MeshPreview, preview};
pub use capsule::{Capsule, Overlap, Rest};
pub use changes::{Changes, differing};
pub use fixtures::{Anchor, Launcher, PlacedKind, PlacedLink, TELEPORT_REACH};
pub use foothold::Foothold;
pub use formats::coordinates;
#[cfg(feature = "internals")]
pub use formats::read as read_level;
#[cfg(target_arch = "wasm32")]
pub use formats::{LEVEL_FORMATS, MARKED_BYTES, POINT_EXTENSIONS};
pub use hull::Hull;
pub use marks::{Furniture, MarkedTarget, NodeGroup, Role, RoleSetting};
pub use mesh::{FileSummary, MeshSummary, inspect, inspect_model, inspect_triangles};
pub use nearby::Nearby;
pub use obj::{ObjError, parse as parse_obj};
pub use point_file::{Label, read_points, read_rows};
pub use props::{Owner, Pose, Prop, PropSettings, Props, SwitchSettings, When};
pub use settings::{LevelSettings, MeshSettings, Region, UpAxis};
pub use solids::BoxSettings;
pub use triangle::Triangle;
pub use units::UNITS;
pub use volumes::{Area, Trigger, Volume, Volumes};

use crate::geometry::{Bounds, DVec3, Extremes, Order, describe};
use crate::input::{Field, Files, Refusal, grouped, limits};
use crate::stages::Stage;
use faces::Faces;
use shells::Shells;
use sorting::Sorted;
use std::sync::Arc;

pub struct Level {
    pub settings: LevelSettings,
    mesh: Arc<Faces>,
    /// Where faces tie, these count as coming after the mesh's.
    solids: Faces,
    /// For each of the solids' triangles, the height of that solid's underside.
    undersides: Vec<f64>,
    bounds: Bounds,
    lowest_anchor: f64,
    /// Of the ladders, the water and the triggers.
    lowest_volume: f64,
    pub forbidden: Volumes,
    pub ladders: Volumes,
    pub water: Volumes,
    pub hazards: Volumes,
    pub harms: Volumes,
    pub areas: Volumes,
    pub triggers: Volumes,
    /// The pads, and then the triggers.
    pub launchers: Vec<Launcher>,
    /// No question that is put to the level knows of these. Only a mover that knows the time does.
    pub props: Props,
    /// What has been taken out of the mesh for props, each with its box.
    parts: Vec<(BoxSettings, Arc<Level>)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub point: DVec3,
    /// Of the face's front, whichever side was hit.
    pub normal: DVec3,
}

impl Level {
    pub fn build(settings: &LevelSettings, files: &Files, field: &Field) -> Result<Self, Refusal> {
        let _stage = Stage::begin("level");
        let mesh = settings.mesh.as_ref().map(|mesh| mesh::load(mesh, files, &field.child("mesh"))).transpose()?;
        let mut mesh = mesh.unwrap_or_default();
        let parts = props::take_parts(&mut mesh, settings, field)?;
        Self::among_solids(Self::faces_of(mesh), parts, settings.clone()).checked(field)
    }

    /// Of boxes alone, each given by its least and its greatest corner.
    pub fn of_boxes(boxes: impl IntoIterator<Item = [[f64; 3]; 2]>) -> Self {
        let boxes = boxes.into_iter().map(|[min, max]| BoxSettings { min, max, yaw: 0.0 }).collect();
        Self::new(Vec::new(), LevelSettings { boxes, ..LevelSettings::default() })
    }

    /// The same mesh among other solids and fixtures.
    pub fn edited(&self, settings: LevelSettings) -> Self {
        let _stage = Stage::begin("level");
        Self::among_solids(self.mesh.clone(), self.parts.clone(), settings)
    }

    fn new(triangles: Vec<Triangle>, settings: LevelSettings) -> Self {
        Self::among_solids(Self::faces_of(Sorted { solid: triangles, ..Sorted::default() }), Vec::new(), settings)
    }

    fn faces_of(Sorted { solid, shown, .. }: Sorted) -> Arc<Faces> {
        let shells = Shells::find(&solid);
        Arc::new(Faces { shown, ..Faces::new(solid, shells) }.with_skies_opened())
    }

    fn among_solids(mesh: Arc<Faces>, parts: Vec<(BoxSettings, Arc<Level>)>, settings: LevelSettings) -> Self {
        let (mut triangles, mut shells, mut undersides) = (Vec::new(), Shells::default(), Vec::new());
        for solid in settings.solids() {
            shells.add_solid(&solid);
            undersides
                .extend(std::iter::repeat_n(Bounds::of(solid.iter().flat_map(|face| face.corners)).min.y, solid.len()));
            triangles.extend(solid);
        }
        let solids = Faces::new(triangles, shells);
        let props = Props::new(&settings, &parts);
        let bounds = props.all.iter().map(|prop| prop.sweep).fold(mesh.bounds.union(solids.bounds), Bounds::union);
        let lowest_anchor = settings.anchors.iter().map(|anchor| anchor.at[1]).fold(f64::INFINITY, f64::min);
        let [forbidden, ladders, water, hazards] =
            settings.plain_volumes().map(|(_, own)| Volumes::new(own, Volume::hull));
        let (areas, triggers) =
            (Volumes::new(&settings.areas, Area::hull), Volumes::new(&settings.triggers, Trigger::hull));
        let holding = [&ladders, &water, &triggers].into_iter().flat_map(|volumes| &volumes.hulls);
        let lowest_volume = holding.map(|hull| hull.bounds.min.y).fold(f64::INFINITY, f64::min);
        let of_triggers = settings.triggers.iter().zip(&triggers.hulls).map(Launcher::of_trigger);
        let launchers = settings.pads.iter().map(Launcher::of_pad).chain(of_triggers).collect();
        Self {
            harms: Volumes::new(&settings.harms, Volume::hull),
            settings,
            mesh,
            solids,
            undersides,
            bounds,
            lowest_anchor,
            lowest_volume,
            forbidden,
            ladders,
            water,
            hazards,
            areas,
            triggers,
            launchers,
            props,
            parts,
        }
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

    /// The mesh's come first, then the solids'.
    pub fn triangles(&self) -> impl Iterator<Item = &Triangle> + Clone {
        self.mesh_triangles().iter().chain(self.solid_triangles())
    }

    pub fn mesh_triangles(&self) -> &[Triangle] {
        &self.mesh.triangles
    }

    /// Of the boxes, ramps and steps.
    pub fn solid_triangles(&self) -> &[Triangle] {
        &self.solids.triangles
    }

    fn faces(&self) -> [&Faces; 2] {
        [&self.mesh, &self.solids]
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The height of the lowest thing that could stop a fall, anchors aside.
    #[inline]
    pub fn lowest(&self) -> f64 {
        self.bounds.min.y.lesser(self.lowest_volume)
    }

    /// Its height, which is infinite if there is none.
    pub fn lowest_anchor(&self) -> f64 {
        self.lowest_anchor
    }

    /// Refuses a mesh on which nothing could stand, naming the likely cause.
    pub fn check_floor(&self, least_normal_y: f64, field: &Field) -> Result<(), Refusal> {
        let has_solids = !self.solids.triangles.is_empty() || !self.props.is_empty();
        if has_solids { Ok(()) } else { mesh::check_floor(&self.mesh.triangles, least_normal_y, field) }
    }

    /// The triangles that may meet a box.
    pub fn triangles_in(&self, bounds: &Bounds) -> impl Iterator<Item = &Triangle> + use<'_> {
        self.mesh.within(bounds).chain(self.solids.within(bounds)).map(|(_, triangle)| triangle)
    }

    /// The same in no set order, each with the height down to which all is solid under it, if it is part of a box, a ramp
    /// or a step.
    pub fn visit_filled_in<'a>(&'a self, bounds: &Bounds, visit: &mut dyn FnMut(&'a Triangle, Option<f64>)) {
        self.mesh.tree.any_overlapping(bounds, &mut |index| {
            visit(&self.mesh.triangles[index as usize], None);
            false
        });
        self.filled_solids_in(bounds).for_each(|(triangle, underside)| visit(triangle, Some(underside)));
    }

    /// Only those that are.
    pub fn filled_solids_in(&self, bounds: &Bounds) -> impl Iterator<Item = (&Triangle, f64)> + use<'_> {
        self.solids.within(bounds).map(|(index, triangle)| (triangle, self.undersides[index]))
    }

    /// By its place among all of them.
    #[inline(always)]
    fn triangle(&self, index: u32) -> &Triangle {
        let mesh = &self.mesh.triangles;
        mesh.get(index as usize).unwrap_or_else(|| &self.solids.triangles[index as usize - mesh.len()])
    }

    /// Whether `accept` holds for that place of any that may meet a box. They are offered in no set order.
    #[inline(always)]
    fn any_near(&self, bounds: &Bounds, accept: &mut dyn FnMut(u32) -> bool) -> bool {
        let first_solid = self.mesh.triangles.len() as u32;
        self.mesh.tree.any_overlapping(bounds, accept)
            || self.solids.tree.any_overlapping(bounds, &mut |index| accept(first_solid + index))
    }

    pub fn near(&self, bounds: &Bounds) -> Nearby<'_> {
        Nearby::new(&self.mesh, &self.solids, bounds)
    }

    /// Every face that a segment passes through, nearest first.
    pub fn hits(&self, from: DVec3, to: DVec3) -> Vec<Hit> {
        let mut crossings = Vec::new();
        for faces in self.faces() {
            crossings.extend(faces.crossed(from, to).map(|(index, share)| (share, faces.triangles[index].normal)));
        }
        crossings.order_by(|a, b| a.0.total_cmp(&b.0));
        crossings.into_iter().map(|(share, normal)| Hit { point: from.lerp(to, share), normal }).collect()
    }

    /// Whether a segment passes through no face.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        !self.mesh.block(from, to) && !self.solids.block(from, to)
    }

    pub fn is_forbidden(&self, feet: DVec3) -> bool {
        self.forbidden.touching(&Capsule::ball(feet, 1e-3)).is_some()
    }

    /// Whether a point lies inside a box, a ramp or a closed part of the mesh.
    pub fn is_inside_solid(&self, point: DVec3) -> bool {
        self.faces().iter().any(|faces| faces.shells.encloses(faces.above(point)))
    }
}
