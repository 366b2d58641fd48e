//! Conditions on the blackboard, written as `seesEnemy and not hasAmmo and health < 40`.

use super::blackboard::Keys;
use crate::input::{Field, Refusal, limits};
use std::cmp::Ordering;

/// Each with the orderings in which it holds. A longer sign comes before the one that it begins with.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("<=", &[Ordering::Less, Ordering::Equal]),
    (">=", &[Ordering::Greater, Ordering::Equal]),
    ("!=", &[Ordering::Less, Ordering::Greater]),
    ("==", &[Ordering::Equal]),
    ("=", &[Ordering::Equal]),
    ("<", &[Ordering::Less]),
    (">", &[Ordering::Greater]),
];

/// One test, before its name is looked up. A bare name holds unless its value is 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub name: String,
    comparison: Option<(usize, f64)>,
}

/// A test, and whether it is to hold or to fail.
pub type Clause = (Test, bool);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Condition {
    pub text: String,
    clauses: Vec<(usize, Clause)>,
}

impl Test {
    pub fn holds(&self, value: f64) -> bool {
        self.comparison.map_or(value != 0.0, |(sign, limit)| {
            value.partial_cmp(&limit).is_some_and(|ordering| SIGNS[sign].1.contains(&ordering))
        })
    }

    pub fn is_bare(&self) -> bool {
        self.comparison.is_none()
    }

    pub fn words(&self, is_to_hold: bool) -> String {
        let comparison = self.comparison.map(|(sign, limit)| format!(" {} {limit}", SIGNS[sign].0));
        format!("{}{}{}", if is_to_hold { "" } else { "not " }, self.name, comparison.unwrap_or_default())
    }
}

/// An empty text has none.
pub fn clauses(text: &str, field: &Field) -> Result<Vec<Clause>, Refusal> {
    let words: Vec<_> = text.split_whitespace().collect();
    let parts: Vec<_> = words.split(|&word| word == "and").filter(|_| !words.is_empty()).collect();
    field.at_most(parts.len(), limits::CLAUSES)?;
    let clause = |words: &[&str]| {
        let rest = words.strip_prefix(&["not"]).unwrap_or(words);
        let test = rest.join(" ");
        let (name, comparison) =
            match SIGNS.iter().enumerate().find_map(|(sign, (mark, _))| Some((sign, test.split_once(mark)?))) {
                Some((sign, (name, limit))) => (name.trim(), Some((sign, number(limit.trim())?))),
                None => (test.as_str(), None),
            };
        let is_one_word = !name.is_empty() && !name.contains(' ');
        is_one_word.then(|| (Test { name: name.into(), comparison }, rest.len() == words.len()))
    };
    parts.into_iter().map(clause).collect::<Option<_>>().ok_or_else(|| {
        field.refuse(format!(
            "\"{text:.80}\" is not a condition. Join tests by \"and\", as in \"seesEnemy and not hasAmmo and health < 40\"."
        ))
    })
}

pub fn number(word: &str) -> Option<f64> {
    match word {
        "true" => Some(1.0),
        "false" => Some(0.0),
        _ => word.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

impl Condition {
    pub fn parse(text: &str, keys: &Keys, field: &Field) -> Result<Self, Refusal> {
        let clauses = clauses(text, field)?;
        let text = clauses.iter().map(|(test, is_to_hold)| test.words(*is_to_hold)).collect::<Vec<_>>().join(" and ");
        let keyed = clauses.into_iter().map(|clause| Ok((keys.key(&clause.0.name, field)?, clause)));
        Ok(Self { text, clauses: keyed.collect::<Result<_, _>>()? })
    }

    /// The same, for one that may not be empty.
    pub fn parse_some(text: &str, keys: &Keys, field: &Field) -> Result<Self, Refusal> {
        if text.trim().is_empty() { Err(field.refuse("needs a condition.")) } else { Self::parse(text, keys, field) }
    }

    /// Only a single test has one, since there is no "or".
    pub fn opposite(&self) -> Option<String> {
        let [(_, (test, is_to_hold))] = &self.clauses[..] else { return None };
        Some(test.words(!is_to_hold))
    }

    /// The first test that is not as it should be.
    fn flaw(&self, board: &[f64]) -> Option<&Clause> {
        let flawed = self.clauses.iter().find(|(key, (test, is_to_hold))| test.holds(board[*key]) != *is_to_hold);
        flawed.map(|(_, clause)| clause)
    }

    pub fn holds(&self, board: &[f64]) -> bool {
        self.flaw(board).is_none()
    }

    /// What is so: the whole of it, or the opposite of its first flaw.
    pub fn finding(&self, board: &[f64]) -> String {
        self.flaw(board).map_or_else(|| self.text.clone(), |(test, is_to_hold)| test.words(!is_to_hold))
    }
}
