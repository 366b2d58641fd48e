//! One straight line from the edge of some floor to the first of another, and the search for a way along it.

use super::prover::BRINK;
use super::{Attempt, Crossing, Fault, Prover};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::navmesh::{Spot, Terrain};

/// A crossing must be able to save this many seconds over walking, or it is not worth a link.
pub const WORTHWHILE: f64 = 0.25;
const TRIES: usize = 6;
/// Set-backs and overshoots, as shares of the range to spare.
const ROLLS: [(f64, f64); 5] = [(0.7, 0.3), (0.5, 0.2), (0.8, 0.1), (0.35, 0.1), (0.5, 0.5)];

#[derive(Clone, Copy, Debug)]
pub struct Lane {
    /// The last spot from which to take off, and the first on which to land. Both may move back along the lane.
    pub from: Spot,
    pub to: Spot,
    pub direction: DVec2,
}

impl Lane {
    pub fn gap(&self) -> f64 {
        (self.to.at - self.from.at).xz().dot(self.direction).max(0.0)
    }

    pub fn rise(&self) -> f64 {
        self.to.at.y - self.from.at.y
    }

    fn take_off(&self, prover: Prover, back: f64) -> Spot {
        prover.terrain.mesh.walk_toward(self.from, self.from.at.xz() - self.direction * back)
    }

    pub fn landing(&self, prover: Prover, beyond: f64) -> Spot {
        prover.terrain.mesh.walk_toward(self.to, self.to.at.xz() + self.direction * beyond)
    }

    /// Why the equations alone rule the lane out, if they do. Heights on the navmesh are known to within a cell or so.
    pub fn out_of_range(&self, prover: Prover) -> Option<Fault> {
        let (body, rise) = (prover.leaper(), self.rise());
        let slack = body.radius / 4.0;
        if rise > body.apex() + slack {
            return Some(Fault::TooHigh(rise - body.apex()));
        }
        if -rise > body.max_drop + slack {
            return Some(Fault::TooDeep(-rise - body.max_drop));
        }
        let range = body.jump_range(rise.min(body.apex() * 0.999)).unwrap_or(0.0).max(self.drop_range(prover));
        (self.gap() > range + slack).then(|| Fault::TooFar(self.gap() - range))
    }

    fn drop_range(&self, prover: Prover) -> f64 {
        let body = &prover.terrain.body;
        let time = body.passing_times(0.0, self.rise()).filter(|_| self.rise() < -body.radius / 4.0);
        time.map_or(0.0, |[_, down]| BRINK * body.radius + body.air_range(down))
    }

    /// The most compact crossing that can be proven: a drop if that will do, since it loses no time, or else a jump.
    pub fn cross(&self, prover: Prover) -> Result<Crossing, Attempt> {
        let (Terrain { body, mesh, .. }, leaper) = (prover.terrain, prover.leaper());
        let jump_time = leaper.jump_time(self.rise().min(leaper.apex() * 0.999)).unwrap_or(0.0);
        let can_drop = prover.leap == 0 && self.gap() <= self.drop_range(prover) && self.drop_range(prover) > 0.0;
        let cost = if can_drop {
            self.gap() + body.radius
        } else {
            (jump_time * body.run_speed).min(self.gap() + WORTHWHILE * body.run_speed)
        };
        if prover.terrain.walks_within(self.from, self.to, cost.max(self.gap() + body.radius)) {
            return Err(Attempt::untried(Fault::WalkingIsAsQuick, self.from.at));
        }
        let dropped = if can_drop { self.drop(prover) } else { Err(Attempt::untried(Fault::NoLedge, self.from.at)) };
        let lost = |crossing: &Crossing| crossing.cost(body) - crossing.entry.at.xz().distance(crossing.exit.at.xz());
        let mut crossing = match dropped {
            // A drop that had to be crept off may be slower than a jump.
            Ok(drop) if lost(&drop) > WORTHWHILE * body.run_speed && body.jump_speed > 0.0 => {
                self.jump(prover).ok().filter(|jump| jump.cost(body) < drop.cost(body)).unwrap_or(drop)
            }
            Err(_) if prover.own_leap().is_fitted() => self.fitted_leap(prover)?,
            Err(_) if leaper.jump_speed > 0.0 => self.jump(prover)?,
            settled => settled?,
        };

        let (start, end) = (crossing.entry, crossing.exit);
        let loss = lost(&crossing).max(0.0);
        let room =
            |spot: Spot, way: DVec2| mesh.walk_toward(spot, spot.at.xz() + way * loss).at.xz().distance(spot.at.xz());
        crossing.slack = loss.min(room(start, -self.direction) + room(end, self.direction));
        Ok(crossing)
    }

    /// A crossing counts only if it ends on the floor that the lane leads to.
    fn arrives(&self, prover: Prover, crossing: Crossing, aim: Spot) -> Result<Crossing, Attempt> {
        let near = crossing.exit.at.distance(aim.at) + 3.0 * prover.terrain.body.radius;
        let mesh = &prover.terrain.mesh;
        if mesh.walk_straight(crossing.exit, aim.at).is_some() || mesh.shortest_walk(crossing.exit, aim, near).is_some()
        {
            return Ok(crossing);
        }
        let Crossing { start, script, extent, .. } = crossing;
        Err(Attempt { fault: Fault::Missed, start: start.feet, script, impact: None, extent })
    }

    fn drop(&self, prover: Prover) -> Result<Crossing, Attempt> {
        let radius = prover.terrain.body.radius;
        let from = self.take_off(prover, prover.margin);
        let farthest = self.landing(prover, self.drop_range(prover) - self.gap() + radius / 2.0 + prover.margin);
        let depth = (farthest.at.xz().distance(self.to.at.xz()) - radius / 2.0 - prover.margin).max(0.0);
        let at = |share: f64| {
            let aim = self.landing(prover, depth * share + radius / 8.0);
            self.arrives(prover, prover.drop(from, aim.at)?, aim)
        };
        // Slower drops fall steeper, and miss what a fast one hits.
        [0.6, 0.25].into_iter().fold(at(1.0), |result, share| match result {
            Err(attempt) if attempt.fault != Fault::NoLedge && attempt.fault != Fault::KeepOut => at(share),
            settled => settled,
        })
    }

    /// From the edge, and then from a little way back.
    fn fitted_leap(&self, prover: Prover) -> Result<Crossing, Attempt> {
        let (body, inside) = (prover.leaper(), (prover.margin - prover.terrain.body.radius / 2.0).max(0.0));
        let aim = self.landing(prover, body.radius / 8.0 + inside);
        let from =
            |back: f64| self.arrives(prover, prover.jump(self.take_off(prover, back + inside), aim.at, false)?, aim);
        from(0.0).or_else(|failed| {
            let is_too_near =
                self.rise() > 0.0 && failed.fault == Fault::Blocked && !self.is_walled_off(prover, &failed);
            if is_too_near { from(2.0 * body.radius) } else { Err(failed) }
        })
    }

    /// Starts from the tightest arc, and widens it on the side where it hit something.
    fn jump(&self, prover: Prover) -> Result<Crossing, Attempt> {
        let body = prover.leaper();
        let rise = self.rise().min(body.apex() * 0.999);
        let spare = (body.jump_range(rise).unwrap_or(0.0) - self.gap()).max(0.0);
        let inside = (prover.margin - body.radius / 2.0).max(0.0);
        let mut beyond = (body.radius / 8.0 + inside).max(self.least_reach(prover) - self.gap()).min(spare);
        let mut back = self.least_set_back(prover, rise, beyond).max(inside).min(spare - beyond);
        let (mut best, mut tried, mut late) = (None, (DVec3::NAN, DVec3::NAN), false);
        for attempt in 1..=TRIES {
            let (from, aim) = (self.take_off(prover, back), self.landing(prover, beyond));
            if (from.at, aim.at) == tried {
                if late || body.air_control == 0.0 {
                    break;
                }
                late = true;
            }
            tried = (from.at, aim.at);
            let failed = match prover.jump(from, aim.at, late).and_then(|crossing| self.arrives(prover, crossing, aim))
            {
                Ok(crossing) => return Ok(crossing),
                Err(failed) => failed,
            };
            let is_hopeless =
                self.is_walled_off(prover, &failed) || matches!(failed.fault, Fault::TooDeep(_)) && attempt > 1;
            let (behind, ahead) = (from.at.distance(self.from.at), aim.at.distance(self.to.at));
            let more = (spare * 0.12 * attempt as f64).max(body.radius / 4.0).min(spare - behind - ahead).max(0.0);
            // Where one end has run out of floor, the other is all that can move.
            let (can_back, can_reach) = (behind >= back - 1e-3, ahead >= beyond - 1e-3);
            let hit_early = failed.impact.map_or(attempt % 2 == 0, |hit| hit.was_rising && hit.normal.y > -0.7);
            (back, beyond) =
                if can_back && (hit_early || !can_reach) { (back + more, beyond) } else { (back, beyond + more) };
            if is_hopeless {
                return Err(failed);
            }
            best = Some(failed);
        }
        // At the very top of its reach, a jump gets up only by rolling over the edge, which no equation foresees.
        let is_marginal = rise > body.apex() - body.radius / 2.0;
        let rolled = ROLLS.into_iter().filter(|_| is_marginal).find_map(|(back, beyond)| {
            let aim = self.landing(prover, beyond * spare);
            self.arrives(prover, prover.jump(self.take_off(prover, back * spare), aim.at, false).ok()?, aim).ok()
        });
        rolled.ok_or(best.unwrap_or(Attempt::untried(Fault::Missed, self.from.at)))
    }

    /// A jump down must be past its own ledge by the time that it has fallen back to that height.
    fn least_reach(&self, prover: Prover) -> f64 {
        let body = prover.leaper();
        let times = body.jump_time(self.rise().min(0.0)).zip(body.jump_time(0.0));
        times
            .filter(|_| self.rise() < -body.step_height)
            .map_or(0.0, |(whole, level)| 2.0 * body.radius * whole / level)
    }

    /// A jump up must be level with the ledge before it gets there.
    fn least_set_back(&self, prover: Prover, rise: f64, beyond: f64) -> f64 {
        let body = prover.leaper();
        let Some([up, down]) = body.passing_times(body.jump_speed, rise).filter(|_| rise > 0.0) else { return 0.0 };
        let (share, to_ledge) = (up / down, self.gap() - 1.8 * body.radius);
        ((share * (self.gap() + beyond) - to_ledge) / (1.0 - share).max(0.05)).max(0.0)
    }

    /// Whether an attempt ran into a wall that also stands in the way at the top of a jump.
    fn is_walled_off(&self, prover: Prover, attempt: &Attempt) -> bool {
        let body = prover.leaper();
        attempt.impact.is_some_and(|hit| {
            let knee = hit.feet.with_y(attempt.start.y + body.apex() + body.radius / 2.0);
            let ahead = knee
                + crate::geometry::plan::lift(self.direction, 0.0) * body.radius
                    / -hit.normal.xz().dot(self.direction).min(-0.3)
                    * 1.5;
            let through =
                |height: f64| !prover.terrain.level.hits(knee.with_y(height), ahead.with_y(height)).is_empty();
            hit.normal.y.abs() < 0.2
                && through(knee.y)
                && through(attempt.start.y + body.apex() / 2.0 + body.height / 2.0)
        })
    }
}
