//! Harm, and the blows that do it at arm's length.

use super::{Fighter, Melee};
use crate::geometry::{DVec3, Vec3Swizzles, plan};

/// Of half the arc in which a blow lands: 60°.
const ARC_COSINE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub weapon: Melee,
    /// The speed with which it throws a body back, and half as fast upward.
    push: f64,
}

/// One fighter's hit on another, or the level's.
#[derive(Clone, Copy, Debug)]
pub struct Harm {
    pub attacker: Option<usize>,
    pub victim: usize,
    pub damage: f64,
    /// Where the attacker stood.
    pub from: DVec3,
}

impl Blow {
    /// With the shield. Frozen with the format.
    pub const BASH: Self = Self { weapon: Melee { damage: 15.0, reach: 0.8, interval: 0.8 }, push: 6.0 };

    pub fn with(weapon: Melee) -> Self {
        Self { weapon, push: 0.0 }
    }
}

impl Harm {
    /// Returns whether it killed.
    pub fn apply(self, fighters: &mut [&mut Fighter]) -> bool {
        let victim = &mut fighters[self.victim];
        let (was_alive, taken) = (victim.is_alive(), self.damage.min(victim.health));
        victim.health = (victim.health - self.damage).max(0.0);
        victim.senses.ticks_since_hit = Some(0);
        if victim.senses.seen.is_none() {
            victim.senses.memory = Some((self.from, 0));
        }
        let has_killed = was_alive && !victim.is_alive();
        victim.tally.deaths += u32::from(has_killed);
        if let Some(tally) = self.attacker.map(|attacker| &mut fighters[attacker].tally) {
            (tally.kills, tally.damage) = (tally.kills + u32::from(has_killed), tally.damage + taken);
        }
        has_killed
    }
}

/// Each blow lands on the nearest enemy in front and within reach. A shield does not stop it.
/// Each comes with the velocity at which it throws its victim, which may be zero.
pub fn land_blows(fighters: &mut [&mut Fighter]) -> Vec<(Harm, DVec3)> {
    let mut harms = Vec::new();
    for index in 0..fighters.len() {
        let own = &fighters[index];
        let Some(Blow { weapon, push }) = own.intent.blow else { continue };
        let is_struck = |other: &Fighter| {
            let offset = (other.feet() - own.feet()).xz();
            own.is_foe(other)
                && own.gap_to(other) <= weapon.reach
                && (own.gap_to(other) == 0.0 || offset.dot(own.facing_in_plan()) >= ARC_COSINE * offset.length())
                && own.mover().is_clear(own.eye(), other.eye())
        };
        let struck = (0..fighters.len()).filter(|&other| is_struck(fighters[other]));
        let Some(victim) = struck.min_by(|&a, &b| own.gap_to(fighters[a]).total_cmp(&own.gap_to(fighters[b]))) else {
            continue;
        };
        let harm = Harm { attacker: Some(index), victim, damage: weapon.damage, from: own.feet() };
        harms.push((harm, plan::lift(own.facing_in_plan() * push, push / 2.0)));
        fighters[index].tally.blows += 1;
    }
    harms
}
