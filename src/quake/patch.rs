//! Turns a grid of quadratic Bézier pieces into triangles, with more of them where it bends.

use super::entity::Triangle;
use super::limits::{self, Budget};
use glam::DVec3;

/// How far the triangles may stray from the curve, in units, for each of the two ways that it bends.
const ERROR: f64 = 2.0;
const MOST_STEPS: f64 = 16.0;
/// A triangle that is narrower lies where control points coincide.
const NARROWEST: f64 = 0.001;

/// Three rows of three control points.
type Piece = [[DVec3; 3]; 3];

pub fn check_size(size: [f64; 2]) -> Result<[usize; 2], String> {
    let [width, height] = size;
    let most = limits::PATCH_SIDE;
    if size.iter().all(|side| (3.0..=most as f64).contains(side) && side % 2.0 == 1.0) {
        Ok(size.map(|side| side as usize))
    } else {
        Err(format!("a patch is {width} by {height} points, and each must be an odd number from 3 to {most}"))
    }
}

/// `point` gives the control point of a column and a row.
pub fn triangles(
    [width, height]: [usize; 2],
    point: impl Fn(usize, usize) -> DVec3,
    budget: &mut Budget,
) -> Result<Vec<Triangle>, String> {
    let piece = |column: usize, row: usize| -> Piece {
        std::array::from_fn(|down| std::array::from_fn(|across| point(2 * column + across, 2 * row + down)))
    };
    // All the pieces of a column, or of a row, are cut alike, so that they meet without cracks.
    let (mut columns, mut rows) = (vec![1; width / 2], vec![1; height / 2]);
    for (column, across) in columns.iter_mut().enumerate() {
        for (row, down) in rows.iter_mut().enumerate() {
            let piece = piece(column, row);
            let turned = std::array::from_fn(|across| piece.map(|row| row[across]));
            *across = steps(&piece).max(*across);
            *down = steps(&turned).max(*down);
        }
    }
    let (columns, rows) = (stations(&columns), stations(&rows));
    budget.work(20 * columns.len() * rows.len())?;
    budget.add_shape(2 * (columns.len() - 1) * (rows.len() - 1))?;

    let line = |&(row, down): &(usize, f64)| -> Vec<DVec3> {
        let at = |&(column, across): &(usize, f64)| curve(piece(column, row).map(|row| curve(row, across)), down);
        columns.iter().map(at).collect()
    };
    let lines: Vec<_> = rows.iter().map(line).collect();
    let quads = lines.windows(2).flat_map(|pair| pair[0].windows(2).zip(pair[1].windows(2)));
    Ok(quads.flat_map(|(near, far)| [[near[0], near[1], far[1]], [near[0], far[1], far[0]]]).filter(is_wide).collect())
}

/// How many steps along its rows keep a piece within the error, which falls with their square.
fn steps(piece: &Piece) -> usize {
    let bend = |&[from, control, to]: &[DVec3; 3]| {
        let (middle, chord) = (curve([from, control, to], 0.5) - from, to - from);
        middle.distance(chord * (middle.dot(chord) / chord.length_squared().max(1e-12)).clamp(0.0, 1.0))
    };
    let [[a, _, b], _, [c, _, d]] = *piece;
    let twist = (d - a).cross(c - b).normalize_or_zero().dot(a + d - b - c).abs() / 4.0;
    (piece.iter().map(bend).fold(twist, f64::max) / ERROR).sqrt().ceil().clamp(1.0, MOST_STEPS) as usize
}

/// Where the lines of corners lie: in which piece, and how far through it.
fn stations(steps: &[usize]) -> Vec<(usize, f64)> {
    let within = |(piece, &steps): (usize, &usize)| (1..=steps).map(move |step| (piece, step as f64 / steps as f64));
    [(0, 0.0)].into_iter().chain(steps.iter().enumerate().flat_map(within)).collect()
}

/// A coordinate that the three points share comes out exactly.
fn curve([from, control, to]: [DVec3; 3], share: f64) -> DVec3 {
    control + (from - control) * ((1.0 - share) * (1.0 - share)) + (to - control) * (share * share)
}

fn is_wide(&[a, b, c]: &Triangle) -> bool {
    (b - a).cross(c - a).length() > NARROWEST * a.distance(b).max(b.distance(c)).max(c.distance(a))
}
