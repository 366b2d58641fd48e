//! The floors of the tiles that were last edited. The next edit is likely to be there too, and then only the cells round
//! it are rasterised, which is most of a tile's work.

use super::floor::Floor;
use super::grid::{Grid, Tile, WIDEST_RISER};
use super::window::Window;
use crate::geometry::Bounds;
use crate::level::{Level, Triangle, differing};
use std::sync::{Arc, Mutex};

/// About 11 MB.
const MOST_CELLS: usize = 400_000;
/// A column decides cells this many columns off: whether those within a riser's width stay, and so their neighbours' links.
const INFLUENCE: i32 = WIDEST_RISER + 1;

/// The oldest first. A navmesh shares them with all that are baked from it, so snapshots hold no more of them.
#[derive(Clone, Default)]
pub struct RecentFloors(Arc<Mutex<Vec<Recent>>>);

struct Recent {
    tile: Tile,
    /// The faces of the solids that it was made with. The mesh is always the same.
    solids: Vec<(Triangle, f64)>,
    floor: Floor,
}

impl RecentFloors {
    /// The same as `Floor::standable` gives for the whole tile.
    pub fn standable(&self, level: &Level, grid: &Grid, tile: Tile) -> Floor {
        let mut recent = self.0.lock().expect("nothing panics while it holds the floors");
        let solids: Vec<_> = level.filled_solids_in(&grid.bounds(tile)).map(|(face, under)| (*face, under)).collect();
        let floor = match recent.iter().position(|known| known.tile == tile) {
            Some(index) => recent.remove(index).among(&solids, level, grid),
            None => Floor::standable(level, grid, tile, Window::WHOLE),
        };
        recent.push(Recent { tile, solids, floor: floor.clone() });
        while recent.iter().map(|known| known.floor.size()).sum::<usize>() > MOST_CELLS {
            recent.remove(0);
        }
        floor
    }
}

impl Recent {
    fn among(mut self, solids: &[(Triangle, f64)], level: &Level, grid: &Grid) -> Floor {
        let changed = Bounds::of(differing(&self.solids, solids).flat_map(|(face, _)| face.corners));
        if changed != Bounds::EMPTY {
            let stale = Window::round(&changed, grid, self.tile).grown(INFLUENCE);
            self.floor.splice(&Floor::standable(level, grid, self.tile, stale.grown(INFLUENCE + 1)), stale);
        }
        self.floor
    }
}
