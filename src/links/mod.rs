//! The ways between parts of a navmesh that are not walks. A link exists only if the mover makes it.

mod attempts;
mod boardings;
mod catches;
mod chains;
mod crossing;
mod draw;
mod encores;
mod faults;
mod flights;
mod generate;
mod lane;
pub mod media;
mod merge;
mod method;
pub mod pads;
mod placed;
mod propose;
mod prover;
mod reach;
mod repair;
mod run_up;
mod saved;
mod showing;
mod sieve;
mod surest;
mod survey;
pub mod swings;
mod tight;
mod timing;
mod touch;
mod wider;

pub use boardings::{Boarding, boardings};
pub use crossing::{Crossing, Seat, Source, Timed, greatest_error};
pub use faults::{Attempt, Fault};
pub use generate::Detail;
pub use method::Method;
pub use placed::{Miss, prove_placed};
pub use prover::{BRINK, Prover};
pub use reach::{IslandGraph, Reach};
pub use saved::SavedLinks;
pub use showing::Showing;
pub use survey::{Candidate, candidates_at};
pub use tight::{
    Scramble, Survey, have_any_in_common, highest_ledge, include, is_arc_clear, is_in_view, leaping_reach, widest_gap,
};
pub use timing::{LinkTiming, Press, Stretch, Swing};
pub use touch::Touch;

use crate::geometry::Vec3Swizzles;
use crate::input::Problem;
use crate::job::Meter;
use crate::level::Changes;
use crate::moves::Move;
use crate::navmesh::{NavMesh, Terrain};
use crate::route::Landmarks;
use crate::stages::Stage;
use flights::{FlightLog, Flights};
use media::Media;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Neighbouring crossings of one kind, from one stretch of edge to one stretch of ground.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Link {
    pub kind: Move,
    /// Into `Links::crossings`. The first `spine` of them run side by side from one end of the link to the other;
    /// the rest cross it on the slant.
    pub crossings: Range<u32>,
    pub spine: u32,
    /// Its index in `level.links`, if it was placed by hand.
    pub placed: Option<usize>,
}

/// Crossings on their way to being a link.
#[derive(Default)]
pub struct Draft {
    spine: Vec<Crossing>,
    slanted: Vec<Crossing>,
    placed: Option<usize>,
}

/// How many crossings were within the body's range, and how many of those the mover made.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub struct Tally {
    pub proposed: usize,
    pub proven: usize,
}

pub struct Links {
    pub method: Method,
    /// The error in metres that every take-off tolerates.
    pub margin: f64,
    pub links: Vec<Link>,
    pub crossings: Vec<Crossing>,
    pub tally: Tally,
    /// Hand-placed links that the body cannot make.
    pub problems: Vec<Problem>,
    pub islands: IslandGraph,
    /// The least that a metre costs other than by a pad or a teleport, in metres of running. Air control and
    /// swings can bring it below 1.
    pub pace: f64,
    /// Of the crossings.
    pub bytes: usize,
    /// By polygon: the crossings that start there.
    leaving: Vec<Vec<u32>>,
    flights: Flights,
    tight: tight::Memory,
    /// These two are found when they are first wanted.
    media: Arc<OnceLock<Media>>,
    pub landmarks: OnceLock<Landmarks>,
}

impl Links {
    /// `earlier` links, for the same body on the level before some changes, save work. The result is the same.
    pub async fn find(
        terrain: &Terrain,
        method: Method,
        margin: f64,
        detail: Detail<'_>,
        earlier: Option<(&Self, &Changes)>,
        meter: &Meter,
    ) -> Self {
        let _stage = Stage::begin("links");
        let log = FlightLog::after(earlier.map(|(links, changes)| (&links.flights, changes)), terrain.mover());
        let (media, is_sparing) = (Arc::default(), matches!(detail, Detail::Connections { .. }));
        let prover = Prover { log: Some(&log), media: Some(&media), is_sparing, ..Prover::new(terrain, margin) };
        let (drafts, problems, tally) = search(prover, method, detail, meter).await;
        let (mut links, mut crossings) = Default::default();
        number(drafts, &mut links, &mut crossings);
        Self { tally, problems, flights: log.finish(), media, ..Self::index(terrain, method, margin, links, crossings) }
    }

    fn index(terrain: &Terrain, method: Method, margin: f64, links: Vec<Link>, crossings: Vec<Crossing>) -> Self {
        let flown = crossings.iter().filter(|crossing| !crossing.kind.facts().outruns);
        let pace =
            flown.map(|one| one.cost(&terrain.body) / one.entry.at.xz().distance(one.exit.at.xz())).fold(1.0, f64::min);
        let (islands, leaving) = (IslandGraph::new(&terrain.mesh, &crossings), by_polygon(&terrain.mesh, &crossings));
        let bytes = crossings.iter().map(Crossing::bytes).sum();
        let (tally, problems, flights, tight, media, landmarks) = Default::default();
        Self {
            method,
            bytes,
            margin,
            links,
            crossings,
            tally,
            problems,
            islands,
            pace,
            leaving,
            flights,
            tight,
            media,
            landmarks,
        }
    }

    /// A link of each crossing, to be drawn and described but not searched.
    pub fn for_show(&self, lone: Vec<Crossing>) -> Self {
        let (mut links, mut crossings) = Default::default();
        number(
            lone.into_iter().map(|one| Draft { spine: vec![one], ..Draft::default() }).collect(),
            &mut links,
            &mut crossings,
        );
        let (tally, problems, islands, leaving, flights, tight, media, landmarks) = Default::default();
        let Self { method, margin, pace, .. } = *self;
        Self {
            method,
            margin,
            pace,
            bytes: 0,
            links,
            crossings,
            tally,
            problems,
            islands,
            leaving,
            flights,
            tight,
            media,
            landmarks,
        }
    }

    /// For whatever else is to be tried by the same rules as these.
    pub fn prover<'a>(&'a self, terrain: &'a Terrain) -> Prover<'a> {
        Prover { media: self.method.means().own_links.then_some(&self.media), ..Prover::new(terrain, self.margin) }
    }

    #[inline]
    pub fn leaving(&self, polygon: u32) -> impl Iterator<Item = (u32, &Crossing)> {
        self.leaving[polygon as usize].iter().map(|&index| (index, &self.crossings[index as usize]))
    }

    #[inline(always)]
    pub fn has_leaving(&self, polygon: u32) -> bool {
        !self.leaving[polygon as usize].is_empty()
    }

    /// With the hand-placed link of this index.
    fn problem(&self, placed: usize) -> Option<&Problem> {
        let path = format!("level.links[{placed}]");
        self.problems.iter().find(|problem| problem.path == path)
    }

    pub fn crossings_of(&self, link: &Link) -> &[Crossing] {
        &self.crossings[link.crossings.start as usize..link.crossings.end as usize]
    }

    pub fn spine_of(&self, link: &Link) -> &[Crossing] {
        &self.crossings_of(link)[..link.spine as usize]
    }

    pub fn link_with(&self, crossing: u32) -> &Link {
        &self.links[self.index_with(crossing)]
    }

    pub fn index_with(&self, crossing: u32) -> usize {
        self.links.partition_point(|link| link.crossings.end <= crossing)
    }
}

async fn search(
    prover: Prover<'_>,
    method: Method,
    detail: Detail<'_>,
    meter: &Meter,
) -> (Vec<Draft>, Vec<Problem>, Tally) {
    let (mut drafts, mut problems, mut tally) = (Vec::new(), Vec::new(), Tally::default());
    if method.means().placed_links {
        (drafts, problems) = placed::prove_all(prover, method, &mut tally, &meter.between(0.0, 0.05)).await;
    }
    if method.means().own_links {
        problems.extend(pads::problems(prover.terrain));
        // Swings, where there are any, take about as long as all the rest.
        let proposed = if prover.terrain.mover().anchors().is_empty() { 0.1 } else { 0.6 };
        for made in Move::ALL {
            drafts.extend(made.rules().propose(prover, &mut tally, &meter.between(0.05, proposed)).await);
        }
        drafts.extend(generate::generate(prover, detail, &drafts, &mut tally, &meter.between(proposed, 1.0)).await);
    }
    (drafts, problems, tally)
}

fn number(drafts: Vec<Draft>, links: &mut Vec<Link>, crossings: &mut Vec<Crossing>) {
    let link = |Draft { spine, slanted, placed }| {
        let (first, kind, count) =
            (crossings.len() as u32, spine.first().map(|first: &Crossing| first.kind)?, spine.len() as u32);
        crossings.extend(spine.into_iter().chain(slanted));
        Some(Link { kind, crossings: first..crossings.len() as u32, spine: count, placed })
    };
    links.extend(drafts.into_iter().filter_map(link));
}

fn by_polygon(mesh: &NavMesh, crossings: &[Crossing]) -> Vec<Vec<u32>> {
    let mut leaving = vec![Vec::new(); mesh.polygons.len()];
    crossings.iter().zip(0..).for_each(|(crossing, index)| leaving[crossing.entry.polygon as usize].push(index));
    leaving
}
