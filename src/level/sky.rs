//! Tells a sky box from a solid. Both may be closed and look outward, but a sky box holds the level.

use super::{Faces, Level, Triangle, shells};
use crate::geometry::{Bounds, DVec3, Order, Vec3Swizzles};

/// Metres. A shell with less than this above a floor in it has buried that floor.
const HEADROOM: f64 = 2.0;
/// Metres by which a part may stick out of a shell that holds it, as when the two were modelled flush.
const FLUSH: f64 = 0.01;
/// Metres. What stands on a solid may be sunk into it, or float over it, by this much.
const FOOTING: f64 = 0.5;

/// One connected part of the mesh.
#[derive(Clone)]
struct Part {
    bounds: Bounds,
    /// The area in plan of its faces that look up.
    floor: f64,
    /// Just above the one of them that is nearest its middle.
    sample: DVec3,
}

/// So many parts, with so much floor.
#[derive(Clone, Copy, Default)]
struct Share {
    parts: f64,
    floor: f64,
}

impl Share {
    fn add(&mut self, part: &Part) {
        self.parts += f64::from(u8::from(part.floor > 0.0));
        self.floor += part.floor;
    }
}

impl Faces {
    /// Makes hollow each convex shell that holds most of the rest of the mesh, by floor area or by number of parts, and
    /// has nothing standing on it.
    pub(super) fn with_skies_opened(mut self) -> Self {
        let volumes = self.shells.volumes();
        if volumes.len() < 2 || volumes.iter().all(|&volume| volume <= 0.0) {
            return self;
        }
        let (parts, mut all) = (self.parts(), Share::default());
        // By shell: what it holds, and itself with the shells that hold it, which are no rivals to that.
        let (mut held, mut outer) = (vec![all; parts.len()], vec![all; parts.len()]);
        // A room makes its own hollow, whatever is round it.
        for (index, part) in parts.iter().enumerate().filter(|(at, part)| part.floor > 0.0 && volumes[*at] >= 0.0) {
            all.add(part);
            outer[index].add(part);
            let mut round = self.shells.round(self.above(part.sample));
            round.retain(|shell| *shell != index);
            round.order_by(|&a, &b| volumes[a].abs().total_cmp(&volumes[b].abs()));
            for shell in round.into_iter().take_while(|&shell| volumes[shell] > 0.0) {
                if parts[shell].holds(part) {
                    held[shell].add(part);
                    outer[index].add(&parts[shell]);
                }
            }
        }
        for (shell, (held, outer)) in held.iter().zip(outer).enumerate().filter(|(_, (held, _))| held.parts > 0.0) {
            let holds_most = 2.0 * held.floor > all.floor - outer.floor || 2.0 * held.parts > all.parts - outer.parts;
            if holds_most && !parts.iter().any(|part| part.stands_on(&parts[shell])) && self.is_convex(shell) {
                self.shells.open_as_sky(shell);
            }
        }
        self
    }

    fn parts(&self) -> Vec<Part> {
        let empty = Part { bounds: Bounds::EMPTY, floor: 0.0, sample: DVec3::MAX };
        let mut parts = vec![empty; self.shells.volumes().len()];
        let faces = self.triangles.iter().enumerate();
        for (index, face) in faces.clone() {
            let part = &mut parts[self.shells.of(index)];
            part.bounds = face.corners.into_iter().fold(part.bounds, Bounds::with);
        }
        faces
            .filter(|(_, face)| face.normal.y > 0.0)
            .for_each(|(index, face)| parts[self.shells.of(index)].add_floor(face));
        parts
    }

    /// A landscape is not, though it may hold a sheet of water.
    fn is_convex(&self, shell: usize) -> bool {
        let faces = self.triangles.iter().enumerate().filter(|(index, _)| self.shells.of(*index) == shell);
        let faces: Vec<_> = faces.map(|(_, face)| *face).collect();
        shells::edges(&faces).chunk_by(|a, b| a.ends == b.ends).all(|shared| {
            let [own, other] = shared else { return true };
            let [own, other] = [own, other].map(|edge| &faces[edge.triangle as usize]);
            other.corners.iter().all(|&corner| (corner - own.corners[0]).dot(own.normal) < FLUSH)
        })
    }
}

impl Level {
    pub fn has_sky(&self) -> bool {
        !self.mesh.shells.skies.is_empty()
    }

    /// Round every sky box, if there is one.
    pub(super) fn sky_bounds(&self) -> Option<Bounds> {
        let faces = self.mesh.triangles.iter().enumerate().filter(|(index, _)| self.mesh.shells.is_sky(*index));
        Some(Bounds::of(faces.flat_map(|(_, face)| face.corners))).filter(|bounds| *bounds != Bounds::EMPTY)
    }

    /// Whether all the ground within `reach` above and below a point is a sky box's, or is not drawn.
    pub fn is_on_sky(&self, point: DVec3, reach: f64) -> bool {
        let (from, to) = (point + DVec3::Y * reach, point - DVec3::Y * reach);
        let mut crossed = self.mesh.crossed(from, to).peekable();
        crossed.peek().is_some()
            && crossed.all(|(index, _)| self.mesh.shells.is_sky(index) || self.mesh.is_unseen(index))
            && !self.solids.block(from, to)
    }
}

impl Part {
    fn add_floor(&mut self, face: &Triangle) {
        let middle = self.bounds.min.midpoint(self.bounds.max).xz();
        let above = face.corners.iter().sum::<DVec3>() / 3.0 + DVec3::Y * FLUSH;
        self.floor += face.area() * face.normal.y;
        if above.xz().distance_squared(middle) < self.sample.xz().distance_squared(middle) {
            self.sample = above;
        }
    }

    /// Given that the other's sample is inside this one. A floor that passes out through its sides is held only if most
    /// of that floor lies across its middle, as under a dome, so a crate that is sunk into a floor stays solid.
    fn holds(&self, other: &Self) -> bool {
        let (Bounds { min, max }, inner) = (self.bounds.grown(DVec3::splat(FLUSH)), other.bounds);
        let (above, below) = (max.y - other.sample.y, other.sample.y - min.y);
        // A floor's slab may hang out below.
        let is_within = inner.min.xz().cmpge(min.xz()).all() && inner.max.cmple(max).all();
        let covered = (inner.max.min(max) - inner.min.max(min)).xz().element_product();
        let lies_across = 2.0 * covered > inner.size().xz().element_product()
            && 4.0 * above.min(below) > self.bounds.size().max_element();
        above >= HEADROOM && (is_within || lies_across)
    }

    fn stands_on(&self, other: &Self) -> bool {
        let foot = Bounds { min: self.bounds.min, max: self.bounds.max.with_y(self.bounds.min.y) };
        let top = Bounds { min: other.bounds.min.with_y(other.bounds.max.y), max: other.bounds.max };
        self.bounds.max.y > top.max.y && foot.overlaps(&top.grown(DVec3::Y * FOOTING))
    }
}
