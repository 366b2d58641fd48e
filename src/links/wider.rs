//! Other ways to make a crossing. Routes want the tightest arcs, so a link has those, and not the roomiest.

use super::boardings::{Boarding, aim_at, boardings};
use super::{Crossing, Prover, Source, pads};
use crate::geometry::{DVec2, Order, Vec3Swizzles};
use crate::moves::Move;
use crate::navmesh::Spot;

/// In radii: how far back a take-off is moved, how far on a landing, and how far aside each of them.
const SET_BACKS: [f64; 4] = [0.0, 1.0, 2.5, 4.5];
const OVERSHOOTS: [f64; 4] = [0.0, 1.0, 2.5, -1.0];
const ASIDES: [[f64; 2]; 5] = [[0.0, 0.0], [0.6, 0.6], [-0.6, -0.6], [0.0, 1.5], [0.0, -1.5]];
/// In radii: how long a walk may be from where another way ends to where the crossing does.
const NEAR: f64 = 6.0;

impl Crossing {
    /// By the same move, and between the same floors. Each is flown when it is asked for.
    pub(super) fn wider<'a>(&'a self, prover: Prover<'a>) -> impl Iterator<Item = Self> + 'a {
        let (terrain, prover) = (prover.terrain, prover.by_leap(self.leap));
        let others: Box<dyn Iterator<Item = Self>> = match self.source {
            Source::Lane(_) => Box::new(self.wider_leaps(prover)),
            Source::Pad(pad) => Box::new(self.wider_throws(prover, pad)),
            _ => Box::new(std::iter::empty()),
        };
        others.filter(move |own| {
            own.kind == self.kind
                && terrain.island(own.entry) == terrain.island(self.entry)
                && terrain.mesh.shortest_walk(own.exit, self.exit, NEAR * terrain.body.radius).is_some()
        })
    }

    /// From each way onto its pad, steered to the middle of each later pad, and to its end or a little farther in.
    fn wider_throws<'a>(&'a self, prover: Prover<'a>, pad: u32) -> impl Iterator<Item = Self> + 'a {
        let (terrain, mesh) = (prover.terrain, &prover.terrain.mesh);
        let first = &terrain.level.launchers[pad as usize];
        let inward = self.exit.at.xz().move_towards(mesh.centre(self.exit.polygon), 2.0 * terrain.body.radius);
        let mut aims = vec![mesh.spot(self.exit.polygon, inward).at, self.exit.at];
        for state in self.states(terrain) {
            let later = terrain.mover().launcher_at(&state).filter(|&own| own != first);
            aims.extend(later.map(|own| aim_at(terrain, own, state.feet.y)));
        }
        aims.dedup();
        let is_on_its_floor = move |own: &Boarding| terrain.island(own.entry) == terrain.island(self.entry);
        let ways_on = boardings(prover, first, true).into_iter().filter(is_on_its_floor);
        ways_on.flat_map(move |Boarding { entry, trial }| {
            let flights = pads::flights(prover, trial, &aims, false).into_iter();
            flights.filter_map(move |flight| prover.judge(self.kind, entry, &flight).ok())
        })
    }

    /// From and to places near its own, the nearest first.
    fn wider_leaps<'a>(&'a self, prover: Prover<'a>) -> impl Iterator<Item = Self> + 'a {
        let (terrain, radius) = (prover.terrain, prover.terrain.body.radius);
        let way = (self.exit.at - self.entry.at).xz().normalize_or_zero() * radius;
        let mut shifts = Vec::new();
        for (back, on) in SET_BACKS.into_iter().flat_map(|back| OVERSHOOTS.map(|on| (back, on))) {
            shifts.extend(
                ASIDES.map(|[near, far]| [DVec2::new(-back, near), DVec2::new(on, far)].map(|own| way.rotate(own))),
            );
        }
        shifts.order_by(|a, b| (a[0].length() + a[1].length()).total_cmp(&(b[0].length() + b[1].length())));
        let (mut tried, moved) = (Vec::new(), |spot: Spot, to: DVec2| terrain.mesh.walk_toward(spot, to));
        let ends = shifts.into_iter().skip(1).map(move |[near, far]| {
            [moved(self.entry, self.take_off.xz() + near), moved(self.exit, self.landing.xz() + far)]
        });
        // Where the floor runs out, many shifts come to the same.
        let is_new = move |ends: &[Spot; 2]| {
            let is_like = |other: &[Spot; 2]| (0..2).all(|end| ends[end].at.distance(other[end].at) < radius / 4.0);
            !tried.iter().any(is_like) && {
                tried.push(*ends);
                true
            }
        };
        ends.filter(is_new).filter_map(move |[from, aim]| {
            let flown =
                if self.kind == Move::Drop { prover.drop(from, aim.at) } else { prover.jump(from, aim.at, false) };
            flown.ok()
        })
    }
}
