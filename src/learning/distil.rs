//! Copies a policy into a few rules for each group of actions, and writes those as a behaviour tree.

use crate::behaviour::{Action, Policy, Repertoire, Situation};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// For a group, beside what it does otherwise.
const MOST_RULES: usize = 5;
/// Of a group's weight: what a rule must put right to be kept.
const LEAST_GAIN: f64 = 0.005;

/// The conditions that are tested, and those of them that must hold.
#[derive(Clone, Copy, Default, PartialEq)]
struct Test {
    tested: Situation,
    held: Situation,
}

/// The first whose test passes gives the action. The last tests nothing.
type Rules = Vec<(Test, usize)>;

/// A situation, the policy's choice in it, and how much that counts.
type Example = (Situation, usize, f64);

#[derive(Clone)]
pub struct Distillate(Vec<Rules>);

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TreeRule {
    /// Absent for what is done otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    pub action: String,
}

impl Test {
    fn passes(self, situation: Situation) -> bool {
        situation & self.tested == self.held
    }

    /// Every test of one condition, and then of two. A condition of several clauses has no opposite that can be written.
    fn all(repertoire: &Repertoire) -> Vec<Self> {
        let either_way = |(bit, has_opposite): (usize, bool)| {
            [Some(1), has_opposite.then_some(0)]
                .into_iter()
                .flatten()
                .map(move |held| Self { tested: 1 << bit, held: held << bit })
        };
        let opposed = repertoire.conditions.iter().map(|condition| condition.opposite().is_some());
        let single: Vec<_> = opposed.enumerate().flat_map(either_way).collect();
        let mut all = single.clone();
        for first in &single {
            let later = single.iter().filter(|second| second.tested > first.tested);
            all.extend(
                later.map(|second| Self { tested: first.tested | second.tested, held: first.held | second.held }),
            );
        }
        all
    }

    fn words(self, repertoire: &Repertoire) -> String {
        let tested = repertoire.conditions.iter().enumerate().filter(|(bit, _)| self.tested >> bit & 1 == 1);
        let words = tested
            .filter_map(|(bit, it)| if self.held >> bit & 1 == 1 { Some(it.text.clone()) } else { it.opposite() });
        words.collect::<Vec<_>>().join(" and ")
    }
}

/// Each step puts in the rule, at any place, that agrees with the most examples that are so far got wrong.
fn fit(examples: &[Example], tests: &[Test], actions: usize) -> Rules {
    let best_of = |gains: &[f64]| (0..actions).fold(0, |best, it| if gains[it] > gains[best] { it } else { best });
    let mut weights = vec![0.0; actions];
    examples.iter().for_each(|&(_, choice, weight)| weights[choice] += weight);
    let (mut rules, least) = (vec![(Test::default(), best_of(&weights))], LEAST_GAIN * weights.iter().sum::<f64>());
    for _ in 0..MOST_RULES {
        let taken = |&(situation, ..): &Example| rules.iter().position(|(test, _)| test.passes(situation)).unwrap_or(0);
        let (takers, mut best) = (examples.iter().map(taken).collect::<Vec<_>>(), (least, None));
        for (place, &test) in (0..rules.len()).flat_map(|place| tests.iter().map(move |test| (place, test))) {
            let (mut won, mut lost) = (vec![0.0; actions], 0.0);
            for (&(situation, choice, weight), &taker) in examples.iter().zip(&takers) {
                if taker >= place && test.passes(situation) {
                    won[choice] += weight;
                    lost += if rules[taker].1 == choice { weight } else { 0.0 };
                }
            }
            let action = best_of(&won);
            // A longer test must do better by a little, or it would win on rounding.
            let gain = won[action] - lost - least * f64::from(test.tested.count_ones() - 1);
            if gain > best.0 {
                best = (gain, Some((place, (test, action))));
            }
        }
        let Some((place, rule)) = best.1 else { break };
        rules.insert(place, rule);
    }
    rules
}

impl Distillate {
    /// From the ticks that the policy spent in each situation. A rare one, such as an empty magazine, may decide a
    /// fight, so each counts as the root of its ticks.
    pub fn new(policy: &Policy, met: &BTreeMap<Situation, u32>) -> Self {
        let (repertoire, tests) = (&policy.repertoire, Test::all(&policy.repertoire));
        let choices: Vec<_> =
            met.iter().map(|(&it, &ticks)| (it, policy.choices(it), f64::from(ticks).sqrt())).collect();
        let rules = |group: usize| {
            let examples: Vec<_> = choices.iter().map(|(it, choices, weight)| (*it, choices[group], *weight)).collect();
            fit(&examples, &tests, repertoire.groups[group].len())
        };
        Self((0..repertoire.groups.len()).map(rules).collect())
    }

    /// Each rule that has a test, by its group and its place, the last first.
    pub fn removable(&self) -> Vec<(usize, usize)> {
        let places =
            self.0.iter().enumerate().flat_map(|(group, rules)| (0..rules.len() - 1).map(move |it| (group, it)));
        places.rev().collect()
    }

    pub fn without(&self, (group, place): (usize, usize)) -> Self {
        let mut less = self.clone();
        less.0[group].remove(place);
        less
    }

    /// A branch for each group that does anything. There is no need of rules at its end that only wait.
    pub fn branches(&self, repertoire: &Repertoire) -> Vec<Vec<TreeRule>> {
        let branch = |(rules, actions): (&Rules, &Vec<Action>)| {
            let last = rules.iter().rposition(|&(_, action)| !actions[action].is_idle())?;
            let rule = |&(test, action): &(Test, usize)| TreeRule {
                condition: (test.tested != 0).then(|| test.words(repertoire)),
                action: actions[action].text.clone(),
            };
            Some(rules[..=last].iter().map(rule).collect())
        };
        self.0.iter().zip(&repertoire.groups).filter_map(branch).collect()
    }
}

/// The branches run side by side. In each, an action that fails gives way to the next rule.
pub fn tree_of(branches: &[Vec<TreeRule>]) -> Value {
    let node = |TreeRule { condition, action }: &TreeRule| match condition {
        Some(condition) => json!({ "reactiveSequence": [{ "if": condition }, { "do": action }] }),
        None => json!({ "do": action }),
    };
    let branches = branches.iter().filter_map(|rules| one_or("reactiveSelector", rules.iter().map(node).collect()));
    let branches = branches.map(|branch| json!({ "repeat": { "succeed": branch } }));
    one_or("parallel", branches.collect()).unwrap_or_else(|| json!({ "do": "wait" }))
}

fn one_or(role: &str, mut children: Vec<Value>) -> Option<Value> {
    if children.len() > 1 { Some(json!({ role: children })) } else { children.pop() }
}
