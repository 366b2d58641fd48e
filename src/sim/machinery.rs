//! Draws props and switches: what stays, and what moves.

use crate::geometry::{DVec3, Drawing, around};
use crate::level::{Level, Pose, Prop, draw::draw_creases};
use crate::motion::Works;
use crate::route::Navigator;

/// A wire sags by this share of its length, in so many pieces.
const SAG: f64 = 0.08;
const PIECES: u32 = 12;
/// A part of a mesh with more faces than this has no edges drawn, since they are found again for each frame.
const MOST_EDGED: usize = 500;

fn outline(prop: &Prop, pose: &Pose) -> Vec<[DVec3; 2]> {
    let corners = prop.settings.solid().corners().map(|corner| pose.apply(corner));
    let rings = corners.chunks(4).flat_map(around).map(<[DVec3; 2]>::from);
    rings.chain((0..4).map(|corner| [corners[corner], corners[corner + 4]])).collect()
}

/// Each prop's path, with a point at each corner and its box at the far end; and a wire from each switch to its props.
pub fn draw_world(level: &Level, drawing: &mut Drawing) {
    for (index, prop) in level.props.all.iter().enumerate() {
        let top = prop.centre(&Pose::STILL).with_y(prop.settings.max[1]);
        let path: Vec<_> =
            prop.track.stations().into_iter().map(|share| prop.track.pose_by_share(share).apply(top)).collect();
        if prop.track.trip > 0.0 {
            drawing.layer("prop.path").path(&path);
            prop.settings
                .path
                .iter()
                .for_each(|&offset| drawing.layer("prop.path").point(top + DVec3::from(offset), 0.0, index));
        }
        for share in [0.0, 1.0].into_iter().take(if prop.settings.loops || prop.track.trip == 0.0 { 1 } else { 2 }) {
            outline(prop, &prop.track.pose_by_share(share))
                .into_iter()
                .for_each(|[from, to]| drawing.layer("prop.end").line(from, to));
        }
        for switch in level.settings.switches.iter().filter(|switch| prop.settings.is_worked_by(switch)) {
            let from = DVec3::from(switch.at);
            let to = prop.centre(&Pose::STILL).with_y(from.y.clamp(prop.settings.min[1], prop.settings.max[1]));
            let arch =
                |share: f64| from.lerp(to, share) + DVec3::Y * 4.0 * SAG * from.distance(to) * share * (1.0 - share);
            drawing
                .layer("wire")
                .path(&(0..=PIECES).map(|piece| arch(f64::from(piece) / f64::from(PIECES))).collect::<Vec<_>>());
        }
    }
}

/// The props where they are, with their patches of navmesh, and the switches.
pub fn draw_frame(Navigator { terrain, timetable, .. }: &Navigator, works: &Works, drawing: &mut Drawing) {
    let level = &*terrain.level;
    for (index, prop) in level.props.all.iter().enumerate() {
        let Some(pose) = works.pose(level, index, works.time()) else { continue };
        let faces: Vec<_> = prop.shape.triangles().map(|face| face.posed(&pose)).collect();
        let is_crumbling = prop.track.trip == 0.0 && works.rests_from(level, index) > works.time();
        let layer = drawing.layer(if prop.settings.hazard {
            "prop.hazard"
        } else if is_crumbling {
            "prop.crumbling"
        } else {
            "prop"
        });
        faces.iter().for_each(|face| layer.triangle(face.corners));
        if faces.len() <= MOST_EDGED {
            draw_creases(&faces, layer);
        }
    }
    for deck in timetable.iter().flat_map(|timetable| &timetable.decks) {
        if let Some(pose) = works.pose(level, deck.prop, works.time()) {
            drawing
                .layer("prop.patch")
                .polygon(&deck.outline.iter().rev().map(|&corner| pose.apply(corner)).collect::<Vec<_>>());
        }
    }
    for (index, switch) in level.settings.switches.iter().enumerate() {
        let tag = if works.thrown_until(level, index).is_some() { "switch.thrown" } else { "switch" };
        drawing.layer(tag).point(switch.at.into(), switch.radius, index);
    }
}
