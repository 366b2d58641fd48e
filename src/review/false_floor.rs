//! The floor of an engine's navmesh on which the body cannot stand.

use super::overlay::Overlay;
use super::patches::{Patch, Piece, cut, gather, piece_size};
use super::sheet::{Footing, area_in_plan};
use crate::geometry::{Bounds, DVec3, plan};
use crate::job::Meter;
use crate::navmesh::Terrain;

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Solid,
    Hazard,
    Forbidden,
    NoGround,
    Steep,
    NoRoom,
}

const CAUSES: [(Cause, &str); 6] = [
    (Cause::Solid, "runs through a wall or a solid"),
    (Cause::Hazard, "is in a hazard"),
    (Cause::Forbidden, "is in a forbidden volume"),
    (Cause::NoGround, "has no ground under it"),
    (Cause::Steep, "is too steep to stand on"),
    (Cause::NoRoom, "has no room for the body"),
];

pub struct FalseFloor {
    pub pieces: Vec<Piece>,
    /// Of those, each with what is wrong with most of it.
    pub places: Vec<(Patch, &'static str)>,
}

/// By the engine's island: whether it comes within a leap of the islands that the body has `reached`.
fn within_a_leap(Overlay { terrain: Terrain { mesh, body, .. }, sheet }: Overlay, reached: &[bool]) -> Vec<bool> {
    let (mut is_near, leap) = (vec![false; sheet.island_count], body.jump_range(0.0).unwrap_or(0.0) + body.height);
    for (triangle, [corner, _]) in &sheet.walls {
        let own = &mut is_near[sheet.islands[*triangle as usize] as usize];
        *own = *own
            || mesh
                .spots_near(*corner, leap, body.height)
                .iter()
                .any(|spot| reached[mesh.island(spot.polygon) as usize]);
    }
    is_near
}

/// Recast leaves islands on every roof and inside every closed solid. So of those that do not matter to its bots, only
/// floor in mid-air is told of, and only beside the body's reach.
pub async fn find(overlay: Overlay<'_>, matters: &[bool], reached: &[bool], meter: &Meter) -> FalseFloor {
    let (Terrain { level, body, .. }, sheet) = (overlay.terrain, overlay.sheet);
    let (size, within) = (piece_size(sheet.area(), body.radius), level.bounds().grown(DVec3::splat(body.radius)));
    let (mut pieces, mut causes, is_near) = (Vec::new(), Vec::new(), within_a_leap(overlay, reached));
    for (face, triangle) in sheet.triangles.iter().zip(0..) {
        meter.pause(triangle as usize, sheet.triangles.len()).await;
        let island = sheet.islands[triangle as usize] as usize;
        if !matters[island] && !is_near[island] {
            continue;
        }
        let is_told = |&cause: &Cause| cause == Cause::NoGround || matters[island];
        for piece in cut(&face.corners, size, &within) {
            if let Some(cause) = fault(overlay, Footing { triangle, at: piece.at }).filter(is_told) {
                pieces.push(piece);
                causes.push(cause);
            }
        }
        for corners in beyond(&face.corners, &within, size) {
            let (at, area) = (corners.iter().sum::<DVec3>() / corners.len() as f64, area_in_plan(&corners));
            pieces.push(Piece { corners, at, area });
            causes.push(Cause::NoGround);
        }
    }
    let with_cause = |patch: Patch| {
        let mut areas = [0.0; CAUSES.len()];
        patch.members.iter().for_each(|&member| areas[causes[member] as usize] += pieces[member].area);
        let area = |cause: Cause| areas[cause as usize];
        (patch, CAUSES.into_iter().fold(CAUSES[0], |best, own| if area(own.0) > area(best.0) { own } else { best }).1)
    };
    let places = gather(&pieces.iter().collect::<Vec<_>>(), DVec3::splat(body.radius / 2.0));
    FalseFloor { places: places.into_iter().map(with_cause).collect(), pieces }
}

/// The parts of a triangle that `cut` leaves out, whole, since they may be of any size.
fn beyond(corners: &[DVec3], within: &Bounds, size: f64) -> Vec<plan::Corners> {
    let (min, max) = ((within.min / size).floor() * size, (within.max / size).ceil() * size);
    let (mut rest, mut parts) = (plan::Corners::from_slice(corners), Vec::new());
    for (axis, edge, outward) in [(0, min.x, -1.0), (0, max.x, 1.0), (2, min.z, -1.0), (2, max.z, 1.0)] {
        let [outside, inside] = [outward, -outward].map(|side| plan::clip(&rest, |at| (at[axis] - edge) * side));
        parts.extend((area_in_plan(&outside) > 1e-9).then_some(outside));
        rest = inside;
    }
    parts
}

fn fault(overlay: Overlay, theirs: Footing) -> Option<Cause> {
    let (Terrain { level, body, .. }, mover, at) = (overlay.terrain, overlay.terrain.mover(), theirs.at);
    // Where a prop goes, what is floor depends on the time.
    let is_among_props = || level.props.near(&body.capsule(at).bounds().grown(DVec3::splat(overlay.rim()))).count() > 0;
    if overlay.own_near(theirs, body.radius / 4.0).is_some() || is_among_props() {
        return None;
    } else if is_walled(overlay, at) {
        return Some(Cause::Solid);
    }
    // Pads, water and narrow ledges carry a body, though they are no part of its navmesh.
    let stands = |at: DVec3| {
        let is_here = |feet: DVec3| (feet.y - at.y).abs() <= overlay.play() + body.radius / 2.0;
        mover.put_at(at).is_some_and(|motion| is_here(motion.feet) && !level.is_forbidden(motion.feet))
    };
    let mut beside = plan::compass(8).map(|way| at + plan::lift(way, 0.0) * body.radius);
    if overlay.own_near(theirs, overlay.rim()).is_some() || stands(at) || beside.any(stands) {
        return None;
    }
    let reach = DVec3::Y * (overlay.play() + body.radius);
    Some(match level.hits(at + reach, at - reach).first() {
        _ if level.is_inside_solid(at + DVec3::Y * overlay.play()) => Cause::Solid,
        _ if mover.hazard_at(at).is_some() => Cause::Hazard,
        _ if level.is_forbidden(at) => Cause::Forbidden,
        None => Cause::NoGround,
        Some(ground) if ground.normal.y.abs() < libm::cos(body.max_slope.to_radians()) => Cause::Steep,
        Some(_) => Cause::NoRoom,
    })
}

/// Whether the navmesh goes on through a face of the level. A thin wall is all rim, and is found no other way.
fn is_walled(overlay: Overlay, at: DVec3) -> bool {
    let (Terrain { level, body, .. }, sheet) = (overlay.terrain, overlay.sheet);
    let is_floor = |point: DVec3| !sheet.near(point.with_y(at.y), 1e-6, overlay.play()).is_empty();
    let goes_through = |way: DVec3| {
        let ends = [way, -way].map(|way| at + body.waist() + way * body.radius);
        let hit = level.hits(ends[0], ends[1]).into_iter().find(|hit| hit.normal.y.abs() < 0.3);
        // A simplified outline may cut a wall's corner, but does not go a radius into it.
        let steps = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|share| share * body.radius);
        hit.is_some_and(|hit| steps.iter().all(|&step| is_floor(hit.point + hit.normal * step)))
    };
    goes_through(DVec3::X) || goes_through(DVec3::Z)
}
