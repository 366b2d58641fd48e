//! Finds the points near a point. The grid wraps round, so its size follows the count of points and not the level's.

use crate::geometry::DVec2;
use glam::IVec2;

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

    fn place_of(&self, point: DVec2) -> IVec2 {
        (point / self.cell).floor().as_ivec2()
    }

    fn cell_at(&self, place: IVec2) -> usize {
        let (x, z) = (place.x as u32 & (self.side - 1), place.y as u32 & (self.side - 1));
        (z * self.side + x) as usize
    }

    /// Each with the square of its distance.
    pub fn visit_near(&self, point: DVec2, mut visit: impl FnMut(usize, f64)) {
        let place = self.place_of(point);
        for offset in 0..9 {
            let cell = self.cell_at(place + IVec2::new(offset % 3 - 1, offset / 3 - 1));
            let start = cell.checked_sub(1).map_or(0, |before| self.ends[before]);
            for &(other, index) in &self.sorted[start as usize..self.ends[cell] as usize] {
                let squared = other.distance_squared(point);
                if squared < self.cell * self.cell {
                    visit(index as usize, squared);
                }
            }
        }
    }
}
