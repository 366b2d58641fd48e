//! Makes a hop with the mover, among the props.

use super::chance::{Arc, Chance};
use super::hop::{Hop, Scout, To, walk_ticks, walk_time};
use super::stand::{Place, Stand};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::motion::{Input, Motion, Script, TICK, Trial, Works, stopping_speed, ticks_in};
use crate::moves::Leap;

/// Ticks without coming nearer, after which a walk has failed.
const PATIENCE: u32 = 6;
/// Seconds for which a body that can stay no longer does nothing, at the least.
const ADRIFT: f64 = 0.25;

/// A hop that has been made.
pub struct Made {
    pub motion: Motion,
    pub works: Works,
    pub script: Script,
    /// The tick on which it touched the scout's mark.
    pub touched: Option<u32>,
    /// Where it waited, for how many ticks, and whether that was before all else.
    pub wait: (DVec3, u32, bool),
}

/// A trial that keeps to the rules of a route.
struct Going<'a> {
    scout: &'a Scout<'a>,
    trial: Trial<'a>,
}

impl Going<'_> {
    fn time(&self) -> f64 {
        self.trial.works.as_ref().map_or(0.0, Works::time)
    }

    /// Where a place of a prop, or of the floor, is so many seconds on.
    fn locate(&self, prop: Option<usize>, local: DVec3, ahead: f64) -> Option<DVec3> {
        Some(self.scout.pose(self.trial.works.as_ref()?, prop, self.time() + ahead)?.apply(local))
    }

    fn drift(&self) -> DVec3 {
        let Motion { ground, feet, .. } = self.trial.motion;
        ground.map_or(DVec3::ZERO, |ground| self.trial.now().velocity_of(ground.into(), feet))
    }

    fn step(&mut self, input: Input) -> Option<()> {
        let was_aloft = self.trial.motion.is_aloft();
        self.trial.step(input);
        self.check(was_aloft)
    }

    fn check(&self, was_aloft: bool) -> Option<()> {
        let (trial, motion) = (&self.trial, &self.trial.motion);
        self.scout.spend(4);
        let is_too_deep = was_aloft && motion.grounded && trial.excess_drop().is_some();
        let trespasses = motion.grounded && trial.mover.level.is_forbidden(motion.feet);
        (!trial.is_lost() && !is_too_deep && !trespasses).then_some(())
    }

    fn steer_in_flight(&self, aim: DVec3) -> Input {
        Input::toward(self.trial.steering(aim).map_or(DVec2::ZERO, |steer| (2.0 * steer).clamp_length_max(1.0)))
    }

    /// Walks straight at a place, at some share of its speed, and stops there, or wherever it lands after a fall.
    fn go_to(&mut self, prop: Option<usize>, local: DVec3, share: f64) -> Option<()> {
        let body = self.trial.mover.body;
        let (mut nearest, mut stalled, mut left_from) = (f64::INFINITY, 0, self.trial.motion.feet.y);
        let first = self.locate(prop, local, 0.0)?.distance(self.trial.motion.feet);
        let last_tick = self.trial.script.ticks() + ticks_in(3.0 * walk_time(body, first) / share + 1.5);
        while self.trial.script.ticks() < last_tick && !self.trial.motion.is_held {
            let (motion, target) = (self.trial.motion, self.locate(prop, local, TICK)?);
            if !motion.grounded {
                (motion.feet.y > target.y - body.height).then_some(())?;
                self.step(self.steer_in_flight(target))?;
                continue;
            }
            let (way, left) = (target - motion.feet - self.drift() * TICK).xz().normalize_and_length();
            let has_fallen = std::mem::replace(&mut left_from, motion.feet.y) - motion.feet.y
                > body.step_height - self.drift().y.min(0.0) * TICK;
            // A floor that moves under a place which does not gives no rest there.
            let is_overlaid = motion.ground.map(usize::from) != prop && left < body.radius / 8.0;
            if left < 1e-7 || has_fallen || is_overlaid {
                return self.brake();
            }
            let is_nearer = left < nearest - 0.05 * motion.velocity.length() * TICK - 1e-9;
            (nearest, stalled) = (nearest.min(left), if is_nearer { 0 } else { stalled + 1 });
            let braking = body.inertia().map(|[_, braking]| braking);
            if stalled > PATIENCE + braking.map_or(0, |braking| ticks_in(body.run_speed / braking)) {
                return (left < body.radius / 2.0).then_some(()).and_then(|()| self.brake());
            }
            let speed = braking.map_or(left / TICK, |braking| stopping_speed(left, 0.9 * braking));
            self.step(Input::toward(way * (speed / body.run_speed).min(share)))?;
        }
        None
    }

    fn brake(&mut self) -> Option<()> {
        while !self.trial.is_settled() {
            (!self.trial.motion.is_held).then_some(())?;
            self.step(Input::default())?;
        }
        Some(())
    }

    /// The flight to a place of a prop, from where the body will be once its floor has moved.
    fn solve(&self, leap: &Leap, chance: &Chance, time: f64) -> Option<(Arc, DVec3)> {
        let (drift, body) = (self.drift(), self.trial.mover.body);
        let (from, mut time, mut solved) = (self.trial.motion.feet, time, None);
        for _ in 0..4 {
            let aim = self.locate(chance.onto, chance.aim, time)?;
            let lowered = |by: f64| Arc::solve(body, leap, [from, aim - DVec3::Y * by], drift);
            let arc = lowered(0.0).or_else(|too_high| lowered(too_high + 1e-3)).ok()?;
            (time, solved) = (arc.time, Some((arc, aim)));
        }
        solved
    }

    fn leap(&mut self, leap: &Leap, chance: &Chance, is_aimed: bool) -> Option<()> {
        let (body, flight) = (self.trial.mover.body, (chance.arrives - self.time()).min(leap.body.jump_time(0.0)?));
        let steer = |going: &Self| {
            let (arc, aim) = going.solve(leap, chance, flight)?;
            let share = if is_aimed { arc.way.xz().length() / arc.time / body.run_speed } else { chance.share };
            let way =
                if is_aimed { arc.way } else { going.locate(chance.onto, chance.aim, 0.0)? - going.trial.motion.feet };
            Some((way.xz().normalize_or_zero() * share.min(1.0), arc, aim))
        };
        let mut run = 0.0;
        while run < chance.run {
            let way = steer(self)?.0.normalize_or_zero();
            let stride = body.run_speed * TICK;
            let full = Input::toward(
                way * if body.inertia().is_some() {
                    chance.share.max(0.1)
                } else {
                    ((chance.run - run) / stride).min(1.0)
                },
            );
            // The last part of the run may be out over the edge, where every bit counts.
            let is_footed =
                |input: &Input| self.trial.mover.may_spring(&self.trial.now().step(self.trial.motion, *input));
            let shorter = [1.0, 0.5, 0.25].map(|part| Input::toward(full.steer * part));
            let Some(input) = shorter.into_iter().take(if body.inertia().is_some() { 1 } else { 3 }).find(is_footed)
            else {
                break;
            };
            self.step(input)?;
            let gained = self.trial.motion.velocity.xz().length() * TICK;
            run += if gained > 1e-6 { gained + 1e-9 } else { f64::INFINITY };
        }
        (leap.is_ready(&self.trial.motion)).then_some(())?;
        let (steer, arc, aim) = steer(self)?;
        let (from, lands) = (self.trial.motion.feet, self.time() + arc.time);
        self.trial.leap_to(&arc.leap, steer, (aim - from).xz().length(), if is_aimed { arc.way.y } else { 0.0 });
        self.check(false)?;
        while !self.trial.motion.grounded {
            let is_late = self.time() > lands + arc.time / 2.0 + 0.5 + body.mantle_time;
            let is_low = self.trial.is_sinking() && self.trial.motion.feet.y < aim.y - body.height;
            (!self.trial.motion.is_held && !(is_aimed && (is_late || is_low))).then_some(())?;
            let home = (!is_aimed && self.trial.touched.is_some())
                .then(|| self.locate(chance.onto, chance.end, 0.0))
                .flatten();
            self.step(if is_aimed {
                self.steer_in_flight(aim)
            } else {
                home.map_or_else(Input::default, |home| self.steer_in_flight(home))
            })?;
        }
        self.brake()
    }

    /// From the very edge of a floor to its navmesh.
    fn step_in(&mut self) -> Option<()> {
        let (place, local, outside) = self.scout.place_of(&self.trial.motion, self.trial.works.as_ref()?)?;
        match place {
            _ if outside <= self.trial.mover.body.radius / 4.0 => Some(()),
            Place::Floor(spot) => self.go_to(None, spot.at, 1.0),
            Place::Deck(deck) => self.go_to(
                self.scout.prop_of(place),
                self.scout.timetable.decks[deck as usize].nearest(local.xz()),
                1.0,
            ),
        }
    }
}

impl<'a> Scout<'a> {
    fn going(&'a self, motion: Motion, works: &Works) -> Going<'a> {
        let mut kept = Trial::new(self.terrain.mover().among(works), motion).keep();
        kept.mark = self.mark;
        Going { scout: self, trial: kept.resume(self.terrain.mover()) }
    }

    /// It waits on a `seat` of its deck, if it has the time.
    pub fn make(&'a self, stand: &Stand, hop: &Hop, chance: &Chance, seat: Option<DVec3>) -> Option<Made> {
        let (body, own) = (&self.terrain.body, self.prop_of(stand.place));
        let ticks = |from: DVec3, to: DVec3| walk_ticks(body, from.xz().distance(to.xz()));
        let has_time =
            |seat: &DVec3| stand.works.tick + ticks(stand.local, *seat) + ticks(*seat, chance.start) + 2 < chance.ready;
        let seated = seat.filter(has_time).and_then(|seat| {
            let mut going = self.going(stand.motion, &stand.works);
            going.go_to(own, seat, 1.0)?;
            let seated = self.stand(going.trial.motion, going.trial.works.clone()?)?;
            (seated.until >= f64::from(chance.ready) * TICK && seated.place == stand.place)
                .then(|| (seated, going.trial.script.clone()))
        });
        let (from, mut script) =
            seated.as_ref().map_or((stand, Script::default()), |(seated, script)| (seated, script.clone()));
        let leaves = chance.ready.saturating_sub(ticks(from.local, chance.start)).max(from.works.tick);
        let ((motion, works), wait) = (self.waited(from, leaves)?, leaves - from.works.tick);
        let (mut going, is_first) = (self.going(motion, &works), script.ticks() == 0);
        script.hold(Input::default(), wait);
        if chance.start != from.local {
            going.go_to(own, chance.start, 1.0)?;
        }
        match (hop.to, &chance.leap) {
            (To::Adrift, _) => {
                (0..ticks_in(ADRIFT)).try_for_each(|_| going.step(Input::default())).and_then(|()| going.brake())
            }
            (To::Sphere(_), Some(leap)) => going.leap(leap, chance, false),
            (To::Sphere(_), None) => going.step(Input::default()),
            (To::Passage(passage), _) => {
                going.go_to(None, chance.aim, 1.0)?;
                self.passage(passage).script.inputs().try_for_each(|input| going.step(input))?;
                while self.passage(passage).throw.is_some() && going.trial.is_flying() {
                    let aim = going.locate(chance.onto, chance.end, (chance.arrives - going.time()).max(0.0))?;
                    (going.time() < chance.arrives + 1.0).then_some(())?;
                    going.step(going.steer_in_flight(aim))?;
                }
                going.brake()
            }
            (_, Some(leap)) => going.leap(leap, chance, true),
            (_, None) => going.go_to(chance.onto, chance.end, chance.share),
        }?;
        if hop.to != To::Adrift || stand.motion.ground != going.trial.motion.ground {
            going.step_in()?;
        }
        let trial = going.trial;
        script.append(&trial.script);
        let touched = trial.touched.map(|tick| leaves + tick);
        (script.ticks() > 0).then_some(Made {
            motion: trial.motion,
            works: trial.works.clone()?,
            script,
            touched,
            wait: (motion.feet, wait, is_first),
        })
    }
}
