//! Turns the planes of a brush into its faces.

use super::entity::Triangle;
use super::limits::{self, Budget};
use glam::DVec3;

/// Corners this near to each other are one, and a coordinate this near to a whole unit is whole.
const SNAP: f64 = 0.01;
/// A plane whose face is narrower only grazes the brush, as the bevels that a compiler adds do.
const NARROWEST: f64 = 0.02;
const ON_PLANE: f64 = 1e-7;

/// The normal is a unit vector that points out of the brush.
#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: DVec3,
    pub distance: f64,
}

#[derive(Default)]
pub struct Brush {
    pub triangles: Vec<Triangle>,
    /// Which of the planes have a face.
    pub sides: Vec<usize>,
}

impl Plane {
    /// The points run clockwise, seen from outside.
    pub fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        (c - a).cross(b - a).try_normalize().map(|normal| Self { normal, distance: normal.dot(a) })
    }

    fn repeats(&self, other: &Self) -> bool {
        self.normal.abs_diff_eq(other.normal, 1e-6) && (self.distance - other.distance).abs() < SNAP
    }

    /// Larger than any brush, and counter-clockwise.
    fn square(&self) -> Vec<DVec3> {
        let across = self.normal.any_orthonormal_vector() * 4.0 * limits::COORDINATE;
        let (along, middle) = (self.normal.cross(across), self.normal * self.distance);
        vec![middle - across - along, middle + across - along, middle + across + along, middle - across + along]
    }

    fn cut(&self, polygon: &mut Vec<DVec3>) {
        let height = |corner: DVec3| self.normal.dot(corner) - self.distance;
        if polygon.iter().all(|&corner| height(corner) <= ON_PLANE) {
            return;
        }
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in edges(polygon) {
            let (start, end) = (height(from), height(to));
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
        budget.work(planes.len() * planes.len())?;
        let is_new = |&side: &usize| !planes[..side].iter().any(|earlier| earlier.repeats(&planes[side]));
        let mut sides: Vec<usize> = (0..planes.len()).filter(is_new).collect();
        let mut faces = cut_faces(planes, &sides, budget)?;
        if !faces.iter().all(|face| is_wide(face)) {
            sides = sides.iter().zip(&faces).filter(|(_, face)| is_wide(face)).map(|(&side, _)| side).collect();
            faces = cut_faces(planes, &sides, budget)?;
        }
        let is_closed = faces.iter().flatten().all(|corner| corner.abs().max_element() <= limits::COORDINATE);
        let brush = if is_closed && faces.len() >= 4 {
            Self { triangles: fans(&faces, budget)?, sides }
        } else {
            Self::default()
        };
        budget.add_shape(brush.triangles.len())?;
        Ok(brush)
    }
}

fn cut_faces(planes: &[Plane], sides: &[usize], budget: &mut Budget) -> Result<Vec<Vec<DVec3>>, String> {
    let face = |&side: &usize| {
        let mut polygon = planes[side].square();
        for &other in sides.iter().filter(|&&other| other != side) {
            budget.work(polygon.len())?;
            planes[other].cut(&mut polygon);
        }
        Ok(polygon)
    };
    sides.iter().map(face).collect()
}

fn edges(polygon: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn is_wide(face: &[DVec3]) -> bool {
    let twice_area = edges(face).map(|(from, to)| (from - face[0]).cross(to - face[0])).sum::<DVec3>().length();
    twice_area > NARROWEST * edges(face).map(|(from, to)| from.distance(to)).sum::<f64>() / 2.0
}

/// Faces that meet at a corner give it the very same coordinates.
fn fans(faces: &[Vec<DVec3>], budget: &mut Budget) -> Result<Vec<Triangle>, String> {
    let (mut known, mut triangles) = (Vec::<(DVec3, DVec3)>::new(), Vec::new());
    for face in faces {
        budget.work(face.len() * known.len())?;
        let mut welded = |&corner: &DVec3| {
            let same = known.iter().find(|(first, _)| first.abs_diff_eq(corner, SNAP)).map(|known| known.1);
            same.unwrap_or_else(|| {
                known.push((corner, corner.map(snapped)));
                corner.map(snapped)
            })
        };
        let mut corners: Vec<DVec3> = face.iter().map(&mut welded).collect();
        corners.dedup();
        let fan = corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]);
        triangles.extend(fan.filter(|&[a, b, c]| (b - a).cross(c - a) != DVec3::ZERO));
    }
    Ok(triangles)
}

/// What is not whole goes to a fine grid, so that brushes which share a plane agree in spite of rounding.
fn snapped(coordinate: f64) -> f64 {
    const GRID: f64 = (1 << 20) as f64;
    if (coordinate - coordinate.round()).abs() <= SNAP {
        coordinate.round()
    } else {
        (coordinate * GRID).round() / GRID
    }
}
