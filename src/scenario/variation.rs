//! One pane of a scenario, with another seed and its first patrol under several rules side by side.

use super::panes::merge;
use super::{Scenario, TaskSettings};
use crate::input::{Field, Refusal};
use crate::patrol::{Metric, Nodes, PatrolSettings, Rule};
use serde_json::{Value, json};

/// What a variation sets. The precision and the number of nodes may be left as they are.
#[derive(Clone, Copy, Debug)]
pub struct Variation<'a> {
    pub rules: &'a [Rule],
    pub seed: u32,
    pub precision: Option<f64>,
    pub nodes: Option<u64>,
}

impl Rule {
    fn title(self) -> String {
        match self {
            Self::Nearest => "Nearest".into(),
            Self::OneStepBack => "One step back".into(),
            Self::Lag(steps) => format!("Lag of {steps}"),
            Self::Random => "Random".into(),
            Self::GameSearch => "Game's search".into(),
            Self::Best => "Best".into(),
        }
    }
}

impl Scenario {
    /// The first agent of a pane that patrols, with its place in the document.
    pub(crate) fn first_patrol(&self, pane: usize) -> Result<(usize, &PatrolSettings, &Field), Refusal> {
        let no_pane = || Refusal::new(format!("There is no pane {pane}: the scenario has {}.", self.panes.len()));
        let mut agents = self.panes.get(pane).ok_or_else(no_pane)?.agents.iter().enumerate();
        let patrol = agents.find_map(|(index, agent)| match &agent.task {
            TaskSettings::Patrol(patrol) => Some((index, patrol, &agent.field)),
            _ => None,
        });
        patrol.ok_or_else(|| Refusal::new("The scenario has no patrol."))
    }

    /// A pane's own seed is replaced too.
    pub(crate) fn reseeded(&self, seed: u32) -> Result<Self, Refusal> {
        let mut source = self.source.clone();
        source["seed"] = seed.into();
        let panes = source.get_mut("panes").and_then(Value::as_array_mut).into_iter().flatten();
        panes.filter_map(|pane| pane.pointer_mut("/patch/seed")).for_each(|own| *own = seed.into());
        Self::from_value(source)
    }

    pub(crate) fn varied(&self, pane: usize, variation: Variation) -> Result<Self, Refusal> {
        let (_, patrol, field) = self.first_patrol(pane)?;
        let mut source = self.source.clone();
        let panes = source.as_object_mut().and_then(|fields| fields.remove("panes")).unwrap_or_default();
        panes[pane]["patch"].as_object().into_iter().for_each(|patch| merge(&mut source, patch));
        source["seed"] = variation.seed.into();

        // The game's search has defaults of its own, and every rule must be measured alike.
        let keys = field.keys();
        let written = at(&mut source, &keys);
        written["precision"] = variation.precision.unwrap_or(patrol.precision()).into();
        let has_search = patrol.rule == Rule::GameSearch || variation.rules.contains(&Rule::GameSearch);
        if has_search && patrol.metric.is_none() && self.panes[pane].level.is_some() {
            written["metric"] = json!(Metric::Path);
        }
        if let Some(count) = variation.nodes {
            if !matches!(patrol.nodes, Nodes::Random(_)) {
                return Err(field.child("nodes").refuse("must be random for their number to be varied."));
            }
            written["nodes"] = json!({ "random": count });
        }

        // A patch cannot reach into a list, so it replaces the whole of `agents`.
        let base = if keys.len() > 1 { json!({ "agents": source["agents"] }) } else { json!({}) };
        let pane = |rule: &Rule| {
            let mut patch = base.clone();
            at(&mut patch, &keys)["rule"] = json!(rule);
            json!({ "name": rule.title(), "patch": patch })
        };
        source["panes"] = variation.rules.iter().map(pane).collect();
        Self::from_value(source)
    }
}

fn at<'a>(document: &'a mut Value, keys: &[Value]) -> &'a mut Value {
    keys.iter().fold(document, |value, key| match key.as_u64() {
        Some(index) => &mut value[index as usize],
        None => &mut value[key.as_str().unwrap_or_default()],
    })
}
