//! Space is halved, by planes that are anchored at the origin, until each plot has few obstacles. A tile depends only
//! on what is near its plot.

use super::carve::{Carver, PER_TILE};
use super::obstacle::{Girth, Obstacle};
use super::polytope::{ON, Polytope};
use super::portal::Portal;
use super::room::Room;
use crate::geometry::{Bounds, BoxTree, DVec3, Order};

/// In radii: a plot that is no longer than this is not halved.
const LEAST_PLOT: f64 = 8.0;
/// In metres: half the side of the cube that is halved first, which holds any level.
const WHOLE: f64 = 4_194_304.0;

pub struct Tile {
    pub plot: Bounds,
    pub cells: Vec<Polytope>,
    pub tree: BoxTree,
}

/// Each with the obstacles that may reach into it.
pub fn plots(bounds: Bounds, obstacles: &[Obstacle], girth: Girth) -> Vec<(Bounds, Vec<&Obstacle>)> {
    let whole = Bounds::of([DVec3::ZERO]).grown(DVec3::splat(WHOLE));
    let (mut plots, mut pending) = (Vec::new(), vec![(whole, obstacles.iter().collect::<Vec<_>>())]);
    while let Some((cube, mut near)) = pending.pop() {
        let plot = Bounds { min: cube.min.max(bounds.min), max: cube.max.min(bounds.max) };
        if plot.size().min_element() <= ON {
            continue;
        }
        let reach = plot.grown(girth.half_size());
        near.retain(|obstacle| obstacle.bounds.overlaps(&reach));
        if near.len() <= *PER_TILE as usize || plot.size().max_element() <= LEAST_PLOT * girth.radius {
            plots.push((plot, near));
            continue;
        }
        // Heights are halved last, since most levels are wider than they are high.
        let size = cube.size();
        let axis = if size.x >= size.y { 0 } else if size.z >= size.y { 2 } else { 1 };
        let (mut lower, mut upper) = (cube, cube);
        (lower.max[axis], upper.min[axis]) = (cube.middle()[axis], cube.middle()[axis]);
        pending.extend([(upper, near.clone()), (lower, near)]);
    }
    plots
}

impl Tile {
    pub fn carve(room: Room, plot: Bounds, mut near: Vec<&Obstacle>) -> Self {
        near.order_by(|a, b| b.area.total_cmp(&a.area));
        let is_free = |middle: DVec3| room.is_open_at(middle);
        let mut carver = Carver { girth: room.girth(), skin: room.skin(), is_free: &is_free, cells: Vec::new() };
        carver.carve(Polytope::of_box(plot), near.into());
        Self { plot, tree: BoxTree::new(carver.cells.iter().map(Polytope::bounds)), cells: carver.cells }
    }

    /// Or among its own cells, if the other is itself. `firsts` are the numbers of the two tiles' first cells.
    pub fn portals_to(&self, other: &Self, firsts: [u32; 2], portals: &mut Vec<Portal>) {
        for own in self.tree.overlapping(&other.plot.grown(DVec3::splat(ON))) {
            let shape = &self.cells[own as usize];
            for beside in other.tree.overlapping(&shape.bounds().grown(DVec3::splat(ON))) {
                let cells = [firsts[0] + own, firsts[1] + beside];
                if cells[0] < cells[1] {
                    portals.extend(Portal::between(cells, shape, &other.cells[beside as usize]));
                }
            }
        }
    }
}
