//! Pulls a way taut through its portals. Cells also meet in the open air, so wherever a straighter line passes through
//! other cells, the way takes those.

use super::VolumeMesh;
use super::carve::PULLS;
use super::search::Berth;
use crate::geometry::DVec3;

/// A portal, the cell beyond it, and where the way passes through.
#[derive(Clone, Copy)]
struct Knot {
    portal: u32,
    cell: u32,
    at: DVec3,
}

/// In metres: a corner that saves less than this is none.
const STRAIGHT: f64 = 1e-9;

impl VolumeMesh {
    /// Each two that follow each other are in one cell, so the way is free throughout.
    pub(super) fn taut(&self, from: Berth, portals: Vec<(u32, u32)>, to: Berth) -> Vec<DVec3> {
        let end = |Berth { cell, at }| Knot { portal: u32::MAX, cell, at };
        let inner = portals.into_iter().map(|(portal, cell)| Knot { portal, cell, at: from.at });
        let mut knots: Vec<_> = [end(from)].into_iter().chain(inner).chain([end(to)]).collect();
        self.thread(&mut knots);
        let mut length = length_of(&knots);
        for _ in 0..*PULLS as usize {
            knots = self.pulled(&knots);
            if std::mem::replace(&mut length, length_of(&knots)) - length < 1e-4 * length {
                break;
            }
        }
        corners_of(&knots).map(|corner| knots[corner].at).collect()
    }

    /// Places all but the two ends. The portal that is farthest out of the straight way gets a corner, and so on.
    fn thread(&self, knots: &mut [Knot]) {
        let [first, inner @ .., last] = knots else { return };
        let (mut worst, mut longest) = (None, first.at.distance(last.at) + STRAIGHT);
        for (index, knot) in inner.iter_mut().enumerate() {
            knot.at = self.portals[knot.portal as usize].best_point(first.at, last.at);
            let length = first.at.distance(knot.at) + knot.at.distance(last.at);
            (worst, longest) = if length > longest { (Some(index + 1), length) } else { (worst, longest) };
        }
        if let Some(corner) = worst {
            self.thread(&mut knots[..=corner]);
            self.thread(&mut knots[corner..]);
        }
    }

    /// One pass along it, which tries to better each corner between its neighbours.
    fn pulled(&self, knots: &[Knot]) -> Vec<Knot> {
        let corners: Vec<_> = corners_of(knots).collect();
        let (mut done, mut anchor, mut trial) = (knots[..=corners[1]].to_vec(), 0, Vec::new());
        for pair in corners[1..].windows(2) {
            let corner = done.len() - 1;
            done.extend_from_slice(&knots[pair[0] + 1..=pair[1]]);
            let last = done.len() - 1;
            if self.sight(done[anchor], done[last], &mut trial) {
                done.splice(anchor + 1..last, trial.drain(..));
                continue;
            }
            trial.clear();
            trial.extend_from_slice(&done[anchor..]);
            self.thread(&mut trial);
            if length_of(&trial) < length_of(&done[anchor..]) {
                done[anchor..].copy_from_slice(&trial);
            }
            // Across the corner, from knots ever nearer to it.
            let corner = corners_of(&done[anchor..]).nth(1).map_or(corner, |own| anchor + own).min(last - 1).max(anchor + 1);
            let mut next = corner;
            for share in [0.5, 0.2] {
                let cut = |end: usize| done[corner].at.lerp(done[end].at, share);
                let Some(after_corner) = corners_of(&done[corner..]).nth(1) else { break };
                let (early, late) = (cut(anchor), cut(corner + after_corner));
                let away = |knot: &Knot| knot.at.distance_squared(done[corner].at);
                let before = (anchor..corner).rev().find(|&own| away(&done[own]) >= early.distance_squared(done[corner].at));
                let after = (corner + 1..=last).find(|&own| away(&done[own]) >= late.distance_squared(done[corner].at));
                let (Some(before), Some(after)) = (before, after) else { continue };
                let early = Knot { at: early, ..done[before] };
                let late = Knot { at: late, ..done[after] };
                if self.sight(early, late, &mut trial) {
                    let mut other: Vec<_> = done[anchor..=before].iter().chain(&trial).chain(&done[after..]).copied().collect();
                    self.thread(&mut other);
                    if length_of(&other) < length_of(&done[anchor..]) {
                        next = anchor + corners_of(&other).nth(1).unwrap_or(0).min(other.len() - 2);
                        done.truncate(anchor);
                        done.extend(other);
                    }
                    break;
                }
            }
            anchor = corners_of(&done[next..]).take_while(|&own| next + own < done.len() - 1).last().map_or(next, |own| next + own);
        }
        done
    }

    /// Whether the straight way from one knot's cell comes to the cell before another. It gives the knots between.
    fn sight(&self, from: Knot, to: Knot, knots: &mut Vec<Knot>) -> bool {
        let goal = self.portals.get(to.portal as usize).map_or(to.cell, |portal| portal.beyond(to.cell));
        let (mut cell, along) = (from.cell, to.at - from.at);
        knots.clear();
        while cell != goal {
            let leaving = |&(portal, beyond): &(u32, u32)| {
                let own = &self.portals[portal as usize];
                let (rate, side) = (own.plane.normal.dot(along), if own.cells[0] == cell { 1.0 } else { -1.0 });
                let share = -own.plane.height(from.at) / rate;
                let at = from.at + along * share.clamp(0.0, 1.0);
                (rate * side > 1e-12 && (-1e-9..=1.0 + 1e-9).contains(&share) && own.holds(at)).then_some(Knot { portal, cell: beyond, at })
            };
            let Some(knot) = self.exits_of(cell).iter().find_map(leaving).filter(|_| knots.len() < self.cells.len()) else { return false };
            knots.push(knot);
            cell = knot.cell;
        }
        true
    }
}

fn length_of(knots: &[Knot]) -> f64 {
    knots.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).sum()
}

/// The places of both ends, and of the knots at which the way turns.
fn corners_of(knots: &[Knot]) -> impl Iterator<Item = usize> + '_ {
    let mut last = knots[0].at;
    (0..knots.len()).filter(move |&index| {
        let Some(next) = knots.get(index + 1).filter(|_| index > 0) else { return true };
        let at = knots[index].at;
        let turns = last.distance(at) + at.distance(next.at) > last.distance(next.at) + STRAIGHT;
        last = if turns { at } else { last };
        turns
    })
}
