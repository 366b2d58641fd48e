//! The ticks on which the equations say that a hop will work.

use super::hop::{Hop, Scout, To, lead, walk_ticks, walk_time};
use super::stand::{Place, Stand};
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::level::Pose;
use crate::links::BRINK;
use crate::motion::{Body, TICK, ticks_in};
use crate::moves::{Leap, Move, Need};
use crate::navmesh::Terrain;

/// In radii: the farthest apart that two floors' navmeshes are, where a body walks from the one to the other.
const STEP_ACROSS: f64 = 3.6;
/// A tight hop comes down so many radii short of the navmesh, and counts on rolling over an edge that much higher.
const SHORT: f64 = 1.55;
const ROLL: f64 = 0.2;
/// As for any link, a leap may leave and land so many radii outside the navmesh.
const LEEWAY: f64 = 0.25;
/// Times that a flight's end is found again from its duration, and that from its end.
const ROUNDS: usize = 4;

/// A hop that should work.
#[derive(Clone, Copy)]
pub struct Chance {
    /// In its own frame: where it goes first, and is at rest on the tick `ready`.
    pub start: DVec3,
    pub ready: u32,
    /// Metres that it then runs before a leap, and the share of its speed at which it does.
    pub run: f64,
    pub share: f64,
    pub leap: Option<Leap>,
    /// In the frame of the prop `onto`: where it means to come down, and the nearest point of the navmesh there.
    pub aim: DVec3,
    pub end: DVec3,
    pub onto: Option<usize>,
    /// In seconds.
    pub arrives: f64,
}

/// Seconds that must pass before a hop is worth another look. They may be infinite.
pub enum Miss {
    OutOfRange(f64),
    Blocked(f64),
}

/// A flight that is solved for, as the body leaves a floor that moves.
pub struct Arc {
    pub leap: Leap,
    pub time: f64,
    /// What the body must do itself.
    pub way: DVec3,
}

impl Arc {
    /// Otherwise the metres by which the aim is too high.
    pub fn solve(body: &Body, leap: &Leap, [from, aim]: [DVec3; 2], drift: DVec3) -> Result<Self, f64> {
        let (leap, end) = leap.fitted(body, from, aim);
        let (climb, rise) = (leap.body.jump_speed + drift.y, end.y - from.y);
        let too_high = || rise - climb.max(0.0).powi(2) / (2.0 * leap.body.gravity);
        let [_, time] = leap.body.passing_times(climb, rise).ok_or_else(too_high)?;
        Ok(Self { leap, time, way: end - from - drift.with_y(0.0) * time })
    }
}

impl Scout<'_> {
    /// For a body that is ready on some tick.
    pub fn foresee(&self, stand: &Stand, hop: &Hop, tick: u32) -> Result<Chance, Miss> {
        self.spend(2);
        let (forecast, time) = (self.forecast(&stand.outlook), f64::from(tick) * TICK);
        let post = if let To::Post(post) = hop.to { Some(&self.timetable.posts[post as usize]) } else { None };
        let Some(end) = post.filter(|post| post.safe.is_none()).map(|post| post.feet) else {
            return self.chance(stand, hop, tick);
        };
        let is_free = |arrives: f64| match forecast.delay_at(end, arrives) {
            0.0 => Ok(()),
            delay => Err(Miss::Blocked(delay)),
        };
        // A walk's end is known beforehand, and is far quicker to look at than the way there.
        if !hop.leaps && matches!(stand.place, Place::Floor(_)) {
            is_free(time + walk_time(&self.terrain.body, stand.local.xz().distance(end.xz())))?;
            return self.chance(stand, hop, tick);
        }
        self.chance(stand, hop, tick).and_then(|chance| is_free(chance.arrives).map(|()| chance))
    }

    fn chance(&self, stand: &Stand, hop: &Hop, tick: u32) -> Result<Chance, Miss> {
        match (hop.to, stand.place) {
            (To::Post(post), Place::Floor(_)) if !hop.leaps => {
                self.on_foot(stand, self.timetable.posts[post as usize].feet, &[], tick)
            }
            (To::Passage(passage), _) => {
                let passage = self.passage(passage);
                let boarded = self.on_foot(stand, passage.start, &passage.path, tick)?;
                passage.throw.map_or(Ok(boarded), |throw| self.thrown_onto(stand, &throw, boarded))
            }
            (To::Mark(mark), Place::Deck(deck)) => {
                self.on_foot(stand, self.timetable.decks[deck as usize].mark(mark as usize), &[], tick)
            }
            (To::Sphere(switch), Place::Deck(deck)) => self.at_sphere(stand, hop, (deck, switch), tick),
            (To::Post(_) | To::Deck(_), _) => self.across(stand, hop, tick),
            _ => Ok(Chance { arrives: f64::from(tick) * TICK, ..self.staying(stand, tick) }),
        }
    }

    fn staying(&self, stand: &Stand, ready: u32) -> Chance {
        let (start, onto) = (stand.local, self.prop_of(stand.place));
        Chance { start, ready, run: 0.0, share: 1.0, leap: None, aim: start, end: start, onto, arrives: 0.0 }
    }

    /// A straight walk on its own floor, and then a path.
    fn on_foot(&self, stand: &Stand, aim: DVec3, path: &[DVec3], tick: u32) -> Result<Chance, Miss> {
        let (body, forecast, own) = (&self.terrain.body, self.forecast(&stand.outlook), self.prop_of(stand.place));
        let (time, walk) = (f64::from(tick) * TICK, walk_time(body, stand.local.xz().distance(aim.xz())));
        let span = walk + path.len().saturating_sub(1) as f64 * TICK;
        let way =
            |since: f64| match path.get(((since - walk) / TICK) as usize).or(path.last()).filter(|_| since >= walk) {
                Some(&feet) => feet,
                None => {
                    let local = if since < walk { stand.local.lerp(aim, since / walk) } else { aim };
                    self.pose(&stand.outlook, own, time + since).map_or(local, |pose| pose.apply(local))
                }
            };
        let fastest = path.windows(2).map(|pair| pair[0].distance(pair[1]) / TICK).fold(body.run_speed, f64::max);
        let carried = own.map_or(0.0, |own| self.terrain.level.props.all[own].track.top_speed);
        let mut props = forecast.around(Bounds::of(path.iter().copied().chain([way(0.0), way(walk)])));
        props.retain(|prop| Some(*prop) != own);
        match forecast.delay(&props, [time, span], [fastest + carried, carried], way) {
            0.0 => Ok(Chance { aim, end: aim, arrives: time + span, ..self.staying(stand, tick) }),
            delay => Err(Miss::Blocked(delay)),
        }
    }

    /// The place of its own floor nearest to a point that it can walk to by some tick.
    fn toward(&self, stand: &Stand, point: DVec2, tick: u32) -> DVec3 {
        let Place::Deck(deck) = stand.place else { return stand.local };
        let body = &self.terrain.body;
        let most = f64::from(tick.saturating_sub(stand.works.tick)) * TICK * body.run_speed;
        let (deck, is_slow) = (&self.timetable.decks[deck as usize], body.inertia().is_some());
        if is_slow { stand.local } else { stand.local.move_towards(deck.nearest(point), most) }
    }

    /// Metres of its own navmesh that lie some way from a place.
    fn room(&self, stand: &Stand, from: DVec3, way: DVec2, most: f64) -> f64 {
        match stand.place {
            Place::Deck(deck) => self.timetable.decks[deck as usize].room(from.xz(), way).min(most),
            Place::Floor(spot) => self
                .timetable
                .open
                .mesh
                .end_of_walk(spot, from.xz() + way * most)
                .map_or(0.0, |(_, end)| end.distance(from.xz())),
        }
    }

    fn at_sphere(
        &self,
        stand: &Stand,
        hop: &Hop,
        (deck, switch): (u32, Option<u32>),
        tick: u32,
    ) -> Result<Chance, Miss> {
        let (body, time) = (&self.terrain.body, f64::from(tick) * TICK);
        let (own, never) = (self.timetable.decks[deck as usize].prop, Miss::OutOfRange(f64::INFINITY));
        let (sphere, leap) = (self.sphere(switch), &self.terrain.leaps[self.terrain.highest]);
        let (Some(sphere), Some(pose)) = (sphere, self.pose(&stand.outlook, Some(own), time)) else {
            return Err(never);
        };
        let drift = self.drift(stand, Some(own), time, stand.local);
        let rise = (sphere.centre.y - pose.apply(stand.local).y - body.height / 2.0).max(0.0);
        let climb = if hop.leaps { leap.body.jump_speed + drift.y } else { 0.0 };
        let apex = climb.max(0.0).powi(2) / (2.0 * leap.body.gravity);
        // At the top of the jump, or when its middle is level with the sphere on the way down.
        let flight =
            leap.body.passing_times(climb, rise.min(0.999 * apex)).filter(|_| hop.leaps).map_or(0.0, |[_, down]| down);
        let aim = pose.undo(sphere.centre - drift.with_y(0.0) * flight);
        let start = match body.inertia() {
            Some(_) if !hop.leaps => self.timetable.decks[deck as usize].nearest(aim.xz()),
            _ => self.toward(stand, aim.xz(), tick),
        };
        let is_there = stand.works.tick + walk_ticks(body, start.xz().distance(stand.local.xz())) <= tick;
        // Every other try stays over the deck.
        let range = if hop.leaps && hop.failures % 2 == 1 { body.air_range(flight) } else { 0.0 };
        let highest = start.with_y(start.y + rise.min(apex)).move_towards(aim.with_y(start.y + rise.min(apex)), range);
        let gap = match sphere.is_stood_in {
            true => highest.distance(aim) - 0.9 * sphere.radius,
            false => body.capsule(highest).nearest_on_axis(aim).distance(aim) - 0.9 * (body.radius + sphere.radius),
        };
        if gap > 0.0 || !is_there || sphere.is_stood_in && hop.leaps {
            return Err(Miss::OutOfRange(self.closing_time(stand, [Some(own), None], tick, gap)));
        }
        let share =
            if hop.leaps { highest.xz().distance(start.xz()) / (flight * body.run_speed).max(1e-9) } else { 1.0 };
        let aim = if hop.leaps { aim } else { start };
        Ok(Chance {
            start,
            share: share.min(1.0),
            leap: hop.leaps.then_some(*leap),
            aim,
            end: start,
            arrives: time + flight,
            ..self.staying(stand, tick)
        })
    }

    /// The velocity of a place of a prop.
    fn drift(&self, stand: &Stand, prop: Option<usize>, time: f64, local: DVec3) -> DVec3 {
        let at = |time: f64| self.pose(&stand.outlook, prop, time).map(|pose| pose.apply(local));
        prop.and_then(|_| at(time + TICK).zip(at(time))).map_or(DVec3::ZERO, |(later, now)| (later - now) / TICK)
    }

    /// The least time in which a gap between two floors could close.
    fn closing_time(&self, stand: &Stand, props: [Option<usize>; 2], tick: u32, gap: f64) -> f64 {
        let (level, time) = (&*self.terrain.level, f64::from(tick) * TICK);
        let speed: f64 = props.iter().flatten().map(|&prop| level.props.all[prop].track.top_speed).sum();
        let changes = props.iter().flatten().map(|&prop| stand.outlook.next_change(level, prop, time));
        let (change, foresight) = (changes.fold(f64::INFINITY, f64::min), self.longest_flight());
        // A flight is aimed at where a prop will be, and takes with it whatever velocity a prop has just gained.
        let waiting = match change - time - foresight {
            idle if idle > 0.0 => idle,
            _ => (gap - speed * foresight).max(gap / 4.0) / (1.5 * speed).max(self.terrain.body.radius),
        };
        let across = if let Place::Deck(deck) = stand.place {
            self.timetable.decks[deck as usize].outline.iter().map(|at| at.distance(stand.local)).fold(0.0, f64::max)
        } else {
            0.0
        };
        let is_walking = tick <= stand.works.tick + walk_ticks(&self.terrain.body, across);
        if is_walking { waiting.min(gap / (self.terrain.body.run_speed + 1.5 * speed)) } else { waiting }.max(TICK)
    }

    pub fn longest_flight(&self) -> f64 {
        let body = self.terrain.at_its_utmost();
        body.jump_time(-body.max_drop.min(self.terrain.level.bounds().size().y)).unwrap_or(0.0)
    }

    /// From one floor to another, of which at least one is a prop's, or over a prop.
    fn across(&self, stand: &Stand, hop: &Hop, tick: u32) -> Result<Chance, Miss> {
        let (terrain, onto) = (self.terrain, self.destination(stand, hop.to).0);
        let run = Leap { body: Body { jump_speed: 0.0, ..terrain.body }, ..terrain.leaps[0] };
        let is_of_use = |leap: &&Leap| leap.opener != Move::Drop && leap.body.jump_speed > 0.0;
        let (mut least, mut skipped, mut first) = (f64::INFINITY, 0, None);
        for leap in terrain.leaps.iter().filter(is_of_use).filter(|_| hop.leaps).chain((!hop.leaps).then_some(&run)) {
            match self.aimed(stand, hop, (leap, onto), tick) {
                // Each failure gives a later leap its turn.
                Ok(found) if skipped < hop.failures as usize % terrain.leaps.len() => {
                    (first, skipped) = (first.or(Some(found)), skipped + 1)
                }
                Ok(found) => return self.unless_blocked(stand, found),
                Err(gap) => least = least.min(gap),
            }
        }
        let out_of_range =
            || Miss::OutOfRange(self.closing_time(stand, [self.prop_of(stand.place), onto], tick, least.min(1e6)));
        first.map_or_else(|| Err(out_of_range()), |found| self.unless_blocked(stand, found))
    }

    /// With its flight, or else the metres by which it falls short.
    fn aimed(
        &self,
        stand: &Stand,
        hop: &Hop,
        (leap, onto): (&Leap, Option<usize>),
        tick: u32,
    ) -> Result<(Chance, Flight), f64> {
        let (body, radius, own) = (&self.terrain.body, self.terrain.body.radius, self.prop_of(stand.place));
        let pose_at = |prop: Option<usize>, time: f64| self.pose(&stand.outlook, prop, time).ok_or(radius);
        let deck = if let To::Deck(deck) = hop.to { Some(&self.timetable.decks[deck as usize]) } else { None };
        let end_near = |there: &Pose, point: DVec3| match (hop.to, deck) {
            (_, Some(deck)) if hop.failures % 4 == 3 => deck.mark(hop.failures as usize / 4),
            (_, Some(deck)) => deck.nearest(there.undo(point).xz()),
            (To::Post(post), _) => self.timetable.posts[post as usize].feet,
            _ => stand.local,
        };
        let (ready, short) = (f64::from(tick) * TICK, if self.is_tight && hop.leaps { SHORT * radius } else { 0.0 });
        let (mut start, mut from, mut drift) = (stand.local, pose_at(own, ready)?.apply(stand.local), DVec3::ZERO);
        let (mut run, mut speed, mut leaves, mut flight, mut found) = (0.0, body.run_speed, ready, 0.0, None);
        let mut is_stretched = false;
        for round in 0..ROUNDS {
            let (here, there) = (pose_at(own, leaves)?, pose_at(onto, leaves + flight)?);
            let end = end_near(&there, from + drift * flight);
            let seen = here.undo(there.apply(end) - drift.with_y(0.0) * flight);
            let rise = seen.y - stand.local.y;
            // A jump up must be level with the ledge before it gets there.
            let times = leap
                .body
                .passing_times(leap.body.jump_speed + drift.y, rise)
                .filter(|_| hop.leaps && rise > body.step_height && !leap.needs_ledge);
            let least = times
                .filter(|_| body.air_control == 0.0)
                .map_or(0.0, |[up, down]| 2.2 * radius / (1.0 - up / down).max(0.2));
            let away = (stand.local - seen).xz().normalize_or_zero();
            start = self.toward(stand, seen.xz() + away * least, tick);
            let (way, apart) = (seen - start).xz().normalize_and_length();
            let inner = if body.inertia().is_some() || !hop.leaps { self.room(stand, start, way, apart) } else { 0.0 };
            run = match hop.leaps {
                true => (inner + if self.is_tight { lead(body) } else { f64::from(is_stretched) * LEEWAY * radius })
                    .min((apart - least.max(4.0 * radius)).max(0.0)),
                false => (inner + BRINK * radius).min(apart),
            };
            speed = body
                .inertia()
                .map_or(body.run_speed, |[acceleration, _]| (2.0 * acceleration * run).sqrt().min(body.run_speed));
            leaves = ready
                + run / body.run_speed
                + body.inertia().map_or(0.0, |[acceleration, _]| {
                    speed / acceleration - speed * speed / (2.0 * acceleration * body.run_speed)
                });
            let take_off = start + plan::lift(way * run, 0.0);
            (from, drift) = (pose_at(own, leaves)?.apply(take_off), self.drift(stand, own, leaves, take_off));
            let far = there.apply(end);
            let aim = far.move_towards(from.with_y(far.y), short.min(far.xz().distance(from.xz()) / 2.0));
            let (step, depth) =
                (body.step_height + if self.is_tight { 0.0 } else { -1e-3 }, from.y - far.y - body.max_drop);
            let (arc, gap) = if !hop.leaps && from.y - far.y <= step {
                let arc = Arc { leap: *leap, time: (apart - run) / body.run_speed, way: far - from };
                let gap = (apart - inner - STEP_ACROSS * radius - if deck.is_some() { 0.0 } else { radius })
                    .max(far.y - from.y - step);
                (arc, gap)
            } else {
                let roll = DVec3::Y * if short > 0.0 { ROLL * radius } else { -radius / 16.0 };
                let arc = match Arc::solve(body, leap, [from, aim - roll], drift) {
                    Err(gap) if round + 1 < ROUNDS && gap < body.height && onto.is_some() => {
                        flight = (leap.body.jump_speed + drift.y).max(0.0) / leap.body.gravity;
                        found = Some(Err(gap));
                        continue;
                    }
                    solved => solved.map_err(|gap| gap.max(1e-3))?,
                };
                let range = Body { run_speed: speed, ..*body }.air_range(arc.time);
                let leeway = if hop.leaps && !self.is_tight { LEEWAY * radius } else { 0.0 };
                is_stretched |= arc.way.xz().length() > range;
                let gap = (arc.way.xz().length() - range - leeway).max(least.min(range) - 0.1 * radius - apart - short);
                // What is right under an edge is not fallen onto from there.
                (arc, gap.max(if hop.leaps || apart > run { f64::NEG_INFINITY } else { radius / 4.0 }))
            };
            let (gap, is_settled) = (gap.max(depth), (arc.time - flight).abs() < TICK / 4.0 || own.or(onto).is_none());
            flight = arc.time;
            found = Some(if gap > 0.0 { Err(gap) } else { Ok((arc, end, there.undo(aim), there)) });
            if is_settled || round > 0 && gap > body.height + drift.length() * flight {
                break;
            }
        }
        let (arc, mut end, mut aim, there) = found.unwrap_or(Err(radius))?;
        let need = Need {
            distance: arc.way.xz().length() + 2.0 * radius,
            rise: there.apply(aim).y - from.y,
            slack: 2.0 * radius,
            is_cramped: hop.failures > 0,
        };
        (!hop.leaps || leap.may_help(body, need)).then_some(()).ok_or(radius)?;
        let mut way = arc.way.xz();
        // What range it has to spare takes it on toward its goal.
        if let Some(deck) = deck.filter(|_| hop.leaps && !leap.needs_ledge && hop.failures.is_multiple_of(2)) {
            let seat = if let To::Deck(index) = hop.to { self.seat_on(index).flatten() } else { None };
            let onward = self.goal.map_or(deck.centre, |goal| deck.nearest(there.undo(goal).xz()));
            let onward = seat.map_or(onward, |(_, at)| at);
            let spare = Body { run_speed: speed, ..*body }.air_range(flight) - way.length();
            let moved = aim.move_towards(onward, (0.95 * spare).max(0.0));
            way += there.rotate(moved - aim).xz();
            (aim, end) = (moved, deck.nearest(moved.xz()));
        }
        let share = if flight > 0.0 && (hop.leaps || from.y - there.apply(aim).y > body.step_height) {
            (way.length() / flight / body.run_speed).clamp(if hop.leaps { 0.0 } else { 0.1 }, 1.0)
        } else {
            1.0
        };
        let arrives = leaves + flight + if hop.leaps { 0.0 } else { run / body.run_speed * (1.0 / share - 1.0) };
        let chance =
            Chance { start, ready: tick, run, share, leap: hop.leaps.then_some(*leap), aim, end, onto, arrives };
        let climb = if hop.leaps { arc.leap.body.jump_speed + drift.y } else { 0.0 };
        let gravity = if hop.leaps || share < 1.0 || from.y - there.apply(aim).y > body.step_height {
            arc.leap.body.gravity
        } else {
            0.0
        };
        Ok((
            chance,
            Flight {
                from,
                velocity: plan::lift(way / flight.max(TICK) + drift.xz(), climb),
                gravity,
                times: [leaves, flight],
                end: there.apply(end),
            },
        ))
    }

    fn unless_blocked(&self, stand: &Stand, (chance, flight): (Chance, Flight)) -> Result<Chance, Miss> {
        let (Terrain { level, body, .. }, forecast) = (self.terrain, self.forecast(&stand.outlook));
        let (span, own) = (flight.times[1], self.prop_of(stand.place));
        let feet = |since: f64| flight.from + (flight.velocity - DVec3::Y * flight.gravity * since / 2.0) * since;
        // Low down, since a head that meets a ceiling may still get there.
        let sight = DVec3::Y * (body.step_height + body.radius).min(body.least_height());
        let top = if flight.gravity > 0.0 {
            feet((flight.velocity.y / flight.gravity).clamp(0.35 * span, span))
        } else {
            flight.from
        };
        let is_in_view = |middle: DVec3| {
            level.is_clear(flight.from + sight, middle + sight) && level.is_clear(middle + sight, flight.end + sight)
        };
        if !is_in_view(top)
            && !is_in_view(flight.from)
            && !is_in_view(flight.end.with_y(flight.end.y.max(flight.from.y)).with_x(top.x).with_z(top.z))
        {
            let wait = self.closing_time(stand, [own, chance.onto], chance.ready, body.radius);
            return Err(Miss::OutOfRange(wait.max(3.0 * TICK)));
        }
        let mut props = forecast.around(Bounds::of([flight.from, top, flight.end]));
        props.retain(|prop| Some(*prop) != own && Some(*prop) != chance.onto);
        let speed = flight.velocity.length() + flight.gravity * span / 2.0;
        let drift = if own.or(chance.onto).is_some() { speed } else { 0.0 };
        match forecast.delay(&props, flight.times, [speed, drift], feet) {
            0.0 => Ok(chance),
            // The next hop that it makes goes another way, so this says little about how long that must wait.
            delay if own.or(chance.onto).is_some() => Err(Miss::Blocked(delay.min(f64::from(ticks_in(0.1)) * TICK))),
            delay => Err(Miss::Blocked(delay)),
        }
    }
}

/// A hop's way through the air, or over a crack.
struct Flight {
    from: DVec3,
    velocity: DVec3,
    gravity: f64,
    /// Its start, and how long it takes.
    times: [f64; 2],
    end: DVec3,
}
