//! What a bot knows, as numbers by name: its senses, and the keys that its scenario declares.

use crate::combat::{Blow, Fighter};
use crate::geometry::DVec3;
use crate::input::{Field, Refusal, limits};
use crate::motion::{TICK, TICKS_PER_SECOND};
use std::collections::BTreeMap;

struct Sense {
    name: &'static str,
    is_flag: bool,
    read: fn(&Fighter) -> f64,
}

const fn flag(name: &'static str, read: fn(&Fighter) -> f64) -> Sense {
    Sense { name, is_flag: true, read }
}

const fn number(name: &'static str, read: fn(&Fighter) -> f64) -> Sense {
    Sense { name, is_flag: false, read }
}

const SENSES: [Sense; 13] = [
    flag("seesEnemy", |own| own.senses.seen.is_some().into()),
    flag("knowsEnemy", |own| own.senses.memory.is_some().into()),
    flag("atEnemy", |own| own.senses.seen.is_some_and(|enemy| enemy.gap <= reach(own)).into()),
    flag("inCover", |own| own.senses.memory.is_some_and(|(threat, _)| is_hidden(own, own.feet(), threat)).into()),
    flag("wasHit", |own| own.senses.ticks_since_hit.is_some_and(|ticks| ticks <= TICKS_PER_SECOND).into()),
    flag("hasAmmo", |own| (own.ammo > 0).into()),
    flag("hasGun", |own| own.kit.weapon.is_some().into()),
    flag("hasMelee", |own| own.kit.melee.is_some().into()),
    flag("hasShield", |own| own.kit.has_shield.into()),
    number("distance", |own| own.senses.memory.map_or(f64::INFINITY, |(at, _)| at.distance(own.feet()))),
    number("unseenFor", |own| own.senses.memory.map_or(f64::INFINITY, |(_, age)| f64::from(age) * TICK)),
    number("health", |own| own.health),
    number("ammo", |own| own.ammo.into()),
];

/// Of its melee weapon, or else of its shield.
pub fn reach(own: &Fighter) -> f64 {
    own.kit.melee.unwrap_or(Blow::BASH.weapon).reach
}

/// Whether a body like its own at `threat` would see neither its head nor its middle at `feet`.
pub fn is_hidden(own: &Fighter, feet: DVec3, threat: DVec3) -> bool {
    let (mover, up) = (own.mover(), own.eye() - own.feet());
    [up, DVec3::Y * own.body().height / 2.0].iter().all(|&mark| !mover.is_clear(threat + up, feet + mark))
}

/// The names on a blackboard, the senses first, and what the others start at.
#[derive(Clone, Debug, PartialEq)]
pub struct Keys(Vec<(String, f64)>);

impl Keys {
    pub fn new(declared: &BTreeMap<String, f64>, field: &Field) -> Result<Self, Refusal> {
        field.at_most(declared.len(), limits::BLACKBOARD_KEYS)?;
        let mut keys = Self(SENSES.iter().map(|sense| (sense.name.into(), 0.0)).collect());
        for (name, &value) in declared {
            if keys.find(name).is_some() {
                return Err(field.child(name).refuse("is a sense, which cannot be declared."));
            }
            check_name(name, &field.child(name))?;
            keys.0.push((name.clone(), value));
        }
        Ok(keys)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub fn declared(&self) -> impl Iterator<Item = &str> {
        self.names().skip(SENSES.len())
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known == name)
    }

    pub fn key(&self, name: &str, field: &Field) -> Result<usize, Refusal> {
        self.find(name).ok_or_else(|| field.unknown("sense or blackboard key", name, self.names()))
    }

    pub fn is_sense(key: usize) -> bool {
        key < SENSES.len()
    }

    pub fn is_flag(key: usize) -> bool {
        SENSES.get(key).is_some_and(|sense| sense.is_flag)
    }

    pub fn initial(&self) -> Vec<f64> {
        self.0.iter().map(|&(_, value)| value).collect()
    }
}

pub fn check_name(name: &str, field: &Field) -> Result<(), Refusal> {
    let is_word =
        name.starts_with(char::is_alphabetic) && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if is_word && !["and", "not"].contains(&name) {
        return Ok(());
    }
    Err(field.refuse(format!("\"{name:.40}\" cannot be a name, which is one word of letters, digits and _.")))
}

pub fn read_senses(own: &Fighter, board: &mut [f64]) {
    SENSES.iter().zip(board).for_each(|(sense, value)| *value = (sense.read)(own));
}
