//! What a player can do in a level: get to every target, get stuck, get out, or skip ahead.
//!
//! Every claim that he can is a witness, which is a run of the mover. A claim that he cannot has survived the links,
//! the tight ways and the explorer.

mod airspace;
mod changes;
mod closing;
mod draw;
mod escapes;
mod findings;
mod flights;
mod jumps;
mod lunges;
mod opening;
mod report;
mod rim;
mod search;
mod settings;
mod skips;
mod spawns;
mod targets;
mod territory;
mod traps;
mod ways;
mod ways_out;
mod witness;

pub use changes::{AuditChanges, EarlierFinding, PaneChanges, TargetChange};
pub use report::{AuditReport, Finding, FindingKind, HardestJump, PaneAudit, TargetReport, TargetStatus, Thoroughness};
pub use settings::{Accepted, AuditSettings};

use crate::agent::Recording;
use crate::course::{Checkpoint, Fix, LevelFix};
use crate::geometry::Drawing;
use crate::job::{Job, Meter};
use crate::level::LevelSettings;
use crate::links::Survey;
use crate::motion::Body;
use crate::route::Navigator;
use findings::{Findings, Remedy};
use search::Search;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

type Fixes = (Option<Fix>, Option<LevelFix>);

/// One level's audit for one body. It is done in slices, apart from any run's ticks.
pub struct Audit {
    search: Search,
    jobs: Mutex<Jobs>,
}

struct Jobs {
    /// None once it is done.
    search: Option<Job<()>>,
    /// By the finding's id.
    fixes: BTreeMap<String, Job<Fixes>>,
}

/// The level and the body as they hold for a player.
pub fn for_player(level: &LevelSettings, body: &Body) -> (LevelSettings, Body) {
    (
        LevelSettings { forbidden: Vec::new(), areas: Vec::new(), ..level.clone() },
        Body { max_drop: Body::DEEPEST_DROP, ..*body },
    )
}

impl Audit {
    pub fn new(navigator: Arc<Navigator>, settings: &AuditSettings, seed: u32) -> Self {
        let targets: Vec<_> =
            settings.targets.iter().enumerate().map(|(index, own)| TargetReport::pending(index, own)).collect();
        let findings =
            Arc::new(Mutex::new(Findings { witnesses: vec![None; targets.len()], targets, ..Findings::default() }));
        let search = Search {
            navigator,
            settings: Arc::new(AuditSettings { accepted: Vec::new(), ..settings.clone() }),
            seed,
            findings,
        };
        let jobs = Jobs { search: Some(Job::new(|meter| search.clone().run(meter))), fixes: BTreeMap::new() };
        Self { search, jobs: Mutex::new(jobs) }
    }

    /// Whether it would find just the same. What is accepted has no bearing on that.
    pub fn answers(&self, navigator: &Navigator, settings: &AuditSettings, seed: u32) -> bool {
        Arc::ptr_eq(&self.search.navigator.links, &navigator.links)
            && self.search.navigator.terrain.level.settings.harms == navigator.terrain.level.settings.harms
            && self.search.seed == seed
            && *self.search.settings == AuditSettings { accepted: Vec::new(), ..settings.clone() }
    }

    pub fn navigator(&self) -> &Arc<Navigator> {
        &self.search.navigator
    }

    fn jobs(&self) -> MutexGuard<'_, Jobs> {
        self.jobs.lock().expect("nothing panics while it holds the jobs")
    }

    /// Does one slice. Gives the share that is done, unless all is.
    pub fn advance(&self) -> Option<f64> {
        let search = &mut self.jobs().search;
        search.take_if(|job| job.advance().is_some());
        search.as_ref().map(Job::share)
    }

    pub fn is_done(&self) -> bool {
        self.jobs().search.is_none()
    }

    /// Goes on until it is known what is in reach, and what is a trap.
    pub async fn survey(&self, meter: &Meter) -> Option<Arc<Survey>> {
        while self.search.found().survey.is_none()
            && let Some(share) = self.advance()
        {
            meter.pause((100.0 * share / search::SURVEYED).min(100.0) as usize, 100).await;
        }
        self.search.found().survey.clone()
    }

    pub fn report(&self, settings: &AuditSettings, (pane, name): (usize, Option<String>)) -> PaneAudit {
        let found = self.search.found();
        let [findings, accepted] = found.sorted(&settings.accepted);
        let (spawns, targets) = (settings.spawns.clone(), found.targets.clone());
        PaneAudit { pane, name, spawns, targets, findings, accepted, problems: Vec::new(), searched: found.searched }
    }

    /// Does one slice of the search for a finding's fix, once the audit is done. Gives the share that is done, unless
    /// all is. The outer one is None if there is no such finding.
    pub fn advance_fix(&self, id: &str) -> Option<Option<f64>> {
        if self.advance().is_some() {
            return Some(Some(0.0));
        }
        let (mut jobs, search) = (self.jobs(), self.search.clone());
        if search.found().entry(id)?.finding.fix_sought {
            return Some(None);
        }
        let job = jobs.fixes.entry(id.into()).or_insert_with(|| Job::new(|meter| mend(search, id.into(), meter)));
        let Some((fix, level_fix)) = job.advance() else { return Some(Some(job.share())) };
        jobs.fixes.remove(id);
        let mut found = self.search.found();
        let finding = &mut found.entries.iter_mut().find(|entry| entry.finding.id == id)?.finding;
        (finding.fix_sought, finding.fix, finding.level_fix) = (true, fix, level_fix);
        Some(None)
    }

    /// Of a finding or a target: a course's start, its checkpoints and its recording.
    pub fn witness(&self, id: &str) -> Option<([f64; 3], Vec<Checkpoint>, Recording)> {
        let (settings, (witness, target)) = (&self.search.settings, self.search.found().witness(id)?);
        let touched = target.map(|own| Checkpoint {
            at: settings.targets[own].at,
            radius: settings.targets[own].radius,
            stand: false,
        });
        let recording = witness.run()?.recording(touched.iter().count());
        Some((settings.spawns[witness.way.spawn], touched.into_iter().collect(), recording))
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        self.search.found().draw(&self.search.settings, drawing);
    }

    pub fn draw_one(&self, id: &str) -> Option<Drawing> {
        self.search.found().draw_one(id)
    }
}

async fn mend(search: Search, id: String, meter: Meter) -> Fixes {
    let (territory, entry, reachable) = {
        let found = search.found();
        let reachable: Vec<_> = (0..found.targets.len()).filter(|&target| found.witnesses[target].is_some()).collect();
        (found.territory.clone(), found.entry(&id).cloned(), reachable)
    };
    let Some((territory, entry)) = territory.zip(entry) else { return (None, None) };
    match entry.remedy {
        Remedy::Close(_) => {
            (None, closing::close(&territory, &search.settings, (entry, &reachable), search.seed, meter).await)
        }
        _ => opening::open(&territory, &search.settings, entry, meter).await.unwrap_or_default(),
    }
}
