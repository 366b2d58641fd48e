//! The convex volumes that a marked mesh stands for.

use crate::geometry::{Bounds, DVec3};
use crate::input::limits;
use crate::level::shells::Shells;
use crate::level::{Hull, Triangle};

/// In metres: a part that is thinner than this is a sheet.
const SHEET: f64 = 0.02;
/// A part whose top covers less than this share of its hull's is concave.
const CONCAVE: f64 = 0.9;
/// A concave part with more top faces than this is taken by its hull after all.
const MOST_PRISMS: usize = 128;
/// In metres, on each side of an upright sheet.
const SKIN: f64 = 0.05;

/// The corners of each. A level sheet is the surface of something `depth` deep.
pub fn volumes(faces: &[Triangle], depth: f64) -> Vec<Vec<DVec3>> {
    let shells = Shells::find(faces);
    let mut parts = vec![Vec::new(); shells.volumes().len()];
    faces.iter().enumerate().for_each(|(index, face)| parts[shells.of(index)].push(*face));
    parts.iter().flat_map(|part| of_part(part, depth)).collect()
}

fn of_part(faces: &[Triangle], depth: f64) -> Vec<Vec<DVec3>> {
    let corners = extremes(faces.iter().flat_map(|face| face.corners).collect());
    let bounds = Bounds::of(corners.iter().copied());
    let cover = |faces: &[Triangle], side: f64| -> f64 {
        faces.iter().map(|face| face.area() * (side * face.normal.y).max(0.0)).sum()
    };
    let (top, under) = (cover(faces, 1.0), cover(faces, -1.0));
    let is_surface = top.max(under) > 0.7 * faces.iter().map(Triangle::area).sum::<f64>() || bounds.size().y < SHEET;
    let bottom = bounds.min.y - if is_surface { depth } else { 0.0 };
    let with_bottom = |corners: &[DVec3]| corners.iter().flat_map(|&at| [at, at.with_y(bottom)]).collect::<Vec<_>>();
    let whole = if is_surface { extremes(with_bottom(&corners)) } else { corners };
    let Some(hull) = Hull::round(&whole) else {
        let largest = faces.iter().max_by(|a, b| a.area().total_cmp(&b.area())).filter(|face| face.area() > 0.0);
        return largest
            .map(|face| {
                extremes(whole.iter().flat_map(|&at| [at - face.normal * SKIN, at + face.normal * SKIN]).collect())
            })
            .into_iter()
            .collect();
    };
    let side = if top >= under || !is_surface { 1.0 } else { -1.0 };
    let tops: Vec<_> = faces.iter().filter(|face| side * face.normal.y > 0.1).collect();
    if top.max(under) > CONCAVE * cover(&hull.faces, 1.0) || tops.is_empty() || tops.len() > MOST_PRISMS {
        return vec![whole];
    }
    tops.iter().map(|face| with_bottom(&face.corners)).filter(|prism| Hull::round(prism).is_some()).collect()
}

/// Each once. Of too many, the farthest in each of 124 directions.
pub fn extremes(points: Vec<DVec3>) -> Vec<DVec3> {
    let farthest = |step: i32| {
        let direction = DVec3::from([25, 5, 1].map(|unit| f64::from(step / unit % 5 - 2)));
        points.iter().copied().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
    };
    let is_few = points.len() <= limits::HULL_POINTS;
    let mut kept = Vec::new();
    for point in if is_few { points.clone() } else { (0..125).filter_map(farthest).collect() } {
        kept.extend((!kept.contains(&point)).then_some(point));
    }
    kept
}
