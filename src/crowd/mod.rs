//! Many agents in traffic that wander from place to place.

mod places;
mod report;
mod settings;
mod wanderer;

pub use report::CrowdReport;
pub use settings::CrowdSettings;

use crate::agent::{Agent, Walker};
use crate::geometry::{Purpose, Random};
use crate::input::{Field, Refusal};
use crate::job::Meter;
use crate::navmesh::Spot;
use crate::route::Navigator;
use crate::traffic::{Manners, Queues};
use std::sync::Arc;
use wanderer::Wanderer;

const PLANS_PER_SLICE: usize = 256;

/// What stays the same through a run.
struct Site {
    settings: CrowdSettings,
    /// By station.
    spots: Vec<Vec<Spot>>,
    /// The id of its first agent.
    first: u32,
}

/// A crowd's agents, among all of a pane's.
#[derive(Clone, Copy)]
pub struct Crowd<'a>(pub &'a [Agent]);

/// Its agents are numbered from `first`.
pub async fn gather(
    settings: &CrowdSettings,
    navigator: Arc<Navigator>,
    (first, seed): (u32, u32),
    meter: &Meter,
) -> Result<Vec<Agent>, Refusal> {
    let field = Field::default().child("crowd");
    let spots = places::draw_spots(&navigator, settings, seed, &field)?;
    let starts = places::starts(&navigator, &spots, settings.count, &field)?;
    let (site, mut agents) = (Arc::new(Site { settings: settings.clone(), spots, first }), Vec::new());
    for ((station, spot, motion), index) in starts.into_iter().zip(0_u32..) {
        if agents.len() % PLANS_PER_SLICE == 0 || navigator.searches_voxels() {
            meter.pause(agents.len(), settings.count).await;
        }
        let mut walker = Walker::new(navigator.clone(), motion);
        let random = Random::new(!seed ^ index.wrapping_mul(0x9e37_79b9), Purpose::Crowd);
        let wanderer = Wanderer::setting_out(site.clone(), (station, spot), random, &mut walker);
        let mut manners = Manners::new(&walker, settings.avoidance);
        manners.keeps_margins = true;
        manners.plan(&mut walker, &Queues::default());
        agents.push(Agent { manners: Some(manners), ..Agent::new(walker, wanderer).among_others(first + index) });
    }
    Ok(agents)
}
