//! Names the place that the real body cannot pass, and says by how much.

use super::Case;
use super::body_fix::{Change, Trait};
use super::breaks::{Break, breaks};
use super::measure::{best_jump, brink, is_in_range, nearest_pair, ride};
use crate::agent::{CourseRun, Reason, ReasonKind};
use crate::geometry::{DVec3, Vec3Swizzles, describe, reported, rounded};
use crate::level::Overlap;
use crate::links::{Attempt, Prover};
use crate::motion::{Body, Motion};
use crate::navmesh::{Spot, Terrain};

pub struct Obstacle {
    pub reason: Reason,
    /// The last place that the body can get to, and the first that it cannot.
    pub near: DVec3,
    pub far: DVec3,
    /// Whether `far` is the checkpoint itself, in the air.
    pub is_in_air: bool,
}

impl Obstacle {
    pub fn buried(case: &Case) -> Option<Self> {
        let (level, sphere) = (&case.navigator.terrain.level, case.checkpoint().sphere());
        let rim = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(|way| sphere.centre + way * sphere.radius);
        // Set on the floor under a block, a sphere reaches down through that floor, and perhaps out below.
        let is_buried = rim
            .chain([sphere.centre])
            .filter(|point| point.y >= sphere.centre.y)
            .all(|point| level.is_inside_solid(point + DVec3::Y * 1e-3));
        let free = case.navigator.terrain.mesh.nearest(sphere.centre).filter(|_| is_buried)?;
        let message = format!(
            "The checkpoint at {} is inside a solid; the nearest free spot is {}.",
            describe(sphere.centre),
            describe(free.at)
        );
        Some(Self::new(ReasonKind::InsideSolid, message, [free.at, sphere.centre], sphere.centre))
    }

    pub(super) fn new(kind: ReasonKind, message: String, [near, far]: [DVec3; 2], at: DVec3) -> Self {
        Self {
            reason: Reason { kind, message, at: reported(at), shortfall: None, arc: Vec::new(), impact: None },
            near,
            far,
            is_in_air: false,
        }
    }

    pub(super) fn short_by(mut self, metres: f64) -> Self {
        self.reason.shortfall = Some(rounded(metres.max(0.001), 3));
        self
    }

    pub(super) fn after(mut self, terrain: &Terrain, attempt: &Attempt) -> Self {
        self.reason.arc = attempt.arc(terrain).into_iter().map(reported).collect();
        self.reason.impact = attempt.point_of_impact(terrain).map(reported);
        self
    }

    pub fn find(case: &Case, change: Option<&Change>) -> Self {
        let (terrain, sphere) = (&case.navigator.terrain, case.checkpoint().sphere());
        let Ok(mut run) = CourseRun::new(&case.course, case.navigator.clone(), &case.course_field) else {
            unreachable!("the course has been run from this start")
        };
        while !run.is_finished() {
            run.step();
        }
        let (Some(stood), Some(closest)) = (run.footing(), run.closest_to(sphere.centre)) else {
            let message = format!(
                "The runner at {} never comes to rest on the navmesh: a pad throws it, or the floor there is too small.",
                describe(run.motion.feet)
            );
            return Self::new(ReasonKind::Blocked, message, [run.motion.feet, sphere.centre], run.motion.feet);
        };
        let Some(change) = change else { return Self::blocked(terrain, closest, sphere.centre) };
        let obstacles =
            breaks(case, stood, &change.trace).into_iter().map(|broken| Self::at_break(case, change, &broken));
        let shortfall = |obstacle: &Self| obstacle.reason.shortfall.unwrap_or(0.0);
        let worst = obstacles.reduce(|worst, other| if shortfall(&other) > shortfall(&worst) { other } else { worst });
        worst.unwrap_or_else(|| Self::blocked(terrain, closest, sphere.centre))
    }

    fn blocked(terrain: &Terrain, near: Spot, far: DVec3) -> Self {
        let attempt = best_jump(terrain, near, far);
        let message = match attempt.point_of_impact(terrain) {
            Some(_) => format!(
                "Every way is blocked: from {}, the best jump {}.",
                describe(near.at),
                attempt.describe(terrain)
            ),
            None => format!("No way leads on from {}, and no change to one body value opens one.", describe(near.at)),
        };
        Self::new(ReasonKind::Blocked, message, [near.at, far], near.at).after(terrain, &attempt)
    }

    fn at_break(case: &Case, change: &Change, broken: &Break) -> Self {
        let (terrain, sphere) = (&case.navigator.terrain, case.checkpoint().sphere());
        let body = &terrain.body.at_its_highest();
        if let Some(thrown) =
            Self::off_pad(terrain, broken, sphere.centre).or_else(|| super::rope::obstacle(case, broken))
        {
            return thrown;
        }
        let is_walked = broken.states.iter().all(|state| state.grounded);
        let pair = broken.far.map(|far| nearest_pair(terrain, broken.near, far));
        let tight = matches!(change.changed, Trait::Thinner | Trait::Shorter)
            .then(|| Self::narrow(terrain, change, broken))
            .flatten();
        if let Some(narrow) =
            tight.filter(|_| is_walked || pair.is_none_or(|(near, far)| is_in_range(terrain, near.at, far.at)))
        {
            return narrow;
        }
        let Some((near, far)) = pair else { return Self::in_air(terrain, broken.near, sphere.centre, sphere.radius) };

        let (ends, attempt) = ([near.at, far.at], best_jump(terrain, near, far.at));
        let (direction, distance) = (far.at - near.at).xz().normalize_and_length();
        let (edge, ledge) = (brink(terrain, near, direction), brink(terrain, far, -direction));
        let (rise, width) = (ledge.y - edge.y, (ledge - edge).xz().dot(direction).max(0.0));
        // A jump spans the gap and the two strips, about a radius wide, between its edges and the navmesh.
        let room = (near.at - Prover::new(terrain, 0.0).room_behind(near.at, direction)).xz().length();
        let top_speed = body
            .inertia()
            .map(|[acceleration, _]| (2.0 * acceleration * room).sqrt())
            .filter(|&speed| speed < body.run_speed);
        let run_up =
            top_speed.map_or(String::new(), |_| format!("after the {room:.2} m of run-up that the floor allows, "));
        let leaper = Body { run_speed: top_speed.unwrap_or(body.run_speed), ..*body };
        let clears = leaper.jump_range(rise).map_or(0.0, |range| (range - (distance - width)).max(0.0));
        let obstacle = if -rise > body.max_drop {
            let message = format!(
                "The drop at {} is {:.2} m deep; this body's maxDrop is {} m.",
                describe(edge),
                -rise,
                body.max_drop
            );
            Self::new(ReasonKind::Drop, message, ends, edge).short_by(-rise - body.max_drop)
        } else if rise > body.apex().max(body.step_height) {
            let reach = body.apex().max(body.step_height);
            let across = if width > 2.0 * body.radius { format!(", across {width:.2} m") } else { String::new() };
            let message = format!(
                "The ledge at {} is {rise:.2} m high{across}; this body gets up {reach:.2} m.",
                describe(ledge)
            );
            Self::new(ReasonKind::Height, message, ends, ledge).short_by(rise - reach)
        } else if width > clears {
            let message =
                format!("The gap at {} is {width:.2} m wide; {run_up}this body clears {clears:.2} m.", describe(edge));
            Self::new(ReasonKind::Gap, message, ends, edge).short_by(width - clears)
        } else {
            return Self::in_the_way(terrain, change, broken, ends, &attempt);
        };
        obstacle.after(terrain, &attempt)
    }

    /// Where the opened route rides a pad that the real body can get onto as well, it is the flight that fails.
    fn off_pad(terrain: &Terrain, broken: &Break, checkpoint: DVec3) -> Option<Self> {
        let aboard = broken.states.iter().find(|state| terrain.mover().pad_under(state).is_some())?;
        broken.states.iter().take_while(|state| *state != aboard).all(|state| state.grounded).then_some(())?;
        let (far, attempt) = (broken.far.map_or(checkpoint, |far| far.at), ride(terrain, *aboard));
        let arc = attempt.arc(terrain);
        let nearest = arc.iter().copied().min_by(|a, b| a.distance(far).total_cmp(&b.distance(far)))?;
        let too_low = far.y - arc.iter().map(|feet| feet.y).fold(f64::MIN, f64::max);
        let (kind, shortfall) =
            if too_low > 0.0 { (ReasonKind::Height, too_low) } else { (ReasonKind::Gap, nearest.distance(far)) };
        let message = format!(
            "The flight from the pad at {} misses {} by {shortfall:.2} m.",
            describe(aboard.feet),
            describe(far)
        );
        Some(Self {
            is_in_air: broken.far.is_none(),
            ..Self::new(kind, message, [aboard.feet, far], aboard.feet).short_by(shortfall).after(terrain, &attempt)
        })
    }

    /// The far side is within range, so something spoils every arc.
    fn in_the_way(terrain: &Terrain, change: &Change, broken: &Break, ends: [DVec3; 2], attempt: &Attempt) -> Self {
        let (body, at) = (&terrain.body.at_its_highest(), attempt.point_of_impact(terrain).unwrap_or(ends[0]));
        let highest = broken.states.iter().map(|state| state.feet.y - broken.near.at.y).fold(0.0, f64::max);
        let jump = format!("From {}, the best jump {}", describe(ends[0]), attempt.describe(terrain));
        let obstacle = match change.changed {
            Trait::StrongerJump | Trait::HigherBounce | Trait::LessGravity
                if attempt.impact.is_none() && ends[1].y - ends[0].y < body.apex() / 2.0 =>
            {
                Self::new(ReasonKind::Gap, format!("{jump}: the far side is at the very end of its range."), ends, at)
            }
            Trait::StrongerJump
            | Trait::HigherBounce
            | Trait::LessGravity
            | Trait::HigherStep
            | Trait::SteeperSlope
                if highest > body.apex() =>
            {
                let message =
                    format!("{jump}: the way over rises {highest:.2} m, and this body gets up {:.2} m.", body.apex());
                Self::new(ReasonKind::Height, message, ends, at).short_by(highest - body.apex())
            }
            Trait::DeeperDrop => Self::new(
                ReasonKind::Drop,
                format!("{jump}, and every other way down is deeper than maxDrop."),
                ends,
                at,
            )
            .short_by(change.value - body.max_drop),
            Trait::HarderBraking => Self::new(
                ReasonKind::Gap,
                format!("From {}, a jump gets across, but cannot stop on the far side.", describe(ends[0])),
                ends,
                ends[1],
            ),
            Trait::FasterRun | Trait::QuickerStart | Trait::MoreAirControl => {
                let short = attempt
                    .arc(terrain)
                    .iter()
                    .filter(|feet| feet.y >= ends[1].y)
                    .map(|feet| feet.xz().distance(ends[1].xz()))
                    .fold(f64::MAX, f64::min);
                Self::new(ReasonKind::Gap, format!("{jump}, and falls short."), ends, at)
                    .short_by(short.min(ends[0].distance(ends[1])))
            }
            _ => Self::new(ReasonKind::Blocked, format!("{jump}."), ends, at),
        };
        obstacle.after(terrain, attempt)
    }

    /// Where the real body would overlap the level most, on the route of the smaller one.
    fn narrow(terrain: &Terrain, change: &Change, broken: &Break) -> Option<Self> {
        let body = &terrain.body;
        let overlap = |state: &Motion| {
            let mut capsule =
                body.capsule(state.feet + DVec3::Y * (body.radius - change.value.min(body.radius) + 1e-3));
            capsule.height -= capsule.feet.y - state.feet.y;
            Some((terrain.level.near(&capsule.bounds()).deepest_overlap(&capsule)?, state.feet))
        };
        // A pinch is where the body cannot be pushed clear, as it can be from a corner that the smaller one brushes.
        let pinched = broken.states.iter().filter(|state| terrain.mover().settle(state.feet).is_none());
        let deepest = |a: &(Overlap, DVec3), b: &(Overlap, DVec3)| a.0.depth.total_cmp(&b.0.depth);
        let (hit, at) = pinched
            .filter_map(overlap)
            .max_by(deepest)
            .or_else(|| broken.states.iter().filter_map(overlap).max_by(deepest))?;
        let (fits, is, word) = if change.changed == Trait::Thinner {
            (2.0 * change.value, 2.0 * body.radius, "wide")
        } else {
            (change.value, body.height, "high")
        };
        let message =
            format!("The way at {} lets through a body {fits:.2} m {word}; this one is {is:.2} m.", describe(at));
        let far = broken.far.map_or(at, |far| far.at);
        let mut obstacle = Self::new(ReasonKind::Narrow, message, [broken.near.at, far], at).short_by(is - fits);
        obstacle.reason.arc = broken
            .states
            .iter()
            .map(|state| state.feet)
            .take_while(|&feet| feet != at)
            .chain([at])
            .map(reported)
            .collect();
        obstacle.reason.impact = Some(reported(hit.point));
        Some(obstacle)
    }

    fn in_air(terrain: &Terrain, from: Spot, centre: DVec3, radius: f64) -> Self {
        let body = &terrain.body.at_its_highest();
        let near = terrain.mesh.nearest_where(centre, |island| island == terrain.island(from)).unwrap_or(from);
        let (above, across) = (centre.y - near.at.y, centre.xz().distance(near.at.xz()));
        let reach = body.apex() + body.height + radius;
        let attempt = best_jump(terrain, near, centre.with_y(centre.y.min(near.at.y + body.apex())));
        let missed_by = attempt
            .arc(terrain)
            .iter()
            .map(|&feet| body.capsule(feet).nearest_on_axis(centre).distance(centre))
            .fold(f64::MAX, f64::min)
            - body.radius
            - radius;
        let (kind, message, shortfall) = if above > reach {
            (
                ReasonKind::Height,
                format!("is {above:.2} m above the floor; this body's jump touches it up to {reach:.2} m"),
                above - reach,
            )
        } else if missed_by > 0.0 {
            let kind = if across > body.radius + radius { ReasonKind::Gap } else { ReasonKind::Height };
            (
                kind,
                format!(
                    "is {across:.2} m out and {above:.2} m up from the floor; the best jump misses it by {missed_by:.2} m"
                ),
                missed_by,
            )
        } else {
            (
                ReasonKind::Gap,
                format!("is {across:.2} m out from the floor, and no jump that touches it lands safely"),
                0.0,
            )
        };
        let obstacle =
            Self::new(kind, format!("The checkpoint at {} {message}.", describe(centre)), [near.at, centre], centre);
        Self {
            is_in_air: true,
            ..if shortfall > 0.0 { obstacle.short_by(shortfall) } else { obstacle }.after(terrain, &attempt)
        }
    }
}
