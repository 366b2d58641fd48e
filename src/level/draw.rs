use super::{Hull, Level, Triangle, shells};
use crate::geometry::{BoxTree, DVec3, Drawing, Layer, around};

/// A pad's arrow is as long as its launch would carry in this many seconds.
const LAUNCH_SHOWN: f64 = 0.12;
/// Metres between two rungs, and the most that a ladder has.
const RUNG: f64 = 0.4;
const MOST_RUNGS: f64 = 200.0;
/// An edge is drawn where its faces meet at more than about 30°.
const CREASE_COSINE: f64 = 0.87;
/// In metres.
const PAST_EDGE: f64 = 0.02;

impl Level {
    pub fn draw(&self, drawing: &mut Drawing) {
        let faces = self.mesh.triangles.iter().zip(self.mesh.shells.solid_triangles()).enumerate();
        // A sky box would hide the level, so only its edges are drawn.
        let shown = faces.filter(|(index, _)| !self.mesh.shells.is_sky(*index) && self.mesh.shown.is_none());
        let carved = self.mesh.shown.iter().flat_map(|(shown, _)| shown).map(|triangle| (triangle, false));
        let shown = shown.map(|(_, face)| face).chain(carved);
        for (triangle, solid) in shown.chain(self.solids.triangles.iter().map(|triangle| (triangle, true))) {
            drawing.layer(if solid { "level.solid" } else { "level.surface" }).triangle(triangle.corners);
        }
        for (index, launcher) in self.launchers.iter().enumerate() {
            let layer = drawing.layer(if launcher.hull.is_some() { "trigger.launch" } else { "pad" });
            let from = launcher.to.unwrap_or(launcher.at);
            match launcher.hull {
                Some(_) => {
                    launcher.to.into_iter().for_each(|to| layer.point(to, 0.0, index - self.settings.pads.len()))
                }
                None => layer.point(from, launcher.radius, index),
            }
            launcher.launch.into_iter().for_each(|launch| layer.line(from, from + launch * LAUNCH_SHOWN));
        }
        for (index, anchor) in self.settings.anchors.iter().enumerate() {
            drawing.layer("anchor").point(anchor.at.into(), 0.0, index);
        }
        let Self { forbidden, ladders, water, hazards, areas, triggers, .. } = self;
        let tags = ["forbidden", "ladder", "water", "hazard", "area", "trigger"];
        for (tag, volumes) in tags.into_iter().zip([forbidden, ladders, water, hazards, areas, triggers]) {
            for Hull { faces, .. } in &volumes.hulls {
                faces.iter().for_each(|face| drawing.layer(tag).triangle(face.corners));
                draw_creases(faces, drawing.layer(tag));
            }
        }
        ladders.hulls.iter().for_each(|ladder| draw_rungs(ladder, drawing.layer("ladder")));
        for faces in self.faces() {
            match &faces.shown {
                Some((shown, _)) => draw_carved_creases(shown, drawing.layer("level.edge")),
                None => draw_creases(&faces.triangles, drawing.layer("level.edge")),
            }
        }
    }
}

pub(crate) fn draw_creases(triangles: &[Triangle], layer: &mut Layer) {
    for_each_crease(triangles, &mut |_, from, to| layer.line(from, to));
}

/// Brushes share no corners, so an edge is a crease only if the surface does not go on beyond it.
fn draw_carved_creases(triangles: &[Triangle], layer: &mut Layer) {
    let tree = BoxTree::new(triangles.iter().map(Triangle::bounds));
    for_each_crease(triangles, &mut |normal, from, to| {
        let beyond = from.midpoint(to) + (to - from).cross(normal).normalize_or_zero() * PAST_EDGE;
        let [over, under] = [beyond + normal * PAST_EDGE, beyond - normal * PAST_EDGE];
        let goes_on =
            |face: &Triangle| face.normal.dot(normal) >= CREASE_COSINE && face.crossing(over, under).is_some();
        if !tree.any_along(over, under, &mut |index| goes_on(&triangles[index as usize])) {
            layer.line(from, to);
        }
    });
}

/// Each with the normal of a face that it is an edge of.
fn for_each_crease(triangles: &[Triangle], found: &mut dyn FnMut(DVec3, DVec3, DVec3)) {
    for shared in shells::edges(triangles).chunk_by(|a, b| a.ends == b.ends) {
        let normal = |edge: &shells::Edge| triangles[edge.triangle as usize].normal;
        if shared.len() == 1 || shared.iter().any(|edge| normal(edge).dot(normal(&shared[0])) < CREASE_COSINE) {
            let (corners, corner) = (triangles[shared[0].triangle as usize].corners, shared[0].corner as usize);
            found(normal(&shared[0]), corners[corner], corners[(corner + 1) % 3]);
        }
    }
}

/// Its outline at even heights.
fn draw_rungs(Hull { faces, bounds, .. }: &Hull, layer: &mut Layer) {
    let rungs = (bounds.size().y / RUNG).ceil().min(MOST_RUNGS);
    for height in (1..rungs as u32).map(|rung| bounds.min.y + bounds.size().y * f64::from(rung) / rungs) {
        for face in faces {
            let crossing = around(&face.corners).filter(|(from, to)| (from.y < height) != (to.y < height));
            layer.path(
                &crossing.map(|(from, to)| from.lerp(to, (height - from.y) / (to.y - from.y))).collect::<Vec<_>>(),
            );
        }
    }
}
