//! A change to one face of one box.

use crate::geometry::{DVec3, rounded};
use crate::level::BoxSettings;

/// A box keeps at least this much of its size, in metres.
const THINNEST: f64 = 0.1;

/// The one that looks along `side` times the box's own axis. It moves outward if it `grows`. Amounts are in metres.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub index: usize,
    pub axis: usize,
    pub side: f64,
    pub grows: bool,
}

/// The nearest, within some distance.
pub fn box_at(boxes: &[BoxSettings], point: DVec3, within: f64) -> Option<usize> {
    let distances = boxes.iter().map(|solid| solid.distance_field()(point)).enumerate();
    distances.filter(|(_, distance)| *distance < within).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

pub fn way_in_words(way: DVec3) -> String {
    let main = way.abs().max_position();
    format!("{}{}", if way[main] > 0.0 { '+' } else { '-' }, ['X', 'Y', 'Z'][main])
}

impl Face {
    pub fn top(index: usize, grows: bool) -> Self {
        Self { index, axis: 1, side: 1.0, grows }
    }

    /// The side that looks most nearly some way.
    pub fn toward(boxes: &[BoxSettings], index: usize, way: DVec3, grows: bool) -> Self {
        let local = boxes[index].axes().transpose() * way.with_y(0.0);
        let axis = if local.x.abs() >= local.z.abs() { 0 } else { 2 };
        Self { index, axis, side: local[axis].signum(), grows }
    }

    fn growth(self, amount: f64) -> f64 {
        if self.grows { amount } else { -amount }
    }

    pub fn move_by(self, boxes: &mut [BoxSettings], amount: f64) {
        let (Self { axis, side, .. }, solid, growth) = (self, &mut boxes[self.index], self.growth(amount));
        // The box turns about its centre, so that moves too.
        let centre = DVec3::from(solid.min).midpoint(solid.max.into()) + solid.axes().col(axis) * side * growth / 2.0;
        let half = (DVec3::from(solid.max) - DVec3::from(solid.min) + DVec3::AXES[axis] * growth) / 2.0;
        [solid.min, solid.max] =
            [centre - half, centre + half].map(|corner| corner.to_array().map(|value| rounded(value, 4)));
    }

    /// What stands on a box's top goes with it.
    pub fn carried(self, boxes: &[BoxSettings], [x, y, z]: [f64; 3], amount: f64) -> [f64; 3] {
        let solid = &boxes[self.index];
        let is_on_top = (self.axis, self.side) == (1, 1.0)
            && (-0.01..=1.0).contains(&(y - solid.max[1]))
            && solid.distance_field()(DVec3::new(x, solid.max[1], z)) < 1e-6;
        [x, if is_on_top { rounded(y + self.growth(amount), 4) } else { y }, z]
    }

    pub fn area(self, boxes: &[BoxSettings]) -> f64 {
        let size = DVec3::from(boxes[self.index].max) - DVec3::from(boxes[self.index].min);
        size.element_product() / size[self.axis]
    }

    pub fn most(self, boxes: &[BoxSettings]) -> f64 {
        let solid = &boxes[self.index];
        if self.grows { f64::INFINITY } else { solid.max[self.axis] - solid.min[self.axis] - THINNEST }
    }

    pub fn message(self, boxes: &[BoxSettings], amount: f64) -> String {
        let Self { index, axis, side, grows } = self;
        let way = way_in_words(boxes[index].axes().col(axis) * side);
        match (axis, side > 0.0, grows) {
            (1, true, true) => format!("Raise the top of level.boxes[{index}] by {amount} m."),
            (1, true, false) => format!("Lower the top of level.boxes[{index}] by {amount} m."),
            (1, false, _) => format!("Raise the underside of level.boxes[{index}] by {amount} m."),
            (_, _, true) => format!("Extend level.boxes[{index}] by {amount} m toward {way}."),
            (_, _, false) => format!("Take {amount} m off the {way} side of level.boxes[{index}]."),
        }
    }
}
