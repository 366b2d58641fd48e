//! Adds to a pane what its level's file gives: spawns, targets, volumes, machinery and a body.

use super::panes::merge;
use super::{PaneSettings, Scenario};
use crate::audit::{Accepted, AuditSettings, FindingKind};
use crate::course::LevelFix;
use crate::geometry::reported;
use crate::input::{Field, Problem, Refusal, grouped, limits, parse};
use crate::level::{Furniture, LevelSettings, MarkedTarget, When};
use serde_json::Value;
use std::ops::Range;

/// What of a pane's settings is not written in the scenario.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Given {
    /// The entries of some lists, by the lists' names.
    entries: Vec<(&'static str, Range<usize>)>,
    pub problems: Vec<Problem>,
    /// Where the file starts its players, whether or not there is an audit.
    spawns: Vec<[f64; 3]>,
}

impl PaneSettings {
    /// Its audit's, or else its file's.
    pub fn spawns(&self) -> &[[f64; 3]] {
        self.audit.as_ref().map_or(&self.given.spawns, |audit| &audit.spawns)
    }
}

impl Given {
    /// Renumbers a fix's edits for the scenario. One that changes what the file gives has none: that is for its editor.
    pub fn restate(&self, fix: &mut LevelFix) {
        let mut is_written = true;
        for edit in &mut fix.edits {
            let list = self.entries.iter().find(|(name, _)| edit.path.get(1).is_some_and(|key| key == name));
            let Some((_, given)) = list.filter(|(_, given)| !given.is_empty()) else { continue };
            match edit.path.get(2).and_then(Value::as_u64).map(|index| index as usize) {
                Some(index) if index < given.start => {}
                Some(index) if index >= given.end => edit.path[2] = (index - given.len()).into(),
                _ => is_written = false,
            }
        }
        fix.edits.retain(|_| is_written);
    }
}

/// Each list that a file may add to, with its length and its limit.
fn lists(level: &LevelSettings, audit: Option<&AuditSettings>) -> [(&'static str, usize, usize); 9] {
    [
        ("pads", level.pads.len(), limits::PADS),
        ("triggers", level.triggers.len(), limits::PADS),
        ("ladders", level.ladders.len(), limits::VOLUMES),
        ("water", level.water.len(), limits::VOLUMES),
        ("hazards", level.hazards.len(), limits::VOLUMES),
        ("props", level.props.len(), limits::PROPS),
        ("switches", level.switches.len(), limits::PROP_SWITCHES),
        ("spawns", audit.map_or(0, |audit| audit.spawns.len()), limits::SPAWNS),
        ("targets", audit.map_or(0, |audit| audit.targets.len()), limits::TARGETS),
    ]
}

impl Scenario {
    /// For a pane that has a mesh.
    pub(crate) fn furnished(&self, pane: usize, furniture: &Furniture) -> Result<PaneSettings, Refusal> {
        let (mut settings, field) = (self.with_body_under(pane, furniture)?, Field::default().child("level.mesh"));
        let PaneSettings { level: Some(level), audit, .. } = &mut settings else { return Ok(settings) };
        let written = lists(level, audit.as_ref());
        furniture.add_to(level);
        audit.iter_mut().try_for_each(|audit| add_to_audit(furniture, audit, &field))?;
        let whole = lists(level, audit.as_ref());
        if let Some((name, count, limit)) = whole.iter().find(|(_, count, limit)| count > limit) {
            let [count, limit] = [count, limit].map(grouped);
            return Err(field.refuse(format!("it makes {count} {name}; the limit is {limit}. Give some other roles.")));
        }
        for prop in &level.props {
            if let When::Switch(name) = &prop.when
                && !level.switches.iter().any(|switch| prop.is_worked_by(switch))
            {
                let prop = prop.name.as_deref().unwrap_or_default();
                return Err(field
                    .refuse(format!("its prop \"{prop:.80}\" names the switch \"{name:.80}\", but no node is that.")));
            }
        }
        audit.iter().try_for_each(|audit| audit.validate(&Field::default().child("audit")))?;
        let entries = written.iter().zip(whole).map(|(&(name, first, _), (_, end, _))| (name, first..end)).collect();
        let spawns = furniture.spawns.iter().map(|&at| reported(at)).collect();
        settings.given = Given { entries, problems: furniture.problems.clone(), spawns };
        Ok(settings)
    }

    fn with_body_under(&self, pane: usize, Furniture { body, .. }: &Furniture) -> Result<PaneSettings, Refusal> {
        if body.is_empty() {
            return Ok(self.panes[pane].clone());
        }
        let underlay = |own: &mut Value| {
            let written = std::mem::replace(own, body.clone().into());
            written.as_object().into_iter().for_each(|written| merge(own, written));
        };
        let mut source = self.source_of(pane);
        underlay(&mut source["body"]);
        let agents = source.get_mut("agents").and_then(Value::as_array_mut).into_iter().flatten();
        agents.filter_map(|agent| agent.get_mut("body")).filter(|own| own.is_object()).for_each(underlay);
        PaneSettings::new(self.panes[pane].name.clone(), &source)
    }
}

fn add_to_audit(furniture: &Furniture, audit: &mut AuditSettings, field: &Field) -> Result<(), Refusal> {
    audit.spawns.extend(furniture.spawns.iter().map(|&at| reported(at)));
    audit.bounds = audit.bounds.or(furniture.bounds);
    for MarkedTarget { at, fields, accepted } in &furniture.targets {
        let unusable =
            |why| field.refuse(format!("its target {:.80} cannot be used. {why}", fields["name"].to_string()));
        audit.targets.push(parse(fields).map_err(unusable)?);
        let (target, at) = (audit.targets.last().map(|target| target.name.clone()), reported(*at));
        audit.accepted.extend(accepted.clone().map(|note| Accepted {
            kind: FindingKind::Unreachable,
            target,
            at,
            note,
        }));
    }
    Ok(())
}
