//! The way that a prop goes, and all the room that it takes on the way.

use super::PropSettings;
use crate::geometry::{DVec2, DVec3, Extremes, Order, Vec3Swizzles, plan};
use crate::level::Hull;

/// The most that a prop turns within one hull of its sweep, in degrees.
const TURN_PER_HULL: f64 = 15.0;

/// Takes a point from where it is at the start of a prop's path to where it is at some time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// In plan, as a complex number.
    pub turn: DVec2,
    shift: DVec3,
}

pub struct Track {
    /// Each offset, with the share of the way at which it is passed.
    corners: Vec<(f64, DVec3)>,
    /// In degrees.
    turn: f64,
    pivot: DVec3,
    eases: bool,
    /// Seconds from end to end.
    pub trip: f64,
    /// Of any of the prop's points.
    pub top_speed: f64,
}

impl Pose {
    pub const STILL: Self = Self { turn: DVec2::X, shift: DVec3::ZERO };

    #[inline]
    pub fn rotate(&self, vector: DVec3) -> DVec3 {
        plan::lift(vector.xz().rotate(self.turn), vector.y)
    }

    #[inline]
    pub fn apply(&self, point: DVec3) -> DVec3 {
        self.rotate(point) + self.shift
    }

    #[inline]
    pub fn undo(&self, point: DVec3) -> DVec3 {
        let offset = point - self.shift;
        plan::lift(offset.xz().rotate(self.turn * DVec2::new(1.0, -1.0)), offset.y)
    }
}

/// Turns +X toward -Z.
pub fn yawing(degrees: f64) -> DVec2 {
    let (sin, cos) = if degrees == 0.0 { (0.0, 1.0) } else { libm::sincos(degrees.to_radians()) };
    DVec2::new(cos, -sin)
}

impl Track {
    pub fn new(settings: &PropSettings) -> Self {
        let offsets = settings.path.iter().map(|&offset| DVec3::from(offset));
        let mut corners = vec![(0.0, DVec3::ZERO)];
        for offset in offsets.chain(settings.loops.then_some(DVec3::ZERO)) {
            let (along, last) = corners[corners.len() - 1];
            corners.extend((offset != last).then(|| (along + last.distance(offset), offset)));
        }
        let length = corners[corners.len() - 1].0;
        corners.iter_mut().skip(1).for_each(|corner| corner.0 /= length);
        let pivot = settings.pivot.map_or(DVec3::from(settings.min).midpoint(settings.max.into()), DVec3::from);
        let trip = (length / settings.speed).max(settings.turn.abs() / settings.turn_speed);
        let arm = settings.solid().corners().iter().map(|at| at.xz().distance(pivot.xz())).fold(0.0, f64::max);
        let mean_speed = if trip > 0.0 { (length + arm * settings.turn.abs().to_radians()) / trip } else { 0.0 };
        let top_speed = mean_speed * if settings.ease { 1.5 } else { 1.0 };
        Self { corners, turn: settings.turn, pivot, eases: settings.ease, trip, top_speed }
    }

    /// In plan, and upward or downward.
    pub fn top_speeds(&self) -> [f64; 2] {
        let ways = self.corners.windows(2).map(|ends| (ends[1].1 - ends[0].1).normalize_or_zero());
        let [along, up] = ways.fold([0.0; 2], |[along, up], way| [way.xz().length().max(along), way.y.abs().max(up)]);
        [if self.turn == 0.0 { along } else { 1.0 }, up].map(|share| share * self.top_speed)
    }

    /// So many seconds into its trip.
    #[inline]
    pub fn pose(&self, progress: f64) -> Pose {
        if progress <= 0.0 || self.trip == 0.0 {
            return Pose::STILL;
        }
        let share = (progress / self.trip).lesser(1.0);
        self.pose_by_share(if self.eases { share * share * (3.0 - 2.0 * share) } else { share })
    }

    pub fn pose_by_share(&self, share: f64) -> Pose {
        let next = self.corners.partition_point(|corner| corner.0 < share).min(self.corners.len() - 1);
        let ((before, from), (after, to)) = (self.corners[next.saturating_sub(1)], self.corners[next]);
        let offset = if after > before { from + (to - from) * ((share - before) / (after - before)) } else { to };
        if self.turn == 0.0 {
            return Pose { shift: offset, ..Pose::STILL };
        }
        let turned = Pose { turn: yawing(self.turn * share), shift: DVec3::ZERO };
        Pose { shift: offset + (self.pivot - turned.rotate(self.pivot)), ..turned }
    }

    /// The shares of the way between which it goes straight and turns little.
    pub fn stations(&self) -> Vec<f64> {
        let turns = (self.turn.abs() / TURN_PER_HULL).ceil().max(1.0);
        let mut shares: Vec<_> = (0..=turns as u32).map(|turn| f64::from(turn) / turns).collect();
        shares.extend(self.corners.iter().map(|corner| corner.0));
        shares.order_by(f64::total_cmp);
        shares.dedup();
        shares
    }

    /// Convex shapes that hold some points throughout.
    pub fn sweep(&self, points: &[DVec3]) -> Vec<Hull> {
        let hull = |ends: &[f64]| {
            let [first, last] = [ends[0], ends[1]].map(|share| self.pose_by_share(share));
            let mut posed: Vec<_> = points.iter().flat_map(|&at| [first.apply(at), last.apply(at)]).collect();
            if self.turn != 0.0 {
                // Where the tangents to a point's arc meet.
                let bulge = 1.0 / yawing(self.turn * (ends[1] - ends[0]) / 2.0).x - 1.0;
                let middle = self.pose_by_share(ends[0].midpoint(ends[1]));
                posed.extend(points.iter().map(|&at| middle.apply(at + (at - self.pivot).with_y(0.0) * bulge)));
            }
            Hull::round(&posed)
        };
        self.stations().windows(2).filter_map(hull).collect()
    }
}
