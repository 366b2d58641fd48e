use super::plan::Corners;
use glam::{DVec3, Vec3};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Flat buffers of points, lines and triangles, tagged by meaning. Whoever shows them picks the colours.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing(BTreeMap<Cow<'static, str>, Layer>);

/// The shapes that share a tag, in world coordinates.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Five numbers each: x, y, z, a radius in metres (0 for a marker of no size), and the index of what it stands for.
    pub points: Vec<f32>,
    /// Six numbers each: two ends.
    pub lines: Vec<f32>,
    /// Nine numbers each: three corners, counter-clockwise from the front.
    pub triangles: Vec<f32>,
}

impl Drawing {
    pub fn layers(&self) -> impl Iterator<Item = (&str, &Layer)> {
        self.0.iter().map(|(tag, layer)| (&**tag, layer))
    }

    pub(crate) fn layer(&mut self, tag: impl Into<Cow<'static, str>>) -> &mut Layer {
        self.0.entry(tag.into()).or_default()
    }

    /// An empty one adds no tag.
    pub(crate) fn add(&mut self, tag: &'static str, mut more: Layer) {
        if more != Layer::default() {
            let Layer { points, lines, triangles } = self.layer(tag);
            points.append(&mut more.points);
            lines.append(&mut more.lines);
            triangles.append(&mut more.triangles);
        }
    }

    /// Its layers take the place of any with the same tags.
    pub(crate) fn extend(&mut self, other: Self) {
        other.0.into_iter().for_each(|(tag, layer)| *self.layer(tag) = layer);
    }

    /// Runs `draw`, and repeats the lines that it adds to a layer under `TAG.of.ID`, to say whose they are.
    pub(crate) fn owned(&mut self, tag: &'static str, id: u32, draw: impl FnOnce(&mut Self)) {
        let known = self.0.get(tag).map_or(0, |layer| layer.lines.len());
        draw(self);
        if let Some(added) = self.0.get(tag).map(|layer| &layer.lines[known..]).filter(|added| !added.is_empty()) {
            let added = added.to_vec();
            self.layer(format!("{tag}.of.{id}")).lines = added;
        }
    }
}

#[inline(always)]
fn single(point: DVec3) -> [f32; 3] {
    point.as_vec3().to_array()
}

impl Layer {
    /// The corners of each line and each triangle.
    pub(crate) fn shapes(&self) -> impl Iterator<Item = Corners> {
        let corners = |shape: &[f32]| shape.chunks(3).map(|corner| Vec3::from_slice(corner).as_dvec3()).collect();
        self.lines.chunks(6).chain(self.triangles.chunks(9)).map(corners)
    }

    pub(crate) fn point(&mut self, at: DVec3, radius: f64, index: usize) {
        self.points.extend(at.as_vec3().to_array());
        self.points.extend([radius as f32, index as f32]);
    }

    pub(crate) fn line(&mut self, from: DVec3, to: DVec3) {
        self.lines.extend_from_slice([single(from), single(to)].as_flattened());
    }

    pub(crate) fn path(&mut self, points: &[DVec3]) {
        points.windows(2).for_each(|ends| self.line(ends[0], ends[1]));
    }

    pub(crate) fn triangle(&mut self, [a, b, c]: [DVec3; 3]) {
        self.triangles.extend_from_slice([single(a), single(b), single(c)].as_flattened());
    }

    /// A convex polygon.
    pub(crate) fn polygon(&mut self, corners: &[DVec3]) {
        (2..corners.len()).for_each(|last| self.triangle([corners[0], corners[last - 1], corners[last]]));
    }
}
