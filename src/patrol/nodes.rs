//! Where a patrol's nodes are: given, read from a file, or drawn from the seed.

use super::settings::validate_point;
use super::{Nodes, PatrolSettings, Rule};
use crate::geometry::{DVec3, NodeRandom, Order, describe, reported};
use crate::input::{Field, Files, Problem, Refusal};
use crate::level::{Label, Level, UpAxis, read_rows};
use crate::links::Reach;
use crate::motion::GROUND_REACH;
use crate::navmesh::{Spot, Terrain};
use crate::route::Navigator;
use crate::volume::{Daring, Passes};

/// Of the islands, so many of the largest are tried as a patrol's home.
const LARGEST_ISLANDS: usize = 32;
/// Of the ranges that those lie in, so many are worked out with their props.
const MOST_RANGES: usize = 3;
/// One is passed over if props would have to make it so many times larger.
const MOST_GAIN: f64 = 3.0;

/// Nodes on the plane are laid out so that, seen from above, y points up the page.
pub fn laid_flat(point: &[f64]) -> DVec3 {
    DVec3::new(point[0], 0.0, -point[1])
}

pub fn on_plane(settings: &PatrolSettings, seed: u32, files: &Files, field: &Field) -> Result<Vec<DVec3>, Refusal> {
    let mut random = NodeRandom::new(seed);
    let points = match settings.nodes {
        Nodes::Random(count) => (0..count).map(|_| vec![random.unit(), random.unit()]).collect(),
        _ => listed(settings, false, files, field)?.0,
    };
    Ok(points.iter().map(|point| laid_flat(point)).collect())
}

/// Where the user wrote a patrol's nodes, so that a fault can be named by its place there.
pub struct NodeList {
    pub field: Field,
    /// Of a point file: its url, and each node's place in it.
    file: Option<(String, Vec<Label>)>,
}

impl NodeList {
    pub fn problem(&self, node: usize, message: String) -> Problem {
        match &self.file {
            Some((url, labels)) => self.field.problem(format!("{url} {}: {message}", labels[node])),
            None => self.field.item(node).problem(message),
        }
    }
}

fn listed(
    settings: &PatrolSettings,
    on_level: bool,
    files: &Files,
    field: &Field,
) -> Result<(Vec<Vec<f64>>, NodeList), Refusal> {
    let written = |name: &str| NodeList { field: field.child(name), file: None };
    let file = match &settings.nodes {
        Nodes::Random(_) => return Ok((Vec::new(), written("nodes.random"))),
        Nodes::Points(points) => return Ok((points.clone(), written("nodes.points"))),
        Nodes::File(file) => file,
    };
    let (url, field, (scale, up)) = (&file.url, field.child("nodes.url"), file.placing());
    let rows = read_rows(url, &files.get(url, &field)?.bytes).map_err(|message| field.refuse(message))?;
    settings.check_count(rows.len(), on_level).map_err(|fault| field.refuse(format!("{url} {fault}")))?;
    let (mut points, mut labels) = (Vec::new(), Vec::new());
    for row in rows {
        let point = match row.point[..] {
            [x, y, z] => (scale * up.upright(DVec3::new(x, y, z))).to_array().to_vec(),
            _ => row.point.iter().map(|value| scale * value).collect(),
        };
        validate_point(&point, on_level, &field).map_err(|refusal| {
            let subject = if point.len() == 2 + usize::from(on_level) { "a coordinate" } else { "the node" };
            field.refuse(format!("{url} {}: {subject} {}", row.label, refusal.message))
        })?;
        points.push(point);
        labels.push(row.label);
    }
    Ok((points, NodeList { field, file: Some((url.clone(), labels)) }))
}

pub struct LevelNodes {
    pub positions: Vec<DVec3>,
    /// Where the body goes for each node. A node that it cannot get to has none, and a problem instead.
    pub spots: Vec<Option<Spot>>,
    pub problems: Vec<Problem>,
    pub list: NodeList,
}

impl LevelNodes {
    /// For when the body cannot be put at the first node that has a spot.
    pub fn no_room(&self) -> Refusal {
        let first = self.spots.iter().position(Option::is_some).unwrap_or(0);
        self.list
            .field
            .refuse(self.list.problem(first, "there is no room for the body at the first node.".into()).message)
    }

    pub fn place(
        settings: &PatrolSettings,
        navigator: &Navigator,
        seed: u32,
        files: &Files,
        field: &Field,
    ) -> Result<Self, Refusal> {
        let (points, list) = listed(settings, true, files, field)?;
        let mut nodes = Self { positions: Vec::new(), spots: Vec::new(), problems: Vec::new(), list };
        if let Nodes::Random(count) = settings.nodes {
            let start = settings.start.map(|start| place(navigator, "node", start.into(), &field.child("start"), None));
            let start = start.transpose().map_err(|problem| field.child("start").refuse(problem.message))?;
            let spots: Vec<_> = start.into_iter().chain(scatter(navigator, start, seed)).take(count as usize).collect();
            (nodes.positions, nodes.spots) = spots.iter().map(|&spot| (spot.at, Some(spot))).unzip();
        }
        let mut reached = None;
        for position in points.iter().map(|point| DVec3::from_slice(point)) {
            // To the game's search, a node with no route is no fault: it is dropped. A voxel search knows no islands.
            let islands =
                reached.as_deref().filter(|_| settings.rule != Rule::GameSearch && !navigator.searches_voxels());
            let spot = place(navigator, "node", position, &nodes.list.field, islands);
            let named = |Problem { message, nearest, .. }| Problem {
                nearest,
                ..nodes.list.problem(nodes.spots.len(), message)
            };
            let spot = spot.map_err(|problem| nodes.problems.push(named(problem))).ok();
            reached = reached.or_else(|| reached_from(navigator, spot?));
            nodes.positions.push(position);
            nodes.spots.push(spot);
        }
        match nodes.problems.first() {
            Some(first) if nodes.problems.len() == nodes.spots.len() => Err(nodes.list.field.refuse(format!(
                "the body can stand at none of the nodes. The first: {}{}",
                first.message,
                placing_hint(&settings.nodes, &navigator.terrain.level).unwrap_or_default()
            ))),
            _ => Ok(nodes),
        }
    }
}

fn placing_hint(nodes: &Nodes, level: &Level) -> Option<String> {
    let (Nodes::File(file), mesh) = (nodes, level.settings.mesh.as_ref()?) else { return None };
    let (scale, up) = (mesh.scale, if mesh.up == UpAxis::Z { "z" } else { "y" });
    (file.placing() != (scale, mesh.up)).then(|| {
        format!(" If the file has the mesh's unit and axes, give the nodes \"scale\": {scale} and \"up\": \"{up}\".")
    })
}

/// By island, or for a flyer by cell.
fn reached_from(navigator @ Navigator { terrain, volume, .. }: &Navigator, spot: Spot) -> Option<Vec<bool>> {
    let Some(volume) = volume else { return Some(navigator.reached_from(terrain.island(spot))) };
    let (mover, from) = (terrain.mover(), volume.departure(terrain.mover(), spot.at)?);
    Some(volume.reach_from(mover, Passes::of(mover, Daring::AnyGaps), from).reached)
}

/// The spot from which a body is within its own radius of a node, among those that are `reached`.
pub fn place(
    navigator: &Navigator,
    what: &str,
    node: DVec3,
    field: &Field,
    reached: Option<&[bool]>,
) -> Result<Spot, Problem> {
    let Terrain { mesh, level, body, .. } = &navigator.terrain;
    let is_reached = |own: u32| reached.is_none_or(|reached| reached[own as usize]);
    // A node that lies exactly on a solid's top is not in it.
    let is_buried = level.is_inside_solid(node + DVec3::Y * body.step_height.min(body.height / 2.0).max(0.01));
    let spots: Vec<_> = match &navigator.volume {
        Some(volume) => {
            let berths = volume.berths_near(node + volume.waist, body.radius.max(GROUND_REACH), &|_| true).into_iter();
            let seen = berths.filter(|berth| level.is_clear(node + DVec3::Y * 0.01, berth.at));
            seen.map(|berth| (Spot::aloft(volume.feet(berth)), berth.cell)).collect()
        }
        None => mesh
            .spots_near(node, body.radius, GROUND_REACH + 1e-6)
            .into_iter()
            .map(|spot| (spot, mesh.island(spot.polygon)))
            .collect(),
    };
    let fault = match spots.iter().find(|&&(_, own)| is_reached(own)) {
        _ if is_buried => "is inside a solid",
        Some(&(spot, _)) => return Ok(spot),
        None if spots.is_empty() && navigator.volume.is_some() => "has no room for the body",
        None if spots.is_empty() && level.props.sweeps.touching(&body.capsule(node)).is_some() => {
            "is where a prop may come, or on a switch"
        }
        None if spots.is_empty() => "is off the navmesh",
        None => "has no route from the patrol's start",
    };
    let nearest = match &navigator.volume {
        Some(volume) => volume.nearest_berth(node, &is_reached).map(|berth| volume.feet(berth)),
        None => mesh.nearest_where(node, is_reached).map(|spot| spot.at),
    };
    let advice = nearest.map_or(String::new(), |at| format!("; the nearest free spot is {}", describe(at)));
    Err(Problem {
        nearest: nearest.map(reported),
        ..field.problem(format!("The {what} at {} {fault}{advice}.", describe(node)))
    })
}

/// By island: whether the body can get there and back from `start`, or else from wherever that is most floor.
fn home_range(navigator: &Navigator, start: Option<Spot>) -> Vec<bool> {
    let areas = navigator.terrain.mesh.island_areas();
    let both_ways = |all: Vec<Reach>| all.into_iter().map(|reach| reach == Reach::ThereAndBack).collect::<Vec<_>>();
    let area = |range: &[bool]| areas.iter().zip(range).filter(|(_, is_in)| **is_in).map(|(area, _)| area).sum::<f64>();
    let mut by_size: Vec<_> = (0..areas.len() as u32).collect();
    by_size.order_by(|&a, &b| areas[b as usize].total_cmp(&areas[a as usize]));
    by_size.truncate(LARGEST_ISLANDS);
    // The roof of a sky box is wider than any floor in it.
    let Terrain { mesh, level, .. } = &navigator.terrain;
    let is_sky = |island: u32| {
        mesh.scatter(move |other| other == island, 0).next().is_some_and(|spot| level.is_on_sky(spot.at, GROUND_REACH))
    };
    if level.has_sky() && !by_size.iter().all(|&island| is_sky(island)) {
        by_size.retain(|&island| !is_sky(island));
    }
    let seeds = start.map_or(by_size, |start| vec![navigator.terrain.island(start)]);
    // Each search among props may take seconds, so it is made only from where links alone cover most.
    let by_links = |island: u32| area(&both_ways(navigator.links.islands.reach_from(island)));
    let mut ranked: Vec<_> = seeds.into_iter().map(|island| (by_links(island), island)).collect();
    ranked.order_by(|a, b| b.0.total_cmp(&a.0));
    let mut ranges = Vec::<Vec<bool>>::new();
    for (linked, island) in ranked {
        let rules_out = |range: &Vec<bool>| range[island as usize] || area(range) > MOST_GAIN * linked;
        if ranges.len() < MOST_RANGES && !ranges.iter().any(rules_out) {
            ranges.push(both_ways(navigator.reach_from(island)));
        }
    }
    ranges.into_iter().reduce(|best, range| if area(&range) > area(&best) { range } else { best }).unwrap_or_default()
}

/// Spots spread evenly over the floor that the patrol can get all round, or through the air over it.
fn scatter(navigator: &Navigator, start: Option<Spot>, seed: u32) -> Box<dyn Iterator<Item = Spot> + '_> {
    let mover = navigator.terrain.mover();
    if let Some(volume) = &navigator.volume {
        let start = start.and_then(|start| volume.departure(mover, start.at));
        return Box::new(volume.scatter(mover, start, seed).map(|berth| Spot::aloft(volume.feet(berth))));
    }
    let range = home_range(navigator, start);
    Box::new(navigator.terrain.mesh.scatter(move |island| range[island as usize], seed))
}
