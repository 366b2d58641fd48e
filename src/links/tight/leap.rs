//! The ways to fly from one place at another: first those that the equations suggest, then a spread of others.

use super::hop::Place;
use super::source::ways_round;
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::links::Prover;
use crate::motion::{Body, Input, Motion, Sphere, TICK, Trial, ticks_in};
use crate::moves::{Leap, Move, Need};
use std::cell::{Cell, OnceCell};

/// From the navmesh, or the middle of a perch, to the farthest that a body stands out over an edge, in radii.
const BRINK: f64 = 2.0;
/// So many flights of the spread are tried, as long as one has come within so many radii.
const SPREADS: [(u32, f64); 3] = [(4, 3.0), (14, 2.3), (48, 1.5)];
/// The first of them keep to the line.
const STRAIGHT: u32 = 7;
/// Steps that fill a cube evenly (Roberts, 2018).
const STRIDES: DVec3 = DVec3::new(0.819_172_513, 0.671_043_607, 0.549_700_478);

pub struct Vault<'a, 'b> {
    prover: Prover<'a>,
    /// Fitted to the aim, and its body for the equations.
    leap: Leap,
    body: Body,
    /// Whether any try has hit a ceiling or a hazard.
    is_cramped: &'b Cell<bool>,
    from: Place,
    aim: DVec3,
    /// One to touch on the way. The flight is then followed to its end.
    mark: Option<Sphere>,
    direction: DVec2,
    distance: f64,
    /// Along the line, to where the ground ends.
    ahead: OnceCell<f64>,
    behind: OnceCell<f64>,
}

#[derive(Clone, Copy)]
struct Style {
    /// Of the take-off, in metres toward the aim.
    along: f64,
    /// A share of the run speed, or else whatever brings it down on the aim.
    speed: Option<f64>,
    /// From the line, in radians.
    turn: f64,
    jumps: bool,
    /// Ticks before air control is used.
    delay: u32,
    /// Metres to the left of the line at which it steers round something.
    aside: f64,
    /// Where there is too little floor for the whole run-up: the share of what there is that it runs.
    run: f64,
}

const PLAIN: Style = Style { along: 0.0, speed: None, turn: 0.0, jumps: true, delay: 0, aside: 0.0, run: 0.5 };

/// A flight that has come down.
pub struct Flown<'a> {
    pub from: Place,
    pub kind: Move,
    pub trial: Trial<'a>,
}

/// The farthest apart that two places can be, one `rise` above the other, for this body's jump to be worth trying.
pub fn range(body: &Body, rise: f64) -> Option<f64> {
    let is_too_deep = -rise > body.max_drop + body.radius;
    let flown = body.passing_times(body.jump_speed, rise - body.radius).filter(|_| !is_too_deep)?[1];
    Some(body.air_range(flown) + 2.0 * (BRINK - 0.25) * body.radius)
}

impl<'a> Vault<'a, '_> {
    /// By each of the body's leaps in turn. Gives the first flight that `accept` makes something of.
    pub fn find<T>(
        prover: Prover<'a>,
        from: Place,
        (aim, mark): (DVec3, Option<Sphere>),
        mut accept: impl FnMut(Flown<'a>) -> Option<T>,
    ) -> Option<T> {
        let (real, is_cramped) = (&prover.terrain.body, Cell::new(false));
        prover.by_each_leap().find_map(|prover| {
            let (way, slack) = (aim - from.at(), 2.0 * BRINK * real.radius + mark.map_or(0.0, |mark| mark.radius));
            let need = Need { distance: way.xz().length(), rise: way.y, slack, is_cramped: is_cramped.get() };
            prover.own_leap().may_help(real, need).then_some(())?;
            let (own, aim) = prover.own_leap().fitted(real, from.at(), aim);
            let (offset, (ahead, behind)) = ((aim - from.at()).xz(), Default::default());
            let (direction, distance, is_cramped) = (offset.normalize_or(DVec2::X), offset.length(), &is_cramped);
            let leap = Vault {
                prover,
                leap: own,
                body: own.body,
                is_cramped,
                from,
                aim,
                mark,
                direction,
                distance,
                ahead,
                behind,
            };
            let mut miss = f64::INFINITY;
            let mut try_out = |style: Style, miss: &mut f64| accept(leap.fly(style, miss)?);
            let suggested = leap.suggested().into_iter().find_map(|style| try_out(style, &mut miss));
            let is_promising = |index: u32, miss: f64| {
                // A longer flight that meets the face of a ledge falls back from farther off.
                let miss = (miss - mark.map_or(0.0, |mark| mark.radius)) / leap.body.radius
                    - f64::from(prover.leap > 0 && way.y > 0.0);
                // Few of the take-offs that come near an edge at the top of their arc also roll over it.
                let more = if leap.is_marginally_high() { 3 } else { 1 };
                // One that opens by running off an edge leaves little to choose.
                let most = SPREADS[if leap.leap.opener == Move::Drop { 1 } else { 2 }].0;
                SPREADS.iter().any(|&(count, near)| index <= (more * count).min(most) && miss < near)
            };
            let spread =
                (1..).map_while(|index| is_promising(index, miss).then(|| try_out(leap.spread(index), &mut miss)));
            suggested.or_else(|| spread.flatten().next())
        })
    }

    fn rise(&self) -> f64 {
        self.aim.y - self.from.at().y
    }

    /// When a jump is level with the aim, or as high as it gets: going up, then coming down.
    fn times(&self) -> [f64; 2] {
        self.body.passing_times(self.body.jump_speed, self.rise().min(0.999 * self.body.apex())).unwrap_or([0.0, TICK])
    }

    fn is_marginally_high(&self) -> bool {
        self.rise() > self.body.apex() - self.body.radius / 2.0
    }

    fn suggested(&self) -> Vec<Style> {
        let (Self { body, distance, .. }, [up, down], radius) = (self, self.times(), self.body.radius);
        let (range, mut styles) = (body.air_range(down), Vec::new());
        let fall = body.passing_times(0.0, self.rise() - radius).filter(|_| self.prover.leap == 0);
        let is_a_way_down = self.rise() < -radius || body.jump_speed == 0.0;
        let may_run_off = fall.is_some_and(|[_, time]| *distance < body.air_range(time) + 2.0 * BRINK * radius);
        let run_across = Some(Style { jumps: false, speed: Some(1.0), ..PLAIN })
            .filter(|_| may_run_off && self.rise() < radius / 2.0);
        if may_run_off && is_a_way_down {
            styles.push(Style { jumps: false, ..PLAIN });
        }
        if self.leap.opener == Move::Drop {
            return vec![Style { speed: Some(1.0), ..PLAIN }];
        }
        if body.jump_speed == 0.0 {
            styles.extend(run_across);
            return styles;
        }
        // A jump up must be level with the ledge before it gets there. What is lacking in range is shared by both ends.
        let least = if up > 0.0 { (2.2 * radius / (1.0 - up / down).max(0.01)).min(range + radius) } else { 0.0 };
        let along = if *distance > range.max(least) { (distance - range) / 2.0 } else { (distance - least).min(0.0) };
        styles.push(Style { along, ..PLAIN });
        if *distance > range - radius || self.rise() < -radius {
            styles.push(Style { along: BRINK * radius, ..PLAIN });
        }
        // Under a low ceiling, a short gap is better run over.
        styles.extend(run_across);
        for aside in ways_round(self.prover.terrain, self.from.at(), self.aim) {
            let from_behind = |back: f64| Style {
                along: -back,
                speed: Some(1.0),
                turn: libm::atan2(aside, back + radius / 2.0),
                aside,
                ..PLAIN
            };
            styles.extend([0.0, 2.0 * radius].map(from_behind));
        }
        styles
    }

    fn spread(&self, index: u32) -> Style {
        let (Self { body, distance, .. }, [_, down], radius) = (self, self.times(), self.body.radius);
        let [place, pace, side] = (STRIDES * f64::from(index) + 0.5).fract().to_array();
        let range = body.air_range(down);
        // At the top of its reach a jump gets up only at full tilt, by rolling over the edge.
        if self.is_marginally_high() && index % 2 == 1 {
            // An edge above the arc still catches a body that has begun to fall, and slows it enough for a post.
            let spell = if self.rise() > body.apex() { 0.6 } else { 0.4 };
            let span = body.run_speed * down * (0.6 + spell * pace) + radius * (0.8 + 1.2 * place);
            return Style { along: distance - span, speed: Some(1.0), run: side, ..PLAIN };
        }
        let is_far = *distance > range + radius;
        let farthest_back = (distance - range - 2.0 * radius).clamp(-2.0 * distance - 6.0 * radius, 1.5 * radius);
        let along = if is_far { BRINK * radius } else { farthest_back + (BRINK * radius - farthest_back) * place };
        let needed = ((distance - along) / down / body.run_speed).clamp(0.0, 1.0);
        // One that comes down short may be caught by the very edge, where there is no room to pass over that.
        let speed = match index % 3 {
            _ if is_far => 1.0,
            0 => needed * (1.0 - 2.0 * radius * pace / (distance - along).max(radius)).max(0.1),
            1 => 1.0,
            _ => needed + (1.0 - needed) * pace * pace,
        };
        let jumps = self.prover.leap > 0 || body.jump_speed > 0.0 && (self.rise() > -radius || index % 4 != 2);
        let is_curved = body.air_control > 0.0 && index.is_multiple_of(4);
        let widest = if is_curved { 1.5 } else { (2.0 * radius / distance).min(0.5) };
        Style {
            along,
            speed: Some(if jumps { speed } else { pace.max(0.05) }),
            turn: if index <= STRAIGHT && !is_curved && !is_far { 0.0 } else { (2.0 * side - 1.0) * widest },
            jumps,
            delay: if is_curved { (pace * down / 2.0 / TICK) as u32 } else { 0 },
            aside: 0.0,
            run: pace,
        }
    }

    /// The body at rest so far along the line, or as far as the ground goes.
    fn ready(&self, along: f64) -> Option<(Place, Trial<'a>)> {
        let (origin, mover) = (self.from.at().xz(), self.prover.terrain.mover());
        let from = match self.from {
            Place::Floor(spot) => {
                Place::Floor(self.prover.terrain.mesh.walk_toward(spot, origin + self.direction * along))
            }
            perch => perch,
        };
        let mut trial = from.ready(self.prover)?;
        let left = along - (trial.start.xz() - origin).dot(self.direction);
        if left.abs() > self.body.radius / 16.0 {
            let (known, way) = if left > 0.0 { (&self.ahead, self.direction) } else { (&self.behind, -self.direction) };
            let most =
                if left > 0.0 { 1.5 * BRINK * self.body.radius } else { self.run_up(1.0) + 6.0 * self.body.radius };
            let room = *known.get_or_init(|| mover.room_along(trial.start, way, most));
            let target = trial.start.xz() + way * room.min(left.abs());
            (trial.walk_to(target) && trial.is_footed()).then_some(())?;
        }
        Some((from, trial))
    }

    /// The metres that it takes to gather a share of the run speed.
    fn run_up(&self, share: f64) -> f64 {
        let speed = share * self.body.run_speed;
        self.body.inertia().map_or(0.0, |[acceleration, _]| speed * (speed / (2.0 * acceleration) + TICK))
    }

    /// `miss` is lowered to the nearest that the feet come to the aim.
    fn fly(&self, style: Style, miss: &mut f64) -> Option<Flown<'a>> {
        let (body, [_, down]) = (&self.body, self.times());
        let wanted = style.along - self.run_up(style.speed.unwrap_or(1.0));
        let (from, mut trial) = self.ready(wanted)?;
        let along = |feet: DVec3| (feet - self.from.at()).xz().dot(self.direction);
        let first = along(trial.motion.feet);
        let is_cramped = body.inertia().is_some() && first > wanted + body.radius;
        let take_off = if is_cramped { style.along.max(first * (1.0 - style.run)) } else { style.along };
        let behind_take_off = |feet: DVec3| take_off - along(feet);
        let gathering = if body.inertia().is_some() { behind_take_off(trial.motion.feet).max(0.0) } else { 0.0 };
        let (toward, apart) = (self.aim - trial.motion.feet).xz().normalize_and_length();
        let (flown, time) = match style.jumps {
            true => (apart - gathering, down),
            false => (apart - gathering - 1.5 * body.radius, (2.0 * (-self.rise()).max(0.01) / body.gravity).sqrt()),
        };
        let slowest = if style.jumps { 0.0 } else { 0.1 };
        let speed = style.speed.unwrap_or((flown / time / body.run_speed).clamp(slowest, 1.0));
        let (sin, cos) = libm::sincos(style.turn);
        let run = Input::toward(if apart > 1e-9 { toward.rotate(DVec2::new(cos, sin)) * speed } else { DVec2::ZERO });

        trial.mark = self.mark;
        while !self.leap.is_ready(&trial.motion) {
            trial.step(Input::default());
        }
        let mut footed = trial.motion.feet;
        if style.jumps {
            while gathering > 0.0 && behind_take_off(trial.motion.feet) > 0.0 {
                let next = trial.mover.step(trial.motion, run);
                if !next.grounded
                    || next.velocity.length() < 1e-3
                    || trial.mover.trespasses(next.feet)
                    || trial.is_lost()
                {
                    break;
                }
                trial.step(run);
            }
            footed = trial.motion.feet;
            trial.leap_to(&self.leap, run.steer, self.aim.xz().distance(footed.xz()), self.aim.y - footed.y);
        } else {
            let has_left = trial.run_off(run, gathering + 2.0 * BRINK * body.radius);
            (has_left && !trial.mover.trespasses(trial.motion.feet)).then_some(())?;
        }
        // Out over an edge the feet are lower than the floor, but a drop is as deep as it looks.
        let floor = trial.mover.support(footed).map_or(footed.y, |rest| rest.point.y.max(footed.y));
        trial.take_off = footed.with_y(if style.jumps { floor } else { floor.max(trial.motion.feet.y) });
        (trial.pads_ridden == 0).then_some(())?;
        let has_landed = self.glide(&mut trial, style, miss);
        self.is_cramped
            .update(|known| known || trial.motion.is_dead || trial.impact.is_some_and(|hit| hit.normal.y < -0.1));
        has_landed.then_some(())?;
        let kind = if style.jumps { self.leap.kind_of(&trial.script) } else { Move::Drop };
        Some(Flown { from, kind, trial })
    }

    /// Returns whether it has come down safely.
    fn glide(&self, trial: &mut Trial, Style { delay, aside, .. }: Style, miss: &mut f64) -> bool {
        let (body, steers_from) = (&self.body, trial.script.ticks() + delay);
        // One that takes much longer than a free flight would is sliding about in some groove.
        let free = body.passing_times(body.jump_speed, self.rise().min(0.0)).map_or(0.0, |[_, down]| down);
        let last_tick = if self.mark.is_some() {
            u32::MAX
        } else {
            trial.script.ticks()
                + ticks_in(
                    1.5 * free + 0.3 + if self.leap.needs_ledge { body.mantle_time + body.coyote_time } else { 0.0 },
                )
        };
        while trial.is_flying() {
            let Motion { feet, velocity, .. } = trial.motion;
            *miss = miss.min(feet.distance(self.aim));
            let lowest = match (self.mark, trial.touched) {
                (Some(mark), None) if !mark.is_stood_in => mark.centre.y - mark.radius - body.height,
                (Some(_), Some(_)) => f64::NEG_INFINITY,
                _ => self.aim.y - body.step_height - body.radius,
            };
            if trial.is_lost()
                || trial.script.ticks() > last_tick
                || (trial.is_sinking() && feet.y < lowest.max(trial.lowest_landing() - body.radius))
            {
                return false;
            }
            let aim = if trial.touched.is_some() { trial.start } else { self.aim };
            let steer = (body.air_control > 0.0 && trial.script.ticks() >= steers_from).then(|| {
                let (offset, left) = ((feet - self.from.at()).xz(), self.direction.perp());
                if aside != 0.0 && offset.dot(self.direction) < self.distance - body.radius {
                    let wanted = (self.direction * body.radius + left * (aside - offset.dot(left))).normalize();
                    return ((wanted * body.run_speed - velocity.xz()) / (body.air_control * TICK))
                        .clamp_length_max(1.0);
                }
                let steer = trial.steering(aim).map(|steer| (2.0 * steer).clamp_length_max(1.0));
                steer.unwrap_or((aim - feet).xz().normalize_or_zero())
            });
            trial.step(Input::toward(steer.unwrap_or_default()));
        }
        *miss = miss.min(trial.motion.feet.distance(self.aim));
        (trial.motion.is_held || trial.excess_drop().is_none()) && !trial.mover.trespasses(trial.motion.feet)
    }
}
