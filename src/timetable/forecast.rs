//! When a prop will be in a body's way, by the equations. They propose; only the mover proves.

use crate::geometry::{Bounds, DVec3, Extremes};
use crate::input::limits;
use crate::level::{Capsule, Level, Prop};
use crate::motion::{TICK, Works};
use crate::navmesh::Terrain;
use smallvec::SmallVec;

/// So many looks at a way that is blocked, or at a place that is covered, say for how long it is.
const GLIMPSES: u32 = 6;
const COVERINGS: u32 = 32;

/// Seconds after which some props are all as they were, to within half a tick. No more than a run may last.
pub fn cycle(level: &Level, props: impl IntoIterator<Item = usize>) -> f64 {
    let periods = props.into_iter().filter_map(|prop| level.props.all[prop].period());
    let with = |joint: f64, period: f64| {
        let (long, short) = (joint.max(period), joint.min(period));
        let is_whole = |time: &f64| (time / short - (time / short).round()).abs() * short <= TICK / 2.0;
        let times = (1..).map(|turns| long * f64::from(turns)).take_while(|&time| time < limits::DURATION);
        { times }.find(is_whole).unwrap_or(limits::DURATION)
    };
    periods.reduce(with).unwrap_or(0.0)
}

/// The time by which some props have done all that they ever will.
pub fn horizon(level: &Level, works: &Works, props: &[usize]) -> f64 {
    let settled = props.iter().map(|&prop| works.last_change(level, prop)).fold(works.time(), f64::max);
    (settled + cycle(level, props.iter().copied())).min(limits::DURATION)
}

pub struct Forecast<'a> {
    pub terrain: &'a Terrain,
    pub works: &'a Works,
    /// Metres that are kept from a prop.
    pub margin: f64,
}

impl Forecast<'_> {
    /// The props that a body may meet, with its feet in a box.
    pub fn around(&self, feet: Bounds) -> SmallVec<[usize; 8]> {
        let room = self.terrain.body.capsule(feet.min).bounds().union(self.terrain.body.capsule(feet.max).bounds());
        self.terrain.level.props.near(&room.grown(DVec3::splat(self.margin + 1e-2))).map(|(index, _)| index).collect()
    }

    /// A body that goes along steps over what is low, and may duck.
    fn going(&self, prop: &Prop, feet: DVec3) -> Capsule {
        let body = &self.terrain.body;
        let step = if prop.settings.hazard { 0.0 } else { body.step_height + self.margin };
        let height = (body.least_height() - step).greater(2.0 * body.radius);
        Capsule { feet: feet + DVec3::Y * step, radius: body.radius, height }
    }

    /// The least by which a way must be put off, in seconds, to miss some props: 0 if it does, and infinite if it never
    /// will. It gives the feet by the time since it began, and goes no faster than `speed`. A later start moves it
    /// by no more than `drift` a second.
    pub fn delay(
        &self,
        props: &[usize],
        [start, span]: [f64; 2],
        [speed, drift]: [f64; 2],
        way: impl Fn(f64) -> DVec3,
    ) -> f64 {
        let (level, radius) = (&*self.terrain.level, self.terrain.body.radius);
        let of_prop = |&index: &usize| {
            let (prop, mut since, mut delay) = (&level.props.all[index], 0.0, 0.0_f64);
            let (closing, mut blocked) = ((speed + prop.track.top_speed).greater(1e-9), 0);
            let gap_at = |feet: DVec3, time: f64| {
                self.works.pose(level, index, time).map_or(radius, |pose| prop.gap(&pose, &self.going(prop, feet)))
            };
            let first = gap_at(way(0.0), start);
            // One that starts close by may go on, if it comes no closer.
            let margin = self.margin.lesser(first - 1e-3).greater(-1e-3);
            loop {
                let gap = if since == 0.0 { first } else { gap_at(way(since), start + since) } - margin;
                if gap < 0.0 {
                    let idle = self.works.next_change(level, index, start + since) - (start + since);
                    let parting = prop.track.top_speed + drift;
                    delay = delay.max(idle + if parting > 0.0 { (-gap / parting).max(TICK) } else { TICK });
                }
                blocked += u32::from(gap < 0.0);
                if since >= span || delay.is_infinite() || blocked >= GLIMPSES {
                    return delay;
                }
                since = span.lesser(since + (gap.abs().greater(radius / 4.0) / closing).greater(TICK));
            }
        };
        props.iter().map(of_prop).fold(0.0, f64::greater)
    }

    /// The same for a place on the floor at one time, which even a low prop covers.
    pub fn delay_at(&self, feet: DVec3, time: f64) -> f64 {
        let (level, capsule) = (&*self.terrain.level, self.terrain.body.capsule(feet + DVec3::Y * 1e-2));
        let of_prop = |(index, prop): (usize, &Prop)| {
            let mut free = time;
            for _ in 0..COVERINGS {
                let depth = -self.works.pose(level, index, free).map_or(0.0, |pose| prop.gap(&pose, &capsule));
                if depth <= 0.0 || free.is_infinite() {
                    break;
                }
                let moving = (depth / prop.track.top_speed.max(1e-9)).max(3.0 * TICK);
                free = self.works.next_change(level, index, free) + moving;
            }
            free - time
        };
        level.props.near(&capsule.bounds()).map(of_prop).fold(0.0, f64::max)
    }

    /// The first time at which a prop other than its ground touches a body that stands still, if any does.
    pub fn first_touch(
        &self,
        props: &[usize],
        carried: f64,
        feet: impl Fn(f64) -> DVec3,
        ground: Option<usize>,
    ) -> f64 {
        let (level, now, mut first) = (&*self.terrain.level, self.works.time(), f64::INFINITY);
        for &index in props.iter().filter(|&&prop| Some(prop) != ground) {
            let (prop, pair) = (&level.props.all[index], [index, ground.unwrap_or(index)]);
            let next_change = |time: f64| {
                pair.map(|prop| self.works.next_change(level, prop, time)).into_iter().fold(f64::INFINITY, f64::min)
            };
            let (last, mut time) = (horizon(level, self.works, &pair).min(first), next_change(now));
            while time <= last {
                let capsule = self.terrain.body.capsule(feet(time));
                let gap =
                    self.works.pose(level, index, time + TICK).map_or(capsule.radius, |pose| prop.gap(&pose, &capsule));
                if gap <= 2e-3 + carried * TICK {
                    first = time;
                    break;
                }
                time = next_change(time + (gap / (carried + prop.track.top_speed).max(capsule.radius)).max(TICK));
            }
        }
        first
    }
}
