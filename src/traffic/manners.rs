//! What one agent keeps in traffic: its place on the navmesh, its turn, and its right of way.

use super::avoid::{Outlook, Right};
use super::queues::{Jostled, Queues, TURN};
use super::slide::slide;
use crate::agent::{Follower, Now, Progress, Setback, Steering, Timing, Walker};
use crate::geometry::{DVec2, Vec3Swizzles};
use crate::links::Crossing;
use crate::motion::{Input, Obstacle, TICKS_PER_SECOND};
use crate::navmesh::Spot;
use crate::timetable::Crowding;

/// Ticks between two looks along its way, unless it is at a corner.
pub const LOOK_EVERY: u32 = 8;
/// It is stuck once its way has not shortened by so many radii in so many seconds.
const LEAST_GAIN: f64 = 7.5;
const STUCK_AFTER: f64 = 60.0;
/// Ticks in line for a ladder or a prop that do not count toward that.
const LONGEST_LINE: u32 = 600 * TICKS_PER_SECOND;
/// Ticks by which a timed route allows for being held up on each walk.
const LEEWAY: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    /// It has nowhere to go, or waits for its turn to plan.
    Standing,
    Walking,
    /// For its turn at a take-off, since this tick.
    Queueing(u32),
    /// It has its turn, and is on its way to the take-off.
    Boarding,
    /// Onto the very spot, which may be a little off the navmesh.
    Stepping,
    /// In its follower's flight: a crossing, or any other.
    Crossing,
    Flying,
    /// In a fall, or a traced jump at this obstacle, holding its input.
    Airborne(Option<Obstacle>),
    /// This way, for so many ticks more, to get a run-up.
    Backing(DVec2, u32),
}

#[derive(Clone)]
pub struct Manners {
    /// Without it, it only plans in turn, and walks through the others.
    pub avoids: bool,
    /// Whether it would rather take another goal than a tight way.
    pub keeps_margins: bool,
    /// Where it was last on the navmesh.
    pub spot: Spot,
    pub stance: Stance,
    /// Its own right of way, with the ticks for which it has not needed it; and one that a neighbour lends.
    pub(super) right: (Right, u8),
    pub(super) lent: Right,
    pub(super) outlook: Outlook,
    /// The wait at its next link that its route allows for.
    accepted_wait: f64,
    /// The tick on which it came near the ladder or the prop that it wants. That is its place in line, however it is jostled.
    pub(super) in_line_since: Option<u32>,
    pub(super) progress: Progress,
    /// The walker's, when it last looked.
    upsets: Option<u32>,
    /// In all: routes sought, crossings and traced jumps, and traces.
    pub plans: u32,
    pub jumps: u32,
    pub traces_cast: u32,
}

impl Manners {
    pub fn new(walker: &Walker, avoids: bool) -> Self {
        Self {
            avoids,
            keeps_margins: false,
            spot: Spot { polygon: u32::MAX, at: walker.motion.feet },
            stance: Stance::Standing,
            right: (Right::NONE, 0),
            lent: Right::NONE,
            outlook: Outlook::default(),
            accepted_wait: 0.0,
            in_line_since: None,
            progress: Progress::FRESH,
            upsets: None,
            plans: 0,
            jumps: 0,
            traces_cast: 0,
        }
    }

    pub(super) fn right(&self, walker: &Walker) -> Right {
        match self.stance {
            _ if !self.can_dodge(walker) => Right::ABSOLUTE,
            Stance::Boarding => Right::BOARDING,
            _ => self.right.0.min(self.lent),
        }
    }

    pub fn is_held_up(&self) -> bool {
        self.right.0 != Right::NONE
    }

    /// One that has come to rest off the navmesh, as on a beam, stays there.
    #[inline]
    pub fn can_dodge(&self, walker: &Walker) -> bool {
        match self.stance {
            _ if walker.navigator.volume.is_some() => {
                walker.is_footed() && !(self.stance == Stance::Walking && walker.follower.pilot.is_dashing)
            }
            Stance::Stepping | Stance::Crossing | Stance::Flying | Stance::Airborne(_) => false,
            Stance::Standing if walker.works.is_some() && walker.mover().is_exposed(&walker.motion) => false,
            Stance::Standing => walker.motion.grounded && (walker.is_on_its_way() || !self.is_off_mesh(walker)),
            _ => true,
        }
    }

    pub(super) fn is_off_mesh(&self, walker: &Walker) -> bool {
        self.spot.at.xz().distance(walker.motion.feet.xz()) > walker.body().radius
    }

    /// The one that it is making, or else the first on the rest of its way.
    #[inline]
    pub fn crossing<'a>(&self, follower: &'a Follower) -> Option<&'a Crossing> {
        match self.stance {
            Stance::Crossing => follower.route.stages.get(follower.stage.checked_sub(1)?)?,
            _ => follower.present_stage()?,
        }
        .crossing
        .as_deref()
    }

    /// Catches up with whatever its brain or a command has done.
    #[inline]
    pub(super) fn take_stock(&mut self, walker: &mut Walker) {
        if self.upsets.replace(walker.upsets) != Some(walker.upsets) {
            self.find_spot(walker, self.spot);
            self.progress.forget_way();
            self.in_line_since = None;
            if !matches!(self.stance, Stance::Airborne(_)) {
                self.go_on(walker);
            }
        }
    }

    pub fn find_spot(&mut self, walker: &Walker, likely: Spot) {
        if walker.navigator.volume.is_some() {
            return;
        }
        let (terrain, feet) = (walker.terrain(), walker.motion.feet);
        let known = terrain.find_again(likely).filter(|spot| spot.at.distance(feet) < terrain.body.radius);
        self.spot = known.or_else(|| terrain.footing(feet)).or_else(|| terrain.mesh.nearest(feet)).unwrap_or(likely);
    }

    /// With the rest of its follower's flight, or else of its walk.
    fn go_on(&mut self, walker: &mut Walker) {
        let follower = &mut walker.follower;
        // A voxel search's flight is the whole way, and need not be ended before another is planned.
        let is_cut_short = follower.wants_plan && walker.navigator.voxels.is_some();
        if !follower.flight().is_empty() && !is_cut_short {
            self.stance = Stance::Flying;
        } else if let Some(last) = follower.present_stage().map(|stage| stage.walk.len() - 1) {
            (follower.steering, self.stance) =
                (Steering::toward(follower.steering.next.max(1).min(last)), Stance::Walking);
        } else {
            self.lose_way(follower);
        }
    }

    pub(super) fn lose_way(&mut self, follower: &mut Follower) {
        (self.stance, follower.wants_plan) = (Stance::Standing, follower.target().is_some());
    }

    pub fn plan(&mut self, walker: &mut Walker, queues: &Queues) {
        self.take_stock(walker);
        let (Walker { navigator, motion, works, follower, .. }, keeps_margins) = (&mut *walker, self.keeps_margins);
        let (now, crowding) =
            (Now { motion, works: works.as_ref() }, Crowding { leeway: LEEWAY, taken: &queues.seats, keeps_margins });
        follower.plan_again(&Jostled { queues, from: self.spot, keeps_margins }, navigator, now, Some(crowding));
        follower.banned.clear();
        self.plans += 1;
        self.go_on(walker);
        // It has had its turn, and has planned only to see that the props are still as they were.
        let is_here = |crossing: &Crossing| crossing.start.feet.distance(walker.motion.feet) < 1e-6;
        if self.stance == Stance::Walking
            && self.crossing(&walker.follower).is_some_and(is_here)
            && self.ticks_to_wait(walker) == Some(0)
        {
            self.stance = Stance::Stepping;
        }
        self.accepted_wait = self.wait_ahead(walker, queues);
        self.note_progress(walker);
    }

    /// Until its next crossing is due, if that is timed.
    pub(super) fn ticks_to_wait(&self, walker: &Walker) -> Option<u32> {
        let (crossing, works) = (self.crossing(&walker.follower)?, walker.works.as_ref()?);
        let timed = crossing.timed.as_deref()?;
        let is_early = Timing::of(walker.terrain(), (crossing, timed), works) == Timing::Early;
        Some(if is_early { timed.works.tick - works.tick } else { 0 })
    }

    fn wait_ahead(&self, walker: &Walker, queues: &Queues) -> f64 {
        self.crossing(&walker.follower).map_or(0.0, |crossing| queues.wait_at(crossing, walker.body()))
    }

    fn note_progress(&mut self, walker: &Walker) {
        if walker.is_on_its_way() {
            // A slow body is asked for no more than a tenth of what it could run.
            let least = (LEAST_GAIN * walker.body().radius).min(walker.navigator.speed() * STUCK_AFTER / 10.0);
            self.progress.note(walker.follower.way_left(walker.motion.feet), least);
        }
    }

    /// Now and then it takes stock, and plans again if the queue ahead has grown by half and a turn since it chose it.
    /// One that is stuck gives up.
    pub(super) fn review(&mut self, walker: &mut Walker, queues: &Queues, id: u32, tick: u32) {
        let is_in_flight = matches!(self.stance, Stance::Crossing | Stance::Flying);
        let is_excused = self.stance == Stance::Flying
            || walker.follower.timed_flight().is_some()
            || self.in_line_since.is_some_and(|since| tick - since < LONGEST_LINE);
        self.progress.idle_ticks += u32::from(walker.is_on_its_way() && !is_excused);
        if self.stance == Stance::Walking && (tick + id).is_multiple_of(LOOK_EVERY) {
            self.note_progress(walker);
            if self.wait_ahead(walker, queues) > 1.5 * self.accepted_wait + TURN * walker.body().radius {
                self.lose_way(&mut walker.follower);
            }
        }
        if self.progress.is_idle_for(STUCK_AFTER) && !is_in_flight {
            walker.follower.stop(Some(Setback::Stuck), false);
            (self.progress, self.stance) = (Progress::FRESH, Stance::Standing);
        }
    }

    /// Settles the input that it would give if it were alone.
    pub(super) fn steer(&mut self, walker: &mut Walker, id: u32, tick: u32) {
        self.take_stock(walker);
        walker.input = match self.stance {
            Stance::Walking if walker.navigator.volume.is_some() => self.soar(walker, id, tick),
            Stance::Walking => self.walk(walker, id, tick),
            Stance::Boarding | Stance::Stepping => self.board(walker),
            Stance::Crossing | Stance::Flying => walker.follower.fly().unwrap_or_default(),
            Stance::Airborne(_) => Input::toward(walker.input.steer),
            Stance::Backing(way, ticks) => {
                match ticks.checked_sub(1) {
                    Some(ticks) => self.stance = Stance::Backing(way, ticks),
                    None => self.lose_way(&mut walker.follower),
                }
                Input::toward(way)
            }
            Stance::Queueing(_) if !self.sees_next(walker) => {
                self.lose_way(&mut walker.follower);
                Input::default()
            }
            Stance::Standing | Stance::Queueing(_) => walker.idle_input(),
        };
    }

    /// After the body has moved, perhaps to where it was `aimed`.
    pub(super) fn follow_body(&mut self, walker: &mut Walker, aimed: Option<(u32, DVec2)>) {
        let (terrain, motion) = (walker.terrain(), &walker.motion);
        let is_footed = terrain.mover().is_footed(motion);
        match self.stance {
            _ if self.upsets != Some(walker.upsets) => self.take_stock(walker),
            _ if walker.navigator.volume.is_some() => {}
            Stance::Crossing | Stance::Flying if !walker.follower.flight().is_empty() => {}
            Stance::Crossing | Stance::Flying => {
                self.find_spot(walker, self.crossing(&walker.follower).map_or(self.spot, |made| made.exit));
                (self.accepted_wait, self.in_line_since) = (0.0, None);
                self.go_on(walker);
            }
            // It has been pushed in, or has been sent there.
            Stance::Standing if motion.is_held => {}
            _ if motion.is_held => self.lose_way(&mut walker.follower),
            Stance::Airborne(_) if !is_footed => {}
            Stance::Airborne(obstacle) => self.land(walker, obstacle),
            _ if motion.ground.is_some() => {}
            _ if !is_footed => self.stance = Stance::Airborne(None),
            _ => {
                let is_at = |point: DVec2| point.distance_squared(motion.feet.xz()) < 1e-20;
                let aimed = aimed.filter(|&(_, point)| is_at(point));
                let (polygon, point) = aimed.unwrap_or_else(|| slide(&terrain.mesh, self.spot, motion.feet.xz()));
                let is_on_mesh = is_at(point);
                self.spot =
                    if is_on_mesh { Spot { polygon, at: motion.feet } } else { terrain.mesh.spot(polygon, point) };
            }
        }
    }

    /// It goes on with its way if it can see it.
    fn land(&mut self, walker: &mut Walker, obstacle: Option<Obstacle>) {
        self.find_spot(walker, Spot { polygon: u32::MAX, ..self.spot });
        match obstacle.and_then(|obstacle| super::traced::run_up_after(obstacle, walker)) {
            Some(backing) => self.stance = backing,
            None if self.sees_next(walker) && walker.follower.flight().is_empty() => self.stance = Stance::Walking,
            None => {
                walker.follower.upset(&walker.motion);
                self.stance = Stance::Standing;
            }
        }
    }
}
