//! The body's own ways that an engine might be given: its proven links, and walks over floor that the engine lacks.

use super::lacking::{Gap, Lacking};
use super::overlay::Overlay;
use super::patches::tree_of;
use super::sheet::Footing;
use crate::geometry::{Bounds, BoxTree, DVec3, Vec3Swizzles};
use crate::links::{Crossing, Links};
use crate::moves::Move;

/// One end of a way.
#[derive(Clone, Copy)]
pub struct Stop {
    /// One of the engine's islands or, numbered after those, a place that it lacks.
    pub node: u32,
    pub footing: Option<Footing>,
    pub at: DVec3,
}

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub ends: [Stop; 2],
    /// None for a walk.
    pub crossing: Option<&'a Crossing>,
    /// In metres of running.
    pub cost: f64,
}

pub struct Stops<'a> {
    overlay: Overlay<'a>,
    lacking: &'a Lacking,
    holes: BoxTree,
    /// By hole.
    nodes: Vec<u32>,
}

impl Candidate<'_> {
    pub fn walk(ends: [Stop; 2]) -> Self {
        Self { ends, crossing: None, cost: ends[0].at.xz().distance(ends[1].at.xz()) }
    }

    pub fn made(&self) -> Move {
        self.crossing.map_or(Move::Walk, |crossing| crossing.kind)
    }

    pub fn footings(&self) -> Option<[Footing; 2]> {
        Some([self.ends[0].footing?, self.ends[1].footing?])
    }
}

impl<'a> Stops<'a> {
    pub fn new(overlay: Overlay<'a>, lacking: &'a Lacking) -> Self {
        let mut nodes = vec![0; lacking.holes.len()];
        for (place, node) in lacking.places.iter().zip(overlay.sheet.island_count as u32..) {
            place.members.iter().for_each(|&member| nodes[member] = node);
        }
        let holes = tree_of(&lacking.holes.iter().map(|gap| &gap.piece).collect::<Vec<_>>());
        Self { overlay, lacking, holes, nodes }
    }

    fn on(&self, footing: Footing) -> Stop {
        Stop { node: self.overlay.sheet.island(footing), footing: Some(footing), at: footing.at }
    }

    /// Of a point on the body's own floor.
    pub fn at(&self, at: DVec3) -> Option<Stop> {
        let in_hole = || {
            let near = Bounds::of([at]).grown(DVec3::splat(self.overlay.play()));
            Some(Stop { node: self.nodes[*self.holes.overlapping(&near).first()? as usize], footing: None, at })
        };
        let on_floor = self.overlay.theirs_near(at, self.overlay.rim()).next();
        on_floor.map(|footing| Stop { at, ..self.on(footing) }).or_else(in_hole)
    }

    /// The middle of each link that is wanted, unless it lacks the usual margin.
    pub fn links<'b>(&self, links: &'b Links, is_wanted: impl Fn(usize, &Crossing) -> bool) -> Vec<Candidate<'b>> {
        let candidate = |(index, link)| {
            let spine = links.spine_of(link);
            let middle = Some(&spine[spine.len() / 2]).filter(|own| !own.is_tight() && is_wanted(index, own))?;
            let ends = [self.at(middle.entry.at)?, self.at(middle.exit.at)?];
            Some(Candidate { ends, crossing: Some(middle), cost: middle.cost(&self.overlay.terrain.body) })
        };
        links.links.iter().enumerate().filter_map(candidate).collect()
    }

    /// Between each place that the engine lacks and the islands beside it, and across each gap that is all rim, as a
    /// door is that its baker found too narrow.
    pub fn walks(&self) -> Vec<Candidate<'static>> {
        let (Lacking { holes, rim, .. }, mut pairs) = (self.lacking, Vec::new());
        for (gap, &node) in holes.iter().zip(&self.nodes) {
            let hole = Stop { node, footing: None, at: gap.spot.at };
            pairs
                .extend(gap.beside.filter(|&theirs| self.is_walked(gap, theirs)).map(|theirs| [hole, self.on(theirs)]));
        }
        pairs.extend(holes.iter().chain(rim).filter_map(|gap| self.across(gap)));
        pairs.into_iter().flat_map(|[from, to]| [[from, to], [to, from]]).map(Candidate::walk).collect()
    }

    fn is_walked(&self, gap: &Gap, to: Footing) -> bool {
        let terrain = self.overlay.terrain;
        terrain.mesh.walk_toward(gap.spot, to.at.xz()).at.xz().distance(to.at.xz()) <= terrain.body.radius / 4.0
    }

    /// The engine's floor on two opposite sides of a gap.
    fn across(&self, gap: &Gap) -> Option<[Stop; 2]> {
        let near = gap.beside.filter(|&theirs| self.is_walked(gap, theirs))?;
        let way = |theirs: &Footing| (theirs.at - gap.spot.at).xz().normalize_or_zero();
        let mut others = self.overlay.theirs_near(gap.spot.at, 3.0 * self.overlay.rim());
        let far = others.find(|other| way(other).dot(way(&near)) < -0.7 && self.is_walked(gap, *other))?;
        Some([near, far].map(|footing| self.on(footing)))
    }
}
