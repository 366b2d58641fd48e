//! Space is halved, by planes that are anchored at the origin, until each plot has few obstacles. A tile depends only
//! on what is near its plot.

use super::carve::Carver;
use super::gates::Gate;
use super::obstacle::Obstacle;
use super::polytope::{ON, Polytope};
use super::portal::Portal;
use super::room::Room;
use super::zones::{Zones, parted};
use crate::geometry::{Bounds, BoxTree, DVec3, Order};

/// A plot with no more than this is not halved, and nor is one that is no longer than so many radii.
const MOST_OBSTACLES: usize = 256;
const LEAST_PLOT: f64 = 8.0;
/// In metres: half the side of the cube that is halved first, which holds any level.
const WHOLE: f64 = 4_194_304.0;

pub struct Tile {
    pub plot: Bounds,
    pub cells: Vec<Cell>,
    pub tree: BoxTree,
}

pub struct Cell {
    pub shape: Polytope,
    pub gates: Box<[Gate]>,
}

/// Each with the obstacles that bear on it.
pub fn plots<'a>(room: Room, obstacles: &'a [Obstacle], zones: &Zones) -> Vec<(Bounds, Vec<&'a Obstacle>)> {
    let (whole, bounds) = (Bounds::of([DVec3::ZERO]).grown(DVec3::splat(WHOLE)), room.bounds());
    let bears_on = |plot: Bounds| {
        let reach = Carver::reach(room, plot);
        move |obstacle: &&Obstacle| obstacle.bounds.overlaps(&reach)
    };
    let (mut plots, mut pending) = (Vec::new(), vec![(whole, obstacles.iter().collect::<Vec<_>>())]);
    while let Some((cube, mut near)) = pending.pop() {
        let plot = Bounds { min: cube.min.max(bounds.min), max: cube.max.min(bounds.max) };
        let is_unwanted = room.is_water && !zones.wanted.iter().any(|zone| zone.bounds.overlaps(&plot));
        if plot.size().min_element() <= ON || is_unwanted {
            continue;
        }
        near.retain(bears_on(plot));
        if near.len() <= MOST_OBSTACLES || plot.size().max_element() <= LEAST_PLOT * room.body.radius {
            plots.push((plot, near));
            continue;
        }
        // Heights are halved last, since most levels are wider than they are high.
        let size = cube.size();
        let axis = [0, 2].into_iter().find(|&axis| size[axis] >= size.y).unwrap_or(1);
        let (mut lower, mut upper) = (cube, cube);
        (lower.max[axis], upper.min[axis]) = (cube.middle()[axis], cube.middle()[axis]);
        pending.extend([(upper, near.clone()), (lower, near)]);
    }
    plots.extend(room.beyond().into_iter().map(|plot| (plot, obstacles.iter().filter(bears_on(plot)).collect())));
    plots
}

impl Tile {
    pub fn carve(room: Room, zones: &Zones, plot: Bounds, mut near: Vec<&Obstacle>) -> Self {
        near.order_by(|a, b| b.area.total_cmp(&a.area));
        let whole = Polytope::of_box(plot);
        let [wanted, _] = if room.is_water { parted(whole, &zones.wanted) } else { [vec![whole], Vec::new()] };
        let mut cells = zones.cells(Carver::free_parts(room, wanted, &near), &plot);
        cells.iter_mut().for_each(|cell| cell.shape.shrink_to_fit());
        Self { plot, tree: BoxTree::new(cells.iter().map(|cell| cell.shape.bounds())), cells }
    }

    /// Or among its own cells, if the other is itself. `firsts` are the numbers of the two tiles' first cells.
    pub fn portals_to(&self, other: &Self, firsts: [u32; 2], portals: &mut Vec<Portal>) {
        for own in self.tree.overlapping(&other.plot.grown(DVec3::splat(ON))) {
            let shape = &self.cells[own as usize].shape;
            for beside in other.tree.overlapping(&shape.bounds().grown(DVec3::splat(ON))) {
                let cells = [firsts[0] + own, firsts[1] + beside];
                if cells[0] < cells[1] {
                    portals.extend(Portal::between(cells, shape, &other.cells[beside as usize].shape));
                }
            }
        }
    }
}
