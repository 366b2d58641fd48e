//! The three ways to represent the air, each of which a flyer's navigator has or can make.

use super::chart::Answer;
use super::settings::Heuristic;
use super::{MapKind, PathSettings};
use crate::geometry::DVec3;
use crate::geometry::plan::Corners;
use crate::input::{Field, Refusal, grouped, limits};
use crate::job::{Meter, at_once};
use crate::motion::Works;
use crate::route::Navigator;
use crate::volume::{Asked, Daring, Passes, Room, VolumeMesh, Way};
use crate::voxels::{DenseGrid, Octree, VoxelSettings};
use std::hint::black_box;
use std::sync::Arc;

pub struct Air {
    pub navigator: Arc<Navigator>,
    kind: MapKind,
}

impl Air {
    pub fn new(navigator: Arc<Navigator>, kind: MapKind) -> Result<Self, Refusal> {
        let voxels = navigator.voxels.as_ref().map_or(0, |voxels| voxels.octree.lattice.voxel_count());
        if kind == MapKind::Dense && voxels > limits::SEARCHED_VOXELS {
            let [count, limit] = [voxels, limits::SEARCHED_VOXELS].map(grouped);
            let message = format!("makes a dense grid of {count} voxels; the limit is {limit}. Use a larger one.");
            return Err(VoxelSettings::cell_field().refuse(message));
        }
        Ok(Self { navigator, kind })
    }

    /// Lowered to where the feet pass it, as all of a path is shown.
    pub fn portal(&self, portal: u32) -> Corners {
        self.volume().portal(portal).iter().map(|corner| corner - self.volume().waist).collect()
    }

    fn volume(&self) -> &VolumeMesh {
        self.navigator.volume.as_ref().expect("a path through the air is a flyer's")
    }

    fn octree(&self) -> Option<&Octree> {
        Some(&self.navigator.voxels.as_ref()?.octree)
    }

    fn dense(&self) -> Option<&DenseGrid> {
        self.navigator.voxels.as_ref().filter(|_| self.kind == MapKind::Dense)?.dense(&self.navigator.terrain.level)
    }

    /// Its nodes, its edges and its bytes. Voxels keep no edges.
    pub fn size(&self) -> (usize, usize, usize) {
        match (self.dense(), self.octree()) {
            (Some(grid), _) => (grid.lattice.voxel_count() as usize, 0, grid.bytes()),
            (_, Some(octree)) => (octree.node_count(), 0, octree.bytes()),
            _ => Some(self.volume().report()).map_or((0, 0, 0), |own| (own.cells, own.portals, own.bytes)),
        }
    }

    pub fn build_again(&self) {
        let (terrain, meter) = (&self.navigator.terrain, &Meter::unread());
        match (self.dense(), self.octree()) {
            (Some(grid), _) => drop(black_box(DenseGrid::build(&terrain.level, grid.lattice))),
            (_, Some(tree)) => {
                drop(black_box(at_once(Octree::build(&terrain.level, tree.lattice, &Field::default(), meter))))
            }
            _ => drop(black_box(at_once(VolumeMesh::build(Room::air(&terrain.level, &terrain.body), None, meter)))),
        }
    }

    /// Between two places for the feet. It keeps out of every prop's sweep, as voxels do.
    pub fn answer(&self, settings: &PathSettings, feet: [DVec3; 2], is_recorded: bool) -> Answer {
        let (volume, terrain) = (self.volume(), &self.navigator.terrain);
        let weight = if settings.heuristic == Heuristic::None { 0.0 } else { settings.weight };
        let (asked, works) = (Asked { weight, is_taut: settings.funnel, is_recorded }, Works::of(&terrain.level));
        let mover = terrain.mover().among_any(works.as_ref());
        let waist = if self.octree().is_some() { DVec3::Y * terrain.body.height / 2.0 } else { volume.waist };
        let passes = Passes::of(mover, Daring::Nothing);
        let berths = || feet.map(|feet| volume.berth_of(mover, feet, &|cell| volume.is_open(cell, passes)));
        let entrances = |octree: &Octree| feet.map(|feet| octree.entrance(&terrain.level, feet + waist, 0.0));
        let way = match (self.dense(), self.octree()) {
            (Some(grid), Some(octree)) => both(entrances(octree)).map(|ends| grid.way(ends, asked)),
            (_, Some(octree)) => both(entrances(octree)).map(|ends| octree.way(ends, asked)),
            _ => both(berths()).map(|ends| volume.way(ends, passes, asked)),
        };
        let stranded_end = way.as_ref().err().copied();
        let Way { raw, corners, mut search } = way.unwrap_or_default();
        search.offers.iter_mut().for_each(|offer| offer.at -= waist);
        let [raw, path] = [raw, corners].map(|middles| {
            let (ends, between) =
                (feet.map(|end| Some(end).filter(|_| !middles.is_empty())), middles.iter().map(|at| at - waist));
            let mut corners: Vec<_> = ends[0].into_iter().chain(between).chain(ends[1]).collect();
            corners.dedup_by(|a, b| a.distance(*b) < 1e-9);
            corners
        });
        Answer { raw, path, expansions: search.expansions, offers: search.offers, stranded_end, ..Answer::default() }
    }
}

/// Or else which is missing.
fn both<T>([from, to]: [Option<T>; 2]) -> Result<[T; 2], usize> {
    Ok([from.ok_or(0_usize)?, to.ok_or(1_usize)?])
}
