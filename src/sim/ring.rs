//! A pane that is baked once and run many times, with other seeds or other deciders, and with no history kept.

use super::obey::Supplies;
use super::pane::{Pane, populate};
use super::state::PaneState;
use super::worlds::Worlds;
use crate::input::{Files, Refusal};
use crate::job::{Meter, at_once};
use crate::route::{Navigator, RouteSearch};
use crate::scenario::{PaneSettings, Scenario};
use std::sync::Arc;

pub struct Ring {
    pane: Pane,
    navigators: Vec<Arc<Navigator>>,
    worlds: Worlds,
    files: Files,
    /// Whether its agents take the first route that A* finds, and time none among props that they can walk round. On
    /// a shipped map, the very quickest routes are most of a fight's cost.
    pub is_hasty: bool,
}

impl Ring {
    /// What the `others` have baked is used again.
    pub async fn new(
        (scenario, pane): (&Scenario, usize),
        files: &Files,
        others: &[&Self],
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        let (mut worlds, earlier) = (Worlds::default(), Worlds::joined(others.iter().map(|ring| &ring.worlds)));
        let settings = PaneSettings { audit: None, ..worlds.furnish(scenario, pane, files, &earlier)? };
        let (pane, state) = Pane::prepare(&settings, &mut worlds, &earlier, files, meter).await?;
        Ok(Self { pane, navigators: state.world.navigators, worlds, files: files.clone(), is_hasty: false })
    }

    pub fn settings(&self) -> &PaneSettings {
        &self.pane.settings
    }

    /// Tick 0 of settings that have this ring's level, bodies and methods.
    pub fn begin(&mut self, settings: &PaneSettings) -> Result<PaneState, Refusal> {
        let hasty = |usual: &Navigator| Navigator { search: RouteSearch::AStar, takes_any_way: true, ..usual.clone() };
        let navigators = self.navigators.iter().map(|it| if self.is_hasty { hasty(it).into() } else { it.clone() });
        let mut state = at_once(populate(settings, navigators.collect(), (&self.files, &[]), &Meter::unread()))?;
        self.catch_up(&mut state);
        Ok(state)
    }

    pub fn step(&mut self, state: &mut PaneState) {
        state.step(&mut Default::default());
        self.catch_up(state);
    }

    fn catch_up(&mut self, state: &mut PaneState) {
        state.catch_up(&self.pane, &mut Supplies { worlds: &mut self.worlds, files: &self.files });
    }
}
