//! What kills a body: a hazard, water if it cannot swim, too long a fall, and one out of the level.

use super::{Among, Motion, Mover, Sphere};
use crate::geometry::{DVec3, Extremes};
use crate::level::{Capsule, Level, Owner, Pose, Prop};
use crate::moves::Move;

/// One of a level's volumes, by its list and its place in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    Listed(usize),
    Water(usize),
    /// A prop that kills. To a mover that knows no time: the sweep of any prop, or the room round a switch.
    Of(Owner),
    Shunned,
}

impl Hazard {
    /// Its own, or else its path.
    pub fn name(self, level: &Level) -> String {
        let (list, volume) = match self {
            Self::Listed(index) => (format!("hazards[{index}]"), &level.settings.hazards[index]),
            Self::Of(owner) => return owner.name(level),
            Self::Shunned => return "what it is to keep from".into(),
            Self::Water(index) => (format!("water[{index}]"), &level.settings.water[index]),
        };
        volume.name.as_ref().map_or(format!("level.{list}"), |name| format!("{name:.80}"))
    }
}

impl Mover<'_> {
    /// It has been killed, or has fallen out of the level.
    #[inline]
    pub fn has_perished(&self, motion: &Motion) -> bool {
        motion.is_dead || motion.feet.y < self.bottom()
    }

    /// What has become of a body that has perished, in words that follow "it".
    pub fn fate(&self, motion: &Motion) -> String {
        let near = self.body.capsule_in(motion).grown(self.body.radius / 2.0);
        let is_on_it = |(_, prop, pose): &(usize, &Prop, Pose)| {
            prop.track.top_speed > 0.0 && prop.gap(pose, &near) < -self.body.radius / 2.0
        };
        match (self.hazard_touching(&near), self.props_in(&near.bounds()).find(is_on_it)) {
            _ if !motion.is_dead => "fell out of the level".into(),
            (Some(hazard), _) => format!("touched {}", hazard.name(self.level)),
            (_, Some((prop, ..))) => format!("was crushed by {}", Owner::Prop(prop).name(self.level)),
            _ => "fell farther than lethalDrop".into(),
        }
    }

    /// The height below which nothing can bring the body back.
    #[inline]
    pub fn bottom(&self) -> f64 {
        let lowest_grip = if self.body.hook_range > 0.0 { self.level.lowest_anchor() } else { f64::INFINITY };
        self.level.lowest().lesser(lowest_grip - self.body.hook_range - self.body.height) - self.body.height
    }

    pub fn hazard_at(&self, feet: DVec3) -> Option<Hazard> {
        self.hazard_touching(&self.capsule(feet))
    }

    pub fn hazard_touching(&self, capsule: &Capsule) -> Option<Hazard> {
        let water = || if self.body.swim_speed > 0.0 { None } else { self.level.water.touching(capsule) };
        let prop = || match self.among {
            Among::Nothing => None,
            Among::Sweeps => self.level.props.sweeping(capsule).first().copied(),
            Among::Props(..) => {
                let mut deadly = self.props_in(&capsule.bounds()).filter(|(_, prop, _)| prop.settings.hazard);
                deadly.find(|(_, prop, pose)| prop.gap(pose, capsule) <= 0.0).map(|(index, ..)| Owner::Prop(index))
            }
        };
        let listed = self.level.hazards.touching(capsule).map(Hazard::Listed);
        let shunned = || self.touches_shunned(capsule).then_some(Hazard::Shunned);
        listed.or_else(|| water().map(Hazard::Water)).or_else(|| prop().map(Hazard::Of)).or_else(shunned)
    }

    pub fn touches_shunned(&self, capsule: &Capsule) -> bool {
        self.level.settings.shunned.is_some_and(|(centre, radius)| {
            let sphere = Sphere { centre, radius, is_stood_in: false };
            capsule.touches_sphere(centre, radius) && sphere.is_seen_by(self, capsule)
        })
    }

    /// Whether a prop may ever come to where the body is, or a switch is there.
    pub fn is_exposed(&self, motion: &Motion) -> bool {
        motion.ground.is_some() || self.level.props.sweeps.touching(&self.body.capsule_in(motion)).is_some()
    }

    #[inline(always)]
    pub fn has_hazards(&self) -> bool {
        !matches!(self.among, Among::Nothing)
            || !self.level.hazards.is_empty()
            || self.level.settings.shunned.is_some()
            || self.body.swim_speed == 0.0 && !self.level.water.is_empty()
    }

    /// The first that it touches on a tick, however thin that is and however fast the body.
    pub fn hazard_between(&self, before: &Motion, after: &Motion) -> Option<Hazard> {
        let from = if after.acted == Move::Teleport { after.feet } else { before.feet };
        let strides = (from.distance(after.feet) / self.body.radius).ceil().max(1.0);
        (1..=strides as u32).find_map(|stride| self.hazard_at(from.lerp(after.feet, f64::from(stride) / strides)))
    }

    #[inline(always)]
    pub(super) fn is_fatal(&self, before: &Motion, after: &Motion) -> bool {
        self.has_hazards() && self.hazard_between(before, after).is_some()
            || self.body.lethal_drop > 0.0 && self.has_fallen_too_far(before, after)
    }

    fn has_fallen_too_far(&self, before: &Motion, after: &Motion) -> bool {
        before.is_aloft()
            && !after.is_aloft()
            && after.acted != Move::Teleport
            && before.fell_from - after.feet.y > self.body.lethal_drop + 1e-4
            && self.level.water.touching(&self.capsule(after.feet)).is_none()
    }
}
