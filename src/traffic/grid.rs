//! Finds the points near a point. The grid wraps round, so its size follows the count of points and not the level's.

use crate::geometry::DVec2;
use glam::IVec2;

/// Points by their indices, each with the square of its distance.
pub type Near = Vec<(usize, f64)>;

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
    /// `cell` is about as far as will be asked about.
    pub fn fill(&mut self, points: impl Iterator<Item = DVec2> + Clone, cell: f64) {
        let count = points.clone().count();
        (self.cell, self.side) = (cell, (count as u32).isqrt().max(4).next_power_of_two());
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

    #[inline(always)]
    fn place_of(&self, point: DVec2) -> IVec2 {
        (point / self.cell).floor().as_ivec2()
    }

    #[inline(always)]
    fn cell_at(&self, place: IVec2) -> usize {
        let (x, z) = (place.x as u32 & (self.side - 1), place.y as u32 & (self.side - 1));
        (z * self.side + x) as usize
    }

    /// Those within a cell's width, each with the square of its distance.
    pub fn visit_near(&self, point: DVec2, mut visit: impl FnMut(usize, f64)) {
        self.visit_round(point, self.cell, |index, squared| {
            if squared < self.cell * self.cell {
                visit(index as usize, squared);
            }
        });
    }

    /// The same within any `reach`, as a list in some `room`.
    #[inline(always)]
    pub fn within<'a>(&self, point: DVec2, reach: f64, room: &'a mut Near) -> &'a mut [(usize, f64)] {
        if room.len() < self.sorted.len() {
            room.resize(self.sorted.len(), (0, 0.0));
        }
        let (found, mut count) = (&mut room[..], 0);
        // With no branch, which would be a guess.
        self.visit_round(point, reach, |index, squared| {
            found[count] = (index as usize, squared);
            count += usize::from(squared < reach * reach);
        });
        &mut found[..count]
    }

    #[inline(always)]
    fn visit_round(&self, point: DVec2, reach: f64, mut visit: impl FnMut(u32, f64)) {
        let (first, mask) = (self.place_of(point - reach), self.side as usize - 1);
        let more = self.place_of(point + reach).wrapping_sub(first).min(IVec2::splat(mask as i32));
        for row in 0..more.y + 1 {
            let (mut cell, mut left) = (self.cell_at(first.wrapping_add(IVec2::Y * row)), more.x as usize + 1);
            // The cells of a row lie together, unless the grid wraps round between them.
            while left > 0 {
                let together = left.min(mask + 1 - (cell & mask));
                let start = cell.checked_sub(1).map_or(0, |before| self.ends[before]);
                for &(other, index) in &self.sorted[start as usize..self.ends[cell + together - 1] as usize] {
                    visit(index, other.distance_squared(point));
                }
                (cell, left) = (cell & !mask, left - together);
            }
        }
    }
}
