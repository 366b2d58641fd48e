//! The places on the floor from which a body sets out among props, and the links that pass through their sweeps.

use super::throws::{self, Throw};
use super::{Deck, Range};
use crate::geometry::{Bounds, BoxTree, DVec2, DVec3, Vec3Swizzles, plan};
use crate::job::Meter;
use crate::links::{Crossing, Links};
use crate::motion::{Script, Sphere};
use crate::navmesh::{Spot, Terrain};
use crate::route::Goal;
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// In radii: between posts along an edge, and across open floor; the least between any two; and the longest walk from
/// one to another, which takes in sixteen directions.
const ALONG: f64 = 2.5;
const ACROSS: f64 = 4.0;
pub const APART: f64 = 1.5;
pub const WALK: f64 = 9.2;
/// Of the links through a sweep, one is kept for ends that are within so many radii.
const ALIKE: f64 = 5.0;
/// The most posts that one sweep's floor is given. Past it they are set farther apart.
const MOST_ACROSS: f64 = 10_000.0;
/// The most places on the ground, and the most flights, from which a sphere is touched.
const APPROACHES: usize = 12;
const FLIGHTS: usize = 96;

pub struct Post {
    pub feet: DVec3,
    /// On the floor as it would be with no props, and on the navmesh if no prop ever comes there.
    pub open: Spot,
    pub safe: Option<Spot>,
    pub passages: Vec<u32>,
    /// The posts that it may walk to among props, and those that it may jump to over one.
    pub neighbours: OnceLock<[Vec<u32>; 2]>,
}

/// A walk to some place, and then inputs that work from there unless a prop is in the way.
pub struct Passage {
    pub start: DVec3,
    pub open: Spot,
    pub script: Script,
    /// The feet on each tick of the script, and before it.
    pub path: Vec<DVec3>,
    /// The island of the navmesh on which it ends, if no prop ever comes there.
    pub exit: Option<u32>,
    /// If it ends in the air, on the way to a deck.
    pub throw: Option<Throw>,
    /// The one that it is for.
    pub switch: Option<usize>,
    pub is_touch: bool,
}

impl Passage {
    fn of(open: &Terrain, crossing: &Crossing) -> Self {
        let path = crossing.states(open).iter().map(|state| state.feet).collect();
        let (start, script) = (crossing.start.feet, crossing.script.clone());
        Self { start, open: crossing.entry, script, path, exit: None, throw: None, switch: None, is_touch: false }
    }

    /// The ways to touch a sphere from the floor.
    pub fn all_to(open: &Terrain, links: &Links, sphere: Sphere, is_sparing: bool) -> Vec<Self> {
        let Some(near) = open.mesh.nearest(sphere.centre) else { return Vec::new() };
        // A jump is for where the floor does not do.
        let goal = Some(Goal::on_ground(open, sphere)).filter(|goal| !goal.areas.is_empty());
        let goal = goal.unwrap_or_else(|| Goal::by(links.prover(open).sparing(is_sparing), links, sphere, near));
        let on_foot = goal.areas.iter().take(APPROACHES).filter_map(|area| {
            let start = open.stand_on(area.deepest)?.feet;
            Some(Self {
                start,
                open: area.deepest,
                script: Script::default(),
                path: vec![start],
                exit: None,
                throw: None,
                switch: None,
                is_touch: true,
            })
        });
        let flights = goal.touches.iter().filter(|touch| !touch.is_endless);
        let flights = flights.step_by(goal.touches.len().div_ceil(FLIGHTS).max(1));
        on_foot.chain(flights.map(|touch| Self { is_touch: true, ..Self::of(open, &touch.crossing) })).collect()
    }
}

struct Placing<'a> {
    terrain: &'a Terrain,
    open: &'a Terrain,
    posts: Vec<Post>,
    cells: BTreeSet<[i32; 3]>,
}

pub fn cell(at: DVec3, side: f64) -> [i32; 3] {
    // Floors are often at round heights, which must not fall on a boundary.
    (at / side + 0.371).floor().as_ivec3().to_array()
}

impl Placing<'_> {
    fn push(&mut self, feet: DVec3, open: Spot) -> usize {
        let is_exposed = self.terrain.mover().is_exposed(&self.open.mover().resting(feet));
        let safe = self.terrain.spot_underfoot(feet, self.terrain.mesh.cell / 2.0).filter(|_| !is_exposed);
        self.posts.push(Post { feet, open, safe, passages: Vec::new(), neighbours: OnceLock::new() });
        self.posts.len() - 1
    }

    fn offer(&mut self, at: DVec3) -> Option<usize> {
        let (mover, radius) = (self.open.mover(), self.open.body.radius);
        (!self.cells.contains(&cell(at, APART * radius))).then_some(())?;
        let open = self.open.spot_underfoot(at, radius / 2.0)?;
        let feet = mover
            .settle(at)
            .filter(|feet| feet.xz().distance(at.xz()) < 1e-9 && mover.is_footed(&mover.resting(*feet)))?;
        self.cells.insert(cell(at, APART * radius));
        Some(self.push(feet, open))
    }

    fn line_walls(&mut self, Terrain { mesh, body, .. }: &Terrain, wanted: &BoxTree) {
        let is_wanted = |bounds: Bounds| !wanted.overlapping(&bounds).is_empty();
        for wall in mesh.edges.iter().filter(|edge| edge.twin.is_none() && is_wanted(Bounds::of(mesh.ends(edge)))) {
            let count = (wall.from.distance(wall.to) / (ALONG * body.radius)).ceil();
            for post in 0..count as u32 {
                let on_wall = wall.from.lerp(wall.to, f64::from(post) / count);
                let spot = mesh.spot(wall.polygon, on_wall.move_towards(mesh.centre(wall.polygon), mesh.cell / 4.0));
                if is_wanted(Bounds::of([spot.at])) {
                    self.offer(spot.at);
                    // A body that takes time to gather speed starts from farther back.
                    if let Some([acceleration, _]) = body.inertia() {
                        let back =
                            (wall.to - wall.from).normalize().perp() * body.run_speed.powi(2) / (1.8 * acceleration);
                        self.offer(mesh.walk_toward(spot, spot.at.xz() + back).at);
                    }
                }
            }
        }
    }

    fn fill(&mut self, bounds: Bounds) {
        let (size, radius) = (bounds.size(), self.open.body.radius);
        let spacing =
            ACROSS * radius * (size.x * size.z / MOST_ACROSS / (ACROSS * radius).powi(2)).sqrt().max(1.0).ceil();
        let [first, last] = [bounds.min, bounds.max].map(|corner| (corner.xz() / spacing).ceil().as_ivec2());
        for (x, z) in (first.x..last.x).flat_map(|x| (first.y..last.y).map(move |z| (x, z))) {
            let middle = plan::lift(DVec2::new(x.into(), z.into()) * spacing, bounds.min.y + size.y / 2.0);
            self.open.mesh.spots_near(middle, 0.0, size.y / 2.0).into_iter().for_each(|spot| _ = self.offer(spot.at));
        }
    }
}

pub(super) async fn place(
    (terrain, links): (&Terrain, &Links),
    (open, open_links): (&Terrain, &Links),
    decks: &[Deck],
    meter: &Meter,
) -> (Vec<Post>, Vec<Passage>) {
    let Terrain { level, body, .. } = terrain;
    let mut placing = Placing { terrain, open, posts: Vec::new(), cells: BTreeSet::new() };
    let by_feet = |bounds: Bounds, across: f64| {
        bounds.with(bounds.min - DVec3::Y * body.height).grown(DVec3::new(across, body.radius, across))
    };
    let swept = || level.props.sweeps.hulls.iter().map(|hull| hull.bounds);
    let range = |deck: &Deck| Range::of(terrain, level.props.all[deck.prop].track.top_speed);
    let in_range = decks.iter().map(|deck| range(deck).from(deck.sweep).union(Range::of(terrain, 0.0).to(deck.sweep)));
    let wanted = BoxTree::new(swept().map(|bounds| by_feet(bounds, 3.0 * body.radius)).chain(in_range));
    for floor in [terrain, open] {
        meter.pause(0, 1).await;
        placing.line_walls(floor, &wanted);
    }
    let over_and_under = |deck: &Deck| {
        let Range { down, up, .. } = range(deck);
        Range { across: 2.0 * ACROSS * body.radius, down: down.max(up), up }.from(deck.sweep)
    };
    for bounds in swept().map(|bounds| by_feet(bounds, ACROSS * body.radius)).chain(decks.iter().map(over_and_under)) {
        meter.pause(0, 1).await;
        placing.fill(bounds);
    }

    let (mut passages, mut ends) = (Vec::new(), BTreeSet::new());
    let is_swept = |feet: &DVec3| level.props.sweeps.touching(&body.capsule(*feet)).is_some();
    let flight = |one: &Crossing| [one.start.feet, one.end.feet].map(|at| at.to_array().map(f64::to_bits));
    let clear: BTreeSet<_> = links.crossings.iter().map(flight).collect();
    for crossing in open_links.crossings.iter().filter(|crossing| !clear.contains(&flight(crossing))) {
        let key = [crossing.start, crossing.end].map(|end| cell(end.feet, ALIKE * body.radius));
        let key = (key, [crossing.entry, crossing.exit].map(|end| open.island(end)));
        let room = body.capsule(crossing.extent.min).bounds().union(body.capsule(crossing.extent.max).bounds());
        if !ends.contains(&key) && level.props.sweeps.near(&room).next().is_some() {
            let passage = Passage::of(open, crossing);
            // One that only ends beside a sweep, or starts there, is off the navmesh too.
            let is_off_mesh = |spot: &Spot| terrain.spot_underfoot(spot.at, body.radius / 4.0).is_none();
            if passage.path.iter().any(is_swept) || [crossing.entry, crossing.exit].iter().any(is_off_mesh) {
                ends.insert(key);
                let exit = terrain.sure_footing(crossing.end.feet).filter(|_| !is_swept(&crossing.end.feet));
                passages.push(Passage { exit: exit.map(|spot| terrain.island(spot)), ..passage });
            }
        }
    }
    for (index, switch) in level.settings.switches.iter().enumerate() {
        meter.pause(0, 1).await;
        let all = Passage::all_to(open, open_links, switch.sphere(), false);
        passages.extend(all.into_iter().map(|passage| Passage { switch: Some(index), ..passage }));
    }
    passages.extend(throws::passages(open_links.prover(open), &terrain.level, decks));
    for (passage, index) in passages.iter().zip(0..) {
        let post = placing.push(passage.start, passage.open);
        placing.posts[post].passages.push(index);
    }
    (placing.posts, passages)
}
