//! What a change to a level has done to its audit.

use super::{AuditReport, Finding, FindingKind, PaneAudit, TargetReport, TargetStatus};
use crate::geometry::{DVec3, Order};
use crate::input::{Refusal, parse_json};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A time has moved if it differs by more than this share, and by more than so many seconds.
const SHARE: f64 = 0.1;
const SECONDS: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AuditChanges {
    /// One for each pane of the audit.
    pub panes: Vec<PaneChanges>,
    /// Whether there is no new finding.
    pub success: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PaneChanges {
    pub pane: usize,
    /// Targets that were reachable and are not, or are gone; and the reverse.
    pub lost: Vec<TargetChange>,
    pub gained: Vec<TargetChange>,
    /// Those whose time has moved by more than a tenth.
    pub retimed: Vec<TargetChange>,
    /// The ids of the findings that the baseline lacks.
    pub new: Vec<String>,
    pub mended: Vec<EarlierFinding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TargetChange {
    pub name: String,
    pub at: [f64; 3],
    /// In seconds, where it is reachable.
    pub before: Option<f64>,
    pub after: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EarlierFinding {
    pub kind: FindingKind,
    pub at: [f64; 3],
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
}

#[derive(Deserialize)]
struct EarlierTarget {
    name: String,
    at: [f64; 3],
    status: TargetStatus,
    time: Option<f64>,
}

/// As much of a report as a comparison needs.
#[derive(Default, Deserialize)]
#[serde(expecting = "the JSON report of an audit")]
struct Baseline {
    name: Option<String>,
    targets: Vec<EarlierTarget>,
    findings: Vec<EarlierFinding>,
    #[serde(default)]
    panes: Vec<Baseline>,
}

/// For each of the first list, the one of the second that it is paired with. The most alike are paired first.
pub(super) fn paired<A, B>(first: &[A], second: &[B], likeness: impl Fn(&A, &B) -> Option<f64>) -> Vec<Option<usize>> {
    let mut pairs = Vec::new();
    for (own, a) in first.iter().enumerate() {
        pairs.extend(second.iter().enumerate().filter_map(|(other, b)| Some((likeness(a, b)?, own, other))));
    }
    pairs.order_by(|a, b| a.0.total_cmp(&b.0));
    let (mut partners, mut is_taken) = (vec![None; first.len()], vec![false; second.len()]);
    for (_, own, other) in pairs {
        if partners[own].is_none() && !is_taken[other] {
            (partners[own], is_taken[other]) = (Some(other), true);
        }
    }
    partners
}

impl AuditReport {
    /// `baseline` is the JSON of an earlier report. Panes are paired by name.
    pub fn changes_since(&self, baseline: &str) -> Result<AuditChanges, Refusal> {
        let not_a_report =
            |cause: Refusal| Refusal::new(format!("The baseline is not the JSON report of an audit. {cause}"));
        let baseline: Baseline = parse_json(baseline.trim_start_matches('\u{feff}')).map_err(not_a_report)?;
        let (none, own) =
            (Baseline::default(), if self.panes.is_empty() { std::slice::from_ref(&self.first) } else { &self.panes });
        let compare = |(index, pane): (usize, &PaneAudit)| {
            let named = baseline.panes.iter().find(|earlier| earlier.name == pane.name);
            pane.changes_since(named.unwrap_or(if index == 0 { &baseline } else { &none }))
        };
        let panes: Vec<_> = own.iter().enumerate().map(compare).collect();
        let has_problems = own.iter().any(|pane| !pane.problems.is_empty());
        Ok(AuditChanges { success: !has_problems && panes.iter().all(|pane| pane.new.is_empty()), panes })
    }
}

impl PaneAudit {
    fn changes_since(&self, baseline: &Baseline) -> PaneChanges {
        let alike = |own: &TargetReport, earlier: &EarlierTarget| {
            (own.name == earlier.name).then(|| DVec3::from(own.at).distance(earlier.at.into()))
        };
        let partners = paired(&self.targets, &baseline.targets, alike);
        let time = |earlier: &EarlierTarget| earlier.time.filter(|_| earlier.status == TargetStatus::Reachable);
        let present = self.targets.iter().zip(&partners).map(|(own, partner)| {
            let before = partner.and_then(|earlier| time(&baseline.targets[earlier]));
            TargetChange { name: own.name.clone(), at: own.at, before, after: own.time }
        });
        let gone = unpaired(&baseline.targets, &partners).map(|earlier| TargetChange {
            name: earlier.name.clone(),
            at: earlier.at,
            before: time(earlier),
            after: None,
        });
        let [mut lost, mut gained, mut retimed] = [const { Vec::new() }; 3];
        for change in present.chain(gone) {
            match (change.before, change.after) {
                (Some(_), None) => lost.push(change),
                (None, Some(_)) => gained.push(change),
                (Some(old), Some(new)) if (new - old).abs() > (SHARE * old).max(SECONDS) => retimed.push(change),
                _ => {}
            }
        }

        // One that has been accepted since is not mended.
        let findings: Vec<_> = self.findings.iter().chain(&self.accepted).collect();
        let alike = |own: &&Finding, old: &EarlierFinding| own.likeness(old.kind, old.target.as_deref(), old.at);
        let partners = paired(&findings, &baseline.findings, alike);
        let new = self.findings.iter().zip(&partners).filter(|(_, partner)| partner.is_none());
        let (new, mended) = (new.map(|(own, _)| own.id.clone()), unpaired(&baseline.findings, &partners).cloned());
        PaneChanges { pane: self.pane, lost, gained, retimed, new: new.collect(), mended: mended.collect() }
    }
}

fn unpaired<'a, T>(items: &'a [T], partners: &[Option<usize>]) -> impl Iterator<Item = &'a T> + use<'a, T> {
    let mut is_paired = vec![false; items.len()];
    partners.iter().flatten().for_each(|&partner| is_paired[partner] = true);
    items.iter().zip(is_paired).filter(|(_, is_paired)| !is_paired).map(|(item, _)| item)
}
