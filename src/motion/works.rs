//! The state of a level's props and switches. Until a body sets another off, it says where each is at any later time.

use super::{Motion, Mover, Sphere, TICK, ticks_in};
use crate::geometry::{DVec3, StateHasher};
use crate::level::{Level, Pose, Prop, SwitchSettings, When};
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Works {
    pub tick: u32,
    /// Of each prop, and then of each switch.
    drives: Arc<Vec<Drive>>,
}

/// In seconds: when a prop set off, and when it turns back or crumbles. When a switch was thrown, and when it lapses.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Drive {
    start: f64,
    until: f64,
}

const IDLE: Drive = Drive { start: -1e9, until: -1e9 };

impl Drive {
    /// Seconds into the trip.
    #[inline]
    fn progress(&self, trip: f64, time: f64) -> f64 {
        let out = (time.min(self.until) - self.start).min(trip);
        (out - (time - self.until).max(0.0)).max(0.0)
    }

    /// When it is back at its start.
    fn home(&self, trip: f64) -> f64 {
        self.until + (self.until - self.start).min(trip)
    }

    /// From wherever it has got to. `until` is given the time at which it will be at the end.
    fn set_off(&self, trip: f64, time: f64, until: impl Fn(f64) -> f64) -> Self {
        let start = if time <= self.until { self.start } else { time - self.progress(trip, time) };
        Self { start, until: until(start + trip) }
    }
}

/// That of the present cycle, for a prop that moves by itself.
#[inline]
fn cycle_of(prop: &Prop, period: f64, time: f64) -> Drive {
    let (phase, wait) = (prop.settings.phase, prop.settings.wait);
    let start = ((time + phase) / period).floor() * period - phase + wait;
    Drive { start, until: start + prop.track.trip + if prop.settings.loops { 0.0 } else { wait } }
}

impl SwitchSettings {
    pub fn sphere(&self) -> Sphere {
        Sphere { centre: self.at.into(), radius: self.radius, is_stood_in: false }
    }
}

impl Works {
    /// On tick 0. A level with no props has none.
    pub fn of(level: &Level) -> Option<Self> {
        (!level.props.is_empty()).then_some(())?;
        let switches = &level.settings.switches;
        let mut works = Self { tick: 0, drives: Arc::new(vec![IDLE; level.props.all.len() + switches.len()]) };
        (0..switches.len()).filter(|&switch| switches[switch].thrown).for_each(|switch| works.throw(level, switch));
        Some(works)
    }

    #[inline]
    pub fn time(&self) -> f64 {
        f64::from(self.tick) * TICK
    }

    /// As they will be if nothing is set off before then.
    pub fn at(&self, tick: u32) -> Self {
        Self { tick, drives: self.drives.clone() }
    }

    #[inline]
    fn drive(&self, prop: &Prop, index: usize, time: f64) -> Drive {
        prop.period().map_or(self.drives[index], |period| cycle_of(prop, period, time))
    }

    /// None while it has crumbled away.
    #[inline]
    pub fn pose(&self, level: &Level, index: usize, time: f64) -> Option<Pose> {
        let prop = &level.props.all[index];
        let drive = self.drive(prop, index, time);
        match prop.settings.when {
            When::Crumbles(_) => (time <= drive.until || time >= self.rests_from(level, index)).then_some(Pose::STILL),
            _ => Some(prop.track.pose(drive.progress(prop.track.trip, time))),
        }
    }

    /// The first time, from this one on, at which it moves, goes or comes. It is infinite if there is none.
    pub fn next_change(&self, level: &Level, index: usize, time: f64) -> f64 {
        let prop = &level.props.all[index];
        let (drive @ Drive { start, until }, trip) = (self.drive(prop, index, time), prop.track.trip);
        let spells = match prop.settings.when {
            When::Crumbles(_) => [[until; 2], [self.rests_from(level, index); 2]],
            _ if trip == 0.0 => return f64::INFINITY,
            _ => [[start, until.min(start + trip)], [until, drive.home(trip)]],
        };
        spells.iter().find(|[_, end]| time <= *end).map_or(f64::INFINITY, |[begin, _]| begin.max(time))
    }

    /// The time at which a prop that has been set off is as it began.
    pub fn rests_from(&self, level: &Level, index: usize) -> f64 {
        let (prop, drive) = (&level.props.all[index], self.drives[index]);
        match prop.settings.when {
            When::Crumbles(_) if prop.settings.wait == 0.0 && drive != IDLE => f64::INFINITY,
            When::Crumbles(_) => drive.until + prop.settings.wait,
            _ => drive.home(prop.track.trip),
        }
    }

    /// The last finite time at which a prop that has been set off moves, goes or comes.
    pub fn last_change(&self, level: &Level, index: usize) -> f64 {
        let (drive, trip) = (self.drives[index], level.props.all[index].track.trip);
        let ends = [self.rests_from(level, index), drive.until, drive.start + trip];
        ends.into_iter().find(|end| end.is_finite()).unwrap_or(drive.start)
    }

    /// When it last set off, if it has.
    pub fn set_off_at(&self, index: usize) -> Option<f64> {
        (self.drives[index] != IDLE).then_some(self.drives[index].start)
    }

    /// The time at which a switch that is thrown lapses.
    pub fn thrown_until(&self, level: &Level, switch: usize) -> Option<f64> {
        Some(self.drives[level.props.all.len() + switch].until).filter(|&until| until >= self.time())
    }

    /// The switches that are thrown for good, a bit for each.
    pub fn thrown(&self, level: &Level) -> u32 {
        let is_thrown = |&switch: &usize| self.thrown_until(level, switch) == Some(f64::INFINITY);
        (0..level.settings.switches.len()).filter(is_thrown).map(|switch| 1 << switch).sum()
    }

    /// The same, with those that will lapse.
    pub fn thrown_for_now(&self, level: &Level) -> u32 {
        let is_thrown = |&switch: &usize| self.thrown_until(level, switch).is_some();
        (0..level.settings.switches.len()).filter(is_thrown).map(|switch| 1 << switch).sum()
    }

    /// Once all that has been set off has run its course.
    pub fn settled(&self, level: &Level) -> Self {
        let last = (0..level.props.all.len()).map(|prop| self.last_change(level, prop)).fold(self.time(), f64::max);
        self.at(ticks_in(last) + 1)
    }

    /// The props that differ between two.
    pub fn differing<'a>(&'a self, other: &'a Self, level: &Level) -> impl Iterator<Item = usize> + 'a {
        let count = if Arc::ptr_eq(&self.drives, &other.drives) { 0 } else { level.props.all.len() };
        (0..count).filter(|&index| self.drives[index] != other.drives[index])
    }

    /// For a body that is coming, a door which has begun to open stays open.
    pub fn with_doors_held(&self, level: &Level) -> Self {
        let mut held = self.clone();
        for (index, prop) in level.props.all.iter().enumerate() {
            if matches!(prop.settings.when, When::Near(_)) && self.drives[index].until >= self.time() {
                held.set(index, Drive { until: f64::INFINITY, ..self.drives[index] });
            }
        }
        held
    }

    fn set(&mut self, index: usize, drive: Drive) {
        if self.drives[index] != drive {
            Arc::make_mut(&mut self.drives)[index] = drive;
        }
    }

    pub fn throw(&mut self, level: &Level, switch: usize) {
        let switches = &level.settings.switches;
        let (time, duration, props) = (self.time(), switches[switch].duration, &level.props.all);
        let until = if duration > 0.0 { time + duration } else { f64::INFINITY };
        // Which of several timed buttons was pressed tells one race against the door from another.
        let thrown = level.settings.namesakes(switch).filter(|&own| own == switch || duration == 0.0);
        for own in thrown.map(|own| props.len() + own) {
            self.set(own, self.drives[own].set_off(0.0, time, |_| until));
        }
        for (index, prop) in props.iter().enumerate().filter(|(_, prop)| prop.settings.is_worked_by(&switches[switch]))
        {
            self.set(index, self.drives[index].set_off(prop.track.trip, time, |_| until));
        }
    }

    /// Does to a prop whatever it waits for.
    pub fn set_off(&mut self, level: &Level, index: usize) {
        let (prop, drive, time) = (&level.props.all[index], self.drives[index], self.time());
        let (trip, wait, is_ready) = (prop.track.trip, prop.settings.wait, time >= self.rests_from(level, index));
        match prop.settings.when {
            When::Ridden if is_ready => self.set(index, drive.set_off(trip, time, |end| end + wait)),
            When::Crumbles(after) if is_ready => self.set(index, Drive { start: time, until: time + after }),
            When::Near(_) => self.set(index, drive.set_off(trip, time, |end| end.max(time + TICK) + wait)),
            When::Switch(_) => prop.switch.into_iter().for_each(|switch| self.throw(level, switch)),
            _ => {}
        }
    }

    /// For a body that is alone, and has just made a step.
    pub fn pass_tick(&mut self, mover: Mover, motion: &Motion) {
        self.tick += 1;
        self.notice(mover, motion);
    }

    /// Sets off whatever a body stands on, is near or touches.
    pub fn notice(&mut self, mover: Mover, motion: &Motion) {
        let (level, capsule) = (mover.level, mover.body.capsule_in(motion));
        if motion.is_dead {
            return;
        }
        let is_ridden = |prop: &Prop| matches!(prop.settings.when, When::Ridden | When::Crumbles(_));
        let ground =
            motion.ground.map(usize::from).filter(|&ground| motion.grounded && is_ridden(&level.props.all[ground]));
        let eye = capsule.feet + DVec3::Y * (capsule.height - capsule.radius);
        let is_neared = |&(_, prop): &(usize, &Prop)| {
            matches!(prop.settings.when, When::Near(within) if prop.gap_to_box(&Pose::STILL, &capsule) <= within)
                && (!prop.settings.sight || self.is_in_sight(mover, prop, eye))
        };
        let doors = (level.props.nearness > 0.0).then(|| capsule.bounds().grown(DVec3::splat(level.props.nearness)));
        let neared = doors.into_iter().flat_map(|bounds| level.props.near(&bounds)).filter(is_neared);
        let neared: SmallVec<[usize; 2]> = neared.map(|(index, _)| index).collect();
        ground.into_iter().chain(neared).for_each(|index| self.set_off(level, index));

        let is_touched =
            |&switch: &usize| level.settings.switches[switch].sphere().is_touched(mover.among(self), motion);
        let touched: SmallVec<[usize; 2]> = (0..level.settings.switches.len()).filter(is_touched).collect();
        touched.into_iter().for_each(|switch| self.throw(level, switch));
    }

    /// By the nearest point of where it rests, or by the middle of that.
    fn is_in_sight(&self, mover: Mover, prop: &Prop, eye: DVec3) -> bool {
        let is_clear = |to: DVec3| {
            let first = mover.among(self).hits(eye, to).first().map(|hit| hit.point);
            first.is_none_or(|point| prop.nearest_in_box(point).distance(point) < 1e-3)
        };
        is_clear(prop.nearest_in_box(eye)) || is_clear(prop.centre(&Pose::STILL))
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        self.drives.iter().flat_map(|drive| [drive.start, drive.until]).for_each(|time| hasher.number(time));
    }
}
