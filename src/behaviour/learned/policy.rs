//! Preferences for actions, as sums over the conditions that hold. They are whole numbers, so every platform agrees.

use super::settings::{LearnedSettings, StoredPolicy, StoredWeights};
use crate::behaviour::action::Action;
use crate::behaviour::condition::Condition;
use crate::behaviour::mind::NodeStatus;
use crate::behaviour::settings::Means;
use crate::input::{Field, Refusal, limits};
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;

/// A bit for each condition, set while it holds.
pub type Situation = u64;

/// What a learner can tell, and what it can do.
#[derive(Clone, Debug, PartialEq)]
pub struct Repertoire {
    pub conditions: Vec<Condition>,
    pub groups: Vec<Vec<Action>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    pub repertoire: Arc<Repertoire>,
    /// A row for each action: its own preference, and then one for each condition.
    pub weights: Arc<[i32]>,
}

/// How much a learner wants one action on this tick.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Preference {
    pub action: String,
    /// The highest of a group is done, and of equals the first.
    pub score: i32,
    /// What makes up the score: each condition that holds, after an empty one for the action's own part.
    pub parts: Vec<(String, i32)>,
    pub status: NodeStatus,
    /// Why it failed.
    pub detail: String,
}

/// Frozen with the format. Hands come first, so that they turn the body before its legs do.
fn usual_actions(Means { settings, weapon, .. }: Means) -> Vec<Vec<String>> {
    let (has_gun, has_shield) = (weapon.is_some(), settings.shield);
    let hands = [("shoot", has_gun), ("reload", has_gun), ("bash", has_shield), ("melee", settings.melee.is_some())];
    let errands = [("patrol", settings.patrol.is_some()), ("run-course", !settings.course.is_empty())];
    let legs = ["chase", "chase 4", "chase 10", "search", "take-cover"].map(|action| (action, true));
    let groups =
        [&[&[("aim", true)], &hands[..]].concat(), &[&errands[..], &legs].concat(), &vec![("shield", has_shield)]];
    let had = |group: &Vec<(&str, bool)>| {
        let had = group.iter().filter_map(|&(action, is_had)| is_had.then_some(action));
        ["wait"].into_iter().chain(had).map(String::from).collect::<Vec<_>>()
    };
    groups.into_iter().map(had).filter(|group| group.len() > 1).collect()
}

fn usual_conditions(Means { settings, weapon, keys }: Means) -> Vec<String> {
    let senses = ["seesEnemy", "knowsEnemy", "atEnemy", "inCover", "wasHit", "distance < 4", "distance < 10"];
    let mut conditions = senses.map(String::from).to_vec();
    conditions.extend(["unseenFor < 2".into(), format!("health < {}", settings.health / 2.0)]);
    conditions
        .extend(weapon.iter().flat_map(|gun| ["not hasAmmo".into(), format!("ammo < {}", gun.magazine.div_ceil(2))]));
    conditions.extend(keys.declared().map(String::from).take(limits::LEARNED_CONDITIONS - conditions.len()));
    conditions
}

impl Repertoire {
    fn new(settings: &LearnedSettings, means: Means, field: &Field) -> Result<Self, Refusal> {
        let (written, place) =
            (settings.actions.clone().unwrap_or_else(|| usual_actions(means)), field.child("actions"));
        let groups = place.map(&written, limits::LEARNED_GROUPS, |group, field| {
            let actions =
                field.map(group, limits::LEARNED_ACTIONS, |text, field| Action::parse(text, means.keys, field))?;
            match (0..actions.len()).find(|&index| actions[..index].iter().any(|it| it.text == actions[index].text)) {
                Some(again) => Err(field.item(again).refuse("is in this group twice.")),
                None if actions.is_empty() => Err(field.refuse("needs at least one action.")),
                None => Ok(actions),
            }
        })?;
        if groups.is_empty() {
            return Err(place.refuse("needs at least one group of actions."));
        }
        let parse = |texts: &[String], field: Field| {
            field.map(texts, limits::LEARNED_CONDITIONS, |text, field| Condition::parse_some(text, means.keys, field))
        };
        let asked = settings.conditions.as_ref().map(|texts| parse(texts, field.child("conditions"))).transpose()?;
        let place = field.child("policy.conditions");
        let conditions = match (&settings.policy, asked) {
            (Some(policy), asked) => Some(parse(&policy.conditions, place.clone())?)
                .filter(|stored| asked.is_none_or(|asked| asked == *stored))
                .ok_or_else(|| place.refuse(format!("are not this learner's conditions. {AFRESH}")))?,
            (None, Some(asked)) => asked,
            (None, None) => parse(&usual_conditions(means), field.clone())?,
        };
        Ok(Self { conditions, groups })
    }

    pub fn action_count(&self) -> usize {
        self.groups.iter().map(Vec::len).sum()
    }

    pub fn situation(&self, board: &[f64]) -> Situation {
        self.conditions.iter().enumerate().map(|(bit, condition)| Situation::from(condition.holds(board)) << bit).sum()
    }

    /// In words: the conditions that have changed, or at first those that hold.
    pub(super) fn change(&self, from: Option<Situation>, to: Situation, board: &[f64]) -> String {
        let findings: Vec<_> =
            self.holding(from.unwrap_or(0) ^ to).map(|bit| self.conditions[bit].finding(board)).collect();
        if findings.is_empty() { "no condition holds".into() } else { findings.join("; ") }
    }

    fn holding(&self, situation: Situation) -> impl Iterator<Item = usize> {
        (0..self.conditions.len()).filter(move |bit| situation >> bit & 1 == 1)
    }

    /// Refuses weights that are not for exactly these actions and conditions.
    pub(super) fn read(&self, stored: &StoredWeights, field: &Field) -> Result<Arc<[i32]>, Refusal> {
        let (width, mut weights) = (self.conditions.len() + 1, Vec::new());
        if stored.len() != self.groups.len() {
            let [has, needs] = [stored.len(), self.groups.len()];
            return Err(field.refuse(format!("is for {has} groups of actions, but this fighter has {needs}. {AFRESH}")));
        }
        for (index, (rows, group)) in stored.iter().zip(&self.groups).enumerate() {
            let field = field.item(index);
            if let Some(stray) = rows.keys().find(|&text| group.iter().all(|action| action.text != *text)) {
                let known = group.iter().map(|action| action.text.as_str()).collect::<Vec<_>>().join(", ");
                return Err(field
                    .child(stray)
                    .refuse(format!("is not among this fighter's actions: {known}. {AFRESH}")));
            }
            for Action { text, .. } in group {
                let lacking = || field.refuse(format!("has no weights for this fighter's action \"{text}\". {AFRESH}"));
                let (row, field) = (rows.get(text).ok_or_else(lacking)?, field.child(text));
                if row.len() != width {
                    return Err(field.refuse(format!("needs {width} weights: its own, and one for each condition.")));
                }
                field.each(row, width, |&weight, field| field.within(weight, -limits::WEIGHT..=limits::WEIGHT))?;
                weights.extend(row);
            }
        }
        Ok(weights.into())
    }

    pub fn write(&self, weights: &[i32]) -> StoredWeights {
        let mut rows = weights.chunks(self.conditions.len() + 1);
        let named = |(action, row): (&Action, &[i32])| (action.text.clone(), row.to_vec());
        self.groups.iter().map(|group| group.iter().zip(&mut rows).map(named).collect()).collect()
    }
}

const AFRESH: &str = "Remove the policy, and train it afresh.";

impl Policy {
    pub fn new(settings: &LearnedSettings, means: Means, field: &Field) -> Result<Self, Refusal> {
        let repertoire = Arc::new(Repertoire::new(settings, means, field)?);
        let read = |StoredPolicy { weights, .. }: &_| repertoire.read(weights, &field.child("policy.weights"));
        Ok(match settings.policy.as_ref().map(read).transpose()? {
            Some(weights) => Self { repertoire, weights },
            None => Self::untrained(repertoire),
        })
    }

    pub fn untrained(repertoire: Arc<Repertoire>) -> Self {
        Self { weights: vec![0; repertoire.action_count() * (repertoire.conditions.len() + 1)].into(), repertoire }
    }

    pub fn with(&self, weights: Arc<[i32]>) -> Self {
        Self { repertoire: self.repertoire.clone(), weights }
    }

    /// Group by group.
    fn rows(&self) -> std::slice::Chunks<'_, i32> {
        self.weights.chunks(self.repertoire.conditions.len() + 1)
    }

    fn score(&self, row: &[i32], situation: Situation) -> i32 {
        row[0] + self.repertoire.holding(situation).map(|bit| row[bit + 1]).sum::<i32>()
    }

    /// One for each group.
    pub fn choices(&self, situation: Situation) -> Vec<usize> {
        let mut rows = self.rows();
        let choice = |group: &Vec<Action>| {
            let scores = (0..group.len()).zip(&mut rows).map(|(index, row)| (-self.score(row, situation), index));
            scores.min().map_or(0, |(_, index)| index)
        };
        self.repertoire.groups.iter().map(choice).collect()
    }

    pub(super) fn preferences(&self, situation: Situation) -> Vec<Vec<Preference>> {
        let (Repertoire { conditions, groups }, mut rows) = (&*self.repertoire, self.rows());
        let preference = |(action, row): (&Action, &[i32])| {
            let added = self.repertoire.holding(situation).map(|bit| (conditions[bit].text.clone(), row[bit + 1]));
            Preference {
                action: action.text.clone(),
                score: self.score(row, situation),
                parts: [(String::new(), row[0])].into_iter().chain(added).collect(),
                status: NodeStatus::Idle,
                detail: String::new(),
            }
        };
        groups.iter().map(|group| group.iter().zip(&mut rows).map(preference).collect()).collect()
    }
}
