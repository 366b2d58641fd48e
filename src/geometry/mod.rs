//! Vectors, seeded random streams and the tagged draw buffers.
//!
//! Everything is `f64` in world coordinates. "In plan" means seen from above: (x, z) as a `DVec2`.

mod bounds;
mod box_tree;
mod drawing;
mod extremes;
mod four;
mod four_boxes;
mod groups;
mod hash;
mod nearest;
mod order;
pub mod plan;
mod polygon;
mod polyline;
mod random;

pub use bounds::Bounds;
pub use box_tree::BoxTree;
pub(crate) use box_tree::Node;
pub use drawing::{Drawing, Layer};
pub use extremes::Extremes;
pub(crate) use four::Four;
pub(crate) use four_boxes::Reach;
pub use glam::{DVec2, DVec3, Vec3Swizzles};
pub use groups::Groups;
pub use hash::StateHasher;
pub use nearest::{lowest_of, nearest_to_origin};
pub use order::Order;
pub use polygon::{Plane, around, span_vector};
pub use polyline::{length_along, points_along};
pub use random::{NodeRandom, Purpose, Random};

/// A position as messages give it, to the centimetre: `(7.4, 2.1, 2)`.
pub fn describe(position: DVec3) -> String {
    let [x, y, z] = position.to_array().map(|value| rounded(value, 2));
    format!("({x}, {y}, {z})")
}

pub fn rounded(value: f64, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

/// A position as reports give it, to the millimetre.
pub fn reported(position: DVec3) -> [f64; 3] {
    position.to_array().map(|value| rounded(value, 3))
}
