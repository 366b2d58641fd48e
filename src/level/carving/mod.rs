//! Cuts overlapping brushes down to the faces that can be met. What is buried goes, and so does a sealed map's outside.

mod partition;

use super::Triangle;
use crate::geometry::{Bounds, BoxTree, DVec3, Groups, Plane, plan, plan::Corners, span_vector};
use crate::model::Matter;
use partition::{Partition, Side, middle};

/// A face is judged by what lies so many metres in front of it.
const STAND_OFF: f64 = 0.01;
/// In square metres: nothing can stand on less buried floor than this, so it is not worth more triangles.
const HARMLESS: f64 = 0.25;
/// The heights over an entrance or a target at which open space is looked for.
const PROBES: [f64; 3] = [0.9, 0.3, 0.0];

/// A brush or a loose surface that is not air.
pub struct Piece<'a> {
    pub faces: &'a [Triangle],
    pub matter: Matter,
    pub is_brush: bool,
}

/// What a body meets, and what is drawn.
#[derive(Default)]
pub struct Carved {
    pub solid: Vec<Triangle>,
    /// How many of those come first and are drawn.
    pub seen: usize,
    pub shown: Vec<Triangle>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Filling {
    Clip,
    Opaque,
}

/// By cell: whether a body may be there, and whether it may see there.
struct Spaces {
    partition: Partition,
    walked: Vec<bool>,
    seen: Vec<bool>,
}

fn side_of(corners: Corners) -> Option<Side> {
    let normal = span_vector(&corners).try_normalize()?;
    Some(Side { plane: Plane { normal, offset: normal.dot(middle(&corners)) }, corners })
}

impl Piece<'_> {
    /// Each fan of a brush is one, unless it is too bent.
    fn sides(&self) -> Vec<Side> {
        let follows = |a: &Triangle, b: &Triangle| {
            let is_flat = a.normal.dot(b.corners[2] - a.corners[0]).abs() < 1e-3 && a.normal.dot(b.normal) >= 0.0;
            self.is_brush && a.corners[0] == b.corners[0] && a.corners[2] == b.corners[1] && is_flat
        };
        let corners = |fan: &[Triangle]| {
            fan[0].corners[..2].iter().copied().chain(fan.iter().map(|face| face.corners[2])).collect()
        };
        let is_flat = |side: &Side| side.corners.iter().all(|&at| side.plane.height(at).abs() < 1e-3);
        let sides = |fan: &[Triangle]| match side_of(corners(fan)).filter(is_flat) {
            Some(side) => vec![side],
            None => fan.iter().filter_map(|face| side_of(Corners::from_slice(&face.corners))).collect(),
        };
        self.faces.chunk_by(follows).flat_map(sides).collect()
    }
}

/// With no entrance, only what is buried goes.
pub fn carve(pieces: &[Piece], [entrances, targets]: &[Vec<DVec3>; 2]) -> Carved {
    let sides: Vec<_> = pieces.iter().map(Piece::sides).collect();
    let brushes = || pieces.iter().zip(&sides).filter(|(piece, sides)| piece.is_brush && sides.len() >= 4);
    let all: Vec<_> = brushes().flat_map(|(_, sides)| sides.iter().cloned()).collect();
    let partition = (!all.is_empty()).then(|| Partition::new(all)).flatten();
    let spaces = partition.map(|partition| {
        let brushes: Vec<_> = brushes().collect();
        let tree =
            BoxTree::new(brushes.iter().map(|(piece, _)| Bounds::of(piece.faces.iter().flat_map(|face| face.corners))));
        let filling = |at: DVec3| {
            let near = tree.overlapping(&Bounds::of([at])).into_iter().map(|index| brushes[index as usize]);
            let round = near.filter(|(_, sides)| sides.iter().all(|side| side.plane.height(at) <= 0.0));
            round.map(|(piece, _)| if piece.matter == Matter::Clip { Filling::Clip } else { Filling::Opaque }).max()
        };
        let filled: Vec<_> = partition.samples().map(|sample| sample.and_then(filling)).collect();
        Spaces {
            walked: open_space(&partition, &|cell| filled[cell].is_none(), entrances, targets),
            seen: open_space(&partition, &|cell| filled[cell] != Some(Filling::Opaque), entrances, targets),
            partition,
        }
    });
    let (mut carved, mut unseen) = (Carved::default(), Vec::new());
    for (piece, sides) in pieces.iter().zip(&sides) {
        let facing = |space: fn(&Spaces) -> &[bool]| {
            let parts = |side: &Side| match &spaces {
                Some(spaces) => exposed(&spaces.partition, side, space(spaces), piece.is_brush),
                None => vec![side.corners.clone()],
            };
            let fan = |part: Corners| (2..part.len()).map(move |last| [part[0], part[last - 1], part[last]]);
            sides.iter().flat_map(parts).flat_map(fan).map(Triangle::new).filter(|face| face.area() > 1e-9).collect()
        };
        let mut met: Vec<_> = facing(|spaces| &spaces.walked);
        if piece.matter == Matter::Solid {
            carved.solid.append(&mut met);
            carved.shown.append(&mut facing(|spaces| &spaces.seen));
        } else {
            unseen.append(&mut met);
        }
    }
    carved.seen = carved.solid.len();
    carved.solid.append(&mut unseen);
    carved
}

/// By cell: whether it is open, and joined to an entrance, or to a target that is walled in.
fn open_space(
    partition: &Partition,
    is_open: &dyn Fn(usize) -> bool,
    entrances: &[DVec3],
    targets: &[DVec3],
) -> Vec<bool> {
    let mut spaces = Groups::new(partition.samples().count());
    for &[a, b] in partition.openings.iter().filter(|cells| cells.iter().all(|&cell| is_open(cell as usize))) {
        spaces.join(a, b);
    }
    let (spaces, count) = spaces.numbered();
    let space_at = |at: &DVec3| {
        let cell = PROBES.iter().map(|up| partition.cell_at(at + DVec3::Y * up)).find(|&cell| is_open(cell));
        cell.map(|cell| spaces[cell] as usize)
    };
    let entered: Vec<_> = entrances.iter().filter_map(space_at).collect();
    let mut is_kept = vec![entered.is_empty(); count];
    let walled_in = targets.iter().filter_map(|at| space_at(&(at - DVec3::Y * PROBES[0]))).filter(|&space| space != 0);
    entered.iter().copied().chain(walled_in).for_each(|space| is_kept[space] = true);
    spaces.iter().enumerate().map(|(cell, &space)| is_kept[space as usize] && is_open(cell)).collect()
}

/// Only a floor is cut exactly, lest there be a navmesh inside a solid. Anything else is trimmed to a box.
fn exposed(partition: &Partition, Side { corners, plane }: &Side, space: &[bool], is_brush: bool) -> Vec<Corners> {
    let shifted = |corners: &Corners, by: f64| corners.iter().map(|&at| at + plane.normal * by).collect::<Corners>();
    let area = |corners: &Corners| span_vector(corners).length() / 2.0;
    let parts_at = |by: f64| {
        let parts = partition.parts_in(&shifted(corners, by), space);
        parts.iter().map(|part| shifted(part, -by)).filter(|part| area(part) > 1e-6).collect::<Vec<_>>()
    };
    let mut parts = parts_at(STAND_OFF);
    // A loose surface may be wound either way.
    if parts.is_empty() && !is_brush {
        parts = parts_at(-STAND_OFF);
    }
    let open: f64 = parts.iter().map(area).sum();
    if parts.is_empty() || open > area(corners) - 1e-6 {
        return parts.first().map(|_| corners.clone()).into_iter().collect();
    }
    let Bounds { min, max } = Bounds::of(parts.iter().flatten().copied()).grown(DVec3::splat(1e-6));
    let trimmed = plan::clip_to_box(corners, min, max);
    if plane.normal.y < 0.5 || area(&trimmed) - open < HARMLESS { vec![trimmed] } else { parts }
}
