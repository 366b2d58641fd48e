//! What is over and round each piece of the navmesh. None of it depends on where a body starts.

use super::plot::Plot;
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::level::Level;
use crate::links::Reach;
use crate::navmesh::{Spot, Terrain};

/// The ways to look for walls: all round, and along no axis or diagonal, where a look would slip through every door.
const LOOKS: [[f64; 2]; 8] = [
    [0.92, 0.38],
    [0.38, 0.92],
    [-0.38, 0.92],
    [-0.92, 0.38],
    [-0.92, -0.38],
    [-0.38, -0.92],
    [0.38, -0.92],
    [0.92, -0.38],
];
/// In body heights: how far off a wall still counts, and the height of the eyes.
const SIGHT: f64 = 25.0;
const EYES: f64 = 0.9;
/// The share of the looks that must end at a wall, under cover, in a room. A shelf in a corner stops five of eight.
const ROOM: f64 = 0.75;

pub struct Floors {
    pub(super) plot: Plot,
    pub(super) samples: Vec<Sample>,
    /// By island.
    pub(super) areas: Vec<f64>,
    /// By island: whether it is the top of a room, or behind the level's walls.
    pub(super) is_outer: Vec<bool>,
}

/// One cell's worth of one polygon.
pub struct Sample {
    pub spot: Spot,
    pub island: usize,
    pub cell: usize,
    pub area: f64,
    /// The height of the first thing overhead. It is infinite under the open sky.
    pub ceiling: f64,
    pub walls: Walls,
}

/// The shares of the looks that end at a wall, at one that is under cover too, and at the back of one.
#[derive(Clone, Copy, Default)]
pub struct Walls {
    pub met: f64,
    roofed: f64,
    behind: f64,
}

impl Sample {
    pub fn is_indoors(&self) -> bool {
        self.ceiling.is_finite() && self.walls.roofed >= ROOM
    }

    fn is_behind_walls(&self) -> bool {
        self.walls.behind > 0.0 && 2.0 * self.walls.behind > self.walls.met
    }
}

impl Floors {
    pub fn new(terrain: &Terrain) -> Self {
        let (mesh, body) = (&terrain.mesh, &terrain.body);
        let bounds = Bounds::of(mesh.vertices.iter().map(|vertex| vertex.at)).grown(DVec3::splat(3.0 * body.height));
        let plot = Plot::over(bounds, body.radius);
        let samples = (0..mesh.polygons.len() as u32).flat_map(|polygon| samples_of(terrain, &plot, polygon)).collect();
        let mut floors = Self { plot, samples, areas: mesh.island_areas(), is_outer: Vec::new() };
        let mut lowest_room = vec![f64::INFINITY; plot.count()];
        for sample in floors.samples.iter().filter(|sample| sample.is_indoors() && !sample.is_behind_walls()) {
            for cell in plot.around(sample.cell, (body.height / 2.0 / plot.cell).ceil()) {
                lowest_room[cell] = lowest_room[cell].min(sample.ceiling);
            }
        }
        let is_on_room = |sample: &Sample| !sample.is_indoors() && lowest_room[sample.cell] <= sample.spot.at.y + 0.01;
        floors.is_outer = floors.mostly(|sample| sample.is_behind_walls() || is_on_room(sample));
        floors
    }

    /// By island: whether that holds for most of its area.
    pub(super) fn mostly(&self, holds: impl Fn(&Sample) -> bool) -> Vec<bool> {
        let mut balance = vec![0.0; self.areas.len()];
        for sample in &self.samples {
            balance[sample.island] += if holds(sample) { sample.area } else { -sample.area };
        }
        balance.into_iter().map(|balance| balance > 0.0).collect()
    }

    pub(super) fn in_reach(&self, reach: &[Reach]) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| reach[sample.island] != Reach::Out)
    }

    fn mostly_in_reach(&self, reach: &[Reach], holds: fn(&Sample) -> bool) -> bool {
        self.in_reach(reach).map(|sample| if holds(sample) { sample.area } else { -sample.area }).sum::<f64>() > 0.0
    }

    /// Whether the level is played under cover, on the whole.
    pub(super) fn is_interior(&self, reach: &[Reach]) -> bool {
        self.mostly_in_reach(reach, Sample::is_indoors)
    }

    pub(super) fn is_walled_in(&self, reach: &[Reach]) -> bool {
        self.mostly_in_reach(reach, |sample| sample.walls.met > ROOM)
    }

    /// By island: whether it is out of reach, and was never meant to be stood on. Round an interior, that is all that
    /// lies in the open.
    pub(super) fn outside(&self, reach: &[Reach]) -> Vec<bool> {
        let is_interior = self.is_interior(reach);
        let is_open = self.mostly(|sample| is_interior && !sample.is_indoors() && sample.walls.met < ROOM);
        (0..reach.len()).map(|at| reach[at] == Reach::Out && (self.is_outer[at] || is_open[at])).collect()
    }
}

fn samples_of(Terrain { level, mesh, body, .. }: &Terrain, plot: &Plot, polygon: u32) -> Vec<Sample> {
    let (Bounds { min, max }, middle) = (mesh.bounds_of(polygon), mesh.spot(polygon, mesh.centre(polygon)));
    let centres = plot.cells(plot.patch(min.xz(), max.xz())).map(|cell| plot.centre(cell));
    let mut spots: Vec<_> = centres.filter(|&at| mesh.contains(polygon, at)).map(|at| mesh.spot(polygon, at)).collect();
    spots.push(middle);
    let eyes = DVec3::Y * EYES * body.height;
    let overhead = Bounds { min: min + eyes, max: max.with_y(level.bounds().max.y + body.height) };
    let may_be_covered = level.triangles_in(&overhead).next().is_some();
    let walls = walls_round(level, middle.at + eyes, SIGHT * body.height);
    let (island, area) = (mesh.island(polygon) as usize, mesh.area_of(polygon) / spots.len() as f64);
    let sample = |spot: Spot| {
        let ceiling = if may_be_covered { ceiling_over(level, spot.at + eyes) } else { f64::INFINITY };
        Sample { spot, island, cell: plot.cell_at(spot.at.xz()), area, ceiling, walls }
    };
    spots.into_iter().map(sample).collect()
}

/// A sky box is not drawn, so it hides nothing.
fn ceiling_over(level: &Level, eyes: DVec3) -> f64 {
    let hits = level.hits(eyes, eyes.with_y(level.bounds().max.y.max(eyes.y) + 1.0));
    hits.iter().find(|hit| !level.is_on_sky(hit.point, 0.01)).map_or(f64::INFINITY, |hit| hit.point.y)
}

fn walls_round(level: &Level, eyes: DVec3, sight: f64) -> Walls {
    let (mut walls, share) = (Walls::default(), 1.0 / LOOKS.len() as f64);
    for way in LOOKS.map(|look| plan::lift(DVec2::from(look), 0.0)) {
        let hits = level.hits(eyes, eyes + way * sight);
        let Some(first) = hits.first() else { continue };
        walls.met += share;
        if ceiling_over(level, first.point - way * 0.05).is_finite() {
            walls.roofed += share;
        }
        // A wall may have a face for each side.
        if hits.iter().take_while(|hit| hit.point.distance(first.point) < 0.01).all(|hit| hit.normal.dot(way) > 0.0) {
            walls.behind += share;
        }
    }
    walls
}
