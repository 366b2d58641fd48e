//! The enemy that a fighter sees, and what it remembers.

use super::Fighter;
use crate::geometry::DVec3;
use crate::motion::ticks_in;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// Among the fighters.
    pub index: usize,
    pub feet: DVec3,
    /// The point of it to aim at: its middle, or its head if only that shows.
    pub mark: DVec3,
    pub velocity: DVec3,
    /// Between the two bodies' surfaces.
    pub gap: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Senses {
    pub seen: Option<Contact>,
    /// Ticks for which some enemy has been in sight, this one included.
    pub seen_for: u32,
    /// Where an enemy was last seen, or last shot at it from, and how many ticks ago.
    pub memory: Option<(DVec3, u32)>,
    pub ticks_since_hit: Option<u32>,
}

impl Fighter {
    /// The point of an enemy that it sees, if it does.
    pub fn mark_on(&self, other: &Self) -> Option<DVec3> {
        let gaze = self.is_foe(other).then(|| self.kit.sight.gaze(self.eye(), self.facing_in_plan()))?;
        [other.capsule().middle(), other.eye()].into_iter().find(|&mark| gaze.sees(&self.mover(), mark))
    }

    pub(super) fn gap_to(&self, other: &Self) -> f64 {
        let (own, theirs) = (self.capsule(), other.capsule());
        let near = theirs.nearest_on_axis(own.nearest_on_axis(other.eye()));
        (own.nearest_on_axis(near).distance(near) - own.radius - theirs.radius).max(0.0)
    }
}

/// What one of the fighters senses now. It keeps to the enemy that it has, for as long as that is in sight.
pub fn sense(fighters: &[&mut Fighter], index: usize) -> Senses {
    let own = &fighters[index];
    let (kit, before) = (&own.kit, own.senses);
    let contact = |index: usize| {
        let other = fighters.get(index)?;
        let mark = own.mark_on(other)?;
        Some(Contact { index, feet: other.feet(), mark, velocity: other.velocity, gap: own.gap_to(other) })
    };
    let nearest = || (0..fighters.len()).filter_map(contact).min_by(|a, b| a.gap.total_cmp(&b.gap));
    let seen = before.seen.and_then(|held| contact(held.index)).or_else(nearest);
    let has_fallen = before.seen.is_some_and(|held| !fighters[held.index].is_alive());
    let older =
        before.memory.map(|(at, age)| (at, age + 1)).filter(|&(_, age)| age <= ticks_in(kit.memory) && !has_fallen);
    Senses {
        seen,
        seen_for: seen.map_or(0, |_| before.seen_for + 1),
        memory: seen.map(|enemy| (enemy.feet, 0)).or(older),
        ticks_since_hit: before.ticks_since_hit.map(|ticks| ticks + 1),
    }
}
