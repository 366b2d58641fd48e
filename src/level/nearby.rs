use super::{Capsule, Faces, Hit, Overlap, Rest, Triangle};
use crate::geometry::{Bounds, DVec2, DVec3, Extremes, Node, Reach, Vec3Swizzles, around, plan};
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// The few triangles in one small part of the level: gathered once, then asked many questions.
///
/// They come in the tree's order, so every tie is broken by a triangle's index.
#[derive(Clone)]
pub struct Nearby<'a> {
    mesh: &'a [Triangle],
    solids: &'a [Triangle],
    bounds: Bounds,
    leaves: SmallVec<[&'a Node; 32]>,
    /// So many of the leaves, which come first, are the mesh's.
    mesh_leaves: usize,
    /// Those of props, where they are just now. Each has a leaf of its own, and those come last.
    loose: Vec<Triangle>,
}

/// A capsule that rests on a face overlaps it by rounding alone; this much, in metres, does not count.
const TOUCH: f64 = 1e-7;
/// In metres: a shortcut leaves alone whatever is this near to mattering, so that it changes no result.
const ROUNDING: f64 = 1e-8;

/// All that the lower cap of a capsule passes through, with its feet in a range of heights.
fn swept(axis: DVec2, radius: f64, feet: &RangeInclusive<f64>) -> Bounds {
    Capsule { feet: plan::lift(axis, *feet.start()), radius, height: feet.end() - feet.start() + radius }.bounds()
}

impl<'a> Nearby<'a> {
    #[inline]
    pub(super) fn new(mesh: &'a Faces, solids: &'a Faces, bounds: &Bounds) -> Self {
        let (leaves, bounds) = (SmallVec::new(), *bounds);
        let (mesh_leaves, loose) = (0, Vec::new());
        let mut nearby = Self { mesh: &mesh.triangles, solids: &solids.triangles, bounds, leaves, mesh_leaves, loose };
        if mesh.bounds.overlaps(&bounds) {
            mesh.tree.gather(&bounds, &mut nearby.leaves);
            nearby.mesh_leaves = nearby.leaves.len();
        }
        if solids.bounds.overlaps(&bounds) {
            solids.tree.gather(&bounds, &mut nearby.leaves);
        }
        nearby
    }

    pub fn with_loose(mut self, loose: Vec<Triangle>) -> Self {
        self.leaves.extend(loose.iter().map(|_| &Node::ONE));
        Self { loose, ..self }
    }

    /// The triangles that a leaf's indices are into, and the number of the first.
    #[inline(always)]
    fn beyond_mesh(&self, place: usize) -> (&[Triangle], u32) {
        match (place + self.loose.len()).checked_sub(self.leaves.len()) {
            None => (self.solids, self.mesh.len() as u32),
            Some(own) => (&self.loose[own..], (self.mesh.len() + self.solids.len() + own) as u32),
        }
    }

    /// Whether `accept` holds for any triangle whose box meets both this one and the one that was gathered.
    #[inline(always)]
    fn any_within(&self, bounds: Bounds, mut accept: impl FnMut(u32, &Triangle, &Bounds) -> bool) -> bool {
        let both = Bounds { min: bounds.min.max(self.bounds.min), max: bounds.max.min(self.bounds.max) };
        let reach = Reach::of(&both);
        // One loop for all three kinds, since `accept` is inlined only if it is called from one place.
        for (place, leaf) in self.leaves.iter().enumerate() {
            let (triangles, first) = if place < self.mesh_leaves { (self.mesh, 0) } else { self.beyond_mesh(place) };
            for index in leaf.meeting(&reach) {
                let triangle = &triangles[index as usize];
                let own = triangle.bounds();
                if own.overlaps(&both) && accept(first + index, triangle, &own) {
                    return true;
                }
            }
        }
        false
    }

    /// Of what the triangles in a box give, that of the highest rank. `ranked` is also given a triangle's box and the
    /// rank to beat, so that it can give up early.
    #[inline(always)]
    fn best_within<T>(
        &self,
        bounds: Bounds,
        ranked: impl Fn(&Triangle, &Bounds, f64) -> Option<(f64, T)>,
    ) -> Option<T> {
        let (mut best, mut highest) = (None, (f64::NEG_INFINITY, 0));
        self.any_within(bounds, |index, triangle, own| {
            if let Some((rank, found)) = ranked(triangle, own, highest.0).filter(|&(rank, _)| (rank, index) > highest) {
                (best, highest) = (Some(found), (rank, index));
            }
            false
        });
        best
    }

    pub fn deepest_overlap(&self, capsule: &Capsule) -> Option<Overlap> {
        self.best_within(capsule.bounds().grown(DVec3::splat(-TOUCH)), |triangle, own, deepest| {
            let within = (capsule.radius - deepest.greater(TOUCH)).greater(0.0) + ROUNDING;
            let overlap = capsule.may_be_within(within, triangle, own).then(|| capsule.overlap(triangle))??;
            (overlap.depth > TOUCH).then_some((overlap.depth, overlap))
        })
    }

    /// True only if a capsule overlaps nothing, wherever in a box its feet are.
    pub fn leaves_clear(&self, feet: &Bounds, radius: f64, height: f64) -> bool {
        let axes = Bounds { min: feet.min + DVec3::Y * radius, max: feet.max + DVec3::Y * (height - radius) };
        let (middle, half, within) = (axes.middle(), axes.size() / 2.0, radius + ROUNDING);
        let across = within + half.xz().length();
        !self.any_within(axes.grown(DVec3::splat(within)), |_, triangle, own| {
            (middle - triangle.corners[0]).dot(triangle.normal).abs() <= within + half.dot(triangle.normal.abs())
                && own.gap_squared(&axes) <= within * within
                && !triangle.is_fenced_from(middle.xz(), across)
        })
    }

    /// The first of `rests` that passes a test. That is nearly always the highest, for which most triangles need no look.
    pub fn first_rest(
        &self,
        axis: DVec2,
        radius: f64,
        feet: RangeInclusive<f64>,
        passes: &dyn Fn(&Rest) -> bool,
    ) -> Option<Rest> {
        let (mut highest, mut rank) = (None, (*feet.start(), Reverse(u32::MAX)));
        self.any_within(swept(axis, radius, &feet), |index, triangle, own| {
            // A sphere that is to rest any higher must reach the box from there.
            let centres = Bounds { min: plan::lift(axis, rank.0 + radius), max: plan::lift(axis, f64::INFINITY) };
            if own.gap_squared(&centres) <= (radius + ROUNDING) * (radius + ROUNDING)
                && !triangle.is_fenced_from(axis, radius + ROUNDING)
                && let Some(rest) = Rest::on(triangle, axis, radius)
                && rest.feet <= *feet.end()
                && (rest.feet, Reverse(index)) > rank
            {
                (highest, rank) = (Some(rest), (rest.feet, Reverse(index)));
            }
            false
        });
        Some(highest?).filter(passes).or_else(|| self.rests(axis, radius, feet).into_iter().skip(1).find(passes))
    }

    /// The places on which a capsule could rest with its feet within a range of heights, highest first.
    fn rests(&self, axis: DVec2, radius: f64, feet: RangeInclusive<f64>) -> SmallVec<[Rest; 8]> {
        let (mut rests, mut indices) = (SmallVec::<[Rest; 8]>::new(), SmallVec::<[u32; 8]>::new());
        self.any_within(swept(axis, radius, &feet), |index, triangle, _| {
            if let Some(rest) = Rest::on(triangle, axis, radius).filter(|rest| feet.contains(&rest.feet)) {
                let is_before = |&(other, &own): &(&Rest, &u32)| (other.feet, index) > (rest.feet, own);
                let place = rests.iter().zip(&indices).take_while(is_before).count();
                rests.insert(place, rest);
                indices.insert(place, index);
            }
            false
        });
        rests
    }

    /// The highest face at a point in plan, within a range of heights. Of two that coincide, the one that faces up.
    pub fn top_face(&self, at: DVec2, heights: RangeInclusive<f64>) -> Option<Hit> {
        let column = Bounds { min: plan::lift(at, *heights.start()), max: plan::lift(at, *heights.end()) };
        self.best_within(column, |face, _, _| {
            let height = (face.normal.y.abs() > 1e-9 && face.covers(at)).then(|| face.height_at(at))?;
            let hit = Hit { point: plan::lift(at, height), normal: face.normal };
            heights.contains(&height).then_some((height + face.normal.y * 1e-4, hit))
        })
    }

    pub fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        self.any_within(Bounds::of([from, to]), |_, triangle, _| triangle.crossing(from, to).is_some())
    }

    /// Whether anything within a range of heights comes nearer than `radius` to a point in plan.
    pub fn crowds(&self, at: DVec2, radius: f64, heights: RangeInclusive<f64>) -> bool {
        let (bottom, top) = heights.into_inner();
        let column = Capsule { feet: plan::lift(at, bottom), radius, height: top - bottom };
        let is_near = |corners: &[DVec3]| {
            around(corners).any(|(from, to)| plan::nearest_on_segment(from.xz(), to.xz(), at).distance(at) < radius)
        };
        let slice = |corners: [DVec3; 3]| {
            plan::clip(&plan::clip(&corners, |corner| corner.y - bottom), |corner| top - corner.y)
        };
        self.any_within(column.bounds(), |_, triangle, own| {
            own.gap_squared(&Bounds { min: column.feet, max: plan::lift(at, top) }) < (radius + ROUNDING).powi(2)
                && !triangle.is_fenced_from(at, radius + ROUNDING)
                && is_near(&slice(triangle.corners))
        })
    }
}
