//! The stages of an audit, in order. Each hands in what it finds as soon as it has it.

use super::findings::{Entry, Findings};
use super::targets::{Reasons, Verdict};
use super::territory::Territory;
use super::{AuditSettings, TargetReport, TargetStatus, escapes, skips, spawns, targets, traps};
use crate::job::Meter;
use crate::links::{Reach, Survey};
use crate::route::Navigator;
use crate::stages::Stage;
use std::sync::{Arc, Mutex, MutexGuard};

/// The share of the work after which reach and the traps are known.
pub const SURVEYED: f64 = 0.6;

#[derive(Clone)]
pub struct Search {
    pub navigator: Arc<Navigator>,
    pub settings: Arc<AuditSettings>,
    pub seed: u32,
    pub findings: Arc<Mutex<Findings>>,
}

impl Search {
    pub fn found(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().expect("nothing panics while it holds the findings")
    }

    pub(super) fn add(&self, entries: impl IntoIterator<Item = Entry>) {
        entries.into_iter().for_each(|entry| self.found().add(&self.navigator.terrain, entry));
    }

    pub async fn run(self, meter: Meter) {
        let (Self { settings, seed, .. }, _stage) = (&self, Stage::begin("audit"));
        if let Some(volume) = &self.navigator.volume {
            return self.fly(volume.clone(), &meter).await;
        }
        let territory =
            Arc::new(Territory::find(self.navigator.clone(), settings, *seed, &meter.between(0.0, 0.45)).await);
        self.found().territory = Some(territory.clone());
        self.add(spawns::cramped(territory.terrain(), &territory.reached, settings));
        self.find_traps(&territory, &meter.between(0.45, SURVEYED)).await;
        self.judge_targets(&territory, &meter.between(SURVEYED, 0.8)).await;
        if let Some(bounds) = settings.bounds {
            self.add(
                escapes::find(&territory, bounds, &meter.between(0.8, 0.82)).await.into_iter().map(|(entry, _)| entry),
            );
        }
        self.find_skips(&meter.between(0.82, 0.98)).await;
        let targets = self.found().targets.clone();
        self.add(spawns::barren(&territory, settings, (&targets, *seed), &meter.between(0.98, 1.0)).await);
    }

    async fn find_traps(&self, territory: &Territory, meter: &Meter) {
        let traps::Traps { entries, is_trap, searched } =
            traps::find(territory, &self.settings, self.seed, meter).await;
        self.add(entries);
        let reach = territory
            .reached
            .iter()
            .zip(is_trap)
            .map(|(&is_reached, is_trap)| Reach::of(is_reached, !is_trap))
            .collect();
        let home = territory.starts.iter().find_map(|start| start.islands.first().copied());
        let mut found = self.found();
        found.survey = Some(Arc::new(Survey { links: territory.all.links.clone(), reach, home }));
        found.searched = territory.thoroughness();
        found.searched.starts += searched.starts;
        found.searched.outings += searched.outings;
        found.searched.ticks += searched.ticks;
    }

    async fn judge_targets(&self, territory: &Territory, meter: &Meter) {
        let (all, mut reasons) = (&self.settings.targets, Reasons::default());
        let starts = territory.starts_by_time(all, &meter.between(0.0, 0.2)).await;
        for (index, target) in all.iter().enumerate() {
            meter.between(0.2, 1.0).pause(index, all.len()).await;
            let (sphere, pending) = (target.sphere(), TargetReport::pending(index, target));
            let verdict = territory.touch(index, sphere, &starts[index]);
            let is_explored = matches!(verdict, Verdict::Touched { is_explored: true, .. });
            let (undecided, run) = (matches!(verdict, Verdict::Undecided), verdict.run());
            let obstacle = run.is_none().then(|| reasons.of(territory, sphere)).flatten();
            let reason = obstacle.as_ref().map(|obstacle| obstacle.reason.clone());
            let report = match &run {
                Some(run) => pending.reached(run, sphere),
                None => TargetReport { status: TargetStatus::Unreachable, undecided, reason, ..pending },
            };
            let entry = targets::finding(index, target, run.as_ref(), obstacle);
            self.add(entry.map(|entry| Entry { finding: entry.finding.undecided_if(undecided), ..entry }));
            let mut found = self.found();
            (found.targets[index], found.witnesses[index]) = (report, run.map(|run| run.witness));
            found.searched.finds += usize::from(is_explored);
        }
    }

    async fn find_skips(&self, meter: &Meter) {
        let (settings, gates) = (&*self.settings, self.settings.gates());
        for (done, &gate) in gates.iter().enumerate() {
            let comes_after = |&own: &usize| {
                settings.gate_of(&settings.targets[own]) == Some(gate) && self.found().witnesses[own].is_some()
            };
            let later: Vec<_> = (0..settings.targets.len()).filter(comes_after).collect();
            let meter = meter.piece(done, gates.len());
            let shunning = if later.is_empty() {
                None
            } else {
                skips::shunning(&self.navigator, settings, (gate, self.seed), &meter).await
            };
            for (shunning, index) in shunning.iter().cycle().zip(later) {
                meter.pause(1, 1).await;
                self.add(
                    skips::skip(shunning, settings, index).map(|run| skips::finding(settings, [index, gate], &run)),
                );
            }
        }
    }
}
