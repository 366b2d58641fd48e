//! A building drawn from a seed: rooms on a grid, corridors between them, and halls with stairs up to a catwalk.
//!
//! The layout of a seed is frozen with the format, since a link holds only the seed.

use super::Triangle;
use super::solids::{BoxSettings, StairsSettings, Uphill};
use crate::geometry::{DVec2, Groups, Purpose, Random};
use crate::input::{Field, Refusal, limits};
use schemars::JsonSchema;
use serde::Deserialize;

/// Metres between the centres of neighbouring rooms.
const PITCH: f64 = 17.0;
const WALL: f64 = 0.4;
const SLAB: f64 = 0.4;
const HALF_CORRIDOR: f64 = 1.2;
const ROOM_HEIGHT: f64 = 3.0;
const HALL_HEIGHT: f64 = 4.8;
const CATWALK_HEIGHT: f64 = 2.8;
const CATWALK_WIDTH: f64 = 2.0;
const HALL_SHARE: f64 = 0.25;
/// Of the corridors that are not needed to join every room.
const LOOP_SHARE: f64 = 0.4;

/// Generated rooms, corridors, stairs and catwalks. The first room's centre is at the origin.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
pub struct FacilitySettings {
    /// Rooms along x.
    pub columns: usize,
    /// Rooms along z.
    pub rows: usize,
    /// By default, the scenario's.
    pub seed: Option<u32>,
}

impl Default for FacilitySettings {
    fn default() -> Self {
        Self { columns: 4, rows: 3, seed: None }
    }
}

struct Room {
    centre: DVec2,
    /// The low and the high corner of the floor between its walls.
    corners: [DVec2; 2],
    is_hall: bool,
    /// By axis and end: where the middle of that wall's door is, along the wall.
    doors: [[Option<f64>; 2]; 2],
}

struct Builder {
    random: Random,
    solids: Vec<Vec<Triangle>>,
}

impl FacilitySettings {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("columns").within(self.columns, 1..=limits::FACILITY_SIDE)?;
        field.child("rows").within(self.rows, 1..=limits::FACILITY_SIDE)
    }

    pub fn solids(&self) -> Vec<Vec<Triangle>> {
        let mut builder =
            Builder { random: Random::new(self.seed.unwrap_or(0), Purpose::Facility), solids: Vec::new() };
        let count = self.columns * self.rows;
        let mut ranks: Vec<_> = (0..count).collect();
        builder.random.shuffle(&mut ranks);
        let room = |(index, rank): (usize, usize)| {
            let centre = DVec2::new((index % self.columns) as f64, (index / self.columns) as f64) * PITCH;
            builder.plan_room(centre, (rank as f64) < HALL_SHARE * count as f64)
        };
        let mut rooms: Vec<_> = ranks.into_iter().enumerate().map(room).collect();

        let eastward = (0..count).filter(|room| (room + 1) % self.columns > 0).map(|room| (room, room + 1, 0));
        let mut ways: Vec<_> =
            eastward.chain((self.columns..count).map(|room| (room - self.columns, room, 1))).collect();
        builder.random.shuffle(&mut ways);
        let mut joined = Groups::new(count);
        for (from, to, axis) in ways {
            if !joined.are_joined(from as u32, to as u32) || builder.random.unit() < LOOP_SHARE {
                joined.join(from as u32, to as u32);
                let middle = rooms[from].centre[1 - axis] + builder.between(-1.5, 1.5);
                (rooms[from].doors[axis][1], rooms[to].doors[axis][0]) = (Some(middle), Some(middle));
                builder.corridor(
                    axis,
                    [rooms[from].corners[1][axis] + WALL, rooms[to].corners[0][axis] - WALL],
                    middle,
                );
            }
        }
        rooms.iter().for_each(|room| builder.room(room));
        builder.solids
    }
}

impl Builder {
    /// In half metres.
    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + self.random.below(((high - low) * 2.0) as usize + 1) as f64 / 2.0
    }

    fn plan_room(&mut self, centre: DVec2, is_hall: bool) -> Room {
        let (least, most) = if is_hall { (6.0, 7.0) } else { (3.0, 6.0) };
        let corners =
            [-1.0, 1.0].map(|way| centre + way * DVec2::new(self.between(least, most), self.between(least, most)));
        Room { centre, corners, is_hall, doors: [[None; 2]; 2] }
    }

    /// A box that spans `along` on one axis of the plan and `across` on the other.
    fn block(&mut self, axis: usize, along: [f64; 2], across: [f64; 2], heights: [f64; 2]) {
        let [x, z] = if axis == 0 { [along, across] } else { [across, along] };
        let [min, max] = [f64::min, f64::max].map(|end| [x, heights, z].map(|[from, to]| end(from, to)));
        self.solids.push(BoxSettings { min, max, yaw: 0.0 }.triangles());
    }

    fn corridor(&mut self, axis: usize, ends: [f64; 2], middle: f64) {
        let sides = |way: f64| [HALF_CORRIDOR, HALF_CORRIDOR + WALL].map(|out| middle + way * out);
        self.block(axis, ends, [sides(-1.0)[1], sides(1.0)[1]], [-SLAB, 0.0]);
        [-1.0, 1.0].into_iter().for_each(|way| self.block(axis, ends, sides(way), [0.0, ROOM_HEIGHT]));
    }

    fn room(&mut self, room: &Room) {
        let [low, high] = room.corners;
        let outer = |axis: usize| [low[axis] - WALL, high[axis] + WALL];
        self.block(0, outer(0), outer(1), [-SLAB, 0.0]);
        let heights = [0.0, if room.is_hall { HALL_HEIGHT } else { ROOM_HEIGHT }];
        for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let thickness = [room.corners[end][axis], outer(axis)[end]];
            let [from, to] = if axis == 0 { outer(1) } else { [low.x, high.x] };
            let spans = room.doors[axis][end]
                .map_or(vec![[from, to]], |door| vec![[from, door - HALF_CORRIDOR], [door + HALF_CORRIDOR, to]]);
            spans.into_iter().for_each(|span| self.block(axis, thickness, span, heights));
        }
        if room.is_hall { self.catwalk(room) } else { self.furniture(room) }
    }

    /// Along two walls, over their doors. The stairs stand clear of the walls, so that they block no door.
    fn catwalk(&mut self, room: &Room) {
        let [(x, far_x, east), (z, far_z, south)] = [0, 1].map(|axis| {
            let end = self.random.below(2);
            (room.corners[end][axis], room.corners[1 - end][axis], if end == 0 { 1.0 } else { -1.0 })
        });
        let (deck, edge) = ([CATWALK_HEIGHT - 0.2, CATWALK_HEIGHT], z + south * CATWALK_WIDTH);
        self.block(0, [x, far_x], [z, edge], deck);
        self.block(0, [x, x + east * CATWALK_WIDTH], [edge, far_z], deck);
        let (sides, foot) = ([far_x - east * 2.0, far_x - east * 4.0], edge + south * 2.0 * CATWALK_HEIGHT);
        let [min, max] =
            [f64::min, f64::max].map(|end| [end(sides[0], sides[1]), end(0.0, CATWALK_HEIGHT), end(edge, foot)]);
        let rises = if south > 0.0 { Uphill::MinusZ } else { Uphill::PlusZ };
        self.solids.extend(StairsSettings { min, max, rises, yaw: 0.0, steps: None }.solids());
    }

    /// Lockers in corners that are clear of every door, and a pillar where there is room to walk round it.
    fn furniture(&mut self, room: &Room) {
        let [low, high] = room.corners;
        for corner in [low, high, low.with_x(high.x), high.with_x(low.x)] {
            if (corner - room.centre).abs().min_element() >= 4.5 {
                let inner = corner + (room.centre - corner).signum() * DVec2::new(self.between(1.0, 1.5), 1.5);
                self.block(0, [corner.x, inner.x], [corner.y, inner.y], [0.0, 2.0]);
            }
        }
        if (high - low).min_element() >= 8.5 {
            let (middle, half) = (low.midpoint(high), self.between(0.5, 1.0));
            self.block(0, [middle.x - half, middle.x + half], [middle.y - half, middle.y + half], [0.0, ROOM_HEIGHT]);
        }
    }
}
