//! A bounded convex solid, which a plane can cut in two.

use crate::geometry::{Bounds, DVec3, Extremes, Plane, around, lowest_of, nearest_to_origin};
use smallvec::SmallVec;

/// A corner this near to a plane, in metres, is in it.
pub const ON: f64 = 1e-7;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polytope {
    pub corners: Vec<DVec3>,
    /// Each looks outward, and says where its loop ends.
    faces: Vec<(Plane, u32)>,
    /// Into `corners`, counter-clockwise from outside.
    loops: Vec<u16>,
}

impl Polytope {
    pub fn of_box(Bounds { min, max }: Bounds) -> Self {
        let corner = |bits: usize| DVec3::from_array([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]));
        let mut solid = Self { corners: (0..8).map(corner).collect(), ..Self::default() };
        for (axis, normal) in DVec3::AXES.into_iter().enumerate() {
            let [own, first, second] = [0, 1, 2].map(|turn| 1 << ((axis + turn) % 3));
            solid.add_face(Plane { normal, offset: max[axis] }, [0, first, first | second, second].map(|at| at | own));
            solid.add_face(Plane { normal: -normal, offset: -min[axis] }, [0, second, first | second, first]);
        }
        solid
    }

    fn add_face(&mut self, plane: Plane, corners: impl IntoIterator<Item = u16>) {
        self.loops.extend(corners);
        self.faces.push((plane, self.loops.len() as u32));
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> + Clone + '_ {
        self.faces.iter().map(|&(plane, _)| plane)
    }

    pub fn loop_of(&self, face: usize) -> &[u16] {
        let start = face.checked_sub(1).map_or(0, |before| self.faces[before].1);
        &self.loops[start as usize..self.faces[face].1 as usize]
    }

    pub fn face(&self, face: usize) -> impl Iterator<Item = DVec3> + '_ {
        self.loop_of(face).iter().map(|&corner| self.corners[usize::from(corner)])
    }

    pub fn face_centres(&self) -> impl Iterator<Item = DVec3> + '_ {
        (0..self.faces.len()).map(|face| self.face(face).sum::<DVec3>() / self.loop_of(face).len() as f64)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.corners.iter().copied())
    }

    /// The mean of its corners.
    pub fn centre(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }

    pub fn holds(&self, point: DVec3) -> bool {
        self.holds_within(point, ON)
    }

    #[inline]
    pub fn holds_within(&self, point: DVec3, leeway: f64) -> bool {
        self.planes().all(|plane| plane.height(point) <= leeway)
    }

    /// Its point that is nearest to another.
    pub fn nearest(&self, point: DVec3) -> DVec3 {
        if self.holds(point) {
            return point;
        }
        point + nearest_to_origin(|way| lowest_of(&self.corners, way) - point, self.corners[0] - point, [0.0, f64::MAX])
    }

    /// The share of a way at which that is `leeway` beyond a face, and the face, unless it ends sooner.
    #[inline]
    pub fn exit(&self, from: DVec3, way: DVec3, leeway: f64) -> Option<(f64, Plane)> {
        let mut first = None::<(f64, Plane)>;
        for plane in self.planes() {
            let (rate, room) = (plane.normal.dot(way), leeway - plane.height(from));
            if rate > 0.0 && room < rate * first.map_or(1.0, |(share, _)| share) {
                first = Some((room / rate, plane));
            }
        }
        first.map(|(share, plane)| (share.max(0.0), plane))
    }

    pub fn shrink_to_fit(&mut self) {
        self.corners.shrink_to_fit();
        self.faces.shrink_to_fit();
        self.loops.shrink_to_fit();
    }

    /// The least and the most that it reaches along a direction.
    #[inline(always)]
    pub fn span(&self, direction: DVec3) -> [f64; 2] {
        span(&self.corners, direction)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.corners[..]) + size_of_val(&self.faces[..]) + size_of_val(&self.loops[..])
    }

    /// The part that is behind a plane, if any is.
    pub fn behind(&self, plane: Plane) -> Option<Self> {
        let heights: SmallVec<[f64; 32]> = self.corners.iter().map(|&corner| plane.height(corner)).collect();
        if heights.iter().all(|&height| height >= -ON) {
            return None;
        }
        if heights.iter().all(|&height| height <= ON) {
            return Some(self.clone());
        }
        let mut part = Self {
            corners: Vec::with_capacity(self.corners.len() + 4),
            faces: Vec::with_capacity(self.faces.len() + 1),
            loops: Vec::with_capacity(self.loops.len() + 12),
        };
        let (mut kept, mut cap) = (SmallVec::<[u16; 32]>::new(), SmallVec::<[u16; 16]>::new());
        for (&corner, &height) in self.corners.iter().zip(&heights) {
            kept.push(part.corners.len() as u16);
            cap.extend((height.abs() <= ON).then_some(part.corners.len() as u16));
            part.corners.extend((height <= ON).then_some(corner));
        }
        // Each edge that is cut, by its ends, with its new corner.
        let mut cuts = SmallVec::<[([usize; 2], u16); 16]>::new();
        for (face, &(own, _)) in self.faces.iter().enumerate() {
            let corners = self.loop_of(face);
            if corners.iter().all(|&corner| heights[usize::from(corner)] >= -ON) {
                continue;
            }
            for (from, to) in around(corners).map(|(from, to)| (usize::from(from), usize::from(to))) {
                part.loops.extend((heights[from] <= ON).then_some(kept[from]));
                let ends @ [low, high] = if heights[from] < heights[to] { [from, to] } else { [to, from] };
                if heights[low] < -ON && heights[high] > ON {
                    let known = cuts.iter().find(|cut| cut.0 == ends).map(|cut| cut.1);
                    part.loops.push(known.unwrap_or_else(|| {
                        let (share, new) = (heights[low] / (heights[low] - heights[high]), part.corners.len() as u16);
                        part.corners.push(self.corners[low].lerp(self.corners[high], share));
                        cuts.push((ends, new));
                        cap.push(new);
                        new
                    }));
                }
            }
            part.add_face(own, []);
        }
        let cap = in_turn(&part.corners, &cap, plane.normal);
        part.add_face(plane, cap.into_iter().map(|(_, corner)| corner));
        Some(part)
    }

    pub fn within(self, planes: impl IntoIterator<Item = Plane>) -> Option<Self> {
        planes.into_iter().try_fold(self, |solid, plane| match solid.span(plane.normal)[1] <= plane.offset + ON {
            true => Some(solid),
            false => solid.behind(plane),
        })
    }

    /// Where a plane cuts it.
    pub fn section(&self, plane: Plane) -> Option<Vec<DVec3>> {
        (self.span(plane.normal)[1] > plane.offset + ON).then_some(())?;
        self.behind(plane).map(|part| part.face(part.faces.len() - 1).collect())
    }

    /// With the one in front of a plane that both have a face in, if the two together are convex.
    pub fn joined(&self, front: &Self, between: Plane) -> Option<Self> {
        let holds = |own: &Self, other: &Self, shared: Plane| {
            own.planes().all(|plane| plane == shared || other.span(plane.normal)[1] <= plane.offset + ON)
        };
        (holds(self, front, between) && holds(front, self, between.flipped())).then_some(())?;
        let others = self.planes().filter(|&plane| plane != between);
        let planes = others.chain(front.planes().filter(|&plane| plane != between.flipped()));
        let whole = Self::of_box(self.bounds().union(front.bounds()).grown(DVec3::ONE)).within(planes)?;
        // Faces that are nearly parallel may meet far beyond both.
        let is_known = |&corner: &DVec3| self.holds(corner) || front.holds(corner);
        whole.corners.iter().all(is_known).then_some(whole)
    }
}

#[inline(always)]
pub fn span(points: &[DVec3], direction: DVec3) -> [f64; 2] {
    points.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], point| {
        let along = point.dot(direction);
        [least.lesser(along), most.greater(along)]
    })
}

/// The corners of a convex face, counter-clockwise about its normal.
fn in_turn(all: &[DVec3], corners: &[u16], normal: DVec3) -> SmallVec<[(f64, u16); 16]> {
    let at = |corner: u16| all[usize::from(corner)];
    let centre = corners.iter().map(|&corner| at(corner)).sum::<DVec3>() / corners.len() as f64;
    let (first, second) = normal.any_orthonormal_pair();
    let mut turned = SmallVec::<[(f64, u16); 16]>::new();
    for &corner in corners {
        let [x, y] = [first, second].map(|axis| (at(corner) - centre).dot(axis));
        // It rises with the angle, and needs no trigonometry.
        let turn = (1.0 - x / (x.abs() + y.abs())).copysign(y);
        turned.insert(turned.partition_point(|known| known.0 < turn), (turn, corner));
    }
    turned
}
