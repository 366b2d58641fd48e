//! Links after an edit. The usual search is run, but it is told what still holds, and looks only near the change.

mod lanes;
mod site;

pub use lanes::{LaneMark, Rework};

use super::{Crossing, Detail, Draft, Link, Links, Prover, Tally, flights::felt, number};
use crate::geometry::{Bounds, DVec3};
use crate::input::Problem;
use crate::job::Meter;
use crate::level::{Changes, LevelSettings};
use crate::motion::Trial;
use crate::navmesh::{Comparison, Spot, Terrain};
use crate::stages::Stage;
use site::Site;
use std::sync::Arc;

/// The links before an edit, and what has become of them.
pub struct Repair<'a> {
    old: &'a Links,
    site: Site,
    /// By crossing: its entry and exit on the new navmesh, unless it must be proven again.
    ends: Vec<Option<[Spot; 2]>>,
    /// By link: whether it is made of lanes, and near enough to the change to be merged again.
    is_loose: Vec<bool>,
    /// By island: whether the edit has made it.
    is_made: Vec<bool>,
    /// No flight that kept clear of them is then any different.
    pub has_only_lost_props: bool,
}

impl Links {
    /// The links of the `new` terrain, given that these are the `old` one's. Every crossing holds in the new level, but
    /// they are not always those that `find` would choose.
    pub async fn repaired(&self, old: &Terrain, new: &Terrain, changes: &Changes, meter: &Meter) -> Links {
        if !self.method.means().placed_links || !have_same_fixtures(&old.level.settings, &new.level.settings) {
            return Self::find(new, self.method, self.margin, Detail::Full, None, meter).await;
        }
        let _stage = Stage::begin("repair");
        let media = Arc::default();
        let has_only_lost_props = old.level.settings.without_props() == new.level.settings;
        let prover = Prover { media: Some(&media), ..Prover::new(new, self.margin) };
        let repair = Repair::new(self, prover, changes, &Comparison::new(&old.mesh, &new.mesh), has_only_lost_props);
        let prover = Prover { repair: Some(&repair), ..prover };
        let (drafts, problems, _) = super::search(prover, self.method, Detail::Full, meter).await;

        let added: usize = drafts.iter().map(|draft| draft.spine.len() + draft.slanted.len()).sum();
        let settled: usize = repair.settled().map(|link| link.crossings.len()).sum();
        let (mut links, mut crossings) = (Vec::new(), Vec::with_capacity(added + settled));
        number(drafts, &mut links, &mut crossings);
        for link in repair.settled() {
            let first = crossings.len() as u32;
            crossings.extend(link.crossings.clone().filter_map(|index| repair.carried(index)));
            links.push(Link { crossings: first..crossings.len() as u32, ..link.clone() });
        }
        // Nothing tells where the tries that failed were, so they stay as many as the last whole search had.
        let failed = self.tally.proposed.saturating_sub(self.tally.proven);
        let tally = Tally { proposed: crossings.len() + failed, proven: crossings.len() };
        Self { tally, problems, media, ..Self::index(new, self.method, self.margin, links, crossings) }
    }
}

/// Links know these by their numbers.
fn have_same_fixtures(old: &LevelSettings, new: &LevelSettings) -> bool {
    old.pads == new.pads && old.triggers == new.triggers && old.anchors == new.anchors && old.links == new.links
}

impl<'a> Repair<'a> {
    fn new(
        old: &'a Links,
        prover: Prover,
        changes: &Changes,
        comparison: &Comparison,
        has_only_lost_props: bool,
    ) -> Self {
        let (felt, height) = (DVec3::splat(felt(prover.terrain.mover())), DVec3::Y * prover.terrain.body.height);
        let changed: Vec<_> = changes.places().iter().map(|place| place.with(place.min - height).grown(felt)).collect();
        let site = Site::new(prover, changes, comparison);
        let carry = |crossing: &Crossing| {
            (!site.is_crossed_by(crossing, &prover.terrain.body)).then_some(())?;
            let ends = [comparison.carry(crossing.entry)?, comparison.carry(crossing.exit)?];
            let is_clear = has_only_lost_props || !changed.iter().any(|place| place.overlaps(&crossing.extent));
            (is_clear || replays(crossing, prover.terrain)).then_some(ends)
        };
        let ends = old.crossings.iter().map(carry).collect();
        let repair =
            Self { old, site, ends, has_only_lost_props, is_loose: Vec::new(), is_made: comparison.new_islands() };
        Self { is_loose: repair.loose_links(prover), ..repair }
    }

    /// The links of lanes that are left as they are.
    fn settled(&self) -> impl Iterator<Item = &'a Link> {
        let is_of_lanes = |link: &Link| self.old.spine_of(link)[0].source.lane().is_some();
        let links = self.old.links.iter().zip(&self.is_loose);
        links.filter(move |&(link, is_loose)| !is_loose && is_of_lanes(link)).map(|(link, _)| link)
    }

    #[inline]
    fn carried(&self, index: u32) -> Option<Crossing> {
        let [entry, exit] = self.ends[index as usize]?;
        Some(Crossing { entry, exit, ..self.old.crossings[index as usize].clone() })
    }

    /// The links that one fixture had, if all of them hold and nothing has changed within its `reach`. `is_own` is
    /// given each link and its first crossing.
    pub fn kept(&self, reach: &[Bounds], is_own: &dyn Fn(&Link, &Crossing) -> bool) -> Option<Vec<Draft>> {
        (!reach.iter().any(|bounds| self.site.meets(bounds))).then_some(())?;
        let mut drafts = Vec::new();
        for link in self.old.links.iter().filter(|link| is_own(link, &self.old.spine_of(link)[0])) {
            let mut spine = link.crossings.clone().map(|index| self.carried(index)).collect::<Option<Vec<_>>>()?;
            drafts.push(Draft { slanted: spine.split_off(link.spine as usize), spine, placed: link.placed });
        }
        Some(drafts)
    }

    pub fn has_made(&self, island: u32) -> bool {
        self.is_made[island as usize]
    }

    /// What was wrong with a hand-placed link.
    pub fn problem(&self, placed: usize) -> Option<Problem> {
        self.old.problem(placed).cloned()
    }
}

/// At every height, all that a leap from a box or into it may pass through, however far it falls.
pub fn leaps_round(terrain: &Terrain, bounds: Bounds) -> Bounds {
    let depth = terrain.level.bounds().size().y;
    let range = terrain.leaps.iter().filter_map(|leap| leap.reach.jump_range(-depth)).fold(0.0, f64::max);
    bounds.grown(DVec3::splat(range + lanes::run_up(&terrain.body) + 3.0 * terrain.body.radius).with_y(f64::INFINITY))
}

fn replays(crossing: &Crossing, terrain: &Terrain) -> bool {
    let mut trial = Trial::new(terrain.mover(), crossing.start);
    crossing.script.inputs().for_each(|input| trial.step(input));
    trial.motion == crossing.end && trial.extent == crossing.extent
}
