//! Stage 5: the loops of cell sides that bound a region, with the region on their left.

use super::regions::Region;
use glam::IVec2;

/// Where the side that faces each direction begins, within its cell.
const SIDE_STARTS: [IVec2; 4] = [IVec2::X, IVec2::ONE, IVec2::Y, IVec2::ZERO];

#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// In cells from the origin.
    pub start: IVec2,
    pub direction: u8,
    /// On a seam, the mean of both sides, so that the two regions agree.
    pub height: f64,
    /// Whether more navmesh lies beyond.
    pub is_seam: bool,
}

/// The outer boundary of a region, or one of its holes.
pub struct Outline(pub Vec<Side>);

impl Outline {
    /// `traced` has a bit for each side of each of the floor's cells.
    #[inline(never)]
    pub fn trace(region: &Region, traced: &mut [u8]) -> Vec<Self> {
        let mut outlines = Vec::new();
        for &first in &region.flood.rim {
            if traced[first as usize / 4] >> (first % 4) & 1 == 1 {
                continue;
            }
            let mut outline = Vec::new();
            let (mut index, mut direction) = (first / 4, first as usize % 4);
            loop {
                let cell = &region.floor.cells[index as usize];
                if let Some(neighbour) = region.next(cell, direction) {
                    (index, direction) = (neighbour as u32, (direction + 3) % 4);
                    continue;
                }
                if traced[index as usize] >> direction & 1 == 1 {
                    break;
                }
                traced[index as usize] |= 1 << direction;
                let beyond = region.walkable_neighbour(cell, direction);
                outline.push(Side {
                    start: region.floor.origin + cell.place() + SIDE_STARTS[direction],
                    direction: direction as u8,
                    height: cell.height.midpoint(beyond.unwrap_or(cell).height),
                    is_seam: beyond.is_some(),
                });
                direction = (direction + 1) % 4;
            }
            outlines.push(Self(outline));
        }
        outlines
    }

    /// Indices run on past the end, round the loop.
    #[inline(always)]
    pub fn side(&self, index: usize) -> &Side {
        &self.0[if index < self.0.len() { index } else { index % self.0.len() }]
    }
}
