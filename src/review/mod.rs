//! Holds a navmesh and links that an engine made against what the body can do in the level.

mod candidates;
mod false_floor;
mod findings;
mod foreign;
mod lacking;
mod overlay;
mod patches;
mod placement;
mod report;
mod routes;
mod sheet;
mod trials;
mod wanted;

pub use foreign::{ForeignNavMesh, NavMeshFormat};
pub use placement::{Fit, Placement};
pub use report::{
    MissingLink, ReviewFinding, ReviewFindingKind, ReviewReport, ReviewedFloor, ReviewedLink, ReviewedLinkStatus,
};

use crate::geometry::{DVec3, Drawing, Order, reported, rounded};
use crate::input::{Refusal, limits};
use crate::job::Meter;
use crate::level::Triangle;
use crate::links::{Reach, include};
use crate::route::Navigator;
use candidates::Stops;
use findings::Findings;
use foreign::ForeignLink;
use overlay::Overlay;
use patches::{Patch, Piece};
use routes::Routes;
use sheet::Sheet;
use trials::{Judge, Outcome, Way};
use wanted::Network;

/// Less floor than this many square radii is a speck, of the kind that bakers drop or keep as they please.
const LEAST_AREA: f64 = 6.0;
const MOST_PLACES: usize = 50;

pub async fn review(
    navigator: Navigator,
    starts: &[DVec3],
    (mut foreign, placement): (ForeignNavMesh, Placement),
    meter: &Meter,
) -> Result<(ReviewReport, Drawing), Refusal> {
    // Before the survey, which may take seconds among props.
    let Navigator { terrain, links, .. } = &navigator;
    let homes = starts.iter().filter_map(|&start| Some(terrain.island(terrain.mesh.nearest(start)?)));
    let fit =
        placement::fit(terrain, terrain.mesh.area_within(&links.islands.reached_from_any(homes)), &foreign, &placement);
    placement.apply(&mut foreign);
    let (format, triangles, (floor, links, findings)) = (foreign.format, foreign.triangles.len(), Default::default());
    let mut report = ReviewReport { success: false, format, triangles, placement, fit, floor, links, findings };
    if !report.fit.lies_on_level {
        return Ok((report, Drawing::default()));
    }
    check_range(&foreign)?;
    let sheet = Sheet::new(&foreign.triangles, &terrain.body, &meter.between(0.0, 0.05)).await?;
    if sheet.area() > 4.0 * terrain.level.triangles().map(Triangle::area).sum::<f64>() {
        return Err(sheet::heaped());
    }

    let (navigator, reached) = surveyed(navigator, starts, &meter.between(0.05, 0.35)).await;
    let (terrain, in_reach) = (&navigator.terrain, navigator.terrain.mesh.area_within(&reached));
    report.floor.in_reach = rounded(in_reach, 2);
    let overlay = Overlay { terrain, sheet: &sheet };
    let mut judge = Judge::new(overlay, &navigator);
    let ways = try_all(&mut judge, &foreign.links, &meter.between(0.35, 0.5)).await;
    let lacking = lacking::find(overlay, &reached, in_reach, &meter.between(0.5, 0.65)).await;
    let (mut network, routes) = network_of(&sheet, &ways, &lacking.covered);
    let matters = network.reach(0);
    let false_floor = false_floor::find(overlay, &matters, &reached, &meter.between(0.65, 0.8)).await;

    let (stops, least_area) = (Stops::new(overlay, &lacking), LEAST_AREA * terrain.body.radius * terrain.body.radius);
    let start_of = |&at: &DVec3| Some(stops.at(terrain.mesh.nearest(at)?.at)?.node);
    network.starts = starts.iter().filter_map(start_of).collect();
    network.areas.resize(sheet.island_count + lacking.places.len(), 0.0);
    let mut candidates = stops.walks();
    candidates.extend(
        stops.links(&navigator.links, |link, own| !judge.has[link] && reached[terrain.island(own.entry) as usize]),
    );
    let wanted = wanted::find(network, routes, candidates, (&terrain.body, least_area), &meter.between(0.8, 1.0)).await;

    let mut found = Findings { terrain, list: Vec::new(), drawing: Drawing::default() };
    found.draw_sheet(&sheet, &matters, &wanted.reached);
    ways.iter().for_each(|way| found.add_way(way));
    wanted.chains.iter().for_each(|(chain, gain)| found.add_wanted(chain, *gain));
    let mut add_places = |kind, mut places: Vec<(&Patch, &str)>, pieces: Vec<&Piece>| {
        places.retain(|(place, _)| place.area >= least_area);
        places.order_by(|a, b| b.0.area.total_cmp(&a.0.area));
        places.iter().take(MOST_PLACES).for_each(|(place, words)| found.add_place(kind, place, &pieces, words));
        rounded(places.iter().map(|(place, _)| place.area).sum(), 2)
    };
    let places = lacking.places.iter().map(|place| (place, "is in the body's reach, but not in the navmesh")).collect();
    let holes = lacking.holes.iter().map(|gap| &gap.piece).collect();
    report.floor.missing = add_places(ReviewFindingKind::MissingFloor, places, holes);
    let places = false_floor.places.iter().map(|(place, words)| (place, *words)).collect();
    report.floor.unsound = add_places(ReviewFindingKind::FalseFloor, places, false_floor.pieces.iter().collect());
    [report.floor.cut_off, report.floor.hard_to_reach] = wanted.unreached.map(|area| rounded(area, 2));
    report.links = ways.chunk_by(|a, b| a.link == b.link).map(|ways| reviewed(ways, &foreign.links)).collect();
    Ok((ReviewReport { success: found.list.is_empty(), findings: found.list, ..report }, found.drawing))
}

/// With the tight links that lead from the starts, and by island, whether the body can get there.
async fn surveyed(mut navigator: Navigator, starts: &[DVec3], meter: &Meter) -> (Navigator, Vec<bool>) {
    let usual = Navigator { takes_any_way: true, ..navigator.clone() };
    let mut reached = vec![false; usual.terrain.mesh.island_count];
    for (index, &start) in starts.iter().enumerate() {
        let footing = usual.links.footing(&usual.terrain, start);
        if footing.is_none_or(|spot| !reached[usual.terrain.island(spot) as usize]) {
            let survey = usual.survey(start, &meter.piece(index, starts.len())).await;
            include(&mut reached, &survey.reach.iter().map(|&own| own != Reach::Out).collect::<Vec<_>>());
            if index == 0 {
                navigator = navigator.on(usual.terrain.clone(), survey.links);
            }
        }
    }
    (navigator, reached)
}

fn check_range(ForeignNavMesh { triangles, links, .. }: &ForeignNavMesh) -> Result<(), Refusal> {
    let is_near = |point: &DVec3| point.abs().cmple(DVec3::splat(limits::COORDINATE)).all();
    let fault = |what: &str| {
        let limit = crate::input::grouped(limits::COORDINATE);
        Err(Refusal::new(format!("{what} is farther from the origin than the limit of {limit} m.")))
    };
    match links.iter().position(|link| !link.ends.iter().all(is_near)) {
        Some(link) => fault(&format!("Link {link}")),
        None if triangles.as_flattened().iter().all(is_near) => Ok(()),
        None => fault("A corner of the navmesh"),
    }
}

async fn try_all(judge: &mut Judge<'_>, links: &[ForeignLink], meter: &Meter) -> Vec<Way> {
    let mut ways = Vec::new();
    for (index, link) in links.iter().enumerate() {
        meter.pause(index, links.len()).await;
        ways.push(judge.way(index, link, false));
        ways.extend(link.is_two_way.then(|| judge.way(index, link, true)));
    }
    ways
}

/// By the links that work. It starts from every island that has any of the body's reach.
fn network_of<'a>(sheet: &'a Sheet, ways: &[Way], covered: &[f64]) -> (Network, Routes<'a>) {
    let starts = (0..covered.len() as u32).filter(|&island| covered[island as usize] > 0.0).collect();
    let (mut network, mut routes) =
        (Network { areas: covered.to_vec(), links: Vec::new(), starts }, Routes::new(sheet));
    for way in ways {
        let cost = match way.outcome {
            Outcome::Made(_, cost) => cost,
            Outcome::Unjudged => way.ends[0].distance(way.ends[1]),
            Outcome::Missed(_) => continue,
        };
        if let [Some(from), Some(to)] = way.footings {
            network.links.push([from, to].map(|end| sheet.island(end)));
            routes.add([from, to], cost);
        }
    }
    (network, routes)
}

/// From its one or two ways.
fn reviewed(ways: &[Way], links: &[foreign::ForeignLink]) -> ReviewedLink {
    let ([from, to], mut status, mut moves) = (ways[0].ends.map(reported), ReviewedLinkStatus::Good, Vec::new());
    for way in ways {
        match way.outcome {
            Outcome::Made(made, _) => moves.push(made),
            Outcome::Unjudged => status = status.max(ReviewedLinkStatus::Unjudged),
            Outcome::Missed(_) => status = ReviewedLinkStatus::Broken,
        }
    }
    ReviewedLink { from, to, id: links[ways[0].link].id, two_way: ways.len() > 1, status, moves }
}
