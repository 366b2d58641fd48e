use super::{Problem, Refusal, grouped, limits};
use serde_json::Value;
use std::{fmt::Display, ops::RangeInclusive};

/// The path to a value in a scenario, such as `agents[1].body.radius`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field(String);

impl Field {
    pub fn child(&self, name: &str) -> Self {
        Self(if self.0.is_empty() { name.into() } else { [&self.0, ".", name].concat() })
    }

    pub fn item(&self, index: usize) -> Self {
        Self(format!("{}[{index}]", self.0))
    }

    /// The path as keys and indices.
    pub fn keys(&self) -> Vec<Value> {
        let keys = self.0.split(['.', '[', ']']).filter(|key| !key.is_empty());
        keys.map(|key| key.parse::<usize>().map_or(key.into(), Value::from)).collect()
    }

    pub fn refuse(&self, message: impl Into<String>) -> Refusal {
        Refusal { path: (!self.0.is_empty()).then(|| self.0.clone()), message: message.into() }
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem { path: self.0.clone(), message: message.into(), nearest: None }
    }

    pub fn within<T: PartialOrd + Display>(&self, value: T, range: RangeInclusive<T>) -> Result<(), Refusal> {
        if range.contains(&value) {
            return Ok(());
        }
        let [least, most, value] = [range.start(), range.end(), &value].map(grouped);
        Err(self.refuse(format!("must be between {least} and {most}, but is {value}.")))
    }

    pub fn at_most(&self, count: usize, limit: usize) -> Result<(), Refusal> {
        if count <= limit {
            return Ok(());
        }
        Err(self.refuse(format!("has {} entries; the limit is {}.", grouped(count), grouped(limit))))
    }

    pub fn position(&self, position: &[f64]) -> Result<(), Refusal> {
        let range = -limits::COORDINATE..=limits::COORDINATE;
        let outside = position.iter().position(|value| !range.contains(value));
        outside.map_or(Ok(()), |axis| self.item(axis).within(position[axis], range))
    }

    /// Checks a list's length, then each of its entries under its own path.
    pub fn each<T>(
        &self,
        items: &[T],
        limit: usize,
        check: impl Fn(&T, &Field) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.map(items, limit, check).map(drop)
    }

    /// The same, keeping what each entry is turned into.
    pub fn map<T, U>(
        &self,
        items: &[T],
        limit: usize,
        mut turn: impl FnMut(&T, &Field) -> Result<U, Refusal>,
    ) -> Result<Vec<U>, Refusal> {
        self.at_most(items.len(), limit)?;
        items.iter().enumerate().map(|(index, item)| turn(item, &self.item(index))).collect()
    }

    pub fn unknown<'a>(&self, what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Refusal {
        self.refuse(format!("there is no {what} \"{name:.40}\". There are: {}.", known.collect::<Vec<_>>().join(", ")))
    }
}
