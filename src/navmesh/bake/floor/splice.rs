//! Puts newly made cells in the place of some of a floor's.

use super::{Cell, Floor, NO_LINK, WIDTH, Window};
use crate::navmesh::bake::grid::DIRECTIONS;
use glam::IVec2;

impl Floor {
    /// Its cells, and the room that its columns take, in cells.
    pub fn size(&self) -> usize {
        self.cells.len() + size_of_val(&self.starts[..]) / size_of::<Cell>()
    }

    /// Takes the cells in a window from `fresh`. The two floors must agree along the window's sides.
    pub fn splice(&mut self, fresh: &Self, window: Window) {
        if window.places().any(|place| fresh.column(place).len() != self.column(place).len()) {
            return self.splice_and_renumber(fresh, window);
        }
        for place in window.places() {
            for (own, new) in self.column(place).zip(fresh.column(place)) {
                self.cells[own] = fresh.cells[new].relinked(&fresh.starts, &self.starts);
            }
        }
    }

    /// The same where a column has gained or lost a storey, which moves all the cells after it.
    fn splice_and_renumber(&mut self, fresh: &Self, window: Window) {
        // The rows on either side link into the window, where cells are numbered anew.
        let rows = window.grown(1);
        let columns = (rows.first.y * WIDTH) as usize..(rows.end.y * WIDTH) as usize;
        let places = Window { first: rows.first.with_x(0), end: rows.end.with_x(WIDTH) }.places();
        let source = |place: IVec2| if window.contains(place) { fresh } else { &*self };

        let mut starts = self.starts.clone();
        for (column, place) in columns.clone().zip(places.clone()) {
            starts[column + 1] = starts[column] + source(place).column(place).len() as u32;
        }
        let replaced = self.starts[columns.start]..self.starts[columns.end];
        let shift = starts[columns.end].wrapping_sub(replaced.end);
        starts[columns.end + 1..].iter_mut().for_each(|start| *start = start.wrapping_add(shift));

        let mut cells = Vec::with_capacity((starts[columns.end] - replaced.start) as usize);
        for (place, floor) in places.map(|place| (place, source(place))) {
            cells.extend(floor.cells[floor.column(place)].iter().map(|cell| cell.relinked(&floor.starts, &starts)));
        }
        if shift != 0 {
            for link in self.cells[replaced.end as usize..].iter_mut().flat_map(|cell| &mut cell.links) {
                *link = if *link == NO_LINK { NO_LINK } else { link.wrapping_add(shift) };
            }
        }
        self.cells.splice(replaced.start as usize..replaced.end as usize, cells);
        self.starts = starts;
    }
}

impl Cell {
    /// Linked to the same storeys of the columns beside it, for a floor whose columns start elsewhere.
    #[inline]
    fn relinked(mut self, old_starts: &[u32], new_starts: &[u32]) -> Self {
        for (direction, way) in DIRECTIONS.into_iter().enumerate() {
            if self.links[direction] != NO_LINK {
                let place = self.place() + way;
                let column = (place.y * WIDTH + place.x) as usize;
                self.links[direction] = self.links[direction] - old_starts[column] + new_starts[column];
            }
        }
        self
    }
}
