//! Tile, octile, hex and tex grids, anchored at the origin. A cell is open if the body can stand at its centre, and is
//! joined to the neighbours that it can walk straight to.

use super::network::square;
use super::storey::Storey;
use super::{Map, MapKind};
use crate::geometry::{Bounds, DVec2, DVec3, Layer, Order, Vec3Swizzles, plan};
use crate::input::{Field, Refusal, grouped, limits};
use crate::job::Meter;
use crate::navmesh::Spot;
use glam::IVec2;

const NO_POLYGON: u32 = u32::MAX;
/// Each is followed by its opposite. The last four are diagonals, or else lead to the rows that are shifted.
const SQUARE_WAYS: [(i32, i32); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1)];
/// A start or a goal looks so many cells round it for one that it can walk straight to.
const RINGS: i32 = 2;

pub struct Grid {
    storey: Storey,
    kind: MapKind,
    /// Between the centres of neighbours in a row, and between rows.
    pitch: DVec2,
    first: IVec2,
    size: IVec2,
    /// NaN for a cell that is blocked.
    heights: Vec<f32>,
    /// A bit for each of `SQUARE_WAYS` that it is joined by.
    ways: Vec<u8>,
}

impl Grid {
    pub async fn new(storey: &Storey, kind: MapKind, cell: f64, field: &Field, meter: &Meter) -> Result<Self, Refusal> {
        let pitch = DVec2::new(cell, if kind == MapKind::Hex { cell * 3_f64.sqrt() / 2.0 } else { cell });
        let shift = if matches!(kind, MapKind::Hex | MapKind::Tex) { DVec2::X / 2.0 } else { DVec2::ZERO };
        let first = (storey.bounds.min.xz() / pitch - shift).floor();
        let size = ((storey.bounds.max.xz() / pitch).ceil() - first).max(DVec2::ONE);
        if size.element_product() > limits::MAP_NODES as f64 {
            let message = format!(
                "makes a grid of {} by {}, which is {} cells; the limit is {}.",
                grouped(size.x),
                grouped(size.y),
                grouped(size.element_product()),
                grouped(limits::MAP_NODES)
            );
            return Err(field.child("cell").refuse(message));
        }
        let count = size.element_product() as usize;
        let mut grid = Self {
            storey: storey.clone(),
            kind,
            pitch,
            first: first.as_ivec2(),
            size: size.as_ivec2(),
            heights: vec![f32::NAN; count],
            ways: vec![0; count],
        };
        let polygons = grid.find_floor(&meter.between(0.0, 0.5)).await;
        grid.join(&polygons, &meter.between(0.5, 1.0)).await;
        Ok(grid)
    }

    /// Gives the polygon under each cell.
    async fn find_floor(&mut self, meter: &Meter) -> Vec<u32> {
        let (mesh, mut polygons) = (self.storey.mesh.clone(), vec![NO_POLYGON; self.heights.len()]);
        for polygon in 0..mesh.polygons.len() as u32 {
            let bounds = Bounds::of(mesh.edges_of(polygon).iter().map(|edge| plan::lift(edge.from, 0.0)));
            let [low, high] = [bounds.min, bounds.max].map(|corner| self.place_at(corner.xz()));
            for place in (low.y..=high.y).flat_map(|z| (low.x - 1..=high.x).map(move |x| IVec2::new(x, z))) {
                let Some(node) = self.node(place).filter(|_| mesh.contains(polygon, self.centre(place))) else {
                    continue;
                };
                let (height, top) = (mesh.spot(polygon, self.centre(place)).at.y, &mut self.heights[node as usize]);
                if height <= self.storey.slice && (top.is_nan() || height as f32 > *top) {
                    (*top, polygons[node as usize]) = (height as f32, polygon);
                }
            }
            meter.pause(polygon as usize, mesh.polygons.len()).await;
        }
        polygons
    }

    async fn join(&mut self, polygons: &[u32], meter: &Meter) {
        // A diagonal cuts no corner: it needs the four sides round it, which therefore come first.
        let passes: &[&[usize]] = match self.kind {
            MapKind::Tile => &[&[0, 2]],
            MapKind::Octile => &[&[0, 2], &[4, 6]],
            _ => &[&[0, 4, 6]],
        };
        for (pass, &ways) in passes.iter().enumerate() {
            for node in (0..polygons.len() as u32).filter(|&node| polygons[node as usize] != NO_POLYGON) {
                for &way in ways {
                    let Some(other) = self.beyond(node, way).filter(|&other| polygons[other as usize] != NO_POLYGON)
                    else {
                        continue;
                    };
                    let [from, to] =
                        [node, other].map(|end| Spot { polygon: polygons[end as usize], at: self.position(end) });
                    let (east, west) = if way == 4 { (1, 2) } else { (2, 1) };
                    let has_sides = |end: u32, sides: u8| self.ways[end as usize] & sides == sides;
                    if (pass == 0 || (has_sides(node, east | 4) && has_sides(other, west | 8)))
                        && self.storey.walks(from, to)
                    {
                        self.ways[node as usize] |= 1 << way;
                        self.ways[other as usize] |= 1 << (way + 1);
                    }
                }
                if node % 16_384 == 0 {
                    meter.piece(pass, passes.len()).pause(node as usize, polygons.len()).await;
                }
            }
        }
    }

    /// Some of its squares, given by node. Those that lie level in a row are one piece.
    pub fn draw_runs(&self, is_drawn: &[bool], layer: &mut Layer) {
        let (width, mut first) = (self.size.x as usize, 0);
        for node in (0..is_drawn.len()).filter(|&node| is_drawn[node]) {
            let follows = |next: usize| {
                !next.is_multiple_of(width)
                    && is_drawn[next - 1]
                    && is_drawn[next]
                    && self.heights[next - 1] == self.heights[next]
            };
            first = if follows(node) { first } else { node };
            if !follows(node + 1) {
                let [first, last] = [first, node].map(|end| self.position(end as u32));
                let stretched = |corner: &DVec3| if corner.x > first.x { *corner + last - first } else { *corner };
                layer.polygon(&square(first, self.pitch.x / 2.0).iter().map(stretched).collect::<plan::Corners>());
            }
        }
    }

    fn is_shifted(&self, row: i32) -> bool {
        matches!(self.kind, MapKind::Hex | MapKind::Tex) && row % 2 != 0
    }

    fn centre(&self, place: IVec2) -> DVec2 {
        (place.as_dvec2() + DVec2::new(if self.is_shifted(place.y) { 1.0 } else { 0.5 }, 0.5)) * self.pitch
    }

    /// To within a cell, where rows are shifted.
    fn place_at(&self, point: DVec2) -> IVec2 {
        (point / self.pitch).floor().as_ivec2()
    }

    fn place(&self, node: u32) -> IVec2 {
        self.first + IVec2::new(node as i32 % self.size.x, node as i32 / self.size.x)
    }

    fn node(&self, place: IVec2) -> Option<u32> {
        let at = place - self.first;
        (at.min_element() >= 0 && at.cmplt(self.size).all()).then(|| (at.y * self.size.x + at.x) as u32)
    }

    fn step(&self, row: i32, way: usize) -> IVec2 {
        let (x, z) = SQUARE_WAYS[way];
        let has_shifts = matches!(self.kind, MapKind::Hex | MapKind::Tex) && z != 0;
        IVec2::new(
            if !has_shifts {
                x
            } else if self.is_shifted(row) {
                x.max(0)
            } else {
                x.min(0)
            },
            z,
        )
    }

    fn beyond(&self, node: u32, way: usize) -> Option<u32> {
        let place = self.place(node);
        self.node(place + self.step(place.y, way))
    }
}

impl Map for Grid {
    fn numbers(&self) -> usize {
        self.heights.len()
    }

    fn position(&self, node: u32) -> DVec3 {
        plan::lift(self.centre(self.place(node)), self.heights[node as usize].into())
    }

    fn neighbours(&self, node: u32, visit: &mut dyn FnMut(u32, f64)) {
        let row = self.place(node).y;
        let slant = if self.kind == MapKind::Octile { self.pitch } else { self.pitch * DVec2::new(0.5, 1.0) }.length();
        for way in (0..8).filter(|way| self.ways[node as usize] >> way & 1 == 1) {
            let step = self.step(row, way);
            visit(node.wrapping_add_signed(step.y * self.size.x + step.x), if way < 4 { self.pitch.x } else { slant });
        }
    }

    fn entries(&self, spot: Spot) -> Vec<u32> {
        let offsets = (-RINGS..=RINGS).flat_map(|z| (-RINGS..=RINGS).map(move |x| IVec2::new(x, z)));
        let near = offsets.filter_map(|offset| self.node(self.place_at(spot.at.xz()) + offset));
        let mut near: Vec<_> = near.filter(|&node| !self.heights[node as usize].is_nan()).collect();
        near.order_by(|&a, &b| {
            self.position(a).distance_squared(spot.at).total_cmp(&self.position(b).distance_squared(spot.at))
        });
        near.into_iter()
            .find(|&node| self.storey.mesh.walk_straight(spot, self.position(node)).is_some())
            .into_iter()
            .collect()
    }

    fn shape(&self, node: u32) -> plan::Corners {
        if self.kind != MapKind::Hex {
            return square(self.position(node), self.pitch.x / 2.0);
        }
        let corners = plan::compass(6).map(|way| DVec3::new(way.y, 0.0, way.x) * self.pitch.x / 3_f64.sqrt());
        corners.map(|offset| self.position(node) + offset).collect()
    }

    fn in_rows(&self) -> Option<&Self> {
        (self.kind != MapKind::Hex).then_some(self)
    }

    fn nodes(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        Box::new((0..self.numbers() as u32).filter(|&node| !self.heights[node as usize].is_nan()))
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.heights[..]) + self.ways.len()
    }
}
