//! Pulls a way taut through its portals. Cells also meet in the open air, so wherever a straighter line passes through
//! other cells, the way takes those.

use super::{Berth, Passes, VolumeMesh};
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
/// The most passes along a way.
const PULLS: usize = 3;
/// The shares of the way to its neighbours at which a corner is cut.
const CUTS: [f64; 2] = [0.5, 0.2];

impl VolumeMesh {
    /// `portals` come each with the cell beyond. Each two knots that follow each other are in one cell, so the way is
    /// free throughout.
    pub(super) fn taut(
        &self,
        ends: [Berth; 2],
        portals: impl Iterator<Item = (u32, u32)>,
        passes: Passes,
    ) -> Vec<DVec3> {
        let [first, last] = ends.map(|Berth { cell, at }| Knot { portal: u32::MAX, cell, at });
        let inner = portals.map(|(portal, cell)| Knot { portal, cell, at: first.at });
        let mut knots: Vec<_> = [first].into_iter().chain(inner).chain([last]).collect();
        self.thread(&mut knots);
        let mut length = length_of(&knots);
        for _ in 0..PULLS {
            knots = self.pulled(&knots, passes);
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
    fn pulled(&self, knots: &[Knot], passes: Passes) -> Vec<Knot> {
        let corners: Vec<_> = corners_of(knots).collect();
        let (mut done, mut anchor) = (knots[..=corners[1]].to_vec(), 0);
        for pair in corners[1..].windows(2) {
            done.extend_from_slice(&knots[pair[0] + 1..=pair[1]]);
            let bend = self.bettered(done.split_off(anchor), passes);
            anchor += corners_of(&bend).take_while(|&corner| corner < bend.len() - 1).last().unwrap_or(0);
            done.extend(bend);
        }
        done
    }

    /// A way with a corner or so: straight if it can be, and otherwise through whatever cells cut that corner.
    fn bettered(&self, mut bend: Vec<Knot>, passes: Passes) -> Vec<Knot> {
        let (first, last) = (bend[0], bend[bend.len() - 1]);
        if let Some(between) = self.sight(first, last, passes) {
            return [&[first], &between[..], &[last]].concat();
        }
        let shorten = |bend: &mut Vec<Knot>, mut other: Vec<Knot>| {
            self.thread(&mut other);
            if length_of(&other) < length_of(bend) {
                *bend = other;
            }
        };
        let same = bend.clone();
        shorten(&mut bend, same);
        if let Some(other) = CUTS.into_iter().find_map(|share| self.cut(&bend, share, passes)) {
            shorten(&mut bend, other);
        }
        bend
    }

    /// The same by the portals that lie across its first corner, between points some share of the way to the next ones.
    fn cut(&self, bend: &[Knot], share: f64, passes: Passes) -> Option<Vec<Knot>> {
        let mut corners = corners_of(bend).skip(1);
        let (corner, next) = (corners.next()?, corners.next()?);
        let [early, late] = [0, next].map(|end| bend[corner].at.lerp(bend[end].at, share));
        let is_beyond =
            |own: usize, point: DVec3| bend[own].at.distance(bend[corner].at) >= point.distance(bend[corner].at);
        let before = (0..corner).rfind(|&own| is_beyond(own, early))?;
        let after = (corner + 1..=next).find(|&own| is_beyond(own, late))?;
        let between = self.sight(Knot { at: early, ..bend[before] }, Knot { at: late, ..bend[after] }, passes)?;
        Some([&bend[..=before], &between, &bend[after..]].concat())
    }

    /// The knots between two, if the straight way from the first one's cell comes to the cell before the other.
    fn sight(&self, from: Knot, to: Knot, passes: Passes) -> Option<Vec<Knot>> {
        let goal = self.portals.get(to.portal as usize).map_or(to.cell, |portal| portal.beyond(to.cell));
        let (mut cell, along, mut knots) = (from.cell, to.at - from.at, Vec::new());
        while cell != goal {
            let leaving = |&(portal, beyond): &(u32, u32)| {
                let own = &self.portals[portal as usize];
                let (rate, side) = (own.plane.normal.dot(along), if own.cells[0] == cell { 1.0 } else { -1.0 });
                let share = -own.plane.height(from.at) / rate;
                let at = from.at + along * share.clamp(0.0, 1.0);
                let is_passed = rate * side > 1e-12 && (-1e-9..=1.0 + 1e-9).contains(&share) && own.holds(at);
                (is_passed && self.is_open(beyond, passes)).then_some(Knot { portal, cell: beyond, at })
            };
            let knot = self.exits_of(cell).iter().find_map(leaving).filter(|_| knots.len() < self.nodes.len())?;
            knots.push(knot);
            cell = knot.cell;
        }
        Some(knots)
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
