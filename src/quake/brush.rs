//! Turns the planes of a brush into its faces.

use super::entity::Triangle;
use super::limits::{self, Budget};
use crate::geometry::{Plane, around, span_vector};
use glam::DVec3;

/// Corners this near to each other are one, and a coordinate this near to a whole unit is whole.
const SNAP: f64 = 0.01;
/// A plane whose face is narrower only grazes the brush, as the bevels that a compiler adds do.
const NARROWEST: f64 = 0.02;
const STRAIGHT: f64 = 0.001;
const ON_PLANE: f64 = 1e-7;

#[derive(Default)]
pub struct Brush {
    pub triangles: Vec<Triangle>,
    /// Which of the planes have a face.
    pub sides: Vec<usize>,
}

/// As a side of a brush, whose normal points out of it.
impl Plane {
    /// The points run clockwise, seen from outside.
    pub(super) fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        (c - a).cross(b - a).try_normalize().map(|normal| Self { normal, offset: normal.dot(a) })
    }

    /// Whether another plane's face is as good as in this one.
    fn stands_for(&self, other: &Self, face: &[DVec3]) -> bool {
        self.normal.dot(other.normal) > 0.999 && face.iter().all(|&corner| self.height(corner) > -SNAP)
    }

    /// Larger than any brush, and counter-clockwise.
    fn square(&self) -> Vec<DVec3> {
        let across = self.normal.any_orthonormal_vector() * 4.0 * limits::COORDINATE;
        let (along, middle) = (self.normal.cross(across), self.normal * self.offset);
        vec![middle - across - along, middle + across - along, middle + across + along, middle - across + along]
    }

    fn trim(&self, polygon: &mut Vec<DVec3>) {
        if polygon.iter().all(|&corner| self.height(corner) <= ON_PLANE) {
            return;
        }
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in around(polygon) {
            let (start, end) = (self.height(from), self.height(to));
            if start <= ON_PLANE {
                kept.push(from);
            }
            if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
                kept.push(from + (to - from) * (start / (start - end)));
            }
        }
        *polygon = kept;
    }
}

impl Brush {
    /// It is empty if the planes enclose nothing, or leave it open.
    pub fn new(planes: &[Plane], budget: &mut Budget) -> Result<Self, String> {
        let all: Vec<usize> = (0..planes.len()).collect();
        let mut faces = cut_faces(planes, &all, budget)?;
        let mut sides: Vec<usize> = Vec::new();
        for side in all.into_iter().filter(|&side| is_wide(&faces[side])) {
            budget.work(sides.len() * faces[side].len())?;
            if !sides.iter().any(|&earlier| planes[earlier].stands_for(&planes[side], &faces[side])) {
                sides.push(side);
            }
        }
        if sides.len() < planes.len() {
            faces = cut_faces(planes, &sides, budget)?;
        }
        let is_closed = faces.iter().flatten().all(|corner| corner.abs().max_element() <= limits::COORDINATE);
        let brush = if is_closed { Self { triangles: triangles(&faces, budget)?, sides } } else { Self::default() };
        budget.add_shape(brush.triangles.len())?;
        Ok(brush)
    }
}

fn cut_faces(planes: &[Plane], sides: &[usize], budget: &mut Budget) -> Result<Vec<Vec<DVec3>>, String> {
    let face = |&side: &usize| {
        let mut polygon = planes[side].square();
        for &other in sides.iter().filter(|&&other| other != side) {
            budget.work(1 + polygon.len())?;
            planes[other].trim(&mut polygon);
        }
        Ok(polygon)
    };
    sides.iter().map(face).collect()
}

fn is_wide(face: &[DVec3]) -> bool {
    span_vector(face).length() > NARROWEST * around(face).map(|(from, to)| from.distance(to)).sum::<f64>() / 2.0
}

/// With corners snapped to whole units, unless that tilts a narrow face so far that its plane cuts into the brush.
fn triangles(faces: &[Vec<DVec3>], budget: &mut Budget) -> Result<Vec<Triangle>, String> {
    let corners: usize = faces.iter().map(Vec::len).sum();
    budget.work(corners * corners)?;
    let snapped = fans(faces, SNAP);
    let is_true = |&[a, b, c]: &Triangle| {
        let is_behind = |plane: Plane| faces.iter().flatten().all(|&corner| plane.height(corner) <= 2.0 * NARROWEST);
        Plane::through([a, c, b]).is_some_and(is_behind)
    };
    Ok(if snapped.iter().all(is_true) { snapped } else { fans(faces, ON_PLANE) })
}

/// Faces that meet at a corner give it the very same coordinates.
fn fans(faces: &[Vec<DVec3>], snap: f64) -> Vec<Triangle> {
    let (mut known, mut triangles) = (Vec::<DVec3>::new(), Vec::new());
    let whole =
        |coordinate: f64| if (coordinate - coordinate.round()).abs() <= snap { coordinate.round() } else { coordinate };
    for face in faces {
        let welded = |&corner: &DVec3| {
            let same = known.iter().copied().find(|first| first.abs_diff_eq(corner, snap));
            known.extend(same.is_none().then_some(corner));
            same.unwrap_or(corner).map(whole)
        };
        let corners = without_straight_corners(face.iter().map(welded).collect());
        triangles.extend(corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]));
    }
    triangles
}

/// A corner that repeats the last, or lies along an edge, would make a triangle that has no direction.
fn without_straight_corners(mut corners: Vec<DVec3>) -> Vec<DVec3> {
    for index in (0..corners.len()).rev() {
        let [before, own, after] = [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()]);
        if (own - before).cross(after - before).length() <= STRAIGHT * before.distance(after) {
            corners.remove(index);
        }
    }
    corners
}
