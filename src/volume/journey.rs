//! Ways among props: by the switches that open the doors, and past what never rests only if there is no other.

use super::{Asked, Berth, Daring, Passes, VolumeMesh};
use crate::geometry::{DVec3, points_along};
use crate::level::{Pose, Prop};
use crate::motion::Mover;

/// Where a way ends, and any feet beyond the cells that it goes on to.
type End = (Berth, Option<DVec3>);

/// A switch, and where it is thrown from.
#[derive(Clone, Copy)]
struct Key {
    switch: usize,
    end: End,
}

/// What a body gets to, if it throws every switch that it comes upon.
pub struct Roaming<'a> {
    /// By cell.
    pub reached: Vec<bool>,
    /// As it leaves them.
    pub passes: Passes<'a>,
    keys: Vec<Key>,
}

impl VolumeMesh {
    fn open_from(&self, from: Berth, passes: Passes) -> Vec<bool> {
        self.flood(from.cell, &|cell| self.is_open(cell, passes))
    }

    pub fn reach_from<'a>(&self, mover: Mover, passes: Passes<'a>, from: Berth) -> Roaming<'a> {
        self.roam(mover, passes, from, &[])
    }

    /// The nearest switch first, until it gets to any of some goals.
    fn roam<'a>(&self, mover: Mover, passes: Passes<'a>, mut from: Berth, goals: &[End]) -> Roaming<'a> {
        let mut roaming = Roaming { reached: vec![false; self.nodes.len()], passes, keys: Vec::new() };
        loop {
            let open = self.open_from(from, roaming.passes);
            roaming.reached.iter_mut().zip(&open).for_each(|(own, is_open)| *own |= is_open);
            let switches = mover.level.settings.switches.iter().enumerate();
            let keys =
                switches.filter(|&(switch, _)| !roaming.passes.has_thrown(switch)).filter_map(|(switch, own)| {
                    let end = self.touching(mover, own.sphere(), &|cell| open[cell as usize]).next()?;
                    Some(Key { switch, end })
                });
            let is_there = goals.iter().any(|(goal, _)| open[goal.cell as usize]);
            let apart = |key: &Key| key.end.0.at.distance(from.at);
            let next = keys.take(if is_there { 0 } else { usize::MAX }).min_by(|a, b| apart(a).total_cmp(&apart(b)));
            let Some(key) = next else { return roaming };
            (roaming.passes, from) = (roaming.passes.throwing(key.switch), key.end.0);
            roaming.keys.push(key);
        }
    }

    /// The first of some goals that a body gets to by way of just these switches.
    fn arrival(&self, start: (Berth, Passes), keys: &[Key], goals: &[End]) -> Option<End> {
        let (last, passes) = keys.iter().try_fold(start, |(from, passes), key| {
            self.open_from(from, passes)[key.end.0.cell as usize].then(|| (key.end.0, passes.throwing(key.switch)))
        })?;
        let open = self.open_from(last, passes);
        goals.iter().copied().find(|(goal, _)| open[goal.cell as usize])
    }

    /// The corners of the feet, on a way to each switch that is needed, and then to the first of some goals that can be.
    pub fn journey(&self, mover: Mover, from: Berth, goals: &[End]) -> Option<Vec<Vec<DVec3>>> {
        let leg = |from: Berth, (to, beyond): End, passes: Passes| {
            let corners = self.way([from, to], passes, Asked::TAUT).corners;
            (!corners.is_empty())
                .then(|| corners.into_iter().map(|middle| middle - self.waist).chain(beyond).collect::<Vec<_>>())
        };
        if self.props.is_empty() {
            return Some(vec![leg(from, *goals.first()?, Passes::of(mover, Daring::Nothing))?]);
        }
        [Daring::Doors, Daring::WideGaps, Daring::AnyGaps].into_iter().find_map(|daring| {
            let mut passes = Passes::of(mover, daring);
            let mut keys = self.roam(mover, passes, from, goals).keys;
            let mut goal = self.arrival((from, passes), &keys, goals)?;
            for spared in (0..keys.len()).rev() {
                let fewer = [&keys[..spared], &keys[spared + 1..]].concat();
                (goal, keys) = self.arrival((from, passes), &fewer, goals).map_or((goal, keys), |own| (own, fewer));
            }
            let (mut legs, mut last) = (Vec::new(), from);
            for key in &keys {
                legs.push(leg(last, key.end, passes)?);
                (last, passes) = (key.end.0, passes.throwing(key.switch));
            }
            legs.push(leg(last, goal, passes)?);
            (1..).zip(&keys).all(|(after, key)| is_in_time(mover, key.switch, &legs[after..].concat())).then_some(legs)
        })
    }
}

/// Whether a way from a switch comes to each of its doors before that has shut again.
fn is_in_time(mover: Mover, switch: usize, way: &[DVec3]) -> bool {
    let (switch, body) = (&mover.level.settings.switches[switch], mover.body);
    let is_open = |door: &Prop| {
        let is_in_doorway = |&(_, feet): &(f64, DVec3)| door.gap_to_box(&Pose::STILL, &mover.capsule(feet)) < 0.0;
        let arrival = points_along(way.iter().copied(), body.radius).find(is_in_doorway);
        // It is held down for as long as it is touched.
        let spare = switch.radius + body.radius;
        arrival.is_none_or(|(metres, _)| (metres - spare) / body.fly_speed <= switch.duration + door.track.trip)
    };
    switch.duration == 0.0
        || mover.level.props.all.iter().filter(|prop| prop.settings.is_worked_by(switch)).all(is_open)
}
