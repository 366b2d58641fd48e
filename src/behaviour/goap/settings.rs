//! Goals and actions as they are written, and as wishes on a state of numbered facts.

use super::planner::{Operator, Wish};
use crate::behaviour::action::Action;
use crate::behaviour::blackboard::{Keys, check_name};
use crate::behaviour::condition::{Condition, Test, clauses};
use crate::geometry::Order;
use crate::input::{Field, Refusal, limits};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with goals and actions")]
pub struct GoapSettings {
    pub goals: Vec<GoalSettings>,
    pub actions: Vec<PlanAction>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with name and wants")]
pub struct GoalSettings {
    pub name: String,
    /// The highest comes first, and of equals the one that is listed first.
    #[serde(default)]
    pub priority: f64,
    /// A condition under which it applies.
    #[serde(default, rename = "if")]
    pub condition: String,
    /// The condition that meets it.
    pub wants: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with do and effects")]
pub struct PlanAction {
    /// By default, what it does.
    pub name: Option<String>,
    #[serde(rename = "do")]
    pub action: String,
    /// More actions, done for as long as that one is.
    #[serde(default)]
    pub with: Vec<String>,
    /// Its preconditions.
    #[serde(default)]
    pub needs: String,
    /// What the planner takes to be so after it. A name that is not on the blackboard lasts only as long as the plan.
    pub effects: String,
    #[serde(default = "unit_cost")]
    pub cost: f64,
}

fn unit_cost() -> f64 {
    1.0
}

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub name: String,
    pub priority: f64,
    pub condition: Condition,
    pub wants: Wish,
    pub field: Field,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Means {
    pub name: String,
    /// The one whose end is the step's, and then the rest.
    pub actions: Vec<Action>,
    pub operator: Operator,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Goap {
    /// By bit: a test, and its key unless it is imagined.
    pub facts: Vec<(Test, Option<usize>)>,
    /// By priority.
    pub goals: Vec<Goal>,
    pub means: Vec<Means>,
}

impl Goap {
    pub fn new(settings: &GoapSettings, keys: &Keys, field: &Field) -> Result<Self, Refusal> {
        let (mut goap, list) = (Self::default(), field.child("actions"));
        // Effects come first, since only they may bring in a name.
        let effects = list.map(&settings.actions, limits::PLAN_ACTIONS, |written, field| {
            goap.wish(&written.effects, keys, true, &field.child("effects"))
        })?;
        for (index, (written, effects)) in settings.actions.iter().zip(effects).enumerate() {
            let means = goap.means_of(written, effects, keys, &list.item(index))?;
            goap.means.push(means);
        }
        goap.goals = field
            .child("goals")
            .map(&settings.goals, limits::PLAN_ACTIONS, |written, field| goap.goal_of(written, keys, field))?;
        goap.goals.order_by(|a, b| b.priority.total_cmp(&a.priority));
        if goap.goals.is_empty() { Err(field.child("goals").refuse("needs at least one goal.")) } else { Ok(goap) }
    }

    fn means_of(&mut self, written: &PlanAction, effects: Wish, keys: &Keys, field: &Field) -> Result<Means, Refusal> {
        field.child("cost").within(written.cost, 0.0..=1e9)?;
        let mut actions = vec![Action::parse(&written.action, keys, &field.child("do"))?];
        actions.extend(
            field.child("with").map(&written.with, limits::CLAUSES, |text, field| Action::parse(text, keys, field))?,
        );
        let operator = Operator {
            needs: self.wish(&written.needs, keys, false, &field.child("needs"))?,
            effects,
            cost: written.cost,
        };
        Ok(Means { name: written.name.clone().unwrap_or_else(|| actions[0].text.clone()), actions, operator })
    }

    fn goal_of(&mut self, written: &GoalSettings, keys: &Keys, field: &Field) -> Result<Goal, Refusal> {
        let (name, wanted) = (written.name.clone(), field.child("wants"));
        if let Some((test, _)) = clauses(&written.wants, &wanted)?
            .into_iter()
            .find(|(test, _)| self.find(test).is_none() && keys.find(&test.name).is_none())
        {
            return Err(wanted.refuse(format!(
                "no plan can meet \"{name:.40}\": no action has {:.40} among its effects.",
                test.name
            )));
        }
        let wants = self.wish(&written.wants, keys, false, &wanted)?;
        if wants == Wish::default() {
            return Err(wanted.refuse("needs a condition."));
        }
        // Whatever is on the blackboard may come about by itself, but a plan must have something to do.
        let imagined = self.bits_where(|key| key.is_none());
        let has_no_means = !self.means.iter().any(|means| means.operator.effects.shares_with(wants));
        let given = if has_no_means { Wish::default() } else { Wish { on: !imagined, off: !0 } };
        if let Some(lack) = self.lack(wants, given, |_| true) {
            return Err(wanted.refuse(format!("no plan can meet \"{name:.40}\": {lack}.")));
        }
        let condition = Condition::parse(&written.condition, keys, &field.child("if"))?;
        Ok(Goal { name, priority: written.priority, condition, wants, field: field.clone() })
    }

    fn find(&self, test: &Test) -> Option<usize> {
        self.facts.iter().position(|(known, _)| known == test)
    }

    fn wish(&mut self, text: &str, keys: &Keys, may_imagine: bool, field: &Field) -> Result<Wish, Refusal> {
        let mut wish = Wish::default();
        for (test, is_to_hold) in clauses(text, field)? {
            let bit = self.find(&test).unwrap_or(self.facts.len());
            if bit == self.facts.len() {
                let key = match keys.find(&test.name) {
                    None if may_imagine && test.is_bare() => check_name(&test.name, field).map(|()| None)?,
                    _ => Some(keys.key(&test.name, field)?),
                };
                self.facts.push((test.clone(), key));
            }
            let too_many =
                || field.refuse(format!("the goals and actions test more than the limit of {} facts.", u64::BITS));
            *if is_to_hold { &mut wish.on } else { &mut wish.off } |=
                1_u64.checked_shl(bit as u32).ok_or_else(too_many)?;
            if wish.on & wish.off != 0 {
                return Err(field.refuse(format!("has both {} and its opposite.", test.words(true))));
            }
        }
        Ok(wish)
    }

    fn bits_where(&self, holds: impl Fn(Option<usize>) -> bool) -> u64 {
        self.facts.iter().enumerate().map(|(bit, &(_, key))| u64::from(holds(key)) << bit).sum()
    }

    /// What is so on the blackboard, with the imagined facts as they are in `imagined`.
    pub fn state(&self, board: &[f64], imagined: u64) -> u64 {
        let holds = |bit: usize, (test, key): &(Test, Option<usize>)| {
            key.map_or(imagined >> bit & 1 == 1, |key| test.holds(board[key]))
        };
        self.facts.iter().enumerate().map(|(bit, fact)| u64::from(holds(bit, fact)) << bit).sum()
    }

    pub fn words(&self, wish: Wish) -> String {
        let word = |fact: Wish| self.facts[(fact.on | fact.off).trailing_zeros() as usize].0.words(fact.on != 0);
        wish.parts().map(word).collect::<Vec<_>>().join(" and ")
    }

    /// Why `wants` cannot follow from what is `given`, even if no action undid anything. None if it could.
    pub fn lack(&self, wants: Wish, mut given: Wish, is_usable: impl Fn(usize) -> bool) -> Option<String> {
        let missing = |wish: Wish, given: Wish| {
            Some(Wish { on: wish.on & !given.on, off: wish.off & !given.off }).filter(|&rest| rest != Wish::default())
        };
        for _ in 0..self.means.len() {
            for (_, Means { operator, .. }) in self.means.iter().enumerate().filter(|&(index, _)| is_usable(index)) {
                if missing(operator.needs, given).is_none() {
                    given = Wish { on: given.on | operator.effects.on, off: given.off | operator.effects.off };
                }
            }
        }
        let fact = missing(wants, given)?.parts().next()?;
        let makers = self.means.iter().filter(|means| means.operator.effects.shares_with(fact));
        let excuses: Vec<_> = makers
            .map(|means| match missing(means.operator.needs, given) {
                Some(needs) => format!("{} needs {}", means.name, self.words(needs)),
                None => format!("{} has just failed", means.name),
            })
            .collect();
        Some(if excuses.is_empty() {
            format!("no action has {} among its effects", self.words(fact))
        } else {
            excuses.join(", and ")
        })
    }
}
