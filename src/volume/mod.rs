//! A 3D navmesh: the places where a body's middle may be, as convex cells that are joined by portals.

mod bearings;
mod carve;
mod draw;
mod export;
mod gates;
mod journey;
mod locate;
mod narrows;
mod obstacle;
mod polytope;
mod portal;
mod room;
mod scatter;
mod search;
mod taut;
mod tiles;
mod zones;

pub use bearings::Bearings;
pub use export::{VolumeCell, VolumeExport, VolumePortal, VolumeReport};
pub use gates::{Daring, Passes};
pub use locate::Berth;
pub use obstacle::Girth;
pub use room::Room;
pub use search::{Asked, Way};

use crate::geometry::{Bounds, BoxTree, DVec3, Groups};
use crate::input::{Field, Refusal, grouped, limits};
use crate::job::Meter;
use crate::level::{Changes, PropSettings};
use crate::stages::Stage;
use carve::Carver;
use gates::Gate;
use polytope::Polytope;
use portal::Portal;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use tiles::{Cell, Tile};

pub struct VolumeMesh {
    /// Each with the number of its first cell.
    tiles: Vec<(Arc<Tile>, u32)>,
    tree: BoxTree,
    nodes: Vec<Node>,
    portals: Vec<Portal>,
    /// By two tiles, or by one twice: their portals.
    seams: BTreeMap<[u32; 2], Range<usize>>,
    /// Cell after cell: its portals, each with the cell beyond.
    exits: Vec<(u32, u32)>,
    islands: usize,
    bytes: usize,
    /// Gates know them by their places in this list.
    props: Vec<PropSettings>,
    /// Round the level. A few vast cells fill the air beyond.
    pub bounds: Bounds,
    /// From the feet to the middle.
    pub waist: DVec3,
}

/// A cell, as a search needs it.
struct Node {
    tile: u32,
    /// Where its exits end.
    end: u32,
    /// Cells between which there is a way, if no prop is in it, share one.
    island: u32,
    is_gated: bool,
}

impl VolumeMesh {
    /// Tiles of an `earlier` one for the same body are kept wherever nothing near them has changed.
    pub async fn build(room: Room<'_>, earlier: Option<(&Self, &Changes)>, meter: &Meter) -> Result<Self, Refusal> {
        let _stage = Stage::begin("volume");
        let (obstacles, zones) = (room.obstacles(), room.zones());
        let plots = tiles::plots(room, &obstacles, &zones);
        let (count, mut tiles, mut kept, mut cells) = (plots.len(), Vec::new(), Vec::new(), 0);
        for (done, (plot, near)) in plots.into_iter().enumerate() {
            let known = earlier.and_then(|(mesh, changes)| Some((mesh, mesh.lasting_tile(room, plot, changes)?)));
            let tile = match known {
                Some((mesh, index)) => mesh.tiles[index as usize].0.clone(),
                None => {
                    meter.pause(done, count).await;
                    Arc::new(Tile::carve(room, &zones, plot, near))
                }
            };
            kept.push(known.map(|(_, index)| index));
            tiles.push((tile.clone(), cells as u32));
            cells += tile.cells.len();
            if cells > limits::VOLUME_CELLS {
                return Err(Field::default().child("level").refuse(format!(
                    "needs more than the limit of {} cells for a flyer of radius {} m. Use a simpler mesh, a larger body \
                     or level.mesh.region.",
                    grouped(limits::VOLUME_CELLS),
                    room.body.radius
                )));
            }
        }
        let (tree, props) = (BoxTree::new(tiles.iter().map(|(tile, _)| tile.plot)), room.level.settings.props.clone());
        let (nodes, portals, seams, exits, islands, bytes) = Default::default();
        let mut mesh = Self {
            tiles,
            tree,
            nodes,
            portals,
            seams,
            exits,
            islands,
            bytes,
            props,
            bounds: room.bounds(),
            waist: room.waist(),
        };
        mesh.stitch(earlier.map(|(mesh, _)| mesh), &kept);
        mesh.link(cells);
        Ok(Self { bytes: mesh.count_bytes(), ..mesh })
    }

    /// The one with this plot, unless some changes bear on it.
    fn lasting_tile(&self, room: Room, plot: Bounds, changes: &Changes) -> Option<u32> {
        let reach = Carver::reach(room, plot).grown(DVec3::splat(room.body.height));
        (!changes.places().iter().any(|place| place.overlaps(&reach))).then_some(())?;
        let index = self.tree.overlapping(&plot).into_iter().find(|&own| self.tile(own).plot == plot)?;
        let mut props = self.tile(index).cells.iter().flat_map(|cell| &cell.gates).map(|gate| usize::from(gate.prop));
        props.all(|prop| self.props.get(prop) == room.level.settings.props.get(prop)).then_some(index)
    }

    /// `kept` has, by tile, its place in the earlier mesh.
    fn stitch(&mut self, earlier: Option<&Self>, kept: &[Option<u32>]) {
        for (own, (tile, first)) in (0..).zip(&self.tiles) {
            for other in self.tree.overlapping(&tile.plot).into_iter().filter(|&other| other >= own) {
                let ((beside, second), start) = (&self.tiles[other as usize], self.portals.len());
                let before = kept[own as usize].zip(kept[other as usize]).map(<[u32; 2]>::from);
                match earlier.zip(before).and_then(|(mesh, pair)| Some((mesh, pair, mesh.seams.get(&pair)?))) {
                    Some((mesh, pair, range)) => {
                        self.portals.extend(mesh.portals[range.clone()].iter().map(|portal| {
                            let [from, to] = [0, 1].map(|end| portal.cells[end] - mesh.tiles[pair[end] as usize].1);
                            Portal { cells: [first + from, second + to], ..portal.clone() }
                        }))
                    }
                    None => tile.portals_to(beside, [*first, *second], &mut self.portals),
                }
                self.seams.insert([own, other], start..self.portals.len());
            }
        }
        self.portals.shrink_to_fit();
    }

    fn link(&mut self, count: usize) {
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
        let cells =
            (0..).zip(&self.tiles).flat_map(|(index, (tile, _))| tile.cells.iter().map(move |cell| (index, cell)));
        let numbers;
        (numbers, self.islands) = islands.numbered();
        let nodes = cells.zip(ends).zip(numbers);
        self.nodes = nodes
            .map(|(((tile, cell), end), island)| Node { tile, end, island, is_gated: !cell.gates.is_empty() })
            .collect();
    }

    fn tile(&self, tile: u32) -> &Tile {
        &self.tiles[tile as usize].0
    }

    #[inline]
    fn cell(&self, cell: u32) -> &Cell {
        let (tile, first) = &self.tiles[self.nodes[cell as usize].tile as usize];
        &tile.cells[(cell - first) as usize]
    }

    pub fn cell_count(&self) -> usize {
        self.nodes.len()
    }

    /// How many of its cells are an earlier one's.
    #[cfg(feature = "internals")]
    pub fn cells_kept_from(&self, earlier: &Self) -> usize {
        let is_kept = |tile: &&Arc<Tile>| earlier.tiles.iter().any(|(known, _)| Arc::ptr_eq(known, tile));
        self.tiles.iter().map(|(tile, _)| tile).filter(is_kept).map(|tile| tile.cells.len()).sum()
    }

    #[inline]
    pub fn shape(&self, cell: u32) -> &Polytope {
        &self.cell(cell).shape
    }

    pub fn portal(&self, portal: u32) -> &[DVec3] {
        &self.portals[portal as usize].corners
    }

    pub fn island(&self, cell: u32) -> u32 {
        self.nodes[cell as usize].island
    }

    #[inline]
    pub fn is_open(&self, cell: u32, passes: Passes) -> bool {
        !self.nodes[cell as usize].is_gated || self.prop_shutting(cell, passes).is_none()
    }

    pub fn prop_shutting(&self, cell: u32, passes: Passes) -> Option<usize> {
        self.cell(cell).gates.iter().find(|&&gate| !passes.lets(gate)).map(|&Gate { prop, .. }| prop.into())
    }

    /// Each portal, with the cell beyond.
    #[inline]
    pub fn exits_of(&self, cell: u32) -> &[(u32, u32)] {
        let start = cell.checked_sub(1).map_or(0, |before| self.nodes[before as usize].end);
        &self.exits[start as usize..self.nodes[cell as usize].end as usize]
    }

    /// By cell: whether a way leads there from one, through cells that `may_enter`.
    pub fn flood(&self, from: u32, may_enter: &dyn Fn(u32) -> bool) -> Vec<bool> {
        let (mut reached, mut pending) = (vec![false; self.nodes.len()], vec![from]);
        reached[from as usize] = true;
        while let Some(cell) = pending.pop() {
            for &(_, beyond) in self.exits_of(cell) {
                if !reached[beyond as usize] && may_enter(beyond) {
                    reached[beyond as usize] = true;
                    pending.push(beyond);
                }
            }
        }
        reached
    }
}
