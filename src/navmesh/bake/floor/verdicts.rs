//! Which of a floor's cells the body fits on, kept so that after an edit only those in a window are judged again.

use super::{Cell, Floor, WIDTH, Window};
use glam::IVec2;
use std::ops::Range;

pub struct Verdicts {
    starts: Vec<u32>,
    /// The places of the cells that are in no column.
    loose: Vec<IVec2>,
    /// By cell.
    walkable: Vec<bool>,
}

/// The cells that are not just open floor, each kind in order.
#[derive(Default)]
pub struct Notable {
    /// Those that are floor, and cannot step every way.
    pub edges: Vec<usize>,
    /// Those that have been cut out.
    pub steep: Vec<usize>,
    pub low: Vec<usize>,
}

impl Floor {
    /// The cells in a window, as runs in order.
    pub fn within(&self, window: Window) -> Vec<Range<usize>> {
        let loose = self.loose().filter(|&cell| window.contains(self.cells[cell].place())).map(|cell| cell..cell + 1);
        rows(&self.starts, window).chain(loose).collect()
    }

    #[inline(never)]
    pub fn notable_within(&self, window: Window) -> Notable {
        let mut found = Notable::default();
        for run in self.within(window) {
            for (cell, index) in self.cells[run.clone()].iter().zip(run.start..) {
                if cell.walkable & !cell.is_open() {
                    found.edges.push(index);
                }
                if !cell.walkable {
                    found.steep.push(index);
                }
                if cell.is_low {
                    found.low.push(index);
                }
            }
        }
        found
    }

    /// Of a cell that may have been numbered otherwise before an edit.
    pub fn index_of(&self, cell: &Cell) -> Option<usize> {
        let key = |cell: &Cell| (cell.place, cell.height, cell.walkable);
        self.column(cell.place()).chain(self.loose()).find(|&own| key(&self.cells[own]) == key(cell))
    }

    pub fn verdicts(&self) -> Verdicts {
        let walkable = self.cells.iter().map(|cell| cell.walkable).collect();
        Verdicts { starts: self.starts.clone(), loose: self.loose_places(), walkable }
    }

    /// Takes over those for the cells outside a window, which must be the same cells as before.
    pub fn adopt(&mut self, verdicts: &Verdicts, window: Window) {
        let own = outside(&self.starts, &self.loose_places(), window);
        for (own, old) in own.into_iter().zip(outside(&verdicts.starts, &verdicts.loose, window)) {
            let pairs = self.cells[own].iter_mut().zip(&verdicts.walkable[old]);
            pairs.for_each(|(cell, &walkable)| cell.walkable = walkable);
        }
    }

    fn loose_places(&self) -> Vec<IVec2> {
        self.loose().map(|cell| self.cells[cell].place()).collect()
    }
}

/// The cells of each row of a window.
fn rows(starts: &[u32], Window { first, end }: Window) -> impl Iterator<Item = Range<usize>> {
    let start = |x: i32, z: i32| starts[(z * WIDTH + x) as usize] as usize;
    (first.y..end.y).map(move |z| start(first.x, z)..start(end.x, z))
}

/// The runs of cells before, between and after those rows, and then each loose cell that is not in the window.
fn outside(starts: &[u32], loose: &[IVec2], window: Window) -> Vec<Range<usize>> {
    let (mut next, first_loose) = (0, starts[starts.len() - 1] as usize);
    let rows = rows(starts, window).chain(std::iter::once(first_loose..first_loose));
    let between = rows.map(|row| std::mem::replace(&mut next, row.end)..row.start);
    let loose = loose.iter().zip(first_loose..).filter(|(place, _)| !window.contains(**place));
    between.chain(loose.map(|(_, cell)| cell..cell + 1)).collect()
}
