//! Why a flyer cannot get to a sphere: a door, something deadly, or an opening that is too small for it.

use super::Obstacle;
use crate::course::{Edit, Fix, ReasonKind};
use crate::geometry::{Bounds, DVec3, Order, describe, points_along, reported, rounded};
use crate::input::Field;
use crate::job::Meter;
use crate::level::{Capsule, Level, LevelSettings, Owner, When};
use crate::motion::{Body, Hazard, Mover, Sphere, Works};
use crate::navmesh::Terrain;
use crate::planners::Target;
use crate::volume::{Asked, Daring, Girth, Passes, Room, VolumeMesh};

/// The least share of its size that a body is tried at, and how often the range up to its own is halved.
const SMALLEST: f64 = 0.125;
const HALVINGS: usize = 5;
/// So many faces round a place are tried as the sides of an opening.
const NEAREST_FACES: usize = 48;

/// A flyer that has set out from somewhere. One serves for many goals, since it keeps the smaller bodies' cells.
pub struct Flyer<'a> {
    terrain: &'a Terrain,
    volume: &'a VolumeMesh,
    works: Option<Works>,
    body_field: &'a Field,
    shrunk: Vec<(Body, Option<VolumeMesh>)>,
}

/// Two points of the level that a way passes between.
struct Pinch {
    sides: [DVec3; 2],
    /// Between them, and what the real body takes that way.
    width: f64,
    needed: f64,
    /// The one over the other, and more where the two sides do not face each other squarely.
    ease: f64,
}

pub struct Barrier {
    pub obstacle: Obstacle,
    pub fix: Option<Fix>,
}

impl<'a> Flyer<'a> {
    pub fn new(terrain: &'a Terrain, volume: &'a VolumeMesh, body_field: &'a Field) -> Self {
        Self { terrain, volume, works: Works::of(&terrain.level), body_field, shrunk: Vec::new() }
    }

    fn mover(&self) -> Mover<'_> {
        self.terrain.mover().among_any(self.works.as_ref())
    }

    /// `noun` is what the sphere is called.
    pub async fn barrier(&mut self, from: DVec3, sphere: Sphere, noun: &str, meter: &Meter) -> Barrier {
        let closest = self.volume.closest(self.mover(), from, sphere.centre).unwrap_or(from);
        let mut obstacle =
            Obstacle::buried_by(self.terrain, sphere, noun, Some(closest)).or_else(|| self.door(from, sphere));
        if obstacle.is_none() {
            obstacle = self.peril(from, sphere, &meter.between(0.0, 0.1)).await;
        }
        if obstacle.is_none()
            && let Some(barrier) = self.opening(from, sphere, &meter.between(0.1, 1.0)).await
        {
            return barrier;
        }
        let sealed = || {
            let message = match sphere.is_stood_in && self.mover().stand(sphere.centre).is_none() {
                true => format!("There is no ground with room to stand at {}.", describe(sphere.centre)),
                false => format!(
                    "No opening leads to the {noun} from {}, even for a body of a sixth of this one's size.",
                    describe(closest)
                ),
            };
            Obstacle::new(ReasonKind::Blocked, message, [closest, sphere.centre], closest)
        };
        Barrier { obstacle: obstacle.unwrap_or_else(sealed), fix: None }
    }

    fn door(&self, from: DVec3, sphere: Sphere) -> Option<Obstacle> {
        let (volume, mover, level) = (self.volume, self.mover(), &*self.terrain.level);
        let start = volume.departure(mover, from).filter(|_| !level.props.is_empty())?;
        let is_joined = |cell: u32| volume.island(cell) == volume.island(start.cell);
        // A prop may hide it too.
        let (goal, _) = volume.touching(self.terrain.mover(), sphere, &is_joined).next()?;
        let roaming = volume.reach_from(mover, Passes::of(mover, Daring::AnyGaps), start);
        let switches = 0..level.settings.switches.len();
        // Through doors that a key would open, if that will do.
        let tries =
            [roaming.passes, switches.fold(roaming.passes, Passes::throwing), roaming.passes.daring(Daring::Props)];
        let ways = tries.into_iter().map(|passes| volume.way([start, goal], passes, Asked::TAUT).corners);
        let (tried, way) = ways.enumerate().find(|(_, way)| !way.is_empty())?;
        let passes = if tried == 0 { Passes::of(mover, Daring::AnyGaps) } else { roaming.passes };
        let shut = |(_, at): (f64, DVec3)| {
            let cells = volume.berths_near(at, 1e-6, &|_| true);
            let props: Option<Vec<_>> = cells.iter().map(|berth| volume.prop_shutting(berth.cell, passes)).collect();
            Some((*props?.first()?, at - volume.waist))
        };
        let hiding = || Some((level.props.near(&sphere.bounds(mover.body)).next()?.0, volume.feet(goal)));
        let (index, at) = points_along(way.into_iter(), mover.body.radius / 2.0).find_map(shut).or_else(hiding)?;
        let (prop, name) =
            (&level.props.all[index], format!("{}, at {},", Owner::Prop(index).name(level), describe(at)));
        let key = prop.switch.filter(|_| tried < 2).map(|switch| {
            format!("{}, at {}", Owner::Switch(switch).name(level), describe(level.settings.switches[switch].at.into()))
        });
        let (kind, message) = match (key, &prop.settings.when) {
            (Some(key), _) if tried == 0 => {
                (ReasonKind::Locked, format!("The door {name} shuts before this body can get there from {key}."))
            }
            (Some(key), _) => (
                ReasonKind::Locked,
                format!("The door {name} is locked. It is opened by {key}, which this body cannot get to."),
            ),
            (_, When::Ridden | When::Crumbles(_)) => {
                (ReasonKind::Blocked, format!("The prop {name} is in the way, and moves only when it is stood on."))
            }
            _ => (ReasonKind::Blocked, format!("The prop {name} never leaves room for this body to pass.")),
        };
        Some(Obstacle { prop: Some(index), ..Obstacle::new(kind, message, [at, sphere.centre], at) })
    }

    async fn peril(&self, from: DVec3, sphere: Sphere, meter: &Meter) -> Option<Obstacle> {
        let (mover, settings) = (self.mover(), &self.terrain.level.settings);
        let safe = LevelSettings { hazards: Vec::new(), water: Vec::new(), forbidden: Vec::new(), ..settings.clone() };
        let level = (safe != *settings).then(|| mover.level.edited(safe))?;
        let volume = VolumeMesh::build(Room::air(&level, mover.body), None, meter).await.ok()?;
        let way = self.way(&volume, (&level, mover.body), from, sphere)?;
        points_along(way.into_iter(), mover.body.radius / 4.0).find_map(|(_, at)| {
            let near = mover.capsule(at).grown(mover.body.radius / 8.0);
            let (kind, name) = match self.terrain.mover().hazard_touching(&near) {
                Some(Hazard::Of(_)) | None => {
                    let forbidden = mover.level.forbidden.touching(&Capsule::ball(at, near.radius / 4.0))?;
                    (ReasonKind::Blocked, format!("level.forbidden[{forbidden}]"))
                }
                Some(hazard) => (ReasonKind::Hazard, format!("{}, which kills this body", hazard.name(mover.level))),
            };
            Some(Obstacle::new(
                kind,
                format!("Every way touches {name}, at {}.", describe(at)),
                [at, sphere.centre],
                at,
            ))
        })
    }

    /// The feet.
    fn way(
        &self,
        volume: &VolumeMesh,
        (level, body): (&Level, &Body),
        from: DVec3,
        sphere: Sphere,
    ) -> Option<Vec<DVec3>> {
        let mover = Mover::new(level, body).among_any(self.works.as_ref());
        let route = volume.route(mover, from, Target::Sphere { sphere, then: None })?;
        Some(route.stages.into_iter().flat_map(|stage| stage.walk).collect())
    }

    async fn way_of(&mut self, body: Body, from: DVec3, sphere: Sphere, meter: &Meter) -> Option<Vec<DVec3>> {
        let level = &*self.terrain.level;
        if self.shrunk.iter().all(|(known, _)| *known != body) {
            self.shrunk.push((body, VolumeMesh::build(Room::air(level, &body), None, meter).await.ok()));
        }
        let volume = self.shrunk.iter().find(|(known, _)| *known == body)?.1.as_ref()?;
        self.way(volume, (level, &body), from, sphere)
    }

    /// The largest body of the same shape that gets there goes through the widest.
    async fn opening(&mut self, from: DVec3, sphere: Sphere, meter: &Meter) -> Option<Barrier> {
        let real = self.terrain.body;
        let (mut shares, mut largest) = ([SMALLEST, 1.0], None);
        for halving in 0..HALVINGS {
            let share = shares[0].midpoint(shares[1]);
            let body =
                Body { radius: share * real.radius, height: share * real.least_height(), crouch_height: 0.0, ..real };
            let way = self.way_of(body, from, sphere, &meter.piece(halving, HALVINGS + 1)).await;
            shares[usize::from(way.is_none())] = share;
            largest = way.map(|way| (body, way)).or(largest);
        }
        let (small, way) = largest?;
        let Pinch { sides: [first, second], width, needed, .. } = self.narrowest(&small, &way, from)?;
        let (at, is_low) = (first.midpoint(second), (second - first).normalize().y.abs() > 0.7);
        let [opening, body] = if is_low { ["high", "tall"] } else { ["wide", "wide"] };
        let size = format!("The opening at {} is {width:.2} m {opening}", describe(at));
        let message = match width < needed {
            true => format!("{size}, and the body is {needed:.2} m {body}."),
            false => format!("{size}, which leaves no room to spare for a body that is {needed:.2} m {body}."),
        };
        let feet = at - real.waist();
        let mut obstacle =
            Obstacle::new(ReasonKind::Narrow, message, [feet, sphere.centre], at).short_by(needed - width);
        obstacle.reason.impact = Some(reported(first));
        let fitting = |metres: f64| (100.0 * metres).floor() / 100.0;
        let (across, shrunk) = (fitting(0.98 * width.min(needed)), small.radius / real.radius);
        let lower = (is_low && real.crouch_height == 0.0).then_some([real.radius.min(fitting(across / 2.0)), across]);
        let thinner = (!is_low).then_some([fitting(across / 2.0), real.height]);
        let smaller = (real.crouch_height == 0.0).then_some([fitting(small.radius), fitting(shrunk * real.height)]);
        for [radius, height] in lower.into_iter().chain(thinner).chain(smaller) {
            let (body, meter) = (Body { radius, height, ..real }, meter.between(0.9, 1.0));
            if body.validate(self.body_field).is_ok() && self.way_of(body, from, sphere, &meter).await.is_some() {
                return Some(Barrier { obstacle, fix: Some(self.fix(&body)) });
            }
        }
        Some(Barrier { obstacle, fix: None })
    }

    /// On a smaller body's way, from where the real one can follow no farther.
    fn narrowest(&self, small: &Body, way: &[DVec3], from: DVec3) -> Option<Pinch> {
        let (mover, volume) = (self.mover(), self.volume);
        let reached =
            volume.reach_from(mover, Passes::of(mover, Daring::AnyGaps), volume.departure(mover, from)?).reached;
        let middles: Vec<_> = points_along(way.iter().map(|feet| feet + small.waist()), small.radius / 4.0).collect();
        let is_beside = |&&(_, middle): &&(f64, DVec3)| {
            let berths = volume.berths_near(middle, volume.waist.y, &|cell| reached[cell as usize]);
            berths.first().is_some_and(|berth| mover.level.is_clear(middle, berth.at))
        };
        let parting = middles.iter().rfind(is_beside).map_or(0.0, |&(metres, _)| metres) - 2.0 * mover.body.height;
        let girths =
            [small, mover.body].map(|body| Girth { radius: body.radius, stretch: body.waist().y - body.radius });
        let pinches = middles
            .iter()
            .filter(|(metres, _)| *metres >= parting)
            .filter_map(|&(_, at)| pinch(mover.level, girths, at));
        pinches.min_by(|a, b| a.ease.total_cmp(&b.ease))
    }

    fn fix(&self, body: &Body) -> Fix {
        let real = &self.terrain.body;
        let values = [("radius", real.radius, body.radius), ("height", real.height, body.height)];
        let changed = || values.into_iter().filter(|(_, before, after)| before != after);
        let words: Vec<_> = changed().map(|(name, before, after)| format!("{name} from {before} to {after}")).collect();
        Fix {
            body: changed().map(|(name, _, after)| (name.into(), after)).collect(),
            message: format!("Lower {}.", words.join(", and ")),
            edits: changed()
                .map(|(name, _, after)| Edit::of(&self.body_field.child(name), rounded(after, 2)))
                .collect(),
        }
    }
}

/// The two faces, on either side of a small body's middle, that leave the real one least room. Its girth is the second.
fn pinch(level: &Level, [small, real]: [Girth; 2], middle: DVec3) -> Option<Pinch> {
    let faces = level.triangles_in(&Bounds::of([middle]).grown(2.0 * real.half_size()));
    let mut ways: Vec<_> = faces.map(|face| small.way(&face.corners, &[middle], [0.0, f64::INFINITY])).collect();
    ways.order_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    ways.dedup_by(|a, b| a.distance(*b) < 1e-6);
    ways.truncate(NEAREST_FACES);
    let between = |first: DVec3, second: DVec3| {
        let [near, far] = [first, second].map(DVec3::normalize_or_zero);
        let (facing, up) = (-near.dot(far), (near - far).normalize_or_zero().y.abs());
        let width = first.length() + second.length() + 2.0 * small.stretch * up;
        let sides =
            [(first, near), (second, far)].map(|(way, along)| middle - way - DVec3::Y * small.stretch * along.y);
        let needed = 2.0 * (real.radius + real.stretch * up);
        // A third of a turn, as in a hole with three sides.
        (facing > 0.45).then_some(Pinch { sides, width, needed, ease: width / needed / facing.sqrt() })
    };
    let pairs = (1..ways.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.filter_map(|(first, second)| between(ways[first], ways[second])).min_by(|a, b| a.ease.total_cmp(&b.ease))
}
