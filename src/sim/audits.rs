//! A scenario's audit: its slices, its report, its witnesses and its fixes. None of it affects the run.

use super::{Progress, Simulation};
use crate::audit::{Audit, AuditReport};
use crate::geometry::Drawing;
use crate::input::{Field, Refusal};
use crate::scenario::{PaneSettings, Scenario};
use serde_json::json;

fn no_audit() -> Refusal {
    Field::default().child("audit").refuse("is missing: give it spawns and targets.")
}

impl Simulation {
    fn audit_of(&self, pane: usize) -> Result<&Audit, Refusal> {
        self.panes[pane].audit.as_deref().ok_or_else(no_audit)
    }

    /// Does one slice of the audit, pane by pane.
    pub fn audit(&self) -> Progress {
        let audits: Vec<_> = self.panes.iter().filter_map(|pane| pane.audit.as_ref()).collect();
        let Some(next) = audits.iter().position(|audit| !audit.is_done()) else { return Progress::of(None) };
        Progress::of(Some((next as f64 + audits[next].advance().unwrap_or(1.0)) / audits.len() as f64))
    }

    /// What it has found so far.
    pub fn audit_report(&self) -> Result<AuditReport, Refusal> {
        let report = |(index, pane): (usize, &super::Pane)| {
            let PaneSettings { audit, name, given, .. } = &pane.settings;
            let mut report = pane.audit.as_ref()?.report(audit.as_ref()?, (index, name.clone()));
            let findings = report.findings.iter_mut().chain(&mut report.accepted);
            findings.flat_map(|finding| &mut finding.level_fix).for_each(|fix| given.restate(fix));
            report.problems.clone_from(&given.problems);
            Some(report)
        };
        let mut panes: Vec<_> = self.panes.iter().enumerate().filter_map(report).collect();
        let finished = self.panes.iter().flat_map(|pane| &pane.audit).all(|audit| audit.is_done());
        let success = finished && panes.iter().all(|pane| pane.findings.is_empty() && pane.problems.is_empty());
        let first = if panes.len() > 1 { panes.first().cloned() } else { panes.pop() };
        Ok(AuditReport { first: first.ok_or_else(no_audit)?, panes, finished, success })
    }

    /// Does one slice of the search for a finding's fix. The report has it once that is done.
    pub fn mend(&self, pane: usize, id: &str) -> Result<Progress, Refusal> {
        let share = self.audit_of(pane)?.advance_fix(id);
        share.map(Progress::of).ok_or_else(|| Refusal::new(format!("There is no finding \"{id:.40}\".")))
    }

    /// The scenario that replays a finding, or the way to a target: the pane's level and body as they are written, and a
    /// course with a recording. None if it has no witness.
    pub fn witness(&self, pane: usize, id: &str) -> Result<Option<Scenario>, Refusal> {
        let Some((start, checkpoints, recording)) = self.audit_of(pane)?.witness(id) else { return Ok(None) };
        let course = json!({ "start": start, "checkpoints": checkpoints, "recording": recording });
        let (written, mut source) = (self.scenario.source_of(pane), json!({ "version": 1, "course": course }));
        for key in ["seed", "level", "body"].into_iter().filter(|&key| !written[key].is_null()) {
            source[key] = written[key].clone();
        }
        Scenario::from_value(source).map(Some)
    }

    /// A finding's floor, way, jump and obstacle, or a target's.
    pub fn draw_finding(&self, pane: usize, id: &str) -> Option<Drawing> {
        self.audit_of(pane).ok()?.draw_one(id)
    }
}
