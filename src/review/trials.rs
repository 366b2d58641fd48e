//! Tries each of an engine's links with the mover.

use super::foreign::ForeignLink;
use super::overlay::Overlay;
use super::sheet::Footing;
use crate::geometry::{Bounds, BoxTree, DVec3, Order, Vec3Swizzles, describe};
use crate::level::PlacedKind;
use crate::links::{Crossing, Links, Miss, prove_placed};
use crate::moves::{Move, Shape};
use crate::route::Navigator;

/// An end that gives no radius is joined to floor within so many of the body's.
const JOINING: f64 = 2.5;
/// Metres of walking that may come before and after a crossing that is not aimed, as a pad's is not.
const APPROACH: f64 = 2.0;
/// Props are looked for at so many steps along a link.
const STEPS: u32 = 32;

/// One way across a link.
pub struct Way {
    pub link: usize,
    pub is_back: bool,
    pub ends: [DVec3; 2],
    /// On the engine's navmesh.
    pub footings: [Option<Footing>; 2],
    pub outcome: Outcome,
}

pub enum Outcome {
    /// By this move, in the time that it takes to run so many metres.
    Made(Move, f64),
    Missed(Box<Miss>),
    /// It depends on where a prop is, or ends in water or on a ladder.
    Unjudged,
}

pub struct Judge<'a> {
    overlay: Overlay<'a>,
    navigator: &'a Navigator,
    /// Of the entries of the navigator's crossings.
    entries: BoxTree,
    /// By the body's own link: whether the engine has one of its crossings.
    pub has: Vec<bool>,
}

/// Whether a link of some kind may be crossed by a move. Any kind of leap may stand for another, and a jump that
/// starts on a pad rides it. A teleporter crosses only for a link that names no kind, or its own.
fn allows(kind: Option<Move>, made: Move) -> bool {
    match kind {
        Some(Move::Walk) => made == Move::Walk,
        Some(Move::Drop) => matches!(made, Move::Walk | Move::Drop),
        Some(Move::Teleport | Move::Pad) => made.facts().outruns,
        Some(_) => made != Move::Teleport,
        None => true,
    }
}

impl<'a> Judge<'a> {
    pub fn new(overlay: Overlay<'a>, navigator: &'a Navigator) -> Self {
        let Links { links, crossings, .. } = &*navigator.links;
        let entries = BoxTree::new(crossings.iter().map(|crossing| Bounds::of([crossing.entry.at])));
        Self { overlay, navigator, entries, has: vec![false; links.len()] }
    }

    pub fn way(&mut self, index: usize, link: &ForeignLink, is_back: bool) -> Way {
        let ends = if is_back { [link.ends[1], link.ends[0]] } else { link.ends };
        let (body, kind) = (&self.overlay.terrain.body, link.kind.filter(|&kind| !is_back || kind == Move::Teleport));
        let radius = link.radius.unwrap_or(JOINING * body.radius).clamp(body.radius / 16.0, 10.0 * body.height);
        let footings = ends.map(|end| self.overlay.theirs_near(end, radius).next());
        let crossed = self.cross(kind, ends).or_else(|miss| self.cross_widened(kind, ends).ok_or(miss));
        let outcome = match (crossed, footings.iter().position(Option::is_none)) {
            (Ok((made, cost)), None) => Outcome::Made(made, cost),
            _ if self.is_beyond_judging(ends) => Outcome::Unjudged,
            (Err(miss), _) => Outcome::Missed(miss),
            (_, Some(loose)) => {
                let words = format!("has an end off its own navmesh at {}", describe(ends[loose]));
                Outcome::Missed(words.into())
            }
        };
        Way { link: index, is_back, ends, footings, outcome }
    }

    fn is_beyond_judging(&self, ends: [DVec3; 2]) -> bool {
        let Navigator { terrain, timetable, .. } = self.navigator;
        let room = DVec3::new(self.overlay.rim(), terrain.body.height, self.overlay.rim());
        let is_near_prop = |step: u32| {
            let at = ends[0].lerp(ends[1], f64::from(step) / f64::from(STEPS));
            terrain.level.props.near(&Bounds::of([at]).grown(room)).next().is_some()
        };
        let is_timed = |links: &Links| links.crossings.iter().any(|own| self.joins(own, ends));
        ends.iter().any(|&end| terrain.mover().put_at(end).is_some_and(|motion| motion.is_held))
            || (0..=STEPS).any(is_near_prop)
            || timetable.as_ref().is_some_and(|timetable| is_timed(&timetable.links(self.navigator)))
    }

    /// Whether one of the body's own crossings is the way between two points.
    fn joins(&self, crossing: &Crossing, ends: [DVec3; 2]) -> bool {
        let (terrain, facts) = (self.overlay.terrain, crossing.kind.facts());
        let is_aimed = !facts.outruns && facts.shape == Some(Shape::Straight);
        [crossing.entry, crossing.exit].into_iter().zip(ends).all(|(own, end)| {
            let apart = own.at.xz().distance(end.xz());
            let is_there = apart <= terrain.body.radius / 2.0 && (own.at.y - end.y).abs() <= self.overlay.play();
            // An end that is on a prop has no polygon to walk from.
            let is_aimed = is_aimed || own.polygon as usize >= terrain.mesh.polygons.len();
            let walk = || terrain.mesh.shortest_walk(own, terrain.footing(end)?, APPROACH);
            is_there || !is_aimed && apart <= APPROACH && walk().is_some()
        })
    }

    /// By a crossing that is already proven, on foot, or else as if the link had been placed by hand.
    fn cross(&mut self, kind: Option<Move>, ends: [DVec3; 2]) -> Result<(Move, f64), Box<Miss>> {
        let Navigator { terrain, links, .. } = self.navigator;
        let (body, mut known) = (&terrain.body, None);
        for &index in &self.entries.overlapping(&Bounds::of([ends[0]]).grown(DVec3::splat(APPROACH)))[..] {
            let crossing = &links.crossings[index as usize];
            if allows(kind, crossing.kind) && self.joins(crossing, ends) {
                self.has[links.index_with(index)] = true;
                known = known.or(Some((crossing.kind, crossing.cost(body))));
            }
        }
        if let Some(known) = known {
            return Ok(known);
        } else if !allows(kind, Move::Walk) {
            let noun = kind.map_or("", |kind| kind.facts().noun);
            let rides = terrain.mover().stand(ends[0]).is_some_and(|at| terrain.mover().launcher_at(&at).is_some());
            rides.then_some(()).ok_or_else(|| format!("is a {noun}, but the level has none between its ends"))?;
        }
        let [from, to] = ends.map(|end| self.ground(end));
        let (length, spots) = (from.xz().distance(to.xz()), terrain.footing(from).zip(terrain.footing(to)));
        if spots.and_then(|(from, to)| terrain.mesh.shortest_walk(from, to, length + body.radius)).is_some() {
            return Ok((Move::Walk, length));
        }
        let by = |placed: PlacedKind, made: Move| {
            let crossings = prove_placed(links.prover(terrain).with_no_margin(), placed, [from, to])?;
            Ok(crossings.first().map_or((made, length), |crossing| (crossing.kind, crossing.cost(body))))
        };
        let (jump, drop) = (|| by(PlacedKind::Jump, Move::Jump), || by(PlacedKind::Drop, Move::Drop));
        match kind {
            Some(Move::Walk) => Err(String::from("cannot be walked").into()),
            Some(Move::Drop) => drop(),
            _ if to.y > from.y + body.step_height => jump(),
            _ => drop().or_else(|_| jump()),
        }
    }

    /// By the surest crossing of a link that runs beside it. That is what an export has, and may be in no list.
    fn cross_widened(&mut self, kind: Option<Move>, ends: [DVec3; 2]) -> Option<(Move, f64)> {
        let Navigator { terrain, links, .. } = self.navigator;
        let mut near = self.entries.overlapping(&Bounds::of([ends[0]]).grown(DVec3::splat(APPROACH)));
        near.retain(|index| links.crossings[*index as usize].exit.at.distance(ends[1]) <= 2.0 * APPROACH);
        let mut beside: Vec<_> = near.iter().map(|&index| links.index_with(index)).collect();
        beside.order();
        beside.dedup();
        let mut surest = beside.into_iter().map(|index| (index, links.surest(terrain, &links.links[index], true)));
        let (index, crossing) = surest.find(|(_, own)| allows(kind, own.kind) && self.joins(own, ends))?;
        self.has[index] = true;
        Some((crossing.kind, crossing.cost(&terrain.body)))
    }

    /// An engine's navmesh may come nearer to a wall than the body fits.
    fn ground(&self, end: DVec3) -> DVec3 {
        let terrain = self.overlay.terrain;
        let nearest = || terrain.stand_on(terrain.footing(end)?);
        terrain.mover().stand(end).or_else(nearest).map_or(end, |standing| standing.feet)
    }
}
