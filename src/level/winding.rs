//! Turns back the faces of a floor that were wound the wrong way. A body stands on either side of a face.

use super::Triangle;
use super::shells::edges;
use crate::geometry::Groups;

/// The least upward or downward part of the normal of a face that may be floor.
const GENTLE: f64 = 0.5;
/// A sheet with less than this share of its area looking up is a ceiling with a few faces reversed.
const LEAST_UPWARD: f64 = 0.1;

pub fn mend_floors(triangles: &mut [Triangle]) {
    let mut gentle: Vec<_> = triangles.iter_mut().filter(|face| face.normal.y.abs() >= GENTLE).collect();
    let faces: Vec<_> = gentle.iter().map(|face| **face).collect();
    let looks_up = |face: u32| faces[face as usize].normal.y > 0.0;
    let mut sheets = Groups::new(faces.len());
    for shared in edges(&faces).chunk_by(|a, b| a.ends == b.ends) {
        // Two faces lie side by side, and are not folded, if they disagree in their winding just when they do in their sides.
        if let [a, b] = shared
            && (a.reversed != b.reversed) == (looks_up(a.triangle) == looks_up(b.triangle))
        {
            sheets.join(a.triangle, b.triangle);
        }
    }
    let (sheets, count) = sheets.numbered();
    let mut areas = vec![[0.0; 2]; count];
    for (face, &sheet) in faces.iter().zip(&sheets) {
        areas[sheet as usize][usize::from(face.normal.y > 0.0)] += face.area();
    }
    for (face, &sheet) in gentle.iter_mut().zip(&sheets) {
        let ([down, up], [a, b, c]) = (areas[sheet as usize], face.corners);
        if face.normal.y < 0.0 && up >= LEAST_UPWARD * (up + down) {
            **face = Triangle::new([a, c, b]);
        }
    }
}
