//! Squares that are split in four while a wall runs through them. One that still has a wall at the last depth is blocked.

use super::network::Network;
use super::storey::Storey;
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::input::{Field, Refusal, grouped, limits};
use crate::job::Meter;
use crate::navmesh::Spot;

/// A wall must reach this many metres into a square to split it, so that one along its side does not.
const GRAZE: f64 = 1e-6;
/// Of a square's quarters: the low and the high x of the low z, and then of the high z.
const QUARTERS: [DVec2; 4] =
    [DVec2::new(-1.0, -1.0), DVec2::new(1.0, -1.0), DVec2::new(-1.0, 1.0), DVec2::new(1.0, 1.0)];

#[derive(Clone, Copy)]
enum Square {
    /// With the first of its quarters.
    Split(u32),
    /// With its node.
    Open(u32),
    Blocked,
}

struct Pending {
    index: usize,
    centre: DVec2,
    /// Those that run through it.
    walls: Vec<[DVec2; 2]>,
}

struct Tree<'a> {
    storey: &'a Storey,
    squares: Vec<Square>,
    spots: Vec<Spot>,
    halves: Vec<f64>,
    blocked: Vec<(DVec3, f64)>,
    pairs: Vec<[u32; 2]>,
}

/// A square's side is the floor's cell times a power of two, so that it lines up with a level that is on a grid.
pub async fn quadtree(storey: &Storey, depth: u32, field: &Field, meter: &Meter) -> Result<Network, Refusal> {
    let extent = storey.bounds.size().xz().max_element();
    let mut half = std::iter::successors(Some(storey.mesh.cell), |side| Some(2.0 * side))
        .find(|&side| side >= extent - GRAZE)
        .unwrap_or(extent)
        / 2.0;
    let mut tree = Tree {
        storey,
        squares: vec![Square::Blocked],
        spots: Vec::new(),
        halves: Vec::new(),
        blocked: Vec::new(),
        pairs: Vec::new(),
    };
    let mut pending =
        Vec::from_iter(tree.settle(0, storey.bounds.min.xz() + half, half, &storey.walls().collect::<Vec<_>>()));
    for level in 1..=depth {
        let count = tree.squares.len() + 4 * pending.len();
        if count > limits::MAP_NODES {
            return Err(field.child("depth").refuse(format!(
                "makes {} squares by depth {level}; the limit is {}.",
                grouped(count),
                grouped(limits::MAP_NODES)
            )));
        }
        half /= 2.0;
        let parents = std::mem::take(&mut pending);
        for (done, Pending { index, centre, walls }) in parents.into_iter().enumerate() {
            let first = tree.squares.len();
            tree.squares[index] = Square::Split(first as u32);
            tree.squares.extend([Square::Blocked; 4]);
            pending.extend(
                (0..4).filter_map(|quarter| {
                    tree.settle(first + quarter, centre + QUARTERS[quarter] * half, half, &walls)
                }),
            );
            if done % 1024 == 0 {
                meter.pause(level as usize - 1, depth as usize).await;
            }
        }
    }
    let height = |centre| storey.locate(centre).map_or(storey.bounds.min.y, |spot| spot.at.y);
    tree.blocked.extend(pending.iter().map(|square| (plan::lift(square.centre, height(square.centre)), half)));
    tree.join_within(0);
    let mut network = Network::new(storey, tree.spots, &tree.pairs);
    (network.halves, network.blocked) = (tree.halves, tree.blocked);
    Ok(network)
}

fn runs_through([from, to]: [DVec2; 2], centre: DVec2, half: f64) -> bool {
    let (inner, along) = (half - GRAZE, to - from);
    (from.midpoint(to) - centre).abs().cmplt(along.abs() / 2.0 + inner).all()
        && plan::side(from, to, centre).abs() < inner * along.abs().element_sum()
}

impl Tree<'_> {
    /// Makes a square a leaf, unless a wall runs through it.
    fn settle(&mut self, index: usize, centre: DVec2, half: f64, walls: &[[DVec2; 2]]) -> Option<Pending> {
        let walls: Vec<_> = walls.iter().copied().filter(|&wall| runs_through(wall, centre, half)).collect();
        if let Some(spot) = walls.is_empty().then(|| self.storey.locate(centre)).flatten() {
            self.squares[index] = Square::Open(self.spots.len() as u32);
            self.spots.push(spot);
            self.halves.push(half);
        }
        (!walls.is_empty()).then_some(Pending { index, centre, walls })
    }

    fn join_within(&mut self, square: u32) {
        let Square::Split(first) = self.squares[square as usize] else { return };
        (first..first + 4).for_each(|quarter| self.join_within(quarter));
        [(0, 1), (2, 1), (0, 2), (1, 2)]
            .into_iter()
            .for_each(|(low, stride)| self.join_across(first + low, first + low + stride, stride));
    }

    /// The leaves on either side of the line between two squares. `stride` is 1 along x, and 2 along z.
    fn join_across(&mut self, low: u32, high: u32, stride: u32) {
        match [low, high].map(|square| self.squares[square as usize]) {
            [Square::Open(from), Square::Open(to)] => {
                self.pairs.extend(
                    self.storey.walks(self.spots[from as usize], self.spots[to as usize]).then_some([from, to]),
                );
            }
            [Square::Blocked, _] | [_, Square::Blocked] => {}
            [before, after] => {
                let quarter =
                    |square, whole, offset| if let Square::Split(first) = square { first + offset } else { whole };
                [0, 3 - stride].into_iter().for_each(|aside| {
                    self.join_across(quarter(before, low, stride + aside), quarter(after, high, aside), stride)
                });
            }
        }
    }
}
