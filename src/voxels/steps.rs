//! What a body under gravity may do next, what that promises, and what the mover makes of it.

use super::Octree;
use crate::geometry::{DVec2, DVec3, Order, Vec3Swizzles, plan};
use crate::motion::{Input, TICK, Trial, ticks_in};
use crate::moves::{Leap, Move};

/// A walk is this many cells long.
const WALK: f64 = 2.0;
const WAYS: u32 = 12;
/// Of the run speed for a leap, and of the air control for a glide.
const SHARES: [f64; 3] = [1.0, 0.6, 0.25];
/// The sines of the turns away from an anchor with which a body leaps for it.
const TURNS: [f64; 3] = [0.0, 0.25, -0.25];
/// Of the anchors in reach of a leap, so many of the nearest are leapt for.
const ANCHORS: usize = 4;
/// Ticks between two releases that are tried.
const RELEASES: u32 = 5;
/// The share of its time by which a leap is put off, so that a walk goes first where it does as well.
const RELUCTANCE: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Walk(DVec2),
    Leap {
        steer: DVec2,
        /// Into the body's leaps.
        leap: u8,
        is_high: bool,
        anchor: Option<u32>,
    },
    /// Until the body's cooldown is over.
    Wait,
    Teleport,
    Glide(DVec2),
    Swing,
    /// In water, or along a ladder.
    Float(DVec3),
}

/// How far a state is through a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Ground,
    /// The last tick on the ground before an edge.
    Brink,
    Air,
    Caught,
    Releasing,
}

/// A move, with the seconds and the way in plan that it may be hoped to take.
pub struct Prospect {
    pub made: Step,
    pub time: f64,
    pub travel: DVec2,
}

/// Seconds until a flight is back at the height of its take-off.
pub fn hang_time(trial: &Trial) -> f64 {
    let times = trial.mover.body.passing_times(trial.motion.velocity.y, trial.take_off.y - trial.motion.feet.y);
    times.map_or(0.0, |[_, down]| down)
}

pub fn prospects(octree: &Octree, leaps: &[Leap], trial: &Trial, phase: Phase, heading: DVec2) -> Vec<Prospect> {
    let (body, ways) = (trial.mover.body, plan::compass(WAYS).map(|turn| heading.rotate(turn)));
    let floats = trial.stroke().into_iter().flat_map(|stroke| {
        let slanted =
            ways.clone().step_by(2).flat_map(|way| [0.0, 1.0, -1.0].map(|rise| plan::lift(way, rise).normalize()));
        let length = WALK * octree.lattice.cell;
        slanted.chain([DVec3::Y, -DVec3::Y]).map(move |way| Prospect {
            made: Step::Float(way),
            time: length / stroke * TICK,
            travel: way.xz() * length,
        })
    });
    let floats: Vec<_> = floats.collect();
    let mut prospects = match phase {
        Phase::Ground if !trial.mover.posed(&trial.motion, &Input::default()).may_spring(&trial.motion) => Vec::new(),
        Phase::Ground | Phase::Brink => on_ground(octree, leaps, trial, ways.collect()),
        Phase::Caught => {
            let time = body.hook_range / body.run_speed / 2.0;
            vec![Prospect {
                made: Step::Swing,
                time,
                travel: trial.motion.velocity.xz().normalize_or_zero() * body.hook_range,
            }]
        }
        Phase::Air | Phase::Releasing => {
            let shares = &SHARES[..if phase == Phase::Air { 3 } else { 1 }];
            let steered = ways
                .step_by(if phase == Phase::Air { 1 } else { 3 })
                .flat_map(|way| shares.iter().map(move |&share| way * share));
            let steered = steered.chain(trial.steer_to_mark()).filter(|_| body.air_control > 0.0);
            let time = hang_time(trial);
            let glide = |steer: DVec2| {
                let velocity = trial.motion.velocity.xz();
                let mean = (velocity + steer * body.air_control * time / 2.0)
                    .clamp_length_max(body.max_air_speed.max(velocity.length()));
                Prospect { made: Step::Glide(steer), time, travel: mean * time }
            };
            steered.chain([DVec2::ZERO]).map(glide).collect()
        }
    };
    prospects.extend(floats);
    prospects
}

fn on_ground(octree: &Octree, leaps: &[Leap], trial: &Trial, ways: Vec<DVec2>) -> Vec<Prospect> {
    let (mover, body, length) = (trial.mover, trial.mover.body, WALK * octree.lattice.cell);
    let walk = |&way: &DVec2| Prospect { made: Step::Walk(way), time: length / body.run_speed, travel: way * length };
    let mut prospects: Vec<_> = ways.iter().map(walk).filter(|_| !trial.motion.is_held).collect();
    for (leap, own) in (0..).zip(leaps).filter(|(_, own)| own.reach.jump_speed > 0.0) {
        let leaper = if own.needs_ledge { &own.reach } else { &own.body };
        if !own.is_ready(&trial.motion) {
            prospects.push(Prospect {
                made: Step::Wait,
                time: f64::from(trial.motion.cooldown) * TICK,
                travel: DVec2::ZERO,
            });
            continue;
        }
        let time = leaper.jump_time(0.0).unwrap_or(0.0);
        // One that has a sequel is made for length and for height.
        for &is_high in &[false, true][..1 + usize::from(own.has_parts() && own.ease == 0.0)] {
            let toward = |steer: DVec2| Prospect {
                made: Step::Leap { steer, leap, is_high, anchor: None },
                time: time * (1.0 + RELUCTANCE),
                travel: steer * body.run_speed * time,
            };
            prospects.extend(ways.iter().flat_map(|&way| SHARES.map(|share| toward(way * share))));
        }

        let toward = |anchor: u32| -mover.rope_vector(trial.motion.feet, anchor).xz();
        let mut anchors: Vec<_> = mover
            .anchors()
            .filter(|&anchor| toward(anchor).length() < body.hook_range + leaper.air_range(time))
            .collect();
        anchors.order_by(|&a, &b| toward(a).length().total_cmp(&toward(b).length()));
        for (anchor, sine) in anchors.into_iter().take(ANCHORS).flat_map(|anchor| TURNS.map(|sine| (anchor, sine))) {
            let steer = toward(anchor).normalize_or(DVec2::X).rotate(DVec2::new((1.0 - sine * sine).sqrt(), sine));
            // A swing ends about as far past its anchor as it began, at the speed of the bottom of its arc.
            let (travel, speed) = (2.0 * toward(anchor), DVec2::new(body.run_speed, leaper.jump_speed).length());
            let made = Step::Leap { steer, leap, is_high: true, anchor: Some(anchor) };
            prospects.push(Prospect { made, time: travel.length() / speed + sine.abs(), travel });
        }
    }
    if !mover.level.settings.links.is_empty() {
        prospects.push(Prospect { made: Step::Teleport, time: 0.0, travel: DVec2::ZERO });
    }
    prospects
}

impl Step {
    /// Whether the octree shows unbroken floor under the whole of it and nothing else near, so that only the place
    /// where it ends could be new.
    pub fn is_over_plain_floor(self, octree: &Octree, leaps: &[Leap], trial: &Trial) -> bool {
        let (body, feet, cell) = (trial.mover.body, trial.motion.feet, octree.lattice.cell);
        let (travel, height) = match self {
            Self::Walk(way) => (way * (WALK * cell + body.radius), 0.0),
            Self::Leap { steer, leap, anchor: None, .. } => {
                let leaper = &leaps[usize::from(leap)].reach;
                (steer * leaper.jump_range(0.0).unwrap_or(0.0), leaper.apex() + body.radius)
            }
            _ => return false,
        };
        let (samples, travel) = ((travel.length() / cell).ceil() as u32, plan::lift(travel, 0.0));
        let is_plain = |sample: u32| {
            let at = feet + travel * f64::from(sample) / f64::from(samples);
            let above = at + DVec3::Y * cell;
            !octree.is_free_at(at)
                && octree.is_free_along(
                    above,
                    above + DVec3::Y * height.min(octree.lattice.bounds().max.y - above.y - cell).max(0.0),
                )
        };
        let is_near_mark = trial
            .mark
            .is_some_and(|mark| mark.centre.xz().distance(feet.xz()) < travel.length() + mark.radius + body.radius);
        let shin = feet + DVec3::Y * (body.step_height + 1e-3);
        !is_near_mark && (1..=samples).all(is_plain) && trial.mover.level.is_clear(shin, shin + travel)
    }

    /// Every state in which it is worth choosing again.
    pub fn make<'a>(self, octree: &Octree, leaps: &[Leap], mut trial: Trial<'a>) -> Vec<(Trial<'a>, Phase)> {
        match self {
            Self::Walk(way) => return walk(trial, way, WALK * octree.lattice.cell),
            Self::Leap { steer, leap, is_high, anchor } => {
                trial.leap(&leaps[usize::from(leap)], steer, if is_high { f64::INFINITY } else { 0.0 });
                return glide(trial, if anchor.is_some() { DVec2::ZERO } else { steer }, anchor.as_slice());
            }
            Self::Glide(steer) => {
                let anchors = trial.anchors_in_reach();
                return glide(trial, steer, &anchors);
            }
            Self::Swing => {
                return trial.swing_across(RELEASES).into_iter().map(|trial| (trial, Phase::Releasing)).collect();
            }
            Self::Float(way) => {
                let from = trial.motion.feet;
                trial.glide_to(from + way * WALK * octree.lattice.cell);
                let phase = if trial.motion.is_aloft() { Phase::Air } else { Phase::Ground };
                return vec![(trial, phase)];
            }
            Self::Wait => (0..trial.motion.cooldown).for_each(|_| trial.step(Input::default())),
            Self::Teleport => trial.step(Input::default().pressing(Move::Teleport)),
        }
        vec![(trial, Phase::Ground)]
    }
}

fn walk(mut trial: Trial<'_>, way: DVec2, length: f64) -> Vec<(Trial<'_>, Phase)> {
    let body = trial.mover.body;
    let gathering = body.inertia().map_or(0.0, |[acceleration, _]| (2.0 * length / acceleration).sqrt());
    for _ in 0..ticks_in(gathering.max(length / body.run_speed)).max(1) {
        if trial.mover.level.is_forbidden(trial.motion.feet) {
            return Vec::new();
        }
        if !trial.is_footed() || trial.touched.is_some() || trial.motion.feet.distance(trial.start) >= length {
            break;
        }
        let before = trial.clone();
        trial.step(Input::toward(way));
        if !trial.motion.grounded {
            return vec![(before, Phase::Brink), (trial, Phase::Air)];
        }
    }
    vec![(trial, Phase::Ground)]
}

fn glide<'a>(mut trial: Trial<'a>, steer: DVec2, anchors: &[u32]) -> Vec<(Trial<'a>, Phase)> {
    let caught = trial.fly_past_anchors(steer, anchors, &|_| true).into_iter().map(|trial| (trial, Phase::Caught));
    caught.chain([(trial, Phase::Ground)]).collect()
}
