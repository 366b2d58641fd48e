//! A hazard that takes time to kill. The mover knows no health, so only the part that no run gets through is deadly.

use super::grounding::Ground;
use crate::geometry::{DVec3, plan};
use crate::level::Hull;

/// The corners of that part, for a body that lives for so many metres of running in the whole.
pub fn deadly_part(hull: &Hull, survives: f64, ground: &Ground) -> Option<Vec<DVec3>> {
    let size = hull.bounds.size();
    if size.max_element() <= survives || size.y <= survives && ground.is_clear_under(hull.bounds) {
        return None;
    }
    let corners = || hull.faces.iter().flat_map(|face| face.corners);
    let sides = hull.faces.iter().filter(|face| face.normal.y.abs() < 0.7);
    let mut open: Vec<_> = sides.map(|face| face.normal.with_y(0.0).normalize()).collect();
    open.retain(|&outward| ground.is_open_toward(hull, outward));
    // From the middle of a way through, he must get out again. What is in a dead end he may have as he dies.
    let depth = if open.iter().any(|side| side.dot(open[0]) < 0.9) { survives / 2.0 } else { survives };
    let mut faces: Vec<_> = hull.faces.iter().map(|face| plan::Corners::from_slice(&face.corners)).collect();
    for outward in open {
        let limit = corners().map(|corner| corner.dot(outward)).fold(f64::NEG_INFINITY, f64::max) - depth;
        faces.iter_mut().for_each(|face| *face = plan::clip(face, |at| limit - at.dot(outward)));
    }
    let core = Hull::round(&faces.concat())?;
    Some(super::shapes::extremes(core.faces.iter().flat_map(|face| face.corners).collect()))
}
