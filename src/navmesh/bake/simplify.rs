//! Stage 6: straightens an outline's staircases of cells into walls. Seams stay exact, so that regions fit together.

use super::outline::{Outline, Side};
use super::zones::Zoning;
use crate::geometry::{DVec2, Extremes, Order, around};

/// How far a straightened wall may stray from the cells' sides.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// In cells, into the floor.
    pub inward: f64,
    /// In cells, toward the obstacle.
    pub outward: f64,
    /// In metres.
    pub height: f64,
}

/// The indices of the sides at whose start the outline keeps a corner, or none if it would collapse.
pub fn corners(outline: &Outline, zoning: &Zoning, tolerance: Tolerance) -> Option<Vec<usize>> {
    let count = outline.0.len();
    let is_fixed = |index: usize| {
        let (before, after) = (outline.side(if index == 0 { count } else { index } - 1), outline.side(index));
        before.is_seam != after.is_seam
            || (after.is_seam && before.direction != after.direction)
            || zoning.is_on_border(after.start)
    };
    let mut anchors: Vec<_> = (0..count).filter(|&index| is_fixed(index)).collect();
    if anchors.is_empty() {
        anchors.extend((0..count).min_by_key(|&index| outline.side(index).start.to_array()));
    }
    let onward = |from: usize, to: usize| if to > from { to } else { to + count };

    let mut corners = Vec::new();
    let mut walls: Vec<_> = around(&anchors).map(|(from, to)| (from, onward(from, to))).collect();
    while let Some((from, to)) = walls.pop() {
        match worst_corner(outline, from, to, tolerance) {
            Some(middle) => walls.extend([(from, middle), (middle, to)]),
            None => corners.push(from % count),
        }
    }
    corners.order();

    // Splitting at the worst point leaves some corners that later splits made needless.
    for index in (0..corners.len()).rev() {
        let [before, after] = [corners.len() - 1, 1].map(|offset| corners[(index + offset) % corners.len()]);
        if corners.len() > 3
            && !is_fixed(corners[index])
            && worst_corner(outline, before, onward(before, after), tolerance).is_none()
        {
            corners.remove(index);
        }
    }
    // A loop of cells' sides turns left four times more than right, unless it is round a hole.
    let turn = |(before, after): (&Side, &Side)| {
        [0, 1, 0, -1][usize::from(after.direction.wrapping_sub(before.direction) % 4)]
    };
    let turns: i32 = outline.0.iter().zip(&outline.0[1..]).map(turn).sum();
    (area(outline, &corners).signum() == turns.signum()).then_some(corners)
}

fn area(outline: &Outline, corners: &[usize]) -> i32 {
    let at = |index: usize| outline.side(index).start - outline.0[0].start;
    around(corners).map(|(from, to)| at(from).perp_dot(at(to))).sum()
}

/// Where to split the wall between two corners, if a straight one would stray too far.
fn worst_corner(outline: &Outline, from: usize, to: usize, tolerance: Tolerance) -> Option<usize> {
    if outline.side(from).is_seam || to - from < 2 {
        return None;
    }
    let (first, last) = (outline.side(from), outline.side(to));
    let (along, length) = (last.start - first.start).as_dvec2().normalize_and_length();
    let rise = (last.height - first.height) / length;
    let past_ends = |ahead: f64| (-ahead).greater(ahead - length);
    // Walls are judged at the middles of sides, and split at corners.
    let (mut outward, mut inward, mut overshoot, mut before) = (0.0_f64, 0.0_f64, 0.0_f64, DVec2::ZERO);
    let [mut leftmost, mut rightmost, mut farthest, mut sag] = [Most(f64::NEG_INFINITY, from); 4];
    for index in from + 1..to + 1 {
        let side = outline.side(index);
        let offset = (side.start - first.start).as_dvec2();
        let middle = std::mem::replace(&mut before, offset).midpoint(offset);
        let (left, ahead) = (along.perp_dot(middle), along.dot(middle));
        (outward, inward, overshoot) =
            (outward.greater(left), inward.greater(-left), overshoot.greater(past_ends(ahead)));
        if index < to {
            let (left, ahead) = (along.perp_dot(offset), along.dot(offset));
            leftmost.offer(left, index);
            rightmost.offer(-left, index);
            farthest.offer(if length == 0.0 { offset.length_squared() } else { past_ends(ahead) }, index);
            sag.offer((side.height - first.height - rise * ahead).abs(), index);
        }
    }
    if length > 0.0 && (outward > tolerance.outward || inward > tolerance.inward) {
        return Some(if outward - tolerance.outward > inward - tolerance.inward { leftmost.1 } else { rightmost.1 });
    }
    if length == 0.0 || overshoot > tolerance.inward {
        return Some(farthest.1);
    }
    (sag.0 > tolerance.height).then_some(sag.1)
}

/// A value, and the last index that has it.
#[derive(Clone, Copy)]
struct Most(f64, usize);

impl Most {
    #[inline(always)]
    fn offer(&mut self, value: f64, index: usize) {
        *self = if value >= self.0 { Self(value, index) } else { *self };
    }
}
