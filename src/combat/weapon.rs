use crate::input::{Field, Refusal, grouped, limits};
use crate::motion::TICK;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// A gun. A field that is left out is the handgun's.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
pub struct Weapon {
    pub magazine: u32,
    /// Seconds from one shot to the next.
    pub interval: f64,
    /// Seconds.
    pub reload: f64,
    /// Of a bullet, which flies straight.
    pub speed: f64,
    /// The most that a bullet strays from the aim, in degrees.
    pub spread: f64,
    pub damage: f64,
    /// How far a bullet flies.
    pub range: f64,
}

/// A weapon for close quarters.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object")]
pub struct Melee {
    pub damage: f64,
    /// From one body's surface to the other's.
    pub reach: f64,
    /// Seconds from one blow to the next.
    pub interval: f64,
}

const HANDGUN: Weapon =
    Weapon { magazine: 15, interval: 0.35, reload: 1.5, speed: 50.0, spread: 0.0, damage: 15.0, range: 100.0 };

/// Frozen with the format.
const BUILT_IN: [(&str, Weapon); 3] = [
    ("handgun", HANDGUN),
    ("revolver", Weapon { magazine: 6, interval: 0.7, reload: 2.5, speed: 150.0, damage: 35.0, ..HANDGUN }),
    ("machine-pistol", Weapon { magazine: 80, interval: 0.1, reload: 2.5, spread: 5.0, damage: 6.0, ..HANDGUN }),
];
const UNARMED: &str = "none";
const MOST_DAMAGE: f64 = 1e9;

impl Default for Weapon {
    fn default() -> Self {
        HANDGUN
    }
}

impl Default for Melee {
    fn default() -> Self {
        Self { damage: 40.0, reach: 1.0, interval: 0.8 }
    }
}

impl Weapon {
    /// The scenario's own come before those that are built in.
    pub fn named(name: &str, own: &BTreeMap<String, Self>, field: &Field) -> Result<Option<Self>, Refusal> {
        let all = || own.iter().map(|(name, &weapon)| (name.as_str(), weapon)).chain(BUILT_IN);
        match all().find(|&(known, _)| known == name) {
            Some((_, weapon)) => Ok(Some(weapon)),
            None if name == UNARMED => Ok(None),
            None => Err(field.unknown("weapon", name, all().map(|(known, _)| known).chain([UNARMED]))),
        }
    }

    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("magazine").within(self.magazine, 1..=1_000_000)?;
        field.child("interval").within(self.interval, 0.0..=limits::DURATION)?;
        field.child("reload").within(self.reload, 0.0..=limits::DURATION)?;
        field.child("speed").within(self.speed, 1.0..=1e9)?;
        field.child("spread").within(self.spread, 0.0..=45.0)?;
        field.child("damage").within(self.damage, 0.0..=MOST_DAMAGE)?;
        field.child("range").within(self.range, 0.0..=limits::EXTENT)?;
        let in_flight = self.range / self.speed / self.interval.max(TICK);
        if in_flight <= limits::BULLETS as f64 {
            return Ok(());
        }
        Err(field.refuse(format!(
            "could have {} bullets in the air at once; the limit is {}. Shorten its range, or speed them up.",
            grouped(in_flight.ceil()),
            limits::BULLETS
        )))
    }
}

impl Melee {
    pub fn validate(&self, field: &Field) -> Result<(), Refusal> {
        field.child("damage").within(self.damage, 0.0..=MOST_DAMAGE)?;
        field.child("reach").within(self.reach, 0.0..=100.0)?;
        field.child("interval").within(self.interval, 0.0..=limits::DURATION)
    }
}
