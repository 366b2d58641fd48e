//! What moves in a level, and the switches that set it off. Where each is at some time is for `Works` to say.

mod settings;
mod track;

pub use settings::{PropSettings, SwitchSettings, When};
pub use track::{Pose, Track};

use super::sorting::Sorted;
use super::{BoxSettings, Capsule, Hull, Level, LevelSettings, Triangle, Volumes};
use crate::geometry::{Bounds, BoxTree, DVec2, DVec3, Extremes, Vec3Swizzles, plan};
use crate::input::{Field, Refusal};
use smallvec::SmallVec;
use std::sync::Arc;

/// A face that is no farther than this outside a prop's box, in metres, is in it.
const WITHIN: f64 = 1e-3;

pub struct Prop {
    pub settings: PropSettings,
    /// Its faces at the start of its path, as a level of their own.
    pub shape: Arc<Level>,
    pub track: Track,
    /// Into `level.switches`.
    pub switch: Option<usize>,
    /// Round all that it ever fills.
    pub sweep: Bounds,
    centre: DVec3,
    half: DVec3,
    /// Undoes the box's yaw.
    inward: DVec2,
}

pub struct Props {
    pub all: Vec<Prop>,
    tree: BoxTree,
    /// All that a prop may ever fill, and the room round each switch. Whatever keeps out of these need know no time.
    pub sweeps: Volumes,
    owners: Vec<Owner>,
    /// Of any point of any prop.
    pub top_speed: f64,
    /// The farthest from which any is set off by being neared.
    pub nearness: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Prop(usize),
    Switch(usize),
}

impl Prop {
    fn new(settings: &PropSettings, shape: Arc<Level>, switches: &[SwitchSettings]) -> Self {
        let (min, max) = (DVec3::from(settings.min), DVec3::from(settings.max));
        Self {
            settings: settings.clone(),
            shape,
            track: Track::new(settings),
            switch: switches.iter().position(|switch| settings.is_worked_by(switch)),
            sweep: Bounds::EMPTY,
            centre: min.midpoint(max),
            half: (max - min) / 2.0,
            inward: track::yawing(-settings.yaw),
        }
    }

    /// Seconds after which it does the same again, if it moves by itself.
    pub fn period(&self) -> Option<f64> {
        let is_periodic = self.settings.when == When::Always && self.track.trip > 0.0;
        is_periodic.then_some((self.track.trip + self.settings.wait) * if self.settings.loops { 1.0 } else { 2.0 })
    }

    pub fn centre(&self, pose: &Pose) -> DVec3 {
        pose.apply(self.centre)
    }

    /// Metres from a capsule's surface to its box. Inside, it is negative.
    #[inline]
    pub fn gap_to_box(&self, pose: &Pose, capsule: &Capsule) -> f64 {
        let offset = pose.undo(capsule.middle()) - self.centre;
        let half = self.half + DVec3::Y * (capsule.height / 2.0 - capsule.radius);
        let beyond = plan::lift(offset.xz().rotate(self.inward), offset.y).abs() - half;
        beyond.max(DVec3::ZERO).length() + beyond.x.greater(beyond.y).greater(beyond.z).lesser(0.0) - capsule.radius
    }

    /// The point of its box, where that starts, which is nearest to another.
    pub fn nearest_in_box(&self, point: DVec3) -> DVec3 {
        let turned = |offset: DVec3, turn: DVec2| plan::lift(offset.xz().rotate(turn), offset.y);
        let within = turned(point - self.centre, self.inward).clamp(-self.half, self.half);
        self.centre + turned(within, self.inward * DVec2::new(1.0, -1.0))
    }

    /// Metres from a point to its box, heights aside.
    pub fn gap_in_plan(&self, pose: &Pose, point: DVec3) -> f64 {
        let offset = (pose.undo(point) - self.centre).xz().rotate(self.inward);
        (offset.abs() - self.half.xz()).max(DVec2::ZERO).length()
    }

    /// The same as `gap_to_box`, to its faces. Within the box of a part of a mesh, it says little more than whether they touch.
    pub fn gap(&self, pose: &Pose, capsule: &Capsule) -> f64 {
        let gap = self.gap_to_box(pose, capsule);
        if gap > 0.0 || !self.settings.mesh {
            return gap;
        }
        let felt = Capsule { feet: pose.undo(capsule.feet), ..*capsule }.grown(capsule.radius / 2.0);
        match self.shape.near(&felt.bounds()).deepest_overlap(&felt) {
            _ if self.shape.is_inside_solid(felt.middle()) => -capsule.radius,
            overlap => capsule.radius / 2.0 - overlap.map_or(0.0, |overlap| overlap.depth),
        }
    }

    /// Adds those of its faces that may meet a box.
    pub fn gather(&self, pose: &Pose, bounds: &Bounds, faces: &mut Vec<Triangle>) {
        let (half, [cos, sin]) = (bounds.size() / 2.0, pose.turn.abs().to_array());
        let half = DVec3::new(cos * half.x + sin * half.z, half.y, sin * half.x + cos * half.z);
        let local = Bounds::of([pose.undo(bounds.min.midpoint(bounds.max))]).grown(half);
        if self.shape.bounds().overlaps(&local) {
            faces.extend(self.shape.triangles_in(&local).map(|face| face.posed(pose)));
        }
    }
}

impl Triangle {
    pub fn posed(&self, pose: &Pose) -> Self {
        Self { corners: self.corners.map(|corner| pose.apply(corner)), normal: pose.rotate(self.normal) }
    }
}

impl PropSettings {
    pub fn sweep(&self) -> Vec<Hull> {
        Track::new(self).sweep(&self.solid().corners())
    }
}

impl SwitchSettings {
    pub fn room(&self) -> Hull {
        let Bounds { min, max } = Bounds::of([self.at.into()]).grown(DVec3::splat(self.radius));
        Hull::of_faces(BoxSettings { min: min.into(), max: max.into(), yaw: 0.0 }.triangles())
    }
}

impl Props {
    /// `parts` are the shapes of those that are of the mesh, each with its box.
    pub(super) fn new(settings: &LevelSettings, parts: &[(BoxSettings, Arc<Level>)]) -> Self {
        let (mut all, mut hulls, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for (index, own) in settings.props.iter().enumerate() {
            let part = parts.iter().find(|(solid, _)| own.mesh && *solid == own.solid()).map(|part| part.1.clone());
            let boxed = || Level::new(Vec::new(), LevelSettings { boxes: vec![own.solid()], ..Default::default() });
            let mut prop = Prop::new(own, part.unwrap_or_else(|| Arc::new(boxed())), &settings.switches);
            for hull in own.sweep() {
                prop.sweep = prop.sweep.union(hull.bounds);
                owners.push(Owner::Prop(index));
                hulls.push(hull);
            }
            all.push(prop);
        }
        hulls.extend(settings.switches.iter().map(SwitchSettings::room));
        owners.extend((0..settings.switches.len()).map(Owner::Switch));
        let tree = BoxTree::new(all.iter().map(|prop| prop.sweep));
        let top_speed = all.iter().map(|prop| prop.track.top_speed).fold(0.0, f64::max);
        let within = |prop: &Prop| if let When::Near(within) = prop.settings.when { within } else { 0.0 };
        let nearness = all.iter().map(within).fold(0.0, f64::max);
        Self { all, tree, sweeps: Volumes::of(hulls), owners, top_speed, nearness }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Those that may ever meet a box, in order.
    pub fn near(&self, bounds: &Bounds) -> impl Iterator<Item = (usize, &Prop)> + use<'_> {
        self.tree.overlapping(bounds).into_iter().map(|index| (index as usize, &self.all[index as usize]))
    }

    #[inline]
    pub fn may_meet(&self, bounds: &Bounds) -> bool {
        !self.is_empty() && self.tree.any_overlapping(bounds, &mut |_| true)
    }

    /// Those whose sweep a capsule touches, each once and in order.
    pub fn sweeping(&self, capsule: &Capsule) -> SmallVec<[Owner; 4]> {
        let touched = self.sweeps.near(&capsule.bounds()).filter(|(_, hull)| hull.touches(capsule));
        let mut owners: SmallVec<_> = touched.map(|(index, _)| self.owners[index]).collect();
        owners.dedup();
        owners
    }
}

impl Owner {
    /// Its own, or else its path.
    pub fn name(self, level: &Level) -> String {
        match self {
            Self::Switch(index) => format!("the switch \"{:.80}\"", level.settings.switches[index].name),
            Self::Prop(index) => match &level.settings.props[index].name {
                Some(name) => format!("{name:.80}"),
                None => format!("level.props[{index}]"),
            },
        }
    }
}

/// Takes out of a mesh the faces that are props'.
pub(super) fn take_parts(
    mesh: &mut Sorted,
    settings: &LevelSettings,
    field: &Field,
) -> Result<Vec<(BoxSettings, Arc<Level>)>, Refusal> {
    let part = |(index, prop): (usize, &PropSettings)| {
        let outside = prop.solid().distance_field();
        let is_within = |face: &Triangle| face.corners.iter().all(|&at| outside(at) <= WITHIN);
        let faces = match prop.node {
            Some(node) => mesh.moving.remove(&node).unwrap_or_default(),
            None => {
                if let Some((shown, seen)) = &mut mesh.shown {
                    shown.retain(|face| !is_within(face));
                    *seen -= mesh.solid[..*seen].iter().filter(|face| is_within(face)).count();
                }
                mesh.solid.extract_if(.., |face| is_within(face)).collect()
            }
        };
        if faces.is_empty() {
            let message = "no face of the mesh lies wholly in this prop's box, unless an earlier prop has taken it.";
            return Err(field.child("props").item(index).child("mesh").refuse(message));
        }
        Ok((prop.solid(), Arc::new(Level::new(faces, LevelSettings::default()))))
    };
    settings.props.iter().enumerate().filter(|(_, prop)| prop.mesh).map(part).collect()
}
