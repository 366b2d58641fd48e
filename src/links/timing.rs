use super::Crossing;
use crate::geometry::{Order, reported};
use crate::motion::Motion;
use crate::moves::{Buttons, Move};
use crate::navmesh::Terrain;
use schemars::JsonSchema;
use serde::Serialize;

/// What an engine must do on which tick to make a crossing. Ticks count from its start, at 60 to the second.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LinkTiming {
    /// Where the body leaves the ground, after any run-up, and on which tick.
    pub take_off: [f64; 3],
    pub take_off_tick: u32,
    /// Whether it does so by a bounce.
    pub bounces: bool,
    /// Each move that is made by the press of a button, in order.
    pub presses: Vec<Press>,
    pub swings: Vec<Swing>,
    /// Each stretch for which it crouches, mantles, climbs or swims, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stretches: Vec<Stretch>,
    /// Where it comes down, before any braking.
    pub landing: [f64; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Swing {
    /// Its index in `level.anchors`, and its place.
    pub anchor: u32,
    pub at: [f64; 3],
    /// The first tick on the rope, and the first off it.
    pub attach_tick: u32,
    pub release_tick: u32,
    /// Of the rope.
    pub length: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Press {
    #[serde(rename = "move")]
    pub made: Move,
    pub tick: u32,
    /// Of the feet.
    pub at: [f64; 3],
    /// The velocity that it gives.
    pub launch: [f64; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Stretch {
    #[serde(rename = "move")]
    pub made: Move,
    /// Its first tick, and the first after it.
    pub start_tick: u32,
    pub end_tick: u32,
    /// Of the feet, before and after.
    pub from: [f64; 3],
    pub to: [f64; 3],
}

/// The runs of ticks that have a name.
fn stretches(states: &[Motion], name: impl Fn(&Motion) -> Option<Move>) -> Vec<Stretch> {
    let mut end = 0;
    let stretch = |run: &[Motion]| {
        end += run.len();
        let ([from, to], start_tick) =
            ([end - run.len(), end].map(|tick| reported(states[tick].feet)), (end - run.len()) as u32);
        Some(Stretch { made: name(&run[0])?, start_tick, end_tick: end as u32, from, to })
    };
    states[1..].chunk_by(|a, b| name(a) == name(b)).filter_map(stretch).collect()
}

impl Crossing {
    pub fn timing(&self, terrain: &Terrain) -> LinkTiming {
        let (tick, on_ground) = self.last_on_ground(terrain).unwrap_or((0, self.start));
        let states = self.states(terrain);
        // A trigger teleports with no press.
        let is_pressed = |(_, pair): &(u32, &[Motion])| {
            pair[1].acted.facts().button.is_some_and(|button| !button.is_held && pair[1].pressed != Buttons::NONE)
        };
        let press = |(tick, pair): (u32, &[Motion])| {
            let launch =
                self.script.inputs().nth(tick as usize).and_then(|input| self.launch_at(terrain, tick, pair[0], input));
            Press {
                made: pair[1].acted,
                tick,
                at: reported(pair[0].feet),
                launch: reported(launch.unwrap_or_default()),
            }
        };
        let is_held = |made: &Move| *made != Move::Swing && made.facts().button.is_some_and(|button| button.is_held);
        let mut spans = stretches(&states, |state| Some(state.acted).filter(is_held));
        spans.extend(stretches(&states, |state| state.crouched.then_some(Move::Crouch)));
        spans.order_by_key(|stretch| stretch.start_tick);
        let presses: Vec<_> = (0..).zip(states.windows(2)).filter(is_pressed).map(press).collect();
        let ropes: Vec<_> = (0..).zip(states.iter().skip(1).map(|state| state.rope)).collect();
        let held = ropes.chunk_by(|a, b| a.1.map(|rope| rope.anchor) == b.1.map(|rope| rope.anchor));
        let swings = held.filter_map(|ticks| {
            let (attach_tick, rope) = (ticks[0].0, ticks[0].1?);
            let (at, length) =
                (reported(terrain.mover().anchor(rope.anchor)), crate::geometry::rounded(rope.length, 3));
            Some(Swing { anchor: rope.anchor, at, attach_tick, release_tick: attach_tick + ticks.len() as u32, length })
        });
        LinkTiming {
            take_off: reported(on_ground.feet),
            take_off_tick: tick as u32,
            bounces: presses.iter().any(|press| press.made == Move::Bounce),
            presses,
            swings: swings.collect(),
            stretches: spans,
            landing: reported(self.landing),
        }
    }
}
