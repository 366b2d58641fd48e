use super::blackboard::Keys;
use super::decider::{DeciderSettings, Script};
use super::learned::Schooling;
use crate::agent::{Recording, SightSettings};
use crate::combat::{AimSettings, Melee, Weapon};
use crate::course::Checkpoint;
use crate::input::{Field, Refusal, limits};
use crate::links::Method;
use crate::patrol::PatrolSettings;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// An agent that sees, decides and fights. It takes notice only of other fighters.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an object with a start")]
pub struct FighterSettings {
    /// Set on the ground that lies within 1 m above or below it. By default, its patrol's first node.
    pub start: Option<[f64; 3]>,
    /// Degrees from +X toward -Z.
    pub facing: f64,
    /// Fighters of one team neither attack nor hurt each other. One with none is everybody's enemy.
    pub team: Option<String>,
    pub health: f64,
    /// Seconds from a death to a new start.
    pub respawn: f64,
    /// `handgun`, `revolver`, `machine-pistol`, `none`, or a name from the scenario's `weapons`.
    pub weapon: String,
    pub melee: Option<Melee>,
    pub shield: bool,
    pub sight: SightSettings,
    /// Seconds for which it remembers where an enemy was.
    pub memory: f64,
    pub aim: AimSettings,
    pub method: Method,
    /// For the action `patrol`. It always loops, and its own `method` is not used.
    pub patrol: Option<PatrolSettings>,
    /// For the action `run-course`.
    pub course: Vec<Checkpoint>,
    /// Keys of its own, and what they start at.
    pub blackboard: BTreeMap<String, f64>,
    /// By default, a tree that shields and patrols while it sees nobody, and otherwise faces, shoots and follows.
    pub decider: Option<DeciderSettings>,
    /// With one, a person's inputs drive it, and `decider` is not used.
    pub recording: Option<Recording>,
}

impl Default for FighterSettings {
    fn default() -> Self {
        Self {
            start: None,
            facing: 0.0,
            team: None,
            health: 100.0,
            respawn: 3.0,
            weapon: "handgun".into(),
            melee: None,
            shield: true,
            sight: SightSettings::default(),
            memory: 8.0,
            aim: AimSettings::default(),
            method: Method::default(),
            patrol: None,
            course: Vec::new(),
            blackboard: BTreeMap::new(),
            decider: None,
            recording: None,
        }
    }
}

/// A fighter's settings, checked, with what they name looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Loadout {
    pub settings: FighterSettings,
    pub(super) weapon: Option<Weapon>,
    pub keys: Keys,
    pub(super) script: Script,
    /// If it is a learner.
    pub schooling: Option<Schooling>,
}

/// What a decider has to work with.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub settings: &'a FighterSettings,
    pub weapon: Option<Weapon>,
    pub keys: &'a Keys,
}

impl Loadout {
    pub fn new(settings: &FighterSettings, weapons: &BTreeMap<String, Weapon>, field: &Field) -> Result<Self, Refusal> {
        match (&settings.start, &settings.patrol) {
            (Some(start), _) => field.child("start").position(start)?,
            (None, None) => return Err(field.refuse("needs a start, or a patrol to start on.")),
            (None, Some(_)) => {}
        }
        field.child("facing").within(settings.facing, -1e6..=1e6)?;
        field.child("health").within(settings.health, 0.001..=1e12)?;
        field.child("respawn").within(settings.respawn, 0.0..=limits::DURATION)?;
        field.child("memory").within(settings.memory, 0.0..=limits::DURATION)?;
        settings.melee.iter().try_for_each(|melee| melee.validate(&field.child("melee")))?;
        settings.sight.validate(&field.child("sight"))?;
        settings.aim.validate(&field.child("aim"))?;
        settings.patrol.iter().try_for_each(|patrol| patrol.validate(true, &field.child("patrol")))?;
        field.child("course").each(&settings.course, limits::CHECKPOINTS, Checkpoint::validate)?;
        settings.recording.iter().try_for_each(|recording| recording.validate(&field.child("recording")))?;
        let keys = Keys::new(&settings.blackboard, &field.child("blackboard"))?;
        let weapon = Weapon::named(&settings.weapon, weapons, &field.child("weapon"))?;
        let means = Means { settings, weapon, keys: &keys };
        let script = Script::new(settings.decider.as_ref(), means, &field.child("decider"))?;
        let schooling = match (&settings.decider, &script) {
            (Some(DeciderSettings::Learned(own)), Script::Learned(policy)) => {
                Some(Schooling::new(own, policy.clone(), means, &field.child("decider.learned"))?)
            }
            _ => None,
        };
        Ok(Self { settings: settings.clone(), weapon, keys, script, schooling })
    }

    pub fn means(&self) -> Means<'_> {
        Means { settings: &self.settings, weapon: self.weapon, keys: &self.keys }
    }

    /// In place of its own decider or its person, with the blackboard that the script was checked against.
    pub fn decide_by(&mut self, script: Script, keys: &Keys) {
        (self.script, self.keys, self.settings.recording) = (script, keys.clone(), None);
    }
}
