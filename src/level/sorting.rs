//! Sorts a placed mesh's faces into what is solid, what is drawn and what moves.

use super::Triangle;
use super::carving::{Piece, carve};
use super::marks::Marked;
use super::settings::Region;
use crate::geometry::{Bounds, describe, plan};
use crate::input::{Field, Refusal};
use crate::model::Matter;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Sorted {
    pub solid: Vec<Triangle>,
    /// Where what is drawn differs: that, and how many of the solid faces come first and are seen.
    pub shown: Option<(Vec<Triangle>, usize)>,
    /// By the node of the prop that they move with.
    pub moving: BTreeMap<usize, Vec<Triangle>>,
}

/// Cut to the region.
pub fn sort(marked: Marked, field: &Field) -> Result<Sorted, Refusal> {
    let (nodes, settings, mut sorted) = (&marked.model.nodes, marked.settings, Sorted::default());
    let (mut pieces, mut is_plain) = (Vec::new(), vec![true; marked.triangles.len()]);
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.faces[0] < node.faces[1]) {
        let (faces, is_brush) = (marked.faces(node), node.is_brush && !settings.flip);
        match (marked.matter(index), marked.prop_of(index)) {
            (Matter::Solid, None) if !is_brush => continue,
            (Matter::Air, _) => {}
            (_, Some(prop)) => sorted.moving.entry(prop).or_default().extend(faces),
            (matter, None) => pieces.push(Piece { faces, matter, is_brush }),
        }
        is_plain[node.faces[0]..node.faces[1]].fill(false);
    }
    let (mut is_plain, notes) = (is_plain.into_iter(), marked.notes());
    if pieces.is_empty() {
        sorted.solid = marked.triangles;
        sorted.solid.retain(|_| is_plain.next() == Some(true));
    } else {
        let plain: Vec<_> = marked.triangles.iter().copied().filter(|_| is_plain.next() == Some(true)).collect();
        pieces.push(Piece { faces: &plain, matter: Matter::Solid, is_brush: false });
        let carved = carve(&pieces, &marked.entrances_and_targets());
        (sorted.solid, sorted.shown) = (carved.solid, Some((carved.shown, carved.seen)));
    }
    if sorted.solid.is_empty() && sorted.moving.is_empty() {
        return Err(field.refuse(
            [format!("nothing in {} is solid.", settings.url)].into_iter().chain(notes).collect::<Vec<_>>().join(" "),
        ));
    }
    settings.region.map_or(Ok(()), |region| sorted.cut_to(&region, field)).map(|()| sorted)
}

impl Sorted {
    fn cut_to(&mut self, region: &Region, field: &Field) -> Result<(), Refusal> {
        let cut_all = |faces: &[Triangle]| faces.iter().flat_map(|face| cut(face, region)).collect::<Vec<_>>();
        let kept = cut_all(&self.solid);
        if kept.is_empty() {
            let Bounds { min, max } = Bounds::of(self.solid.iter().flat_map(|triangle| triangle.corners));
            let message = format!("holds no part of the mesh, which runs from {} to {}.", describe(min), describe(max));
            return Err(field.child("region").refuse(message));
        }
        self.shown = self.shown.take().map(|(shown, seen)| (cut_all(&shown), cut_all(&self.solid[..seen]).len()));
        self.solid = kept;
        Ok(())
    }
}

fn cut(triangle: &Triangle, Region { min, max }: &Region) -> impl Iterator<Item = Triangle> + use<> {
    let inside = plan::clip_to_box(&triangle.corners, (*min).into(), (*max).into());
    (2..inside.len()).map(move |last| Triangle::new([inside[0], inside[last - 1], inside[last]]))
}
