use super::Gate;
use crate::geometry::{DVec3, plan, reported, rounded};
use crate::links::{Crossing, Link, LinkTiming, Links};
use crate::motion::{Input, Motion};
use crate::moves::{Button, Move};
use crate::navmesh::{Spot, Surface, Terrain};
use crate::timetable::Windows;
use schemars::JsonSchema;
use serde::Serialize;

/// One way across. The figures are those of its surest crossing: a clean flight, with the most room for error.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LinkExport {
    /// Its place among all the links, of which a file may leave some out.
    pub index: usize,
    pub kind: Move,
    /// Its index in `level.links`, if it was placed by hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placed: Option<usize>,
    /// Where it leaves the navmesh, and where it joins it again.
    pub from: [f64; 3],
    pub to: [f64; 3],
    /// Into the exported navmesh's `polygons`: those that `from` and `to` are on. An end on a prop has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_polygon: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_polygon: Option<u32>,
    /// The ends of the crossings at its two sides.
    pub from_edge: [[f64; 3]; 2],
    pub to_edge: [[f64; 3]; 2],
    /// Along its take-off.
    pub width: f64,
    /// The velocity on leaving the ground.
    pub launch: [f64; 3],
    /// Whether the flight needs air control as well, so that `launch` alone does not land it.
    pub steered: bool,
    /// Whether it meets a wall, a ceiling or an edge in the air, so that its path is no free flight.
    pub touches: bool,
    /// Metres by which the take-off may be early, late or to either side, to the 0.05 below, or the 0.01 under that, and
    /// at most 1.5.
    pub tolerance: f64,
    /// Whether it lacks the usual margin, and may be several steps and flights.
    pub tight: bool,
    /// Whether the body can get to its start from any spawn, or from any start of that body. With none, all links are.
    pub reachable: bool,
    /// Seconds.
    pub time: f64,
    /// Unless it is always open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gate: Option<Gate>,
    /// If it goes to, from or past a prop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timed: Option<Windows>,
    #[serde(flatten)]
    pub timing: LinkTiming,
    /// For each tick. They take a body that is at rest at the start of `path` along it.
    pub inputs: Vec<TickInput>,
    /// The feet at the start, and after each tick.
    pub path: Vec<[f64; 3]>,
    /// The first tick and the first after it, of each stretch on which nothing carries or holds the body.
    pub flights: Vec<[u32; 2]>,
    /// The ticks on which a pad or a trigger first fires.
    pub throws: Vec<u32>,
}

/// What a body is asked to do for one tick.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TickInput {
    /// Along x and z, of length 1 at most: the share of `runSpeed` on the ground, and of `airControl` in the air.
    pub steer: [f64; 2],
    /// The names of those that are down.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub buttons: Vec<&'static str>,
    /// The upward part of `steer`, on a ladder or in water.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub climb: Option<f64>,
    /// Into `level.anchors`: the one to take hold of, or to keep hold of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hook: Option<u32>,
    /// Of a jump that is not the highest: up to 1, which leaves at `minJumpSpeed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ease: Option<f64>,
}

impl TickInput {
    fn new(input: Input) -> Self {
        Self {
            steer: input.steer.to_array().map(|share| rounded(share, 5)),
            buttons: Button::of_moves().filter(|&button| input.buttons.has(button)).map(|button| button.name).collect(),
            climb: input.climb.map(|share| rounded(share, 5)),
            hook: input.hook,
            ease: (input.ease > 0.0).then(|| rounded(input.ease.into(), 5)),
        }
    }
}

/// Along the take-offs of a link's spine.
pub fn width(spine: &[Crossing]) -> f64 {
    rounded(plan::length(&spine.iter().map(|crossing| crossing.start.feet).collect::<Vec<_>>()), 3)
}

/// Where an end of a timed link joins the navmesh, unless it is on a prop.
pub(super) fn floor_under(terrain: &Terrain, end: &Motion) -> Option<Spot> {
    terrain.footing(end.feet).filter(|_| end.ground.is_none())
}

fn flights(states: &[Motion]) -> Vec<[u32; 2]> {
    let ticks: Vec<_> = (0..).zip(states.windows(2).map(|pair| pair.iter().any(Motion::is_aloft))).collect();
    let runs = ticks.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1);
    runs.map(|run| [run[0].0, run[0].0 + run.len() as u32]).collect()
}

fn throws(terrain: &Terrain, states: &[Motion]) -> Vec<u32> {
    let fired: Vec<_> =
        (0..).zip(states[..states.len() - 1].iter().map(|state| terrain.mover().launcher_at(state))).collect();
    fired.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1.is_some()).map(|run| run[0].0).collect()
}

impl LinkExport {
    /// It has no number and no gate yet.
    pub(super) fn new(terrain: &Terrain, (links, link): (&Links, &Link), reachable: bool, surface: &Surface) -> Self {
        let (spine, crossing) = (links.spine_of(link), links.surest(terrain, link, reachable));
        let (sides, states) = ([&spine[0], &spine[spine.len() - 1]], crossing.states(terrain));
        let place = |spot: Spot, end: &Motion| -> (Option<u32>, DVec3) {
            let on_floor = if crossing.timed.is_some() { floor_under(terrain, end) } else { Some(spot) };
            on_floor.and_then(|spot| surface.locate(spot)).map_or((None, spot.at), |(face, at)| (Some(face), at))
        };
        let [(from_polygon, from), (to_polygon, to)] =
            [place(crossing.entry, &crossing.start), place(crossing.exit, &crossing.end)];
        let is_steering = |(state, input): (&Motion, Input)| {
            state.is_aloft() && !input.presses_any() && input.steer.length() * terrain.body.air_control > 0.0
        };
        Self {
            index: 0,
            kind: link.kind,
            placed: link.placed,
            from: reported(from),
            to: reported(to),
            from_polygon,
            to_polygon,
            from_edge: sides.map(|side| reported(side.entry.at)),
            to_edge: sides.map(|side| reported(side.exit.at)),
            width: width(spine),
            launch: reported(crossing.launch(terrain)),
            steered: states.iter().zip(crossing.script.inputs()).any(is_steering),
            touches: crossing.touches(terrain, &states),
            tolerance: crossing.tolerance(terrain),
            tight: crossing.is_tight(),
            reachable,
            time: crossing.time(),
            gate: None,
            timed: None,
            timing: crossing.timing(terrain),
            inputs: crossing.script.inputs().map(TickInput::new).collect(),
            path: states.iter().map(|state| reported(state.feet)).collect(),
            flights: flights(&states),
            throws: throws(terrain, &states),
        }
    }
}
