//! A 3D navmesh: the places where a body's middle may be, as convex cells that are joined by portals.

mod carve;
mod obstacle;
mod polytope;
mod portal;
mod room;
mod search;
mod taut;
mod tiles;

pub use carve::{NODES, knob};
pub use room::Room;
pub use search::Way;

use crate::geometry::{Bounds, BoxTree, DVec3, Groups};
use crate::job::Meter;
use crate::level::Changes;
use polytope::Polytope;
use portal::Portal;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use tiles::Tile;

pub struct VolumeMesh {
    /// Each with the number of its first cell.
    tiles: Vec<(Arc<Tile>, u32)>,
    tree: BoxTree,
    cells: Vec<Cell>,
    portals: Vec<Portal>,
    /// By two tiles, or by one twice: their portals.
    seams: BTreeMap<[u32; 2], Range<usize>>,
    /// Cell after cell: its portals, each with the cell beyond.
    exits: Vec<(u32, u32)>,
    pub bounds: Bounds,
}

struct Cell {
    tile: u32,
    /// Where its exits end.
    end: u32,
    /// Cells between which there is a way, if every door is open, share one.
    island: u32,
}

impl VolumeMesh {
    /// Tiles of an `earlier` one for the same body are kept wherever nothing near them has changed.
    pub async fn build(room: Room<'_>, earlier: Option<(&Self, &Changes)>, meter: &Meter) -> Self {
        let (bounds, obstacles) = (room.bounds(), room.obstacles());
        let plots = tiles::plots(bounds, &obstacles, room.girth());
        let (count, mut tiles, mut kept, mut cells) = (plots.len(), Vec::new(), Vec::new(), 0);
        for (done, (plot, near)) in plots.into_iter().enumerate() {
            let reach = plot.grown(2.0 * room.girth().half_size());
            let known = earlier.filter(|(_, changes)| !changes.places().iter().any(|place| place.overlaps(&reach)));
            let known = known.and_then(|(mesh, _)| {
                let index = mesh.tree.overlapping(&plot).into_iter().find(|&own| mesh.tile(own).plot == plot)?;
                Some((index, mesh.tiles[index as usize].0.clone()))
            });
            kept.push(known.as_ref().map(|known| known.0));
            if known.is_none() {
                meter.pause(done, count).await;
            }
            let tile = known.map_or_else(|| Arc::new(Tile::carve(room, plot, near)), |known| known.1);
            cells += tile.cells.len() as u32;
            tiles.push((tile.clone(), cells - tile.cells.len() as u32));
        }
        let tree = BoxTree::new(tiles.iter().map(|(tile, _)| tile.plot));
        let (cells, portals, seams, exits) = Default::default();
        let mut mesh = Self { tiles, tree, cells, portals, seams, exits, bounds };
        mesh.stitch(earlier.map(|(mesh, _)| mesh), &kept);
        mesh.link();
        mesh
    }

    /// `kept` has, by tile, its place in the earlier mesh.
    fn stitch(&mut self, earlier: Option<&Self>, kept: &[Option<u32>]) {
        for (own, (tile, first)) in (0..).zip(&self.tiles) {
            for other in self.tree.overlapping(&tile.plot).into_iter().filter(|&other| other >= own) {
                let ((beside, second), start) = (&self.tiles[other as usize], self.portals.len());
                let before = kept[own as usize].zip(kept[other as usize]).map(<[u32; 2]>::from);
                match earlier.zip(before).and_then(|(mesh, pair)| Some((mesh, pair, mesh.seams.get(&pair)?))) {
                    Some((mesh, pair, range)) => self.portals.extend(mesh.portals[range.clone()].iter().map(|portal| {
                        let [from, to] = [0, 1].map(|end| portal.cells[end] - mesh.tiles[pair[end] as usize].1);
                        Portal { cells: [first + from, second + to], ..portal.clone() }
                    })),
                    None => tile.portals_to(beside, [*first, *second], &mut self.portals),
                }
                self.seams.insert([own, other], start..self.portals.len());
            }
        }
    }

    fn link(&mut self) {
        let count = self.tiles.iter().map(|(tile, _)| tile.cells.len()).sum();
        let (mut islands, mut ends) = (Groups::new(count), vec![0; count + 1]);
        for &Portal { cells: [from, to], .. } in &self.portals {
            islands.join(from, to);
            [from, to].into_iter().for_each(|cell| ends[cell as usize + 1] += 1);
        }
        (0..count).for_each(|cell| ends[cell + 1] += ends[cell]);
        self.exits = vec![(0, 0); 2 * self.portals.len()];
        for (index, portal) in (0..).zip(&self.portals) {
            for cell in portal.cells {
                self.exits[ends[cell as usize] as usize] = (index, portal.beyond(cell));
                ends[cell as usize] += 1;
            }
        }
        let tiles = (0..).zip(&self.tiles).flat_map(|(index, (tile, _))| std::iter::repeat_n(index, tile.cells.len()));
        let cells = tiles.zip(ends).zip(islands.numbered().0);
        self.cells = cells.map(|((tile, end), island)| Cell { tile, end, island }).collect();
        self.portals.shrink_to_fit();
    }

    fn tile(&self, tile: u32) -> &Tile {
        &self.tiles[tile as usize].0
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn portal_count(&self) -> usize {
        self.portals.len()
    }

    pub fn shape(&self, cell: u32) -> &Polytope {
        let (tile, first) = &self.tiles[self.cells[cell as usize].tile as usize];
        &tile.cells[(cell - first) as usize]
    }

    pub fn island(&self, cell: u32) -> u32 {
        self.cells[cell as usize].island
    }

    #[inline]
    fn exits_of(&self, cell: u32) -> &[(u32, u32)] {
        let start = cell.checked_sub(1).map_or(0, |before| self.cells[before as usize].end);
        &self.exits[start as usize..self.cells[cell as usize].end as usize]
    }

    /// Those that may meet a box.
    pub fn cells_in(&self, bounds: Bounds) -> impl Iterator<Item = u32> + '_ {
        self.tree.overlapping(&bounds).into_iter().flat_map(move |tile| {
            let (tile, first) = &self.tiles[tile as usize];
            tile.tree.overlapping(&bounds).into_iter().map(move |cell| first + cell)
        })
    }

    pub fn cell_at(&self, middle: DVec3) -> Option<u32> {
        self.cells_in(Bounds::of([middle])).find(|&cell| self.shape(cell).holds(middle))
    }

    pub fn bytes(&self) -> usize {
        let shapes = self.tiles.iter().flat_map(|(tile, _)| &tile.cells).map(|shape| size_of_val(shape) + shape.bytes());
        let portals = self.portals.iter().map(|portal| size_of_val(portal) + size_of_val(&*portal.corners));
        shapes.chain(portals).sum::<usize>() + size_of_val(&self.cells[..]) + size_of_val(&self.exits[..])
    }
}
