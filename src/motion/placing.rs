//! What a place is to a body: whether it fits there, and what carries it, holds it or throws it.

use super::{Input, Motion, Mover};
use crate::geometry::{DVec3, Order, Vec3Swizzles};
use crate::level::Launcher;
use crate::moves::{Medium, Move};

/// How far above or below a given start the ground may lie, in metres.
pub const GROUND_REACH: f64 = 1.0;

impl<'a> Mover<'a> {
    /// The body at rest on the nearest ground within `GROUND_REACH` above or below a point that has room for it.
    pub fn stand(&self, at: DVec3) -> Option<Motion> {
        let reach = DVec3::Y * (GROUND_REACH + 1e-6);
        let mut grounds = self.hits(at + reach, at - reach);
        grounds.order_by(|a, b| (a.point.y - at.y).abs().total_cmp(&(b.point.y - at.y).abs()));
        // A face that looks down carries a body too, but is more often the underside of something.
        grounds.order_by_key(|hit| hit.normal.y <= 0.0);
        let has_room =
            |feet: &DVec3| !self.is_inside_solid(*feet + self.body.waist()) && self.hazard_at(*feet).is_none();
        let on_face = grounds.iter().find_map(|ground| self.settle(ground.point).filter(has_room));
        // Over a crack, or out on an edge, there is no ground straight under it.
        let straddling = || self.settle(at).filter(|feet| feet.xz() == at.xz() && has_room(feet));
        on_face.or_else(straddling).map(|feet| self.resting(feet))
    }

    /// The same, or else held where it is by water or a ladder, or hovering there if it can fly.
    pub fn put_at(&self, at: DVec3) -> Option<Motion> {
        let hovering = || (self.body.fly_speed > 0.0).then(|| self.hovering(at));
        let aloft = || Some(self.resting(at)).filter(|held| held.is_held).or_else(hovering);
        self.stand(at).or_else(|| aloft().filter(|_| self.has_room(at) && self.hazard_at(at).is_none()))
    }

    pub fn hovering(&self, feet: DVec3) -> Motion {
        Motion {
            grounded: false,
            ground: None,
            acted: Move::Fly,
            mode: Move::Fly,
            fell_from: feet.y,
            ..self.resting(feet)
        }
    }

    /// Whether a body with its feet here overlaps no face.
    pub fn fits(&self, feet: DVec3) -> bool {
        let capsule = self.capsule(feet);
        self.near(&capsule.bounds()).deepest_overlap(&capsule).is_none()
    }

    /// Whether it is clear of the level, give or take a hair.
    pub fn has_room(&self, feet: DVec3) -> bool {
        let capsule = self.capsule(feet);
        self.near(&capsule.bounds()).deepest_overlap(&capsule).is_none_or(|overlap| overlap.depth < 1e-4)
            && !self.is_inside_solid(feet + self.body.waist())
    }

    /// Whether anything is under such a body, and touches it.
    pub fn is_carried(&self, feet: DVec3) -> bool {
        let capsule = self.capsule(feet - DVec3::Y * self.body.radius / 16.0);
        self.near(&capsule.bounds()).deepest_overlap(&capsule).is_some()
    }

    /// What would hold the body with its feet here, and which of the level's volumes of that.
    pub fn medium_at(&self, feet: DVec3) -> Option<(&'static Medium, usize)> {
        Medium::all().find_map(|medium| Some((medium, medium.volume_at(self, feet)?)))
    }

    /// A body that has come to rest with its feet here: standing, afloat, or on a ladder.
    pub fn resting(&self, feet: DVec3) -> Motion {
        let standing = Motion::standing(feet);
        let mover = self.posed(&standing, &Input::default());
        let (crouched, ground) = (mover.stance.height < self.body.height, self.prop_under(feet));
        let mut motion = Motion { crouched, ground, ..standing };
        if let Some((medium, _)) = mover.medium_at(feet).filter(|_| mover.support(feet).is_none()) {
            motion = Motion { grounded: false, acted: medium.made, mode: medium.made, fell_from: feet.y, ..motion };
        }
        Motion { is_held: Move::any_holds(&mover, &motion), ..motion }
    }

    /// On dry ground, and not about to be thrown by a pad.
    #[inline]
    pub fn is_footed(&self, motion: &Motion) -> bool {
        motion.grounded && !motion.is_held && self.launcher_at(motion).is_none()
    }

    /// The pad or the trigger that will fire on the body's next tick.
    #[inline]
    pub fn launcher_at(&self, motion: &Motion) -> Option<&'a Launcher> {
        let (pads, triggers) = self.level.launchers.split_at(self.level.settings.pads.len());
        let is_under = |pad: &&Launcher| motion.feet.distance_squared(pad.at) <= pad.radius * pad.radius;
        let pad = if motion.grounded { pads.iter().find(is_under) } else { None };
        pad.or_else(|| {
            let trigger = &triggers[self.level.triggers.touching(&self.body.capsule_in(motion))?];
            trigger.to.is_none_or(|to| self.arrival(to, trigger.launch).is_some()).then_some(trigger)
        })
    }

    /// The body as a teleporter puts it out, if there is room.
    pub fn arrival(&self, to: DVec3, launch: Option<DVec3>) -> Option<Motion> {
        let (standing, free) = (|| self.stand(to), || self.has_room(to).then(|| self.resting(to)));
        match launch {
            Some(launch) => Some(free().or_else(standing)?.thrown(launch)),
            None => standing().or_else(|| Some(free()?.thrown(DVec3::ZERO))),
        }
    }
}
