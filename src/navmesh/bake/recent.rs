//! The floors of the tiles that were last edited. The next edit is likely to be there too, and then only the cells round
//! it are rasterised and judged, which is most of a tile's work.

use super::floor::{Floor, Verdicts};
use super::grid::{CELLS_PER_RADIUS, Grid, Tile, WIDEST_RISER};
use super::shrink::{Findings, Shrunk};
use super::window::Window;
use crate::geometry::{Bounds, DVec3};
use crate::level::{Level, Triangle, Volume, differing};
use std::sync::{Arc, Mutex};

/// About 13 MB.
const MOST_CELLS: usize = 400_000;
/// A column decides cells this many columns off: whether those within a riser's width stay, and so their neighbours' links.
const INFLUENCE: i32 = WIDEST_RISER + 1;
/// A face decides whether the body fits this many cells off: the mover feels it from three radii away, which may bridge
/// a whole crack, and a cell is judged by those within a radius and a half.
const FELT: i32 = 3 * CELLS_PER_RADIUS + WIDEST_RISER + 1 + 3 * CELLS_PER_RADIUS / 2;

/// The oldest first. A navmesh shares them with all that are baked from it, so snapshots hold no more of them.
#[derive(Clone, Default)]
pub struct RecentFloors(Arc<Mutex<Vec<Recent>>>);

struct Recent {
    tile: Tile,
    /// The faces of the solids that it was made with. The mesh is always the same.
    solids: Vec<(Triangle, f64)>,
    kept_out: [Vec<Volume>; 4],
    /// Before it is shrunk.
    floor: Floor,
    found: Findings,
    verdicts: Option<Verdicts>,
}

impl RecentFloors {
    /// The same as is made from nothing for the whole tile.
    pub fn shrunk(&self, level: &Level, grid: &Grid, tile: Tile) -> Shrunk {
        let mut recent = self.0.lock().expect("nothing panics while it holds the floors");
        let known = recent.iter().position(|known| known.tile == tile).map(|index| recent.remove(index));
        let mut known = known.unwrap_or_else(|| Recent::new(level, grid, tile));
        let shrunk = known.shrunk(level, grid);
        recent.push(known);
        while recent.iter().map(|known| known.floor.size()).sum::<usize>() > MOST_CELLS {
            recent.remove(0);
        }
        shrunk
    }
}

impl Recent {
    fn new(level: &Level, grid: &Grid, tile: Tile) -> Self {
        let (solids, floor) = (solids_round(level, grid, tile), Floor::standable(level, grid, tile, Window::WHOLE));
        Self { tile, solids, kept_out: Default::default(), floor, found: Findings::default(), verdicts: None }
    }

    fn shrunk(&mut self, level: &Level, grid: &Grid) -> Shrunk {
        let felt = self.update_floor(level, grid);
        let volumes = level.settings.plain_volumes().map(|(_, volumes)| volumes.to_vec());
        let earlier = self.verdicts.take().filter(|_| self.kept_out == volumes);
        let window = if earlier.is_some() { felt } else { Window::WHOLE };
        let mut shrunk = Shrunk::new(self.floor.clone(), level, grid, window, &mut self.found);
        if let Some(earlier) = earlier {
            shrunk.floor.adopt(&earlier, window);
        }
        (self.verdicts, self.kept_out) = (Some(shrunk.floor.verdicts()), volumes);
        shrunk
    }

    /// Gives the cells that must be judged again.
    fn update_floor(&mut self, level: &Level, grid: &Grid) -> Window {
        let earlier = std::mem::replace(&mut self.solids, solids_round(level, grid, self.tile));
        let changed = Bounds::of(differing(&earlier, &self.solids).flat_map(|(face, _)| face.corners));
        if changed == Bounds::EMPTY {
            return Window::NONE;
        }
        let changed = Window::round(&changed, grid, self.tile.origin());
        let stale = changed.grown(INFLUENCE);
        self.floor.splice(&Floor::standable(level, grid, self.tile, stale.grown(INFLUENCE + 1)), stale);
        changed.grown(FELT)
    }
}

fn solids_round(level: &Level, grid: &Grid, tile: Tile) -> Vec<(Triangle, f64)> {
    let around = grid.bounds(tile).grown(DVec3::splat(f64::from(FELT) * grid.cell));
    level.filled_solids_in(&around).map(|(face, underside)| (*face, underside)).collect()
}
