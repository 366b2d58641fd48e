//! A course's runner on its own, and a pane for the lap that is found for it.

use super::panes::merge;
use super::{Scenario, TaskSettings};
use crate::agent::Recording;
use crate::input::{Field, Refusal, limits};
use serde_json::{Map, Value, json};

const LAP: &str = "Record lap";
const PLANNED: &str = "Planned run";
/// Whatever might get in the runner's way, or set a prop off.
const COMPANY: [&str; 7] = ["agents", "crowd", "patrol", "fighter", "path", "commands", "audit"];

impl Scenario {
    /// The one that the page first shows.
    pub(crate) fn pane_in_focus(&self) -> usize {
        self.source["view"]["focus"]
            .as_u64()
            .map(|pane| pane as usize)
            .filter(|&pane| pane < self.panes.len())
            .unwrap_or(0)
    }

    /// The patch that leaves a pane's first runner alone, and gives it a recording or takes its own away.
    fn solo_patch(&self, pane: usize, recording: Option<&Recording>) -> Result<Map<String, Value>, Refusal> {
        let (settings, own, field) = (&self.panes[pane], self.source_of(pane), Field::default());
        if !settings.agents.iter().any(|agent| matches!(agent.task, TaskSettings::Course(_))) {
            return Err(field.child("course").refuse("is missing: there is no lap to improve."));
        }
        if settings.commands.iter().any(|logged| logged.command.changes_level()) {
            return Err(field
                .child("commands")
                .refuse("change the level as it runs: a lap needs one that stays as it is."));
        }
        let mut solo = own.clone();
        let listed = own["agents"].as_array().into_iter().flatten().find(|agent| !agent["course"].is_null());
        if let Some(runner) = listed.filter(|_| own["course"].is_null()) {
            ["course", "body"]
                .into_iter()
                .filter(|&key| !runner[key].is_null())
                .for_each(|key| solo[key] = runner[key].clone());
        }
        let mut changes: Map<_, _> = COMPANY.into_iter().map(|key| (key.into(), Value::Null)).collect();
        changes.insert("course".into(), json!({ "recording": recording }));
        merge(&mut solo, &changes);
        Ok(difference(&self.shared(), &solo))
    }

    /// The document without its panes.
    fn shared(&self) -> Value {
        let mut source = self.source.clone();
        source.as_object_mut().and_then(|fields| fields.remove("panes"));
        source
    }

    /// A pane's first runner, alone and as a bot.
    pub(crate) fn solo(&self, pane: usize) -> Result<Self, Refusal> {
        let mut source = self.shared();
        merge(&mut source, &self.solo_patch(pane, None)?);
        Self::from_value(source)
    }

    /// The pane that a lap would be written to: that of an earlier one, or else a new one.
    pub(crate) fn pane_for_lap(&self) -> Result<usize, Refusal> {
        let earlier = self.panes.iter().position(|pane| pane.name.as_deref() == Some(LAP));
        let full = || {
            Field::default()
                .child("panes")
                .refuse(format!("has the most that it may, {}: remove one to make room for the lap.", limits::PANES))
        };
        Some(earlier.unwrap_or(self.panes.len())).filter(|&pane| pane < limits::PANES).ok_or_else(full)
    }

    /// With a pane in which another's runner makes a recorded lap.
    pub(crate) fn with_lap(&self, pane: usize, recording: &Recording) -> Result<Self, Refusal> {
        let mut source = self.source.clone();
        let mut panes = source["panes"].as_array().cloned().unwrap_or_default();
        if panes.is_empty() {
            let name = if source["course"]["recording"].is_null() { PLANNED } else { "Recording" };
            panes.push(json!({ "name": name }));
            source["view"]["ghosts"] = true.into();
        }
        let (place, lap) =
            (self.pane_for_lap()?, json!({ "name": LAP, "patch": self.solo_patch(pane, Some(recording))? }));
        panes.splice(place..panes.len().min(place + 1), [lap]);
        source["panes"] = panes.into();
        Self::from_value(source)
    }
}

/// The merge patch that turns one object into another.
fn difference(from: &Value, to: &Value) -> Map<String, Value> {
    let keys = [from, to].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
    let change = |key: &String| match (&from[key], &to[key]) {
        (from, to) if from.is_object() && to.is_object() => difference(from, to).into(),
        (_, to) => to.clone(),
    };
    keys.filter(|&key| from[key] != to[key]).map(|key| (key.clone(), change(key))).collect()
}
