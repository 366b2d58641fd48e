//! The places that a hop may make for, and which of them lie near where it starts.

use super::PlacedHop;
use crate::geometry::{Bounds, BoxTree, DVec2, DVec3, Vec3Swizzles, plan};
use crate::links::Links;
use crate::navmesh::Terrain;
use std::sync::OnceLock;

/// The longest piece of shore, in radii.
const SHORE: f64 = 4.0;

pub struct Marks {
    pub all: Vec<Mark>,
    pub placed: Vec<PlacedHop>,
    tree: BoxTree,
}

pub enum Mark {
    /// A piece of one of the navmesh's walls.
    Shore {
        polygon: u32,
        ends: [DVec3; 2],
    },
    /// The feet of a body that stands there are found when they are first wanted.
    Perch {
        at: DVec3,
        feet: OnceLock<Option<DVec3>>,
    },
    Pad(DVec3),
}

impl Marks {
    pub fn new(terrain: &Terrain, links: &Links, has_perch: impl Fn(DVec3) -> bool) -> Self {
        let (mesh, longest) = (&terrain.mesh, SHORE * terrain.body.radius);
        let shores = mesh.edges.iter().filter(|edge| edge.twin.is_none()).flat_map(|wall| {
            let pieces = (wall.from.distance(wall.to) / longest).ceil();
            let end = move |end: usize| mesh.spot(wall.polygon, wall.from.lerp(wall.to, end as f64 / pieces)).at;
            (0..pieces as usize)
                .map(move |piece| Mark::Shore { polygon: wall.polygon, ends: [piece, piece + 1].map(end) })
        });
        let placed: Vec<_> =
            PlacedHop::all(terrain).filter(|_| links.method.means().placed_links && links.scrambles(terrain)).collect();
        let perches = placed.iter().flat_map(|hop| hop.feet).chain(mesh.perches().filter(|&at| has_perch(at)));
        let perches = perches.map(|at| Mark::Perch { at, feet: OnceLock::new() });
        let pads = terrain.level.launchers.iter().filter(|_| links.method.means().own_links);
        let all = shores.chain(perches).chain(pads.map(|pad| Mark::Pad(pad.at)));
        let all: Vec<_> = if links.scrambles(terrain) { all.collect() } else { Vec::new() };
        Self { tree: BoxTree::new(all.iter().map(|mark| Bounds::of(mark.ends()))), all, placed }
    }

    pub fn within(&self, bounds: &Bounds) -> impl Iterator<Item = u32> + use<> {
        self.tree.overlapping(bounds).into_iter()
    }
}

impl Mark {
    fn ends(&self) -> [DVec3; 2] {
        match *self {
            Self::Shore { ends, .. } => ends,
            Self::Perch { at, .. } | Self::Pad(at) => [at; 2],
        }
    }

    pub fn middle(&self) -> DVec3 {
        self.ends()[0].midpoint(self.ends()[1])
    }

    pub fn nearest_to(&self, point: DVec2) -> DVec3 {
        let [from, to] = self.ends();
        from.lerp(to, plan::nearest_share(from.xz(), to.xz(), point))
    }

    /// Away from its floor, for a shore.
    pub fn outward(&self) -> Option<DVec2> {
        Some(-(self.ends()[1] - self.ends()[0]).xz().try_normalize()?.perp())
    }

    /// Where the feet of a body that comes from a point should end. None if a perch turns out to be none.
    pub fn aim_from(&self, terrain: &Terrain, point: DVec2) -> Option<DVec3> {
        let Self::Perch { at, feet } = self else { return Some(self.nearest_to(point)) };
        let is_on_navmesh = |feet: DVec3| terrain.spot_underfoot(feet, terrain.body.radius / 2.0).is_some();
        *feet.get_or_init(|| {
            let mover = terrain.mover();
            // Under the next treads of a tight spiral there is no room, but there may be out past their ends.
            let beside = plan::compass(8).map(|way| *at + plan::lift(way, 0.0) * terrain.body.radius);
            let has_room = |feet: &DVec3| {
                let capsule = mover.capsule(*feet + DVec3::Y * terrain.body.radius / 4.0);
                terrain.level.near(&capsule.bounds()).deepest_overlap(&capsule).is_none() && !is_on_navmesh(*feet)
            };
            let settled = || mover.settle(*at).or_else(|| beside.filter(has_room).find_map(|at| mover.settle(at)));
            let feet = (!is_on_navmesh(*at)).then(settled)??;
            (!is_on_navmesh(feet) && !mover.trespasses(feet) && !mover.resting(feet).is_held).then_some(feet)
        })
    }
}
