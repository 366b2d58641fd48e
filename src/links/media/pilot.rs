//! How a body is steered in a medium, and the ways that it tries into one and out of one.

use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::links::Prover;
use crate::links::encores::{encores, encores_now};
use crate::motion::{Input, TICK, Trial};
use crate::moves::{Move, Need};

/// Ticks without coming nearer, after which it gives up.
const PATIENCE: u32 = 6;
/// The upward shares with which it pushes off for a floor that is not below it.
const SLANTS: [f64; 2] = [0.6, 0.9];
/// The shares of the run speed at which it runs in.
const RUNS: [f64; 2] = [1.0, 0.3];
/// The most further moves that are tried on one way out.
const ENCORES: usize = 8;

impl Trial<'_> {
    /// How far a tick takes it in the medium that it is in, if it is in one.
    pub fn stroke(&self) -> Option<f64> {
        let (medium, _) = self.mover.posed(&self.motion, &Input::default()).medium_at(self.motion.feet)?;
        Some((medium.speed)(self.mover.body) * TICK)
    }

    /// Goes straight to a point, sliding round what it meets. Returns whether it has got there, or touched its mark.
    pub fn glide_to(&mut self, target: DVec3) -> bool {
        let (mut way, mut nearest, mut stalled) = (DVec3::ZERO, f64::INFINITY, 0);
        let mut stroke = self.stroke().unwrap_or(0.0);
        loop {
            let offset = target - self.motion.feet;
            if offset.length() < 1e-9 || self.touched.is_some() {
                return true;
            }
            stalled = if nearest - offset.length() > stroke / 16.0 { 0 } else { stalled + 1 };
            if stalled > PATIENCE || stroke == 0.0 || self.is_lost() {
                return false;
            }
            // The same input is kept for as long as it does, so that the script stays short.
            let wanted = (offset / stroke).clamp_length_max(1.0);
            (way, nearest) = (if wanted.distance(way) < 1e-6 { way } else { wanted }, nearest.min(offset.length()));
            self.step(Input::along(way));
            let is_as_asked = (self.motion.velocity * TICK).distance(way * stroke) < 1e-9;
            stroke = if is_as_asked { stroke } else { self.stroke().unwrap_or(stroke) };
        }
    }

    /// Straight up or down toward a height, for as far as it stays held.
    fn level_with(&mut self, height: f64) {
        while let Some(stroke) = self.stroke().filter(|_| !self.is_lost() && self.touched.is_none()) {
            let (before, share) = (self.motion.feet, ((height - self.motion.feet.y) / stroke).clamp(-1.0, 1.0));
            let below = before + DVec3::Y * share * stroke;
            if share.abs() < 1e-6
                || share < 0.0 && self.mover.posed(&self.motion, &Input::default()).medium_at(below).is_none()
            {
                return;
            }
            self.step(Input::along(DVec3::Y * share));
            if (self.motion.feet.y - before.y).abs() < stroke / 16.0 || share < 0.0 && self.motion.grounded {
                return;
            }
        }
    }
}

/// Pushes off toward a point until it is out of the medium. Gives that, and then the ways that part from it by a
/// further move.
fn crawl<'a>(mut trial: Trial<'a>, aim: DVec3, slant: f64) -> impl Iterator<Item = Trial<'a>> {
    let (body, (heading, distance)) = (trial.mover.body, (aim - trial.motion.feet).xz().normalize_and_length());
    let push = Input::along(plan::lift(heading * (1.0 - slant * slant).sqrt(), slant));
    let (mut others, mut stalled, from) = (Vec::new(), 0, trial.motion.feet.xz());
    let mut been = Bounds::of([trial.motion.feet]);
    while let Some(stroke) = trial.stroke().filter(|_| stalled < PATIENCE && !trial.is_lost()) {
        let before = trial.motion;
        let is_there = trial.is_footed() && aim.y - before.feet.y <= body.step_height + body.radius / 2.0;
        if is_there
            || trial.mover.launcher_at(&before).is_some()
            || from.distance(before.feet.xz()) > distance + body.radius
        {
            break;
        }
        if others.is_empty() && aim.y > before.feet.y {
            others.extend(encores_now(&trial, heading).filter(|other| !other.motion.acted.facts().lifts));
        }
        // On the bottom it wades, which takes it up steps.
        trial.step(if before.grounded && before.is_held { Input::toward(heading) } else { push });
        // It may bob up and down against a wall for ever, so only new ground counts.
        let is_new = !been.grown(DVec3::splat(stroke / 16.0)).holds(&Bounds::of([trial.motion.feet]));
        (been, stalled) = (been.with(trial.motion.feet), if is_new { 0 } else { stalled + 1 });
    }
    let (steer, pushed_off) =
        (if aim.y > trial.motion.feet.y - body.radius { heading } else { DVec2::ZERO }, trial.clone());
    let farther =
        std::iter::once(pushed_off).filter(Trial::is_flying).flat_map(move |trial| encores(&trial, heading, ENCORES));
    trial.fly(steer, |_| false);
    std::iter::once(trial).chain(others).chain(farther)
}

/// The tries at getting from a node to a point, the simplest first. Each has come down, or is lost, or is held again.
pub fn leave<'a>(prover: Prover<'a>, start: Trial<'a>, aim: DVec3) -> impl Iterator<Item = Trial<'a>> {
    let (body, way) = (&prover.terrain.body, aim - start.motion.feet);
    let (distance, speed) = (way.xz().length(), start.stroke().map_or(body.run_speed, |stroke| stroke / TICK));
    let levelled = move |height: f64| {
        let mut trial = start.clone();
        trial.level_with(height);
        trial
    };
    // Across a gap, it sets out from as much higher as it will fall on the way.
    let fall = (body.gravity / 2.0 * (distance / speed).powi(2)).min(body.max_drop - body.radius);
    // A little under a floor, so that it comes to stand on that.
    let (level, highest) = (levelled(aim.y - if way.y < 0.0 { body.radius / 4.0 } else { 0.0 }), levelled.clone());
    let starts = std::iter::once(level)
        .chain(std::iter::once(aim.y + fall).filter(move |_| distance > 3.0 * body.radius).map(levelled));
    let crawls = starts.flat_map(move |trial| {
        let way = (aim - trial.motion.feet).normalize_or_zero();
        let slants = if trial.motion.feet.y - aim.y < body.radius / 2.0 { SLANTS } else { [way.y, 0.5] };
        slants.into_iter().flat_map(move |slant| crawl(trial.clone(), aim, slant))
    });
    let leaps = std::iter::once(aim.y.max(aim.y - way.y) + body.height).map(highest).flat_map(move |mut trial| {
        trial.step(Input::along(plan::lift(way.xz().normalize_or_zero(), 0.0)));
        let may_jump = trial.mover.posed(&trial.motion, &Input::default()).may_spring(&trial.motion);
        leaps_at(prover, trial, aim).take_while(move |_| may_jump)
    });
    crawls.chain(leaps).map(move |mut trial| {
        trial.fly(DVec2::ZERO, |_| false);
        let is_beside =
            (trial.motion.feet.y - aim.y).abs() < body.step_height + trial.motion.feet.xz().distance(aim.xz());
        let is_off_mesh = || prover.terrain.spot_underfoot(trial.motion.feet, 0.0).is_none();
        if trial.is_footed() && is_beside && trial.touched.is_none() && is_off_mesh() {
            trial.walk_to(aim.xz());
        }
        trial.brake();
        trial
    })
}

fn leaps_at<'a>(prover: Prover<'a>, start: Trial<'a>, aim: DVec3) -> impl Iterator<Item = Trial<'a>> {
    let (body, way, is_held) = (&prover.terrain.body, aim - start.motion.feet, start.motion.is_held);
    let may_help = move |own: &Prover| {
        let (distance, slack, leap) = (way.xz().length(), 2.0 * body.radius, own.own_leap());
        let is_in_range = own.leaper().jump_range(way.y - slack).is_some_and(|range| distance <= range + slack);
        let is_open = !is_held || leap.opener == Move::Jump;
        is_in_range && is_open && leap.may_help(body, Need { distance, rise: way.y, slack, is_cramped: true })
    };
    let lates = [false, true].into_iter().take(1 + usize::from(body.air_control > 0.0));
    let tries = prover.by_each_leap().filter(may_help).flat_map(move |own| lates.clone().map(move |late| (own, late)));
    tries.filter_map(move |(own, late)| own.leap_from(start.clone(), None, aim, late).ok())
}

/// The tries at getting from rest to a point in a medium, the simplest first. Each may pass through it and go on.
pub fn ways_in<'a>(prover: Prover<'a>, start: Trial<'a>, aim: DVec3) -> impl Iterator<Item = Trial<'a>> {
    let (body, (heading, distance)) = (&prover.terrain.body, (aim - start.motion.feet).xz().normalize_and_length());
    let (ready, is_too_low) = (start.clone(), move |trial: &Trial| trial.motion.feet.y < aim.y - body.height);
    let runs = RUNS.into_iter().map(move |share| {
        let mut trial = ready.clone();
        trial.run_off(Input::toward(heading * share), distance + 2.0 * body.radius);
        trial
    });
    runs.chain(leaps_at(prover, start, aim)).map(move |mut trial| {
        trial.fly(DVec2::ZERO, is_too_low);
        trial
    })
}
