//! The parts of a level that are not solid: as a scenario writes them, and as a body meets them.

use super::{BoxSettings, Capsule, Hull, solids};
use crate::geometry::{Bounds, BoxTree, DVec3};
use crate::input::{Field, Refusal, limits};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// serde cannot refuse unknown fields in a flattened struct, so each kind of volume has the shape's written out.
macro_rules! volume {
    ($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
        #[serde(deny_unknown_fields, expecting = "an object with min and max, or with points")]
        pub struct $name {
            #[serde(skip_serializing_if = "Option::is_none")]
            pub min: Option<[f64; 3]>,
            #[serde(skip_serializing_if = "Option::is_none")]
            pub max: Option<[f64; 3]>,
            /// Degrees about the box's centre, turning +X toward -Z.
            #[serde(default)]
            pub yaw: f64,
            /// In place of a box: the least convex shape that holds these.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub points: Option<Vec<[f64; 3]>>,
            /// What an explanation calls it.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub name: Option<String>,
            $($(#[$note])* pub $field: $type,)*
        }

        impl $name {
            /// None if it has no inside.
            pub fn hull(&self) -> Option<Hull> {
                hull([self.min, self.max], self.yaw, self.points.as_deref())
            }

            fn validate_shape(&self, field: &Field) -> Result<(), Refusal> {
                validate([self.min, self.max], self.yaw, self.points.as_deref(), field)
            }
        }
    };
}

volume! {
    /// A box or a convex shape that is not solid.
    Volume {}
}

volume! {
    /// A volume in which the floor is dearer, or cheaper.
    Area {
        /// Multiplies what time on the floor inside it counts for in planning. Where areas overlap, the last counts.
        cost: f64,
    }
}

volume! {
    /// A volume that fires on any body which touches it, in the air too: a pad, a teleporter, or both.
    Trigger {
        /// The body's velocity is set to this.
        launch: Option<[f64; 3]>,
        /// The body's feet are put here.
        to: Option<[f64; 3]>,
    }
}

fn hull(corners: [Option<[f64; 3]>; 2], yaw: f64, points: Option<&[[f64; 3]]>) -> Option<Hull> {
    match (corners, points) {
        ([Some(min), Some(max)], _) => Some(Hull::of_faces(BoxSettings { min, max, yaw }.triangles())),
        (_, points) => Hull::round(&points?.iter().take(limits::HULL_POINTS).map(|&at| at.into()).collect::<Vec<_>>()),
    }
}

fn validate(
    corners: [Option<[f64; 3]>; 2],
    yaw: f64,
    points: Option<&[[f64; 3]]>,
    field: &Field,
) -> Result<(), Refusal> {
    let points = match (corners, points) {
        ([Some(min), Some(max)], None) => return solids::validate(min, max, yaw, field),
        ([None, None], Some(points)) => points,
        (_, Some(_)) => return Err(field.refuse("has both a box and points: give min and max, or points.")),
        (_, None) => return Err(field.refuse("needs both min and max, or else points.")),
    };
    if yaw != 0.0 {
        return Err(field.child("yaw").refuse("turns a box, and does not apply to points."));
    }
    field.child("points").each(points, limits::HULL_POINTS, |point, field| field.position(point))?;
    let flat = || field.child("points").refuse("enclose nothing: give at least four that are not all in one plane.");
    hull(corners, yaw, Some(points)).map(drop).ok_or_else(flat)
}

impl Volume {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        self.validate_shape(field)
    }
}

impl Area {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        self.validate_shape(field)?;
        field.child("cost").within(self.cost, 0.1..=1000.0)
    }
}

impl Trigger {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        self.validate_shape(field)?;
        self.to.iter().try_for_each(|to| field.child("to").position(to))?;
        match (self.launch, self.to) {
            (Some(launch), _) => super::fixtures::validate_launch(launch, field),
            (None, None) => Err(field.refuse("does nothing: give it a launch, a place to send the body to, or both.")),
            _ => Ok(()),
        }
    }
}

/// Those of one of a level's lists, by their places in it.
pub struct Volumes {
    pub hulls: Vec<Hull>,
    tree: BoxTree,
}

impl Volumes {
    pub(super) fn new<T>(entries: &[T], hull: fn(&T) -> Option<Hull>) -> Self {
        Self::of(entries.iter().filter_map(hull).collect())
    }

    pub(super) fn of(hulls: Vec<Hull>) -> Self {
        Self { tree: BoxTree::new(hulls.iter().map(|hull| hull.bounds)), hulls }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.hulls.is_empty()
    }

    /// Those that may meet a box, in order.
    pub fn near(&self, bounds: &Bounds) -> impl Iterator<Item = (usize, &Hull)> + use<'_> {
        self.tree.overlapping(bounds).into_iter().map(|index| (index as usize, &self.hulls[index as usize]))
    }

    /// The first that a capsule touches.
    #[inline]
    pub fn touching(&self, capsule: &Capsule) -> Option<usize> {
        if self.is_empty() { None } else { self.first_touching(capsule) }
    }

    fn first_touching(&self, capsule: &Capsule) -> Option<usize> {
        let mut first = None;
        self.tree.any_overlapping(&capsule.bounds(), &mut |index| {
            let index = index as usize;
            if first.is_none_or(|first| index < first) && self.hulls[index].touches(capsule) {
                first = Some(index);
            }
            false
        });
        first
    }

    /// False only if none meets a box.
    #[inline]
    pub fn may_meet(&self, bounds: &Bounds) -> bool {
        !self.is_empty() && self.tree.any_overlapping(bounds, &mut |_| true)
    }

    pub fn holds(&self, point: DVec3) -> bool {
        self.touching(&Capsule::ball(point, 0.0)).is_some()
    }
}
