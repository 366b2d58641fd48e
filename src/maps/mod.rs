//! The ways to represent a floor for path finding, each searched by the one A*.
//!
//! All are made from a baked floor, on which the body is a point. So they differ only in how they represent it, and
//! the exact search on that floor is the truth that each is held against. Lengths are in plan. Those of the air are
//! made from the level itself, and have no such truth.

mod air;
mod chart;
mod charted;
mod clearance;
mod cones;
mod draw;
mod frontier;
mod grid;
mod network;
mod portals;
mod quadtree;
mod query;
mod report;
mod run;
mod settings;
mod sightlines;
mod storey;

#[cfg(feature = "internals")]
pub use chart::Chart;
pub use charted::Charted;
pub use frontier::{Frontier, FrontierNode};
pub use report::{PathPhase, PathReport};
pub use run::{PathRun, PathStage};
pub use settings::{MapKind, PathSettings};

use crate::geometry::{DVec3, Drawing, plan};
use crate::navmesh::Spot;

/// A graph whose nodes are places.
pub trait Map {
    /// Nodes are numbered below this, not always densely.
    fn numbers(&self) -> usize;

    fn position(&self, node: u32) -> DVec3;

    /// Every edge leads both ways.
    fn neighbours(&self, node: u32, visit: &mut dyn FnMut(u32, f64));

    /// The nodes that a start or a goal is joined to, by a straight walk.
    fn entries(&self, spot: Spot) -> Vec<u32>;

    /// Whether a start is joined to a goal without a node between.
    fn joins(&self, _from: Spot, _to: Spot) -> bool {
        false
    }

    /// The piece of floor that a node stands for, counter-clockwise from above, if it is more than a point.
    fn shape(&self, _node: u32) -> plan::Corners {
        plan::Corners::new()
    }

    /// Itself, if it is a grid of squares.
    fn in_rows(&self) -> Option<&grid::Grid> {
        None
    }

    /// The numbers that are in use.
    fn nodes(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        Box::new(0..self.numbers() as u32)
    }

    fn bytes(&self) -> usize;

    /// What it has besides its nodes, their shapes and its edges.
    fn draw(&self, _drawing: &mut Drawing) {}
}
