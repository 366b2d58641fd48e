//! Finds the points near a point. The grid wraps round, so its size follows the count of points and not the level's.

use crate::geometry::DVec2;
use glam::IVec2;

/// The points that are found before any is visited.
const BATCH: usize = 16;

#[derive(Default)]
pub struct Grid {
    cell: f64,
    /// Cells along a side: a power of two.
    side: u32,
    /// By cell: where its points end in `sorted`.
    ends: Vec<u32>,
    sorted: Vec<(DVec2, u32)>,
}

impl Grid {
    /// `reach` is the farthest that will be asked about.
    pub fn fill(&mut self, points: impl Iterator<Item = DVec2> + Clone, reach: f64) {
        let count = points.clone().count();
        (self.cell, self.side) = (reach, (count as u32).isqrt().max(4).next_power_of_two());
        self.ends.clear();
        self.ends.resize((self.side * self.side) as usize + 1, 0);
        for point in points.clone() {
            let cell = self.cell_at(self.place_of(point));
            self.ends[cell + 1] += 1;
        }
        (1..self.ends.len()).for_each(|cell| self.ends[cell] += self.ends[cell - 1]);
        self.sorted.resize(count, (DVec2::ZERO, 0));
        for (point, index) in points.zip(0..) {
            let cell = self.cell_at(self.place_of(point));
            self.sorted[self.ends[cell] as usize] = (point, index);
            self.ends[cell] += 1;
        }
    }

    pub fn reach(&self) -> f64 {
        self.cell
    }

    #[inline(always)]
    fn place_of(&self, point: DVec2) -> IVec2 {
        (point / self.cell).floor().as_ivec2()
    }

    #[inline(always)]
    fn cell_at(&self, place: IVec2) -> usize {
        let (x, z) = (place.x as u32 & (self.side - 1), place.y as u32 & (self.side - 1));
        (z * self.side + x) as usize
    }

    /// Each with the square of its distance.
    #[inline(always)]
    pub fn visit_near(&self, point: DVec2, mut visit: impl FnMut(usize, f64)) {
        let (place, mask, reach) = (self.place_of(point), self.side as usize - 1, self.cell * self.cell);
        let (mut found, mut count) = ([(0.0, 0); BATCH], 0);
        for row in -1..2 {
            let (mut cell, mut left) = (self.cell_at(place + IVec2::new(-1, row)), 3);
            // The three cells of a row lie together, unless the grid wraps round between them.
            while left > 0 {
                let together = left.min(mask + 1 - (cell & mask));
                let start = cell.checked_sub(1).map_or(0, |before| self.ends[before]);
                for &(other, index) in &self.sorted[start as usize..self.ends[cell + together - 1] as usize] {
                    // With no branch, which would be a guess.
                    let squared = other.distance_squared(point);
                    found[count % BATCH] = (squared, index);
                    count += usize::from(squared < reach);
                    if count == BATCH {
                        flush(&found, &mut visit);
                        count = 0;
                    }
                }
                (cell, left) = (cell & !mask, left - together);
            }
        }
        for &(squared, index) in &found[..count] {
            visit(index as usize, squared);
        }
    }
}

#[inline(never)]
fn flush(found: &[(f64, u32)], visit: &mut dyn FnMut(usize, f64)) {
    found.iter().for_each(|&(squared, index)| visit(index as usize, squared));
}
