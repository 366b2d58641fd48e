//! Cuts space into convex cells, none of which any side of a brush passes through, and finds which of them meet.

use crate::geometry::{Bounds, DVec3, Extremes, Plane, around, plan, plan::Corners, span_vector};

/// In metres: a side that is this near to a plane is in it.
const FLUSH: f64 = 2e-3;
/// Cells that meet along a strip no wider than this do not meet.
const HAIR: f64 = 2e-3;
/// More sides than this are first halved along an axis, which keeps the tree shallow.
const FEW: usize = 24;
/// The most sides that are sorted, in all, and the most planes round one cell.
const BUDGET: usize = 60_000_000;
const DEEPEST: usize = 400;

/// A convex polygon.
#[derive(Clone)]
pub struct Side {
    pub corners: Corners,
    pub plane: Plane,
}

#[derive(Clone, Copy)]
enum Child {
    Cell(u32),
    Split(u32),
}

/// Cell 0 is all that lies beyond the sides' box.
pub struct Partition {
    /// Each with what is in front of it, and behind.
    splits: Vec<(Plane, [Child; 2])>,
    root: Child,
    /// By cell: the sum of the middles of its openings, and their number.
    middles: Vec<(DVec3, f64)>,
    pub openings: Vec<[u32; 2]>,
    work: usize,
}

impl Plane {
    /// The least and the greatest height.
    #[inline(always)]
    fn span(&self, corners: &[DVec3]) -> [f64; 2] {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for &corner in corners {
            (low, high) = (low.lesser(self.height(corner)), high.greater(self.height(corner)));
        }
        [low, high]
    }

    /// Adds the part in front to one list, and the part behind to another.
    fn cut(&self, corners: &[DVec3], [ahead, behind]: &mut [Corners; 2]) {
        plan::clip_with(corners, |at| self.height(at), |corner| ahead.push(corner));
        plan::clip_with(corners, |at| -self.height(at), |corner| behind.push(corner));
    }
}

pub fn middle(corners: &[DVec3]) -> DVec3 {
    corners.iter().sum::<DVec3>() / corners.len() as f64
}

impl Partition {
    /// None if that would take too long.
    pub fn new(sides: Vec<Side>) -> Option<Self> {
        let bounds = Bounds::of(sides.iter().flat_map(|side| side.corners.iter().copied())).grown(DVec3::ONE);
        let walls = DVec3::AXES.into_iter().flat_map(|axis| {
            [
                Plane { normal: axis, offset: axis.dot(bounds.min) },
                Plane { normal: -axis, offset: -axis.dot(bounds.max) },
            ]
        });
        let (splits, openings, middles) = (Vec::new(), Vec::new(), vec![(DVec3::ZERO, 0.0)]);
        let mut partition = Self { splits, root: Child::Cell(0), middles, openings, work: 0 };
        partition.root = partition.divide(sides, &mut walls.collect(), &mut Vec::new(), &bounds)?;
        Some(partition)
    }

    /// `cell` has the planes round the space that is left, facing inward. The box's `walls` are split off first.
    fn divide(
        &mut self,
        sides: Vec<Side>,
        walls: &mut Vec<Plane>,
        cell: &mut Vec<Plane>,
        bounds: &Bounds,
    ) -> Option<Child> {
        self.work += sides.len();
        (self.work < BUDGET && cell.len() < DEEPEST).then_some(())?;
        let wall = walls.pop();
        let Some(plane) = wall.or_else(|| splitter(&sides)) else {
            self.middles.push((DVec3::ZERO, 0.0));
            return Some(Child::Cell(self.middles.len() as u32 - 1));
        };
        let [mut front, mut back] = [Vec::new(), Vec::new()];
        for side in sides {
            match plane.span(&side.corners) {
                [low, high] if low >= -FLUSH && high <= FLUSH => {}
                [low, _] if low >= -FLUSH => front.push(side),
                [_, high] if high <= FLUSH => back.push(side),
                _ => {
                    let mut parts = [Corners::new(), Corners::new()];
                    plane.cut(&side.corners, &mut parts);
                    let [ahead, behind] = parts;
                    front.push(Side { corners: ahead, plane: side.plane });
                    back.push(Side { corners: behind, plane: side.plane });
                }
            }
        }
        let mut children = [Child::Cell(0); 2];
        for (child, (sides, plane)) in
            children.iter_mut().zip([(front, plane), (back, plane.flipped())]).take(if wall.is_some() { 1 } else { 2 })
        {
            cell.push(plane);
            *child = self.divide(sides, walls, cell, bounds)?;
            cell.pop();
        }
        self.open(plane, children, cell, bounds);
        self.splits.push((plane, children));
        Some(Child::Split(self.splits.len() as u32 - 1))
    }

    /// Notes which cells meet across a plane.
    fn open(&mut self, plane: Plane, [front, back]: [Child; 2], cell: &[Plane], bounds: &Bounds) {
        let (centre, (along, across)) = (bounds.min.midpoint(bounds.max), plane.normal.any_orthonormal_pair());
        let centre = centre - plane.normal * plane.height(centre);
        let mut sheet: Corners =
            [along, across, -along, -across].iter().map(|way| centre + way * bounds.size().length()).collect();
        for wall in cell.iter().rev() {
            if wall.span(&sheet)[0] < 0.0 {
                sheet = plan::clip(&sheet, |at| wall.height(at));
            }
        }
        let mut found = Vec::new();
        self.sort(front, &sheet, &mut |ahead, piece| {
            self.sort(back, piece, &mut |behind, piece| {
                let rim: f64 = around(piece).map(|(from, to)| from.distance(to)).sum();
                found.push(([ahead, behind], middle(piece), span_vector(piece).length() > HAIR * rim));
            });
        });
        self.work += 8 * found.len();
        for (cells, middle, is_wide) in found {
            for cell in cells {
                let (sum, count) = &mut self.middles[cell as usize];
                (*sum, *count) = (*sum + middle, *count + 1.0);
            }
            self.openings.extend(is_wide.then_some(cells));
        }
    }

    /// The cell that a polygon lies wholly in, or else the first split that cuts it.
    fn descend(&self, mut child: Child, corners: &[DVec3]) -> Child {
        while let Child::Split(split) = child {
            let (plane, [front, back]) = &self.splits[split as usize];
            child = match plane.span(corners) {
                [low, _] if low >= -1e-7 => *front,
                [_, high] if high <= 1e-7 => *back,
                _ => break,
            };
        }
        child
    }

    /// Whether a test holds for both parts of a polygon, each with its child of a split. It is put to both.
    #[inline(always)]
    fn both(&self, split: u32, corners: &[DVec3], mut holds: impl FnMut(Child, &[DVec3]) -> bool) -> bool {
        let ((plane, [front, back]), mut parts) = (&self.splits[split as usize], [Corners::new(), Corners::new()]);
        plane.cut(corners, &mut parts);
        holds(*front, &parts[0]) & holds(*back, &parts[1])
    }

    fn sort(&self, child: Child, corners: &[DVec3], found: &mut dyn FnMut(u32, &[DVec3])) {
        match self.descend(child, corners) {
            _ if corners.len() < 3 => {}
            Child::Cell(cell) => found(cell, corners),
            Child::Split(split) => {
                self.both(split, corners, |child, part| {
                    self.sort(child, part, found);
                    true
                });
            }
        }
    }

    /// The parts of a polygon that are in some cells, in as few pieces as the tree allows.
    pub fn parts_in(&self, corners: &[DVec3], is_wanted: &[bool]) -> Vec<Corners> {
        let mut parts = Vec::new();
        self.gather(self.root, corners, is_wanted, &mut parts);
        parts
    }

    /// Whether all of it is wanted.
    fn gather(&self, child: Child, corners: &[DVec3], is_wanted: &[bool], parts: &mut Vec<Corners>) -> bool {
        let known = parts.len();
        let is_whole = match self.descend(child, corners) {
            Child::Cell(cell) => is_wanted[cell as usize],
            Child::Split(split) => self.both(split, corners, |child, part| self.gather(child, part, is_wanted, parts)),
        };
        if is_whole {
            parts.truncate(known);
            parts.push(Corners::from_slice(corners));
        }
        is_whole
    }

    pub fn cell_at(&self, point: DVec3) -> usize {
        let mut child = self.root;
        loop {
            match child {
                Child::Cell(cell) => return cell as usize,
                Child::Split(split) => {
                    let (plane, children) = self.splits[split as usize];
                    child = children[usize::from(plane.height(point) < 0.0)];
                }
            }
        }
    }

    /// A point inside each cell. Cell 0 has none, and nor has one with no volume.
    pub fn samples(&self) -> impl Iterator<Item = Option<DVec3>> {
        self.middles.iter().enumerate().map(|(cell, &(sum, count))| (cell > 0 && count > 0.0).then(|| sum / count))
    }
}

/// Of some candidates, the one that parts the sides most evenly and cuts the fewest.
fn splitter(sides: &[Side]) -> Option<Plane> {
    let sample = || sides.iter().step_by(sides.len().div_ceil(4 * FEW).max(1));
    let counts = |plane: &Plane| {
        let (mut front, mut back) = (0, 0);
        for side in sample() {
            let [low, high] = plane.span(&side.corners);
            (front, back) = (front + usize::from(high > FLUSH), back + usize::from(low < -FLUSH));
        }
        [front, back]
    };
    let median = |axis: DVec3| {
        let mut offsets: Vec<_> = sample().map(|side| axis.dot(side.corners[0])).collect();
        let rank = offsets.len() / 2;
        Plane { normal: axis, offset: *offsets.select_nth_unstable_by(rank, f64::total_cmp).1 }
    };
    let counted = |plane: Plane| (plane, counts(&plane));
    let halves = |(_, counts): &(Plane, [usize; 2])| counts.iter().all(|&count| 5 * count < 4 * sample().len());
    let axial = DVec3::AXES.into_iter().filter(|_| sides.len() > FEW).map(median).map(counted).filter(halves);
    let own = sides.iter().step_by(sides.len().div_ceil(8).max(1)).map(|side| counted(side.plane));
    let cost = |&(_, [front, back]): &(Plane, [usize; 2])| front.max(back) + 2 * (front + back);
    Some(axial.min_by_key(cost).or_else(|| own.min_by_key(cost))?.0)
}
