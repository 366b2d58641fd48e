//! Air links: flights that touch a sphere on their way, and still end safely.

use super::boardings::{Boarding, boardings};
use super::encores::{ENCORES, encores};
use super::pads::flights;
use super::{Crossing, Links, Prover, swings};
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles, plan};
use crate::level::Launcher;
use crate::motion::{Body, Sphere, TICK, Trial};
use crate::moves::{Move, Shape};
use crate::navmesh::{Spot, Terrain};

/// Take-offs are tried on these rings round the sphere, as shares of the range of a level jump.
const RINGS: [f64; 5] = [0.15, 0.3, 0.5, 0.7, 0.95];
const SPOKES: u32 = 16;
/// A jump that is aimed to one side passes at this share of the distance at which it would just touch.
const GRAZE: f64 = 0.85;
/// As shares of the run speed. The fastest that works is taken.
const SPEEDS: [f64; 6] = [1.0, 0.8, 0.6, 0.4, 0.2, 0.0];
/// The most crossings that a sparing search plays again, to see whether they touch.
const REPLAYS: usize = 200;

#[derive(Clone, Debug)]
pub struct Touch {
    pub crossing: Crossing,
    /// Of the crossing, on which the sphere is first touched.
    pub tick: u32,
    /// The body never settles afterwards: it bounces on a pad for ever. The crossing's exit then means nothing.
    pub is_endless: bool,
    /// Metres of running that the rest of the flight adds to the way to whatever comes next.
    pub detour: f64,
}

impl Touch {
    pub(super) fn new(tick: u32, crossing: Crossing) -> Self {
        Self { crossing, tick, is_endless: false, detour: 0.0 }
    }
}

struct Found<'a> {
    terrain: &'a Terrain,
    links: &'a Links,
    touches: Vec<Touch>,
    /// By island, if it is sparing: whether links lead from there to any of them.
    is_served: Vec<bool>,
    is_sparing: bool,
}

impl Found<'_> {
    fn is_wanted(&self, from: Spot) -> bool {
        self.is_served.get(self.terrain.island(from) as usize) != Some(&true)
    }

    fn add(&mut self, touches: impl IntoIterator<Item = Touch>, is_walkable: &dyn Fn(Spot) -> bool) {
        let known = self.touches.len();
        let is_of_use = |touch: &Touch| touch.crossing.kind == Move::Swing || !is_walkable(touch.crossing.entry);
        self.touches.extend(touches.into_iter().filter(is_of_use));
        if self.is_sparing && self.touches.len() > known {
            let entries = self.touches.iter().map(|touch| self.terrain.island(touch.crossing.entry));
            self.is_served = self.links.islands.leading_to(entries);
        }
    }
}

impl Sphere {
    pub(super) fn touch(&self, terrain: &Terrain, crossing: &Crossing) -> Option<Touch> {
        let (mut trial, mut inputs) = (Trial::new(crossing.mover(terrain), crossing.start), crossing.script.inputs());
        while !self.is_surely_touched(terrain.mover(), &trial.motion) {
            trial.step(inputs.next()?);
        }
        Some(Touch::new(trial.script.ticks(), crossing.clone()))
    }

    /// The flights that touch the sphere, but for jumps from or to a spot where walking does it as well. `is_aloft` if
    /// there is no such spot. A prover that is sparing leaves out the costly ones from islands that lead to another.
    pub fn touches(
        &self,
        prover: Prover,
        links: &Links,
        (start, is_aloft): (Spot, bool),
        is_walkable: impl Fn(Spot) -> bool,
    ) -> Vec<Touch> {
        let (terrain, reach) = (prover.terrain, self.radius + 2.0 * prover.terrain.body.radius);
        let touching =
            Bounds::of([self.centre, self.centre - DVec3::Y * terrain.body.height]).grown(DVec3::splat(reach));
        let passes_near = |crossing: &&Crossing| match crossing.kind.facts().shape {
            _ if crossing.is_tight() => crossing.extent.overlaps(&touching),
            Some(Shape::Winding) => crossing.extent.overlaps(&touching),
            Some(Shape::Instant) => !crossing.end.acted.facts().outruns && crossing.extent.overlaps(&touching),
            Some(Shape::Roaming) | None => false,
            Some(Shape::Straight) => {
                let [from, to] = [crossing.start, crossing.end].map(|state| state.feet.xz());
                plan::nearest_on_segment(from, to, self.centre.xz()).distance(self.centre.xz()) <= reach
                    && !is_walkable(crossing.exit)
            }
        };
        let mut found =
            Found { terrain, links, touches: Vec::new(), is_served: Vec::new(), is_sparing: prover.is_sparing };
        let is_flown = links.method.means().own_links && !self.is_stood_in;
        for jumper in prover.by_each_leap().filter(|own| is_flown && !own.own_leap().needs_ledge) {
            let take_offs = self.take_offs(jumper, start).filter(|&from| !is_walkable(from));
            found.add(take_offs.filter_map(|from| self.jump_from(jumper, from)), &is_walkable);
        }
        if let Some(media) = prover.media() {
            let approaches = media.approaches(prover, *self);
            for entry in if approaches.is_empty() { Vec::new() } else { media.entries_for(prover, *self, start) } {
                if found.is_wanted(entry.spot) {
                    found.add(media.touch_from(prover, entry, &approaches, *self), &is_walkable);
                }
            }
        }
        for pad in terrain.level.launchers.iter().filter(|pad| is_flown && self.is_within_throw(terrain, pad)) {
            for boarding in boardings(prover, pad, true) {
                if found.is_wanted(boarding.entry) {
                    let (entry, mut touches) = (boarding.entry, self.ride_from(prover, boarding));
                    let aimed = touches.is_empty().then(|| self.jump_onto(prover, pad, entry)).flatten();
                    touches.extend(aimed.into_iter().flat_map(|boarding| self.ride_from(prover, boarding)));
                    found.add(touches, &is_walkable);
                }
            }
        }
        let passing: Vec<_> = links.crossings.iter().filter(passes_near).collect();
        let stride = if prover.is_sparing { passing.len().div_ceil(REPLAYS).max(1) } else { 1 };
        for crossing in passing.into_iter().step_by(stride) {
            if found.is_wanted(crossing.entry) {
                found.add(self.touch(terrain, crossing), &is_walkable);
            }
        }
        if is_flown {
            found.add(swings::touches(prover, *self, start, is_aloft), &is_walkable);
        }
        found.touches
    }

    fn take_offs<'a>(&self, prover: Prover<'a>, start: Spot) -> impl Iterator<Item = Spot> + use<'a> {
        let (terrain, body, centre) = (prover.terrain, prover.leaper(), self.centre);
        let mesh = &terrain.mesh;
        let (range, reach) = (body.jump_range(0.0).unwrap_or(0.0), self.radius + body.radius);
        let (below, above) =
            (body.apex() + body.height + self.radius, body.max_drop.min(terrain.level.bounds().size().y) + self.radius);
        let middle = centre + DVec3::Y * (above - below) / 2.0;
        let toward_start = (start.at - centre).xz().try_normalize();
        let spokes = plan::compass(SPOKES).chain(toward_start);
        let on_rings =
            spokes.flat_map(move |way| RINGS.map(|ring| middle + plan::lift(way, 0.0) * (ring * range + reach / 2.0)));
        let nearest = mesh.spots_near(middle, body.jump_range(-above).unwrap_or(0.0) + reach, (above + below) / 2.0);
        on_rings.flat_map(move |point| mesh.spots_near(point, 0.0, (above + below) / 2.0)).chain(nearest).chain([start])
    }

    fn jump_from(&self, prover: Prover, from: Spot) -> Option<Touch> {
        let (body, rise) = (&prover.own_leap().body, self.centre.y - from.at.y - prover.terrain.body.height / 2.0);
        let (direction, distance) = (self.centre - from.at).xz().normalize_and_length();
        let under_apex = (distance * body.gravity / body.jump_speed / body.run_speed).min(1.0);
        // Steering back may bring a jump out over the void home again, if it does not overdo it.
        let homeward = (body.run_speed * body.gravity / body.jump_speed / body.air_control).min(1.0);
        let pushes = [0.0, 1.0, -1.0, -homeward].into_iter().take(if body.air_control > 0.0 { 4 } else { 1 });
        // Passing to one side of the sphere may be what lands the jump.
        let sine = (GRAZE * (self.radius + body.radius) / distance).min(1.0);
        let ways = [0.0, sine, -sine].map(|sine| direction.rotate(DVec2::new((1.0 - sine * sine).sqrt(), sine)));
        let speeds = SPEEDS.into_iter().chain([under_apex]);
        let steers = ways.into_iter().flat_map(move |way| speeds.clone().map(move |speed| way * speed));
        let mut styles = pushes.flat_map(|push| steers.clone().map(move |steer| (steer, direction * push)));
        styles.find_map(|(steer, push)| {
            self.is_on_parabola(body, from.at, steer, push).then_some(())?;
            let mut trial = prover.spring(from.at, steer, rise).ok()?;
            let is_touching = |trial: &Trial| self.is_surely_touched(trial.mover, &trial.motion);
            let deepest = if prover.media().is_some() { f64::INFINITY } else { body.max_drop + body.radius };
            let is_too_low = |trial: &Trial| trial.take_off.y - trial.motion.feet.y > deepest;

            trial.fly(push, |trial| is_touching(trial) || is_too_low(trial));
            let tick = is_touching(&trial).then(|| trial.script.ticks())?;
            trial.fly(push, is_too_low);
            Some(Touch::new(tick, prover.judge_touch(prover.own_leap().kind_of(&trial.script), from, &trial)?))
        })
    }

    /// Whether a jump would come near if nothing were in its way.
    fn is_on_parabola(&self, body: &Body, from: DVec3, steer: DVec2, push: DVec2) -> bool {
        let (velocity, pull) =
            (plan::lift(steer * body.run_speed, body.jump_speed), plan::lift(push * body.air_control, -body.gravity));
        let roomy = self.radius + body.radius / 2.0;
        let last = body.jump_time((self.centre.y - from.y - self.radius - body.height).min(0.0)).unwrap_or(0.0);
        let first = body.passing_times(body.jump_speed, self.centre.y - from.y - roomy - body.height);
        let Some([first, _]) = first else { return false };
        let mut times = ((first / TICK) as u32..=(last / TICK) as u32).map(|tick| f64::from(tick) * TICK);
        times.any(|time| body.capsule(from + (velocity + pull * time / 2.0) * time).touches_sphere(self.centre, roomy))
    }

    fn is_within_throw(&self, terrain: &Terrain, pad: &Launcher) -> bool {
        let (body, offset, launch) = (&terrain.body, self.centre - pad.mouth(), pad.velocity());
        // Whatever it does in the air adds no more than its own best leap.
        let more = Some(&terrain.leaps[terrain.highest]).filter(|leap| leap.has_parts()).map(|leap| &leap.body);
        let rise = offset.y - self.radius - body.height - pad.radius - more.map_or(0.0, Body::apex);
        let Some([_, time]) = body.passing_times(launch.y, rise) else { return false };
        let time = time + more.and_then(|more| more.jump_time(0.0)).unwrap_or(0.0);
        let farthest = (launch.xz().length() + body.air_control * time / 2.0) * time;
        offset.xz().length() <= farthest + self.radius + body.radius + pad.radius
    }

    /// A pad fires as soon as its edge is stepped on. From a jump into its middle, the flight may pass through the sphere.
    fn jump_onto<'a>(&self, prover: Prover<'a>, pad: &Launcher, beside: Spot) -> Option<Boarding<'a>> {
        let (Terrain { mesh, body, .. }, top, launch) = (prover.terrain, pad.mouth(), pad.velocity());
        let rise = (self.centre.y - top.y - body.height).min(0.999 * launch.y * launch.y / (2.0 * body.gravity));
        let aims = body.passing_times(launch.y, rise)?.map(|time| (self.centre - launch * time).with_y(top.y));
        let aim = aims.into_iter().find(|aim| pad.to.is_none() && aim.distance(top) <= pad.radius)?;
        let entry =
            mesh.walk_toward(beside, beside.at.xz() + (beside.at - aim).xz().normalize_or_zero() * 3.0 * body.radius);
        let trial = prover.leap(entry.at, aim, false).ok()?;
        (trial.mover.launcher_at(&trial.motion) == Some(pad)).then_some(Boarding { entry, trial })
    }

    /// Steers a pad's flight to the sphere, and from there to wherever it can land.
    fn ride_from<'a>(&self, prover: Prover<'a>, Boarding { entry, mut trial }: Boarding<'a>) -> Vec<Touch> {
        let body = &prover.terrain.body;
        trial.be_launched();
        let highest = trial.motion.feet.y + trial.motion.velocity.y.powi(2) / (2.0 * body.gravity) - 1e-3;
        let aim = self.centre.with_y((self.centre.y - body.height / 2.0).min(highest));
        let steers = [0, 1]
            .into_iter()
            .filter_map(|pass| body.steering(&trial.motion, aim, pass))
            .map(|steer| steer.clamp_length_max(1.0));
        let touching = steers.chain([DVec2::ZERO]).find_map(|steer| {
            let mut flight = trial.clone();
            flight.fly(steer, |flight| self.is_surely_touched(flight.mover, &flight.motion));
            self.is_surely_touched(flight.mover, &flight.motion).then_some(flight)
        });
        let Some(touching) = touching else {
            trial.mark = Some(*self);
            let steer = (self.centre - trial.motion.feet).xz().normalize_or_zero();
            let steers = [0.0, 0.4, 1.0].into_iter().take(if body.air_control > 0.0 { 3 } else { 1 });
            let touch =
                |flight: Trial| Some(Touch::new(flight.touched?, prover.judge_touch(Move::Pad, entry, &flight)?));
            return steers.flat_map(|share| encores(&trial, steer * share, ENCORES)).filter_map(touch).collect();
        };
        let tick = touching.script.ticks();
        let landed = flights(prover, touching.clone(), &[], true)
            .into_iter()
            .filter_map(|flight| prover.judge_touch(Move::Pad, entry, &flight));
        let touches: Vec<_> = landed.map(|crossing| Touch::new(tick, crossing)).collect();
        if touches.is_empty() {
            endless(prover.entry_of(entry, &touching), touching).into_iter().collect()
        } else {
            touches
        }
    }
}

/// The touch of a flight that, left alone, goes from pad to pad without end.
fn endless(entry: Spot, touching: Trial) -> Option<Touch> {
    let mut later = touching.clone();
    let is_endless = !later.coast()
        && !later.motion.is_held
        && !later.mover.has_perished(&later.motion)
        && later.pads_ridden > touching.pads_ridden;
    is_endless.then(|| Touch {
        is_endless,
        ..Touch::new(touching.script.ticks(), Crossing::of(Move::Pad, entry, entry, &touching))
    })
}
